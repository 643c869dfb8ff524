"""What is printed on a counter, and the formations that counters belong to."""

from collections.abc import Iterable
from fractions import Fraction

from campaign.kernel.events import Events, SideEvent
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.merging import counts_as

ASP, GSU = "asp", "gsu"
SUPPLY_KINDS = (ASP, GSU)
ARTILLERY = "artillery"
FOOT, MECHANISED = "foot", "mechanised"
MECHANISED_KINDS = ("armour", "armor", "tank", "panzer", MECHANISED, "mechanized", *SUPPLY_KINDS)
RESERVE, DISRUPTED, ATTACK_SUPPLIED = "reserve", "disrupted", "attack-supplied"


def fights(unit: Unit) -> bool:
    return unit.kind not in SUPPLY_KINDS


def fighters(units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if fights(unit)]


def mobility(unit: Unit) -> str:
    is_mechanised = unit.kind in MECHANISED_KINDS or MECHANISED in unit.tags
    return unit.traits.get("mobility", MECHANISED if is_mechanised else FOOT)


def stacking(units: Iterable[Unit]) -> Fraction | int:
    return sum(unit.stats.get("stacking", 1) * counts_as(unit) for unit in units)


def formations(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    """The fighting units of each division or brigade, in the order of the first of each."""
    found: dict[str, list[Unit]] = {}
    for unit in units:
        if unit.group and fights(unit):
            found.setdefault(unit.group, []).append(unit)
    return found


def rating(unit: Unit, stat: str) -> Fraction:
    """A figure as printed, less the share of its steps that the unit has lost."""
    if not fights(unit):
        return Fraction(0)
    if stat not in unit.stats:
        return Fraction(unit.strength)
    return unit.stats[stat] * unit.strength / max(unit.muster, 1)


class Allowance(Question[Fraction]):
    """How many movement points has this unit in a player turn?"""

    unit: Unit


def allowance(turn: Turn, unit: Unit) -> Fraction:
    return turn.ask(Allowance(Fraction(0), unit)).answer


class Effectiveness(Question[Fraction]):
    """What share of its ratings does this unit fight with?"""

    unit: Unit


class StatusLapsed(SideEvent, frozen=True):
    """A status that lasts for one player turn is taken from all of a side's units."""

    TYPE = "status.lapsed"
    SENTENCE = "No unit of {side} kept the status {status}"

    status: str

    def apply(self, world: World) -> None:
        for unit in world.in_play(self.side):
            unit.status.discard(self.status)


def lapse(world: World, side: str, status: str) -> Events:
    if any(status in unit.status for unit in world.in_play(side)):
        yield StatusLapsed(side, status)
