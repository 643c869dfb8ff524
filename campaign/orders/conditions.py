"""The parts of the language that look ahead: orders for later turns, and conditions."""

import re
from typing import Literal, NamedTuple, get_args

from campaign.kernel.fields import Troops
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.orders.phrases import spell

Condition = Literal["enemy sighted", "out of supply", "losses"]

_CONDITIONS = {condition.split()[-1]: condition for condition in get_args(Condition)}
_UNTIL = re.compile(
    r"(.*[^\s,]),? until (?:(?:the |an )?enemy (?:is )?(sighted)|out of (supply)|(losses))",
    re.IGNORECASE,
)
_LONGEST = 4000


class HaltIf(Order, frozen=True):
    """Break off the present move if this happens. `move ... until enemy sighted` says the same."""

    VERB = "halt-if"
    PHRASES = ("halt {units} if {condition}",)

    units: Troops
    condition: Condition


class Clause(NamedTuple):
    """One of the orders on a line, with its `until`."""

    order: Order
    halt: HaltIf | None = None

    @property
    def orders(self) -> tuple[Order, ...]:
        return (self.order, self.halt) if self.halt else (self.order,)

    @property
    def reading(self) -> str:
        """As Sutler would write it."""
        return spell(self.order) + (f" until {self.halt.condition}" if self.halt else "")


def split_condition(text: str) -> tuple[str, Condition] | None:
    """An order, and what follows its `until`."""
    match = _UNTIL.fullmatch(" ".join(text.split())) if len(text) < _LONGEST else None
    return match and (match[1], _CONDITIONS[match[match.lastindex or 0].lower()])


class Postponed(NamedTuple):
    text: str
    entry: int


class DueOrders(Question[list[Postponed]]):
    """Which lines did this seat write earlier for this turn? They go before its fresh ones."""

    seat: str
