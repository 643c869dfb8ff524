"""How a bot spends its operations."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise

from campaign.kernel.order import Order
from campaign.kernel.state.pieces import Side, Unit
from campaign.kernel.state.positions import Point
from campaign.kernel.state.world import World
from campaign.maps.table import Line, part_way
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.tabletop.markers.events import supply_markers
from campaign.rules.tabletop.markers.orders import (
    AirSupply,
    Ambush,
    Delivery,
    SupplyConvoy,
    SupplyTrain,
    grant,
)
from campaign.rules.tabletop.terms import bases
from campaign.rules.tabletop.terms.bases import gap, in_reach, spot
from campaign.rules.tabletop.terms.tactics import to_a_tenth, turns_left

_DELIVERIES = (SupplyConvoy, SupplyTrain, AirSupply)
_STOPS_ON_A_LEG = 8


def can_deliver(side: Side) -> bool:
    return any(grant(side, kind) for kind in _DELIVERIES)


def deliver(world: World, side: Side, needy: list[Unit], reach: Fraction) -> Iterator[Order]:
    """To the site that reaches most of those in need and, of those, is nearest to the prizes."""
    spec = bases.table(world).spec
    sites = (_stops(spec.roads), _stops(spec.railways), map(spot, needy))
    prizes = [place for place in world.places.values() if place.stats.get("value")]

    def merit(order: Delivery) -> tuple[int, Fraction]:
        fed = sum(unit.strength for unit in needy if in_reach(unit, order.at, reach))
        return fed, -sum((gap(order.at, place) for place in prizes), Fraction(0))

    granted = (pair for pair in zip(_DELIVERIES, sites, strict=True) if grant(side, pair[0]))
    best = max((kind(at) for kind, spots in granted for at in spots), key=merit, default=None)
    if best and merit(best)[0]:
        yield best


def ambush(world: World, side: Side, reach: Fraction) -> Iterator[Order]:
    """The marker on which a third of the enemy depends, or as the game ends, any at all."""
    markers = supply_markers(world, side.name, hostile=True)
    enemies = bases.enemies(world, side.name)
    depending = dict.fromkeys(markers, 0)
    for enemy in enemies:
        if len(near := [marker for marker in markers if in_reach(enemy, marker, reach)]) == 1:
            depending[near[0]] += enemy.strength
    least = 1 if turns_left(world) <= 2 else max(strength_of(enemies) // 3, 1)
    if markers and depending[best := max(markers, key=depending.__getitem__)] >= least:
        yield Ambush(best.at)


def _stops(lines: Iterable[Line]) -> Iterator[Point]:
    for leg in (leg for line in lines for leg in pairwise(line)):
        for n in range(_STOPS_ON_A_LEG + 1):
            yield to_a_tenth(part_way(*leg, Fraction(n, _STOPS_ON_A_LEG)))
