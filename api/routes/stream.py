"""What a seat witnesses, as Server-Sent Events."""

from collections.abc import Iterator

from flask import Response, request
from werkzeug.exceptions import BadRequest, ServiceUnavailable, TooManyRequests

from api.auth import bearer, reading, services, token, token_in_query
from api.blueprint import campaign_blueprint
from api.schemas.feeds import StreamMessage, StreamQuery
from campaign.service.feeds.streams import Full, Listener, SeatFull, StreamedEvent

_EVENT_STREAM = "text/event-stream"
_SECONDS_UNTIL_THERE_MAY_BE_ROOM = 30
_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume after this event. It overrides `after`.",
    "schema": {"type": "integer", "minimum": 0},
}

blueprint = campaign_blueprint("stream", "Live")


@blueprint.route("/stream")
@token_in_query
@blueprint.operation(
    "streamEvents",
    400,
    404,
    headers=[_LAST_EVENT_ID],
    security=[{"token": []}, {"tokenInQuery": []}],
)
@blueprint.query(StreamQuery)
@blueprint.response(200, StreamMessage, content_type=_EVENT_STREAM)
def stream(seat: str | None, after: int) -> Response:
    """What this seat witnesses, as Server-Sent Events"""
    after, streams, threads = _resumed(after), services().streams, services().threads
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    listener = Listener(
        bearer().campaign, reading(seat).reader, bearer().account, token(), has_left
    )
    try:
        streams.join(listener)
    except Full as full:
        refusal = TooManyRequests if isinstance(full, SeatFull) else ServiceUnavailable
        raise refusal(str(full), retry_after=_SECONDS_UNTIL_THERE_MAY_BE_ROOM) from None
    response = Response(_messages(streams.follow(listener, after)), mimetype=_EVENT_STREAM)
    response.headers["X-Accel-Buffering"] = "no"  # Or nginx would hold the events back.
    threads.add(1)
    response.call_on_close(lambda: streams.leave(listener))
    response.call_on_close(lambda: threads.add(-1))
    return response


def _resumed(after: int) -> int:
    last = request.headers.get("Last-Event-ID") or str(after)
    if not (last.isascii() and last.isdigit() and len(last) < 20):
        raise BadRequest("Last-Event-ID must be the id of an event")
    return int(last)


def _messages(batches: Iterator[list[StreamedEvent]]) -> Iterator[bytes]:
    yield b": open\n\n"  # The headers go out with the first bytes.
    for batch in batches:
        yield b"".join(b"id: %d\ndata: %b\n\n" % told for told in batch) or b": heartbeat\n\n"
