"""The orders that spend a purse, and what comes of them."""

from collections.abc import Iterable

from campaign.kernel.events import Event, PublicEvent, SeatEvent, SideEvent
from campaign.kernel.fields import NewName, PlaceName, Text, UnitName
from campaign.kernel.order import Order
from campaign.kernel.state.notes import Note
from campaign.kernel.state.scenario import Marker, UnitSpec
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fortunes import Gain
from campaign.rules.base.terms.stock import StockEvent
from campaign.text.prose import counted

BANKRUPT = "bankrupt"


class Buy(Order, frozen=True):
    """Buy all of a list or none of it, such as `10 A rounds, 5 days' coal and a fort`."""

    VERB = "buy"
    PHRASES = (
        "buy {goods} [for {unit}] [at {place}] [as {name}]",
        "buy {goods} in {place} [as {name}]",
    )

    goods: Text
    unit: UnitName | None = None
    place: PlaceName | None = None
    name: NewName | None = None


class Repair(Order, frozen=True):
    """Buy all the repairs that a ship in a dock needs."""

    VERB = "repair"
    PHRASES = ("repair {unit}",)

    unit: UnitName


class PurchaseFailed(SeatEvent, frozen=True):
    """An order to buy comes to nothing.

    Things were not as the writer thought: the port had fallen, or the purse was spent.
    """

    TYPE = "purchase.failed"
    NEWS = "{seat} could not buy {goods}: {why}"

    goods: str
    why: str


class Supplied(StockEvent, frozen=True):
    """Goods that were bought are delivered."""

    TYPE = "stock.bought"
    NEWS = "{holder} received {amount} {item}"


class Built(SideEvent, frozen=True):
    """A side builds works in a port."""

    TYPE = "works.built"

    kind: str
    place: str
    number: int

    def apply(self, world: World) -> None:
        for _ in range(self.number):
            world.add_marker(Marker(self.kind, self.side, self.place))

    def tell(self) -> str:
        return f"{self.side} built {counted(self.number, self.kind)} at {self.place}"


class Repaired(Gain, frozen=True):
    """A ship regains strength in dock."""

    TYPE = "ship.repaired"
    DEED = "made good {gained} of strength in dock"


class FittingOut(Note, frozen=True):
    """The unit was bought, and does not wait for the next turn to come on the map."""

    NAME = "FittingOut"
    KNOWN_TO = "owner"


class Raised(Event, frozen=True):
    """A side buys a unit."""

    TYPE = "unit.bought"
    SENTENCE = "{unit.name} was bought for {unit.side}"

    unit: UnitSpec

    def apply(self, world: World) -> None:
        world.enlist(self.unit).notes.put(FittingOut())

    def witnesses(self, world: World) -> Iterable[str]:
        return (self.unit.seat,)


class Ate(StockEvent, frozen=True):
    """A side pays for its food."""

    TYPE = "points.eaten"
    ACTION = "consume-supply"

    def tell(self) -> str:
        return f"Food cost {self.holder} {counted(-self.amount, 'point')}"


class WentBankrupt(PublicEvent, frozen=True):
    """A side's purse is empty."""

    TYPE = "side.bankrupt"
    SENTENCE = "{side} went bankrupt"

    side: str

    def apply(self, world: World) -> None:
        world.sides[self.side].status.add(BANKRUPT)
