"""What is likely to come of an attack, for a player who asks and for a bot."""

from fractions import Fraction
from typing import NamedTuple

from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Turn
from campaign.rules.areas.terms.battles import Battle, committed, enemies
from campaign.rules.base.terms.ground import strength_of
from campaign.text.numbers import show


class Exchange(NamedTuple):
    """The hits that attackers may expect to take, and then to deal with what is left of them."""

    taken: Fraction
    dealt: Fraction


class Outlook(Question[Exchange]):
    """What is likely to come of this normal attack?"""

    battle: Battle


def outlook(turn: Turn, place: str, attackers: list[Unit]) -> Exchange:
    battle = Battle("attack", place, attackers, enemies(turn.world, place))
    return turn.ask(Outlook(Exchange(Fraction(0), Fraction(0)), battle)).answer


def is_promising(turn: Turn, place: str, attackers: list[Unit]) -> bool:
    """Whether a bot should attack: it is well the stronger, and will deal more than it takes."""
    taken, dealt = outlook(turn, place, attackers)
    defence = strength_of(enemies(turn.world, place))
    return 2 * strength_of(attackers) >= 3 * defence and min(dealt, Fraction(2 * defence)) > taken


def odds_in_words(turn: Turn, place: str, joining: list[Unit]) -> str:
    attackers = committed(turn.world, place) + joining
    taken, dealt = outlook(turn, place, attackers)
    defence = strength_of(enemies(turn.world, place))
    return (
        f"{strength_of(attackers)} SP attack {defence} SP at {place}: "
        f"the defenders fire first and may expect {show(taken, 1)} hits, "
        f"and then you may expect {show(dealt, 1)}"
    )
