"""The state that rules keep: typed notes, pinned to a unit, a place, a side or the world."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import Meta, Struct

NOTE_TYPES: dict[str, type["Note"]] = {}

EventNumber = Annotated[int, Meta(title="the number of an event")]
"""For a note that keeps `world.entry`. A fork changes these, keeping their order; 0 is none."""


class Note(Struct, frozen=True, forbid_unknown_fields=True):
    """One fact that a rule must remember. Only events write notes.

    Rewinds and forks store notes. A note may gain a field that has a default, and must not lean
    on the order of a dict's keys.
    """

    NAME: ClassVar[str]
    """The stored name, which never changes."""
    VERSION: ClassVar[int] = 1
    """Raise it, and write `upcast`, when stored data would no longer fit the fields."""
    KNOWN_TO: ClassVar[Literal["nobody", "owner", "all"]] = "nobody"
    """The owner is a unit's commander, or a side's seats. All are those who can see the bearer,
    and everybody can see the world."""

    def __init_subclass__(cls) -> None:
        if "NAME" not in vars(cls):
            raise TypeError(f"the note {cls.__name__} needs a NAME to be stored under")
        if NOTE_TYPES.setdefault(cls.NAME, cls) is not cls:
            raise TypeError(f"two notes are called {cls.NAME}")

    def share_of(self, seat: str) -> Self | None:
        """What one of its owners knows, of a note that holds the affairs of several."""
        return self

    @classmethod
    def upcast(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn data stored as `version` into data of the version after it."""
        raise NotImplementedError(f"{cls.NAME} has no upcaster from version {version}")


N = TypeVar("N", bound=Note)


def oldest_first(numbers: dict[str, EventNumber]) -> dict[str, EventNumber]:
    return dict(sorted(numbers.items(), key=lambda pair: pair[::-1]))


def renumbered(note: N, change: Callable[[int], int]) -> N:
    """The note with each `EventNumber` in it changed."""

    def visit(value: Any, kind: Any) -> Any:
        members = get_args(kind)
        if kind == EventNumber:
            return change(value)
        if get_origin(kind) is dict:
            return {visit(key, members[0]): visit(each, members[1]) for key, each in value.items()}
        if get_origin(kind) is tuple:
            return tuple(visit(each, members[0]) for each in value)
        if isinstance(value, Struct):
            kinds = get_type_hints(type(value), include_extras=True)
            fields = value.__struct_fields__
            return type(value)(
                **{name: visit(getattr(value, name), kinds[name]) for name in fields}
            )
        return value

    return cast("N", visit(note, type(note)))


_NONE: Mapping[type[Note], Any] = {}


class Notes:
    """At most one note of each type."""

    __slots__ = ("by_type",)

    def __init__(self, notes: Iterable[Note] = ()) -> None:
        self.by_type = _NONE
        """It is replaced and never edited, so copies of a world share it until one changes."""
        if type(notes) is Notes:
            self.by_type = notes.by_type
        elif notes:
            self.by_type = {type(note): note for note in notes}

    def get(self, kind: type[N]) -> N | None:
        return self.by_type.get(kind)

    def put(self, note: Note) -> None:
        self.by_type = {**self.by_type, type(note): note}

    def drop(self, kind: type[Note]) -> None:
        """Those of its subclasses go too."""
        for held in self.by_type:
            if kind in held.__mro__:
                self.by_type = {**self.by_type}
                del self.by_type[held]

    def public(self) -> "Notes":
        known = Notes()
        for note in self.by_type.values():
            if note.KNOWN_TO == "all":
                known.put(note)
        return known

    def known_to_owner(self, seat: str) -> "Notes":
        known = Notes()
        for note in self.by_type.values():
            if note.KNOWN_TO != "nobody" and (share := note.share_of(seat)) is not None:
                known.by_type = {**known.by_type, type(note): share}
        return known

    def __contains__(self, kind: type[Note]) -> bool:
        return kind in self.by_type

    def __iter__(self) -> Iterator[Note]:
        return iter(self.by_type.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Notes) and self.by_type == other.by_type

    def __repr__(self) -> str:
        return f"Notes({list(self)})"
