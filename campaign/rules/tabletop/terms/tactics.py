"""What the bots of this family share."""

from fractions import Fraction
from itertools import pairwise

from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Point
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps.table import Inches, beside, distance, nearest_on, part_way
from campaign.rules.tabletop.terms.bases import on_table, spot, table
from campaign.rules.tabletop.terms.firing import Firing

_PACE = 6
"""How far a bot moves a unit that has no limit."""
_LONG_GAME = 20
_TENTH = Fraction(1, 10)


class Goal(Question[Point | None]):
    """Where should a bot send this unit, if anywhere?"""

    unit: Unit


class Drawback(Question[int]):
    """How many inches out of its way should a bot go, to keep this unit off this spot?"""

    unit: Unit
    at: Point


class Menace(Question[int]):
    """How much harm can this enemy do to a bot's side, counted in dice of fire?"""

    enemy: Unit


class Shot(Question[Firing | None]):
    """With what order should a bot fire this unit at this target, if it can?"""

    unit: Unit
    target: Unit


def commanded(turn: Turn) -> list[Unit]:
    return [unit for unit in on_table(turn.world) if unit.seat == turn.author]


def turns_left(world: World) -> int:
    """Counting the one in hand."""
    return (world.scenario.calendar.turns or world.turn + _LONG_GAME) - world.turn + 1


def pace(unit: Unit) -> Inches:
    return unit.stats.get("move", _PACE)


def to_a_tenth(point: Point) -> Point:
    return Point(round(point.x, 1), round(point.y, 1))


def step_toward(unit: Unit, goal: Point, short_by: Inches = 0) -> Point:
    """One move toward the goal. It leaves a tenth of an inch in hand for the rounding."""
    start = spot(unit)
    whole = distance(start, goal)
    length = min(whole - short_by, pace(unit) - _TENTH)
    return to_a_tenth(part_way(start, goal, length / whole)) if length > 0 else start


def by_road_toward(world: World, start: Point, goal: Point, short_by: Inches) -> tuple[Point, ...]:
    """Along the road that ends nearest the start, while that helps, and then across country."""
    roads = [way for road in table(world).spec.roads for way in (road, road[::-1])]
    way = [start]
    if road := min(roads, key=lambda road: distance(start, road[0]), default=None):
        turning = nearest_on(goal, [road]) or road[0]
        leg = next(n for n, leg in enumerate(pairwise(road), 1) if beside(turning, leg, 0))
        way += [*road[:leg], to_a_tenth(turning)]
    if (whole := distance(way[-1], goal)) > short_by:
        way.append(to_a_tenth(part_way(way[-1], goal, 1 - short_by / whole)))
    return tuple(dict.fromkeys(way))
