"""A campaign as the fold of its events."""

from typing import NamedTuple, Self

from msgspec import Struct, structs

from campaign.errors import NotFound
from campaign.kernel.events import Entry
from campaign.kernel.lifecycle.events import (
    CampaignCreated,
    Fork,
    ResolutionBegun,
    RulesRevised,
    SeatAdded,
    TurnEnded,
)
from campaign.kernel.lifecycle.rewind import TurnRewound
from campaign.kernel.state.scenario import SPECTATOR
from campaign.kernel.state.world import World

MOST_TURNS = 100_000


class Span(NamedTuple):
    """The events between two others."""

    after: int
    before: int

    def holds(self, n: int) -> bool:
        return self.after < n < self.before


class Campaign(Struct):
    """The one aggregate: a world, and what must be known of its record to add to it."""

    id: str
    world: World
    head: str
    """The hash of the latest event."""
    versions: dict[str, int]
    script: dict[str, tuple[int, ...]]
    endings: list[int]
    """The number of the last event of each completed turn, from turn 0. A fork's begin with 0s."""
    witnessed: dict[str, int]
    """How many events each seat has seen, and how many were public."""
    fork: Fork | None = None
    receipt: str = ""
    """Of the turn that ended last."""
    superseded: tuple[Span, ...] = ()
    """What each rewind has undone."""
    unpublished: tuple[Span, ...] = ()
    """Turns that were rewound while they were held for review. No seat ever sees them."""
    witnessed_unresolved: dict[str, int] = {}
    unresolved: int = 0
    """The last event before the latest resolution: all that seats know of a turn that is held."""

    @classmethod
    def created(cls, entry: Entry) -> Self:
        event = entry.event
        assert isinstance(event, CampaignCreated)
        world = World.set_up(event.scenario, fogged=event.fogged)
        if event.situation:
            event.situation.restore(world)
        world.entry = entry.n
        witnessed = dict.fromkeys([*world.seats, SPECTATOR], 0)
        name, endings = event.campaign, [0] * min(world.turn, MOST_TURNS)
        return cls(
            name, world, entry.hash, event.versions, event.script, endings, witnessed, event.fork
        )

    @property
    def version(self) -> int:
        return self.world.entry

    @property
    def first_turn(self) -> int:
        """The one in which it was set up."""
        return self.fork.turn if self.fork else 0

    def apply(self, entry: Entry) -> None:
        event, world = entry.event, self.world
        if type(event) is ResolutionBegun:
            self.unresolved, self.witnessed_unresolved = entry.n - 1, dict(self.witnessed)
        elif type(event) is TurnRewound:
            self._note_rewind(event, entry.n)
        world.entry, self.head = entry.n, entry.hash
        event.apply(world)
        witnessed = self.witnessed
        for seat in entry.seen:
            witnessed[seat] += 1
        if entry.seen and not event.PRIVATE and event.is_public(world.fogged):
            witnessed[SPECTATOR] += 1
        if isinstance(event, TurnEnded):
            self.endings[entry.turn :], self.receipt = [entry.n], entry.hash
        elif type(event) is RulesRevised:
            self.versions = event.versions
        elif type(event) is SeatAdded:
            self.witnessed[event.seat] = 0

    def _note_rewind(self, event: TurnRewound, n: int) -> None:
        del self.endings[event.turn :]
        self.superseded += (Span(event.to, n),)
        if self.world.timetable.held:
            self.unpublished += (Span(self.unresolved, n),)
            self.witnessed = dict(self.witnessed_unresolved)

    def is_superseded(self, n: int) -> bool:
        return any(span.holds(n) for span in self.superseded)

    def revision(self, reader: str) -> int:
        """Grows whenever the reader learns anything, and only then."""
        return self.witnessed.get(reader, self.version)

    def ending(self, turn: int) -> int:
        if not 0 <= turn < len(self.endings):
            raise NotFound(f"turn {turn} has not been played; the last is {self.world.completed}")
        if turn < self.first_turn:
            raise NotFound(f"this campaign is a fork, and begins after turn {self.first_turn}")
        return self.endings[turn]

    def copy(self) -> Self:
        return structs.replace(
            self,
            world=self.world.copy(),
            endings=list(self.endings),
            witnessed=dict(self.witnessed),
        )
