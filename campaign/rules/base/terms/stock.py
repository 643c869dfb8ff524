"""Gaining, spending and handing over stock."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from campaign.kernel.events import Event, UnitEvent
from campaign.kernel.fields import Amount, Holder, Word
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Account, Piece, Place, Unit
from campaign.kernel.state.world import World
from campaign.text.numbers import show


class StockEvent(Event, frozen=True):
    """Stock that a unit, place or side gains from nowhere or, if negative, uses up."""

    holder: Account
    item: str
    amount: Fraction

    def apply(self, world: World) -> None:
        world.piece(self.holder).gain(self.item, self.amount)

    def witnesses(self, world: World) -> Iterable[str]:
        return keepers(world, world.piece(self.holder))

    def flows(self) -> Mapping[str, Fraction]:
        return {self.item: self.amount}


class UnitStockEvent(UnitEvent, frozen=True):
    """As `StockEvent`, for what units do together: a report joins those with the same `deed`."""

    item: str
    amount: Fraction

    def apply(self, world: World) -> None:
        world.units[self.unit].gain(self.item, self.amount)

    def flows(self) -> Mapping[str, Fraction]:
        return {self.item: self.amount}


class Transfer(Order, frozen=True):
    """Hand stock over in one place, between friendly units or a unit and the place itself."""

    VERB = "transfer"
    PHRASES = ("transfer {amount} {item} from {source} to {to}",)

    amount: Amount
    item: Word
    source: Holder
    to: Holder


class Transferred(Event, frozen=True):
    """Stock passes from one unit, place or side to another."""

    TYPE = "stock.transferred"

    source: Account
    to: Account
    item: str
    amount: Fraction
    stayed: Fraction = Fraction(0)
    """What was asked for but did not move."""
    why: str = ""

    def apply(self, world: World) -> None:
        # Nothing moved must not leave the item listed, at 0, on a holder that has no room for it.
        if self.amount:
            world.piece(self.source).gain(self.item, -self.amount)
            world.piece(self.to).gain(self.item, self.amount)

    def witnesses(self, world: World) -> Iterable[str]:
        # A place's onlookers are not told the name of the unit that drew on it.
        ends = [world.piece(self.source), world.piece(self.to)]
        units = [end for end in ends if isinstance(end, Unit)]
        return {seat for end in units or ends for seat in keepers(world, end)}

    def tell(self) -> str:
        rest = f"; {show(self.stayed)} did not, as {self.why}" if self.stayed else ""
        return f"{show(self.amount)} {self.item} passed from {self.source} to {self.to}{rest}"


def keepers(world: World, piece: Piece) -> list[str]:
    """The seats that may see a piece's stock change. Those outside an enemy's town may not."""
    seats = world.seats_with(piece)
    if isinstance(piece, Place) and (holder := piece.holder):
        return [seat for seat in seats if not world.hostile(world.seats[seat], holder)]
    return list(seats)


class Room(Question[Fraction]):
    """How much of what is offered can this holder take?"""

    piece: Piece
    item: str


class MayTransfer(Question[bool]):
    """May this item be handed over at all? Days of siege, say, or a unit's stragglers may not."""

    item: str
