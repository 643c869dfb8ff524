"""The fields of an order as a form shows them, with the values that a seat could put in each."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from campaign.kernel.codec import plain
from campaign.kernel.fields import Slot
from campaign.kernel.introspection import Field, Shape
from campaign.kernel.order import Order
from campaign.kernel.state.pieces import Account, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import NetworkMap
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps import earth
from campaign.maps.layout import locate
from campaign.rules.base.terms.map_queries import Prospects
from campaign.views.geojson.features import coordinates
from campaign.views.state import Json, positions

MOST_VALUES = 1000

_CELL = re.compile(r"\d+\.\d+")


class Value(NamedTuple):
    value: Any
    at: Position | None = None
    """Where to click for it."""


class Blank(NamedTuple):
    field: Field
    values: list[Value]
    is_closed: bool
    """Whether `values` are all that it can take."""

    @property
    def is_list(self) -> bool:
        return self.field.shape.base is tuple

    def filled(self, value: Value) -> Json:
        return {self.field.name: (value.value,) if self.is_list else value.value}

    def as_json(self, world: World) -> Json:
        shape, spec = _item_shape(self.field), world.scenario.map
        shown = self.values[:MOST_VALUES]
        given = [each.value for each in shown]
        forms = positions(given) if shape.slot is Slot.POSITION else plain(given)
        values = [
            {"value": form, "text": str(value), "coordinates": at and coordinates(spec, at)}
            for form, (value, at) in zip(forms, shown, strict=True)
        ]
        slot = Slot.POSITION if shape.cells and not isinstance(spec, NetworkMap) else shape.slot
        return {
            "name": self.field.name,
            "kind": slot or ("choice" if shape.choices else "count"),
            "multiple": self.is_list,
            "values": values,
            "closed": self.is_closed and len(self.values) <= MOST_VALUES,
        }


def blank(turn: Turn, order: type[Order], units: list[Unit], field: Field) -> Blank:
    """A rule's own suggestions come before all that the field's type allows."""
    world, shape = turn.world, _item_shape(field)
    if shape.choices:
        return Blank(field, [Value(choice) for choice in shape.choices], True)
    if (prospects := turn.ask(Prospects(None, order, units, field.name)).answer) is not None:
        values = [Value(each, _position_named(world, each)) for each in prospects]
        return Blank(field, values, shape.slot is not Slot.TEXT)
    if shape.slot is Slot.HOLDER:
        return Blank(field, [*map(Value, islice(_holders(turn), MOST_VALUES + 1))], True)
    if (known := _known(turn, shape.slot, units)) is None:
        return Blank(field, [], False)
    takes_any_spot = shape.slot is Slot.POSITION or shape.cells
    is_anywhere = takes_any_spot and not isinstance(world.scenario.map, NetworkMap)
    return Blank(field, _nearest_first(turn, units, list(known)), not is_anywhere)


def _item_shape(field: Field) -> Shape:
    shape = field.shape
    return shape.item if shape.base is tuple and shape.slot is None else shape


def _position_named(world: World, name: str) -> Position | None:
    if not isinstance(world.scenario.map, NetworkMap) and _CELL.fullmatch(name):
        return name
    piece = world.places.get(name) or world.units.get(name)
    return piece.at if piece else None


def _known(turn: Turn, slot: Slot | None, units: list[Unit]) -> Iterable[Value] | None:
    """Everything of this kind that the seat could name, if that is a list."""
    world, own = turn.world, turn.world.commanded_by(turn.author)
    # One of several may be named again, as the collier is that coals the rest of her fleet.
    named = {unit.name for unit in units if slot is not Slot.UNIT or len(units) == 1}
    match slot:
        case Slot.SEAT | Slot.SIDE:
            return map(Value, world.seats if slot is Slot.SEAT else world.sides)
        case Slot.GROUP:
            return map(Value, dict.fromkeys(unit.group for unit in own if unit.group))
        case Slot.UNIT | Slot.TROOPS | Slot.TARGET:
            known = world.in_play() if slot is Slot.TARGET else own
            return (Value(unit.name, unit.at) for unit in known if unit.name not in named)
        case Slot.PLACE | Slot.POSITION:
            if isinstance(world.scenario.map, NetworkMap):
                return (Value(name, name) for name in world.places)
            places = world.places.values()
            return (Value(p.name if slot is Slot.PLACE else p.at, p.at) for p in places)
    return None


def _holders(turn: Turn) -> Iterator[Account]:
    """Friendly troops and the places that they stand in come first. None is picked on the map."""
    world = turn.world
    side = world.sides[world.seats[turn.author]]
    friends = [
        unit for unit in world.in_play() if unit.seat and not world.hostile(side.name, unit.side)
    ]
    yield side.account
    yield from (unit.account for unit in friends)
    occupied = {place.name: None for unit in friends if (place := world.place_at(unit.at))}
    others = (name for name in world.places if name not in occupied)
    yield from (Account("place", name) for name in chain(occupied, others))


def _nearest_first(turn: Turn, units: list[Unit], values: list[Value]) -> list[Value]:
    """So that it is the far ones that are left untried, and the first refusal is the aptest."""
    spec = turn.world.scenario.map
    origins = units or turn.world.commanded_by(turn.author)
    if not (origins and any(value.at for value in values)):
        return values
    here = locate(spec, origins[0].at)
    return sorted(
        values, key=lambda v: earth.metres_between(here, locate(spec, v.at)) if v.at else 0
    )
