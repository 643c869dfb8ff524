"""Turning the words in one blank of an order into a value, by what the writer knows."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, TypeVar

from campaign.errors import BadInput, Refusal
from campaign.kernel.fields import Slot
from campaign.kernel.introspection import Shape
from campaign.kernel.state.pieces import Account, Unit
from campaign.kernel.state.positions import Point, Position
from campaign.kernel.state.scenario import UMPIRE, GridMap, TableMap
from campaign.kernel.turn import Turn
from campaign.maps.grids import grid_of
from campaign.maps.table import Table
from campaign.orders.budget import budget_of
from campaign.orders.known_names import KnownNames
from campaign.orders.lines import END, is_a_passage
from campaign.orders.misread import Misread, because
from campaign.text.names import LONGEST_NAME, Names, fold, unquoted
from campaign.text.numbers import read_figure
from campaign.text.prose import listed

T = TypeVar("T")

_SEPARATOR = re.compile(r"((?:(?<!\s)\s++)?,\s*+(?:and\s++)?|(?<!\s)\s++and\s++)", re.IGNORECASE)
_ALL = re.compile(r"all(?: units)?(?: at (?P<at>.+?))?(?: (?:except|but) (?P<but>.+))?", re.I)
_SHARE = re.compile(r"([0-9.]++)\s*+(?:%|per ?cent)", re.IGNORECASE)
_MOST_SEPARATORS_IN_A_NAME = 3


def _found(names: Names, text: str) -> str:
    if name := names.find(text):
        return name
    raise Misread(lambda: names.complaint(text))


class Vocabulary:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._world = turn.world
        self._budget = budget_of(turn)
        self.known = KnownNames(turn)

    def read(self, text: str, shape: Shape) -> Any:
        self._budget.read(text)
        if shape.slot is None and shape.base is tuple:
            return tuple(self._each(text, lambda item: self.read(item, shape.item)))
        if shape.base is Literal:
            return _choice(text, shape.choices)
        try:
            if shape.slot is None or shape.slot is Slot.AMOUNT:
                return _number(text, shape)
            return (Vocabulary._read_site if shape.cells else _READERS[shape.slot])(self, text)
        except BadInput as error:
            raise because(str(error)) from None

    def _read_place(self, text: str) -> str:
        return text if text in self._world.places else _found(self.known.places, text)

    def _read_site(self, text: str) -> str:
        """A place or, on a grid, a cell that has none."""
        spec = self._world.scenario.map
        if not isinstance(spec, GridMap):
            return self._read_place(text)
        if name := self.known.places.find(text):
            return name
        at = self._read_position(text)
        place = self._world.place_at(at)
        return place.name if place else str(at)

    def _read_side(self, text: str) -> str:
        return _found(self.known.sides, text)

    def _read_seat(self, text: str) -> str:
        return _found(self.known.seats, text)

    def _read_group(self, text: str) -> str:
        return _found(self.known.names("group", self.known.groups), text)

    def _read_unit(self, text: str) -> str:
        name = self._unit(text) or _found(self.known.units, text)
        return self._commanded(self._world.units[name])

    def _read_troops(self, text: str) -> tuple[str, ...]:
        if (
            (unit := self._world.units.get(text))
            and unit.seat == self._turn.author
            and unit.in_play
        ):
            return (text,)
        everybody = text[:3].lower() == "all" and _ALL.fullmatch(" ".join(text.split()))
        if everybody and not self.known.bodies.find(text):
            return self._all(everybody["at"], everybody["but"])
        return tuple(dict.fromkeys(unit for body in self._each(text, self.body) for unit in body))

    def _all(self, at: str | None, but: str | None) -> tuple[str, ...]:
        spot = at and self._read_position(at)
        excepted = {u.name for body in self._each(but, self.members) for u in body} if but else ()
        self._budget.scan(len(self._world.units))
        mine = self._world.commanded_by(self._turn.author)
        units = tuple(u.name for u in mine if spot in (None, u.at) and u.name not in excepted)
        if not units:
            raise Misread(lambda: "you have no such units", Refusal)
        return units

    def body(self, text: str) -> list[str]:
        members = self.members(text)
        active = [unit for unit in members if unit.in_play]
        if len(members) > 1 and not active:
            raise Misread(lambda: f"{members[0].group} has no unit in play", Refusal)
        return [self._commanded(unit) for unit in active or members]

    def members(self, text: str) -> list[Unit]:
        """A unit, or those of a group, whether or not they are in play."""
        if name := self._unit(text):
            return [self._world.units[name]]
        members = self.known.groups()[_found(self.known.bodies, text)]
        self._budget.scan(len(members))
        return members

    def _read_target(self, text: str) -> str:
        noun = "unit or sighting in view called" if self._world.fogged else "unit"
        unit = self._world.units[_found(self.known.names(noun, lambda: self._world.units), text)]
        return _in_play(unit)

    def _read_holder(self, text: str) -> Account:
        world = self._world
        if (name := self._unit(text)) and world.units[name].seat:
            return Account("unit", _in_play(world.units[name]))
        if name := self.known.places.find(text) or self.known.places.find(
            text.lower().removeprefix("place")
        ):
            return Account("place", name)
        if name := self.known.sides.find(text):
            return Account("side", name)
        units = (unit.name for unit in world.units.values() if unit.seat)
        known = self.known.names(
            "unit, place or side", lambda: [*units, *world.places, *world.sides]
        )
        raise Misread(lambda: known.complaint(text))

    def _read_position(self, text: str) -> Position:
        spec = self._world.scenario.map
        if name := self.known.places.find(text):
            return self._world.places[name].at
        grid = grid_of(spec) if isinstance(spec, GridMap) else None
        if grid and (text[:1].isdigit() or grid.could_be(text) or not spec.places):
            return grid.read(text)
        if isinstance(spec, TableMap):
            figures = text.strip("()[]").split(",")
            if len(figures) != 2:
                raise because(f'"{text[:40]}" is not a position; write X, Y in inches')
            return Table(spec).check(Point(*(read_figure(each.strip()) for each in figures)))
        return self._read_place(text)

    def _read_word(self, text: str) -> str:
        if word := self.known.words.find(text):
            return word
        if not re.fullmatch(r"\w[\w-]{0,59}", text):
            raise because(f'"{text[:60]}" is not one word')
        return text.lower()

    def _read_name(self, text: str) -> str:
        name = " ".join(unquoted(text).split())
        if name == text and ("#" in name or name.endswith(".")):
            raise because(f'put the name "{name[:LONGEST_NAME]}" in quotation marks')
        if not fold(name) or len(name) > LONGEST_NAME:
            raise because(f"a name must have from 1 to {LONGEST_NAME} characters")
        return name

    def _read_share(self, text: str) -> Fraction:
        if not (share := _SHARE.fullmatch(text)):
            raise because(f'"{text[:40]}" is not a percentage')
        return read_figure(share[1])

    def _read_text(self, text: str) -> str:
        return text if is_a_passage(text) else text.removesuffix(f"\n{END}")

    def _commanded(self, unit: Unit) -> str:
        if self._turn.author not in (UMPIRE, unit.seat):
            raise because(f"{unit.name} is not under your command")
        return _in_play(unit)

    def _unit(self, text: str) -> str | None:
        """A seat need not write its own name after that of a detachment made under fog."""
        if text in self._world.units:
            return text
        units = self.known.units
        return units.find(text) or units.find(f"{text} ({self._turn.author})")

    def _each(self, text: str, read: Callable[[str], T]) -> list[T]:
        """Read a list, whose items may have commas or `and` in them. The longest item wins."""
        pieces, values = _SEPARATOR.split(text), list[T]()
        while pieces:
            for end in range(min(len(pieces), 2 * _MOST_SEPARATORS_IN_A_NAME + 1), 0, -2):
                self._budget.read(item := "".join(pieces[:end]), 3 if values or pieces[1:] else 0)
                try:
                    values.append(read(item))
                    break
                except Misread:
                    if end == 1:
                        raise
            del pieces[: end + 1]
        return values


_READERS: dict[Slot, Callable[[Vocabulary, str], Any]] = {
    Slot.PLACE: Vocabulary._read_place,
    Slot.SIDE: Vocabulary._read_side,
    Slot.SEAT: Vocabulary._read_seat,
    Slot.GROUP: Vocabulary._read_group,
    Slot.UNIT: Vocabulary._read_unit,
    Slot.TROOPS: Vocabulary._read_troops,
    Slot.TARGET: Vocabulary._read_target,
    Slot.HOLDER: Vocabulary._read_holder,
    Slot.POSITION: Vocabulary._read_position,
    Slot.WORD: Vocabulary._read_word,
    Slot.NEW_NAME: Vocabulary._read_name,
    Slot.SHARE: Vocabulary._read_share,
    Slot.TEXT: Vocabulary._read_text,
}


def _in_play(unit: Unit) -> str:
    if unit.arrives is not None:
        raise Misread(lambda: f"{unit.name} does not arrive until turn {unit.arrives}", Refusal)
    if not unit.in_play:
        fate = "surrendered" if unit.strength else "been destroyed"
        raise Misread(lambda: f"{unit.name} has {fate}", Refusal)
    return unit.name


def _choice(text: str, choices: tuple[str, ...]) -> str:
    if choice := Names("choice", choices).find(text):
        return choice
    raise because(f'"{text[:40]}" is not {listed(choices, "or")}')


def _number(text: str, shape: Shape) -> int | Fraction:
    figure = read_figure(text)
    if complaint := shape.out_of_bounds(figure):
        raise because(f"{text} will not do: the figure {complaint}")
    if shape.base is not int:
        return figure
    if figure.denominator != 1:
        raise because(f"{text} is not a whole number")
    return int(figure)
