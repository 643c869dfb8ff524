"""Why something happened: its causes, back to the orders and the dice.

All of it is worked out from the events that the reader witnessed. A chain stops at a cause that
they did not see, so nothing here says more than their own list of events does.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct, structs

from campaign.kernel.dice import DiceRolled
from campaign.kernel.events import Entry, Event
from campaign.kernel.lifecycle.events import ResolutionBegun, TurnOpened
from campaign.kernel.lifecycle.rewind import TurnRewound
from campaign.kernel.state.pieces import Account
from campaign.orders.events import OrderGiven
from campaign.rules.base.terms.fortunes import Arrived
from campaign.rules.base.terms.moving import Relocated
from campaign.rules.base.terms.turns import PlayerTurnBegun, PlayerTurnEnded
from campaign.text.names import fold

LONGEST_CHAIN = 60
MOST_CHAINS = 20
FURTHEST_BACK = 20_000
"""How many of the reader's events are searched for a unit's doings."""

_ROUTINE = (TurnOpened, ResolutionBegun, PlayerTurnBegun, PlayerTurnEnded)
"""The passing of time, which is the cause of all that the rules do without an order."""

Link = Literal["because", "after"]


class Step(Struct, frozen=True):
    n: int
    turn: int
    type: str
    text: str
    link: Link | None
    """How it bears on the step before it: as its cause, or as the move that put it there."""


class Chain(Struct, frozen=True):
    """An event, and then what led to it."""

    steps: list[Step]


class Memory:
    """The events that one reader witnessed, by the reader's own numbers."""

    def __init__(self, witnessed: Sequence[int], fetch: Callable[[int], Entry]) -> None:
        """`witnessed` holds the true number of each, and `fetch` takes a true number."""
        self._witnessed = witnessed
        self._fetch = fetch

    def __len__(self) -> int:
        return len(self._witnessed)

    def entry(self, n: int) -> Entry:
        return self._fetch(self._witnessed[n - 1])

    def through(self, true_number: int) -> int:
        """How many the reader had seen by then."""
        return bisect_left(self._witnessed, true_number + 1)

    def cause(self, n: int) -> int | None:
        cause = self.entry(n).cause or 0
        own = self.through(cause)
        return own if 0 < own < n and self._witnessed[own - 1] == cause else None

    def back_from(self, n: int) -> Iterator[int]:
        """What a rewind had undone by then is passed over."""
        for _ in range(FURTHEST_BACK):
            if not n:
                return
            yield n
            event = self.entry(n).event
            n = min(self.through(event.to), n - 1) if isinstance(event, TurnRewound) else n - 1


def chain(memory: Memory, n: int) -> Chain:
    steps = [_step(memory, n, None)]
    while len(steps) < LONGEST_CHAIN:
        cause = memory.cause(steps[-1].n)
        is_routine = cause is None or isinstance(memory.entry(cause).event, _ROUTINE)
        is_explained = any(s.link == "after" or s.type == OrderGiven.TYPE for s in steps)
        if is_routine and not is_explained and (move := _move_behind(memory, steps)):
            steps.append(_step(memory, move, "after"))
        elif cause:
            steps.append(_step(memory, cause, "because"))
        else:
            break
    return Chain(steps)


def chains_of(memory: Memory, unit: str, last: int, turn: int | None) -> list[Chain]:
    """The latest things to happen to a unit, up to the reader's event `last`, oldest first.

    What is told as the cause of another has no chain of its own.
    """
    chains: list[Chain] = []
    told = set[int]()
    for n in memory.back_from(last):
        entry = memory.entry(n)
        if len(chains) == MOST_CHAINS or entry.turn < (turn or 0):
            break
        if n not in told and fold(unit) in map(fold, _units_in(entry.event)):
            chains.append(chain(memory, n))
            causes = (step.n for step in chains[-1].steps if step.link != "after")
            told.update(each for cause in causes for each in _thrown_with(memory, cause))
    return chains[::-1]


def as_lines(chains: list[Chain]) -> Iterator[str]:
    """Causes that have been given once are not given again."""
    told = set[int]()
    for each in chains:
        turn = None
        for step in each.steps:
            text = f"  {step.link:<7} {_run_on(step.text)}" if step.link else step.text
            when = f"event {step.n}" if step.turn == turn else f"turn {step.turn}, event {step.n}"
            is_repeated = step.n in told and step is not each.steps[-1]
            yield f"{text} ({when}{'; see above' * is_repeated})"
            if is_repeated:
                break
            told.add(step.n)
            turn = step.turn


def _run_on(sentence: str) -> str:
    opens_with_no_name = sentence.startswith(("A ", "At ", "In ", "On ", "The "))
    return sentence[0].lower() + sentence[1:] if opens_with_no_name else sentence


def _step(memory: Memory, n: int, link: Link | None) -> Step:
    entry = memory.entry(n)
    events = [memory.entry(each).event for each in _thrown_with(memory, n)]
    if rolls := [event for event in events if isinstance(event, DiceRolled)]:
        throws = (list(alike) for _, alike in groupby(rolls, lambda roll: roll.source))
        events = [
            structs.replace(throw[0], faces=tuple(face for roll in throw for face in roll.faces))
            for throw in throws
        ]
    text = ". ".join(event.describe() for event in events)
    return Step(n, entry.turn, entry.event.TYPE, text, link)


def _thrown_with(memory: Memory, n: int) -> range:
    """This event and, if it is a roll, those just before it that were made to the same end.

    A volley's dice are recorded one by one, and its hits cite the last, which may have missed.
    """

    def aim(entry: Entry) -> object:
        roll = entry.event
        return (roll.purpose, roll.subject, entry.cause) if isinstance(roll, DiceRolled) else None

    first, its_aim = n, aim(memory.entry(n))
    while its_aim and first > max(1, n - FURTHEST_BACK) and aim(memory.entry(first - 1)) == its_aim:
        first -= 1
    return range(first, n + 1)


def _move_behind(memory: Memory, effects: list[Step]) -> int | None:
    """The last move by the unit that these events happened to, or into their place.

    Hunger or a battle follows from where troops stand, and no one event is its cause.
    """
    for effect in reversed(effects):
        event = memory.entry(effect.n).event
        if isinstance(event, Arrived):
            return None
        unit, at = getattr(event, "unit", None), getattr(event, "at", getattr(event, "place", None))
        if unit or at:
            for earlier in memory.back_from(effects[-1].n - 1):
                move = memory.entry(earlier).event
                if isinstance(move, Relocated | Arrived):
                    end = move.to if isinstance(move, Relocated) else move.at
                    if move.unit == unit if unit else end == at:
                        return earlier
            return None
    return None


def _units_in(event: Event) -> Iterator[str]:
    for field, value in structs.asdict(event).items():
        if field in event.WITHHELD:
            continue
        if isinstance(value, Account) and value.kind == "unit":
            yield value.name
        elif field in ("unit", "ship", "target") and isinstance(value, str):
            yield value
    if isinstance(event, DiceRolled):
        yield event.subject
