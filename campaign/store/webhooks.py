"""Each seat's webhook, and how far it has followed the log."""

from typing import NamedTuple

from campaign.errors import OverQuota
from campaign.store.credentials import check_token
from campaign.store.lease import Lease
from campaign.store.quotas import IN_OWNERS_FORKS
from campaign.store.sql.database import Database

MOST_IN_FORKS = 20
"""A player's, in all their forks together. Each may keep a message of some megabytes."""

_LEASE = Lease("sutler_webhooks", "id", "due", 120)


class Webhook(NamedTuple):
    id: str
    campaign: str
    seat: str
    url: str
    secret: str
    delivered: int
    """The seat's own number for the last event that the receiver has taken."""
    examined: int = 0
    """A length of the true record, within which nothing is left to send. No seat may see it."""
    message: str | None = None
    """The body that is on its way. It is kept so that every try sends the same."""
    through: int = 0
    """The seat's own number for the last event in `message`."""
    due: int | None = 0
    """The Unix time before which nothing is sent. None, once it has been given up."""
    failures: int = 0
    problem: str | None = None


_COLUMNS = ", ".join(Webhook._fields)


class Webhooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, hook: Webhook, granted_by: str) -> None:
        """Replace the seat's webhook, unless the token that asked has been revoked meanwhile."""
        marks = ", ".join("?" * len(hook))
        replaced = ", ".join(f"{column} = excluded.{column}" for column in Webhook._fields)
        with self._database.transaction(lock=hook.campaign) as transaction:
            check_token(granted_by, transaction)
            transaction.run(
                f"INSERT INTO sutler_webhooks ({_COLUMNS}) VALUES ({marks}) "
                f"ON CONFLICT (campaign, seat) DO UPDATE SET {replaced}",
                *hook,
            )
            query = f"SELECT 1 FROM sutler_webhooks WHERE {IN_OWNERS_FORKS}"
            if len(transaction.run(query, hook.campaign)) > MOST_IN_FORKS:
                limit = f"{MOST_IN_FORKS} webhooks"
                raise OverQuota(f"this player's forks are at their limit of {limit}; delete one")

    def get(self, campaign: str, seat: str) -> Webhook | None:
        query = f"SELECT {_COLUMNS} FROM sutler_webhooks WHERE campaign = ? AND seat = ?"
        return next((Webhook(*row) for row in self._database.read(query, campaign, seat)), None)

    def remove(self, campaign: str, seat: str) -> None:
        statement = "DELETE FROM sutler_webhooks WHERE campaign = ? AND seat = ?"
        self._database.write(statement, campaign, seat)

    def due(self, now: int) -> list[Webhook]:
        """Those that may have something to send, and need not wait to send it."""
        tables = "sutler_webhooks JOIN sutler_agenda USING (campaign)"
        query = f"SELECT {_COLUMNS} FROM {tables} WHERE due <= ? AND examined < version"
        return [Webhook(*row) for row in self._database.read(query, now)]

    def claim(self, hook: Webhook, now: int) -> Webhook | None:
        """The webhook as it now is, unless another worker has it or has sent its message."""
        same = "id = ? AND delivered = ?"
        row = _LEASE.claim(self._database, now, _COLUMNS, same, hook.id, hook.delivered)
        return Webhook(*row) if row else None

    def advance(self, old: Webhook, new: Webhook) -> bool:
        """Fails if the webhook is gone, or another worker has taken it up since it was `old`."""
        changes = ", ".join(f"{column} = ?" for column in Webhook._fields)
        unchanged = "id = ? AND delivered = ? AND due = ?"
        statement = f"UPDATE sutler_webhooks SET {changes} WHERE {unchanged} RETURNING id"
        return bool(self._database.write(statement, *new, old.id, old.delivered, old.due))
