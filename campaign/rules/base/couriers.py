"""Several commanders to a side: dispatches between them, and handing over troops."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated

from msgspec import Struct, structs

from campaign.errors import Refusal
from campaign.kernel.events import Event, Events, SeatEvent
from campaign.kernel.fields import Amount, Positive, SeatName, Text, Troops, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Rule, acts, checks, obeys
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.land import is_on_land
from campaign.maps.measures import IN_ROADS
from campaign.rules.base.terms.cells import name_of, position_of
from campaign.rules.base.terms.fortunes import ChangedHands
from campaign.rules.base.terms.ground import enemy_holds
from campaign.rules.base.terms.speed import COURIER, gait_for
from campaign.rules.base.terms.ways import spots_on_roads


class Dispatch(Order, frozen=True):
    """Send a courier to another seat."""

    VERB = "dispatch"
    PHRASES = ("dispatch to {seat}: {text}", "despatch to {seat}: {text}")

    seat: SeatName
    text: Text


class Assign(Order, frozen=True):
    """Hand troops over to another seat of your side, without their standing orders."""

    VERB = "assign"
    PHRASES = ("assign {units} to {seat}",)

    units: Troops
    seat: SeatName


class Rider(Struct, frozen=True):
    sender: str
    to: str
    text: str
    sent: int
    at: Position | None
    progress: Fraction = Fraction(0)
    """What he has ridden toward the next place: in roads or, by the mile, in days."""


class Riders(Note, frozen=True):
    """On the world, where no seat sees it. Each is known by the event that sent him."""

    NAME = "Riders"

    abroad: dict[EventNumber, Rider]


def _riders(world: World) -> dict[int, Rider]:
    return (world.notes.get(Riders) or Riders({})).abroad


class DispatchSent(SeatEvent, frozen=True):
    """A commander sends a courier to another."""

    TYPE = "dispatch.sent"
    NEWS = "{seat} sent a courier to {to}"

    to: str
    text: str
    at: Position | None

    def apply(self, world: World) -> None:
        rider = Rider(self.seat, self.to, self.text, world.turn, self.at)
        world.notes.put(Riders(_riders(world) | {world.entry: rider}))


class CourierRode(Event, frozen=True):
    """A courier rides part of his way."""

    TYPE = "courier.rode"
    SENTENCE = "A courier rode on"
    PRIVATE = True

    rider: int
    at: Position | None
    progress: Fraction

    def apply(self, world: World) -> None:
        rider = structs.replace(_riders(world)[self.rider], at=self.at, progress=self.progress)
        world.notes.put(Riders(_riders(world) | {self.rider: rider}))


class DispatchRead(Event, frozen=True):
    PRIVATE = True
    WITHHELD = ("rider", "readers")

    rider: int
    readers: tuple[str, ...]
    sender: str
    to: str
    sent: int
    text: str

    def apply(self, world: World) -> None:
        world.notes.put(Riders({n: r for n, r in _riders(world).items() if n != self.rider}))

    def witnesses(self, world: World) -> Iterable[str]:
        return self.readers

    @property
    def quoted(self) -> str:
        return f'from {self.sender} to {self.to}, written in turn {self.sent}: "{self.text}"'


class DispatchDelivered(DispatchRead, frozen=True):
    """A courier reaches the commander that he was sent to."""

    TYPE = "dispatch.delivered"

    def tell(self) -> str:
        return f"A courier brought a dispatch {self.quoted}"


class DispatchCaptured(DispatchRead, frozen=True):
    """The enemy takes a courier, and reads his dispatch."""

    TYPE = "dispatch.captured"

    place: str

    def tell(self) -> str:
        return f"A courier was taken at {self.place} with a dispatch {self.quoted}"


class Couriers(Rule, frozen=True):
    """Part of every campaign: dispatches travel by road, and can be captured. It is House.

    A commander is with the unit that the seat's `with` names, or else its first unit, or at its
    side's base. After each turn's battles a courier rides `pace` roads by the shortest way to where
    the commander now is. If he enters a place that enemies of both seats have alone, he is taken
    and they read the dispatch. The sender is never told.

    Where no road leads to the commander, a dispatch takes `roadless` turns. On a table, on a grid
    with no `marching`, or between commanders in one place, it comes with that turn's report.

    By the mile he rides at `speed`, and troops on the road can take him too. For the `going` and
    the `ford` of `marching`, he is a unit of the kind `courier`.

    **Example.** Davout writes `dispatch to Ney: Hold the bridge` in turn 3. Ney is 7 roads off. The
    courier rides 3 in turn 3 and 3 in turn 4, and Ney reads it in the report of turn 5.
    """

    KEY = "couriers"
    VERSION = 2
    PUBLIC = "pace speed roadless"

    pace: Annotated[Positive, means("Roads that a courier rides in a turn.")] = 3
    speed: Annotated[Amount, means("His miles a day, where `marching` has a `speed`.")] = Fraction(
        48
    )
    roadless: Annotated[Positive, means("Turns that a dispatch takes where no road leads.")] = 2

    @checks(Dispatch)
    def check_addressee(self, turn: Turn, order: Dispatch) -> None:
        if order.seat == turn.author:
            raise Refusal("that is your own seat")

    @obeys(Dispatch)
    def send(self, turn: Turn, order: Dispatch) -> Events:
        yield DispatchSent(turn.author, order.seat, order.text, _post(turn.world, turn.author))

    @checks(Assign)
    def check_comrade(self, turn: Turn, order: Assign) -> None:
        seats = turn.world.seats
        if order.seat == turn.author or seats[order.seat] != seats[turn.author]:
            raise Refusal(f"{order.seat} is not another seat of your side")

    @obeys(Assign)
    def assign(self, turn: Turn, order: Assign) -> Events:
        for name in order.units:
            yield ChangedHands(name, turn.world.seats[order.seat], order.seat)

    @acts(Step.COURIERS)
    def ride(self, turn: Turn) -> Events:
        for number, rider in sorted(_riders(turn.world).items()):
            yield self._journey(turn, number, rider).because(number)

    def _journey(self, turn: Turn, number: int, rider: Rider) -> Event:
        world, letter = turn.world, (rider.sender, rider.to, rider.sent, rider.text)
        delivered, goal = DispatchDelivered(number, (rider.to,), *letter), _post(world, rider.to)
        gait = gait_for(turn, COURIER)
        if rider.at == goal or not (gait or world.scenario.map.kind == "network"):
            return delivered
        left = rider.progress + self.pace
        if gait and gait.speed is not None:
            gait, left = (
                gait.at(self.speed),
                rider.progress + world.scenario.calendar.days,
            )
        at, way = rider.at, None
        if at and goal and is_on_land(at) and is_on_land(goal):
            roads = land_map(world).ways(gait or IN_ROADS, [at, goal, *spots_on_roads(turn)])
            way = roads.route(at, [goal])
        if at is None or way is None:
            is_due = world.turn + 1 >= rider.sent + self.roadless
            return delivered if is_due else CourierRode(number, at, Fraction(0))
        for spot in way:
            if left < roads.length(at, spot):
                return CourierRode(number, at, left)
            at, left = spot, left - roads.length(at, spot)
            if all(enemy_holds(turn, at, world.seats[seat]) for seat in letter[:2]):
                readers = tuple(sorted(world.seats_at(at)))
                return DispatchCaptured(number, readers, *letter, name_of(world, at))
        return delivered


def _post(world: World, seat: str) -> Position | None:
    """Where a commander is."""
    [escort] = (each.rides_with for each in world.scenario.seats if each.name == seat)
    units = sorted(world.commanded_by(seat), key=lambda unit: unit.name != escort)
    base = world.sides[world.seats[seat]].base
    return units[0].at if units else base and position_of(world, base)
