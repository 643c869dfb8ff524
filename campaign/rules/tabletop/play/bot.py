"""How a bot moves and fires on a table."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from campaign.kernel.order import Order
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Point
from campaign.kernel.turn import Turn
from campaign.maps.table import by_the_clock, distance, part_way, within
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.tabletop.terms import bases
from campaign.rules.tabletop.terms.bases import MoveTo, gap, in_reach, radius, spot
from campaign.rules.tabletop.terms.firing import D10, Fire, Firing, firepower, in_range, volley
from campaign.rules.tabletop.terms.tactics import (
    Drawback,
    Goal,
    Menace,
    Shot,
    commanded,
    pace,
    step_toward,
    to_a_tenth,
    turns_left,
)


class Commander:
    """It fights for the places that would win, and puts its fire where that does most."""

    def __init__(self, turn: Turn, hold_within: Fraction) -> None:
        self._turn, self._world, self._hold = turn, turn.world, hold_within
        self._side = turn.world.seats[turn.author]
        self._enemies = bases.enemies(turn.world, self._side)
        self._prizes = self._prizes_needed()
        self._hits: dict[str, Fraction] = defaultdict(Fraction)
        """Those that each enemy may be expected to take from the orders given so far."""

    def orders(self) -> Iterator[Order]:
        posts = self._posts()
        for unit in commanded(self._turn):
            to = self._step(unit, posts.get(unit.name))
            # It fires before it moves if the move would take it out of range.
            target = self._target(unit)
            if target and not within(to, spot(target), self._range(unit) + radius(target)):
                yield from self._fire(unit)
            if to != unit.at:
                yield MoveTo(unit.name, to)
            yield from self._fire(unit)

    def _is_ours(self, place: Place) -> bool:
        return bool(place.holder and not self._world.hostile(self._side, place.holder))

    def _prizes_needed(self) -> list[Place]:
        """Just enough places for more than half of all, the best for the trouble first."""
        places = [p for p in self._world.places.values() if p.stats.get("value", 0) > 0]
        units = commanded(self._turn)

        def trouble(place: Place) -> Fraction:
            guards = (e for e in self._enemies if in_reach(e, place, self._hold + pace(e)))
            moves = min((gap(u, place) / max(pace(u), 1) for u in units), default=Fraction(0))
            fight = 0 if self._is_ours(place) else 2 + strength_of(guards) // 4
            return (1 + moves + fight) / place.stats["value"]

        short, needed = sum(p.stats["value"] for p in places) / 2, []
        for place in sorted(places, key=trouble):
            if short >= 0:
                needed.append(place)
                short -= place.stats["value"]
        for place in needed[::-1]:
            if short + place.stats["value"] < 0:
                needed.remove(place)
                short += place.stats["value"]
        return needed

    def _posts(self) -> dict[str, Place]:
        """The nearest fighting unit for each prize. The rest go where the enemy is strongest."""
        armed = [unit for unit in commanded(self._turn) if self._dice(unit)]
        support = self._support(armed)
        free = [unit for unit in armed if pace(unit) and unit.name not in support]
        posts = {}
        for place in self._prizes:
            if unit := bases.nearest(place, free):
                posts[unit.name] = place
                free.remove(unit)
        hardest = max(self._prizes, key=self._pressure, default=None)
        return posts | {unit.name: hardest for unit in free if hardest}

    def _pressure(self, place: Place) -> tuple[bool, Fraction]:
        foes = (enemy.strength / (gap(enemy, place) + 6) for enemy in self._enemies)
        return not self._is_ours(place), sum(foes, Fraction(0))

    def _support(self, armed: list[Unit]) -> set[str]:
        """Small units with much the longer range, which had better keep their distance."""
        shortest = min(map(self._range, armed), default=0)
        total = strength_of(commanded(self._turn))
        small = (unit for unit in armed if unit.strength * len(armed) < total)
        return {unit.name for unit in small if self._range(unit) > 2 * shortest}

    def _step(self, unit: Unit, post: Place | None) -> Point:
        goal = self._turn.ask(Goal(self._goal(unit, post), unit)).answer
        if goal is None:
            return spot(unit)
        direct = step_toward(unit, goal)
        if not self._drawback(unit, direct):
            return direct
        strides = (pace(unit) * share for share in (Fraction(9, 10), Fraction(1, 2)))
        around = (by_the_clock(spot(unit), hour, far) for far in strides for hour in range(12))
        on_table = (to_a_tenth(bases.table(self._world).kept_on(at)) for at in around)
        choices = [direct, spot(unit), *on_table]
        return min(choices, key=lambda at: distance(at, goal) + self._drawback(unit, at))

    def _drawback(self, unit: Unit, at: Point) -> int:
        return self._turn.ask(Drawback(0, unit, at)).answer

    def _goal(self, unit: Unit, post: Place | None) -> Point | None:
        enemy = bases.nearest(post or unit, self._enemies)
        if not post:
            mark = enemy or next(iter(self._prizes), None)
            return _short_of(unit, spot(mark), self._range(unit) * 3 / 4) if mark else None
        # It stands at the back of its ground to defend, and closes up to attack.
        depth = self._hold * 3 / 4
        if enemy and self._is_ours(post) and not in_reach(enemy, post, depth):
            away = -depth / distance(spot(post), spot(enemy))
            return bases.table(self._world).kept_on(part_way(spot(post), spot(enemy), away))
        return _short_of(unit, spot(post), depth) if self._is_ours(post) else spot(post)

    def _range(self, unit: Unit) -> Fraction:
        size = bases.table(self._world).spec.size
        return unit.stats.get("range", size.x + size.y) + radius(unit)

    def _dice(self, unit: Unit) -> int:
        return firepower(self._turn, unit).answer.dice

    def _target(self, unit: Unit) -> Unit | None:
        """Those that dispute a prize come first, and then the most firepower for a hit."""
        is_late = turns_left(self._world) <= 3

        def worth(enemy: Unit) -> Fraction:
            # A sighting gives only the least that its size could be.
            strength = enemy.strength if enemy.seat else enemy.strength * 3 // 2 + 4
            disputes = any(in_reach(enemy, place, self._hold) for place in self._prizes)
            menace = self._turn.ask(Menace(1 + self._dice(enemy), enemy)).answer
            menace *= (6 if is_late else 3) if disputes else 1
            is_doomed = self._hits[enemy.name] > strength
            return Fraction(menace, strength * (20 if is_doomed else 1))

        shots = (enemy for enemy in self._enemies if self._shot(unit, enemy))
        return max(shots, key=worth, default=None)

    def _shot(self, unit: Unit, target: Unit) -> Firing | None:
        shot = Fire(unit.name, target.name) if in_range(unit, target) else None
        return shot and self._turn.ask(Shot(shot, unit, target)).answer

    def _fire(self, unit: Unit) -> Iterator[Order]:
        target = None if bases.activity(self._world, unit).volleys else self._target(unit)
        if target and (shot := self._shot(unit, target)):
            dice, hit = volley(self._turn, shot)[0]
            self._hits[target.name] += Fraction(dice * hit, D10)
            yield shot


def _short_of(unit: Unit, goal: Point, inches: Fraction) -> Point:
    whole = distance(spot(unit), goal)
    return part_way(spot(unit), goal, 1 - inches / whole) if whole > inches else spot(unit)
