"""The odds table, what a camp counts for on it, and how a camp shares its loss."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from campaign.kernel.fields import Amount, Percent
from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Turn
from campaign.maps.measures import whole
from campaign.rules.base.terms.fighting import Weight, instructions
from campaign.rules.base.terms.fortunes import rounded_together


class Odds(Struct, frozen=True, rename="kebab"):
    """A row of the odds table. Losses are percentages of each camp's own strength."""

    ratio: Amount
    wins_on: Annotated[int, Meta(ge=1, le=7)]
    winner_loses: Percent
    loser_loses: Percent


ODDS = (
    Odds(Fraction(1), wins_on=4, winner_loses=10, loser_loses=20),
    Odds(Fraction(3, 2), wins_on=3, winner_loses=10, loser_loses=20),
    Odds(Fraction(2), wins_on=2, winner_loses=5, loser_loses=25),
    Odds(Fraction(3), wins_on=1, winner_loses=2, loser_loses=30),
)


def row_for(table: tuple[Odds, ...], weaker: Fraction, stronger: Fraction) -> Odds:
    if not stronger:
        weaker = stronger = Fraction(1)  # Camps that both stand aside are evenly matched.
    odds = stronger / weaker if weaker else table[-1].ratio
    return [row for row in table if odds >= row.ratio][-1]


def exposed(unit: Unit) -> Fraction:
    is_screen = instructions(unit).stance == "screen"
    return Fraction(unit.strength, 2) if is_screen else Fraction(unit.strength)


def weights_of(
    turn: Turn, camp: Sequence[Unit], enemies: Sequence[Unit], *, is_assault: bool = False
) -> list[Weight]:
    foes = list(enemies)
    return [turn.ask(Weight(exposed(unit), unit, foes, is_assault)) for unit in camp]


def total(weights: list[Weight]) -> Fraction:
    return Fraction(sum([whole(weight.answer) for weight in weights]))


def shares(
    camp: list[Unit], percent: int, least: int, most: int | None
) -> Iterator[tuple[Unit, int]]:
    """Each unit's part of a camp's loss. Odd figures fall on the largest remainders."""
    risked = {unit.name: whole(exposed(unit)) for unit in camp}
    is_capped = most is not None and sum(risked.values()) * percent > most * 100
    part, of = (most or 0, sum(risked.values())) if is_capped else (percent, 100)
    exact = {name: Fraction(strength * part, of) for name, strength in risked.items()}
    losses = rounded_together(exact, min(least, percent))
    return ((unit, losses[unit.name]) for unit in camp if losses[unit.name])
