"""What house rules keep through one command: their budgets, and what is still to run or to tell."""

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any

from campaign.kernel.dice import Roll
from campaign.kernel.events import Event
from campaign.kernel.state.pieces import Piece
from campaign.kernel.turn import Turn
from campaign.rules.house.game import pieces
from campaign.rules.house.game.run import Budget
from campaign.rules.house.language import limits
from campaign.rules.house.language.data import Group
from campaign.rules.house.language.limits import Failure, PastLimit
from campaign.rules.house.program import Program
from campaign.rules.house.terms.notices import RuleFailed

Names = dict[str, Any]
Rolls = list[tuple[tuple[int, int], Roll]]
"""Each with the number of dice and their sides."""

_MOST_FAILURES_TOLD = 20
"""Of one rule in one turn."""


@dataclass
class Followed:
    """An `after` rule that an event has set off."""

    program: Program
    event: Event
    entry: int
    depth: int
    rolls: Rolls | None = None
    """What it rolled, if it has been tried and has to wait."""


@dataclass
class Workings:
    budget: Budget
    asking: Budget
    """For `modify` rules. How often they are asked must not bear on what the others may do."""
    due: deque[Followed] = field(default_factory=deque)
    set_off: list[Followed] = field(default_factory=list)
    """Those that are not yet among the due."""
    depth: int | None = None
    """Of the rule that is running, if one is."""
    failures: dict[RuleFailed, bool] = field(default_factory=dict)
    """With whether the umpire has been told yet."""
    failed: Counter[str] = field(default_factory=Counter)
    needs_survey: bool = False
    surveys: int = 0
    """How many are under way, one within another."""

    def fail(self, budget: Budget, program: Program, names: Names, failure: Failure) -> None:
        rule, why = program.rule.name, str(failure)
        if isinstance(failure, PastLimit):
            budget.stopped.add(rule)
            why += ", and was not run again this turn"
        elif self.failed[rule] >= _MOST_FAILURES_TOLD:
            names, failure.where, why = {}, "", "it failed for others too"
        event = RuleFailed(rule, getattr(subject_of(names), "name", ""), failure.where, why)
        if event not in self.failures:
            self.failures[event] = False
            self.failed[rule] += 1


def workings_of(turn: Turn) -> Workings:
    if Workings not in turn.scratch:
        units, places = len(turn.world.units), pieces.count_places(turn.world)
        steps = limits.TURN_STEPS + limits.STEPS_A_UNIT * units + limits.STEPS_A_PLACE * places
        turn.scratch[Workings] = Workings(Budget(steps), Budget(steps * limits.ASKING_TIMES))
    workings: Workings = turn.scratch[Workings]
    return workings


def subject_of(names: Names) -> Piece | Group | None:
    return names.get("unit") or names.get("group") or names.get("place") or names.get("side")
