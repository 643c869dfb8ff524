"""Laying every ship's run beside the others, to find who meets whom, and where."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from msgspec import structs

from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.rules.naval.terms.chart import ZERO, Chart, miles_of
from campaign.rules.naval.terms.ships import hours_of
from campaign.rules.naval.terms.tracks import Gap, Leg, Stretch, contacts, lay, track
from campaign.rules.naval.terms.voyages import Voyage


class Run:
    """One ship's turn from an hour onward, as planned and then as a meeting cuts it short."""

    def __init__(self, world: World, ship: Unit, legs: list[Leg], since: Fraction) -> None:
        self._chart = Chart.of(world)
        self.ship = ship
        self.voyage = ship.notes.get(Voyage)
        self.legs = legs
        """Those that are not yet on the record."""
        self.track = track(self._chart, ship.at, legs, since, hours_of(world)[1])
        self.met: Fraction | None = None
        """The hour at which she sighted the enemy."""

    @property
    def end(self) -> Position:
        return self.track[-1].position(self._chart, self.track[-1].end)

    def leg(self, hour: Fraction) -> Leg:
        return next(leg for leg in self.track if hour <= leg.end)

    def station(self, hour: Fraction) -> tuple[Position, str, bool] | None:
        """Where she is and how she is heading, which is the same for ships in company."""
        if hour < self.track[0].begin:
            return None
        leg = self.leg(hour)
        return leg.position(self._chart, hour), leg.to, bool(leg.knots)

    def position(self, hour: Fraction) -> Position:
        hour = self._within(hour)
        return self.leg(hour).position(self._chart, hour)

    def _within(self, hour: Fraction) -> Fraction:
        return min(max(hour, self.track[0].begin), self.track[-1].end)

    def stop(self, hour: Fraction, on: Position | None = None) -> Fraction:
        """Break off at this hour, and run straight to a meeting if there is one. Returns when."""
        last, hour = self.track[-1].end, self._within(hour)
        leg, here = self.leg(hour), self.position(hour)
        way = self._chart.way(here, (on or here,)) or ()
        closing = lay(way, [Stretch(leg.knots, miles_of(way))], hour)
        begun = (each for each in self.legs if each.begin < hour)
        self.legs = [*(structs.replace(each, end=min(each.end, hour)) for each in begun), *closing]
        self.track = track(self._chart, on or here, [], hour, last)
        return closing[-1].end if closing else hour


class Meeting:
    """Ships that have sighted each other, and the hour at which the last of them comes up."""

    def __init__(self, at: Position) -> None:
        self.at, self.hour = at, ZERO
        self.runs: list[Run] = []


class Lookout:
    """Finds the earliest meeting first, since the ships that it stops may miss later ones."""

    def __init__(
        self, world: World, miles: Fraction, would_meet: Callable[[Unit, Unit], bool]
    ) -> None:
        self._chart, self._miles, self._would_meet = Chart.of(world), miles, would_meet
        self.runs: dict[int, Run] = {}
        """By each ship's rank."""
        self._due: dict[tuple[int, int], tuple[Fraction, Gap]] = {}
        self._meetings: dict[Position, Meeting] = {}

    def watch(self, runs: Iterable[Run]) -> None:
        """Take these runs as new or changed. A ship that has left play is dropped."""
        changed = {run.ship.rank: run for run in runs}
        self.runs = {n: run for n, run in (self.runs | changed).items() if run.ship.in_play}
        self._due = {pair: due for pair, due in self._due.items() if not changed.keys() & pair}
        pairs = {(min(n, m), max(n, m)) for n in changed.keys() & self.runs for m in self.runs}
        for one, other in pairs:
            if sighted := self._sighted(self.runs[one], self.runs[other]):
                self._due[one, other] = sighted

    def next_meeting(self, *, closing: bool = True) -> Meeting | None:
        """With every ship in it that sights the others before they have come together.

        Without `closing`, ships stop where they are as they sight each other, and none meet.
        """
        while True:
            first = min(self._meetings.values(), key=lambda each: each.hour, default=None)
            pair = min(self._due, key=lambda each: (self._due[each][0], each), default=None)
            if not pair or (first and first.hour < self._due[pair][0]):
                return first and self._meetings.pop(first.at)
            self._bring_to(pair, closing=closing)

    def _bring_to(self, pair: tuple[int, int], *, closing: bool) -> None:
        hour, gap = self._due[pair]
        stations = [self.runs[rank].station(hour) for rank in pair]
        on = self._between(*(station[0] for station in stations if station), gap=gap)
        at = self._chart.berth(on, self._meetings)
        party = [r for r in self.runs.values() if r.met is None and r.station(hour) in stations]
        for run in party:
            run.met, arrival = hour, run.stop(hour, on if closing else None)
            if closing:
                meeting = self._meetings.setdefault(at, Meeting(at))
                meeting.runs.append(run)
                meeting.hour = max(meeting.hour, arrival)
        self.watch(party)

    def _between(self, *ends: Position, gap: Gap) -> Position:
        """Those heading toward the other close the gap, sharing it by their speeds."""
        ours, theirs = max(gap.ours, ZERO), max(gap.theirs, ZERO)
        way = self._chart.way(ends[0], ends[1:])
        return self._chart.along(way, miles_of(way) * ours / (ours + theirs)) if way else ends[0]

    def _sighted(self, ours: Run, theirs: Run) -> tuple[Fraction, Gap] | None:
        if not (ours.legs or theirs.legs) or not self._would_meet(ours.ship, theirs.ship):
            return None
        spells = contacts(self._chart, ours.track, theirs.track, self._miles)
        return min(((each.begin, each.closing) for each in spells if each.closing), default=None)
