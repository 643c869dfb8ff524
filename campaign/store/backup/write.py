"""Bundles: live campaigns with all their secrets, in a form that suits either database.

A bundle is JSON Lines: a header; for each campaign, its rows and its events; and a trailer with the
SHA-256 of all that is before it. Format 1 had no trailer.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from hashlib import sha256

from msgspec import Raw, Struct

from campaign.errors import NotFound
from campaign.kernel.codec import encode
from campaign.record import chain
from campaign.release import RELEASE
from campaign.store.backup.checks import chained, decoding_events
from campaign.store.backup.rows import CARRIED, LetterRow, Row, columns, table
from campaign.store.credentials import LENGTH_OF_RECORD
from campaign.store.events.event_store import STATES
from campaign.store.pictures import PICTURE_OF
from campaign.store.sql.engine import Transaction

FORMAT = 2

_PAGE = 2000
_LETTERS_IN_A_PAGE = 20


class Header(Struct):
    bundle: int
    release: str


class EventRow(Row, tag="events"):
    line: Raw


class PictureRow(Row, tag="pictures"):
    """It goes with the first campaign that has it."""

    data: bytes


class Trailer(Row, tag="end"):
    sha256: str


def campaigns(source: Transaction) -> list[str]:
    """One whose creation was cut short has a secret but no record, and is left behind."""
    query = f"SELECT campaign FROM sutler_secrets WHERE {LENGTH_OF_RECORD} > 0 ORDER BY campaign"
    return [name for (name,) in source.run(query)]


def framed(lines: Iterable[bytes]) -> Iterator[bytes]:
    yield (header := encode(Header(FORMAT, RELEASE)) + b"\n")
    digest = sha256(header)
    for line in lines:
        digest.update(line)
        yield line
    yield encode(Trailer(None, digest.hexdigest())) + b"\n"


def packed(source: Transaction, name: str, pictures: set[str]) -> Iterator[bytes]:
    """`pictures` holds the digests of those that the bundle has so far, and is added to.

    A damaged campaign would keep the whole bundle from being restored, so it raises `BadInput`
    before any of it is given.
    """
    query = f"SELECT {LENGTH_OF_RECORD} FROM sutler_secrets WHERE campaign = ?"
    if not (length := next((length for (length,) in source.run(query, name)), None)):
        raise NotFound("there is no such campaign")
    with decoding_events(name):
        deque(chained(name, map(chain.read_line, _events(source, name, length))), maxlen=0)
    for kind in CARRIED:
        if kind is LetterRow:
            yield from _letters(source, "campaign = ?", name)
            continue
        query = f"SELECT {columns(kind)} FROM {table(kind)} WHERE campaign = ?"
        yield from (encode(kind(*row)) + b"\n" for row in source.run(query, name))
    query = "SELECT digest FROM sutler_campaign_pictures WHERE campaign = ?"
    if digests := {digest for (digest,) in source.run(query, name)} - pictures:
        pictures |= digests
        yield from (encode(PictureRow(name, *row)) + b"\n" for row in source.run(PICTURE_OF, name))
    for state in _events(source, name, length):
        yield encode(EventRow(name, Raw(state))) + b"\n"


def strays(source: Transaction) -> Iterator[bytes]:
    return _letters(source, "campaign IS NULL")


def _events(source: Transaction, name: str, length: int) -> Iterator[bytes]:
    for after in range(0, length, _PAGE):
        yield from (state for (state,) in source.run(STATES, name, after, after + _PAGE))


def _letters(source: Transaction, condition: str, *values: str) -> Iterator[bytes]:
    """A few at a time, since each may be of many megabytes."""
    query = f"SELECT {columns(LetterRow)} FROM sutler_letters WHERE {condition} AND digest > ?"
    after = ""
    while rows := source.run(
        f"{query} ORDER BY digest LIMIT ?", *values, after, _LETTERS_IN_A_PAGE
    ):
        letters = [LetterRow(*row) for row in rows]
        yield from (encode(letter) + b"\n" for letter in letters)
        after = letters[-1].digest
