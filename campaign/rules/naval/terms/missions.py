"""What the bots of this family share: the missions open to a squadron, and the risks."""

from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction
from random import Random
from typing import NamedTuple

from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.turn import Turn
from campaign.rules.naval.terms.chart import Chart
from campaign.rules.naval.terms.ships import is_ship, is_warship

_WIDE_BERTH = Fraction(40)
"""The miles within which a squadron expects to be brought to action."""


class Urgency(IntEnum):
    STATION = 1
    RAID = 2
    ATTACK = 3
    REFIT = 4
    VICTORY = 5


class Mission(NamedTuple):
    urgency: Urgency
    stops: tuple[str, ...]
    on_arrival: tuple[Order, ...] = ()
    first: tuple[Order, ...] = ()


class Missions(Question[list[Mission]]):
    """What could a bot do with this squadron? Of missions equally urgent, the best is first."""

    squadron: list[Unit]
    rng: Random


def squadrons(turn: Turn) -> list[list[Unit]]:
    """A bot's ships, with those of one group in one position together."""
    found: dict[tuple[Position, str], list[Unit]] = {}
    for ship in filter(is_ship, turn.world.commanded_by(turn.author)):
        found.setdefault((ship.at, ship.group or ship.name), []).append(ship)
    return list(found.values())


def fighting_strength(units: Iterable[Unit]) -> int:
    return sum(unit.strength for unit in units if is_warship(unit))


def enemy_ships(turn: Turn) -> list[Unit]:
    """Those in view."""
    world, side = turn.world, turn.world.seats[turn.author]
    return [unit for unit in world.in_play() if is_ship(unit) and world.hostile(side, unit.side)]


def danger(turn: Turn, here: Position, stops: tuple[Position, ...]) -> int:
    """The strength of the enemy warships that are seen to lie near a way."""
    chart, foes = Chart.of(turn.world), enemy_ships(turn)
    way = chart.turning_points(here, stops) or [here]
    near = chart.near(way, _WIDE_BERTH, {foe.at for foe in foes})
    return fighting_strength(foe for foe in foes if foe.at in near)
