"""The map and the charts."""

from collections.abc import Collection

from flask import Response, request
from werkzeug.exceptions import Forbidden

from api.auth import bearer, reading, token, token_in_query
from api.blueprint import campaign_blueprint
from api.cache import cached
from api.schemas.common import AsQuery
from api.schemas.maps import ChartQuery, FeatureCollection, MapQuery
from campaign.service.queries.maps import map_picture, map_view, side_history
from campaign.views.charts.march import march_chart
from campaign.views.charts.strength import strength_chart
from campaign.views.geojson import LAYERS, encoded_geojson
from campaign.views.geojson.features import Box

_GEOJSON, _SVG = "application/geo+json", "image/svg+xml"

blueprint = campaign_blueprint("maps", "Pictures")


@blueprint.before_request
def _keep_full_tokens_out_of_urls() -> None:
    """A GIS keeps a layer's URL in its project file."""
    if request.args.get("token") == token() and not bearer().read_only:
        raise Forbidden("a token in the map's URL must be read-only; POST /tokens makes one")


@blueprint.route("/map")
@token_in_query
@cached
@blueprint.operation("getMap", 404, security=[{"token": []}, {"tokenInQuery": []}])
@blueprint.query(MapQuery)
@blueprint.response(200, FeatureCollection, content_type=_GEOJSON)
def get_map(
    seat: str | None, turn: int | None, layer: Collection[str] = LAYERS, bbox: Box | None = None
) -> Response:
    """The map as this seat knew it, as GeoJSON

    A token in the URL must be read-only.
    """
    return Response(encoded_geojson(map_view(reading(seat), turn), layer, bbox), mimetype=_GEOJSON)


@blueprint.route("/map/image")
@token_in_query
@blueprint.operation("getMapImage", 404, security=[{"token": []}, {"tokenInQuery": []}])
@blueprint.query(AsQuery)
@blueprint.response(200, {"type": "string", "format": "binary"}, content_type="image/*")
def get_map_image(seat: str | None) -> Response:
    """The picture under the map, as it was uploaded

    Every reader gets the same one. The map's `legend.image` says where it lies.
    """
    data, picture = map_picture(reading(seat))
    response = Response(data, mimetype=picture.media_type)
    response.set_etag(picture.sha256)
    return response


@blueprint.route("/charts/march")
@cached
@blueprint.operation("getMarchChart", 404)
@blueprint.query(ChartQuery)
@blueprint.response(200, {"type": "string"}, content_type=_SVG)
def get_march_chart(
    seat: str | None, side: str | None, group: list[str], turn: int | None
) -> Response:
    """A side's routes as bands as wide as its strength, in the manner of Minard"""
    return Response(march_chart(side_history(reading(seat), side, group, turn)), mimetype=_SVG)


@blueprint.route("/charts/strength")
@cached
@blueprint.operation("getStrengthChart", 404)
@blueprint.query(ChartQuery)
@blueprint.response(200, {"type": "string"}, content_type=_SVG)
def get_strength_chart(
    seat: str | None, side: str | None, group: list[str], turn: int | None
) -> Response:
    """A side's strength, supply and stock, turn by turn"""
    return Response(strength_chart(side_history(reading(seat), side, group, turn)), mimetype=_SVG)
