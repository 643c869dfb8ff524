"""The orders to embark and land, and what comes of them."""

from fractions import Fraction

from campaign.kernel.events import UnitEvent
from campaign.kernel.fields import PlaceName, Troops, UnitName
from campaign.kernel.order import Order
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fortunes import (
    OUT_OF_SUPPLY,
)
from campaign.rules.base.terms.moving import Relocated, drop_course

ABOARD = "aboard"


class Embark(Order, frozen=True):
    """Put troops aboard a ship in the same place. She may sail in the same turn."""

    VERB = "embark"
    PHRASES = tuple(f"embark {{units}} {on} {{ship}}" for on in ("on", "aboard", "in", "onto"))

    units: Troops
    ship: UnitName


class Land(Order, frozen=True):
    """Put troops ashore, now or when their ship comes to a place. A ship stands for all aboard."""

    VERB = "land"
    PHRASES = ("land {units} [from {ship}] [at {at}]", "disembark {units} [at {at}]")

    units: Troops
    ship: UnitName | None = None
    at: PlaceName | None = None


class Aboard(Note, frozen=True):
    NAME = "Aboard"
    KNOWN_TO = "owner"

    ship: str
    landing: str | None = None
    order: EventNumber = 0
    """The event that ordered the landing."""


class Embarked(UnitEvent, frozen=True):
    """Troops go aboard a ship."""

    TYPE = "unit.embarked"
    DEED = "embarked in {ship}"

    ship: str

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        drop_course(unit)
        unit.notes.put(Aboard(self.ship))
        unit.status = unit.status - {OUT_OF_SUPPLY} | {ABOARD}
        world.rearranged()


class LandingOrdered(UnitEvent, frozen=True):
    """Troops are to land when their ship reaches a place."""

    TYPE = "landing.ordered"
    SENTENCE = "{unit} was ordered to land from {ship} at {at}"
    PRIVATE = True

    ship: str
    at: str

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Aboard(self.ship, self.at, world.entry))


class Landed(UnitEvent, frozen=True):
    """Troops go ashore."""

    TYPE = "unit.landed"
    DEED = "landed at {at}"

    at: Position

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.notes.drop(Aboard)
        unit.status.discard(ABOARD)
        unit.came_from, unit.last_moved = None, world.turn
        world.rearranged()


class Carried(Relocated, frozen=True):
    """Troops move with the ship that they are aboard."""

    TYPE = "unit.carried"
    SENTENCE = "{unit} was carried from {start} to {to}"


class OnShipsStores(Note, frozen=True):
    """The hour since which troops have lived on what a ship carries."""

    NAME = "OnShipsStores"
    KNOWN_TO = "owner"

    since: Fraction


class Victualled(UnitEvent, frozen=True):
    """The stores for troops at sea are counted from an hour or, with none, are whole again."""

    TYPE = "troops.victualled"
    SENTENCE = "The sea stores of {unit} were counted afresh"

    since: Fraction | None

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.notes.drop(OnShipsStores)
        if self.since is not None:
            unit.notes.put(OnShipsStores(self.since))
        unit.status.discard(OUT_OF_SUPPLY)


class StoresRanOut(UnitEvent, frozen=True):
    """Troops have been at sea too long, and are out of supply."""

    TYPE = "troops.stores-ran-out"
    DEED = "went out of supply: {why}"

    why: str

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(OUT_OF_SUPPLY)
