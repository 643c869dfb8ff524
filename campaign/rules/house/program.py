"""Checking one house rule, and compiling it."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import Any

from msgspec import structs

from campaign.rules.house import phrases, triggers
from campaign.rules.house.figures import FIGURES
from campaign.rules.house.game.queries import read_throw
from campaign.rules.house.language.limits import MOST_LINES, MOST_RULES, Failure
from campaign.rules.house.language.parsing import parse_expression
from campaign.rules.house.language.scope import Problem, Scope, near_miss, suggestion
from campaign.rules.house.language.statements import Work, compile_expression, compile_lines
from campaign.rules.house.sieve import Sieve
from campaign.rules.house.tables import Table
from campaign.rules.house.terms.values import value_from
from campaign.rules.house.written import KEYS, KINDS, MOMENTS, SUBJECTS, HouseRule
from campaign.text.prose import listed

_WITH_A_UNIT = {"unit": "unit", "place": "place", "side": "side"}
_GIVEN = {
    "units": _WITH_A_UNIT,
    "groups": {"group": "group", "place": "place", "side": "side"},
    "places": {"place": "place"},
    "sides": {"side": "side"},
}
_SLOT_KINDS = {"destination": "place", "number": "figure"}
_NEEDS = {"modify": "to", "forbid": "because"}


class Program:
    """A rule that has `problems` is never run."""

    def __init__(self, rule: HouseRule, values: Mapping[str, Any]) -> None:
        self.rule = rule
        self.purpose = rule.purpose
        self.scope = scope = Scope(values, dict(rule.lines))
        self._check_keys()
        self._check_choices()
        scope.names = self._given()
        acts = rule.kind not in _NEEDS
        self.requirements = [
            (self._expression(each.condition, "require", str(n)), each.otherwise)
            for n, each in enumerate(rule.require, 1)
        ]
        self.bots = self._expression(rule.bots, "bots")
        scope.looks_afar, scope.allows = False, ("dice",) if acts else ()
        self.condition = self._expression(rule.condition, "if")
        self.condition_rolls = scope.rolls
        is_for_all = rule.each == "units" and rule.condition and not self.problems
        self.sieve = Sieve(parse_expression(rule.condition), scope) if is_for_all else None
        self.to = self._expression(rule.to, "to")
        self.throw = self._throw()
        self.do = self._lines(rule.do, "do")
        self.pick = self._expression(rule.pick or ("roll" if self.throw else ""), "pick")
        self.rows = {
            row.picked_by: self._lines(row.do, "table", row.picked_by) for row in rule.table
        }
        self.table = self._table()
        scope.kinds.clear()  # It would keep the syntax trees alive.

    @property
    def problems(self) -> list[Problem]:
        return self.scope.problems

    def _fault(self, message: str, *path: str) -> None:
        self.problems.append(Problem(path, message))

    def _check_keys(self) -> None:
        rule, kind = self.rule, self.rule.kind
        given = [it.encode_name for it in structs.fields(rule) if getattr(rule, it.name)]
        if not kind:
            self._fault(f'say when this rule applies, with {listed(KINDS, "or")}: try "at: start"')
            return
        for key in given:
            if key not in f"name about secret lines {KEYS[kind]}".split():
                self._fault(f'a rule with "{kind}" cannot have "{key}"', key)
        if kind in _NEEDS and _NEEDS[kind] not in given:
            self._fault(f'a rule with "{kind}" needs "{_NEEDS[kind]}"')
        if kind in ("at", "after") and not (rule.do or rule.table):
            self._fault('this rule does nothing; give it "do" or "table"')
        if rule.to.startswith(("+", "-", "*", "/")) and "value" not in rule.to:
            self._fault(f'"to" gives the whole new figure; write value {rule.to[:60]}', "to")
        texts = [rule.do, *(row.do or "pass" for row in rule.table)]
        if sum(len(text.splitlines()) for text in texts) + len(rule.require) > MOST_LINES:
            self._fault(f"this rule is past the limit of {MOST_LINES} lines")

    def _check_choices(self) -> None:
        rule = self.rule
        for key, word, noun, choices in (
            ("at", rule.at, "moment", MOMENTS),
            ("for", rule.each, "such list as", SUBJECTS),
            ("modify", rule.modify, "figure", FIGURES),
            ("after", rule.after, "event", triggers.followable() if rule.after else ()),
        ):
            if word and word not in choices:
                hint = _event_hint(word, choices) if key == "after" else suggestion(word, choices)
                self._fault(f'no {noun} "{word[:60]}"{hint}', key)
        if rule.order and (complaint := phrases.complaint(rule.order)):
            self._fault(complaint, "order")

    def _given(self) -> dict[str, str]:
        """The names that it starts with. If that cannot be told, it has all that it might."""
        rule = self.rule
        if rule.order:
            slots = {it: _SLOT_KINDS.get(it, it) for it in phrases.slots_of(rule.order)}
            given = _WITH_A_UNIT if "unit" in slots or self.problems else {"side": "side"}
            return given | slots | {"writer": "side"}
        if event := rule.after and triggers.followable().get(rule.after):
            self.scope.event_fields = event.__struct_fields__
            return {name: name for name in (*triggers.subjects_named(event), "event")}
        if rule.modify:
            going = {"going": "text"} if rule.modify == "speed" or self.problems else {}
            return _WITH_A_UNIT | {"value": "figure"} | going
        if rule.forbid:
            return _WITH_A_UNIT | {"destination": "place"}
        if rule.after or (rule.each and rule.each not in _GIVEN):
            return _WITH_A_UNIT | {"group": "group", "event": "table"}
        return dict(_GIVEN.get(rule.each, {}))

    def _expression(self, source: str, *path: str) -> Work | None:
        self.scope.path = path
        return compile_expression(source, self.scope) if source else None

    def _lines(self, source: str, *path: str) -> Work | None:
        scope, allowed = self.scope, self.scope.allows
        scope.path, scope.allows = path, ("dice", "changes")
        work = compile_lines(source, scope) if source else None
        scope.allows = allowed
        return work

    def _throw(self) -> tuple[int, int] | None:
        if not self.rule.roll:
            return None
        self.scope.names |= {"roll": "figure", "faces": "list of figure"}
        try:
            if (throw := read_throw(self.rule.roll))[0]:
                return throw
            self._fault("roll one die at least", "roll")
        except Failure as failure:
            modified = any(sign in self.rule.roll for sign in "+-")
            cure = '; add to a roll with "pick: roll + 1", or in "do"' if modified else ""
            self._fault(f"{failure}{cure}", "roll")
        return None

    def _table(self) -> Table | None:
        rule = self.rule
        if not rule.table:
            if rule.pick:
                self._fault('"pick" needs a "table" to pick from', "pick")
            return None
        if not (rule.roll or rule.pick):
            self._fault('a table needs "roll" or "pick" to choose its row', "table")
        table, faces = Table(list(self.rows)), None
        if self.throw and not rule.pick:
            faces = range(self.throw[0], self.throw[0] * self.throw[1] + 1)
        self.problems.extend(table.problems(faces))
        return table


def _event_hint(word: str, events: Collection[str]) -> str:
    if word in MOMENTS or word.startswith(("turn", "campaign")):
        moment = word if word in MOMENTS else 'start" or "at: end'
        return f' that a rule can follow; write "at: {moment}"'
    kin = [event for event in events if word.removesuffix("s") in event]
    return near_miss(word, events) or suggestion(word, kin) or "; docs/events.md lists them"


def compiled(rules: tuple[HouseRule, ...], values: Mapping[str, str]) -> tuple[Program, ...]:
    kinds = kinds_of(values)
    return tuple(_program(rule, kinds) for rule in rules)


def kinds_of(values: Mapping[str, str]) -> frozenset[tuple[str, type]]:
    """If these change, every rule must be compiled again."""
    return frozenset((name, type(value_from(text))) for name, text in values.items())


@lru_cache(maxsize=4 * MOST_RULES)
def _program(rule: HouseRule, kinds: frozenset[tuple[str, type]]) -> Program:
    """A rulebook is built for every command and every view, so this is remembered."""
    return Program(rule, {name: kind() for name, kind in sorted(kinds, key=itemgetter(0))})
