"""Exact quantities: reading them from text, and writing them for people and for JSON."""

import re
from fractions import Fraction

from campaign.errors import BadInput

LARGEST = 10**9
MOST_DECIMALS = 9

_DECIMAL = re.compile(r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]{1,3})?")
_LONGEST = 60


def is_figure(text: str) -> bool:
    return _DECIMAL.fullmatch(text) is not None


def read_figure(text: str) -> Fraction:
    """The exact value of a decimal such as `12.5`, within the limits on figures."""
    if not is_figure(text):
        raise BadInput(f'"{text[:_LONGEST]}" is not a number')
    if len(text) > _LONGEST:
        raise BadInput(f"a figure of {len(text)} digits is past the limit of {LARGEST:,}")
    figure = Fraction(text)
    if abs(figure) > LARGEST:
        raise BadInput(f"{text} is past the limit of {LARGEST:,} for a figure")
    if 10**MOST_DECIMALS % figure.denominator:
        raise BadInput(f"{text} is past the limit of {MOST_DECIMALS} decimals")
    return figure


def show(figure: Fraction | int, decimals: int = 2) -> str:
    """A figure for a sentence or an order: `92.5`, `1200`."""
    whole, part = divmod(round(abs(figure) * 10**decimals), 10**decimals)
    sign = "-" if figure < 0 and (whole or part) else ""
    return f"{sign}{whole}.{part:0{decimals}}".rstrip("0").rstrip(".")


def as_number(figure: Fraction | int) -> int | float:
    """A figure as a JSON number, to six decimals."""
    if figure.denominator == 1:
        return figure.numerator
    rounded = round(Fraction(figure), 6)
    return rounded.numerator if rounded.denominator == 1 else float(rounded)
