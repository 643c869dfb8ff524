"""Sailing orders, the record of a day's run, and the questions that other rules amend."""

from collections.abc import Iterable
from fractions import Fraction

from campaign.kernel.events import UnitEvent
from campaign.kernel.fields import Amount, PlaceName, Troops, UnitName
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.moving import Course, Relocated, drop_course
from campaign.rules.naval.terms.chart import ZERO, Chart, miles_of
from campaign.rules.naval.terms.encounters import LyingLow
from campaign.rules.naval.terms.tracks import Leg, Stretch, lay
from campaign.text.numbers import show
from campaign.text.prose import listed

FORESIGHT = Fraction(366 * 24)
"""The hours of a voyage that are looked into when its order is checked."""


class Sail(Order, frozen=True):
    """Sail by the shortest way, or to where another of your ships lies now."""

    VERB = "sail"
    PROMPTED = True
    SETS = "course"
    PHRASES = (
        "sail {units} to {to} [via {via}] [at {knots} knots]",
        "sail {units} to {to} at {knots} knots via {via}",
        "sail {units} to {to} [via {via}] at {knots} knot",
        "sail {units} to meet {meet} [at {knots} knots]",
    )

    units: Troops
    to: PlaceName | None = None
    via: tuple[PlaceName, ...] = ()
    knots: Amount | None = None
    meet: UnitName | None = None

    def stops(self, world: World) -> tuple[Position, ...]:
        return (*self.via, self.to or world.units[str(self.meet)].at)


class Voyage(Course, frozen=True):
    NAME = "Voyage"

    stops: tuple[Position, ...]
    """Those still to be reached. The way between them is found afresh each turn."""
    knots: Fraction


class VoyageOrdered(UnitEvent, frozen=True):
    """A ship is given her stops and her speed, which stand from turn to turn."""

    TYPE = "voyage.ordered"
    SENTENCE = "{unit} was ordered to make for {stops} at {knots} knots"
    PRIVATE = True

    stops: tuple[Position, ...]
    knots: Fraction

    def apply(self, world: World) -> None:
        drop_course(world.units[self.unit])
        world.units[self.unit].notes.put(Voyage(world.entry, self.stops, self.knots))


class VoyageEnded(UnitEvent, frozen=True):
    """A ship gives up short of where she was bound."""

    TYPE = "voyage.abandoned"
    DEED = "stopped: {why}"

    why: str

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.drop(Voyage)


class Wake(Note, frozen=True):
    """All that a ship ran in the last turn in which she sailed."""

    NAME = "Wake"
    KNOWN_TO = "owner"

    turn: int
    legs: tuple[Leg, ...]
    to: Position


class Sailed(Relocated, frozen=True):
    """A ship's run in one turn, or as much of it as lies between meetings."""

    TYPE = "ship.sailed"

    legs: tuple[Leg, ...]
    reached: int
    """How many of her stops it took her through."""

    def apply(self, world: World) -> None:
        super().apply(world)
        ship = world.units[self.unit]
        wake = ship.notes.get(Wake)
        earlier = wake.legs if wake and wake.turn == world.turn else ()
        ship.notes.put(Wake(world.turn, earlier + self.legs, self.to))
        ship.notes.drop(LyingLow)
        if voyage := ship.notes.get(Voyage):
            ship.notes.drop(Voyage)
            if stops := voyage.stops[self.reached :]:
                ship.notes.put(Voyage(voyage.order, stops, voyage.knots))

    def way(self) -> list[Position]:
        return [*(leg.start for leg in self.legs[1:] if not leg.out), self.to]

    def deed(self) -> str:
        runs: dict[Fraction, Fraction] = {}
        for leg in self.legs:
            runs[leg.knots] = runs.get(leg.knots, ZERO) + leg.miles
        told = (f"{show(miles, 1)} miles at {show(knots)} knots" for knots, miles in runs.items())
        where = f"to {self.to}" if isinstance(self.to, str) else f"to a point {self.to}"
        return f"ran {listed(told)}, {where}"


class Plotted(UnitEvent, frozen=True):
    """While a meeting is settled, the umpire puts a ship where she is at that hour, and then back.

    No seat is told. Her whole run follows as one `ship.sailed`.
    """

    TYPE = "ship.plotted"
    SENTENCE = "{unit} was plotted at {at}"
    PRIVATE = True

    at: Position

    def witnesses(self, world: World) -> Iterable[str]:
        return ()

    def apply(self, world: World) -> None:
        world.put(world.units[self.unit], self.at)


def destination(ship: Unit) -> Position:
    """Where a ship is bound or, with no voyage, where she lies."""
    voyage = ship.notes.get(Voyage)
    return voyage.stops[-1] if voyage else ship.at


def idle_since(world: World, ship: Unit) -> Fraction:
    """The hour at which a ship came to rest. A retreat takes her to the end of its turn."""
    if (wake := ship.notes.get(Wake)) and wake.to == ship.at:
        return wake.legs[-1].end
    return Fraction(ship.last_moved * world.scenario.calendar.hours if ship.came_from else 0)


class TopSpeed(Question[Fraction]):
    """How many knots can this ship make now or, if `fresh`, with no wear?"""

    ship: Unit
    fresh: bool = False


class Cruising(Question[Fraction]):
    """At how many knots does a ship sail when her order names no speed?"""


class Horizon(Question[Fraction]):
    """Within how many miles are ships in sight of each other?"""


class Stretches(Question[list[Stretch]]):
    """At what speeds, and how far, will this ship really sail? Each reason warns the writer.

    The passage begins at the hour `begin`, and nothing after `hours` of it matters.
    """

    ship: Unit
    begin: Fraction
    hours: Fraction


def top_speed(turn: Turn, ship: Unit) -> Fraction:
    return turn.ask(TopSpeed(ZERO, ship)).answer


def voyage_of(turn: Turn, order: Sail) -> Voyage:
    """The voyage that an order asks for."""
    knots = turn.ask(Cruising(ZERO)).answer if order.knots is None else order.knots
    return Voyage(0, order.stops(turn.world), knots)


def passage(turn: Turn, ship: Unit, voyage: Voyage, begin: Fraction, hours: Fraction) -> Stretches:
    way = Chart.of(turn.world).way(ship.at, voyage.stops)
    if not (way and (knots := min(voyage.knots, top_speed(turn, ship)))):
        return Stretches([], ship, begin, hours)
    return turn.ask(Stretches([Stretch(knots, miles_of(way))], ship, begin, hours))


def plot(turn: Turn, ship: Unit, voyage: Voyage, begin: Fraction, hours: Fraction) -> list[Leg]:
    """The legs that a ship would sail in so many hours, if she met nobody."""
    stretches = []
    for speed, miles in passage(turn, ship, voyage, begin, hours).answer:
        if run := min(miles, speed * hours):
            stretches.append(Stretch(speed, run))
            hours -= run / speed
    return lay(Chart.of(turn.world).way(ship.at, voyage.stops) or (), stretches, begin)
