"""Entrenchment, combined arms and artillery."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from campaign.errors import Refusal
from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Count, Troops, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Reads, Rule, advises, answers, checks, obeys, reacts
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.areas.terms.battles import ToHit
from campaign.rules.areas.terms.day import UnitSpent, impulses, in_hand, is_fresh, require_fresh
from campaign.rules.base.terms.moving import Relocated

ENTRENCHED = "entrenched"


class Entrench(Order, frozen=True):
    """Spend the day digging in. The units must be fresh, with no enemy in their area."""

    VERB = "entrench"
    PHRASES = ("entrench {units}", "dig in {units}")

    units: Troops


class DugIn(UnitEvent, frozen=True):
    """A unit entrenches."""

    TYPE = "area.dug-in"
    DEED = "dug in"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(ENTRENCHED)


class LeftTrenches(UnitEvent, frozen=True):
    """A unit is no longer entrenched."""

    TYPE = "area.left-trenches"
    SENTENCE = "{unit} left its trenches"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.discard(ENTRENCHED)


class AreaModifiers(Rule, frozen=True):
    """Entrenchment, combined arms and artillery modify the dice of a normal attack. It is House.

    Attack dice at an `entrenched` defender are 1 worse. A unit digs in by `entrench`, which makes
    it `moved` but does not prevent `recovery`, and it stays entrenched until it leaves the area.

    `armour` fires 1 better with `infantry` beside it in the battle. With `artillery` beside it, any
    other kind fires 1 better. Both hold in attack and in defence, for as long as the supporting
    unit has strength left. None of the three counts in a skirmish.

    **Example.** Armour, which hits on 1-4, attacks with infantry and artillery. It hits on 1-6, or
    on 1-5 if its target is entrenched.
    """

    KEY = "area-modifiers"
    MAPS = ("network",)
    BRINGS = ("area-attacks",)
    READS = Reads(kinds=("infantry", "armour", "artillery"), status=(ENTRENCHED,))
    PUBLIC = "entrenchment combined-arms artillery"

    entrenchment: Annotated[
        Count, means("Added to attack dice at an entrenched unit.", house=True)
    ] = 1
    combined_arms: Annotated[
        Count, means("Taken off the dice of armour that has infantry with it.", house=True)
    ] = 1
    artillery: Annotated[
        Count, means("Taken off the dice of other kinds that have artillery with them.", house=True)
    ] = 1

    @answers(ToHit)
    def modify(self, turn: Turn, question: ToHit) -> None:
        kind, kinds = question.unit.kind, question.kinds
        if self.combined_arms and kind == "armour" and "infantry" in kinds:
            question.amend(question.answer + self.combined_arms, "combined arms")
        if self.artillery and kind != "artillery" and "artillery" in kinds:
            question.amend(question.answer + self.artillery, "artillery")
        if self.entrenchment and question.is_attacking and ENTRENCHED in question.target.status:
            question.amend(question.answer - self.entrenchment, "target entrenched")

    @checks(Entrench)
    def check_entrench(self, turn: Turn, order: Entrench) -> None:
        for unit in (turn.world.units[name] for name in order.units):
            if ENTRENCHED not in unit.status:
                require_fresh(unit)
                if turn.world.enemy_at(unit.at, unit.side):
                    raise Refusal(f"{unit.name} cannot dig in with the enemy in {unit.at}")

    @obeys(Entrench)
    def entrench(self, turn: Turn, order: Entrench) -> Events:
        for name in order.units:
            if ENTRENCHED not in turn.world.units[name].status:
                yield DugIn(name)
                yield UnitSpent(name, "dug in")

    @reacts(Relocated)
    def leave_trenches(self, turn: Turn, relocated: Relocated) -> Events:
        if ENTRENCHED in turn.world.units[relocated.unit].status:
            yield LeftTrenches(relocated.unit)

    @advises
    def dig_if_idle(self, turn: Turn, rng: Random) -> Iterator[Order]:
        world = turn.world
        idle = tuple(
            unit.name
            for unit in filter(is_fresh, world.commanded_by(turn.author))
            if ENTRENCHED not in unit.status and not world.enemy_at(unit.at, unit.side)
        )
        if idle and in_hand(world).round == impulses(turn):
            yield Entrench(idle)
