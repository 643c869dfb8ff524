"""Battles and retreats."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from campaign.kernel.events import Event, Events, UnitEvent
from campaign.kernel.fields import SideName, Site, Troops
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.progress import Wait
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.rules.base.terms.moving import Relocated, drop_course
from campaign.text.prose import listed

Choice = Literal["fight", "evade", "screen"]


class Stance(Order, frozen=True):
    """Say what to do on meeting the enemy, from now on."""

    VERB = "stance"
    PHRASES = ("stance {units} {stance}",)

    units: Troops
    stance: Choice


class Instructions(Note, frozen=True):
    """What a unit does when it meets the enemy, since nobody can be asked in mid-turn."""

    NAME = "Instructions"
    KNOWN_TO = "owner"

    stance: str = "fight"
    toward: str | None = None
    order: EventNumber = 0
    """The event that gave them, if any did."""


_TO_FIGHT = Instructions()


def instructions(unit: Unit) -> Instructions:
    return unit.notes.get(Instructions) or _TO_FIGHT


class Beaten(Note, frozen=True):
    """The unit must retreat at the end of this turn's battles."""

    NAME = "Beaten"
    KNOWN_TO = "owner"

    battle: EventNumber


class Fought(Note, frozen=True):
    """On a place: the last turn in which there was a battle there."""

    NAME = "Fought"

    turn: int


def commanders(units: Iterable[Unit]) -> set[str]:
    return {unit.seat for unit in units if unit.seat}


def saw_battle(world: World, place: str) -> bool:
    """In the turn in hand."""
    return world.places[place].notes.get(Fought) == Fought(world.turn)


class InAction(Note, frozen=True):
    """The last battle in which a unit took the field."""

    NAME = "InAction"
    KNOWN_TO = "owner"

    turn: int
    at: Position


class Retreated(Relocated, frozen=True):
    """A beaten unit falls back."""

    TYPE = "unit.retreated"
    DEED = "fell back from {start} to {to}"

    def apply(self, world: World) -> None:
        super().apply(world)
        drop_course(world.units[self.unit])
        world.units[self.unit].notes.drop(Beaten)


class Evaded(Retreated, frozen=True):
    """A unit slips away before a battle."""

    TYPE = "unit.evaded"
    DEED = "slipped away from the enemy at {start} to {to}"


class Cornered(UnitEvent, frozen=True):
    """A beaten unit has nowhere to go. It stays, unless another rule makes more of it."""

    TYPE = "unit.cornered"
    DEED = "found no way of retreat"

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.drop(Beaten)


class BattleEvent(Event, frozen=True):
    """Seen by every seat with a unit on the field. None is told the names of the others' units."""

    WITHHELD = ("units",)

    place: str
    at: Position
    units: tuple[str, ...]

    def witnesses(self, world: World) -> Iterable[str]:
        return world.seats_at(self.at)

    @property
    def field(self) -> str:
        return self.place if isinstance(self.at, str) else str(self.at)


class Approach(Struct, frozen=True):
    """How some of a side's troops came to a battle."""

    side: str
    came_from: Position | None
    """There is none for those who were there already, or came on the map there."""

    def __str__(self) -> str:
        way = f"came from {self.came_from}" if self.came_from else "stood on the field"
        return f"troops of {self.side} {way}"


class BattleOpened(BattleEvent, frozen=True):
    """Hostile forces join battle, to be settled by dice or at the table."""

    TYPE = "battle.opened"

    sides: tuple[str, ...]
    at_table: bool
    attackers: tuple[str, ...] = ()
    """Of a table battle. It is all the sides, if they have met on the march."""
    approaches: tuple[Approach, ...] = ()
    """Of a table battle."""

    def apply(self, world: World) -> None:
        if place := world.place_at(self.at):
            place.notes.put(Fought(world.turn))
        for name in self.units:
            world.units[name].notes.put(InAction(world.turn, self.at))
        if self.at_table:
            world.progress.waiting.append(Wait(self.place, self.at, self.sides))

    def tell(self) -> str:
        joined = f"{listed(self.sides)} joined battle at {self.field}"
        return f"{joined}. {self.array()}" if self.approaches else joined

    def array(self) -> str:
        """Who attacks, and by which road each force came."""
        is_meeting = self.attackers in ((), self.sides)
        who = (
            "Neither has the defence"
            if is_meeting
            else f"The attack is by {listed(self.attackers)}"
        )
        return f"{who}: {'; '.join(map(str, self.approaches))}"


class BattleResolved(BattleEvent, frozen=True):
    """A battle is decided. Its `units` are those that were beaten."""

    TYPE = "battle.resolved"

    winner: str | None
    why: str

    def apply(self, world: World) -> None:
        world.progress.waiting = [wait for wait in world.progress.waiting if wait.at != self.at]
        for name in self.units:
            world.units[name].notes.put(Beaten(world.entry))

    def tell(self) -> str:
        return f"{self.winner or 'Nobody'} won at {self.field}: {self.why}"


class Venue(Note, frozen=True):
    """On a place: how the umpire wants a battle there settled, for one turn."""

    NAME = "Venue"

    turn: int
    at_table: bool


class VenueChosen(Event, frozen=True):
    """The umpire chooses dice or the table for a battle in one place, this turn."""

    TYPE = "battle.venue-chosen"
    SENTENCE = "The umpire chose how to settle a battle at {place}"
    PRIVATE = True

    place: str
    at_table: bool

    def apply(self, world: World) -> None:
        world.places[self.place].notes.put(Venue(world.turn, self.at_table))


class Result(Order, frozen=True):
    """Enter the result of a table battle. After a draw nobody retreats."""

    VERB = "result"
    PHRASES = ("result at {place}[:] winner {winner}", "result at {place}[:] draw")
    BY_UMPIRE = True

    place: Site
    winner: SideName | None = None

    def is_correction(self, world: World) -> bool:
        return False


class Settle(Order, frozen=True):
    """Choose how this turn's battle at a place is settled, whatever the `mode`."""

    VERB = "settle"
    PHRASES = ("settle {place} {how}",)
    BY_UMPIRE = True

    place: Site
    how: Literal["at table", "by dice"]

    def is_correction(self, world: World) -> bool:
        return False


class Engaged(Question[bool]):
    """Does this unit take the field when enemies share its position? A garrison need not."""

    unit: Unit


class Sheltered(Question[bool]):
    """Is this unit behind walls, so that an enemy who comes up opens no battle?"""

    unit: Unit


class Weight(Question[Fraction]):
    """What does this unit count for in a battle against these enemies? At 0 it stands aside."""

    unit: Unit
    enemies: list[Unit]
    is_assault: bool = False
    """Whether to suppose an assault that has not been ordered yet."""


class Attacks(Question[bool]):
    """Is this side the attacker in a battle here? Unless told otherwise, it is if it came up."""

    side: str
    at: Position


class BattleOdds(Question[str]):
    """What would come of a battle between these camps, in words for the first?"""

    ours: list[Unit]
    theirs: list[Unit]
    is_assault: bool = False


class Engagement(Question[list[Events]]):
    """What does each rule do in this step to enemies who have met in mid-turn, as ships do?"""

    step: Step
    at: Position


class Spoils(Question[bool]):
    """Is this unit, which is overrun, left for another rule to capture rather than destroyed?"""

    unit: Unit


class Retreats(Question[list[Position]]):
    """Where could this unit fall back to? The best is first."""

    unit: Unit


class Occupies(Question[bool]):
    """Does this unit take or keep the place that it is in? A ship off an enemy's town does not."""

    unit: Unit
    place: Place
