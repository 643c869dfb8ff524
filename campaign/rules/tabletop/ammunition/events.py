"""A unit's ammunition, as it runs down and is made good."""

from collections.abc import Mapping
from fractions import Fraction

from campaign.kernel.events import UnitEvent
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.rules.tabletop.terms.bases import OFF_TABLE
from campaign.text.prose import counted

FULL, WARNED, LOW, DEPLETED = "full", "warned", "low-ammo", "depleted"
RESUPPLYING = "resupplying"
ROUNDS = "rounds"
INDIRECT = "indirect"


def level(unit: Unit) -> str:
    return next((word for word in (DEPLETED, LOW, WARNED) if word in unit.status), FULL)


def _set_level(unit: Unit, word: str) -> None:
    unit.status -= {WARNED, LOW, DEPLETED}
    unit.status |= {word} - {FULL}


class AmmoReduced(UnitEvent, frozen=True):
    """A unit's ammunition falls to a lower level."""

    TYPE = "ammo.reduced"
    ACTION = "consume-supply"

    to: str
    why: str

    def apply(self, world: World) -> None:
        _set_level(world.units[self.unit], self.to)

    def deed(self) -> str:
        what = {
            WARNED: "had a warning to spare its ammunition",
            LOW: "ran low on ammunition",
            DEPLETED: "ran out of all but a few rounds for close fire",
        }
        return f"{what[self.to]}: {self.why}"


class AmmoExchanged(UnitEvent, frozen=True):
    """Two units share their ammunition."""

    TYPE = "ammo.exchanged"
    DEED = "shared ammunition with {other}, and both are now low"

    other: str

    def apply(self, world: World) -> None:
        for name in (self.unit, self.other):
            _set_level(world.units[name], LOW)


class RoundsSpent(UnitEvent, frozen=True):
    """A unit whose rounds are counted fires some."""

    TYPE = "rounds.spent"
    ACTION = "consume-supply"
    SENTENCE = "{unit} spent ammunition: {rounds} in rounds"

    rounds: int

    def apply(self, world: World) -> None:
        world.units[self.unit].gain(ROUNDS, -self.rounds)

    def flows(self) -> Mapping[str, Fraction]:
        return {ROUNDS: Fraction(-self.rounds)}


class Refilling(Note, frozen=True):
    NAME = "Refilling"
    KNOWN_TO = "owner"

    until: int
    """The turn at whose end the unit is full again."""
    entry: EventNumber


class ResupplyBegun(UnitEvent, frozen=True):
    """A unit halts, or leaves the table, to take on ammunition."""

    TYPE = "resupply.begun"

    until: int
    off_table: bool

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.status |= {RESUPPLYING, OFF_TABLE} if self.off_table else {RESUPPLYING}
        unit.notes.put(Refilling(self.until, world.entry))

    def deed(self) -> str:
        return f"{'left the table' if self.off_table else 'halted'} to take on ammunition"


class Resupplied(UnitEvent, frozen=True):
    """A unit takes on ammunition."""

    TYPE = "ammo.resupplied"

    rounds: Fraction

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        _set_level(unit, FULL)
        unit.status -= {RESUPPLYING, OFF_TABLE}
        unit.notes.drop(Refilling)
        if self.rounds:
            unit.gain(ROUNDS, self.rounds)

    def flows(self) -> Mapping[str, Fraction]:
        return {ROUNDS: self.rounds}

    def deed(self) -> str:
        return f"took on {counted(self.rounds, 'round') if self.rounds else 'full ammunition'}"
