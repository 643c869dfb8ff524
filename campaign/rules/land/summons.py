"""Summoning troops that are cut off."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Annotated

from campaign.errors import Refusal
from campaign.kernel.events import Events, PlaceEvent, SideEvent, UnitEvent
from campaign.kernel.fields import Count, Site, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Rule, acts, advises, checks, obeys
from campaign.kernel.state.notes import EventNumber, Note, oldest_first
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import LAND_MAPS, land_map
from campaign.rules.base.terms.cells import name_of, place_for, position_of
from campaign.rules.base.terms.fighting import Engaged
from campaign.rules.base.terms.fortunes import Surrendered
from campaign.rules.base.terms.ground import enemy_holds, enemy_troops, land_units, strength_of
from campaign.rules.base.terms.moving import bound_for
from campaign.rules.base.terms.ways import spots_on_roads, stops_on
from campaign.rules.land.terms.lines import Isolated, is_cut_off
from campaign.text.prose import counted


class Summon(Order, frozen=True):
    """Call on the enemy in a place to surrender, once this turn's battles are over."""

    VERB = "summon"
    PHRASES = ("summon {place} [to surrender]",)

    place: Site


class Flags(Note, frozen=True):
    """On a side: the places to which it sends a flag of truce in one turn."""

    NAME = "Flags"
    KNOWN_TO = "owner"

    turn: int
    places: dict[str, EventNumber]
    """Each with the event that sent it."""


class SummonsSent(SideEvent, frozen=True):
    """A side sends a flag of truce to troops that it thinks are cut off."""

    TYPE = "summons.sent"
    SENTENCE = "{side} sent a flag of truce to {place}"
    PRIVATE = True

    place: str

    def apply(self, world: World) -> None:
        places = _summoned(world, self.side) | {self.place: world.entry}
        world.sides[self.side].notes.put(Flags(world.turn, places))


class Defied(UnitEvent, frozen=True):
    """A unit refuses a summons to surrender."""

    TYPE = "unit.defied"
    DEED = "refused to surrender: {why}"

    why: str


class SummonsAnswered(PlaceEvent, frozen=True):
    """A summons is accepted or refused.

    The summoner is not told why it was refused, which would betray the enemy's plight.
    """

    TYPE = "summons.answered"
    NEWS = "{side} summoned {place}: {outcome}"

    side: str
    outcome: str

    def witnesses(self, world: World) -> Iterable[str]:
        return {*super().witnesses(world), *world.seats_of(self.side)}


class Summons(Rule, frozen=True):
    """Troops that are cut off can be summoned to surrender by a stronger enemy. It is House.

    The summons is delivered after the turn's battles. The summoner, with its allies, must then have
    more strength in and next to the place than the enemy has in it. Each unit there that is still
    cut off rolls a d6, and surrenders on no more than the number of turns that it has ended cut
    off. Troops behind the walls of a fortress do not listen.

    **Example.** A brigade of 10 has ended turns 3 and 4 cut off. In turn 5 an enemy of 14 in the
    next town summons it, and it surrenders on a 1 or a 2.
    """

    KEY = "summons"
    MAPS = LAND_MAPS
    DICE = {"summon": 6}
    PUBLIC = "grace"

    grace: Annotated[Count, means("Turns cut off that do not count.", house=True)] = 0

    @checks(Summon)
    def check_summons(self, turn: Turn, order: Summon) -> None:
        world, side = turn.world, turn.world.seats[turn.author]
        if order.place in _summoned(world, side):
            raise Refusal(f"{order.place} is already summoned this turn")
        at = position_of(world, order.place)
        near = _around(turn, at)
        ours = [u for u in _friends(turn, side) if u.at in near or bound_for(u) in near]
        if not any(unit.seat == turn.author for unit in ours):
            raise Refusal(f"you have no troops in or next to {order.place}, or marching there")
        if not (theirs := enemy_troops(turn, at, side)):
            turn.warn(f"no enemy is known to be at {order.place}")
        elif strength_of(ours) <= strength_of(theirs):
            raise Refusal(f"only a force stronger than the enemy at {order.place} can summon it")

    @obeys(Summon)
    def send_flag(self, turn: Turn, order: Summon) -> Events:
        side = turn.world.seats[turn.author]
        if order.place not in _summoned(turn.world, side):
            yield SummonsSent(side, order.place)

    @acts(Step.SIEGES)
    def deliver(self, turn: Turn) -> Events:
        for side in turn.world.sides:
            for place, sent in oldest_first(_summoned(turn.world, side)).items():
                with turn.caused_by(sent):
                    yield from self._deliver(turn, side, place)

    @advises
    def summon_any_enemy_near(self, turn: Turn, rng: Random) -> Iterator[Order]:
        world, side = turn.world, turn.world.seats[turn.author]
        for at in stops_on(world.occupied()):
            if enemy_holds(turn, at, side):
                yield Summon(name_of(world, at))

    def _deliver(self, turn: Turn, side: str, place: str) -> Events:
        place_for(turn, at := position_of(turn.world, place))
        near, theirs = _around(turn, at), enemy_troops(turn, at, side)
        ours = [unit for unit in _friends(turn, side) if unit.at in near]
        if not (ours and theirs):
            yield SummonsAnswered(place, side, "the flag of truce reached no enemy")
            return
        if strength_of(ours) > strength_of(theirs):
            for unit in theirs:
                yield from self._weigh_terms(turn, unit)
        gone = [not unit.in_play for unit in theirs]
        who = "all" if all(gone) else "some" if any(gone) else "none"
        yield SummonsAnswered(place, side, f"{who} of the troops there laid down their arms")

    def _weigh_terms(self, turn: Turn, unit: Unit) -> Events:
        isolated = unit.notes.get(Isolated)
        if isolated and is_cut_off(turn, unit) and turn.ask(Engaged(True, unit)).answer:
            turns = turn.world.turn - isolated.since
            roll = turn.roll("summon", unit, high=unit.side)
            why = f"summoned after {counted(turns, 'turn')} cut off, and rolled {roll.total}"
            answer = Surrendered if roll.total <= turns - self.grace else Defied
            yield answer(unit.name, why).because(roll.entry)


def _summoned(world: World, side: str) -> dict[str, int]:
    flags = world.sides[side].notes.get(Flags)
    return flags.places if flags and flags.turn == world.turn else {}


def _around(turn: Turn, at: str) -> list[Position]:
    on_its_roads = (spot for spot in spots_on_roads(turn) if at in spot.road)
    return [at, *land_map(turn.world).neighbours(at), *on_its_roads]


def _friends(turn: Turn, side: str) -> list[Unit]:
    return [unit for unit in land_units(turn) if not turn.world.hostile(side, unit.side)]
