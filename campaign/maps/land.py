"""The map as troops cross it: one interface for networks, hexes and squares.

A `LandMap` knows each step from a place or a cell to the next. Given a way to measure a step, it is
a `Graph`, in which points part of the way along a road can be nodes like any other.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise, starmap
from math import lcm
from typing import Any, cast

from msgspec import structs

from campaign.kernel.state.positions import Between, Position
from campaign.maps.graph import Graph
from campaign.maps.measures import IN_ROADS, Distance, Measure, Step, whole

Ways = Graph[Position, Distance]
Closed = frozenset[tuple[str, str]]

_MOST_GRAPHS_KEPT = 24


class LazyLinks(dict[Position, dict[Position, Distance]]):
    """Finds a node's links when they are first wanted: most searches see little of a large map."""

    def __init__(self, find: Callable[[Position], dict[Position, Distance]]) -> None:
        self._find = find

    def __missing__(self, at: Position) -> dict[Position, Distance]:
        links = self[at] = self._find(at)
        return links


class LandMap(ABC):
    goings: tuple[str, ...]
    """Every kind of road and of terrain on the map."""
    noun: tuple[str, str]
    """What one step is called, and several."""
    cell_miles: Fraction | None = None
    has_cells = False
    has_rivers = False

    def __init__(self) -> None:
        self._graph = lru_cache(_MOST_GRAPHS_KEPT)(self._build)
        self._scaled = lru_cache(_MOST_GRAPHS_KEPT)(self._build_scaled)
        self._lengths = lru_cache(_MOST_GRAPHS_KEPT)(self._measurer)

    @abstractmethod
    def neighbours(self, at: Position) -> Collection[str]:
        """The places or cells that are one open step away. From a road, those are its ends."""

    @abstractmethod
    def step(self, start: Position, end: Position) -> Step:
        """Between neighbours, or two points on one road, even if that has been closed."""

    @abstractmethod
    def has_road(self, start: str, end: str) -> bool:
        """Whether one joins them directly, open or closed."""

    def terrain(self, at: Position) -> str:
        """On a network there is none."""
        return ""

    def ways(self, measure: Measure = IN_ROADS, spots: Iterable[Position] = ()) -> Ways:
        """The whole map as a graph. Those `spots` that are on roads split them."""
        return self._graph(measure, 1)

    def route(self, measure: Measure, start: Position, stops: Sequence[str]) -> list[str] | None:
        """The places or cells after `start` on the shortest way through each stop in turn."""
        scale, graph = self._scaled(measure)
        find: Callable[[Position, Sequence[str]], Any] = graph.route  # It has no points on roads.
        if not isinstance(start, Between):
            return cast("list[str] | None", find(start, stops))
        routes = [
            (lead * scale + graph.measure([end, *way]), [end, *way])
            for end in self.neighbours(start)
            if (lead := measure(self.step(start, end))) is not None
            if (way := find(end, stops)) is not None
        ]
        return min(routes, key=lambda route: route[0])[1] if routes else None

    def length(self, measure: Measure, start: Position, end: str) -> Distance | None:
        """Of one step, even by a road that has closed, unless the measure bars it."""
        if isinstance(start, str):
            return self._lengths(measure)(start, end)
        return measure(self.step(start, end))

    def lengths(
        self, measure: Measure, start: Position, route: Sequence[str]
    ) -> list[Distance] | None:
        """Of each step of a route, unless the measure bars one."""
        known = self._lengths(measure)
        first = [self.length(measure, start, end) for end in route[:1]]
        lengths = [*first, *starmap(known, pairwise(route))]
        return None if None in lengths else cast("list[Distance]", lengths)

    def distance(
        self, start: Position, end: Position, measure: Measure = IN_ROADS
    ) -> Distance | None:
        """By the shortest open way, if there is one."""
        if not (is_on_land(start) and is_on_land(end)):
            return None
        ways = self.ways(measure, [start, end])
        way = ways.route(start, [end])
        return None if way is None else ways.measure([start, *way])

    def miles_from(self, end: str, at: Position, other_end: str) -> Fraction:
        """How far along the road between two places a position on that road is."""
        if isinstance(at, Between):
            return at.miles if at.start == end else self.step(end, other_end).miles - at.miles
        return Fraction(0) if at == end else self.step(end, other_end).miles

    def along(self, start: Position, end: str, miles: Fraction) -> Position:
        """The point so many miles from `start` toward a neighbour, or else that neighbour."""
        behind = start.other_end(end) if isinstance(start, Between) else str(start)
        out = self.miles_from(behind, start, end) + miles
        return end if out >= self.step(behind, end).miles else Between(behind, end, out, True)

    def toward(self, at: Position, other: Position | None) -> Position | None:
        """The neighbour in whose direction a nearby position lies."""
        if not isinstance(other, Between) or not other.by_road:
            return other
        if not isinstance(at, Between):
            return other.other_end(str(at))
        if at.road != other.road:
            return None
        return at.to if self.miles_from(at.start, other, at.to) > at.miles else at.start

    def reversed(self, at: Between) -> Between:
        """The same point, counted from the other end of its road."""
        miles = self.miles_from(at.to, at, at.start)
        return structs.replace(at, start=at.to, to=at.start, miles=miles)

    @abstractmethod
    def _kinds_of_step(self) -> Iterable[Step]: ...

    def _at_least(self, shortest: Distance) -> Callable[[Position, Position], Distance] | None:
        """A lower bound on distances, given the length of the shortest step."""
        return None

    def _measurer(self, measure: Measure) -> Callable[[str, str], Distance | None]:
        by_step = cache(measure)
        return cache(lambda start, end: by_step(self.step(start, end)))

    def _build_scaled(self, measure: Measure) -> tuple[int, Ways]:
        """What makes the length of every step a whole number, and the graph of those lengths."""
        scale = lcm(*((measure(step) or 1).denominator for step in self._kinds_of_step()))
        return scale, self._graph(measure, scale)

    def _build(self, measure: Measure, scale: int) -> Ways:
        lengths = {
            step: whole(length * scale)
            for step in self._kinds_of_step()
            if (length := measure(step)) is not None
        }

        def outward(at: Position) -> dict[Position, Distance]:
            steps = ((end, self.step(at, end)) for end in self.neighbours(at))
            return {end: lengths[step] for end, step in steps if step in lengths}

        def inward(at: Position) -> dict[Position, Distance]:
            steps = ((start, self.step(start, at)) for start in self.neighbours(at))
            return {start: lengths[step] for start, step in steps if step in lengths}

        at_least = self._at_least(min(lengths.values(), default=0))
        return Graph(LazyLinks(outward), LazyLinks(inward), at_least)


def is_on_land(at: Position) -> bool:
    return isinstance(at, str) or (isinstance(at, Between) and at.by_road)
