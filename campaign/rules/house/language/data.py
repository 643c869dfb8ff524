"""What a house rule works with, and what each operator does to it.

A figure is an `int` or a `Fraction`, a list is a tuple, and a table is a dict with text for keys.
Every operation checks the types that it is given, so nothing of Python's shows through.
"""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol

from msgspec import Struct

from campaign.kernel.state.pieces import Piece, Place, Side, Unit
from campaign.rules.house.language.limits import LARGEST_WORKING, LONGEST_TEXT, Failure
from campaign.text.names import LONGEST_NAME, Names, fold
from campaign.text.numbers import show
from campaign.text.prose import listed

Figure = int | Fraction
FIGURES = frozenset({int, Fraction, bool})

_FINEST = 10**60
"""Dividing again and again makes fractions longer, and slower, without end."""


class Group(Struct, frozen=True):
    name: str
    side: str


class Holdings(Struct, frozen=True):
    """The `stock` or the `stats` of a unit, place or side."""

    piece: Piece
    sort: str


class Everyone:
    """The type of `everyone`."""


class Counting(Protocol):
    def spend(self, steps: int) -> None: ...


NOUNS: dict[type, str] = {Unit: "unit", Place: "place", Side: "side", Group: "group"}


def described(value: Any) -> str:
    """For a message: `the text "rain"`, `a list`."""
    kind = type(value)
    if kind in NOUNS:
        return f"the {NOUNS[kind]} {value.name}".strip()
    if kind is str:
        return f'the text "{value[:40]}"'
    if kind in FIGURES:
        return show(value, 6)
    if kind is Holdings:
        return f"the {value.sort} of {value.piece.name}"
    return {tuple: "a list", dict: "a table", Everyone: "everyone"}.get(kind, "nothing")


def figure(value: Any) -> Figure:
    if type(value) is int or type(value) is Fraction:
        return value
    if type(value) is bool:
        return int(value)
    raise Failure(f"a figure is needed here, not {described(value)}")


def text(value: Any) -> str:
    if type(value) is not str:
        raise Failure(f"text is needed here, not {described(value)}")
    return value


def members(value: Any) -> tuple[Any, ...]:
    if type(value) is tuple:
        return value
    if type(value) is dict:
        return tuple(value)
    raise Failure(f"a list is needed here, not {described(value)}")


def bounded(value: Figure) -> Figure:
    if type(value) is int and -LARGEST_WORKING <= value <= LARGEST_WORKING:
        return value
    top, bottom = value.as_integer_ratio()
    if abs(top) > LARGEST_WORKING * bottom:
        raise Failure("a figure went past the limit of 10^18")
    if bottom == 1:
        return top
    return value if bottom < _FINEST else rounded(value, 30)


def nearest(top: int, bottom: int) -> int:
    """The whole number nearest to a fraction. Halves go away from zero."""
    return (2 * abs(top) + bottom) // (2 * bottom) * (1 if top > 0 else -1)


def rounded(value: Figure, decimals: int = 0) -> Figure:
    top, bottom, scale = value.numerator, value.denominator, 10**decimals
    if bottom == 1:
        return top
    whole = nearest(top * scale, bottom)
    return Fraction(whole, scale) if whole % scale else whole // scale


def within_length(words: str) -> str:
    if len(words) > LONGEST_TEXT:
        raise Failure(f"text went past the limit of {LONGEST_TEXT:,} characters")
    return words


def new_list(run: Counting, items: Iterable[Any]) -> tuple[Any, ...]:
    """Lists go two deep at most, or a few lines could build one that takes for ever to read."""
    made = tuple(items)
    for item in made:
        if type(item) is tuple:
            run.spend(len(item))
            if tuple in map(type, item):
                raise Failure("a list may hold lists, but those may not hold more")
    return made


def written(run: Counting, value: Any) -> str:
    """As it appears in an f-string."""
    kind = type(value)
    if kind is str:
        return str(value)
    if kind in NOUNS:
        return str(value.name)
    if kind is tuple:
        run.spend(len(value))
        parts, length = [], 0
        for item in value:
            parts.append(written(run, item))
            if (length := length + len(parts[-1])) > LONGEST_TEXT:
                break
        return within_length(listed(parts))
    if kind is bool:
        return "yes" if value else "no"
    return "nobody" if value is None else described(value)


def add(run: Counting, left: Any, right: Any) -> Any:
    if type(left) is str and type(right) is str:
        return within_length(left + right)
    if type(left) is tuple and type(right) is tuple:
        run.spend(len(left) + len(right))
        return left + right
    return bounded(figure(left) + figure(right))


def arithmetic(work: Callable[[Any, Any], Figure]) -> Callable[[Counting, Any, Any], Figure]:
    def apply(run: Counting, left: Any, right: Any) -> Figure:
        try:
            if type(left) is int is type(right):
                return bounded(work(left, right))
            return bounded(work(figure(left), figure(right)))
        except ZeroDivisionError:
            raise Failure("it divides by zero") from None

    return apply


def ordering(test: Callable[[Any, Any], bool]) -> Callable[[Counting, Any, Any], bool]:
    return lambda run, left, right: test(figure(left), figure(right))


def same(run: Counting, left: Any, right: Any) -> bool:
    """Names match as they do in a scenario, and a unit, place or side equals its name."""
    one, other = type(left), type(right)
    if one is str and other is str:
        return same_words(left, right)
    if one in FIGURES and other in FIGURES:
        return bool(left == right)
    if one is tuple and other is tuple:
        run.spend(len(left))
        pairs = zip(left, right, strict=False)
        return len(left) == len(right) and all(same(run, *pair) for pair in pairs)
    if one in NOUNS:
        if other is one:
            return bool(left.at == right.at if one is Place else left.name == right.name)
        return other is str and same(run, left.name, right)
    return same(run, right, left) if other in NOUNS else left is right


def same_words(one: str, other: str) -> bool:
    return one == other or _folded(one) == _folded(other)


def _folded(words: str) -> str:
    return fold(words) if len(words) <= LONGEST_NAME else words


@lru_cache(maxsize=4096)
def loosely(key: str) -> str:
    return _folded(key).replace("_", "").replace("-", "")


def key_in(keys: Iterable[str], wanted: str) -> str | None:
    """`stock.siege_guns` finds `Siege guns` and `siege-guns`."""
    loose = loosely(wanted)
    return next((key for key in keys if loosely(key) == loose), None)


def table_key(run: Counting, table: dict[str, Any], index: Any) -> str | None:
    key = written(run, index)
    if key in table:
        return key
    run.spend(len(table) // 4)
    return key_in(table, key)


def row_of(run: Counting, table: dict[str, Any], index: Any) -> Any:
    """A row called `default` stands for any that is missing."""
    key = table_key(run, table, index) or "default"
    if key not in table:
        raise Failure(f"the table has {Names('row', table).complaint(written(run, index))}")
    return table[key]


def member_of(run: Counting, items: tuple[Any, ...], index: Any) -> Any:
    """By its position from 0, or by its name."""
    if type(index) in FIGURES:
        if index.denominator != 1 or not -len(items) <= index < len(items):
            raise Failure(f"a list of {len(items)} has no item {show(index)}; the first is 0")
        return items[int(index)]
    run.spend(len(items) // 4)
    for item in items:
        if type(item) in NOUNS and same(run, item, index):
            return item
    raise Failure(f"the list does not have {described(index)} in it")


OPERATORS: dict[str, Callable[[Counting, Any, Any], Any]] = {
    "Add": add,
    "Sub": arithmetic(operator.sub),
    "Mult": arithmetic(operator.mul),
    "Div": arithmetic(Fraction),
    "FloorDiv": arithmetic(operator.floordiv),
    "Mod": arithmetic(operator.mod),
}
"""By the name of the operator's class in `ast`."""
