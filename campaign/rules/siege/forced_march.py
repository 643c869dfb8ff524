"""Forced marches and stragglers."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, inf
from random import Random
from typing import Annotated

from campaign.errors import Refusal
from campaign.kernel.dice import MOST_DICE
from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Count, Positive, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Reads, Rule, acts, advises, answers, checks, obeys
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import LAND_MAPS
from campaign.rules.base.terms.fortunes import has_rested
from campaign.rules.base.terms.ground import BESIEGED, land_units
from campaign.rules.base.terms.merging import Merging
from campaign.rules.base.terms.moving import PLAIN, March, MarchOrder, Move, Pace
from campaign.rules.base.terms.planning import Chances
from campaign.rules.base.terms.reporting import Remarks, StandingOrders
from campaign.rules.base.terms.routes import (
    check_order,
    column_of,
    restated,
    set_out,
    timetable,
    warn_of_setbacks,
)
from campaign.rules.base.terms.speed import IsForced, Speed
from campaign.rules.base.terms.stock import MayTransfer
from campaign.rules.siege.terms.sieges import holds, shut_in
from campaign.rules.siege.terms.stragglers import (
    STRAGGLERS,
    Pressed,
    Rejoined,
    Straggled,
    StrainShared,
    strain,
)
from campaign.text.numbers import show

FORCED = "forced"


class ForceMarch(MarchOrder, frozen=True):
    """March faster, at the risk of stragglers. The order stands until it is done or replaced."""

    VERB = "force-march"
    SETS = "course"
    PHRASES = (
        "force march {units} to {to} [via {via}] [{together}]",
        "force-march {units} to {to} [via {via}] [{together}]",
        "forced march {units} to {to} [via {via}] [{together}]",
    )


class ForcedMarch(Rule, frozen=True):
    """A forced march goes `extra` roads further, or `factor` times as fast, and sheds stragglers.

    For each whole week of it, each element rolls a d10 and straggles on a 1, before any battle.
    Every turn that a unit begins on a forced march counts in full. Days short of a week are carried
    over, even to a later march.

    Stragglers are kept in the unit's `stock.stragglers`. House: they rejoin after a whole turn in
    which it is in supply, and neither marches, fights nor is besieged. A unit whose every element
    straggles is destroyed.

    **Example.** 10 elements force march for a week, and two of their dice show 1. 8 arrive, and
    after a turn's rest there are 10 again.
    """

    KEY = "forced-march"
    VERSION = 2
    MAPS = LAND_MAPS
    BRINGS = ("marching",)
    DICE = {"straggling": 10}
    READS = Reads(stock=(STRAGGLERS,))
    AFTER = ("marching",)
    PUBLIC = "extra factor week straggles-on rejoin"

    extra: Annotated[Count, means("Roads added to the pace.", house=True)] = 1
    factor: Annotated[
        Amount, means("What the speed is multiplied by, where there is one.", house=True)
    ] = Fraction(3, 2)
    week: Annotated[Positive, means("The days of forced march between rolls.")] = 7
    straggles_on: Annotated[Count, means("The highest d10 on which an element straggles.")] = 1
    rejoin: Annotated[bool, means("Whether stragglers come back.", house=True)] = True

    @checks(ForceMarch)
    def check_march(self, turn: Turn, order: ForceMarch) -> None:
        plans = check_order(turn, order)
        for unit in (turn.world.units[name] for name in order.units):
            if not self._can_be_rolled_for(turn.world, unit):
                raise Refusal(f"{unit.name} would pass the limit of {MOST_DICE:,} dice in a turn")
        warn_of_setbacks(turn, order, plans)

    @obeys(ForceMarch)
    def force_march(self, turn: Turn, order: ForceMarch) -> Events:
        return set_out(turn, order, FORCED)

    @answers(Chances)
    def tell_odds(self, turn: Turn, question: Chances) -> None:
        if isinstance(order := question.order, ForceMarch):
            question.answer += turn.ask(Chances([], Move(order.units, order.to, order.via))).answer

    @answers(Pace)
    def step_out(self, turn: Turn, question: Pace) -> None:
        if question.answer and self._is_forcing(turn, question.unit):
            question.amend(question.answer + self.extra, "a forced march")

    @answers(Speed)
    def press_on(self, turn: Turn, question: Speed) -> None:
        if question.answer and self._is_forcing(turn, question.unit):
            question.amend(question.answer * self.factor, "a forced march")

    @answers(IsForced, first=True)
    def tell_if_forced(self, turn: Turn, question: IsForced) -> None:
        world, unit = turn.world, question.unit
        question.amend(self._is_forcing(turn, unit) or 0 < strain(unit).turn == world.turn)

    @acts(Step.ORDERS)
    def count_the_days(self, turn: Turn) -> Events:
        world = turn.world
        for unit in world.in_play():
            march = unit.notes.get(March)
            if march and self._is_forcing(turn, unit) and turn.ask(Pace(0, unit)).answer:
                days = strain(unit).days + world.scenario.calendar.days
                yield Pressed(unit.name, days).because(march.order)

    @acts(Step.MOVEMENT)
    def straggle(self, turn: Turn) -> Events:
        world = turn.world
        for unit in (unit for unit in world.in_play() if strain(unit).turn == world.turn):
            days = strain(unit).days
            for _ in range(days // self.week - (days - world.scenario.calendar.days) // self.week):
                if unit.in_play:
                    roll = turn.roll(
                        "straggling",
                        unit,
                        unit.strength,
                        because=strain(unit).entry,
                        high=unit.side,
                    )
                    if lost := sum(face <= self.straggles_on for face in roll.faces):
                        yield Straggled(unit.name, lost).because(roll.entry)

    @acts(Step.ATTRITION)
    def come_in(self, turn: Turn) -> Events:
        for unit in land_units(turn) if self.rejoin else ():
            stragglers = int(unit.has(STRAGGLERS))
            if stragglers and has_rested(turn.world, unit) and not shut_in(turn.world, unit):
                yield Rejoined(unit.name, stragglers)

    @answers(Merging)
    def shed_no_days(self, turn: Turn, question: Merging) -> None:
        days, hosts = strain(question.unit).days, strain(question.host).days
        if days % self.week > hosts % self.week:
            question.answer.append(StrainShared(question.host.name, days))

    @answers(MayTransfer)
    def stragglers_stay(self, turn: Turn, question: MayTransfer) -> None:
        if question.item == STRAGGLERS:
            question.amend(False, "stragglers rejoin only the unit that they fell out of")

    @answers(Remarks)
    def tell_strain(self, turn: Turn, question: Remarks) -> None:
        if self._is_forcing(turn, question.unit):
            question.answer.append("by forced marches")
        if days := strain(question.unit).days % self.week:
            question.answer.append(f"{show(days)} of {self.week} days toward a roll for stragglers")

    @answers(StandingOrders)
    def restate(self, turn: Turn, question: StandingOrders) -> None:
        question.answer += restated(turn, question.unit, ForceMarch, FORCED)

    @advises
    def hurry(self, turn: Turn, rng: Random) -> Iterator[Order]:
        """Force the pace to relieve a siege, or to arrive before the campaign ends."""
        world = turn.world
        turns_left = (world.scenario.calendar.turns or inf) - world.turn + 1
        for unit in world.commanded_by(turn.author):
            if not (march := unit.notes.get(March)) or march.manner != PLAIN:
                continue
            goal = world.place_at(march.route[-1])
            due = timetable(turn, column_of(world, unit), march.route)
            if goal and due and due[-1] > 1:
                is_relief = BESIEGED in goal.status and holds(world, unit.side, goal)
                if is_relief or due[-1] > turns_left:
                    yield from restated(turn, unit, ForceMarch, PLAIN)

    def _is_forcing(self, turn: Turn, unit: Unit) -> bool:
        if order := turn.scratch.get(MarchOrder, {}).get(unit.name):
            return isinstance(order, ForceMarch)
        # A unit may have outgrown the limit on dice since it was given the order.
        march = unit.notes.get(March)
        return bool(march and march.manner == FORCED and self._can_be_rolled_for(turn.world, unit))

    def _can_be_rolled_for(self, world: World, unit: Unit) -> bool:
        return unit.strength * ceil(world.scenario.calendar.days / self.week) <= MOST_DICE
