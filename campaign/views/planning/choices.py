"""The orders that a seat may give, found by putting candidates through the rules' own checks."""

from collections.abc import Iterable, Iterator
from inspect import getdoc
from itertools import chain, islice, repeat

from campaign.errors import BadInput, NotFound, Refusal
from campaign.kernel.fields import Slot
from campaign.kernel.introspection import Field, fields_of
from campaign.kernel.order import Order
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Point, Position
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import TableMap
from campaign.kernel.turn import Turn
from campaign.maps.layout import table_area
from campaign.orders.json_form import json_schema, to_json
from campaign.orders.phrases import phrases_of, spell, usage
from campaign.rules.base.terms.planning import Offered, Range, Suggestions
from campaign.text.names import Names
from campaign.text.numbers import as_number
from campaign.views.geojson.features import area, coordinates
from campaign.views.planning.blanks import Blank, blank
from campaign.views.planning.drafts import check, drafted
from campaign.views.state import Json, unit_json
from campaign.views.viewpoint import Viewpoint

MOST_TRIES = 1000
"""For one order. They are shared among the units that it is for."""
_USUAL_PLACES = 1000
"""A map with more gets fewer tries, since each may search all of it."""

Filling = tuple[Json, Position | None]
"""Values for an order's blanks, and the position that they name."""
Candidate = tuple[Order, Position | None]


def choices(view: Viewpoint, names: list[str]) -> Json:
    """For these units together or, with none, the orders that need no unit."""
    progress, seat = view.world.progress, view.reader
    is_seated = seat in view.world.seats
    if names and not is_seated:
        raise BadInput(f"the {seat} commands no units; the umpire may add ?as=SEAT")
    turn = drafted(view, seat)
    units = [_own_unit(turn, name) for name in dict.fromkeys(names)]
    may_act = is_seated and progress.phase is Phase.OPEN and progress.may_act(seat)
    return {
        "turn": view.world.turn,
        "at_once": turn.rules.sequence.at_once,
        "orders": list(_orders(turn, units)) if may_act else [],
        "newcomers": _newcomers(view, turn) if may_act else [],
    }


def _newcomers(view: Viewpoint, turn: Turn) -> list[Json]:
    on_the_map = {unit.name for unit in view.world.commanded_by(view.reader)}
    new = (unit for unit in turn.world.commanded_by(view.reader) if unit.name not in on_the_map)
    return [{"name": unit.name, **unit_json(unit)} for unit in new]


def _own_unit(turn: Turn, name: str) -> Unit:
    own = Names("unit of yours called", (u.name for u in turn.world.commanded_by(turn.author)))
    return turn.world.units[own.need(name, NotFound)]


def _orders(turn: Turn, units: list[Unit]) -> Iterator[Json]:
    names = tuple(unit.name for unit in units)
    for order in (order for order in turn.rules.orders if not order.BY_UMPIRE):
        subject = _subject(order)
        if not units:
            if subject is None or not subject.required:
                yield _choice(turn, order, units, {})
        elif subject and turn.ask(Offered(True, order, units)).answer:
            if subject.shape.slot is Slot.TROOPS:
                yield _choice(turn, order, units, {subject.name: names})
            elif len(units) == 1:
                yield _choice(turn, order, units, {subject.name: names[0]})


def _subject(order: type[Order]) -> Field | None:
    """The field that says who is to do it."""
    slots = (Slot.UNIT, Slot.TROOPS)
    return next((f for f in fields_of(order).values() if f.shape.slot in slots), None)


def _choice(turn: Turn, order: type[Order], units: list[Unit], given: Json) -> Json:
    blanks = [
        blank(turn, order, units, f) for f in fields_of(order).values() if f.name not in given
    ]
    usual = [each for each in blanks if each.field.name in phrases_of(order)[0].blanks]
    cost = max(len(units), 1) * max(len(turn.world.places) // _USUAL_PLACES, 1)
    most = max(MOST_TRIES // cost, 1)
    fillings, is_all = _fillings(usual, most)
    suggested = turn.ask(Suggestions([], order, units)).answer[:most]
    options, refusal = _tried(
        turn, [*_filled(order, given, fillings), *zip(suggested, repeat(None))]
    )
    if not (usual or options):
        # What cannot be done by itself may be done with help: `coal Swift from Collier`.
        helpers = (_each(each) for each in blanks if each.field.shape.slot is Slot.UNIT)
        options, _ = _tried(turn, _filled(order, given, islice(chain(*helpers), most)))
    combinations = (
        tuple(each.field.name for each in blanks if each.field.name in phrase.blanks)
        for phrase in phrases_of(order)
        if phrase.blanks >= given.keys()
    )
    return {
        "order": order.VERB,
        "usage": usage(order)[0],
        "summary": getdoc(order) or "",
        "schema": json_schema([order]),
        "given": {"order": order.VERB, **given},
        "blanks": {each.field.name: each.field.shape.slot or "other" for each in usual},
        "fields": [each.as_json(turn.world) for each in blanks],
        "combinations": list(dict.fromkeys(combinations)),
        "options": options,
        "complete": is_all,
        "refused": None if options else refusal,
        "range": _range(turn, order, units),
    }


def _fillings(blanks: list[Blank], most: int) -> tuple[Iterable[Filling], bool]:
    """The ways to fill in these blanks, if there is one at most, and whether those are all."""
    if len(blanks) != 1:
        return ([] if blanks else [({}, None)]), not blanks
    [only] = blanks
    is_all = only.is_closed and not only.is_list and len(only.values) <= most
    return islice(_each(only), most), is_all


def _each(blank: Blank) -> Iterator[Filling]:
    return ((blank.filled(value), value.at) for value in blank.values)


def _filled(order: type[Order], given: Json, fillings: Iterable[Filling]) -> list[Candidate]:
    return [(order(**given, **filling), at) for filling, at in fillings]


def _tried(turn: Turn, candidates: list[Candidate]) -> tuple[list[Json], str | None]:
    """Those that would be accepted, and why the first of the others would not."""
    options, reason = [], None
    for order, at in candidates:
        try:
            options.append(_option(turn, order, at))
        except Refusal as refusal:
            reason = reason or str(refusal)
    return options, reason


def _option(turn: Turn, order: Order, at: Position | None) -> Json:
    warnings = check(turn, order)
    return {
        "text": spell(order),
        "json": to_json(order),
        "warnings": warnings,
        "coordinates": at and coordinates(turn.world.scenario.map, at),
    }


def _range(turn: Turn, order: type[Order], units: list[Unit]) -> Json | None:
    spec = turn.world.scenario.map
    if not (
        isinstance(spec, TableMap) and len(units) == 1 and isinstance(at := units[0].at, Point)
    ):
        return None
    if not (inches := turn.ask(Range(None, order, units[0])).answer):
        return None
    return {"inches": as_number(inches), "geometry": area(table_area(spec, [(at, inches)]))}
