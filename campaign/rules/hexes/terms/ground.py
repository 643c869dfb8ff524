"""What it costs to cross the map, with no unit on it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from math import lcm
from typing import NamedTuple

from msgspec import Struct

from campaign.kernel.fields import Amount, Count, Spot, Word
from campaign.kernel.rule import Question
from campaign.kernel.state.scenario import HexMap
from campaign.kernel.turn import Turn
from campaign.maps.grids import Hexes, row_and_column
from campaign.maps.search import Reach, search

Costs = dict[Word, Amount]
"""Movement points by mobility class. A class that is left out is barred."""

Zone = tuple[tuple[Spot, ...], ...]
"""Each part is one hex or place, or two opposite corners of a block of hexes."""


@lru_cache(maxsize=64)
def hexes_in(zone: Zone) -> tuple[str, ...]:
    found: list[str] = []
    for corners in filter(None, zone):
        rows, columns = zip(*(row_and_column(str(at)) for at in corners), strict=True)
        found += [
            f"{row}.{column}"
            for row in range(min(rows), max(rows) + 1)
            for column in range(min(columns), max(columns) + 1)
        ]
    return tuple(dict.fromkeys(found))


class Terrain(Struct, frozen=True):
    costs: Costs = {}
    shift: Count = 0
    """How many columns an attack or a barrage on it moves to the left."""


class Chart(NamedTuple):
    """The options of `hex-movement` that other rules go by."""

    terrain: Mapping[str, Terrain]
    road: Mapping[str, Fraction]
    river: Mapping[str, Fraction]
    traffic: Fraction
    zone_cost: Fraction
    no_zone: Collection[str]
    stacking: int


class Exit(NamedTuple):
    ticks: int
    by_road: bool


class Obstacles(NamedTuple):
    """What the units on the map add to its costs."""

    barred: frozenset[str] = frozenset()
    zones: frozenset[str] = frozenset()
    traffic: frozenset[str] = frozenset()
    """The hexes in which a friend is in the way of those who come by road."""


OPEN_COUNTRY = Obstacles()

HexReach = Reach[str, int]
_SEARCHES_KEPT = 256


class Ground:
    """Searches count in ticks, a fraction of a movement point that makes every cost whole."""

    def __init__(self, spec: HexMap, chart: Chart) -> None:
        self.chart = chart
        self.hexes = Hexes(spec)
        tables = [chart.road, chart.river, *(each.costs for each in chart.terrain.values())]
        costs = [chart.traffic, chart.zone_cost, *(c for table in tables for c in table.values())]
        self._ticks_in_a_point = lcm(*(cost.denominator for cost in costs))
        self._roads = _both_ways(side for road in spec.roads for side in pairwise(road))
        self._rivers = _both_ways(spec.rivers)
        self._zone_ticks = self.ticks(chart.zone_cost)
        self._traffic_ticks = self.ticks(chart.traffic)
        # One move is searched for by its writer, by its check and as it is made, each time in
        # another copy of the world.
        self.search = lru_cache(_SEARCHES_KEPT)(self._search)
        self.ring = lru_cache(_SEARCHES_KEPT)(self._ring)
        self._around: dict[str, list[str]] = {}
        self._exits: dict[tuple[str, str], dict[str, Exit]] = {}

    def ticks(self, points: Fraction) -> int:
        return int(points * self._ticks_in_a_point)

    def points(self, ticks: int) -> Fraction:
        return Fraction(ticks, self._ticks_in_a_point)

    def terrain(self, at: str) -> Terrain:
        return self.chart.terrain[self.hexes.terrain(at)]

    def has_river(self, start: str, to: str) -> bool:
        return (start, to) in self._rivers

    def around(self, at: str) -> list[str]:
        if at not in self._around:
            self._around[at] = self.hexes.neighbours(at)
        return self._around[at]

    def exits(self, at: str, mobility: str) -> dict[str, Exit]:
        """The neighbours that a class of unit can enter."""
        if (at, mobility) not in self._exits:
            self._exits[at, mobility] = dict(self._find_exits(at, mobility))
        return self._exits[at, mobility]

    def steps(self, mobility: str, obstacles: Obstacles, at: str) -> list[tuple[str, int]]:
        """Each neighbour that can be entered, with all that it costs."""
        (barred, zones, traffic), zone, jam = obstacles, self._zone_ticks, self._traffic_ticks
        return [
            (to, ticks + zone * (to in zones) + jam * (by_road and to in traffic))
            for to, (ticks, by_road) in self.exits(at, mobility).items()
            if to not in barred
        ]

    def _search(
        self, origins: tuple[str, ...], mobility: str, obstacles: Obstacles, limit: Fraction | None
    ) -> HexReach:
        most = None if limit is None else self.ticks(limit)
        return search(origins, partial(self.steps, mobility, obstacles), most, ties=sorted)

    def _ring(self, hexes: frozenset[str]) -> frozenset[str]:
        return frozenset([near for at in hexes for near in self.around(at)])

    def _find_exits(self, at: str, mobility: str) -> Iterator[tuple[str, Exit]]:
        chart = self.chart
        for to in self.around(at):
            entry = self.terrain(to).costs.get(mobility)
            crossing = chart.river.get(mobility) if self.has_river(at, to) else 0
            if (at, to) in self._roads and mobility in chart.road:
                yield to, Exit(self.ticks(chart.road[mobility]), True)
            elif entry is not None and crossing is not None:
                yield to, Exit(self.ticks(entry + crossing), False)


def _both_ways(sides: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    return {way for start, to in sides for way in ((start, to), (to, start))}


class Surveyed(Question[Ground | None]):
    """What ground is the game played on?"""


def ground_of(turn: Turn) -> Ground:
    ground = turn.ask(Surveyed(None)).answer
    assert ground is not None
    return ground
