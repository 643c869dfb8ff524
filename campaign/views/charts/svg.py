"""Drawing in SVG."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, indent, tostring

from shapely import get_parts, get_rings
from shapely.geometry.base import BaseGeometry

INK, GREY, RULE = "#222222", "#666666", "#e4e4e4"
TAN, RED = "#d2a960", "#a5302a"

Spot = tuple[float, float]


def picture(title: str, width: int, height: int, shapes: Iterable[Element]) -> str:
    size = {"viewBox": f"0 0 {width} {height}", "font-family": "Helvetica, Arial, sans-serif"}
    svg = Element("svg", size, xmlns="http://www.w3.org/2000/svg", role="img")
    svg.extend([shape("title", title), shape("rect", width=width, height=height, fill="white")])
    svg.extend(list(shapes))
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"


def polygon(spots: Iterable[Spot], colour: str, **style: str) -> Element:
    return shape("polygon", points=_points(spots), fill=colour, **style)


def outline(area: BaseGeometry, colour: str) -> Element:
    """It may have holes and islands."""
    path = "".join(f"M{_points(ring.coords)}z" for ring in get_rings(get_parts(area)))
    return shape("path", d=path, fill=colour, fill_rule="evenodd")


def line(spots: Iterable[Spot], colour: str, **style: str | float) -> Element:
    return shape("polyline", None, points=_points(spots), fill="none", stroke=colour, **style)


def text(x: float, y: float, words: str, size: int = 12, **style: str) -> Element:
    return shape("text", words, x=x, y=y, font_size=size, **{"fill": INK} | style)


def shape(tag: str, words: str | None = None, /, **attributes: str | float) -> Element:
    element = Element(tag)
    element.text = words
    for name, value in attributes.items():
        element.set(
            name.replace("_", "-"), f"{value:.1f}" if isinstance(value, float) else str(value)
        )
    return element


def _points(spots: Iterable[Sequence[float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)
