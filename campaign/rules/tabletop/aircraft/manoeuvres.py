"""The table of manoeuvres, and the orders that aircraft take."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from campaign.kernel.fields import Count, Positive, Target, UnitName
from campaign.kernel.order import Order
from campaign.kernel.state.world import World
from campaign.rules.tabletop.terms.manual_dice import Rolling

Pitch = Literal["level", "climbing", "diving"]
RISE: dict[Pitch, int] = {"level": 0, "climbing": 1, "diving": -1}


class Manoeuvre(Struct, frozen=True):
    number: Positive
    speed: Count
    ahead: Fraction = Fraction(0)
    right: Fraction = Fraction(0)
    turn: Annotated[int, Meta(ge=-12, le=12)] = 0
    """Hours of the clock face, to the right."""


MANOEUVRES = tuple(
    Manoeuvre(number, speed, Fraction(ahead), Fraction(right), turn)
    for number, speed, ahead, right, turn in (
        (1, 1, 2, 0, 0),
        (2, 2, 4, 0, 0),
        (3, 3, 6, 0, 0),
        (4, 4, 8, 0, 0),
        (5, 3, 5, -2, -2),
        (6, 3, 5, 2, 2),
        (7, 2, 2, -2, -3),
        (8, 2, 2, 2, 3),
        (9, 4, 2, 0, 6),
    )
)


class Fly(Order, frozen=True):
    """Choose this turn's manoeuvre, in secret. A later choice replaces it.

    In the usual table 1 to 4 fly straight on for 2, 4, 6 or 8 inches, 5 and 6 bank left and right,
    7 and 8 turn hard left and right, and 9 turns about.
    """

    VERB = "fly"
    PHRASES = (
        "fly {unit} manoeuvre {number} [{pitch}]",
        "fly {unit} manoeuvre {number}, {pitch}",
        "fly {unit} maneuver {number} [{pitch}]",
    )

    unit: UnitName
    number: Positive
    pitch: Pitch = "level"


class CriticalHit(Rolling, frozen=True):
    """Enter a hit that was scored by other rules at the table."""

    VERB = "critical-hit"
    PHRASES = (
        "[fuel] {part} hit [on] {unit} [rolled {rolled}]",
        "{unit} takes a [fuel] {part} hit [rolled {rolled}]",
    )
    BY_UMPIRE = True

    part: Literal["tank", "engine"]
    unit: Target

    def is_correction(self, world: World) -> bool:
        return False
