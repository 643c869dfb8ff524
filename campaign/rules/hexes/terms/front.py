"""The map as one side finds it: where its units can go, and where its supply can."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Side, Unit
from campaign.kernel.turn import Turn
from campaign.rules.hexes.terms.counters import MECHANISED, fighters, fights, mobility, stacking
from campaign.rules.hexes.terms.ground import HexReach, Obstacles, ground_of


class Front:
    """It holds good until a unit moves or leaves play."""

    def __init__(self, turn: Turn, side: str) -> None:
        self.ground = ground = ground_of(turn)
        self.friends: dict[str, list[Unit]] = {}
        hostile = {other for other in turn.world.sides if turn.world.hostile(side, other)}
        foes = []
        for unit in turn.world.in_play():
            if unit.side in hostile:
                foes.append(unit)
            else:
                self.friends.setdefault(str(unit.at), []).append(unit)
        guards = fighters(foes)
        self.enemies = _hexes(foes)
        self.defended = _hexes(guards)
        """The hexes of those enemies that fight."""
        self.zones = ground.ring(_hexes(u for u in guards if u.kind not in ground.chart.no_zone))

    def room(self, at: str) -> Fraction | int:
        return self.ground.chart.stacking - stacking(self.friends.get(at, ()))

    def has_room(self, at: str, units: Iterable[Unit]) -> bool:
        return stacking(unit for unit in units if unit.at != at) <= self.room(at)

    def barred_to(self, unit: Unit) -> frozenset[str]:
        return self.defended if fights(unit) else self.enemies

    def obstacles(self, unit: Unit, company: Collection[str] = ()) -> Obstacles:
        """Those in a unit's company are not in its way."""
        party = {unit.name, *company}
        others = (u for units in self.friends.values() for u in units if u.name not in party)
        return Obstacles(self.barred_to(unit), self.zones, _hexes(others))

    def reach(self, unit: Unit, points: Fraction, company: Collection[str] = ()) -> HexReach:
        obstacles = self.obstacles(unit, company)
        return self.ground.search((str(unit.at),), mobility(unit), obstacles, points)

    def is_open(self, at: str) -> bool:
        """Whether supply may pass through."""
        return at not in self.enemies and (at not in self.zones or at in self.friends)

    def trace(self, sources: Iterable[str], points: Fraction | None) -> frozenset[str]:
        """Where a unit is supplied: in the hexes that a path reaches, and next to them."""
        reached = frozenset(self.paths(sources, points).distances)
        return reached | self.ground.ring(reached)

    def paths(self, sources: Iterable[str], points: Fraction | None) -> HexReach:
        closed = Obstacles(self.enemies | self.zones.difference(self.friends))
        return self.ground.search(tuple(filter(self.is_open, sources)), MECHANISED, closed, points)


def _hexes(units: Iterable[Unit]) -> frozenset[str]:
    return frozenset([str(unit.at) for unit in units])


def front_of(turn: Turn, side: str) -> Front:
    return turn.world.remembered(("front", side), lambda: Front(turn, side))


class Sources(Question[tuple[str, ...]]):
    """From which hexes can any number of this side's units draw supply?"""

    side: str


class ForwardSources(Question[list[tuple[list[str], Fraction | None]]]):
    """From which other hexes can some of this side's units draw supply, and over what range?"""

    side: Side


class Served(Question[frozenset[str] | None]):
    """Which hexes does this side's supply reach? There is no answer if it needs none."""

    side: Side


class Unsupplied(Question[dict[str, str]]):
    """Which of this side's units have no supply, and why?"""

    side: Side
    served: frozenset[str]
    """The hexes that its `Sources` supply."""
