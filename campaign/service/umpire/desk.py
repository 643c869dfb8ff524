"""The umpire's desk. The same phrases serve the API, the command line and the umpire's letters.

Those that run the campaign go to `AdminCommands`. The rest go to the rules, and on the record.
"""

import re
from dataclasses import dataclass, field

from campaign.errors import BadInput, NotFound, Refusal, WrongPhase
from campaign.orders.budget import PAST_THE_LIMIT, Meter
from campaign.orders.events import CorrectionExplained
from campaign.orders.execution import Verdict
from campaign.orders.lines import Line, checked, lines_of
from campaign.orders.reader import Reader
from campaign.rules.base.terms.fighting import Result
from campaign.service.commands.amend import PROSE, is_order, is_prose
from campaign.service.host import Host, UnitOfWork
from campaign.service.umpire.admin import HELD_BACK, PHRASES, AdminCommands, Handler, action_of
from campaign.text.names import Names
from campaign.text.prose import listed

_LIKE_A_VERB = 80
_BUDGETS = 3
"""How many sheets' worth of checking one request may cause, as `for SEAT: ORDER` does."""
_STEPS_OF_AN_ACTION = 500


@dataclass
class Desk:
    admin: AdminCommands
    verdicts: list[Verdict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the phrases had to say in reply."""

    @property
    def game(self) -> UnitOfWork:
        return self.admin.game

    @property
    def _has_a_refusal(self) -> bool:
        return any(verdict.reason not in ("", PROSE) for verdict in self.verdicts)

    def attend(self, text: str) -> "Desk":
        batch: list[Line] = []
        lines = lines_of(checked(text))
        with Meter() as meter:
            reader = Reader(self.game.turn())
            for line in lines:
                if action := action_of(line):
                    self._rule(batch)
                    batch = []
                if meter.steps > reader.budget.limit * _BUDGETS:
                    self.verdicts.append(Verdict(line, None, PAST_THE_LIMIT))
                elif action:
                    self._act(line, *action)
                    meter.add(_STEPS_OF_AN_ACTION)
                    reader = Reader(self.game.turn())
                elif self._must_stay_off_the_record(reader, line):
                    self.verdicts.append(_with_a_hint(Verdict(line, None, PROSE, understood=False)))
                else:
                    batch.append(line)
            self._rule(batch)
        self.verdicts.sort(key=lambda verdict: verdict.line.number)
        return self

    def _must_stay_off_the_record(self, reader: Reader, line: Line) -> bool:
        if "@" in line.text:
            return not is_order(reader, line)
        return self.admin.channel == "mail" and is_prose(reader, line)

    def _rule(self, lines: list[Line]) -> None:
        early = self._premature_results(lines)
        self.verdicts += [Verdict(line, None, HELD_BACK) for line in early]
        if not (lines := [line for line in lines if line not in early]):
            return
        text, before = "\n".join(line.text for line in lines), len(self.game.lines)
        verdicts = self.game.rule(
            text, self.admin.reason, self.admin.host.origin(self.admin.channel)
        )
        self.verdicts += [
            _with_a_hint(v._replace(line=line)) for v, line in zip(verdicts, lines, strict=True)
        ]
        explained = (it for it in self.game.lines[before:] if it.type == CorrectionExplained.TYPE)
        if self.game.world.fogged and (readers := next((it.seen for it in explained), ())):
            tense = "will be" if self.game.world.timetable.held else "has been"
            self.notes.append(f"Your reason {tense} given to {listed(readers)}.")

    def _premature_results(self, lines: list[Line]) -> set[Line]:
        """A result closes its battle, so that a loss with a slip in it could not be sent again."""
        if self.admin.channel == "http" or not lines:
            return set()  # A program is promised that each line stands by itself.
        reader = Reader(self.game.turn())
        is_sound = not self._has_a_refusal and all(is_order(reader, line) for line in lines)
        return set() if is_sound else {line for line in lines if _is_a_result(reader, line)}

    def _act(self, line: Line, handler: Handler, words: tuple[str | None, ...]) -> None:
        self.admin.follows_a_refusal = self._has_a_refusal
        try:
            self.notes += filter(None, [handler(self.admin, *words)])
            self.verdicts.append(Verdict(line, None))
        except (BadInput, NotFound, WrongPhase) as error:
            self.verdicts.append(Verdict(line, None, str(error)))


def _is_a_result(reader: Reader, line: Line) -> bool:
    try:
        return any(isinstance(clause.order, Result) for clause in reader.read_all(line.text))
    except Refusal:
        return False


def _with_a_hint(verdict: Verdict) -> Verdict:
    """The rules know nothing of the desk's own phrases, and would suggest one of theirs."""
    if not verdict.reason.startswith(PROSE) or "did you mean" in verdict.reason:
        return verdict
    usages = {re.split(r"\W", usage)[0]: usage for usage, _, _ in PHRASES if ":" not in usage}
    verb = Names("phrase", usages).closest(verdict.line.text.split()[0][:20], _LIKE_A_VERB)
    return verdict._replace(reason=f'{PROSE}; write "{usages[verb]}"') if verb else verdict


def attend_desk(host: Host, name: str, text: str, reason: str, channel: str) -> Desk:
    return host.change(
        name, lambda game: Desk(AdminCommands(host, game, reason, channel)).attend(text)
    )
