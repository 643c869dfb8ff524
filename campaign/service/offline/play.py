"""Playing a campaign in memory, from an orders file and with bots."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count, pairwise
from typing import NamedTuple

from campaign.errors import Refusal
from campaign.kernel.dice import DiceSource, Script, SecretDice
from campaign.kernel.events import Entry
from campaign.kernel.order import Order
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import UMPIRE, Scenario
from campaign.orders.bots import Strategy, follow_advice, write_orders
from campaign.orders.events import OrderRefused, Origin
from campaign.orders.execution import Verdict, unplayed
from campaign.orders.file import Section
from campaign.orders.lines import Line as Written
from campaign.orders.lines import readings
from campaign.orders.phrases import spell
from campaign.orders.reader import Reader
from campaign.record.chain import EventLine
from campaign.record.forks import Start
from campaign.record.game import Game
from campaign.rules.base.terms.fighting import Result, Settle
from campaign.rules.base.terms.turns import EndTurn
from campaign.views.viewpoint import Viewpoint

DEFAULT_SEED = "sutler"
BOT_TURNS = 100
"""How long bots play a campaign whose calendar has no end."""

_BOT_LOOKS = 3
_FILE, _BOT = Origin("file"), Origin("bot")


class Judged(NamedTuple):
    """The verdict on a line of the orders file, which it knows by its number there."""

    turn: int
    author: str
    verdict: Verdict


@dataclass
class Play:
    scenario: Scenario
    sections: Sequence[Section] = ()
    bots: bool = False
    seed: str = DEFAULT_SEED
    script: Script = field(default_factory=dict)
    start: Start | None = None
    """For a fork, which goes on from there. `scenario` is then its scenario."""
    strategies: Mapping[str, Strategy] = field(default_factory=dict)
    """By seat: how its bot plays, if not as the rules advise."""

    def __post_init__(self) -> None:
        self.lines: list[EventLine] = []
        self.entries: list[Entry] = []
        """Those of the latest turn."""
        self.judged: list[Judged] = []
        self._sent: dict[str, Section] = {}
        """Where sides take turns: each seat's latest submission, of which lines may be kept."""
        self.stranded: list[Judged] = []
        """Results for battles that never came about."""
        # With the same seed, a fork still has other dice than its parent.
        parent = f"/{self.start.fork.receipt}" if self.start else ""
        secret = sha256(f"secret/{self.seed}{parent}".encode(errors="replace")).hexdigest()
        name = sha256(f"campaign/{secret}".encode()).hexdigest()[:16]
        self.game = self._begin(name, SecretDice(secret, self.script))

    @property
    def last_turn(self) -> int:
        """How far to play if nobody says."""
        written = max((section.turn for section in self.sections), default=0)
        if self.bots:
            return self.scenario.calendar.turns or max(written, self._first_turn + BOT_TURNS)
        return max(written, self._first_turn)

    @property
    def _first_turn(self) -> int:
        return self.game.campaign.first_turn

    def turns(self, last: int | None = None) -> Iterator[int]:
        """Play turn after turn, until the last, or the end, or a battle with no result."""
        last = self.last_turn if last is None else last
        while self.game.phase in (Phase.BETWEEN, Phase.OPEN) and self.game.world.completed < last:
            self._play_turn()
            yield self.game.world.turn

    def view(self, reader: str = UMPIRE) -> Viewpoint:
        return Viewpoint(self.game.world, reader, self.entries)

    def finish(self) -> list[EventLine]:
        """The whole record, with every seed in it."""
        if not self.game.world.ended:
            self.game.disclose()
        return self.lines

    def _begin(self, name: str, dice: DiceSource) -> Game:
        return Game.create(name, self.start or self.scenario, dice, self._keep, self.script)

    def _keep(self, line: EventLine, entry: Entry) -> None:
        self.lines.append(line)
        self.entries.append(entry)
        if isinstance(event := entry.event, OrderRefused) and event.seat in self._sent:
            self._judge_late(self._sent[event.seat], event)

    def _judge_late(self, section: Section, refusal: OrderRefused) -> None:
        verdict = Verdict(section.lines_by_number()[refusal.line], None, refusal.reason)
        self.judged.append(Judged(section.turn, section.author, verdict))

    def _play_turn(self) -> None:
        game, self.entries, self._sent = self.game, [], {}
        if game.phase is Phase.BETWEEN:
            game.open()
        sections = [section for section in self.sections if section.turn == game.world.turn]
        results = [section for section in sections if self._holds_results(section)]
        early = [section for section in sections if section not in results]
        bots = [s for s in game.world.seats if self.bots and all(s != w.author for w in sections)]
        if game.world.progress.player_turn:
            self._take_turns(early, bots)
        else:
            self._write(early if game.rules.sequence.at_once else _one_a_seat(early), bots)
        self._keep_for_the_table(results)
        game.close()
        game.resolve()
        if results:
            self._enter_results(_joined(results))

    def _enter_results(self, results: Section) -> None:
        if self.game.phase is Phase.WAITING:
            self._enter(results)
        else:
            reason = "no battle in this turn was waiting for a result"
            verdicts = (Verdict(line, None, reason) for line in results.lines)
            self.stranded += [Judged(results.turn, UMPIRE, verdict) for verdict in verdicts]
        if self.game.phase is Phase.CLOSED:
            self.game.resolve()

    def _enter(self, section: Section) -> None:
        if section.author not in (UMPIRE, *self.game.world.seats):
            reason = f"there is no seat {section.author} yet"
            refused = (Verdict(line, None, reason) for line in section.lines)
            self.stranded += [Judged(section.turn, section.author, it) for it in refused]
            return
        if section.author == UMPIRE:
            verdicts = self.game.rule(section.text, section.reason, _FILE)
        else:
            verdicts = self.game.submit(section.author, section.text, _FILE).verdicts
        written = section.lines_by_number()
        self.judged += [
            Judged(section.turn, section.author, v._replace(line=written[v.line.number]))
            for v in verdicts
        ]

    def _write(self, sections: Iterable[Section], bots: list[str]) -> None:
        for section in sections:
            self._enter(section)
        for seat in bots:
            self._let_bot_write(seat, 0)

    def _take_turns(self, sections: list[Section], bots: list[str]) -> None:
        self._send_in_order(sections)
        game, goes = self.game, count()
        while not game.is_ready and (player_turn := game.world.progress.player_turn):
            seat = player_turn.seats[0]
            # A bot looks at the board again, to follow up what its first orders won.
            for _ in range(_BOT_LOOKS if seat in bots else 0):
                self._let_bot_write(seat, next(goes))
            game.submit(seat, spell(EndTurn()), _BOT if seat in bots else _FILE)

    def _send_in_order(self, sections: list[Section]) -> None:
        left_open = _left_open(sections)
        for section in sections:
            self._send(section)
            # Standing instructions that were sent out of turn cost no player turn.
            seat = section.author
            is_in_play = self.game.world.progress.may_act(seat) or self._kept(seat)
            if is_in_play and section in left_open and EndTurn() not in self._orders_in(section):
                ending = Written(section.heading_line, spell(EndTurn()))
                self._send(replace(section, lines=[ending]))

    def _send(self, section: Section) -> None:
        """A submission replaces the lines that are kept, so it takes them along."""
        whole = replace(section, lines=self._kept(section.author) + section.lines)
        self._sent.pop(section.author, None)
        self._enter(whole)
        if section.author != UMPIRE:
            self._sent[section.author] = whole

    def _kept(self, seat: str) -> list[Written]:
        kept = unplayed(self.game.turn(), seat)
        written = self._sent[seat].lines_by_number() if kept else {}
        return [written[line.number] for line in kept]

    def _let_bot_write(self, seat: str, go: int) -> None:
        strategy = self.strategies.get(seat, follow_advice)
        if text := write_orders(self.game.turn(), seat, self.seed, go, strategy):
            self.game.submit(seat, text, _BOT)

    def _keep_for_the_table(self, results: list[Section]) -> None:
        """A battle whose result is in the file is not rolled for, even in automatic mode."""
        orders = (order for section in results for order in self._orders_in(section))
        places = [order.place for order in orders if isinstance(order, Result)]
        if text := "\n".join(spell(Settle(place, "at table")) for place in places):
            self.game.rule(text, "its result is in the orders file", _FILE)

    def _holds_results(self, section: Section) -> bool:
        """A result with a slip in it is known by its first words."""
        if section.author != UMPIRE:
            return False
        texts = (text.lower() for line in section.lines for text in readings(line.text))
        is_headed = any(text.split()[:2] == ["result", "at"] for text in texts)
        return is_headed or any(isinstance(order, Result) for order in self._orders_in(section))

    def _orders_in(self, section: Section) -> list[Order]:
        """Those that can be read as things stand. The rest are refused when their time comes."""
        reader, orders = Reader(self.game.turn().known_to(section.author)), list[Order]()
        for line in section.lines:
            with suppress(Refusal):
                orders += [clause.order for clause in reader.read_all(line.text)]
        return orders


def _left_open(sections: list[Section]) -> list[Section]:
    """Those whose player turn ends only because another seat's heading begins, or none does."""
    seats = [section for section in sections if section.author != UMPIRE]
    goes_on = [one for one, then in pairwise(seats) if one.author == then.author]
    return [section for section in seats if section not in goes_on and not _ends_turn(section)]


def _ends_turn(section: Section) -> bool:
    texts = (text.lower() for line in section.lines for text in readings(line.text))
    return any(text in EndTurn.PHRASES for text in texts)


def _joined(sections: list[Section]) -> Section:
    first, lines = sections[0], [line for section in sections for line in section.lines]
    return Section(first.turn, first.author, first.heading_line, lines, first.reason)


def _one_a_seat(sections: list[Section]) -> Iterator[Section]:
    """Written orders replace earlier ones, so a seat's sections go in together, with its last."""
    for section in sections:
        same = [other for other in sections if other.author == section.author]
        if section.author == UMPIRE:
            yield section
        elif section is same[-1]:
            yield _joined(same)
