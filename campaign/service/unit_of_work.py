"""One command to a hosted campaign: its events, its other writes, and whom they are charged to."""

from collections import Counter
from collections.abc import Callable, Iterable

from campaign.kernel.dice import SecretDice
from campaign.kernel.state.scenario import UMPIRE
from campaign.orders.events import Origin
from campaign.record.aggregate import Campaign
from campaign.record.chain import EventLine
from campaign.record.game import Acknowledgement, Game
from campaign.store import EventLog
from campaign.store.quotas import (
    MORE_PIECES_IN_A_FORK,
    Account,
    Quotas,
    charge_fork,
    charge_turn,
    check_growth,
)
from campaign.store.sql.database import Statement

_BYTES_OF_A_ROW = 250
"""Besides its data. The figure is fixed, since a true one would tell of an event's true number."""


def size_of(lines: Iterable[EventLine]) -> int:
    return sum(len(line.data) + _BYTES_OF_A_ROW for line in lines)


def _pieces(campaign: Campaign) -> int:
    world = campaign.world
    return len(world.units) + len(world.places) + len(world.seats)


class UnitOfWork(Game):
    """A game that is open for one command, with all that is to be stored when that is done.

    A seat is charged for its own orders, by whatever way they came. A fork's owner is charged for
    all that the fork stores. The umpire of a campaign that is no fork is charged nothing.
    """

    def __init__(self, campaign: Campaign, dice: SecretDice, quotas: Quotas, log: EventLog) -> None:
        super().__init__(campaign, dice, lambda line, _: self.lines.append(line))
        self.lines: list[EventLine] = []
        self.alongside: list[Statement] = []
        """Changes to ordinary tables, made in the same transaction as the events."""
        self.afterwards: list[Callable[[], object]] = []
        self._quotas, self._log, fork = quotas, log, campaign.fork
        # A fork that an earlier release made has no owner stored until it is first charged.
        self._owner = fork and (quotas.owner_of(campaign.id) or Account(fork.campaign, fork.seat))
        self._turn, self._charged = campaign.world.turn, Counter[str]()

    def submit(self, seat: str, text: str, origin: Origin, salt: str = "") -> Acknowledgement:
        if origin.channel == UMPIRE:  # One request may have a large sheet written many times.
            self.check_fork_quota()
        if self._owner or origin.channel in (UMPIRE, "bot"):
            return super().submit(seat, text, origin, salt)
        self._quotas.check_turn(Account(self.campaign.id, seat), self._turn, self._charged[seat])
        before = len(self.lines)
        acknowledgement = super().submit(seat, text, origin, salt)
        # Not for what it cannot see, or it could learn of that from what is left of its quota.
        self.charge(seat, size_of(line for line in self.lines[before:] if seat in line.seen))
        return acknowledgement

    def check_fork_quota(self) -> None:
        if self._owner:
            self._quotas.check_forks(self._owner, self._size)
            if (pieces := _pieces(self.campaign)) > MORE_PIECES_IN_A_FORK:
                start = self.campaign.ending(self.campaign.first_turn)
                check_growth(pieces, _pieces(self._log.at(self.campaign.id, start)))

    def charge(self, seat: str, size: int) -> None:
        self._charged[seat] += size

    def statements(self) -> list[Statement]:
        name = self.campaign.id
        if self._owner:
            return [*self.alongside, charge_fork(name, self._owner, self._size)]
        charges = self._charged.items()
        return [
            *(charge_turn(Account(name, s), self._turn, n) for s, n in charges),
            *self.alongside,
        ]

    @property
    def _size(self) -> int:
        return size_of(self.lines) + self._charged.total()
