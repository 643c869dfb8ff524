"""Writing a scenario as YAML, keeping the lines of whatever has not changed and their comments."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from campaign.scenario.editing.document import Document
from campaign.scenario.nodes import Items, Node, Pairs, Scalar

_ON_MANY_LINES = ("map", "places", "roads", "lanes", "sides", "units", "markers", "house-rules")
_REMARK = re.compile(r"\s*(#.*)?")


class _Entry(NamedTuple):
    """A key with its value, or an item of a list, as it was written."""

    node: Node
    above: list[str]
    """The comments and empty lines before it."""
    lines: list[str]
    first: int
    """The number of its first line."""


def written(document: Document) -> str:
    return "".join(f"{line}\n" for key in document for line in _lines(key, document[key], ""))


def rewritten(text: str, root: Node, old: Document, new: Document) -> str | None:
    """`text` reads as `root` and `old`. None if its keys do not each begin a line.

    An alias may lose its anchor, so check what the result reads as.
    """
    lines = _patched(text.replace("\r\n", "\n").split("\n"), 1, root, old, new)
    return "\n".join(lines).rstrip("\n") + "\n" if lines else None


def _patched(lines: list[str], first: int, node: Node, old: Any, new: Any) -> list[str] | None:
    """`lines`, the first of which has the number `first`, hold a mapping or a list."""
    if isinstance(node, Scalar) or not new or not (entries := _entries(lines, first, node)):
        return None
    last = entries[-1]
    indent = last.lines[0].removesuffix(last.lines[0].lstrip())
    below = lines[last.first + len(last.lines) - first :]
    if isinstance(node, Pairs) and isinstance(old, dict) and isinstance(new, dict):
        keys = (key.text.lower() for key, _ in node.pairs)
        return [*_pairs(dict(zip(keys, entries, strict=True)), old, new, indent), *below]
    if isinstance(node, Items) and isinstance(old, list) and isinstance(new, list):
        return [*_items(dict(zip(map(repr, old), entries, strict=True)), new, indent), *below]
    return None


def _pairs(entries: dict[str, _Entry], old: Document, new: Document, indent: str) -> Iterator[str]:
    # A new key in the place of one that has gone is taken for a renaming.
    kept = {key.lower() for key in new}
    renamed = {key: entries[was] for key, was in zip(new, entries, strict=False) if was not in kept}
    for key, value in new.items():
        entry = entries.get(key.lower()) or renamed.get(key)
        yield from entry.above if entry else ()
        if not entry or key not in old:
            yield from _lines(key, value, indent)
        elif old[key] == value:
            yield from entry.lines
        elif inner := _patched(entry.lines[1:], entry.first + 1, entry.node, old[key], value):
            yield from (entry.lines[0], *inner)
        else:
            yield from _lines(key, value, indent)


def _items(entries: dict[str, _Entry], new: list[Any], indent: str) -> Iterator[str]:
    """`entries` are by the `repr` of their values."""
    for value in new:
        entry = entries.pop(repr(value), None)
        yield from entry.above + entry.lines if entry else [f"{indent}- {_flow(value)}"]


def _entries(lines: list[str], first: int, node: Pairs | Items) -> list[_Entry]:
    """There are none unless each begins a line of its own, below any bracket."""
    if isinstance(node, Pairs):
        starts = [(key.where.line - first, value) for key, value in node.pairs]
    else:
        starts = [(item.where.line - first, item) for item in node.items]
    spans = list(pairwise([*(start for start, _ in starts), len(lines)]))
    if not spans or node.where.line < first or any(not 0 <= start < end for start, end in spans):
        return []
    entries, done = [], 0
    for (start, end), (_, value) in zip(spans, starts, strict=True):
        while _REMARK.fullmatch(lines[end - 1]) and end > start + 1:
            end -= 1
        entries.append(_Entry(value, lines[done:start], lines[start:end], first + start))
        done = end
    return entries


def _lines(key: str, value: Any, indent: str) -> Iterator[str]:
    head, inner = f"{indent}{_flow(key)}:", f"{indent}  "
    if key == "rules" and not indent and isinstance(value, dict) and not any(value.values()):
        yield f"{head} {_flow(list(value))}"
    elif isinstance(value, str) and _is_a_block(value):
        yield f"{head} |"
        yield from (f"{inner}{line}".rstrip() for line in value.splitlines())
    elif key in (*_ON_MANY_LINES, "rules") and value and isinstance(value, dict):
        yield head
        yield from (line for name in value for line in _lines(name, value[name], inner))
    elif key in _ON_MANY_LINES and value and isinstance(value, list):
        yield head
        yield from (f"{inner}- {_flow(item)}" for item in value)
    else:
        yield f"{head} {_flow(value)}"


def _is_a_block(text: str) -> bool:
    """Whether it reads back the same after a `|`."""
    lines = text.split("\n")
    is_plain = all(line.isprintable() and line == line.rstrip() for line in lines)
    return is_plain and bool(lines[0]) and text == f"{text.strip()}\n"


class _Dumper(yaml.SafeDumper):
    """Every value is read as text, so only what would be read as null needs quotation marks."""

    def choose_scalar_style(self) -> str:
        """Double quotes keep any text on one line."""
        return super().choose_scalar_style() and '"'


_Dumper.yaml_implicit_resolvers = {
    letter: [each for each in resolvers if each[0].endswith(":null")]
    for letter, resolvers in yaml.SafeDumper.yaml_implicit_resolvers.items()
}


def _flow(value: Any) -> str:
    """On one line."""
    text = yaml.dump(
        [value],
        Dumper=_Dumper,
        default_flow_style=True,
        allow_unicode=True,
        sort_keys=False,
        width=10**9,
    )
    return text.strip()[1:-1]
