"""Taking lines of orders: checking them against what their writer knew, and carrying them out."""

from collections import deque
from functools import cache
from typing import NamedTuple

from msgspec import structs

from campaign.errors import NotAnOrder, NotUnderstood, Refusal
from campaign.kernel.codec import plain
from campaign.kernel.events import Events
from campaign.kernel.fields import Slot
from campaign.kernel.introspection import fields_of
from campaign.kernel.lifecycle.events import SeatReady
from campaign.kernel.order import Order
from campaign.kernel.rule import Rule, acts, checks, obeys
from campaign.kernel.state.progress import Sheet
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.orders.budget import Budget, budget_of
from campaign.orders.checking import check_clauses, obey, read_and_check
from campaign.orders.conditions import Clause, DueOrders
from campaign.orders.events import (
    CorrectionAnnounced,
    CorrectionExplained,
    OrderGiven,
    OrderRefused,
    OrdersSubmitted,
    Origin,
    Refused,
    UmpireRuled,
)
from campaign.orders.lines import Line, lines_of, refusals
from campaign.orders.reader import Reader


class Verdict(NamedTuple):
    """What became of one line. It was refused if there is a reason."""

    line: Line
    order: Order | None
    """The first of its orders."""
    reason: str = ""
    warnings: tuple[str, ...] = ()
    understood: bool = True
    clauses: tuple[Clause, ...] = ()
    is_prose: bool = False
    """Whether it has not even the shape of an order."""

    @property
    def orders(self) -> list[Order]:
        return [order for clause in self.clauses for order in clause.orders]

    @property
    def reading(self) -> str:
        """The line as Sutler would write it."""
        return "; ".join(clause.reading for clause in self.clauses) or self.line.text


class Ready(Order, frozen=True):
    """Say that your orders are final. With a schedule, a turn closes once every seat has."""

    VERB = "ready"
    PHRASES = ("ready",)


class Draft:
    """One seat's orders, tried out line by line in its own copy of the world."""

    def __init__(self, turn: Turn, seat: str) -> None:
        self.turn = turn.known_to(seat)
        if not turn.rules.sequence.at_once:
            self.turn.run(Step.ARRIVALS)
        self._reader = Reader(self.turn)
        due = turn.ask(DueOrders([], seat)).answer
        self.postponed = [(self.add(Line(0, each.text)), each.entry) for each in due]
        """The verdict on each line written earlier for this turn, with the event that kept it."""

    def add(self, line: Line) -> Verdict:
        verdict = _check(self.turn, self._reader, line)
        for order in verdict.orders:
            obey(self.turn, order)
            self._reader.note(order)
        return verdict


class WrittenOrders(Rule, frozen=True):
    """Part of every campaign: written orders are carried out once the turn has closed.

    Seats are obeyed in scenario order, whoever wrote first.
    """

    KEY = "orders"

    @acts(Step.ORDERS)
    def carry_out(self, turn: Turn) -> Events:
        # Every sheet is read before any is obeyed, so that none is judged by another's effects.
        verdicts = {
            seat: _reread(turn, seat) for seat in turn.world.seats if has_orders(turn, seat)
        }
        for seat, its_verdicts in verdicts.items():
            for verdict, cause in its_verdicts:
                with turn.caused_by(cause):
                    _carry_out(turn, seat, verdict)
        return iter(())

    @checks(Ready)
    def check_orders_are_written(self, turn: Turn, order: Ready) -> None:
        if turn.rules.sequence.at_once:
            raise Refusal('in this game, write "end turn"')

    @obeys(Ready)
    def note_readiness(self, turn: Turn, order: Ready) -> Events:
        """It had its effect when it was sent."""
        return iter(())


def has_orders(turn: Turn, seat: str) -> bool:
    return seat in turn.world.progress.sheets or bool(turn.ask(DueOrders([], seat)).answer)


def submit(
    turn: Turn, seat: str, text: str, salt: str, origin: Origin
) -> tuple[OrdersSubmitted, list[Verdict]]:
    """Take a seat's orders: for when the turn closes or, at a table, for now."""
    submitted = OrdersSubmitted(seat, text, salt, origin.channel, origin.time)
    if turn.rules.sequence.at_once:
        turn.record(submitted)
        return submitted, play_sheets(turn)[seat] + _put_by(turn, seat)
    draft = Draft(turn, seat)
    verdicts = [draft.add(line) for line in _lines(turn, text)]
    reasons = [refusals(v.line, v.reason).items() for v in verdicts if v.reason]
    refused = tuple([Refused(*each) for its_reasons in reasons for each in its_reasons])
    entry = turn.record(structs.replace(submitted, refused=refused))
    ready = any(type(clause.order) is Ready for v in verdicts for clause in v.clauses)
    if ready != (seat in turn.world.progress.ready):
        turn.record(SeatReady(seat, ready), entry)
    turn.memo[Draft, seat] = entry, draft.postponed + [(verdict, entry) for verdict in verdicts]
    return submitted, verdicts


def rule(turn: Turn, text: str, reason: str, origin: Origin) -> list[Verdict]:
    """Carry out the umpire's phrases at once. Everybody learns that there was a correction."""
    verdicts, touched, corrected = [], set[str](), False
    with turn.caused_by(turn.record(UmpireRuled(text, reason, origin.channel, origin.time))):
        reader, budget = Reader(turn), budget_of(turn)
        for line in lines_of(text):
            verdict = _check(turn, reader, line)
            corrections = [order for order in verdict.orders if order.is_correction(turn.world)]
            turn.touched.clear()
            with budget.charged_for_events(turn.world):
                verdicts.append(_carry_out_at_once(turn, UMPIRE, verdict))
            corrected |= bool(corrections)
            if any(order.EXPLAINED for order in corrections):
                touched |= turn.touched
        if corrected:
            turn.record(CorrectionAnnounced())
            turn.record(CorrectionExplained(reason), seen_by=touched)
        turn.run(Step.SURVEY)
    return verdicts


def play_sheets(turn: Turn) -> dict[str, list[Verdict]]:
    """Carry out lines at once, for as long as any seat's next line need not wait."""
    progress = turn.world.progress
    left = {seat: deque(unplayed(turn, seat)) for seat in turn.world.seats}
    verdicts: dict[str, list[Verdict]] = {seat: [] for seat in left}
    known = cache(lambda seat: _known_to(turn, seat))
    is_out_of_turn = cache(lambda seat, line: _is_out_of_turn(known(seat), line))

    def whose_line() -> str | None:
        # An instruction goes first, since it may bear on what the side in play is about to do.
        seats = sorted((seat for seat in left if left[seat]), key=progress.may_act)
        return next(
            (s for s in seats if progress.may_act(s) or is_out_of_turn(s, left[s][0])), None
        )

    while seat := whose_line():
        verdict = _check(known(seat), Reader(known(seat)), left[seat].popleft())
        with turn.caused_by(progress.sheets[seat].entry):
            verdicts[seat].append(_carry_out_at_once(turn, seat, verdict))
            if verdict.order:
                turn.run(Step.SURVEY)
                known.cache_clear()
    return verdicts


def _known_to(turn: Turn, seat: str) -> Turn:
    """Where lines are carried out at once, each has a fresh world, and all share one budget."""
    known = turn.known_to(seat)
    if (Budget, seat) not in turn.scratch:
        turn.scratch[Budget, seat] = budget_of(known)
    known.scratch[Budget] = turn.scratch[Budget, seat]
    return known


def _is_out_of_turn(known: Turn, line: Line) -> bool:
    try:
        return all(clause.order.OUT_OF_TURN for clause in Reader(known).read_all(line.text))
    except Refusal:
        return False


def unplayed(turn: Turn, seat: str) -> list[Line]:
    sheet = turn.world.progress.sheets.get(seat)
    return [line for line in _lines(turn, sheet.text) if line.number > sheet.done] if sheet else []


def _lines(turn: Turn, text: str) -> list[Line]:
    return lines_of(text, seats=[*turn.world.seats, *turn.world.sides])


def _put_by(turn: Turn, seat: str) -> list[Verdict]:
    """Lines sent ahead of the seat's player turn can be judged only when it comes."""
    reader, verdicts = Reader(turn.known_to(seat)), []
    for line in unplayed(turn, seat):
        warnings = ["this is kept until your player turn, and judged then"]
        try:
            reader.read_all(line.text)
        except Refusal as refusal:
            warnings.append(f"as things stand it would be refused: {refusal}")
        verdicts.append(Verdict(line, None, warnings=tuple(warnings)))
    return verdicts


def _reread(turn: Turn, seat: str) -> list[tuple[Verdict, int]]:
    """Check a sheet again, if the umpire or an arrival has changed things since it was sent."""
    sheet = turn.world.progress.sheets.get(seat) or Sheet("", 0)
    entry, as_sent = turn.memo.get((Draft, seat), (None, []))
    if entry == sheet.entry:
        return list(as_sent)
    draft = Draft(turn, seat)
    verdicts = [
        Verdict(line, None, sheet.refused[line.number])
        if line.number in sheet.refused
        else draft.add(line)
        for line in lines_of(sheet.text, sheet.refused)
    ]
    return draft.postponed + [(verdict, sheet.entry) for verdict in verdicts]


def _check(turn: Turn, reader: Reader, line: Line) -> Verdict:
    try:
        clauses = read_and_check(turn, reader, line.text)
    except Refusal as refusal:
        understood, is_prose = (
            not isinstance(refusal, NotUnderstood),
            isinstance(refusal, NotAnOrder),
        )
        return Verdict(line, None, str(refusal), understood=understood, is_prose=is_prose)
    return Verdict(line, clauses[0].order, "", tuple(dict.fromkeys(turn.warnings)), True, clauses)


def _carry_out_at_once(turn: Turn, author: str, verdict: Verdict) -> Verdict:
    """Dice fall between one order and the next, so each is checked as the last left things."""
    _carry_out(turn, author, verdict._replace(clauses=verdict.clauses[:1]))
    for done, clause in enumerate(verdict.clauses[1:], 1):
        turn.run(Step.SURVEY)
        known = turn if author == UMPIRE else _known_to(turn, author)
        try:
            if not (
                author == UMPIRE or clause.order.OUT_OF_TURN or turn.world.progress.may_act(author)
            ):
                raise Refusal("your player turn is over")
            check_clauses(known, (clause,))
        except Refusal as refusal:
            reason = f'the line was carried out as far as "{clause.reading}": {refusal}'
            _carry_out(turn, author, Verdict(verdict.line, None, reason))
            return verdict._replace(
                clauses=verdict.clauses[:done], warnings=(*verdict.warnings, reason)
            )
        _carry_out(
            turn, author, verdict._replace(clauses=(clause,), warnings=tuple(known.warnings))
        )
    return verdict


def _carry_out(turn: Turn, author: str, verdict: Verdict) -> None:
    line, warnings = verdict.line, verdict.warnings
    if not verdict.clauses:
        turn.record(OrderRefused(author, line.number, line.text, verdict.reason))
    for clause in verdict.clauses:
        data = {"order": clause.order.VERB, **plain(clause.order)}
        given = turn.record(OrderGiven(author, line.number, line.text, data, warnings))
        turn.author, warnings = author, ()
        with turn.caused_by(given):
            for order in clause.orders:
                obey(turn, _unmasked(turn, order))
        turn.author = UMPIRE


def _unmasked(turn: Turn, order: Order) -> Order:
    """The order with the unit behind each sighting that it names."""
    knowledge = turn.world.knowledge.get(turn.author)
    if not (contacts := knowledge and knowledge.contacts):
        return order
    targets = {
        name: contacts[getattr(order, name)]
        for name, field in fields_of(type(order)).items()
        if field.shape.slot is Slot.TARGET and getattr(order, name) in contacts
    }
    return structs.replace(order, **targets)
