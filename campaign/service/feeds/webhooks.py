"""Webhooks: what a seat has witnessed, signed as Standard Webhooks asks, and tried until taken."""

import logging
import secrets
from base64 import b64encode
from collections.abc import Callable
from http import HTTPStatus

import msgspec
from standardwebhooks.webhooks import Webhook as Signer

from campaign.errors import BadInput, StoreError
from campaign.service.host import Host
from campaign.service.processor_shares import Payer
from campaign.service.queries.reader import CampaignReader
from campaign.store.quotas import Account
from campaign.store.webhooks import Webhook, Webhooks

EVENTS_IN_A_MESSAGE = 100

_MINUTE, _HOUR = 60, 3600
_WAITS = (5, 5 * _MINUTE, 30 * _MINUTE, *(hours * _HOUR for hours in (2, 5, 10, 14, 20, 24)))
"""After each failure in a row. One more, and the webhook is given up."""

Post = Callable[[str, dict[str, str], bytes], int]
"""Sends headers and a body to a URL. Returns the status, or raises `Unreachable`."""

_log = logging.getLogger("sutler.webhooks")


class Unreachable(Exception):
    """Its text is shown to the seat, so it holds nothing that the receiver sent."""


def subscribe(reading: CampaignReader, url: str, after: int | None, granted_by: str) -> Webhook:
    if after is not None and after > reading.revision:
        raise BadInput(f"after: this seat has witnessed only {reading.revision} events")
    hook = Webhook(
        id=secrets.token_hex(8),
        campaign=reading.campaign.id,
        seat=reading.reader,
        url=url,
        secret=f"whsec_{b64encode(secrets.token_bytes(32)).decode()}",
        delivered=reading.revision if after is None else after,
    )
    Webhooks(reading.host.database).put(hook, granted_by)
    return hook


class WebhookSender:
    """A webhook has one message on its way at a time, so its events arrive in order."""

    def __init__(self, host: Host, post: Post) -> None:
        self._host, self._post = host, post
        self._hooks = Webhooks(host.database)

    def due(self) -> list[Webhook]:
        return self._hooks.due(self._now())

    def player_of(self, campaign: str, seat: str) -> Account:
        return self._host.quotas.owner_of(campaign) or Account(campaign, seat)

    def send(self, hook: Webhook) -> bool:
        """Try the webhook's next message, if it has one. Returns whether one was taken."""
        payer = Payer(self.player_of(hook.campaign, hook.seat), is_spectator=True)
        try:
            with self._host.shares.paced(payer):
                filled = hook if hook.message else self._filled(hook)
        except StoreError:
            raise
        except Exception:
            _log.exception("A message of campaign %s could not be written", hook.campaign)
            filled = self._failed(hook, "the server met a fault of its own")
        if filled.message is None:
            if filled != hook:
                self._hooks.advance(hook, filled)
            return False
        if not (claimed := self._hooks.claim(hook, self._now())):
            return False
        message = claimed.message or filled.message
        if not claimed.message:
            claimed = claimed._replace(message=message, through=filled.through)
            self._hooks.advance(claimed, claimed)
        tried = self._tried(claimed, message)
        return self._hooks.advance(claimed, tried) and not tried.failures

    def _filled(self, hook: Webhook) -> Webhook:
        reading = CampaignReader(self._host, hook.campaign, hook.seat)
        if not (events := reading.events(hook.delivered, EVENTS_IN_A_MESSAGE).items):
            return hook._replace(examined=reading.campaign.version)
        message = {
            "type": "events.witnessed",
            "timestamp": self._host.clock().isoformat(timespec="seconds"),
            "data": {"campaign": hook.campaign, "seat": hook.seat, "events": events},
        }
        return hook._replace(message=msgspec.json.encode(message).decode(), through=events[-1]["n"])

    def _tried(self, hook: Webhook, message: str) -> Webhook:
        name, now = f"msg_{hook.id}_{hook.through}", self._host.clock()
        headers = {
            "Content-Type": "application/json",
            "webhook-id": name,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Signer(hook.secret).sign(name, now, message),
        }
        try:
            status = self._post(hook.url, headers, message.encode())
        except Unreachable as error:
            return self._failed(hook, str(error))
        if not 200 <= status < 300:
            return self._failed(hook, f"it answered {status}", for_good=status == HTTPStatus.GONE)
        return hook._replace(delivered=hook.through, message=None, due=0, failures=0, problem=None)

    def _failed(self, hook: Webhook, problem: str, for_good: bool = False) -> Webhook:
        is_over = for_good or hook.failures == len(_WAITS)
        due = None if is_over else self._now() + _WAITS[hook.failures]
        return hook._replace(due=due, failures=hook.failures + 1, problem=problem)

    def _now(self) -> int:
        return int(self._host.clock().timestamp())
