"""A bot's moves: it holds what is threatened, strikes where it is stronger, and takes the rest."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.turn import Turn
from campaign.maps.network import Network
from campaign.rules.areas.movement.ways import Move
from campaign.rules.areas.terms.battles import committed, enemies, friends
from campaign.rules.areas.terms.day import impulses, in_hand, is_fresh
from campaign.rules.areas.terms.outlook import is_promising
from campaign.rules.areas.terms.supply import draws_supply, sources_of
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.base.terms.moving import Pace

_A_DAYS_MARCH = 4
_SP_FOR_A_POINT = 4
_OVERKILL = 4
"""The odds past which more attackers are wasted."""


class Commander:
    def __init__(self, turn: Turn, rng: Random) -> None:
        self._turn, self._world, self._rng = turn, turn.world, rng
        self._side, self._roads = in_hand(turn.world).side, Network.roads(turn.world)
        self._hostile = {at for at in turn.world.places if turn.world.enemy_at(at, self._side)}
        places = turn.world.places.values()
        self._prizes = sorted(filter(_value, places), key=_value, reverse=True)
        self._posted: set[str] = set()
        """The units that are to stay where they are."""
        self._searches: dict[str, dict[str, int]] = {}

    def moves(self) -> Iterator[Move]:
        """The stronger claims on a unit come first. Marches wait for the day's last impulse."""
        for place in self._prizes:
            if self._is_ours(place):
                yield from self._garrison(place)
            elif place.name in self._hostile:
                yield from self._attack(place.name)
            else:
                yield from self._send(self._within_reach(place.name)[:1], place.name)
        for area in sorted(self._hostile):
            yield from self._attack(area)
        if in_hand(self._world).round == impulses(self._turn):
            yield from self._cut_supply()
            yield from self._march()

    def _is_ours(self, place: Place) -> bool:
        return bool(place.holder and not self._world.hostile(self._side, place.holder))

    def _free(self) -> list[Unit]:
        units = filter(is_fresh, self._world.commanded_by(self._turn.author))
        return [unit for unit in units if unit.name not in self._posted]

    def _ways_to(self, area: str) -> dict[str, int]:
        """How far it is from each area, by roads that the enemy does not stand on."""
        if area not in self._searches:
            self._searches[area] = self._roads.distances([area], barred=self._hostile.__contains__)
        return self._searches[area]

    def _within_reach(self, area: str) -> list[Unit]:
        """The free units that could be there in one move, the weakest first."""
        ways, beside = self._ways_to(area), self._roads.neighbours(area)
        near = (u for u in self._free() if u.at != area and str(u.at) in ways)
        able = (u for u in near if u.at in beside or ways[str(u.at)] <= self._pace(u))
        return sorted(able, key=lambda unit: unit.strength)

    def _pace(self, unit: Unit) -> int:
        return self._turn.ask(Pace(0, unit)).answer

    def _send(self, units: list[Unit], area: str) -> Iterator[Move]:
        """As far toward the area as each can go, stopping short of any enemy who is not in it."""
        for unit in units:
            way = [str(unit.at), *self._roads.descend(str(unit.at), self._ways_to(area))]
            while len(way) > 2 and self._roads.measure(way) > self._pace(unit):
                way.pop()
            if way[1:]:
                yield Move((unit.name,), way[-1], tuple(way[1:-1]))

    def _threat(self, area: str) -> int:
        distances = self._roads.distances_to(area)
        near = (at for at in self._hostile if distances.get(at, _A_DAYS_MARCH + 1) <= _A_DAYS_MARCH)
        return sum(strength_of(enemies(self._world, at)) for at in near)

    def _garrison(self, place: Place) -> Iterator[Move]:
        """As many as the place is worth and the threat calls for, but none to be swept away."""
        threat, area = self._threat(place.name), place.name
        wanted = min((_value(place) - 1) * _SP_FOR_A_POINT + 1, Fraction(threat, 2))
        here = sorted(friends(self._world, area), key=lambda u: (is_fresh(u), u.strength))
        for unit in here + self._within_reach(area):
            if wanted <= 0:
                return
            wanted -= unit.strength
            self._posted.add(unit.name)
            # Newcomers would have to attack an enemy who is there already.
            if unit.at != area and (_value(place) > 1 or area not in self._hostile):
                yield from self._send([unit], area)

    def _attack(self, area: str) -> Iterator[Move]:
        """With the strongest that can reach it, and only if they have the better of it."""
        there = committed(self._world, area) + [u for u in self._free() if u.at == area]
        enough, column = _OVERKILL * strength_of(enemies(self._world, area)), list[Unit]()
        for unit in reversed(self._within_reach(area)):
            if strength_of(there + column) < enough:
                column.append(unit)
        if column and is_promising(self._turn, area, there + column):
            self._posted.update(unit.name for unit in there)
            yield from self._send(column, area)

    def _cut_supply(self) -> Iterator[Move]:
        """A weak unit goes to each empty area round a prize in which the enemy draws supply."""
        world = self._world
        for place in (p for p in self._prizes if _value(p) > 1 and p.name in self._hostile):
            foe, around = enemies(world, place.name)[0].side, self._roads.neighbours(place.name)
            if sources_of(world, foe) and draws_supply(world, foe, place.name):
                for gap in (area for area in around if not world.sides_at(area)):
                    yield from self._send(self._within_reach(gap)[:1], gap)

    def _march(self) -> Iterator[Move]:
        """Each stack makes for the best prize for the distance, and halts short of a fight.

        With no prize on the map, it makes for the enemy.
        """
        foes = [self._world.places[area] for area in sorted(self._hostile)]
        stacks: dict[str, list[Unit]] = {}
        for unit in self._free():
            stacks.setdefault(str(unit.at), []).append(unit)
        for at, units in stacks.items():
            goals = [
                (self._need(place) * self._rng.randint(3, 5) / (far + 2), place.name)
                for place in self._prizes or foes
                if (far := self._roads.distances_to(place.name).get(at)) is not None
            ]
            if at not in self._hostile and goals and max(goals)[0]:
                yield from self._send(units, self._approach(at, max(goals)[1]))

    def _need(self, place: Place) -> Fraction:
        if not self._is_ours(place) or not _value(place):
            return _value(place) or Fraction(1)
        is_short = 2 * strength_of(friends(self._world, place.name)) < self._threat(place.name)
        return _value(place) - 1 if is_short else Fraction(0)

    def _approach(self, start: str, goal: str) -> str:
        """The last area on the way to the goal that has no enemy in it."""
        ways = self._ways_to(goal)
        ways = ways if start in ways else self._roads.distances_to(goal)
        for area in self._roads.descend(start, ways):
            if area in self._hostile:
                break
            start = area
        return start


def _value(place: Place) -> Fraction:
    return max(place.stats.get("value", Fraction(0)), Fraction(0))
