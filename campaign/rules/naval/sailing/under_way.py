"""Playing out a turn at sea, hour by hour."""

from fractions import Fraction

from campaign.kernel.events import Events
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fighting import Engaged, Engagement
from campaign.rules.naval.sailing.meetings import Lookout, Meeting, Run
from campaign.rules.naval.terms.chart import ZERO, Chart
from campaign.rules.naval.terms.encounters import Met, encounter, hidden_until, in_contact
from campaign.rules.naval.terms.ships import hours_of, is_ship, is_warship, ships
from campaign.rules.naval.terms.voyages import Plotted, Sailed, Voyage, Wake, plot


def sail_and_stop(turn: Turn, sighting: Fraction) -> Events:
    """Ships that meet stay there, to fight in the turn's own step for battles."""
    world, (begin, _) = turn.world, hours_of(turn.world)
    lookout = Lookout(world, sighting, lambda one, other: world.hostile(one.side, other.side))
    lookout.watch(_run(turn, ship, begin) for ship in ships(world))
    while lookout.next_meeting():
        pass
    yield from _log(world, runs := list(lookout.runs.values()))
    for run in runs:
        if run.met is not None:
            yield Met(run.ship.name, run.ship.at, run.met - begin)


def sail_and_fight(turn: Turn, sighting: Fraction) -> Events:
    """Each meeting is settled at its hour, and those who are left in the clear sail on."""
    world, chart = turn.world, Chart.of(turn.world)
    lookout = _lookout(world, sighting)
    lookout.watch(_run(turn, ship, _free_from(world, ship)) for ship in ships(world))
    while meeting := lookout.next_meeting():
        present, gone = _on_the_scene(chart, lookout, meeting, sighting)
        stopped = [run for run in present if run in meeting.runs or run.met is None]
        for run in stopped:
            if run not in meeting.runs:
                run.stop(meeting.hour)
        yield from _log(world, present)
        starts = [Plotted(run.ship.name, run.ship.at) for run in gone]
        yield from (Plotted(run.ship.name, run.position(meeting.hour)) for run in gone)
        yield from _settle(turn, meeting)
        lookout.watch([_run_on(turn, run.ship, meeting.hour) for run in stopped])
        yield from starts
    yield from _log(world, list(lookout.runs.values()))


def sail_on(turn: Turn, sighting: Fraction) -> Events:
    """After a battle that had to wait for the turn's own step, as one at the table does.

    All other ships have had their turn, so she stops on sighting one, to meet it in the next.
    """
    world, (_, end) = turn.world, hours_of(turn.world)
    if not any(encounter(world, ship) for ship in ships(world)):
        return
    runs = [
        _run_on(turn, ship, _free_from(world, ship))
        if encounter(world, ship)
        else Run(world, ship, [], min(max(_free_from(world, ship), hidden_until(ship)), end))
        for ship in ships(world)
    ]
    lookout = _lookout(world, sighting)
    lookout.watch(runs)
    lookout.next_meeting(closing=False)
    yield from _log(world, runs)


def _on_the_scene(
    chart: Chart, lookout: Lookout, meeting: Meeting, sighting: Fraction
) -> tuple[list[Run], list[Run]]:
    """Of the ships that the record puts in sight of a meeting, those that are, and those gone.

    A run is on the record only once it is over. That of a ship that has gone must not be broken
    here, since the break would tell her captain of a meeting that she did not see.
    """
    runs = lookout.runs.values()
    spots = {at for run in runs for at in (run.ship.at, run.position(meeting.hour))}
    scene = chart.near([meeting.at], sighting, spots)
    near = [run for run in runs if run in meeting.runs or run.ship.at in scene]
    gone = [run for run in near if run.met is None and run.position(meeting.hour) not in scene]
    return [run for run in near if run not in gone], gone


def _lookout(world: World, sighting: Fraction) -> Lookout:
    def would_meet(one: Unit, other: Unit) -> bool:
        return world.hostile(one.side, other.side) and (is_warship(one) or is_warship(other))

    return Lookout(world, sighting, would_meet)


def _free_from(world: World, ship: Unit) -> Fraction:
    """The last miles to a meeting may have taken her past the end of the turn before."""
    wake, met = ship.notes.get(Wake), encounter(world, ship)
    return max(hours_of(world)[0], wake.legs[-1].end if wake else ZERO, met.hour if met else ZERO)


def _run(turn: Turn, ship: Unit, since: Fraction) -> Run:
    voyage, (_, end) = ship.notes.get(Voyage), hours_of(turn.world)
    legs = plot(turn, ship, voyage, since, end - since) if voyage and since < end else []
    return Run(turn.world, ship, legs, since if legs else max(since, hidden_until(ship)))


def _run_on(turn: Turn, ship: Unit, hour: Fraction) -> Run:
    """A ship that has met the enemy, and is still in contact, stays for the rest of the turn."""
    world, hour = turn.world, max(hour, _free_from(turn.world, ship))
    if not ship.in_play or (encounter(world, ship) and in_contact(world, ship, hour)):
        return Run(world, ship, [], hour)
    return _run(turn, ship, hour)


def _settle(turn: Turn, meeting: Meeting) -> Events:
    world, (begin, _), at = turn.world, hours_of(turn.world), meeting.runs[0].ship.at
    for run in meeting.runs:
        yield Met(run.ship.name, at, (run.met or ZERO) - begin, meeting.hour)
    turn.run(Step.SURVEY)
    # Where troops face each other ashore it is all one battle, and waits for them.
    if not any(turn.ask(Engaged(True, u)).answer for u in world.units_at(at) if not is_ship(u)):
        for step in (Step.EVASION, Step.BATTLES, Step.RETREATS):
            for events in turn.ask(Engagement([], step, at)).answer:
                yield from events


def _log(world: World, runs: list[Run]) -> Events:
    """Put the legs of these runs on the record."""
    chart, moving = Chart.of(world), [run for run in runs if run.legs]
    under_way = {run.ship.name for run in moving}
    berths = {ship.at for ship in ships(world) if ship.name not in under_way}
    for run in moving:
        assert run.voyage is not None
        berths.add(to := chart.berth(run.end, berths))
        sailed = Sailed(run.ship.name, run.ship.at, to, tuple(run.legs), _reached(chart, run))
        run.legs = []
        yield sailed.because(run.voyage.order)


def _reached(chart: Chart, run: Run) -> int:
    """How many stops a run went through. The first may be where it began."""
    stops, reached = run.voyage.stops if run.voyage else (), 0
    for at in [run.ship.at, *(leg.position(chart, leg.end) for leg in run.legs)]:
        while reached < len(stops) and chart.berth(at, stops) == stops[reached]:
            reached += 1
    return reached
