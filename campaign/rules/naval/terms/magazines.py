"""Rounds, by the size of gun."""

from fractions import Fraction

from campaign.kernel.events import Events
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.stock import UnitStockEvent
from campaign.rules.naval.terms.chart import ZERO
from campaign.text.numbers import show

ROUNDS = "rounds"
"""As an item of stock by itself, these are for the ship's heaviest gun."""


class Guns(Question[list[str]]):
    """What sizes of gun has this ship, or with no ship, what sizes are there? Heaviest first."""

    ship: Unit | None


class Fired(UnitStockEvent, frozen=True):
    """A ship fires rounds from her magazine."""

    TYPE = "rounds.fired"
    ACTION = "consume-supply"

    def deed(self) -> str:
        return f"fired {show(-self.amount)} {self.item}"


def rounds_for(gun: str) -> str:
    return f"{gun}-{ROUNDS}"


def magazine(turn: Turn, ship: Unit) -> list[tuple[str, str]]:
    """Each item of stock that a ship can fire and has some of, with its gun. Heaviest first."""
    guns = turn.ask(Guns([], ship)).answer
    items = [*((ROUNDS, gun) for gun in guns[:1]), *((rounds_for(gun), gun) for gun in guns)]
    return [(item, gun) for item, gun in items if ship.has(item)]


def rounds_held(turn: Turn, ship: Unit) -> Fraction:
    return sum((ship.has(item) for item, _ in magazine(turn, ship)), ZERO)


def fire(turn: Turn, ship: Unit, rounds: Fraction) -> Events:
    """Spend so many rounds, or all that she has, the heaviest first."""
    for item, _ in magazine(turn, ship):
        if spent := min(rounds, ship.has(item)):
            yield Fired(ship.name, item, -spent)
            rounds -= spent
