"""Turning tasks into orders: attacking together, and declining bad odds."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from campaign.kernel.order import Order
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.rules.base.bot.bodies import Body, units_of
from campaign.rules.base.bot.objectives import (
    FAIR_ODDS,
    SURE_ODDS,
    odds_wanted,
    value_of,
    vital_base,
)
from campaign.rules.base.bot.routes import Force, Route, Task, is_walled
from campaign.rules.base.bot.situation import ENDGAME, Situation, node_of
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.fighting import Choice, Stance, instructions
from campaign.rules.base.terms.moving import Hold, Move, bound_for


def carry_out(situation: Situation, tasks: list[Task]) -> Iterator[Order]:
    routes = {body.name: route for task in tasks for body, route in Force(situation, task).routes()}
    _hold_back(situation, routes)
    columns: dict[tuple[Position, ...], list[Body]] = defaultdict(list)
    for body in situation.mobile:
        route = routes[body.name]
        columns[(body.at, *route) if route else ()].append(body)
    for way, bodies in columns.items():
        yield from _march(situation, bodies, list(way[1:]))
    ends = _ends(situation, routes)
    for body in situation.mobile:
        if body.strays:
            yield Move(_names(body.strays), name_of(situation.world, ends[body.name]))
    if "retreats" in situation.options:
        standing = {body.name for task in tasks if task.objective.is_vital for body in task.bodies}
        yield from _stances(situation, routes, ends, standing)


def _this_turn(situation: Situation, body: Body, route: Route) -> Route:
    """The part of a route that will be marched now, if only in part. It ends at the first enemy."""
    marched: Route = []
    gone, here = 0.0, node_of(body.at)
    for at in route:
        gone += situation.ways.length(here, at) if at != here else 0
        if gone > situation.pace(body) and marched:
            break
        marched.append(here := at)
        if at in situation.enemies:
            break
    return marched


def _ends(situation: Situation, routes: dict[str, Route]) -> dict[str, Position]:
    """Where each body will stand after this turn's march."""
    return {
        body.name: [node_of(body.at), *_this_turn(situation, body, routes[body.name])][-1]
        for body in situation.mobile
    }


def _massed(situation: Situation, ends: dict[str, Position]) -> Counter[Position]:
    moving = {unit.name: ends[body.name] for body in situation.mobile for unit in body.units}
    massed = Counter[Position]()
    for unit in situation.mine:
        massed[moving.get(unit.name, unit.at)] += unit.strength
    return massed


def _hold_back(situation: Situation, routes: dict[str, Route]) -> None:
    """Stop short of any enemy who cannot be attacked this turn with enough at once."""
    massed, wanted = _massed(situation, _ends(situation, routes)), odds_wanted(situation)
    base = vital_base(situation)
    for route in routes.values():
        n, at = next(((n, at) for n, at in enumerate(route) if at in situation.enemies), (0, None))
        if at is None or (base and at == base.at):
            continue
        odds = FAIR_ODDS if is_walled(situation, at) else wanted
        del route[n + (massed[at] >= odds * situation.enemies[at]) :]


def _march(situation: Situation, bodies: list[Body], route: Route) -> Iterator[Order]:
    world, names = situation.world, _names(units_of(bodies))
    if route:
        *via, to = (name_of(world, at) for at in route)
        is_direct = situation.ways.route(node_of(bodies[0].at), route[-1:]) in (route, route[1:])
        has_a_group = len(names) > len(bodies)
        yield Move(names, to, () if is_direct else tuple(via), "together" if has_a_group else None)
    if not route or bound_for(bodies[0].leader) != route[-1]:
        yield Hold(names)


def _names(units: list[Unit]) -> tuple[str, ...]:
    return tuple(unit.name for unit in units)


def _stances(
    situation: Situation, routes: dict[str, Route], ends: dict[str, Position], standing: set[str]
) -> Iterator[Order]:
    """Evade where the enemy may be much the stronger, and where a small force goes blind."""
    massed, changes = _massed(situation, ends), defaultdict[Choice, list[Unit]](list)
    columns = Counter[tuple[Position, Position]]()
    for body in situation.mobile:
        columns[body.at, ends[body.name]] += body.strength
    for body in situation.mobile:
        end = ends[body.name]
        goes_far = len(_this_turn(situation, body, routes[body.name])) > 1
        is_small = 3 * (columns[body.at, end] if goes_far else massed[end]) < situation.strength
        is_blind = situation.world.fogged and is_small and not situation.menace(end)
        is_attack = end in situation.enemies and end != body.at
        is_hopeless = massed[end] < FAIR_ODDS * situation.menace(end) and not is_attack
        is_last_stand = body.name in standing or _must_stand(situation, end, massed[end])
        stance: Choice = "evade" if (is_blind or is_hopeless) and not is_last_stand else "fight"
        changes[stance] += (unit for unit in body.units if instructions(unit).stance != stance)
    for stance, units in changes.items():
        if units:
            yield Stance(_names(units), stance)


def _must_stand(situation: Situation, at: Position, strength: int) -> bool:
    """Near the end, any chance of keeping a prize is better than none of winning it back."""
    place = situation.world.place_at(at)
    is_a_prize = bool(place and value_of(place) and situation.is_ours(place))
    has_a_chance = strength * SURE_ODDS > situation.menace(at)
    return situation.turns_left <= (ENDGAME if is_a_prize and has_a_chance else 1)
