"""The words that a rule may use, and what to tell an umpire who has used another."""

import ast
import re
from typing import Any

from campaign.kernel.state.scenario import MONTHS
from campaign.rules.house.figures import FIGURES
from campaign.rules.house.game.actions import ACTIONS
from campaign.rules.house.game.names import ATTRIBUTES, GLOBALS
from campaign.rules.house.game.queries import QUERIES
from campaign.rules.house.language.functions import FUNCTIONS
from campaign.rules.house.language.scope import ANY, Scope, near_miss, suggestion

CALLS = FUNCTIONS | QUERIES | ACTIONS
SUBJECTS = ("unit", "group", "place", "side")
HOLDINGS = ("stock", "stats")
_MEANT = {"yes": "true", "no": "false", "nothing": "pass", "all": "everyone"}


def _not_given(name: str, scope: Scope) -> str:
    """It is a name that other rules have."""
    if name not in SUBJECTS:
        if scope.path == ("if",):
            return 'no die is rolled until "if" holds; test the roll in "do", or with a "table"'
        return f'there is no "{name}" here; it comes from a key like "roll: d6"'
    cure = f'an "at" rule gets one from "for: {name}s", and an order from {{{name}}}'
    if "event" in scope.names:
        cure = 'its event names none, so write a loop such as "for u in place.units:"'
    return f'this rule has no "{name}"; {cure}'


def unknown_name(name: str, scope: Scope) -> str:
    if name in (*SUBJECTS, "roll", "faces"):
        return _not_given(name, scope)
    if meant := _MEANT.get(name) or (scope.path == ("to",) and name in FIGURES and "value"):
        return f'no name "{name}"; did you mean "{meant}"?'
    if name in CALLS:
        return f"{name} needs brackets: {name}({CALLS[name].takes})"
    if re.fullmatch(r"d[0-9]+", name):
        return f'write dice("{name}"), or give the rule "roll: {name}"'
    if name.title() in MONTHS:
        return f"write {MONTHS.index(name.title()) + 1} for {name}"
    if owner := next((s for s in SUBJECTS if s in scope.names and name in ATTRIBUTES[s]), None):
        return f'no name "{name}"; did you mean "{owner}.{name}"?'
    known = [*scope.names, *scope.values, *GLOBALS]
    if name.istitle() and name.lower() not in known:
        return f'no name "{name}"; put it in quotation marks, as in "{name}" or sides["{name}"]'
    hint = near_miss(name, known) or '; put text in quotation marks, or add it to "values"'
    return f'no name "{name}"{hint}'


def missing_attribute(node: ast.Attribute, kind: str, scope: Scope) -> str | None:
    name = node.attr
    if name.startswith("_"):
        return f'"{name}" is not part of the language of house rules'
    if kind in (*HOLDINGS, "table"):
        return None
    if kind == "side name":
        text = ast.unparse(node.value)
        return f"{text} is only a name; write sides[{text}].{name}"
    if kind == "event":
        known: Any = scope.event_fields
    elif kind == ANY:
        known = {each: None for attributes in ATTRIBUTES.values() for each in attributes}
    elif not (known := ATTRIBUTES.get(kind)):
        cure = '; take each in turn, with "for x in ...:"' if kind.startswith("list") else ""
        return f'a {kind.split()[0]} has no "{name}"{cure}'
    if name in known:
        return None
    own = f"; for a figure of your own write stats.{name} or stock.{name}"
    hint = near_miss(name, known) or own if "stats" in known else suggestion(name, known)
    owner = {"event": "this event has no", ANY: "nothing has a"}.get(kind, f"a {kind} has no")
    return f'{owner} "{name}"{hint}'
