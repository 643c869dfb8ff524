"""HTTP middleware: CORS, ETags, compression and safe headers."""

import re
from contextlib import ExitStack
from hashlib import sha256
from typing import Any

from apispec import BasePlugin
from flask import Flask, Response, current_app, g, request
from flask_compress import Compress
from flask_cors import CORS

from api import rate_limits
from api.auth import make_room
from api.cache import ResponseCache
from api.policy import Policy

UNCACHED = {"Cache-Control": "no-store"}
"""For a route to answer with, if a browser must not keep its reply. It then has no ETag."""

_JSON = "application/json"
_COMPRESSED = [
    *(_JSON, "application/geo+json", "application/x-ndjson", "image/svg+xml"),
    *("text/css", "text/html", "text/javascript", "text/plain"),
]
_SECONDS_TO_KEEP_A_PREFLIGHT = 7200
_HASH = re.compile(rb"[0-9a-f]{64}")
_HEX_AS_ZEROS = bytes.maketrans(b"123456789abcdef", b"0" * 15)


def install(app: Flask, policy: Policy) -> None:
    app.before_request(lambda: setattr(g, "cleanup", ExitStack()))
    app.teardown_request(lambda error: g.pop("cleanup", ExitStack()).close())
    app.before_request(_preflight)
    to_all = "*" in policy.origins
    # Given plain text, flask-cors would guess whether it is a pattern, and `[::1]` looks like one.
    exactly = [re.compile(rf"{re.escape(origin)}\Z", re.IGNORECASE) for origin in policy.origins]
    CORS(
        app,
        origins="*" if to_all else exactly,
        send_wildcard=to_all,
        expose_headers=["Content-Disposition", "ETag", "Location", "Retry-After"],
        max_age=_SECONDS_TO_KEEP_A_PREFLIGHT,
    )
    app.before_request(make_room)
    rate_limits.install(app, policy)
    app.config.update(
        COMPRESS_REGISTER=False,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        COMPRESS_MIMETYPES=_COMPRESSED,
        COMPRESS_ALGORITHM_STREAMING=["zstd", "br", "gzip"],
    )
    compress = Compress(app)

    @app.after_request
    def finish(response: Response) -> Response:
        if "is_cached" in g:
            return response
        _guard(_revalidated(response))
        # Compression would alter a strong ETag, and `If-Match` needs it back as it is.
        tag, is_weak = response.get_etag()
        replies: ResponseCache = app.extensions["sutler.replies"]
        return replies.put(response if tag and not is_weak else compress.after_request(response))


class Documented(BasePlugin):
    """Adds to the OpenAPI document the replies that any route may give."""

    def operation_helper(self, path: Any = None, operations: Any = None, **_: Any) -> None:
        for method, operation in operations.items():
            # Given as `parameters`, they would take the place of those in the query.
            if headers := operation.pop("headers", None):
                operation["parameters"] = [*operation.get("parameters", ()), *headers]
            responses = operation.setdefault("responses", {})
            for reply in responses.values():
                if "content" in reply and _JSON in reply["content"]:
                    # A generated client takes the first form to be the default, as JSON is.
                    reply["content"] = {_JSON: None} | reply["content"]
            responses["429"] = "TOO_MANY_REQUESTS"
            if method == "get":
                responses["304"] = {"description": "`If-None-Match` holds the reply's `ETag`"}


def _preflight() -> Response | None:
    """A browser asks without a token."""
    if request.method == "OPTIONS" and request.url_rule:
        return current_app.make_default_options_response()
    return None


def _revalidated(response: Response) -> Response:
    is_read = request.method in ("GET", "HEAD") and response.status_code == 200
    if not is_read or response.cache_control.no_store:
        return response
    tag, _ = response.get_etag()
    if response.is_streamed:
        if not tag:
            return response
        response.set_etag(tag, weak=True)  # A file, which may be sent in any encoding.
    elif not tag:
        response.set_etag(tag := _fingerprint(response), weak=True)
    if "bearer" in g:
        response.vary.update(["Accept", "Authorization"])
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if request.if_none_match.contains_weak(tag):
        response.status_code = 304
    return response


def _fingerprint(response: Response) -> str:
    """Made of the reply and the reader's revision, so it tells nothing that they do not.

    It leaves out the campaign's id and hashes, which change only with the revision: campaigns that
    look alike to a seat then have the same tags, and the fog can be tested byte for byte.
    """
    body = response.get_data()
    if "revision" in g:
        # The pattern is slow over megabytes of map, which hold no hash.
        if b"0" * 64 in body.translate(_HEX_AS_ZEROS):
            body = _HASH.sub(b"", body)
        body = body.replace(g.bearer.campaign.encode(), b"")
    return f"{g.get('revision', 0)}-{sha256(body).hexdigest()[:16]}"


def _guard(response: Response) -> None:
    """Replies hold secrets and players' own words: none is to be shared, sniffed or run.

    A route that sets its own `Cache-Control` or `Content-Security-Policy` keeps it.
    """
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault(
        "Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'"
    )
