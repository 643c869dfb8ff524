"""Read-only tokens, for spectators and for maps that others may see."""

from api.auth import bearer, host, reading, refuse_read_only, token
from api.blueprint import campaign_blueprint
from api.middleware import UNCACHED
from api.schemas.common import PageQuery, paged
from api.schemas.tokens import IssuedToken, NewToken, TokenPage
from campaign.errors import NotFound
from campaign.kernel.state.scenario import UMPIRE
from campaign.store.credentials import token_id
from campaign.views.state import Json

blueprint = campaign_blueprint("tokens", "Read-only tokens")
blueprint.before_request(refuse_read_only)


@blueprint.route("/tokens", methods=["POST"])
@blueprint.operation("createToken", 400, 404, 413)
@blueprint.arguments(NewToken)
@blueprint.response(201, IssuedToken)
def create_token(body: Json) -> Json:
    """Make a read-only token"""
    seat = reading(body["seat"]).reader
    made = host().credentials.share(bearer().campaign, seat, granted_by=token())
    return {"id": token_id(made), "seat": seat, "token": made}


@blueprint.route("/tokens")
@blueprint.operation("listTokens", 404)
@blueprint.query(PageQuery)
@blueprint.response(200, TokenPage)
def list_tokens(after: str, limit: int) -> tuple[Json, dict[str, str]]:
    """This seat's read-only tokens or, for the umpire, all"""
    shared = host().credentials.shared(bearer().campaign, _own_seat(), after, limit + 1)
    return paged([{"id": each, "seat": seat} for each, seat in shared], limit), UNCACHED


@blueprint.route("/tokens/<token_id>", methods=["DELETE"])
@blueprint.operation("revokeToken", 404)
@blueprint.response(204)
def revoke_token(token_id: str) -> None:
    """Revoke a read-only token"""
    if not host().credentials.unshare(bearer().campaign, _own_seat(), token_id):
        raise NotFound("there is no read-only token with that id")


def _own_seat() -> str | None:
    return None if bearer().seat == UMPIRE else bearer().seat
