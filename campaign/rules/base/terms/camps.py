"""Who is on the field, and on which side."""

from itertools import combinations
from typing import NamedTuple

from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fighting import Beaten, Engaged


class Camps(NamedTuple):
    first: list[Unit]
    second: list[Unit]


def on_the_field(turn: Turn, at: Position) -> list[Unit]:
    unbeaten = [unit for unit in turn.world.units_at(at) if Beaten not in unit.notes]
    return [unit for unit in unbeaten if turn.ask(Engaged(True, unit)).answer]


def sides_of(world: World, units: list[Unit]) -> tuple[str, ...]:
    return tuple(filter({unit.side for unit in units}.__contains__, world.sides))


def camps_at(turn: Turn, at: Position) -> Camps | None:
    """The first two hostile sides still in the field, each with the allies that will help it."""
    world = turn.world
    if len(world.sides_at(at)) < 2:
        return None
    units = on_the_field(turn, at)

    for one, other in combinations(sides_of(world, units), 2):
        if world.hostile(one, other):
            return Camps(_camp(world, units, one, other), _camp(world, units, other, one))
    return None


def _camp(world: World, units: list[Unit], leader: str, foe: str) -> list[Unit]:
    helpers = [side for side in world.sides[leader].allies if world.hostile(side, foe)]
    return [u for u in units if u.side == leader] + [u for u in units if u.side in helpers]
