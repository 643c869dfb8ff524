"""What an event is. Every change to a world is one, and replay is a fold of `apply`."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Literal, final

from msgspec import Struct, structs

from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.state.world import World
from campaign.text.numbers import show
from campaign.text.prose import listed

EVENT_TYPES: dict[str, type["Event"]] = {}

Action = Literal["move", "consume-supply", "siege-month", "forced-march", "bombardment"]


class Event(Struct, frozen=True, forbid_unknown_fields=True):
    """An outcome that has been decided. Its fields are what the record stores as `data`.

    The first paragraph of an event's docstring is its meaning in `docs/events.md`.
    """

    TYPE: ClassVar[str]
    """The stored name, which never changes."""
    VERSION: ClassVar[int] = 1
    """Raise it, and write `upcast`, when stored data would no longer fit the fields."""
    ACTION: ClassVar[Action | None] = None
    """Which of the five actions of a campaign it is a case of, whatever the rules in play."""
    NEWS: ClassVar[str] = ""
    """What reports say of it, with fields in braces. Where that is not enough, write `tell`."""
    SENTENCE: ClassVar[str] = ""
    """The same for `describe`, if reports say nothing of it."""
    PRIVATE: ClassVar[bool] = False
    """Whether only its `witnesses` see it even in a game without fog."""
    INERT: ClassVar[bool] = False
    """Whether it changes nothing that an order is checked against."""
    WITHHELD: ClassVar[tuple[str, ...]] = ()
    """Fields that even its witnesses are not shown."""

    def __init_subclass__(cls) -> None:
        if "TYPE" in vars(cls) and EVENT_TYPES.setdefault(cls.TYPE, cls) is not cls:
            raise TypeError(f"two events are called {cls.TYPE}")

    def apply(self, world: World) -> None:
        """Change the world. This must not roll, search, or read the options of a rule."""

    def witnesses(self, world: World) -> Iterable[str]:
        """The seats that see it under fog, judged just before it is applied.

        They see every field that is not `WITHHELD`. The umpire sees everything.
        """
        return ()

    @classmethod
    def is_public(cls, fogged: bool) -> bool:
        """Whether a spectator sees it.

        That every seat happened to see it is not enough: a player who watched would learn as much.
        """
        return not cls.PRIVATE and (not fogged or issubclass(cls, PublicEvent))

    def tell(self) -> str | None:
        """A sentence for the reports of its witnesses, with no full stop."""
        return self.NEWS.format_map(self._words()) if self.NEWS else None

    def describe(self) -> str:
        """A sentence for the audit and for `why`, which pass over no event."""
        if told := self.tell():
            return told
        shown = self._words()
        if shown.get("seat") == UMPIRE:
            shown["seat"] = "The umpire"
        return self.SENTENCE.format_map(shown)

    def _words(self) -> dict[str, object]:
        return {k: _worded(v) for k, v in structs.asdict(self).items() if k not in self.WITHHELD}

    def flows(self) -> Mapping[str, Fraction]:
        """The stock that it brings into the world or, if negative, takes out of it."""
        return {}

    @classmethod
    def upcast(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn data stored as `version` into data of the version after it."""
        raise NotImplementedError(f"{cls.TYPE} has no upcaster from version {version}")

    def because(self, entry: int) -> "Caused":
        """Name the event that led to this one, where it is not what set the hook off."""
        return Caused(self, entry)


def _worded(value: object) -> object:
    if type(value) is Fraction:
        return show(value)
    return listed(map(str, value)) if type(value) is tuple else value


@final
class Caused(Struct, frozen=True):
    event: Event
    cause: int


Events = Iterator[Event | Caused]
"""What a hook yields. Each event is applied before the hook goes on."""


class PublicEvent(Event, frozen=True):
    def witnesses(self, world: World) -> Iterable[str]:
        return world.seats


class SeatEvent(Event, frozen=True):
    """For one seat's eyes, with fog or without."""

    PRIVATE = True

    seat: str

    def witnesses(self, world: World) -> Iterable[str]:
        return (self.seat,)


class UnitEvent(Event, frozen=True):
    """Seen by the unit's commander."""

    DEED: ClassVar[str] = ""
    """As `NEWS`, for `deed`."""

    unit: str

    def witnesses(self, world: World) -> Iterable[str]:
        return world.seats_with(world.units[self.unit])

    def deed(self) -> str | None:
        """The sentence without the unit's name, so that a report can join units that did alike."""
        return self.DEED.format_map(self._words()) if self.DEED else None

    def tell(self) -> str | None:
        return super().tell() or ((deed := self.deed()) and f"{self.unit} {deed}")


class PlaceEvent(Event, frozen=True):
    """Seen by every seat with a unit in the place."""

    place: str

    def witnesses(self, world: World) -> Iterable[str]:
        return world.seats_with(world.places[self.place])


class SideEvent(Event, frozen=True):
    """Seen by every seat of the side."""

    side: str

    def witnesses(self, world: World) -> Iterable[str]:
        return world.seats_of(self.side)


class Entry(Struct, frozen=True, gc=False):
    """An event in its place in the record."""

    n: int
    turn: int
    event: Event
    cause: int | None
    seen: tuple[str, ...]
    hash: str
