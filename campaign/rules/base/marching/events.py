"""What happens on the march, short of reaching somewhere."""

from fractions import Fraction

from msgspec import structs

from campaign.kernel.events import UnitEvent
from campaign.kernel.state.positions import Between
from campaign.kernel.state.world import World
from campaign.rules.base.terms.moving import March


class Toiled(UnitEvent, frozen=True):
    """Part of a road that counts as several. The unit is still where it set out from."""

    TYPE = "unit.toiled"
    ACTION = "move"
    DEED = "toiled along the hard road to {toward}"

    toward: str

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.last_moved = world.turn
        if march := unit.notes.get(March):
            unit.notes.put(structs.replace(march, progress=march.progress + 1))


class Advanced(UnitEvent, frozen=True):
    """A unit gains ground toward the next place or cell, but is still in the one it is leaving."""

    TYPE = "unit.advanced"
    ACTION = "move"
    SENTENCE = "{unit} gained ground toward {toward}"

    toward: str
    progress: Fraction
    """All that is now behind it: in roads or, by the mile, as a share of the step."""

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.last_moved = world.turn
        if march := unit.notes.get(March):
            unit.notes.put(structs.replace(march, progress=self.progress))


class TookTheRoad(UnitEvent, frozen=True):
    """A unit that marches by the mile leaves a place, and no longer guards it."""

    TYPE = "unit.took-the-road"
    SENTENCE = "{unit} left {start} by the road to {toward}"

    start: str
    toward: str

    def apply(self, world: World) -> None:
        world.put(world.units[self.unit], Between(self.start, self.toward, Fraction(0), True))


class Halted(UnitEvent, frozen=True):
    """A march stops short: for this turn, or for good."""

    TYPE = "march.halted"
    DEED = "halted: {why}"

    why: str
    abandoned: bool = False

    def apply(self, world: World) -> None:
        if self.abandoned:
            world.units[self.unit].notes.drop(March)
