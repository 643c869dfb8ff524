"""The fog of war: working out what each seat sees."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import count
from math import ceil
from operator import attrgetter
from typing import Annotated

from msgspec import field, structs

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Count, Positive, SeatName, SideName, Spot, Word, means
from campaign.kernel.order import Order
from campaign.kernel.rule import THE_REST, Objection, Rule, acts, answers, checks, obeys
from campaign.kernel.state.knowledge import Glimpse, Knowledge, Sighting
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import Marker, Scenario
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Rehearsal, Turn
from campaign.rules.base.terms.by_kind import DEFAULT, MaybeByKind, filled, for_kind
from campaign.rules.base.terms.ground import Picket
from campaign.rules.base.terms.moving import March
from campaign.rules.base.terms.reporting import Notices
from campaign.rules.base.terms.sight import USUAL_MILES, Sight, Sightlines, sight_of
from campaign.rules.base.terms.sightings import (
    FogFell,
    MarkersSeen,
    PlaceSeen,
    SightingShown,
    SightingsMade,
)
from campaign.text.numbers import show
from campaign.text.prose import counted, listed

Look = tuple[str, str, str, int]
"""All that tells one sighting from another: its position, side, kind and size."""


class ShowSighting(Order, frozen=True):
    """Put a sighting on a seat's map. They are not told your reason, nor whether it is true."""

    VERB = "show"
    PHRASES = ("show {seat} a sighting of [a] {size} {side} {kind} at {at}",)
    BY_UMPIRE = True
    EXPLAINED = False

    seat: SeatName
    size: Word
    side: SideName
    kind: Word
    at: Spot


class Fog(Rule, frozen=True, dict=True):
    """A seat knows the units that it commands, and friends in the same place. It is House.

    Any other unit within `range`, or `miles` by road, is a sighting: a side, a kind and a rough
    size. A sighting keeps its id while it stays in view, even in passing. Then it stays on the map
    with its age, until the same sort of force is seen in that place again. A unit that is lost and
    found gets a new id.

    A friend is also known by name. Units of a side that stand together are given a size as one
    stack too. A unit weaker than `picket` is small enough to count. One that has set out on a long
    road keeps the date on which it was last seen in its place.

    Places and markers stand as they were last seen. At the start a seat knows the map, the holders
    that the scenario states, and the markers and stock of its side and allies. It never sees the
    stock of a place that the enemy holds or stands alone in.
    """

    KEY = "fog"
    VERSION = 2
    HIDES = True
    AFTER = (THE_REST,)
    PUBLIC = "range miles sizes forget-after stacks"
    STORED_WITHOUT = {"stacks": False}

    range: Annotated[
        MaybeByKind, means("How far a unit sees, for all or by kind: 1 road, cell or inch.")
    ] = None
    miles: Annotated[
        MaybeByKind,
        means("The same where `marching` has a `speed`: 12, unless only `range` is given."),
    ] = None
    sizes: Annotated[
        dict[Word, Positive],
        means("The least strength for each word. Give your own where strength counts men."),
    ] = field(default_factory=lambda: {"small": 1, "medium": 10, "large": 25, "huge": 60})
    forget_after: Annotated[
        Count | None, means("Turns after which an old sighting leaves the map.")
    ] = None
    stacks: Annotated[bool, means("Whether the size of a whole stack can be seen.")] = True

    def __post_init__(self) -> None:
        miles = USUAL_MILES if self.miles is None and self.range is None else self.miles
        reach = 1 if self.range is None else self.range
        structs.force_setattr(self, "miles", filled(miles, {DEFAULT: int(USUAL_MILES)}))
        structs.force_setattr(self, "range", filled(reach, {DEFAULT: 1}))

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        if min(self.sizes.values(), default=0) != 1:
            yield Objection(("rules", self.KEY, "sizes"), "the smallest size must start at 1")

    @acts(Step.SET_UP)
    def fall(self, turn: Turn) -> Events:
        for seat in turn.world.seats:
            yield FogFell(seat)

    @acts(Step.SURVEY)
    def look_about(self, turn: Turn) -> Events:
        world, is_settled = turn.world, not isinstance(turn, Rehearsal)
        if turn.scratch.get(Fog) == world.entry:
            return  # Nothing has happened since the last look.
        things: list[Place | Marker] = [*world.places.values(), *world.markers]
        lines = Sightlines(turn, world.occupied() + [thing.at for thing in things])
        for seat in world.seats:
            gone = [marker.at for marker in world.knowledge[seat].markers if marker.at not in lines]
            its_lines = Sightlines(turn, lines.candidates + gone) if gone else lines
            sight = its_lines.seen_by(world.commanded_by(seat))
            looks = self._looks(turn, seat, _strangers(world, seat, sight))
            yield from self._see_units(turn, seat, sight, looks)
            yield from _see_places(world, seat, sight)
            yield from _see_markers(world, seat, sight)
            # A second look may share out the ids of look-alikes afresh, which shows if they differ.
            is_settled &= len({*looks.values()}) == len({*map(_look_of, looks.values())})
        turn.scratch[Fog] = world.entry if is_settled else None

    @answers(Sight, first=True)
    def tell_range(self, turn: Turn, question: Sight) -> None:
        question.in_miles = question.in_miles and self.miles is not None
        question.amend(
            for_kind(self.miles if question.in_miles else self.range, question.unit.kind)
        )

    @answers(Notices)
    def tell_why_sight_differs(self, turn: Turn, question: Notices) -> None:
        lookouts = [unit for unit in turn.world.in_play(question.side.name) if unit.seat]
        alike: dict[str, list[str]] = {}
        for sight in (sight for sight in sight_of(turn, lookouts) if sight.reasons):
            figure = counted(sight.answer, "mile") if sight.in_miles else show(sight.answer)
            alike.setdefault(f"as far as {figure}: {', '.join(sight.reasons)}", []).append(
                sight.unit.name
            )
        for told, names in alike.items():
            who = "" if len(names) == len(lookouts) else f"with {listed(names)} "
            question.answer.append(f"{who}sees {told}")

    @checks(ShowSighting)
    def check_size(self, turn: Turn, order: ShowSighting) -> None:
        if order.size not in self.sizes:
            raise Refusal(f"the size must be {listed(self.sizes, 'or')}")

    @obeys(ShowSighting)
    def show(self, turn: Turn, order: ShowSighting) -> Events:
        name = _id(turn.world.knowledge[order.seat].numbered + 1)
        size, least = order.size, self.sizes[order.size]
        sighting = Sighting(name, order.side, order.kind, size, least, order.at, _now(turn))
        yield SightingShown(order.seat, sighting)

    def _see_units(
        self, turn: Turn, seat: str, sight: set[Position], looks: dict[str, Sighting]
    ) -> Events:
        knowledge = turn.world.knowledge[seat]
        contacts, numbered = _identify(looks, knowledge)
        in_view = {name: structs.replace(looks[unit], id=name) for name, unit in contacts.items()}
        dropped = self._outdated(turn, knowledge, in_view, sight)
        is_known = in_view.items() <= knowledge.sightings.items()
        if dropped or not is_known or contacts.keys() != knowledge.contacts.keys():
            yield SightingsMade(seat, (*in_view.values(),), dropped, numbered, contacts)

    def _outdated(
        self, turn: Turn, knowledge: Knowledge, in_view: dict[str, Sighting], sight: set[Position]
    ) -> tuple[str, ...]:
        if not (stale := knowledge.sightings.keys() - in_view.keys()):
            return ()
        replaced, now = {(each.at, each.side, each.kind) for each in in_view.values()}, _now(turn)

        def is_outdated(old: Sighting) -> bool:
            unit = turn.world.units.get(knowledge.contacts.get(old.id, ""))
            # In sight but no longer a stranger: it has fallen, or has come up as a friend.
            accounted_for = unit is not None and unit.at in sight
            forgotten = self.forget_after is not None and now - old.turn > self.forget_after
            return accounted_for or forgotten or (old.at, old.side, old.kind) in replaced

        return tuple(sorted([name for name in stale if is_outdated(knowledge.sightings[name])]))

    @cached_property
    def _size(self) -> Callable[[int], tuple[int, str]]:
        """For a strength: the least that looks the same, and the word for it."""
        ladder = [(least, word) for word, least in self.sizes.items()]
        return lru_cache(1024)(lambda strength: max(it for it in ladder if it[0] <= strength))

    def _looks(self, turn: Turn, seat: str, units: list[Unit]) -> dict[str, Sighting]:
        """How each unit would be reported, but for its id."""
        if not units:
            return {}
        world, now, looks = turn.world, _now(turn), {}
        picket, was = ceil(turn.ask_once(Picket, 0)), _last_seen(world.knowledge[seat])
        stacks = defaultdict[tuple[Position, str], int](int)
        for unit in units:
            stacks[unit.at, unit.side] += unit.strength
        for unit in units:
            (least, size), whole = self._size(unit.strength), stacks[unit.at, unit.side]
            stack = self._size(whole)[1] if self.stacks and whole > unit.strength else ""
            least = least if least >= picket else min(unit.strength, picket)
            name = None if world.hostile(world.seats[seat], unit.side) else unit.name
            old = was.get(unit.name)
            date = old.turn if old and _has_set_out(world, seat, unit, old, now) else now
            looks[unit.name] = Sighting(
                "", unit.side, unit.kind, size, least, unit.at, date, stack, name
            )
        return looks


def _id(number: int) -> str:
    return f"sighting {number}"


def _now(turn: Turn) -> int:
    """While orders are being written, the world still stands as the last turn left it."""
    writing = turn.world.progress.phase is Phase.OPEN and not turn.rules.sequence.at_once
    return turn.world.completed if writing else turn.world.turn


def _strangers(world: World, seat: str, sight: set[Position]) -> list[Unit]:
    side, company = world.seats[seat], {unit.at for unit in world.commanded_by(seat)}
    strangers = [unit for at in sight - company for unit in world.units_at(at)]
    for at in sight & company:
        if world.enemy_at(at, side):
            strangers += [unit for unit in world.units_at(at) if world.hostile(side, unit.side)]
    return sorted(strangers, key=attrgetter("rank"))


def _last_seen(knowledge: Knowledge) -> dict[str, Sighting]:
    """By unit, of those that were in view."""
    return {unit: knowledge.sightings[name] for name, unit in knowledge.contacts.items()}


def _has_set_out(world: World, seat: str, unit: Unit, seen: Sighting, now: int) -> bool:
    """On a long road a unit counts as being where it set out, but only those there find it so."""
    if unit.last_moved < now or seen.at != unit.at or world.scenario.map.kind != "network":
        return False
    march = unit.notes.get(March)
    return bool(march and march.progress) and seat not in world.seats_at(unit.at)


def _identify(looks: dict[str, Sighting], knowledge: Knowledge) -> tuple[dict[str, str], int]:
    """Give each stranger an id. Units that looked alike share theirs out afresh, by looks alone."""
    pools = defaultdict[Look, list[str]](list)
    pool_of: dict[str, list[str]] = {}
    for name, unit in sorted(knowledge.contacts.items(), reverse=True):
        pool_of[unit] = pools[_look_of(knowledge.sightings[name])]
        pool_of[unit].append(name)
    contacts, numbered = {}, knowledge.numbered
    for unit in sorted(looks, key=lambda unit: _look_of(looks[unit])):
        if unit in pool_of:
            contacts[pool_of[unit].pop()] = unit
        else:
            numbered += 1
            contacts[_id(numbered)] = unit
    return dict(sorted(contacts.items())), numbered


def _look_of(sighting: Sighting) -> Look:
    return str(sighting.at), sighting.side, sighting.kind, sighting.least


def _see_places(world: World, seat: str, sight: set[Position]) -> Events:
    known, side, changed = world.knowledge[seat].places, world.seats[seat], {}
    for place in filter(None, map(world.place_at, sight)):
        old = known.get(place.name)
        if (new := _glimpse(world, side, place, old or Glimpse(None))) != old:
            is_news = old is not None and new.holder != old.holder
            is_told = is_news and seat not in world.seats_at(place.at)
            changed[place.name] = PlaceSeen(seat, place.name, new, is_told)
    if changed:
        rank = world.remembered("rank of places", lambda: dict(zip(world.places, count())))
        yield from (changed[name] for name in sorted(changed, key=rank.__getitem__))


def _glimpse(world: World, side: str, place: Place, old: Glimpse) -> Glimpse:
    is_as_seen = place.stock == old.stock or _is_guarded(world, side, place)
    stats = None if place.stats == world.scenario.map.place(place.name).stats else place.stats
    stock = old.stock if is_as_seen else place.stock
    return Glimpse(place.holder, stock, tuple(sorted(place.status)), stats)


def _is_guarded(world: World, side: str, place: Place) -> bool:
    held_against = place.holder is not None and world.hostile(side, place.holder)
    return held_against or world.enemy_alone_at(place.at, side)


def _see_markers(world: World, seat: str, sight: set[Position]) -> Events:
    there = [marker for marker in world.markers if marker.at in sight]
    recalled = [marker for marker in world.knowledge[seat].markers if marker.at in sight]
    if len(there) == len(recalled) == len({*there} & {*recalled}):
        return
    found, gone = Counter(there) - Counter(recalled), Counter(recalled) - Counter(there)
    if found or gone:
        yield MarkersSeen(seat, tuple(sorted(found.elements(), key=repr)), (*gone.elements(),))
