"""What every use case of a hosted campaign shares: the store, the clock and the queue."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import count
from typing import TypeVar

from campaign.errors import Conflict
from campaign.kernel.dice import SecretDice
from campaign.kernel.state.progress import Phase
from campaign.orders.events import Origin
from campaign.service.processor_shares import DEFAULT_PERCENT, ProcessorShares
from campaign.service.scheduling.idle_seats import pass_for_idle_seats
from campaign.service.unit_of_work import UnitOfWork
from campaign.store import Credentials, Database, EventLog
from campaign.store.credentials import check_token
from campaign.store.events.event_index import EventIndex
from campaign.store.events.recorder import Check
from campaign.store.jobs import Jobs
from campaign.store.mail.letters import Letters
from campaign.store.mail.outbox import Outbox
from campaign.store.mail.players import Players
from campaign.store.pictures import Pictures
from campaign.store.quotas import Quotas
from campaign.store.writers import WriterQueue

__all__ = ["Host", "UnitOfWork"]

T = TypeVar("T")

_MOST_TRIES = 10


def wall_clock() -> datetime:
    return datetime.now(UTC)


@dataclass
class Host:
    database: Database
    wake: Callable[[str], object] = lambda campaign: None
    """Tells a worker that a campaign has a turn to resolve. If it is lost, a sweep finds it."""
    clock: Callable[[], datetime] = wall_clock
    public_url: str = "http://127.0.0.1:8000"
    """Where players reach the server."""
    processor_share: int = DEFAULT_PERCENT
    """The percentage of a core that one player may take, in the long run."""

    def __post_init__(self) -> None:
        self.log = EventLog(self.database)
        self.jobs = Jobs(self.database)
        self.credentials = Credentials(self.database)
        self.players = Players(self.database)
        self.letters = Letters(self.database)
        self.outbox = Outbox(self.database)
        self.pictures = Pictures(self.database)
        self.quotas = Quotas(self.database)
        self.shares = ProcessorShares(self.processor_share)
        self._writers = WriterQueue(self.database)
        self.event_index = EventIndex(self.log)

    def link(self, campaign: str, token: str) -> str:
        """To the viewer. A browser sends no part of a fragment, so no log can hold the token."""
        return f"{self.public_url}/#campaign={campaign}&token={token}"

    def origin(self, channel: str) -> Origin:
        return Origin(channel, self.clock().isoformat(timespec="seconds"))

    def open(self, name: str, version: int | None = None) -> UnitOfWork:
        """A copy of the campaign. Nothing that is done to it is stored, except by `change`."""
        dice = SecretDice(self.credentials.secret(name))
        campaign = self.log.at(name, version) if version else self.log.latest(name)
        return UnitOfWork(campaign.copy(), dice, self.quotas, self.log)

    def change(self, name: str, command: Callable[[UnitOfWork], T], token: str | None = None) -> T:
        """Give a campaign a command, and store all that it does in one transaction.

        If another process gets in first, the command is given again, and this time has priority.
        With a `token`, nothing is stored unless that is still good.
        """
        with self._writers.join(name) as place:
            checks: list[Check] = [partial(check_token, token)] if token else []
            for tries in count(1):
                game = self.open(name)
                was = game.phase
                try:
                    result = self._attempt(game, command, [*checks, place.check])
                    break
                except Conflict:
                    if tries == _MOST_TRIES:
                        raise
                    place.wait()
        if game.phase is Phase.CLOSED and was is not Phase.CLOSED:
            self.wake(name)
        for action in game.afterwards:
            action()
        return result

    def _attempt(
        self, game: UnitOfWork, command: Callable[[UnitOfWork], T], checks: list[Check]
    ) -> T:
        checks.append(self.log.still_has(game.campaign))
        result = command(game)
        pass_for_idle_seats(game, self.origin("bot"))
        if game.is_ready:
            game.close()
        if game.lines or game.alongside:
            self.log.append(game.campaign, game.lines, game.statements(), checks)
        return result
