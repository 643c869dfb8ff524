"""The state of a campaign. Rules read it; only `Event.apply` changes it."""

from collections.abc import Callable, Hashable, Iterable, MutableMapping
from functools import cached_property
from typing import Any, Self, TypeVar

from msgspec import Struct, field, structs

from campaign.kernel.state.indexes import Roster, Stacks
from campaign.kernel.state.knowledge import Knowledge
from campaign.kernel.state.notes import Notes
from campaign.kernel.state.pieces import Account, Piece, Place, Side, Unit, names_of
from campaign.kernel.state.positions import Position
from campaign.kernel.state.progress import Progress
from campaign.kernel.state.scenario import UMPIRE, Marker, Scenario, UnitSpec
from campaign.kernel.state.timetable import Timetable
from campaign.text.names import Names

T = TypeVar("T")


class World(Struct, kw_only=True, dict=True):
    scenario: Scenario
    fogged: bool
    units: dict[str, Unit]
    """In scenario order, with those that are lost and those yet to arrive."""
    places: MutableMapping[str, Place]
    sides: dict[str, Side]
    markers: tuple[Marker, ...]
    closed_roads: frozenset[tuple[str, str]] = frozenset()
    """Each closed road, in both directions."""
    knowledge: dict[str, Knowledge] = {}
    notes: Notes = field(default_factory=Notes)
    turn: int = 0
    """The turn in hand. Setting up is turn 0."""
    completed: int = 0
    ended: bool = False
    winner: str | None = None
    progress: Progress = field(default_factory=Progress)
    timetable: Timetable = field(default_factory=Timetable)
    rewinds: int = 0
    entry: int = 0
    """The number of the latest event. A note keeps it to say what later events are caused by."""

    @classmethod
    def set_up(cls, scenario: Scenario, *, fogged: bool) -> Self:
        named = scenario.map.kind == "network"
        return cls(
            scenario=scenario,
            fogged=fogged,
            units={spec.name: Unit.raised(spec, rank) for rank, spec in enumerate(scenario.units)},
            places={
                spec.name: Place.described(
                    spec, at=spec.name if named else spec.at, holder=spec.holder
                )
                for spec in scenario.map.places
            },
            sides={
                spec.name: Side.described(
                    spec, allies=spec.allies, base=spec.base, exits=spec.exits
                )
                for spec in scenario.sides
            },
            markers=scenario.markers,
        )

    def copy(self) -> Self:
        return structs.replace(
            self,
            units={name: unit.copy() for name, unit in self.units.items()},
            places={name: place.copy() for name, place in self.places.items()},
            sides={name: side.copy() for name, side in self.sides.items()},
            knowledge={seat: known.copy() for seat, known in self.knowledge.items()},
            notes=Notes(self.notes),
            progress=self.progress.copy(),
        )

    # Who is who

    @cached_property
    def seats(self) -> dict[str, str]:
        """The side of each seat, in scenario order."""
        return {seat.name: seat.side for seat in self.scenario.seats}

    def seats_of(self, side: str) -> list[str]:
        return [seat for seat, its_side in self.seats.items() if its_side == side]

    def seats_at(self, at: Position) -> set[str]:
        return {unit.seat for unit in self.units_at(at) if unit.seat}

    def seats_with(self, piece: Piece) -> Iterable[str]:
        """The seats that know a piece's affairs at first hand."""
        if isinstance(piece, Unit):
            return [piece.seat] if piece.seat else []
        if isinstance(piece, Place):
            return self.seats_at(piece.at)
        return self.seats_of(piece.name)

    def hostile(self, side: str, other: str) -> bool:
        return side != other and other not in self.sides[side].allies

    @property
    def pieces(self) -> list[Piece]:
        return [*self.units.values(), *self.places.values(), *self.sides.values()]

    def piece(self, account: Account) -> Piece:
        if account.kind == "unit":
            return self.units[account.name]
        return self.places[account.name] if account.kind == "place" else self.sides[account.name]

    @cached_property
    def unit_names(self) -> Names:
        """Those of every unit and group, which no new unit may take."""
        return Names("unit", names_of(self.units.values()))

    # Who is where

    def in_play(self, side: str | None = None) -> list[Unit]:
        """In scenario order, as are the units that the other queries give."""
        units = self._roster.in_play
        return [*units] if side is None else [unit for unit in units if unit.side == side]

    def units_of(self, seat: str) -> list[Unit]:
        """Whether or not they are in play."""
        return self._roster.by_seat.get(seat, [])

    def commanded_by(self, seat: str) -> list[Unit]:
        return self.in_play() if seat == UMPIRE else [*self._roster.in_play_by_seat.get(seat, ())]

    def units_at(self, at: Position) -> list[Unit]:
        """Those that are in play."""
        return [*self._stacks[at].units]

    def place_at(self, at: Position) -> Place | None:
        name = self._place_names.get(at)
        return None if name is None else self.places[name]

    def sides_at(self, at: Position) -> frozenset[str]:
        return self._stacks[at].sides

    def enemy_at(self, at: Position, side: str) -> bool:
        return not self._stacks[at].sides <= self._friends[side]

    def enemy_alone_at(self, at: Position, side: str) -> bool:
        present = self._stacks[at].sides
        return bool(present) and present.isdisjoint(self._friends[side])

    def occupied(self) -> list[Position]:
        """Every position with a unit in play, in scenario order of the first unit in each."""
        return [*{unit.at: None for unit in self.in_play()}]

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out once for as long as no unit, marker or road changes its standing."""
        if key not in self._remembered:
            self._remembered[key] = work()
        value: T = self._remembered[key]
        return value

    # For `Event.apply` alone

    def put(self, unit: Unit, at: Position) -> None:
        self._stacks.move(unit, at)
        unit.at = at
        self._remembered.clear()

    def enlist(self, spec: UnitSpec) -> Unit:
        last = next(reversed(self.units.values()), None)
        unit = self.units[spec.name] = Unit.raised(spec, last.rank + 1 if last else 0)
        for name in names_of([unit]):
            self.unit_names.add(name)
        self.put(unit, unit.at)
        self.rearranged()
        return unit

    def disband(self, unit: Unit) -> None:
        self._stacks.remove(unit)
        del self.units[unit.name]
        self.renamed()
        self.rearranged()

    def add_place(self, place: Place) -> None:
        self.places[place.name] = place
        vars(self).pop("_place_names", None)
        self.rearranged()

    def add_marker(self, marker: Marker) -> None:
        self.markers += (marker,)
        self.rearranged()

    def remove_marker(self, marker: Marker) -> None:
        index = self.markers.index(marker)
        self.markers = self.markers[:index] + self.markers[index + 1 :]
        self.rearranged()

    def renamed(self) -> None:
        """Call after a unit or a group may have given up its name."""
        vars(self).pop("unit_names", None)

    def resize(self, unit: Unit, strength: int) -> None:
        """Give a unit another strength, which may take it out of play or bring it back."""
        is_in_or_out, unit.strength = not (unit.strength and strength), strength
        if is_in_or_out:
            self.rearranged()
        self._remembered.clear()

    def rearranged(self) -> None:
        """Call after a unit enters or leaves play or changes sides, or a road opens or closes."""
        self._remembered.clear()
        self._stacks.clear()
        vars(self).pop("_roster", None)

    @cached_property
    def _stacks(self) -> Stacks:
        return Stacks(self.units.values())

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.units.values())

    @cached_property
    def _friends(self) -> dict[str, frozenset[str]]:
        return {name: frozenset([name, *side.allies]) for name, side in self.sides.items()}

    @cached_property
    def _place_names(self) -> dict[Position, str]:
        """By position. Those of the scenario are the same in every world that has its map."""
        chart = self.scenario.map
        given: dict[Position, str] | None = chart.derived.get("place names")
        if given is None:
            given = chart.derived["place names"] = {
                (it.name if chart.kind == "network" else it.at or it.name): it.name
                for it in chart.places
            }
        if len(self.places) == len(given):
            return given
        return {place.at: name for name, place in self.places.items()}

    @cached_property
    def _remembered(self) -> dict[Hashable, Any]:
        return {}
