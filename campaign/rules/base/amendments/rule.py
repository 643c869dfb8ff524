"""The umpire's phrases that change the scenario."""

import re

from msgspec import structs

from campaign.errors import BadInput, Refusal
from campaign.kernel.codec import plain
from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, NewName, SideName, Site, Text, Troops, Word
from campaign.kernel.lifecycle.events import OptionsSet, SeatAdded
from campaign.kernel.rule import Rule, checks, obeys
from campaign.kernel.state.scenario import (
    ROAD,
    SPECTATOR,
    UMPIRE,
    GridMap,
    NetworkMap,
    PlaceSpec,
    Road,
    Scenario,
)
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps.earth import STATUTE_MILE, default_miles
from campaign.maps.grids import grid_of
from campaign.orders.budget import budget_of
from campaign.rules.base.amendments.events import MapAmended, PlaceAdded, RoadAdded
from campaign.rules.base.terms.corrected import Correction
from campaign.rules.base.terms.fortunes import ChangedHands
from campaign.rules.base.terms.sightings import FogFell
from campaign.scenario.amending import charge_for_new_rules, read_spot, with_option
from campaign.text.names import Names


class AddSeat(Correction, frozen=True):
    """Give a side another commander. `replace SEAT` then gives the seat its token or its player."""

    VERB = "add-seat"
    PHRASES = ("add seat {name} for {side} [with {units}]",)

    name: NewName
    side: SideName
    units: Troops = ()


class AddPlace(Correction, frozen=True):
    """Put a place on the map, with any tags. `at` is written as in the scenario."""

    VERB = "add-place"
    PHRASES = ("add place {name} [as {tags}] [at {at}]",)

    name: NewName
    tags: tuple[Word, ...] = ()
    at: Text | None = None


class AddRoad(Correction, frozen=True):
    """Join two places, or two cells that touch. Its miles are by default the great circle's."""

    VERB = "add-road"
    PHRASES = ("add road [from] {start} to {end} [of {miles} miles] [as {kind}]",)

    start: Site
    end: Site
    miles: Amount | None = None
    kind: Word = ROAD


class SetOption(Correction, frozen=True):
    """Change an option of a rule in play, as in `set option depots.range to 6`."""

    VERB = "set-option"
    PHRASES = ("set option {option} to {value}",)

    option: NewName
    value: Text


class Amendments(Rule, frozen=True):
    """Part of every campaign: the umpire can change the scenario as the campaign outgrows it.

    Every seat is told of each change, which holds from then on. A rewind to an earlier turn takes
    it back. A change is refused if `sutler check` would refuse the scenario that it makes.

    **Example.** `add place Borisov as city at 28.5, 54.2`, then `add road Minsk to Borisov`.
    """

    KEY = "amendments"

    @checks(AddSeat)
    def check_seat(self, turn: Turn, order: AddSeat) -> None:
        world = turn.world
        _charge(turn)
        if world.turn == world.completed:
            raise Refusal("publish this turn first")
        others = (side for side in world.sides if side != order.side)
        if taken := Names("seat", [*world.seats, *others, UMPIRE, SPECTATOR]).find(order.name):
            raise Refusal(f'the name "{taken}" is taken')
        if foreign := [name for name in order.units if world.units[name].side != order.side]:
            raise Refusal(f"{foreign[0]} is not a unit of {order.side}")

    @obeys(AddSeat)
    def add_seat(self, turn: Turn, order: AddSeat) -> Events:
        yield SeatAdded(order.name, order.side, next(iter(order.units), None))
        if turn.world.fogged:
            yield FogFell(order.name)
        for name in order.units:
            yield ChangedHands(name, order.side, order.name)

    @checks(AddPlace)
    def check_place(self, turn: Turn, order: AddPlace) -> None:
        _check_map(turn, _new_place(turn.world, order))

    @obeys(AddPlace)
    def add_place(self, turn: Turn, order: AddPlace) -> Events:
        yield _new_place(turn.world, order)

    @checks(AddRoad)
    def check_road(self, turn: Turn, order: AddRoad) -> None:
        _check_map(turn, _new_road(turn.world, order))

    @obeys(AddRoad)
    def add_road(self, turn: Turn, order: AddRoad) -> Events:
        yield _new_road(turn.world, order)

    @checks(SetOption)
    def check_option(self, turn: Turn, order: SetOption) -> None:
        charge_for_new_rules(turn, order.value)
        change, scenario = _new_options(turn, order), turn.world.scenario
        amended = structs.replace(scenario, rules=scenario.rules | {change.rule: change.options})
        _refuse_new_faults(
            turn, amended, turn.rules.with_options(change.rule, change.options).rules
        )

    @obeys(SetOption)
    def set_option(self, turn: Turn, order: SetOption) -> Events:
        yield _new_options(turn, order)


def _new_place(world: World, order: AddPlace) -> PlaceAdded:
    if taken := Names("place", world.places).find(order.name):
        raise Refusal(f'there is already a place called "{taken}"')
    if order.at is None and not isinstance(world.scenario.map, NetworkMap):
        raise Refusal(f'say where it is: "add place {order.name} at ..."')
    try:
        at = read_spot(world.scenario, order.at) if order.at else None
    except BadInput as error:
        raise Refusal(str(error)) from None
    if at and (there := world.place_at(at)):
        raise Refusal(f"there is already a place at {at}: {there.name}")
    return PlaceAdded(PlaceSpec(name=order.name, at=at, tags=order.tags))


def _new_road(world: World, order: AddRoad) -> RoadAdded:
    spec, start, end = world.scenario.map, order.start, order.end
    if start == end:
        raise Refusal(f"a road cannot lead from {start} to itself")
    if isinstance(spec, GridMap):
        start, end = (str(world.places[it].at) if it in world.places else it for it in (start, end))
        if end not in grid_of(spec).neighbours(start) or order.miles:
            raise Refusal("on a grid a road joins two cells that touch, and is one cell long")
        return RoadAdded(Road(start, end, kind=order.kind))
    if not isinstance(spec, NetworkMap):
        raise Refusal("no road can be added to a table")
    if any({road.start, road.to} == {start, end} for road in spec.roads):
        raise Refusal(f"there is already a road between {start} and {end}")
    if order.miles == 0:
        raise Refusal("a road must be more than 0 miles long")
    miles = order.miles
    if not (miles or spec.image):
        miles = default_miles(spec.place(start).at, spec.place(end).at, STATUTE_MILE)
    return RoadAdded(Road(start, end, miles=miles, kind=order.kind))


def _new_options(turn: Turn, order: SetOption) -> OptionsSet:
    if not (named := re.fullmatch(r"([^.\s]+)[.\s](\S+)", order.option)):
        raise Refusal('name the rule and its option, as in "set option depots.range to 6"')
    rules = {rule.KEY: rule for rule in turn.rules.rules}
    old = rules[Names("rule in this campaign", rules).need(named[1], Refusal)]
    if not old.PUBLIC:
        raise Refusal(f'{old.KEY} has no option that this can set; "help" lists its own phrases')
    try:
        key, new = with_option(turn.world.scenario, old, named[2], order.value)
    except BadInput as error:
        raise Refusal(str(error)) from None
    return OptionsSet(old.KEY, plain(new), f"set the option {old.KEY}.{key} to {order.value}")


def _charge(turn: Turn) -> None:
    world = turn.world
    budget_of(turn).scan(len(world.units) + len(world.places) + len(world.seats), weight=8)


def _check_map(turn: Turn, change: MapAmended) -> None:
    _charge(turn)
    scenario = turn.world.scenario
    _refuse_new_faults(
        turn, structs.replace(scenario, map=change.amended(scenario.map)), turn.rules.rules
    )


def _refuse_new_faults(turn: Turn, amended: Scenario, rules: tuple[Rule, ...]) -> None:
    """A fork's scenario may have faults already, since it holds only what one seat knew."""
    old = {it for rule in turn.rules.rules for it in rule.objections(turn.world.scenario)}
    if new := [it for rule in rules for it in rule.objections(amended) if it not in old]:
        raise Refusal(new[0].message)
