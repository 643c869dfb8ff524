"""Reinforcements come from a pool, a little early or a little late."""

from typing import Annotated

from msgspec import Meta

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Count, means
from campaign.kernel.rule import Reads, Rule, acts, answers
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.areas.terms.day import impulses_until_due, in_hand
from campaign.rules.base.terms.fortunes import Arrived, Arrives
from campaign.rules.base.terms.reporting import Notices
from campaign.text.prose import listed

ARRIVAL = "arrival"
CONDITIONAL = "conditional"


class Pooled(Note, frozen=True):
    """The unit has rolled to enter, and failed."""

    NAME = "Pooled"
    KNOWN_TO = "owner"


class Delayed(UnitEvent, frozen=True):
    """A reinforcement fails its roll to enter, and stays in the pool."""

    TYPE = "area.delayed"
    DEED = "stayed in the pool of reinforcements in impulse {impulse}"

    impulse: int

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Pooled())


class AreaReinforcements(Rule, frozen=True):
    """With `variable-reinforcements`, a unit enters on a die roll, on average when it is due.

    A unit joins the pool one impulse before it is due. Before each impulse of its side it rolls a
    d10, and enters on 1-5. Units tagged `conditional` keep their schedule.

    House: impulses are counted for the unit's own side. One that is due in the very first has no
    earlier impulse to roll in, and so comes one late on average; tag it `conditional` to be sure.

    **Example.** A regiment is due in the first impulse of day 2. It rolls 8 in the last impulse of
    day 1 and 6 in the first of day 2. In the second it rolls 5, and enters one impulse late.
    """

    KEY = "area-reinforcements"
    MAPS = ("network",)
    BRINGS = ("area-days",)
    DICE = {ARRIVAL: 10}
    READS = Reads(tags=(CONDITIONAL,))
    PUBLIC = "variable-reinforcements pool-lead enters-on"

    variable_reinforcements: Annotated[bool, means("Whether this house rule is played.")] = False
    pool_lead: Annotated[Count, means("How many impulses early a unit joins the pool.")] = 1
    enters_on: Annotated[
        int, Meta(ge=1, le=10), means("The highest face on which a pooled unit enters.")
    ] = 5

    def _varies(self, unit: Unit) -> bool:
        return self.variable_reinforcements and CONDITIONAL not in unit.tags

    @answers(Arrives)
    def only_from_the_pool(self, turn: Turn, question: Arrives) -> None:
        if self._varies(question.unit):
            question.amend(False)

    @acts(Step.ARRIVALS)
    def roll_for_the_pool(self, turn: Turn) -> Events:
        impulse = in_hand(turn.world)
        for unit in turn.world.units.values():
            is_awaited = unit.arrives is not None and unit.side == impulse.side
            if (
                is_awaited
                and self._varies(unit)
                and impulses_until_due(turn, unit) <= self.pool_lead
            ):
                roll = turn.roll(ARRIVAL, unit, low=unit.side)
                enters = roll.total <= self.enters_on
                event = Arrived(unit.name, unit.at) if enters else Delayed(unit.name, impulse.round)
                yield event.because(roll.entry)

    @answers(Notices)
    def tell_the_pool(self, turn: Turn, question: Notices) -> None:
        awaited = (unit for unit in turn.world.units.values() if unit.arrives is not None)
        pool = [u.name for u in awaited if u.side == question.side.name and Pooled in u.notes]
        if pool:
            question.answer.append(f"in the pool, to enter on 1-{self.enters_on}: {listed(pool)}")
