"""The names of the game, and the attributes of its pieces. A rule can read nothing else."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from campaign.kernel.state.pieces import Piece, Place, Unit
from campaign.kernel.state.scenario import UMPIRE, Calendar
from campaign.rules.base.terms.fighting import InAction
from campaign.rules.base.terms.speed import IsForced
from campaign.rules.house.game import pieces
from campaign.rules.house.game.run import Run
from campaign.rules.house.language import data
from campaign.rules.house.language.data import Everyone, Holdings
from campaign.rules.house.language.limits import Failure
from campaign.rules.house.language.scope import ANY, Compiled
from campaign.text.numbers import LARGEST

EVERYONE = Everyone()


class Attribute(NamedTuple):
    kind: str
    read: Callable[[Run, Any], Any]


_opening = lru_cache(maxsize=64)(Calendar.opening)


def _date(part: str) -> Compiled:
    def read(run: Run) -> int:
        if not (date := _opening(run.world.scenario.calendar, run.world.turn or 1)):
            raise Failure(f'there is no {part}, since the calendar has no "start"')
        return int(getattr(date, part))

    return Compiled(read, "figure")


DATES = ("day", "month", "year")

GLOBALS = {
    "turn": Compiled(lambda run: run.world.turn, "figure"),
    "days": Compiled(lambda run: run.world.scenario.calendar.days, "figure"),
    **{part: _date(part) for part in DATES},
    "units": Compiled(pieces.units, "list of unit"),
    "groups": Compiled(pieces.groups, "list of group"),
    "places": Compiled(pieces.places, "list of place"),
    "sides": Compiled(lambda run: tuple(run.world.sides.values()), "list of side"),
    "everyone": Compiled(lambda run: EVERYONE, "everyone"),
    "umpire": Compiled(lambda run: UMPIRE, "text"),
    "nobody": Compiled(lambda run: None),
    "never": Compiled(lambda run: LARGEST, "figure"),
    "true": Compiled(lambda run: True, "figure"),
    "false": Compiled(lambda run: False, "figure"),
}


def _roster(find: Callable[[Run, Any], Any], name: str) -> Callable[[Run, Any], Any]:
    def look_up(run: Run, index: Any) -> Any:
        if type(index) in data.FIGURES:
            return data.member_of(run, GLOBALS[name].work(run), index)
        return find(run, index)

    return look_up


ROSTERS = {
    "units": _roster(pieces.unit_in_play, "units"),
    "places": _roster(pieces.as_place, "places"),
    "sides": _roster(pieces.as_side, "sides"),
}
"""A quicker way to one member of these lists than to make the list and search it."""


def _fought(run: Run, unit: Unit) -> bool:
    action = unit.notes.get(InAction)
    return action is not None and action.turn == run.world.turn


def statuses(run: Run, piece: Piece) -> tuple[str, ...]:
    return tuple(sorted(run.now(piece).status))


def _markers(run: Run, place: Place) -> tuple[str, ...]:
    run.spend(len(run.markers) // 16)
    return tuple(marker.kind for marker in run.markers if marker.at == place.at)


_NAME = {"name": Attribute("text", lambda run, piece: piece.name)}
_PIECE = _NAME | {
    "tags": Attribute("list of tag", lambda run, piece: piece.tags),
    "status": Attribute("list of status", statuses),
    "stock": Attribute("stock", lambda run, piece: Holdings(piece, "stock")),
    "stats": Attribute("stats", lambda run, piece: Holdings(piece, "stats")),
}

ATTRIBUTES = {
    "unit": _PIECE
    | {
        "side": Attribute("side name", lambda run, unit: unit.side),
        "kind": Attribute("kind", lambda run, unit: unit.kind),
        "group": Attribute(ANY, lambda run, unit: unit.group),
        "strength": Attribute("figure", lambda run, unit: run.now(unit).strength),
        "full": Attribute("figure", lambda run, unit: unit.full),
        "place": Attribute("place", pieces.as_place),
        "moved": Attribute("figure", lambda run, unit: unit.last_moved == run.world.turn > 0),
        "fought": Attribute("figure", _fought),
        "forced": Attribute("figure", lambda run, unit: run.turn.ask(IsForced(False, unit)).answer),
    },
    "place": _PIECE
    | {
        "holder": Attribute("side name", lambda run, place: run.now(place).holder),
        "terrain": Attribute("terrain", pieces.terrain),
        "units": Attribute("list of unit", pieces.units_in),
        "markers": Attribute("list of text", _markers),
    },
    "group": _NAME
    | {
        "side": Attribute("side name", lambda run, group: group.side),
        "units": Attribute("list of unit", pieces.members),
        "strength": Attribute(
            "figure", lambda run, it: sum(run.now(u).strength for u in pieces.members(run, it))
        ),
        "place": Attribute("place", pieces.as_place),
    },
    "side": _PIECE
    | {
        "units": Attribute("list of unit", pieces.units_of),
        "places": Attribute("list of place", pieces.places_of),
    },
}


def attribute_reader(owner: Callable[[Run], Any], name: str) -> Callable[[Run], Any]:
    readers = {
        kind: ATTRIBUTES[noun][name].read
        for kind, noun in data.NOUNS.items()
        if name in ATTRIBUTES[noun]
    }

    def read(run: Run) -> Any:
        piece = owner(run)
        reader = readers.get(type(piece))
        return reader(run, piece) if reader else item_of(run, piece, name)

    return read


def item_of(run: Run, owner: Any, key: Any) -> Any:
    """`owner[key]`, which for all but a list is the same as `owner.key`."""
    kind = type(owner)
    if kind is Holdings:
        return _held(run, owner, data.text(key))
    if kind is dict:
        return data.row_of(run, owner, key)
    if kind is tuple:
        return data.member_of(run, owner, key)
    if kind in data.NOUNS and (attribute := ATTRIBUTES[data.NOUNS[kind]].get(data.text(key))):
        return attribute.read(run, owner)
    raise Failure(f'{data.described(owner)} has no "{data.written(run, key)[:60]}"')


def figures_of(piece: Piece, sort: str) -> dict[str, Any]:
    if sort == "stock":
        return piece.stock
    return {**piece.stats, **piece.traits} if piece.traits else piece.stats


def key_for(run: Run, holdings: Holdings, word: str) -> str:
    """As the piece spells it, if it has it."""
    held = figures_of(run.now(holdings.piece), holdings.sort)
    if word in held:
        return word
    run.spend(len(held) // 4)
    return data.key_in(held, word) or word


def _held(run: Run, holdings: Holdings, word: str) -> Any:
    held = figures_of(run.now(holdings.piece), holdings.sort)
    value = held[word] if word in held else held.get(key_for(run, holdings, word), 0)
    # Whole numbers are worked with many times faster than fractions are.
    return value if type(value) is str or value.denominator != 1 else value.numerator


def contains(run: Run, whole: Any, part: Any) -> bool:
    kind = type(whole)
    if kind is tuple:
        if len(whole) >= 4:
            run.spend(len(whole) // 4)
        is_plain = type(part) in (str, int)
        return (is_plain and part in whole) or any(data.same(run, each, part) for each in whole)
    if kind is dict:
        return data.table_key(run, whole, part) is not None
    if kind is Holdings:
        return key_for(run, whole, data.text(part)) in figures_of(run.now(whole.piece), whole.sort)
    if kind is str:
        run.spend(len(whole) // 100)
        return data.text(part).casefold() in whole.casefold()
    raise Failure(f'"in" needs a list after it, not {data.described(whole)}')
