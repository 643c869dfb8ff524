"""What happens to rations, and what units remember of their orders about them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from msgspec import Struct, structs

from campaign.kernel.events import SeatEvent, UnitEvent
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Account
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fortunes import HUNGRY, ChangedHands
from campaign.rules.base.terms.moving import Course, HoldOrdered, MarchOrdered
from campaign.rules.base.terms.stock import StockEvent, keepers
from campaign.rules.land.terms.rations import RATIONS
from campaign.text.numbers import show

FORAGE = "forage"


class Share(Struct, frozen=True):
    source: Account
    amount: Fraction


class Consumed(UnitEvent, frozen=True):
    """A unit eats, from stores, from its own load or from those of its group."""

    TYPE = "supply.consumed"
    ACTION = "consume-supply"
    SENTENCE = "{unit} ate {amount} {item}"

    item: str
    amount: Fraction
    shares: tuple[Share, ...]

    def apply(self, world: World) -> None:
        for share in self.shares:
            world.piece(share.source).gain(self.item, -share.amount)

    def flows(self) -> Mapping[str, Fraction]:
        return {self.item: -self.amount}


class FedAgain(UnitEvent, frozen=True):
    """A unit that was hungry has had all that it needed."""

    TYPE = "unit.fed"
    DEED = "had full rations again"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.discard(HUNGRY)


class StoreEvent(UnitEvent, frozen=True):
    place: str
    amount: Fraction


class FilledUp(StoreEvent, frozen=True):
    """A unit fills up from a store, with no order to."""

    TYPE = "rations.filled"
    SENTENCE = "{unit} filled up with {amount} rations from {place}"

    def apply(self, world: World) -> None:
        world.places[self.place].gain(RATIONS, -self.amount)
        world.units[self.unit].gain(RATIONS, self.amount)


class Drew(FilledUp, frozen=True):
    """A unit draws rations from a store by order, or loads them as a convoy."""

    TYPE = "rations.drawn"
    DEED = "drew {amount} rations from {place}"


class Unloaded(StoreEvent, frozen=True):
    """A unit puts rations in a store."""

    TYPE = "rations.unloaded"
    DEED = "unloaded {amount} rations at {place}"

    def apply(self, world: World) -> None:
        world.units[self.unit].gain(RATIONS, -self.amount)
        world.places[self.place].gain(RATIONS, self.amount)


class Gathered(StoreEvent, frozen=True):
    """A unit turns a place's forage into rations."""

    TYPE = "rations.foraged"
    DEED = "foraged {amount} rations at {place}"

    def apply(self, world: World) -> None:
        world.places[self.place].gain(FORAGE, -self.amount)
        world.units[self.unit].gain(RATIONS, self.amount)

    def flows(self) -> Mapping[str, Fraction]:
        return {FORAGE: -self.amount, RATIONS: self.amount}


class Yielded(StockEvent, frozen=True):
    """The store of a place that is held gains its yield."""

    TYPE = "rations.yielded"
    SENTENCE = "{holder} yielded {amount} {item}"


class Burned(StockEvent, frozen=True):
    """Rations in a store are destroyed by order."""

    TYPE = "rations.burned"

    seat: str

    def witnesses(self, world: World) -> Iterable[str]:
        return {self.seat, *keepers(world, world.piece(self.holder))}

    def tell(self) -> str:
        return f"{self.seat} burned {show(-self.amount)} rations at {self.holder}"


class FellShort(SeatEvent, frozen=True):
    """An order about rations could not be carried out in full."""

    TYPE = "rations.fell-short"

    why: str

    def tell(self) -> str:
        return self.why


class Captured(ChangedHands, frozen=True):
    """Baggage that the enemy has found alone passes to him, with its load."""

    TYPE = "baggage.captured"
    DEED = "fell to {side} at {at}, with {load} rations"

    at: str
    load: Fraction


class Errand(Struct, frozen=True):
    """To draw rations for a unit or, if there is a `place`, to leave them there."""

    seat: str
    amount: Fraction
    units: tuple[str, ...]
    place: str | None = None
    early: bool = False
    """Whether it is carried out before anybody moves, since its troops are about to march off."""


class Errands(Note, frozen=True):
    """On the world: one turn's orders to draw and to leave, by the event that gave each."""

    NAME = "Errands"

    turn: int
    orders: dict[EventNumber, Errand]


def errands_of(world: World) -> dict[int, Errand]:
    errands = world.notes.get(Errands)
    return dict(sorted(errands.orders.items())) if errands and errands.turn == world.turn else {}


class ErrandOrdered(SeatEvent, frozen=True):
    """Rations are to be drawn or left this turn."""

    TYPE = "rations.ordered"
    SENTENCE = "{seat} ordered {amount} rations to be drawn or left by {units}"

    amount: Fraction
    units: tuple[str, ...]
    place: str | None = None

    def apply(self, world: World) -> None:
        errand = Errand(self.seat, self.amount, self.units, self.place)
        world.notes.put(Errands(world.turn, errands_of(world) | {world.entry: errand}))


class ErrandBroughtForward(SeatEvent, frozen=True):
    """Rations are to be drawn or left before the march, and not after the meal."""

    TYPE = "rations.brought-forward"
    SENTENCE = "Troops of {seat} saw to their rations before marching off"
    WITHHELD = ("order",)

    order: int

    def apply(self, world: World) -> None:
        errands = errands_of(world)
        errands[self.order] = structs.replace(errands[self.order], early=True)
        world.notes.put(Errands(world.turn, errands))


class Foraging(Course, frozen=True):
    NAME = "ForagingForRations"

    turn: int


class ForageOrdered(HoldOrdered, frozen=True):
    """A unit is to stay where it is, and forage this turn."""

    TYPE = "forage.ordered"
    SENTENCE = "{unit} was ordered to forage"

    def apply(self, world: World) -> None:
        super().apply(world)
        world.units[self.unit].notes.put(Foraging(world.entry, world.turn))


class Convoying(Course, frozen=True):
    NAME = "Convoying"

    source: str
    to: str
    column: str
    """The first of the units that were named in the order."""
    loaded: bool = False


class ConvoyOrdered(HoldOrdered, frozen=True):
    """A unit is to haul rations between two places until further orders."""

    TYPE = "convoy.ordered"
    SENTENCE = "{unit} was ordered to convoy from {source} to {to}"

    source: str
    to: str
    column: str

    def apply(self, world: World) -> None:
        super().apply(world)
        world.units[self.unit].notes.put(Convoying(world.entry, self.source, self.to, self.column))


class ConvoySetOut(MarchOrdered, frozen=True, kw_only=True):
    """A convoy sets out with its load, or goes back for the next."""

    TYPE = "convoy.set-out"
    SENTENCE = "{unit} set out as a convoy by {route}"

    loaded: bool

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        convoy = unit.notes.get(Convoying)
        assert convoy is not None
        super().apply(world)
        unit.notes.put(structs.replace(convoy, loaded=self.loaded))
