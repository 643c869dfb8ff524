"""The templates in `Order.PHRASES`, and writing an order out by them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from campaign.kernel.fields import Slot
from campaign.kernel.introspection import Field, fields_of
from campaign.kernel.order import Order
from campaign.orders.lines import END, is_a_passage
from campaign.text.numbers import MOST_DECIMALS, show

TOKEN = re.compile(r"[,:]|[^\s,:]+")

OPTIONAL = re.compile(r"\[([^][]*)\]")
BLANK = re.compile(r"\{(\w+)\}")
_PLACEHOLDERS = {Slot.TROOPS: "UNIT", Slot.AMOUNT: "N", Slot.SHARE: "N%", Slot.HOLDER: "HOLDER"}


class Phrase(NamedTuple):
    """One way to write an order, with each optional part either in or out."""

    order: type[Order]
    parts: tuple[str | Field, ...]

    @property
    def ends_in_prose(self) -> bool:
        last = self.parts[-1]
        return isinstance(last, Field) and last.shape.slot is Slot.TEXT

    @property
    def blanks(self) -> set[str]:
        return {part.name for part in self.parts if isinstance(part, Field)}


@lru_cache(maxsize=1024)
def phrases_of(order: type[Order]) -> tuple[Phrase, ...]:
    fields = fields_of(order)
    return tuple(
        Phrase(order, tuple(fields[t[1:-1]] if t[0] == "{" else t for t in TOKEN.findall(variant)))
        for template in order.PHRASES
        for variant in variants(template)
    )


def variants(template: str) -> Iterator[str]:
    if not OPTIONAL.search(template):
        yield template
        return
    yield from variants(OPTIONAL.sub("", template, count=1))
    yield from variants(OPTIONAL.sub(r"\1", template, count=1))


def usage(order: type[Order]) -> list[str]:
    """The phrases as the docs print them: `move UNIT to PLACE [via PLACE, ...]`."""
    fields = fields_of(order)
    return [BLANK.sub(lambda m: _placeholder(fields[m[1]]), each) for each in order.PHRASES]


def _placeholder(field: Field) -> str:
    shape = field.shape
    if shape.slot is None and shape.base is tuple:
        return _placeholder(field._replace(shape=shape.item)) + ", ..."
    if shape.choices:
        return " | ".join(shape.choices)
    if shape.slot in (Slot.WORD, Slot.NEW_NAME):
        return field.name.upper()
    return _PLACEHOLDERS.get(shape.slot, shape.slot.upper()) if shape.slot else "N"


def spell(order: Order) -> str:
    """A line that reads back as this order."""
    blank = type(order).__struct_defaults__
    defaults = dict(zip(reversed(order.__struct_fields__), reversed(blank), strict=False))
    needed = {
        name
        for name in order.__struct_fields__
        if name not in defaults or getattr(order, name) != defaults[name]
    }
    every = phrases_of(type(order))
    fitting = [phrase for phrase in every if phrase.blanks >= needed]
    phrase = min(fitting or every, key=lambda each: len(each.blanks ^ needed))
    keywords = {part for each in every for part in each.parts if isinstance(part, str)}
    words = [
        part if isinstance(part, str) else _spelt(getattr(order, part.name), part, keywords)
        for part in phrase.parts
    ]
    return "".join(w if w in (",", ":") or w[:1] == "\n" else f" {w}" for w in words).lstrip()


def _spelt(value: object, field: Field, keywords: set[str]) -> str:
    if isinstance(value, tuple):
        return ", ".join(_spelt(item, field, keywords) for item in value)
    if isinstance(value, Fraction):
        return show(value, MOST_DECIMALS) + "%" * (field.shape.slot is Slot.SHARE)
    text = str(value)
    if "\n" in text and not is_a_passage(text):
        return f"\n{text}\n{END}"
    if field.shape.slot in (Slot.TEXT, Slot.WORD) or field.shape.choices:
        return text
    could_mislead = (keywords | {",", ":", "and"}).intersection(TOKEN.findall(text.lower()))
    return f'"{text}"' if could_mislead else text
