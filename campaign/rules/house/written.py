"""A house rule as the umpire wrote it, and as a campaign stores it."""

import re
from typing import Annotated, Self

from msgspec import Struct, field, structs

from campaign.kernel.fields import means
from campaign.kernel.steps import Step

KINDS = ("at", "after", "order", "modify", "forbid")
SUBJECTS = ("units", "groups", "places", "sides")
MOMENTS = {
    "start": Step.START,
    "movement": Step.MOVEMENT,
    "battles": Step.AFTERMATH,
    "supply": Step.SUPPLY,
    "attrition": Step.ATTRITION,
    "end": Step.END,
}

_ACTING = "if roll do table pick"
KEYS = {
    "order": f"order at require once bots {_ACTING}",
    "after": f"after {_ACTING}",
    "modify": "modify if to",
    "forbid": "forbid if because",
    "at": f"at for {_ACTING}",
}
"""What each kind of rule takes, beside `about` and `secret`."""


class Row(Struct, frozen=True):
    picked_by: str
    do: str = ""


class Requirement(Struct, frozen=True):
    condition: str = field(name="if")
    otherwise: str = field(name="else", default="")


class HouseRule(Struct, frozen=True):
    name: str
    about: Annotated[str, means("A sentence for the players.")] = ""
    secret: Annotated[bool, means("Keep its name and text from every seat.")] = False
    at: Annotated[str, means("The moment of the turn at which it runs.")] = ""
    each: Annotated[str, means("Run once for each of these.")] = field(name="for", default="")
    after: Annotated[str, means("Run after each event of this type, such as unit.moved.")] = ""
    order: Annotated[str, means("A new order's phrase, such as: requisition with {unit}")] = ""
    modify: Annotated[str, means("The figure of a built-in rule that it changes.")] = ""
    forbid: Annotated[str, means("The order that it refuses, by its JSON name.")] = ""
    condition: Annotated[str, means("It applies only where this holds.")] = field(
        name="if", default=""
    )
    require: Annotated[tuple[Requirement, ...], means("What the order's writer must know.")] = ()
    once: Annotated[bool, means("Refuse the order a second time in a turn, for one unit.")] = False
    bots: Annotated[str, means("When a bot gives the order.")] = ""
    roll: Annotated[str, means("Dice, such as d6 or 2d6.")] = ""
    do: Annotated[str, means("The lines to carry out.")] = ""
    pick: Annotated[str, means("What picks the table's row, if not the roll.")] = ""
    table: Annotated[tuple[Row, ...], means("Lines for each result: 3, 1-2, 9+.")] = ()
    to: Annotated[str, means("The new figure. The old one is `value`.")] = ""
    because: Annotated[str, means("The reason that the player is given.")] = ""
    lines: tuple[tuple[tuple[str, ...], tuple[int, ...]], ...] = ()
    """For each part that came from a file: the keys that lead to it, and where its lines stand."""

    @property
    def kind(self) -> str:
        """An order may have an `at` too."""
        return next((kind for kind in KEYS if getattr(self, kind)), "")

    @property
    def purpose(self) -> str:
        """Of its dice."""
        return hyphenated(self.name)

    @property
    def verb(self) -> str:
        """The JSON name of its order."""
        return hyphenated(re.sub(r"\{\w*\}|[][,:]", " ", self.order) if self.secret else self.name)

    def as_seats_know_it(self) -> Self | None:
        """Players cannot give an order unless they know how to write it."""
        if not self.secret:
            return structs.replace(self, lines=())  # They would tell how much stands above it.
        return type(self)(self.verb, secret=True, order=self.order) if self.order else None


def hyphenated(name: str) -> str:
    return "-".join(name.lower().split())
