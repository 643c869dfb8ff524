"""The shelter of walls, and the battles that are fought at them."""

from collections.abc import Iterator
from typing import Annotated

from campaign.errors import Refusal
from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import means
from campaign.kernel.rule import Objection, Reads, Rule, answers, checks, obeys
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps import LAND_MAPS, land_map
from campaign.rules.base.terms.cells import name_of, position_of
from campaign.rules.base.terms.fighting import (
    Attacks,
    BattleOdds,
    Beaten,
    Engaged,
    Retreats,
    Sheltered,
)
from campaign.rules.base.terms.fortunes import Fate, Surrendered
from campaign.rules.base.terms.ground import (
    BESIEGED,
    Overwhelms,
    enemy_troops,
    goes_by_road,
    troops_at,
)
from campaign.rules.base.terms.moving import MayPass, Pace, bound_there, drop_course
from campaign.rules.base.terms.planning import Chances
from campaign.rules.siege.terms.actions import (
    Action,
    Assault,
    Sally,
    check_attacker,
    check_defender,
    choose,
    is_ordered,
    plans,
)
from campaign.rules.siege.terms.sieges import FORTRESS, Siege, holds, sheltering, shut_in


class Repulsed(UnitEvent, frozen=True):
    """A beaten unit keeps its ground, on whichever side of the walls that is."""

    TYPE = "unit.repulsed"

    how: str

    def apply(self, world: World) -> None:
        drop_course(world.units[self.unit])
        world.units[self.unit].notes.drop(Beaten)

    def deed(self) -> str:
        return self.how


class Fortresses(Rule, frozen=True):
    """A place tagged `fortress` shelters the troops of its holder and the holder's allies.

    Enemies who arrive open no battle. There is one only if they `assault`, if the garrison makes a
    `sally` (House), or if friends come up to a garrison that is besieged. It joins such a relief in
    the field, unless both together could be overrun. A garrison is overrun only if it sallies.
    Troops do not `evade` their own side's assault or sally. A fortress with nobody in it is taken
    like any other place.

    A garrison that loses an assault surrenders. House: one that loses a sally or a relief goes back
    within its walls, and attackers whose assault fails keep their lines. Attackers who lose to a
    sally or a relief retreat. A garrison that is besieged cannot march out. With `bar-roads`, an
    enemy can leave a fortress that is manned only by the road that he came by.

    **Example.** 12 elements come before a fortress held by 4, and nothing happens. Next turn they
    assault and win, so the garrison surrenders and the place changes hands.
    """

    KEY = "fortresses"
    VERSION = 2
    MAPS = LAND_MAPS
    BRINGS = ("battles",)
    READS = Reads(tags=(FORTRESS,))
    AFTER = ("retreats", "forced-march")
    PUBLIC = "bar-roads"

    bar_roads: Annotated[
        bool, means("Whether a garrison stops the enemy from marching past.", house=True)
    ] = False

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        allies = {side.name: {side.name, *side.allies} for side in scenario.sides}
        standing = {(unit.side, unit.at) for unit in scenario.units if not unit.arrives}
        for place in (place for place in scenario.map.places if BESIEGED in place.status):
            there = {side for side in allies if {(side, place.name), (side, place.at)} & standing}
            friends = allies.get(place.holder or "", set())
            if not (FORTRESS in place.tags and there & friends and there - friends):
                yield Objection(
                    ("map", "places", place.name),
                    f"to begin besieged, {place.name} must be a fortress with a holder, "
                    "a garrison, and an enemy before it",
                )

    def warnings(self, scenario: Scenario) -> Iterator[Objection]:
        if not any(FORTRESS in place.tags for place in scenario.map.places):
            yield Objection(
                ("rules", self.KEY), f'no place is tagged "{FORTRESS}", so none can be besieged'
            )

    @checks(Action)
    def one_action_a_turn(self, turn: Turn, order: Action) -> None:
        if order.place in plans(turn.world, turn.world.seats[turn.author]):
            raise Refusal(f"you have already chosen this turn's one action at {order.place}")

    @checks(Assault)
    def check_assault(self, turn: Turn, order: Assault) -> None:
        check_attacker(turn, order.place)

    @checks(Sally)
    def check_sally(self, turn: Turn, order: Sally) -> None:
        check_defender(turn, order.place)

    @obeys(Assault)
    def plan_assault(self, turn: Turn, order: Assault) -> Events:
        return choose(turn, order)

    @obeys(Sally)
    def plan_sally(self, turn: Turn, order: Sally) -> Events:
        return choose(turn, order)

    @answers(Engaged)
    def shelter(self, turn: Turn, question: Engaged) -> None:
        """Those outside have nobody to fight either, though the fleets may be in action."""
        unit = question.unit
        enemies = enemy_troops(turn, unit.at, unit.side) if goes_by_road(turn, unit) else []
        if _stays_within(turn, unit):
            question.amend(False, f"within the walls of {name_of(turn.world, unit.at)}")
        elif enemies and all(_stays_within(turn, enemy) for enemy in enemies):
            question.amend(False)

    @answers(Sheltered)
    def within_the_walls(self, turn: Turn, question: Sheltered) -> None:
        place = sheltering(turn, question.unit)
        if place and not is_ordered(turn.world, place, Sally):
            question.amend(True)

    @answers(Overwhelms)
    def walls_are_not_overrun(self, turn: Turn, question: Overwhelms) -> None:
        if question.answer and not question.in_the_open:
            question.amend(not any(turn.ask(Sheltered(False, u)).answer for u in question.theirs))

    @answers(Attacks)
    def name_the_attacker(self, turn: Turn, question: Attacks) -> None:
        world, place = turn.world, turn.world.place_at(question.at)
        if place and is_ordered(world, place, Assault):
            question.amend(not holds(world, question.side, place))
        elif place and _comes_out(turn, place):
            question.amend(holds(world, question.side, place))

    @answers(Chances)
    def tell_odds(self, turn: Turn, question: Chances) -> None:
        if isinstance(order := question.order, Assault | Sally):
            ours = bound_there(turn, at := position_of(turn.world, order.place))
            if theirs := enemy_troops(turn, at, turn.world.seats[turn.author]):
                odds = turn.ask(BattleOdds("", ours, theirs, isinstance(order, Assault)))
                question.answer.append(odds.answer)

    @answers(Fate)
    def after_defeat(self, turn: Turn, question: Fate) -> None:
        unit, place = question.unit, turn.world.place_at(question.unit.at)
        if place is None or unit not in troops_at(turn, place.at):
            return
        is_stormed = is_ordered(turn.world, place, Assault)
        if sheltering(turn, unit):
            stormed = Surrendered(unit.name, f"{place.name} was taken by storm")
            back = Repulsed(unit.name, f"went back within the walls of {place.name}")
            question.amend(stormed if is_stormed else back)
        elif is_stormed and not (holds(turn.world, unit.side, place) or _comes_out(turn, place)):
            question.amend(Repulsed(unit.name, f"fell back from the walls of {place.name}"))

    @answers(Retreats)
    def no_slipping_away(self, turn: Turn, question: Retreats) -> None:
        unit = question.unit
        is_attacking = plans(turn.world, unit.side).get(name_of(turn.world, unit.at)) in (
            Assault.VERB,
            Sally.VERB,
        )
        must_attack = is_attacking and Beaten not in unit.notes and goes_by_road(turn, unit)
        if must_attack or shut_in(turn.world, unit):
            question.amend([])

    @answers(Pace)
    def no_marching_on(self, turn: Turn, question: Pace) -> None:
        if shut_in(turn.world, question.unit):
            question.amend(0)

    @answers(MayPass)
    def bar_the_way(self, turn: Turn, question: MayPass) -> None:
        world, unit = turn.world, question.unit
        if shut_in(world, unit):
            question.amend(False, f"{unit.name} is besieged; a sally or a relief must open the way")
        elif self.bar_roads and land_map(world).toward(unit.at, unit.came_from) not in (
            None,
            question.to,
        ):
            foes = enemy_troops(turn, unit.at, unit.side)
            if any(sheltering(turn, foe) for foe in foes):
                here, there = name_of(world, unit.at), name_of(world, question.to)
                question.amend(False, f"the garrison of {here} bars the road to {there}")


def _stays_within(turn: Turn, unit: Unit) -> bool:
    place = sheltering(turn, unit)
    return bool(place and not (is_ordered(turn.world, place, Assault) or _comes_out(turn, place)))


def _comes_out(turn: Turn, place: Place) -> bool:
    """Whether the garrison takes the field, in a sally or to meet a relief."""
    world = turn.world
    if is_ordered(world, place, Sally):
        return True
    friends = [unit for unit in troops_at(turn, place.at) if holds(world, unit.side, place)]
    if Siege not in place.notes or all(shut_in(world, unit) for unit in friends):
        return False
    enemies = enemy_troops(turn, place.at, str(place.holder))
    return not turn.ask(Overwhelms(False, enemies, friends, in_the_open=True)).answer
