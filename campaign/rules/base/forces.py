"""Units enter and leave play, and places change hands."""

from collections.abc import Iterable
from fractions import Fraction
from statistics import median
from typing import Annotated

from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, means
from campaign.kernel.rule import Rule, acts, answers, reacts
from campaign.kernel.state.pieces import DESTROYED
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import GridMap, UnitSpec
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fighting import Engagement, Occupies
from campaign.rules.base.terms.fortunes import (
    Arrived,
    Arrives,
    CellTaken,
    Destroyed,
    Loss,
    PlaceTaken,
)
from campaign.rules.base.terms.ground import Picket, is_a_picket


class Forces(Rule, frozen=True):
    """Part of every campaign.

    A unit with `arrives: N` enters at its `at` as turn N begins, and can be given orders for that
    turn. A unit at strength 0 is `destroyed`. The `holder` of a place is the last side that had it
    alone, if only in passing. Where allies stand together, the first of them takes it from an
    enemy.

    Troops in one place that total less than `picket` cut no line, burn no depot, and take no place
    from its holder. It is House.

    **Example.** Most units start at 600, so `picket` is 30. A patrol of 29 rides into the enemy's
    empty base, and nothing comes of it.
    """

    KEY = "forces"
    VERSION = 2
    PUBLIC = "picket"

    picket: Annotated[
        Amount | None,
        means(
            "The least strength that holds ground. Unless it is given, it is a twentieth of the "
            "median starting strength of the scenario's units, or in a seat's fork of its own. "
            "Under fog a seat can learn it from play, so give it if that median is a secret.",
            house=True,
        ),
    ] = None

    @staticmethod
    def usual_picket(units: Iterable[UnitSpec]) -> Fraction:
        """The loader fills this in, since no seat knows all the units."""
        return median([Fraction(unit.strength) for unit in units] or [Fraction(0)]) / 20

    @answers(Picket, first=True)
    def tell_picket(self, turn: Turn, question: Picket) -> None:
        question.amend(self.picket or Fraction(0))

    @acts(Step.SET_UP)
    def strike_off_the_empty(self, turn: Turn) -> Events:
        for unit in turn.world.units.values():
            if not unit.strength and DESTROYED not in unit.status:
                yield Destroyed(unit.name)

    @acts(Step.ARRIVALS)
    def arrive(self, turn: Turn) -> Events:
        for unit in turn.world.units.values():
            if unit.arrives and turn.ask(Arrives(unit.arrives <= turn.world.turn, unit)).answer:
                yield Arrived(unit.name, unit.at)

    @reacts(Loss)
    def strike_off(self, turn: Turn, loss: Loss) -> Events:
        unit = turn.world.units[loss.unit]
        if not unit.strength and DESTROYED not in unit.status:
            yield Destroyed(unit.name)

    @acts(Step.SURVEY)
    def take_places(self, turn: Turn) -> Events:
        return _take_places(turn, turn.world.occupied())

    @answers(Engagement)
    def take_in_passing(self, turn: Turn, question: Engagement) -> None:
        if question.step is Step.SURVEY:
            question.answer.append(_take_places(turn, [question.at]))


def _take_places(turn: Turn, positions: list[Position]) -> Events:
    return (taken for at in positions if (taken := _taken(turn, at)))


def _taken(turn: Turn, at: Position) -> PlaceTaken | None:
    world, place = turn.world, turn.world.place_at(at)
    if place is None or world.sides_at(at) == {place.holder}:
        return None
    there = [u for u in world.units_at(at) if turn.ask(Occupies(True, u, place)).answer]
    sides = {unit.side for unit in there}
    if not sides or place.holder in sides or (place.holder and is_a_picket(turn, there)):
        return None
    first = there[0].side
    if len(sides) > 1:
        is_contested = any(world.hostile(one, other) for one in sides for other in sides)
        if is_contested or (place.holder and not world.hostile(first, place.holder)):
            return None
    is_cell = isinstance(world.scenario.map, GridMap) and place.name == at
    return (CellTaken if is_cell else PlaceTaken)(place.name, first)
