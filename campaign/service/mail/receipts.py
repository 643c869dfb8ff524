"""The paragraphs that tell the writer of a letter what became of it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from textwrap import indent

from campaign.kernel.state.progress import Phase, Sheet
from campaign.mail.bodies import Body
from campaign.mail.quoting import HEADING, QUOTATION
from campaign.orders.execution import Verdict
from campaign.orders.lines import Line, accepted_lines, prose_start
from campaign.record.game import Game
from campaign.service.commands.amend import PROSE
from campaign.service.mail.sheet import LetterSheet
from campaign.text.decoding import printable

_MOST_LINES_ECHOED = 200
_LONGEST_ECHO = 200
_HOW_TO_SAY_MORE = (
    "A dispatch or a question ends with its line. To say more, begin on the line below the colon, "
    'and finish with a line "end".'
)


def receipt(verdicts: list[Verdict]) -> Iterator[str]:
    sections: dict[str, list[str]] = {"Understood": [], "Refused": [], "Not read as orders": []}
    for verdict in verdicts[:_MOST_LINES_ECHOED]:
        if not verdict.reason:
            sections["Understood"] += [
                verdict.reading + "".join(f" ({w})" for w in verdict.warnings)
            ]
        elif verdict.reason == PROSE:
            sections["Not read as orders"].append(_quoted(verdict.line.text))
        else:
            sections["Refused"].append(f"{_quoted(verdict.line.text)}: {verdict.reason}")
    yield from (listing(title, lines) for title, lines in sections.items() if lines)
    in_order = sorted(verdicts, key=lambda verdict: verdict.line.number)
    if any(
        prose_start(one.line.text) is not None and then.reason == PROSE
        for one, then in pairwise(in_order)
    ):
        yield _HOW_TO_SAY_MORE


def _written(sheet: Sheet | None) -> list[str]:
    return [line.text for line in accepted_lines(sheet)] if sheet else []


def replaced(before: Sheet | None, after: Sheet | None) -> Iterator[str]:
    old, new = (Counter(_written(sheet)) for sheet in (before, after))
    if gone := list((old - new).elements()):
        yield listing("These earlier orders no longer stand", gone[:_MOST_LINES_ECHOED])


def left_unread(sheet: LetterSheet, body: Body) -> Iterator[str]:
    """Whatever the writer may have meant to be read, and was not."""
    if sheet.waiting:
        title = "These lines wait, since each may only be the rest of a line above it"
        yield listing(title, [_quoted(line.text) for line in sheet.waiting[:_MOST_LINES_ECHOED]])
        yield f"Is one an order? Then send it again, by itself. {_HOW_TO_SAY_MORE}"
    passed_over = (pair for writing in body.writings for pair in writing.passed_over)
    orders: dict[str, list[str]] = {}
    for cause, text in islice(passed_over, _MOST_LINES_ECHOED):
        if sheet.reads_as_order(Line(0, text[:_LONGEST_ECHO])):
            orders.setdefault(cause, []).append(_quoted(text))
    for cause, lines in orders.items():
        yield listing(_why_passed_over(cause), lines)
    if orders:
        yield "If those orders are new, send them again at the top of a letter, and not indented."
    if body.unread_files:
        yield listing("Not read, since only plain text can be", body.unread_files)
    yield from (f"Some of your letter could not be read. {advice}" for advice in body.advice)


def _why_passed_over(cause: str) -> str:
    if cause == QUOTATION:
        return "Not obeyed, since your mail program marked them as quoted"
    if cause == HEADING:
        return "Not obeyed, since they were taken for headings, or struck out"
    return (
        f"Nothing was read below {_quoted(cause[:80])}, which was taken to begin a quotation or a "
        "signature. So these were not obeyed"
    )


def _quoted(text: str) -> str:
    return f'"{printable(text[:_LONGEST_ECHO])}"'


def listing(title: str, lines: list[str]) -> str:
    return "\n".join([f"{title}:", *(indent(line, "  ") for line in lines)])


def orders_in_hand(game: Game, seat: str) -> str:
    sheet, turn = game.world.progress.sheets.get(seat), game.world.turn
    if game.rules.sequence.at_once or game.phase is not Phase.OPEN:
        return 'Write "report" for what has happened so far.'
    if not _written(sheet):
        return f"You have no orders for turn {turn}."
    return listing(f"Your orders for turn {turn} now stand as", _written(sheet))
