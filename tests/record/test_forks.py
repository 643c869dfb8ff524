"""Forks: of a finished game by anybody, and of a live one from what a seat knows."""

import json
import secrets
from functools import cache

import pytest

from campaign.record import archive
from campaign.record.forks import fork_of
from campaign.scenario.library import bundled_names
from campaign.scenario.loader import load
from campaign.service.commands.import_archive import import_archive
from campaign.service.offline.play import Play
from campaign.views.state import state
from tests.support.factories import UnitFactory, scenario
from tests.support.games import assert_sound, played, save
from tests.support.hosting import Hosted
from tests.support.routes import everything, without_hashes

FOG = ["marching", "battles", "depots", "fog"]


def fork(game, seat, status=201, **body):
    reply = game.call(seat, "POST", "/forks", body)
    assert reply.status_code == status, reply.text
    return Hosted(game.server, reply.json) if status == 201 else reply.json["detail"]


@pytest.fixture
def run(sutler):
    def output(*words, status=0):
        result = sutler(*words)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return output


@cache
def after_two_turns(name):
    return played(load(name).scenario, bots=True, turns=1 if name == "ardennes-1944" else 2)


@pytest.mark.parametrize("whose", ["umpire", "the last seat"])
@pytest.mark.parametrize("name", bundled_names())
def test_every_scenario_can_be_forked_and_played_on(name, whose, tmp_path):
    parent = after_two_turns(name)
    seat = whose if whose == "umpire" else list(parent.game.world.seats)[-1]
    start = fork_of(parent.game.campaign, seat)
    branch = Play(start.scenario, bots=True, start=start)
    ours, theirs = state(branch.view()), state(parent.view(seat))
    assert ours["units"].items() >= theirs["units"].items()
    assert ours == theirs or seat != "umpire"
    assert list(branch.turns(start.fork.turn + 1)) == [start.fork.turn + 1]
    assert all(1 <= line.cause < line.n for line in branch.lines if line.cause is not None)
    assert_sound(branch, tmp_path)


def test_a_march_goes_on_in_the_fork_and_is_laid_to_its_creation():
    parent = played(scenario(rules=["marching"]), "turn 1 Blue\nmove Line to G")
    start = fork_of(parent.game.campaign)
    branch = Play(start.scenario, start=start)
    list(branch.turns(2))
    assert [play.game.world.units["Line"].at for play in (parent, branch)] == ["B", "C"]
    assert {line.cause for line in branch.lines if line.type == "unit.moved"} == {1}


def test_a_seats_fork_has_other_dice_and_only_what_the_seat_knows(server):
    units = {
        "Line": UnitFactory(),
        "Jagers": UnitFactory(side="Red", at="B", strength=17, stock={"zanzibar": 4242}),
        "Revenants": UnitFactory(side="Red", at="H"),
    }
    game = server.create(rules=["marching", "fog"], units=units)
    game.resolve()
    revisions = [game.get(seat)["revision"] for seat in game.tokens]
    branch = fork(game, "Blue")
    assert [game.get(seat)["revision"] for seat in game.tokens] == revisions
    assert branch.get("umpire") | {"turn": 2, "first_turn": 1} == branch.get("umpire")
    mustered = branch.get("umpire", "/state")["units"]
    # A medium force is taken to be as small as a medium force can be.
    assert {name: unit["strength"] for name, unit in mustered.items()} == {
        "Line": 24,
        "Red infantry 1": 10,
    }
    branch.resolve()
    all_of_it = str(everything(branch, "umpire", only_reads=True))
    assert [word for word in ("Jagers", "Revenants", "zanzibar") if word in all_of_it] == []
    ours, theirs = (each.events("Blue", "turn.opened") for each in (branch, game))
    assert ours[0]["turn"] == theirs[1]["turn"]
    assert ours[0]["data"]["commitment"] != theirs[1]["data"]["commitment"]


def test_an_enemy_whose_depots_and_army_are_unseen_neither_starves_nor_loses(server):
    units = {"Line": UnitFactory(at="E"), "Jagers": UnitFactory(side="Red", at="F")}
    in_sight = fork(server.create(rules=FOG, units=units), "Blue")
    unseen = fork(server.create(rules=[*FOG, "victory"]), "Blue")
    for branch in (in_sight, unseen):
        branch.resolve(2)
    enemy = in_sight.get("umpire", "/state")["units"]["Red infantry 1"]
    assert (enemy["at"], enemy["strength"], enemy["status"]) == ("F", 10, [])
    assert unseen.get("umpire")["phase"] == "open"


def test_the_forks_of_two_worlds_that_look_alike_are_alike(server, monkeypatch):
    fresh = secrets.token_hex
    monkeypatch.setattr(secrets, "token_hex", lambda size: "5e" * 32 if size == 32 else fresh(size))

    def whole_fork(hidden):
        ghosts = {
            f"Ghost {n}": UnitFactory(side="Red", at="J", strength=777) for n in range(hidden)
        }
        game = server.create(rules=FOG, units=ghosts | {"Line": UnitFactory()})
        game.order("Red", "move all to I")
        game.order("Blue", "move Line to E\nstance Line screen")
        game.resolve()
        branch = fork(game, "Blue")
        text = branch.call("umpire", "GET", "/archive").text.replace(game.id, "PARENT")
        return without_hashes({"archive": text}, branch)

    assert whole_fork(hidden=0) == whole_fork(hidden=3) == whole_fork(hidden=9)


def test_once_it_has_ended_a_seat_forks_the_whole_truth_with_other_options(server):
    game = server.create(rules=FOG, calendar={"turns": 3}, units__Line__at="H")
    game.resolve(3)
    assert "fork it after an earlier turn" in fork(game, "Red", 422)
    assert 'did you mean "range"' in fork(game, "Red", 422, turn=1, rules={"depots": {"rang": 9}})
    assert 'no rule in this campaign "coal"' in fork(game, "Red", 422, turn=1, rules={"coal": {}})
    branch = fork(game, "Red", turn=1, rules={"Depots": {"range": 6}})
    assert branch.get("umpire", "/state") == game.get("umpire", "/state?turn=1")
    assert branch.call("umpire", "GET", "/state?turn=0").status_code == 404
    branch.resolve()
    statuses = [
        it.get("umpire", "/state?turn=2")["units"]["Line"]["status"] for it in (game, branch)
    ]
    assert statuses == [["out-of-supply"], []]


def test_a_player_gains_nothing_of_the_hosts_by_forking(server):
    game = server.create()
    branch = fork(game, "Blue")
    phrases = "schedule every 2 seconds\nreplace Red with someone@example.org"
    assert [each["reason"] for each in branch.rule(phrases)["refused"]] == [
        "a fork keeps no schedule and sends no mail"
    ] * 2
    assert "no fork of a fork" in fork(branch, "umpire", 409)
    for _ in range(18):  # What its fork asked for counts too.
        fork(game, "Blue", 404, turn=9)
    assert "20 per day" in fork(game, "Blue", 429)
    fork(game, "Red")


@pytest.fixture
def lone_march(tmp_path):
    """Line marches a road a turn, to the edge of its supply."""
    play = played(scenario(), "turn 1 Blue\nmove Line to E", turns=4)
    return save(play, tmp_path / "parent.jsonl")


def test_a_fork_on_the_command_line_is_compared_with_its_parent(run, lone_march, tmp_path):
    (tmp_path / "orders").write_text("turn 1 Blue\nmove Line to E\nturn 3 Blue\nhold Line")
    branch = tmp_path / "branch.jsonl"
    options = ["--turn", 1, "--orders", tmp_path / "orders", "--turns", 4, "--out", branch]
    ended = json.loads(run("fork", lone_march, *options, "--set", "depots.range=5", "--json"))
    assert (ended["turn"], ended["units"]["Line"]["at"]) == (4, "C")
    assert "failed" not in run("verify", branch)
    found = json.loads(run("compare", lone_march, branch, "--json"))
    assert (found["parted"], [each["turn"] for each in found["turns"]]) == (3, [1, 2, 3, 4])
    assert {"sort": "unit", "name": "Line", "what": "at", "values": ["E", "C"]} in found[
        "differences"
    ]
    assert "Line: at E / C" in run("compare", lone_march, branch)
    assert "alike from turn 1 to turn 2" in run("compare", branch, lone_march, "--turn", 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--turn", 9], "turn 9 has not been played; the last is 4"),
        (["--set", "range=6"], "write RULE.OPTION=VALUE"),
        (["--set", "depots.range=far"], '"depots.range=far"'),
        (["--as", "Blu"], 'did you mean "Blue"'),
    ],
)
def test_a_fork_that_cannot_be_made_says_why(run, lone_march, options, message):
    assert message in run("fork", lone_march, *options, status=2)


def test_an_imported_archive_is_served_whole_and_cannot_be_played(run, server, tmp_path):
    play = played(load("russia-1812").scenario, bots=True, turns=6)
    path = save(play, tmp_path / "game.jsonl")
    name, token = import_archive(server.host, archive.read(path))
    game = Hosted(server, {"id": name, "tokens": {"umpire": token, "seats": {}}})
    assert len(play.lines) > 500, "more than one batch"
    assert game.call("umpire", "GET", "/archive").data == path.read_bytes()
    assert game.get("umpire", "/state?turn=3") == json.loads(
        run("replay", path, "--turn", 3, "--json")
    )
    assert game.call("umpire", "POST", "/turns/6/resolve").status_code == 403
