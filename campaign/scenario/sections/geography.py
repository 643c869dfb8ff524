"""`map`, for a network or a table, and the places on any map."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise

from msgspec import structs

from campaign.kernel.state.positions import Point
from campaign.kernel.state.scenario import ROAD, Lane, NetworkMap, Pin, PlaceSpec, Road, TableMap
from campaign.maps.earth import NAUTICAL_MILE, STATUTE_MILE, default_miles
from campaign.scenario.context import DESCRIBED, Context
from campaign.scenario.nodes import Items, Node, Pairs
from campaign.scenario.reading import Record
from campaign.scenario.sections.picture import read_picture
from campaign.text.names import Names

PLACE_KEYS = ("at", "holder", *DESCRIBED)
NETWORK_KEYS = ("kind", "image", "places", "roads", "lanes")
ROAD_KEYS = ("from", "to", "through", "cost", "miles", "kind")
LANE_KEYS = ("from", "to", "miles")
TABLE_KEYS = ("kind", "image", "size", "places", "roads", "railways", "pin")


def read_network(context: Context, node: Node) -> NetworkMap:
    record = context.record(node, "a network map", NETWORK_KEYS)
    record.need("places", lambda places: places, None)
    image = record.get("image", partial(read_picture, context), None)
    context.map = NetworkMap(image=image)
    places = read_places(context, record, context.on_network, placed=False)
    roads = tuple(
        Road(
            start,
            end,
            fields.get("cost", context.positive, 1),
            _miles(context, start, end, fields, STATUTE_MILE),
            fields.get("kind", context.word, ROAD),
        )
        for start, end, fields in _links(context, record, "road", ROAD_KEYS)
    )
    lanes = []
    for start, end, fields in _links(context, record, "lane", LANE_KEYS):
        if not (miles := _miles(context, start, end, fields, NAUTICAL_MILE)):
            context.fault(
                fields.node, f'the lane {start} - {end} needs "miles", or an "at" for both places'
            )
        lanes.append(Lane(start, end, miles or Fraction(1)))
    return NetworkMap(image=image, places=places, roads=roads, lanes=tuple(lanes))


def read_table(context: Context, node: Node) -> TableMap:
    record = context.record(node, "a table map", TABLE_KEYS)
    size = record.get("size", context.point, Point(Fraction(72), Fraction(48)))
    if min(size.x, size.y) <= 0:
        context.fault(record["size"] or node, "the size of a table is [width, depth], in inches")
    table = context.map = TableMap(size=size)
    line = partial(_line, context)
    return structs.replace(
        table,
        image=record.get("image", partial(read_picture, context), None),
        places=read_places(context, record, context.on_table, placed=True),
        roads=record.all("roads", line),
        railways=record.all("railways", line),
        pin=record.get("pin", lambda pin: read_pin(context, pin), None),
    )


def read_places(
    context: Context, record: Record, read_at: Callable[[Node], Point | str], *, placed: bool
) -> tuple[PlaceSpec, ...]:
    places, taken = [], set()
    section = context.files.section(record["places"], "places", context.reads)
    for key, node in context.named(section, "place"):
        name = context.name(key)
        fields = context.record(node, f'the place "{name}"', PLACE_KEYS)
        at = fields.need("at", read_at, None) if placed else fields.get("at", read_at, None)
        if at is not None:
            if placed and at in taken:
                context.fault(node, f"there is already a place at {at}")
            context.spots[name] = at
            taken.add(at)
        holder = fields.get("holder", context.a("side"), None)
        places.append(PlaceSpec(name=name, at=at, holder=holder, **context.described(fields)))
        context.nodes["places", name] = node
    context.names["place"] = Names("place", (place.name for place in places))
    return tuple(places)


def read_pin(context: Context, node: Node) -> Pin:
    record = context.record(node, "the pin", ("at", "metres"))
    return Pin(
        record.need("at", context.on_earth, Point(Fraction(0), Fraction(0))),
        record.need("metres", lambda metres: context.figure(metres, 0, 100_000), Fraction(1)),
    )


def read_miles(context: Context, node: Node, what: str) -> Fraction:
    before = len(context.faults.found)
    if not (miles := context.figure(node)) and len(context.faults.found) == before:
        context.fault(node, f"{what} must be more than 0 miles long")
    return miles or Fraction(1)


def _links(
    context: Context, record: Record, noun: str, keys: tuple[str, ...]
) -> Iterator[tuple[str, str, Record]]:
    """The ends of each road or lane, with its other fields. A list of several places is a chain."""
    seen: dict[frozenset[str], bool] = {}
    section, on_earth = f"{noun}s", {} if context.map.image else context.spots
    for node in context.items(
        context.files.section(record[section], section, context.reads, on_earth)
    ):
        written = node if isinstance(node, Pairs) else Pairs(node.where, [])
        fields = context.record(written, f"a {noun}", keys)
        if fields["through"]:
            stops = [*fields.all("from", context.place), *fields.all("through", context.place)]
            stops += fields.all("to", context.place)
        elif isinstance(node, Pairs):
            stops = [fields.need(end, context.place, "") for end in ("from", "to")]
        else:
            stops = [*map(context.place, node.items)] if isinstance(node, Items) else []
        if len(stops) < 2:
            context.fault(node, f"a {noun} is written [A, B] or {{from: A, to: B}}")
        is_described = any(fields.get(key, bool, False) for key in ("cost", "miles", "kind"))
        for start, end in filter(all, pairwise(stops)):
            ends = frozenset((start, end))
            if start == end:
                context.fault(node, f"a {noun} cannot lead from {start} to itself")
            elif ends not in seen:
                seen[ends] = is_described
                context.nodes[section, start, end] = node
                yield start, end, fields
            elif is_described or seen[ends]:
                context.fault(node, f"there is already a {noun} between {start} and {end}")
            else:
                context.faults.warn(node.where, f"the {noun} {start} - {end} is listed twice")


def _miles(context: Context, start: str, end: str, link: Record, mile: float) -> Fraction | None:
    """As given, or else by the great circle, if both ends are on the earth."""
    if given := link.get("miles", lambda node: read_miles(context, node, link.what), None):
        return given
    here, there = context.spots.get(start), context.spots.get(end)
    return None if context.map.image else default_miles(here, there, mile)


def _line(context: Context, node: Node) -> tuple[Point, ...]:
    if isinstance(node, Pairs):
        fields = context.record(node, "a line", ("from", "to"))
        node = Items(node.where, [end for key in ("from", "to") if (end := fields[key])])
    points = tuple(at for at in map(context.position, context.items(node)) if isinstance(at, Point))
    if len(points) < 2:
        context.fault(node, "a road or railway on a table is a list of points: [[0, 24], [72, 30]]")
    return points
