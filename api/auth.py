"""Authentication and authorisation by bearer token."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

from flask import current_app, g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, NotFound, Unauthorized

from api.fairness import ExtraThreads, Lanes
from api.policy import Policy
from campaign.kernel.state.scenario import UMPIRE
from campaign.service.feeds.streams import Streams
from campaign.service.host import Host
from campaign.service.processor_shares import Payer
from campaign.service.queries.reader import CampaignReader
from campaign.store.credentials import Bearer, hashed
from campaign.text.names import fold

View = TypeVar("View", bound=Callable[..., Any])

_HOW_TO_SEND = 'send the header "Authorization: Bearer TOKEN"'


@dataclass
class Services:
    host: Host
    admin_token: str = field(repr=False)
    policy: Policy
    streams: Streams
    threads: ExtraThreads
    lanes: Lanes


def services() -> Services:
    found: Services = current_app.extensions["sutler"]
    return found


def host() -> Host:
    return services().host


def bearer() -> Bearer:
    found: Bearer = g.bearer
    return found


def payer() -> Payer:
    return Payer(bearer().account, bearer().read_only)


def reading(seat: str | None = None, *, unpublished: bool = False) -> CampaignReader:
    """The campaign as the bearer knows it. The umpire may look through any seat's eyes."""
    campaign, own = bearer().campaign, bearer().seat
    if seat is not None and own != UMPIRE and fold(seat) != fold(own):
        raise Forbidden("only the umpire may act as another seat")
    if unpublished and own != UMPIRE:
        raise Forbidden("only the umpire may read a turn before it is published")
    reader = own if seat is None else seat
    found = CampaignReader(host(), campaign, reader, unpublished=unpublished)
    g.revision = found.revision
    return found


def token() -> str:
    """The one that came with the request, or "" if none did."""
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return given.strip()
    return request.args.get("token", "") if _route_is(token_in_query) else ""


def caller() -> str:
    """Whose allowance of requests this one comes out of.

    A seat's read-only tokens share one, so that making more gains nothing and starves no player.
    The tokens of a fork draw on those of the player who made it.
    """
    if _is_admin():
        return "admin"
    found = _presented()
    return repr((found.account, found.read_only) if found else request.remote_addr)


def make_room() -> None:
    """Have busy players give way to this request, whether or not it comes with a token."""
    found = _presented()
    g.cleanup.enter_context(host().shares.present(found and found.account))


def require_admin() -> None:
    if not _is_admin():
        _known_bearer()
        raise Forbidden("this takes the admin token")


def admit() -> None:
    """Run before every route of a campaign, so that none can forget the token or jump the queue."""
    if _is_admin():
        raise Forbidden(
            "the admin token only starts and lists campaigns; use the umpire's or a seat's"
        )
    g.bearer = _known_bearer()
    if g.cleanup.enter_context(services().lanes.turn(payer())):
        del g.presented  # The seat may have changed hands while the request waited.
        _known_bearer()
    if bearer().campaign != (request.view_args or {}).pop("id"):
        raise NotFound("this token is for no such campaign")
    if request.method not in ("GET", "HEAD") and not _route_is(only_reads):
        refuse_read_only()


def refuse_read_only() -> None:
    if bearer().read_only:
        raise Forbidden("this token is read-only")


def umpire_only(view: View) -> View:
    """A read-only token will not do, even to read: the umpire's desk holds addresses and keys."""

    @wraps(view)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        if bearer().seat != UMPIRE:
            raise Forbidden("only the umpire may do this")
        refuse_read_only()
        return view(*args, **kwargs)

    return guarded  # type: ignore[return-value]  # It takes and returns what `view` does.


def only_reads(view: View) -> View:
    """Open a route to read-only tokens, although its method is not GET."""
    setattr(view, only_reads.__name__, True)
    return view


def token_in_query(view: View) -> View:
    """Take `?token=` too, for what cannot set a header: a browser's `EventSource`, or a GIS."""
    setattr(view, token_in_query.__name__, True)
    return view


def _route_is(mark: Callable[..., Any]) -> bool:
    return hasattr(current_app.view_functions.get(request.endpoint or ""), mark.__name__)


def _is_admin() -> bool:
    return bool(token()) and hmac.compare_digest(hashed(token()), hashed(services().admin_token))


def _presented() -> Bearer | None:
    if "presented" not in g:
        g.presented = host().credentials.bearer(token()) if token() else None
    found: Bearer | None = g.presented
    return found


def _known_bearer() -> Bearer:
    if found := _presented():
        return found
    raise unauthorized("this token is not known here" if token() else _HOW_TO_SEND)


def unauthorized(why: str) -> Unauthorized:
    return Unauthorized(why, www_authenticate=WWWAuthenticate("bearer"))
