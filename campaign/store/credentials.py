"""What must never be in an event: the dice secret, and the hashes of tokens."""

import secrets
from collections.abc import Collection, Iterator
from hashlib import sha256
from typing import NamedTuple

from campaign.errors import NotFound, OverQuota, Revoked
from campaign.store.quotas import IN_OWNERS_FORKS, Account
from campaign.store.sql.database import Database, Statement
from campaign.store.sql.engine import Transaction

MOST_SHARED_TOKENS = 10_000
"""For a seat, counting the one in the link of each report that it has had by mail.

A player's forks have as many between them."""

LENGTH_OF_RECORD = (
    "(SELECT MAX(originator_version) FROM stored_events WHERE originator_id = campaign)"
)
"""SQL for the count of events of a row's `campaign`. It is one look-up in the log's index."""

_PAGE = 1000
_ID_LENGTH = 16
_ID = f"SUBSTR(hash, 1, {_ID_LENGTH})"
_SHARED = "FROM sutler_tokens WHERE campaign = ? AND seat = COALESCE(?, seat) AND read_only = 1"


class Bearer(NamedTuple):
    campaign: str
    seat: str
    read_only: bool = False
    fork_owner: Account | None = None

    @property
    def account(self) -> Account:
        return self.fork_owner or Account(self.campaign, self.seat)


def new_secret() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return f"sutler_{secrets.token_urlsafe(32)}"


def hashed(token: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return sha256(token.encode(errors="replace")).hexdigest()


def token_id(token: str) -> str:
    return hashed(token)[:_ID_LENGTH]


def add_secret(campaign: str, secret: str) -> Statement:
    return "INSERT INTO sutler_secrets VALUES (?, ?)", campaign, secret


def add_token(token: str, bearer: Bearer) -> Statement:
    insert = "INSERT INTO sutler_tokens VALUES (?, ?, ?, ?)"
    return insert, hashed(token), bearer.campaign, bearer.seat, int(bearer.read_only)


def revoke(campaign: str, seat: str) -> list[Statement]:
    """Every token of a seat, and its webhook, which would go on telling the old player."""
    return [
        (f"DELETE FROM {table} WHERE campaign = ? AND seat = ?", campaign, seat)
        for table in ("sutler_tokens", "sutler_webhooks")
    ]


def check_token(token: str, transaction: Transaction) -> None:
    """Under the campaign's lock, it stops a request whose token was revoked after it began."""
    if not transaction.run("SELECT 1 FROM sutler_tokens WHERE hash = ?", hashed(token)):
        raise Revoked("this token has been revoked")


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, bearer: Bearer) -> str:
        """One more token for a seat."""
        self._database.write(*add_token(token := new_token(), bearer))
        return token

    def share(self, campaign: str, seat: str, granted_by: str) -> str:
        """A read-only token."""
        with self._database.transaction(lock=campaign) as transaction:
            check_token(granted_by, transaction)
            [(count,)] = transaction.run(f"SELECT COUNT(*) {_SHARED}", campaign, seat)
            query = f"SELECT COUNT(*) FROM sutler_tokens WHERE read_only = 1 AND {IN_OWNERS_FORKS}"
            [(in_forks,)] = transaction.run(query, campaign)
            if max(count, in_forks) >= MOST_SHARED_TOKENS:
                limit = f"{MOST_SHARED_TOKENS:,} read-only tokens"
                raise OverQuota(f"this player is at the limit of {limit}; revoke some")
            transaction.run(*add_token(token := new_token(), Bearer(campaign, seat, True)))
        return token

    def shared(
        self, campaign: str, seat: str | None, after: str, limit: int
    ) -> list[tuple[str, str]]:
        """The id and seat of read-only tokens: those of one seat or, with None, of all."""
        query = f"SELECT {_ID}, seat {_SHARED} AND {_ID} > ? ORDER BY hash LIMIT ?"
        return self._database.read(query, campaign, seat, after, limit)

    def unshare(self, campaign: str, seat: str | None, its_id: str) -> bool:
        statement = f"DELETE {_SHARED} AND {_ID} = ? RETURNING hash"
        return bool(self._database.write(statement, campaign, seat, its_id))

    def campaigns(self, after: str, limit: int) -> list[str]:
        """In order of id. One whose creation was cut short has a secret but no record."""
        query = (
            f"SELECT campaign FROM sutler_secrets WHERE campaign > ? AND {LENGTH_OF_RECORD} > 0 "
            "ORDER BY campaign LIMIT ?"
        )
        return [name for (name,) in self._database.read(query, after, limit)]

    def every_campaign(self) -> Iterator[str]:
        page = [""]
        while page := self.campaigns(page[-1], _PAGE):
            yield from page

    def secret(self, campaign: str) -> str:
        query = "SELECT secret FROM sutler_secrets WHERE campaign = ?"
        for (secret,) in self._database.read(query, campaign):
            return str(secret)
        raise NotFound("there is no such campaign")

    def bearer(self, token: str) -> Bearer | None:
        query = (
            "SELECT campaign, token.seat, read_only, parent, fork.seat FROM sutler_tokens AS token "
            "LEFT JOIN sutler_forks AS fork USING (campaign) WHERE hash = ?"
        )
        for campaign, seat, read_only, parent, owner in self._database.read(query, hashed(token)):
            return Bearer(campaign, seat, bool(read_only), parent and Account(parent, owner))
        return None

    def lengths(self, tokens: Collection[str]) -> dict[str, int]:
        """For each of these tokens that still holds, how many events its campaign has."""
        by_hash = {hashed(token): token for token in tokens}
        marks = ", ".join("?" * len(by_hash))
        query = f"SELECT hash, {LENGTH_OF_RECORD} FROM sutler_tokens WHERE hash IN ({marks})"
        return {by_hash[each]: length for each, length in self._database.read(query, *by_hash)}
