"""Each player is held to a share of the processor. The clocks are the test's own."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from api import fairness
from campaign.service import processor_shares
from campaign.service.processor_shares import Payer, ProcessorShares
from campaign.store.quotas import Account
from tests.support.post import ByMail

BLUE, RED = Payer(Account("game", "Blue")), Payer(Account("game", "Red"))


class Clock:
    """Each look at the processor's time finds that `step` more has been used."""

    now, used, step = 1000.0, 0.0, 0.0

    def thread_time(self):
        self.used += self.step
        return self.used

    def monotonic(self):
        return self.now

    time = monotonic

    def work(self, shares, payer, seconds, beside=lambda: None):
        """Returns how long it had to wait."""
        self.now += (delay := shares.delay(payer))
        with shares.charged_to(payer):
            self.now, self.used = self.now + seconds, self.used + seconds
            beside()
        return delay


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(processor_shares, "time", clock := Clock())
    return clock


@pytest.fixture
def shares():
    return ProcessorShares(25)


def visit(shares, account=None):
    with shares.present(account):
        pass


def test_a_player_who_is_alone_is_never_kept_waiting(clock, shares):
    for _ in range(100):
        assert clock.work(shares, BLUE, 2, lambda: visit(shares, BLUE.account)) == 0
        visit(shares)  # Between the player's requests, so it met nobody.


@pytest.mark.parametrize("seconds", [0.005, 0.5])
def test_beside_a_light_user_even_cheap_requests_are_held_to_the_share(clock, shares, seconds):
    waits = [clock.work(shares, BLUE, seconds, lambda: visit(shares)) for _ in range(200)]
    assert waits[0] == 0
    assert waits[-10:] == pytest.approx([3 * seconds] * 10)
    assert shares.delay(RED) == shares.delay(BLUE._replace(is_spectator=True)) == 0


def test_after_a_light_user_has_left_only_costly_work_is_held_and_not_for_ever(clock, shares):
    clock.work(shares, RED, 0, lambda: visit(shares))
    clock.now += 3
    assert [clock.work(shares, RED, 0.009) for _ in range(1000)] == [0] * 1000
    # Each counts as 2 s, which takes 8 s to pay for. The burst is 20 s, and 6 s go each time.
    waits = [clock.work(shares, BLUE, 2.01) for _ in range(50)]
    assert waits[:4] == [0] * 4
    assert waits[5:30] == pytest.approx([5.99] * 25)
    assert waits[-5:] == [0] * 5


def test_two_heavy_users_share_the_whole_processor(clock, shares):
    for payer in (BLUE, RED):
        clock.work(shares, payer, 1)

    def both():
        return clock.work(shares, BLUE, 0.1, lambda: waits.append(clock.work(shares, RED, 0.1)))

    waits = []
    assert [both() for _ in range(100)] == waits == [0] * 100


def test_requests_refusals_and_the_turns_of_a_fork_are_charged_to_its_owner(server, monkeypatch):
    game, charged, slept = server.create("tutorial"), [], []
    fork, owner = game.fork("Blue"), Payer(Account(game.id, "Blue"))
    game.tokens["watcher"] = game.call("Blue", "POST", "/tokens", {"seat": "Blue"}).json["token"]

    @contextmanager
    def charged_to(payer, besides=0):
        yield charged.append(payer)

    monkeypatch.setattr(server.host.shares, "charged_to", charged_to)
    monkeypatch.setattr(server.host.shares, "delay", lambda payer: 7 * payer.is_spectator)
    monkeypatch.setattr(fairness, "time", SimpleNamespace(sleep=slept.append))
    assert fork.call("umpire", "POST", "/turns/1/resolve").status_code == 202
    server.work()
    assert game.call("watcher", "PUT", "/turns/1/orders", {"text": ""}).status_code == 403
    assert (charged, slept) == ([owner, owner, owner._replace(is_spectator=True)], [7])


@pytest.mark.on_both_databases
def test_letters_past_the_share_are_refused_until_it_has_paid_for_them(server, clock):
    game = ByMail(server)
    server.host.processor_share, clock.step = 25, 4.05
    # Each counts as 4 s, which takes 16 s to pay for. The burst is 40 s.
    for place in "BCD":
        assert "Understood" in game.write("Blue", f"move Line to {place}")
    assert "write again in 8 s" in game.write("Blue", "move Line to E")
    assert game.orders("Blue").strip() == "move Line to D"
    assert "share" not in game.write("Red", "status")
    clock.now += 8
    assert "Understood" in game.write("Blue", "move Line to E")
