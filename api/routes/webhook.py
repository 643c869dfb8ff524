"""A seat's webhook."""

from api.auth import bearer, host, reading, refuse_read_only, services, token
from api.blueprint import campaign_blueprint
from api.middleware import UNCACHED
from api.schemas.common import AsQuery
from api.schemas.feeds import NewWebhook, Webhook, WebhookWithSecret
from campaign.errors import NotFound
from campaign.service.feeds.webhooks import subscribe
from campaign.store.webhooks import Webhooks
from campaign.views.state import Json

blueprint = campaign_blueprint("webhook", "Events sent to a URL")
blueprint.before_request(refuse_read_only)  # The URL is often a secret in itself.


@blueprint.route("/webhook", methods=["PUT"])
@blueprint.operation("putWebhook", 400, 404, 413)
@blueprint.query(AsQuery)
@blueprint.arguments(NewWebhook)
@blueprint.response(200, WebhookWithSecret)
def put_webhook(body: Json, seat: str | None) -> Json:
    """Send what this seat witnesses to a URL

    It replaces the seat's webhook, if it has one. Messages are signed as Standard Webhooks asks.
    """
    services().policy.destinations.check(body["url"])
    return subscribe(reading(seat), body["url"], body["after"], token())._asdict()


@blueprint.route("/webhook")
@blueprint.operation("getWebhook", 404)
@blueprint.query(AsQuery)
@blueprint.response(200, Webhook)
def get_webhook(seat: str | None) -> tuple[Json, dict[str, str]]:
    """How this seat's webhook is faring"""
    if not (hook := Webhooks(host().database).get(bearer().campaign, reading(seat).reader)):
        raise NotFound("this seat has no webhook")
    return hook._asdict(), UNCACHED


@blueprint.route("/webhook", methods=["DELETE"])
@blueprint.operation("deleteWebhook", 404)
@blueprint.query(AsQuery)
@blueprint.response(204)
def delete_webhook(seat: str | None) -> None:
    """Remove this seat's webhook"""
    Webhooks(host().database).remove(bearer().campaign, reading(seat).reader)
