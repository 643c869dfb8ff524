"""A look about that `fog` leaves out would have recorded nothing, so past games still verify."""

from itertools import combinations
from random import Random

import pytest

from campaign.kernel.turn import Turn
from campaign.rules.base.fog import Fog
from tests.support.factories import UnitFactory, scenario
from tests.support.games import played

SIDES = {"Blue": {"allies": ["Green"]}, "Green": {"allies": ["Blue"]}, "Red": {}}


def record_of_a_crowded_game(seed):
    rng, places = Random(seed), list("ABCD")
    roads = [{"from": a, "to": b, "cost": rng.randint(1, 3)} for a, b in combinations(places, 2)]
    sides = {f"Unit {n}": side for n, side in enumerate([*SIDES] * 5)}
    units = {name: UnitFactory(side=side, at=rng.choice(places)) for name, side in sides.items()}
    orders = [
        f"turn {turn} {side}\n"
        + "\n".join(f"move {it} to {rng.choice(places)}" for it in sides if sides[it] == side)
        for turn in range(1, 5)
        for side in SIDES
    ]
    chart, rules = {"places": places, "roads": roads}, ["marching", "battles", "fog"]
    game = scenario(map=chart, sides=SIDES, units=units, markers=[], rules=rules)
    return played(game, "\n".join(orders), 4).lines


@pytest.mark.parametrize("seed", range(3))
def test_a_game_is_the_same_if_every_look_is_taken(seed, monkeypatch):
    usual, run = record_of_a_crowded_game(seed), Turn.run

    def forgetfully(turn, step):
        turn.scratch.pop(Fog, None)
        run(turn, step)

    monkeypatch.setattr(Turn, "run", forgetfully)
    assert record_of_a_crowded_game(seed) == usual
