"""A forecast as a picture: the outcomes, each side turn by turn, and the units most in doubt."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element

from campaign.text.prose import counted
from campaign.views.charts.plot import Plot, round_step, scale_marks
from campaign.views.charts.svg import GREY, INK, RED, RULE, TAN, line, picture, polygon, shape, text
from campaign.views.forecast.spread import Spread
from campaign.views.forecast.summary import Forecast, SideOutlook
from campaign.views.forecast.wording import outcomes, share, shown_sides, units_in_doubt
from campaign.views.symbols import colours

_WIDTH, _MARGIN = 960, 24
_PANEL, _PLOT = 215, 150
_ROW, _BARS = 22, (250, 780)
_MOST_SIDES, _MOST_PANELS, _MOST_UNITS = 6, 6, 16
_FAINT, _STRONG = "0.25", "0.55"
_OTHER_OUTCOMES = ("#b5b5b5", "#858585", "#555555")
_NOTHING = Spread.of({0: 1})


class _Fan(NamedTuple):
    """One figure, turn by turn."""

    title: str
    colour: str
    spreads: Sequence[Spread]


def forecast_chart(title: str, forecast: Forecast) -> str:
    heading = f"{title}: {counted(forecast.runs, 'run')} to turn {forecast.turn}"
    shapes, top = [text(_MARGIN, 34, _cut(heading, 80), size=20, font_weight="bold")], 60
    if forecast.runs:
        shapes += [*_outcomes(forecast, top), *_key(top + 70)]
        top += 100
    for name, side in list(shown_sides(forecast).items())[:_MOST_SIDES]:
        shapes.append(_heading(top, name))
        fans = _fans(side)
        rows = ceil(len(fans) / 3)
        width = (_WIDTH - 2 * _MARGIN) // (across := ceil(len(fans) / rows))
        for n, fan in enumerate(fans):
            corner = _MARGIN + n % across * width, top + 60 + n // across * _PANEL
            shapes += _panel(fan, side.turns[0].turn, corner, width)
        top += 35 + rows * _PANEL
    if units := dict(list(units_in_doubt(forecast).items())[:_MOST_UNITS]):
        shapes.append(_heading(top, "The units whose strength is most in doubt, at the end"))
        shapes += _ranges({name: unit.strength for name, unit in units.items()}, top + 36)
        top += 70 + _ROW * len(units)
    return picture(heading, _WIDTH, top, shapes)


def _outcomes(forecast: Forecast, top: int) -> Iterator[Element]:
    """One bar, shared out, with its key below."""
    x = at = float(_MARGIN)
    of_sides = colours(forecast.sides)
    fills = chain((of_sides[side] for side in forecast.outcomes.won), _OTHER_OUTCOMES)
    for (words, runs), colour in zip(outcomes(forecast), fills, strict=False):
        width = (_WIDTH - 2 * _MARGIN) * runs / forecast.runs
        label = f"{_cut(words, 40)} {share(runs, forecast.runs)}"
        yield shape("rect", x=x, y=top, width=width, height=18, fill=colour, stroke="white")
        yield shape("rect", x=at, y=top + 27, width=12, height=12, fill=colour)
        yield text(at + 17, top + 38, label, size=13)
        x, at = x + width, at + 36 + 6.6 * len(label)


def _key(y: int) -> Iterator[Element]:
    yield line([(_MARGIN, y), (_MARGIN + 24, y)], INK, stroke_width=2)
    yield text(_MARGIN + 30, y + 4, "The median", fill=GREY)
    for x, opacity, words in ((140, "0.66", "Half of the runs"), (280, _FAINT, "Nine runs in ten")):
        yield shape("rect", x=x, y=y - 6, width=24, height=12, fill=TAN, opacity=opacity)
        yield text(x + 30, y + 4, words, fill=GREY)
    yield line([(425, y), (449, y)], GREY, stroke_dasharray="2 3")
    yield text(455, y + 4, "The least and the most", fill=GREY)


def _fans(side: SideOutlook) -> list[_Fan]:
    """Not those that were always nothing."""
    items = sorted({item for stage in side.turns for item in stage.stock})
    fans = [
        _Fan("Strength", TAN, [stage.strength for stage in side.turns]),
        _Fan("Strength out of supply", RED, [stage.unsupplied for stage in side.turns]),
        *(
            _Fan(f"Stock of {item}", TAN, [stage.stock.get(item, _NOTHING) for stage in side.turns])
            for item in items
        ),
    ]
    return [fan for fan in fans if any(spread.max for spread in fan.spreads)][:_MOST_PANELS]


def _panel(fan: _Fan, first_turn: int, corner: tuple[int, int], width: int) -> Iterator[Element]:
    left, top = corner
    marks, last = scale_marks([spread.max for spread in fan.spreads], 4), len(fan.spreads) - 1
    plot = Plot(left + 52, left + width - 16, top, top + _PLOT, last, marks, size=11)
    course = {
        figure: plot.course(getattr(spread, figure) for spread in fan.spreads)
        for figure in Spread.__struct_fields__
    }
    yield text(plot.left, top - 12, _cut(fan.title, 36), size=13)
    yield from plot.axes(first_turn, round_step(last, width // 48))
    for low, high, opacity in (("p5", "p95", _FAINT), ("p25", "p75", _STRONG)):
        yield polygon(course[low] + course[high][::-1], fan.colour, opacity=opacity)
    yield from (line(course[edge], GREY, stroke_dasharray="2 3") for edge in ("min", "max"))
    yield line(course["median"], INK, stroke_width=2, stroke_linejoin="round")


def _ranges(units: dict[str, Spread], top: int) -> Iterator[Element]:
    marks, foot = scale_marks([spread.max for spread in units.values()], 8), top + _ROW * len(units)

    def x(figure: float) -> float:
        return _BARS[0] + (_BARS[1] - _BARS[0]) * figure / marks[-1]

    for mark in marks:
        yield line([(x(mark), top), (x(mark), foot)], RULE)
        yield text(x(mark), foot + 16, f"{mark:,}", size=11, fill=GREY, text_anchor="middle")
    for row, (name, it) in enumerate(units.items()):
        y = top + _ROW * row + _ROW / 2
        yield text(_BARS[0] - 12, y + 4, _cut(name, 32), text_anchor="end")
        yield line([(x(it.min), y), (x(it.max), y)], GREY, stroke_dasharray="2 3")
        for low, high, opacity in ((it.p5, it.p95, _FAINT), (it.p25, it.p75, _STRONG)):
            width = x(high) - x(low)
            yield shape(
                "rect", x=x(low), y=y - 7, width=width, height=14, fill=TAN, opacity=opacity
            )
        yield line([(x(it.median), y - 8), (x(it.median), y + 8)], INK, stroke_width=2)
        yield text(_BARS[1] + 16, y + 4, f"{it.median:,} ({it.min:,} to {it.max:,})", fill=GREY)


def _heading(top: int, words: str) -> Element:
    return text(_MARGIN, top + 20, _cut(words, 90), size=15, font_weight="bold")


def _cut(words: str, letters: int) -> str:
    return words if len(words) <= letters else f"{words[: letters - 1]}\N{HORIZONTAL ELLIPSIS}"
