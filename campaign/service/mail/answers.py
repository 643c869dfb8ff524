"""Acting on what a letter says, and saying what was understood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from campaign.errors import BadInput, WrongPhase
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import UMPIRE
from campaign.mail.incoming import Letter
from campaign.orders.execution import Verdict
from campaign.orders.lines import Line
from campaign.orders.phrases import usage
from campaign.orders.reader import Reader
from campaign.record.game import Game, standing
from campaign.service.commands.amend import WORDS_OF_AMENDMENT, amend
from campaign.service.host import Host, UnitOfWork
from campaign.service.mail.receipts import left_unread, listing, orders_in_hand, receipt, replaced
from campaign.service.mail.sheet import HEADING, REQUEST, LetterSheet, matching
from campaign.service.umpire.admin import PHRASES, AdminCommands
from campaign.service.umpire.desk import Desk
from campaign.service.umpire.overview import in_words, overview
from campaign.store.mail.letters import Outcome
from campaign.text.names import fold
from campaign.views.standing_orders import standing_orders
from campaign.views.viewpoint import Viewpoint

_MOST_REPORTS = 10
_MOST_WAITING = 200
_WAITS = "it waits"
_NO_ORDER = (
    'No order was found in your letter that could be taken. Write "help", at the top, for a list.'
)


@dataclass
class Answer:
    outcome: Outcome
    paragraphs: list[str] = field(default_factory=list)
    reports: list[int] = field(default_factory=list)


def answer(host: Host, game: UnitOfWork, seat: str, letter: Letter) -> Answer:
    game = _as_published(host, game, seat)
    sheet = LetterSheet(
        Reader(game.turn().known_to(seat)), [*game.world.seats, *game.world.sides], seat == UMPIRE
    )
    try:
        if letter.trouble:
            raise BadInput(letter.trouble)
        sheet.read(letter.body.writings)
    except BadInput as error:
        return Answer(Outcome.UNREAD, [f"Your letter was not read, and changed nothing: {error}."])
    requests = {line: match for line in sheet.lines if (match := matching(REQUEST, line))}
    sheet.lines = [line for line in sheet.lines if line not in requests]
    reply = _take_orders(host, game, seat, letter, sheet) if sheet.lines else Answer(Outcome.UNREAD)
    for request in {match[0].lower(): match for match in requests.values()}.values():
        _meet_request(host, game, seat, request, reply)
    if requests and reply.outcome is Outcome.UNREAD:
        reply.outcome = Outcome.QUESTION
    elif reply.outcome is Outcome.UNREAD:
        reply.paragraphs.insert(0, _NO_ORDER)
    reply.paragraphs += left_unread(sheet, letter.body)
    return reply


def _as_published(host: Host, game: UnitOfWork, seat: str) -> UnitOfWork:
    """While a turn is held, a seat is answered from a copy of the game as it was at the close.

    That copy takes no orders, and is never stored.
    """
    if seat == UMPIRE or not game.world.timetable.held:
        return game
    published = host.open(game.campaign.id, game.campaign.unresolved)
    published.world.timetable = game.world.timetable
    return published


def _take_orders(
    host: Host, game: UnitOfWork, seat: str, letter: Letter, sheet: LetterSheet
) -> Answer:
    written = min(letter.written or host.clock(), host.clock())
    if int(written.timestamp()) < host.letters.last_orders(game.campaign.id, seat):
        why = "a later letter of yours came before it"
        return Answer(Outcome.LATE, [f"Your letter changed nothing, since {why}."])
    waiting = [line for line in sheet.waiting[:_MOST_WAITING] if sheet.reads_as_order(line)]
    try:
        lines = list(_for_this_turn(game, seat, letter.turn, sheet.lines))
        if seat == UMPIRE:
            admin = AdminCommands(host, game, "by the umpire's letter", "mail", letter.turn)
            # A line that waits holds back what only a rewind could undo, as a refused one does.
            desk = Desk(admin, [Verdict(line, None, _WAITS) for line in waiting])
            desk.attend("\n".join(line.text for line in lines))
            verdicts, paragraphs = [v for v in desk.verdicts if v.reason != _WAITS], desk.notes
        else:
            before = game.world.progress.sheets.get(seat)
            lines, origin = _template_first(game, seat, lines), host.origin("mail")
            waits = bool(waiting)
            verdicts, digest = amend(game, seat, lines, origin, letter.digest, ready_waits=waits)
            paragraphs = [orders_in_hand(game, seat), f"Digest: {digest}"] if digest else []
            if not game.rules.sequence.at_once:
                paragraphs[:0] = replaced(before, game.world.progress.sheets.get(seat))
    except (BadInput, WrongPhase) as error:
        return Answer(Outcome.LATE, [f"Your letter changed nothing: {error}."])
    taken = any(not verdict.reason for verdict in verdicts)
    return Answer(Outcome.ORDERS if taken else Outcome.UNREAD, [*receipt(verdicts), *paragraphs])


def _template_first(game: Game, seat: str, lines: list[Line]) -> list[Line]:
    """A line that only repeats a standing order yields to the others, wherever it was pasted."""
    if game.rules.sequence.at_once:
        return lines
    template = set(map(fold, standing_orders(Viewpoint(game.world, seat))))
    return sorted(lines, key=lambda line: fold(line.text) not in template)


def _for_this_turn(game: Game, seat: str, turn: int | None, lines: list[Line]) -> Iterator[Line]:
    """A heading overrules the subject. The umpire's is left to the desk, since rulings can wait."""
    current = game.world.turn
    meant = current if turn is None or seat == UMPIRE else turn
    for line in lines:
        heading = matching(HEADING, line)
        if heading and fold(heading[2]) in ("", fold(seat), "orders"):
            meant = int(heading[1])
        elif meant < current or (seat == UMPIRE and meant > current):
            raise WrongPhase(
                f"it is for turn {meant}, but {standing(game.world)}. "
                f'If you meant turn {current}, make "turn {current}" the first line'
            )
        elif seat != UMPIRE and game.phase is not Phase.OPEN:
            raise WrongPhase(f"it is for turn {meant}, but {standing(game.world)}")
        else:
            yield line if meant == current else Line(line.number, f"on turn {meant}: {line.text}")


def _meet_request(host: Host, game: Game, seat: str, request: re.Match[str], reply: Answer) -> None:
    word = (request[1] or "report").lower()
    if word == "help":
        reply.paragraphs.append(help_for(game, seat))
    elif word == "status" and seat == UMPIRE:
        reply.paragraphs.append(in_words(overview(host, game)))
    elif word == "status":
        reply.paragraphs.append(orders_in_hand(game, seat))
    else:
        world = game.world
        so_far = game.rules.sequence.at_once or bool(world.progress.waited)
        latest = world.turn if so_far else world.completed
        wanted = int(request[2] or latest)
        if wanted > latest:
            reply.paragraphs.append(f"There is no report of turn {wanted}; the last is {latest}.")
        elif len(reply.reports) < _MOST_REPORTS:
            reply.reports.append(wanted)


def help_for(game: Game, seat: str) -> str:
    orders = [o for o in game.rules.orders if (seat == UMPIRE) == o.BY_UMPIRE]
    own = [each for each, _, _ in PHRASES] if seat == UMPIRE else ["status", *WORDS_OF_AMENDMENT]
    phrases = [*(usage(order)[0] for order in orders), *own, "report [N]", "help"]
    return listing("Write one of these on each line, at the top of your reply", phrases)
