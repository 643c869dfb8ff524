"""How fast troops go over each kind of road and terrain."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from msgspec import Struct, structs

from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.land import LandMap
from campaign.maps.measures import Distance, Step

COURIER = "courier"
"""The kind of unit that a courier counts as, for `going` and `ford`."""
_NONE, _ONE = Fraction(0), Fraction(1)


class Speed(Question[Fraction]):
    """How many miles a day does this unit make over this going? At 0 it cannot pass."""

    unit: Unit
    going: str
    """The kind of road or, off the roads of a grid, the terrain that it is entering."""


class Ford(Question[Fraction | None]):
    """How many days more does this unit take over a river with no road across? None bars it."""

    unit: Unit


class IsForced(Question[bool]):
    """Is this unit on a forced march in this turn?"""

    unit: Unit


class Gait(Struct, frozen=True, cache_hash=True):
    """How some troops cross the map. It measures a step in days or, with no `speed`, in roads."""

    speed: Fraction | None
    """Miles a day."""
    factors: tuple[tuple[str, Fraction], ...]
    """For each going on the map."""
    ford: Fraction | None

    def __call__(self, step: Step) -> Distance | None:
        factor, delay = dict(self.factors)[step.going], self.ford if step.is_ford else 0
        if not factor or self.speed == 0 or delay is None:
            return None
        if self.speed is None:
            return ceil(step.roads if factor == 1 else step.roads / factor) + ceil(delay)
        return step.miles / (self.speed * factor) + delay

    def at(self, speed: Fraction | None) -> "Gait":
        return structs.replace(self, speed=speed)

    def shape(self) -> "Gait":
        """One that takes the same ways. Troops who differ only in speed can share their routes."""
        if not (self.speed and (top := max((factor for _, factor in self.factors), default=0))):
            return self
        factors = tuple((going, factor / top) for going, factor in self.factors)
        return Gait(Fraction(1), factors, self.ford and self.ford * self.speed * top)


class UsualGait(Question[Gait | None]):
    """What gait does the scenario give this kind of unit? There is none if nobody marches."""

    kind: str
    goings: tuple[str, ...] = ()
    """Those that the map has."""


def gait_for(turn: Turn, kind: str) -> Gait | None:
    """There is none on a table, or where nobody marches."""
    if not turn.rules.answers[UsualGait]:
        return None
    return turn.ask_once(UsualGait, None, kind, land_map(turn.world).goings)


def usual_gait(turn: Turn, units: Sequence[Unit]) -> Gait:
    """Of units that keep together, before any other rule has amended it."""
    land = land_map(turn.world)
    return _slowest([_usual(turn, kind, land) for kind in {unit.kind for unit in units}])


def gait_of(turn: Turn, units: Sequence[Unit]) -> Gait:
    """Of units that keep together, as things stand."""
    land = land_map(turn.world)
    if len(units) == 1:
        return _amended(turn, units[0], land)
    return _slowest([_amended(turn, unit, land) for unit in units])


def _usual(turn: Turn, kind: str, land: LandMap) -> Gait:
    gait = turn.ask_once(UsualGait, None, kind, land.goings)
    return gait or Gait(None, tuple((going, _ONE) for going in land.goings), None)


def _amended(turn: Turn, unit: Unit, land: LandMap) -> Gait:
    gait = _usual(turn, unit.kind, land)
    if gait.speed is not None:
        speeds = ((going, turn.ask(Speed(_NONE, unit, going)).answer) for going in land.goings)
        gait = Gait(_ONE, tuple(speeds), gait.ford)
    if land.has_rivers:
        gait = structs.replace(gait, ford=turn.ask(Ford(gait.ford, unit)).answer)
    return gait


def _slowest(gaits: list[Gait]) -> Gait:
    first = gaits[0]
    if gaits.count(first) == len(gaits):
        return first
    fords = [gait.ford for gait in gaits if gait.ford is not None]
    factors = tuple(
        (
            going,
            min(gait.factors[n][1] * (1 if gait.speed is None else gait.speed) for gait in gaits),
        )
        for n, (going, _) in enumerate(first.factors)
    )
    speed = None if first.speed is None else Fraction(1)
    return Gait(speed, factors, max(fords) if len(fords) == len(gaits) else None)
