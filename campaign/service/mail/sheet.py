"""Turning what a letter says into lines of the order language.

Many mail programs break long lines and leave no sign of it. So a line may be the rest of the one
above it, and must then be neither obeyed by itself nor, if it is not, sent off in a dispatch.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Self

from campaign.mail.quoting import Writing
from campaign.orders.lines import (
    Line,
    checked,
    end_of_passage,
    ends_prose,
    lines_of,
    mentions,
    prose_start,
    readings,
    without_emphasis,
)
from campaign.orders.reader import Reader
from campaign.service.commands.amend import WORDS_OF_AMENDMENT, is_order, is_prose
from campaign.service.umpire.admin import action_of

REQUEST = re.compile(
    r"(status|help)|report(?: (?:of |for )?(?:turn )?([0-9]{1,9}))?", re.IGNORECASE
)
HEADING = re.compile(r"turn ?([0-9]{1,9})(?![0-9])[ :,-]*+([^:]*+):?", re.IGNORECASE)

_NARROW, _USUAL, _WIDEST = 60, 70, 80
"""The columns at which mail programs break lines."""
_LONGEST_ORDER = 1_000
_SHARE_OF_BUDGET = 4
_SENTENCE_END = re.compile(r"[.!?\u2026][\"')\u201d\u2019]*$")
_NEEDS_MORE = re.compile(
    r"\S \S+ (to|whether|should|shall|could|would|might|may|will|must|not|never|\w+n['\u2019]t"
    r"|[Ii]|we|and|or|but|if|unless|the|a|of)$"
)
_QUALIFIES = re.compile(r"(if|unless|only|but|when|once|after|provided|except|or|not|until)\b")
_PROVISO = re.compile(
    r"((but|and|please) )?(if|unless|when|should|in case|in the event|provided|otherwise"
    r"|do not|don['\u2019]t|never)\b.*[:,]$",
    re.IGNORECASE,
)
_LIST_ITEM = re.compile(r"[-*+\u2022] |\(?[0-9]{1,2}[.)] ")
_NEW_SENTENCE = re.compile(
    r"(The|This|That|It|We|My|You|But|If|Note|P\.?S|N\.?B|Thanks|Regards|Yours|Best|Cheers)\b"
)
_SALUTATION = re.compile(
    r"(my |mon |your )?(dear\w*|cher|hi|hello|sire?|greetings|good (morning|afternoon|evening|day)"
    r"|general|marshal|admiral|majesty|highness|excellency|lord)( [^\s,]+){0,3}[,:]?(?<![.?])",
    re.IGNORECASE,
)
_CAPITALS = re.compile(r"([^\Wa-z]\S* ){0,2}[^\Wa-z]\S*[,:]")


class _Tie(Enum):
    """What a line is to the one above it."""

    APART = auto()
    CONTINUES = auto()
    EITHER = auto()


class _Break(NamedTuple):
    """The signs that a mail program, or the writer's hand, broke a sentence between two lines."""

    width: int
    """That the upper line would have had with the next word, if a program may have broken it."""
    ends_sentence: bool
    needs_more: bool

    @classmethod
    def between(cls, above: str, below: str, may_be_wrapped: bool) -> Self:
        fits, end = may_be_wrapped and len(above) <= _WIDEST, above[-_WIDEST:]
        width = len(f"{above} {below.split()[0]}") if fits else 0
        return cls(width, bool(_SENTENCE_END.search(end)), bool(_NEEDS_MORE.search(end)))

    @property
    def is_full(self) -> bool:
        return self.width >= (_USUAL if self.ends_sentence else _NARROW)


@dataclass
class LetterSheet:
    reader: Reader
    seats: Collection[str]
    by_umpire: bool
    lines: list[Line] = field(default_factory=list)
    waiting: list[Line] = field(default_factory=list)
    """Lines that may be the rest of a line above them, or may not."""
    _orders: dict[str, bool] = field(default_factory=dict, init=False)

    def read(self, writings: list[Writing]) -> None:
        checked("\n".join(line for writing in writings for line in writing.lines))
        for writing in writings:
            self._add(writing)

    def _add(self, writing: Writing) -> None:
        written = list(self._split_greetings(writing.lines))
        offset = self.lines[-1].number if self.lines else 0
        tie, is_hedged, follows_proviso = _Tie.APART, False, False
        for number, text in lines_of("\n".join(written), seats=self.seats):
            line = Line(offset + number, self._plain(text))
            above = written[number - 2] if number > 1 and "\n" not in text else ""
            is_hedged = follows_proviso or (is_hedged and bool(above))
            tie = self._tie(above, line, tie, writing.may_be_wrapped)
            if tie is _Tie.CONTINUES:
                start = self.lines.pop()
                line = Line(start.number, f"{start.text} {line.text}")
            if is_hedged and self.reads_as_order(line) and not self._is_message(line):
                tie = _Tie.EITHER
            (self.waiting if tie is _Tie.EITHER else self.lines).append(line)
            follows_proviso = self._is_a_proviso(line)

    def _is_a_proviso(self, line: Line) -> bool:
        """`If the enemy comes:` governs the paragraph below it."""
        last_sentence = re.split(r"[.!?] ", line.text)[-1]
        return bool(_PROVISO.match(last_sentence)) and not self._is_message(line)

    def reads_as_order(self, line: Line) -> bool:
        """Whether the line would change anything."""
        if line.text not in self._orders:
            is_word = any(text.lower() in WORDS_OF_AMENDMENT for text in readings(line.text))
            is_admin = self.by_umpire and action_of(line) is not None
            self._orders[line.text] = is_word or is_admin or is_order(self.reader, line)
        return self._orders[line.text]

    @property
    def _is_spent(self) -> bool:
        """Every line is read again when it is checked, so this first look gets less to spend."""
        return self.reader.budget.spent > self.reader.budget.limit // _SHARE_OF_BUDGET

    def _split_greetings(self, rows: list[str]) -> Iterator[str]:
        """`dispatch to Ney: My dear Ney,` opens a passage, as a bare colon does."""
        for below, row in enumerate(rows, 1):
            start = prose_start(row)
            text = "" if start is None or len(row) > start + _NARROW else row[start:].strip()
            if text and self._greets(row[:start], text, rows, below):
                yield from (row[:start], text)
            else:
                yield row

    def _greets(self, opening: str, text: str, rows: list[str], below: int) -> bool:
        """`Michel,` and `Agreed,` may be the whole message, so they swallow no order unasked."""
        salutes = _SALUTATION.fullmatch(text)
        if not (salutes or _CAPITALS.fullmatch(text)):
            return False
        if text[-1] in ",:" and (salutes or mentions(text, opening.split()[-1:])):
            return True
        body = rows[below : end_of_passage(rows, below)]
        return any(map(ends_prose, body)) or not any(self._is_sound(Line(0, it)) for it in body)

    def _plain(self, text: str) -> str:
        """Without the marks that stand for bold or italic type, unless they are part of a name."""
        if len(text) > _LONGEST_ORDER or self._is_spent:
            return text
        plain = without_emphasis(text)
        return text if plain == text or self.reads_as_order(Line(0, text)) else plain

    def _tie(self, above: str, line: Line, last_tie: _Tie, may_be_wrapped: bool) -> _Tie:
        if above.endswith(":") and self._completes_a_heading(above, line):
            return _Tie.CONTINUES
        if not above or _LIST_ITEM.match(line.text) or prose_start(line.text) is not None:
            return _Tie.APART
        cut = _Break.between(above, line.text, may_be_wrapped)
        if not (cut.is_full or cut.needs_more):
            return _Tie.APART
        if self._is_spent:
            return _Tie.EITHER if cut.needs_more or above.endswith(",") else _Tie.APART
        # After a full stop, the rest of a paragraph would begin with a capital.
        if cut.ends_sentence and line.text[0].islower() and self._is_sound(line):
            return _Tie.APART
        if last_tie is _Tie.EITHER:
            return _Tie.EITHER
        if above.startswith("#") or not self.lines or "\n" in self.lines[-1].text:
            return _Tie.EITHER if cut.needs_more and self._is_sound(line) else _Tie.APART
        if self._is_message(self.lines[-1]):
            return self._tie_to_message(line, cut, is_wrapped=last_tie is _Tie.CONTINUES)
        return _Tie.APART if above.endswith(":") else self._tie_to_order(line, cut, "#" in above)

    def _completes_a_heading(self, above: str, line: Line) -> bool:
        """As `march to Wilna` does `I Corps:`."""
        if self._is_spent or not self.lines or self.lines[-1].text != self._plain(above):
            return False
        joined = Line(0, f"{self.lines[-1].text} {line.text}")
        is_a_part = not (self._is_message(joined) or self._is_sound(line))
        return is_a_part and self.reads_as_order(joined)

    def _tie_to_message(self, line: Line, cut: _Break, *, is_wrapped: bool) -> _Tie:
        if self._is_sound(line) or (not cut.ends_sentence and _NEW_SENTENCE.match(line.text)):
            return _Tie.EITHER
        if cut.is_full and (cut.needs_more or is_wrapped):
            return _Tie.CONTINUES
        breaks_off = line.text[0].islower() or (cut.width >= _USUAL and not cut.ends_sentence)
        return _Tie.CONTINUES if breaks_off and is_prose(self.reader, line) else _Tie.EITHER

    def _tie_to_order(self, line: Line, cut: _Break, has_comment: bool) -> _Tie:
        """The line above is an order, the start of one, or just talk."""
        start = self.lines[-1]
        if len(start.text) > _LONGEST_ORDER:
            return _Tie.APART
        joined = Line(0, f"{start.text} {line.text.removesuffix(',')}")
        if start.text.endswith(",") and self.reads_as_order(joined):
            return _Tie.CONTINUES
        is_whole = self._is_sound(start)
        if self._is_sound(line):
            if cut.needs_more:
                runs_on = has_comment or not is_whole
            else:
                runs_on = cut.width >= _USUAL and not is_whole
            return _Tie.EITHER if runs_on else _Tie.APART
        is_rest = (is_whole and _QUALIFIES.match(line.text)) or self.reads_as_order(joined)
        return _Tie.CONTINUES if is_rest else _Tie.APART

    def _is_message(self, line: Line) -> bool:
        is_reason = self.by_umpire and line.text.lower().startswith("reason:")
        return is_reason or prose_start(line.text) is not None

    def _is_sound(self, line: Line) -> bool:
        return bool(matching(REQUEST, line) or matching(HEADING, line)) or self.reads_as_order(line)


def matching(pattern: re.Pattern[str], line: Line) -> re.Match[str] | None:
    return next(filter(None, map(pattern.fullmatch, reversed(list(readings(line.text))))), None)
