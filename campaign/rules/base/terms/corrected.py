"""The events of the umpire's corrections."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from msgspec import structs

from campaign.kernel.events import Event, PublicEvent, UnitEvent
from campaign.kernel.fields import Spot, Troops
from campaign.kernel.order import Order
from campaign.kernel.state.knowledge import Glimpse
from campaign.kernel.state.pieces import Account
from campaign.kernel.state.scenario import Marker, UnitSpec
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fighting import Retreated
from campaign.rules.base.terms.fortunes import PlaceTaken
from campaign.rules.base.terms.stock import StockEvent, keepers


class Placed(Retreated, frozen=True):
    """The umpire puts a unit somewhere else."""

    TYPE = "unit.placed"
    ACTION = None

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        last_moved = unit.last_moved
        super().apply(world)
        unit.came_from, unit.last_moved = None, last_moved

    def deed(self) -> str:
        return f"went from {self.start} to {self.to}, by the umpire's word"


class StrengthSet(UnitEvent, frozen=True):
    """The umpire sets a unit's strength."""

    TYPE = "strength.set"
    NEWS = "The umpire set the strength of {unit} to {strength}"

    strength: int

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.strength, unit.full = self.strength, max(unit.full, self.strength)
        world.rearranged()


class StatSet(Event, frozen=True):
    """The umpire sets a stat of a unit, a place or a side."""

    TYPE = "stat.set"
    NEWS = "The umpire set the {stat} of {holder} to {to}"

    holder: Account
    stat: str
    to: Fraction

    def apply(self, world: World) -> None:
        piece = world.piece(self.holder)
        piece.stats = piece.stats | {self.stat: self.to}
        given = world.scenario.map.place(piece.name).stats
        for known in world.knowledge.values() if self.holder.kind == "place" else ():
            seen = known.places.get(piece.name) or Glimpse(None)
            stats = (given if seen.stats is None else seen.stats) | {self.stat: self.to}
            known.places[piece.name] = structs.replace(
                seen, stats=None if stats == given else stats
            )

    def witnesses(self, world: World) -> Iterable[str]:
        # The stats of a place are part of the map, which everybody has.
        is_place = self.holder.kind == "place"
        return world.seats if is_place else keepers(world, world.piece(self.holder))


class StockSet(StockEvent, frozen=True):
    """The umpire sets an item of stock."""

    TYPE = "stock.set"
    NEWS = "The umpire set the {item} of {holder} to {to}"

    to: Fraction


class UnitAdded(Event, frozen=True):
    """The umpire adds a unit to the campaign."""

    TYPE = "unit.added"

    unit: UnitSpec

    def apply(self, world: World) -> None:
        world.enlist(self.unit)

    def witnesses(self, world: World) -> Iterable[str]:
        return (self.unit.seat,)

    def flows(self) -> Mapping[str, Fraction]:
        return self.unit.stock

    def tell(self) -> str:
        return f"{self.unit.name} joined the campaign at {self.unit.at}"


class PlaceGiven(PlaceTaken, frozen=True):
    """The umpire gives a place to a side. Its old and new holders know, wherever they are."""

    TYPE = "place.given"

    def apply(self, world: World) -> None:
        for seat in self.witnesses(world):
            if known := world.knowledge.get(seat):
                seen = known.places.get(self.place) or Glimpse(None)
                known.places[self.place] = structs.replace(seen, holder=self.side)
        super().apply(world)

    def witnesses(self, world: World) -> Iterable[str]:
        holders = (self.side, world.places[self.place].holder)
        return {
            *super().witnesses(world),
            *(s for s, side in world.seats.items() if side in holders),
        }

    def tell(self) -> str:
        return f"The umpire gave {self.place} to {self.side}"


class MarkerSet(Event, frozen=True):
    """The umpire puts a marker on the map, or takes one off. Its side knows, wherever it is."""

    TYPE = "marker.set"

    marker: Marker
    on: bool

    def apply(self, world: World) -> None:
        (world.add_marker if self.on else world.remove_marker)(self.marker)
        for seat in self.witnesses(world):
            if known := world.knowledge.get(seat):
                others = (it for it in known.markers if it != self.marker)
                alike = (it for it in world.markers if it == self.marker)
                world.knowledge[seat] = structs.replace(known, markers=(*others, *alike))

    def witnesses(self, world: World) -> Iterable[str]:
        return {*world.seats_of(self.marker.side), *world.seats_at(self.marker.at)}

    def tell(self) -> str:
        marker, verb = self.marker, "gained" if self.on else "lost"
        return f"{marker.side} {verb} a {marker.kind} marker at {marker.at}"


class RoadSet(PublicEvent, frozen=True):
    """A road is closed, or opened again."""

    TYPE = "road.set"

    start: str
    end: str
    open: bool

    def apply(self, world: World) -> None:
        road = {(self.start, self.end), (self.end, self.start)}
        world.closed_roads = world.closed_roads - road if self.open else world.closed_roads | road
        world.rearranged()

    def tell(self) -> str:
        return f"The road from {self.start} to {self.end} is {'open' if self.open else 'closed'}"


class Correction(Order, frozen=True):
    BY_UMPIRE = True


def off_the_field(world: World, units: Iterable[str]) -> bool:
    """Losses and retreats on a field where a table battle was fought this turn are its result."""
    fields = {wait.at for wait in world.progress.waited}
    return any(world.units[name].at not in fields for name in units)


class Retreat(Correction, frozen=True):
    """Make units fall back."""

    VERB = "retreat"
    PHRASES = ("retreat {units} to {to}",)

    units: Troops
    to: Spot

    def is_correction(self, world: World) -> bool:
        return off_the_field(world, self.units)
