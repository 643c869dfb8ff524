"""Overrunning an enemy too weak to give battle, and getting away from one."""

from campaign.kernel.events import Event, Events
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.camps import Camps, camps_at
from campaign.rules.base.terms.fighting import (
    Beaten,
    Evaded,
    Retreats,
    Spoils,
    commanders,
    instructions,
)
from campaign.rules.base.terms.fortunes import Casualties
from campaign.rules.base.terms.ground import could_overrun, troops_at


class Overran(Event, frozen=True):
    """A side overruns an enemy who is too weak to give battle. Both camps see it."""

    TYPE = "enemy.overrun"
    NEWS = "{side} overran {enemy} at {at}, with no battle"

    at: Position
    side: str
    enemy: str


def one_sided(turn: Turn, camps: Camps | None) -> Camps | None:
    """The two camps with the stronger first, if it could overrun the other."""
    pairs = (camps, Camps(*reversed(camps))) if camps else ()
    return next((pair for pair in pairs if could_overrun(turn, *pair)), None)


def overruns_at(turn: Turn, at: Position) -> Events:
    """Of a camp that is overrun, those who evade slip away if they can, and the rest are lost."""
    while camps := one_sided(turn, camps_at(turn, at)):
        stronger, weaker = camps
        yield from list(evasions(turn, weaker))
        caught = [u for u in weaker if u.at == at and not turn.ask(Spoils(False, u)).answer]
        if caught:
            overran = Overran(at, stronger[0].side, caught[0].side)
            cause = turn.record(overran, seen_by=commanders(stronger + caught))
            for unit in caught:
                yield Casualties(unit.name, unit.strength, f"when overrun at {at}").because(cause)
        if any(unit.in_play and unit.at == at for unit in weaker):
            return


def evasions(turn: Turn, units: list[Unit]) -> Events:
    """Each unit that is told to evade finds its way as the events are asked for."""
    for unit in filter(evades, units):
        if ways := turn.ask(Retreats([], unit)).answer:
            yield Evaded(unit.name, unit.at, ways[0]).because(instructions(unit).order)


def evades(unit: Unit) -> bool:
    return instructions(unit).stance == "evade" and Beaten not in unit.notes


def falling_back_with(turn: Turn, unit: Unit) -> list[Unit]:
    """The force that a unit retreats or evades as part of, itself included."""
    world, is_evading = turn.world, evades(unit)

    def gather() -> list[Unit]:
        friends = [u for u in troops_at(turn, unit.at) if not world.hostile(unit.side, u.side)]
        return list(filter(evades, friends)) if is_evading else friends

    # A whole stack chooses its ways between one event and the next.
    return world.remembered(("falling back", unit.at, unit.side, is_evading, world.entry), gather)
