"""The order to coal, and what befalls a ship's bunkers."""

from fractions import Fraction

from campaign.kernel.events import UnitEvent
from campaign.kernel.fields import Troops, UnitName
from campaign.kernel.order import Order
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.world import World
from campaign.rules.base.terms.stock import UnitStockEvent
from campaign.rules.naval.terms.voyages import VoyageEnded
from campaign.text.numbers import show

ADRIFT = "adrift"


class CoalShip(Order, frozen=True):
    """Fill the bunkers where the ship lies or, after a `sail`, where she is bound."""

    VERB = "coal"
    PHRASES = ("coal {units} [from {collier}]",)

    units: Troops
    collier: UnitName | None = None


class Coaling(Note, frozen=True):
    NAME = "Coaling"
    KNOWN_TO = "owner"

    collier: str | None
    order: EventNumber


class CoalingOrdered(UnitEvent, frozen=True):
    """A ship is to take in coal, in port or from a collier."""

    TYPE = "coaling.ordered"
    SENTENCE = "{unit} was ordered to coal"
    PRIVATE = True

    collier: str | None

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Coaling(self.collier, world.entry))


class CoalingEnded(UnitEvent, frozen=True):
    """A ship stops taking in coal."""

    TYPE = "coaling.ended"
    SENTENCE = "{unit} finished coaling"

    why: str = ""

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.drop(Coaling)

    def deed(self) -> str | None:
        return f"left off coaling: {self.why}" if self.why else None


class Bunkered(UnitStockEvent, frozen=True):
    """A ship whose scenario gives her no coal starts full."""

    TYPE = "coal.issued"
    SENTENCE = "{unit} began with full bunkers"


class Burned(UnitStockEvent, frozen=True):
    """A ship burns coal."""

    TYPE = "coal.burned"
    ACTION = "consume-supply"

    left: Fraction

    def deed(self) -> str:
        return f"burnt {show(-self.amount)}% of coal, leaving {show(self.left)}%"


class WentAdrift(VoyageEnded, frozen=True):
    """A ship runs out of coal at sea."""

    TYPE = "ship.adrift"

    def apply(self, world: World) -> None:
        super().apply(world)
        world.units[self.unit].status.add(ADRIFT)

    def deed(self) -> str:
        return f"went adrift: {self.why}"


class RaisedSteam(UnitEvent, frozen=True):
    """A ship that was adrift has coal again."""

    TYPE = "ship.raised-steam"
    DEED = "raised steam again"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.discard(ADRIFT)
