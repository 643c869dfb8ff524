"""The comparison as an SVG: strength above, and each week's losses by cause below."""

from collections.abc import Iterator, Sequence
from datetime import date
from xml.etree.ElementTree import Element

from campaign.views.charts.plot import Plot
from campaign.views.charts.svg import GREY, INK, RED, TAN, line, picture, polygon, shape, text
from ops.minard.history import CROSSING, MINARD, Muster
from ops.minard.runs import CAUSES, Spread

TITLE = "Napoleon's main army in Russia, 1812"

_WIDTH, _HEIGHT, _LEFT, _RIGHT = 960, 680, 72, 930
_BLUE, _PALE = "#1f5fa8", "#c9dcf2"
_COLOURS = {"deserted": TAN, "starved": TAN, "sick": "#5f8f5a", "frozen": "#7fb2d9", "fallen": RED}

_LABELS = {
    0: (292_000, "start"),
    4: (245_000, "end"),
    5: (145_000, "middle"),
    8: (95_000, "middle"),
    11: (45_000, "middle"),
    12: (155_000, "start"),
    18: (155_000, "start"),
    19: (120_000, "start"),
    20: (85_000, "start"),
    23: (55_000, "middle"),
    25: (90_000, "end"),
}
"""The musters that are named, by turn: the height on the scale where each is clear of the lines."""


_STRENGTH = Plot(_LEFT, _RIGHT, top=100, foot=470, turns=25, marks=range(0, 350_001, 50_000))
_LOSSES = _STRENGTH._replace(top=535, foot=635, marks=range(0, 75_001, 25_000))


def chart(weeks: Sequence[Spread], games: int) -> str:
    shapes = [*_captions(games), *_STRENGTH.scale(), *_LOSSES.scale(), *_months()]
    shapes += [*_simulated(weeks), *_minard(), *_key(weeks), *_losses(weeks)]
    return picture(TITLE, _WIDTH, _HEIGHT, shapes)


def _captions(games: int) -> Iterator[Element]:
    yield text(16, 30, TITLE, size=20, font_weight="bold")
    what = f"Men with the colours. The historical orders were played {games} times."
    yield text(16, 51, what, size=13, fill=GREY)
    yield text(16, 518, "Men lost each week, mean", size=13, font_weight="bold")
    credit = "Historical figures: C. J. Minard (1869), as digitised by Leland Wilkinson"
    yield text(_RIGHT, 664, credit, size=11, fill=GREY, text_anchor="end")

    yield line([(700, 138), (728, 138)], INK, stroke_dasharray="2 4")
    yield shape("circle", cx=714, cy=138, r=4, fill=INK)
    yield text(736, 142, "Minard", size=13)
    yield shape("rect", x=700, y=160, width=28, height=14, fill=_PALE)
    yield line([(700, 167), (728, 167)], _BLUE, stroke_width=2.5)
    yield text(736, 171, "Sutler: the median, and the", size=13)
    yield text(736, 187, "middle nine games in ten", size=13)


def _key(weeks: Sequence[Spread]) -> Iterator[Element]:
    causes = [cause for cause in CAUSES if any(getattr(week, cause) for week in weeks)]
    for x, cause in zip(range(_RIGHT - 95 * len(causes), _RIGHT, 95), causes, strict=True):
        yield shape("rect", x=x, y=507, width=14, height=14, fill=_COLOURS[cause])
        yield text(x + 20, 518, CAUSES[cause].capitalize(), size=13)


def _months() -> Iterator[Element]:
    for first in (date(1812, month, 1) for month in range(7, 13)):
        x = _x((first - CROSSING).days)
        yield line([(x, _STRENGTH.foot), (x, _STRENGTH.foot + 18)], GREY)
        yield text(x + 5, _STRENGTH.foot + 16, f"{first:%B}", fill=GREY)


def _simulated(weeks: Sequence[Spread]) -> Iterator[Element]:
    course = _STRENGTH.course
    band = course(week.high for week in weeks) + course(week.low for week in weeks)[::-1]
    yield polygon(band, _PALE)
    yield line(course(week.median for week in weeks), _BLUE, stroke_width=2.5)


def _minard() -> Iterator[Element]:
    """Each muster is drawn at the end of its week, where the game's figure for it is."""
    dots = [(_x(7 * muster.turn), _STRENGTH.y(muster.men)) for muster in MINARD]
    yield line(dots, INK, stroke_dasharray="2 4")
    for muster, (x, y) in zip(MINARD, dots, strict=True):
        yield shape("circle", cx=x, cy=y, r=4, fill=INK)
        if muster.turn in _LABELS:
            yield from _label(muster, x, y)


def _label(muster: Muster, x: float, y: float) -> Iterator[Element]:
    height, anchor = _LABELS[muster.turn]
    end = _STRENGTH.y(height)
    top = end + 12 if end > y else end - 17
    yield line([(x, y), (x, end)], GREY, stroke_width=0.7)
    yield text(x, top, muster.place, text_anchor=anchor, font_weight="bold")
    yield text(x, top + 13, f"{muster.men:,}", text_anchor=anchor)


def _losses(weeks: Sequence[Spread]) -> Iterator[Element]:
    for turn, week in enumerate(weeks):
        left, right, below = _x(7 * turn - 6), _x(7 * turn - 1), 0.0
        for cause, colour in _COLOURS.items():
            if men := getattr(week, cause):
                top, foot = _LOSSES.y(below + men), _LOSSES.y(below)
                yield shape(
                    "rect", x=left, y=top, width=right - left, height=foot - top, fill=colour
                )
            below += men


def _x(day: int) -> float:
    return _STRENGTH.x(day / 7)
