"""A unit that rests collects its stragglers."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Positive, Troops, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Rule, acts, advises, answers, checks, obeys
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.areas.terms.day import require_switch, spent_on
from campaign.rules.base.terms.fortunes import Gain
from campaign.rules.base.terms.reporting import Remarks


class Recover(Order, frozen=True):
    """Put these units first for recovery, from now on. The latest order has the first claim."""

    VERB = "recover"
    PHRASES = ("recover {units} [first]",)
    OUT_OF_TURN = True

    units: Troops


class Favoured(Note, frozen=True):
    NAME = "Favoured"
    KNOWN_TO = "owner"

    claim: EventNumber
    """The event that made it. The latest wins."""


class FavourShown(UnitEvent, frozen=True):
    """A unit is given first claim to recover."""

    TYPE = "area.recovery-planned"
    SENTENCE = "{unit} was ordered to recover"
    PRIVATE = True

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Favoured(world.entry))


class Recovered(Gain, frozen=True):
    """A unit that has rested regains steps."""

    TYPE = "area.recovered"
    DEED = "rested and recovered {gained} SP"


class AreaRecovery(Rule, frozen=True):
    """With `recovery`, one rested unit of each side in each area regains 1 SP as the day ends.

    It must not have moved, attacked normally or retreated that day, and it never gets back to its
    `full` strength. Skirmishing, defending and being out of supply do not prevent it.

    House: nor does digging in, or being held up by a last stand. The unit is the one last named by
    `recover`, or else the one that is furthest below full strength, or else the first listed.

    **Example.** Two regiments of 4 SP rest in separate areas, at 2 and 3. The first rises to 3. The
    second stays at 3, since 4 would be its full strength.
    """

    KEY = "area-recovery"
    MAPS = ("network",)
    BRINGS = ("area-days",)
    PUBLIC = "recovery recovery-steps"

    recovery: Annotated[bool, means("Whether this house rule is played.")] = False
    recovery_steps: Annotated[Positive, means("The SP that a unit regains in a day.")] = 1

    @checks(Recover)
    def check_favour(self, turn: Turn, order: Recover) -> None:
        require_switch(self.recovery, "recovery")

    @obeys(Recover)
    def favour(self, turn: Turn, order: Recover) -> Events:
        return map(FavourShown, reversed(order.units))

    @acts(Step.ATTRITION)
    def recover(self, turn: Turn) -> Events:
        camps: dict[tuple[str, str], list[Unit]] = {}
        for unit in turn.world.in_play() if self.recovery else ():
            if _room(unit) and spent_on(unit) not in ("moved", "attacked", "retreated"):
                camps.setdefault((unit.side, str(unit.at)), []).append(unit)
        for units in camps.values():
            unit = max(units, key=lambda each: (_claim(each), _room(each)))
            yield Recovered(unit.name, min(self.recovery_steps, _room(unit)))

    @answers(Remarks)
    def tell_room(self, turn: Turn, question: Remarks) -> None:
        if self.recovery and _room(question.unit):
            first = ", and is favoured" if _claim(question.unit) else ""
            question.answer.append(f"can recover to {question.unit.full - 1}{first}")

    @advises
    def mend_armour_first(self, turn: Turn, rng: Random) -> Iterator[Order]:
        for unit in turn.world.commanded_by(turn.author) if self.recovery else ():
            if unit.kind == "armour" and _room(unit) and not _claim(unit):
                yield Recover((unit.name,))


def _room(unit: Unit) -> int:
    return max(unit.full - 1 - unit.strength, 0)


def _claim(unit: Unit) -> int:
    return (unit.notes.get(Favoured) or Favoured(0)).claim
