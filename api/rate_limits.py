"""Rate limits: one on all of a caller's requests, and those that single routes set."""

import time
from typing import Any

import limits
from flask import Flask, current_app, g, request
from flask_limiter import Limiter, RateLimitExceeded, RequestLimit
from werkzeug.exceptions import TooManyRequests

from api.auth import caller
from api.policy import Policy

_SHORT_WAITS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 1, "retry": None}


def install(app: Flask, policy: Policy) -> None:
    app.before_request(_identify)
    app.register_error_handler(RateLimitExceeded, _too_many)
    Limiter(
        lambda: g.caller,
        app=app,
        application_limits=[policy.rate_limit],
        # Or strangers behind the same proxy could make a sound server look unready.
        application_limits_exempt_when=lambda: request.path == "/readyz",
        storage_uri=policy.counters or "memory://",
        storage_options=_SHORT_WAITS,
        # While Redis is away, each process counts for itself.
        in_memory_fallback_enabled=policy.counters is not None,
        swallow_errors=True,  # Of requests that find it gone at once, only the first falls back.
        on_breach=lambda limit: g.setdefault("breach", limit),
    )


def rate_limit(limit: str) -> None:
    """Count this request against a limit of its route's own, such as `20 per day`."""
    [limiter] = current_app.extensions["limiter"]
    item, whose = limits.parse(limit), (str(request.endpoint), caller())
    if not limiter.limiter.hit(item, *whose):
        wait = limiter.limiter.get_window_stats(item, *whose).reset_time - time.time()
        raise TooManyRequests(f"past the limit of {limit}", retry_after=max(1, int(wait)))


def _identify() -> None:
    """Not inside the limiter, which would take the database's trouble for that of Redis."""
    g.caller = caller()


def _too_many(error: RateLimitExceeded) -> Any:
    limit: RequestLimit = g.breach
    why, wait = f"past the limit on requests, of {limit.limit}", limit.reset_at - int(time.time())
    return current_app.handle_user_exception(TooManyRequests(why, retry_after=max(1, wait)))
