"""The briefing for a battle at the table: enough to lay out the game."""

from collections import Counter

from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.state.progress import Wait
from campaign.rules.base.marching.events import Toiled
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.corrected import Placed
from campaign.rules.base.terms.fighting import BattleOpened
from campaign.rules.base.terms.moving import Moved, Relocated
from campaign.rules.naval.terms.encounters import Met
from campaign.text.prose import counted
from campaign.views.reports import wording
from campaign.views.reports.forces import Forces, stats_of
from campaign.views.reports.model import Arrival, Briefing, UnitReturn
from campaign.views.state import position
from campaign.views.viewpoint import Viewpoint


def briefing(forces: Forces, wait: Wait) -> Briefing:
    view = forces.view
    units = [unit for unit in view.world.units_at(wait.at) if unit.seat]
    rosters: dict[str, list[UnitReturn]] = {}
    for unit in units:
        rosters.setdefault(unit.side, []).append(forces.unit(unit))
    events = (entry.event for entry in reversed(view.entries))
    opened = next((e for e in events if isinstance(e, BattleOpened) and e.at == wait.at), None)
    place = view.world.place_at(wait.at)
    ground = [*place.tags, *wording.figures(stats_of(place))] if place else []
    facing = [it for it in forces.sightings() if it.at == position(wait.at) and it.in_view]
    return Briefing(
        place=wait.place,
        ground=[*ground, f"held by {place.holder}"] if place and place.holder else ground,
        attackers=list(opened.attackers) if opened and opened.attackers != opened.sides else [],
        arrivals=_arrivals(view, units, opened),
        forces=rosters,
        facing=wording.forces_seen(facing),
    )


def _arrivals(view: Viewpoint, units: list[Unit], opened: BattleOpened | None) -> list[Arrival]:
    """The earliest first. Of troops that are only sighted, the road is known but not the time."""
    steps, hours, roads = Counter[str](), dict[str, int](), dict[str, str | None]()
    for event in (entry.event for entry in view.entries):
        if isinstance(event, Met):
            hours[event.unit] = round(event.hours)
        elif isinstance(event, Toiled):
            steps[event.unit] += 1
        elif isinstance(event, Relocated) and not isinstance(event, Placed):
            steps[event.unit] += 1
            roads[event.unit] = _road(view, [event.start, *event.way()][-2], event.to)
            if isinstance(event, Moved) and event.hour is not None:
                hours[event.unit] = round(event.hour)
    arrivals: dict[tuple[str, str | None, str | None], list[str]] = {}
    for unit in sorted(
        units, key=lambda it: (it.name in roads, hours.get(it.name, steps[it.name]))
    ):
        road = roads.get(unit.name)
        when = road and f"on step {steps[unit.name]} of the turn's marches"
        if unit.name in hours:
            when = f"{counted(hours[unit.name], 'hour')} into the turn"
        arrivals.setdefault((unit.side, road, when), []).append(unit.name)
    named = {unit.side for unit in units}
    for approach in opened.approaches if opened else ():
        if opened and approach.side not in named:
            arrivals[approach.side, _road(view, approach.came_from, opened.at), None] = []
    return [Arrival(*how, names) for how, names in arrivals.items()]


def _road(view: Viewpoint, start: Position | None, to: Position) -> str | None:
    """A road is named for the place at its far end."""
    if isinstance(start, Between) and isinstance(to, str):
        return start.other_end(to)
    return None if start is None else name_of(view.world, start)
