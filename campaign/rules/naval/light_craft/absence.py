"""How long a destroyer is away from her fleet and her bases."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from campaign.kernel.events import UnitEvent
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.naval.terms.chart import ZERO, Chart
from campaign.rules.naval.terms.ships import (
    DESTROYER,
    TORPEDO_BOAT,
    friendly_ports,
    hours_of,
    is_a,
    is_warship,
)
from campaign.rules.naval.terms.tracks import Leg, contacts
from campaign.rules.naval.terms.voyages import Horizon, VoyageOrdered

OVERDUE = "overdue"


class Away(Note, frozen=True):
    NAME = "Away"
    KNOWN_TO = "owner"

    since: Fraction


class Mustered(UnitEvent, frozen=True):
    """Since what hour a destroyer has been on her own, if she is."""

    TYPE = "destroyer.mustered"
    SENTENCE = "The time that {unit} has spent on her own was noted"

    since: Fraction | None
    was_overdue: bool = False

    def apply(self, world: World) -> None:
        boat = world.units[self.unit]
        boat.status.discard(OVERDUE)
        boat.notes.drop(Away)
        if self.since is not None:
            boat.notes.put(Away(self.since))

    def deed(self) -> str | None:
        return "reported in, and is no longer overdue" if self.was_overdue else None


class FellOverdue(UnitEvent, frozen=True):
    """A destroyer has been too long away from her fleet and her bases."""

    TYPE = "destroyer.overdue"
    DEED = "fell overdue: {why}"

    why: str

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(OVERDUE)


class Recalled(VoyageOrdered, frozen=True):
    """An overdue destroyer makes for the nearest haven."""

    TYPE = "destroyer.recalled"

    def deed(self) -> str:
        return f"made for {self.stops[-1]}, being overdue"


def fleet_of(world: World, side: str) -> list[Unit]:
    warships = (u for u in world.in_play() if is_warship(u) and not world.hostile(side, u.side))
    return [ship for ship in warships if not (is_a(ship, DESTROYER) or is_a(ship, TORPEDO_BOAT))]


def nearest_haven(world: World, boat: Unit) -> Position | None:
    havens = [*_bases(world, boat.side), *(ship.at for ship in fleet_of(world, boat.side))]
    return next(iter(Chart.of(world).nearest(boat.at, havens)), None)


def away_since(world: World, boat: Unit) -> Fraction:
    away = boat.notes.get(Away)
    return away.since if away else hours_of(world)[0]


def absences(
    turn: Turn, boat: Unit, track: Sequence[Leg], fleet: Iterable[Sequence[Leg]]
) -> list[Fraction]:
    """The hours of each of her spells alone. The last is the one that she ends in, and may be 0."""
    world, chart = turn.world, Chart.of(turn.world)
    bases, sighting = _bases(world, boat.side), turn.ask(Horizon(ZERO)).answer
    company = [
        (leg.end if leg.knots else leg.begin, leg.end)
        for leg in track
        if leg.position(chart, leg.end) in bases
    ]
    for other in fleet:
        if other == track:
            return [ZERO]
        company += [(each.begin, each.end) for each in contacts(chart, track, other, sighting)]
    alone, since = [], away_since(world, boat)
    for begin, end in sorted(company):
        alone.append(max(begin - since, ZERO))
        since = max(since, end)
    return [*alone, track[-1].end - since]


def _bases(world: World, side: str) -> list[str]:
    base = world.sides[side].base
    holder = base and world.places[base].holder
    lost = holder and world.hostile(side, holder)
    return [*friendly_ports(world, side), *([base] if base and not lost else [])]
