"""Setting strength, stock, stats, a holder or a value, within the bounds of each."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from campaign.kernel.events import Event
from campaign.kernel.state.pieces import Piece, Place, Unit
from campaign.rules.house.game import effects, pieces
from campaign.rules.house.game.names import key_for
from campaign.rules.house.game.run import Credit, Run
from campaign.rules.house.language import data
from campaign.rules.house.language.data import Holdings
from campaign.rules.house.language.limits import Failure
from campaign.rules.house.terms.changes import ValueChanged, restate
from campaign.rules.house.terms.values import KEY, stored_values, value_from
from campaign.text.names import LONGEST_NAME, fold
from campaign.text.numbers import LARGEST, MOST_DECIMALS

SETTABLE = {"strength": "unit", "holder": "place"}
"""Beside stock and stats, with the kind that has each."""

_MOST_ITEMS = 1_000
"""Of stock, stats or statuses on one piece."""


def assign(run: Run, owner: Any, key: Any, value: Any) -> None:
    kind = type(owner)
    if kind is Unit and key == "strength":
        _set_strength(run, owner, value)
    elif kind is Place and key == "holder":
        holder = None if value is None else pieces.as_side(run, value).name
        run.edit(owner).holder = holder
        run.effect(partial(effects.holder, run.turn, owner, holder), "holder", owner.name)
    elif kind is Holdings:
        word = checked_word(key_for(run, owner, data.text(key)))
        (_set_stock if owner.sort == "stock" else _set_stat)(run, owner.piece, word, value)
    else:
        raise Failure(f'the "{data.written(run, key)}" of {data.described(owner)} cannot be set')


def set_value(run: Run, name: str, value: Any) -> None:
    word = value if type(value) is bool else _as_word(value)
    figure = storable(value, -LARGEST) if word is None else None
    new = run.values[name] = word if figure is None else data.bounded(figure)
    world = run.world

    def effect(credit: Credit) -> Iterator[Event]:
        old = value_from(stored_values(world)[name])
        if old != new or (type(old) is bool) != (type(new) is bool):
            yield ValueChanged(name, figure, word, *credit)

    run.effect(effect, "value", name)


def storable(value: Any, least: int) -> Fraction:
    figure, scale = data.figure(value), 10**MOST_DECIMALS
    billionths = data.nearest(figure.numerator * scale, figure.denominator)
    return Fraction(max(least * scale, min(LARGEST * scale, billionths)), scale)


def _as_word(value: Any) -> str | None:
    if type(value) in data.NOUNS:
        return str(value.name)
    return value if type(value) is str else None


def checked_word(value: Any) -> str:
    word = " ".join(data.text(value).split())
    if not 0 < len(word) <= LONGEST_NAME or not fold(word):
        raise Failure(f"a name must have from 1 to {LONGEST_NAME} characters")
    return word


def with_room(run: Run, piece: Piece) -> Piece:
    held = len(piece.stock) + len(piece.stats) + len(piece.traits) + len(piece.status)
    run.spend(held // 16)
    if held > _MOST_ITEMS:
        raise Failure(
            f"{piece.name} is past the limit of {_MOST_ITEMS:,} items, stats and statuses"
        )
    return piece


def _set_strength(run: Run, unit: Unit, value: Any) -> None:
    old = run.now(unit).strength
    top, bottom = data.figure(value).as_integer_ratio()
    change = data.nearest(top - old * bottom, bottom)
    new = max(0, min(max(old, unit.full), old + change))
    if new > old and not unit.in_play:
        raise Failure(f"{unit.name} is not in play")
    run.edit(unit).strength = new
    run.effect(partial(effects.strength, run.turn, unit.name, new), "strength", unit.name)


def _set_stock(run: Run, piece: Piece, item: str, value: Any) -> None:
    amount = with_room(run, run.edit(piece)).stock[item] = storable(value, 0)
    effect = partial(effects.stock, run.turn, piece, item, amount)
    run.effect(effect, "stock", piece.KIND, piece.name, item)


def _set_stat(run: Run, piece: Piece, stat: str, value: Any) -> None:
    word, copy = _as_word(value), with_room(run, run.edit(piece))
    figure = storable(value, -LARGEST) if word is None else None
    if figure and figure < 0 and _is_built_in(run, stat):
        figure = Fraction(0)
    restate(copy, stat, figure, word)
    effect = partial(effects.stat, run.turn, piece, stat, figure, word)
    run.effect(effect, "stat", piece.KIND, piece.name, stat)


def _is_built_in(run: Run, stat: str) -> bool:
    """A stat that a built-in rule reads is never below 0, just as in a scenario."""
    return any(stat in rule.READS.stats for rule in run.turn.rules.rules if rule.KEY != KEY)
