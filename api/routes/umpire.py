"""The umpire's desk."""

from flask import Response
from werkzeug.exceptions import NotFound

from api.auth import bearer, host, reading, token, umpire_only
from api.blueprint import campaign_blueprint
from api.commands import IDEMPOTENCY_KEY, commit
from api.schemas.campaigns import Summary
from api.schemas.orders import DeskAnswer, Ruling, verdicts_of
from api.schemas.umpire import Overview
from campaign.service.host import UnitOfWork
from campaign.service.scheduling.turns import close_turn, publish
from campaign.service.umpire import overview
from campaign.service.umpire.admin import HELD_BACK, AdminCommands
from campaign.service.umpire.desk import Desk
from campaign.views.state import Json

blueprint = campaign_blueprint("desk", "The umpire")


class _RolledBack(Exception):
    """It holds the reply to an atomic request of which a line was refused."""


@blueprint.route("/desk")
@umpire_only
@blueprint.operation("getDesk", 404)
@blueprint.response(200, Overview)
def desk() -> overview.Overview:
    """Who has sent orders, what they ask, and the letters that were not acted on"""
    return overview.overview(host(), host().open(bearer().campaign))


@blueprint.route("/letters/<letter>")
@umpire_only
@blueprint.operation("getLetter", 404)
@blueprint.response(200, {"type": "string"}, content_type="message/rfc822")
def get_letter(letter: str) -> Response:
    """A letter that is listed at the desk, as it came"""
    if (raw := host().letters.raw(bearer().campaign, letter)) is None:
        raise NotFound("there is no such letter")
    saved_as = {"Content-Disposition": "attachment; filename=letter.eml"}
    return Response(raw, 200, saved_as, content_type="message/rfc822")


@blueprint.route("/umpire", methods=["POST"])
@umpire_only
@blueprint.operation("enterRuling", 400, 404, 409, 413, headers=[IDEMPOTENCY_KEY])
@blueprint.arguments(Ruling)
@blueprint.response(200, DeskAnswer)
def umpire(body: Json) -> Json:
    """Enter results and corrections, and run the campaign"""
    late_notes: list[str] = []

    def command(game: UnitOfWork) -> Json:
        admin = AdminCommands(host(), game, body["reason"], "http", late_notes=late_notes)
        answer = Desk(admin).attend(body["text"])
        if body["atomic"] and (refused := [it for it in answer.verdicts if it.reason]):
            faulty = [verdict for verdict in refused if verdict.reason != HELD_BACK]
            raise _RolledBack(verdicts_of(faulty) | {"notes": [], "tokens": {}})
        return verdicts_of(answer.verdicts) | {"notes": answer.notes, "tokens": admin.tokens}

    try:
        reply = commit(command)
    except _RolledBack as refusal:
        [reply] = refusal.args
    return reply | {"notes": reply["notes"] + late_notes}


@blueprint.route("/turns/<int:n>/resolve", methods=["POST"])
@umpire_only
@blueprint.operation("resolveTurn", 404, 409)
@blueprint.response(202, Summary)
def resolve(n: int) -> Json:
    """Close a turn to orders

    A worker resolves it once, however often this is asked.
    """
    close_turn(host(), bearer().campaign, n, token())
    return reading().summary()


@blueprint.route("/turns/<int:n>/publish", methods=["POST"])
@umpire_only
@blueprint.operation("publishTurn", 404, 409)
@blueprint.response(200, Summary)
def publish_turn(n: int) -> Json:
    """Release a turn that is held for review"""
    host().change(bearer().campaign, lambda game: publish(game, n, host().clock()), token())
    return reading().summary()
