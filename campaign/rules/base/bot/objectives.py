"""What is worth taking or keeping, and the strength that each would need."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from campaign.kernel.state.pieces import Place
from campaign.kernel.state.positions import Position
from campaign.rules.base.bot.situation import ENDGAME, Situation, node_of
from campaign.rules.base.terms.ground import BESIEGED, strength_of
from campaign.rules.base.terms.moving import bound_for
from campaign.rules.land.terms.supply import DEPOT
from campaign.rules.siege.terms.sieges import shut_in

SURE_ODDS = 3
AMPLE_ODDS = 2
GOOD_ODDS = 1.5
FAIR_ODDS = 0.7
"""On the usual table, a camp that is outnumbered by less than 3 to 2 has an even chance."""

_MOST_OBJECTIVES = 24
_BASE, _DEPOT, _LINE, _FIELD_FORCE = 20, 1, 3, 0.5
"""What each is worth, in points of victory."""
_DEPOT_GUARD = 1 / 20
"""The share of an army that is left in a depot of the house rules."""
_UNFED = 0.5
"""What a place counts for if it is well beyond supply."""
_RESOLVE = 1.5
"""What a march or a siege that has begun is worth beside a new one, lest the bot dither."""
_WARNING, _WARNING_AT_BASE = 2, 3
"""How many turns' march away an enemy counts as a threat."""


class Objective(NamedTuple):
    at: Position
    worth: float
    need: float
    """The least strength that is worth sending."""
    want: float = 0
    """The strength that is sent, if it can be found."""
    is_held: bool = False
    """Whether it is to be kept, rather than taken."""
    is_vital: bool = False
    """Whether its defenders stand against any odds."""

    def appeal(self, turns: float) -> float:
        return self.worth / (turns + 3)


def objectives(situation: Situation, rng: Random) -> list[Objective]:
    """The best of those that can be reached. A little chance keeps the bot from being foreseen."""
    nearness = situation.ways.distances({node_of(body.at) for body in situation.mobile})
    under_way = {
        goal
        for body in situation.mobile
        if (goal := bound_for(body.leader)) != body.at or goal in situation.enemies
    }
    found = []
    for aim in (*_to_keep(situation), *_rearguard(situation), *_to_take(situation)):
        if aim.at in nearness:
            factor = rng.uniform(0.85, 1.15) * (_RESOLVE if aim.at in under_way else 1)
            found.append(aim._replace(worth=aim.worth * factor))
    march = max(map(situation.pace, situation.mobile), default=1)
    found.sort(key=lambda it: -it.appeal(nearness[it.at] / march))
    return found[:_MOST_OBJECTIVES]


def odds_wanted(situation: Situation) -> float:
    """A side that is losing takes longer chances as its time runs out."""
    if not situation.is_behind or situation.turns_left > ENDGAME + 2:
        return GOOD_ODDS
    return 1 if situation.turns_left > ENDGAME else FAIR_ODDS


def vital_base(situation: Situation) -> Place | None:
    """The base, where to lose it is to lose the campaign."""
    base = situation.world.sides[situation.side].base
    return situation.world.places[base] if base and "communications" in situation.options else None


def posts_to_man(situation: Situation) -> dict[Position, float]:
    """Places of its own that are never left empty, each with the strength that is enough, or 0.

    A depot that no built-in rule supplies from is a house rule's, and may need a garrison.
    """
    posts: dict[Position, float] = {}
    if situation.supplied is None and situation.turns_left > ENDGAME:
        manned = {unit.at for unit in situation.mine if not situation.reach(unit)}
        depots = set(_depots(situation, hostile=False)) - manned
        posts |= dict.fromkeys(depots, situation.strength * _DEPOT_GUARD)
    posts |= {place.at: 0 for unit in situation.mine if (place := situation.fortress_at(unit.at))}
    if base := vital_base(situation):
        posts[base.at] = 0
    places = filter(None, map(situation.world.place_at, posts))
    return {place.at: posts[place.at] for place in places if situation.is_ours(place)}


def _to_keep(situation: Situation) -> Iterator[Objective]:
    world, base, depots = situation.world, vital_base(situation), _depots(situation, hostile=False)
    for place in filter(situation.is_ours, world.places.values()):
        worth = value_of(place) + _BASE * (place is base) + _DEPOT * (place.at in depots)
        if BESIEGED in place.status:
            yield _relief(situation, place, worth)
        elif place is base:
            if threat := situation.menace(place.at, _WARNING_AT_BASE):
                yield Objective(place.at, worth, 1, GOOD_ODDS * threat, is_held=True, is_vital=True)
        elif worth and (threat := situation.menace(place.at, _WARNING)):
            yield _defence(situation, place, worth, threat)


def _defence(situation: Situation, place: Place, worth: float, threat: float) -> Objective:
    if situation.fortress_at(place.at):
        # A side that must attack cannot afford to shut much of its army up.
        garrison = min(threat / 3, situation.strength / (6 if situation.is_behind else 1))
        return Objective(place.at, 2 * worth, 1, garrison, is_held=True, is_vital=True)
    if situation.turns_left > ENDGAME:
        return Objective(place.at, worth / 2, FAIR_ODDS * threat, is_held=True)
    return Objective(place.at, worth, FAIR_ODDS * threat, AMPLE_ODDS * threat, is_held=True)


def _rearguard(situation: Situation) -> Iterator[Objective]:
    """At the first spot on the way back to the depot that is open to raiders."""
    for at in _supply_line(situation) if situation.turns_left > 1 else ():
        threat = situation.menace(at, by_raiders=True)
        if threat and at not in situation.enemies:
            yield Objective(at, 2 * _LINE, threat, AMPLE_ODDS * threat, is_held=True, is_vital=True)
            return


def _relief(situation: Situation, place: Place, worth: float) -> Objective:
    within = strength_of(u for u in situation.friends_at(place.at) if shut_in(situation.world, u))
    enemy = situation.enemies.get(place.at, 0)
    need = enemy * odds_wanted(situation) - within
    return Objective(place.at, worth + 1, max(need, 1), enemy * AMPLE_ODDS - within)


def _to_take(situation: Situation) -> Iterator[Objective]:
    prizes, supplied = _prizes(situation), situation.supplied
    worth, guessed = defaultdict(float, prizes), _guessed_garrisons(situation, prizes)
    for at, more in _military_gains(situation) if situation.turns_left > 1 else ():
        worth[at] += more
    for side in situation.world.sides.values() if "communications" in situation.options else ():
        if side.base and situation.world.hostile(situation.side, side.name):
            worth[situation.world.places[side.base].at] += _BASE
    for at in filter(worth.get, worth):
        enemy = situation.enemies.get(at) or guessed.get(at, 0)
        # It goes in force to keep what it takes, or else as light as it can.
        rival = situation.menace(at, _WARNING) if at in prizes else 0
        want = max(enemy * AMPLE_ODDS, rival if rival < situation.strength * FAIR_ODDS else 0)
        is_fed = supplied is None or not supplied.isdisjoint([at, *situation.ways.neighbours(at)])
        need = max(enemy * odds_wanted(situation), situation.picket)
        yield Objective(at, worth[at] * (1 if is_fed else _UNFED), need, want)


def _prizes(situation: Situation) -> dict[Position, float]:
    """The value of each place that is not its own. Where none has a value, all count alike."""
    places = situation.world.places.values()
    has_values = any(map(value_of, places))
    values = {p.at: value_of(p) if has_values else 1 for p in places if not situation.is_ours(p)}
    return {at: value for at, value in values.items() if value}


def _guessed_garrisons(
    situation: Situation, prizes: dict[Position, float]
) -> dict[Position, float]:
    """The enemy is taken to be as strong as the bot, with half of what is unseen on guard."""
    unseen = max(situation.strength - sum(situation.enemies.values()), 0)
    held = [p.at for p in situation.world.places.values() if p.holder and p.at in prizes]
    whole = sum(prizes[at] for at in held)
    return {at: unseen * prizes[at] / whole / 2 for at in held if not situation.is_seen(at)}


def _military_gains(situation: Situation) -> Iterator[tuple[Position, float]]:
    """Clearing its line, beating a force nearby, burning a depot, cutting the enemy's line."""
    line = _line(situation)
    for at in situation.enemies:
        place = situation.world.place_at(at)
        is_in_reach = any(map(situation.friends_at, situation.ways.neighbours(at)))
        if not (place and situation.is_ours(place) and BESIEGED in place.status):
            yield at, _LINE if at in line else _FIELD_FORCE * is_in_reach
    yield from ((at, _DEPOT) for at in _depots(situation, hostile=True))
    starves = "depots" in situation.options
    yield from ((at, _LINE * (2 if starves else 1)) for at in _behind_the_enemy(situation))


def _behind_the_enemy(situation: Situation) -> list[Position]:
    """Where a raider would cut the line of an enemy who is too strong to fight, if he has one."""
    world, enemies = situation.world, situation.enemies
    if not enemies or not situation.options.keys() & {"depots", "communications"}:
        return []
    if enemies[army := max(enemies, key=enemies.__getitem__)] < situation.strength:
        return []
    # Depots and bases may be unknown, but it is common knowledge where he began.
    began = (spec for spec in world.scenario.map.places if spec.holder)
    homeland = [
        world.places[it.name].at for it in began if world.hostile(situation.side, str(it.holder))
    ]
    depots = _depots(situation, hostile=True)
    way = situation.ways.descend(army, situation.ways.distances(depots or homeland))
    open_spots = [at for at in way if at not in enemies]
    return [at for at in open_spots if at in depots] or open_spots[:1]


def value_of(place: Place) -> float:
    return max(float(place.stats.get("value", 0)), 0)


def _depots(situation: Situation, *, hostile: bool) -> list[Position]:
    world = situation.world
    depots = (marker for marker in world.markers if marker.kind == DEPOT)
    return [it.at for it in depots if world.hostile(situation.side, it.side) == hostile]


def _line(situation: Situation) -> set[Position]:
    """The shortest ways from the main body back to a depot, and to a base that matters."""
    ways, base, start = situation.ways, vital_base(situation), node_of(situation.main_body.at)
    return {
        *_supply_line(situation),
        *(ways.descend(start, ways.distances_to(base.at)) if base else ()),
    }


def _supply_line(situation: Situation) -> list[Position]:
    """From the main body to the nearest depot, if there is one."""
    ways, start = situation.ways, node_of(situation.main_body.at)
    depots = _depots(situation, hostile=False)
    return [start, *ways.descend(start, ways.distances(depots))] if depots else []
