"""A defender may give ground to save a step."""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import Annotated, Literal

from campaign.kernel.events import Events, PlaceEvent, UnitEvent
from campaign.kernel.fields import PlaceName, Positive, SideName, Troops, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Rule, advises, answers, checks, obeys, reacts
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps.network import Network
from campaign.rules.areas.terms.battles import (
    StepsLost,
    Withdrawal,
    Withdraws,
    friends,
)
from campaign.rules.areas.terms.day import UnitSpent, is_fresh, require_switch
from campaign.rules.areas.terms.supply import supplied_areas
from campaign.rules.base.terms.reporting import Remarks, StandingOrders

When = Literal["if hit", "to survive", "never"]


class Instruction(Order, frozen=True):
    OUT_OF_TURN = True

    units: Troops


class Retreat(Instruction, frozen=True):
    """From now on, retreat `if hit`, as is meant if you do not say, `to survive` or `never`."""

    VERB = "retreat-when"
    PHRASES = (
        "retreat {units} [{when}] [toward {toward}]",
        "retreat {units} [{when}] towards {toward}",
        "retreat {units} [{when}] to {toward}",
    )

    when: When = "if hit"
    toward: PlaceName | None = None


class Stance(Instruction, frozen=True):
    """In other words: to `fight` is never to retreat, and to `evade` is to do so if hit."""

    VERB = "stance"
    PHRASES = ("stance {units} {stance}",)

    stance: Literal["fight", "evade"]


class WillRetreat(Note, frozen=True):
    NAME = "WillRetreat"
    KNOWN_TO = "owner"

    when: When
    toward: str | None = None


class RetreatPlanned(UnitEvent, frozen=True):
    """A unit is told when to give ground, and which way."""

    TYPE = "area.retreat-planned"
    SENTENCE = "{unit} was told when to retreat: {when}"
    PRIVATE = True

    when: When
    toward: str | None

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(WillRetreat(self.when, self.toward))


class LastStand(PlaceEvent, frozen=True):
    """Defenders who stand and die hold their attackers for the rest of the day."""

    TYPE = "area.last-stand"
    NEWS = "A last stand at {place} held up {side} for the rest of the day"

    side: str


class AreaRetreat(Rule, frozen=True):
    """With `retreat`, one defender in a battle loses a step fewer if all the defenders fall back.

    The survivors go together to one adjacent area that is supplied and free of enemies, and become
    `moved`. With no such area there is no retreat. If a 1 SP defender is hit in a skirmish, and
    chooses to stand and die, all the attackers there become `moved`.

    House: the choice is a standing instruction, and a unit with none stands, unless `falls-back`
    says otherwise. The defenders retreat when any of them that is hit wants to: `if hit`, or `to
    survive`, which is only when the step makes the difference. The step goes first to a unit that
    it saves. It comes off the hits, so a 1 SP unit that takes two of them is still destroyed.
    The area chosen is the nearest to the one named by `toward`, and then to a source of supply. A
    defender with no way out has made no choice, and holds nobody unless `cornered-hold` is on.

    **Example.** A 2 SP regiment told to `retreat Rifles to survive` takes one hit, and stands. In
    the next impulse it takes another, so it falls back with its last SP and is `moved`.
    """

    KEY = "area-retreat"
    MAPS = ("network",)
    BRINGS = ("area-attacks", "area-supply")
    PUBLIC = "retreat steps-saved falls-back cornered-hold"
    STORED_WITHOUT = {"cornered-hold": True}

    retreat: Annotated[bool, means("Whether this house rule is played.")] = False
    steps_saved: Annotated[Positive, means("The steps that a retreat saves one unit.")] = 1
    falls_back: Annotated[
        dict[SideName, When],
        means("By side: when units that have had no instruction retreat.", house=True),
    ] = {}
    cornered_hold: Annotated[
        bool,
        means("Whether one that could not retreat holds the attackers too.", house=True),
    ] = False

    def _instruction(self, unit: Unit) -> WillRetreat:
        return unit.notes.get(WillRetreat) or WillRetreat(self.falls_back.get(unit.side, "never"))

    @checks(Instruction)
    def check_instruction(self, turn: Turn, order: Instruction) -> None:
        require_switch(self.retreat, "retreat")

    @obeys(Retreat)
    def plan(self, turn: Turn, order: Retreat) -> Events:
        for name in order.units:
            yield RetreatPlanned(name, order.when, order.toward)

    @obeys(Stance)
    def take_stance(self, turn: Turn, order: Stance) -> Events:
        for name in order.units:
            toward = self._instruction(turn.world.units[name]).toward
            yield RetreatPlanned(name, "never" if order.stance == "fight" else "if hit", toward)

    @answers(Withdraws)
    def give_ground(self, turn: Turn, question: Withdraws) -> None:
        hits = question.hits
        willing = [u for u in question.battle.defenders if self._wants_to_go(u, hits[u.name])]
        if not (self.retreat and willing):
            return
        unit = min(willing, key=lambda each: hits[each.name] < each.strength)
        place, defenders = question.battle.place, question.battle.defenders
        if to := _refuge(turn.world, place, defenders, self._instruction(unit).toward):
            lost = min(hits[unit.name], unit.strength)
            still_lost = max(hits[unit.name] - self.steps_saved, 0)
            question.amend(Withdrawal(to, unit.name, lost - still_lost))

    def _wants_to_go(self, unit: Unit, hits: int) -> bool:
        if not 0 < hits < unit.strength + self.steps_saved:
            return False
        when = self._instruction(unit).when
        return when == "if hit" or (when == "to survive" and hits >= unit.strength)

    @reacts(StepsLost)
    def stand_and_die(self, turn: Turn, loss: StepsLost) -> Events:
        unit = turn.world.units[loss.unit]
        had_one_step = loss.lost == 1 and not unit.strength
        if not (self.retreat and loss.manner == "skirmish" and loss.defending and had_one_step):
            return
        if self.cornered_hold or _refuge(turn.world, loss.place, [unit]):
            attackers = friends(turn.world, loss.place)
            yield LastStand(loss.place, attackers[0].side)
            for attacker in filter(is_fresh, attackers):
                yield UnitSpent(attacker.name, "been held up")

    @answers(Remarks)
    def tell_instruction(self, turn: Turn, question: Remarks) -> None:
        plan, is_known = (
            self._instruction(question.unit),
            turn.author in (UMPIRE, question.unit.seat),
        )
        if self.retreat and is_known and plan.when != "never":
            toward = f" toward {plan.toward}" if plan.toward else ""
            question.answer.append(f"will retreat {plan.when}{toward}")

    @answers(StandingOrders)
    def repeat_instruction(self, turn: Turn, question: StandingOrders) -> None:
        if plan := question.unit.notes.get(WillRetreat):
            question.answer.append(Retreat((question.unit.name,), plan.when, plan.toward))

    @advises
    def hold_only_what_is_worth_it(self, turn: Turn, rng: Random) -> Iterator[Order]:
        world = turn.world
        changes: dict[When, list[str]] = {}
        for unit in world.commanded_by(turn.author) if self.retreat else ():
            when: When = "never" if world.places[str(unit.at)].stats.get("value") else "to survive"
            if when != self._instruction(unit).when:
                changes.setdefault(when, []).append(unit.name)
        for when, names in changes.items():
            yield Retreat(tuple(names), when)


def _refuge(
    world: World, place: str, defenders: list[Unit], toward: str | None = None
) -> str | None:
    roads = Network.roads(world)
    supplied = [supplied_areas(world, unit.side) for unit in defenders]
    to_rally = roads.distances_to(toward) if toward else {}
    fit = [area for area in roads.neighbours(place) if all(area in s for s in supplied)]
    return min(fit, key=lambda area: (to_rally.get(area, inf), supplied[0][area]), default=None)
