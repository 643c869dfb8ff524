"""The normal attack."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Annotated

from msgspec import Meta, structs

from campaign.errors import Refusal
from campaign.kernel.events import Events, SideEvent
from campaign.kernel.fields import PlaceName, Troops, Word, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Reads, Rule, advises, answers, checks, obeys, reacts
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.areas.attacks.volleys import FACES, FIRE, expected_hits, fire, passed_on
from campaign.rules.areas.terms.battles import (
    Battle,
    Hits,
    Preferred,
    committed,
    contested,
    enemies,
    fight,
    friends,
    hit_attackers,
    hit_defenders,
)
from campaign.rules.areas.terms.day import UnitSpent, in_hand, is_fresh, require_fresh
from campaign.rules.areas.terms.declarations import BattleDeclared, declared, require_battle
from campaign.rules.areas.terms.outlook import Exchange, Outlook, is_promising, odds_in_words
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.base.terms.map_queries import Prospects
from campaign.rules.base.terms.planning import Chances
from campaign.rules.base.terms.reporting import Notices
from campaign.rules.base.terms.turns import PlayerTurnEnded
from campaign.text.prose import listed


class Attack(Order, frozen=True):
    """Attack as the impulse ends, with those that came in and your fresh units there, or some."""

    VERB = "attack"
    PHRASES = (
        "attack {place} [with {units}]",
        "attack at {place} [with {units}]",
        "attack in {place} [with {units}]",
    )

    place: PlaceName
    units: Troops = ()


class Aim(Order, frozen=True):
    """Say which kinds of unit your side would rather hit, from now on. The best is first."""

    VERB = "aim"
    PHRASES = ("aim at {kinds}",)
    OUT_OF_TURN = True

    kinds: tuple[Word, ...]


class Aiming(Note, frozen=True):
    NAME = "Aiming"
    KNOWN_TO = "owner"

    kinds: tuple[str, ...]


class AimChosen(SideEvent, frozen=True):
    """A side says which kinds of unit to aim at first."""

    TYPE = "area.aim-chosen"
    SENTENCE = "{side} chose what to aim at first"
    PRIVATE = True

    kinds: tuple[str, ...]

    def apply(self, world: World) -> None:
        world.sides[self.side].notes.put(Aiming(self.kinds))


class AreaAttacks(Rule, frozen=True):
    """In a normal attack each SP rolls a d10, and the defender fires first. It is House.

    Battles are fought as the impulse ends, one in an area. Units that moved into an enemy's area
    attack without being told to. `attack` adds fresh units that were already there, which become
    `moved`. Every enemy unit in the area defends, fresh or not. Survivors stay where they are.

    A unit puts all its dice on one target. Targets are lined up with the kinds named by `aim at`
    first, then the strongest, and are dealt round to the firing units in scenario order. A die hits
    at or under the number for the firer's kind in `fire`; modifiers never make that less than 1,
    but a kind rated 0 does not fire. A hit takes 1 SP, and hits beyond the target's strength
    pass to the next in the line. The attackers fire with what the defenders' fire has left of them.

    **Example.** 4 SP of infantry attack 2 SP of infantry. The defender rolls 2 and 9: one hit. The
    three attackers that are left roll 1, 3 and 3, and the third hit finds nobody left.
    """

    KEY = "area-attacks"
    VERSION = 2
    MAPS = ("network",)
    BRINGS = ("area-movement",)
    DICE = {FIRE: FACES}
    READS = Reads(kinds=("infantry", "armour", "artillery", "default"))
    PUBLIC = "fire pass-hits-on"
    STORED_WITHOUT = {"pass-hits-on": False}

    fire: Annotated[
        dict[Word, Annotated[int, Meta(ge=0, le=FACES)]],
        means("The highest face that hits, by kind; `default` is for the rest.", house=True),
    ] = {}
    pass_hits_on: Annotated[
        bool, means("Whether hits beyond a target's strength pass to the next.", house=True)
    ] = True

    def __post_init__(self) -> None:
        structs.force_setattr(self, "fire", {"default": 3, "armour": 4, "artillery": 2} | self.fire)

    def rating(self, unit: Unit) -> int:
        return self.fire.get(unit.kind, self.fire["default"])

    @checks(Attack)
    def check_attack(self, turn: Turn, order: Attack) -> None:
        world = turn.world
        require_battle(world, order.place, "attack")
        newcomers = {unit.name for unit in committed(world, order.place)}
        for unit in (world.units[name] for name in order.units):
            if unit.at != order.place:
                raise Refusal(f"{unit.name} is not in {order.place}; move it there first")
            if unit.name not in newcomers:
                require_fresh(unit)
        if not newcomers and not _joining(turn, order):
            raise Refusal(f"none of your units in {order.place} is fresh")

    @obeys(Attack)
    def order_attack(self, turn: Turn, order: Attack) -> Events:
        yield BattleDeclared(in_hand(turn.world).side, order.place, "attack")
        for unit in _joining(turn, order):
            yield UnitSpent(unit.name, "attacked")

    @reacts(PlayerTurnEnded)
    def fight_attacks(self, turn: Turn, ended: PlayerTurnEnded) -> Events:
        world = turn.world
        for area in contested(world):
            attackers = committed(world, area)
            if attackers and declared(world).get(area, "attack") == "attack":
                battle = Battle("attack", area, attackers, enemies(world, area))
                fight(turn, battle, self._exchange(turn, battle))
        return iter(())

    def _exchange(self, turn: Turn, battle: Battle) -> Events:
        yield from hit_attackers(battle, self._fire(turn, battle, attacking=False))
        yield from hit_defenders(turn, battle, self._fire(turn, battle, attacking=True))

    def _fire(self, turn: Turn, battle: Battle, *, attacking: bool) -> Hits:
        hits = fire(turn, battle, self.rating, attacking=attacking)
        return passed_on(turn, battle, hits, attacking=attacking) if self.pass_hits_on else hits

    @answers(Outlook)
    def reckon(self, turn: Turn, question: Outlook) -> None:
        battle, force = question.battle, strength_of(question.battle.attackers)
        taken = min(expected_hits(turn, battle, self.rating, attacking=False), Fraction(force))
        dealt = expected_hits(turn, battle, self.rating, attacking=True) * (1 - taken / force)
        question.amend(Exchange(taken, dealt))

    @answers(Chances)
    def tell_odds(self, turn: Turn, question: Chances) -> None:
        if isinstance(order := question.order, Attack):
            question.answer.append(odds_in_words(turn, order.place, _joining(turn, order)))

    @obeys(Aim)
    def aim(self, turn: Turn, order: Aim) -> Events:
        yield AimChosen(turn.world.seats[turn.author], order.kinds)

    @answers(Prospects)
    def offer_kinds(self, turn: Turn, question: Prospects) -> None:
        if question.order is Aim:
            known = {unit.kind for unit in turn.world.in_play()}
            question.amend(sorted(known.union(self.fire) - {"default"}))

    @answers(Preferred)
    def as_told(self, turn: Turn, question: Preferred) -> None:
        if aiming := turn.world.sides[question.side].notes.get(Aiming):
            question.amend(aiming.kinds)

    @answers(Notices)
    def tell_aim(self, turn: Turn, question: Notices) -> None:
        if aiming := question.side.notes.get(Aiming):
            question.answer.append(f"aims first at {listed(aiming.kinds, 'then')}")

    @advises
    def attack_at_good_odds(self, turn: Turn, rng: Random) -> Iterator[Order]:
        world = turn.world
        if Aiming not in world.sides[in_hand(world).side].notes:
            yield Aim(("artillery", "armour"))
        for area in contested(world):
            fresh = list(filter(is_fresh, friends(world, area)))
            if fresh and is_promising(turn, area, committed(world, area) + fresh):
                yield Attack(area)


def _joining(turn: Turn, order: Attack) -> list[Unit]:
    """The fresh units that the order sends in."""
    named = [turn.world.units[name] for name in order.units]
    units = named or friends(turn.world, order.place)
    return [unit for unit in units if unit.seat == turn.author and is_fresh(unit)]
