"""What befalls a unit, a place or a side: losses, surrender, a change of hands, victory."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from campaign.kernel.events import PlaceEvent, UnitEvent
from campaign.kernel.lifecycle.events import CampaignEnded
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import DESTROYED, SURRENDERED, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fighting import InAction, Instructions, saw_battle
from campaign.rules.base.terms.moving import drop_course
from campaign.text.numbers import show
from campaign.text.prose import listed

OUT_OF_SUPPLY = "out-of-supply"
HUNGRY = "hungry"
UNFED = frozenset({OUT_OF_SUPPLY, HUNGRY})


def has_rested(world: World, unit: Unit) -> bool:
    """Whether a land unit has spent this whole turn in supply, with no march and no battle."""
    place, fought = world.place_at(unit.at), unit.notes.get(InAction)
    was_quiet = not (
        saw_battle(world, place.name) if place else fought and fought.turn == world.turn
    )
    return not unit.status & UNFED and unit.last_moved < world.turn and was_quiet


class Arrived(UnitEvent, frozen=True):
    """A reinforcement comes on the map."""

    TYPE = "unit.arrived"
    DEED = "arrived at {at}"

    at: Position

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.arrives, unit.last_moved = None, world.turn
        world.put(unit, self.at)
        world.rearranged()


class Arrives(Question[bool]):
    """Does this unit, which is not on the map yet, come on now?"""

    unit: Unit


class Loss(UnitEvent, frozen=True):
    """Any event that costs a unit strength. It never takes more than the unit has."""

    lost: int

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        world.resize(unit, unit.strength - self.lost)


class Gain(UnitEvent, frozen=True):
    """Any event that brings a unit strength."""

    gained: int

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        world.resize(unit, unit.strength + self.gained)


def nearest(figure: Fraction | int) -> int:
    """A half is rounded up."""
    return (2 * figure.numerator + figure.denominator) // (2 * figure.denominator)


def rounded_together(exact: Mapping[str, Fraction], least: int = 0) -> dict[str, int]:
    """Losses whose total is rounded to the nearest. Odd figures fall on the largest remainders."""
    total = max(nearest(sum(exact.values())), least)
    losses = {name: int(share) for name, share in exact.items()}
    if odd := total - sum(losses.values()):
        for name in sorted(exact, key=lambda name: losses[name] - exact[name])[:odd]:
            losses[name] += 1
    return losses


class Casualties(Loss, frozen=True):
    """A unit loses strength in battle, or by the umpire's word."""

    TYPE = "unit.casualties"
    DEED = "lost {lost} {why}"

    why: str


class Destroyed(UnitEvent, frozen=True):
    """A unit has no strength left, and leaves play."""

    TYPE = "unit.destroyed"
    DEED = "ceased to exist as a fighting force"

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.strength = 0
        unit.status = {DESTROYED}
        drop_course(unit)
        world.rearranged()


class Surrendered(UnitEvent, frozen=True):
    """A unit lays down its arms, and leaves play."""

    TYPE = "unit.surrendered"
    DEED = "surrendered: {why}"

    why: str

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.status.add(SURRENDERED)
        drop_course(unit)
        world.rearranged()


class Fate(Question[UnitEvent | None]):
    """What becomes of this beaten unit? With no answer, it retreats."""

    unit: Unit


class ChangedHands(UnitEvent, frozen=True):
    """A unit passes to another seat, and perhaps another side, without its standing orders."""

    TYPE = "unit.changed-hands"
    DEED = "passed to the command of {seat}"

    side: str
    seat: str

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        if unit.side != self.side:
            unit.group = None
            world.renamed()
        unit.side, unit.seat = self.side, self.seat
        drop_course(unit)
        unit.notes.drop(Instructions)
        world.rearranged()

    def witnesses(self, world: World) -> Iterable[str]:
        return {*super().witnesses(world), self.seat}


class PlaceTaken(PlaceEvent, frozen=True):
    """A place passes to another side."""

    TYPE = "place.taken"
    NEWS = "{side} took {place}"

    side: str

    def apply(self, world: World) -> None:
        world.places[self.place].holder = self.side


class CellTaken(PlaceTaken, frozen=True):
    """A cell with no name of its own changes hands, which is not worth a line in a report."""

    TYPE = "cell.taken"
    SENTENCE = "{side} took {place}"

    def tell(self) -> None:
        return None


class Bombarded(PlaceEvent, frozen=True):
    """A side bombards a place. Seen by those in the place and by the side that fired."""

    TYPE = "place.bombarded"
    ACTION = "bombardment"
    NEWS = "{side} bombarded {place}: {effect}"

    side: str
    effect: str

    def witnesses(self, world: World) -> Iterable[str]:
        return {*super().witnesses(world), *world.seats_of(self.side)}


def won_by_the_highest(scores: Mapping[str, Fraction], what: str) -> CampaignEnded:
    """A tie for the lead is a draw."""
    leaders = [side for side, score in scores.items() if score == max(scores.values())]
    tally = listed(f"{show(score)} to {side}" for side, score in scores.items())
    return CampaignEnded(leaders[0] if len(leaders) == 1 else None, f"{what} {tally}")
