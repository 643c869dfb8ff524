"""The ways by which a unit could fall back, on any map."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.measures import IN_ROADS, Distance
from campaign.rules.base.terms.cells import position_of
from campaign.rules.base.terms.ground import goes_by_road, way_is_free
from campaign.rules.base.terms.overruns import falling_back_with
from campaign.rules.base.terms.speed import gait_of, usual_gait
from campaign.rules.base.terms.ways import Passage, by_the_mile, spots_on_roads


def enemy_approach(turn: Turn, unit: Unit) -> tuple[set[Position | None], bool]:
    """The ways by which the enemy came up this turn, and whether any of him was there already."""
    world, land = turn.world, land_map(turn.world)

    def look() -> tuple[set[Position | None], bool]:
        enemies = [u for u in world.units_at(unit.at) if world.hostile(unit.side, u.side)]
        came = {land.toward(u.at, u.came_from) for u in enemies if u.last_moved == world.turn}
        return came, any(u.last_moved < world.turn and goes_by_road(turn, u) for u in enemies)

    return world.remembered(("enemy came from", unit.at, unit.side, world.entry), look)


def open_ways(turn: Turn, unit: Unit) -> Iterator[tuple[str, Position]]:
    """Each neighbour that a unit could fall back toward, with the point that it would reach."""
    land, force = land_map(turn.world), falling_back_with(turn, unit)
    gaits = gait_of(turn, [unit]), usual_gait(turn, [unit])
    on_foot, is_by_the_mile = gaits[1].at(None), by_the_mile(turn) and not land.has_cells
    for end in land.neighbours(unit.at):
        # Even troops that cannot march give ground, wherever the terrain lets them.
        if land.length(on_foot, unit.at, end) is None:
            continue
        passed: list[Position] = [end]
        if is_by_the_mile:
            step = land.step(unit.at, end)
            days = gaits[0](step) or gaits[1](step) or 1
            passed = _passed(turn, unit.at, end, step.miles / days)
        if all(way_is_free(turn, at, unit.side, force) for at in passed):
            yield end, passed[-1]


def _passed(turn: Turn, start: Position, end: str, miles: Fraction) -> list[Position]:
    """The troops that lie within so many miles along a road, and last the point that it reaches."""
    land = land_map(turn.world)
    stop = land.along(start, end, miles)
    road = start.road if isinstance(start, Between) else tuple(sorted((str(start), end)))
    ahead = [
        at
        for at in spots_on_roads(turn)
        if at != start and at.road == road and land.toward(start, at) == end
        if land.step(start, at).miles <= miles
    ]
    if isinstance(stop, Between) and land.reversed(stop) in ahead:
        stop = land.reversed(stop)
    return [*ahead, stop]


def distances_to(turn: Turn, site: str | None) -> Mapping[Position, Distance]:
    roads = land_map(turn.world).ways(turn.ask_once(Passage, IN_ROADS))
    return roads.distances_to(position_of(turn.world, site)) if site else {}
