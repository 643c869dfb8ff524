"""Short runs of the trials in ops/trials."""

import pytest

from campaign.service.scheduling.turns import close_turn
from campaign.store.events.rebuild import rebuild_projections
from ops.trials import invariants
from ops.trials.faults import Plan, fault_run
from ops.trials.invariants import check_record, check_views
from ops.trials.players import Ledger
from ops.trials.rush import rush
from tests.support.listening import listening


def test_nothing_is_lost_or_done_twice_when_each_part_is_killed(tmp_path):
    plan = Plan(kills=4, turns=12, seed=1, bots=2, scenarios=["tutorial"], hostile_repeats=2)
    counts, faults = fault_run(plan, tmp_path, lambda kills: None)
    assert faults == []
    kills = [counts[f"kills of {part}"] for part in ("worker", "API", "PostgreSQL", "Redis")]
    assert kills == [1] * 4
    assert counts["turns"] >= 12
    assert counts["hostile requests: 2xx"]
    assert counts["hostile requests: delivered"]
    for what in ("orders refused as late", "reports by mail", "archives restored from a backup"):
        assert counts[what]


def test_the_checks_see_an_order_that_was_lost_or_kept_in_error(server, tmp_path):
    game = server.create()
    digest = game.order("Blue", "umpire: in time")["digest"]
    close_turn(server.host, game.id, 1)

    def faults(**told):
        return [*check_record(server.host, game.id, tmp_path, Ledger(game.id, {}, **told))]

    assert faults(acknowledged=[digest]) == []
    assert faults(acknowledged=["0" * 64]) == [f"{game.id}: {'0' * 64}: is not in this archive"]
    assert "came too late" in faults(refused=["umpire: in time"])[0]
    assert "its turns ended in the order [0]" in faults(receipts=["0" * 64])[-1]
    server.host.database.write("UPDATE sutler_agenda SET phase = 'open'")
    assert "jobs" in faults()[0]


def test_the_checks_say_where_a_view_differs_from_the_events(server, monkeypatch):
    game = server.create()
    told = Ledger(game.id, {"Blue": game.tokens["Blue"]})
    with listening(server) as live:
        assert [*check_views(server.host, told, [live.url])] == []
        campaign, _ = rebuild_projections(server.host.database, game.id, repair=False)
        campaign.world.units["Line"].strength = 7
        monkeypatch.setattr(invariants, "rebuild_projections", lambda *_, repair: (campaign, []))
        [fault] = check_views(server.host, told, [live.url])
    assert 'Blue in /state "strength": 24 where the events have "strength": 7' in fault


@pytest.mark.soak
def test_campaigns_that_fall_due_together_are_each_resolved_once(tmp_path):
    [heat] = rush("tutorial", 30, [2], tmp_path)
    assert heat.resolved_once == 30
