"""One player's requests take turns, and hold one working thread between them."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import pytest

from api import fairness
from api.fairness import ExtraThreads, Lanes
from api.routes import campaigns
from campaign.service.umpire.desk import attend_desk
from tests.support.listening import PATIENCE, listening


def test_one_seats_slow_requests_leave_threads_for_the_others(server, monkeypatch):
    game = server.create("tutorial")
    fork, release, arrived = game.fork("Blue"), Event(), Semaphore(0)
    state, wait_in = campaigns.state, Lanes._wait_in

    def slowly(view):
        arrived.release()
        release.wait(PATIENCE)
        return state(view)

    monkeypatch.setattr(campaigns, "state", slowly)
    monkeypatch.setattr(Lanes, "_wait_in", lambda *given: (arrived.release(), wait_in(*given)))
    with listening(server) as live, ThreadPoolExecutor(20) as pool:

        def get(campaign, seat, path=""):
            headers = {"Authorization": f"Bearer {campaign.tokens[seat]}"}
            return live.get(f"/v1/campaigns/{campaign.id}{path}", headers)

        try:
            asked = [(game, "Blue"), (fork, "Red"), (fork, "umpire"), (fork, "Blue")] * 5
            slow = [pool.submit(get, *each, "/state") for each in asked]
            assert all(arrived.acquire(timeout=PATIENCE) for _ in slow)
            assert json.load(get(game, "Red"))["seat"] == "Red"
            monkeypatch.setattr(fairness, "MOST_WAITING", 1)
            assert get(game, "Blue").status == 429
        finally:
            release.set()
        assert {each.result().status for each in slow} == {200}


def test_threads_are_not_started_and_stopped_for_each_wait():
    threads, sizes = ExtraThreads(), []
    threads.on_change(sizes.append)
    for _ in range(100):
        with threads.one_more():
            assert sizes[-1] >= 1
    assert len(sizes) == 1
    threads.add(50)
    assert sizes[-1] >= 50
    threads.add(-50)
    assert sizes[-1] < 10


@pytest.mark.parametrize(
    ("method", "path"), [("GET", "/events"), ("POST", "/forks"), ("DELETE", "/webhook")]
)
def test_a_request_is_refused_if_its_player_was_replaced_while_it_waited(
    server, monkeypatch, method, path
):
    game = server.create("tutorial")

    def replace_meanwhile(payer):
        attend_desk(server.host, game.id, "replace Blue", "a reason", "http")
        return 0.001

    monkeypatch.setattr(server.host.shares, "delay", replace_meanwhile)
    assert game.call("Blue", method, path, {}).status_code == 401
