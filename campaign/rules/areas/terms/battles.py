"""What normal attacks and skirmishes have in common."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from campaign.kernel.events import Events, PlaceEvent
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.areas.terms.day import Spent, UnitSpent, in_hand
from campaign.rules.areas.terms.declarations import Manner, declarations
from campaign.rules.base.terms.fighting import Retreated
from campaign.rules.base.terms.fortunes import Loss


def friends(world: World, place: str) -> list[Unit]:
    """The units there of the side in play."""
    return [unit for unit in world.units_at(place) if unit.side == in_hand(world).side]


def enemies(world: World, place: str) -> list[Unit]:
    return [u for u in world.units_at(place) if world.hostile(in_hand(world).side, u.side)]


def committed(world: World, place: str) -> list[Unit]:
    """Those that came in, or were told to attack, in the impulse in hand."""
    now = in_hand(world).round
    acts = (Spent("moved", now), Spent("attacked", now))
    return [unit for unit in friends(world, place) if unit.notes.get(Spent) in acts]


def contested(world: World) -> list[str]:
    """The areas that the side in play shares with an enemy, in scenario order of its units."""
    side = in_hand(world).side
    areas = dict.fromkeys(str(unit.at) for unit in world.in_play(side))
    return [area for area in areas if world.enemy_at(area, side)]


def standing(units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.in_play]


class Battle(NamedTuple):
    manner: Manner
    place: str
    attackers: list[Unit]
    defenders: list[Unit]


class BattleBegun(PlaceEvent, frozen=True):
    """An attack or a skirmish begins."""

    TYPE = "area.battle-begun"
    NEWS = "In impulse {impulse}, {side} {manner}ed at {place}"

    side: str
    impulse: int
    manner: Manner


class BattleWon(PlaceEvent, frozen=True):
    """One side is no longer in the fight. All who were there at the start are told."""

    TYPE = "area.battle-won"
    NEWS = "At {place} {how}"

    how: str


class StepsLost(Loss, frozen=True):
    """A unit loses steps in an attack or a skirmish."""

    TYPE = "area.steps-lost"

    place: str
    manner: Manner
    defending: bool

    def deed(self) -> str:
        role = "defending" if self.defending else f"in its side's {self.manner} at"
        return f"lost {self.lost} SP {role} {self.place}"


class GaveGround(Retreated, frozen=True):
    """A defender gives ground, which may save it a step."""

    TYPE = "area.retreated"

    spared: int
    """The steps that this unit did not lose, because the defenders retreated."""

    def deed(self) -> str:
        return f"{super().deed()}" + (f", which saved {self.spared} SP" if self.spared else "")


class ToHit(Question[int]):
    """At or under what number does this unit's fire hit that one, in a normal attack?"""

    unit: Unit
    target: Unit
    is_attacking: bool
    kinds: frozenset[str]
    """Those of all the units that are still in the battle on its side."""


class Paired(Question[bool]):
    """Are this side's attack dice that hit on this number rolled in pairs?"""

    side: str
    to_hit: int


class Preferred(Question[tuple[str, ...]]):
    """Which kinds of unit would this side rather hit? The best is first."""

    side: str


def target_rank(turn: Turn, side: str, kind: str) -> int:
    """A key to sort kinds by, so that those which the side would rather hit come first."""
    kinds = turn.ask(Preferred((), side)).answer
    return kinds.index(kind) if kind in kinds else len(kinds)


class SkirmishBonus(Question[int]):
    """How much is taken off the skirmish dice of these units?"""

    units: list[Unit]


class Withdrawal(NamedTuple):
    to: str
    unit: str
    spared: int
    """The steps that this one unit does not lose."""


class Withdraws(Question[Withdrawal | None]):
    """Do the defenders retreat, rather than take all of these hits?"""

    battle: Battle
    hits: Counter[str]


class Hits(NamedTuple):
    """By the name of each unit that was hit: how often, and the event of the last fire to do so."""

    taken: Counter[str]
    by: dict[str, int]


def fight(turn: Turn, battle: Battle, exchange: Events) -> None:
    """Play an exchange of fire, between the events that begin and end a battle."""
    impulse, watching = in_hand(turn.world), turn.world.seats_at(battle.place)
    begun = BattleBegun(battle.place, impulse.side, impulse.round, battle.manner)
    with turn.caused_by(turn.record(begun, declarations(turn.world).orders.get(battle.place))):
        turn.play(exchange)
        if how := _outcome(turn.world, battle):
            turn.record(BattleWon(battle.place, how), seen_by=watching)


def hit_attackers(battle: Battle, hits: Hits) -> Events:
    for name, lost in _losses(battle.attackers, hits.taken).items():
        yield StepsLost(name, lost, battle.place, battle.manner, defending=False).because(
            hits.by[name]
        )


def hit_defenders(turn: Turn, battle: Battle, hits: Hits) -> Events:
    withdrawal = turn.ask(Withdraws(None, battle, hits.taken)).answer
    spared = Counter({withdrawal.unit: withdrawal.spared} if withdrawal else {})
    for name, lost in (_losses(battle.defenders, hits.taken) - spared).items():
        yield StepsLost(name, lost, battle.place, battle.manner, defending=True).because(
            hits.by[name]
        )
    if withdrawal:
        for unit in standing(battle.defenders):
            yield GaveGround(unit.name, battle.place, withdrawal.to, spared[unit.name])
            yield UnitSpent(unit.name, "retreated")


def _losses(units: list[Unit], hits: Counter[str]) -> Counter[str]:
    return Counter({unit.name: unit.strength for unit in units}) & hits


def _outcome(world: World, battle: Battle) -> str | None:
    if not standing(battle.attackers):
        return "the attackers were wiped out"
    if not standing(battle.defenders):
        return "the defenders were wiped out"
    return None if enemies(world, battle.place) else "the defenders gave up the ground"
