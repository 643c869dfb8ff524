"""The way that a force takes to its objective: round a strong enemy, and within supply."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from campaign.kernel.state.positions import Between, Position
from campaign.maps.measures import Distance
from campaign.rules.base.bot.bodies import Body, units_of
from campaign.rules.base.bot.objectives import GOOD_ODDS, Objective
from campaign.rules.base.bot.situation import Situation, node_of
from campaign.rules.base.terms.fortunes import OUT_OF_SUPPLY
from campaign.rules.base.terms.moving import MayMarch
from campaign.rules.base.terms.new_units import brigade
from campaign.rules.land.terms.supply import MakesDepot, Tethered

Route = list[Position]

_RAID, _MAIN_BODY = 0.1, 0.35
"""Shares of an army. Of forces that can make no depot, only such as these go far beyond supply."""
_SPARE_TURNS = 2
"""With no more than these in hand, a force cannot wait for supply."""


class Task(NamedTuple):
    objective: Objective
    bodies: list[Body]
    is_short: bool = False
    """Whether they are too few for it as yet."""


class Force:
    """The bodies of one task, each with the way that it should take."""

    def __init__(self, situation: Situation, task: Task) -> None:
        self._situation, self._task, self._goal = situation, task, task.objective.at
        self._strength = sum(body.strength for body in task.bodies)
        self._round_the_enemy: dict[Position, Distance] | None = None

    def routes(self) -> Iterator[tuple[Body, Route]]:
        known: dict[Position, Route] = {}
        for body in self._task.bodies:
            if body.at not in known:
                known[body.at] = self._within_supply(body, self._way(body))
            yield body, list(known[body.at])

    def _way(self, body: Body) -> Route:
        """The shortest, or else one round the enemies who are too strong, if there is one."""
        situation, start = self._situation, node_of(body.at)
        ways = situation.ways
        way = ways.descend(start, ways.distances_to(self._goal))
        if any(map(self._bars, way[:-1])):
            if self._round_the_enemy is None:
                self._round_the_enemy = ways.distances([self._goal], barred=self._bars)
            way = ways.descend(start, self._round_the_enemy) or way
        is_on_its_way = isinstance(body.at, Between) and way[:1] != [body.at.start]
        return [start, *way] if is_on_its_way else way

    def _bars(self, at: Position) -> bool:
        enemy = self._situation.enemies.get(at, 0)
        is_strong = enemy * GOOD_ODDS > self._strength
        return is_strong or bool(enemy and is_walled(self._situation, at))

    def _within_supply(self, body: Body, way: Route) -> Route:
        """As far as supply reaches. There the force gathers, and its rest makes a new depot."""
        situation, supplied = self._situation, self._situation.supplied
        if supplied is None:
            return way
        fed = next((n for n, at in enumerate(way) if at not in supplied), len(way))
        if fed < len(way) and self._should_rest(body, len(way)):
            return []
        if situation.turn.ask(Tethered(True, body.leader)).answer:
            if fed == len(way) or node_of(body.at) not in supplied:
                return way
            # An enemy at the edge of supply bars the trace only until he is beaten.
            further = MayMarch(True, body.leader, [str(at) for at in way[: fed + 1]])
            return way[: fed + 1 if situation.turn.ask(further).answer else fed]
        if self._goal in supplied or self._may_forage(body, len(way) - fed):
            return way
        if node_of(body.at) in supplied:
            return way[:fed]
        return self._way_back(body, supplied) if OUT_OF_SUPPLY in body.leader.status else []

    def _should_rest(self, body: Body, steps: int) -> bool:
        """Whether a depot made here and now would supply an objective so many steps away."""
        situation = self._situation
        here = units_of(each for each in self._task.bodies if each.at == body.at)
        return (
            steps <= situation.options.get("depots", {}).get("range", 0)
            and situation.turns_left > situation.turns_to(body, self._goal)
            and not self._task.objective.is_held
            and situation.menace(body.at) < self._strength / 4
            and body.at in (situation.supplied or ())
            and situation.turn.ask(MakesDepot(False, here)).answer
        )

    def _may_forage(self, body: Body, steps: int) -> bool:
        """Whether the objective is worth so many steps with only the country to live on."""
        situation, objective = self._situation, self._task.objective
        is_late = situation.turns_left <= situation.turns_to(body, self._goal) + _SPARE_TURNS
        if objective.is_vital or (is_late and objective.worth):
            return True
        if objective.is_held or self._task.is_short:
            return False
        share = self._strength / situation.strength
        needed = situation.options.get("depots", {}).get("brigades", inf)
        can_build = len(set(map(brigade, units_of(self._task.bodies)))) >= needed
        return steps <= 1 or not (can_build or _RAID < share < _MAIN_BODY)

    def _way_back(self, body: Body, supplied: set[Position]) -> Route:
        ways = self._situation.ways
        return ways.descend(node_of(body.at), ways.distances(supplied, barred=self._bars))


def is_walled(situation: Situation, at: Position) -> bool:
    """Whether an enemy there would stay behind the walls."""
    place = situation.fortress_at(at)
    return bool(place and place.holder and not situation.is_ours(place))
