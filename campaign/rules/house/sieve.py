"""Trying a rule's `if` on all the units at once.

A condition is most often false, and to work it out unit by unit takes many times as long as a loop
in Python does. So its plain parts are tried on whole columns of figures and words. Whatever is in
doubt here, or would fail, is left to the interpreter, and a test holds the two to the same answers.
"""

import ast
import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import compress
from typing import Any

from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import GridMap
from campaign.maps import land_map
from campaign.rules.house.game import pieces
from campaign.rules.house.game.names import ATTRIBUTES, GLOBALS, statuses
from campaign.rules.house.game.run import Run
from campaign.rules.house.language import data
from campaign.rules.house.language.expressions import COMPARISONS, expression, steps_for
from campaign.rules.house.language.functions import FUNCTIONS
from campaign.rules.house.language.limits import Failure
from campaign.rules.house.language.scope import Scope

Column = list[Any]
Quotients = tuple[Column, Column | None]
"""Figures as their tops and any bottoms, since to make a fraction of each would be slow."""

_MOST_STEPS = 4
"""Of a part that is tried here."""
_ORDERINGS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_FIELDS: dict[str, Callable[[Run, Column], Column]] = {
    "strength": lambda run, units: [it.strength for it in units],
    "full": lambda run, units: [it.full for it in units],
    "name": lambda run, owners: [it.name for it in owners],
    "moved": lambda run, units: [
        it.last_moved == now for now in [run.world.turn or -1] for it in units
    ],
    "kind": lambda run, units: [it.kind for it in units],
    "side": lambda run, units: [it.side for it in units],
    "group": lambda run, units: [it.group for it in units],
    "tags": lambda run, owners: [it.tags for it in owners],
    "status": lambda run, owners: [statuses(run, it) if it.status else () for it in owners],
}
"""Quicker than `ATTRIBUTES`, which gives the same."""
_OTHERS = ("holder", "terrain", "fought")


class _InDoubt(Failure):
    pass


class Sieve:
    """For the sound `if` of a rule with `for: units`."""

    def __init__(self, node: ast.expr, scope: Scope) -> None:
        self._parts = [node]
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            self._parts = node.values
        self._steps = {part: steps_for(part) for part in self._parts}
        steady = {*scope.values, *FUNCTIONS}
        steady |= {name for name, (_, kind) in GLOBALS.items() if not kind.startswith("list")}
        small = (part for part in self._parts if self._steps[part] <= _MOST_STEPS)
        self._steady = {
            each: expression(each, scope).work
            for part in small
            for each in _heads(part, steady - set(scope.names))
        }
        """What is the same for every unit, until a value changes."""

    def sift(self, run: Run, units: list[Unit]) -> tuple[list[Unit], bool]:
        """Those for which it may hold, and whether it surely does."""
        with suppress(Failure):
            for part in self._parts:
                if self._steps[part] > _MOST_STEPS:
                    raise _InDoubt
                run.spend(self._steps[part] * len(units) // 32)
                units = self._where(run, part, True, units)
            return units, True
        return units, False

    def _where(self, run: Run, node: ast.expr, holds: bool, units: Column) -> Column:
        """Those for which it holds, or those for which it does not."""
        if not units or node in self._steady:
            return units if units and bool(self._steady[node](run)) is holds else []
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self._where(run, node.operand, not holds, units)
        if isinstance(node, ast.BoolOp):
            left, of_all = units, isinstance(node.op, ast.And)
            for part in node.values:
                left = self._where(run, part, of_all, left)
            return left if holds is of_all else _without(units, left)
        truths = self._truths(run, node, units)
        left = list(compress(units, truths))
        return left if holds else _without(units, left)

    def _truths(self, run: Run, node: ast.expr, units: Column) -> Iterable[Any]:
        match node:
            case ast.Compare(left, [sign], [right]) if type(sign) in _ORDERINGS:
                one, other = (self._figures(run, each, units) for each in (left, right))
                return map(_ORDERINGS[type(sign)], *_over_one_bottom(one, other))
            case ast.Compare(left, [ast.Eq()], [ast.Constant(str(word))]):
                return _judged(self._column(run, left, units), _is_word(word))
            case ast.Compare(left, [sign], [right]):
                test = COMPARISONS[type(sign)]
                if right in self._steady:
                    given = self._steady[right](run)
                    return _judged(self._column(run, left, units), lambda it: test(run, it, given))
                if left in self._steady:
                    given = self._steady[left](run)
                    return _judged(self._column(run, right, units), lambda it: test(run, given, it))
                pairs = zip(
                    *(self._column(run, each, units) for each in (left, right)), strict=True
                )
                return _judged(list(pairs), lambda pair: test(run, *pair))
        return self._column(run, node, units)

    def _figures(self, run: Run, node: ast.expr, units: Column) -> Quotients:
        if node in self._steady:
            top, bottom = data.figure(self._steady[node](run)).as_integer_ratio()
            return [top] * len(units), None if bottom == 1 else [bottom] * len(units)
        if isinstance(node, ast.BinOp):
            one, other = (self._figures(run, each, units) for each in (node.left, node.right))
            match node.op:
                case ast.Add() | ast.Sub():
                    work = operator.add if isinstance(node.op, ast.Add) else operator.sub
                    return [*map(work, *_over_one_bottom(one, other))], _times(one[1], other[1])
                case ast.Mult():
                    return _times(one[0], other[0]), _times(one[1], other[1])
                case ast.Div() if min(other[0][:1] if node.right in self._steady else other[0]) > 0:
                    return _times(one[0], other[1]), _times(one[1], other[0])
        match node:
            case ast.Attribute(attr="strength" | "full") | ast.Attribute(ast.Attribute()):
                return self._column(run, node, units), None
        raise _InDoubt

    def _column(self, run: Run, node: ast.expr, units: Column) -> Column:
        match node:
            case ast.Attribute(ast.Name("place"), "terrain") if isinstance(
                run.world.scenario.map, GridMap
            ):
                return [*map(land_map(run.world).terrain, [it.at for it in units])]
            case ast.Attribute(ast.Name("unit" | "place" | "side" as noun), name):
                if name in _FIELDS:
                    return _FIELDS[name](run, _owners(run, noun, units))
                if name in _OTHERS:
                    read = ATTRIBUTES[noun][name].read
                    return [read(run, it) for it in _owners(run, noun, units)]
            case ast.Attribute(
                ast.Attribute(ast.Name("unit" | "place" | "side" as noun), sort), word
            ):
                if sort in ("stock", "stats"):
                    return _held(_owners(run, noun, units), sort, word)
        raise _InDoubt


def _heads(node: ast.expr, steady: set[str]) -> list[ast.expr]:
    """The largest parts of it that read no other names than these."""
    if all(each.id in steady for each in ast.walk(node) if isinstance(each, ast.Name)):
        return [node]
    if not isinstance(node, ast.BoolOp | ast.UnaryOp | ast.BinOp | ast.Compare):
        return []
    parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
    return [head for part in parts for head in _heads(part, steady)]


def _owners(run: Run, noun: str, units: list[Unit]) -> Column:
    world = run.world
    if noun == "place":
        return [world.place_at(it.at) or pieces.place_at(world, it.at) for it in units]
    return [world.sides[it.side] for it in units] if noun == "side" else units


def _held(owners: Column, sort: str, word: str) -> Column:
    """Where it is never a word, and all spell it alike."""

    def spellings(tables: Column) -> list[str]:
        return [key for key in set().union(*tables) if data.loosely(key) == data.loosely(word)]

    tables = [it.stock for it in owners] if sort == "stock" else [it.stats for it in owners]
    keys = spellings([*filter(None, tables)])
    if keys[1:] or (sort == "stats" and spellings([it.traits for it in owners if it.traits])):
        raise _InDoubt
    return [table.get(keys[0], 0) for table in tables] if keys else [0] * len(owners)


@lru_cache(maxsize=16)
def _is_word(word: str) -> Callable[[Any], bool]:
    """It remembers its answers, since each unit has a name of its own."""
    return lru_cache(maxsize=2**15)(lambda it: type(it) is str and data.same_words(it, word))


def _judged(column: Column, test: Callable[[Any], bool]) -> Iterable[bool]:
    """Each thing that stands in it is tested once."""
    passed = set(filter(test, set(column)))
    return map(passed.__contains__, column) if passed else ()


def _without(units: Column, others: Column) -> Column:
    if len(others) in (0, len(units)):
        return [] if others else units
    gone = set(map(id, others))
    return [unit for unit in units if id(unit) not in gone]


def _times(one: Any, other: Column | None) -> Any:
    return [*map(operator.mul, one, other)] if one and other else one or other


def _over_one_bottom(one: Quotients, other: Quotients) -> tuple[Column, Column]:
    return _times(one[0], other[1]), _times(other[0], one[1])
