"""The events that an `after` rule can follow, and what it is told of one."""

from fractions import Fraction
from typing import Any

from msgspec import Struct, structs

from campaign.kernel.dice import DiceRolled
from campaign.kernel.events import EVENT_TYPES, Event
from campaign.kernel.state.pieces import Account
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.orders.events import OrderGiven, OrderRefused
from campaign.rules.base.terms.corrected import Placed
from campaign.rules.base.terms.fighting import Retreated
from campaign.rules.base.terms.moving import Moved, Relocated
from campaign.rules.house.game.pieces import place_at
from campaign.rules.house.terms.changes import Shifted
from campaign.rules.house.terms.notices import RuleFailed


def followable() -> dict[str, type[Event]]:
    """What happens in the game. The events that run the turn itself are not among them."""
    return {
        name: event
        for name, event in sorted(EVENT_TYPES.items())
        if (event.__module__.startswith("campaign.rules.") and event is not RuleFailed)
        or event in (DiceRolled, OrderGiven, OrderRefused)
    }


def is_a(event: Event, kind: type[Event]) -> bool:
    """To be put somewhere is no retreat, though it is stored as one. A house rule's is a move."""
    if isinstance(event, Placed) and kind in (Retreated, Moved):
        return kind is Moved and isinstance(event, Shifted)
    return isinstance(event, kind)


def subjects_named(kind: type[Event]) -> list[str]:
    fields = set(kind.__struct_fields__)
    if fields & {"unit", "holder"}:
        return ["unit", "place", "side"]
    named = {"place": {"place", "at"}, "side": {"side", "seat", "winner"}}
    return [name for name, given_by in named.items() if fields & given_by]


def names_from(world: World, event: Event) -> dict[str, Any]:
    """One that the event does not name this time is nobody."""
    fields = structs.asdict(event)
    given = {key: _plain(value) for key, value in fields.items()}
    if isinstance(holder := fields.get("holder"), Account):
        given = given | {holder.kind: holder.name}
    name = given.get("unit")
    unit = world.units.get(name["name"] if isinstance(name, dict) else str(name))
    place = world.places.get(str(given.get("place")))
    at: Position | None = event.to if isinstance(event, Relocated) else fields.get("at")
    at = at or (unit.at if unit else None)
    side = given.get("side") or given.get("winner") or world.seats.get(str(given.get("seat")))
    return {
        "event": {key: given[key] for key in fields},
        "unit": unit,
        "place": place or (place_at(world, at) if at else None),
        "side": world.sides.get(unit.side if unit else str(side)),
    }


def _plain(value: Any) -> Any:
    """As the language can hold it."""
    if value is None or type(value) in (str, int, bool, Fraction):
        return value
    if type(value) in (tuple, list):
        return tuple(map(_plain, value))
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    has_own_text = "__str__" in vars(type(value))
    if isinstance(value, Struct) and not has_own_text:
        return _plain(structs.asdict(value))
    return str(value)
