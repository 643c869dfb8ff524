"""Attacks and overruns on the odds table."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Annotated, Literal

from msgspec import field

from campaign.errors import Refusal
from campaign.kernel.events import Event, Events, UnitEvent
from campaign.kernel.fields import Amount, means
from campaign.kernel.rule import Objection, Reads, Rule, answers, checks, obeys
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.turn import Rehearsal, Turn
from campaign.maps.grids import hex_distance
from campaign.rules.base.terms.fighting import commanders
from campaign.rules.base.terms.map_queries import Prospects
from campaign.rules.base.terms.moving import Relocated
from campaign.rules.base.terms.planning import Chances
from campaign.rules.hexes.terms.counters import mobility, rating
from campaign.rules.hexes.terms.front import front_of
from campaign.rules.hexes.terms.ground import ground_of
from campaign.rules.hexes.terms.orders import Attack, Overrun, aim, defended_hex, offer_targets
from campaign.rules.hexes.terms.phases import (
    Stage,
    activity,
    check_stage,
    enter_stage,
    moving_stage,
    note_activity,
    points_left,
)
from campaign.rules.hexes.terms.strikes import (
    Overran,
    check_party,
    defenders,
    disrupt,
    party,
    power,
    suffer,
    veto,
)
from campaign.rules.hexes.terms.tables import (
    Column,
    Result,
    Table,
    column,
    house_table,
    objections_to,
    read_result,
)
from campaign.text.numbers import LARGEST, show

_MOST_ROLLS = 20
"""Scripted dice could show `NR` for ever."""

_ODDS = {
    "1:2": "A2   A1r1 A1   A1   NR   A1D1",
    "1:1": "A1r1 A1   A1   NR   A1D1 Dr1",
    "2:1": "A1   A1D1 NR   Dr1  Dr1  D1r1",
    "3:1": "A1D1 NR   Dr1  Dr2  D1r1 D1r2",
    "4:1": "NR   Dr1  Dr2  D1r1 D1r2 D2r2",
    "5:1": "Dr1  Dr2  D1r1 D1r2 D2r2 D2r2",
    "7:1": "D1r1 D1r2 D2r2 D2r2 D2r3 D3r3",
}


class Attacked(UnitEvent, frozen=True):
    """A unit takes part in an attack on a hex."""

    TYPE = "unit.attacked-hex"
    DEED = "attacked {at}"

    at: str

    def apply(self, world: World) -> None:
        note_activity(world, self.unit, attacked=self.at)


class CombatResolved(Event, frozen=True):
    """The odds, the roll and the result of an attack or an overrun.

    Seen by the commanders on both sides.
    """

    TYPE = "hex.combat-resolved"
    NEWS = "At {at}, {side} rolled {roll} at {odds}: {result}"

    side: str
    at: str
    odds: str
    roll: int
    result: str


class Advanced(Relocated, frozen=True):
    """An attacker advances into the hex that it has cleared."""

    TYPE = "unit.advanced-into-hex"
    DEED = "advanced into {to}"


class HexCombat(Rule, frozen=True):
    """Attacks and overruns are settled on an odds table. It is House, but for `no-result`.

    The stats `attack` and `defence` fall in step with a unit's `strength`, and are equal to it if
    they are not given. The odds are rounded down to a column, which the terrain's `shift` moves to
    the left; odds off the table use its end. A result has steps lost and hexes of retreat for the
    attacker, the defender or both: `A1`, `Dr2`, `A1D2r1`. `E` in place of the steps is all of them,
    `DG` disrupts the defenders, and `NR` is no result.

    In the combat phase each unit attacks once and each hex is attacked once. Units named in the
    order that cannot take part stay out. If the hex is cleared, the attackers advance into it in
    the order named, as far as the ground and the stacking limit allow.

    An overrun is made by one unit, once in a player turn, for the cost of entering the hex and
    `overrun-cost`. The unit may move on afterwards, and may attack in the combat phase.

    **Example.** 13 attack 4 in a forest. That is 3:1, shifted to 2:1; a 4 is `Dr1`.
    """

    KEY = "hex-combat"
    MAPS = ("hex",)
    BRINGS = ("hex-losses",)
    DICE = {"combat": 6}
    READS = Reads(stats=("attack", "defence"))
    PUBLIC = "odds across-river overrun-cost no-result"

    odds: Annotated[
        Table, means("For each column, 6 results for one die or 11 for two.", house=True)
    ] = field(default_factory=lambda: house_table(_ODDS))
    across_river: Annotated[
        Amount, means("The share of its attack that a unit has across a river.", house=True)
    ] = Fraction(1, 2)
    overrun_cost: Annotated[Amount, means("The points that an overrun adds.", house=True)] = (
        Fraction(2)
    )
    no_result: Annotated[
        Literal["stands", "reroll", "A1D1"], means("What becomes of a result of `NR`.")
    ] = "stands"

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        return objections_to(self.odds, ("rules", self.KEY, "odds"))

    @answers(Prospects)
    def offer_attacks(self, turn: Turn, question: Prospects) -> None:
        if question.order in (Attack, Overrun) and question.field == "target":
            offer_targets(turn, question)

    @answers(Chances)
    def tell_odds(self, turn: Turn, question: Chances) -> None:
        if not isinstance(order := question.order, Attack | Overrun):
            return
        at, side = aim(turn, order.target), turn.world.seats[turn.author]
        if isinstance(order, Attack):
            attackers = party(turn, order.units, partial(_bar, turn, at, "attack"))
        else:
            attackers = [turn.world.units[order.unit]]
        odds = self._column(turn, attackers, defenders(turn.world, at, side), at)
        question.answer.append(f"The odds are {odds.heading}: {odds}")

    @checks(Attack)
    def check_attack(self, turn: Turn, order: Attack) -> None:
        world, at = turn.world, defended_hex(turn, order.target)
        check_stage(turn, Stage.COMBAT)
        check_party(turn, order.units, partial(_bar, turn, at, "attack"))
        if any(activity(world, unit).attacked == at for unit in world.units.values()):
            raise Refusal(f"{at} has already been attacked in this phase")

    @obeys(Attack)
    def attack(self, turn: Turn, order: Attack) -> Events:
        at = aim(turn, order.target)
        yield from enter_stage(turn, Stage.COMBAT)
        attackers = party(turn, order.units, partial(_bar, turn, at, "attack"))
        yield from (Attacked(unit.name, at) for unit in attackers)
        yield from self._fight(turn, attackers, at, advance=order.then == "advance")

    @checks(Overrun)
    def check_overrun(self, turn: Turn, order: Overrun) -> None:
        unit, at = turn.world.units[order.unit], defended_hex(turn, order.target)
        check_stage(turn, moving_stage(unit))
        if reason := _bar(turn, at, "overrun", unit):
            raise Refusal(reason)
        if (cost := self._cost(turn, unit, at)) > (left := points_left(turn, unit)):
            raise Refusal(f"that costs {show(cost)} points, and {unit.name} has {show(left)} left")

    @obeys(Overrun)
    def overrun(self, turn: Turn, order: Overrun) -> Events:
        unit, at = turn.world.units[order.unit], aim(turn, order.target)
        cost = self._cost(turn, unit, at)
        yield from enter_stage(turn, moving_stage(unit))
        if party(turn, [unit.name], partial(_bar, turn, at, "overrun")):
            yield Overran(unit.name, at, cost)
            yield from self._fight(turn, [unit], at, advance=True)

    def _cost(self, turn: Turn, unit: Unit, at: str) -> Fraction:
        ground = ground_of(turn)
        if not (way := ground.exits(str(unit.at), mobility(unit)).get(at)):
            raise Refusal(f"{unit.name} cannot enter {at} from {unit.at}")
        return ground.points(way.ticks) + self.overrun_cost

    def _fight(self, turn: Turn, attackers: list[Unit], at: str, *, advance: bool) -> Events:
        # A bot that took a rehearsal's dice for the truth would plan on a win that never came.
        if isinstance(turn, Rehearsal) or not attackers:
            return
        side, starts = attackers[0].side, [str(unit.at) for unit in attackers]
        held_by = defenders(turn.world, at, side)
        odds = self._column(turn, attackers, held_by, at)
        entry, result = self._roll(turn, side, at, odds, commanders(attackers + held_by))
        why = f"in the fight for {at}"
        with turn.caused_by(entry):
            yield from suffer(turn, held_by, result.defender, starts, why)
            yield from disrupt(held_by if result.disrupts else ())
            yield from suffer(turn, attackers, result.attacker, [at], why)
            if advance and not result.attacker.hexes and not defenders(turn.world, at, side):
                yield from _advance(turn, attackers, at)

    def _column(self, turn: Turn, attackers: list[Unit], held_by: list[Unit], at: str) -> Column:
        ground = ground_of(turn)
        attack = sum(
            power(turn, u, "attack") * (self.across_river if ground.has_river(str(u.at), at) else 1)
            for u in attackers
        )
        defence = sum(power(turn, unit, "defence") for unit in held_by)
        odds = Fraction(attack, defence) if defence else Fraction(LARGEST)
        return column(self.odds, odds, ground.terrain(at).shift)

    def _roll(
        self, turn: Turn, side: str, at: str, odds: Column, seats: set[str]
    ) -> tuple[int, Result]:
        for _ in range(_MOST_ROLLS if self.no_result == "reroll" else 1):
            roll = turn.roll("combat", at, odds.dice, seen_by=seats, high=side)
            if read_result(text := odds.at(roll.total)) != Result():
                break
        else:
            text = self.no_result if self.no_result == "A1D1" else text
        resolved = CombatResolved(side, at, odds.heading, roll.total, text)
        return turn.record(resolved, roll.entry, seats), read_result(text) or Result()


def _bar(turn: Turn, at: str, how: Literal["attack", "overrun"], unit: Unit) -> str | None:
    done = activity(turn.world, unit)
    if hex_distance(str(unit.at), at) != 1:
        return f"{unit.name} is not next to {at}"
    if not rating(unit, "attack"):
        return f"{unit.name} has no attack strength"
    if reason := veto(turn, unit, how):
        return reason
    if done.attacked if how == "attack" else done.overran:
        return f"{unit.name} has already made its {how}"
    return None


def _advance(turn: Turn, attackers: list[Unit], at: str) -> Events:
    for unit in attackers:
        front = front_of(turn, unit.side)
        can_enter = at in front.ground.exits(str(unit.at), mobility(unit))
        if unit.in_play and can_enter and front.has_room(at, [unit]):
            yield Advanced(unit.name, unit.at, at)
