"""Being in and out of supply on hexes, and how units are grouped to draw it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from campaign.kernel.events import UnitEvent
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fortunes import OUT_OF_SUPPLY
from campaign.rules.base.terms.merging import Hardship
from campaign.rules.hexes.terms.counters import MECHANISED, formations, mobility
from campaign.rules.hexes.terms.phases import activity
from campaign.text.names import fold

DUMP, ENTRY = "dump", "entry"

_LETTERED = re.compile(r"(?:entry (?:hex |area )?)?([a-z])", re.IGNORECASE)
_GERMAN, _AMERICAN = ("german", "axis"), ("us", "u.s", "unitedstates", "america", "allie")


class CutOff(Hardship, frozen=True):
    NAME = "CutOff"
    KNOWN_TO = "owner"

    why: str

    def severity(self) -> tuple[int, ...]:
        return ()


class TraceLost(UnitEvent, frozen=True):
    """A unit can trace no line of supply."""

    TYPE = "trace.lost"
    DEED = "went without supply: {why}"

    why: str

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(OUT_OF_SUPPLY)
        world.units[self.unit].notes.put(CutOff(self.why))


class TraceRegained(UnitEvent, frozen=True):
    """A unit can trace a line of supply again."""

    TYPE = "trace.regained"
    DEED = "came back into supply"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.discard(OUT_OF_SUPPLY)
        world.units[self.unit].notes.drop(CutOff)


def is_fresh(world: World, unit: Unit) -> bool:
    """Whether it has just come on and has not moved, so that it is as good as off the map."""
    done = activity(world, unit)
    return done.entered and not done.spent


def letter_of(place: Place) -> str | None:
    """`G`, for a place that is called `G` or `Entry G`."""
    match = _LETTERED.fullmatch(place.name)
    return match[1].upper() if match else None


def is_entry(place: Place) -> bool:
    return ENTRY in place.tags or letter_of(place) is not None


def german_side(named: str | None, sides: Iterable[str]) -> str:
    def unlikeness(side: str) -> tuple[bool, bool]:
        return not fold(side).startswith(_GERMAN), fold(side).startswith(_AMERICAN)

    return named or min(sides, key=unlikeness)


class Grouping(NamedTuple):
    """Who plays the German part, and how each side groups its units."""

    german: str
    german_independents: int
    us_independents: int
    exempt: str

    def independents(self, side: str) -> int:
        return self.german_independents if side == self.german else self.us_independents

    def is_exempt(self, unit: Unit) -> bool:
        """Whether it is of the 150th Panzer Brigade, which the 1500th is not."""
        pattern = re.escape(fold(self.exempt)) + r"(?!\d)"
        is_named = self.exempt and re.match(pattern, fold(unit.group or ""))
        return unit.side == self.german and bool(is_named)


class Grouped(Question[Grouping | None]):
    """How are units grouped for supply?"""


def grouping_of(turn: Turn) -> Grouping:
    grouping = turn.ask(Grouped(None)).answer
    assert grouping is not None
    return grouping


def mechanised_formations(world: World, side: str) -> list[str]:
    """Those with at least half of their units mechanised, counting the lost and the late."""
    own = formations(unit for unit in world.units.values() if unit.side == side)
    return [name for name, units in own.items() if 2 * _mechanised(units) >= len(units)]


def _mechanised(units: Iterable[Unit]) -> int:
    return sum(mobility(unit) == MECHANISED for unit in units)
