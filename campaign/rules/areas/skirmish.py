"""Low-intensity fighting, which is neither a move nor an attack."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Annotated

from msgspec import Meta

from campaign.errors import Refusal
from campaign.kernel.events import Event, Events, SideEvent
from campaign.kernel.fields import PlaceName, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Objection, Rule, advises, checks, obeys, reacts
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.areas.terms.battles import (
    Battle,
    Hits,
    SkirmishBonus,
    committed,
    contested,
    enemies,
    fight,
    friends,
    hit_attackers,
    hit_defenders,
    standing,
    target_rank,
)
from campaign.rules.areas.terms.day import in_hand, require_switch
from campaign.rules.areas.terms.declarations import BattleDeclared, declared, require_battle
from campaign.rules.base.terms.fighting import commanders
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.base.terms.turns import PlayerTurnBegun, PlayerTurnEnded
from campaign.text.prose import counted

SKIRMISH = "skirmish"

Dice = Annotated[int, Meta(ge=0, le=100)]
Face = Annotated[int, Meta(ge=0, le=10)]


class Skirmish(Order, frozen=True):
    """Skirmish as the impulse ends, with all against all, in place of any attack there."""

    VERB = "skirmish"
    PHRASES = ("skirmish [at] {place}", "skirmish in {place}")

    place: PlaceName


class InContact(Note, frozen=True):
    """On a side: the areas that it shared with the enemy when its impulse began."""

    NAME = "InContact"
    KNOWN_TO = "owner"

    places: tuple[str, ...] = ()


class ContactNoted(SideEvent, frozen=True):
    """The areas that a side shares with the enemy are noted, as its impulse begins."""

    TYPE = "area.contact-noted"
    SENTENCE = "{side} took note of where it was in contact"

    places: tuple[str, ...]

    def apply(self, world: World) -> None:
        world.sides[self.side].notes.put(InContact(self.places))


class Skirmished(Event, frozen=True):
    """One side fires in a skirmish. Seen by those who fired."""

    TYPE = "area.skirmished"

    side: str
    dice: int
    to_hit: int
    hits: int
    reasons: tuple[str, ...] = ()

    def tell(self) -> str:
        result = counted(self.hits, "hit") if self.hits else "no hit"
        dice = counted(self.dice, "die", "dice")
        why = f" ({', '.join(self.reasons)})" if self.reasons else ""
        return f"The skirmishers of {self.side} fired {dice}, on 1-{self.to_hit}{why}: {result}"


class AreaSkirmish(Rule, frozen=True):
    """With `skirmish`, the impulse player may fight lightly where both sides already stood.

    Both must have been in the area when the impulse began, `moved` or not. A skirmish is neither a
    move nor an attack, so its units stay as fresh as they were. If new units have come in, the
    player either attacks with them and any fresh units there, or skirmishes with all against all.

    The defender rolls two d10, then the attackers who are left roll one. A die at or under the
    firing side's SP, counted as at least 2 and at most 8, takes a step. Each hit falls on the kind
    of which the enemy has most units at that moment. Entrenchment, combined arms and artillery do
    not count, but `integrity` does.

    House: among equal kinds the firer's `aim at` decides, and then the strongest unit is hit.
    Skirmishes are fought as the impulse ends, after its attacks.

    **Example.** 4 SP skirmish with 3 SP. The defender rolls 3 and 3, and the attacker loses 2 SP.
    He rolls 3 in his turn, which with 2 SP is a miss.
    """

    KEY = "area-skirmish"
    MAPS = ("network",)
    BRINGS = ("area-attacks",)
    DICE = {SKIRMISH: 10}
    PUBLIC = "skirmish defender-dice attacker-dice least-sp most-sp"

    skirmish: Annotated[bool, means("Whether this house rule is played.")] = False
    defender_dice: Annotated[Dice, means("The defender's dice in a skirmish.")] = 2
    attacker_dice: Annotated[Dice, means("The attacker's dice in a skirmish.")] = 1
    least_sp: Annotated[Face, means("A weaker side skirmishes as if it had this many SP.")] = 2
    most_sp: Annotated[Face, means("A stronger side skirmishes as if it had this many SP.")] = 8

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        if self.least_sp > self.most_sp:
            message = '"least-sp" cannot be more than "most-sp"'
            yield Objection(("rules", self.KEY, "least-sp"), message)

    @reacts(PlayerTurnBegun)
    def note_contact(self, turn: Turn, begun: PlayerTurnBegun) -> Events:
        if self.skirmish and (places := tuple(contested(turn.world))) != _contacts(turn.world):
            yield ContactNoted(begun.side, places)

    @checks(Skirmish)
    def check_skirmish(self, turn: Turn, order: Skirmish) -> None:
        require_switch(self.skirmish, "skirmish")
        require_battle(turn.world, order.place, "skirmish")
        if order.place not in _contacts(turn.world):
            raise Refusal(f"both sides must have been in {order.place} when the impulse began")

    @obeys(Skirmish)
    def order_skirmish(self, turn: Turn, order: Skirmish) -> Events:
        yield BattleDeclared(in_hand(turn.world).side, order.place, "skirmish")

    @reacts(PlayerTurnEnded)
    def fight_skirmishes(self, turn: Turn, ended: PlayerTurnEnded) -> Events:
        world = turn.world
        for area in contested(world):
            if declared(world).get(area) == "skirmish":
                battle = Battle("skirmish", area, friends(world, area), enemies(world, area))
                fight(turn, battle, self._exchange(turn, battle))
        return iter(())

    def _exchange(self, turn: Turn, battle: Battle) -> Events:
        hits = self._fire(turn, battle.defenders, battle.attackers, self.defender_dice)
        yield from hit_attackers(battle, hits)
        hits = self._fire(turn, standing(battle.attackers), battle.defenders, self.attacker_dice)
        yield from hit_defenders(turn, battle, hits)

    def _fire(self, turn: Turn, firers: list[Unit], targets: list[Unit], dice: int) -> Hits:
        if not (firers and dice):
            return Hits(Counter(), {})
        side, watching = firers[0].side, commanders(firers)
        bonus = turn.ask(SkirmishBonus(0, firers))
        to_hit = min(max(self.least_sp, min(strength_of(firers), self.most_sp)) + bonus.answer, 10)
        roll = turn.roll(SKIRMISH, f"{side} at {firers[0].at}", dice, seen_by=watching, low=side)
        hits = sum(face <= to_hit for face in roll.faces)
        skirmished = Skirmished(side, dice, to_hit, hits, tuple(bonus.reasons))
        entry = turn.record(skirmished, roll.entry, watching)
        taken = _allot(turn, side, targets, hits)
        return Hits(taken, dict.fromkeys(taken, entry))

    @advises
    def mop_up_or_slip_in(self, turn: Turn, rng: Random) -> Iterator[Order]:
        world = turn.world
        for area in _contacts(world):
            enemy, newcomers = (
                strength_of(enemies(world, area)),
                strength_of(committed(world, area)),
            )
            is_wise = (
                newcomers < enemy if newcomers else strength_of(friends(world, area)) > 2 * enemy
            )
            if is_wise and area not in declared(world):
                yield Skirmish(area)


def _contacts(world: World) -> tuple[str, ...]:
    return (world.sides[in_hand(world).side].notes.get(InContact) or InContact()).places


def _allot(turn: Turn, side: str, targets: list[Unit], hits: int) -> Counter[str]:
    taken = Counter[str]()

    def left(unit: Unit) -> int:
        return unit.strength - taken[unit.name]

    for _ in range(min(hits, strength_of(targets))):
        alive = [unit for unit in targets if left(unit)]
        numbers = Counter(unit.kind for unit in alive)
        ranks = [(-numbers[u.kind], target_rank(turn, side, u.kind), -left(u)) for u in alive]
        taken[alive[ranks.index(min(ranks))].name] += 1
    return taken
