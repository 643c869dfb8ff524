"""Why something happened."""

from api.auth import reading
from api.blueprint import campaign_blueprint
from api.schemas.why import Why, WhyQuery
from campaign.service.queries.why import Question, why_hosted
from campaign.views.causes import Chain

blueprint = campaign_blueprint("why", "Causes")


@blueprint.route("/why")
@blueprint.operation("getWhy", 404)
@blueprint.query(WhyQuery)
@blueprint.response(200, Why)
def why(
    seat: str | None, event: int | None, unit: str | None, turn: int | None
) -> dict[str, list[Chain]]:
    """Why an event happened, or what happened to a unit

    Each chain leads back to orders and dice, as far as this seat witnessed.
    """
    return {"chains": why_hosted(reading(seat), Question(event, unit, turn))}
