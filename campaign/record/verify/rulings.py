"""The rulings: each command, given again to the rules, yields the events that follow it."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

import msgspec

from campaign.errors import BadInput, WrongPhase
from campaign.kernel.codec import canonical, decode, plain
from campaign.kernel.dice import DiceRolled, Throw
from campaign.kernel.events import Entry, Event
from campaign.kernel.lifecycle import events as lifecycle
from campaign.kernel.lifecycle.announcements import Announcement
from campaign.kernel.lifecycle.rewind import TurnRewound
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.orders.events import OrderGiven, OrdersSubmitted, Origin, UmpireRuled
from campaign.record import archive, chain
from campaign.record.aggregate import Campaign
from campaign.record.game import Game
from campaign.record.verify.findings import Flaw, RulingsFinding
from campaign.record.verify.versions import ChangedRules
from campaign.text.prose import counted, listed

_IMPOSSIBLE = (BadInput, WrongPhase, msgspec.MsgspecError, *archive.DAMAGE)


def check_rulings(lines: Iterable[chain.EventLine], marks: Container[int]) -> RulingsFinding:
    """`marks` are the events that rewinds go back to."""
    record = _Record(lines)
    try:
        return _Recheck(record, marks).run()
    except Flaw as flaw:
        return RulingsFinding("failed", flaw.finding.detail, flaw.finding.event)
    except _IMPOSSIBLE as error:
        n = record.taken + 1
        return RulingsFinding("failed", f"event {n}: this cannot have happened here: {error}", n)


class _Record:
    """The events that are still to come. It stands in for the dice."""

    def __init__(self, lines: Iterable[chain.EventLine]) -> None:
        self._entries: Iterator[Entry] = map(chain.entry_of, lines)
        self._next: list[Entry] = []
        self.taken = 0

    @property
    def next(self) -> Entry | None:
        if not self._next and (entry := next(self._entries, None)):
            self._next.append(entry)
        return self._next[0] if self._next else None

    def take(self) -> Entry:
        assert self.next is not None
        self.taken = self.next.n
        return self._next.pop()

    def upcoming(self, due: str) -> Entry:
        if self.next is None or due != self.next.event.TYPE:
            found = self.next.event.TYPE if self.next else "nothing"
            raise Flaw(self.taken + 1, f"the rules call for {due} here, but the record has {found}")
        return self.next

    def roll(self, world: World, throw: Throw) -> DiceRolled:
        rolled = self.upcoming(DiceRolled.TYPE).event
        assert isinstance(rolled, DiceRolled)
        found = Throw(rolled.purpose, rolled.subject, rolled.sides, len(rolled.faces))
        if found != throw or rolled.source == "entered":
            what = f"{throw.dice}d{throw.sides} for {throw.purpose} ({throw.subject})"
            raise Flaw(self.taken + 1, f"the rules call for {what} here")
        return rolled

    def commitment(self, turn: int | None, rewinds: int = 0) -> str:
        return self._quoted("commitment")

    def key(self, world: World) -> str:
        return self._quoted("key")

    def nonce(self, turn: int) -> str:
        return self._quoted("nonce")

    def secret(self) -> str:
        return self._quoted("secret")

    def _quoted(self, field: str) -> str:
        return str(getattr(self.next and self.next.event, field, ""))


class _Recheck(Game):
    """A game that writes nothing: each event that it makes must be the next on the record."""

    def __init__(self, record: _Record, marks: Container[int]) -> None:
        assert record.next is not None
        super().__init__(Campaign.created(record.next), record, lambda line, entry: None)
        if self.world.fogged != self.rules.fogged:
            raise Flaw(1, "its rules and its fog disagree")
        record.take()
        self._record, self._marks = record, marks
        self._past: dict[int, World] = {}
        self._changed = ChangedRules(self.rules.versions, self.campaign.versions)

    def run(self) -> RulingsFinding:
        checked, unchecked, suspects = 0, 0, set[str]()
        while entry := self._record.next:
            if self.campaign.version in self._marks and self.phase is Phase.OPEN:
                self._past[self.campaign.version] = self.world.copy()
            if type(entry.event) is lifecycle.RulesRevised:
                self.campaign.apply(self._record.take())
                self._changed = ChangedRules(self.rules.versions, self.campaign.versions)
            elif self._agrees(entry):
                checked += 1
            else:
                unchecked += 1
                suspects |= self._changed.suspects
                self._follow_the_record(entry.n)
        if not unchecked:
            detail = "every outcome follows from the orders, the dice and the rules"
            return RulingsFinding("ok", detail, None, checked)
        detail = (
            f"{checked:,} of {counted(checked + unchecked, 'command')} follow from the rules; "
            f"{unchecked:,} came out otherwise under another version of {listed(sorted(suspects))}"
        )
        return RulingsFinding("unchecked", detail, None, checked, unchecked)

    def turn(self) -> Turn:
        turn = super().turn()
        turn.rules = self._changed.watching(turn.rules) if self._changed.keys else turn.rules
        return turn

    def _note_versions(self, turn: Turn) -> None:
        """The record's own changes of version are followed instead."""

    def _append(self, event: Event, cause: int | None, seen: tuple[str, ...]) -> None:
        found = self._record.upcoming(event.TYPE)
        if difference := _difference(event, found.event):
            raise Flaw(found.n, f"in this {event.TYPE} the rules give {difference}")
        if (self._turn_of(event), cause, seen) != (found.turn, found.cause, found.seen):
            what = "another turn, cause or witnesses"
            raise Flaw(found.n, f"in this {event.TYPE} the rules give {what}")
        self.campaign.apply(found)
        self._record.take()
        self._changed.note_agreement()

    def _agrees(self, first: Entry) -> bool:
        """A difference that no changed rule could explain is raised."""
        command = self._command_of(first)
        self._changed.begin_command()
        try:
            command()
            if (extra := self._record.next) and not self._begins_a_command(extra):
                raise Flaw(extra.n, f"nothing in the rules leads to this {extra.event.TYPE}")
        except (Flaw, *_IMPOSSIBLE):
            if not self._changed.suspects:
                raise
            return False
        return True

    def _follow_the_record(self, first: int) -> None:
        """To the end of the command that began with this event."""
        self._memo.clear()
        while (it := self._record.next) and (it.n == first or not self._begins_a_command(it)):
            self.campaign.apply(it)
            self._record.take()

    def _begins_a_command(self, entry: Entry) -> bool:
        # The last result from the table resumes its turn, within the umpire's command.
        resumes = type(entry.event) is lifecycle.TurnResumed and self.phase is not Phase.PAUSED
        return entry.cause is None and not resumes

    def _command_of(self, first: Entry) -> Callable[[], object]:
        match event := first.event:
            case _ if first.n == 2:
                return self.set_up
            case OrdersSubmitted(seat, text, salt, channel, time):
                return lambda: self.submit(seat, text, Origin(channel, time), salt)
            case UmpireRuled(text, reason, channel, time):
                return lambda: self.rule(text, reason, Origin(channel, time))
            case TurnRewound():
                if event.to not in self._past or self.campaign.is_superseded(event.to):
                    why = f"no turn that still stands was open after event {event.to}"
                    raise Flaw(first.n, why)
                then, reason = self._past[event.to], event.reason or event.private_reason
                return lambda: self.rewind(then, reason, event.keeps_results)
            case Announcement():
                return lambda: self.announce(event)
        commands: dict[type[Event], Callable[[], None]] = {
            lifecycle.TurnOpened: self.open,
            lifecycle.TurnClosed: self.close,
            lifecycle.ResolutionBegun: self.resolve,
            lifecycle.TurnPublished: self.publish,
            lifecycle.TurnFailed: self.note_failure,
            lifecycle.TurnResumed: self.resume,
            lifecycle.SecretDisclosed: self.disclose,
        }
        if type(event) not in commands:
            raise Flaw(first.n, f"nothing in the rules leads to this {event.TYPE}")
        return commands[type(event)]


def _difference(due: Event, found: Event) -> str | None:
    """Both are in today's form, so a field that the record was too old to hold has its default."""
    if due == found or decode(canonical(due), type(due)) == found:
        return None
    ours, theirs = plain(due), plain(found)
    if isinstance(due, OrderGiven):
        ours["order"], theirs["order"] = _written(ours["order"]), _written(theirs["order"])
    for key in (key for key in ours if ours[key] != theirs[key]):
        return f'"{key}": {_short(ours[key])}, not {_short(theirs[key])}'
    return None


def _written(order: dict[str, Any]) -> dict[str, Any]:
    """Without the optional parts that were left out, of which an order may have gained one."""
    return {key: value for key, value in order.items() if value or type(value) is int}


def _short(value: object) -> str:
    return msgspec.json.encode(value).decode()[:80]
