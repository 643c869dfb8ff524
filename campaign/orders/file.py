"""An orders file: the orders of a whole campaign, under headings such as `turn 3 France`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from campaign.errors import BadInput
from campaign.kernel.state.scenario import UMPIRE
from campaign.orders.lines import Line, checked, lines_of, readings
from campaign.text.decoding import MEGABYTE, read_file
from campaign.text.names import Names, unquoted

MOST_BYTES = 16 * MEGABYTE
_MOST_FAULTS = 50
_LONGEST = 300

_HEADING = re.compile(r"turn\s*([0-9]{1,9})(?![0-9])[\s:,-]*+(.*)", re.IGNORECASE)
_NEW_SEAT = re.compile(r"^\W*add seat (.+?) for ", re.IGNORECASE)
_REASON = re.compile(r"reason\s*+:\s*+(.+)", re.IGNORECASE)


@dataclass
class Section:
    """What stands under one heading."""

    turn: int
    author: str
    heading_line: int = 0
    lines: list[Line] = field(default_factory=list)
    reason: str = "written in the orders file"

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def lines_by_number(self) -> dict[int, Line]:
        """Each line as it stands in the file, by the number that it has in `text`."""
        numbers = accumulate((1 + line.text.count("\n") for line in self.lines), initial=1)
        return dict(zip(numbers, self.lines, strict=False))


def load_orders(path: Path, seats: Iterable[str], warn: Callable[[str], None]) -> list[Section]:
    return read_orders(read_file(path, MOST_BYTES, warn), seats, str(path))


def read_orders(
    text: str, seats: Iterable[str], name: str = "orders", first: Section | None = None
) -> list[Section]:
    """The sections in the order written. The lines under a heading are judged later, in play.

    `first` takes any lines above the first heading.
    """
    seats = [*seats, UMPIRE]
    authors = Names("seat", seats)
    sections = [first] if first else []
    faults = []
    for line in lines_of(text, is_heading=_is_a_heading, seats=seats):
        try:
            _file_line(line, sections, authors)
        except BadInput as fault:
            faults.append(f"{name}: line {line.number}: {fault}")
            sections.append(Section(0, UMPIRE))
    for section in sections:
        try:
            checked(section.text)
        except BadInput as fault:
            faults.append(f"{name}: line {section.heading_line}: {fault}")
    if faults:
        raise BadInput("\n".join(faults[:_MOST_FAULTS]))
    return sections


def _file_line(line: Line, sections: list[Section], authors: Names) -> None:
    if section := _heading(line, authors):
        sections.append(section)
    elif not sections:
        raise BadInput('orders must stand under a heading, such as "turn 1 France"')
    elif sections[-1].author == UMPIRE and (reason := _REASON.fullmatch(line.text)):
        sections[-1].reason = reason[1]
    else:
        sections[-1].lines.append(line)
        if sections[-1].author == UMPIRE and (added := _NEW_SEAT.search(line.text[:_LONGEST])):
            authors.add(unquoted(added[1]))


def _is_a_heading(text: str) -> bool:
    return any(map(_HEADING.fullmatch, readings(text)))


def _heading(line: Line, authors: Names) -> Section | None:
    matches = [match for text in readings(line.text) if (match := _HEADING.fullmatch(text))]
    if not matches:
        return None
    turn = int(matches[0][1])
    if turn == 0:
        raise BadInput("turns count from 1")
    for match in matches:
        if author := authors.find(match[2]) or authors.find(match[2].removesuffix(":")):
            return Section(turn, author, line.number)
    named = matches[-1][2]
    raise BadInput(authors.complaint(named) if named else "the heading names no seat")
