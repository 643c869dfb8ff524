"""What stops a march, however it is measured: a barred way, or the enemy."""

from collections.abc import Iterable

from campaign.kernel.events import Events
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.rules.base.marching.events import Halted
from campaign.rules.base.terms.camps import camps_at
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.ground import enemy_troops, strength_of
from campaign.rules.base.terms.moving import March, MayPass
from campaign.rules.base.terms.overruns import evades, evasions, one_sided, overruns_at
from campaign.rules.base.terms.speed import usual_gait


def march_of(unit: Unit) -> March:
    march = unit.notes.get(March)
    assert march is not None
    return march


def next_step(unit: Unit) -> tuple[Position, str]:
    return unit.at, march_of(unit).route[0]


def abandon_barred_ways(turn: Turn, marchers: Iterable[Unit]) -> Events:
    land = land_map(turn.world)
    for unit in marchers:
        march = march_of(unit)
        end, order = march.route[0], march.order
        is_lost = land.has_cells and turn.world.closed_roads and _has_no_way_round(turn, unit)
        if is_lost or end not in land.neighbours(unit.at):
            why = f"the road to {name_of(turn.world, end)} is closed"
            yield Halted(unit.name, why, abandoned=True).because(order)
        elif not (verdict := turn.ask(MayPass(True, unit, end))).answer:
            yield Halted(unit.name, "; ".join(verdict.reasons), abandoned=True).because(order)


def wait_for(turn: Turn, column: list[Unit], reasons: Iterable[str]) -> Events:
    """Another rule has barred the next step for now."""
    why = ", ".join(dict.fromkeys(reasons))
    for unit in column:
        barred = f"the way to {name_of(turn.world, next_step(unit)[1])} was barred"
        yield Halted(unit.name, f"{barred} ({why})" if why else barred).because(
            march_of(unit).order
        )


def give_way(turn: Turn, marchers: Iterable[Unit], stopped: set[str]) -> Events:
    """Stop the weaker of any hostile forces that are about to change places."""
    world = turn.world
    forces: dict[tuple[Position, Position], list[Unit]] = {}
    for unit in marchers:
        forces.setdefault(next_step(unit), []).append(unit)
    while forces:
        start, end = next(iter(forces))
        ours, theirs = forces.pop((start, end)), forces.pop((end, start), [])
        if not (theirs and (ours := _facing(world, ours, theirs))):
            continue
        theirs = _facing(world, theirs, ours)
        lead, roll = strength_of(ours) - strength_of(theirs), None
        if lead == 0:
            seats = [unit.seat for unit in ours + theirs if unit.seat]
            road = " - ".join(sorted(name_of(world, at) for at in (start, end)))
            roll = turn.roll("meeting", road, seen_by=seats, high=ours[0].side, low=theirs[0].side)
            lead = -1 if roll.total <= 3 else 1
        for unit in ours if lead < 0 else theirs:
            stopped.add(unit.name)
            why = f"the enemy was coming up the road from {name_of(world, next_step(unit)[1])}"
            yield Halted(unit.name, why).because(roll.entry if roll else march_of(unit).order)


def ride_down(turn: Turn, marchers: Iterable[Unit]) -> Events:
    """Those who have further to go this turn do not wait for the battles to overrun an enemy."""
    pressing = {unit.name: unit.at for unit in marchers if March in unit.notes}
    for at in dict.fromkeys(pressing.values()):
        camps = one_sided(turn, camps_at(turn, at))
        if camps and any(unit.name in pressing for unit in camps.first):
            yield from overruns_at(turn, at)


def slip_away(turn: Turn, marchers: Iterable[Unit]) -> Events:
    """Those who evade cannot hold up an enemy by marching into him on the road."""
    on_the_road = (unit for unit in marchers if isinstance(unit.at, Between) and evades(unit))
    shy = [unit for unit in on_the_road if enemy_troops(turn, unit.at, unit.side)]
    yield from list(evasions(turn, shy))


def _has_no_way_round(turn: Turn, unit: Unit) -> bool:
    return usual_gait(turn, [unit])(land_map(turn.world).step(*next_step(unit))) is None


def _facing(world: World, force: list[Unit], other: list[Unit]) -> list[Unit]:
    sides = {unit.side for unit in other}
    return [unit for unit in force if any(world.hostile(unit.side, side) for side in sides)]
