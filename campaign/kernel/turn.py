"""The turn in hand: what a hook is given to read the world, ask other rules, and roll."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from msgspec import Struct, structs

from campaign.kernel.dice import MOST_DICE, DiceRolled, DiceSource, Roll, SecretDice, Throw
from campaign.kernel.events import Caused, Event, Events
from campaign.kernel.lifecycle.events import OptionsSet
from campaign.kernel.rule import Question
from campaign.kernel.rulebook import Rulebook
from campaign.kernel.state.pieces import Piece
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.visibility import known_world

T = TypeVar("T")
Q = TypeVar("Q", bound=Question[Any])

Append = Callable[[Event, int | None, tuple[str, ...]], None]
"""Puts an event on the record, with its cause and its witnesses, and applies it."""

_NO_SECRET = SecretDice("00")


class Turn:
    def __init__(
        self,
        world: World,
        rules: Rulebook,
        dice_source: DiceSource,
        append: Append,
        memo: dict[object, Any] | None = None,
    ) -> None:
        self.world = world
        self.rules = rules
        self.dice_source = dice_source
        self.author = UMPIRE
        """Whose order is being checked or carried out."""
        self.warnings: list[str] = []
        self.touched: set[str] = set()
        """The seats that have witnessed an event since this was last cleared."""
        self._append = append
        self.cause: int | None = None
        """The event that set off the hook in hand."""
        self.scratch: dict[object, Any] = {}
        """For a rule to keep what need not outlast one command, such as a budget of steps."""
        self.memo = {} if memo is None else memo
        """A cache that may outlast the command, until an event that is not `INERT` empties it."""

    def ask(self, question: Q) -> Q:
        """Let every rule amend the answer."""
        for hook in self.rules.answers[type(question)]:
            hook(self, question)
        return question

    def ask_once(self, kind: Callable[..., Question[T]], *fields: Hashable) -> T:
        """The answer to a question that goes by the options of rules, and not by the world."""
        settled, key = self.rules.settled, (kind, fields)
        if key not in settled:
            settled[key] = self.ask(kind(*fields)).answer
        answer: T = settled[key]
        return answer

    def roll(
        self,
        purpose: str,
        subject: Piece | str,
        dice: int = 1,
        *,
        sides: int | None = None,
        seen_by: Iterable[str] | None = None,
        because: int | None = None,
        entered: tuple[int, ...] = (),
        high: str | None = None,
        low: str | None = None,
        secret: bool = False,
    ) -> Roll:
        """Roll, and record the roll. The die is the one that the rule's `DICE` gives the purpose.

        Under fog the roll and its subject's name are seen by those who know that subject at first
        hand, unless `seen_by` says otherwise. `entered` are faces that a player rolled by hand.
        `high` is the side that hopes for high faces, and `low` the side that hopes for low ones.
        A `secret` roll is seen by the umpire alone, even without fog.
        """
        if dice > MOST_DICE:
            raise ValueError(f"{dice:,} dice for {purpose} are past the limit of {MOST_DICE:,}")
        name = subject if isinstance(subject, str) else subject.name
        if seen_by is None:
            seen_by = () if isinstance(subject, str) else self.world.seats_with(subject)
        sides = sides or self.rules.dice[purpose]
        if entered:
            rolled = DiceRolled(purpose, name, sides, entered, "entered")
        else:
            rolled = self.dice_source.roll(self.world, Throw(purpose, name, sides, dice))
        rolled = structs.replace(rolled, high=high, low=low)
        return Roll(rolled.faces, self.record(rolled, because, seen_by, secret=secret))

    def warn(self, warning: str) -> None:
        """Accept the order that is being checked, but tell its writer something."""
        self.warnings.append(warning)

    def known_to(self, seat: str) -> "Rehearsal":
        """The turn as a seat believes it to be."""
        rules = self.rules if seat == UMPIRE else self.rules.public
        return Rehearsal(known_world(self.world, seat, self.rules), rules, seat)

    def run(self, step: Step) -> None:
        for hook in self.rules.acts[step]:
            self.play(hook(self))

    def play(self, events: Events) -> None:
        """Record what a hook yields."""
        for item in events:
            if type(item) is Caused:
                self.record(item.event, item.cause)
            else:
                self.record(item)

    def record(
        self,
        event: Event,
        cause: int | None = None,
        seen_by: Iterable[str] | None = None,
        *,
        secret: bool = False,
    ) -> int:
        """Record one event, and what other rules make of it. Returns its number."""
        seen = () if secret else self._witnesses(event, seen_by)
        cause = cause or self.cause
        # What a fork's parent caused has a number below zero, and is laid to the fork's creation.
        self._append(event, 1 if cause and cause < 0 else cause, seen)
        entry = self.world.entry
        self.touched.update(seen)
        if not event.INERT:
            self.memo.clear()
        if type(event) is OptionsSet:
            self.rules = self.rules.with_options(event.rule, event.options)
        for hook in self.rules.reacts[type(event)]:
            with self.caused_by(entry):
                self.play(hook(self, event))
        return entry

    def caused_by(self, entry: int) -> "_Cause":
        """Within this, an event that names no cause of its own has this one."""
        return _Cause(self, entry)

    def _witnesses(self, event: Event, seen_by: Iterable[str] | None) -> tuple[str, ...]:
        world = self.world
        if not (world.fogged or event.PRIVATE):
            return tuple(world.seats)
        seen = tuple(event.witnesses(world) if seen_by is None else seen_by)
        if len(seen) == 1 and seen[0] in world.seats:
            return seen
        return tuple(filter(set(seen).__contains__, world.seats))


class _Cause(Struct):
    turn: Turn
    other: int | None

    def __enter__(self) -> None:
        self.turn.cause, self.other = self.other, self.turn.cause

    def __exit__(self, *_: object) -> None:
        self.turn.cause = self.other


class Rehearsal(Turn):
    """A turn in one seat's own copy of the world. Nothing is recorded, and no rule reacts."""

    def __init__(self, world: World, rules: Rulebook, seat: str) -> None:
        super().__init__(world, rules, _NO_SECRET, lambda *_: None)
        self.author = seat

    def record(
        self,
        event: Event,
        cause: int | None = None,
        seen_by: Iterable[str] | None = None,
        *,
        secret: bool = False,
    ) -> int:
        event.apply(self.world)
        return 0
