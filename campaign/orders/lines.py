"""Cutting a submission into lines, and seeing past bullets, comments and full stops."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from campaign.errors import TooLarge
from campaign.kernel.state.progress import Sheet
from campaign.text.decoding import MEGABYTE, printable, storable
from campaign.text.names import fold

MOST_LINES = 5_000
MOST_BYTES = MEGABYTE
END = "end"

_BULLET = re.compile(r"(?:[-*+\u2022\u2013\u2014\u00b7\u25e6\u25aa]|\(?[0-9]{1,4}[.)](?=\s))\s*")
_OPENS_PROSE = re.compile(
    r"(?:(?:on|in) turn [0-9]{1,9} ?[:,] ?)?"
    r"(?:(?:to )?(?:the )?umpire ?|tell (?!me\b|us\b)[^:]+"
    r"|(?:(?:send )?(?:a )?(?:d[ie]spatch|message|letter)|write) (?:to|for) [^:]+"
    r"|(?:(?:send )?(?:a )?(?:note|question) (?:to|for) |to (?-i:(?![a-z\d])))"
    r"(?P<anybody>\w[^:]*)):",
    re.IGNORECASE,
)
_UMPIRES = ("umpire", "gm", "referee")
_LONGEST_OPENING = 300
_ENDS_PROSE = re.compile(r"end(?: of (?:d[ie]spatch|message|letter|note))?\.?", re.IGNORECASE)
_MOST_COMMENT_MARKS = 3
_WORD = re.compile(r"\w+")
_EMPHASIS = re.compile(r"(?<![\w*/])([*_/])\1?(?=[^\s*_/])([^*_/]{1,200})(?<=\S)\1\1?(?![\w*/])")


class Line(NamedTuple):
    """One line or, for a passage of prose, its opening line, its paragraphs and a line `end`."""

    number: int
    text: str


def checked(text: str) -> str:
    """A submission as it is stored, if it is within the limits."""
    text = storable(text)
    if len(text.encode()) > MOST_BYTES:
        raise TooLarge(f"the orders are past the limit of {MOST_BYTES // MEGABYTE} MB")
    rows = text.split("\n")
    if len(rows) > MOST_LINES and sum(_says_something(row.strip()) for row in rows) > MOST_LINES:
        raise TooLarge(f"the orders are past the limit of {MOST_LINES:,} lines")
    return text


def lines_of(
    text: str,
    refused: Mapping[int, str] = {},
    is_heading: Callable[[str], bool] | None = None,
    seats: Collection[str] = (),
) -> list[Line]:
    """The lines that say something. `refused` is what `refusals` gave when the text was sent.

    Given the `seats`, `To Ney:` opens a passage, while `To I Corps:` and `Note to self:` do not.
    """
    rows, lines, done = [line.strip() for line in text.split("\n")], [], 0
    for number, row in enumerate(rows, 1):
        if number <= done or not _says_something(row):
            continue
        # An opening that was refused by itself leaves the lines below it standing.
        stood_alone = number in refused and refused.get(number + 1) != ""
        if row[-1] == ":" and _opens_a_passage(row, seats) and not stood_alone:
            done = end_of_passage(rows, number, is_heading)
            body = (each for each in rows[number:done] if each[:1] != "#" and not ends_prose(each))
            if paragraphs := "\n".join(body).strip():
                row = f"{row}\n{paragraphs}\n{END}"
        lines.append(Line(number, printable(row)))
    return lines


def refusals(line: Line, reason: str) -> dict[int, str]:
    """How a sheet keeps a refusal. For a passage, the next line has an empty reason."""
    return {line.number: reason} | ({line.number + 1: ""} if "\n" in line.text else {})


def accepted_lines(sheet: Sheet) -> list[Line]:
    lines = lines_of(sheet.text, sheet.refused)
    return [line for line in lines if line.number not in sheet.refused]


def prose_start(line: str) -> int | None:
    """Where the text begins, if the line opens a dispatch or a note to the umpire."""
    opening = _opening(line)
    return opening.end() if opening else None


def _opening(line: str) -> re.Match[str] | None:
    return _OPENS_PROSE.match(line, len(line) - len(_unbulleted(line)), _LONGEST_OPENING)


def is_a_passage(text: str) -> bool:
    return text.endswith(f"\n{END}") and _opens_a_passage(text.partition("\n")[0])


def _opens_a_passage(row: str, seats: Collection[str] = ()) -> bool:
    opening = _opening(row)
    if not opening or opening.end() < len(row):
        return False
    return not (seats and opening["anybody"]) or mentions(opening["anybody"], [*seats, *_UMPIRES])


def mentions(text: str, names: Collection[str]) -> bool:
    """Whether a word of the text begins as a word of any name does, as `Prussians` for Prussia."""
    stems = {fold(word)[:4] for word in _WORD.findall(text)}
    return any(fold(word)[:4] in stems for name in names for word in _WORD.findall(name))


def end_of_passage(
    rows: list[str], start: int, is_heading: Callable[[str], bool] | None = None
) -> int:
    """After a line `end`, or else at a blank line. It never takes in prose for another reader."""
    stop = start
    while stop < len(rows) and not (
        prose_start(rows[stop]) or (is_heading and is_heading(rows[stop]))
    ):
        stop += 1
        if ends_prose(rows[stop - 1]):
            return stop
    return next((index for index in range(start, stop) if not rows[index]), stop)


def ends_prose(row: str) -> bool:
    return _ENDS_PROSE.fullmatch(row) is not None


def _says_something(row: str) -> bool:
    return row[:1].isalpha() or _unbulleted(row)[:1] not in "#"


def readings(line: str, with_stops: bool = False) -> Iterator[str]:
    """What the writer may have meant, the most literal first.

    A name may itself begin with `1.`, hold a `#` or end in a full stop, so each of these is
    dropped only if the line cannot be read with it. `with_stops` leaves the full stop on.
    """
    if line[:1].isalpha() and line[-1].isalnum() and "#" not in line:
        return iter((line,))
    parts = [line] if "\n" in line else line.split("#", _MOST_COMMENT_MARKS)
    uncommented = [line, *("#".join(parts[:n]).rstrip() for n in range(len(parts) - 1, 0, -1))]
    candidates = (
        text
        for whole in uncommented
        for start in (whole, _unbulleted(whole))
        for text in (start, start if with_stops else start.removesuffix(".").rstrip("! "))
    )
    return iter(dict.fromkeys(filter(None, candidates)))


def without_emphasis(line: str) -> str:
    """Without the marks that stand for bold or italic type, as in `**Guard**`."""
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", line))


def _unbulleted(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line
