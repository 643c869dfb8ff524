"""What the compiler knows as it reads one rule: the names in force, and what is wrong so far.

A *kind* is what a value can be told to be before it is worked out: `unit`, `list of place`,
`figure`, `any`. Kinds serve only to find faults early. Nothing relies on them in play.
"""

import ast
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.text.names import Names
from campaign.text.prose import listed

Path = tuple[str, ...]
"""The keys that lead to a part of a rule: `("table", "1-3")`."""

ANY = "any"
_MOST_TO_LIST = 15


class Compiled(NamedTuple):
    work: Callable[[Any], Any]
    """Takes the run."""
    kind: str = ANY


class Problem(NamedTuple):
    path: Path
    message: str
    line: int = 1
    """Within the text at that path."""


class Mention(NamedTuple):
    """A word that should mean something in the scenario, for the loader to look up."""

    sort: str
    """`stock`, `stats`, `tag`, `status`, `kind`, `terrain`, `side`, `place`, `unit`, `whom` or
    `date`."""
    word: str
    path: Path
    line: int
    is_written: bool = False


@dataclass
class Scope:
    values: Mapping[str, Any]
    """Only the type of each counts."""
    lines: Mapping[Path, tuple[int, ...]]
    """Where each line of a part stands in the scenario's file, if it came from one."""
    names: dict[str, str] = field(default_factory=dict)
    """The kind of each name that the rule is given, or has set."""
    event_fields: tuple[str, ...] = ()
    path: Path = ()
    allows: tuple[str, ...] = ()
    """Of `dice` and `changes`, those that the part being read may have."""
    problems: list[Problem] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    unread: dict[str, Problem] = field(default_factory=dict)
    """A warning for each name that has been set and not read since."""
    kinds: dict[ast.expr, str] = field(default_factory=dict)
    """Of each expression that has been read."""
    rolls: bool = False
    """Whether anything read so far rolls dice."""
    looks_afar: bool = False
    """Whether the rule reads more of the world than its subject's commander would know."""

    def fault(self, node: ast.AST, message: str) -> Compiled:
        """Note it, and give a stand-in of the kind that has every attribute, so as to read on."""
        self.problems.append(Problem(self.path, message, getattr(node, "lineno", 1)))
        return Compiled(lambda run: None, "table")

    def mention(self, node: ast.expr, sort: str, word: str, is_written: bool = False) -> None:
        self.mentions.append(Mention(sort, word, self.path, node.lineno, is_written))

    def mention_if_text(self, node: ast.expr, sort: str, is_written: bool = False) -> None:
        for each in node.elts if isinstance(node, ast.List | ast.Tuple) else [node]:
            if isinstance(each, ast.Constant) and isinstance(each.value, str):
                self.mention(each, sort, each.value, is_written)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a complaint: the nearest choice or, if there are few, all of them."""
    choices = list(choices)
    every = f"; write {listed(choices, 'or')}" if 0 < len(choices) <= _MOST_TO_LIST else ""
    return near_miss(word, choices) or every


def near_miss(word: str, choices: Iterable[str]) -> str:
    """As `suggestion`, but nothing if no choice is near."""
    closest = Names("choice", choices).closest(word)
    return f'; did you mean "{closest}"?' if closest else ""


def kind_of(value: Any) -> str:
    kinds: dict[type, str] = {dict: "table", tuple: "list of any", str: "text"}
    return kinds.get(type(value), "figure")


def member_kind(kind: str) -> str:
    return kind.removeprefix("list of ") if kind.startswith("list of ") else ANY
