"""Finding units, groups, places and sides, as a run has left them."""

from functools import lru_cache
from typing import Any

from campaign.errors import BadInput
from campaign.kernel.state.pieces import Place, Side, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import GridMap, TableMap
from campaign.kernel.state.world import World
from campaign.maps import land_map
from campaign.maps.grids import Grid, grid_of
from campaign.rules.house.game.run import Run
from campaign.rules.house.language.data import Group, described
from campaign.rules.house.language.limits import Failure
from campaign.text.names import Names

_LOOKS_A_STEP = 8


def units(run: Run) -> tuple[Unit, ...]:
    run.spend(len(run.world.units) // _LOOKS_A_STEP)
    return tuple(u for u in (*run.world.units.values(), *run.added) if run.now(u).in_play)


def units_of(run: Run, side: Side) -> tuple[Unit, ...]:
    return tuple(unit for unit in units(run) if unit.side == side.name)


def units_in(run: Run, place: Place) -> tuple[Unit, ...]:
    if run.has_moved_units:
        return tuple(unit for unit in units(run) if run.now(unit).at == place.at)
    there = run.world.units_at(place.at)
    run.spend(len(there) // _LOOKS_A_STEP)
    return tuple([unit for unit in there if run.now(unit).in_play] if run.copies else there)


def groups_of(world: World) -> dict[Group, list[Unit]]:
    """Those that have a unit in play."""

    def gather() -> dict[Group, list[Unit]]:
        found: dict[Group, list[Unit]] = {}
        for unit in world.in_play():
            if unit.group:
                found.setdefault(Group(unit.group, unit.side), []).append(unit)
        return found

    return world.remembered("house groups", gather)


def groups(run: Run) -> tuple[Group, ...]:
    run.spend(len(run.world.units) // _LOOKS_A_STEP)
    return tuple(groups_of(run.world))


def members(run: Run, group: Group) -> tuple[Unit, ...]:
    listed = groups_of(run.world).get(group, ())
    run.spend(len(listed) // _LOOKS_A_STEP)
    return tuple(unit for unit in listed if run.now(unit).in_play)


def place_at(world: World, at: Position) -> Place:
    """A cell is a place even before the world lists it. Elsewhere, this gives one with no name."""
    if place := world.place_at(at):
        return place
    return _cell_place(at) if isinstance(world.scenario.map, GridMap) else Place(name="", at=at)


@lru_cache(maxsize=2**14)
def _cell_place(at: Position) -> Place:
    """It can be shared, since a run changes only copies."""
    return Place(name=str(at), at=at)


def every_place(world: World) -> list[Place]:
    """Those that the scenario names and then, on a grid, the other cells."""
    spec = world.scenario.map
    named = [world.places[place.name] for place in spec.places]
    if not isinstance(spec, GridMap):
        return named
    taken = {place.at for place in named}
    return named + [place_at(world, cell) for cell in grid_of(spec) if cell not in taken]


def count_places(world: World) -> int:
    spec = world.scenario.map
    return spec.rows * spec.columns if isinstance(spec, GridMap) else len(spec.places)


def places(run: Run) -> tuple[Place, ...]:
    is_grid = isinstance(run.world.scenario.map, GridMap)
    run.spend(count_places(run.world) // (1 if is_grid else _LOOKS_A_STEP))
    return tuple(every_place(run.world))


def places_of(run: Run, side: Side) -> tuple[Place, ...]:
    listed = run.world.places
    run.spend(len(listed) // _LOOKS_A_STEP + len(run.copies) // _LOOKS_A_STEP)
    cells = (it for it in run.copies.values() if isinstance(it, Place) and it.name not in listed)
    return tuple(it for it in (*listed.values(), *cells) if run.now(it).holder == side.name)


def terrain(run: Run, place: Place) -> str:
    is_table = isinstance(run.world.scenario.map, TableMap)
    given = place.traits.get("terrain", "")
    return given if is_table else land_map(run.world).terrain(place.at) or given


def as_place(run: Run, where: Any) -> Place:
    """A place, its name, or where a unit is. A group is where its first unit is."""
    world = run.world
    if type(where) is Group:
        where = next(iter(members(run, where) or groups_of(world).get(where, ())), None)
    if type(where) is Unit:
        return place_at(world, run.now(where).at)
    if type(where) is Place:
        return where
    spec = world.scenario.map
    is_unnamed = type(where) is str and not _names(run, "place").find(where)
    if is_unnamed and isinstance(spec, GridMap) and grid_of(spec).could_be(where):
        return place_at(world, _cell(grid_of(spec), where))
    return world.places[_named(run, "place", where)]


def as_side(run: Run, whose: Any) -> Side:
    """A side, its name, or the side of a unit or group."""
    if type(whose) is Side:
        return whose
    return run.world.sides[
        whose.side if type(whose) in (Unit, Group) else _named(run, "side", whose)
    ]


def as_unit(run: Run, which: Any) -> Unit:
    if type(which) is Unit:
        return which
    added = (unit for unit in run.added if unit.name == which)
    return next(added, None) or run.world.units[_named(run, "unit", which)]


def unit_in_play(run: Run, which: Any) -> Unit:
    if not run.now(unit := as_unit(run, which)).in_play:
        raise Failure(f"{unit.name} is not in play")
    return unit


def as_holder(run: Run, which: Any) -> Unit | Place | Side:
    """A unit, place or side, or the name of one."""
    if isinstance(which, Unit | Place | Side):
        return which
    for noun, find in (("side", as_side), ("unit", as_unit)):
        if type(which) is str and _names(run, noun).find(which):
            return find(run, which)
    if type(which) is not str:
        raise Failure(f"a unit, place or side is needed here, not {described(which)}")
    return as_place(run, which)


def _named(run: Run, noun: str, name: Any) -> str:
    if type(name) is not str:
        raise Failure(f"a {noun} is needed here, not {described(name)}")
    if name in getattr(run.world, f"{noun}s"):
        return name
    if not (found := _names(run, noun).find(name)):
        raise Failure(f'there is no {noun} "{name[:60]}"')
    return found


def _names(run: Run, noun: str) -> Names:
    world = run.world
    return world.remembered(("house", noun), lambda: Names(noun, getattr(world, f"{noun}s")))


def _cell(grid: Grid, name: str) -> str:
    try:
        return grid.read(name)
    except BadInput as error:
        raise Failure(str(error)) from None
