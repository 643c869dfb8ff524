"""One rule for one subject: deciding what it does, and then recording that."""

from collections.abc import Iterable

from campaign.kernel.turn import Turn
from campaign.rules.house.game import pieces
from campaign.rules.house.game.run import Credit, Run
from campaign.rules.house.language.data import Group
from campaign.rules.house.language.limits import EVENT_STEPS, Failure
from campaign.rules.house.program import Program
from campaign.rules.house.terms import changes
from campaign.rules.house.terms.notices import SecretRuleRan
from campaign.rules.house.workings import Names, Rolls, Workings, subject_of

_SEEN_BY_LOOKOUTS = {
    changes.Shifted,
    changes.Hurried,
    changes.Raised,
    changes.Removed,
    changes.Attrition,
    changes.Reinforced,
    changes.MarkerChanged,
    changes.RoadChanged,
}


class Performance(Run):
    __slots__ = ("_cause", "_kept", "_program", "_subject", "_total", "_workings", "rolls")

    def __init__(self, turn: Turn, workings: Workings, program: Program, names: Names) -> None:
        super().__init__(turn, workings.budget, names)
        self._workings = workings
        self._program = program
        self._subject = subject_of(names)
        self._total: int | None = None
        self._cause: int | None = None
        self._kept: Rolls | None = None
        self.rolls: Rolls = []

    def decide(self, kept: Rolls | None = None, *, is_due: bool = False) -> None:
        """`kept` is what an earlier try rolled. With `is_due`, its `if` is known to hold."""
        program, self._kept = self._program, kept
        if not (is_due or program.condition is None or program.condition(self)):
            return
        if program.throw:
            self.spend(EVENT_STEPS + program.throw[0])
            faces = self.names["faces"] = self.throw(*program.throw)
            self._total = self.names["roll"] = sum(faces)
        if program.do:
            program.do(self)
        picked = program.table and program.pick and program.table.row_for(program.pick(self))
        if picked and (row := program.rows[picked]):
            row(self)

    def commit(self) -> int:
        """Gives the number of events that were its own, with its rolls."""
        rule, turn, recorded = self._program.rule, self.turn, 0
        credit = Credit(None, None) if rule.secret else Credit(rule.name, self._total)
        for effect in [*self.effects.values(), self.ending]:
            for event in effect(credit) if effect else ():
                if rule.secret and not recorded:
                    ran = SecretRuleRan(rule.name, self._subject.name if self._subject else "")
                    self._cause, recorded = turn.record(ran, self._cause), 1
                turn.record(event, self._cause)
                recorded += 1
                self._workings.needs_survey |= type(event) in _SEEN_BY_LOOKOUTS
        if recorded and self.world.fogged and any(kind == "place" for kind, _ in self.copies):
            self._workings.needs_survey = True
        return recorded + len(self.rolls)

    def throw(self, dice: int, sides: int) -> tuple[int, ...]:
        rule, subject, world = self._program.rule, self._subject, self.world
        if world.turn == world.completed > 0:
            raise Failure("this turn's dice are spent")
        if self._kept and self._kept[0][0] == (dice, sides):
            roll = self._kept.pop(0)[1]
        else:
            roll = self.turn.roll(
                self._program.purpose,
                subject.name if subject and subject.name else self._program.purpose,
                dice,
                sides=sides,
                seen_by=self._onlookers() if world.fogged else (),
                secret=rule.secret,
            )
        self._cause = roll.entry
        self.rolls.append(((dice, sides), roll))
        return roll.faces

    def _onlookers(self) -> Iterable[str]:
        """That a die was rolled shows that the rule's `if` held, which may be news of the enemy."""
        world, subject = self.world, self._subject
        if self._program.scope.looks_afar:
            return ()
        if isinstance(subject, Group):
            return [unit.seat for unit in pieces.groups_of(world).get(subject, ()) if unit.seat]
        return world.seats_with(subject) if subject else world.seats
