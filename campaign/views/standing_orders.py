"""The orders that stand from earlier turns, written as they could be given again."""

from textwrap import wrap

from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Rehearsal
from campaign.orders.phrases import spell, usage
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.reporting import StandingOrders
from campaign.rules.registry import rulebook
from campaign.views.viewpoint import Viewpoint

_WIDTH = 70


def standing_orders(view: Viewpoint) -> list[str]:
    turn = Rehearsal(view.world, rulebook(view.world.scenario), view.reader)
    units = view.world.commanded_by(view.reader)
    return [spell(order) for unit in units for order in turn.ask(StandingOrders([], unit)).answer]


def order_template(view: Viewpoint, turn: int) -> str:
    """Orders to edit. Sent back as they are, they only say that the seat is ready."""
    rehearsal = Rehearsal(view.world, rulebook(view.world.scenario), view.reader)
    lines = [f"turn {turn}"]
    camps: dict[str, list[Unit]] = {}
    for unit in view.world.commanded_by(view.reader):
        camps.setdefault(name_of(view.world, unit.at), []).append(unit)
    for place, units in camps.items():
        # Wrapped here, since a mail program would leave the later lines without their mark.
        roll = f"At {place}: {', '.join(unit.name for unit in units)}"
        lines += wrap(roll, _WIDTH, initial_indent="# ", subsequent_indent="#   ")
        lines += [spell(o) for u in units for o in rehearsal.ask(StandingOrders([], u)).answer]
    if rehearsal.rules.sequence.at_once:
        return "\n".join([*lines, "end turn"])
    verbs = (usage(order)[0] for order in rehearsal.rules.orders if order.PROMPTED)
    return "\n".join([*lines, *(f"# {verb}" for verb in verbs), "ready"])
