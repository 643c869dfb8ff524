"""The files that a scenario names, which lie beside it or were uploaded with it."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from campaign.errors import BadInput, TooLarge
from campaign.kernel.rule import Reads
from campaign.scenario import limits
from campaign.scenario.faults import Faults
from campaign.scenario.nodes import Items, Node, Pairs, Scalar, Where
from campaign.scenario.readers.columns import ID, Headings
from campaign.scenario.readers.features import read_features
from campaign.scenario.readers.gazetteer import Gazetteer
from campaign.scenario.readers.geojson import read_geojson
from campaign.scenario.readers.kml import read_kml
from campaign.scenario.readers.spreadsheet import SEPARATORS, read_csv, rows
from campaign.scenario.readers.wkt import has_shapes, read_wkt
from campaign.scenario.readers.workbook import read_sheets, read_workbook
from campaign.text.decoding import file_text, read_bytes, within_limit
from campaign.text.names import Names

_TABLES = ("csv", "tsv", "txt")
_WORKBOOKS = ("xlsx", "xlsm", "ods")
_GEOJSON = ("geojson", "json")
_KML = ("kml", "kmz")
_OTHER_SHEETS = ("xls", "xlsb", "numbers", "fods", "gsheet", "dbf")
_OTHER_MAPS = ("shp", "gpkg", "gpx", "gml", "osm", "pbf", "topojson", "qgz", "zip")
_FILE = re.compile(r"(?P<file>.+?\.(?P<type>[a-z][a-z0-9]{1,8}))(?: ?#(?P<sheet>.+))?", re.I)
_LONGEST_NAME = 1000


def names_a_file(node: Node | None) -> bool:
    return _named(node)[1] in (*_TABLES, *_WORKBOOKS, *_GEOJSON, *_KML)


def _named(node: Node | None) -> tuple[str, str, str]:
    """The file, the type and the sheet in `oob.xlsx#Units`."""
    text = node.text if isinstance(node, Scalar) and len(node.text) < _LONGEST_NAME else ""
    if not (match := _FILE.fullmatch(text)):
        return "", "", ""
    if match["sheet"] and match["type"].lower() not in _WORKBOOKS:
        return text, text.rpartition(".")[2].lower(), ""
    return match["file"], match["type"].lower(), (match["sheet"] or "").strip()


class Attachments:
    """The files in a folder, or those that were uploaded, by name. With neither there are none.

    Nothing on disk is opened unless a folder is given.
    """

    def __init__(self, files: Path | Mapping[str, bytes] | None, size: int, faults: Faults) -> None:
        self._files = files
        self._size = size
        self._faults = faults
        self._counted: set[str] = set()
        self._by_id: dict[str, str] = {}

    def section(
        self, node: Node | None, section: str, reads: Reads, spots: Mapping[str, object] = {}
    ) -> Node | None:
        """The node itself or, if it names a file, what that file holds.

        Points and lines are matched to the places in `spots`, by longitude and latitude.
        """
        file, kind, sheet = _named(node)
        if not (node and file):
            return node
        if not names_a_file(node):
            raise BadInput(f"{node.where}: .{kind[:20]} files are not read; {_advice(kind)}")
        data, source = self._open(Scalar(node.where, file))
        headings, faults = Headings(section, reads), self._faults
        text = self._text(data, source) if kind in (*_TABLES, *_GEOJSON) else ""
        if kind in _WORKBOOKS:
            items = read_workbook(data, source, sheet, headings, faults)
        elif kind in _TABLES and not has_shapes(text):
            items = read_csv(text, source, headings, faults)
        else:
            read = read_wkt if kind in _TABLES else read_geojson
            drawn = read_kml(data, source) if kind in _KML else read(text, source)
            items = read_features(drawn, Where(source), headings, Gazetteer(spots), faults)
        entries = [item for item in items.items if isinstance(item, Pairs)]
        if section == "places":
            self._note_ids(entries)
        elif self._by_id:
            self._replace_ids(entries)
        return items

    def grid(self, node: Scalar) -> Items:
        """A sheet with one letter in each cell, as a line of text for each row."""
        file, kind, name = _named(node)
        data, source = self._open(Scalar(node.where, file))
        if kind in _WORKBOOKS:
            sheet = next(iter(read_sheets(data, source, name, "terrain", self._faults).values()))
        else:
            text = self._text(data, source)
            sheet = list(rows(text, source, max(SEPARATORS, key=text.count)))
        return Items(node.where, [Scalar(where, "".join(cells)) for where, cells in sheet])

    def raw(self, node: Scalar, limit: int) -> tuple[bytes, str]:
        """The bytes of a file, and its name for messages. They count toward no other limit."""
        if self._files is None:
            raise BadInput(f"{node.where}: a scenario sent as data cannot name a file")
        path = _path(node.text)
        if not isinstance(self._files, Path):
            uploads = Names("file", (_path(name).name for name in self._files))
            if not (name := uploads.find(path.name)):
                raise BadInput(f'{node.where}: "{path.name[:80]}" was not among the uploaded files')
            data = next(data for each, data in self._files.items() if _path(each).name == name)
            return within_limit(data, limit, name), name
        if Path(path).anchor or ".." in path.parts:
            raise BadInput(f'{node.where}: "{node.text}" must lie in the folder of the scenario')
        try:
            return read_bytes(self._files / path, limit), str(self._files / path)
        except TooLarge:
            raise
        except BadInput as error:
            raise BadInput(f"{node.where}: {error}") from None

    def _open(self, node: Scalar) -> tuple[bytes, str]:
        data, source = self.raw(node, limits.MOST_BYTES)
        if source not in self._counted:
            self._counted.add(source)
            self._size += len(data)
        limits.check_size(self._size, 0, source)
        return data, source

    def _text(self, data: bytes, source: str) -> str:
        return file_text(data, source, self._faults.warnings.append)

    def _note_ids(self, places: list[Pairs]) -> None:
        named = [(place.get(ID), place.get("name")) for place in places]
        names = Names("place", (name.text for _, name in named if isinstance(name, Scalar)))
        for key, name in named:
            if isinstance(key, Scalar) and isinstance(name, Scalar) and not names.find(key.text):
                self._by_id.setdefault(key.text, name.text)
        for place in places:
            place.pairs = [pair for pair in place.pairs if pair[0].text != ID]

    def _replace_ids(self, entries: list[Pairs]) -> None:
        for key, value in (pair for entry in entries for pair in entry.pairs):
            if key.text in ("from", "to", "at") and isinstance(value, Scalar):
                value.text = self._by_id.get(value.text, value.text)


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _advice(kind: str) -> str:
    if kind in _OTHER_SHEETS:
        return "save it as .xlsx, .ods or CSV"
    if kind in _OTHER_MAPS:
        return "convert it to GeoJSON, as QGIS or ogr2ogr can"
    return "convert it to CSV, .xlsx, .ods, GeoJSON or KML"
