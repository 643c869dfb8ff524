"""A scenario as a campaign stores it: checked, with names matched and every default filled in.

Things that have an order are in lists, because canonical JSON sorts the keys of an object.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from typing import Any, ClassVar

from msgspec import Struct, field

from campaign.kernel.state.positions import Point, Position

UMPIRE = "umpire"
"""Stands wherever the name of a seat could. No seat may take it."""
SPECTATOR = "spectator"
"""A reader who has no side, and knows only what is public."""
ROAD = "road"
"""The kind of a road that is given none."""
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
"""Not the standard library's, which go by the locale."""


class Calendar(Struct, frozen=True):
    start: datetime | None = None
    hours: int = 7 * 24
    turns: int | None = None

    @property
    def days(self) -> Fraction:
        """The length of one turn."""
        return Fraction(self.hours, 24)

    def opening(self, turn: int) -> datetime | None:
        """When a turn begins, if the calendar has a start and can count that far."""
        try:
            return self.start and self.start + timedelta(hours=self.hours * (turn - 1))
        except OverflowError:
            return None

    def when(self, turn: int) -> str:
        """`on 4 May` or, with no date to go by, `in turn 3`."""
        day = self.opening(turn)
        return f"on {day.day} {MONTHS[day.month - 1]}" if day else f"in turn {turn}"


class Described(Struct, frozen=True, kw_only=True):
    """What a unit, a place and a side can all be given.

    A scenario file has only `stats`. Those that are text, such as a grade of armour, are `traits`.
    """

    name: str
    tags: tuple[str, ...] = ()
    stats: dict[str, Fraction] = {}
    traits: dict[str, str] = {}
    stock: dict[str, Fraction] = {}
    status: tuple[str, ...] = ()


class PlaceSpec(Described, frozen=True, kw_only=True):
    at: Point | str | None = None
    """On a network, longitude and latitude or pixels of its picture. Else inches, or a cell."""
    holder: str | None = None
    """Only a holder that the scenario states. That is common knowledge; who stands there is not."""


class UnitSpec(Described, frozen=True, kw_only=True):
    side: str
    seat: str
    kind: str
    at: Position
    strength: int
    full: int
    group: str | None = None
    arrives: int | None = None


class SideSpec(Described, frozen=True, kw_only=True):
    base: str | None = None
    exits: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    briefing: str = ""


class Seat(Struct, frozen=True):
    name: str
    side: str
    rides_with: str | None = field(default=None, name="with")
    briefing: str = ""


class Marker(Struct, frozen=True):
    kind: str
    side: str
    at: Position


class Road(Struct, frozen=True):
    start: str = field(name="from")
    to: str
    cost: int = 1
    miles: Fraction | None = None
    """Statute miles, where the scenario gives them or puts both ends on the earth."""
    kind: str = ROAD


class Lane(Struct, frozen=True):
    start: str = field(name="from")
    to: str
    miles: Fraction


class Pin(Struct, frozen=True):
    """Ties a grid or a table to the earth."""

    at: Point
    """The longitude and latitude of a table's corner 0, 0, or of the middle of cell 1.1."""
    metres: Fraction
    """The ground that one inch or one cell stands for."""


class Picture(Struct, frozen=True):
    """The umpire's own map, which is drawn under the game. The file is stored beside the record."""

    media_type: str
    width: int
    height: int
    sha256: str


class Map(Struct, frozen=True, kw_only=True, dict=True, tag_field="kind"):
    PUBLIC: ClassVar[str] = ""
    """The fields that every seat may know, parted by spaces. `visibility` sees to the places."""

    places: tuple[PlaceSpec, ...] = ()
    image: Picture | None = None

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def place(self, name: str) -> PlaceSpec:
        """As the scenario gives it. Of a cell that play has made a place, it gives nothing."""
        return self.places_by_name.get(name) or PlaceSpec(name=name)

    @cached_property
    def places_by_name(self) -> dict[str, PlaceSpec]:
        return {place.name: place for place in self.places}

    @cached_property
    def derived(self) -> dict[object, Any]:
        """Graphs and layouts, kept as long as the map is. Seats share them: none may be secret."""
        return {}


class NetworkMap(Map, frozen=True, kw_only=True, tag="network"):
    PUBLIC = "image roads lanes"

    roads: tuple[Road, ...] = ()
    lanes: tuple[Lane, ...] = ()


class GridMap(Map, frozen=True, kw_only=True):
    """Cells count from 1.1 in the south-west."""

    PUBLIC = "image rows columns miles terrain legend roads road_kinds rivers pin"

    rows: int
    columns: int
    miles: Fraction | None = None
    """The width of a cell."""
    terrain: tuple[str, ...] = ()
    """A letter for each cell, a line for each row, the northernmost first."""
    legend: dict[str, str] = {}
    roads: tuple[tuple[str, ...], ...] = ()
    """Each road is a chain of neighbouring cells."""
    road_kinds: tuple[str, ...] = ()
    rivers: tuple[tuple[str, str], ...] = ()
    """Each pair of neighbours has a river between them."""
    pin: Pin | None = None

    def roads_by_kind(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        return zip(chain(self.road_kinds, repeat(ROAD)), self.roads, strict=False)


class HexMap(GridMap, frozen=True, kw_only=True, tag="hex"):
    """Even rows lie half a hex east of odd rows."""


class SquareMap(GridMap, frozen=True, kw_only=True, tag="square"):
    PUBLIC = f"{GridMap.PUBLIC} diagonals"

    diagonals: bool = False
    """Whether squares touch at their corners too."""


class TableMap(Map, frozen=True, kw_only=True, tag="table"):
    PUBLIC = "image size roads railways pin"

    size: Point
    roads: tuple[tuple[Point, ...], ...] = ()
    railways: tuple[tuple[Point, ...], ...] = ()
    pin: Pin | None = None


AnyMap = NetworkMap | HexMap | SquareMap | TableMap


class Scenario(Struct, frozen=True, kw_only=True):
    PUBLIC: ClassVar[str] = "format title calendar"
    """The fields that every seat may know whole. `visibility` gives a seat its part of others."""

    format: int = 1
    title: str
    description: str = ""
    calendar: Calendar
    map: AnyMap
    sides: tuple[SideSpec, ...]
    seats: tuple[Seat, ...]
    units: tuple[UnitSpec, ...]
    markers: tuple[Marker, ...] = ()
    aliases: dict[str, str] = {}
    """Other names that orders may use, each with the name or verb that it stands for."""
    rules: dict[str, dict[str, Any]]
    """Every option of every rule in play, as `codec.plain` gives it."""
