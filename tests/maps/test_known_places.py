"""A seat's places are built only when they are asked for, yet stand as they did when it looked."""

from campaign.kernel.visibility import known_world
from campaign.rules.registry import rulebook
from campaign.scenario.loader import load
from tests.support.games import start


def test_without_fog_a_known_world_and_its_source_do_not_change_each_other():
    truth = start(load("tutorial").scenario).game.world.copy()
    truth.fogged, [seat, *_], rules = False, truth.seats, rulebook(truth.scenario)
    for place in truth.places.values():
        place.holder, place.stock, place.status = None, {}, set()
    bare, stocked, *_ = truth.places
    truth.places[stocked].gain("flour", 3)
    known = known_world(truth, seat, rules)
    drafted = known_world(known, seat, rules)
    for world, amount in (truth, 10), (known, 100):
        for name in bare, stocked:
            world.places[name].gain("flour", amount)
    truth.places[bare].holder = truth.seats[seat]
    worlds = truth, known, drafted
    assert [world.places[bare].has("flour") for world in worlds] == [10, 100, 0]
    assert [world.places[stocked].has("flour") for world in worlds] == [13, 103, 3]
    assert drafted.places[bare].holder is None
