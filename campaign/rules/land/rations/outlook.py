"""How long the food will last, in words for a commander."""

from bisect import bisect_right
from fractions import Fraction
from math import ceil, floor

from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.ground import troops_at
from campaign.rules.base.terms.moving import March
from campaign.rules.base.terms.routes import column_of, left_after, timetable
from campaign.rules.base.terms.ways import by_the_mile
from campaign.rules.land.rations.stores import (
    days_of_food,
    held_by,
    is_open,
    messmates,
    stores_in_reach,
    stores_near,
)
from campaign.rules.land.terms.rations import RATIONS
from campaign.rules.siege.terms.sieges import holds
from campaign.text.prose import counted


def mess_days(turn: Turn, unit: Unit) -> Fraction | None:
    return days_of_food(turn, messmates(turn, unit))


def days_of_siege(turn: Turn, place: Place) -> Fraction | None:
    garrison = [unit for unit in troops_at(turn, place.at) if holds(turn.world, unit.side, place)]
    return days_of_food(turn, garrison, [place])


def remarks(turn: Turn, unit: Unit, reach: Fraction) -> list[str]:
    if (days := mess_days(turn, unit)) is None:
        return []
    # Rounded down, so that a report never promises a meal that is not there.
    words = [f"food for {counted(Fraction(floor(days * 10), 10), 'day')}" if days else "no food"]
    stocked = [store for store in stores_in_reach(turn, unit, reach) if store.has(RATIONS)]
    if stocked:
        words.append(f"draws on {stocked[0].name}")
    return words + ["food runs out next turn"] * is_last_meal(turn, unit, reach)


def is_last_meal(turn: Turn, unit: Unit, reach: Fraction) -> bool:
    """Whether there is food for the next turn, or part of it, but none beyond."""
    mess, days = messmates(turn, unit), turn.world.scenario.calendar.days
    if (days_of_food(turn, mess) or 0) > days:
        return False
    return 0 < (days_of_food(turn, mess, _stores_next_turn(turn, unit, reach)) or 0) <= days


def _stores_next_turn(turn: Turn, unit: Unit, reach: Fraction) -> list[Place]:
    """Those in reach of where its march will leave it. On a road, only its two ends count."""
    march = unit.notes.get(March)
    if not (march and (turns := timetable(turn, column_of(turn.world, unit), march.route))):
        return stores_in_reach(turn, unit, reach)
    way, due = [unit.at, *march.route], [Fraction(0), *turns]
    n = bisect_right(due, 1) - 1
    if n == len(turns) or _halts(turn, way[n:], due[n : n + 2]):
        return stores_near(turn, unit.side, way[n], reach)
    miles = land_map(turn.world).step(way[n], way[n + 1]).miles
    gone = miles * (1 - due[n]) / (due[n + 1] - due[n])
    ends = [at for at, off in ((way[n], gone), (way[n + 1], miles - gone)) if off <= reach]
    places = filter(None, map(turn.world.place_at, ends))
    return [place for place in places if is_open(turn, place, unit.side)]


def warning(turn: Turn, column: list[Unit], route: list[str], reach: Fraction) -> str | None:
    """If a march will outlast its food before it can draw on a store."""
    world, calendar, side = turn.world, turn.world.scenario.calendar, column[0].side
    days, turns = days_of_food(turn, column), timetable(turn, column, route)
    if days is None or not turns:
        return None
    fed = days // calendar.days
    if turns[-1] <= fed + 1:
        return None
    halts = [column[0].at, *route[: bisect_right(turns, fed + 1)]]
    if not reach:
        halts = _halts(turn, halts, [Fraction(0), *turns])
    if any(held_by(stores_near(turn, side, at, reach)) for at in halts):
        return None
    when = calendar.when(world.turn + fed)
    short = left_after(turn, column, route, turns, fed + 1)
    return f"food runs out {when}, {short} short of {name_of(world, route[-1])}"


def _halts(turn: Turn, way: list[Position], due: list[Fraction]) -> list[Position]:
    """Where on a way a column will be as some turn ends. It draws nothing in passing."""
    leaves_at_once = by_the_mile(turn) and not land_map(turn.world).has_cells
    halts = []
    for at, comes, reaches_the_next in zip(way, due, due[1:], strict=False):
        night = max(ceil(comes), 1)
        if night == comes if leaves_at_once else night < reaches_the_next:
            halts.append(at)
    return halts
