"""Flat rows, as a spreadsheet or a GIS has them, made into what the scenario file would say."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from campaign.kernel.rule import Reads
from campaign.scenario.faults import Faults
from campaign.scenario.nodes import Items, Node, Pairs, Scalar, Where
from campaign.text.names import Names, fold

_PIECE = ("name", "at", "x", "y", "tags", "status", "stats", "stock")
COLUMNS = {
    "places": (*_PIECE, "holder"),
    "units": (*_PIECE, "side", "seat", "kind", "strength", "full", "group", "arrives"),
    "roads": ("from", "to", "cost", "miles", "kind"),
    "lanes": ("from", "to", "miles"),
}
ID = "id"
"""The column by which other files may refer to a place."""
FIGURES = ("x", "y", "strength", "full", "arrives", "cost", "miles", "stats", "stock")

_AXES = {
    **dict.fromkeys(("lon", "long", "lng", "longitude"), "x"),
    **dict.fromkeys(("lat", "latitude"), "y"),
}
_IN_DEGREES = re.compile(r"[ _.]?\(?(°|dd|deg|degrees|wgs ?84)?\)?$")
_NAME = "label, title, name en, name:en, nom, nombre, nazwa, placename, place name, unit name"
_ENDS = {
    "from": "source, start, origin, from id, source id",
    "to": "target, end, destination, to id, target id",
}
_OTHER_HEADINGS = {
    "places": {
        "name": f"{_NAME}, place, town, city, settlement, location, id",
        "holder": "owner, held by, controller",
    },
    "units": {
        "name": f"unit, {_NAME}, designation, id",
        "side": "faction, nation, allegiance",
        "kind": "type, unit type, arm",
        "at": "location, place, position, hex, town",
        "strength": "men, sp, strength points",
        "group": "formation, parent, corps",
    },
    "roads": _ENDS,
    "lanes": _ENDS,
}
"""Headings that stand for a column if the file has none of its usual name. The first found wins."""
_MISSPELT = 85
_IGNORED = re.compile(
    r"|f?id|#|notes?|comments?|description|source|layer|(marker|stroke|fill)(-\w+)?|unnamed: \d+"
)
_NESTED = re.compile(r"(stats|stock)(?:\s*+[.:_]|\s)\s*+(.+)", re.IGNORECASE)
_LIST_SEPARATOR = re.compile(r"[,;|]")


class Column(NamedTuple):
    key: str
    """Empty for a column that is not read, such as `notes`."""
    item: str = ""
    """The `value` of `stats.value`."""


class Headings:
    def __init__(self, section: str, reads: Reads) -> None:
        self.section = section
        self._keys = Names("column", COLUMNS[section])
        self._has_figures = "stats" in COLUMNS[section]
        self._stats = Names("stat", reads.stats + reads.traits if self._has_figures else ())
        self._stock = Names("item", reads.stock if self._has_figures else ())

    def columns(self, titles: Iterable[str], but: Container[str] = ()) -> dict[str, Column]:
        """What each heading of one file means. No other heading stands for a column in `but`."""
        meant = {title: self._column(title) for title in titles}
        unread = {_plain(title): title for title, column in meant.items() if not column.key}
        # `Strength (men)` will do, but not one of `Strength (May)` and `Strength (June)`.
        bare = {title: _plain(title.partition("(")[0]) for title in unread.values()}
        counts = Counter(bare.values())
        unread |= {words: title for title, words in bare.items() if counts[words] == 1}
        taken = {column.key for column in meant.values()}
        for key, others in _OTHER_HEADINGS[self.section].items():
            wanted = map(_plain, [key, *others.split(",")])
            found = [unread[each] for each in wanted if each in unread]
            if found and key not in taken and key not in but:
                meant[found[0]] = Column(key)
        if "id" in unread and not meant[unread["id"]].key and self.section == "places":
            meant[unread["id"]] = Column(ID)
        return meant

    def report(self, where: Where, columns: dict[str, Column], faults: Faults) -> None:
        """Warn of each column that is not read. A slip for one that is missing is a fault."""
        missing = Names("column", set(COLUMNS[self.section]) - {c.key for c in columns.values()})
        for title, column in columns.items():
            if column.key or _IGNORED.fullmatch(title.strip().lower()):
                continue
            if missing.closest(title, _MISSPELT):
                faults.add(where, missing.complaint(title))
            else:
                title = title[:60]
                advice = f'; for a figure of your own write "stats.{title}" or "stock.{title}"'
                unread = f'the column "{title}" is not read{advice * self._has_figures}'
                faults.warn(where, unread, is_clue=True)

    def _column(self, heading: str) -> Column:
        heading = heading.strip()
        if key := self._keys.find(_AXES.get(_IN_DEGREES.sub("", heading.lower()), heading)):
            return Column(key)
        if (nested := _NESTED.fullmatch(heading)) and self._keys.find(nested[1]):
            return Column(nested[1].lower(), nested[2])
        if item := self._stock.find(heading):
            return Column("stock", item)
        if item := self._stats.find(heading):
            return Column("stats", item)
        return Column("")


def _plain(heading: str) -> str:
    return fold(heading.replace("_", " "))


def row(where: Where, cells: list[tuple[Column, Node]]) -> Pairs:
    pairs: list[tuple[Scalar, Node]] = []
    nested: dict[str, Pairs] = {}
    for column, cell in cells:
        if column.item:
            figures = nested.setdefault(column.key, Pairs(where, []))
            figures.pairs.append((Scalar(where, column.item), cell))
        elif column.key in ("tags", "status") and isinstance(cell, Scalar):
            words = filter(None, map(str.strip, _LIST_SEPARATOR.split(cell.text)))
            pairs.append(
                (Scalar(where, column.key), Items(where, [Scalar(where, w) for w in words]))
            )
        elif column.key not in ("", "x", "y"):
            pairs.append((Scalar(where, column.key), cell))
    point = [cell for axis in "xy" for column, cell in cells if column.key == axis]
    if point and not any(key.text == "at" for key, _ in pairs):
        pairs.append((Scalar(where, "at"), Items(where, [_rounded(cell) for cell in point])))
    return Pairs(where, pairs + [(Scalar(where, key), value) for key, value in nested.items()])


def _rounded(coordinate: Node) -> Node:
    """A GIS writes fifteen decimals. Nine are a tenth of a millimetre."""
    if isinstance(coordinate, Scalar) and re.fullmatch(r"-?\d{1,9}\.\d{10,}", coordinate.text):
        return Scalar(coordinate.where, f"{float(coordinate.text):.9f}")
    return coordinate
