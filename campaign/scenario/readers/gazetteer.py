"""Finding the place that a drawn point means, since nobody clicks on just the same spot twice."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate, pairwise
from math import cos, hypot, radians
from typing import NamedTuple

import shapely

from campaign.kernel.state.positions import Point

Coordinates = tuple[float, float]

_METRES_A_DEGREE = 111_195
_ALWAYS_NEAR, _NEVER_NEAR = 500, 25_000
_SHARE_OF_SPACING = 0.1


class Nearest(NamedTuple):
    name: str
    metres: float
    is_near: bool
    """Within a tenth of the way from that place to the next, or 500 m, but never past 25 km."""


class Gazetteer:
    """Of places on one spot, it knows the first."""

    def __init__(self, spots: Mapping[str, object]) -> None:
        first: dict[Point, str] = {}
        for name, at in spots.items():
            if isinstance(at, Point):
                first.setdefault(at, name)
        self._spots = [(name, at) for at, name in first.items()]

    def __bool__(self) -> bool:
        return bool(self._spots)

    def nearest(self, points: list[Coordinates]) -> list[Nearest]:
        found = []
        for point, index in zip(points, self._tree.nearest(self._flat(points)), strict=True):
            metres = _metres(point, self._points[index])
            found.append(Nearest(self._spots[index][0], metres, metres <= self._reach[index]))
        return found

    def legs(self, path: list[Coordinates]) -> Iterator[tuple[str, str, float]]:
        """Each two places in turn that the points of a line come near, with their share of it."""
        along = [0.0, *accumulate(_metres(*step) for step in pairwise(path))]
        stops: list[tuple[Nearest, float]] = []
        for place, so_far in zip(self.nearest(path), along, strict=True):
            if place.is_near and (not stops or stops[-1][0].name != place.name):
                stops.append((place, so_far))
            elif place.is_near and place.metres < stops[-1][0].metres:
                stops[-1] = place, so_far
        for (start, left), (end, reached) in pairwise(stops):
            yield start.name, end.name, (reached - left) / (stops[-1][1] - stops[0][1] or 1)

    @cached_property
    def _points(self) -> list[Coordinates]:
        return [(float(at.x), float(at.y)) for _, at in self._spots]

    @cached_property
    def _squeeze(self) -> float:
        """How much shorter a degree of longitude is than one of latitude, hereabouts."""
        return cos(radians(sum(y for _, y in self._points) / len(self._points)))

    def _flat(self, points: list[Coordinates]) -> list[shapely.Point]:
        return [shapely.Point(x * self._squeeze, y) for x, y in points]

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(self._flat(self._points))

    @cached_property
    def _reach(self) -> list[float]:
        reach = [float(_ALWAYS_NEAR)] * len(self._points)
        tree = self._tree
        for one, other in tree.query_nearest(tree.geometries, exclusive=True, all_matches=False).T:
            share = _metres(self._points[one], self._points[other]) * _SHARE_OF_SPACING
            reach[one] = min(max(share, _ALWAYS_NEAR), _NEVER_NEAR)
        return reach


def _metres(one: Coordinates, other: Coordinates) -> float:
    east = ((other[0] - one[0] + 180) % 360 - 180) * cos(radians((one[1] + other[1]) / 2))
    return hypot(east, other[1] - one[1]) * _METRES_A_DEGREE
