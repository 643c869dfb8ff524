"""What forced marches do to troops: the days are counted, and stragglers fall out."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import structs

from campaign.kernel.events import UnitEvent
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fortunes import Gain, Loss
from campaign.text.prose import counted

STRAGGLERS = "stragglers"


class Exertion(Note, frozen=True):
    NAME = "Exertion"
    KNOWN_TO = "owner"

    days: Fraction
    """All the days that the unit has spent in forced marches."""
    turn: int
    """The last turn of them."""
    entry: EventNumber = 0


class Pressed(UnitEvent, frozen=True):
    """A unit makes a forced march, and its days of them are counted."""

    TYPE = "march.forced"
    ACTION = "forced-march"
    SENTENCE = "{unit} had made forced marches for {days} days"

    days: Fraction

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Exertion(self.days, world.turn, world.entry))


class StrainShared(UnitEvent, frozen=True):
    """A unit takes on the days of forced march of the troops who are joining it."""

    TYPE = "march.strain-shared"
    SENTENCE = "{unit} took in troops who had made forced marches for {days} days"

    days: Fraction

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.notes.put(structs.replace(strain(unit), days=self.days))


class Straggled(Loss, frozen=True):
    """A forced march leaves stragglers behind."""

    TYPE = "unit.straggled"
    ACTION = "forced-march"

    def apply(self, world: World) -> None:
        super().apply(world)
        world.units[self.unit].gain(STRAGGLERS, self.lost)

    def flows(self) -> Mapping[str, Fraction]:
        return {STRAGGLERS: Fraction(self.lost)}

    def deed(self) -> str:
        return f"left {counted(self.lost, 'straggler')} behind on the forced march"


class Rejoined(Gain, frozen=True):
    """Stragglers come in to a unit that rests."""

    TYPE = "stragglers.rejoined"

    def apply(self, world: World) -> None:
        super().apply(world)
        unit = world.units[self.unit]
        unit.gain(STRAGGLERS, -self.gained)
        unit.full = max(unit.full, unit.strength)

    def flows(self) -> Mapping[str, Fraction]:
        return {STRAGGLERS: Fraction(-self.gained)}

    def deed(self) -> str:
        return f"rested, and {counted(self.gained, 'straggler')} came in"


def strain(unit: Unit) -> Exertion:
    return unit.notes.get(Exertion) or Exertion(Fraction(0), 0)
