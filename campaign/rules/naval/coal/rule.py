"""Burning coal, and taking it in."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Annotated

from msgspec import Struct, structs

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Word, means
from campaign.kernel.order import Order
from campaign.kernel.rule import (
    Objection,
    Reads,
    Rule,
    acts,
    advises,
    answers,
    checks,
    obeys,
    reacts,
)
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fighting import Retreats
from campaign.rules.base.terms.map_queries import InReach, Supplies, SupplyLine, commanded_units
from campaign.rules.base.terms.reporting import Remarks, StandingOrders
from campaign.rules.base.terms.stock import Room
from campaign.rules.naval.coal.bot import keep_in_coal
from campaign.rules.naval.coal.coaling import capacity, check_source, take_in
from campaign.rules.naval.coal.events import (
    ADRIFT,
    Bunkered,
    Burned,
    Coaling,
    CoalingEnded,
    CoalingOrdered,
    CoalShip,
    RaisedSteam,
    WentAdrift,
)
from campaign.rules.naval.terms.bunkers import DaysCoal
from campaign.rules.naval.terms.chart import ZERO, Chart
from campaign.rules.naval.terms.ships import (
    COAL,
    COLLIER,
    FULL,
    friendly_ports,
    is_ship,
    ships,
    ships_named,
    ships_ordered,
)
from campaign.rules.naval.terms.tracks import Stretch
from campaign.rules.naval.terms.voyages import Sail, Sailed, Stretches, TopSpeed, Voyage, top_speed
from campaign.text.numbers import show


class Burn(Struct, frozen=True):
    """A row of a coal table: the percentage of full bunkers burnt in 24 hours at a speed."""

    knots: Amount
    burns: Amount


_HOUSE = {5: 2, 10: 5, 12: 8, 15: 13, 18: 22, 20: 30, 22: 40, 25: 60, 30: 100}
TABLE = tuple(Burn(Fraction(knots), Fraction(burns)) for knots, burns in _HOUSE.items())


class Coal(Rule, frozen=True):
    """A ship's `stock.coal` is a percentage of full bunkers, and speed burns it fast.

    The `table` for her `stats.class`, or else her kind, or else `default`, gives what she burns in
    24 hours. A shorter run burns its exact share. A speed between rows takes the next row up, and
    she can go no faster than the last. Each report gives her coal, and her range at each speed.

    An order that her coal cannot cover is accepted with a warning. She stops where it ends and is
    `adrift`. A ship with no coal can neither sail nor retreat. A collier can reach her with
    `sail ... to meet ...`.

    House: the default table; a ship that is given no coal starts full, and burns none at rest.
    She coals by the hour, in a friendly port or beside a `collier`, until she is full or sails. A
    port with a `stock.coal` has only that much, and any other has no end of it. A collier's own
    bunkers and her cargo are one stock, of up to her `stats.hold`, or 1000.

    **Example.** With 13% left, a cruiser is ordered 720 miles at 15 knots, which burns 13% a day.
    She is warned, and is adrift after 360 miles. At 10 knots she would have made 624.
    """

    KEY = "coal"
    MAPS = ("network",)
    BRINGS = ("sailing",)
    READS = Reads(
        kinds=(COLLIER, "default"),
        stats=("hold",),
        traits=("class",),
        stock=(COAL,),
        status=(ADRIFT,),
    )
    AFTER = ("sailing", "light-craft")  # It reckons a passage at the speeds that they allow.
    PUBLIC = "table port-rate collier-rate"

    table: Annotated[
        dict[Word, tuple[Burn, ...]],
        means("By class or kind of ship, the percentage burnt in a day at each speed.", house=True),
    ] = {}
    port_rate: Annotated[
        Amount, means("The percentage of her bunkers filled in an hour in port.", house=True)
    ] = Fraction(5)
    collier_rate: Annotated[Amount, means("The same, from a collier.", house=True)] = Fraction(2)

    def __post_init__(self) -> None:
        structs.force_setattr(self, "table", {"default": TABLE} | self.table)

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        for name, rows in self.table.items():
            speeds = [row.knots for row in rows]
            if not speeds or not speeds[0] or speeds != sorted(set(speeds)):
                path = ("rules", self.KEY, "table", name)
                yield Objection(path, f'the speeds for "{name}" must start above 0, and rise')

    @acts(Step.SET_UP)
    @acts(Step.ORDERS)
    def fill_new_ships(self, turn: Turn) -> Events:
        for unit in turn.world.units.values():
            if is_ship(unit) and COAL not in unit.stock:
                yield Bunkered(unit.name, COAL, FULL)

    @answers(TopSpeed)
    def keep_within_the_table(self, turn: Turn, question: TopSpeed) -> None:
        question.amend(min(question.answer, self._rows(question.ship)[-1].knots))

    @answers(Stretches)
    def stop_where_the_coal_ends(self, turn: Turn, question: Stretches) -> None:
        ship, coal = question.ship, question.ship.stock.get(COAL, FULL)
        for index, (knots, miles) in enumerate(question.answer):
            rate = self._a_mile(ship, knots)
            if miles * rate > coal:
                covered = [*question.answer[:index], Stretch(knots, coal / rate)]
                run = show(sum(stretch.miles for stretch in covered), 1)
                warning = f"{ship.name} has coal for only {run} miles, and will then be adrift"
                question.amend(covered, warning)
                return
            coal -= miles * rate

    @reacts(Sailed)
    def burn(self, turn: Turn, sailed: Sailed) -> Events:
        ship = turn.world.units[sailed.unit]
        needed = sum((leg.miles * self._a_mile(ship, leg.knots) for leg in sailed.legs), ZERO)
        # The last few miles to a meeting are run whether or not there is coal for them.
        if amount := min(needed, ship.has(COAL)):
            yield Burned(ship.name, COAL, -amount, ship.has(COAL) - amount)

    @acts(Step.MOVEMENT)
    @acts(Step.RETREATS)
    def drift(self, turn: Turn) -> Events:
        for ship in ships(turn.world):
            voyage = ship.notes.get(Voyage)
            if voyage and not ship.has(COAL) and self._a_day(ship, voyage.knots):
                yield WentAdrift(
                    ship.name, f"the coal ran out short of {voyage.stops[-1]}"
                ).because(voyage.order)

    @acts(Step.SURVEY)
    def raise_steam(self, turn: Turn) -> Events:
        for unit in turn.world.in_play():
            if ADRIFT in unit.status and unit.has(COAL):
                yield RaisedSteam(unit.name)

    @answers(Retreats)
    def lie_helpless(self, turn: Turn, question: Retreats) -> None:
        if is_ship(question.unit) and not question.unit.has(COAL):
            question.amend([])

    @checks(CoalShip)
    def check_coal(self, turn: Turn, order: CoalShip) -> None:
        if not (fleet := _to_be_coaled(ships_ordered(turn.world, order.units), order)):
            raise Refusal(f"{order.collier} cannot coal from herself")
        for ship in fleet:
            check_source(turn, ship, order.collier)

    @obeys(CoalShip)
    def begin_coaling(self, turn: Turn, order: CoalShip) -> Events:
        for ship in _to_be_coaled(ships_named(turn.world, order.units), order):
            yield CoalingOrdered(ship.name, order.collier)

    @checks(Sail)
    def warn_of_breaking_off(self, turn: Turn, order: Sail) -> None:
        for ship in _coaling(turn.world, order):
            turn.warn(f'{ship.name} will sail without coaling; to coal on arrival, put "coal" last')

    @obeys(Sail)
    def break_off(self, turn: Turn, order: Sail) -> Events:
        for ship in _coaling(turn.world, order):
            yield CoalingEnded(ship.name)

    @acts(Step.SUPPLY)
    def coal_ships(self, turn: Turn) -> Events:
        for ship in ships(turn.world):
            if (coaling := ship.notes.get(Coaling)) and Voyage not in ship.notes:
                with turn.caused_by(coaling.order):
                    yield from take_in(turn, ship, self.port_rate, self.collier_rate)

    @answers(Room)
    def room_in_the_bunkers(self, turn: Turn, question: Room) -> None:
        if question.item == COAL and isinstance(ship := question.piece, Unit):
            question.amend(min(question.answer, capacity(ship) - ship.has(COAL)))

    @answers(DaysCoal)
    def a_days_coal(self, turn: Turn, question: DaysCoal) -> None:
        question.amend(self._a_day(question.ship, question.knots))

    @answers(Remarks)
    def tell_range(self, turn: Turn, question: Remarks) -> None:
        ship = question.unit
        if Coaling in ship.notes:
            question.answer.append("will coal on arrival" if Voyage in ship.notes else "coaling")
        if is_ship(ship) and ship.has(COAL) and (top := top_speed(turn, ship)):
            speeds = [*(row.knots for row in self._rows(ship) if row.knots < top), top]
            ranges = [
                f"{ship.has(COAL) // rate} at {show(knots)}"
                for knots in speeds
                if (rate := self._a_mile(ship, knots))
            ]
            if ranges:
                question.answer.append(f"range in miles: {', '.join(ranges)} knots")

    @answers(Supplies)
    def chart_the_way_to_coal(self, turn: Turn, question: Supplies) -> None:
        """A ship's line is open if she could reach the nearest port at her most sparing speed."""
        world, chart = turn.world, Chart.of(turn.world)
        ports = friendly_ports(world, question.side.name)
        question.answer += map(InReach, ports)
        for ship in filter(is_ship, commanded_units(world, question.side)):
            for port in chart.nearest(ship.at, ports)[:1]:
                a_mile = min(self._a_mile(ship, row.knots) for row in self._rows(ship))
                is_open = a_mile * (chart.distance(ship.at, port) or 0) <= ship.has(COAL)
                way = [ship.at, *chart.turning_points(ship.at, (port,))]
                question.answer.append(SupplyLine("port", ship.name, way, is_open))

    @answers(StandingOrders)
    def repeat_the_coaling(self, turn: Turn, question: StandingOrders) -> None:
        if coaling := question.unit.notes.get(Coaling):
            question.answer.append(CoalShip((question.unit.name,), coaling.collier))

    @advises
    def keep_the_bunkers_filled(self, turn: Turn, rng: Random) -> Iterator[Order]:
        return keep_in_coal(turn)

    def _rows(self, ship: Unit | None) -> tuple[Burn, ...]:
        keys = (ship.traits.get("class"), ship.kind) if ship else ()
        return self.table[next((key for key in keys if key in self.table), None) or "default"]

    def _a_day(self, ship: Unit | None, knots: Fraction) -> Fraction:
        rows = self._rows(ship)
        return next((row for row in rows if row.knots >= knots), rows[-1]).burns

    def _a_mile(self, ship: Unit, knots: Fraction) -> Fraction:
        return self._a_day(ship, knots) / (24 * knots)


def _to_be_coaled(fleet: list[Unit], order: CoalShip) -> list[Unit]:
    return [ship for ship in fleet if ship.name != order.collier]


def _coaling(world: World, order: Sail) -> list[Unit]:
    return [ship for ship in ships_named(world, order.units) if Coaling in ship.notes]
