"""How a bot keeps its army fed. This advice comes after its plan of campaign, and overrules it."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from fractions import Fraction
from math import ceil

from campaign.kernel.order import Order
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.ground import land_units
from campaign.rules.base.terms.moving import Hold, March, Move, bound_for
from campaign.rules.base.terms.routes import route_for, timetable
from campaign.rules.base.terms.ways import ways
from campaign.rules.land.rations.convoys import capacity, upkeep
from campaign.rules.land.rations.events import FORAGE, Convoying
from campaign.rules.land.rations.meals import Stores, no_foraging
from campaign.rules.land.rations.orders import Convoy, Draw, Forage
from campaign.rules.land.rations.stores import (
    days_of_food,
    eats,
    held_by,
    messmates,
    open_stores,
    room,
)
from campaign.rules.land.terms.rations import RATIONS
from campaign.rules.siege.terms.sieges import holds, shut_in


def advice(turn: Turn, stores: Stores, baggage: Collection[str], *, fills: bool) -> Iterator[Order]:
    mine = [u for u in land_units(turn) if u.seat == turn.author and not shut_in(turn.world, u)]
    messes = {messmates(turn, unit)[0].name: messmates(turn, unit) for unit in mine}
    army = [unit for unit in mine if unit.kind not in baggage]
    larder = _Larder(turn)
    for mess in messes.values():
        units = [unit for unit in mess if unit.seat == turn.author]
        if all(unit.kind in baggage for unit in mess):
            yield from _haul(turn, units, army)
            continue
        if not fills:
            yield from _draw(turn, units, stores)
        marches = (unit.notes.get(March) for unit in units if unit.kind not in baggage)
        march = next(filter(None, marches), None)
        # A group's own wagons go wherever it does.
        column = [
            u for u in units if not march or u.kind in baggage or bound_for(u) == march.route[-1]
        ]
        if order := _seek_food(turn, column, march, stores, larder):
            yield order
        elif march and any(unit.kind in baggage for unit in column):
            yield _move(column, name_of(turn.world, march.route[-1]))


class _Larder:
    """The places where the seat believes that there is food."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        stores = open_stores(turn, turn.world.seats[turn.author])
        self._food = {place.at: place.has(FORAGE) for place in turn.world.places.values()}
        for store in stores:
            self._food[store.at] += store.has(RATIONS)

    def nearest(self, at: Position, need: Fraction) -> Place | None:
        """That has enough for one turn. Needs are rounded up, so that columns share a search."""
        world, roads, least = self._turn.world, ways(self._turn), 2 ** ceil(need).bit_length()
        sources = [spot for spot, food in self._food.items() if food >= least]
        distances = world.remembered(("food", least), lambda: roads.distances(sources))
        way = [at, *roads.descend(at, distances)]
        return world.place_at(way[-1]) if way[-1] in distances else None


def _seek_food(
    turn: Turn, column: list[Unit], march: March | None, stores: Stores, larder: _Larder
) -> Order | None:
    """Go on only while the food would last to a place that has more, there or back."""
    world, first, names = turn.world, column[0], tuple(unit.name for unit in column)
    if (days := days_of_food(turn, column)) is None:
        return None
    turn_days = world.scenario.calendar.days
    need, turns = sum(eats(turn, unit) for unit in column) * turn_days, days / turn_days
    if march and _turns_without_food(turn, column, march, need, larder) <= turns:
        return None
    here, space = world.place_at(first.at), sum(room(turn, unit) for unit in column)
    if held_by(stores(first)) >= need:
        return Hold(names) if march and space else None
    if here and here.has(FORAGE) >= need and not no_foraging(turn, first):
        return Forage(names) if space > need or turns < 1 else None
    food = larder.nearest(first.at, need)
    if (
        food
        and food.at != first.at
        and (march or turns < _turns_to(turn, column, first.at, food) + 1)
    ):
        return _move(column, food.name)
    return None


def _turns_without_food(
    turn: Turn, column: list[Unit], march: March, need: Fraction, larder: _Larder
) -> int:
    """If the column marches on for one more turn, and then makes for the nearest food."""
    due = timetable(turn, column, march.route) or [Fraction(1)]
    step = min(bisect_left(due, 1), len(due) - 1)
    if not (food := larder.nearest(march.route[step], need)):
        return 0
    turns = ceil(due[step]) + _turns_to(turn, column, march.route[step], food)
    # A store feeds troops on the day that they come, but foraging must wait for the next.
    return turns - (food.has(RATIONS) >= need)


def _move(column: list[Unit], site: str) -> Move:
    return Move(
        tuple(unit.name for unit in column), site, together="together" if column[1:] else None
    )


def _turns_to(turn: Turn, units: list[Unit], start: Position, place: Place) -> int:
    route = route_for(turn, units, [str(place.at)], start)
    due = timetable(turn, units, route, start) if route else None
    return ceil(due[-1]) if due else 0


def _draw(turn: Turn, units: list[Unit], stores: Stores) -> Iterator[Order]:
    for unit in units:
        if amount := int(min(room(turn, unit), held_by(stores(unit)))):
            yield Draw(Fraction(amount), unit.name)


def _haul(turn: Turn, wagons: list[Unit], army: list[Unit]) -> Iterator[Order]:
    """From the fullest store to the friendly place that is nearest the hungriest troops."""
    world, side, convoy = turn.world, wagons[0].side, wagons[0].notes.get(Convoying)
    stores = open_stores(turn, side)
    if not (stores and army) or (convoy and wagons[0].at != world.places[convoy.source].at):
        return
    source, roads = max(stores, key=lambda store: store.has(RATIONS)), ways(turn)
    afield = [unit for unit in army if unit.at != source.at] or army
    hungriest = min(afield, key=lambda unit: days_of_food(turn, messmates(turn, unit)) or 0)
    for at in [hungriest.at, *roads.descend(hungriest.at, roads.distances_to(source.at))][:-1]:
        if (to := world.place_at(at)) and holds(world, side, to):
            eaten = upkeep(turn, wagons, source, to)
            if eaten is not None and 2 * eaten <= capacity(turn, wagons):
                yield Convoy(tuple(wagon.name for wagon in wagons), source.name, to.name)
                return
