"""A surrounded force eats its horses, and then surrenders."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Troops
from campaign.kernel.order import Order
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.maps.table import encircled
from campaign.rules.tabletop.packets.stores import CAVALRY, is_troops
from campaign.rules.tabletop.terms.bases import enemies, in_reach, spot
from campaign.text.prose import counted

HORSES, SURROUNDED = "horses", "surrounded"


class Horseflesh(Order, frozen=True):
    """Say whether these horses, or all of yours, may be eaten. Until you do, they may."""

    VERB = "horses"
    PHRASES = ("{choice} [the] horses [of {units}]",)
    OUT_OF_TURN = True

    choice: Literal["eat", "spare"]
    units: Troops = ()


class Spared(Note, frozen=True):
    NAME = "Spared"
    KNOWN_TO = "owner"


class HorsesInstructed(UnitEvent, frozen=True):
    """A unit is told whether its horses may be eaten."""

    TYPE = "horses.instructed"
    SENTENCE = "{unit} was told whether to spare its horses"
    PRIVATE = True

    spared: bool

    def apply(self, world: World) -> None:
        notes = world.units[self.unit].notes
        notes.drop(Spared)
        if self.spared:
            notes.put(Spared())


class HorsesEaten(UnitEvent, frozen=True):
    """A surrounded force eats some of its horses."""

    TYPE = "horses.eaten"
    ACTION = "consume-supply"

    eaten: int
    change: Fraction
    """To `stock.horses`, which cavalry does not have until it has fewer horses than men."""

    def apply(self, world: World) -> None:
        world.units[self.unit].gain(HORSES, self.change)

    def flows(self) -> Mapping[str, Fraction]:
        return {HORSES: self.change}

    def deed(self) -> str:
        return f"gave up {counted(self.eaten, 'horse')} to be eaten"


class Doomed(Note, frozen=True):
    NAME = "Doomed"
    KNOWN_TO = "owner"

    move: int
    entry: EventNumber


class LastHorseEaten(UnitEvent, frozen=True):
    """A surrounded force has eaten its last horse, and must break out or surrender."""

    TYPE = "horses.exhausted"
    DEED = "ate the last horse, and must break out by move {surrenders}"

    surrenders: int

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Doomed(self.surrenders, world.entry))


def horses_of(unit: Unit) -> int:
    if unit.kind == CAVALRY:
        return min(unit.strength, int(unit.stock.get(HORSES, unit.strength)))
    return int(unit.has(HORSES))


def is_surrounded(world: World, unit: Unit, ring: Fraction) -> bool:
    near = (e for e in enemies(world, unit.side) if is_troops(e) and in_reach(unit, e, ring))
    return SURROUNDED in unit.status or encircled(spot(unit), map(spot, near))


def edible(unit: Unit) -> int:
    return 0 if Spared in unit.notes else horses_of(unit)


def eat(force: list[Unit], wanted: int, surrenders: int) -> Events:
    for unit in force:
        if eaten := min(wanted, edible(unit)):
            wanted -= eaten
            yield HorsesEaten(unit.name, eaten, horses_of(unit) - eaten - unit.has(HORSES))
    if not any(map(horses_of, force)):
        yield from (LastHorseEaten(unit.name, surrenders) for unit in force)
