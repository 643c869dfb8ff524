"""Running house rules in a turn: for whom, and in what order."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaign.kernel.events import Event
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.ground import goes_by_road
from campaign.rules.base.terms.moving import Pace
from campaign.rules.base.terms.speed import Speed
from campaign.rules.house import figures, triggers
from campaign.rules.house.game import pieces
from campaign.rules.house.game.run import Run
from campaign.rules.house.language.limits import DEEPEST_CHAIN, Failure, PastLimit
from campaign.rules.house.performance import Performance
from campaign.rules.house.program import Program
from campaign.rules.house.workings import Followed, Names, Workings, workings_of

_TOO_DEEP = f'"after" rules set each other off past the limit of {DEEPEST_CHAIN} deep'


def with_unit(world: World, unit: Unit) -> Names:
    return {"unit": unit, "place": pieces.place_at(world, unit.at), "side": world.sides[unit.side]}


def modify(program: Program, turn: Turn, question: Question[Any]) -> None:
    unit, rule = question.unit, program.rule  # type: ignore[attr-defined]  # Each has a unit.
    workings = workings_of(turn)
    is_idle = isinstance(question, Pace) and not goes_by_road(turn, unit)
    if is_idle or program.to is None or rule.name in workings.asking.stopped:
        return
    names = with_unit(turn.world, unit) | {"value": figures.value_of(question)}
    if isinstance(question, Speed):
        names["going"] = question.going
    run = Run(turn, workings.asking, names)
    try:
        if program.condition is None or program.condition(run):
            answer = figures.answer_from(program.to(run), question)
            if answer != question.answer:
                question.amend(answer, "" if rule.secret else rule.name)
    except Failure as failure:
        workings.fail(workings.asking, program, names, failure)


def act(turn: Turn, program: Program) -> None:
    """Run an `at` rule. Subjects that leave play before their turn comes are passed over."""
    if program.rule.each != "units":
        carry_out(turn, program, _subjects(turn.world, program.rule.each))
        return
    world, workings = turn.world, workings_of(turn)
    units = world.in_play()
    if program.sieve and program.rule.name not in workings.budget.stopped:
        likely, is_due = program.sieve.sift(Run(turn, workings.budget, {}), units)
        if is_due or len(likely) < len(units):
            # What the sieve found holds for as long as nothing changes but the unit in hand.
            for unit in likely:
                if not _perform(turn, workings, program, with_unit(world, unit), is_due=is_due):
                    units = [later for later in units if later.rank > unit.rank]
                    break
            else:
                return
    carry_out(turn, program, (with_unit(world, unit) for unit in units if unit.in_play))


def _subjects(world: World, each: str) -> Iterator[Names]:
    if each == "groups":
        for group, units in pieces.groups_of(world).items():
            if first := next((unit for unit in units if unit.in_play), None):
                place = pieces.place_at(world, first.at)
                yield {"group": group, "place": place, "side": world.sides[group.side]}
    elif each == "places":
        yield from ({"place": world.place_at(it.at) or it} for it in pieces.every_place(world))
    elif each == "sides":
        yield from ({"side": side} for side in world.sides.values())
    else:
        yield {}


def carry_out(turn: Turn, program: Program, for_each: Iterable[Names]) -> None:
    workings, world = workings_of(turn), turn.world
    condition = None if program.condition_rolls else program.condition
    trial = Run(turn, workings.budget, {})
    for names in for_each:
        if program.rule.name in workings.budget.stopped or world.ended:
            break
        try:
            # Most subjects fail the condition, and need no run of their own.
            trial.names, trial.steps, trial.markers = names, 0, world.markers
            if condition and not condition(trial):
                continue
        except Failure as failure:
            workings.fail(workings.budget, program, names, failure)
        else:
            _perform(turn, workings, program, names, is_due=not program.condition_rolls)


def _perform(
    turn: Turn, workings: Workings, program: Program, names: Names, *, is_due: bool = False
) -> bool:
    """Says whether all went well, with no change but to the subject."""
    run, before = Performance(turn, workings, program, names), turn.world.entry
    workings.depth, recorded = 0, -1
    try:
        run.decide(is_due=is_due)
    except Failure as failure:
        workings.fail(workings.budget, program, names, failure)
    else:
        recorded = run.commit()
    workings.depth = None
    if workings.set_off:
        _follow(turn, workings, is_mid_step=False)
    return turn.world.entry == before + recorded and run.keeps_to_its_subject


def follow(turn: Turn, program: Program, event: Event) -> None:
    """Run an `after` rule. If a house rule caused the event, that one finishes first."""
    workings = workings_of(turn)
    followed = Followed(program, event, turn.cause or turn.world.entry, (workings.depth or 0) + 1)
    if workings.depth is None:
        workings.due.append(followed)
        _follow(turn, workings, is_mid_step=True)
    else:
        workings.set_off.append(followed)


def _follow(turn: Turn, workings: Workings, *, is_mid_step: bool) -> None:
    """In the middle of its step, a built-in rule has plans for the troops, their stock and the map.

    A rule that would change those waits for the step to end, and so do the rules behind it.
    """
    due = workings.due
    while True:
        due.extendleft(reversed(workings.set_off))
        workings.set_off.clear()
        if not due or (is_mid_step and due[0].rolls is not None):
            return
        followed = due.popleft()
        if followed.program.rule.name in workings.budget.stopped or turn.world.ended:
            continue
        names = triggers.names_from(turn.world, followed.event)
        run = Performance(turn, workings, followed.program, names)
        workings.depth = followed.depth
        with turn.caused_by(followed.entry):
            try:
                if followed.depth > DEEPEST_CHAIN:
                    raise PastLimit(_TOO_DEEP)
                run.decide(followed.rolls)
            except Failure as failure:
                workings.fail(workings.budget, followed.program, names, failure)
            else:
                if is_mid_step and run.is_disruptive:
                    followed.rolls = run.rolls
                    workings.set_off.insert(0, followed)
                else:
                    run.commit()
        workings.depth = None


def catch_up(turn: Turn, *, surveys: bool = True) -> None:
    """Between the steps of built-in rules: run the `after` rules that wait, and tell of failures.

    With `surveys`, let the seats see what house rules have changed.
    """
    workings = workings_of(turn)
    if workings.depth is not None:
        return
    _follow(turn, workings, is_mid_step=False)
    for event in [event for event, is_told in workings.failures.items() if not is_told]:
        workings.failures[event] = True
        turn.record(event)
    if surveys and workings.needs_survey and workings.surveys < DEEPEST_CHAIN:
        workings.surveys += 1
        turn.run(Step.SURVEY)
        workings.surveys -= 1
