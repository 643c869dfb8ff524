"""Reading a scenario's YAML nodes as text, numbers, points and records.

What cannot be read becomes a fault and a harmless stand-in, so that one pass finds every fault.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from campaign.errors import BadInput
from campaign.kernel.state.positions import Point
from campaign.scenario import limits
from campaign.scenario.faults import Faults
from campaign.scenario.nodes import Items, Node, Pairs, Scalar, is_empty
from campaign.text.decoding import printable, storable
from campaign.text.names import LONGEST_NAME, Names, fold
from campaign.text.numbers import LARGEST, read_figure

T = TypeVar("T")
D = TypeVar("D")

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass
class Record:
    """A mapping whose keys are known."""

    node: Node
    what: str
    _values: dict[str, Node]
    _reading: "Reading"

    def only(self, keys: Iterable[str]) -> "Record":
        return replace(self, _values={key: node for key in keys if (node := self[key])})

    def __getitem__(self, key: str) -> Node | None:
        return self._values.get(key)

    def get(self, key: str, read: Callable[[Node], T], default: D) -> T | D:
        node = self._values.get(key)
        return default if node is None or is_empty(node) else read(node)

    def all(self, key: str, read: Callable[[Node], T]) -> tuple[T, ...]:
        return tuple(map(read, self._reading.items(self[key])))

    def need(self, key: str, read: Callable[[Node], T], stand_in: D) -> T | D:
        node = self._values.get(key)
        if node is None or (isinstance(node, Scalar) and not node.text):
            # If it is no mapping at all, that has been said already.
            if isinstance(self.node, Pairs) or is_empty(self.node):
                self._reading.fault(self.node, f'{self.what} needs "{key}"')
            return stand_in
        return read(node)


class Reading:
    def __init__(self, faults: Faults) -> None:
        self.faults = faults

    def fault(self, node: Node, message: str) -> None:
        self.faults.add(node.where, message)

    def text(self, node: Node) -> str:
        if not isinstance(node, Scalar):
            self.fault(node, "text should stand here; if it is text, put it in quotation marks")
            return ""
        try:
            return printable(storable(node.text)).strip()
        except BadInput as error:
            self.fault(node, str(error).partition(": ")[2])
            return ""

    def name(self, node: Node) -> str:
        before = len(self.faults.found)
        name = " ".join(self.text(node).split())
        if len(name) > LONGEST_NAME:
            self.fault(node, f"a name is past the limit of {LONGEST_NAME} characters")
        elif not fold(name) and len(self.faults.found) == before:
            self.fault(node, "a name is missing")
        return name[:LONGEST_NAME]

    def among(self, names: Names) -> Callable[[Node], str]:
        def read(node: Node) -> str:
            text = self.name(node)
            found = names.find(text)
            if text and not found:
                self.fault(node, names.complaint(text))
            return found or ""

        return read

    def figure(self, node: Node, least: int = 0, most: int = LARGEST) -> Fraction:
        if not isinstance(node, Scalar):
            self.fault(node, "a number should stand here")
            return Fraction(max(least, 0))
        try:
            figure = read_figure(self.text(node))
        except BadInput as error:
            has_comma = re.fullmatch(r"[-\d.]+,[\d,.]+", node.text)
            self.fault(node, f"{error}; write it like 1200.5" if has_comma else str(error))
            return Fraction(max(least, 0))
        if not least <= figure <= most:
            bounds = f"{least} or more" if most == LARGEST else f"from {least} to {most}"
            self.fault(node, f"{node.text} will not do here: it must be {bounds}")
            return Fraction(max(least, 0))
        return figure

    def signed(self, node: Node) -> Fraction:
        return self.figure(node, -LARGEST)

    def whole(self, node: Node, least: int = 0, most: int = LARGEST) -> int:
        figure = self.figure(node, least, most)
        if figure.denominator != 1:
            self.fault(node, f"{self.text(node)} is not a whole number")
        return int(figure)

    def positive(self, node: Node) -> int:
        return self.whole(node, least=1)

    def truth(self, node: Node) -> bool:
        text = self.text(node).lower()
        if text not in TRUTHS:
            self.fault(node, f'"{text[:40]}" is neither true nor false')
        return TRUTHS.get(text, False)

    def point(self, node: Node, form: str = "[x, y]") -> Point:
        if isinstance(node, Scalar):
            parts = re.split(r"\s*[,;]\s*|\s+", node.text.strip("()[] "))
            node = Items(node.where, [Scalar(node.where, part) for part in parts])
        if not isinstance(node, Items) or len(node.items) != 2:
            self.fault(node, f"a position here is written {form}")
            return Point(Fraction(0), Fraction(0))
        return Point(*map(self.signed, node.items))

    def on_earth(self, node: Node) -> Point:
        point = self.point(node, "[longitude, latitude]")
        if abs(point.x) > 180 or abs(point.y) > 90:
            self.fault(node, f"{point} is not on the earth; write [longitude, latitude] in degrees")
            return Point(Fraction(0), Fraction(0))
        return point

    def items(self, node: Node | None) -> list[Node]:
        """A list. One thing by itself is a list of one."""
        if node is None or is_empty(node):
            return []
        if isinstance(node, Pairs):
            if node.pairs:
                self.fault(node, "a list should stand here, as [one, two] or with - on each line")
            return []
        return node.items if isinstance(node, Items) else [node]

    def pairs(self, node: Node | None, noun: str = "key") -> list[tuple[Scalar, Node]]:
        """A mapping, in which no two keys match."""
        if node is None or is_empty(node):
            return []
        if not isinstance(node, Pairs):
            self.fault(node, "keys with values should stand here, as {key: value}")
            return []
        return self._distinct(node.pairs, noun)

    def named(self, node: Node | None, noun: str) -> list[tuple[Scalar, Node]]:
        """Things by name: as a mapping, a list of names, or a list of mappings with a `name`."""
        if not isinstance(node, Items):
            found = self.pairs(node, noun)
        else:
            entries = (self._entry(item, noun) for item in node.items)
            found = self._distinct([entry for entry in entries if entry], noun)
        limits.check_count(f"{noun}s", len(found), node and node.where)
        return found

    def record(self, node: Node, what: str, keys: Collection[str]) -> Record:
        known, values = Names("key", keys), {}
        for key, value in self.pairs(node):
            if name := known.find(key.text):
                values[name] = value
            elif closest := known.closest(key.text):
                self.fault(key, f'{what} has no key "{key.text[:60]}"; did you mean "{closest}"?')
                values.setdefault(closest, value)
            else:
                takes = ", ".join(keys) or "none"
                self.fault(key, f'{what} has no key "{key.text[:60]}"; it takes {takes}')
        return Record(node, what, values, self)

    def _entry(self, item: Node, noun: str) -> tuple[Scalar, Node] | None:
        if isinstance(item, Scalar):
            return item, Scalar(item.where, "", null=True)
        if isinstance(item, Pairs) and isinstance(name := item.get("name"), Scalar):
            return name, Pairs(item.where, [pair for pair in item.pairs if pair[1] is not name])
        if isinstance(item, Pairs) and len(item.pairs) == 1 and isinstance(item.pairs[0][1], Pairs):
            return item.pairs[0]
        self.fault(item, f'a {noun} in a list needs a "name"')
        return None

    def _distinct(self, pairs: list[tuple[Scalar, Node]], noun: str) -> list[tuple[Scalar, Node]]:
        first: dict[str, tuple[Scalar, Node]] = {}
        for pair in pairs:
            key = pair[0]
            earlier = first.setdefault(fold(key.text[: 2 * LONGEST_NAME]), pair)
            if earlier is not pair:
                twin = earlier[0]
                how = "is repeated" if twin.text == key.text else f'matches "{twin.text[:60]}"'
                line = f" from line {twin.where.line}" if twin.where.line else ""
                self.fault(key, f'the {noun} "{key.text[:60]}" {how}{line}')
        return list(first.values())
