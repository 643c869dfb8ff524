"""The `eventsourcing` application: one stream a campaign, with snapshots and a cache."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from eventsourcing.application import (
    AggregateNotFoundError,
    Application,
    LRUCache,
    Repository,
)
from eventsourcing.persistence import EventStore, Mapper
from eventsourcing.utils import Environment, EnvType

from campaign.errors import Conflict, NotFound, StoreError
from campaign.record.aggregate import Campaign
from campaign.record.chain import EventLine, entry_of, read_line
from campaign.store.events.mapping import (
    EventMapper,
    Recorded,
    Snapshot,
    SnapshotMapper,
    StaleSnapshot,
)
from campaign.store.events.recorder import CampaignRecorder, Check
from campaign.store.jobs import update_job
from campaign.store.mail.cursor import note_append
from campaign.store.sql.database import Database, Statement
from campaign.store.sql.engine import Transaction

SNAPSHOT_EVERY = 500
"""A snapshot is taken whenever a campaign's count of events passes a multiple of this."""

_CAMPAIGNS_IN_MEMORY = 128
_PAGE = 2000
_ENDLESS = 2**62
STATES = (
    "SELECT state FROM stored_events WHERE originator_id = ? "
    "AND originator_version > ? AND originator_version <= ? ORDER BY originator_version"
)


class _Changed(NamedTuple):
    """A campaign and its pending events, as `Application.save` expects an aggregate."""

    id: str
    version: int
    lines: Sequence[EventLine]

    def collect_events(self) -> list[Recorded]:
        return [Recorded(self.id, line.n, line) for line in self.lines]


class _LineReader(EventStore[str]):
    """The one place that goes round the library. It reads bare lines, a page at a time.

    A record of any length then fits in memory, and replays in half the time: to make the library's
    row objects takes as long as to decode and apply the events. `sutler bench replay` shows it.
    """

    def __init__(self, log: "EventLog", database: Database) -> None:
        super().__init__(log.mapper, log.recorder)
        self._database = database

    def get(
        self, originator_id: str, *, gt: int | None = None, lte: int | None = None, **_: Any
    ) -> Iterator[Any]:
        after, through = gt or 0, _ENDLESS if lte is None else lte
        while after < through:
            page = self._database.read(STATES, originator_id, after, min(after + _PAGE, through))
            yield from (read_line(state) for (state,) in page)
            after = after + _PAGE if len(page) == _PAGE else through


def _project(campaign: Campaign | None, rows: Iterable[Any]) -> Campaign | None:
    """The rows are lines, but for a snapshot that may come first."""
    rest = iter(rows)
    if campaign is None and (first := next(rest, None)):
        campaign = first.state if isinstance(first, Snapshot) else Campaign.created(entry_of(first))
    if campaign:
        for line in rest:
            campaign.apply(entry_of(line))
    return campaign


class EventLog(Application[str]):
    """Every `Campaign` that it returns is shared between threads: copy one before changing it.

    That is why it has a cache of its own: the repository's brings a campaign up to date in place.
    """

    def __init__(self, database: Database, snapshot_every: int = SNAPSHOT_EVERY) -> None:
        self._database, self._snapshot_every = database, snapshot_every
        self._cache: LRUCache[tuple[str, int | None], Campaign] = LRUCache(_CAMPAIGNS_IN_MEMORY)
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Not the process's, where another program's `CIPHER_KEY` or the like may be set."""
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "yes"})

    def construct_mapper(self) -> Mapper[str]:
        return self.factory.mapper(mapper_class=EventMapper)

    def construct_recorder(self) -> Any:
        """Campaigns share no order of events, so this keeps no notification log."""
        return CampaignRecorder(self._database)

    def construct_snapshot_store(self) -> EventStore[str]:
        mapper = self.factory.mapper(mapper_class=SnapshotMapper)
        return self.factory.event_store(mapper, self._database.snapshots)

    def construct_repository(self) -> Repository[str]:
        return Repository(_LineReader(self, self._database), snapshot_store=self.snapshots)

    def latest(self, name: str) -> Campaign:
        campaign = self._cached(name, None)
        if campaign is None:
            campaign = self._loaded(name, None)
        elif lines := list(self.lines(name, campaign.version, _ENDLESS)):
            _project(campaign := campaign.copy(), lines)
        self._cache.put((name, None), campaign)
        return campaign

    def at(self, name: str, version: int) -> Campaign:
        campaign = self._cached(name, version) or self._loaded(name, version)
        self._cache.put((name, version), campaign)
        return campaign

    def append(
        self,
        campaign: Campaign,
        lines: Sequence[EventLine],
        alongside: Sequence[Statement] = (),
        checks: Sequence[Check] = (),
    ) -> None:
        """Store all of the lines that brought a campaign to where it is, or none of them."""
        name, version = campaign.id, campaign.version
        before, statements = version - len(lines), [*alongside]
        if lines:
            statements.append(update_job(campaign))
        if lines and before:
            statements.append(note_append(name, before, version))
        self.save(_Changed(name, version, lines), lock=name, checks=checks, statements=statements)
        self._cache.put((name, None), campaign)
        # `take_snapshot` would replay what is already in hand.
        if self.snapshots and version // self._snapshot_every > before // self._snapshot_every:
            with suppress(StoreError):  # The events are safe, and a snapshot is only a cache.
                if campaign.fork:  # Its quota counts only events, so it keeps one snapshot.
                    self.drop_snapshots(name)
                self.snapshots.put([Snapshot(name, version, campaign)])

    def still_has(self, campaign: Campaign) -> Check:
        """That the store still has the event which is now this campaign's last.

        It may not, if the campaign has been moved away or a backup has been restored.
        """
        name, version, head = campaign.id, campaign.version, campaign.head

        def check(transaction: Transaction) -> None:
            rows = transaction.run(STATES, name, version - 1, version)
            if [read_line(state).hash for (state,) in rows] != [head]:
                self._cache = LRUCache(_CAMPAIGNS_IN_MEMORY)
                raise Conflict

        return check

    def lines(self, name: str, after: int, through: int) -> Iterator[EventLine]:
        lines: Iterator[Any] = self.repository.event_store.get(name, gt=after, lte=through)
        return lines

    def of_turn(self, campaign: Campaign, turn: int) -> Iterator[EventLine]:
        """Its events as they stand, without any that a rewind has superseded."""
        endings = campaign.endings
        after = endings[turn - 1] if turn else 0
        through = endings[turn] if turn < len(endings) else campaign.version
        for span in sorted(campaign.superseded):
            if after <= span.after < through:
                yield from self.lines(campaign.id, after, span.after)
            if span.after < through:
                after = max(after, span.before - 1)
        yield from self.lines(campaign.id, after, through)

    def drop_snapshots(self, name: str) -> None:
        self._database.write("DELETE FROM stored_snapshots WHERE originator_id = ?", name)

    def _cached(self, name: str, version: int | None) -> Campaign | None:
        try:
            return self._cache.get((name, version))
        except KeyError:
            return None

    def _loaded(self, name: str, version: int | None) -> Campaign:
        try:
            return self.repository.get(name, version=version, projector_func=_project)
        except StaleSnapshot:
            self.drop_snapshots(name)
            return self._loaded(name, version)
        except AggregateNotFoundError:
            raise NotFound("there is no such campaign") from None
