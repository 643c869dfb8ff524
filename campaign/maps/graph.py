"""Neighbours, distances and routes, on anything that is joined by links of known length."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Generic

from campaign.maps.search import Length, Node, Reach, search

_MOST_DISTANCES_KEPT = 500_000
_ROUTES_BEFORE_A_FULL_SEARCH = 8
_ROUTES_FOR_EACH_TREE = 32
_MOST_TREES_KEPT = 8


class Graph(Generic[Node, Length]):
    """Where two ways tie, the link that is listed first wins.

    A link may be longer one way than the other, and then `inward` gives the links into each node.
    `at_least` is a lower bound on the distance between two nodes, which speeds up routes.
    """

    def __init__(
        self,
        outward: Mapping[Node, Mapping[Node, Length]],
        inward: Mapping[Node, Mapping[Node, Length]] | None = None,
        at_least: Callable[[Node, Node], Length] | None = None,
    ) -> None:
        self.outward = outward
        self.inward = outward if inward is None else inward
        self._at_least = at_least
        self._landmarks: dict[Node, dict[Node, Length]] = {}
        self._trees: dict[Node, Reach[Node, Length] | None] = {}
        self._asked_from: dict[Node, int] = defaultdict(int)
        self._asked_to: dict[Node, int] = defaultdict(int)
        self._ways: dict[tuple[Node, Node], tuple[list[Node] | None, int]] = {}
        """For a start and an end: a way that was found through both, and where its rest begins."""

    def neighbours(self, node: Node) -> list[Node]:
        return list(self.outward[node])

    def joins(self, start: Node, end: Node) -> bool:
        return end in self.outward[start]

    def length(self, start: Node, end: Node) -> Length:
        """Of the one link between two neighbours."""
        return self.outward[start][end]

    def measure(self, way: Iterable[Node]) -> Length:
        """The length of a way through these nodes, not counting any link that has closed."""
        total: Any = sum(self.length(*link) for link in pairwise(way) if self.joins(*link))
        length: Length = total
        return length

    def distances(
        self,
        sources: Collection[Node],
        reach: Length | None = None,
        barred: Callable[[Node], bool] | None = None,
    ) -> dict[Node, Length]:
        """From each node to the nearest source, passing no barred node. The nearest come first."""
        inward = self.inward
        return search(sources, lambda node: inward[node].items(), reach, barred=barred).distances

    def distances_to(self, node: Node) -> dict[Node, Length]:
        """From everywhere to one node that is often asked about, such as a base."""
        if (distances := self._landmarks.get(node)) is None:
            distances = self.distances([node])
            if len(self._landmarks) * len(distances) > _MOST_DISTANCES_KEPT:
                self._landmarks.clear()
            self._landmarks[node] = distances
        return distances

    def descend(self, start: Node, distances: Mapping[Node, Length]) -> list[Node]:
        """The nodes on the way from `start` to the nearest source of a search."""
        way = [start]
        while (step := self._step_down(way[-1], distances)) is not None:
            way.append(step)
        return way[1:]

    def route(self, start: Node, stops: Sequence[Node]) -> list[Node] | None:
        """The nodes after `start` on the shortest way through each stop in turn, if any.

        An order is checked several times over, and the units of an army share their ways.
        """
        route: list[Node] = []
        for stop in stops:
            way, rest = self._ways.get((start, stop)) or (self._find_way(start, stop), 0)
            if way is None:
                return None
            route += way[rest:]
            start = stop
        return route

    def _find_way(self, start: Node, end: Node) -> list[Node] | None:
        """A start or an end that is often asked about gets one search of the whole map."""
        if tree := self._tree_from(start):
            return tree.path(end) if end in tree.distances else None
        way = [end] if self._is_one_link(start, end) else self._search_way(start, end)
        if len(self._ways) > _MOST_DISTANCES_KEPT:
            self._ways.clear()
        self._ways |= {(at, end): (way, n) for n, at in enumerate([start, *(way or ())])}
        return way

    def _is_one_link(self, start: Node, end: Node) -> bool:
        """Most orders are to a neighbour, by a link that is shorter than any two could be."""
        leaving: Mapping[Node, Any] = self.outward[start]
        if start == end or not (length := leaving.get(end)):
            return False
        return bool(length < min(leaving.values()) + min(self.inward[end].values()))

    def _search_way(self, start: Node, end: Node) -> list[Node] | None:
        self._asked_to[end] += 1
        is_popular = self._asked_to[end] > _ROUTES_BEFORE_A_FULL_SEARCH
        distances = self.distances_to(end) if is_popular else self._search_between(start, end)
        return self.descend(start, distances) if start in distances else None

    def _tree_from(self, start: Node) -> Reach[Node, Length] | None:
        self._asked_from[start] += 1
        if start not in self._trees and self._asked_from[start] % _ROUTES_FOR_EACH_TREE == 0:
            if len(self._trees) >= _MOST_TREES_KEPT:
                self._trees.clear()
            self._trees[start] = self._search_from(start)
        return self._trees.get(start)

    def _search_from(self, start: Node) -> Reach[Node, Length] | None:
        """The way that `descend` would take to each node, unless some link has no length.

        A depth-first walk along the shortest ways comes to each node first by the earliest links.
        """
        outward = self.outward
        distances: dict[Node, Any] = search([start], lambda node: outward[node].items()).distances
        if not all(all(outward[node].values()) for node in distances):
            return None
        before, links = {}, [(start, start)]
        while links:
            last, node = links.pop()
            if node not in before:
                before[node] = last
                for step, length in reversed([*outward[node].items()]):
                    if distances[node] + length == distances[step]:
                        links.append((node, step))
        del before[start]
        return Reach(distances, before)

    def _search_between(self, start: Node, end: Node) -> dict[Node, Length]:
        """The distance to `end` from every node on a shortest way from `start`, and some others."""
        inward, at_least = self.inward, self._at_least
        if at_least is None:
            return search([end], lambda node: inward[node].items(), goal=start).distances
        # A*, as a plain search in which a link is shorter by as much as it leads toward `start`.
        left: Callable[[Node], Any] = lru_cache(None)(lambda node: at_least(start, node))

        def guided(node: Node) -> Iterator[tuple[Node, Any]]:
            here = left(node)
            return ((to, length + left(to) - here) for to, length in inward[node].items())

        found = search([end], guided, goal=start).distances
        return {node: detour + left(end) - left(node) for node, detour in found.items()}

    def _step_down(self, node: Node, distances: Mapping[Node, Length]) -> Node | None:
        here: Any = distances.get(node)
        best, shortest = None, None
        for step, length in self.outward[node].items():
            there: Any = distances.get(step)
            is_nearer = there is not None and (here is None or there < here)
            if is_nearer and (shortest is None or there + length < shortest):
                best, shortest = step, there + length
        return best
