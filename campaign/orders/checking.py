"""Checking the orders on one line. They pass together or not at all."""

from campaign.errors import Refusal
from campaign.kernel.order import Order
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.turn import Rehearsal, Turn
from campaign.orders.budget import Budget, budget_of
from campaign.orders.conditions import Clause
from campaign.orders.reader import Reader


def read_and_check(turn: Turn, reader: Reader, text: str) -> tuple[Clause, ...]:
    """The orders on a line, or else a `Refusal`. Their warnings are left in `turn.warnings`."""
    _refuse_if_ended(turn)
    clauses = reader.read_all(text)
    try:
        check_clauses(turn, clauses)
    except Refusal as refusal:
        # A blank that takes any text may have swallowed words such as "the" and "please".
        if (others := reader.read_again(text, clauses)) in ((), clauses):
            raise
        try:
            check_clauses(turn, others)
        except Refusal:
            raise type(refusal)(*refusal.args) from None
        return others
    return clauses


def check_clauses(turn: Turn, clauses: tuple[Clause, ...]) -> None:
    """Each is checked as those before it would leave things, in a copy of the world.

    Where a seat's orders are carried out at once, dice decide that, and only the first is checked.
    """
    _refuse_if_ended(turn)
    turn.warnings.clear()
    if not clauses[1:] or (turn.rules.sequence.at_once and turn.author != UMPIRE):
        _check(turn, clauses[0])
        return
    budget, world = budget_of(turn), turn.world
    budget.scan(len(world.units) + len(world.places), weight=8)
    trial = Rehearsal(world.copy(), turn.rules, turn.author)
    trial.scratch[Budget], trial.warnings = budget, turn.warnings
    for clause in clauses:
        try:
            _check(trial, clause)
        except Refusal as refusal:
            raise type(refusal)(f'{refusal}, in "{clause.reading[:200]}"') from None
        for order in clause.orders if clause is not clauses[-1] else ():
            obey(trial, order)


def obey(turn: Turn, order: Order) -> None:
    for hook in turn.rules.obeys[type(order)]:
        turn.play(hook(turn, order))


def _check(turn: Turn, clause: Clause) -> None:
    for order in clause.orders:
        budget_of(turn).check(turn, order)
        for hook in turn.rules.checks[type(order)]:
            hook(turn, order)


def _refuse_if_ended(turn: Turn) -> None:
    if turn.world.ended:
        raise Refusal("the campaign has ended")
