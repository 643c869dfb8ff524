"""HTML as the lines that its writer saw, with quotations behind `>` as in plain text.

A layout library would draw margins and tables, in time that a stranger's page decides. Only line
breaks matter here, so lxml's events are read in one pass.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lxml import etree

from campaign.errors import TooLarge

_MOST_LEVELS = 200
_UNSEEN = {"head", "script", "style", "title"}
_STRUCK = {"del", "s", "strike"}
_BLOCKS = {
    *("address", "article", "blockquote", "center", "dd", "div", "dt", "footer", "header", "hr"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "pre", "section", "table", "tr", "ul"),
}
_LONGEST_SELECTORS = 500
_CLASS_OR_ID = re.compile(r"[.#][\w-]++(?!:)")
_NO_MARGIN = re.compile(r"margin(-bottom)?:0")
_NO_BORDER = re.compile(r"border(-left)?(-style|-width)?:(medium)?(none|0)")


class Page(NamedTuple):
    text: str
    says_more: bool
    """It strikes out or indents something, which a plain-text copy would not show as meant."""


def read_html(html: str) -> Page:
    lines = _Lines(set(_struck_by_stylesheet(html)))
    parser = etree.HTMLParser(target=lines, encoding="utf-8")  # type: ignore[call-overload]
    etree.fromstring(f"{html}<br>".encode(), parser)
    return Page("\n".join(lines.done), lines.says_more)


def _struck_by_stylesheet(html: str) -> Iterator[str]:
    """The `.class` or `#id` in each selector that strikes out, and of several the innermost."""
    for rule in html.lower().split("}"):
        selectors, _, declarations = rule.rpartition("{")
        if "line-through" in declarations:
            for selector in selectors[-_LONGEST_SELECTORS:].rpartition("<")[2].split(","):
                yield from _CLASS_OR_ID.findall(selector)[-1:]


class _Style(NamedTuple):
    unseen: bool = False
    struck: bool = False
    quoted: bool = False
    indented: bool = False
    keeps_breaks: bool = False
    has_margins: bool = False


class _Lines:
    """A target for lxml's parser."""

    def __init__(self, struck: set[str]) -> None:
        self._struck = struck
        self.done: list[str] = []
        self.says_more = False
        self._pieces: list[str] = []
        self._styles = [_Style()]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._styles) > _MOST_LEVELS:
            raise TooLarge(f"its HTML is past the limit of {_MOST_LEVELS} levels")
        style = _style_of(tag, attributes, self._styles[-1])
        if self._struck and not self._struck.isdisjoint(_selectors(attributes)):
            style = style._replace(struck=True)
        if tag in _BLOCKS or tag == "br":
            self._end_line(even_if_empty=tag == "br")
        elif tag in ("td", "th") and self._pieces:
            self._pieces.append(" ")
        self._styles.append(style)

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line()
        if self._styles.pop().has_margins and self.done[-1:] != [""]:
            self._end_line(even_if_empty=True)

    def data(self, text: str) -> None:
        style = self._styles[-1]
        if style.unseen or not (self._pieces or style.keeps_breaks or text.strip(" \t\r\n")):
            return
        self.says_more |= (style.struck or style.indented) and not style.quoted
        if style.struck:
            return
        *whole, rest = text.split("\n") if style.keeps_breaks else [text]
        for line in whole:
            self._pieces.append(line)
            self._end_line()
        self._pieces += filter(None, [rest])

    def close(self) -> None:
        self._end_line()

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        if self._pieces or even_if_empty:
            mark = "> " if self._styles[-1].quoted else ""
            self.done.append(mark + " ".join("".join(self._pieces).split()))
            self._pieces = []


def _selectors(attributes: Mapping[str, str]) -> list[str]:
    classes, name = (attributes.get(each, "").lower() for each in ("class", "id"))
    return [f"#{name}", *(f".{each}" for each in classes.split())]


def _style_of(tag: str, attributes: Mapping[str, str], outer: _Style) -> _Style:
    css, classes = (attributes.get(name, "").lower() for name in ("style", "class"))
    css = "".join(css.split())
    is_cited = "quote" in classes or "cite" in attributes or attributes.get("type") == "cite"
    # The Indent button of several programs makes a blockquote with a margin and no bar.
    has_no_bar = _NO_BORDER.search(css) or ("margin" in css and "border" not in css)
    indents = tag == "blockquote" and bool(has_no_bar) and not is_cited
    return _Style(
        unseen=outer.unseen or tag in _UNSEEN or "hidden" in attributes or "display:none" in css,
        struck=outer.struck or tag in _STRUCK or "line-through" in css,
        quoted=outer.quoted or (tag == "blockquote" and not indents),
        indented=outer.indented or indents,
        keeps_breaks=outer.keeps_breaks or tag == "pre" or "white-space:pre" in css,
        # Outlook writes each line as a paragraph with no margins.
        has_margins=tag == "p" and "mso" not in classes and not _NO_MARGIN.search(css),
    )
