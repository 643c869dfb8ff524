"""The whole hex game, and its reserves."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from campaign.errors import Refusal
from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.order import Order
from campaign.kernel.rule import Reads, Rule, advises, answers, checks, obeys, reacts
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fortunes import OUT_OF_SUPPLY
from campaign.rules.base.terms.reporting import Remarks
from campaign.rules.base.terms.turns import PlayerTurnEnded
from campaign.rules.hexes.hex_war.bot import Commander
from campaign.rules.hexes.terms.counters import (
    DISRUPTED,
    RESERVE,
    Allowance,
    Effectiveness,
    fights,
    lapse,
)
from campaign.rules.hexes.terms.front import front_of
from campaign.rules.hexes.terms.orders import Reserve
from campaign.rules.hexes.terms.phases import Stage, activity, check_stage
from campaign.rules.hexes.terms.strikes import MayStrike, power
from campaign.text.numbers import show


class Reserved(UnitEvent, frozen=True):
    """A unit goes into reserve."""

    TYPE = "unit.reserved"
    DEED = "went into reserve"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(RESERVE)


class HexWar(Rule, frozen=True):
    """A hex-and-counter game of movement, barrage, combat and exploitation. All of it is House.

    A player turn begins with supply and reinforcements. Then come four phases: movement, with
    overruns; barrage, the defender's first; combat; and exploitation. Nobody has to announce them.
    The first order that belongs to a later phase begins that phase, and an order for an earlier one
    is then refused. So a whole player turn can be sent in one letter. Each seat has its own phases.

    In the movement phase a unit may go into `reserve`, if it has not moved, is in supply, is not
    disrupted and is in no enemy zone. It does not attack or fire a barrage. It moves and overruns
    in the exploitation phase, with all its movement points.

    This rule brings the parts of the game, and their options may be written here.

    **Example.** `reserve Tanks`, `move Rifles to 4.5`, `attack 4.6 with Rifles`, and then
    `move Tanks to 4.9`, through the gap. After that, `move Guns to 4.4` is refused.
    """

    KEY = "hex-war"
    MAPS = ("hex",)
    BRINGS = ("player-turns", "hex-movement", "hex-combat", "hex-barrage", "hex-supply")
    READS = Reads(stats=("value",), status=(RESERVE,))
    AFTER = ("hex-movement", "attack-supply")  # A bot sees to its supply first.

    @checks(Reserve)
    def check_reserve(self, turn: Turn, order: Reserve) -> None:
        check_stage(turn, Stage.MOVEMENT)
        for name in order.units:
            if reason := _unfit(turn, turn.world.units[name]):
                raise Refusal(f"{name} cannot go into reserve: {reason}")

    @obeys(Reserve)
    def reserve(self, turn: Turn, order: Reserve) -> Events:
        return map(Reserved, order.units)

    @answers(MayStrike)
    def not_from_reserve(self, turn: Turn, question: MayStrike) -> None:
        if RESERVE in question.unit.status and question.how != "overrun":
            question.amend(False, f"{question.unit.name} is in reserve")

    @reacts(PlayerTurnEnded)
    def release(self, turn: Turn, ended: PlayerTurnEnded) -> Events:
        return lapse(turn.world, ended.side, RESERVE)

    @answers(Remarks)
    def tell_ratings(self, turn: Turn, question: Remarks) -> None:
        unit = question.unit
        move, fitness = Allowance(Fraction(0), unit), Effectiveness(Fraction(1), unit)
        reasons = dict.fromkeys(turn.ask(fitness).reasons + turn.ask(move).reasons)
        ratings = power(turn, unit, "attack"), power(turn, unit, "defence"), move.answer
        why = f" ({', '.join(reasons)})" if reasons else ""
        question.answer.insert(0, "-".join(show(figure, 1) for figure in ratings) + why)

    @advises
    def play(self, turn: Turn, rng: Random) -> Iterator[Order]:
        return Commander(turn, rng).plan()


def _unfit(turn: Turn, unit: Unit) -> str | None:
    if not fights(unit):
        return "it is a supply unit"
    if activity(turn.world, unit).spent:
        return "it has moved"
    if unit.at in front_of(turn, unit.side).zones:
        return "it is in an enemy zone"
    return next(
        (f"it is {word}" for word in (OUT_OF_SUPPLY, DISRUPTED) if word in unit.status), None
    )
