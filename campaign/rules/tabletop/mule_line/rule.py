"""What a line costs, what cuts it, and what comes of that."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import ceil
from random import Random
from typing import Annotated

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Percent, Positive, SideName, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Reads, Rule, acts, advises, answers, checks, obeys
from campaign.kernel.state.pieces import SURRENDERED, Side, Unit
from campaign.kernel.state.positions import Point
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps.table import Line, beside, distance, nearest_on
from campaign.rules.base.terms.fortunes import Surrendered
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.base.terms.map_queries import Supplies, SupplyLine
from campaign.rules.base.terms.reporting import Notices
from campaign.rules.tabletop.mule_line.lines import (
    DESPAIR,
    PROBLEM,
    SKINNERS,
    ArmySurrendered,
    LayLine,
    LineJudged,
    LineLaid,
    figures_in_use,
    line_of,
)
from campaign.rules.tabletop.terms import bases
from campaign.rules.tabletop.terms.bases import in_reach, inches, radius, spot
from campaign.rules.tabletop.terms.outcome import decide
from campaign.rules.tabletop.terms.supply_status import LineOpen
from campaign.rules.tabletop.terms.tactics import Goal, Menace, by_road_toward, commanded, pace
from campaign.text.numbers import show
from campaign.text.prose import counted, listed

_A_RAIDER = 20
"""How many dice of fire a bot would face rather than have its line cut."""


class MuleLine(Rule, frozen=True):
    """An army hangs on a line of mule skinners, and surrenders if cavalry sit across it too long.

    A line takes one of the side's `stock.skinners` for each 5 inches along a road or 1 inch across
    country, and the total is rounded up. One that needs more than the side has is refused. The
    figures of the old line can be used for the new. A side with a `base` must start there.

    **A supply problem.** At the end of each turn a side has a `supply-problem` if hostile `cavalry`
    is astride its line, or if it has no line. A line that no longer comes within `army-reach` of
    the army is no line (House). With `packets`, no new packets pass while the problem lasts.

    **Surrender** (House). Each turn with a problem adds 1 to the side's `stock.despair`, and each
    turn without takes 1 off. At `surrender-at` the army surrenders, and the game ends if no two
    enemies are left.

    **Example.** 30 inches of road take 6 figures, and 4 more inches across country take 4.
    """

    KEY = "mule-line"
    VERSION = 2
    MAPS = ("table",)
    BRINGS = ("tabletop",)
    READS = Reads(kinds=("cavalry",), stock=(SKINNERS, DESPAIR), status=(PROBLEM,))
    AFTER = ("tabletop",)  # A bot moves, and then sees to its line.
    PUBLIC = "road country astride surrender-at verge army-reach army-share exempt"

    road: Annotated[Positive, means("The inches for one figure along a road.")] = 5
    country: Annotated[Positive, means("The inches for one figure across country.")] = 1
    astride: Annotated[
        Amount, means("How many inches from the line cavalry cuts it.", house=True)
    ] = Fraction(1)
    surrender_at: Annotated[Positive, means("The despair that ends an army.", house=True)] = 3
    verge: Annotated[
        Amount, means("How many inches from a road or base a line is on it.", house=True)
    ] = Fraction(1, 2)
    army_reach: Annotated[
        Amount, means("How many inches from the line it serves a unit.", house=True)
    ] = Fraction(12)
    army_share: Annotated[
        Percent, means("How much of the army it must serve; at 0, one unit.", house=True)
    ] = 0
    exempt: Annotated[tuple[SideName, ...], means("Sides that need no line.", house=True)] = ()

    @checks(LayLine)
    def check_line(self, turn: Turn, order: LayLine) -> None:
        world, side = turn.world, turn.world.sides[turn.world.seats[turn.author]]
        if side.base and not in_reach(order.start, world.places[side.base], self.verge):
            raise Refusal(f"the line must start at {side.base}, at {world.places[side.base].at}")
        needed, held = self._figures(world, order.points), side.has(SKINNERS) + figures_in_use(side)
        if needed > held:
            needs = counted(needed, "figure")
            raise Refusal(f"that line needs {needs}, and {side.name} has {show(held)} skinners")
        if problem := self._problem(world, side, order.points):
            turn.warn(problem)

    @obeys(LayLine)
    def lay(self, turn: Turn, order: LayLine) -> Events:
        side = turn.world.sides[turn.world.seats[turn.author]]
        figures = self._figures(turn.world, order.points)
        yield LineLaid(side.name, order.points, figures, figures_in_use(side))

    @acts(Step.SUPPLY)
    def judge_lines(self, turn: Turn) -> Events:
        for side in self._armies(turn.world):
            problem = self._problem(turn.world, side, line_of(side))
            change = Fraction(1) if problem else -min(side.has(DESPAIR), Fraction(1))
            if change or PROBLEM in side.status:
                yield LineJudged(side.name, problem, change)

    @acts(Step.ATTRITION)
    def surrender(self, turn: Turn) -> Events:
        world = turn.world
        for side in self._armies(world):
            if side.has(DESPAIR) >= self.surrender_at:
                yield ArmySurrendered(side.name)
                for unit in world.in_play(side.name):
                    yield Surrendered(unit.name, "the army despaired of its supplies")
        beaten = [side.name for side in world.sides.values() if SURRENDERED in side.status]
        yield from decide(world, beaten, f"{listed(beaten)} surrendered, cut off from supplies")

    @answers(LineOpen)
    def bar_new_stores(self, turn: Turn, question: LineOpen) -> None:
        question.amend(PROBLEM not in question.side.status)
        if line := line_of(question.side):
            question.head = line[-1]

    @answers(Notices)
    def tell_line(self, turn: Turn, question: Notices) -> None:
        side = question.side
        if line := line_of(side):
            stops = " to ".join(f"({point})" for point in line)
            question.answer.append(f"line of {counted(figures_in_use(side), 'figure')}: {stops}")
        elif side.name not in self.exempt:
            question.answer.append("no line is laid")
        if side.has(DESPAIR) and SURRENDERED not in side.status:
            question.answer.append(f"the army surrenders at despair {self.surrender_at}")

    @answers(Supplies)
    def chart_line(self, turn: Turn, question: Supplies) -> None:
        world, side = turn.world, question.side
        if line := line_of(side):
            raider = self._raider(world, side, line)
            cut = raider and nearest_on(raider, [line])
            is_open = not self._problem(world, side, line)
            question.answer.append(SupplyLine("mule-line", None, line[::-1], is_open, cut))

    @answers(Goal)
    def raid_or_guard(self, turn: Turn, question: Goal) -> None:
        world, unit = turn.world, question.unit
        if unit.kind != "cavalry":
            return
        own = line_of(world.sides[unit.side])
        lines = [line_of(s) for s in world.sides.values() if world.hostile(unit.side, s.name)]
        prey = nearest_on(spot(unit), lines)
        raiders = (e for e in bases.enemies(world, unit.side) if _threatens(e, own))
        is_astride = prey and in_reach(unit, prey, self.astride)
        if not is_astride and (raider := bases.nearest(unit, raiders)):
            question.amend(spot(raider))
        elif prey:
            question.amend(prey)

    @answers(Menace)
    def shoot_raiders_first(self, turn: Turn, question: Menace) -> None:
        line = line_of(turn.world.sides[turn.world.seats[turn.author]])
        if _threatens(question.enemy, line):
            question.answer += _A_RAIDER

    @advises
    def follow_the_army(self, turn: Turn, rng: Random) -> Iterator[Order]:
        world, side = turn.world, turn.world.sides[turn.world.seats[turn.author]]
        for unit in sorted(commanded(turn), key=lambda unit: -unit.strength):
            if side.name in self.exempt or self._serves(world, side, line_of(side)):
                return
            start = spot(world.places[side.base] if side.base else unit)
            way = by_road_toward(world, start, spot(unit), self.army_reach / 2)
            yield LayLine(way[0], way[-1], way[1:-1])

    def _armies(self, world: World) -> list[Side]:
        sides = (side for side in world.sides.values() if side.name not in self.exempt)
        return [side for side in sides if world.in_play(side.name)]

    def _figures(self, world: World, line: Line) -> int:
        total = Fraction(0)
        for start, end in pairwise(line):
            paved = bases.table(world).by_road(start, end, self.verge)
            total += distance(start, end) * (paved / self.road + (1 - paved) / self.country)
        return max(ceil(total), 1)

    def _serves(self, world: World, side: Side, line: Line) -> bool:
        army = world.in_play(side.name)
        served = sum(u.strength for u in army if beside(spot(u), line, self.army_reach + radius(u)))
        return served > 0 and 100 * served >= self.army_share * strength_of(army)

    def _raider(self, world: World, side: Side, line: Line) -> Point | None:
        for enemy in bases.enemies(world, side.name):
            if enemy.kind == "cavalry" and beside(spot(enemy), line, self.astride + radius(enemy)):
                return spot(enemy)
        return None

    def _problem(self, world: World, side: Side, line: Line) -> str:
        if not line:
            return "it has no line"
        if self._raider(world, side, line):
            return "hostile cavalry is astride the line"
        if self._serves(world, side, line):
            return ""
        return f"the line does not come within {inches(self.army_reach)} of the army"


def _threatens(enemy: Unit, line: Line) -> bool:
    return enemy.kind == "cavalry" and beside(spot(enemy), line, pace(enemy))
