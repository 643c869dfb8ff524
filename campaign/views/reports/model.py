"""A turn's report, as data. `report` builds it, and `rendering` makes text and HTML of it."""

from typing import Any

from msgspec import Struct


class UnitReturn(Struct):
    name: str
    kind: str
    group: str | None
    at: Any
    where: str
    strength: int
    lost: int
    stock: dict[str, float]
    status: list[str]
    remarks: list[str]
    tags: list[str]
    stats: dict[str, float | str]


class SideReturn(Struct):
    side: str
    strength: int
    lost: int
    joined: int
    stock: dict[str, float]
    status: list[str]
    losses: dict[str, int]
    """By kind: `{"deserted": 3}`."""
    notices: list[str]
    markers: list[str]
    """As far as they are known: `depot at Kowno`."""
    units: list[UnitReturn]
    expected: list[str]


class Seen(Struct):
    id: str
    side: str
    kind: str
    size: str
    at: Any
    where: str
    turn: int
    age: int
    stack: str
    """The size of all that its side has there, if it is not alone."""
    name: str | None
    """Of a friend."""
    in_view: bool
    """Whether it can still be seen, and so be named in an order."""


class Arrival(Struct):
    """How some of a side's troops come on to a battlefield."""

    side: str
    road: str | None
    """The place that they come from, unless they are there at the start."""
    when: str | None
    units: list[str]
    """Those that the reader knows by name."""


class Briefing(Struct):
    """For a battle that is to be fought at the table."""

    place: str
    ground: list[str]
    """The tags and stats of the place, and who holds it."""
    attackers: list[str]
    """There are none where the sides meet on the march."""
    arrivals: list[Arrival]
    forces: dict[str, list[UnitReturn]]
    facing: list[str]


class Comment(Struct):
    seat: str
    order: str
    reason: str


class Report(Struct):
    title: str
    seat: str
    turn: int
    dates: str | None
    outcome: str | None
    briefing: str
    roads: list[str]
    decisions: list[str]
    messages: list[str]
    """Those of the news that are dispatches, or words of the umpire."""
    news: list[str]
    dice: list[str]
    """Rolls that the news does not tell of, since nothing that the reader saw came of them."""
    battles: list[Briefing]
    sides: list[SideReturn]
    sightings: list[Seen]
    refused: list[Comment]
    warnings: list[Comment]
    receipt: str | None
    """There is none until the turn has ended."""
