"""A side's strength turn by turn, how much of it was out of supply, and each item of its stock."""

from campaign.views.charts.history import History
from campaign.views.charts.plot import Plot, round_step, scale_marks
from campaign.views.charts.svg import INK, RED, TAN, line, picture, polygon, shape, text

_WIDTH, _LEFT, _RIGHT = 960, 84, 930
_TOP, _TALL, _SHORT, _GAP = 84, 300, 90, 64
_MOST_ITEMS = 12


def strength_chart(history: History) -> str:
    musters, title = history.musters, f"{history.scenario.title}: the strength of {history.whose}"
    turns, first, step = len(musters) - 1, musters[0].turn, round_step(len(musters), 15)
    strengths = [muster.strength for muster in musters]
    plot = Plot(_LEFT, _RIGHT, _TOP, _TOP + _TALL, turns, scale_marks(strengths, 6))
    feet = [(plot.x(turns), plot.y(0)), (plot.x(0), plot.y(0))]
    shapes = [
        text(16, 30, title, size=20, font_weight="bold"),
        *plot.axes(first, step),
        polygon(plot.course(strengths) + feet, TAN),
        polygon(plot.course(muster.unsupplied for muster in musters) + feet, RED),
        line(plot.course(strengths), INK, stroke_width=2),
    ]
    for x, colour, words in ((_LEFT, TAN, "In supply"), (_LEFT + 110, RED, "Out of supply")):
        shapes += [shape("rect", x=x, y=48, width=14, height=14, fill=colour)]
        shapes += [text(x + 20, 60, words, size=13)]
    for item in history.items[:_MOST_ITEMS]:
        stock, top = [max(float(m.stock.get(item, 0)), 0) for m in musters], plot.foot + _GAP
        plot = plot._replace(top=top, foot=top + _SHORT, marks=scale_marks(stock, 2))
        shapes += [text(_LEFT, top - 12, f"Stock of {item}", size=13, font_weight="bold")]
        shapes += [*plot.axes(first, step), line(plot.course(stock), INK, stroke_width=2)]
    return picture(title, _WIDTH, plot.foot + _GAP // 2, shapes)
