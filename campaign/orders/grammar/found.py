"""A value that was read from some words of a line, with what it cost to read it so."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, structs

from campaign.orders.misread import Misread


class Found(Struct, frozen=True):
    end: int
    value: Any
    cost: int = 0
    doubt: Misread | None = None

    def then(self, other: "Found", value: Any) -> "Found":
        return Found(other.end, value, self.cost + other.cost, self.doubt or other.doubt)


def through(found: Found, read: Callable[[Any], Any]) -> Found:
    """Read a name that was found as an order would. What is wrong with it becomes a doubt."""
    try:
        return structs.replace(found, value=read(found.value))
    except Misread as misread:
        return structs.replace(found, doubt=found.doubt or misread.kept())
