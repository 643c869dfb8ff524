"""The campaigns that a server holds."""

from contextlib import suppress

from marshmallow import Schema

from api.auth import host, require_admin
from api.blueprint import Blueprint
from api.schemas.campaigns import Summary
from api.schemas.common import PageQuery, many, next_cursor, paged
from campaign.errors import BadInput
from campaign.kernel.state.scenario import SPECTATOR
from campaign.record.archive import DAMAGE
from campaign.service.queries.reader import CampaignReader
from campaign.views.state import Json

blueprint = Blueprint("listing", __name__, url_prefix="/v1", description="For the admin token")
blueprint.before_request(require_admin)


class CampaignPage(Schema):
    items = many(Summary)
    next = next_cursor()


@blueprint.route("/campaigns")
@blueprint.operation("listCampaigns")
@blueprint.query(PageQuery)
@blueprint.response(200, CampaignPage)
def list_campaigns(after: str, limit: int) -> Json:
    """Every campaign, as a spectator sees it

    One whose events cannot be read is left out. `sutler desk` names it.
    """
    page = paged([{"id": name} for name in host().credentials.campaigns(after, limit + 1)], limit)
    summaries = []
    for item in page["items"]:
        with suppress(BadInput, *DAMAGE):
            summaries.append(CampaignReader(host(), item["id"], SPECTATOR).summary())
    return page | {"items": summaries}
