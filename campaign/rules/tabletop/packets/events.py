"""Packets as they are brought up and given up, and what comes of going without."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from msgspec import structs

from campaign.kernel.events import UnitEvent
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Account, Unit
from campaign.kernel.state.world import World
from campaign.rules.tabletop.terms.bases import OUT_OF_ACTION
from campaign.rules.tabletop.terms.supply_status import Want, go_short, relieve
from campaign.text.prose import listed

FOOD, FORAGE, AMMUNITION = "food", "forage", "ammunition"
NO_AMMUNITION = "no-ammunition"


class PacketsConsumed(UnitEvent, frozen=True):
    """A unit uses up packets of food, forage or ammunition."""

    TYPE = "packets.consumed"
    ACTION = "consume-supply"
    DEED = "drew {packets} {item} from {source}"

    source: Account
    item: str
    packets: Fraction

    def apply(self, world: World) -> None:
        world.piece(self.source).gain(self.item, -self.packets)

    def witnesses(self, world: World) -> Iterable[str]:
        carrier = world.piece(self.source)
        drivers = world.seats_with(carrier) if isinstance(carrier, Unit) else ()
        return {*super().witnesses(world), *drivers}

    def flows(self) -> Mapping[str, Fraction]:
        return {self.item: -self.packets}


class PacketsDelivered(UnitEvent, frozen=True):
    """New packets reach a side's wagons or stores."""

    TYPE = "packets.delivered"

    packets: dict[str, int]

    def apply(self, world: World) -> None:
        for item, number in self.packets.items():
            world.units[self.unit].gain(item, number)

    def flows(self) -> Mapping[str, Fraction]:
        return {item: Fraction(number) for item, number in self.packets.items()}

    def deed(self) -> str:
        return f"took on {listed(f'{number} {item}' for item, number in self.packets.items())}"


class Hunger(Want, frozen=True):
    NAME = "Hunger"

    owed: tuple[str, ...]
    since: int
    why: str


class WentUnfed(UnitEvent, frozen=True):
    """A unit goes without its packets, and cannot move."""

    TYPE = "troops.unfed"
    DEED = "went short, and cannot move: {why}"

    owed: tuple[str, ...]
    since: int
    why: str

    def apply(self, world: World) -> None:
        go_short(world.units[self.unit], Hunger(self.owed, self.since, self.why))


class Fed(UnitEvent, frozen=True):
    """A unit has its packets again."""

    TYPE = "troops.fed"
    DEED = "came back into supply"

    def apply(self, world: World) -> None:
        relieve(world.units[self.unit], Hunger)


class Starved(UnitEvent, frozen=True):
    """A unit has gone too long without packets, and is out of action."""

    TYPE = "troops.starved"
    DEED = "fell out of action after {moves} moves without supplies"

    moves: int

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(OUT_OF_ACTION)


class Fusillade(Note, frozen=True):
    NAME = "Fusillade"
    KNOWN_TO = "owner"

    last: int = 0
    """The latest move in which the unit fired."""
    run: int = 0
    """The consecutive moves up to then that have not yet cost it ammunition."""
    unpaid: int = 0
    """The whole runs for which it owes ammunition."""


def fusillade(unit: Unit) -> Fusillade:
    return unit.notes.get(Fusillade) or Fusillade(unpaid=int(NO_AMMUNITION in unit.status))


class FiringCounted(UnitEvent, frozen=True):
    """A unit's moves of firing are counted toward its next packet."""

    TYPE = "firing.counted"
    SENTENCE = "The fire of {unit} was counted against its ammunition"

    run: int
    unpaid: int

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Fusillade(world.turn, self.run, self.unpaid))


class AmmunitionFailed(UnitEvent, frozen=True):
    """A unit has no packet of ammunition, and cannot fire."""

    TYPE = "troops.unarmed"
    DEED = "ran out of ammunition: {why}"

    why: str

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(NO_AMMUNITION)


class Rearmed(UnitEvent, frozen=True):
    """A unit can fire again."""

    TYPE = "troops.rearmed"
    SENTENCE = "{unit} had ammunition again"

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.notes.put(structs.replace(fusillade(unit), unpaid=0))
        unit.status.discard(NO_AMMUNITION)
