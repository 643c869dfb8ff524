"""The rule that carries a campaign's house rules."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Annotated, Self, cast

from campaign.kernel.events import EVENT_TYPES, Event, Events
from campaign.kernel.fields import means
from campaign.kernel.order import Order
from campaign.kernel.rule import THE_REST, Hook, Objection, Reads, Rule, answers, checks, obeys
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.moving import Moved
from campaign.rules.base.terms.reporting import Notices, Remarks
from campaign.rules.house import amending, ordering, phrases, running, triggers
from campaign.rules.house.figures import FIGURES
from campaign.rules.house.game.names import figures_of
from campaign.rules.house.program import Program, compiled
from campaign.rules.house.terms.changes import Shifted
from campaign.rules.house.terms.values import KEY, is_single, stored_values, value_from, worded
from campaign.rules.house.workings import workings_of
from campaign.rules.house.written import MOMENTS, HouseRule


class _WordsRead:
    """`READS`, which for this rule depends on its options.

    With it the umpire's `set Line morale to 3` knows a stat from an item of stock.
    """

    def __get__(self, rule: "HouseRules | None", owner: type) -> Reads:
        mentions = (
            [it for program in rule.programs for it in program.scope.mentions] if rule else []
        )
        stats, stock, status = (
            tuple(dict.fromkeys(it.word for it in mentions if it.sort == sort))
            for sort in ("stats", "stock", "status")
        )
        return Reads(stats=stats, stock=stock, status=status)


class HouseRules(Rule, frozen=True):
    """Part of every campaign: the umpire's own rules, in a few lines of the scenario.

    They are written in the scenario's `house-rules` and `values` sections, not as options here.
    [House rules](../umpires/house-rules.md) is the manual. The umpire can add, change or drop a
    rule or a value in a running campaign, and every seat is told.
    """

    KEY = KEY
    AFTER = (THE_REST,)
    READS = cast("Reads", _WordsRead())

    values: Annotated[dict[str, str], means("The section `values`, each as JSON text.")] = {}
    rules: Annotated[tuple[HouseRule, ...], means("The section `house-rules`.")] = ()

    @property
    def programs(self) -> tuple[Program, ...]:
        return compiled(self.rules, self.values)

    @property
    def orders(self) -> list[type[Order]]:
        sound = (program.rule for program in self.programs if not program.problems)
        return [phrases.order_of(rule) for rule in sound if rule.order]

    def as_seats_know_it(self) -> Self:
        known = (rule.as_seats_know_it() for rule in self.rules)
        return type(self)(values=self.values, rules=tuple(filter(None, known)))

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        for program in self.programs:
            for problem in program.problems:
                yield Objection((KEY, program.rule.name, *problem.path), problem.message)

    def hooks(self) -> Iterator[Hook]:
        yield from super().hooks()
        sound = [program for program in self.programs if not program.problems]
        for program in sound:
            yield from _hooks_of(program)
        for step in Step if sound else ():
            due = [it for it in sound if _step_of(it.rule) is step]
            yield Hook("acts", step, partial(_act, step, due))

    @answers(Remarks)
    def tell_stats(self, turn: Turn, question: Remarks) -> None:
        """Built-in rules tell of the stats that they read."""
        if KEY in turn.world.scenario.rules:
            others = (rule.READS for rule in turn.rules.rules if rule.KEY != KEY)
            read = {word for reads in others for word in reads.stats + reads.traits}
            stats = sorted(figures_of(question.unit, "stats").items())
            question.answer += [f"{name} {worded(it)}" for name, it in stats if name not in read]

    @answers(Notices)
    def introduce(self, turn: Turn, question: Notices) -> None:
        world = turn.world
        if (
            world.turn
            or world.seats.get(turn.author, next(iter(world.sides))) != question.side.name
        ):
            return
        for rule in (rule for rule in self.rules if rule.about):
            about = rule.about.removesuffix(".")
            question.answer.append(f'plays under the house rule "{rule.name}": {about}')
        for name, text in sorted(stored_values(world).items()):
            if is_single(value := value_from(text)):
                question.answer.append(f"begins with {name.replace('_', ' ')} at {worded(value)}")

    @checks(amending.Amendment)
    def check_amendment(self, turn: Turn, order: amending.Amendment) -> None:
        amending.charge(turn, self.values, order)
        for warning in amending.amend(turn, self.values, self.rules, order).warnings:
            turn.warn(warning)

    @obeys(*amending.KINDS)
    def amend(self, turn: Turn, order: amending.Amendment) -> Events:
        yield from amending.amend(turn, self.values, self.rules, order).events


def _step_of(rule: HouseRule) -> Step | None:
    return MOMENTS[rule.at or "start"] if rule.kind in ("at", "order") else None


def _hooks_of(program: Program) -> Iterator[Hook]:
    rule = program.rule
    if rule.order:
        order = phrases.order_of(rule)
        yield Hook("checks", order, partial(ordering.check, program), secret=rule.secret)
        yield Hook("obeys", order, partial(ordering.obey, program))
        yield Hook("advises", None, partial(ordering.advise, program))
    elif rule.after:
        kind = EVENT_TYPES[rule.after]
        for trigger in (kind, Shifted) if kind is Moved else (kind,):
            yield Hook("reacts", trigger, partial(_follow, program, kind))
    elif rule.modify:
        yield Hook("answers", FIGURES[rule.modify].question, partial(running.modify, program))
    elif rule.forbid:
        yield Hook("checks", Order, partial(ordering.forbid, program), secret=rule.secret)


def _act(step: Step, due: list[Program], turn: Turn) -> Events:
    if step is Step.SURVEY:
        workings_of(turn).needs_survey = False
    running.catch_up(turn)
    for program in due:
        (ordering.carry_out_orders if program.rule.order else running.act)(turn, program)
    if due:
        steps = turn.rules.sequence.closing
        running.catch_up(turn, surveys=(step, Step.SURVEY) not in pairwise(steps))
    return iter(())


def _follow(program: Program, kind: type[Event], turn: Turn, event: Event) -> Events:
    if triggers.is_a(event, kind):
        running.follow(turn, program, event)
    return iter(())
