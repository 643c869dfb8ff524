"""The properties of each layer of the map."""

from typing import Any

from marshmallow import Schema, fields, validate

from api.schemas.common import about, constant, days_of_food, position, text, texts, whole
from api.schemas.state import Holdings, Marker, Sighting, Unit


def _one_of(*words: str) -> fields.String:
    return text(validate=validate.OneOf(words))


def _if_any(field: type[fields.Field[Any]], description: str, **options: Any) -> fields.Field[Any]:
    return field(metadata=about(description), **options)


class LayerProperties(Schema):
    """Colours are in simplestyle's names."""

    feature_id = text("The feature's `id`, for libraries that drop one which is not a number.")
    title = fields.String()
    stroke = fields.String()
    stroke_width = fields.Float(data_key="stroke-width")
    stroke_opacity = fields.Float(data_key="stroke-opacity")
    fill = fields.String()
    fill_opacity = fields.Float(data_key="fill-opacity")
    marker_color = fields.String(data_key="marker-color")
    marker_size = fields.String(data_key="marker-size")


class HexesLayer(LayerProperties):
    layer = constant("hexes")
    name = text("Of a hex or a square: `ROW.COLUMN`.")
    terrain = text()


class RoadsLayer(LayerProperties):
    layer = constant("roads")
    kind = _one_of("road", "lane", "railway", "river")
    going = _if_any(fields.String, "The kind of road, such as `track`.")
    start = fields.String(data_key="from")
    to = fields.String()
    closed = fields.Boolean()
    cost = _if_any(fields.Integer, "How many roads it counts as.")
    miles = fields.Float(allow_none=True)


class SupplyLayer(LayerProperties):
    layer = constant("supply")
    kind = _one_of("reach", "line", "cut")
    side = text()
    positions = fields.List(fields.String(), metadata=about("Of a `reach`."))
    unit = _if_any(fields.String, "Null for a line that serves a whole army.", allow_none=True)
    source = _if_any(fields.String, "What a line leads to, such as `depot`.")
    open = fields.Boolean()
    way = fields.List(position())
    at = position(required=False)


class WaysLayer(LayerProperties):
    layer = _one_of("tracks", "plans")
    unit = text()
    side = text()
    way = fields.List(position(), required=True)


class PlacesLayer(LayerProperties, Holdings):
    layer = constant("places")
    holder = text(allow_none=True)
    name = text()
    at = position()
    tags = texts()
    value = fields.Float(required=True)
    besieged = fields.Boolean(required=True)


class MarkersLayer(LayerProperties, Marker):
    layer = constant("markers")


class UnitsLayer(LayerProperties, Unit):
    layer = constant("units")
    name = text()
    group = text(allow_none=True)
    seat = text()
    full = whole()
    remarks = texts()
    days_of_food = days_of_food()
    sidc = text("A MIL-STD-2525C symbol code.")


class SightingsLayer(LayerProperties, Sighting):
    layer = constant("sightings")
    age = whole("In turns.")
    in_view = fields.Boolean(
        required=True, metadata=about("If not, it may have left this place, even in this turn.")
    )
    least = whole("The least strength that its size stands for.")
    sidc = text()


LAYER_SCHEMAS = (
    *(HexesLayer, RoadsLayer, SupplyLayer, WaysLayer),
    *(PlacesLayer, MarkersLayer, UnitsLayer, SightingsLayer),
)
