"""The events for what a run has done to a piece. There are none where nothing would change."""

from collections.abc import Iterator
from fractions import Fraction

from campaign.kernel.events import Event
from campaign.kernel.state.pieces import Piece, Place, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import Marker
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.cells import name_of, place_for
from campaign.rules.base.terms.moving import Move
from campaign.rules.base.terms.routes import set_out
from campaign.rules.base.terms.stock import keepers
from campaign.rules.house.game.run import Credit
from campaign.rules.house.terms import changes


def strength(turn: Turn, name: str, new: int, credit: Credit) -> Iterator[Event]:
    unit = turn.world.units[name]
    if new < unit.strength:
        yield changes.Attrition(name, unit.strength - new, *credit)
    elif new > unit.strength > 0:
        yield changes.Reinforced(name, new - unit.strength, *credit)


def stock(turn: Turn, piece: Piece, item: str, new: Fraction, credit: Credit) -> Iterator[Event]:
    if change := new - _found(turn, piece).has(item):
        yield changes.StockChanged(_listed(turn, piece).account, item, change, *credit)


def stat(
    turn: Turn, piece: Piece, name: str, figure: Fraction | None, word: str | None, credit: Credit
) -> Iterator[Event]:
    now = _found(turn, piece)
    if now.traits.get(name, now.stats.get(name, 0)) != (word if figure is None else figure):
        yield changes.StatChanged(_listed(turn, piece).account, name, figure, word, *credit)


def status(turn: Turn, piece: Piece, word: str, on: bool, credit: Credit) -> Iterator[Event]:
    now = _found(turn, piece)
    if (word in now.status) != on and not (isinstance(now, Unit) and not now.strength):
        yield changes.Marked(_listed(turn, piece).account, word, on, *credit)


def holder(turn: Turn, place: Place, side: str | None, credit: Credit) -> Iterator[Event]:
    if (turn.world.place_at(place.at) or place).holder != side:
        name = _listed(turn, place).name
        yield (
            changes.HolderChanged(name, side, *credit)
            if side
            else changes.HolderLost(name, *credit)
        )


def transfer(
    turn: Turn, giver: Piece, taker: Piece, item: str, amount: Fraction, credit: Credit
) -> Iterator[Event]:
    if not (moved := min(amount, _found(turn, giver).has(item))):
        return
    world, source, to = turn.world, _listed(turn, giver), _listed(turn, taker)
    whole = changes.Handed(source.account, to.account, item, moved, Fraction(0), "", *credit)
    know_both = set(keepers(world, source)) & set(keepers(world, to))
    if not world.fogged or know_both >= set(whole.witnesses(world)):
        yield whole
    else:  # Each is told of its own end, and not the name of the other.
        yield changes.StockChanged(source.account, item, -moved, *credit)
        yield changes.StockChanged(to.account, item, moved, *credit)


def position(
    turn: Turn, name: str, at: Position, hour: Fraction | None, credit: Credit
) -> Iterator[Event]:
    unit = turn.world.units[name]
    if not unit.in_play or unit.at == at:
        return
    if hour is None:
        yield changes.Shifted(name, unit.at, at, *credit)
    else:
        yield changes.Hurried(name, unit.at, at, hour=hour, rule=credit.rule, roll=credit.roll)


def march(turn: Turn, names: list[str], at: Position, credit: Credit) -> Iterator[Event]:
    if in_play := tuple(name for name in names if turn.world.units[name].in_play):
        ordered = set_out(turn, Move(in_play, name_of(turn.world, at), together="together"))
        yield from (event for event in ordered if isinstance(event, Event))


def removal(turn: Turn, name: str, credit: Credit) -> Iterator[Event]:
    if turn.world.units[name].in_play:
        yield changes.Removed(name, *credit)


def marker(turn: Turn, which: Marker, on: bool, credit: Credit) -> Iterator[Event]:
    if on or which in turn.world.markers:
        yield changes.MarkerChanged(which, on, *credit)


def _found(turn: Turn, piece: Piece) -> Piece:
    """The world's own, of which a run may have had a stand-in."""
    if isinstance(piece, Place):
        return turn.world.places.get(piece.name, piece)
    return turn.world.piece(piece.account)


def _listed(turn: Turn, piece: Piece) -> Piece:
    """A cell joins the world's places when something is first stored on it."""
    return (isinstance(piece, Place) and place_for(turn, piece.at)) or _found(turn, piece)
