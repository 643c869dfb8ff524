"""What attacks, overruns and barrages have in common."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Literal

from campaign.errors import Refusal
from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.hexes.terms.counters import (
    ARTILLERY,
    DISRUPTED,
    Effectiveness,
    fighters,
    rating,
)
from campaign.rules.hexes.terms.phases import activity, note_activity
from campaign.rules.hexes.terms.tables import Harm

Strike = Literal["attack", "overrun", "barrage", "defensive barrage"]


class MayStrike(Question[bool]):
    """May this unit strike in this way? A rule that says no gives the reason."""

    unit: Unit
    how: Strike


class Range(Question[Fraction]):
    """How many hexes away can this unit fire a barrage? It is 0 if it has no guns."""

    unit: Unit


class Suffering(Question[Events]):
    """What comes of this harm to these units, which enemies in these hexes have done them?"""

    units: list[Unit]
    harm: Harm
    enemy: list[str]
    why: str


class Overran(UnitEvent, frozen=True):
    """A unit tries to overrun a hex as it moves."""

    TYPE = "unit.overran"
    DEED = "tried to overrun {at}"

    at: str
    cost: Fraction

    def apply(self, world: World) -> None:
        spent = activity(world, world.units[self.unit]).spent
        note_activity(world, self.unit, overran=True, spent=spent + self.cost)


class Disrupted(UnitEvent, frozen=True):
    """A unit falls into disorder."""

    TYPE = "unit.disrupted"
    DEED = "fell into disorder at {at}"

    at: str

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(DISRUPTED)


def suffer(turn: Turn, units: list[Unit], harm: Harm, enemy: list[str], why: str) -> Events:
    return turn.ask(Suffering(iter(()), units, harm, enemy, why)).answer


def disrupt(units: Iterable[Unit]) -> Events:
    for unit in units:
        if unit.in_play and DISRUPTED not in unit.status:
            yield Disrupted(unit.name, str(unit.at))


def power(turn: Turn, unit: Unit, stat: str) -> Fraction:
    return rating(unit, stat) * turn.ask(Effectiveness(Fraction(1), unit)).answer


def has_guns(unit: Unit) -> bool:
    return unit.kind == ARTILLERY or "barrage" in unit.stats


def defenders(world: World, at: str, against: str) -> list[Unit]:
    return [unit for unit in fighters(world.units_at(at)) if world.hostile(against, unit.side)]


def veto(turn: Turn, unit: Unit, how: Strike) -> str | None:
    verdict = turn.ask(MayStrike(True, unit, how))
    return None if verdict.answer else "; ".join(verdict.reasons)


def check_party(turn: Turn, names: Iterable[str], bar: Callable[[Unit], str | None]) -> None:
    """Refuse an order if every unit is barred. If only some are, they stay out of it."""
    bars = [bar(turn.world.units[name]) for name in names]
    reasons = [reason for reason in bars if reason]
    if all(bars):
        raise Refusal("; ".join(reasons))
    for reason in reasons:
        turn.warn(f"{reason}, so it takes no part")


def party(turn: Turn, names: Iterable[str], bar: Callable[[Unit], str | None]) -> list[Unit]:
    units = (turn.world.units[name] for name in names)
    return [unit for unit in units if unit.in_play and not bar(unit)]
