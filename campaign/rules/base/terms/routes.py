"""Planning a march: who goes together, by which way, and how long it will take."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.measures import IN_MILES, IN_ROADS, Distance, Measure
from campaign.rules.base.terms.cells import name_of, position_of
from campaign.rules.base.terms.ground import goes_by_road
from campaign.rules.base.terms.moving import (
    PLAIN,
    HoldOrdered,
    March,
    MarchOrder,
    MarchOrdered,
    MayMarch,
    MayPass,
    Moved,
    Pace,
    headway,
)
from campaign.rules.base.terms.speed import gait_of, usual_gait
from campaign.rules.base.terms.ways import by_the_mile, so_far
from campaign.text.prose import listed

Column = list[Unit]
"""Units that march as one, at the pace of the slowest."""


class Setback(Question[list[str]]):
    """What should the writer be warned of, who sends this column along this route?"""

    column: Column
    route: list[str]


def columns(turn: Turn, units: Iterable[Unit], *, together: bool) -> list[Column]:
    """How the units of one order will go. By the mile, those that start together always stay so."""
    if not (together or by_the_mile(turn)):
        return [[unit] for unit in units]
    found: dict[Position, Column] = {}
    for unit in units:
        found.setdefault(unit.at, []).append(unit)
    return list(found.values())


def marching_columns(marchers: Iterable[Unit]) -> list[Column]:
    """How those of these units that are on the march are going."""
    found: dict[object, Column] = {}
    for unit in marchers:
        if march := unit.notes.get(March):
            key = (march.column, unit.seat, unit.at, march.route) if march.column else unit.name
            found.setdefault(key, []).append(unit)
    return list(found.values())


def column_of(world: World, unit: Unit) -> Column:
    march = unit.notes.get(March)
    company = world.units_at(unit.at) if march and march.column else ()
    return next((each for each in marching_columns(company) if unit in each), [unit])


def pace_of(turn: Turn, column: Column) -> int:
    return min([turn.ask(Pace(0, unit)).answer for unit in column])


def route_for(
    turn: Turn, column: Column, stops: Sequence[str], start: Position | None = None
) -> list[str] | None:
    """The quickest way. If the weather or the like bars every way, the one that is usually best."""
    land, start = land_map(turn.world), start or column[0].at
    route = land.route(gait_of(turn, column).shape(), start, stops)
    return land.route(usual_gait(turn, column).shape(), start, stops) if route is None else route


def planned_route(turn: Turn, column: Column, sites: Sequence[str]) -> list[str]:
    """The route for an order that is being checked, unless there is none or a rule objects."""
    world = turn.world
    for unit in column:
        if not goes_by_road(turn, unit):
            raise Refusal(f"{unit.name} does not go by road")
    route = route_for(turn, column, [position_of(world, site) for site in sites])
    if route is None:
        if idle := next((unit for unit in column if not pace_of(turn, [unit])), None):
            raise Refusal(f"{idle.name} cannot march")
        way, start = "way" if land_map(world).has_cells else "road", name_of(world, column[0].at)
        raise Refusal(f"no open {way} leads from {start} to {' and on to '.join(sites)}")
    for unit in column if route else ():
        check_march(turn, unit, route)
    return route


def check_march(turn: Turn, unit: Unit, route: list[str]) -> None:
    for question in (MayPass(True, unit, route[0]), MayMarch(True, unit, route)):
        if not turn.ask(question).answer:
            raise Refusal("; ".join(question.reasons))
    if not turn.ask(Pace(0, unit)).answer:
        raise Refusal(f"{unit.name} cannot march")


def check_order(turn: Turn, order: MarchOrder) -> list[tuple[Column, list[str]]]:
    """Each column that an order would set marching, with its route."""
    units, sites = [turn.world.units[name] for name in order.units], [*order.via, order.to]
    parties = columns(turn, units, together=bool(order.together))
    plans = [(column, route) for column in parties if (route := planned_route(turn, column, sites))]
    if plans[1:] and (parting := _parting(turn, plans)):
        turn.warn(f'{listed(parting)} will not keep together, unless the order ends in "together"')
    return plans


def warn_of_setbacks(turn: Turn, order: MarchOrder, plans: list[tuple[Column, list[str]]]) -> None:
    """Meanwhile `scratch` has the order for each unit, so that it is judged by its own pace."""
    turn.scratch[MarchOrder] = dict.fromkeys(order.units, order)
    try:
        for column, route in plans:
            for warning in turn.ask(Setback([], column, route)).answer:
                is_part = len(column) < len(order.units)
                turn.warn(f"{column[0].name}: {warning}" if is_part else warning)
    finally:
        del turn.scratch[MarchOrder]


def set_out(turn: Turn, order: MarchOrder, manner: str = PLAIN) -> Events:
    world = turn.world
    stops = [position_of(world, site) for site in (*order.via, order.to)]
    units = [world.units[name] for name in order.units]
    for column in columns(turn, units, together=bool(order.together)):
        route = tuple(route_for(turn, column, stops) or ())
        leader = column[0].name if len(column) > 1 else None
        for unit in column:
            yield (
                MarchOrdered(unit.name, route, manner, leader) if route else HoldOrdered(unit.name)
            )


def restated(turn: Turn, unit: Unit, order: type[MarchOrder], manner: str) -> list[MarchOrder]:
    """The order that would give a unit its march again. A column's stands with its first unit."""
    world, march = turn.world, unit.notes.get(March)
    if not march or march.manner != manner or (column := column_of(world, unit))[0] is not unit:
        return []
    *via, to = (name_of(world, at) for at in _stops(turn, column, unit.at, list(march.route)))
    is_kept_together = len(column) > 1 and not by_the_mile(turn)
    names = tuple(each.name for each in column)
    return [order(names, to, tuple(via), "together" if is_kept_together else None)]


def timetable(
    turn: Turn, column: Column, route: Sequence[str], start: Position | None = None
) -> list[Fraction] | None:
    """The turns that it takes to reach each stop of a route, unless the way is barred."""
    a_turn = turn.world.scenario.calendar.days if by_the_mile(turn) else pace_of(turn, column)
    for gait in (gait_of, usual_gait) if a_turn else ():
        if (lengths := _lengths(turn, column, route, gait(turn, column), start)) is not None:
            return [Fraction(length, a_turn) for length in accumulate(lengths)]
    return None


def this_turns_part(turn: Turn, unit: Unit, route: list[str]) -> list[str]:
    """As much of a route as a unit could set foot on in one turn."""
    if not by_the_mile(turn):
        return route[: pace_of(turn, [unit])]
    return route[: sum(due < 1 for due in timetable(turn, [unit], route) or ()) + 1]


def left_after(
    turn: Turn, column: Column, route: Sequence[str], due: Sequence[Fraction], turns: int
) -> str:
    """How far a column will still have to go after some turns of its timetable, in words."""
    lengths, step = _distances(turn, column, route), bisect_right(due, turns)
    begin = due[step - 1] if step else 0
    left = lengths[step] * (due[step] - turns) / (due[step] - begin) + sum(lengths[step + 1 :])
    return so_far(turn, left, in_miles=by_the_mile(turn))


def still_to_go(turn: Turn, unit: Unit) -> str:
    march = unit.notes.get(March)
    left = sum(_distances(turn, [unit], march.route if march else ()))
    return so_far(turn, left, in_miles=by_the_mile(turn))


def march_told(world: World, steps: Sequence[Moved]) -> str:
    """A unit's march in one line. On the way it names only places."""
    first, last = steps[0], steps[-1]
    start = name_of(world, first.start)
    places = (world.place_at(step.to) for step in steps[:-1])
    by = listed(place.name for place in places if place)
    if isinstance(first.start, Between) and first.start.by_road:
        told = f"{first.verb} on"
    else:
        told = f"{first.verb} from {start}"
    return f"{told}{f' by {by}' if by else ''} to {name_of(world, last.to)}"


def _distances(turn: Turn, column: Column, route: Sequence[str]) -> list[Distance]:
    """In miles, or else in the roads that count against its pace."""
    measure = IN_MILES if by_the_mile(turn) else usual_gait(turn, column)
    return _lengths(turn, column, route, measure) or _lengths(turn, column, route, IN_ROADS) or []


def _lengths(
    turn: Turn,
    column: Column,
    route: Sequence[str],
    measure: Measure,
    start: Position | None = None,
) -> list[Distance] | None:
    """Of each step of a route, less any of the first that is already behind the column."""
    lengths = land_map(turn.world).lengths(measure, start or column[0].at, route)
    is_from_here = start in (None, column[0].at)
    if lengths and is_from_here and (done := min(headway(unit, route[0]) for unit in column)):
        left = lengths[0] * (1 - done) if by_the_mile(turn) else lengths[0] - done
        lengths[0] = left if left > 0 else 1
    return lengths


def _parting(turn: Turn, plans: list[tuple[Column, list[str]]]) -> list[str]:
    """The first two units that start together, and will be apart as some turn ends."""
    sorts: dict[Position, dict[tuple[str, int], tuple[Column, list[str]]]] = {}
    for column, route in plans:
        sort = column[0].kind, pace_of(turn, column)
        sorts.setdefault(column[0].at, {}).setdefault(sort, (column, route))
    for first, *others in (together.values() for together in sorts.values()):
        for other in others:
            ours, theirs = (timetable(turn, *plan) or [] for plan in (first, other))
            if ours != theirs and max(ours[-1:] + theirs[-1:]) > 1:
                return [first[0][0].name, other[0][0].name]
    return []


def _stops(turn: Turn, column: Column, start: Position, route: list[str]) -> list[str]:
    """What an order must name to give this route: every place or, on a grid, enough of them."""
    if len(route) == 1 or route_for(turn, column, route[-1:], start) == route:
        return route[-1:]
    if not land_map(turn.world).has_cells:
        return route
    first, second = route[: len(route) // 2], route[len(route) // 2 :]
    return _stops(turn, column, start, first) + _stops(turn, column, first[-1], second)
