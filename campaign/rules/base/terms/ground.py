"""Who stands on the ground. Ships, and troops aboard them, neither bar a road nor keep it open."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn

BESIEGED = "besieged"


class GoesByRoad(Question[bool]):
    """Is this a land unit? A ship is not, and nor is anything aboard one."""

    unit: Unit


class Picket(Question[Fraction | int]):
    """What must troops in one place total, to cut a line or take a place from its holder?"""


class Overwhelms(Question[bool]):
    """Could these units overrun those, with no battle?"""

    ours: Sequence[Unit]
    theirs: Sequence[Unit]
    in_the_open: bool = False
    """Whether to suppose that they have left any shelter."""


def strength_of(units: Iterable[Unit]) -> int:
    return sum([unit.strength for unit in units])


def is_a_picket(turn: Turn, units: Iterable[Unit]) -> bool:
    return strength_of(units) < turn.ask_once(Picket, 0)


def could_overrun(turn: Turn, ours: Sequence[Unit], theirs: Sequence[Unit]) -> bool:
    return turn.ask(Overwhelms(False, ours, theirs)).answer


def goes_by_road(turn: Turn, unit: Unit) -> bool:
    return not turn.rules.answers[GoesByRoad] or turn.ask(GoesByRoad(True, unit)).answer


def land_units(turn: Turn) -> list[Unit]:
    return _on_land(turn, turn.world.in_play())


def troops_at(turn: Turn, at: Position) -> list[Unit]:
    return _on_land(turn, turn.world.units_at(at))


def _on_land(turn: Turn, units: list[Unit]) -> list[Unit]:
    return [u for u in units if goes_by_road(turn, u)] if turn.rules.answers[GoesByRoad] else units


def enemy_troops(turn: Turn, at: Position, side: str) -> list[Unit]:
    world = turn.world
    # A search asks this of every place on the map, and most have no enemy of any sort.
    if not world.enemy_at(at, side):
        return []
    return [unit for unit in troops_at(turn, at) if world.hostile(side, unit.side)]


def enemy_force(turn: Turn, at: Position, side: str) -> list[Unit]:
    """The enemy's troops in a place, unless they are a mere picket."""
    enemies = enemy_troops(turn, at, side)
    return [] if enemies and is_a_picket(turn, enemies) else enemies


def enemy_holds(turn: Turn, at: Position, side: str) -> bool:
    """Whether a place has an enemy force in it, and no troops of this side's or its allies'."""
    enemies = enemy_force(turn, at, side)
    return bool(enemies) and len(enemies) == len(troops_at(turn, at))


def besieged_in(world: World, at: Position, side: str) -> bool:
    """Whether this side, or an ally, holds the place there and is shut up in it."""
    place = world.place_at(at)
    return bool(
        place and BESIEGED in place.status and not world.hostile(side, place.holder or side)
    )


def way_is_free(turn: Turn, at: Position, side: str, force: Sequence[Unit] = ()) -> bool:
    """Whether a place has no enemy force in it, but for a garrison that friends have shut up.

    Nor does an enemy count that the given `force` could overrun.
    """
    place = turn.world.place_at(at)
    if place and BESIEGED in place.status and not besieged_in(turn.world, at, side):
        return not enemy_holds(turn, at, side)
    enemies = enemy_force(turn, at, side)
    return not enemies or could_overrun(turn, force, enemies)
