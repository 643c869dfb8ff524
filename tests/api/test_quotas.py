"""Each player has a share of the server, which follows them into their forks."""

from datetime import timedelta

import pytest

from api.app import create_app
from api.policy import Policy
from campaign.service import unit_of_work
from campaign.service.mail.inbound import deliver
from campaign.service.scheduling.turns import ClosedTurns
from campaign.store import credentials, quotas, webhooks
from tests.support.hosting import ADMIN, Hosted
from tests.support.listening import listening
from workers.forecasts import Forecaster

COMMENT = {"text": "#" + "x" * 900_000}


def fill(game, seat="Blue"):
    """How many large sheets are taken before one is refused."""
    for taken in range(100):
        reply = game.call(seat, "PUT", f"/turns/{game.turn}/orders", COMMENT)
        if reply.status_code != 200:
            assert reply.status_code == 429
            return taken
    raise AssertionError("there is no limit")


def read_only(game, seat):
    token = game.call(seat, "POST", "/tokens", {"seat": seat}).json["token"]
    return Hosted(game.server, {"id": game.id, "tokens": {"seats": {seat: token}, "umpire": ""}})


@pytest.mark.on_both_databases
def test_a_seat_stores_8_megabytes_a_turn_by_request_or_by_letter(server):
    game = server.create("tutorial")
    game.tokens["Blue"] = game.rule("replace Blue with blue@players.test")["tokens"]["Blue"]
    assert fill(game) == -(-8 * quotas.MEGABYTE // 900_251)
    key = server.host.players.of(game.id)["Blue"].mail_key
    deliver(server.host, f"From: blue@players.test\nTo: s+{key}@host.test\n\nhold all\n".encode())
    [(answer,)] = server.host.database.read("SELECT text FROM sutler_outbox WHERE kind = 'answer'")
    assert "its limit of 8 MB of orders for turn 1" in answer
    assert game.order("Red", "hold all")["accepted"]
    assert not game.rule("for Blue: hold all")["refused"]
    game.resolve()
    assert game.order("Blue", "hold all")["accepted"]


@pytest.mark.on_both_databases
def test_a_players_forks_share_one_quota_until_one_is_deleted(server, monkeypatch):
    monkeypatch.setattr(quotas, "BYTES_IN_FORKS", 2_000_000)
    game = server.create("tutorial")
    first, second, reds = game.fork("Blue"), game.fork("Blue"), game.fork("Red")
    assert (fill(first, "Red"), fill(second), fill(reds)) == (3, 0, 3)
    assert second.call("umpire", "POST", "/turns/1/resolve").status_code == 429
    refusal = second.call("umpire", "POST", "/umpire", {"text": "replace Red", "reason": "none"})
    assert "forks are at their limit" in refusal.json["detail"]
    assert game.call("Blue", "POST", "/forks", {}).status_code == 429
    assert game.order("Blue", "hold all")["accepted"]
    assert {fork["id"] for fork in game.get("Blue", "/forks")["items"]} == {first.id, second.id}
    for seat, name in (("Red", first.id), ("umpire", first.id), ("Blue", game.id)):
        assert game.call(seat, "DELETE", f"/forks/{name}").status_code == 404
    assert read_only(game, "Blue").call("Blue", "GET", "/forks").status_code == 403
    assert game.call("Blue", "DELETE", f"/forks/{first.id}").status_code == 204
    assert first.call("umpire", "GET", "").status_code == 401
    assert second.order("Blue", "hold all")["accepted"]


def test_a_newcomer_does_not_pay_for_the_old_players_forks(server, monkeypatch):
    monkeypatch.setattr(quotas, "MOST_FORKS", 1)
    game = server.create("tutorial")
    old = game.fork("Blue")
    assert "limit of 1 forks" in game.call("Blue", "POST", "/forks", {}).json["detail"]
    game.tokens["Blue"] = game.rule("replace Blue")["tokens"]["Blue"]
    assert game.fork("Blue").turn == old.turn == 1


def test_streams_in_forks_and_with_read_only_tokens_count_as_the_players(server):
    game = server.create("tutorial")
    fork, shared = game.fork("Blue"), read_only(game, "Blue")
    opened = [(fork, "Red"), (shared, "Blue"), (fork, "umpire"), (game, "Blue"), (game, "Red")]
    with listening(server, SUTLER_STREAMS="4") as live:
        assert [live.stream(*each).status for each in opened] == [200, 200, 429, 429, 200]


def test_requests_in_forks_count_as_the_players(server):
    game = server.create("tutorial")
    fork = game.fork("Blue")
    server.app = create_app(server.host, ADMIN, Policy(rate_limit="2/day"))
    asked = [(fork, "Red"), (fork, "umpire"), (game, "Blue"), (game, "Red")]
    assert [each.call(seat, "GET", "").status_code for each, seat in asked] == [200, 200, 429, 200]


@pytest.mark.on_both_databases
def test_a_player_keeps_three_forecasts_in_their_forks(server):
    game = server.create("tutorial")
    one, two, reds = game.fork("Blue"), game.fork("Blue"), game.fork("Red")
    asked = [
        (reds, "Red"),
        (game, "Blue"),
        (one, "Blue"),
        (one, "Red"),
        (two, "Red"),
        (two, "Blue"),
    ]
    for each, seat in asked:
        server.clock.now += timedelta(seconds=1)
        assert each.call(seat, "PUT", "/forecast", {"turns": 1, "runs": 1}).status_code == 202
    kept = [each.call(seat, "GET", "/forecast").status_code for each, seat in asked]
    assert kept == [200, 200, 404, 200, 200, 200]


@pytest.mark.on_both_databases
def test_a_live_turn_goes_before_forks_and_forecasts(server):
    game = server.create("tutorial")
    fork = game.fork("Blue")
    game.call("Blue", "PUT", "/forecast", {"turns": 1, "runs": 1})
    for each in (fork, game):
        each.call("umpire", "POST", "/turns/1/resolve")
    live, forks = ClosedTurns(server.host), ClosedTurns(server.host, of_forks=True)
    forks.sweep()
    Forecaster(server.host, 1).work(1)
    assert (game.turn, fork.turn, game.get("Blue", "/forecast")["done"]) == (1, 1, False)
    live.sweep()
    assert (game.turn, fork.turn) == (2, 1)
    forks.sweep()
    assert fork.turn == 2


@pytest.mark.parametrize(
    "body",
    [
        {"orders": [1] * 50_000},
        {"orders": [[[[]]]] * 13_000},
        {"text": 'a\\"', **dict.fromkeys(map(str, range(50_000)), 1)},
    ],
    ids=["items", "lists", "keys"],
)
def test_a_body_of_too_many_values_is_refused_before_they_are_read(server, body):
    game = server.create()
    reply = game.call("Blue", "PUT", "/turns/1/orders", body)
    assert (reply.status_code, "50,000 values" in reply.text) == (413, True)


def test_commas_and_brackets_in_text_are_no_values(server):
    assert server.create().order("Blue", 'hold Line # \\"' + ',]}"' * 50_000)["refused"] == []


def test_a_fork_cannot_be_grown_until_its_every_request_is_slow(server, monkeypatch):
    monkeypatch.setattr(quotas, "MORE_PIECES_IN_A_FORK", 2)
    monkeypatch.setattr(unit_of_work, "MORE_PIECES_IN_A_FORK", 2)
    game = server.create(map={"places": ["A", "J"]}, units={"Line": {"side": "Blue", "at": "A"}})
    fork = game.fork("umpire")
    # It began with a unit, two places and two seats, so it may have 12.
    seven = "\n".join(f"add unit Levy {n} for Blue at A: 1 infantry" for n in range(7))
    for each in (game, fork):
        assert each.rule(seven)["refused"] == each.rule("add place B")["refused"] == []
    game.resolve()
    reply = fork.call("umpire", "POST", "/turns/1/resolve")
    assert (reply.status_code, "limit of 12 units" in reply.text) == (429, True)


@pytest.mark.on_both_databases
def test_a_players_forks_share_one_quota_of_tokens_and_one_of_webhooks(server, monkeypatch):
    monkeypatch.setattr(credentials, "MOST_SHARED_TOKENS", 3)
    monkeypatch.setattr(webhooks, "MOST_IN_FORKS", 3)
    game, hook = server.create("tutorial"), {"url": "https://hooks.invalid/"}
    first, second, opponents = game.fork("Blue"), game.fork("Blue"), game.fork("Red")
    askers = [(first, "Blue"), (first, "Red"), (second, "Blue"), (second, "Red")]
    askers += [(game, "Blue"), (opponents, "Red")]
    tokens = [it.call(seat, "POST", "/tokens", {"seat": seat}) for it, seat in askers]
    assert [each.status_code for each in tokens] == [201, 201, 201, 429, 201, 201]
    hooks = [it.call(seat, "PUT", "/webhook", hook) for it, seat in [*askers, askers[0]]]
    assert [each.status_code for each in hooks] == [200, 200, 200, 429, 200, 200, 200]


@pytest.mark.on_both_databases
def test_a_fork_from_before_there_were_quotas_is_charged_to_the_seat_that_made_it(
    server, monkeypatch
):
    monkeypatch.setattr(quotas, "BYTES_IN_FORKS", 2_000_000)
    game = server.create("tutorial")
    fork = game.fork("Blue")
    server.host.database.write("DELETE FROM sutler_forks")
    assert fill(fork, "Red") == 3  # The third sheet of 900 kB goes past the limit.
    assert [each["id"] for each in game.get("Blue", "/forks")["items"]] == [fork.id]
