"""Moving on hexes: terrain, roads, rivers, zones of control and stacking."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from msgspec import field

from campaign.errors import Refusal
from campaign.kernel.codec import encode
from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Amount, Positive, Word, means
from campaign.kernel.rule import Objection, Reads, Rule, answers, checks, obeys
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import HexMap, Scenario
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Rehearsal, Turn
from campaign.rules.base.terms.fortunes import Arrives
from campaign.rules.base.terms.map_queries import Prospects
from campaign.rules.base.terms.merging import Merging
from campaign.rules.base.terms.moving import Moved
from campaign.rules.hexes.terms.counters import (
    ARTILLERY,
    FOOT,
    MECHANISED,
    MECHANISED_KINDS,
    Allowance,
    fighters,
    mobility,
)
from campaign.rules.hexes.terms.front import front_of
from campaign.rules.hexes.terms.ground import Chart, Costs, Ground, Surveyed, Terrain
from campaign.rules.hexes.terms.merging import before_joining
from campaign.rules.hexes.terms.orders import HexMove
from campaign.rules.hexes.terms.phases import (
    activity,
    as_believed,
    check_stage,
    enter_stage,
    moving_stage,
    note_activity,
    points_left,
)
from campaign.text.prose import counted


class CrossedHexes(Moved, frozen=True, kw_only=True):
    """A unit moves along a path of hexes, and spends movement points."""

    TYPE = "unit.crossed-hexes"

    path: tuple[str, ...]
    cost: Fraction

    def apply(self, world: World) -> None:
        super().apply(world)
        spent = activity(world, world.units[self.unit]).spent
        note_activity(world, self.unit, spent=spent + self.cost)

    def way(self) -> tuple[str, ...]:
        return self.path


class StoppedShort(UnitEvent, frozen=True):
    """A moving unit is held up before the hex that it was sent to."""

    TYPE = "unit.stopped-short"
    DEED = "was held up, and stopped short of {of}"

    of: str


def _costs(foot: Fraction | int, mechanised: Fraction | int | None = None) -> Costs:
    costs = {FOOT: foot, MECHANISED: mechanised}
    return {name: Fraction(cost) for name, cost in costs.items() if cost is not None}


def _house_terrain() -> dict[str, Terrain]:
    return {
        "clear": Terrain(_costs(1, 1)),
        "forest": Terrain(_costs(2, 4), 1),
        "hills": Terrain(_costs(2, 3), 1),
        "marsh": Terrain(_costs(3), 1),
        "town": Terrain(_costs(1, 1), 2),
        "water": Terrain(),
    }


class HexMovement(Rule, frozen=True):
    """Units spend movement points to cross hexes. All of it is House.

    A unit has the stat `move` and a `mobility` class: unless it is given, `mechanised` for armour
    and units with that tag, and `foot` for the rest. A step along a road pays the `road` cost
    whatever the terrain, and any river there is bridged. It pays `traffic` more if a friendly unit
    is in the hex; units that are moved by one order are not in each other's way.

    The six hexes round a fighting unit are its zone of control, which costs an enemy `zone-cost`
    more to enter. No unit enters a hex that the enemy defends, or ends a move where that would
    break the `stacking` limit; a unit counts 1 unless it has a stat `stacking`. Reinforcements may
    overstack as they arrive, and wait while the enemy defends their hex.

    With `detachments`, a merged unit has the ratings of both, and stacks and pays for a retreat as
    both would. It has spent as much, and is as slow and as disordered, as the worse of the two.

    Under fog a unit takes the way that its commander thinks best, and stops where it must.

    **Example.** Armour drives three hexes along a road, past a friendly unit in the second:
    1/2 + 1 1/2 + 1/2 is 2 1/2 points.
    """

    KEY = "hex-movement"
    MAPS = ("hex",)
    BRINGS = ("player-turns", "supply-units")
    READS = Reads(
        kinds=(*MECHANISED_KINDS, ARTILLERY),
        tags=(MECHANISED,),
        stats=("move", "stacking"),
        traits=("mobility",),
    )
    PUBLIC = "terrain road river move traffic zone-cost no-zone stacking"

    terrain: Annotated[
        dict[Word, Terrain],
        means("For each terrain, `costs` by class and the defender's `shift`.", house=True),
    ] = field(default_factory=_house_terrain)
    road: Annotated[Costs, means("The cost of a hex of road, by class.", house=True)] = field(
        default_factory=lambda: _costs(1, Fraction(1, 2))
    )
    river: Annotated[
        Costs, means("What a river adds. A class that is left out needs a bridge.", house=True)
    ] = field(default_factory=lambda: _costs(2))
    move: Annotated[
        Costs, means("The points of a unit with no stat `move`, by class.", house=True)
    ] = field(default_factory=lambda: _costs(6, 12))
    traffic: Annotated[Amount, means("What a friendly unit adds to a hex of road.")] = Fraction(1)
    zone_cost: Annotated[Amount, means("What an enemy zone adds.", house=True)] = Fraction(2)
    no_zone: Annotated[tuple[Word, ...], means("Kinds that have no zone.", house=True)] = (
        ARTILLERY,
    )
    stacking: Annotated[Positive, means("The stacking points a hex holds.", house=True)] = 6

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        spec = scenario.map
        assert isinstance(spec, HexMap)
        drawn = {spec.legend[letter] for row in spec.terrain for letter in row} or {"clear"}
        for terrain in sorted(drawn - self.terrain.keys()):
            message = f'the map has "{terrain}", so the option "terrain" must give its costs'
            yield Objection(("rules", self.KEY, "terrain"), message)
        classes = {name for each in self.terrain.values() for name in each.costs}.union(self.road)
        for unit in scenario.units:
            if (its_class := mobility(Unit.raised(unit, 0))) not in classes:
                message = f'no terrain has a cost for "{its_class}", the class of {unit.name}'
                yield Objection(("units", unit.name, "stats"), message)
        yield from _among_the_enemy(scenario)

    @answers(Surveyed)
    def survey(self, turn: Turn, question: Surveyed) -> None:
        spec, key = turn.world.scenario.map, encode(self)
        assert isinstance(spec, HexMap)
        if key not in spec.derived:
            spec.derived[key] = Ground(spec, Chart(*(getattr(self, f) for f in Chart._fields)))
        question.amend(spec.derived[key])

    @answers(Allowance, first=True)
    def as_printed(self, turn: Turn, question: Allowance) -> None:
        question.amend(self._printed_move(question.unit))

    @answers(Merging)
    def take_the_worse(self, turn: Turn, question: Merging) -> None:
        unit, host = question.unit, question.host
        move = self._printed_move(unit)
        slower = move if move < self._printed_move(host) else None
        question.answer += before_joining(turn.world, unit, host, slower)

    def _printed_move(self, unit: Unit) -> Fraction:
        return unit.stats.get("move", self.move.get(mobility(unit), Fraction(0)))

    @answers(Arrives)
    def not_among_the_enemy(self, turn: Turn, question: Arrives) -> None:
        unit = question.unit
        if question.answer and unit.at in front_of(turn, unit.side).barred_to(unit):
            question.amend(False)

    @answers(Prospects)
    def offer_hexes_in_reach(self, turn: Turn, question: Prospects) -> None:
        if question.order is HexMove and question.field == "to":
            unit, company = question.units[0], [each.name for each in question.units]
            front, left = front_of(turn, unit.side), points_left(turn, unit)
            question.amend([*front.reach(unit, left, company).distances][1:])

    @checks(HexMove)
    def check_move(self, turn: Turn, order: HexMove) -> None:
        units = [turn.world.units[name] for name in order.units]
        if len(set(map(moving_stage, units))) > 1:
            raise Refusal("units in reserve move after combat, so not together with others")
        check_stage(turn, moving_stage(units[0]))
        front = front_of(turn, units[0].side)
        if order.to in front.defended:
            raise Refusal(f"the enemy defends {order.to}; attack it or overrun it")
        if not front.has_room(str(order.to), units):
            raise Refusal(f"{order.to} would be over the stacking limit of {self.stacking}")
        for unit in units:
            _plan(turn, unit, order)

    @obeys(HexMove)
    def move_units(self, turn: Turn, order: HexMove) -> Events:
        believed, units = as_believed(turn), [turn.world.units[name] for name in order.units]
        plans = [(u, u.at, _plan(believed, believed.world.units[u.name], order)) for u in units]
        yield from enter_stage(turn, moving_stage(units[0]))
        for unit, start, path in plans:
            # The change of phase may have brought a barrage down on it.
            if unit.in_play and unit.at == start:
                yield from _travel(turn, unit, path, order.units)


def _among_the_enemy(scenario: Scenario) -> Iterator[Objection]:
    """Enemies that began in one hex could never fight each other there."""
    friends = {side.name: (side.name, *side.allies) for side in scenario.sides}
    first: dict[Position, Unit] = {}
    for unit in fighters(Unit.raised(spec, 0) for spec in scenario.units if not spec.arrives):
        if (other := first.setdefault(unit.at, unit)).side not in friends[unit.side]:
            message = f"{unit.name} starts in {unit.at}, which its enemy {other.name} defends"
            yield Objection(("units", unit.name, "at"), message)


def _plan(turn: Turn, unit: Unit, order: HexMove) -> list[str]:
    front, points = front_of(turn, unit.side), points_left(turn, unit)
    obstacles, path, left = front.obstacles(unit, order.units), [], points
    for start, stop in pairwise(map(str, [unit.at, *order.via, order.to])):
        reach = front.ground.search((start,), mobility(unit), obstacles, left)
        if stop not in reach.distances:
            has = counted(points, "movement point")
            raise Refusal(f"{unit.name} cannot reach {stop} with the {has} that it has left")
        path += reach.path(stop)
        left -= front.ground.points(reach.distances[stop])
    return path


def _travel(turn: Turn, unit: Unit, path: list[str], company: Collection[str]) -> Events:
    """The move is broken wherever something is taken in passing."""
    world, front = turn.world, front_of(turn, unit.side)
    steps = _open_steps(turn, unit, path, company)
    leg: list[tuple[str, int]] = []
    for number, (at, ticks) in enumerate(steps, 1):
        leg.append((at, ticks))
        place, is_last = world.place_at(at), number == len(steps)
        if is_last or at in front.enemies or (place and place.holder != unit.side):
            hexes, costs = zip(*leg, strict=True)
            cost = front.ground.points(sum(costs))
            yield CrossedHexes(unit.name, unit.at, at, "moved", path=hexes, cost=cost)
            leg = []
            if not (is_last or isinstance(turn, Rehearsal)):
                turn.run(Step.SURVEY)
    if len(steps) < len(path):
        yield StoppedShort(unit.name, path[-1])


def _open_steps(
    turn: Turn, unit: Unit, path: list[str], company: Collection[str]
) -> list[tuple[str, int]]:
    """As much of a path as the unit can really follow, with the cost of each hex."""
    front, steps = front_of(turn, unit.side), []
    obstacles, left = front.obstacles(unit, company), front.ground.ticks(points_left(turn, unit))
    for start, to in pairwise([str(unit.at), *path]):
        ticks = dict(front.ground.steps(mobility(unit), obstacles, start)).get(to)
        if ticks is None or (left := left - ticks) < 0:
            break
        steps.append((to, ticks))
    while steps and not front.has_room(steps[-1][0], [unit]):
        steps.pop()
    return steps
