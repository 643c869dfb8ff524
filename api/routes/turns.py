"""Playing a turn: orders and the report."""

from flask import Response, request
from werkzeug.exceptions import Forbidden, NotAcceptable

from api.auth import bearer, host, reading
from api.blueprint import campaign_blueprint
from api.commands import IDEMPOTENCY_KEY, commit
from api.schemas import report as report_schemas
from api.schemas.common import AsQuery
from api.schemas.orders import Acknowledgement, Orders, OrdersAsTheyStand, verdicts_of
from campaign.kernel.state.scenario import UMPIRE
from campaign.service.commands.orders import Submission, orders_as_text, take_orders
from campaign.service.host import UnitOfWork
from campaign.views.reports.rendering import as_html, as_text
from campaign.views.reports.report import Report
from campaign.views.state import Json

_RENDERERS = {"text/plain": as_text, "text/html": as_html}
_STRING = {"type": "string"}
_IF_MATCH = {
    "name": "If-Match",
    "in": "header",
    "description": "Take the orders only if this is still the seat's revision.",
    "schema": {"type": "string"},
}

blueprint = campaign_blueprint("turns", "Play")


@blueprint.route("/turns/<int:n>/orders", methods=["PUT"])
@blueprint.operation("putOrders", 400, 404, 409, 412, 413, headers=[_IF_MATCH, IDEMPOTENCY_KEY])
@blueprint.query(AsQuery)
@blueprint.arguments(Orders)
@blueprint.response(200, Acknowledgement)
def put_orders(body: Json, n: int, seat: str | None) -> tuple[Json, dict[str, str]]:
    """Replace this seat's orders

    Each line is accepted or refused by itself. Where orders are carried out at once, as on a
    table, each request is played as it comes.
    """
    known = reading(seat)
    author, scenario = known.reader, known.campaign.world.scenario
    if author == UMPIRE:
        raise Forbidden("the umpire's phrases go to /umpire; to write for a seat, add ?as=SEAT")
    text = body["text"] if "text" in body else orders_as_text(scenario, body["orders"])
    channel = "http" if author == bearer().seat else UMPIRE
    orders = Submission(author, n, text, body["salt"], channel, _revisions_matched())

    def command(game: UnitOfWork) -> Json:
        verdicts, digest, revision = take_orders(host(), game, orders)
        return verdicts_of(verdicts) | {"digest": digest, "revision": revision}

    reply = commit(command)
    return reply, _etag(reply["revision"])


def _revisions_matched() -> set[str] | None:
    """Weak tags too, since a proxy that compresses a reply makes its tag weak."""
    if "If-Match" not in request.headers or request.if_match.star_tag:
        return None
    return request.if_match.as_set(include_weak=True)


@blueprint.route("/turns/<int:n>/orders")
@blueprint.operation("getOrders", 404)
@blueprint.query(AsQuery)
@blueprint.response(200, OrdersAsTheyStand)
def get_orders(n: int, seat: str | None) -> tuple[Json, dict[str, str]]:
    """This seat's orders as they stand"""
    campaign = reading(seat)
    return campaign.orders(n), _etag(campaign.revision)


@blueprint.route("/turns/<int:n>/report")
@blueprint.operation("getReport", 404, 406)
@blueprint.query(report_schemas.ReportQuery)
@blueprint.alt_response(200, schema=_STRING, content_type="text/plain", success=True)
@blueprint.alt_response(200, schema=_STRING, content_type="text/html", success=True)
@blueprint.response(200, report_schemas.Report, content_type="application/json")
def get_report(n: int, seat: str | None, unpublished: bool) -> Report | Response:
    """A turn's report, as JSON, text or HTML by `Accept`"""
    offered = ["application/json", *_RENDERERS]
    wanted = (
        request.accept_mimetypes.best_match(offered) if request.accept_mimetypes else offered[0]
    )
    if wanted is None:
        raise NotAcceptable(f"a report can be had as {', '.join(offered)}")
    report = reading(seat, unpublished=unpublished).report(n)
    return Response(_RENDERERS[wanted](report), mimetype=wanted) if wanted in _RENDERERS else report


def _etag(revision: int) -> dict[str, str]:
    return {"ETag": f'"{revision}"'}
