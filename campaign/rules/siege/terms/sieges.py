"""A siege in progress: who is within the walls, who is without, and what befalls them."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, structs

from campaign.kernel.events import PlaceEvent
from campaign.kernel.rule import Question
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fortunes import Loss
from campaign.rules.base.terms.ground import BESIEGED, goes_by_road, strength_of, troops_at
from campaign.rules.base.terms.stock import StockEvent
from campaign.text.numbers import show
from campaign.text.prose import counted

FORTRESS = "fortress"
STORES = "stores"

Elements = Annotated[int, Meta(ge=0, le=1000)]
"""A loss that is taken one element at a time."""

Ending = Literal["lifted", "relieved", "taken", "starved out", "given up"]


class Siege(Note, frozen=True):
    """On a place. Both camps know all of it."""

    NAME = "Siege"
    KNOWN_TO = "all"

    besieger: str
    defender: str
    opened: int
    """The turn."""
    entry: EventNumber
    days: Fraction = Fraction(0)


class Immured(Note, frozen=True):
    """The unit was within the walls when this siege opened. Friends who come later are a relief."""

    NAME = "Immured"
    KNOWN_TO = "owner"

    place: str
    opened: int


class Famine(Note, frozen=True):
    """On a place: how long its garrison has had nothing to eat."""

    NAME = "Famine"

    days: Fraction


class Sacked(Note, frozen=True):
    """On a place: it fell in its last siege, so its stores are laid in afresh for the next."""

    NAME = "Sacked"


class Lull(Note, frozen=True):
    """On a place: how long its last siege had lasted, and the turn in which that was lifted."""

    NAME = "Lull"

    days: Fraction
    turn: int


class SiegeOpened(PlaceEvent, frozen=True):
    """A side lays siege to a fortress."""

    TYPE = "siege.opened"
    WITHHELD = ("garrison",)

    besieger: str
    defender: str
    garrison: tuple[str, ...]
    days: Fraction = Fraction(0)
    """Those that still count of a siege that was lifted."""

    def apply(self, world: World) -> None:
        place = world.places[self.place]
        place.status.add(BESIEGED)
        place.notes.put(Siege(self.besieger, self.defender, world.turn, world.entry, self.days))
        place.notes.drop(Sacked)
        place.notes.drop(Lull)
        for name in self.garrison:
            world.units[name].notes.put(Immured(self.place, world.turn))
        world.rearranged()

    def tell(self) -> str:
        again = f" again, and it goes on from day {show(self.days)}" if self.days else ""
        return f"{self.besieger} laid siege to {self.place}{again}"


class SiegeContinued(PlaceEvent, frozen=True):
    """A turn of siege. What other rules make of it comes before disease and hunger."""

    TYPE = "siege.continued"
    SENTENCE = "The siege of {place} went on to day {days}"

    days: Fraction
    """How long it will have lasted at the end of this turn."""

    def apply(self, world: World) -> None:
        notes = world.places[self.place].notes
        if siege := notes.get(Siege):
            notes.put(structs.replace(siege, days=self.days))


class MonthPassed(PlaceEvent, frozen=True):
    """A siege passes another month, and both camps roll for disease."""

    TYPE = "siege.month-passed"
    ACTION = "siege-month"
    NEWS = "The siege of {place} passed day {day}, and disease was rolled for"

    month: int
    day: int


class SiegeEnded(PlaceEvent, frozen=True):
    """A siege ends, by the fall of the place or by being raised."""

    TYPE = "siege.ended"

    how: Ending
    days: Fraction = Fraction(0)
    """Those that will still count if it is soon renewed."""

    def apply(self, world: World) -> None:
        place = world.places[self.place]
        place.status.discard(BESIEGED)
        place.notes.drop(Siege)
        place.notes.drop(Famine)
        if self.days:
            place.notes.put(Lull(self.days, world.turn))
        if self.how not in ("lifted", "relieved"):
            place.notes.put(Sacked())
        world.rearranged()

    def tell(self) -> str:
        if self.how == "lifted":
            return f"The siege of {self.place} was lifted"
        return f"The siege of {self.place} ended: the place was {self.how}"


class StoresLaidIn(StockEvent, frozen=True):
    """A fortress is given the stores that its garrison will live on."""

    TYPE = "stores.laid-in"

    days: Fraction
    why: str

    def tell(self) -> str:
        return f"{self.holder} has stores for {counted(self.days, 'day')}{self.why}"


class StoresEaten(StockEvent, frozen=True):
    """A besieged garrison eats from its stores."""

    TYPE = "stores.eaten"
    ACTION = "consume-supply"
    SENTENCE = "The garrison of {holder} ate from its stores"

    famine: Fraction
    """The days that the garrison has gone without, in all."""

    def apply(self, world: World) -> None:
        super().apply(world)
        world.piece(self.holder).notes.put(Famine(self.famine))

    def tell(self) -> str | None:
        hunger = f"{self.holder} has been without food for {show(self.famine)} days"
        return hunger if self.famine else None


class Sickened(Loss, frozen=True):
    """A unit at a siege loses strength to disease."""

    TYPE = "unit.sickened"
    ACTION = "siege-month"
    DEED = "lost {lost} to disease: {why}"

    why: str


class Starved(Loss, frozen=True):
    """A garrison with no stores loses strength to hunger."""

    TYPE = "unit.starved"
    DEED = "lost {lost} to hunger"


class Provisions(Question[Fraction | None]):
    """For how many days has this place's garrison food? With no answer, it goes by `stores`."""

    place: Place


class Camps(NamedTuple):
    besiegers: list[Unit]
    garrison: list[Unit]


def camps(turn: Turn, place: Place, siege: Siege) -> Camps:
    """The besieger's allies count with it, for as long as it has troops there itself."""
    world, troops = turn.world, troops_at(turn, place.at)
    foes = [unit for unit in troops if world.hostile(unit.side, siege.defender)]
    is_kept_up = any(unit.side == siege.besieger for unit in foes)
    return Camps(
        [unit for unit in foes if is_kept_up and not world.hostile(unit.side, siege.besieger)],
        [unit for unit in troops if shut_in(world, unit)],
    )


def sieges(world: World) -> list[tuple[Place, Siege]]:
    return [(place, siege) for place in world.places.values() if (siege := place.notes.get(Siege))]


def shut_in(world: World, unit: Unit) -> bool:
    place = world.place_at(unit.at)
    if place is None or (siege := place.notes.get(Siege)) is None:
        return False
    was_within = unit.notes.get(Immured) == Immured(place.name, siege.opened)
    return was_within and not world.hostile(unit.side, siege.defender)


def holds(world: World, side: str, place: Place) -> bool:
    """Whether the place is in the hands of this side or an ally."""
    return place.holder is not None and not world.hostile(side, place.holder)


def sheltering(turn: Turn, unit: Unit) -> Place | None:
    """The fortress whose walls this unit is within, if any."""
    world, place = turn.world, turn.world.place_at(unit.at)
    if place is None or FORTRESS not in place.tags or not goes_by_road(turn, unit):
        return None
    is_within = shut_in(world, unit) if Siege in place.notes else holds(world, unit.side, place)
    return place if is_within else None


def from_the_largest(camp: list[Unit], elements: int) -> list[tuple[str, int]]:
    """What each unit loses if the largest gives up one element at a time. Of equals, the first."""
    lost = Counter[str]()
    for _ in range(min(elements, strength_of(camp))):
        lost[max(camp, key=lambda unit: unit.strength - lost[unit.name]).name] += 1
    return list(lost.items())
