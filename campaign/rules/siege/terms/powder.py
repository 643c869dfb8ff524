"""What comes of bombardments, skirmishes and sorties."""

from collections.abc import Mapping
from fractions import Fraction

from campaign.kernel.events import PlaceEvent, SideEvent
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Side
from campaign.kernel.state.world import World
from campaign.rules.base.terms.stock import StockEvent
from campaign.rules.siege.terms.sieges import STORES
from campaign.text.numbers import show
from campaign.text.prose import counted

POWDER = "powder"
FOOD = "food"
WALLS = "walls"
AWAITING_POWDER = "awaiting-powder"


class Fired(Note, frozen=True):
    """On a side: the last turn in which it bombarded."""

    NAME = "Fired"
    KNOWN_TO = "owner"

    turn: int


class Unstinted(Note, frozen=True):
    """On a side: its powder was not counted until it captured some, and that is no cause to."""

    NAME = "Unstinted"
    KNOWN_TO = "owner"


def counts_powder(side: Side) -> bool:
    return POWDER in side.stock and Unstinted not in side.notes


class PowderSpent(SideEvent, frozen=True):
    """A side spends powder on a bombardment."""

    TYPE = "powder.spent"
    ACTION = "consume-supply"
    SENTENCE = "{side} spent powder on a bombardment"

    amount: int
    """It is 0 where powder is not counted."""

    def apply(self, world: World) -> None:
        side = world.sides[self.side]
        side.status.add(AWAITING_POWDER)
        side.notes.put(Fired(world.turn))
        if self.amount:
            side.gain(POWDER, -self.amount)

    def flows(self) -> Mapping[str, Fraction]:
        return {POWDER: Fraction(-self.amount)}


class PowderArrived(SideEvent, frozen=True):
    """A side has powder to skirmish with again."""

    TYPE = "powder.arrived"
    NEWS = "The troops of {side} have powder to skirmish with again"

    def apply(self, world: World) -> None:
        world.sides[self.side].status.discard(AWAITING_POWDER)


class Breached(StockEvent, frozen=True):
    """A bombardment brings down part of a fortress's walls."""

    TYPE = "walls.breached"
    ACTION = "bombardment"
    NEWS = "The walls of {holder} are down to {left}"

    left: Fraction


class Skirmished(PlaceEvent, frozen=True):
    """Besiegers and garrison skirmish."""

    TYPE = "siege.skirmished"

    winner: str | None
    why: str

    def tell(self) -> str:
        return f"{self.winner or 'Nobody'} won a skirmish at {self.place}: {self.why}"


class SortieResolved(PlaceEvent, frozen=True):
    """A garrison's sortie succeeds or fails.

    The food that it takes goes into the stores of the place.
    """

    TYPE = "sortie.resolved"

    side: str
    besieger: str
    success: bool
    why: str
    powder: Fraction = Fraction(0)
    food: Fraction = Fraction(0)

    def apply(self, world: World) -> None:
        if self.powder:
            if POWDER not in world.sides[self.side].stock:
                world.sides[self.side].notes.put(Unstinted())
            world.sides[self.besieger].gain(POWDER, -self.powder)
            world.sides[self.side].gain(POWDER, self.powder)
        if self.food:
            world.sides[self.besieger].gain(FOOD, -self.food)
            world.places[self.place].gain(STORES, self.food)

    def flows(self) -> Mapping[str, Fraction]:
        return {FOOD: -self.food, STORES: self.food}

    def tell(self) -> str:
        spoils = f"took {show(self.powder)} powder and {counted(self.food, 'day')} of food"
        outcome = spoils if self.powder or self.food else "found nothing to take"
        return f"A sortie from {self.place} {outcome if self.success else 'failed'}: {self.why}"
