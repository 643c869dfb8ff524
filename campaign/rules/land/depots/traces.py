"""Tracing a way from each place to the nearest depot."""

from collections.abc import Collection

from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps.measures import Distance
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.ground import BESIEGED, besieged_in, enemy_holds
from campaign.rules.base.terms.ways import Barred, so_far, ways
from campaign.rules.land.terms.supply import DEPOT


def depots_of(world: World, side: str) -> list[Position]:
    return [m.at for m in world.markers if m.kind == DEPOT and not world.hostile(side, m.side)]


def barred_to(turn: Turn, side: str, cleared: Collection[Position] = ()) -> Barred:
    world = turn.world

    def find() -> set[Position]:
        foes = (at for at in world.occupied() if world.enemy_at(at, side))
        held = {at for at in foes if enemy_holds(turn, at, side)}
        sieges = (place.at for place in world.places.values() if BESIEGED in place.status)
        return held.union(at for at in sieges if besieged_in(world, at, side))

    barred = world.remembered(("barred", side), find)
    return (lambda at: at in barred and at not in cleared) if cleared else barred.__contains__


def depot_distances(turn: Turn, side: str) -> dict[Position, Distance]:
    """From everywhere to the nearest depot: one search for a side, not one for a unit."""

    def search() -> dict[Position, Distance]:
        barred = barred_to(turn, side)
        depots = [at for at in depots_of(turn.world, side) if not barred(at)]
        return ways(turn).distances(depots, barred=barred)

    return turn.world.remembered(("depot distances", side), search)


def nearest_depot(turn: Turn, unit: Unit) -> str:
    way = [unit.at, *ways(turn).descend(unit.at, depot_distances(turn, unit.side))]
    return name_of(turn.world, way[-1])


def how_far(turn: Turn, unit: Unit) -> str | None:
    """From the nearest depot, if an open way leads to one."""
    if (distance := depot_distances(turn, unit.side).get(unit.at)) is None:
        return None
    return (
        f"{so_far(turn, distance)} from {nearest_depot(turn, unit)}" if distance else "at a depot"
    )
