"""Checking the lines of a rule, and compiling them to a closure."""

import ast
from collections.abc import Callable
from textwrap import dedent
from typing import Any

from campaign.rules.house.game.actions import ACTIONS
from campaign.rules.house.game.assignments import SETTABLE, assign, set_value
from campaign.rules.house.game.names import GLOBALS, item_of
from campaign.rules.house.game.run import Run
from campaign.rules.house.language import data
from campaign.rules.house.language.expressions import (
    expression,
    steps_for,
)
from campaign.rules.house.language.limits import Failure
from campaign.rules.house.language.lookups import HOLDINGS, SUBJECTS
from campaign.rules.house.language.parsing import (
    Unreadable,
    on_one_line,
    outside_the_subset,
    parse,
    parse_expression,
)
from campaign.rules.house.language.scope import (
    ANY,
    Compiled,
    Problem,
    Scope,
    member_kind,
    near_miss,
)
from campaign.rules.house.language.slips import find_slips
from campaign.rules.house.terms.values import is_single

Work = Callable[[Run], Any]
Store = Callable[[Run, Any], None]


def compile_lines(source: str, scope: Scope) -> Work:
    """Whatever is wrong with them is added to the scope's problems."""
    try:
        body = parse(source)
    except Unreadable as error:
        return _unreadable(error, scope)
    lines = dedent(source).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    work = _Lines(lines, scope).block(body)
    find_slips(ast.Module(body, []), lines, scope)
    return work


def compile_expression(source: str, scope: Scope) -> Work:
    try:
        node = parse_expression(source)
    except Unreadable as error:
        return _unreadable(error, scope)
    work = expression(node, scope).work
    find_slips(node, [on_one_line(source)], scope)
    return _counted(work, steps_for(node), _where(scope, source))


def _unreadable(error: Unreadable, scope: Scope) -> Work:
    scope.problems.append(Problem(scope.path, str(error), error.line))
    return lambda run: None


def _where(scope: Scope, text: str, line: int = 1) -> str:
    in_file = scope.lines.get(scope.path, ())[line - 1 : line]
    where = f"{in_file[0]} of the scenario" if in_file else f'{line} of "{" ".join(scope.path)}"'
    return f"line {where} ({' '.join(text.split())[:200]})"


def _counted(work: Work, steps: int, where: str) -> Work:
    def counted(run: Run) -> Any:
        try:
            run.spend(steps)
            return work(run)
        except Failure as failure:
            failure.where = failure.where or where
            raise

    return counted


class _Lines:
    def __init__(self, lines: list[str], scope: Scope) -> None:
        self._lines = lines
        self._scope = scope

    def block(self, body: list[ast.stmt]) -> Work:
        statements = [self._statement(node) for node in body]
        if len(statements) == 1:
            return statements[0]

        def work(run: Run) -> None:
            for statement in statements:
                statement(run)

        return work

    def _statement(self, node: ast.stmt) -> Work:
        match node:
            case ast.If():
                return self._branches(node)
            case ast.For():
                return self._line(self._loop(node), node, node.iter)
            case ast.Assign(targets=[target]):
                return self._line(self._assignment(target, node.value), node, node)
            case ast.AugAssign():
                return self._line(self._adjustment(node), node, node)
            case ast.Expr():
                return self._line(self._action(node.value), node, node)
            case ast.Pass():
                return lambda run: None
        return self._scope.fault(node, outside_the_subset(node)).work

    def _line(self, work: Work, node: ast.stmt, counted: ast.AST) -> Work:
        where = _where(self._scope, self._lines[node.lineno - 1], node.lineno)
        return _counted(work, steps_for(counted), where)

    def _branches(self, node: ast.If) -> Work:
        branches, rest = [], list[ast.stmt]([node])
        while len(rest) == 1 and isinstance(branch := rest[0], ast.If):
            test = self._line(expression(branch.test, self._scope).work, branch, branch.test)
            branches.append((test, self.block(branch.body)))
            rest = branch.orelse
        otherwise = self.block(rest)
        return lambda run: next((body for test, body in branches if test(run)), otherwise)(run)

    def _loop(self, node: ast.For) -> Work:
        items, kind = expression(node.iter, self._scope)
        if not isinstance(node.target, ast.Name) or node.orelse:
            return self._scope.fault(node, 'write "for x in LIST:", with one name').work
        name = node.target.id
        self._scope.names[name] = member_kind(kind)
        body = self.block(node.body)

        def work(run: Run) -> None:
            for item in data.members(items(run)):
                run.spend(1)
                run.names[name] = item
                body(run)

        return work

    def _action(self, node: ast.expr) -> Work:
        before = len(self._scope.problems)
        work = expression(node, self._scope).work
        acts = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ACTIONS
        if not acts and len(self._scope.problems) == before:
            cure = "to set something, write one =" if isinstance(node, ast.Compare) else ""
            self._scope.fault(node, f"this line changes nothing; {cure or 'write =, += or -='}")
        return work

    def _assignment(self, target: ast.expr, source: ast.expr) -> Work:
        value, kind = expression(source, self._scope)
        if isinstance(target, ast.Name):
            store = self._name(target, kind)
            return lambda run: store(run, value(run))
        owner, key = self._part(target)
        return lambda run: assign(run, owner(run), key(run), value(run))

    def _adjustment(self, node: ast.AugAssign) -> Work:
        scope, target = self._scope, node.target
        amount = expression(node.value, scope).work
        if not (apply := data.OPERATORS.get(type(node.op).__name__)):
            return scope.fault(node, outside_the_subset(node.op)).work
        if isinstance(target, ast.Name):
            old, kind = expression(target, scope)
            store = self._name(target, kind)
            return lambda run: store(run, apply(run, old(run), amount(run)))
        owner_of, key_of = self._part(target, adds=isinstance(node.op, ast.Add))

        def work(run: Run) -> None:
            owner, key = owner_of(run), key_of(run)
            assign(run, owner, key, apply(run, item_of(run, owner, key), amount(run)))

        return work

    def _name(self, target: ast.Name, kind: str) -> Store:
        scope, name = self._scope, target.id
        if name in scope.values and name not in scope.names:
            if not is_single(scope.values[name]):
                scope.fault(target, f'"{name}" is a list or a table, which cannot be changed')
            return lambda run, value: set_value(run, name, value)
        is_given = name in (*SUBJECTS, "event") and scope.names.get(name) == name != kind
        if is_given or (name in GLOBALS and name not in scope.names):
            scope.fault(target, f'"{name}" belongs to the game and cannot be set; use another name')
        if name not in scope.names:
            hint = near_miss(name, scope.values) or '; to keep it, add it to "values"'
            message = f'"{name}" is set and never read{hint}'
            scope.unread[name] = Problem(scope.path, message, target.lineno)
        scope.names[name] = kind if scope.names.get(name, kind) == kind else ANY
        return lambda run, value: run.names.__setitem__(name, value)

    def _part(self, target: ast.expr, *, adds: bool = True) -> tuple[Work, Work]:
        """What is being changed: whose, and which part of it."""
        scope, before = self._scope, len(self._scope.problems)
        if not isinstance(target, ast.Attribute | ast.Subscript):
            return (scope.fault(target, "set one thing on each line").work,) * 2
        expression(target, scope)
        if len(scope.problems) > before:
            return (lambda run: None,) * 2
        owner, kind = expression(target.value, scope)
        word = target.attr if isinstance(target, ast.Attribute) else None
        key = expression(target.slice, scope) if isinstance(target, ast.Subscript) else None
        if kind in HOLDINGS:
            gives = adds or kind == "stats"  # Stock that is only ever taken from stays at 0.
            if word:
                scope.mention(target, kind, word, is_written=gives)
            elif isinstance(target, ast.Subscript):
                scope.mention_if_text(target.slice, kind, is_written=gives)
        elif word not in SETTABLE or kind not in (ANY, SETTABLE[word or ""]):
            scope.fault(target, _cannot_be_set(target, word))
        return owner, (key or Compiled(lambda run: word)).work


def _cannot_be_set(target: ast.expr, word: str | None) -> str:
    cures = {"status": "use mark and unmark", "place": "use move(unit, place)"}
    cure = cures.get(word or "", "a rule sets strength, stock, stats, a holder or a value")
    if (written := ast.unparse(target)[:80]).startswith("event."):
        cure = (
            "an event has only names and figures, so write it like sides[event.winner].stock.gold"
        )
    return f"{written} cannot be set; {cure}"
