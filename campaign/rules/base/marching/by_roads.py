"""A turn's marching where `pace` counts roads: all sides step together, a road at a time."""

from fractions import Fraction

from campaign.kernel.events import Events
from campaign.kernel.state.pieces import Unit
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.measures import whole
from campaign.rules.base.marching.events import Advanced, Toiled
from campaign.rules.base.marching.obstacles import (
    abandon_barred_ways,
    give_way,
    march_of,
    ride_down,
    wait_for,
)
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.ground import enemy_troops
from campaign.rules.base.terms.moving import March, Moved, Pace
from campaign.rules.base.terms.reporting import Modified
from campaign.rules.base.terms.routes import Column, marching_columns
from campaign.rules.base.terms.speed import Ford, gait_of
from campaign.rules.base.terms.ways import so_far


def march(turn: Turn) -> Events:
    world = turn.world
    left: dict[str, int] = {}
    for column in marching_columns(world.in_play()):
        paces = [turn.ask(Pace(0, unit)) for unit in column]
        slowest = min([pace.answer for pace in paces])
        for pace in paces:
            left[pace.unit.name] = slowest
            if pace.reasons:
                figure = f"a pace of {so_far(turn, pace.answer)}"
                modified = Modified(pace.unit.name, figure, tuple(pace.reasons))
                yield modified.because(march_of(pace.unit).order)
    told = set[tuple[str, str]]()
    while marchers := [u for u in world.in_play() if left.get(u.name) and March in u.notes]:
        yield from abandon_barred_ways(turn, marchers)
        stopped = set[str]()
        yield from give_way(turn, [unit for unit in marchers if March in unit.notes], stopped)
        going = [unit for unit in marchers if March in unit.notes and unit.name not in stopped]
        for column in marching_columns(going):
            yield from _step(turn, column, stopped, told)
        turn.run(Step.SURVEY)
        going = [unit for unit in going if left[unit.name] > 1 and unit.name not in stopped]
        before = world.entry
        yield from ride_down(turn, going)
        if world.entry != before:
            turn.run(Step.SURVEY)
        left = {unit.name: left[unit.name] - 1 for unit in going if not _faces_enemy(turn, unit)}


def _step(turn: Turn, column: Column, stopped: set[str], told: set[tuple[str, str]]) -> Events:
    marches = [march_of(unit) for unit in column]
    start, end, gait = column[0].at, marches[0].route[0], gait_of(turn, column)
    if (roads := land_map(turn.world).length(gait, start, end)) is None:
        stopped.update(unit.name for unit in column)
        fords = (turn.ask(Ford(gait.ford, unit)) for unit in column)
        yield from wait_for(turn, column, (why for ford in fords for why in ford.reasons))
        return
    done = whole(min([march.progress for march in marches])) + 1
    for unit, march in zip(column, marches, strict=True):
        order = march.order
        if done >= roads:
            yield Moved(unit.name, start, end).because(order)
        elif (unit.name, end) in told:
            yield Advanced(unit.name, end, Fraction(done)).because(order)
        else:
            told.add((unit.name, end))
            yield Toiled(unit.name, name_of(turn.world, end)).because(order)


def _faces_enemy(turn: Turn, unit: Unit) -> bool:
    return bool(enemy_troops(turn, unit.at, unit.side))
