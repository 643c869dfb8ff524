"""A turn's marching by the mile. Time runs evenly, and is counted in days from the turn's start.

Arrivals and meetings are exact, so where a march ends does not depend on the length of a turn.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count

from campaign.kernel.events import Events
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.rules.base.marching.events import Advanced, Halted, TookTheRoad
from campaign.rules.base.marching.obstacles import (
    abandon_barred_ways,
    give_way,
    march_of,
    next_step,
    ride_down,
    slip_away,
    wait_for,
)
from campaign.rules.base.marching.traffic import Track, Traffic
from campaign.rules.base.terms.fighting import Engagement
from campaign.rules.base.terms.ground import enemy_troops, troops_at
from campaign.rules.base.terms.moving import March, Moved
from campaign.rules.base.terms.reporting import Modified
from campaign.rules.base.terms.routes import Column, marching_columns, pace_of
from campaign.rules.base.terms.speed import Ford, Speed, usual_gait
from campaign.rules.base.terms.ways import spots_on_roads
from campaign.text.numbers import show
from campaign.text.prose import counted


def march(turn: Turn, spells: int) -> Events:
    """In equal spells. After each, everybody looks about and conditions are judged."""
    world, days = turn.world, turn.world.scenario.calendar.days
    stopped, modified = set[str](), dict[Modified, int]()
    for column in marching_columns(world.in_play()):
        if not pace_of(turn, column):
            stopped.update(unit.name for unit in column)
    for n in range(spells):
        marchers = [u for u in world.in_play() if March in u.notes and u.name not in stopped]
        if not marchers:
            break
        spell = _Spell(turn, days * (n + 1) / spells, stopped, modified)
        yield from spell.play(marchers, days * n / spells)
        if n + 1 < spells:
            turn.run(Step.SURVEY)
    # These come last, so that a report can give each march in one line.
    yield from (each.because(order) for each, order in modified.items() if each.unit in world.units)


@dataclass(eq=False)
class _Leg:
    """A column on its way to the next place or cell."""

    column: Column
    start: Position
    to: str
    begin: Fraction
    end: Fraction
    done: Fraction
    """The share of a step between cells that was already behind it."""


class _Spell:
    """While a column is on a leg, the world still has it where the leg began."""

    def __init__(
        self, turn: Turn, end: Fraction, stopped: set[str], modified: dict[Modified, int]
    ) -> None:
        self._turn, self._world, self._land = turn, turn.world, land_map(turn.world)
        self._end, self._stopped, self._modified = end, stopped, modified
        self._legs: dict[str, _Leg] = {}
        """Of each unit that is under way."""
        self._traffic, self._on_track = Traffic(turn.world), dict[Track, list[_Leg]]()
        self._due: list[tuple[Fraction, int, _Leg | tuple[Track, Track]]] = []
        self._numbers = count()

    def play(self, marchers: list[Unit], now: Fraction) -> Events:
        yield from self._set_out(marchers, now)
        self._stand((u for at in spots_on_roads(self._turn) for u in self._world.units_at(at)), now)
        while self._due:
            now, legs = self._next_moment()
            yield from self._come_together(legs, now)
        for leg in dict.fromkeys(self._legs.values()):
            yield from self._finish(leg, self._end)

    def _set_out(self, units: list[Unit], now: Fraction) -> Events:
        yield from abandon_barred_ways(self._turn, units)
        for column in marching_columns(units):
            start, to = next_step(column[0])
            days, reasons = self._days(column, start, to)
            if days is None:
                self._stopped.update(unit.name for unit in column)
                yield from wait_for(self._turn, column, reasons)
                continue
            # Progress of 1 or more was counted in roads, before the umpire set a speed.
            done = min(march_of(unit).progress for unit in column) % 1
            leg = _Leg(column, start, to, now, now + days * (1 - done), done)
            self._legs |= {unit.name: leg for unit in column}
            self._expect(leg.end, leg)
            if self._land.has_cells:
                continue
            track = self._traffic.under_way(column[0].side, start, to, now, leg.end)
            self._on_track.setdefault(track, []).append(leg)
            self._watch(track, now)
            for unit in column if isinstance(start, str) else ():
                yield TookTheRoad(unit.name, str(start), to).because(march_of(unit).order)

    def _days(self, column: Column, start: Position, to: str) -> tuple[Fraction | None, list[str]]:
        """That a whole step takes the column or, if it cannot be taken, why not."""
        turn, step = self._turn, self._land.step(start, to)
        speeds = [turn.ask(Speed(Fraction(0), unit, step.going)) for unit in column]
        waders = column if step.is_ford else []
        fords = [turn.ask(Ford(usual_gait(turn, [unit]).ford, unit)) for unit in waders]
        barring = [speed.reasons for speed in speeds if speed.answer <= 0]
        barring += [ford.reasons for ford in fords if ford.answer is None]
        if barring:
            return None, [why for reasons in barring for why in reasons]
        for speed in speeds:
            self._note(speed, f"a speed of {show(speed.answer, 1)} miles a day")
        for ford in fords:
            self._note(ford, f"a ford of {counted(ford.answer or 0, 'day')}")
        wading = max((ford.answer or 0 for ford in fords), default=0)
        return step.miles / min(speed.answer for speed in speeds) + max(wading, 0), []

    def _note(self, question: Speed | Ford, figure: str) -> None:
        if question.reasons:
            modified = Modified(question.unit.name, figure, tuple(question.reasons))
            self._modified.setdefault(modified, march_of(question.unit).order)

    def _stand(self, units: Iterable[Unit], now: Fraction) -> None:
        """Troops at rest on a road are in the way of those who come along it."""
        for unit in units:
            at = unit.at
            if isinstance(at, Between) and at.by_road and unit.name not in self._legs:
                self._watch(self._traffic.at_rest(unit.side, at), now)

    def _watch(self, track: Track, now: Fraction) -> None:
        for time, other in self._traffic.meetings(track, now):
            self._expect(time, (track, other))

    def _expect(self, time: Fraction, what: _Leg | tuple[Track, Track]) -> None:
        if time <= self._end:
            heappush(self._due, (time, next(self._numbers), what))

    def _next_moment(self) -> tuple[Fraction, list[_Leg]]:
        """With the legs that end in it, by arriving or by meeting the enemy."""
        now, legs = self._due[0][0], list[_Leg]()
        while self._due and self._due[0][0] == now:
            what = heappop(self._due)[2]
            if isinstance(what, _Leg):
                legs.append(what)
            elif all(map(self._is_in_use, what)):
                # The first to stop gives the spot its name, which must not hang on the clock.
                tracks = sorted(what, key=lambda track: -track.speed)
                legs += (leg for track in tracks for leg in self._on_track.get(track, ()))
        return now, [leg for leg in dict.fromkeys(legs) if self._is_live(leg)]

    def _is_live(self, leg: _Leg) -> bool:
        return self._legs.get(leg.column[0].name) is leg

    def _is_in_use(self, track: Track) -> bool:
        if not track.speed:
            return self._traffic.is_manned(track)
        return any(map(self._is_live, self._on_track[track]))

    def _come_together(self, legs: list[_Leg], now: Fraction) -> Events:
        turn, units = self._turn, [unit for leg in legs for unit in leg.column]
        if self._land.has_cells:
            yield from give_way(turn, units, self._stopped)
        for leg in legs:
            yield from self._finish(leg, leg.begin if leg.column[0].name in self._stopped else now)
        units = [unit for unit in units if unit.name not in self._stopped]
        for leg in self._caught(units):
            units += leg.column
            yield from self._finish(leg, now)
        spots = list(dict.fromkeys(unit.at for unit in units))
        present = [unit for at in spots for unit in troops_at(turn, at)]
        if now < self._world.scenario.calendar.days:
            yield from slip_away(turn, units)
            yield from ride_down(turn, units)
        for at in spots:
            for events in turn.ask(Engagement([], Step.SURVEY, at)).answer:
                yield from events
        going = [unit for unit in units if unit.in_play and March in unit.notes]
        for unit in (unit for unit in going if enemy_troops(turn, unit.at, unit.side)):
            self._stopped.add(unit.name)
            yield Halted(unit.name, "the enemy was in the way").because(march_of(unit).order)
        if now < self._end:
            yield from self._set_out([u for u in going if u.name not in self._stopped], now)
            self._stand(present, now)

    def _caught(self, arrivals: list[Unit]) -> list[_Leg]:
        """The legs that began where an enemy has now come. On a grid they have not yet left."""
        world = self._world
        comers = dict.fromkeys((unit.at, unit.side) for unit in arrivals)
        caught = (
            self._legs[unit.name]
            for at, side in comers
            if world.enemy_at(at, side)
            for unit in world.units_at(at)
            if unit.name in self._legs
        )
        return list(dict.fromkeys(caught))

    def _finish(self, leg: _Leg, now: Fraction) -> Events:
        """Bring a column to where it has got to by now."""
        share = (now - leg.begin) / (leg.end - leg.begin)
        at = leg.to if share == 1 else self._part_way(leg, share)
        for unit in leg.column:
            del self._legs[unit.name]
            if not (march := unit.notes.get(March)):
                continue
            if at != leg.start:
                yield Moved(unit.name, leg.start, at, hour=now * 24).because(march.order)
            elif share:
                progress = leg.done + (1 - leg.done) * share
                yield Advanced(unit.name, leg.to, progress).because(march.order)

    def _part_way(self, leg: _Leg, share: Fraction) -> Position:
        land = self._land
        if land.has_cells:
            return leg.start
        at = land.along(leg.start, leg.to, land.step(leg.start, leg.to).miles * share)
        assert isinstance(at, Between)
        # A point can be counted from either end, and troops who share it must agree.
        there = self._world.units_at(reverse := land.reversed(at))
        return reverse if any(unit.name not in self._legs for unit in there) else at
