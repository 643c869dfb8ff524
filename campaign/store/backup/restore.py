"""Putting a bundle into a database. Each chain is checked, and each job is made afresh."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, NamedTuple, Union

import msgspec
from msgspec import structs

from campaign.errors import BadInput
from campaign.kernel import dice
from campaign.kernel.codec import decode
from campaign.kernel.lifecycle.events import (
    DiceCommitted,
    ResolutionBegun,
    TurnClosed,
    TurnResumed,
)
from campaign.kernel.state.progress import Phase
from campaign.record import archive, chain
from campaign.record.aggregate import Campaign
from campaign.record.chain import EventLine
from campaign.store.backup.checks import UNSOUND, chained, decoding_events
from campaign.store.backup.rows import CARRIED, LetterRow, Row, SecretRow, columns, table
from campaign.store.backup.write import FORMAT, EventRow, Header, PictureRow, Trailer
from campaign.store.events.mapping import row_of
from campaign.store.jobs import update_job
from campaign.store.pictures import store_picture
from campaign.store.sql.engine import Transaction

_PAGE = 2000
_ANY_ROW: Any = Union[EventRow, PictureRow, Trailer, *CARRIED]  # `|` cannot take a tuple.
_CUT_SHORT = "it has been cut short"


class Unpacked(NamedTuple):
    campaigns: list[str]
    has_trailer: bool
    """Without one, lines may be missing from the end unnoticed."""


def unpack(target: Transaction, lines: Iterator[bytes]) -> Unpacked:
    """On `BadInput`, the transaction must be given up."""
    header = next(lines, b"")
    has_trailer = _format(header) > 1
    names = []
    for name, rows in groupby(_rows(header, lines, has_trailer), attrgetter("campaign")):
        if name is None:
            _add_strays(target, rows)
        elif target.run("SELECT 1 FROM sutler_secrets WHERE campaign = ?", name):
            raise BadInput(f"campaign {name} is here already")
        else:
            _add_campaign(target, name, rows)
            names.append(name)
    return Unpacked(names, has_trailer)


def _format(raw: bytes) -> int:
    try:
        header = decode(raw, Header)
    except UNSOUND:
        raise BadInput("this is no file of `sutler export` or `sutler backup`") from None
    if not 1 <= header.bundle <= FORMAT:
        raise BadInput(f"release {header.release[:20]} made it; upgrade Sutler")
    return header.bundle


def _rows(header: bytes, lines: Iterator[bytes], has_trailer: bool) -> Iterator[Row]:
    decoder, digest = msgspec.json.Decoder(_ANY_ROW), sha256(header)
    for number, raw in enumerate(lines, 2):
        try:
            row = decoder.decode(raw)
        except UNSOUND as error:
            raise BadInput(f"line {number} is damaged, or of a later release: {error}") from None
        if isinstance(row, Trailer):
            if row.sha256 != digest.hexdigest() or next(lines, None):
                raise BadInput("lines have been changed, added or removed since it was written")
            return
        digest.update(raw)
        yield row
    if has_trailer:
        raise BadInput(f"{_CUT_SHORT}: its last line is missing")


def _add_strays(target: Transaction, rows: Iterable[Row]) -> None:
    for row in rows:
        if not isinstance(row, LetterRow):
            raise BadInput(f"a row of {table(type(row))} has no campaign")
        _insert(target, row, "ON CONFLICT DO NOTHING")


def _add_campaign(target: Transaction, name: str, rows: Iterable[Row]) -> None:
    secret, commitment, is_resolving = None, None, False

    def events() -> Iterator[EventLine]:
        nonlocal secret, commitment, is_resolving
        for row in rows:
            if isinstance(row, PictureRow):
                target.run(*store_picture(row.data))
                continue
            if not isinstance(row, EventRow):
                secret = row.secret if isinstance(row, SecretRow) else secret
                _insert(target, row)
                continue
            line = chain.read_line(row.line)
            if line.type == DiceCommitted.TYPE:
                commitment = decode(line.data, DiceCommitted).commitment
            elif line.type in (TurnClosed.TYPE, TurnResumed.TYPE, ResolutionBegun.TYPE):
                is_resolving = line.type == ResolutionBegun.TYPE
            yield line

    with decoding_events(name):
        campaign = archive.replay(_stored(target, name, chained(name, events())))
    if secret is None or dice.commitment(secret) != commitment:
        raise BadInput(f"campaign {name} lacks the secret that its dice are committed to")
    if _lacks_its_end(target, campaign, is_resolving):
        raise BadInput(f"{_CUT_SHORT}: campaign {name} stops at event {campaign.version}")
    target.run(*update_job(campaign))


def _lacks_its_end(target: Transaction, campaign: Campaign, is_resolving: bool) -> bool:
    """Whether the record stops in the middle of a command, or short of what its rows have seen."""
    world, name, length = campaign.world, campaign.id, campaign.version
    if world.progress.phase is Phase.BETWEEN:
        return not world.timetable.held
    return (world.progress.phase is Phase.CLOSED and is_resolving) or any(
        target.run(f"SELECT 1 FROM {rows} WHERE campaign = ? AND {seen} > ?", name, length)
        for rows, seen in (("sutler_unposted", "through"), ("sutler_webhooks", "examined"))
    )


def _stored(target: Transaction, name: str, lines: Iterator[EventLine]) -> Iterator[EventLine]:
    while page := list(islice(lines, _PAGE)):
        target.store([row_of(name, line) for line in page])
        yield from page


def _insert(target: Transaction, row: Row, ending: str = "") -> None:
    kind, values = type(row), structs.astuple(row)
    marks = ", ".join("?" * len(values))
    target.run(f"INSERT INTO {table(kind)} ({columns(kind)}) VALUES ({marks}) {ending}", *values)
