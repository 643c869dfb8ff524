"""`values` and `house-rules`."""

import keyword
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from campaign.errors import BadInput
from campaign.kernel.introspection import fields_of
from campaign.rules.house.language.limits import LONGEST_TEXT, MOST_RULES
from campaign.rules.house.language.scope import Path
from campaign.rules.house.program import compiled
from campaign.rules.house.review import Setting, review
from campaign.rules.house.terms.values import stored
from campaign.rules.house.written import HouseRule, Requirement, Row, hyphenated
from campaign.scenario.faults import Faults
from campaign.scenario.nodes import Items, Node, Pairs, Scalar, Where, is_empty
from campaign.scenario.readers.yaml_text import read_yaml
from campaign.scenario.reading import Reading
from campaign.text.names import Names
from campaign.text.numbers import is_figure

RULE_FIELDS = {
    it.key: it for it in fields_of(HouseRule).values() if it.name not in ("name", "lines")
}

_CHOICES = ("at", "for", "after", "modify", "forbid")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_TEXT_OR_NEXT_KEY = re.compile(r'"[^"]*"|,\s*(?=[a-z]+:(?:\s|$))(?![^{]*\})')
_QUOTED = re.compile("\"[^\"]*\"|'(?:[^']|'')*'")
_TAKEN = """turn days day month year units places sides everyone umpire nobody true false
    unit group place side event roll faces value going number writer destination"""


class HouseReading(Reading):
    """It keeps where each part of each rule was written, for the faults that compiling finds."""

    def __init__(self, faults: Faults) -> None:
        super().__init__(faults)
        self._nodes: dict[Path, Node] = {}

    def values(self, node: Node | None) -> dict[str, str]:
        pairs = self.pairs(node, "value")
        return {self._value_name(key): stored(self._value(value)) for key, value in pairs}

    def changes(self, values: dict[str, str], node: Node) -> dict[str, str]:
        """To values that a scenario has already."""
        known = self.among(Names("value", values))
        given = ((known(key), value) for key, value in self.pairs(node, "value"))
        return {name: stored(self._value(value)) for name, value in given if name}

    def rules(self, node: Node | None) -> tuple[HouseRule, ...]:
        entries = self.named(node, "house rule")
        if node and len(entries) > MOST_RULES:
            self.fault(node, f"the scenario is past the limit of {MOST_RULES} house rules")
            return ()
        rules = []
        for key, body in entries:
            self._nodes[self.name(key),] = key
            rule = self.rule(HouseRule(self.name(key)), body)
            rules.append(structs.replace(rule, lines=tuple(self._lines_of(rule))))
        return tuple(rules)

    def rule(self, rule: HouseRule, node: Node) -> HouseRule:
        """The rule with the keys that are written here."""
        record, changes = self.record(node, f'the house rule "{rule.name}"', RULE_FIELDS), {}
        for key, field in RULE_FIELDS.items():
            if (given := record[key]) and is_empty(given):
                changes[field.name] = getattr(HouseRule(""), field.name)
            elif given:
                changes[field.name] = self._part((rule.name, key), given)
        lines = tuple((path, at) for path, at in rule.lines if not record[path[0]])
        return structs.replace(rule, lines=lines, **changes)

    def check(self, values: dict[str, str], rules: tuple[HouseRule, ...], setting: Setting) -> None:
        for finding in review(compiled(rules, values), setting):
            report = self.faults.add if finding.is_fault else self.faults.warn
            problem = finding.problem
            report(self._where((finding.rule, *problem.path), problem.line), str(finding))

    def _lines_of(self, rule: HouseRule) -> Iterator[tuple[Path, tuple[int, ...]]]:
        """For the faults that only play finds."""
        parts: dict[Path, str] = {("table", row.picked_by): row.do for row in rule.table}
        parts |= {("if",): rule.condition, ("do",): rule.do, ("pick",): rule.pick, ("to",): rule.to}
        for path, text in parts.items():
            if text and self._nodes[rule.name, *path].where.line:
                numbers = range(1, text.count("\n") + 2)
                yield path, tuple(self._where((rule.name, *path), n).line for n in numbers)

    def _where(self, path: Path, line: int) -> Where:
        node = next(
            self._nodes[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._nodes
        )
        if isinstance(node, Items) and node.items and path[1:2] != ("require",):
            return node.items[min(line, len(node.items)) - 1].where
        if isinstance(node, Scalar) and node.block:
            blank_lines = node.text.removesuffix(node.text.lstrip()).count("\n")
            return Where(node.where.source, node.where.line + blank_lines + line)
        if line > 1 and not node.where.line:
            return Where(node.where.source, line)  # It came as data, and has no file to count in.
        return node.where

    def _part(self, path: Path, node: Node) -> Any:
        self._nodes[path], key = node, path[-1]
        if key in ("secret", "once"):
            return self.truth(node)
        if key == "table":
            return tuple(self._row(path, *pair) for pair in self.pairs(node, "row"))
        if key == "require":
            entries = [node] if isinstance(node, Pairs) else self.items(node)
            return tuple(self._requirement((*path, str(n)), it) for n, it in enumerate(entries, 1))
        if key == "do":
            return self._lines(node)
        text = self._short_text(node)
        return hyphenated(text) if key in _CHOICES else " ".join(text.split("\n"))

    def _row(self, path: Path, key: Scalar, node: Node) -> Row:
        self._nodes[(*path, picked_by := self.name(key))] = node
        return Row(picked_by, self._lines(node))

    def _requirement(self, path: Path, node: Node) -> Requirement:
        self._nodes[path] = node
        if isinstance(node, Scalar):
            return Requirement(self._short_text(node))
        record = self.record(node, "a requirement", ("if", "else"))
        self._nodes[path] = record["if"] or node
        condition = record.need("if", self._short_text, "")
        return Requirement(condition, record.get("else", self._short_text, ""))

    def _lines(self, node: Node) -> str:
        if isinstance(node, Pairs):
            self.fault(node, "lines should stand here; write | after the colon, and them below it")
            return "pass"
        return "\n".join(map(self._short_text, self.items(node)))

    def _short_text(self, node: Node) -> str:
        if len(text := self.text(node)) <= LONGEST_TEXT:
            return text
        self.fault(node, f"this is past the limit of {LONGEST_TEXT:,} characters")
        return "pass"

    def _value_name(self, key: Scalar) -> str:
        name = unicodedata.normalize("NFKC", self.name(key))
        if name in _TAKEN.split() or keyword.iskeyword(name):
            self.fault(key, f'"{name}" has a meaning in house rules; give the value another name')
        elif name and not name.isidentifier():
            example = re.sub(r"\W+", "_", name).strip("_0123456789") or "river_level"
            self.fault(key, f'the name of a value must be one word, such as "{example}"')
        return name

    def _value(self, node: Node) -> Any:
        if isinstance(node, Pairs):
            return {self.name(key): self._value(value) for key, value in self.pairs(node, "row")}
        if isinstance(node, Items):
            return tuple(map(self._value, node.items))
        text = self._short_text(node)
        if is_figure(text):
            return self.signed(node)
        return _TRUTHS.get(text.lower(), text)


def read_rule_text(rule: HouseRule, text: str) -> HouseRule:
    """The rule with the keys that the umpire wrote on one line, as YAML in braces or else bare."""
    reading, where = HouseReading(Faults()), Where(f'"{rule.name}"')
    if text.startswith("{"):
        node = read_yaml(text, where.source)
    else:
        parted = _TEXT_OR_NEXT_KEY.sub(lambda it: "\n" if it[0][0] == "," else it[0], text)
        node = Pairs(where, [_bare_key(part, where) for part in parted.split("\n")])
    changed = reading.rule(rule, node)
    _refuse_faults(reading.faults)
    return changed


def _bare_key(text: str, where: Where) -> tuple[Scalar, Node]:
    """Its commas, brackets and quotation marks are the rule's, and not YAML's."""
    key, _, value = (part.strip() for part in text.partition(":"))
    is_yaml = _QUOTED.fullmatch(value) or (key in ("table", "require") and value[:1] in ("{", "["))
    return Scalar(where, key), read_yaml(value, where.source) if is_yaml else Scalar(where, value)


def read_value_text(name: str, text: str) -> str:
    reading, where = HouseReading(Faults()), Where(f'"{name}"')
    is_yaml = text[0] in "[{\"'"
    node = read_yaml(text, where.source) if is_yaml else Scalar(where, text.removesuffix("."))
    [value] = reading.values(Pairs(where, [(Scalar(where, name), node)])).values()
    _refuse_faults(reading.faults)
    return value


def _refuse_faults(faults: Faults) -> None:
    if faults.found:
        raise BadInput("; ".join(fault.message for fault in faults.found))
