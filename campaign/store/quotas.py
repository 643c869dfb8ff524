"""What each player may store, in a campaign and in their forks of it."""

import secrets
from typing import NamedTuple

from campaign.errors import OverQuota
from campaign.store.sql.database import Database, Statement
from campaign.text.decoding import MEGABYTE

BYTES_A_TURN = 8 * MEGABYTE
BYTES_IN_FORKS = 64 * MEGABYTE
MOST_FORKS = 50
MORE_PIECES_IN_A_FORK = 1_000
"""Units, places and seats, besides twice those that it began with. Each slows every request."""

IN_OWNERS_FORKS = (
    "campaign IN (SELECT sibling.campaign FROM sutler_forks AS this "
    "JOIN sutler_forks AS sibling USING (parent, seat) WHERE this.campaign = ?)"
)
"""SQL for the rows of a fork and of its owner's others. For a campaign that is no fork, none."""

_OWNED = "sutler_forks WHERE parent = ? AND seat = ?"
_DELETE_ONE = "delete one with DELETE /forks/{fork} in the campaign that it came from"


class Account(NamedTuple):
    """A player, to whom is charged whatever is done with their seat's tokens or in their forks."""

    campaign: str
    seat: str


class Quotas:
    """Only one who is already past a quota is refused, so no command is ever too large to fit."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def owner_of(self, fork: str) -> Account | None:
        rows = self._database.read("SELECT parent, seat FROM sutler_forks WHERE campaign = ?", fork)
        return next((Account(*row) for row in rows), None)

    def forks_of(self, owner: Account) -> dict[str, int]:
        """The bytes that each has stored, the largest first."""
        query = f"SELECT campaign, bytes FROM {_OWNED} ORDER BY bytes DESC, campaign"
        return dict(self._database.read(query, *owner))

    def check_turn(self, player: Account, turn: int, unsaved: int) -> None:
        query = "SELECT bytes FROM sutler_usage WHERE campaign = ? AND seat = ? AND turn = ?"
        saved = sum(size for (size,) in self._database.read(query, *player, turn))
        if saved + unsaved >= BYTES_A_TURN:
            raise OverQuota(
                f"this seat has sent its limit of {BYTES_A_TURN // MEGABYTE} MB of orders for turn "
                f"{turn}; those that it last sent stand, and the umpire can still write for it"
            )

    def letters_paid_by(self, player: Account) -> float:
        """In seconds since 1970. It is stored, since each letter may come by a new process."""
        query = "SELECT paid_by FROM sutler_letter_time WHERE campaign = ? AND seat = ?"
        return next((int(ms) / 1000 for (ms,) in self._database.read(query, *player)), 0)

    def check_forks(self, owner: Account, unsaved: int = 0, *, one_more: bool = False) -> None:
        forks = self.forks_of(owner)
        if sum(forks.values()) + unsaved >= BYTES_IN_FORKS:
            limit = f"{BYTES_IN_FORKS // MEGABYTE} MB"
            raise OverQuota(f"this player's forks are at their limit of {limit}; {_DELETE_ONE}")
        if one_more and len(forks) >= MOST_FORKS:
            raise OverQuota(f"this seat is at its limit of {MOST_FORKS} forks; {_DELETE_ONE}")


def check_growth(pieces: int, at_first: int) -> None:
    if pieces > (most := 2 * at_first + MORE_PIECES_IN_A_FORK):
        raise OverQuota(
            f"this fork has grown past its limit of {most:,} units, places and seats; "
            "fetch its archive, and play on with sutler fork"
        )


def charge_turn(player: Account, turn: int, size: int) -> Statement:
    so_far = "CASE WHEN sutler_usage.turn = excluded.turn THEN sutler_usage.bytes ELSE 0 END"
    return (
        "INSERT INTO sutler_usage VALUES (?, ?, ?, ?) ON CONFLICT (campaign, seat) "
        f"DO UPDATE SET turn = excluded.turn, bytes = excluded.bytes + {so_far}",
        *(*player, turn, size),
    )


def charge_letter(player: Account, paid_by: float) -> Statement:
    return (
        "INSERT INTO sutler_letter_time VALUES (?, ?, ?) "
        "ON CONFLICT (campaign, seat) DO UPDATE SET paid_by = excluded.paid_by",
        *(*player, int(paid_by * 1000)),
    )


def charge_fork(fork: str, owner: Account, size: int) -> Statement:
    return (
        "INSERT INTO sutler_forks VALUES (?, ?, ?, ?) "
        "ON CONFLICT (campaign) DO UPDATE SET bytes = sutler_forks.bytes + excluded.bytes",
        *(fork, *owner, size),
    )


def close_account(player: Account) -> list[Statement]:
    """A player who is replaced keeps their forks, but not at the newcomer's expense."""
    rename = "UPDATE sutler_forks SET seat = ? WHERE parent = ? AND seat = ?"
    return [
        (rename, f"former {secrets.token_hex(8)}", *player),
        ("DELETE FROM sutler_usage WHERE campaign = ? AND seat = ?", *player),
        ("DELETE FROM sutler_letter_time WHERE campaign = ? AND seat = ?", *player),
    ]
