"""What befalls an aircraft."""

from collections.abc import Mapping
from fractions import Fraction

from campaign.kernel.events import UnitEvent
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.rules.base.terms.moving import Relocated
from campaign.rules.base.terms.stock import StockEvent
from campaign.rules.tabletop.aircraft.manoeuvres import Pitch
from campaign.rules.tabletop.terms.bases import LANDED
from campaign.text.prose import counted

AIRCRAFT, FUEL, ALTITUDE = "aircraft", "fuel", "altitude"
GLIDING, NO_ENGINE = "gliding", "engine-destroyed"


class Plan(Note, frozen=True):
    NAME = "Plan"
    KNOWN_TO = "owner"

    turn: int
    number: int
    pitch: Pitch
    entry: EventNumber


class Heading(Note, frozen=True):
    NAME = "Heading"
    KNOWN_TO = "all"

    hour: int


class RanDry(Note, frozen=True):
    """It glides with no fuel, so the engine starts again if the umpire gives it some."""

    NAME = "RanDry"
    KNOWN_TO = "owner"


def is_aircraft(unit: Unit) -> bool:
    return unit.kind == AIRCRAFT or FUEL in unit.stock


def on_the_clock(hour: int) -> int:
    return (hour - 1) % 12 + 1


def heading(unit: Unit) -> int:
    noted = unit.notes.get(Heading)
    return noted.hour if noted else on_the_clock(int(unit.stats.get("heading", 12)))


class AltitudeGiven(StockEvent, frozen=True):
    """An aircraft is given its starting altitude."""

    TYPE = "altitude.given"
    SENTENCE = "{holder} began at altitude {amount}"


class ManoeuvreChosen(UnitEvent, frozen=True):
    """An aircraft is given its manoeuvre for the turn."""

    TYPE = "manoeuvre.chosen"
    SENTENCE = "{unit} was ordered to fly manoeuvre {number}, {pitch}"
    PRIVATE = True

    number: int
    pitch: Pitch

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Plan(world.turn, self.number, self.pitch, world.entry))


class Flew(Relocated, frozen=True):
    """An aircraft flies a manoeuvre."""

    TYPE = "manoeuvre.flown"
    DEED = "flew manoeuvre {number} to {to} ({remark})"

    number: int
    heading: int
    rise: Fraction
    remark: str

    def apply(self, world: World) -> None:
        super().apply(world)
        world.units[self.unit].notes.put(Heading(self.heading))
        world.units[self.unit].gain(ALTITUDE, self.rise)

    def flows(self) -> Mapping[str, Fraction]:
        return {ALTITUDE: self.rise}


class FuelEvent(UnitEvent, frozen=True):
    boxes: Fraction

    def apply(self, world: World) -> None:
        world.units[self.unit].gain(FUEL, -self.boxes)

    def flows(self) -> Mapping[str, Fraction]:
        return {FUEL: -self.boxes}


class FuelBurned(FuelEvent, frozen=True):
    """An aircraft burns fuel."""

    TYPE = "fuel.burned"
    ACTION = "consume-supply"
    SENTENCE = "{unit} burned fuel: {boxes} in boxes"


class TankHoled(FuelEvent, frozen=True):
    """A hit in the tank costs an aircraft fuel."""

    TYPE = "tank.holed"

    face: int

    def deed(self) -> str:
        boxes = counted(self.boxes, "box", "boxes")
        return f"took a hit in the tank, and lost {boxes} of fuel: rolled {self.face}"


class EngineDestroyed(UnitEvent, frozen=True):
    """A hit destroys an aircraft's engine."""

    TYPE = "engine.destroyed"
    DEED = "took a hit that destroyed the engine, and began to glide"

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.status |= {NO_ENGINE, GLIDING}
        unit.notes.drop(RanDry)


class FuelGauged(UnitEvent, frozen=True):
    """An aircraft runs dry, or has fuel again."""

    TYPE = "fuel.gauged"

    dry: bool

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        if self.dry:
            unit.status.add(GLIDING)
            unit.notes.put(RanDry())
        else:
            unit.status.discard(GLIDING)
            unit.notes.drop(RanDry)

    def deed(self) -> str:
        return "ran out of fuel, and began to glide" if self.dry else "had fuel to fly on"


class Landed(UnitEvent, frozen=True):
    """A gliding aircraft comes down safely."""

    TYPE = "aircraft.landed"
    DEED = "came down safely: rolled {face}"

    face: int

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.status = unit.status - {GLIDING} | {LANDED}
