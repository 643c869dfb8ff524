"""The Flask application."""

from flask import Flask, Response, jsonify
from flask_smorest import Api
from werkzeug.routing import IntegerConverter

from api import middleware, problems
from api.auth import Services
from api.cache import ResponseCache
from api.fairness import ExtraThreads, Lanes
from api.policy import Policy
from api.routes import (
    campaigns,
    create,
    forecast,
    forks,
    health,
    listing,
    maps,
    planning,
    stream,
    tokens,
    turns,
    umpire,
    viewer,
    webhook,
    why,
)
from api.schemas.common import Problem
from api.schemas.unions import with_unions
from campaign.release import RELEASE
from campaign.service.feeds.streams import Streams
from campaign.service.host import Host
from campaign.text.decoding import MEGABYTE

_LARGEST_BODY = 8 * MEGABYTE
"""Room for a megabyte of orders with every character escaped. A scenario is allowed more."""

_ABOUT = (
    "An umpire for wargame campaigns. The admin token starts a campaign, which gives a token for "
    "each seat and for the umpire. Every reply holds only what its token's seat knows. To play, "
    "read the campaign for its `turn`, ask `/choices` what a unit may do, and put the orders."
)

_ROUTES = (
    *(create, listing, campaigns, turns, umpire),
    *(maps, planning, why, forecast, forks),
    *(stream, webhook, tokens, health, viewer),
)
"""In the order of the OpenAPI document."""


class _TurnNumber(IntegerConverter):
    regex = r"[0-9]{1,9}"


class _Api(Api):  # type: ignore[misc]  # flask-smorest has no type hints.
    ERROR_SCHEMA = Problem
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _openapi_json(self) -> Response:
        return jsonify(with_unions(self.spec.to_dict()))

    def _register_error_handlers(self) -> None:
        problems.register(self._app)

    def _register_responses(self) -> None:
        problems.document(self.spec, Problem)


def create_app(host: Host, admin_token: str, policy: Policy | None = None) -> Flask:
    policy = policy or Policy()
    app = Flask("sutler", static_folder=None)
    app.config.update(
        API_TITLE="Sutler",
        API_VERSION=RELEASE,
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        MAX_CONTENT_LENGTH=_LARGEST_BODY,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]  # Units stay in scenario order.
    app.url_map.converters["int"] = _TurnNumber
    attach(app, host, admin_token, policy)
    middleware.install(app, policy)
    spec = {
        "info": {"description": _ABOUT},
        "security": [{"token": []}],
        "extra_plugins": [middleware.Documented()],
    }
    api = _Api(app, spec_kwargs=spec)
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    api.spec.components.security_scheme(
        "tokenInQuery", {"type": "apiKey", "in": "query", "name": "token"}
    )
    for module in _ROUTES:
        api.register_blueprint(module.blueprint)
    return app


def attach(app: Flask, host: Host, admin_token: str, policy: Policy) -> None:
    """Give the application its host, and all that it keeps between requests."""
    streams = Streams(host, policy.streams, policy.heartbeat)
    lanes = Lanes(host.shares, threads := ExtraThreads())
    app.extensions["sutler"] = Services(host, admin_token, policy, streams, threads, lanes)
    app.extensions["sutler.replies"] = ResponseCache()
