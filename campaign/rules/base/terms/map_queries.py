"""What a map shows of the rules, and what a front end may offer.

Each question is asked in the world that the reader knows, so no answer can betray anything.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Side, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.maps import land_map
from campaign.maps.land import Ways


class InReach(NamedTuple):
    """A place or a hex that supply reaches or, on a table, a circle."""

    at: Position
    inches: Fraction = Fraction(0)


class SupplyLine(NamedTuple):
    kind: str
    """What it leads to: `depot`, `base`, `port`."""
    unit: str | None
    """There is none for a line that serves a whole army."""
    way: Sequence[Position]
    """From the troops back to their source."""
    is_open: bool
    cut: Position | None = None
    """Where the enemy is across it. A line that is neither open nor cut is too long."""


class Supplies(Question[list[InReach | SupplyLine]]):
    """Where does this side's supply reach, and by what lines?"""

    side: Side


class WayAhead(Question[list[Position]]):
    """Through which positions will this unit's orders take it?"""

    unit: Unit


class Prospects(Question[list[str] | None]):
    """What is worth trying in this field of an order, if not all that its type allows?"""

    order: type[Order]
    units: list[Unit]
    """There are none if the order needs none."""
    field: str


def road_lines(
    world: World,
    kind: str,
    units: Iterable[Unit],
    sources: Collection[Position],
    barred: Callable[[Any], bool],
    is_served: Callable[[Unit], bool],
    longest: float = inf,
    roads: Ways | None = None,
) -> Iterator[SupplyLine]:
    """Each unit's open way to a source or, if it is not served, the way that it would take.

    One that is past the `longest` is not called cut, since clearing it would not help.
    """
    roads = roads or land_map(world).ways()
    direct = roads.distances(sources)
    by_open_roads = roads.distances([at for at in sources if not barred(at)], barred=barred)
    for unit in units:
        at, served = unit.at, is_served(unit)
        if at in direct:
            distances = by_open_roads if served and direct[at] else direct
            way = [at, *roads.descend(at, distances)]
            may_be_cut = not served and direct[at] <= longest
            cut = next(filter(barred, [*way[1:], at]), None) if may_be_cut else None
            yield SupplyLine(kind, unit.name, way, served, cut)


def commanded_units(world: World, side: Side) -> list[Unit]:
    """Those of a side's units in play that are more than sightings."""
    return [unit for unit in world.in_play(side.name) if unit.seat]
