"""Sharing the army out: garrisons, a force for each objective that it can gain, and the rest."""

from collections.abc import Iterator
from math import ceil, inf
from random import Random
from typing import NamedTuple

from campaign.kernel.order import Order
from campaign.kernel.turn import Turn
from campaign.rules.base.bot.bodies import Body
from campaign.rules.base.bot.marches import carry_out
from campaign.rules.base.bot.objectives import (
    GOOD_ODDS,
    SURE_ODDS,
    Objective,
    objectives,
    posts_to_man,
)
from campaign.rules.base.bot.routes import Task
from campaign.rules.base.bot.sieges import at_the_walls
from campaign.rules.base.bot.situation import ENDGAME, Situation, node_of
from campaign.rules.base.terms.merging import Detach

_LEAST_SPARE, _SPARE = 0.1, 0.4
"""The share of an army that may be sent on errands away from its main attack."""


class _Candidate(NamedTuple):
    turns: float
    """Its march to the objective."""
    body: Body


def plan_marches(turn: Turn, rng: Random) -> Iterator[Order]:
    situation = Situation(turn)
    if situation.mobile:
        aims = objectives(situation, rng)
        tasks = _tasks(situation, aims)
        if detachments := list(_detachments(situation, tasks)):
            yield from detachments
            situation = Situation(turn)
            tasks = _tasks(situation, aims)
        yield from carry_out(situation, tasks)
    yield from at_the_walls(situation)


def _tasks(situation: Situation, aims: list[Objective]) -> list[Task]:
    """The objective that repays best for the time it takes gets its force first, and so on."""
    garrisons = _garrisons(situation)
    posted = {task.objective.at: task.bodies[0] for task in garrisons}
    free = {body.name: body for body in situation.mobile if posted.get(body.at) is not body}
    nearest = {aim: _in_time(situation, aim, list(free.values())) for aim in aims}
    tasks: list[Task] = []
    spare = _spare(situation)
    while free:
        forces = {}
        for aim, candidates in nearest.items():
            available = [each for each in candidates if each.body.name in free]
            force = _force_for(aim, available, posted.get(aim.at))
            if force and (_strength(force) <= spare or not _is_errand(situation, aim, tasks)):
                forces[aim] = force
        if not forces:
            break
        best = max(forces, key=lambda aim: aim.appeal(forces[aim][-1].turns))
        spare -= _strength(forces[best]) if _is_errand(situation, best, tasks) else 0
        tasks.append(Task(best, [free.pop(body.name) for _, body in forces[best]]))
        del nearest[best]
    return garrisons + _with_the_rest(situation, tasks, list(nearest), list(free.values()))


def _spare(situation: Situation) -> float:
    """The strength that may go on errands.

    With a battle to win, it is little more than that battle does not need. An army that is losing
    and cannot hope to win one sends all it has to wherever the enemy is not.
    """
    strength, here = situation.strength, node_of(situation.main_body.at)
    if not situation.is_behind:
        return strength * _SPARE
    if max(situation.enemies.values(), default=0) > strength / GOOD_ODDS:
        return strength
    enemy = situation.menace(here)
    if situation.fortress_at(here):
        enemy -= situation.enemies.get(here, 0)
    return max(strength * _LEAST_SPARE, min(strength * _SPARE, strength - SURE_ODDS * enemy))


def _is_errand(situation: Situation, aim: Objective, tasks: list[Task]) -> bool:
    """Whether it takes troops from the main effort.

    For a side that is behind, that is its first attack. One that is ahead keeps what it has, and
    attacks in force only what it can see.
    """
    if aim.is_vital or situation.turns_left <= ENDGAME:
        return False
    if aim.is_held:
        return situation.is_behind
    return bool(_main_attack(tasks)) or not (situation.is_behind or aim.at in situation.enemies)


def _main_attack(tasks: list[Task]) -> Task | None:
    return next((it for it in tasks if not it.objective.is_held and it.objective.want), None)


def _detachments(situation: Situation, tasks: list[Task]) -> Iterator[Order]:
    """A guard that one body is far too large for is split off from it."""
    for objective, bodies, _ in tasks:
        enough = ceil(max(objective.want, situation.picket)) if objective.want else 0
        if (
            objective.is_held
            and not situation.fortress_at(objective.at)
            and len(bodies) == 1
            and not bodies[0].is_bound
            and 0 < 2 * enough < bodies[0].leader.strength
        ):
            yield Detach(enough, bodies[0].name, f"Rearguard {situation.world.turn}")


def _garrisons(situation: Situation) -> list[Task]:
    """The weakest body stays in a fortress, a base that matters, or a depot of the house rules."""
    posts = posts_to_man(situation)
    by_strength = sorted(situation.mobile, key=lambda body: -body.strength)
    weakest = {body.at: body for body in by_strength if body.at in posts}
    return [
        Task(Objective(at, 0, 0, posts[at], is_held=True, is_vital=True), [body])
        for at, body in weakest.items()
    ]


def _in_time(situation: Situation, aim: Objective, bodies: list[Body]) -> list[_Candidate]:
    """Those who could get there before the end, the nearest first."""
    enough = max(aim.need, aim.want)

    def rank(candidate: _Candidate) -> tuple[float, float]:
        """One body of about the right size is worth waiting a turn for."""
        strength = candidate.body.strength
        return candidate.turns - 1.5 * (aim.need <= strength <= 2 * enough), abs(strength - enough)

    timed = (_Candidate(situation.turns_to(body, aim.at), body) for body in bodies)
    return sorted((each for each in timed if _has_time(situation, each.turns)), key=rank)


def _has_time(situation: Situation, turns: float) -> bool:
    return turns < inf and turns <= situation.turns_left


def _force_for(
    aim: Objective, nearest: list[_Candidate], garrison: Body | None
) -> list[_Candidate]:
    """The first few who are ample, or else all. There are none if all together are not enough."""
    strength = garrison.strength if garrison else 0
    for count, candidate in enumerate(nearest):
        if strength >= max(aim.need, aim.want):
            return nearest[:count]
        strength += candidate.body.strength
    return nearest if strength >= aim.need else []


def _with_the_rest(
    situation: Situation, tasks: list[Task], unmet: list[Objective], rest: list[Body]
) -> list[Task]:
    """Whoever is left over adds weight to the main attack, or else to the most that is at stake."""
    given = tasks + [Task(aim, [], is_short=True) for aim in unmet]
    main = _main_attack(tasks) if situation.is_behind else None
    at_stake = [
        task
        for task in given
        if situation.is_behind or task.objective.is_held or task.objective.at in situation.enemies
    ]

    def pull(task: Task, turns: float) -> tuple[bool, float]:
        return task is main, task.objective.worth * task.objective.need / (turns + 2) ** 2

    for body in rest:
        timed = ((task, situation.turns_to(body, task.objective.at)) for task in at_stake)
        if in_time := [(task, turns) for task, turns in timed if _has_time(situation, turns)]:
            max(in_time, key=lambda it: pull(*it))[0].bodies.append(body)
        else:
            given.append(Task(Objective(node_of(body.at), 0, 0, is_held=True), [body]))
    return [task for task in given if task.bodies]


def _strength(force: list[_Candidate]) -> int:
    return sum(body.strength for _, body in force)
