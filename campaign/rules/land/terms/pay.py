"""Gathering victuals, paying troops, and what comes of not paying them."""

from collections.abc import Mapping
from fractions import Fraction

from campaign.kernel.events import SeatEvent, SideEvent, UnitEvent
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.world import World
from campaign.rules.base.terms.stock import StockEvent

VICTUALS = "victuals"
UNPAID = "unpaid"


class Purveying(Note, frozen=True):
    """On a side: the events that ordered its gatherings in one turn."""

    NAME = "Purveying"
    KNOWN_TO = "owner"

    turn: int
    orders: tuple[EventNumber, ...]


def gatherings(world: World, side: str) -> tuple[int, ...]:
    ordered = world.sides[side].notes.get(Purveying)
    return ordered.orders if ordered and ordered.turn == world.turn else ()


class GatheringOrdered(SideEvent, frozen=True):
    """A side is to gather victuals this turn."""

    TYPE = "victuals.ordered"
    SENTENCE = "{side} set about gathering victuals"
    PRIVATE = True

    def apply(self, world: World) -> None:
        orders = (*gatherings(world, self.side), world.entry)
        world.sides[self.side].notes.put(Purveying(world.turn, orders))


class Gathered(StockEvent, frozen=True):
    """A side gathers victuals."""

    TYPE = "victuals.gathered"
    NEWS = "{holder} gathered {amount} victuals"


class Precedence(Note, frozen=True):
    """Where the unit stands in its commander's latest `pay` order."""

    NAME = "Precedence"
    KNOWN_TO = "owner"

    position: int


class PayOrdered(SeatEvent, frozen=True):
    """A commander says which units are to be paid first."""

    TYPE = "pay.ordered"
    SENTENCE = "{seat} chose to pay {units} first"

    units: tuple[str, ...]

    def apply(self, world: World) -> None:
        for unit in world.commanded_by(self.seat):
            unit.notes.drop(Precedence)
        for position, name in enumerate(self.units):
            world.units[name].notes.put(Precedence(position))


class Paid(UnitEvent, frozen=True):
    """A unit is paid for a battle, from its side's victuals."""

    TYPE = "unit.paid"
    ACTION = "consume-supply"

    side: str
    cost: int
    units: int = 1
    """How many it is paid as, if it is merged. The `cost` is for them all."""

    def apply(self, world: World) -> None:
        world.sides[self.side].gain(VICTUALS, -self.cost)
        world.units[self.unit].status.discard(UNPAID)

    def flows(self) -> Mapping[str, Fraction]:
        return {VICTUALS: Fraction(-self.cost)}

    def deed(self) -> str:
        return f"drew pay for the battle, at {self.cost // self.units} a unit"


class Unpaid(UnitEvent, frozen=True):
    """A side cannot pay a unit for a battle."""

    TYPE = "unit.unpaid"
    DEED = "went unpaid: the victuals would not stretch to {cost} more"

    cost: int

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(UNPAID)


class Loyalty(Note, frozen=True):
    """The unit's latest test."""

    NAME = "Loyalty"
    KNOWN_TO = "owner"

    turn: int
    passed: bool


class LoyaltyTested(UnitEvent, frozen=True):
    """An unpaid unit stays loyal, or stands aside from the battle."""

    TYPE = "loyalty.tested"

    passed: bool
    why: str

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Loyalty(world.turn, self.passed))

    def deed(self) -> str:
        return f"{'stayed loyal' if self.passed else 'stood aside'}: {self.why}"
