"""Readers who stay connected, and are told of each event as they come to witness it."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Event, Lock, Thread
from typing import NamedTuple

import msgspec

from campaign.errors import NotFound, StoreError
from campaign.service.host import Host
from campaign.service.processor_shares import Payer
from campaign.service.queries.reader import CampaignReader
from campaign.store.quotas import Account

_SECONDS_BETWEEN_LOOKS = 0.1
_EVENTS_AT_A_TIME = 500
_BATCHES_IN_MEMORY = 16
_BYTES_AT_A_TIME = 250_000

_log = logging.getLogger("sutler.streams")


class Full(Exception):
    """The server has as many streams open as it allows."""


class SeatFull(Full):
    """One player has their whole share of the streams, counting those in their forks."""


class StreamedEvent(NamedTuple):
    n: int
    json: bytes


@dataclass(eq=False)
class Listener:
    campaign: str
    reader: str
    account: Account
    token: str = field(repr=False)
    has_left: Callable[[], bool]
    length: int | None = 0
    """Of the campaign's record, when the watcher last looked."""
    woken: Event = field(default_factory=Event)
    pace: Lock = field(default_factory=Lock)
    """Shared by all the streams of one player."""


class Streams:
    """However many are open, they use one connection to watch the database and one to read it.

    They watch the database rather than this process, since another may write to it.
    """

    def __init__(self, host: Host, most: int, heartbeat: float) -> None:
        self._host, self._most, self._heartbeat = host, most, heartbeat
        self._listeners: set[Listener] = set()
        self._lock, self._reading = Lock(), Lock()
        self._watching = self._closing = False
        self._batch = lru_cache(_BATCHES_IN_MEMORY)(self._read_batch)

    def join(self, listener: Listener) -> None:
        share = (self._most + 1) // 2
        with self._lock:
            if len(self._listeners) >= self._most:
                raise Full(f"this server is at its limit of {self._most:,} open streams")
            own = [each for each in self._listeners if each.account == listener.account]
            if len(own) >= share:
                raise SeatFull(f"this seat is at its limit of {share:,} open streams")
            listener.pace = own[0].pace if own else listener.pace
            self._listeners.add(listener)
            if not self._watching:
                self._watching = True
                Thread(target=self._watch, name="sutler-streams", daemon=True).start()

    def leave(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.discard(listener)

    def close(self) -> None:
        """From now on, each stream ends once it has caught up."""
        with self._lock:
            self._closing = True
            for listener in self._listeners:
                listener.woken.set()

    def follow(self, listener: Listener, after: int) -> Iterator[list[StreamedEvent]]:
        """Batches of events. An empty one is a heartbeat, whose time no hidden event shifts."""
        beat = time.monotonic() + self._heartbeat
        shares, payer = self._host.shares, Payer(listener.account, is_spectator=True)
        while not listener.has_left():
            listener.woken.clear()
            with listener.pace, shares.paced(payer):
                batch = self._next_batch(listener, after)
            if batch is None or (self._closing and not batch):
                return
            if batch or time.monotonic() >= beat:
                yield batch
                after = batch[-1].n if batch else after
                beat = time.monotonic() + self._heartbeat
            else:
                listener.woken.wait(beat - time.monotonic())

    def _next_batch(self, listener: Listener, after: int) -> list[StreamedEvent] | None:
        """None ends the stream. A client that finds it ended asks again, and is told why."""
        name, reader = listener.campaign, listener.reader
        with self._reading, suppress(NotFound, StoreError):
            revision = CampaignReader(self._host, name, reader).revision
            batch = self._batch(name, reader, after, revision) if revision > after else []
            # Asked last, so that nothing which happened after a revocation can get out.
            if self._host.credentials.bearer(listener.token):
                return batch
        return None

    def _read_batch(self, name: str, reader: str, after: int, revision: int) -> list[StreamedEvent]:
        """`revision` is only for the cache, by which streams of one seat share the work."""
        page = CampaignReader(self._host, name, reader).events(
            after, _EVENTS_AT_A_TIME, most_bytes=_BYTES_AT_A_TIME
        )
        return [StreamedEvent(event["n"], msgspec.json.encode(event)) for event in page.items]

    def _watch(self) -> None:
        while True:
            # Under the lock, so that the database may be closed once the last has left.
            with self._lock:
                self._watching = bool(self._listeners) and not self._closing
                if not self._watching:
                    return
                self._wake_listeners()
            time.sleep(_SECONDS_BETWEEN_LOOKS)

    def _wake_listeners(self) -> None:
        try:
            lengths = self._host.credentials.lengths({each.token for each in self._listeners})
        except StoreError as error:
            _log.warning("The store could not be watched: %r", error)
            lengths = {}
        for listener in self._listeners:
            length = lengths.get(listener.token)
            if length != listener.length or listener.has_left():
                listener.length = length
                listener.woken.set()
