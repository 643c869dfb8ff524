"""A pair of axes, for figures that change as time passes."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element

from campaign.views.charts.svg import GREY, RULE, Spot, line, text


class Plot(NamedTuple):
    left: int
    right: int
    top: int
    foot: int
    turns: int
    """How many lie between the left edge and the right."""
    marks: range
    """Of the upright scale, from 0 at the foot to the last at the top."""
    size: int = 12
    """Of its lettering."""

    def x(self, turn: float) -> float:
        return self.left + (self.right - self.left) * turn / max(self.turns, 1)

    def y(self, figure: float) -> float:
        return self.foot - (self.foot - self.top) * figure / self.marks[-1]

    def course(self, figures: Iterable[float]) -> list[Spot]:
        return [(self.x(turn), self.y(figure)) for turn, figure in enumerate(figures)]

    def scale(self) -> Iterator[Element]:
        for mark in self.marks:
            y = self.y(mark)
            yield line([(self.left, y), (self.right, y)], RULE if mark else GREY)
            yield text(self.left - 8, y + 4, f"{mark:,}", self.size, fill=GREY, text_anchor="end")

    def axes(self, first_turn: int, step: int) -> Iterator[Element]:
        yield from self.scale()
        for turn in range(0, self.turns + 1, step):
            words, y = f"{'' if turn else 'Turn '}{first_turn + turn}", self.y(0) + 18
            yield text(self.x(turn), y, words, self.size, fill=GREY, text_anchor="middle")


def round_step(span: float, most_steps: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers a span in so many steps."""
    steps = (int(first * 10**power) for power in range(30) for first in (1, 2, 5))
    return next(step for step in steps if step * most_steps >= span)


def scale_marks(figures: Sequence[float], most_steps: int) -> range:
    """Round figures, from 0 to the first that covers all of these."""
    step = round_step(most := max(*figures, 1), most_steps)
    return range(0, ceil(most / step) * step + 1, step)
