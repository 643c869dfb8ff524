"""The orders that move rations about, and how each is checked and taken down."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from msgspec import structs

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, PlaceName, Troops, UnitName
from campaign.kernel.order import Order
from campaign.kernel.rule import Rule, answers, checks, obeys
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Between
from campaign.kernel.turn import Rehearsal, Turn
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.ground import goes_by_road
from campaign.rules.base.terms.moving import Hold, March, bound_for
from campaign.rules.base.terms.planning import Suggestions
from campaign.rules.base.terms.reporting import Remarks, StandingOrders
from campaign.rules.base.terms.routes import columns, planned_route
from campaign.rules.base.terms.ways import ways
from campaign.rules.land.rations import convoys
from campaign.rules.land.rations.errands import draws
from campaign.rules.land.rations.events import (
    FORAGE,
    Burned,
    Convoying,
    ConvoyOrdered,
    ErrandOrdered,
    FellShort,
    ForageOrdered,
)
from campaign.rules.land.rations.meals import no_foraging
from campaign.rules.land.rations.stores import carries, held_by, open_stores
from campaign.rules.land.terms.rations import RATIONS
from campaign.text.numbers import show

_SOURCES_SUGGESTED = 3


class Draw(Order, frozen=True):
    """Take so much from the stores in reach, in place of filling up."""

    VERB = "draw-rations"
    PHRASES = ("draw {amount} rations for {unit}",)

    amount: Amount
    unit: UnitName


class Leave(Order, frozen=True):
    """Put so much in a store, from your troops who are there or get there this turn."""

    VERB = "leave-rations"
    PHRASES = ("leave {amount} rations at {place} [from {units}]",)

    amount: Amount
    place: PlaceName
    units: Troops = ()


class Burn(Order, frozen=True):
    """Destroy part of a friendly store, before anybody moves."""

    VERB = "burn-rations"
    PHRASES = ("burn {amount} rations at {place}",)

    amount: Amount
    place: PlaceName


class Forage(Order, frozen=True):
    """Stay put this turn, and gather as much of the forage there as can be carried."""

    VERB = "forage"
    SETS = "course"
    PHRASES = ("forage with {units}",)

    units: Troops


class Convoy(Order, frozen=True):
    """Haul rations from one store to another, again and again, until the order is replaced."""

    VERB = "convoy"
    SETS = "course"
    PHRASES = ("convoy {units} from {source} to {to}",)

    units: Troops
    source: PlaceName
    to: PlaceName


class Commissary(Rule, frozen=True):
    """The part of `rations` that checks these orders and takes them down."""

    def stores(self, turn: Turn, unit: Unit) -> list[Place]:
        """Those that a unit can draw on from where it stands."""
        raise NotImplementedError

    @checks(Draw)
    def check_draw(self, turn: Turn, order: Draw) -> None:
        [unit] = _on_land(turn, [order.unit])
        _check_amount(order.amount)
        if not (self.stores(turn, unit) or March in unit.notes):
            raise Refusal(f"{unit.name} has no friendly store in reach; order a move to one first")
        if order.amount > (most := carries(turn, unit)):
            turn.warn(f"{unit.name} can carry no more than {show(most)} rations")

    @obeys(Draw)
    def draw(self, turn: Turn, order: Draw) -> Events:
        yield ErrandOrdered(turn.author, order.amount, (order.unit,))
        if isinstance(turn, Rehearsal):
            # A later line's march is then judged with this food in hand.
            unit = turn.world.units[order.unit]
            yield from draws(turn, order.amount, [unit], partial(self.stores, turn))

    @checks(Leave)
    def check_leave(self, turn: Turn, order: Leave) -> None:
        _check_amount(order.amount)
        if not (units := _bringing(turn, order)):
            raise Refusal(f"no such troops will be at {order.place}; order a move there first")
        if (load := held_by(units)) < order.amount:
            raise Refusal(f"your troops there have only {show(load)} rations")

    @obeys(Leave)
    def leave(self, turn: Turn, order: Leave) -> Events:
        units = tuple(unit.name for unit in _bringing(turn, order))
        yield ErrandOrdered(turn.author, order.amount, units, order.place)

    @checks(Burn)
    def check_burn(self, turn: Turn, order: Burn) -> None:
        place = turn.world.places[order.place]
        _check_amount(order.amount)
        if not _may_burn(turn, place):
            raise Refusal(f"your side does not hold {place.name}")
        if place.has(RATIONS) < order.amount:
            turn.warn(f"{place.name} was last known to have {show(place.has(RATIONS))} rations")

    @obeys(Burn)
    def burn(self, turn: Turn, order: Burn) -> Events:
        place = turn.world.places[order.place]
        if _may_burn(turn, place) and (amount := min(order.amount, place.has(RATIONS))):
            yield Burned(place.account, RATIONS, -amount, turn.author)
        else:
            yield FellShort(turn.author, f"No rations were found to burn at {place.name}")

    @checks(Forage)
    def check_forage(self, turn: Turn, order: Forage) -> None:
        for unit in _on_land(turn, order.units):
            place = turn.world.place_at(unit.at)
            if isinstance(unit.at, Between):
                raise Refusal(f"{unit.name} is on the road, and can forage only in a place")
            if why := no_foraging(turn, unit):
                turn.warn(f"{unit.name} cannot forage while {why}")
            elif not (place and place.has(FORAGE)):
                turn.warn(f"no forage is known of at {name_of(turn.world, unit.at)}")

    @obeys(Forage)
    def forage(self, turn: Turn, order: Forage) -> Events:
        for name in order.units:
            yield ForageOrdered(name)

    @checks(Convoy)
    def check_convoy(self, turn: Turn, order: Convoy) -> None:
        units = _on_land(turn, order.units)
        source, to = turn.world.places[order.source], turn.world.places[order.to]
        if source is to:
            raise Refusal("a convoy runs between two different places")
        for column in columns(turn, units, together=True):
            planned_route(turn, column, [source.name, to.name])
            eaten, load = convoys.upkeep(turn, column, source, to), convoys.capacity(turn, column)
            if eaten is not None and eaten >= load:
                turn.warn(
                    f"nothing will arrive: the convoy carries {show(load)} rations, "
                    f"and eats {show(eaten)} on the way there and back"
                )

    @answers(Suggestions)
    def suggest_convoys(self, turn: Turn, question: Suggestions) -> None:
        """From the nearest stores that have rations, to the others and to where the army is."""
        if question.order is not Convoy or not goes_by_road(turn, first := question.units[0]):
            return
        world, stores = turn.world, open_stores(turn, first.side)
        camps = filter(None, (world.place_at(unit.at) for unit in world.in_play(first.side)))
        goals = dict.fromkeys(place.name for place in (*camps, *stores))
        stocked = {store.at: store.name for store in stores if store.has(RATIONS)}
        sources = [stocked[at] for at in ways(turn).distances([first.at]) if at in stocked]
        names = tuple(unit.name for unit in question.units)
        for source in sources[:_SOURCES_SUGGESTED]:
            question.answer += [Convoy(names, source, to) for to in goals if to != source]

    @obeys(Convoy)
    def convoy(self, turn: Turn, order: Convoy) -> Events:
        """The same order again, as in a letter's template, leaves a convoy on its way."""
        units = [turn.world.units[name] for name in order.units]
        for unit in units:
            old = unit.notes.get(Convoying)
            if not old or (old.source, old.to) != (order.source, order.to):
                yield ConvoyOrdered(unit.name, order.source, order.to, order.units[0])
        if isinstance(turn, Rehearsal):
            # In play it loads once all orders are in, since a later line may replace this one.
            yield from convoys.set_out(turn, units, tell=False)

    @answers(StandingOrders)
    def restate(self, turn: Turn, question: StandingOrders) -> None:
        if convoy := question.unit.notes.get(Convoying):
            alike = structs.replace(convoy, order=0, loaded=False)
            units = [
                unit.name
                for unit in turn.world.commanded_by(str(question.unit.seat))
                if (its := unit.notes.get(Convoying))
                and structs.replace(its, order=0, loaded=False) == alike
            ]
            others = [order for order in question.answer if not isinstance(order, Hold)]
            is_first = units[0] == question.unit.name
            question.amend([Convoy(tuple(units), convoy.source, convoy.to)] * is_first + others)

    @answers(Remarks)
    def tell_convoy(self, turn: Turn, question: Remarks) -> None:
        if convoy := question.unit.notes.get(Convoying):
            question.answer.append(f"convoy from {convoy.source} to {convoy.to}")


def _on_land(turn: Turn, names: Iterable[str]) -> list[Unit]:
    units = [turn.world.units[name] for name in names]
    if afloat := next((unit for unit in units if not goes_by_road(turn, unit)), None):
        raise Refusal(f"{afloat.name} does not go by road")
    return units


def _check_amount(amount: Fraction) -> None:
    if not amount:
        raise Refusal("the amount must be more than 0")


def _bringing(turn: Turn, order: Leave) -> list[Unit]:
    at, mine = turn.world.places[order.place].at, turn.world.commanded_by(turn.author)
    named = (unit for unit in mine if not order.units or unit.name in order.units)
    return [unit for unit in named if at in (unit.at, bound_for(unit)) and goes_by_road(turn, unit)]


def _may_burn(turn: Turn, place: Place) -> bool:
    return place.holder == turn.world.seats[turn.author]
