"""A scenario as plain data in one form, whichever way it was written. It need not be sound yet."""

from collections.abc import Callable
from typing import Any

from campaign.kernel.rule import Reads
from campaign.rules.registry import RULES
from campaign.scenario.faults import Faults
from campaign.scenario.loader import REQUIRED
from campaign.scenario.nodes import Items, Node, Pairs, Scalar, is_empty
from campaign.scenario.readers.attachments import Attachments, names_a_file
from campaign.scenario.reading import Reading

Document = dict[str, Any]
"""Values are text, and named files are read in. Places, sides and units are mappings by name."""

_READS = Reads(
    *(sum(words, ()) for words in zip(*(rule.READS for rule in RULES.values()), strict=True))
)
"""The rules may not have been chosen yet, so a column counts if any rule would read it."""


def read_document(root: Node, files: Attachments, faults: Faults) -> Document:
    document = _Reader(faults, files).scenario(root)
    faults.stop_if_any()
    return document


def with_lists(document: Document) -> Document:
    """Named things as lists, since JavaScript moves a key such as `1812` to the front."""

    def listed(section: Document) -> list[Document]:
        return [{"name": name} | fields for name, fields in section.items()]

    ground = document.get("map", {})
    return document | {
        "map": ground | {"places": listed(ground.get("places", {}))},
        "sides": listed(document.get("sides", {})),
        "units": listed(document.get("units", {})),
    }


class _Reader(Reading):
    def __init__(self, faults: Faults, files: Attachments) -> None:
        super().__init__(faults)
        self._files = files

    def scenario(self, node: Node) -> Document:
        document = self._fields(
            node,
            map=self._map,
            sides=lambda sides: self._by_name(sides, "side"),
            units=lambda units: self._by_name(self._files.section(units, "units", _READS), "unit"),
            markers=self._list,
            rules=lambda rules: {
                key.text.lower(): self._data(options) or {}
                for key, options in self.named(rules, "rule")
            },
        )
        return {key: value for key, value in document.items() if value or key in REQUIRED}

    def _map(self, node: Node) -> Document:
        # Places are read first, since the other files may refer to them by id.
        written = node.get("places") if isinstance(node, Pairs) else None
        places = self._by_name(self._files.section(written, "places", _READS), "place")
        ground = self._fields(
            node,
            places=lambda _: places,
            roads=lambda roads: self._list(self._files.section(roads, "roads", _READS)),
            lanes=lambda lanes: self._list(self._files.section(lanes, "lanes", _READS)),
            terrain=self._terrain,
        )
        return {key: value for key, value in ground.items() if value}

    def _terrain(self, node: Node) -> str:
        if isinstance(node, Scalar) and names_a_file(node):
            node = self._files.grid(node)
        lines = (line for item in self.items(node) for line in self.text(item).split("\n"))
        return "".join(f"{row}\n" for line in lines if (row := "".join(line.lower().split())))

    def _by_name(self, node: Node | None, noun: str) -> Document:
        return {key.text: self._fields(fields) for key, fields in self.named(node, noun)}

    def _list(self, node: Node | None) -> list[Any]:
        return [
            self._fields(item) if isinstance(item, Pairs) else self._data(item)
            for item in self.items(node)
        ]

    def _fields(self, node: Node, **readers: Callable[[Node], Any]) -> Document:
        """A mapping whose keys are the format's own, so that their letter case does not matter."""
        fields = {key.text.lower(): value for key, value in self.pairs(node)}
        return {key: readers.get(key, self._data)(value) for key, value in fields.items()}

    def _data(self, node: Node) -> Any:
        if isinstance(node, Scalar):
            return None if is_empty(node) else node.text
        if isinstance(node, Items):
            return [self._data(item) for item in node.items]
        return {key.text: self._data(value) for key, value in self.pairs(node)}
