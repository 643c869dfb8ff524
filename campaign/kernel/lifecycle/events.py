"""The events that begin and end a campaign and each of its turns."""

from typing import Any

from msgspec import Struct, structs

from campaign.kernel.events import Event, PublicEvent, SeatEvent
from campaign.kernel.state.progress import Phase, Progress
from campaign.kernel.state.saved_world import SavedWorld
from campaign.kernel.state.scenario import UMPIRE, Scenario, Seat
from campaign.kernel.state.world import World


class Fork(Struct, frozen=True):
    """The campaign that another has branched from."""

    campaign: str
    turn: int
    receipt: str
    seat: str
    """Whose knowledge it was made from. The umpire's is the whole truth."""


class CampaignCreated(Event, frozen=True):
    """Always the first event. It makes the world that the others change."""

    TYPE = "campaign.created"
    SENTENCE = "The campaign was set up as its scenario says"
    PRIVATE = True

    campaign: str
    release: str
    versions: dict[str, int]
    scenario: Scenario
    fogged: bool
    script: dict[str, tuple[int, ...]]
    fork: Fork | None = None
    situation: SavedWorld | None = None
    """Where a fork starts, in place of the scenario's own beginning."""

    def tell(self) -> str | None:
        if not self.fork:
            return None
        known = "" if self.fork.seat == UMPIRE else f", as {self.fork.seat} knew it"
        return f"This is a fork of campaign {self.fork.campaign} after turn {self.fork.turn}{known}"


class DiceCommitted(PublicEvent, frozen=True):
    """The campaign publishes a hash of the secret behind its dice, and so cannot change it."""

    TYPE = "dice.committed"
    SENTENCE = "The campaign committed itself to the secret behind its dice"

    commitment: str


class RulesRevised(PublicEvent, frozen=True):
    """From here on, the campaign is ruled by these versions of its rules."""

    TYPE = "rules.revised"
    NEWS = "From here on the campaign follows the rules of release {release}"

    release: str
    versions: dict[str, int]


class OptionsSet(PublicEvent, frozen=True):
    """The umpire changes the options of a rule, from here on."""

    TYPE = "options.set"
    NEWS = "The umpire {change}"
    WITHHELD = ("options",)

    rule: str
    options: dict[str, Any]
    """All of them, as a scenario stores them."""
    change: str
    """What seats are told, as it reads after "The umpire"."""

    def apply(self, world: World) -> None:
        rules = world.scenario.rules | {self.rule: self.options}
        world.scenario = structs.replace(world.scenario, rules=rules)
        world.rearranged()


class SeatAdded(PublicEvent, frozen=True):
    """The umpire gives a side another seat."""

    TYPE = "seat.added"
    NEWS = "{side} has a new commander, {seat}"
    WITHHELD = ("rides_with",)

    seat: str
    side: str
    rides_with: str | None

    def apply(self, world: World) -> None:
        seats = (*world.scenario.seats, Seat(self.seat, self.side, self.rides_with))
        world.scenario = structs.replace(world.scenario, seats=seats)
        world.seats[self.seat] = self.side


class TurnOpened(PublicEvent, frozen=True):
    """A turn opens to orders, with a hash of the key to its dice."""

    TYPE = "turn.opened"
    SENTENCE = "The turn opened"

    turn: int
    commitment: str

    def apply(self, world: World) -> None:
        world.turn = self.turn
        world.progress.phase = Phase.OPEN
        world.progress.rewinds = world.rewinds


class SeatReady(SeatEvent, frozen=True):
    """A seat says that its orders are final, or takes that back."""

    TYPE = "seat.ready"
    INERT = True
    SENTENCE = "{seat} said whether its orders were final"

    ready: bool = True

    def apply(self, world: World) -> None:
        others = tuple(seat for seat in world.progress.ready if seat != self.seat)
        world.progress.ready = (*others, self.seat) if self.ready else others


class TurnClosed(PublicEvent, frozen=True):
    """The turn takes no more orders, and is due to be resolved."""

    TYPE = "turn.closed"
    INERT = True
    SENTENCE = "The turn closed to orders"

    def apply(self, world: World) -> None:
        world.progress.phase = Phase.CLOSED


class SaltsFrozen(Event, frozen=True):
    """The salts that the seats have sent are fixed, and go into the turn's seed."""

    TYPE = "dice.salted"
    INERT = True
    SENTENCE = "The players' salts went into the turn's dice"

    salts: dict[str, str]

    def apply(self, world: World) -> None:
        world.progress.seed_salts, world.progress.salts = self.salts, {}


class ResolutionBegun(PublicEvent, frozen=True):
    """The rules begin to play out a closed turn."""

    TYPE = "turn.resolving"
    INERT = True
    SENTENCE = "The turn was played out by the rules"


class TurnSuspended(PublicEvent, frozen=True):
    """The turn stops after a step, to wait for a result from the table."""

    TYPE = "turn.suspended"
    SENTENCE = "The turn stopped to wait for a result from the table"

    after: str

    def apply(self, world: World) -> None:
        world.progress.phase = Phase.WAITING
        world.progress.waited = tuple(world.progress.waiting)
        world.progress.suspended_after = self.after


class TurnResumed(PublicEvent, frozen=True):
    """A suspended or paused turn goes on."""

    TYPE = "turn.resumed"
    SENTENCE = "The turn was taken up again"

    def apply(self, world: World) -> None:
        world.progress.phase = Phase.CLOSED
        world.progress.failures = 0


class TurnFailed(Event, frozen=True):
    """A worker met a fault of the program's own. The details are in the server's log."""

    TYPE = "turn.failed"
    SENTENCE = "The server failed to resolve the turn"
    PRIVATE = True

    def apply(self, world: World) -> None:
        world.progress.failures += 1


class CampaignPaused(PublicEvent, frozen=True):
    """The turn has failed too often, and is not tried again until the umpire says so."""

    TYPE = "campaign.paused"
    NEWS = "The campaign was paused: {reason}"

    reason: str

    def apply(self, world: World) -> None:
        world.progress.phase = Phase.PAUSED


class KeyRevealed(Event, frozen=True):
    """In a game without fog, the key to the turn's dice is published."""

    TYPE = "dice.revealed"
    SENTENCE = "The key to the turn's dice was revealed"

    key: str


class SecretDisclosed(PublicEvent, frozen=True):
    """The campaign's secret is published, so that every roll can be checked."""

    TYPE = "dice.disclosed"
    SENTENCE = "The secret behind the dice was disclosed"

    secret: str


class CampaignEnded(PublicEvent, frozen=True):
    """The campaign is won or drawn.

    Any rule may yield it. The steps that are left of the turn are then passed over.
    """

    TYPE = "campaign.ended"

    winner: str | None
    why: str

    def apply(self, world: World) -> None:
        world.ended, world.winner = True, self.winner

    def tell(self) -> str:
        outcome = f"{self.winner} wins" if self.winner else "a draw"
        return f"The campaign is over, {outcome}: {self.why}"


class TurnEnded(PublicEvent, frozen=True):
    """The turn is over.

    Its hash is the turn's receipt. The nonce keeps a seat from guessing what that hash hides.
    """

    TYPE = "turn.ended"
    SENTENCE = "The turn ended"
    WITHHELD = ("nonce",)

    nonce: str

    def apply(self, world: World) -> None:
        world.completed = world.turn
        world.progress = Progress(
            phase=Phase.ENDED if world.ended else Phase.BETWEEN,
            salts=world.progress.salts,
            script_used=world.progress.script_used,
        )


class TurnPublished(TurnEnded, frozen=True):
    """A turn that was held for review ends again, with any corrections, and has a new receipt."""

    TYPE = "turn.published"
    SENTENCE = "The umpire published the turn"

    def apply(self, world: World) -> None:
        world.timetable = structs.replace(world.timetable, held=False)
