"""The store: replay, snapshots, races and failures."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from campaign.errors import BadInput, Conflict, WrongPhase
from campaign.orders.bots import write_orders
from campaign.record import archive
from campaign.record.verify import verify
from campaign.rules.land.depots.rule import Depots
from campaign.scenario.loader import load
from campaign.service.commands.create import create_campaign
from campaign.service.commands.orders import Submission, take_orders
from campaign.service.scheduling.turns import ClosedTurns, close_turn, resolve_if_closed
from campaign.store import Database, EventLog
from tests.support.games import played

pytestmark = pytest.mark.on_both_databases


def snapshots(server):
    return len(server.host.database.read("SELECT topic FROM stored_snapshots"))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["tutorial", "russia-1812"])
def test_replay_equals_live_play_at_every_turn_with_and_without_snapshots(server, name, seed):
    host = server.host
    host.log = EventLog(host.database, snapshot_every=40)
    campaign, live = create_campaign(host, load(name).scenario).id, []

    def play_a_turn(game):
        for seat in game.world.seats:
            game.submit(seat, write_orders(game.turn(), seat, str(seed)), host.origin("bot"))
        game.close()
        game.resolve()
        live.append(game.campaign.copy())

    for _ in range(6):
        host.change(campaign, play_a_turn)
        if live[-1].world.ended:  # The dice are the campaign's own, so the tutorial may be won.
            break
        host.change(campaign, lambda game: game.open())
    assert snapshots(server) > 1
    for _ in ("with snapshots", "without"):
        log = server.another_process().log
        assert [log.at(campaign, each.version) for each in live] == live
        log.drop_snapshots(campaign)
    assert snapshots(server) == 0
    for each in live:
        lines = host.log.lines(campaign, 0, live[-1].version)
        assert archive.replay(lines, each.world.turn) == each


@pytest.mark.parametrize(
    "damage",
    ["topic = 'snapshot/of another release'", "state = (SELECT state FROM stored_events LIMIT 1)"],
)
def test_a_snapshot_that_does_not_fit_is_thrown_away(server, damage):
    server.host.log = EventLog(server.host.database, snapshot_every=5)
    game = server.create()
    game.resolve(2)
    assert snapshots(server)
    server.host.database.write(f"UPDATE stored_snapshots SET {damage}")
    assert server.another_process().log.latest(game.id) == server.host.log.latest(game.id)
    assert not snapshots(server)


def test_an_append_is_whole_or_nothing(server):
    play = played(load("tutorial").scenario, turns=1)
    log, campaign = server.host.log, play.game.campaign
    log.append(archive.replay(play.lines[:5]), play.lines[:5])
    with pytest.raises(Conflict):
        log.append(campaign, play.lines[5:] + play.lines[4:5])
    assert server.another_process().log.latest(campaign.id).version == 5


def test_two_workers_and_the_umpire_resolve_a_turn_once(server, monkeypatch, tmp_path):
    game = server.create(units__Line__at="G", rules=["depots"])
    game.resolve(4)
    hosts, all_have_read = [server.another_process() for _ in range(3)], Barrier(3, timeout=60)
    close_turn(server.host, game.id, 5)
    append = EventLog.append

    def append_together(*arguments):
        if arguments[2]:
            all_have_read.wait()
        append(*arguments)

    def resolve(host):
        close_turn(host, game.id, 5)
        resolve_if_closed(host, game.id)

    monkeypatch.setattr(EventLog, "append", append_together)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(resolve, hosts))
    fifth = [event["type"] for event in game.events("umpire") if event["turn"] == 5]
    assert [fifth.count(each) for each in ("turn.closed", "unit.deserted", "turn.ended")] == [1] * 3
    assert game.report("Blue", 5).count("to desertion") == 1
    assert game.turn == 6
    assert verify(game.save(tmp_path / "game.jsonl")).ok


def test_an_order_that_races_the_close_is_either_in_the_turn_or_refused(server):
    game, acknowledged = server.create(), set()

    def keep_writing(writer):
        host = server.another_process()
        for number in range(30):
            text = f"umpire: {writer} {number}"
            try:
                host.change(game.id, partial(take_orders, host, orders=Submission("Blue", 1, text)))
            except WrongPhase:
                return
            acknowledged.add(text)
            if (writer, number) == (0, 5):
                close_turn(host, game.id, 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(keep_writing, range(4)))
    assert {e["data"]["text"] for e in game.events("Blue", "orders.submitted")} == acknowledged
    assert game.events("umpire")[-2]["type"] == "turn.closed"


def test_a_sweep_finds_a_closed_turn_whose_task_was_lost(server):
    resolved, lost = server.create(), server.create()
    resolved.resolve()
    close_turn(server.another_process(), lost.id, 1)
    ClosedTurns(server.host).sweep()
    assert (resolved.turn, lost.turn) == (2, 2)


def test_a_turn_that_fails_three_times_pauses_its_campaign_in_public(server, monkeypatch, tmp_path):
    game, closed = server.create(), ClosedTurns(server.host)
    with monkeypatch.context() as patch:
        patch.setattr(Depots, "judge_supply", _broken(Depots.judge_supply))
        game.resolve()
        while closed.resolve_next():
            pass
    assert game.get("Blue")["phase"] == "paused"
    assert len(game.events("umpire", "turn.failed")) == 3
    assert "could not be resolved" in game.events("Blue", "campaign.paused")[0]["text"]
    game.resolve()
    assert (game.turn, verify(game.save(tmp_path / "game.jsonl")).rulings.verdict) == (2, "ok")


def _broken(hook):
    def fail(self, turn):
        raise ZeroDivisionError

    fail.hooks = hook.hooks
    return fail


def test_a_database_from_a_later_release_is_left_alone(server):
    server.host.database.write("INSERT INTO sutler_schema VALUES (999)")
    with pytest.raises(BadInput, match="upgrade Sutler"):
        server.another_process()


def test_an_sqlite_before_3_35_is_refused_by_name(
    database_kind, database_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    if database_kind == "sqlite":
        with pytest.raises(BadInput, match=r"has SQLite 3\.34\.1, and Sutler needs 3\.35 or later"):
            Database(database_url)
        assert not [*tmp_path.iterdir()]
        monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    Database(database_url).close()
