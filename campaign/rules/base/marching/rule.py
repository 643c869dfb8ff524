"""The rule itself: its options, its orders, and what it tells of a march."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from math import ceil
from random import Random
from typing import Annotated, Any, Literal

from msgspec import field, structs

from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Count, Word, means, written_as
from campaign.kernel.order import Order
from campaign.kernel.rule import Objection, Reads, Rule, acts, advises, answers, checks, obeys
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import LAND_MAPS, land_map
from campaign.maps.measures import Plainly
from campaign.rules.base.bot.plan import plan_marches
from campaign.rules.base.marching import by_miles, by_roads, checking
from campaign.rules.base.terms.by_kind import DEFAULT, NEVER, MaybeByKind, exact, filled, for_kind
from campaign.rules.base.terms.cells import name_of, position_of
from campaign.rules.base.terms.fighting import BattleOdds, Sheltered
from campaign.rules.base.terms.ground import enemy_troops, goes_by_road
from campaign.rules.base.terms.map_queries import WayAhead
from campaign.rules.base.terms.moving import (
    PLAIN,
    Hold,
    Holding,
    HoldOrdered,
    March,
    Move,
    Pace,
    bound_there,
)
from campaign.rules.base.terms.planning import Chances
from campaign.rules.base.terms.reporting import Remarks, StandingOrders
from campaign.rules.base.terms.routes import (
    check_order,
    column_of,
    restated,
    set_out,
    still_to_go,
    timetable,
    warn_of_setbacks,
)
from campaign.rules.base.terms.sight import USUAL_MILES
from campaign.rules.base.terms.speed import Gait, Speed, UsualGait
from campaign.rules.base.terms.ways import Passage

Days = Amount | Literal["never"]

_MOST_SPELLS = 28


class Marching(Rule, frozen=True, dict=True):
    """Units march from place to place, or from cell to cell. All of this rule is House.

    A move takes the quickest way, and where two tie, the road listed first. It stands until it is
    done or replaced. All sides march at once, so it never matters who wrote first. A unit stops for
    the turn on coming to enemy troops, unless its side overruns them (see `battles`).

    **By roads.** With no `speed`, a unit goes `pace` roads or cells a turn. A road that costs more
    than it has left takes it into the next turn. Until the whole road is behind it, the unit counts
    as being where it set out, and keeps what it has done even if it holds. Units keep together if
    their order ends in `together`. Hostile forces that take one road from opposite ends meet where
    the weaker set out. If they are equal, the one listed first gives way on a d6 of 1-3.

    **By the mile.** With `speed`, time runs evenly through the turn. A unit can stand anywhere on
    a road, and hostile forces stop where they come together, head on or overtaken. One that is told
    to `evade`, and is marching when it meets the enemy on a road, falls back at once and stops
    nobody. Units named in one order that start together stay together, at the speed of the slowest.

    **Going.** Speed is multiplied by the `going` of the road's kind or, off the roads of a grid, of
    the terrain entered. By roads, the cost is divided by it and rounded up. A river with no road
    across takes `ford` days more, or that many roads. On a grid a unit is always in a cell, and
    keeps its progress toward the next.

    **Example.** Foot at 12 miles a day leave for a town 36 miles off, as enemy cavalry at 24 leave
    it. They meet at the end of the first day, 12 miles out.
    """

    KEY = "marching"
    VERSION = 2
    MAPS = LAND_MAPS
    BRINGS = ("detachments", "forces")
    DICE = {"meeting": 6}
    READS = Reads(kinds=("cavalry", DEFAULT))
    PUBLIC = "pace speed going ford"

    pace: Annotated[
        Count | dict[Word, Count],
        means("Roads a turn, for all or by kind; `default` is for the rest."),
    ] = {}
    speed: Annotated[
        MaybeByKind, means("Statute miles a day, for all or by kind. It takes the place of `pace`.")
    ] = None
    going: Annotated[
        Any,
        written_as(dict[Word, Amount | dict[Word, Amount]]),
        means(
            "A factor by kind of road or terrain: 1 if not listed, and 0 bars the way. For one "
            "kind of unit, write `cavalry: {forest: 0.25}` or `forest: {cavalry: 0.25}`."
        ),
    ] = field(default_factory=dict)
    ford: Annotated[
        Any,
        written_as(Days | dict[Word, Days]),
        means("Days more to cross a river where no road does, for all or by kind; or `never`."),
    ] = Fraction(1)

    def __post_init__(self) -> None:
        pace = {DEFAULT: 1, "cavalry": 2} | self.pace if isinstance(self.pace, dict) else self.pace
        structs.force_setattr(self, "pace", pace)
        structs.force_setattr(self, "speed", filled(self.speed, {DEFAULT: 12}))
        structs.force_setattr(self, "going", exact(self.going))
        structs.force_setattr(self, "ford", filled(self.ford, {DEFAULT: 1}))

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        return checking.objections(scenario, by_the_mile=self.speed is not None)

    def warnings(self, scenario: Scenario) -> Iterator[Objection]:
        return checking.warnings(scenario, self.going)

    @checks(Move)
    def check_move(self, turn: Turn, order: Move) -> None:
        warn_of_setbacks(turn, order, check_order(turn, order))

    @obeys(Move)
    def move(self, turn: Turn, order: Move) -> Events:
        return set_out(turn, order)

    @obeys(Hold)
    def hold(self, turn: Turn, order: Hold) -> Events:
        for name in order.units:
            if goes_by_road(turn, turn.world.units[name]):
                yield HoldOrdered(name)

    @answers(Pace, first=True)
    def pace_by_kind(self, turn: Turn, question: Pace) -> None:
        """By the mile, all that counts is whether it is more than 0."""
        if goes_by_road(turn, unit := question.unit):
            if self.speed is None:
                question.answer = for_kind(self.pace, unit.kind)
            else:
                question.answer = int(for_kind(self.speed, unit.kind) > 0)

    @answers(Speed, first=True)
    def speed_by_kind(self, turn: Turn, question: Speed) -> None:
        if self.speed is not None and goes_by_road(turn, unit := question.unit):
            question.amend(self._speed(unit.kind, question.going))

    @answers(UsualGait, first=True)
    def gait_by_kind(self, turn: Turn, question: UsualGait) -> None:
        kind = question.kind
        speed = None if self.speed is None else for_kind(self.speed, kind)
        factors = tuple((going, self._factor(kind, going)) for going in question.goings)
        ford = for_kind(self.ford, kind)
        question.amend(Gait(speed, factors, None if ford == NEVER else ford))

    @answers(Passage, first=True)
    def bar_supplies(self, turn: Turn, question: Passage) -> None:
        """Supplies go wherever the usual sort of unit can."""
        tables = (each for each in self.going.values() if isinstance(each, dict))
        words = [*self.going, *(word for table in tables for word in table)]
        barred = frozenset(word for word in words if not self._factor(DEFAULT, word))
        question.amend(
            Plainly(self.speed is not None, barred, for_kind(self.ford, DEFAULT) != NEVER)
        )

    @acts(Step.MOVEMENT)
    def march(self, turn: Turn) -> Events:
        if self.speed is None:
            return by_roads.march(turn)
        return by_miles.march(turn, self._spells(turn))

    @answers(Remarks)
    def tell_destination(self, turn: Turn, question: Remarks) -> None:
        world, unit = turn.world, question.unit
        if march := unit.notes.get(March):
            told = f"marching on {name_of(world, march.route[-1])}, {still_to_go(turn, unit)} off"
            if self.speed is not None and (
                due := timetable(turn, column_of(world, unit), march.route)
            ):
                told += f", due {world.scenario.calendar.when(world.completed + ceil(due[-1]))}"
            question.answer.append(told)

    @answers(Chances)
    def tell_odds(self, turn: Turn, question: Chances) -> None:
        if isinstance(order := question.order, Move):
            side, at = turn.world.seats[turn.author], position_of(turn.world, order.to)
            ours, enemies = bound_there(turn, at, order.units), enemy_troops(turn, at, side)
            if theirs := [unit for unit in enemies if not turn.ask(Sheltered(False, unit)).answer]:
                question.answer += filter(None, [turn.ask(BattleOdds("", ours, theirs)).answer])

    @answers(WayAhead)
    def chart_the_march(self, turn: Turn, question: WayAhead) -> None:
        if march := question.unit.notes.get(March):
            question.amend([*march.route])

    @answers(StandingOrders)
    def restate(self, turn: Turn, question: StandingOrders) -> None:
        unit = question.unit
        question.answer += restated(turn, unit, Move, PLAIN)
        if Holding in unit.notes and goes_by_road(turn, unit):
            question.answer.append(Hold((unit.name,)))

    @advises
    def advance(self, turn: Turn, rng: Random) -> Iterator[Order]:
        return plan_marches(turn, rng)

    @cached_property
    def _speed(self) -> Callable[[str, str], Fraction]:
        return cache(lambda kind, going: for_kind(self.speed, kind) * self._factor(kind, going))

    def _factor(self, kind: str, going: str) -> Fraction:
        """The most particular figure, whichever way round the table is written."""
        for outer, inner in (kind, going), (going, kind), (going, DEFAULT), (DEFAULT, going):
            entry = self.going.get(outer)
            if isinstance(entry, dict) and inner in entry:
                return Fraction(entry[inner])
            if isinstance(entry, Fraction) and (outer, inner) == (going, DEFAULT):
                return entry
        return Fraction(1)

    def _spells(self, turn: Turn) -> int:
        """Troops look about each day. Under fog, as often as the fastest pass out of sight.

        It goes by the rules alone, or it would betray how fast an unseen enemy is moving.
        """
        world, a_day = turn.world, Fraction(1)
        if world.fogged:
            fastest = max(self.speed.values()) if isinstance(self.speed, dict) else self.speed
            a_day = max(fastest / (land_map(world).cell_miles or USUAL_MILES), a_day)
        return min(ceil(world.scenario.calendar.days * ceil(a_day)), _MOST_SPELLS)
