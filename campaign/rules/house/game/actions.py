"""The actions of the language. Each edits the run's copies, and adds an effect."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from campaign.kernel.events import Event
from campaign.kernel.lifecycle.events import CampaignEnded
from campaign.kernel.state.pieces import DESTROYED, SURRENDERED, Place, Unit
from campaign.kernel.state.scenario import UMPIRE, Marker, TableMap, UnitSpec
from campaign.maps import land_map
from campaign.rules.base.terms.ground import goes_by_road
from campaign.rules.base.terms.new_units import free_name, names_in_use
from campaign.rules.base.terms.speed import gait_for
from campaign.rules.house.game import effects, pieces
from campaign.rules.house.game.assignments import checked_word, storable, with_room
from campaign.rules.house.game.names import EVERYONE, key_for, statuses
from campaign.rules.house.game.run import Credit, Run
from campaign.rules.house.language import data
from campaign.rules.house.language.data import Group, Holdings
from campaign.rules.house.language.functions import Function
from campaign.rules.house.language.limits import RUN_STEPS, Failure
from campaign.rules.house.terms.changes import Raised, RoadChanged
from campaign.rules.house.terms.notices import Announced, Told
from campaign.text.names import fold
from campaign.text.numbers import LARGEST

_MOST_UNITS = 20_000
_MOST_MARKERS = 50_000


def _mark(run: Run, which: Any, status: Any, *, on: bool) -> None:
    if type(which) in (Group, tuple):
        for each in pieces.members(run, which) if type(which) is Group else which:
            _mark(run, each, status, on=on)
        return
    piece, word = pieces.as_holder(run, which), checked_word(status)
    if fold(word) in (DESTROYED, SURRENDERED):
        raise Failure(f'only the game can mark a unit "{word}"; set its strength to 0')
    run.spend(1)
    had = data.key_in(statuses(run, piece), word)
    if bool(had) != on:
        held = with_room(run, run.edit(piece)).status
        (held.add if on else held.discard)(word := had or word)
        effect = partial(effects.status, run.turn, piece, word, on)
        run.effect(effect, "status", piece.KIND, piece.name, word)


def _transfer(run: Run, item: Any, amount: Any, source: Any, to: Any) -> Any:
    giver, taker = pieces.as_holder(run, source), pieces.as_holder(run, to)
    word = checked_word(key_for(run, Holdings(giver, "stock"), data.text(item)))
    room = LARGEST - run.now(taker).has(word)
    moved = min(storable(amount, 0), run.now(giver).has(word), room)
    if moved <= 0 or giver.account == taker.account:
        return 0
    run.edit(giver).gain(word, -moved)
    with_room(run, run.edit(taker)).gain(word, moved)
    run.round += 1
    run.effect(partial(effects.transfer, run.turn, giver, taker, word, moved))
    return data.bounded(moved)


def _seats(run: Run, whom: Any) -> list[str]:
    world = run.world
    run.spend(1)
    if type(whom) in (Group, tuple):
        several = pieces.members(run, whom) if type(whom) is Group else whom
        return [seat for each in several for seat in _seats(run, each)]
    if whom is None or whom is EVERYONE:
        return list(world.seats) if whom else []
    if type(whom) is str and whom in (UMPIRE, *world.seats) and whom not in world.sides:
        return [whom]
    piece = pieces.as_holder(run, whom)
    if isinstance(piece, Place):
        return [unit.seat for unit in pieces.units_in(run, piece) if unit.seat]
    return list(world.seats_with(piece))


def _tell(run: Run, whom: Any, message: Any) -> None:
    text, named = data.written(run, message), set(_seats(run, whom))
    seats = tuple(seat for seat in run.world.seats if seat in named)
    run.spend(len(text) // 20)
    if whom is EVERYONE:
        run.effect(lambda credit: [Announced(text, credit.rule)], "message", len(run.effects))
    elif named:
        run.effect(lambda credit: [Told(text, seats, credit.rule)], "message", len(run.effects))


def _move(run: Run, which: Any, where: Any, when: Any = None) -> None:
    unit, at = pieces.unit_in_play(run, which), pieces.as_place(run, where).at
    run.edit(unit).at, run.has_moved_units = at, True
    hour = (
        None
        if when is None
        else min(storable(when, 0), Fraction(run.world.scenario.calendar.hours))
    )
    run.effect(partial(effects.position, run.turn, unit.name, at, hour))


def _march(run: Run, which: Any, where: Any) -> None:
    listed = pieces.members(run, which) if type(which) is Group else [which]
    units, place = [pieces.unit_in_play(run, each) for each in listed], pieces.as_place(run, where)
    for unit in units:
        if not (gait_for(run.turn, unit.kind) and goes_by_road(run.turn, unit)):
            raise Failure(f'{unit.name} does not move by the rule "marching"')
        run.spend(min(pieces.count_places(run.world), RUN_STEPS // 100))
    if not place.name:
        raise Failure("a march must end in a place")
    run.effect(partial(effects.march, run.turn, [unit.name for unit in units], place.at))


def _remove_unit(run: Run, which: Any) -> None:
    unit = pieces.unit_in_play(run, which)
    run.edit(unit).strength = 0
    run.effect(partial(effects.removal, run.turn, unit.name))


def _add_unit(run: Run, name: Any, whose: Any, kind: Any, where: Any, strength: Any) -> Unit:
    world, side = run.world, pieces.as_side(run, whose).name
    size = int(storable(data.rounded(data.figure(strength)), 0))
    if not size:
        raise Failure("a new unit needs a strength of 1 or more")
    if len(world.units) + len(run.added) >= _MOST_UNITS:
        raise Failure(f"the campaign is at the limit of {_MOST_UNITS:,} units")
    run.spend((len(world.units) + len(run.added)) // 2)
    spec = UnitSpec(
        name=free_name(checked_word(name), names_in_use(world, (unit.name for unit in run.added))),
        side=side,
        seat=run.seat if world.seats.get(run.seat) == side else world.seats_of(side)[0],
        kind=checked_word(kind),
        at=pieces.as_place(run, where).at,
        strength=size,
        full=size,
    )
    run.added += (unit := Unit.raised(spec, len(world.units) + len(run.added)),)
    run.has_moved_units = True
    run.effect(lambda credit: [Raised(spec, *credit)])
    return unit


def _place_marker(run: Run, kind: Any, whose: Any, where: Any, *, on: bool) -> None:
    place = pieces.as_place(run, where)
    if not (place.name or isinstance(run.world.scenario.map, TableMap)):
        raise Failure("a marker cannot stand between places")
    marker = Marker(checked_word(kind), pieces.as_side(run, whose).name, place.at)
    run.spend(len(run.markers) // 16)
    if on and len(run.markers) >= _MOST_MARKERS:
        raise Failure(f"the campaign is at the limit of {_MOST_MARKERS:,} markers")
    if on:
        run.markers += (marker,)
    elif marker in run.markers:
        index = run.markers.index(marker)
        run.markers = run.markers[:index] + run.markers[index + 1 :]
    run.effect(partial(effects.marker, run.turn, marker, on))


def _set_road(run: Run, one: Any, other: Any, *, is_open: bool) -> None:
    world = run.world
    start, end = (str(pieces.as_place(run, each).at) for each in (one, other))
    lanes = getattr(world.scenario.map, "lanes", ())
    is_lane = any({lane.start, lane.to} == {start, end} for lane in lanes)
    is_table = isinstance(world.scenario.map, TableMap)
    if is_table or not (is_lane or land_map(world).has_road(start, end)):
        raise Failure(f"no road joins {start} and {end}")

    def effect(credit: Credit) -> Iterator[Event]:
        if ((start, end) in world.closed_roads) == is_open:
            yield RoadChanged(start, end, is_open, *credit)

    run.effect(effect, "road", *sorted((start, end)))


def _win(run: Run, whose: Any) -> None:
    winner = None if whose is None else pieces.as_side(run, whose).name

    def effect(credit: Credit) -> Iterator[Event]:
        why = f'by the house rule "{credit.rule}"' if credit.rule else "by a house rule"
        yield CampaignEnded(winner, why)

    run.ending = run.ending or effect


def _action(work: Callable[..., Any], takes: str, gives: str = "figure") -> Function:
    return Function(work, takes, gives, needs="changes")


ACTIONS = {
    "tell": _action(_tell, "whom, text"),
    "mark": _action(partial(_mark, on=True), "what, status"),
    "unmark": _action(partial(_mark, on=False), "what, status"),
    "transfer": _action(_transfer, "item, amount, from, to"),
    "move": _action(_move, "unit, place, hour?"),
    "march": _action(_march, "unit, place"),
    "add_unit": _action(_add_unit, "name, side, kind, place, strength", "unit"),
    "remove_unit": _action(_remove_unit, "unit"),
    "add_marker": _action(partial(_place_marker, on=True), "kind, side, place"),
    "remove_marker": _action(partial(_place_marker, on=False), "kind, side, place"),
    "close_road": _action(partial(_set_road, is_open=False), "place, place"),
    "open_road": _action(partial(_set_road, is_open=True), "place, place"),
    "win": _action(_win, "side"),
}
