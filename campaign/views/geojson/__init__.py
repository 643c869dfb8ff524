"""The map as an RFC 7946 FeatureCollection."""

from collections.abc import Callable, Collection, Iterator

from msgspec import Raw, json

from campaign.kernel.state.scenario import GridMap, TableMap
from campaign.maps.layout import frame, is_on_earth
from campaign.text.numbers import as_number
from campaign.views.geojson import forces, ground, supply
from campaign.views.geojson.features import Box, Sheet, Spot, extent, rounded, spots_of, touches
from campaign.views.state import Json
from campaign.views.viewpoint import Viewpoint

LAYERS: dict[str, Callable[[Sheet], Iterator[Json]]] = {
    "hexes": ground.cells,
    "roads": ground.roads,
    "supply": supply.supply,
    "tracks": forces.tracks,
    "plans": forces.plans,
    "places": ground.places,
    "markers": ground.markers,
    "units": forces.units,
    "sightings": forces.sightings,
}
"""From the bottom up."""


def geojson(
    view: Viewpoint,
    layers: Collection[str] = LAYERS,
    bbox: Box | None = None,
    pack: Callable[[Json], object] = lambda feature: feature,
) -> Json:
    """Tracks come from the view's entries. Each feature goes through `pack` as it is drawn."""
    sheet, features, spots = Sheet(view), [], list[Spot]()
    for layer in (layer for layer in LAYERS if layer in layers):
        for feature in LAYERS[layer](sheet):
            if bbox is None or touches(feature["geometry"], bbox):
                feature["properties"]["layer"] = layer
                feature["properties"]["feature_id"] = feature["id"] = f"{layer}/{feature['id']}"
                spots += spots_of(feature["geometry"])
                features.append(pack(feature))
    collection = {"type": "FeatureCollection", "legend": _legend(sheet), "features": features}
    return collection | ({"bbox": extent(spots)} if features else {})


def encoded_geojson(view: Viewpoint, layers: Collection[str], bbox: Box | None) -> bytes:
    """A feature at a time: as objects, a large map takes several times the room of its text."""
    encode = json.Encoder().encode
    return encode(geojson(view, layers, bbox, lambda feature: Raw(encode(feature))))


def _legend(sheet: Sheet) -> Json:
    world, spec = sheet.world, sheet.spec
    legend: Json = {
        "kind": spec.kind,
        "on_earth": is_on_earth(spec),
        "sides": [
            {"name": side, "colour": colour, "seats": world.seats_of(side)}
            for side, colour in sheet.colours.items()
        ],
    }
    if isinstance(spec, GridMap):
        miles = spec.miles and as_number(spec.miles)
        legend["grid"] = {"size": [spec.rows, spec.columns], "miles": miles}
    if isinstance(spec, TableMap):
        legend["table"] = _framed(sheet, [as_number(side) for side in spec.size])
    if spec.image:
        legend["image"] = _framed(sheet, [spec.image.width, spec.image.height])
    return legend


def _framed(sheet: Sheet, size: list[float]) -> Json:
    return {"size": size, "corners": [rounded(corner) for corner in frame(sheet.spec)]}
