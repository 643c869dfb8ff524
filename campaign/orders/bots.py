"""Bots write orders. They know what their seat knows, and the rules advise them."""

from collections.abc import Callable, Iterator
from random import Random

from campaign.kernel.order import Order
from campaign.kernel.turn import Turn
from campaign.orders.execution import Draft
from campaign.orders.lines import MOST_LINES, Line
from campaign.orders.phrases import spell

Strategy = Callable[[Turn, Random], Iterator[Order]]
"""Yields orders for `turn.author`. Each is tried out in that turn before the next is chosen."""


def follow_advice(turn: Turn, rng: Random) -> Iterator[Order]:
    """The usual strategy: whatever the rules in play advise."""
    for hook in turn.rules.advises:
        yield from hook(turn, rng)


def write_orders(
    turn: Turn, seat: str, seed: str, go: int = 0, strategy: Strategy = follow_advice
) -> str:
    """Orders for the open turn. Each is tried before it is written, and dropped if refused.

    Where a seat writes more than once in a turn, `go` tells the occasions apart.
    """
    draft = Draft(turn, seat)
    lines: list[str] = []
    for order in strategy(draft.turn, Random(f"{seed}/{seat}/{turn.world.turn}/{go}")):
        line = Line(len(lines) + 1, spell(order))
        if len(lines) < MOST_LINES and draft.add(line).order:
            lines.append(line.text)
    return "\n".join(lines)
