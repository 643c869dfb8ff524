"""Units, places and sides as they stand in play. Only `Event.apply` changes them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct, field, structs

from campaign.kernel.state.notes import Notes
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import Described, UnitSpec

DESTROYED = "destroyed"
SURRENDERED = "surrendered"
_NONE = Fraction(0)


class Account(Struct, frozen=True):
    """How an event names a holder of stock, which may be a unit, a place or a side."""

    kind: Literal["unit", "place", "side"]
    name: str

    def __str__(self) -> str:
        return self.name


class Piece(Struct, kw_only=True):
    KIND: ClassVar[Literal["unit", "place", "side"]]

    name: str
    tags: tuple[str, ...] = ()
    stats: dict[str, Fraction] = {}
    traits: dict[str, str] = {}
    stock: dict[str, Fraction] = {}
    status: set[str] = set()
    notes: Notes = field(default_factory=Notes)

    @classmethod
    def described(cls, spec: Described, **rest: Any) -> Self:
        return cls(
            name=spec.name,
            tags=spec.tags,
            stats=spec.stats,
            traits=spec.traits,
            stock=dict(spec.stock),
            status=set(spec.status),
            **rest,
        )

    @property
    def account(self) -> Account:
        return Account(self.KIND, self.name)

    def has(self, item: str) -> Fraction:
        return self.stock.get(item, _NONE)

    def gain(self, item: str, amount: Fraction | int) -> None:
        """Add to an item of stock. A negative amount spends it."""
        self.stock[item] = self.has(item) + amount

    def copy(self) -> Self:
        # Tags, stats and traits are shared between copies: replace them, never edit them.
        stock, status = self.stock.copy(), self.status.copy()
        return structs.replace(self, stock=stock, status=status, notes=Notes(self.notes))


class Unit(Piece, kw_only=True):
    KIND = "unit"

    side: str
    seat: str | None
    """Who commands it. A unit that stands for a sighting has nobody."""
    kind: str
    at: Position
    strength: int
    full: int
    muster: int
    """The strength for which its stats were given."""
    rank: int
    """Its position in scenario order."""
    group: str | None = None
    arrives: int | None = None
    """The turn on which it is due, until it has arrived."""
    came_from: Position | None = None
    last_moved: int = 0
    """The last turn that it did not spend wholly at rest."""

    @classmethod
    def raised(cls, spec: UnitSpec, rank: int) -> Self:
        return cls.described(
            spec,
            side=spec.side,
            seat=spec.seat,
            kind=spec.kind,
            at=spec.at,
            strength=spec.strength,
            full=spec.full,
            muster=spec.strength,
            rank=rank,
            group=spec.group,
            arrives=spec.arrives,
        )

    @property
    def in_play(self) -> bool:
        return self.arrives is None and self.strength > 0 and SURRENDERED not in self.status


class Place(Piece, kw_only=True):
    KIND = "place"

    at: Position
    """Where a unit is when it is in this place: on a network, the place's own name."""
    holder: str | None = None


class Side(Piece, kw_only=True):
    KIND = "side"

    allies: tuple[str, ...] = ()
    base: str | None = None
    exits: tuple[str, ...] = ()


def names_of(units: Iterable[Unit | UnitSpec]) -> list[str]:
    """Their own, and those of their groups."""
    return [name for unit in units for name in (unit.name, unit.group) if name]


def stock_of(pieces: Iterable[Piece]) -> dict[str, Fraction]:
    """Each item that any of them has or has had, in all their hands together."""
    totals: dict[str, Fraction] = {}
    for piece in pieces:
        for item, amount in piece.stock.items():
            totals[item] = totals.get(item, 0) + amount
    return totals
