"""The layers of what stays where it is: cells, roads, places and markers."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from campaign.kernel.state.scenario import ROAD, GridMap, Marker, NetworkMap
from campaign.maps.grids import grid_of
from campaign.maps.layout import bank, corners
from campaign.rules.base.terms.ground import BESIEGED
from campaign.text.numbers import as_number
from campaign.views.geojson.features import Sheet, feature, line, polygon, stroke
from campaign.views.state import Json, holdings, marker_json, position
from campaign.views.symbols import NOBODY

_WAYS = {
    "road": stroke("#8a7552", 2),
    "highway": stroke("#7a4f2a", 3),
    "track": stroke("#b39b6d", 1),
    "railway": stroke("#444444", 2),
    "lane": stroke("#6f9bb8", 1),
    "river": stroke("#5b9bd0", 3),
}
_TERRAIN = {
    "clear": "#f1ecd9",
    "forest": "#b9d0a0",
    "hills": "#dfcba2",
    "marsh": "#c2dbd2",
    "town": "#c4b5ab",
    "water": "#b4d2e6",
}
_OTHER_TERRAIN = "#ddd3c4"


def cells(sheet: Sheet) -> Iterator[Json]:
    if not isinstance(spec := sheet.spec, GridMap):
        return
    grid = grid_of(spec)
    for name in grid:
        ring, terrain = corners(spec, name), grid.terrain(name)
        style = {"fill": _TERRAIN.get(terrain, _OTHER_TERRAIN), "fill-opacity": 1}
        properties = {"name": name, "terrain": terrain} | style | stroke("#b5ab94", 0.5)
        yield feature(name, polygon([*ring, ring[0]]), properties)


def roads(sheet: Sheet) -> Iterator[Json]:
    spec = sheet.spec
    if isinstance(spec, NetworkMap):
        for road in spec.roads:
            miles = None if road.miles is None else as_number(road.miles)
            facts = {"kind": ROAD, **_going(road.kind), "cost": road.cost, "miles": miles}
            yield _link(sheet, road.start, road.to, facts)
        for lane in spec.lanes:
            facts = {"kind": "lane", **_WAYS["lane"], "miles": as_number(lane.miles)}
            yield _link(sheet, lane.start, lane.to, facts)
    elif isinstance(spec, GridMap):
        for one, other in spec.rivers:
            properties = {"kind": "river", "from": one, "to": other} | _WAYS["river"]
            yield feature(f"river {one} - {other}", line(bank(spec, one, other)), properties)
        for number, (going, stops) in enumerate(spec.roads_by_kind(), 1):
            yield feature(f"{ROAD} {number}", sheet.line(stops), {"kind": ROAD} | _going(going))
    else:
        for kind, lines in (ROAD, spec.roads), ("railway", spec.railways):
            for number, points in enumerate(lines, 1):
                yield feature(f"{kind} {number}", sheet.line(points), {"kind": kind} | _WAYS[kind])


@lru_cache
def _going(kind: str) -> Json:
    """The usual kind of road is drawn bold, a highway bolder, and any other faint."""
    return {"going": kind} | _WAYS[kind if kind in (ROAD, "highway", "railway") else "track"]


def _link(sheet: Sheet, start: str, to: str, facts: Json) -> Json:
    facts["from"], facts["to"], facts["closed"] = start, to, (start, to) in sheet.world.closed_roads
    return feature(f"{facts['kind']} {start} - {to}", sheet.link(start, to), facts)


def places(sheet: Sheet) -> Iterator[Json]:
    for name, place in sheet.world.places.items():
        properties = {
            "name": name,
            "at": position(place.at),
            "holder": place.holder,
            "tags": list(place.tags),
            "value": as_number(place.stats["value"]) if "value" in place.stats else 0,
            "besieged": BESIEGED in place.status,
            **holdings(place),
            "title": name,
            "marker-color": sheet.colours.get(place.holder or "", NOBODY),
            "marker-size": "small",
        }
        yield feature(name, sheet.point(place.at), properties)


def markers(sheet: Sheet) -> Iterator[Json]:
    alike = Counter[Marker]()
    for marker in sheet.world.markers:
        alike[marker] += 1
        title = f"{marker.side} {marker.kind} at {marker.at}"
        style = {"title": title, "marker-color": sheet.colours[marker.side]}
        name = title if alike[marker] == 1 else f"{title} ({alike[marker]})"
        yield feature(name, sheet.point(marker.at), marker_json(marker) | style)
