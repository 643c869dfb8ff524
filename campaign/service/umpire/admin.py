"""The umpire's phrases that run a campaign, as against those that change its world."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from msgspec import structs

from campaign.errors import BadInput, StoreError, WrongPhase
from campaign.kernel.lifecycle.announcements import ClockStopped, ScheduleSet
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import UMPIRE
from campaign.mail.addresses import read_address
from campaign.orders.lines import Line, readings
from campaign.record.game import standing
from campaign.service.commands.amend import amend
from campaign.service.commands.players import dismiss, erase, replace
from campaign.service.host import Host, UnitOfWork
from campaign.service.scheduling import deadlines, turns
from campaign.service.scheduling.schedules import (
    next_deadline,
    read_duration,
    read_schedule,
    read_time,
)
from campaign.service.umpire.overview import in_words, overview
from campaign.service.umpire.rewind import rewind
from campaign.store.scrubbing import request_scrub, scrub_if_requested
from campaign.text.names import Names

Handler = Callable[..., str | None]

PHRASES: list[tuple[str, re.Pattern[str], Handler]] = []
_LONGEST, _LONGEST_WITHOUT_TEXT = 4000, 500
HELD_BACK = "it waits, since another line was refused; send it again with just that line, mended"
_SEAT_TAKEN_BACK = 'is a seat no longer. If you add it again, "replace" invites its player afresh.'
_NOT_YET_SCRUBBED = (
    "The address is deleted, but is still in the database's files, since a backup is reading them. "
    "The server will clear it from them when that is done. The backup itself will hold it."
)


def _phrase(usage: str, pattern: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        PHRASES.append((usage, re.compile(pattern, re.IGNORECASE), handler))
        return handler

    return register


@dataclass(eq=False)
class AdminCommands:
    host: Host
    game: UnitOfWork
    reason: str
    channel: str
    in_turn: int | None = None
    """For a letter: the turn that was in hand when the one that it answers was written."""
    follows_a_refusal: bool = False
    tokens: dict[str, str] = field(default_factory=dict)
    """The new token of each seat that has been replaced."""
    late_notes: list[str] = field(default_factory=list)
    """What can be said only once the command has been stored."""

    def _turn_meant(self, written: str | None) -> int:
        """For a step that only a rewind could take back."""
        if self.follows_a_refusal:
            raise BadInput(HELD_BACK)
        turn = self.game.world.turn
        if written is None and self.in_turn not in (None, turn):
            raise WrongPhase(
                f"this answers a letter of turn {self.in_turn}, but {standing(self.game.world)}. "
                f'If you mean that one, add "turn {turn}"'
            )
        return int(written or turn)

    def _seat(self, name: str, *others: str) -> str:
        return Names("seat", [*self.game.world.seats, *others]).need(name, BadInput)

    def _time(self, start: datetime, length: str | None, time: str | None) -> datetime:
        if length:
            return start + timedelta(seconds=read_duration(length))
        return read_time(str(time), self.game.world.timetable.schedule.zone, self.host.clock())

    def _need_an_open_turn(self) -> None:
        if self.game.phase is not Phase.OPEN:
            raise WrongPhase(standing(self.game.world))

    def _refuse_in_a_fork(self) -> None:
        """Any player can become the umpire of a fork, and must not gain the host's mail by it."""
        if self.game.campaign.fork:
            raise BadInput("a fork keeps no schedule and sends no mail")

    @_phrase("reason: TEXT", r"reason ?: ?(.+)")
    def _give_reason(self, reason: str) -> None:
        self.reason = reason

    @_phrase("status", "status")
    def _status(self) -> str:
        return in_words(overview(self.host, self.game))

    @_phrase("for SEAT: ORDER", r"(?s)for ([^:]+?) ?: ?(.+)")
    def _write_for(self, name: str, order: str) -> None:
        self._need_an_open_turn()
        verdicts, _ = amend(self.game, self._seat(name), [Line(1, order)], self.host.origin(UMPIRE))
        if refusals := [verdict.reason for verdict in verdicts if verdict.reason]:
            raise BadInput(refusals[0])

    @_phrase("resolve [turn N]", r"resolve(?: turn ([0-9]{1,9}))?")
    def _resolve(self, turn: str | None) -> None:
        turns.close(self.game, self._turn_meant(turn))

    @_phrase("publish [turn N]", r"publish(?: turn ([0-9]{1,9}))?")
    def _publish(self, turn: str | None) -> None:
        turns.publish(self.game, self._turn_meant(turn), self.host.clock())

    @_phrase(
        "rewind turn N [without results]", r"rewind (?:to )?turn ([0-9]{1,9})( without results)?"
    )
    def _rewind(self, turn: str, without_results: str | None) -> str:
        was_held, seats = self.game.world.timetable.held, [*self.game.world.seats]
        rewind(self.host, self.game, int(turn), self.reason, not without_results)
        if was_held:  # The reason may tell of a turn that no seat saw, and later phrases show it.
            self.reason = "the turn is to be played again"
        for seat in (gone := [seat for seat in seats if seat not in self.game.world.seats]):
            dismiss(self.game, seat)
        return "\n".join(f"{seat} {_SEAT_TAKEN_BACK}" for seat in gone)

    @_phrase("extend by LENGTH | to TIME", r"extend (?:the )?(?:deadline )?(?:by (.+)|to (.+))")
    def _extend(self, length: str | None, time: str | None) -> None:
        self._need_an_open_turn()
        now = self.host.clock()
        deadline = self._time(max(self.game.world.timetable.deadline or now, now), length, time)
        deadlines.move_deadline(self.game, now, deadline, "umpire", self.reason)

    @_phrase("pause for LENGTH | until TIME", r"pause(?: for (.+)| until (.+))?")
    def _pause(self, length: str | None, time: str | None) -> None:
        if not (length or time):
            raise BadInput('a pause needs an end: write "pause for 2 weeks"')
        until = self._time(self.host.clock(), length, time)
        self.game.announce(
            ClockStopped(self.reason, until, self.game.world.timetable.schedule.zone)
        )

    @_phrase("resume", "resume")
    def _resume(self) -> None:
        if self.game.phase is Phase.PAUSED:
            self.game.resume()
        elif self.game.world.timetable.pause:
            deadlines.restart_clock(self.game, self.host.clock())
        else:
            raise WrongPhase("the campaign is not paused")

    @_phrase(
        "schedule every LENGTH | cron LINE [in ZONE] | none",
        r"schedule (?:every (.+)|cron (.+?)(?: in (\S+))?|none)",
    )
    def _reschedule(self, every: str | None, cron: str | None, zone: str | None) -> None:
        self._refuse_in_a_fork()
        old, now = self.game.world.timetable.schedule, self.host.clock()
        given = {"every": every, "cron": cron and cron.strip("\"'"), "zone": zone or old.zone}
        new = read_schedule({key: value for key, value in given.items() if value}, now)
        schedule = structs.replace(old, every=new.every, cron=new.cron, zone=new.zone)
        self.game.announce(ScheduleSet(schedule))
        if self.game.phase is Phase.OPEN:
            deadline = next_deadline(schedule, now) if schedule.has_deadlines else None
            deadlines.move_deadline(self.game, now, deadline, "umpire", self.reason)

    @_phrase("replace SEAT [with ADDRESS]", r"replace (.+?)(?: with ([^@]*+@.*[^.]))?")
    def _replace(self, name: str, address: str | None) -> str | None:
        seat = self._seat(name, UMPIRE)
        if address:
            self._refuse_in_a_fork()
        token = replace(self.host, self.game, seat, address and read_address(address))
        self.tokens[seat], link = token, self.host.link(self.game.campaign.id, token)
        note = f"The link of {seat} is {link}\nThe new token of {seat} is {token}"
        return None if self.channel == "mail" else note

    @_phrase("erase SEAT | ADDRESS", r"erase (.*[^.])")
    def _erase(self, who: str) -> None:
        players = self.host.players.of(self.game.campaign.id)
        if "@" in who:
            address = read_address(who)
            seats = [
                s for s, player in players.items() if player.address.lower() == address.lower()
            ]
        else:
            seats = [self._seat(who, UMPIRE)]
            address = players[seats[0]].address if seats[0] in players else "@"
        for seat in (None, *seats):
            erase(self.game, seat, address)
        # A scrub stops every writer for a while, and a fork has never held an address.
        if not self.game.campaign.fork and self._scrub not in self.game.afterwards:
            self.game.alongside.append(request_scrub())
            self.game.afterwards.append(self._scrub)

    def _scrub(self) -> None:
        with suppress(StoreError):
            if scrub_if_requested(self.host.database):
                return
        self.late_notes.append(_NOT_YET_SCRUBBED)


def action_of(line: Line) -> tuple[Handler, tuple[str | None, ...]] | None:
    # Free text is taken as it is written, and anything else without its comment and full stop.
    texts = [re.sub(r"[^\S\n]+", " ", text) for text in readings(line.text[:_LONGEST])]
    short = [text for text in reversed(texts) if len(text) <= _LONGEST_WITHOUT_TEXT]
    for usage, pattern, handler in PHRASES:
        for text in texts if ":" in usage else short:
            if match := pattern.fullmatch(text):
                return handler, match.groups()
    return None
