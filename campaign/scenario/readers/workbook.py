"""Excel and OpenDocument workbooks."""

import io
import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
)

from campaign.errors import BadInput, TooLarge
from campaign.scenario import limits
from campaign.scenario.faults import Faults
from campaign.scenario.nodes import Items, Where
from campaign.scenario.readers.archives import unpacked
from campaign.scenario.readers.columns import Headings
from campaign.scenario.readers.spreadsheet import Number, Row, find_heading, read_rows
from campaign.text.names import Names
from campaign.text.prose import listed

_FILLED_CELL = re.compile(
    rb"""\sr\s?=\s?["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]{0,200}+(?<!/)>"""
)
_ERROR_CELL = re.compile(rb'<c r="([A-Z]{1,3}[0-9]{1,7})"[^<>]{0,60} t="e"')
_ROW = re.compile(rb"<table:table-row\b([^<>]*+)>")
_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b([^<>]*+)>")
_REPEATED = re.compile(rb"""number-(?:rows|columns)-repeated\s*=\s*["']([0-9]{1,12})""")

Corner = tuple[int, int]
"""A row and a column, counted from 0."""
Sheets = dict[str, list[Row]]


def read_workbook(data: bytes, source: str, name: str, headings: Headings, faults: Faults) -> Items:
    """The sheet called `name`, or after the section, or else the one whose headings fit best."""
    sheets = read_sheets(data, source, name, headings.section, faults)
    found = {
        title: find_heading(sheet, f"{source}#{title}", headings) for title, sheet in sheets.items()
    }
    best = max(found, key=lambda title: found[title].sense)
    rivals = [
        f'"{title}"' for title, heading in found.items() if heading.sense == found[best].sense
    ]
    if len(rivals) > 1 and found[best].sense:
        raise BadInput(
            f"{source}: the sheets {listed(rivals)} could each hold the {headings.section}; "
            f'name one, by adding "#{best}" to the name of the file'
        )
    return read_rows(sheets[best], found[best], headings, faults)


def read_sheets(data: bytes, source: str, name: str, usual_name: str, faults: Faults) -> Sheets:
    """The sheet called `name` if that is given, or the one of the usual name, or else all."""
    for member in unpacked(data, source).values():
        _check_cells(max(_excel_extent(member), _open_document_extent(member)), source)
        # The library gives such a cell as empty.
        for cell in _ERROR_CELL.findall(member):
            faults.warn(Where(source), f"the error in a cell {cell.decode()} is read as empty")
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        known = Names("sheet", titles)
        if not (titles and (not name or known.find(name))):
            raise BadInput(f"{source}: {known.complaint(name or usual_name)}")
        chosen = known.find(name or usual_name)
        return {each: list(_rows(book, source, each)) for each in ([chosen] if chosen else titles)}
    except CalamineError as error:
        raise BadInput(f"{source}: this cannot be read as a workbook: {error}") from None


def _excel_extent(xml: bytes) -> int:
    """The library makes room for every cell up to the farthest, however few are filled."""
    cells = _FILLED_CELL.findall(xml)
    width = max((_column_number(letters) for letters in {cell[0] for cell in cells}), default=0)
    return width * max((int(cell[1]) for cell in cells), default=0)


def _open_document_extent(xml: bytes) -> int:
    """The same, of all its sheets together. One tag may stand for a million rows."""
    cells = 0
    for table in xml.split(b"</table:table>"):
        height = width = row = 0
        parts = _ROW.split(table)
        for attributes, content in zip(parts[1::2], parts[2::2], strict=True):
            row, column = row + _repeats(attributes), 0
            for cell in _CELL.findall(content):
                column += _repeats(cell)
                if b"value" in cell or not cell.endswith(b"/"):
                    height, width = row, max(width, column)
        cells += height * width
    return cells


def _repeats(attributes: bytes) -> int:
    return int(found[1]) if (found := _REPEATED.search(attributes)) else 1


def _check_cells(count: int, source: str) -> None:
    if count > limits.MOST_VALUES:
        raise TooLarge(f"{source}: a sheet is past the limit of {limits.MOST_VALUES:,} cells")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _rows(book: CalamineWorkbook, source: str, title: str) -> Iterator[Row]:
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merges = book.get_sheet_by_name(title, load_merged_cells=False), []
    _check_cells(sheet.height * sheet.width, source)
    _check_cells(sum(abs(last - first) for (first, _), (last, _) in merges), source)
    rows, start, size = sheet.to_python(), sheet.start or (0, 0), 0
    filled = [n for n, row in enumerate(rows) if any(cell != "" for cell in row)]
    _fill_down(rows, start, merges)
    for n in filled:
        if any(cells := [_text(value) for value in rows[n]]):
            # A workbook stores a text once, however many cells have it.
            limits.check_size(size := size + sum(map(len, cells)), 0, source)
            yield Where(f"{source}#{title}", start[0] + n + 1), cells


def _fill_down(rows: list[list[Any]], start: Corner, merges: list[tuple[Corner, Corner]]) -> None:
    """A cell that is merged down a column counts for each of its rows. `rows` begin at `start`."""
    for (top, left), (bottom, _) in merges:
        first, last, column = top - start[0], bottom - start[0], left - start[1]
        if 0 <= first < len(rows) and 0 <= column < len(rows[first]):
            for row in rows[first : max(last, first) + 1]:
                row[column] = rows[first][column]


def _text(value: str | float | date | time | timedelta) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return Number(f"{value:.9f}".rstrip("0").rstrip("."))
    return str(value).strip()
