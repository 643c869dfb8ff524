"""Standing orders, and going from one position to another."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import ClassVar, Literal

from msgspec import structs

from campaign.kernel.events import Action, UnitEvent
from campaign.kernel.fields import Site, Troops
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.ground import land_units

PLAIN = "march"
"""The manner of an ordinary march."""
_NONE = Fraction(0)


class Course(Note, frozen=True):
    """A standing order to go somewhere or to stay. A unit has one at most, of whatever subclass."""

    NAME = "Course"
    KNOWN_TO = "owner"

    order: EventNumber
    """The event that set it, which is the cause of each step."""


def drop_course(unit: Unit) -> None:
    unit.notes.drop(Course)


class Holding(Course, frozen=True):
    NAME = "Holding"

    toward: str | None = None
    progress: Fraction = Fraction(0)
    """Of a march that it has broken off, and may take up again."""


class March(Course, frozen=True):
    NAME = "March"

    route: tuple[str, ...]
    """The places or cells still to be entered."""
    manner: str = PLAIN
    progress: Fraction = Fraction(0)
    """How much of the next step is behind it: in roads or, by the mile on a grid, as a share."""
    column: str | None = None
    """The first of the units that it keeps together with."""


def headway(unit: Unit, toward: str) -> Fraction:
    """The progress that a unit has already made toward a neighbouring place or cell."""
    if march := unit.notes.get(March):
        return march.progress if march.route[0] == toward else _NONE
    holding = unit.notes.get(Holding)
    return holding.progress if holding and holding.toward == toward else _NONE


class MarchOrder(Order, frozen=True):
    SETS = "course"

    units: Troops
    to: Site
    via: tuple[Site, ...] = ()
    together: Literal["together"] | None = None


class Move(MarchOrder, frozen=True):
    """March by the quickest way. The order stands until it is done or replaced."""

    VERB = "move"
    PROMPTED = True
    PHRASES = (
        "move {units} to {to} [via {via}] [{together}]",
        "march {units} to {to} [via {via}] [{together}]",
    )


class Hold(Order, frozen=True):
    """Stay put, and drop any march."""

    VERB = "hold"
    SETS = "course"
    PHRASES = ("hold {units}",)

    units: Troops


class HoldOrdered(UnitEvent, frozen=True):
    """A unit is to stay where it is."""

    TYPE = "hold.ordered"
    SENTENCE = "{unit} was ordered to hold"
    PRIVATE = True

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        march, holding = unit.notes.get(March), unit.notes.get(Holding) or Holding(0)
        if march:
            holding = Holding(0, march.route[0] if march.progress else None, march.progress)
        drop_course(unit)
        unit.notes.put(structs.replace(holding, order=world.entry))


class MarchOrdered(UnitEvent, frozen=True):
    """A unit is given a route, which it follows from turn to turn."""

    TYPE = "march.ordered"
    SENTENCE = "{unit} was ordered along the road to {route}"
    PRIVATE = True

    route: tuple[str, ...]
    manner: str = PLAIN
    column: str | None = None

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        progress = headway(unit, self.route[0])
        drop_course(unit)
        unit.notes.put(March(world.entry, self.route, self.manner, progress, self.column))


class Relocated(UnitEvent, frozen=True):
    """Any event that takes a unit from one position to another."""

    ACTION: ClassVar[Action | None] = "move"

    start: Position
    to: Position

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        world.put(unit, self.to)
        unit.came_from, unit.last_moved = self.start, world.turn

    def way(self) -> Iterable[Position]:
        """The positions after `start` that a map joins to show it."""
        return (self.to,)


class _Timed(Relocated, frozen=True, kw_only=True):
    hour: Fraction | None = None
    """By the mile: how far into the turn the unit got there."""


class Moved(_Timed, frozen=True):
    """A move of the unit's own will."""

    TYPE = "unit.moved"
    DEED = "{verb} from {start} to {to}"

    verb: str = "marched"

    def apply(self, world: World) -> None:
        super().apply(world)
        unit = world.units[self.unit]
        if (march := unit.notes.get(March)) and not isinstance(self.to, Between):
            unit.notes.drop(March)
            if route := march.route[1:]:
                unit.notes.put(structs.replace(march, route=route, progress=_NONE))


class Pace(Question[int]):
    """How many roads may this unit march this turn?"""

    unit: Unit


class MayMarch(Question[bool]):
    """May this unit be ordered along this route? A rule that says no gives the reason."""

    unit: Unit
    route: list[str]


class MayPass(Question[bool]):
    """May this unit, from where it stands now, take the road to this neighbouring place?"""

    unit: Unit
    to: str


def bound_for(unit: Unit) -> Position:
    """Where a unit will be once it has carried out its orders."""
    march = unit.notes.get(March)
    return march.route[-1] if march else unit.at


def bound_there(turn: Turn, at: Position, also: Collection[str] = ()) -> list[Unit]:
    """The writer's friends who will be in a place, as far as is known, and `also` these units."""
    world, side = turn.world, turn.world.seats[turn.author]
    friends = (unit for unit in land_units(turn) if not world.hostile(side, unit.side))
    return [unit for unit in friends if unit.name in also or bound_for(unit) == at]
