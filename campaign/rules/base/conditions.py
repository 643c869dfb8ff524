"""Orders that stop when things change."""

from campaign.errors import Refusal
from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.rule import THE_REST, Rule, acts, answers, checks, obeys
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.orders.conditions import Condition, HaltIf
from campaign.rules.base.terms.fortunes import UNFED
from campaign.rules.base.terms.moving import Course, Holding, HoldOrdered
from campaign.rules.base.terms.reporting import Remarks, StandingOrders
from campaign.rules.base.terms.sight import Sightlines

_REASONS = {
    "enemy sighted": "the enemy was sighted",
    "out of supply": "it was out of supply",
    "losses": "it had taken losses",
}


class Watching(Course, frozen=True):
    """It goes with the course that it qualifies, when that is replaced."""

    NAME = "Watching"

    condition: Condition
    strength: int


class WatchSet(UnitEvent, frozen=True):
    """A unit is to break off its move if a condition comes true."""

    TYPE = "watch.set"
    SENTENCE = "{unit} was told to go on until {condition}"
    PRIVATE = True

    condition: Condition

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.notes.put(Watching(world.entry, self.condition, unit.strength))


class BrokeOff(HoldOrdered, frozen=True):
    """A unit's condition has come true, and it halts."""

    TYPE = "unit.broke-off"
    DEED = "halted as ordered, since {why}"

    why: str


class Conditions(Rule, frozen=True):
    """Part of every campaign: a standing move can end `until enemy sighted`. It is House.

    The conditions are `enemy sighted`, `out of supply` and `losses`. When one is met the unit holds
    where it is, even in mid-turn, and waits for new orders. The unit itself must sight the enemy:
    within the range of `fog`, or where there is none, one road or 12 miles.

    **Example.** `move Hussars to Smolensk until enemy sighted`. The Hussars could ride two roads,
    but after the first there is an enemy one road off, and they stop.
    """

    KEY = "conditions"
    AFTER = (THE_REST, "fog")

    @checks(HaltIf)
    def check_orders_are_written(self, turn: Turn, order: HaltIf) -> None:
        if turn.rules.sequence.at_once:
            raise Refusal("in this game orders are carried out as they are given")

    @obeys(HaltIf)
    def set_watch(self, turn: Turn, order: HaltIf) -> Events:
        for name in order.units:
            if name in turn.world.units and _is_moving(turn.world.units[name]):
                yield WatchSet(name, order.condition)

    @acts(Step.SURVEY)
    def keep_watch(self, turn: Turn) -> Events:
        for unit in [unit for unit in turn.world.units.values() if Watching in unit.notes]:
            if (watch := _watch(unit)) and _is_met(turn, unit, watch):
                yield BrokeOff(unit.name, _REASONS[watch.condition]).because(watch.order)

    @answers(Remarks)
    def tell_condition(self, turn: Turn, question: Remarks) -> None:
        if watch := _watch(question.unit):
            question.answer.append(f"will halt if {watch.condition}")

    @answers(StandingOrders)
    def restate(self, turn: Turn, question: StandingOrders) -> None:
        if watch := _watch(question.unit):
            question.answer.append(HaltIf((question.unit.name,), watch.condition))


def _is_moving(unit: Unit) -> bool:
    return any(isinstance(n, Course) and not isinstance(n, Holding | Watching) for n in unit.notes)


def _watch(unit: Unit) -> Watching | None:
    watch = unit.notes.get(Watching)
    return watch if watch and _is_moving(unit) else None


def _is_met(turn: Turn, unit: Unit, watch: Watching) -> bool:
    if watch.condition == "losses":
        return unit.strength < watch.strength
    if watch.condition == "out of supply":
        return bool(unit.status & UNFED)
    world = turn.world
    enemies = world.remembered(
        ("enemy positions", unit.side),
        lambda: [at for at in world.occupied() if world.enemy_at(at, unit.side)],
    )
    seen = Sightlines(turn, enemies).seen_by([unit])
    return any(world.enemy_at(at, unit.side) for at in seen)
