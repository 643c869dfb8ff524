"""Changing strength, stock and stats: of one holder or of several units, by a figure or a share."""

from fractions import Fraction

from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Holder, Positive, Share, Troops, UnitName, Word
from campaign.kernel.state.pieces import Piece, Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.corrected import (
    Correction,
    StatSet,
    StockSet,
    StrengthSet,
    off_the_field,
)
from campaign.rules.base.terms.fortunes import Destroyed, nearest
from campaign.text.numbers import LARGEST, MOST_DECIMALS

STRENGTH = "strength"


def _phrases(template: str, one: str, figure: str) -> tuple[str, ...]:
    """For one or for several, and with a figure or a percentage."""
    return tuple(
        template.replace("WHO", f"{{{who}}}").replace("HOW-MUCH", f"{{{how_much}}}")
        for who in (one, "units")
        for how_much in (figure, "percent")
    )


class StrengthOrder(Correction, frozen=True):
    unit: UnitName | None = None
    units: Troops = ()
    percent: Share | None = None

    @property
    def named(self) -> tuple[str, ...]:
        return (self.unit,) if self.unit else self.units


class Loses(StrengthOrder, frozen=True):
    """Take strength from a unit, or from each of a group or a list."""

    VERB = "loses"
    PHRASES = (
        *_phrases("WHO loses HOW-MUCH", "unit", "lost"),
        *_phrases("WHO lose HOW-MUCH", "unit", "lost"),
    )

    lost: Positive | None = None

    def is_correction(self, world: World) -> bool:
        return off_the_field(world, self.named)


class Gains(StrengthOrder, frozen=True):
    """Add to the strength of a unit, or of each of a group or a list, even past full."""

    VERB = "gains"
    PHRASES = _phrases("WHO gains HOW-MUCH", "unit", "gained")

    gained: Positive | None = None


class FigureOrder(Correction, frozen=True):
    holder: Holder | None = None
    item: Word = ""
    amount: Amount | None = None
    units: Troops = ()
    percent: Share | None = None

    def pieces(self, world: World) -> list[Piece]:
        return [world.piece(self.holder)] if self.holder else [world.units[n] for n in self.units]

    def how_much(self, of: Fraction) -> Fraction:
        return share(self.percent, of) if self.amount is None else self.amount

    def outcome(self, now: Fraction) -> Fraction:
        raise NotImplementedError


class SetFigure(FigureOrder, frozen=True):
    """Set `strength`, a stat or an item of stock: of a unit, a place, a side, or each of several
    units. A percentage is of what it is now."""

    VERB = "set"
    PHRASES = _phrases("set WHO {item} to HOW-MUCH", "holder", "amount")

    def outcome(self, now: Fraction) -> Fraction:
        return self.how_much(now)


class AddFigure(FigureOrder, frozen=True):
    """Add to what `set` can set."""

    VERB = "add"
    PHRASES = _phrases("add HOW-MUCH {item} to WHO", "holder", "amount")

    def outcome(self, now: Fraction) -> Fraction:
        return now + self.how_much(now)


class TakeFigure(FigureOrder, frozen=True):
    """Take from what `set` can set, down to 0 at the most."""

    VERB = "take"
    PHRASES = _phrases("take HOW-MUCH {item} from WHO", "holder", "amount")

    def outcome(self, now: Fraction) -> Fraction:
        return max(now - self.how_much(now), min(now, Fraction(0)))


def share(percent: Fraction | None, of: Fraction | int) -> Fraction:
    return round((percent or Fraction(0)) * of / 100, MOST_DECIMALS)


def whole(strength: Fraction) -> int:
    return min(nearest(strength), LARGEST)


def stats_in_use(turn: Turn) -> list[str]:
    """Those that any piece has, or any rule reads."""
    held = (word for piece in turn.world.pieces for word in piece.stats)
    return [*dict.fromkeys([*held, *(it for rule in turn.rules.rules for it in rule.READS.stats)])]


def change(piece: Piece, order: FigureOrder, is_stat: bool) -> Events:
    item = order.item
    if isinstance(piece, Unit) and item == STRENGTH:
        yield StrengthSet(piece.name, whole(order.outcome(Fraction(piece.strength))))
        if not piece.strength:
            yield Destroyed(piece.name)
    elif is_stat and item not in piece.stock:
        to = order.outcome(piece.stats.get(item, Fraction(0)))
        yield StatSet(piece.account, item, min(to, Fraction(LARGEST)))
    else:
        to = min(order.outcome(piece.has(item)), Fraction(LARGEST))
        yield StockSet(piece.account, item, to - piece.has(item), to)
