"""The order to load, and what becomes of a merchant and her freight."""

from collections.abc import Mapping
from fractions import Fraction

from campaign.kernel.events import UnitEvent
from campaign.kernel.fields import Amount, UnitName
from campaign.kernel.order import Order
from campaign.kernel.state.notes import Note
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fighting import Beaten
from campaign.rules.base.terms.fortunes import ChangedHands
from campaign.rules.naval.terms.purse import POINTS
from campaign.text.numbers import show

FREIGHT = "freight"
CAPTURED = "captured"


class Load(Order, frozen=True):
    """Stake points from the purse aboard a merchant in a friendly port."""

    VERB = "load-freight"
    PHRASES = tuple(f"load {{amount}} freight {on} {{unit}}" for on in ("on", "onto", "aboard"))

    amount: Amount
    unit: UnitName


class Laden(Note, frozen=True):
    NAME = "Laden"
    KNOWN_TO = "owner"

    port: Position


class Loaded(UnitEvent, frozen=True):
    """A merchant ship takes on freight."""

    TYPE = "freight.loaded"
    DEED = "loaded {amount} freight at {port}"

    amount: Fraction
    port: Position

    def apply(self, world: World) -> None:
        ship = world.units[self.unit]
        world.sides[ship.side].gain(POINTS, -self.amount)
        ship.gain(FREIGHT, self.amount)
        ship.notes.put(Laden(self.port))

    def flows(self) -> Mapping[str, Fraction]:
        return {POINTS: -self.amount, FREIGHT: self.amount}


class Manifested(UnitEvent, frozen=True):
    """Freight that the scenario or the umpire put aboard counts as loaded where it is found."""

    TYPE = "freight.manifested"
    SENTENCE = "{unit} had freight aboard from {port}"

    port: Position

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Laden(self.port))


class Cashed(UnitEvent, frozen=True):
    """A merchant's freight is turned into points for the side that has her now."""

    stake: Fraction
    miles: Fraction
    worth: Fraction

    def apply(self, world: World) -> None:
        ship = world.units[self.unit]
        ship.gain(FREIGHT, -self.stake)
        ship.notes.drop(Laden)
        world.sides[ship.side].gain(POINTS, self.worth)

    def flows(self) -> Mapping[str, Fraction]:
        return {FREIGHT: -self.stake, POINTS: self.worth}

    def account(self) -> str:
        return (
            f"{show(self.stake)} freight, worth {show(self.worth)} after {show(self.miles)} miles"
        )


class Delivered(Cashed, frozen=True):
    """A merchant ship delivers her freight, and her side is paid for it."""

    TYPE = "freight.delivered"

    port: str

    def deed(self) -> str:
        return f"delivered to {self.port} {self.account()}"


class Plundered(Cashed, frozen=True):
    """A merchant ship's freight passes to her captor."""

    TYPE = "freight.captured"

    def deed(self) -> str:
        return f"gave up {self.account()}"


class Captured(ChangedHands, frozen=True):
    """A merchant ship with no escort is taken."""

    TYPE = "ship.captured"
    DEED = "struck to {side} at {at}, having no escort"
    WITHHELD = ("seat",)

    at: Position

    def apply(self, world: World) -> None:
        super().apply(world)
        world.units[self.unit].status.add(CAPTURED)
        world.units[self.unit].notes.drop(Beaten)
