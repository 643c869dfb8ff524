"""Winning by bringing a fleet through."""

from collections.abc import Iterator
from math import ceil
from random import Random

from campaign.kernel.events import Events
from campaign.kernel.lifecycle.events import CampaignEnded
from campaign.kernel.rule import Objection, Reads, Rule, acts, answers
from campaign.kernel.state.pieces import Side, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.base.terms.reporting import Notices
from campaign.rules.naval.terms.chart import ZERO, Chart, Hop, miles_of
from campaign.rules.naval.terms.missions import (
    Mission,
    Missions,
    Urgency,
    fighting_strength,
)
from campaign.rules.naval.terms.ships import PORT, friendly_ports, is_friendly_port, is_warship
from campaign.rules.naval.terms.voyages import Cruising, Voyage
from campaign.text.numbers import show

LANDFALL = "landfall"
_WAYPOINTS = 40
"""How many of the places nearest to the goal a bot tries as a way in."""


class Landfall(Rule, frozen=True):
    """A side with `stats.landfall` wins by bringing that strength of warships to its `base`.

    They must lie there together as a turn ends. Its first enemy wins as soon as it has too little
    left afloat or yet to arrive, or else at the calendar's last turn. All of this rule is House.

    **Example.** With `Russia: {base: Vladivostok, stats: {landfall: 60}}`, Russia wins when ships
    of strength 45 and 15 are both in Vladivostok, and loses if it ever has only 59 in all.
    """

    KEY = LANDFALL
    MAPS = ("network",)
    BRINGS = ("sailing",)
    READS = Reads(stats=(LANDFALL,))

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        for side in scenario.sides:
            if LANDFALL in side.stats and not side.base:
                yield Objection(("sides", side.name), f'{side.name} needs a "base" to make for')

    @acts(Step.VICTORY)
    def count_the_fleet(self, turn: Turn) -> Events:
        world = turn.world
        for side in _runners(world):
            wanted, (home, afloat) = side.stats[LANDFALL], _strengths(world, side)
            enemy = next((name for name in world.sides if world.hostile(side.name, name)), None)
            if world.ended:
                return
            if home >= wanted:
                yield CampaignEnded(side.name, f"warships of strength {home} reached {side.base}")
            elif afloat < wanted or world.turn == world.scenario.calendar.turns:
                why = f"{side.name} could not bring a strength of {show(wanted)} to {side.base}"
                yield CampaignEnded(enemy, why)

    @answers(Notices)
    def tell_the_tally(self, turn: Turn, question: Notices) -> None:
        if (side := question.side) in _runners(turn.world):
            home, wanted = _strengths(turn.world, side)[0], show(side.stats[LANDFALL])
            question.answer.append(f"{home} of the {wanted} needed are at {side.base}")

    @answers(Missions)
    def run_or_bar_the_way(self, turn: Turn, question: Missions) -> None:
        ship = question.squadron[0]
        if LANDFALL in turn.world.sides[ship.side].stats:
            stops = _onward(turn, ship, question.rng)
        else:
            stops = _narrows(turn.world, ship) if fighting_strength(question.squadron) else ()
        if stops:
            question.answer.append(Mission(Urgency.VICTORY, stops))


def _runners(world: World) -> list[Side]:
    return [side for side in world.sides.values() if LANDFALL in side.stats]


def _strengths(world: World, side: Side) -> tuple[int, int]:
    """Of its warships at its base, and of all that it has or will have."""
    own = (u for u in world.units.values() if u.side == side.name and (u.in_play or u.arrives))
    fleet = list(filter(is_warship, own))
    home = sum(ship.strength for ship in fleet if ship.in_play and ship.at == side.base)
    return home, strength_of(fleet)


def _onward(turn: Turn, ship: Unit, rng: Random) -> tuple[str, ...]:
    """The runner goes from port to port, and from the last by any of the approaches to its goal."""
    world, chart = turn.world, Chart.of(turn.world)
    goal, voyage = str(world.sides[ship.side].base), ship.notes.get(Voyage)
    if voyage and voyage.stops[-1] == goal:
        return tuple(map(str, voyage.stops))
    ahead = [hop.to for hop in chart.way(ship.at, (goal,)) or ()]
    port = next((at for at in ahead if is_friendly_port(world, at, ship.side)), goal)
    if not is_friendly_port(world, ship.at, ship.side) or not ahead:
        return (port,)
    if _is_worth_waiting(turn, ship, goal):
        return (str(ship.at),)
    return rng.choice(_approaches(chart, ship.at, goal)) if port == goal else (port,)


def _is_worth_waiting(turn: Turn, ship: Unit, goal: str) -> bool:
    """For ships that are due in this port, if there would still be time for a second attempt."""
    world, calendar = turn.world, turn.world.scenario.calendar
    a_turn = turn.ask(Cruising(ZERO)).answer * calendar.hours
    turns = 2 * ceil((Chart.of(world).distance(ship.at, goal) or ZERO) / a_turn)
    due = (u.arrives for u in world.units.values() if u.seat == ship.seat and u.at == ship.at)
    return any(each and each + turns <= (calendar.turns or each + turns) for each in due)


def _approaches(chart: Chart, start: Position, goal: str) -> list[tuple[str, ...]]:
    """The stops for each way that never doubles back, nor is twice as long as the shortest."""
    longest = 2 * (chart.distance(start, goal) or ZERO)
    found: dict[tuple[Hop, ...], tuple[str, ...]] = {}
    for at in [*chart.around(goal, longest)][:_WAYPOINTS]:
        way = chart.way(start, (at, goal)) or ()
        if len({start, *(hop.to for hop in way)}) > len(way) and miles_of(way) < longest:
            found.setdefault(way, (goal,) if at == goal else (at, goal))
    return [*found.values()] or [(goal,)]


def _narrows(world: World, ship: Unit) -> tuple[str, ...]:
    """The last place that the runner must pass, whichever way in it takes.

    Under fog its goal is not known, and is taken to be its port that is nearest to our own base.
    """
    chart, ours = Chart.of(world), friendly_ports(world, ship.side)
    theirs = [p.name for p in world.places.values() if PORT in p.tags and p.name not in ours]
    known = [side.base for side in _runners(world) if world.hostile(ship.side, side.name)]
    goals = known or chart.nearest(world.sides[ship.side].base or ship.at, theirs)
    if not goals:
        return ()
    goal = str(goals[0])
    start = next((at for at in chart.nearest(goal, theirs) if at != goal), ship.at)
    ways = [chart.turning_points(start, stops)[:-1] for stops in _approaches(chart, start, goal)]
    shortest = chart.turning_points(start, (goal,))[:-1]
    common = [at for at in shortest if all(at in way for way in ways)]
    return tuple(map(str, (common or shortest)[-1:]))
