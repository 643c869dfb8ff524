"""Measuring the globe. Floats are fine here: a length is rounded once, and then stored."""

from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from campaign.kernel.state.positions import Point

if TYPE_CHECKING:
    from pyproj import Geod

NAUTICAL_MILE, STATUTE_MILE = 1852, 1609.344
"""In metres."""
_MEAN_RADIUS = 6_371_008.8

LonLat = tuple[float, float]


@cache
def _globe() -> "Geod":
    from pyproj import Geod  # Slow to import, and most commands never need it.

    return Geod(a=_MEAN_RADIUS, b=_MEAN_RADIUS)


def degrees(point: Point) -> LonLat:
    return float(point.x), float(point.y)


def great_circle_miles(start: Point, end: Point, mile: float) -> int:
    """In whole miles of so many metres."""
    return round(metres_between(degrees(start), degrees(end)) / mile)


def default_miles(start: object, end: object, mile: float) -> Fraction | None:
    """Of a road or a lane whose length is not given: none, unless both its ends have a position."""
    if isinstance(start, Point) and isinstance(end, Point):
        return Fraction(max(great_circle_miles(start, end, mile), 1))
    return None


def metres_between(start: LonLat, end: LonLat) -> float:
    metres: float = _globe().inv(*start, *end)[2]
    return metres


def along(start: LonLat, end: LonLat, share: float) -> LonLat:
    """The point that lies a share of the way along the great circle."""
    bearing, _, metres = _globe().inv(*start, *end)
    return travel(start, bearing, metres * share)


def travel(start: LonLat, bearing: float, metres: float) -> LonLat:
    longitude, latitude, _ = _globe().fwd(*start, bearing, metres)
    return longitude, latitude
