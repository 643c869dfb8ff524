"""Reading a whole line as one order or several, which may share a unit, a verb or a place."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import structs

from campaign.kernel.fields import Slot
from campaign.kernel.introspection import fields_of
from campaign.kernel.order import Order
from campaign.kernel.state.positions import Position
from campaign.kernel.turn import Turn
from campaign.orders.conditions import Clause, HaltIf
from campaign.orders.grammar.clauses import Clauses
from campaign.orders.grammar.forms import (
    FRIEND,
    GUEST,
    HERE,
    LOSER,
    PLACES,
    Form,
    Grammar,
    units_of,
)
from campaign.orders.grammar.lexicon import JOINERS
from campaign.orders.grammar.lookup import Lookup
from campaign.orders.grammar.pieces import STOPS, THERE, Reading
from campaign.orders.grammar.troops import TheRest
from campaign.orders.grammar.words import Tokens
from campaign.orders.misread import Misread, because
from campaign.text.prose import listed

MOST_CLAUSES = 20
_LONGEST_WITH_SEVERAL = 2_000
_IN_SEQUENCE = frozenset(("then", "thence", "there", "afterwards", "on", "where"))
_RUNS_ON = _IN_SEQUENCE | {"and", "&", ",", "/"}

Goals = Mapping[str, Position | None]
"""Where each unit has been sent by the writer's earlier lines. It is None for one that stays."""
Joiner = frozenset[str]
"""The words between two orders."""


class Sentence(NamedTuple):
    """A line, as far as it has been read."""

    start: int
    end: int
    clauses: tuple[Clause, ...] = ()
    cost: int = 0
    doubt: Misread | None = None
    last: Reading | None = None
    units: tuple[str, ...] = ()
    """Who acted last."""
    place: Any = None
    """The last place that was named."""

    def doubting(self, reason: str) -> "Sentence":
        return self._replace(doubt=self.doubt or because(reason))


class Sentences:
    def __init__(
        self, turn: Turn, grammar: Grammar, text: str, goals: Goals, guesses: bool = False
    ) -> None:
        self.tokens = Tokens(text)
        self._turn, self._grammar, self._goals = turn, grammar, goals
        self._lookup = Lookup(turn, self.tokens, goals, guesses)
        self.clauses = Clauses(turn, grammar, self.tokens, self._lookup, guesses)
        self._guesses = guesses
        self._read: dict[tuple[int, int], list[Reading]] = {}

    def whole(self) -> list[Sentence]:
        """The readings that account for every word."""
        found = [each for each in self.starting(0) if each.end == self.tokens.count]
        return [it for it in found if self.tokens.is_whole or (it.last and it.last.form.prose)]

    def starting(self, at: int) -> Iterator[Sentence]:
        """Every reading of some words from here on."""
        unfinished, seen = [Sentence(at, at)], set[object]()
        most = MOST_CLAUSES if len(self.tokens.text) <= _LONGEST_WITH_SEVERAL else 1
        while unfinished:
            so_far = unfinished.pop()
            for it in self._extended(so_far) if len(so_far.clauses) < most else ():
                if (key := (it.end, it.clauses, it.cost, bool(it.doubt))) not in seen:
                    seen.add(key)
                    unfinished.append(it)
                    yield it

    def _extended(self, so_far: Sentence) -> Iterator[Sentence]:
        tokens, end = self.tokens, so_far.end
        for start in (end, *(JOINERS.ends(tokens, end) if so_far.last else ())):
            joiner = frozenset(tokens.words[end:start])
            shared = so_far.last.form if so_far.last else None
            if shared and not (joiner & _RUNS_ON or (shared.order.BY_UMPIRE and ";" in joiner)):
                shared = None
            for reading in self._readings(start, shared) if start < tokens.count else ():
                # Only `until ...` and `halting if ...` follow an order with nothing between.
                if joiner or not so_far.last or reading.form.order is HaltIf:
                    self._lookup.budget.spend(8 + len(so_far.clauses))
                    yield from self._with(so_far, reading, joiner)
            if joiner:
                yield from self._repeated(so_far, start)

    def _repeated(self, so_far: Sentence, at: int) -> Iterator[Sentence]:
        """The last order again, for other units. After two orders it might be either."""
        *earlier, (order, halt) = so_far.clauses
        if not (so_far.last and so_far.last.form.has_units and hasattr(order, "units")):
            return
        if any(units_of(it.order) == units_of(order) for it in earlier):
            return
        for reading in self.clauses.subjects(so_far.last.form, at):
            named, *whereabouts = reading.values.values()
            if not whereabouts and (units := _acting(so_far, named)):
                sentence = so_far._replace(
                    end=reading.end,
                    cost=so_far.cost + reading.cost + 1,
                    doubt=so_far.doubt or reading.doubt,
                    units=units,
                )
                for each in filter(None, (order, halt)):
                    sentence = self._joined(sentence, structs.replace(each, units=units), False)
                yield sentence

    def _readings(self, at: int, shared: Form | None) -> list[Reading]:
        """After `and`, the last verb serves again. Failing that, a unit and a place mean a move."""
        journeys = self._grammar.journeys
        if not shared or shared in journeys or not shared.pieces or shared.actor in (None, GUEST):
            shared = None
        if (at, id(shared)) not in self._read:
            again = self._grammar.like(shared) if shared else []
            self._read[at, id(shared)] = [
                structs.replace(it, cost=it.cost + 1)
                if again and not (it.has_verb or it.form in again)
                else it
                for it in self.clauses.read(at, again + journeys)
            ]
        return self._read[at, id(shared)]

    def _with(self, so_far: Sentence, reading: Reading, joiner: Joiner) -> Iterator[Sentence]:
        form = reading.form
        values = {name: so_far.place if it == THERE else it for name, it in reading.values.items()}
        cost, actor = so_far.cost + reading.cost + bool(so_far.last), form.actor
        is_implied = bool(actor and actor is not GUEST and actor.name not in values)
        if actor and is_implied:
            implied = so_far.units or self._unnamed(form)
            if not (implied and form.has_units and (reading.has_verb or joiner & _IN_SEQUENCE)):
                return
            values[actor.name] = implied
            cost += -1 if so_far.last and so_far.last.is_led and joiner & _RUNS_ON else 1
        units = _acting(so_far, values.get(actor.name, ()) if actor and form.has_units else ())
        here, guests = values.pop(HERE.name, ""), values.pop(GUEST.name, ())
        is_muddled = values.pop(LOSER.name, "") == values.get("winner")
        if here is None or is_muddled or None in values.values():
            return
        fields = fields_of(form.order)
        if here and "source" in fields and fields["source"].shape.slot in PLACES:
            values.setdefault("source", here)
        # Units that are there already would join the friend in another sense.
        if values.pop(FRIEND.name, ()) and self._lookup.those_at(units, values["to"]):
            return
        places = (values.get(name) for name in fields if fields[name].shape.slot in PLACES)
        place = next(filter(None, places), None)
        sentence = Sentence(
            *(so_far.start, reading.end, so_far.clauses, cost, so_far.doubt or reading.doubt),
            *(reading, units or so_far.units, place or here or so_far.place),
        )
        if here or guests:
            sentence = self._placed(sentence, units, here or place, is_implied or bool(guests))
        follows = bool(joiner & _IN_SEQUENCE or (is_implied and (here or joiner & {"and", "&"})))
        if orders := self._orders(form, dict(form.chosen) | values, units):
            for order in orders:
                sentence = self._joined(sentence, order, follows)
            yield sentence

    def _unnamed(self, form: Form) -> tuple[str, ...]:
        """Whom to suggest for a bare `halt if ...`: those that were sent off, or else all."""
        if not (self._guesses and form.order is HaltIf):
            return ()
        return tuple(name for name, goal in self._goals.items() if goal) or self._lookup.commanded()

    def _placed(
        self, sentence: Sentence, units: tuple[str, ...], place: Any, or_bound: bool
    ) -> Sentence:
        """Doubt it unless the units are there or, where that will do, have been sent there."""
        world, orders = self._turn.world, [clause.order for clause in sentence.clauses]
        goals = {name: _goal(order) for order in orders for name in units_of(order)}
        spots = (place, world.places[place].at) if place in world.places else (place,)
        for unit in (world.units[name] for name in units if name in world.units):
            goal = or_bound and (goals.get(unit.name) or self._goals.get(unit.name))
            if (goal or unit.at) not in spots:
                return sentence.doubting(f"{unit.name} is at {unit.at}, not at {place}")
        return sentence

    def _orders(self, form: Form, values: dict[str, Any], units: tuple[str, ...]) -> list[Order]:
        """One order or, where its rule takes one unit at a time, one for each."""
        fields, known = fields_of(form.order), self._turn.world.units
        if stops := values.pop(STOPS, ()):
            if "via" in values or "via" not in fields:
                return []
            values["via"] = stops[all(n in known and known[n].at == stops[0] for n in units) :]
        if not (form.actor and form.has_units) or form.actor is GUEST:
            return [form.order(**values)]
        name = form.actor.name
        # `A and B lose 3` could be each or in all.
        is_each = "each" in self.tokens.words
        has_a_figure = any(fields[it].shape.base in (int, Fraction) for it in values)
        if form.actor.shape.slot is Slot.TROOPS:
            is_sound = units and not (units[1:] and is_each and has_a_figure)
            return [form.order(**values | {name: units})] if is_sound else []
        takes_several = any(field.shape.slot is Slot.TROOPS for field in fields.values())
        if units[MOST_CLAUSES:] or (units[1:] and (has_a_figure or takes_several) and not is_each):
            return []
        return [form.order(**values | {name: unit}) for unit in units]

    def _joined(self, so_far: Sentence, order: Order, follows: bool) -> Sentence:
        """`follows` is whether it is to be done after the last order, rather than beside it."""
        kept, new = so_far.clauses[:-1], set(units_of(order))
        for last in (each for each in so_far.clauses[-1:] if set(units_of(each.order)) == new):
            if isinstance(order, HaltIf) and not last.halt and hasattr(last.order, "units"):
                return so_far._replace(clauses=(*kept, last._replace(halt=order)))
            if (
                follows
                and _replaces(order, last.order)
                and (whole := _continued(last.order, order))
            ):
                return so_far._replace(clauses=(*kept, last._replace(order=whole)))
        sentence = so_far._replace(clauses=(*so_far.clauses, Clause(order)))
        for earlier in (it.order for it in so_far.clauses if _replaces(order, it.order)):
            # `hold all; move the Guard` makes an exception, and the other way about is a muddle.
            if (old := set(units_of(earlier))) & new and not (new < old and not _goal(earlier)):
                return sentence.doubting(f"this gives {listed(sorted(old & new)[:3])} two orders")
        return sentence


def _acting(so_far: Sentence, units: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(units, TheRest):
        return units
    named = {name for clause in so_far.clauses for name in units_of(clause.order)}
    return tuple(name for name in units if name not in named)


def _replaces(order: Order, earlier: Order) -> bool:
    return bool(order.SETS) and order.SETS == earlier.SETS


def _goal(order: Order) -> Any:
    return getattr(order, "to", None)


def _continued(first: Order, then: Order) -> Order | None:
    """`to A, then to B` is one move by way of A. `to A and hold there` is just the move."""
    if not _goal(first):
        return None
    if len(then.__struct_fields__) == 1:
        return first
    if type(first) is not type(then) or not (_goal(then) and hasattr(first, "via")):
        return None
    onward = getattr(then, "via", ())
    if _goal(first) == _goal(then):
        return None if onward else first
    whole = structs.replace(first, to=_goal(then), via=(*first.via, _goal(first), *onward))
    # Anything else that the second says, such as a speed, must agree.
    return whole if structs.replace(whole, via=onward) == then else None
