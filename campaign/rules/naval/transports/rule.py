"""Embarking, carrying and landing troops."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Annotated

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Percent, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Reads, Rule, acts, advises, answers, checks, obeys, reacts
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fighting import Engaged, Occupies
from campaign.rules.base.terms.fortunes import (
    OUT_OF_SUPPLY,
    Casualties,
    ChangedHands,
    Destroyed,
    Surrendered,
)
from campaign.rules.base.terms.ground import GoesByRoad, strength_of
from campaign.rules.base.terms.moving import Relocated
from campaign.rules.base.terms.reporting import Remarks, StandingOrders
from campaign.rules.naval.terms.missions import Missions
from campaign.rules.naval.terms.ships import (
    SEA,
    is_ship,
    names,
    ships_ordered,
)
from campaign.rules.naval.terms.voyages import Plotted, Sailed, destination
from campaign.rules.naval.transports import bot
from campaign.rules.naval.transports.events import (
    ABOARD,
    Aboard,
    Carried,
    Embark,
    Embarked,
    Land,
    Landed,
    LandingOrdered,
    OnShipsStores,
    Victualled,
)
from campaign.rules.naval.transports.stores import WEEK, count_stores, waste_away
from campaign.text.numbers import show
from campaign.text.prose import counted


class Transports(Rule, frozen=True):
    """Troops cross the sea `aboard` a ship. All of this rule is House.

    They embark and land at any place that is not tagged `sea`. A ship carries up to her
    `stats.capacity` in strength, or any number if she has none. While aboard, troops are fed by the
    ship, and do not march, fight or hold places. They are lost if she sinks at sea, and surrender
    if she is taken. Cargo goes aboard and ashore with `transfer`.

    After `voyage` weeks away from a friendly port they are `out-of-supply`, and each further week
    costs `wasting` percent of those aboard, rounded up. A call at such a port, or a turn ashore
    in supply, begins the count afresh.

    Troops embark only in a ship of their own seat, though `assign` may part the two commands later.
    `land` with no place means where your ship is bound or, failing that, where she lies.
    Troops that land before she sails may march in that turn. Those that land as she arrives do not,
    but they fight any enemy there.

    **Example.** `embark Guards on Argo`, `sail Argo to Lisbon at 6 knots`, `land Guards`. The
    Guards go ashore in the turn in which Argo reaches Lisbon.
    """

    KEY = "transports"
    MAPS = ("network",)
    READS = Reads(stats=("capacity",), status=(ABOARD, OUT_OF_SUPPLY))
    VERSION = 2
    PUBLIC = "voyage wasting"
    STORED_WITHOUT = {"voyage": None}
    AFTER = ("sailing",)  # Troops follow where their ship has gone.

    voyage: Annotated[
        Amount | None, means("Weeks for which a ship feeds her troops.", house=True)
    ] = Fraction(6)
    wasting: Annotated[Percent, means("What each week past that costs them.", house=True)] = 10

    @checks(Embark)
    def check_embark(self, turn: Turn, order: Embark) -> None:
        world = turn.world
        [ship], troops = ships_ordered(world, (order.ship,)), _troops(world, order)
        if not troops:
            raise Refusal(f"the order names no troops that are not aboard {ship.name} already")
        for unit in troops:
            if unit.at != ship.at:
                raise Refusal(f"{unit.name} is at {unit.at}, but {ship.name} is at {ship.at}")
        room, wanted = _room(world, ship), strength_of(troops)
        if room is not None and wanted > room:
            raise Refusal(f"{ship.name} has room for {show(room)} more, not {wanted}")

    @obeys(Embark)
    def embark(self, turn: Turn, order: Embark) -> Events:
        for unit in _troops(turn.world, order):
            yield Embarked(unit.name, order.ship)

    @checks(Land)
    def check_land(self, turn: Turn, order: Land) -> None:
        if not (landings := list(_landings(turn, order))):
            raise Refusal(f"none of those troops is aboard {order.ship or 'a ship'}")
        for unit, ship, at in landings:
            if not _is_shore(turn.world, at):
                raise Refusal(f"{unit.name} cannot land on the open sea, at {at}")
            if at not in (ship.at, destination(ship)):
                turn.warn(f"{unit.name} will stay aboard until {ship.name} ends a turn at {at}")

    @obeys(Land)
    def land(self, turn: Turn, order: Land) -> Events:
        for unit, ship, at in list(_landings(turn, order)):
            here = at == ship.at
            yield Landed(unit.name, at) if here else LandingOrdered(unit.name, ship.name, str(at))

    @acts(Step.MOVEMENT)
    def land_on_arrival(self, turn: Turn) -> Events:
        return _land_where_bound(turn.world.in_play())

    @acts(Step.ATTRITION)
    def eat_the_stores(self, turn: Turn) -> Events:
        if self.voyage is None:
            return
        for unit in turn.world.in_play():
            if not is_ship(unit):
                yield from count_stores(turn.world, unit, self.voyage)
        yield from waste_away(turn.world, self.voyage, self.wasting)

    @reacts(Landed)
    def leave_it_to_the_land(self, turn: Turn, landed: Landed) -> Events:
        """Ashore, the campaign's own rules of supply say whether they are fed."""
        unit = turn.world.units[landed.unit]
        if (stores := unit.notes.get(OnShipsStores)) and OUT_OF_SUPPLY in unit.status:
            yield Victualled(unit.name, stores.since)

    @reacts(Relocated)
    def carry(self, turn: Turn, move: Relocated) -> Events:
        world = turn.world
        if aboard := world.units[move.unit].notes.get(Aboard):
            # Only the umpire can part troops from their ship.
            if world.units[aboard.ship].at != move.to:
                yield Landed(move.unit, move.to)
        elif move.start != move.to:
            passengers = _passengers(world, move.unit, move.start)
            yield from (Carried(unit.name, move.start, move.to) for unit in passengers)
            yield from _land_where_bound(passengers if isinstance(move, Sailed) else [])

    @reacts(Plotted)
    def keep_aboard(self, turn: Turn, plotted: Plotted) -> Events:
        for unit in turn.world.in_play():
            if (aboard := unit.notes.get(Aboard)) and aboard.ship == plotted.unit:
                yield Plotted(unit.name, plotted.at)

    @reacts(Destroyed)
    def go_down_with_the_ship(self, turn: Turn, sunk: Destroyed) -> Events:
        at = turn.world.units[sunk.unit].at
        for unit in _passengers(turn.world, sunk.unit, at):
            if _is_shore(turn.world, at):
                yield Landed(unit.name, at)
            else:
                yield Casualties(unit.name, unit.strength, "when their ship went down")

    @reacts(Surrendered)
    def strike_with_the_ship(self, turn: Turn, struck: Surrendered) -> Events:
        return _prisoners(turn.world, turn.world.units[struck.unit])

    @reacts(ChangedHands)
    def be_taken_with_the_ship(self, turn: Turn, taken: ChangedHands) -> Events:
        world, unit = turn.world, turn.world.units[taken.unit]
        yield from _prisoners(world, unit)
        # Only the umpire can give troops to an enemy of their own ship.
        if (on := unit.notes.get(Aboard)) and world.hostile(unit.side, world.units[on.ship].side):
            if _is_shore(world, unit.at):
                yield Landed(unit.name, unit.at)
            else:
                yield Surrendered(unit.name, "they were aboard an enemy's ship")

    @answers(GoesByRoad)
    def keep_off_roads(self, turn: Turn, question: GoesByRoad) -> None:
        question.answer &= Aboard not in question.unit.notes

    @answers(Engaged)
    def keep_out_of_battle(self, turn: Turn, question: Engaged) -> None:
        question.answer &= Aboard not in question.unit.notes

    @answers(Occupies)
    def hold_nothing(self, turn: Turn, question: Occupies) -> None:
        question.answer &= Aboard not in question.unit.notes

    @answers(Remarks)
    def tell_ship(self, turn: Turn, question: Remarks) -> None:
        if aboard := question.unit.notes.get(Aboard):
            landing = f", to land at {aboard.landing}" if aboard.landing else ""
            question.answer.append(f"aboard {aboard.ship}{landing}")
            stores = question.unit.notes.get(OnShipsStores)
            if stores and self.voyage is not None and OUT_OF_SUPPLY not in question.unit.status:
                now = turn.world.completed * turn.world.scenario.calendar.hours
                days = (stores.since + self.voyage * WEEK - now) / 24
                question.answer.append(f"stores for {counted(int(days), 'day')} more")

    @answers(StandingOrders)
    def repeat_the_landing(self, turn: Turn, question: StandingOrders) -> None:
        if (aboard := question.unit.notes.get(Aboard)) and aboard.landing:
            question.answer.append(Land((question.unit.name,), at=aboard.landing))

    @answers(Missions)
    def make_a_descent(self, turn: Turn, question: Missions) -> None:
        bot.make_a_descent(turn, question)

    @advises
    def run_convoys(self, turn: Turn, rng: Random) -> Iterator[Order]:
        return bot.run_convoys(turn)


def _is_shore(world: World, at: Position) -> bool:
    place = world.place_at(at)
    return place is not None and SEA not in place.tags


def _passengers(world: World, ship: str, at: Position) -> list[Unit]:
    return [u for u in world.units_at(at) if (on := u.notes.get(Aboard)) and on.ship == ship]


def _land_where_bound(units: list[Unit]) -> Events:
    for unit in units:
        if (aboard := unit.notes.get(Aboard)) and aboard.landing == unit.at:
            yield Landed(unit.name, unit.at).because(aboard.order)


def _prisoners(world: World, ship: Unit) -> Events:
    for unit in _passengers(world, ship.name, ship.at):
        if not ship.in_play or world.hostile(ship.side, unit.side):
            yield Surrendered(unit.name, "their ship was taken")


def _room(world: World, ship: Unit) -> Fraction | None:
    carried = strength_of(_passengers(world, ship.name, ship.at))
    return ship.stats["capacity"] - carried if "capacity" in ship.stats else None


def _troops(world: World, order: Embark) -> list[Unit]:
    """Those that an order names, less ships and any that are aboard her already."""
    aboard = names(_passengers(world, order.ship, world.units[order.ship].at))
    named = (world.units[name] for name in order.units if name in world.units)
    return [unit for unit in named if not is_ship(unit) and unit.name not in aboard]


def _landings(turn: Turn, order: Land) -> Iterator[tuple[Unit, Unit, Position]]:
    """Each of the writer's units that an order lands, with its ship and the place."""
    for unit in turn.world.commanded_by(turn.author):
        aboard = unit.notes.get(Aboard)
        if not aboard or order.ship not in (None, aboard.ship):
            continue
        if unit.name in order.units or aboard.ship in order.units:
            ship = turn.world.units[aboard.ship]
            # Where another seat's ship is bound is not the writer's to know.
            yield unit, ship, order.at or (destination(ship) if ship.seat == unit.seat else ship.at)
