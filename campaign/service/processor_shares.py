"""Each player's share of the processor, for requests, feeds, forks' turns and letters.

A process runs one thread of Python at a time, and cannot set one aside for another. So a player's
work is timed, and their next waits until their share has paid for it. That is only for the sake of
light users: after one has found the process busy, a tight limit holds briefly, and a loose one for
longer. A player who has the process to themselves may use all of it.
"""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from math import inf
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from campaign.store.quotas import Account, Quotas, charge_letter
from campaign.store.sql.database import Statement

DEFAULT_PERCENT = 15

_PAYERS_IN_MEMORY = 10_000


class Payer(NamedTuple):
    account: Account
    is_spectator: bool = False
    """Feeds and read-only tokens have a share between them, so as not to shut the player out."""


class _Bucket(NamedTuple):
    """A leaky bucket. Its state is one time: when all that has been used will be paid for."""

    percent: int
    """Of a core."""
    burst: float
    """Seconds of processor that may be used at full speed."""
    free: float = 0
    """Seconds of each piece of work that are not counted."""

    @property
    def credit(self) -> float:
        """Seconds that the share takes to pay for a burst."""
        return self.burst * 100 / self.percent

    def delay(self, paid_by: float, now: float) -> float:
        return max(0, paid_by - now - self.credit)

    def charge(self, paid_by: float, began: float, seconds: float) -> float:
        return max(paid_by, began) + max(0, seconds - self.free) * 100 / self.percent


class _Limit:
    def __init__(self, bucket: _Bucket, lasts: float) -> None:
        self._bucket, self._lasts, self._holds_until = bucket, lasts, -inf
        self._paid_by = LRUCache[Payer, float](_PAYERS_IN_MEMORY)

    def enforce(self) -> None:
        self._holds_until = time.monotonic() + self._lasts

    def delay(self, payer: Payer) -> float:
        now, paid_by = time.monotonic(), self._paid_by.get(payer, 0)
        return self._bucket.delay(paid_by, now) if now < self._holds_until else 0

    def charge(self, payer: Payer, began: float, seconds: float) -> None:
        paid_by = self._bucket.charge(self._paid_by.get(payer, 0), began, seconds)
        # Work that held up nobody uses the burst, but leaves no debt.
        most = inf if began < self._holds_until else time.monotonic() + self._bucket.credit
        self._paid_by[payer] = min(paid_by, most)

    def is_half_used(self, payer: Payer) -> bool:
        return self._paid_by.get(payer, 0) > time.monotonic() + self._bucket.credit / 2


class ProcessorShares:
    def __init__(self, percent: int) -> None:
        self._tight = _Limit(_Bucket(percent, burst=0.25), lasts=3)
        self._limits = self._tight, _Limit(_Bucket(percent, burst=5, free=0.01), lasts=300)
        self._present, self._lock = Counter[Account | None](), Lock()

    def delay(self, payer: Payer) -> float:
        """Seconds for which their next piece of work should wait."""
        with self._lock:
            return max(limit.delay(payer) for limit in self._limits)

    def paced(self, payer: Payer) -> AbstractContextManager[None]:
        """Wait, and then be charged. It is for a thread that nobody else needs."""
        time.sleep(self.delay(payer))
        return self.charged_to(payer)

    @contextmanager
    def charged_to(self, payer: Payer, besides: float = 0) -> Iterator[None]:
        """For this thread's processor time, and so many seconds `besides`."""
        began, used = time.monotonic(), time.thread_time()
        try:
            with self.present(payer.account):
                yield
        finally:
            with self._lock:
                for limit in self._limits:
                    limit.charge(payer, began, time.thread_time() - used + besides)

    @contextmanager
    def present(self, account: Account | None) -> Iterator[None]:
        """Around any work that heavy users should make room for. None is for all but players."""
        with self._lock:
            self._present[account] += 1
            self._note_crowding(account)
        try:
            yield
        finally:
            with self._lock:
                self._note_crowding(account)
                self._present -= Counter([account])

    def _note_crowding(self, account: Account | None) -> None:
        if len(self._present) > 1 and self._is_light(account):
            for limit in self._limits:
                limit.enforce()

    def _is_light(self, account: Account | None) -> bool:
        payers = [Payer(account), Payer(account, is_spectator=True)] if account else []
        return not any(map(self._tight.is_half_used, payers))


class LetterTimer:
    """Times one letter, from when it is made. Letters are held to their share at all times.

    One reader serves every seat's letters, so one that is past the share is refused, not kept
    waiting. That is the harsher remedy, and so the burst is larger.
    """

    def __init__(self, quotas: Quotas, percent: int) -> None:
        self._quotas, self._bucket = quotas, _Bucket(percent, burst=10, free=0.05)
        self._began, self._used = time.time(), time.thread_time()

    def delay(self, account: Account) -> float:
        return self._bucket.delay(self._quotas.letters_paid_by(account), time.time())

    def charge(self, account: Account) -> Statement:
        before, used = self._quotas.letters_paid_by(account), time.thread_time() - self._used
        return charge_letter(account, self._bucket.charge(before, self._began, used))
