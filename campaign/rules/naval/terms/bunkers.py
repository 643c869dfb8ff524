"""What other rules need to know of coal."""

from fractions import Fraction

from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.stock import UnitStockEvent


class DaysCoal(Question[Fraction]):
    """How much is a day's coal, for this ship or for a ship of the usual class?"""

    ship: Unit | None
    knots: Fraction


def days_coal(turn: Turn, ship: Unit | None) -> Fraction:
    """It is 24 hours at 10 knots, which is 5% of her bunkers where no table says otherwise."""
    return turn.ask(DaysCoal(Fraction(5), ship, Fraction(10))).answer


class CoalToBeHad(Question[Fraction]):
    """How much of the coal that this ship wants will a port find her, beyond its own stock?"""

    ship: Unit
    wanted: Fraction


class Coaled(UnitStockEvent, frozen=True):
    """Coal from a port's yards, which are not counted. A rule with a purse charges for it."""

    TYPE = "coal.taken"
    DEED = "took in {amount}% of coal"
