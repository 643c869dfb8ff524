"""Each seat's latest forecast, and the batches of its runs that workers take by lease."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from campaign.store.lease import Lease
from campaign.store.quotas import IN_OWNERS_FORKS
from campaign.store.sql.database import Database
from campaign.store.sql.engine import Transaction

SECONDS_OF_A_LEASE = 60
MOST_IN_FORKS = 3
"""A player's forecasts in all their forks together. One more drops the oldest."""

_BATCHES = "sutler_forecast_batches"
_LEASE = Lease(_BATCHES, "forecast, first_run", "not_before", SECONDS_OF_A_LEASE, counts_tries=True)
_SAME = "forecast = ? AND first_run = ?"
_OLDER_IN_FORKS = (
    "SELECT made.campaign, made.seat FROM sutler_forecasts AS made "
    f"JOIN {_BATCHES} AS first ON first.forecast = made.id AND first.first_run = 1 "
    f"WHERE made.{IN_OWNERS_FORKS} AND NOT (made.campaign = ? AND made.seat = ?) "
    "ORDER BY first.place_in_line DESC"
)


class Batch(NamedTuple):
    forecast: str
    campaign: str
    request: str
    numbers: range
    tries: int


class ForecastProgress(NamedTuple):
    request: str
    tallies: list[str | None]
    """One for each batch, in order, once it is done."""
    trouble: str | None


class Forecasts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(
        self, campaign: str, seat: str, request: str, batches: Sequence[range], now: int
    ) -> None:
        """Each batch stands a second behind the last, so a new forecast need not wait for all."""
        name = secrets.token_hex(8)
        columns = "forecast, campaign, first_run, runs, place_in_line"
        with self._database.transaction(lock=campaign) as transaction:
            older = transaction.run(_OLDER_IN_FORKS, campaign, campaign, seat)
            for each in [(campaign, seat), *older[MOST_IN_FORKS - 1 :]]:
                _remove(transaction, *each)
            insert = "INSERT INTO sutler_forecasts VALUES (?, ?, ?, ?)"
            transaction.run(insert, name, campaign, seat, request)
            for place, numbers in enumerate(batches, now):
                insert = f"INSERT INTO {_BATCHES} ({columns}) VALUES (?, ?, ?, ?, ?)"
                transaction.run(insert, name, campaign, numbers.start, len(numbers), place)

    def get(self, campaign: str, seat: str) -> ForecastProgress | None:
        with self._database.frozen() as reading:
            query = "SELECT id, request FROM sutler_forecasts WHERE campaign = ? AND seat = ?"
            for name, request in reading.run(query, campaign, seat):
                query = f"SELECT tally, trouble FROM {_BATCHES} WHERE forecast = ?"
                tallies, troubles = zip(
                    *reading.run(f"{query} ORDER BY first_run", name), strict=True
                )
                return ForecastProgress(request, list(tallies), next(filter(None, troubles), None))
        return None

    def remove(self, campaign: str, seat: str) -> None:
        with self._database.transaction(lock=campaign) as transaction:
            _remove(transaction, campaign, seat)

    def claim(self, now: int) -> Batch | None:
        """The first in line that no other worker has."""
        columns, waiting = (
            "forecast, first_run, runs, tries",
            "tally IS NULL ORDER BY place_in_line",
        )
        while row := _LEASE.claim(self._database, now, columns, waiting):
            name, first, runs, tries = row
            query = "SELECT campaign, request FROM sutler_forecasts WHERE id = ?"
            for campaign, request in self._database.read(query, name):
                return Batch(name, campaign, request, range(first, first + runs), tries)
        return None

    def finish(self, batch: Batch, tally: str, trouble: str | None) -> None:
        statement = f"UPDATE {_BATCHES} SET tally = ?, trouble = ? WHERE {_SAME} AND tally IS NULL"
        self._database.write(statement, tally, trouble, batch.forecast, batch.numbers.start)


def _remove(transaction: Transaction, campaign: str, seat: str) -> None:
    statement = "DELETE FROM sutler_forecasts WHERE campaign = ? AND seat = ? RETURNING id"
    for (name,) in transaction.run(statement, campaign, seat):
        transaction.run(f"DELETE FROM {_BATCHES} WHERE forecast = ?", name)
