"""Geometry in the form that RFC 7946 asks for, and the sheet that the layers are drawn on."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import chain, groupby, pairwise, starmap
from math import dist
from operator import itemgetter
from typing import Any

import antimeridian
from shapely import LineString, MultiPolygon, Polygon, box, get_parts
from shapely.geometry import mapping, shape
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import AnyMap
from campaign.kernel.turn import Rehearsal
from campaign.maps.layout import locate, path
from campaign.rules.registry import rulebook
from campaign.views.state import Json
from campaign.views.symbols import colours
from campaign.views.viewpoint import Viewpoint

Spot = Sequence[float]
"""Longitude and latitude."""
Box = tuple[float, float, float, float]
"""West, south, east and north. One whose west is east of its east spans the 180th meridian."""
_DEGREES_THAT_LOOK_STRAIGHT = 4
_NESTING = {"LineString": 0, "MultiPoint": 0, "MultiLineString": 1, "Polygon": 1, "MultiPolygon": 2}


class Sheet:
    def __init__(self, view: Viewpoint) -> None:
        self.view = view
        self.world = view.world
        self.spec = view.world.scenario.map
        self.colours = colours(view.world.sides)
        self._coordinates = cache(partial(coordinates, self.spec))
        self._leg = cache(self._find_leg)
        self._crosses = False
        """Whether any line so far has crossed the 180th meridian."""

    @cached_property
    def turn(self) -> Rehearsal:
        """For asking the rules, in the reader's own world."""
        return Rehearsal(self.world, rulebook(self.world.scenario), self.view.reader)

    def point(self, at: Position) -> Json:
        return {"type": "Point", "coordinates": self._coordinates(at)}

    def link(self, start: Position, end: Position) -> Json:
        """The same as a line of one leg, and quicker for a map of many roads."""
        points = [self._coordinates(start), self._coordinates(end)]
        if 0 < dist(*points) <= _DEGREES_THAT_LOOK_STRAIGHT:
            return {"type": "LineString", "coordinates": points}
        return self.line([start, end])

    def line(self, way: Sequence[Position]) -> Json:
        legs = starmap(self._leg, pairwise(way))
        points = [self._coordinates(way[0]), *chain.from_iterable(legs)]
        is_plain = len(points) > 1 and not self._crosses
        return {"type": "LineString", "coordinates": points} if is_plain else line(points)

    def _find_leg(self, start: Position, end: Position) -> list[list[float]]:
        """The points after the first. The lines of an army share most of their legs."""
        points = [self._coordinates(start), self._coordinates(end)]
        if dist(*points) > _DEGREES_THAT_LOOK_STRAIGHT:
            points = [rounded(spot) for spot in path(self.spec, [start, end])]
            self._crosses |= _crosses_the_180th_meridian(points)
        return points[1:] if points[0] != points[-1] else []


def feature(name: str, geometry: Json, properties: Json) -> Json:
    return {"type": "Feature", "id": name, "geometry": geometry, "properties": properties}


def stroke(colour: str, width: float, opacity: float = 1) -> Json:
    return {"stroke": colour, "stroke-width": width, "stroke-opacity": opacity}


def coordinates(spec: AnyMap, at: Position) -> list[float]:
    return rounded(locate(spec, at))


def line(spots: Iterable[Spot]) -> Json:
    """One that goes nowhere is a point."""
    points = [spot for spot, _ in groupby(map(rounded, spots))]
    if len(points) == 1:
        return {"type": "Point", "coordinates": points[0]}
    if _crosses_the_180th_meridian(points):
        return mapping(antimeridian.fix_line_string(LineString(points), great_circle=True))
    return {"type": "LineString", "coordinates": points}


def polygon(*rings: Iterable[Spot]) -> Json:
    """The outer ring goes anticlockwise, and any holes clockwise."""
    shell, *holes = ([rounded(spot) for spot in ring] for ring in rings)
    if _crosses_the_180th_meridian(shell):
        return mapping(antimeridian.fix_polygon(Polygon(shell, holes), fix_winding=False))
    return {"type": "Polygon", "coordinates": [shell, *holes]}


def area(ground: BaseGeometry) -> Json:
    parts = []
    for part in get_parts(ground):
        # Wound as it would be if the 180th meridian were not in the way.
        is_split = _crosses_the_180th_meridian(list(part.exterior.coords))
        rings = [ring.coords for ring in (part.exterior, *part.interiors)]
        shell, *holes = ([(x % 360 if is_split else x, y) for x, y in ring] for ring in rings)
        wound = mapping(orient(Polygon(shell, holes)))["coordinates"]
        back = ([(x - 360 if x > 180 else x, y) for x, y in ring] for ring in wound)
        parts += get_parts(shape(polygon(*back))).tolist()
    return mapping(MultiPolygon(parts))


def extent(spots: Sequence[Spot]) -> Box:
    """The least box around them, which may be the one that spans the 180th meridian."""
    longitudes, latitudes = (sorted(set(map(itemgetter(axis), spots))) for axis in (0, 1))
    gaps = [(longitudes[-1], longitudes[0]), *pairwise(longitudes)]
    east, west = max(gaps, key=lambda gap: (gap[1] - gap[0]) % 360)
    return west, latitudes[0], east, latitudes[-1]


def spots_of(geometry: Json) -> Iterable[Spot]:
    spots: Iterable[Any] = geometry["coordinates"]
    if (kind := geometry["type"]) == "Point":
        return [geometry["coordinates"]]
    for _ in range(_NESTING[kind]):
        spots = chain.from_iterable(spots)
    return spots


def touches(geometry: Json, bbox: Box) -> bool:
    west, south, east, north = bbox
    spans = [(west, east)] if west <= east else [(west, 180), (-180, east)]
    drawn = shape(geometry)
    return any(box(left, south, right, north).intersects(drawn) for left, right in spans)


def _crosses_the_180th_meridian(points: Sequence[Spot]) -> bool:
    return any(abs(here[0] - there[0]) > 180 for here, there in pairwise(points))


def rounded(spot: Spot) -> list[float]:
    return [round(spot[0], 6), round(spot[1], 6)]
