"""Checking an expression, and compiling it to a closure."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from campaign.rules.house.game.names import (
    ATTRIBUTES,
    DATES,
    GLOBALS,
    ROSTERS,
    attribute_reader,
    contains,
    item_of,
)
from campaign.rules.house.game.queries import QUERIES
from campaign.rules.house.game.run import Run
from campaign.rules.house.language import data
from campaign.rules.house.language.limits import LARGEST_WORKING, Failure
from campaign.rules.house.language.lookups import CALLS, HOLDINGS, missing_attribute, unknown_name
from campaign.rules.house.language.parsing import outside_the_subset
from campaign.rules.house.language.scope import (
    ANY,
    Compiled,
    Scope,
    kind_of,
    member_kind,
    suggestion,
)
from campaign.text.decoding import printable

_WORDS = ("tag", "status", "kind", "terrain", "side name", "place", "unit", "side", "whom")
"""Kinds whose members the scenario names, so that text compared with one can be looked up."""
COMPARISONS: dict[type[ast.cmpop], Callable[[Run, Any, Any], bool]] = {
    ast.Eq: data.same,
    ast.NotEq: lambda run, left, right: not data.same(run, left, right),
    ast.Lt: data.ordering(operator.lt),
    ast.LtE: data.ordering(operator.le),
    ast.Gt: data.ordering(operator.gt),
    ast.GtE: data.ordering(operator.ge),
    ast.In: lambda run, left, right: contains(run, right, left),
    ast.NotIn: lambda run, left, right: not contains(run, right, left),
}
_NODES_A_STEP = 8


def expression(node: ast.expr, scope: Scope) -> Compiled:
    reader = _READERS.get(type(node))
    compiled = reader(node, scope) if reader else scope.fault(node, outside_the_subset(node))
    scope.kinds[node] = compiled.kind
    return compiled


def steps_for(*nodes: ast.AST) -> int:
    """A line is a step, and a long one a few."""
    size = sum(isinstance(each, ast.expr) for node in nodes for each in ast.walk(node))
    return 1 + size // _NODES_A_STEP


def _constant(node: ast.Constant, scope: Scope) -> Compiled:
    value: Any = node.value
    if type(value) in (int, float):
        if abs(value) > LARGEST_WORKING or math.isinf(value):
            return scope.fault(node, "a figure is past the limit of 10^18")
        value = data.bounded(Fraction(repr(value)))
    elif type(value) is str:
        if printable(value) != value or re.search("[\0\ud800-\udfff]", value):
            return scope.fault(node, "this text holds a character that cannot be printed")
    elif value is not None and type(value) is not bool:
        return scope.fault(node, outside_the_subset(node))
    return Compiled(lambda run: value, ANY if value is None else kind_of(value))


def _name(node: ast.Name, scope: Scope) -> Compiled:
    name = node.id
    if name in scope.names:
        scope.unread.pop(name, None)
        scope.looks_afar |= name == "event"

        def local(run: Run) -> Any:
            try:
                return run.names[name]
            except KeyError:
                raise Failure(f'"{name}" has not been set') from None

        return Compiled(local, scope.names[name])
    if name in scope.values:
        return Compiled(lambda run: run.value(name), kind_of(scope.values[name]))
    if name in GLOBALS:
        scope.looks_afar |= GLOBALS[name].kind.startswith("list")
        if name in DATES:
            scope.mention(node, "date", name)
        return GLOBALS[name]
    return scope.fault(node, unknown_name(name, scope))


def _attribute(node: ast.Attribute, scope: Scope) -> Compiled:
    (owner, kind), name = expression(node.value, scope), node.attr
    if complaint := missing_attribute(node, kind, scope):
        return scope.fault(node, complaint)
    if kind in HOLDINGS:
        scope.mention(node, kind, name)
    scope.looks_afar |= name in ("units", "places") or (kind, name) == ("place", "stock")
    return Compiled(attribute_reader(owner, name), _attribute_kind(kind, name))


def _attribute_kind(owner: str, name: str) -> str:
    if name in ATTRIBUTES.get(owner, ()):
        return ATTRIBUTES[owner][name].kind
    if owner == ANY and name in HOLDINGS:
        return name
    return "table" if owner in ("table", "event") else ANY


def _subscript(node: ast.Subscript, scope: Scope) -> Compiled:
    (owner, kind), (index, _) = expression(node.value, scope), expression(node.slice, scope)
    if kind in HOLDINGS or member_kind(kind) in _WORDS:
        scope.mention_if_text(node.slice, kind.removeprefix("list of "))
    gives = "table" if kind in ("table", "list of any") else member_kind(kind)
    name = node.value.id if isinstance(node.value, ast.Name) else ""
    if name not in scope.names and (find := ROSTERS.get(name)):
        return Compiled(lambda run: find(run, index(run)), gives)
    return Compiled(lambda run: item_of(run, owner(run), index(run)), gives)


def _binary(node: ast.BinOp, scope: Scope) -> Compiled:
    (left, kind), (right, _) = expression(node.left, scope), expression(node.right, scope)
    if not (apply := data.OPERATORS.get(type(node.op).__name__)):
        return scope.fault(node, outside_the_subset(node.op))
    gives = kind if isinstance(node.op, ast.Add) else "figure"
    return Compiled(lambda run: apply(run, left(run), right(run)), gives)


def _unary(node: ast.UnaryOp, scope: Scope) -> Compiled:
    operand = expression(node.operand, scope).work
    if isinstance(node.op, ast.Not):
        return Compiled(lambda run: not operand(run), "figure")
    if isinstance(node.op, ast.Invert):
        return scope.fault(node, outside_the_subset(node.op))
    sign = -1 if isinstance(node.op, ast.USub) else 1
    return Compiled(lambda run: sign * data.figure(operand(run)), "figure")


def _logic(node: ast.BoolOp, scope: Scope) -> Compiled:
    parts = [expression(each, scope).work for each in node.values]
    stops_at = isinstance(node.op, ast.Or)

    def work(run: Run) -> Any:
        for part in parts:
            if bool(value := part(run)) is stops_at:
                break
        return value

    return Compiled(work)


def _comparison(node: ast.Compare, scope: Scope) -> Compiled:
    nodes = [node.left, *node.comparators]
    first, *rest = operands = [expression(each, scope) for each in nodes]
    if unknown := next((op for op in node.ops if type(op) not in COMPARISONS), None):
        return scope.fault(node, outside_the_subset(unknown))
    for operand, other in ((operands[0], nodes[1]), (operands[1], nodes[0])):
        if (sort := operand.kind.removeprefix("list of ")) in _WORDS:
            scope.mention_if_text(other, sort.removesuffix(" name"))
    links = [(COMPARISONS[type(op)], each.work) for op, each in zip(node.ops, rest, strict=True)]
    start, (only_test, end) = first.work, links[0]
    if len(links) == 1:
        return Compiled(lambda run: only_test(run, start(run), end(run)), "figure")

    def work(run: Run) -> bool:
        left = start(run)
        for test, operand in links:
            if not test(run, left, right := operand(run)):
                return False
            left = right
        return True

    return Compiled(work, "figure")


def _choice(node: ast.IfExp, scope: Scope) -> Compiled:
    test = expression(node.test, scope).work
    (then, kind), (otherwise, other) = expression(node.body, scope), expression(node.orelse, scope)
    return Compiled(
        lambda run: then(run) if test(run) else otherwise(run), kind if kind == other else ANY
    )


def _list(node: ast.List | ast.Tuple, scope: Scope) -> Compiled:
    items = [expression(each, scope) for each in node.elts]
    kinds = {item.kind for item in items}
    kind = f"list of {kinds.pop() if len(kinds) == 1 else ANY}"
    if all(isinstance(each, ast.Constant) for each in node.elts):
        fixed = tuple(item.work(None) for item in items)
        return Compiled(lambda run: fixed, kind)
    return Compiled(lambda run: data.new_list(run, [item.work(run) for item in items]), kind)


def _comprehension(node: ast.ListComp | ast.GeneratorExp, scope: Scope) -> Compiled:
    outer, scope.names = scope.names, dict(scope.names)
    loops = []
    for each in node.generators:
        items, kind = expression(each.iter, scope)
        if not isinstance(each.target, ast.Name) or each.is_async:
            scope.names = outer
            return scope.fault(node, 'write one name after "for"')
        scope.names[each.target.id] = member_kind(kind)
        loops.append((each.target.id, items, [expression(test, scope).work for test in each.ifs]))
    (element, kind), cost = expression(node.elt, scope), steps_for(node)
    scope.names = outer
    if len(loops) > _NODES_A_STEP:
        return scope.fault(node, 'this has too many of "for"; split it up')

    def gather(run: Run, depth: int, made: list[Any]) -> list[Any]:
        name, items, tests = loops[depth]
        run.spend(cost * len(members := data.members(items(run))))
        for item in members:
            run.names[name] = item
            if tests and not all(test(run) for test in tests):
                continue
            if depth + 1 < len(loops):
                gather(run, depth + 1, made)
            else:
                made.append(element(run))
        return made

    def work(run: Run) -> tuple[Any, ...]:
        names, run.names = run.names, run.names.copy()
        made = data.new_list(run, gather(run, 0, []))
        run.names = names
        return made

    return Compiled(work, f"list of {kind}")


def _f_string(node: ast.JoinedStr, scope: Scope) -> Compiled:
    parts = [expression(each, scope).work for each in node.values]
    return Compiled(lambda run: data.within_length("".join([p(run) for p in parts])), "text")


def _blank(node: ast.FormattedValue, scope: Scope) -> Compiled:
    value = expression(node.value, scope).work
    if node.format_spec or node.conversion != -1:
        return scope.fault(node, "write only a value in the braces; to shorten one, round(x, 1)")
    return Compiled(lambda run: data.written(run, value(run)), "text")


def _call(node: ast.Call, scope: Scope) -> Compiled:
    if not isinstance(node.func, ast.Name):
        return scope.fault(node, 'only a function such as "min" or "tell" can take brackets')
    name, arguments = node.func.id, [expression(each, scope).work for each in node.args]
    if not (function := CALLS.get(name)):
        return scope.fault(node, f'no function "{name}"{suggestion(name, CALLS)}')
    if node.keywords or not function.accepts(len(arguments)):
        return scope.fault(node, f"write it as {name}({function.takes})")
    if function.needs and function.needs not in scope.allows:
        where = 'a rule with "at", "after" or "order"' if function.needs == "dice" else '"do"'
        return scope.fault(node, f"{name} cannot be used here, but only in {where}")
    scope.rolls |= function.needs == "dice"
    scope.looks_afar |= name in QUERIES and not function.needs
    for parameter, given in zip(function.parameters, node.args, strict=False):
        if sort := {"item": "stock"}.get(parameter, parameter if parameter in _WORDS else None):
            scope.mention_if_text(given, sort, is_written=sort in ("status", "kind"))
    work = function.work
    if len(arguments) == 1:
        return Compiled(lambda run: work(run, arguments[0](run)), function.gives)
    return Compiled(lambda run: work(run, *[each(run) for each in arguments]), function.gives)


_READERS: dict[type[ast.expr], Callable[[Any, Scope], Compiled]] = {
    ast.Constant: _constant,
    ast.Name: _name,
    ast.Attribute: _attribute,
    ast.Subscript: _subscript,
    ast.BinOp: _binary,
    ast.UnaryOp: _unary,
    ast.BoolOp: _logic,
    ast.Compare: _comparison,
    ast.IfExp: _choice,
    ast.List: _list,
    ast.Tuple: _list,
    ast.ListComp: _comprehension,
    ast.GeneratorExp: _comprehension,
    ast.JoinedStr: _f_string,
    ast.FormattedValue: _blank,
    ast.Call: _call,
}
