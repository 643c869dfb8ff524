"""What other rules may ask or amend about rations."""

from fractions import Fraction

from campaign.kernel.events import UnitEvent
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fortunes import HUNGRY
from campaign.text.prose import counted

RATIONS = "rations"


class Eats(Question[Fraction]):
    """How many rations does this whole unit eat in a day?"""

    unit: Unit


class Carries(Question[Fraction]):
    """How many rations can this whole unit carry?"""

    unit: Unit


class DaysOfFood(Question[Fraction | None]):
    """How long could this unit live on its load and its group's? With no answer, it needs none."""

    unit: Unit


class WentHungry(UnitEvent, frozen=True):
    """A unit has had less than it needed this turn."""

    TYPE = "unit.went-hungry"

    days: Fraction
    """How many days' worth it lacked."""
    where: str
    """`at Minsk`, or `18 miles short of Minsk`."""

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(HUNGRY)

    def deed(self) -> str:
        return f"went hungry {self.where}, lacking food for {counted(self.days, 'day')}"
