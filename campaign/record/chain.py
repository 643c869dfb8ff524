"""The hash chain, and an event as one line of JSON."""

from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw, Struct

from campaign.errors import BadInput
from campaign.kernel.codec import canonical, convert, decode, encode
from campaign.kernel.events import EVENT_TYPES, Entry, Event
from campaign.kernel.lifecycle.events import CampaignCreated
from campaign.rules import registry  # noqa: F401 - a line may be of any event that a rule defines

FORMAT = 1


class EventLine(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """An entry as it is stored. Its `data` stays in the version that it was hashed in."""

    n: int
    turn: int
    type: str
    data: Raw
    cause: int | None
    seen: tuple[str, ...]
    hash: str
    v: int = 1


class _Hashed(Struct, gc=False, omit_defaults=True):
    """What `link` hashes of a line, with the fields already in canonical order."""

    cause: int | None
    data: Raw
    n: int
    seen: tuple[str, ...]
    turn: int
    type: str
    v: int = 1


read_line = msgspec.json.Decoder(EventLine).decode


def header(created: CampaignCreated) -> dict[str, Any]:
    """The first line of an archive. The chain starts from its hash."""
    return {
        "format": FORMAT,
        "release": created.release,
        "campaign": created.campaign,
        "scripted": bool(created.script),
    }


def link(previous: str, fields: dict[str, Any]) -> str:
    return sha256(previous.encode() + canonical(fields)).hexdigest()


def next_line(
    previous: str, n: int, turn: int, event: Event, cause: int | None, seen: tuple[str, ...]
) -> EventLine:
    data, kind, version = Raw(canonical(event)), event.TYPE, event.VERSION
    digest = sha256(previous.encode() + encode(_Hashed(cause, data, n, seen, turn, kind, version)))
    return EventLine(n, turn, kind, data, cause, seen, digest.hexdigest(), version)


def entry_of(line: EventLine) -> Entry:
    """Decode a line, bringing an event of an earlier version up to date."""
    kind = EVENT_TYPES.get(line.type)
    if kind is None or not 1 <= line.v <= kind.VERSION:
        raise BadInput(f"event {line.n} is a {line.type[:60]}, which this release does not know")
    try:
        event = decode(line.data, kind) if line.v == kind.VERSION else _upcast(line, kind)
    except msgspec.MsgspecError as error:
        raise BadInput(f"event {line.n} is not a sound {line.type}: {error}") from None
    return Entry(line.n, line.turn, event, line.cause, line.seen, line.hash)


def _upcast(line: EventLine, kind: type[Event]) -> Event:
    data = msgspec.json.decode(line.data)
    for version in range(line.v, kind.VERSION):
        data = kind.upcast(data, version)
    return convert(data, kind)
