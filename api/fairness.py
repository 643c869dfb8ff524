"""One player's requests take turns with each other, so that they cannot crowd out anybody else's.

A request that waits for its turn, like a stream, has an extra thread made for it. So a player holds
at most one of the threads that do the work.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from threading import Lock

from cachetools import LRUCache
from werkzeug.exceptions import TooManyRequests

from campaign.service.processor_shares import Payer, ProcessorShares

MOST_WAITING = 80

_SECONDS_TO_WAIT = 30
_SECONDS_IN_THE_WEB_SERVER = 0.003
"""About what a request costs outside its turn: the connection, the headers and the token."""
_SPARE_THREADS = 4
_LINES_AT_A_TIME = 200
_PLAYERS_IN_MEMORY = 10_000


class ExtraThreads:
    """Counts the web server's threads that only wait, so that it can make up for them."""

    def __init__(self) -> None:
        self._resize: Callable[[int], object] = lambda count: None
        self._waiting, self._made, self._lock = 0, 0, Lock()

    def on_change(self, resize: Callable[[int], object]) -> None:
        with self._lock:
            self._resize = resize

    def add(self, threads: int) -> None:
        """A few are kept spare, since to start or stop one costs more than a cheap request."""
        with self._lock:
            self._waiting += threads
            if not self._waiting <= self._made <= self._waiting + 2 * _SPARE_THREADS:
                self._made = self._waiting + _SPARE_THREADS
                self._resize(self._made)

    @contextmanager
    def one_more(self) -> Iterator[None]:
        self.add(1)
        try:
            yield
        finally:
            self.add(-1)


@dataclass
class _Lane:
    lock: Lock = field(default_factory=Lock)
    waiting: set[object] = field(default_factory=set)


class Lanes:
    def __init__(self, shares: ProcessorShares, threads: ExtraThreads) -> None:
        self._shares, self._threads = shares, threads
        self._lanes, self._guard = LRUCache[Hashable, _Lane](_PLAYERS_IN_MEMORY), Lock()

    @contextmanager
    def turn(self, payer: Payer) -> Iterator[bool]:
        """Yields whether the request had to wait."""
        with self._lane(payer) as has_queued:
            if delay := self._shares.delay(payer):
                with self._threads.one_more():
                    time.sleep(delay)
            with self._shares.charged_to(payer, besides=_SECONDS_IN_THE_WEB_SERVER):
                yield has_queued or delay > 0

    def download(self, payer: Payer, lines: Iterator[bytes]) -> Iterator[bytes]:
        """It may stall, so it has a thread of its own, and holds up only the player's next."""
        with self._threads.one_more(), self._lane((payer, "download")):
            while True:
                with self._shares.paced(payer):
                    part = b"".join(islice(lines, _LINES_AT_A_TIME))
                if not part:
                    return
                yield part

    @contextmanager
    def _lane(self, key: Hashable) -> Iterator[bool]:
        with self._guard:
            lane = self._lanes.setdefault(key, _Lane())
        if is_busy := not lane.lock.acquire(blocking=False):
            self._wait_in(lane)
        try:
            yield is_busy
        finally:
            lane.lock.release()

    def _wait_in(self, lane: _Lane) -> None:
        if len(lane.waiting) < MOST_WAITING:
            lane.waiting.add(waiter := object())
            with self._threads.one_more():
                has_turn = lane.lock.acquire(timeout=_SECONDS_TO_WAIT)
            lane.waiting.remove(waiter)
            if has_turn:
                return
        raise TooManyRequests("too many of this player's requests are waiting", retry_after=1)
