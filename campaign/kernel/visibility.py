"""What a seat knows of the world. This is the one way by which state reaches it.

Views, order checks, bots, forks and forecasts are all handed `known_world`, never the true one.
Everything in it is built field by field, so a new field of a unit, a place, a side, the scenario
or the world stays hidden until it is named here. Notes, options and maps declare what is known of
them, by `KNOWN_TO` and `PUBLIC`.
"""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from campaign.kernel.rulebook import Rulebook
from campaign.kernel.state.knowledge import Glimpse, Knowledge, Sighting
from campaign.kernel.state.lazy import LazyDict
from campaign.kernel.state.notes import Notes
from campaign.kernel.state.pieces import Place, Side, Unit, names_of
from campaign.kernel.state.positions import Position
from campaign.kernel.state.progress import Progress
from campaign.kernel.state.scenario import (
    UMPIRE,
    AnyMap,
    PlaceSpec,
    Scenario,
    Seat,
    SideSpec,
)
from campaign.kernel.state.world import World

_FACTS = attrgetter("at", "tags", "traits", "stats", "holder", "notes.by_type")


def known_world(world: World, seat: str, rules: Rulebook) -> World:
    """A world of its own, which holds what the seat knows and nothing else."""
    if seat == UMPIRE:
        return world.copy()
    knowledge, units = world.knowledge.get(seat), _known_units(world, seat)
    return World(
        scenario=_known_scenario(world, seat, rules, units),
        fogged=world.fogged,
        units=units,
        places=_known_places(world, seat),
        sides={name: _known_side(world, seat, side) for name, side in world.sides.items()},
        markers=(knowledge.markers if knowledge else ()) if world.fogged else world.markers,
        closed_roads=world.closed_roads,
        knowledge={seat: _own_knowledge(knowledge)} if knowledge else {},
        notes=world.notes.public(),
        turn=world.turn,
        completed=world.completed,
        ended=world.ended,
        winner=world.winner,
        progress=_known_progress(world, seat),
    )


def _declared(value: Scenario | AnyMap) -> dict[str, Any]:
    return {name: getattr(value, name) for name in value.PUBLIC.split()}


def _known_scenario(world: World, seat: str, rules: Rulebook, units: dict[str, Unit]) -> Scenario:
    scenario, side = world.scenario, world.seats.get(seat)
    sides = [_own_side(s) if s.name == side else SideSpec(name=s.name) for s in scenario.sides]
    seats = [
        Seat(s.name, s.side, s.rides_with, s.briefing) if s.name == seat else Seat(s.name, s.side)
        for s in scenario.seats
    ]
    return Scenario(
        **_declared(scenario),
        map=_known_map(world, side),
        sides=tuple(sides),
        seats=tuple(seats),
        units=(),
        aliases=_known_aliases(world, units) if scenario.aliases else {},
        rules={key: rules.public.options[key] for key in scenario.rules},
    )


def _known_aliases(world: World, known: dict[str, Unit]) -> dict[str, str]:
    """Those of places, sides and verbs, and of the troops that the seat knows by name."""
    hidden = {*names_of([*world.scenario.units, *world.units.values()])}
    hidden.difference_update(names_of(known.values()))
    return {alias: name for alias, name in world.scenario.aliases.items() if name not in hidden}


def _own_side(side: SideSpec) -> SideSpec:
    return SideSpec(
        name=side.name,
        tags=side.tags,
        stats=side.stats,
        traits=side.traits,
        stock=side.stock,
        status=side.status,
        base=side.base,
        exits=side.exits,
        allies=side.allies,
        briefing=side.briefing,
    )


def _known_map(world: World, side: str | None) -> AnyMap:
    """Under fog, a side knows what stock a place began with only if it or an ally held it."""

    def known(place: PlaceSpec) -> PlaceSpec:
        is_friendly = side and place.holder and not world.hostile(side, place.holder)
        return PlaceSpec(
            name=place.name,
            at=place.at,
            holder=place.holder,
            tags=place.tags,
            stats=place.stats,
            traits=place.traits,
            stock=place.stock if is_friendly or not world.fogged else {},
            status=() if world.fogged else place.status,
        )

    truth = world.scenario.map
    kept: dict[object, AnyMap] = vars(truth).setdefault("known", {})
    if (key := (world.fogged, side and (side, *world.sides[side].allies))) not in kept:
        kept[key] = type(truth)(**_declared(truth), places=tuple(map(known, truth.places)))
        # To its own side, a known map is known whole.
        vars(kept[key]).update(derived=truth.derived, known={key: kept[key]})
    return kept[key]


def _company(world: World, seat: str) -> set[Position]:
    return {unit.at for unit in world.commanded_by(seat)}


def _known_units(world: World, seat: str) -> dict[str, Unit]:
    known: Iterable[Unit] = world.units.values()
    if world.fogged:
        known, side = world.units_of(seat), world.seats.get(seat)
        # Only another seat of its side, or an ally, can have friends to meet.
        if side and (world.sides[side].allies or len(world.seats_of(side)) > 1):
            beside = (unit for at in _company(world, seat) for unit in world.units_at(at))
            friends = (u for u in beside if u.seat != seat and not world.hostile(side, u.side))
            known = sorted([*known, *friends], key=attrgetter("rank"))
    units = [_known_unit(unit, seat) for unit in known]
    if knowledge := world.knowledge.get(seat):
        units += [_stand_in(knowledge.sightings[each]) for each in sorted(knowledge.contacts)]
    for rank, unit in enumerate(units):
        unit.rank = rank
    return {unit.name: unit for unit in units}


def _known_unit(unit: Unit, seat: str) -> Unit:
    is_own = unit.seat == seat
    known = Unit(
        name=unit.name,
        tags=unit.tags,
        stats=unit.stats,
        traits=unit.traits,
        stock=unit.stock.copy(),
        status=unit.status.copy(),
        notes=unit.notes.known_to_owner(seat) if is_own else unit.notes.public(),
        side=unit.side,
        seat=unit.seat,
        kind=unit.kind,
        at=unit.at,
        strength=unit.strength,
        full=unit.full,
        muster=unit.muster,
        rank=0,
    )
    # Python takes twice as long over a call that has more than 15 keywords.
    known.group, known.arrives, known.last_moved = unit.group, unit.arrives, unit.last_moved
    known.came_from = unit.came_from if is_own else None
    return known


def _stand_in(sighting: Sighting) -> Unit:
    """Lets a rule treat what is in view as a unit, without asking whether there is fog."""
    return Unit(
        name=sighting.id,
        side=sighting.side,
        seat=None,
        kind=sighting.kind,
        at=sighting.at,
        strength=sighting.least,
        full=sighting.least,
        muster=sighting.least,
        rank=0,
    )


def _known_places(world: World, seat: str) -> LazyDict[Place]:
    return _places_as_last_seen(world, seat) if world.fogged else _places_as_they_are(world.places)


def _places_as_they_are(places: Mapping[str, Place]) -> LazyDict[Place]:
    """Most have no stock or status, and can be built later from facts that are never edited."""
    if isinstance(places, LazyDict):
        return places.copy(_known_place)
    facts = dict(zip(places, map(_FACTS, places.values()), strict=True))

    def bare(name: str) -> Place:
        at, tags, traits, stats, holder, held = facts[name]
        notes = Notes(held.values()).public() if held else Notes()
        return Place(
            name=name, at=at, tags=tags, traits=traits, stats=stats, holder=holder, notes=notes
        )

    known = LazyDict(facts, bare)
    for place in places.values():
        if place.stock or place.status:
            known[place.name] = _known_place(place)
    return known


def _known_place(place: Place) -> Place:
    return Place(
        name=place.name,
        at=place.at,
        tags=place.tags,
        traits=place.traits,
        stats=place.stats,
        holder=place.holder,
        stock=place.stock.copy(),
        status=place.status.copy(),
        notes=place.notes.public(),
    )


def _places_as_last_seen(world: World, seat: str) -> LazyDict[Place]:
    knowledge, chart = world.knowledge.get(seat), world.scenario.map
    given, is_named = chart.places_by_name, chart.kind == "network"
    glimpses = dict(knowledge.places) if knowledge else {}
    entered = filter(None, map(world.place_at, _company(world, seat)))
    notes = {place.name: place.notes.public() for place in entered}
    # A cell that play has made a place is known only if it was seen: it shows that troops came.
    cells = [] if is_named else sorted(glimpses.keys() - given)
    positions = {name: world.places[name].at for name in cells}

    def as_last_seen(name: str) -> Place:
        spec, glimpse = chart.place(name), glimpses.get(name) or Glimpse(None)
        return Place(
            name=name,
            at=name if is_named else spec.at or positions[name],
            tags=spec.tags,
            traits=spec.traits,
            stats=spec.stats if glimpse.stats is None else glimpse.stats,
            holder=glimpse.holder,
            stock=dict(glimpse.stock),
            status=set(glimpse.status),
            notes=notes.get(name) or Notes(),
        )

    return LazyDict(given | positions if cells else given, as_last_seen)


def _known_side(world: World, seat: str, side: Side) -> Side:
    is_own = side.name == world.seats.get(seat)
    if world.fogged and not is_own:
        return Side(name=side.name, allies=side.allies)
    return Side(
        name=side.name,
        tags=side.tags,
        stats=side.stats,
        traits=side.traits,
        stock=side.stock.copy(),
        status=side.status.copy(),
        notes=side.notes.known_to_owner(seat) if is_own else side.notes.public(),
        allies=side.allies,
        base=side.base,
        exits=side.exits,
    )


def _own_knowledge(known: Knowledge) -> Knowledge:
    return Knowledge(dict(known.places), known.markers, known.sightings, numbered=known.numbered)


def _known_progress(world: World, seat: str) -> Progress:
    sheet = world.progress.sheets.get(seat)
    return Progress(
        phase=world.progress.phase,
        sheets={seat: sheet} if sheet else {},
        player_turn=world.progress.player_turn,
        waiting=[
            wait
            for wait in world.progress.waiting
            if not world.fogged or seat in world.seats_at(wait.at)
        ],
    )
