"""Writers to one campaign take turns, so that many short commands cannot starve a long one.

In one process they queue at a lock. Between processes they race, which costs nothing while there is
no rival. One that loses takes a ticket, and then none may append before it but an earlier ticket.
No database lock is held while a command is worked out, since SQLite's would stop every campaign.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from weakref import WeakValueDictionary

from campaign.errors import Conflict, StoreError
from campaign.store.sql.database import Database
from campaign.store.sql.engine import Transaction

_TICKET_LASTS = 10 * 10**9
"""Nanoseconds, after which its holder is taken to be dead."""
_NO_TICKET = 2**62
_SECONDS_BETWEEN_LOOKS = 0.005
_AHEAD = "SELECT 1 FROM sutler_waiting_writers WHERE campaign = ? AND ticket > ? AND ticket < ?"


class QueuePosition:
    """One writer's place in the queue."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database, self._campaign, self._ticket = database, campaign, _NO_TICKET

    def check(self, transaction: Transaction) -> None:
        if transaction.run(_AHEAD, *self._bounds()):
            raise Conflict

    def wait(self) -> None:
        """Until no earlier ticket is left."""
        if not time.time_ns() - _TICKET_LASTS < self._ticket < _NO_TICKET:
            with self._database.transaction(lock=self._campaign) as transaction:
                self._ticket = time.time_ns()
                insert = "INSERT INTO sutler_waiting_writers VALUES (?, ?)"
                transaction.run(insert, self._campaign, self._ticket)
        while self._database.read(_AHEAD, *self._bounds()):
            time.sleep(_SECONDS_BETWEEN_LOOKS)

    def leave(self) -> None:
        if self._ticket != _NO_TICKET:
            own_or_expired = "campaign = ? AND (ticket < ? OR ticket = ?)"
            with suppress(StoreError):  # The command may have been stored, and a ticket runs out.
                delete = f"DELETE FROM sutler_waiting_writers WHERE {own_or_expired}"
                self._database.write(delete, *self._bounds())

    def _bounds(self) -> tuple[str, int, int]:
        return self._campaign, time.time_ns() - _TICKET_LASTS, self._ticket


class WriterQueue:
    def __init__(self, database: Database) -> None:
        self._database, self._guard = database, Lock()
        self._locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()

    @contextmanager
    def join(self, campaign: str) -> Iterator[QueuePosition]:
        with self._guard:
            lock = self._locks.setdefault(campaign, Lock())
        with lock:
            place = QueuePosition(self._database, campaign)
            try:
                yield place
            finally:
                place.leave()
