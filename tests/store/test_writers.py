"""Writers to one campaign take turns, even in different processes."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign.errors import Conflict
from campaign.store import writers

pytestmark = pytest.mark.on_both_databases


def submit(host, game, seat, text):
    return game.submit(seat, text, host.origin("http"))


def test_a_long_command_loses_one_race_at_most(server, monkeypatch):
    name, slow, quick = server.create("tutorial").id, server.host, server.another_process()
    rivals, append, tried = [], quick.log.append, []

    def noted(*arguments):
        try:
            append(*arguments)
            tried.append("stored")
        except Conflict:
            tried.append("refused")
            raise

    monkeypatch.setattr(quick.log, "append", noted)

    def long_command(game):
        """Each time that it is worked out, a rival tries to append meanwhile."""
        before = len(tried)
        rivals.append(
            pool.submit(quick.change, name, lambda it: submit(quick, it, "Red", "hold all"))
        )
        while len(tried) == before:
            time.sleep(0.001)
        submit(slow, game, "Blue", "hold all")

    with ThreadPoolExecutor(1) as pool:
        slow.change(name, long_command)
        [each.result() for each in rivals]
    assert tried == ["stored", "refused", "stored"]
    assert slow.database.read("SELECT * FROM sutler_waiting_writers") == []


def test_the_ticket_of_a_writer_that_died_runs_out(server, monkeypatch):
    game = server.create("tutorial")
    writers.QueuePosition(server.host.database, game.id).wait()
    monkeypatch.setattr(writers, "_TICKET_LASTS", 2 * 10**8)
    assert game.order("Blue", "hold all")["accepted"]
