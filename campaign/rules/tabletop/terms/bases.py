"""Units as bases on a table: measuring between them, activating them and moving them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from msgspec import structs

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Spot, UnitName
from campaign.kernel.rule import Question
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Point, Position
from campaign.kernel.state.scenario import Marker, TableMap
from campaign.kernel.state.world import World
from campaign.maps.table import Inches, Table, distance, within
from campaign.rules.tabletop.terms.manual_dice import Rolling
from campaign.text.prose import counted

OUT_OF_ACTION = "out-of-action"
LANDED = "landed"
OFF_TABLE = "off-table"

Thing = Unit | Place | Marker | Position
T = TypeVar("T", bound=Thing)


def table(world: World) -> Table:
    assert isinstance(world.scenario.map, TableMap)
    return Table(world.scenario.map)


def spot(thing: Thing) -> Point:
    at = thing.at if isinstance(thing, Unit | Place | Marker) else thing
    assert isinstance(at, Point)
    return at


def radius(thing: Thing) -> Inches:
    return thing.stats.get("radius", 0) if isinstance(thing, Unit) else 0


def in_reach(one: Thing, other: Thing, reach: Inches) -> bool:
    """Measured from the edge of a unit that has a radius."""
    return within(spot(one), spot(other), reach + (radius(one) + radius(other)))


def gap(one: Thing, other: Thing) -> Fraction:
    return max(distance(spot(one), spot(other)) - (radius(one) + radius(other)), Fraction(0))


def nearest(origin: Thing, things: Iterable[T]) -> T | None:
    return min(things, key=lambda thing: gap(origin, thing), default=None)


def inches(length: Inches) -> str:
    return counted(length, "inch", "inches")


def in_action(unit: Unit) -> bool:
    return unit.in_play and unit.status.isdisjoint((OUT_OF_ACTION, LANDED))


def on_table(world: World) -> list[Unit]:
    """The units that can hold ground, bar a way or pass supplies along."""
    return [u for u in world.units.values() if in_action(u) and OFF_TABLE not in u.status]


def friends(world: World, side: str) -> list[Unit]:
    return [unit for unit in on_table(world) if not world.hostile(side, unit.side)]


def enemies(world: World, side: str) -> list[Unit]:
    return [unit for unit in on_table(world) if world.hostile(side, unit.side)]


def has_moved(world: World, unit: Unit) -> bool:
    """In this turn. Coming on to the table is no move."""
    return unit.last_moved == world.turn and unit.came_from is not None


class Activity(Note, frozen=True):
    """What a unit has done in one turn."""

    NAME = "Activity"
    KNOWN_TO = "owner"

    turn: int
    activations: int = 0
    volleys: int = 0
    dice: int = 0


def activity(world: World, unit: Unit) -> Activity:
    noted = unit.notes.get(Activity)
    return noted if noted and noted.turn == world.turn else Activity(world.turn)


class Activated(UnitEvent, frozen=True):
    """A unit uses one of its activations."""

    TYPE = "unit.activated"
    SENTENCE = "{unit} was activated"

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        done = activity(world, unit)
        unit.notes.put(structs.replace(done, activations=done.activations + 1))


def rouse(world: World, unit: Unit) -> Events:
    """A unit's first move or volley in a turn activates it, if no order has."""
    if not activity(world, unit).activations:
        yield Activated(unit.name)


class MoveTo(Rolling, frozen=True):
    """Move a unit in a straight line, to `X, Y` or to a place."""

    VERB = "move"
    PHRASES = ("move {unit} to {to} [rolled {rolled}]", "move {unit} to {to}, rolled {rolled}")

    unit: UnitName
    to: Spot


class Steers(Question[bool]):
    """Does this unit go where it is sent? A rule that says no moves it itself."""

    unit: Unit
