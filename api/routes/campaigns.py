"""Reading a campaign."""

from typing import Any

from flask import Response
from werkzeug.exceptions import Forbidden

from api.auth import bearer, payer, reading, services
from api.blueprint import campaign_blueprint
from api.cache import cached
from api.schemas.campaigns import EventPage, EventsQuery, Summary
from api.schemas.common import AsQuery, TurnQuery
from api.schemas.state import State
from campaign.kernel.events import Action
from campaign.kernel.state.scenario import UMPIRE
from campaign.views.state import Json, state

_JSON_LINES = "application/x-ndjson"

blueprint = campaign_blueprint("campaign", "What a seat knows")


@blueprint.route("")
@blueprint.operation("getCampaign", 404)
@blueprint.query(AsQuery)
@blueprint.response(200, Summary)
def summary(seat: str | None) -> Json:
    """Where the campaign stands"""
    return reading(seat).summary()


@blueprint.route("/state")
@cached
@blueprint.operation("getState", 404)
@blueprint.query(TurnQuery)
@blueprint.response(200, State)
def get_state(seat: str | None, turn: int | None) -> Json:
    """The state as this seat knew it"""
    return state(reading(seat).view(turn))


@blueprint.route("/events")
@blueprint.operation("listEvents", 404)
@blueprint.query(EventsQuery)
@blueprint.response(200, EventPage)
def events(seat: str | None, after: int, limit: int, action: Action | None) -> dict[str, Any]:
    """What this seat has witnessed"""
    return reading(seat).events(after, limit, action)._asdict()


@blueprint.route("/archive")
@blueprint.operation("getArchive", 404)
@blueprint.query(AsQuery)
@blueprint.response(200, {"type": "string"}, content_type=_JSON_LINES)
def archive(seat: str | None) -> Response:
    """The whole record

    It is the umpire's alone until the campaign has ended. It holds no seed that is still secret.
    """
    campaign = reading(seat)
    if not (campaign.reader == UMPIRE or campaign.ended):
        raise Forbidden("the archive is the umpire's alone until the campaign has ended")
    saved_as = f"attachment; filename={bearer().campaign}.jsonl"
    lines = services().lanes.download(payer(), campaign.archive())
    return Response(lines, 200, {"Content-Disposition": saved_as}, _JSON_LINES)
