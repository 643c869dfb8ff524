"""One run of one rule for one subject.

A run changes copies of the pieces, so that its later lines see what the earlier ones did, and
keeps a list of effects. Only if it ends well are those turned into events.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from campaign.kernel.events import Event
from campaign.kernel.state.pieces import Piece, Unit
from campaign.kernel.state.scenario import Marker
from campaign.kernel.turn import Turn
from campaign.rules.house.language.limits import (
    EVENT_STEPS,
    RUN_STEPS,
    Failure,
    PastLimit,
)
from campaign.rules.house.terms.values import stored_values, value_from

P = TypeVar("P", bound=Piece)

SEAT = "the writer's seat"
"""Among a run's names, where no rule can read it."""
_QUIET = ("stat", "status", "value", "message")


class Credit(NamedTuple):
    """What an event says of where it came from."""

    rule: str | None
    roll: int | None


Effect = Callable[[Credit], Iterable[Event]]
"""It looks at the world again, in which built-in rules may have reacted to an earlier effect."""


@dataclass
class Budget:
    """What is allowed to all the house rules in one turn."""

    whole: int
    spent: int = 0
    stopped: set[str] = field(default_factory=set)
    """The rules that have met a limit."""
    searches: dict[Hashable, Any] = field(default_factory=dict)
    """The latest searches of the map, which need not be paid for again."""


class Run:
    __slots__ = (
        "added",
        "budget",
        "copies",
        "effects",
        "ending",
        "has_moved_units",
        "markers",
        "names",
        "round",
        "steps",
        "turn",
        "values",
        "world",
    )

    def __init__(self, turn: Turn, budget: Budget, names: dict[str, Any]) -> None:
        self.turn = turn
        self.world = turn.world
        self.budget = budget
        self.names = names
        self.steps = 0
        self.copies: dict[tuple[str, str], Any] = {}
        self.values: dict[str, Any] = {}
        self.added: tuple[Unit, ...] = ()
        self.has_moved_units = False
        self.markers: tuple[Marker, ...] = turn.world.markers
        self.effects: dict[Hashable, Effect] = {}
        self.ending: Effect | None = None
        """A victory, which comes after all the other effects."""
        self.round = 0
        """Settings of one figure are merged into one event, unless this has changed between."""

    @property
    def seat(self) -> str:
        """Whose order the run is for, if anybody's."""
        return str(self.names.get(SEAT, ""))

    @property
    def is_disruptive(self) -> bool:
        """Whether it does more than set stats, statuses and values, and tell."""
        places = (name for kind, name in self.copies if kind == "place")
        return bool(self.ending) or not (
            all(type(key) is tuple and key[1] in _QUIET for key in self.effects)
            and all(name in self.world.places for name in places)  # A new cell joins the map.
        )

    @property
    def keeps_to_its_subject(self) -> bool:
        """Whether it has changed no value, and no piece but its unit."""
        unit = self.names.get("unit")
        others = len(self.copies) - bool(unit and ("unit", unit.name) in self.copies)
        return not (others or self.values or self.ending)

    def throw(self, dice: int, sides: int) -> tuple[int, ...]:
        raise Failure("no dice can be rolled here")

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > RUN_STEPS:
            raise PastLimit(f"it went past the limit of {RUN_STEPS:,} steps in one run")
        budget = self.budget
        budget.spent += steps
        if budget.spent > budget.whole:
            raise PastLimit(f"house rules went past the limit of {budget.whole:,} steps in a turn")

    def now(self, piece: P) -> P:
        """The piece as this run has left it."""
        return self.copies.get((piece.KIND, piece.name), piece) if self.copies else piece

    def edit(self, piece: P) -> P:
        if not piece.name:
            raise Failure("there is no place here to change; the unit is between places")
        if (key := (piece.KIND, piece.name)) not in self.copies:
            self.copies[key] = piece.copy()
        edited: P = self.copies[key]
        return edited

    def value(self, name: str) -> Any:
        if name in self.values:
            return self.values[name]
        return value_from(stored_values(self.world)[name])

    def effect(self, effect: Effect, *replaces: Hashable) -> None:
        """With `replaces`, it takes the place of an earlier effect that was given the same."""
        key = (self.round, *replaces) if replaces else len(self.effects)
        self.spend(EVENT_STEPS)
        self.effects[key] = effect
