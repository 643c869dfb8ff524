"""Choices and previews of orders and rulings, so that a client need know no rule."""

from flask import Response
from msgspec import json
from werkzeug.exceptions import Forbidden

from api.auth import bearer, only_reads, reading, umpire_only
from api.blueprint import campaign_blueprint
from api.schemas.common import AsQuery
from api.schemas.orders import verdicts_of
from api.schemas.planning import Choices, ChoicesQuery, Plan, Preview
from api.schemas.umpire import RulingDraft, RulingPreview, TableBattles
from campaign.errors import WrongPhase
from campaign.kernel.state.progress import Phase
from campaign.record.game import standing
from campaign.service.commands.orders import orders_as_text
from campaign.service.queries.rulings import readers_of_reason, table_battles
from campaign.views.planning.choices import choices
from campaign.views.planning.preview import preview
from campaign.views.state import Json

blueprint = campaign_blueprint("planning", "What a seat may do")


@blueprint.route("/choices")
@blueprint.operation("getChoices", 404)
@blueprint.query(ChoicesQuery)
@blueprint.response(200, Choices)
def get_choices(seat: str | None, unit: list[str]) -> Response:
    """The orders that a unit may be given

    With no unit, those that need none. Each is judged as if it followed the seat's orders so far.
    """
    found = choices(reading(seat).view(), unit) | {"read_only": bearer().read_only}
    # It may list thousands of values, which need no second pass through the schema.
    return Response(json.encode(found), mimetype="application/json")


@blueprint.route("/preview", methods=["POST"])
@only_reads
@blueprint.operation("previewOrders", 400, 404, 409, 413)
@blueprint.query(AsQuery)
@blueprint.arguments(Plan)
@blueprint.response(200, Preview)
def preview_orders(body: Json, seat: str | None) -> Json:
    """What would come of these orders, by what this seat knows

    Nothing is stored, and the dice are not the game's.
    """
    view = reading(seat).view()
    if view.reader not in view.world.seats:
        raise Forbidden("a preview is of one seat's orders; the umpire may add ?as=SEAT")
    if view.world.progress.phase is not Phase.OPEN:
        raise WrongPhase(f"there is nothing to plan: {standing(view.world)}")
    text = body["text"] if "text" in body else orders_as_text(view.world.scenario, body["orders"])
    verdicts, odds, turns, units = preview(view, text, body["turns"])
    return verdicts_of(verdicts) | {"odds": odds, "turns": turns, "units": units}


@blueprint.route("/battles")
@umpire_only
@blueprint.operation("listBattles", 404)
@blueprint.response(200, TableBattles)
def list_battles() -> Json:
    """The battles that wait for a result from the table, with what a form for each needs"""
    return {"items": table_battles(reading().view())}


@blueprint.route("/umpire/preview", methods=["POST"])
@umpire_only
@blueprint.operation("previewRuling", 400, 404, 413)
@blueprint.arguments(RulingDraft)
@blueprint.response(200, RulingPreview)
def preview_ruling(body: Json) -> Json:
    """Who would read the reason for these phrases

    Nothing is stored. Everybody can read it in the archive, once the campaign has ended.
    """
    return {"readers": readers_of_reason(reading().view(), body["text"])}
