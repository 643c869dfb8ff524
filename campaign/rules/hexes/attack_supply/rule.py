"""Spending attack supply points, and what cannot be done without them."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Annotated

from campaign.errors import Refusal
from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Amount, Positive, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Reads, Rule, advises, answers, checks, obeys, reacts
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Side, Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fortunes import OUT_OF_SUPPLY
from campaign.rules.base.terms.map_queries import Prospects
from campaign.rules.base.terms.merging import MayJoin
from campaign.rules.base.terms.new_units import brigade
from campaign.rules.base.terms.reporting import Notices
from campaign.rules.base.terms.turns import PlayerTurnEnded
from campaign.rules.hexes.attack_supply import bot
from campaign.rules.hexes.attack_supply.spending import (
    Issue,
    Reach,
    Spending,
    SpendOnAttack,
    SpendOnTrace,
    asps_of,
    issue,
    issue_for,
)
from campaign.rules.hexes.terms.counters import ASP, ATTACK_SUPPLIED, fights, lapse
from campaign.rules.hexes.terms.front import Sources
from campaign.rules.hexes.terms.orders import Backing
from campaign.rules.hexes.terms.phases import Stage, as_believed, stage_of
from campaign.rules.hexes.terms.strikes import MayStrike, Overran
from campaign.rules.hexes.terms.supply import TraceRegained, grouping_of
from campaign.text.prose import counted, listed


class AspSpent(UnitEvent, frozen=True):
    """An attack supply point is spent, on an attack or on trace supply."""

    TYPE = "asp.spent"
    ACTION = "consume-supply"

    supply: str
    """`attack` or `trace`."""
    reached: tuple[str, ...]
    missed: tuple[str, ...]

    def apply(self, world: World) -> None:
        world.disband(world.units[self.unit])

    def tell(self) -> str:
        rest = f"; it did not reach {listed(self.missed)}" if self.missed else ""
        whom = listed(self.reached) or "nobody"
        return f"{self.unit} was spent on {self.supply} supply for {whom}{rest}"


class AttackSupplied(UnitEvent, frozen=True):
    """A unit may attack in this player turn."""

    TYPE = "unit.attack-supplied"
    SENTENCE = "{unit} drew attack supply"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(ATTACK_SUPPLIED)


class FreeOverruns(Note, frozen=True):
    """The formations of a side that have had theirs in one turn."""

    NAME = "FreeOverruns"
    KNOWN_TO = "owner"

    turn: int
    groups: tuple[str, ...]


def _free_overruns(world: World, side: Side) -> tuple[str, ...]:
    note = side.notes.get(FreeOverruns)
    return note.groups if note and note.turn == world.turn else ()


class FreeOverrunUsed(UnitEvent, frozen=True):
    """A formation uses the one overrun that it may make without attack supply."""

    TYPE = "free-overrun.used"
    NEWS = "That was the free overrun of {group}"

    group: str

    def apply(self, world: World) -> None:
        side = world.sides[world.units[self.unit].side]
        side.notes.put(FreeOverruns(world.turn, (*_free_overruns(world, side), self.group)))


class AttackSupply(Rule, frozen=True):
    """From `from-turn`, a unit attacks, overruns or barrages only if an ASP has been spent on it.

    In any phase of its own player turn, a side may spend an attack supply point on one supply
    group. Each unit of the group within `reach` movement points, counted from the ASP to a hex next
    to the unit, is `attack-supplied` until that player turn ends. Units further off get nothing.
    Units without attack supply move and defend as usual, and US artillery fires its defensive
    barrage free. A group with no source may spend an ASP for trace supply, which gives no attack.

    US reinforcements may spend an ASP that is still off the map on the turn that they arrive,
    before they enter it, and however far apart their entries are. Reinforcements and ASPs count as
    off the map in the turn that they come on, until they move (House).

    With `detachments`, only units of one formation can merge, and the merged unit is in attack
    supply only if both were (House).

    This rule brings the whole hex game, and the options of all its parts may be written here:
    `redirect`, `delayed-reinforcements`, `no-result` and `extra-formations` among them.

    **Example.** On turn 3, `spend ASP 1 on 2nd Panzer with 506th Tigers`. A hex next to the tanks
    is 10 points from the ASP, and they may attack. The nearest to the grenadiers is 11: they may
    not, and the reply says so.
    """

    KEY = "attack-supply"
    MAPS = ("hex",)
    BRINGS = ("hex-war", "supply-points", "formation-supply", "hex-reinforcements")
    READS = Reads(kinds=(ASP,), status=(ATTACK_SUPPLIED,))
    PUBLIC = "from-turn reach free-overrun after-entering"
    STORED_WITHOUT = {"after-entering": True}

    from_turn: Annotated[Positive, means("The first turn on which attacks need supply.")] = 3
    reach: Annotated[Amount, means("How many movement points an ASP reaches.")] = Fraction(10)
    free_overrun: Annotated[
        bool, means("Whether each division or brigade may overrun once a turn with no ASP.")
    ] = False
    after_entering: Annotated[
        bool, means("Whether reinforcements may spend an off-map ASP after moving.", house=True)
    ] = False

    @property
    def _reach(self) -> Reach:
        return Reach(self.reach, self.after_entering)

    @answers(MayStrike)
    def only_in_attack_supply(self, turn: Turn, question: MayStrike) -> None:
        world, unit = turn.world, question.unit
        if not self._lacks_supply(world, unit):
            return
        if question.how == "defensive barrage" and unit.side != grouping_of(turn).german:
            return
        reason = f"{unit.name} is not in attack supply"
        if question.how == "overrun" and self.free_overrun and unit.group:
            if unit.group not in _free_overruns(world, world.sides[unit.side]):
                return
            reason += f", and {unit.group} has had its free overrun"
        question.amend(False, reason)

    @answers(MayJoin)
    def keep_formations_apart(self, turn: Turn, question: MayJoin) -> None:
        unit, host = question.unit, question.host
        if not fights(unit):
            question.amend(False, "supply units cannot merge")
        elif brigade(unit) != brigade(host):
            question.amend(False, f"{unit.name} and {host.name} draw their supply apart")

    @reacts(Overran)
    def count_free_overrun(self, turn: Turn, overran: Overran) -> Events:
        unit = turn.world.units[overran.unit]
        if unit.group and self._lacks_supply(turn.world, unit):
            yield FreeOverrunUsed(unit.name, unit.group)

    @answers(Prospects)
    def offer_asps(self, turn: Turn, question: Prospects) -> None:
        if issubclass(question.order, Spending) and question.field == "asp":
            question.amend([asp.name for asp in asps_of(turn)])

    @checks(Spending)
    def check_reach(self, turn: Turn, order: Spending) -> None:
        asp, reached, missed = issue_for(turn, order, self._reach)
        too_far = f"not within {counted(self.reach, 'movement point')} of {asp.name}"
        if not reached:
            raise Refusal(f"the group is {too_far}")
        for unit in missed:
            turn.warn(f"{unit.name} is {too_far}, and gets nothing")
        if isinstance(order, SpendOnTrace):
            has_sources = turn.ask(Sources((), asp.side)).answer
            if has_sources and not any(OUT_OF_SUPPLY in unit.status for unit in reached):
                raise Refusal("those units have a source, and need no ASP to move")
        elif all(ATTACK_SUPPLIED in unit.status for unit in reached):
            raise Refusal("those units are in attack supply already")
        elif turn.world.turn < self.from_turn:
            turn.warn(f"attacks need no supply until turn {self.from_turn}")

    @obeys(SpendOnAttack)
    def spend_on_attack(self, turn: Turn, order: SpendOnAttack) -> Events:
        spent = self._issue(turn, order)
        yield _spent(spent, "attack")
        yield from (AttackSupplied(unit.name) for unit in spent.reached)

    @obeys(SpendOnTrace)
    def spend_on_trace(self, turn: Turn, order: SpendOnTrace) -> Events:
        spent = self._issue(turn, order)
        yield _spent(spent, "trace")
        yield from (TraceRegained(u.name) for u in spent.reached if OUT_OF_SUPPLY in u.status)

    @reacts(PlayerTurnEnded)
    def run_out(self, turn: Turn, ended: PlayerTurnEnded) -> Events:
        return lapse(turn.world, ended.side, ATTACK_SUPPLIED)

    @answers(Notices)
    def tell_asps(self, turn: Turn, question: Notices) -> None:
        asps = sum(unit.kind == ASP for unit in turn.world.in_play(question.side.name))
        question.answer.append(f"{counted(asps, 'ASP')} in hand")
        if turn.world.turn < self.from_turn:
            question.answer.append(f"attacks need an ASP from turn {self.from_turn}")

    @advises
    def look_to_supply(self, turn: Turn, rng: Random) -> Iterator[Order]:
        if stage_of(turn.world, turn.author) is Stage.MOVEMENT:
            yield from bot.bring_up(turn)
            yield from bot.refuel(turn, self._reach)

    @answers(Backing)
    def back_an_attack(self, turn: Turn, question: Backing) -> None:
        if turn.world.turn >= self.from_turn:
            question.answer.extend(bot.back(turn, question.units, self._reach))

    def _lacks_supply(self, world: World, unit: Unit) -> bool:
        return world.turn >= self.from_turn and ATTACK_SUPPLIED not in unit.status

    def _issue(self, turn: Turn, order: Spending) -> Issue:
        """The ASP is picked by what the writer knows. Unseen enemies may yet cut it off."""
        asp, reached, missed = issue_for(as_believed(turn), order, self._reach)
        units = turn.world.units
        return issue(turn, units[asp.name], [units[u.name] for u in reached + missed], self._reach)


def _spent(spent: Issue, supply: str) -> AspSpent:
    reached, missed = (tuple(u.name for u in units) for units in (spent.reached, spent.missed))
    return AspSpent(spent.asp.name, supply, reached, missed)
