"""Making, listing and deleting a seat's forks."""

from api.auth import bearer, host, reading, refuse_read_only
from api.blueprint import campaign_blueprint
from api.middleware import UNCACHED
from api.rate_limits import rate_limit
from api.routes.create import announce
from api.schemas.campaigns import ForkList, Founded, NewFork
from campaign.service.commands.fork import delete_fork, host_fork
from campaign.store.quotas import Account
from campaign.views.state import Json

_FORKS = "20 per day"

blueprint = campaign_blueprint("forks", "Other lines of play")
blueprint.before_request(refuse_read_only)


@blueprint.route("/forks", methods=["POST"])
@blueprint.operation("createFork", 400, 404, 409, 413)
@blueprint.arguments(NewFork)
@blueprint.response(201, Founded)
def create_fork(body: Json) -> tuple[Json, dict[str, str]]:
    """Start a new campaign from a turn of this one

    You get all of its tokens, and it has fresh dice. Until this campaign has ended, a seat's fork
    holds only what that seat knew. Nobody is told of it. A seat may make 20 a day and keep 50.
    """
    rate_limit(_FORKS)
    return announce(host_fork(reading(), body["turn"], body["rules"]), [])


@blueprint.route("/forks")
@blueprint.operation("listForks", 404)
@blueprint.response(200, ForkList)
def list_forks() -> tuple[Json, dict[str, str]]:
    """This seat's forks, and what each takes of its quota"""
    forks = host().quotas.forks_of(_owner()).items()
    return {"items": [{"id": fork, "bytes": size} for fork, size in forks], "next": None}, UNCACHED


@blueprint.route("/forks/<fork>", methods=["DELETE"])
@blueprint.operation("deleteFork", 404)
@blueprint.response(204)
def remove_fork(fork: str) -> None:
    """Delete one of this seat's forks for good"""
    delete_fork(host(), _owner(), fork)


def _owner() -> Account:
    return Account(bearer().campaign, bearer().seat)
