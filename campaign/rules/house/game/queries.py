"""Functions that ask about the map and the sides, and the dice."""

import re
from typing import Any

from campaign.kernel.dice import MOST_DICE
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Point, Position
from campaign.kernel.state.scenario import GridMap, TableMap
from campaign.maps import land_map, table
from campaign.maps.grids import grid_of
from campaign.maps.land import is_on_land
from campaign.maps.measures import IN_MILES, IN_ROADS, Plainly
from campaign.rules.house.game import pieces
from campaign.rules.house.game.run import Run
from campaign.rules.house.language import data
from campaign.rules.house.language.data import Figure
from campaign.rules.house.language.functions import Function
from campaign.rules.house.language.limits import EVENT_STEPS, Failure
from campaign.text.numbers import LARGEST

NO_WAY = LARGEST
"""The distance between places that nothing joins, so that it still compares as far."""

_THROW = re.compile(r"([0-9]{0,6}) ?d([0-9]{1,4})", re.IGNORECASE)
_MOST_SIDES = 1000
_MOST_SEARCHES_KEPT = 64


def read_throw(text: str) -> tuple[int, int]:
    """How many dice, and of how many sides."""
    throw = _THROW.fullmatch(text.strip())
    if not (throw and 2 <= int(throw[2]) <= _MOST_SIDES):
        raise Failure(f'"{text[:40]}" is no throw; write it like d6, 2d6 or d100')
    if int(throw[1] or 1) > MOST_DICE:
        raise Failure(f"{text} is past the limit of {MOST_DICE:,} dice")
    return int(throw[1] or 1), int(throw[2])


def _rolls(run: Run, throw: Any) -> tuple[int, ...]:
    dice, sides = read_throw(data.text(throw))
    run.spend(EVENT_STEPS + dice)
    return run.throw(dice, sides) if dice else ()


def _apart(run: Run, start: Position, end: Position, measure: Plainly) -> Figure:
    spec = run.world.scenario.map
    if isinstance(spec, GridMap):
        cells = grid_of(spec).distance(str(start), str(end))
        if measure.in_miles and not spec.miles:
            raise Failure('the map does not give the "miles" of a cell')
        return cells * (spec.miles or 0) if measure.in_miles else cells
    if isinstance(start, Point) and isinstance(end, Point):
        if measure.in_miles:
            raise Failure("a table has no miles; distance gives inches")
        return table.distance(start, end)
    if start == end or not (is_on_land(start) and is_on_land(end)):
        return 0 if start == end else NO_WAY
    if isinstance(start, str) and isinstance(end, str):
        return _by_road(run, start, end, measure)
    run.spend(len(spec.places) // 2)
    found = land_map(run.world).distance(start, end, measure)
    return NO_WAY if found is None else found


def _by_road(run: Run, start: str, end: str, measure: Plainly) -> Figure:
    """A loop holds one end still, so a search from each serves all the rest of it."""
    searches, land = run.budget.searches, land_map(run.world)
    if not searches.keys() & {(land, measure, start), (land, measure, end)}:
        if len(searches) > _MOST_SEARCHES_KEPT:
            searches.clear()
        for origin in (start, end):
            run.spend(len(run.world.places) // 2)
            searches[land, measure, origin] = land.ways(measure).distances([origin])
    if (land, measure, start) not in searches:
        start, end = end, start
    found: Figure = searches[land, measure, start].get(end, NO_WAY)
    return found


def _distance(run: Run, start: Any, end: Any, measure: Plainly = IN_ROADS) -> Figure:
    ends = (pieces.as_place(run, each).at for each in (start, end))
    return data.bounded(_apart(run, next(ends), next(ends), measure))


def _miles(run: Run, start: Any, end: Any) -> Figure:
    miles = _distance(run, start, end, IN_MILES)
    if miles == NO_WAY != _distance(run, start, end):
        raise Failure('the map does not give the "miles" of the roads between them')
    return miles


def _near(run: Run, where: Any, reach: Any) -> tuple[Unit, ...]:
    at, most = pieces.as_place(run, where).at, data.figure(reach)
    units = pieces.units(run)
    spots = dict.fromkeys(run.now(unit).at for unit in units)
    run.spend(len(spots))
    within = {spot for spot in spots if _apart(run, at, spot, IN_ROADS) <= most}
    return tuple(unit for unit in units if run.now(unit).at in within)


def _neighbours(run: Run, where: Any) -> tuple[Place, ...]:
    at = pieces.as_place(run, where).at
    if isinstance(run.world.scenario.map, TableMap) or not is_on_land(at):
        return ()
    beside = land_map(run.world).neighbours(at)
    run.spend(len(beside))
    return tuple(pieces.place_at(run.world, each) for each in beside)


def _hostile(run: Run, one: Any, other: Any) -> bool:
    if one is None or other is None:
        return False
    return run.world.hostile(pieces.as_side(run, one).name, pieces.as_side(run, other).name)


def _road_is_clear(run: Run, start: Any, end: Any, whose: Any) -> bool:
    """Whether roads join two places with no enemy troops anywhere on them."""
    world, side = run.world, pieces.as_side(run, whose).name
    edge, goal = [pieces.as_place(run, start).at], pieces.as_place(run, end).at
    if isinstance(world.scenario.map, TableMap) or not is_on_land(edge[0]):
        return False
    land, reached = land_map(world), set(edge)
    while edge:
        if world.enemy_at(here := edge.pop(), side):
            continue
        if here == goal:
            return True
        run.spend(2)
        for there in land.neighbours(here):
            is_road = not isinstance(here, str) or land.has_road(here, there)
            if there not in reached and is_road and (here, there) not in world.closed_roads:
                reached.add(there)
                edge.append(there)
    return False


QUERIES = {
    "distance": Function(_distance, "from, to"),
    "miles": Function(_miles, "from, to"),
    "near": Function(_near, "place, distance", "list of unit"),
    "neighbours": Function(_neighbours, "place", "list of place"),
    "hostile": Function(_hostile, "side, side"),
    "road_is_clear": Function(_road_is_clear, "from, to, side"),
    "dice": Function(lambda run, throw: sum(_rolls(run, throw)), "throw", needs="dice"),
    "rolls": Function(_rolls, "throw", "list of figure", needs="dice"),
}
