"""Standing instructions for guns, and the record of their fire."""

from typing import Literal

from campaign.kernel.events import Event, SideEvent, UnitEvent
from campaign.kernel.fields import Spot, Troops
from campaign.kernel.order import Order
from campaign.kernel.state.notes import Note
from campaign.kernel.state.world import World
from campaign.rules.hexes.terms.phases import Moment, note_activity, now


class DefensiveFire(Order, frozen=True):
    """Say whether guns are to fire in the enemy's player turn, and what they are to cover."""

    VERB = "defensive-fire"
    PHRASES = ("defensive barrage {switch} for {units} [covering {covering}]",)
    OUT_OF_TURN = True

    switch: Literal["on", "off"]
    units: Troops
    covering: Spot | None = None


class FirePlan(Note, frozen=True):
    NAME = "FirePlan"
    KNOWN_TO = "owner"

    silent: bool = False
    covering: str | None = None


class FirePlanned(UnitEvent, frozen=True):
    """An artillery unit is told how to fire in defence."""

    TYPE = "unit.fire-planned"
    SENTENCE = "{unit} was given a plan of fire"
    PRIVATE = True

    plan: FirePlan

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(self.plan)


class Barraged(UnitEvent, frozen=True):
    """An artillery unit fires on a hex."""

    TYPE = "unit.barraged-hex"
    ACTION = "bombardment"
    DEED = "fired on {at}"

    at: str

    def apply(self, world: World) -> None:
        note_activity(world, self.unit, fired=True)


class BarrageResolved(Event, frozen=True):
    """The result of a barrage. Seen by the gunners and by those under their fire."""

    TYPE = "hex.barrage-resolved"
    ACTION = "bombardment"
    NEWS = "On {at}, the {side} barrage rolled {roll}: {result}"

    side: str
    at: str
    roll: int
    result: str


class Targets(Note, frozen=True):
    """On a side: the hexes that it has barraged in one player turn."""

    NAME = "Targets"
    KNOWN_TO = "owner"

    moment: Moment
    hexes: tuple[str, ...]


def barraged_by(world: World, side: str) -> tuple[str, ...]:
    note = world.sides[side].notes.get(Targets)
    return note.hexes if note and note.moment == now(world) else ()


class TargetTaken(SideEvent, frozen=True):
    """A side has had its one barrage on a hex for this player turn."""

    TYPE = "hex.target-taken"
    SENTENCE = "{side} chose {at} for a barrage"

    at: str

    def apply(self, world: World) -> None:
        hexes = (*barraged_by(world, self.side), self.at)
        world.sides[self.side].notes.put(Targets(now(world), hexes))
