"""What a bot makes of what its seat knows: its own troops, the enemy's, the ground and the time."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

from campaign.kernel.state.knowledge import Sighting
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.land import Ways, is_on_land
from campaign.maps.measures import Distance
from campaign.maps.search import search
from campaign.rules.base.bot.bodies import Body, bodies_of, bound_groups
from campaign.rules.base.terms.ground import BESIEGED, Picket, land_units, strength_of
from campaign.rules.base.terms.moving import Pace
from campaign.rules.base.terms.speed import usual_gait
from campaign.rules.land.terms.supply import InSupply
from campaign.rules.siege.terms.sieges import FORTRESS, holds, shut_in

ENDGAME = 3
"""In so many last turns, what is lost cannot be won back, and an army scatters to take places."""

_RAIDERS = 1 / 8
"""The largest force, as a share of the bot's own, that it posts a rearguard against."""
_MEMORY = 3
"""The turns for which a sighting is believed."""


class _Enemy(NamedTuple):
    at: Position
    reach: float
    likely: float
    """The strength that it most likely has."""


class Situation:
    """Distances are in roads or, where troops march by the mile, in miles of the best going."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.world = turn, turn.world
        self.side = self.world.seats[turn.author]
        self.options = turn.rules.options
        baggage = self.options.get("rations", {}).get("baggage", ())
        self._troops = [unit for unit in land_units(turn) if unit.kind not in baggage]
        self.mine = [unit for unit in self._troops if unit.seat == turn.author]
        self.strength = strength_of(self.mine)
        self.turns_left = (self.world.scenario.calendar.turns or inf) - self.world.turn + 1
        self._reach: dict[str, float] = {}
        self._menace: dict[tuple[int, bool], dict[Position, float]] = {}

    @cached_property
    def main_body(self) -> Unit:
        """The strongest unit that can march, if any can."""
        return max(self.mine, key=lambda unit: (self.reach(unit) > 0, unit.strength))

    @cached_property
    def ways(self) -> Ways:
        return land_map(self.world).ways(usual_gait(self.turn, [self.main_body]).shape())

    @cached_property
    def mobile(self) -> list[Body]:
        """Those that it can give a task. What is too small to take a place keeps its orders."""
        free = [unit for unit in self.mine if not shut_in(self.world, unit) and self.reach(unit)]
        bound = bound_groups(self.turn, free) if self.turns_left > ENDGAME else set()
        return [body for body in bodies_of(free, bound) if body.strength >= self.picket]

    @cached_property
    def picket(self) -> float:
        """The least strength that can take a place."""
        return max(float(self.turn.ask(Picket(Fraction(0))).answer), 1)

    def reach(self, unit: Unit) -> float:
        """How far a unit marches in a turn."""
        if unit.name not in self._reach:
            gait = usual_gait(self.turn, [unit])
            if gait.speed is None:
                self._reach[unit.name] = self.turn.ask(Pace(0, unit)).answer
            else:
                best = max(factor for _, factor in gait.factors)
                self._reach[unit.name] = float(
                    gait.speed * best * self.world.scenario.calendar.days
                )
        return self._reach[unit.name]

    def pace(self, body: Body) -> float:
        """How far a body marches in a turn."""
        return min(map(self.reach, body.units))

    def turns_to(self, body: Body, goal: Position) -> float:
        far = self.ways.distances_to(goal).get(node_of(body.at))
        return inf if far is None else ceil(far / self.pace(body))

    def is_ours(self, place: Place) -> bool:
        return holds(self.world, self.side, place)

    def friends_at(self, at: Position) -> list[Unit]:
        return self._friends.get(at, [])

    @cached_property
    def _friends(self) -> dict[Position, list[Unit]]:
        friends = defaultdict(list)
        for unit in self._troops:
            if not self.world.hostile(self.side, unit.side):
                friends[unit.at].append(unit)
        return friends

    @cached_property
    def supplied(self) -> set[Position] | None:
        return self.turn.ask(InSupply(None, self.side)).answer

    @cached_property
    def is_behind(self) -> bool:
        """Whether it would fail to win if the places were counted now, less its besieged ones."""
        handicap = self.options.get("victory", {}).get("handicap", {})
        scores = defaultdict(float, {side: float(Fraction(n)) for side, n in handicap.items()})
        for place in self.world.places.values():
            value = float(place.stats.get("value", 0))
            is_falling = BESIEGED in place.status and self.is_ours(place)
            scores[place.holder] += -value if is_falling else value
        rivals = (side for side in self.world.sides if self.world.hostile(self.side, side))
        return any(scores[rival] >= scores[self.side] for rival in rivals)

    def is_seen(self, at: Position) -> bool:
        return not self.world.fogged or at in self._in_view

    @cached_property
    def _in_view(self) -> Collection[Position]:
        """Scouts are trusted for one road or cell."""
        return land_map(self.world).ways().distances({node_of(u.at) for u in self.mine}, 1)

    @cached_property
    def enemies(self) -> dict[Position, float]:
        """The likely strength of the enemy in each place where he is, or lately was."""
        stacks: dict[Position, float] = defaultdict(float)
        for enemy in self._enemy_units:
            stacks[enemy.at] += enemy.likely
        return dict(stacks)

    def menace(self, at: Position, turns: int = 1, *, by_raiders: bool = False) -> float:
        """The likely strength of the enemy who could be in a place within so many turns.

        He does not get past walls or an equal force. Raiders are small forces that wait for the
        army to move on, and so do.
        """
        if (turns, by_raiders) not in self._menace:
            columns: dict[tuple[Position, float], float] = defaultdict(float)
            for enemy in self._enemy_units:
                columns[enemy.at, enemy.reach] += enemy.likely
            menace = self._menace[turns, by_raiders] = defaultdict(float)
            for (start, reach), likely in columns.items():
                if not by_raiders or likely <= self.strength * _RAIDERS:
                    for near in self._advance(
                        start, int(reach * turns), inf if by_raiders else likely
                    ):
                        menace[near] += likely
        return self._menace[turns, by_raiders].get(at, 0)

    def _advance(self, start: Position, far: Distance, strength: float) -> Iterable[Position]:
        def exits(at: Position) -> Iterable[tuple[Position, Distance]]:
            friends = strength_of(self.friends_at(at))
            is_stopped = at != start and (friends >= strength or (friends and self._bars_roads(at)))
            return () if is_stopped else self.ways.outward[at].items()

        return search([start], exits, far).distances

    def _bars_roads(self, at: Position) -> bool:
        place = self.fortress_at(at)
        return bool(place and self.is_ours(place) and self.options["fortresses"]["bar-roads"])

    def fortress_at(self, at: Position) -> Place | None:
        place = self.world.place_at(at) if "fortresses" in self.options else None
        return place if place and FORTRESS in place.tags else None

    @cached_property
    def _enemy_units(self) -> list[_Enemy]:
        world = self.world
        if not (knowledge := world.knowledge.get(self.turn.author)):
            hostile = (unit for unit in self._troops if world.hostile(self.side, unit.side))
            return [self._enemy(unit.name, unit.at, unit.strength) for unit in hostile]
        troops = {unit.name for unit in self._troops}
        stacks: dict[tuple[Position, int], list[Sighting]] = defaultdict(list)
        for seen in knowledge.sightings.values():
            is_recent = world.turn - seen.turn <= _MEMORY and not self.is_seen(node_of(seen.at))
            is_believed = seen.id in troops if seen.id in world.units else is_recent
            if is_believed and is_on_land(seen.at) and world.hostile(self.side, seen.side):
                stacks[seen.at, seen.turn].append(seen)
        sizes = self.options["fog"]["sizes"]
        return [
            self._enemy(seen.id, seen.at, likely)
            for stack in stacks.values()
            for seen, likely in zip(stack, _estimates(stack, sizes), strict=True)
        ]

    def _enemy(self, name: str, at: Position, likely: float) -> _Enemy:
        """One that is no longer in view is taken to march as the bot's own main body does."""
        place = self.world.place_at(at)
        is_shut_in = place and BESIEGED in place.status and not self.is_ours(place)
        reach = self.reach(self.world.units.get(name, self.main_body))
        return _Enemy(node_of(at), 0 if is_shut_in else reach, likely)


def node_of(at: Position) -> Position:
    """Troops on a road are reckoned to be at the end that they are bound for."""
    return at.to if isinstance(at, Between) else at


def _estimates(stack: list[Sighting], sizes: dict[str, int]) -> list[float]:
    """Each is taken to be in the middle of its size, so far as the size of the stack allows."""

    def most(size: str) -> float:
        larger = (least for least in sizes.values() if least > sizes[size])
        return min(larger, default=inf) - 1

    likely = [(s.least + min(most(s.size), 2 * s.least + 8)) / 2 for s in stack]
    whole = stack[0].stack
    scale = min(max(sum(likely), sizes[whole]), most(whole)) / sum(likely) if whole else 1
    return [each * scale for each in likely]
