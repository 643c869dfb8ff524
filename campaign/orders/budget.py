"""The work that one submission may take to read and check, counted in steps.

A step is about what it takes to look up one name. Steps are counted rather than timed, so that a
sheet gets the same verdicts on every machine and when its game is verified. A seat's steps depend
only on what that seat knows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Self

from campaign.errors import Refusal
from campaign.kernel.fields import Slot
from campaign.kernel.introspection import fields_of
from campaign.kernel.order import Order
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.text.names import LONGEST_NAME

STEPS = 46_000
STEPS_A_UNIT = 500
"""Allowed besides, for each unit that the writer commands."""
PAST_THE_LIMIT = (
    "past the limit of work that one submission may take to check; "
    "give each unit one order, with few waypoints"
)

_LINE = 4
_UNIT = 4
_UNIT_LEG = 12
"""For each unit in an order and each place that it names. This bounds what is stored too."""
_ROUTE = 10
_SEARCH = 60
"""For each waypoint, from each place where some of the units stand."""
_CARRIED_OUT_AT_ONCE = 60
_EVENT = 12
_CHARACTERS_A_STEP = 200
_ACCENTED_A_STEP = 25
"""Of a name that is not plain ASCII, which is slow to fold."""
_GLANCES_A_STEP = 16

_METER: ContextVar["Meter | None"] = ContextVar("meter", default=None)


class OverBudget(Refusal):
    """Reading or checking the line would go past the budget."""


class Budget:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0
        self.spent_on_guesses = 0
        self._meter = _METER.get()

    def spend(self, steps: int) -> None:
        """Call before the work. What is refused costs nothing, so a smaller line may still pass."""
        if self.spent + steps > self.limit:
            raise OverBudget(PAST_THE_LIMIT)
        self._add(steps)

    def begin_line(self) -> None:
        self.spend(_LINE)

    def read(self, text: str, steps: int = 1) -> None:
        accented = 0 if text.isascii() else min(len(text), 2 * LONGEST_NAME)
        self.spend(steps + len(text) // _CHARACTERS_A_STEP + accented // _ACCENTED_A_STEP)

    def scan(self, items: int, weight: int = 1) -> None:
        """For going through a list."""
        self.spend(items * weight // _GLANCES_A_STEP)

    def check(self, turn: Turn, order: Order) -> None:
        """For checking an order and carrying it out."""
        troops, places, lists = _blanks(type(order))
        units = [unit for name in troops for unit in getattr(order, name)]
        waypoints = sum([len(getattr(order, name)) for name in lists])
        known = turn.world.units
        starts = len({known[name].at for name in units if name in known}) if waypoints else 0
        at_once = _CARRIED_OUT_AT_ONCE if turn.rules.sequence.at_once else 0
        each = _UNIT + (places + waypoints) * _UNIT_LEG
        self.spend(
            (len(units) or 1) * each + places * _ROUTE + starts * waypoints * _SEARCH + at_once
        )

    @contextmanager
    def capped(self, steps: int) -> Iterator[None]:
        """Within this, no more than so many can be spent."""
        limit, self.limit = self.limit, min(self.limit, self.spent + steps)
        try:
            yield
        finally:
            self.limit = limit

    @contextmanager
    def charged_for_events(self, world: World) -> Iterator[None]:
        """Pay afterwards for the events and dice of the umpire, from whom none is hidden."""
        entry, dice = world.entry, sum(world.progress.drawn.values())
        yield
        dice = sum(world.progress.drawn.values()) - dice
        self._add((world.entry - entry) * _EVENT + max(dice, 0))

    def _add(self, steps: int) -> None:
        self.spent += steps
        if self._meter:
            self._meter.add(steps)


@lru_cache(1024)
def _blanks(order: type[Order]) -> tuple[list[str], int, list[str]]:
    """Its fields that name troops, how many name a place, and those that list waypoints."""
    shapes = {name: field.shape for name, field in fields_of(order).items()}
    return (
        [name for name, shape in shapes.items() if shape.slot is Slot.TROOPS],
        sum(shape.slot in (Slot.PLACE, Slot.POSITION) for shape in shapes.values()),
        [name for name, shape in shapes.items() if shape.slot is None and shape.base is tuple],
    )


def budget_of(turn: Turn) -> Budget:
    if Budget not in turn.scratch:
        turn.scratch[Budget] = Budget(
            STEPS + STEPS_A_UNIT * len(turn.world.commanded_by(turn.author))
        )
    budget: Budget = turn.scratch[Budget]
    return budget


class Meter:
    """Adds up the steps of every budget made within it, for a request that has many sheets read."""

    def __init__(self) -> None:
        self.steps = 0

    def __enter__(self) -> Self:
        self._token = _METER.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _METER.reset(self._token)

    def add(self, steps: int) -> None:
        self.steps += steps
