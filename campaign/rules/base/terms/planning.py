"""What the rules tell a front end about an order, before it is given.

Each question is asked in the world that the reader knows, so no answer can betray anything.
"""

from fractions import Fraction

from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit


class Offered(Question[bool]):
    """Could these units ever be given this kind of order? An aircraft does not `move`."""

    order: type[Order]
    units: list[Unit]


class Range(Question[Fraction | None]):
    """On a table: how many inches from this unit can this kind of order reach now?"""

    order: type[Order]
    unit: Unit


class Chances(Question[list[str]]):
    """What are the odds of this order, in words? It has been checked, but not yet obeyed."""

    order: Order


class Suggestions(Question[list[Order]]):
    """Which whole orders are worth offering, of a kind that has too many blanks to try them all?"""

    order: type[Order]
    units: list[Unit]
