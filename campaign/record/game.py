"""The commands of a campaign. Each checks the phase, and adds its events to the record."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

from campaign.errors import WrongPhase
from campaign.kernel.dice import DiceSource, Script
from campaign.kernel.events import Entry, Event
from campaign.kernel.lifecycle import turn_loop
from campaign.kernel.lifecycle.announcements import Announcement
from campaign.kernel.lifecycle.events import (
    CampaignCreated,
    CampaignPaused,
    RulesRevised,
    SecretDisclosed,
    TurnFailed,
    TurnOpened,
    TurnResumed,
)
from campaign.kernel.lifecycle.rewind import TurnRewound, rewind
from campaign.kernel.rulebook import Rulebook
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.orders import execution
from campaign.orders.events import Origin
from campaign.orders.execution import Verdict
from campaign.orders.lines import checked
from campaign.record import chain
from campaign.record.aggregate import Campaign
from campaign.record.chain import EventLine
from campaign.record.forks import Start
from campaign.release import RELEASE
from campaign.rules.registry import rulebook

MOST_FAILURES = 3

Sink = Callable[[EventLine, Entry], None]
"""Is handed each new event, as it is stored and as it is applied."""


class Acknowledgement(NamedTuple):
    verdicts: list[Verdict]
    digest: str


class Game:
    """A campaign, with the rules and the dice that it takes to play on."""

    def __init__(self, campaign: Campaign, dice_source: DiceSource, sink: Sink) -> None:
        self.campaign = campaign
        self._rules: tuple[Scenario, Rulebook] | None = None
        self._dice_source = dice_source
        self._sink = sink
        self._memo: dict[object, Any] = {}

    @classmethod
    def create(
        cls,
        name: str,
        start: Scenario | Start,
        dice_source: DiceSource,
        sink: Sink,
        script: Script | None = None,
    ) -> Self:
        scenario, fork, situation = start if isinstance(start, Start) else (start, None, None)
        rules = rulebook(scenario)
        created = CampaignCreated(
            name,
            RELEASE,
            rules.versions,
            scenario,
            rules.fogged,
            dict(script or {}),
            fork,
            situation,
        )
        head, turn = chain.link("", chain.header(created)), fork.turn if fork else 0
        line = chain.next_line(head, 1, turn, created, None, ())
        entry = chain.entry_of(line)
        sink(line, entry)
        game = cls(Campaign.created(entry), dice_source, sink)
        game.set_up()
        return game

    @property
    def world(self) -> World:
        return self.campaign.world

    @property
    def rules(self) -> Rulebook:
        """They follow the scenario, which the umpire can amend."""
        scenario = self.campaign.world.scenario
        if self._rules is None or self._rules[0] is not scenario:
            self._rules = scenario, rulebook(scenario)
        return self._rules[1]

    @property
    def phase(self) -> Phase:
        return self.world.progress.phase

    def turn(self) -> Turn:
        return Turn(self.world, self.rules, self._dice_source, self._append, self._memo)

    def set_up(self) -> None:
        turn_loop.set_up(self.turn(), is_fork=self.campaign.fork is not None)

    def open(self) -> None:
        turn_loop.open_turn(self._command(Phase.BETWEEN))

    def submit(self, seat: str, text: str, origin: Origin, salt: str = "") -> Acknowledgement:
        text = checked(text)
        submitted, verdicts = execution.submit(self._command(Phase.OPEN), seat, text, salt, origin)
        return Acknowledgement(verdicts, submitted.digest(self.campaign.id, self.world.turn))

    def rule(self, text: str, reason: str, origin: Origin) -> list[Verdict]:
        text = checked(text)
        in_review = [Phase.BETWEEN] if self.world.timetable.held else []
        turn = self._command(Phase.OPEN, Phase.WAITING, Phase.PAUSED, *in_review)
        verdicts = execution.rule(turn, text, reason, origin)
        is_settled = self.phase is Phase.WAITING and not self.world.progress.waiting
        if is_settled or (self.world.ended and self.phase is not Phase.OPEN):
            turn.record(TurnResumed())
        return verdicts

    @property
    def idle_seats(self) -> set[str]:
        """Those whose units are all gone, or not yet due. To others they seem prompt players."""
        turn, units = self.world.turn, self.world.units.values()
        active = {u.seat for u in units if u.in_play or (u.arrives or turn + 1) <= turn}
        return {unit.seat for unit in units if unit.seat and unit.seat not in active}

    @property
    def is_ready(self) -> bool:
        """Whether the open turn has nothing more to wait for."""
        ready = self.world.progress.ready
        all_done = bool(ready) and self.idle_seats.union(ready) >= self.world.seats.keys()
        schedule, paused = self.world.timetable.schedule, self.world.timetable.pause
        may_close = self.rules.sequence.at_once or (schedule.has_deadlines and schedule.early)
        return self.phase is Phase.OPEN and (
            self.world.ended or (all_done and may_close and not paused)
        )

    def close(self) -> None:
        turn_loop.close_turn(self._command(Phase.OPEN))

    def resolve(self) -> None:
        turn_loop.resolve_turn(self._command(Phase.CLOSED))

    def note_failure(self) -> None:
        turn = self._command(Phase.CLOSED)
        with turn.caused_by(turn.record(TurnFailed())):
            if self.world.progress.failures >= MOST_FAILURES:
                why = f"turn {self.world.turn} could not be resolved in {MOST_FAILURES} tries"
                turn.record(CampaignPaused(why))

    def resume(self) -> None:
        self._command(Phase.PAUSED).record(TurnResumed())

    def announce(self, announcement: Announcement) -> None:
        self._command(*Phase).record(announcement)

    def publish(self) -> None:
        if not self.world.timetable.held:
            raise WrongPhase(f"no turn is held for review: {standing(self.world)}")
        turn_loop.publish_turn(self._command(*Phase))

    def rewind(self, then: World, reason: str, keeps_results: bool) -> None:
        """`then` is this campaign's world at an earlier moment, when a turn was open."""
        if self.world.ended:
            raise WrongPhase("the campaign has ended, and its secret is out: fork it instead")
        rewind(self._command(*Phase), then, reason, keeps_results)

    def disclose(self) -> None:
        """Put the secret on the record of a game that will go no further."""
        self.turn().record(SecretDisclosed(self._dice_source.secret()))

    def _command(self, *phases: Phase) -> Turn:
        if self.phase not in phases:
            raise WrongPhase(standing(self.world))
        turn = self.turn()
        self._note_versions(turn)
        return turn

    def _note_versions(self, turn: Turn) -> None:
        if self.campaign.versions != self.rules.versions:
            turn.record(RulesRevised(RELEASE, self.rules.versions))

    def _turn_of(self, event: Event) -> int:
        if type(event) is TurnOpened or type(event) is TurnRewound:
            return event.turn
        return self.campaign.world.turn

    def _append(self, event: Event, cause: int | None, seen: tuple[str, ...]) -> None:
        n = self.campaign.world.entry + 1
        self.campaign.apply(self._written(n, self._turn_of(event), event, cause, seen))

    def _written(
        self, n: int, turn: int, event: Event, cause: int | None, seen: tuple[str, ...]
    ) -> Entry:
        """What is applied is what was written down, so live play cannot differ from replay."""
        line = chain.next_line(self.campaign.head, n, turn, event, cause, seen)
        entry = chain.entry_of(line)
        self._sink(line, entry)
        return entry


def standing(world: World) -> str:
    """Where the campaign stands, for one who asked for something at the wrong time."""
    if world.timetable.held:
        return f"turn {world.turn} is held for the umpire's review"
    return {
        Phase.BETWEEN: f"turn {world.turn} has ended",
        Phase.OPEN: f"turn {world.turn} is open",
        Phase.CLOSED: f"turn {world.turn} has closed and is being resolved",
        Phase.WAITING: f"turn {world.turn} has closed and waits for a result from the table",
        Phase.PAUSED: f"the campaign is paused in turn {world.turn}",
        Phase.ENDED: "the campaign has ended",
    }[world.progress.phase]
