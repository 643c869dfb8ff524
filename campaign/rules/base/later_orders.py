"""Orders for later turns."""

from typing import Self

from msgspec import Struct

from campaign.errors import NotUnderstood, Refusal
from campaign.kernel.events import Events, SeatEvent
from campaign.kernel.fields import Positive, Text
from campaign.kernel.order import Order
from campaign.kernel.rule import Rule, answers, checks, obeys
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.orders.budget import OverBudget
from campaign.orders.conditions import DueOrders, Postponed
from campaign.orders.reader import Reader
from campaign.rules.base.terms.reporting import Notices

MOST_KEPT = 500


class OnTurn(Order, frozen=True):
    """Keep an order for a later turn."""

    VERB = "on-turn"
    PHRASES = ("on turn {turn}: {text}", "on turn {turn}, {text}")

    turn: Positive
    text: Text


class CancelTurn(Order, frozen=True):
    """Drop the orders that you have had kept for a later turn."""

    VERB = "cancel-turn"
    PHRASES = ("cancel [orders for] turn {turn}",)

    turn: Positive


class Kept(Struct, frozen=True):
    seat: str
    turn: int
    text: str
    entry: EventNumber


class Drawer(Note, frozen=True):
    """On a side. Each seat is shown only its own."""

    NAME = "Drawer"
    KNOWN_TO = "owner"

    kept: tuple[Kept, ...] = ()

    def share_of(self, seat: str) -> Self | None:
        own = tuple(each for each in self.kept if each.seat == seat)
        return type(self)(own) if own else None


def _kept(world: World, seat: str) -> tuple[Kept, ...]:
    drawer = world.sides[world.seats[seat]].notes.get(Drawer) or Drawer()
    return tuple([kept for kept in drawer.kept if kept.turn > world.completed])


class OrderKept(SeatEvent, frozen=True):
    """An order is kept for a later turn."""

    TYPE = "order.kept"
    SENTENCE = '{seat} wrote "{text}" for turn {turn}'

    turn: int
    text: str

    def apply(self, world: World) -> None:
        kept = (*_kept(world, self.seat), Kept(self.seat, self.turn, self.text, world.entry))
        world.sides[world.seats[self.seat]].notes.put(Drawer(kept))


class KeptOrdersDropped(SeatEvent, frozen=True):
    """A seat withdraws the orders that were kept for a later turn."""

    TYPE = "order.dropped"
    SENTENCE = "{seat} withdrew its orders for turn {turn}"

    turn: int

    def apply(self, world: World) -> None:
        rest = (k for k in _kept(world, self.seat) if (k.seat, k.turn) != (self.seat, self.turn))
        world.sides[world.seats[self.seat]].notes.put(Drawer(tuple(rest)))


class LaterOrders(Rule, frozen=True):
    """Part of every campaign with written orders: a player who will be away can write ahead.

    A kept order is judged when its turn comes, as if it stood at the top of that turn's orders, so
    a fresh move replaces it. A seat that has orders kept for a turn is not counted absent from it.

    **Example.** `on turn 5: move I Corps to Smolensk`, written in turn 2, is listed in the reports
    of turns 2 to 4, and carried out in turn 5.
    """

    KEY = "later-orders"

    @checks(OnTurn)
    def check_later(self, turn: Turn, order: OnTurn) -> None:
        world = turn.world
        if turn.rules.sequence.at_once:
            raise Refusal("in this game orders are carried out as they are given")
        if not world.turn < order.turn <= (world.scenario.calendar.turns or order.turn):
            raise Refusal(f"turn {order.turn} is not one of the turns still to come")
        if sum(kept.seat == turn.author for kept in _kept(world, turn.author)) >= MOST_KEPT:
            raise Refusal(f"that is past the limit of {MOST_KEPT} orders for later turns")
        try:
            inner = Reader(turn).read(order.text)
        except (NotUnderstood, OverBudget):
            raise
        except Refusal as refusal:
            turn.warn(f"as things stand, {refusal}")
        else:
            if isinstance(inner, OnTurn):
                raise Refusal("name one turn only")

    @obeys(OnTurn)
    def keep(self, turn: Turn, order: OnTurn) -> Events:
        yield OrderKept(turn.author, order.turn, order.text)

    @checks(CancelTurn)
    def check_cancelling(self, turn: Turn, order: CancelTurn) -> None:
        if order.turn <= turn.world.turn:
            raise Refusal("only a later turn can be cancelled; for this one, give fresh orders")

    @obeys(CancelTurn)
    def cancel(self, turn: Turn, order: CancelTurn) -> Events:
        yield KeptOrdersDropped(turn.author, order.turn)

    @answers(DueOrders)
    def take_out(self, turn: Turn, question: DueOrders) -> None:
        for kept in _kept(turn.world, question.seat):
            if (kept.seat, kept.turn) == (question.seat, turn.world.turn):
                question.answer.append(Postponed(kept.text, kept.entry))

    @answers(Notices)
    def tell_what_is_kept(self, turn: Turn, question: Notices) -> None:
        if turn.world.seats.get(turn.author) == question.side.name:
            own = (kept for kept in _kept(turn.world, turn.author) if kept.seat == turn.author)
            question.answer.extend(f"kept for turn {kept.turn}: {kept.text}" for kept in own)
