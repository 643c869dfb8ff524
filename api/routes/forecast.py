"""A seat's forecast."""

from flask import Response
from msgspec import structs

from api.auth import bearer, host, reading, refuse_read_only
from api.blueprint import campaign_blueprint
from api.middleware import UNCACHED
from api.rate_limits import rate_limit
from api.schemas.common import AsQuery
from api.schemas.forecast import Forecast, ForecastPlan
from campaign.service.forecasting.hosted import Answer, Wish, answer, ask
from campaign.store.forecasts import Forecasts
from campaign.views.forecast.chart import forecast_chart
from campaign.views.state import Json

_SVG = "image/svg+xml"
_LIMIT = "60 per hour"

blueprint = campaign_blueprint("forecast", "A plan played many times")
blueprint.before_request(refuse_read_only)


@blueprint.route("/forecast", methods=["PUT"])
@blueprint.operation("putForecast", 400, 404, 409, 413)
@blueprint.query(AsQuery)
@blueprint.arguments(ForecastPlan)
@blueprint.response(202, Forecast)
def put_forecast(body: Json, seat: str | None) -> Json:
    """Have workers play a plan many times, by what this seat knows

    It replaces the seat's last forecast. Nobody else learns of it, and the dice are not the game's.
    """
    rate_limit(_LIMIT)
    ask(reading(seat), bearer().seat, Wish(**body))
    return _as_json(_answer())


@blueprint.route("/forecast")
@blueprint.operation("getForecast", 404)
@blueprint.response(200, Forecast)
def get_forecast() -> tuple[Json, dict[str, str]]:
    """This seat's forecast, from the runs so far"""
    return _as_json(_answer()), UNCACHED


@blueprint.route("/forecast", methods=["DELETE"])
@blueprint.operation("deleteForecast", 404)
@blueprint.response(204)
def delete_forecast() -> None:
    """Stop this seat's forecast, and forget it"""
    Forecasts(host().database).remove(bearer().campaign, bearer().seat)


@blueprint.route("/charts/forecast")
@blueprint.operation("getForecastChart", 404)
@blueprint.response(200, {"type": "string"}, content_type=_SVG)
def get_forecast_chart() -> Response:
    """This seat's forecast as a picture"""
    title = host().log.latest(bearer().campaign).world.scenario.title
    return Response(forecast_chart(title, _answer().forecast), mimetype=_SVG, headers=UNCACHED)


def _answer() -> Answer:
    return answer(host(), bearer().campaign, bearer().seat)


def _as_json(found: Answer) -> Json:
    progress = {"plan": found.wish, "seat": found.reader, "done": found.done}
    return progress | {"trouble": found.trouble} | structs.asdict(found.forecast)
