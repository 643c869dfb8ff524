"""A seat's map as a PNG, for mail programs, which do not draw SVG."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from campaign.kernel.state.positions import Position
from campaign.maps.grids import row_and_column
from campaign.rules.land.terms.rations import RATIONS
from campaign.views.canvas import INK, PAPER, Canvas, Pen, Pixel, Spot, spots_of
from campaign.views.geojson import geojson
from campaign.views.geojson.features import coordinates
from campaign.views.viewpoint import Viewpoint

_LAYERS = "hexes", "roads", "places", "markers"
_CELL_EDGE, _CLOSED = "#ddd4bf", "#d9480f"


def picture(view: Viewpoint, image: bytes | None = None) -> bytes:
    """`image` is the umpire's own picture, where the scenario has one."""
    drawn = geojson(view, _LAYERS)
    layers: dict[str, list[Any]] = defaultdict(list)
    for feature in drawn["features"]:
        layers[feature["properties"]["layer"]].append(feature)
    frame = drawn["legend"]["image"]["corners"] if image else []
    flags = _flags(view)
    spots = (spot for each in drawn["features"] for spot in spots_of(each))
    canvas = Canvas([*frame, *flags, *spots])
    colours = {side["name"]: side["colour"] for side in drawn["legend"]["sides"]}
    if image:
        canvas.underlay(image, frame)
    _draw_cells(canvas, layers["hexes"], filled=not image)
    key = _draw_roads(canvas, layers["roads"])
    for place in layers["places"]:
        held = colours.get(place["properties"]["holder"], PAPER)
        canvas.dot(canvas.pixels(place)[0], held)
    shapes = _draw_markers(canvas, [*layers["markers"], *_stores(layers["places"])], colours)
    _draw_flags(canvas, flags, colours)
    for place in layers["places"]:
        [(x, y)] = canvas.pixels(place)
        canvas.label((x, y + 6), place["properties"]["name"], may_shift=True)
    canvas.key(colours, key, shapes)
    return canvas.png()


def _draw_cells(canvas: Canvas, cells: list[Any], *, filled: bool) -> None:
    """Rows are numbered down the left and columns along the bottom, for orders to name."""
    for cell in cells:
        outline, fill = canvas.pixels(cell), cell["properties"]["fill"] if filled else None
        canvas.pen.polygon(outline, fill, outline=_CELL_EDGE)
        (xs, ys), (row, column) = (
            zip(*outline, strict=True),
            row_and_column(cell["properties"]["name"]),
        )
        if column == 1:
            canvas.label((min(xs) - 14, (min(ys) + max(ys)) / 2 - 9), str(row))
        if row == 1:
            canvas.label(((min(xs) + max(xs)) / 2, max(ys)), str(column))


def _draw_roads(canvas: Canvas, roads: list[Any]) -> dict[str, Pen]:
    """Returns what the key must say of them."""
    key: dict[str, Pen] = {}
    for road in roads:
        name, pen = _style(road["properties"])
        canvas.line(canvas.pixels(road), key.setdefault(name, pen))
    return key


def _style(road: dict[str, Any]) -> tuple[str, Pen]:
    name, pen = road.get("going", road["kind"]), Pen(road["stroke"], round(road["stroke-width"]))
    if road.get("closed"):
        return "closed", Pen(_CLOSED, 2, dash=3)
    if road.get("cost", 1) > 1:
        return f"hard {name}", pen._replace(dash=7)
    return "sea lane" if name == "lane" else name, pen


def _stores(places: list[Any]) -> Iterator[Any]:
    """A place that has rations is marked as a depot would be."""
    for place in places:
        facts = place["properties"]
        if facts["holder"] and facts["stock"].get(RATIONS):
            yield place | {"properties": {"kind": RATIONS, "side": facts["holder"]}}


def _draw_markers(canvas: Canvas, markers: list[Any], colours: dict[str, str]) -> dict[str, int]:
    """Each kind is a shape with more corners than the last, and they stand in a row by the spot."""
    corners: dict[str, int] = {}
    rows: dict[Pixel, dict[tuple[str, str], None]] = defaultdict(dict)
    for marker in markers:
        kind, side = marker["properties"]["kind"], marker["properties"]["side"]
        corners.setdefault(kind, 3 + len(corners) % 4)
        rows[canvas.pixels(marker)[0]][kind, side] = None
    for (x, y), row in rows.items():
        for n, (kind, side) in enumerate(row, 1):
            canvas.shape((x + 13 * n, y), corners[kind], colours[side])
    return corners


def _flags(view: Viewpoint) -> dict[Spot, list[tuple[str, str]]]:
    """One for each side in a spot, with its strength or, if it is only sighted, a `?`."""
    strengths = Counter[tuple[Position, str]]()
    for unit in view.units:
        strengths[unit.at, unit.side] += unit.strength if unit.in_play else 0
    labels = [(at, side, str(strength)) for (at, side), strength in (+strengths).items()]
    for seen in (each for each in view.sightings or () if each.turn >= view.world.completed):
        is_watched = any(unit.seat for unit in view.world.units_at(seen.at))
        if view.is_in_view(seen) or not is_watched:  # Or else it is known to have left.
            labels.append((seen.at, seen.side, "?"))
    flags: dict[Spot, list[tuple[str, str]]] = defaultdict(list)
    for at, side, text in dict.fromkeys(labels):
        flags[tuple(coordinates(view.world.scenario.map, at))].append((side, text))
    return flags


def _draw_flags(
    canvas: Canvas, flags: dict[Spot, list[tuple[str, str]]], colours: dict[str, str]
) -> None:
    for spot, there in flags.items():
        x, y = canvas.pixel(spot)
        canvas.pen.line([(x, y), (x, y - 8)], INK)
        for level, (side, text) in enumerate(there):
            canvas.flag((x, y - 15 - 17 * level), text, colours[side])
