"""Reading one line as an order: by the phrases of the rules, or else by the freer grammar."""

from functools import lru_cache
from itertools import islice

from msgspec import structs

from campaign.errors import NotAnOrder, NotUnderstood, Refusal
from campaign.kernel.fields import Slot
from campaign.kernel.introspection import fields_of
from campaign.kernel.order import Order
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.turn import Turn
from campaign.orders.budget import OverBudget, budget_of
from campaign.orders.conditions import Clause, HaltIf, split_condition
from campaign.orders.grammar.free_reader import Clauses, Doubt, FreeReader
from campaign.orders.lines import prose_start, readings
from campaign.orders.matching import MOST_WORDS, Match, Miss
from campaign.orders.phrases import TOKEN, Phrase, spell, usage
from campaign.orders.vocabulary import Vocabulary
from campaign.text.names import Names
from campaign.text.prose import listed

_LIKE_A_VERB = 75
_MOST_OFFERED = 3
_LONGEST_UNSQUEEZED = 10_000
_OPEN = {Slot.NEW_NAME, Slot.TEXT}


class _TwoWays(NotUnderstood):
    """Names that hold words of the language let the line be cut in more than one way."""


class _Misspelt(NotUnderstood):
    """The line begins with an order's verb, or nearly, but is not in its phrase."""


class Reader:
    def __init__(self, turn: Turn) -> None:
        self._orders = _orders_for(turn.rules.orders, by_umpire=turn.author == UMPIRE)
        self._vocabulary = Vocabulary(turn)
        self._free = FreeReader(turn, self._orders)
        self.budget = budget_of(turn)

    def read(self, line: str) -> Order:
        """The first of the orders on a line."""
        return self.read_all(line)[0].order

    def read_all(self, line: str) -> Clauses:
        self.budget.begin_line()
        if len(line) > _LONGEST_UNSQUEEZED and "\n" not in line and not prose_start(line):
            line = " ".join(line.split())  # Patterns are slow to cross a long run of blanks.
        try:
            return (self._read_with_condition(line),)
        except (OverBudget, _TwoWays):
            raise
        except Refusal as refusal:
            kind, why = type(refusal), str(refusal)
        found = self._free.read(line) or self._free.guess(line)
        if found and not isinstance(found, Doubt):
            return found
        if "\n" in line and kind in (NotAnOrder, _Misspelt):
            raise NotUnderstood("this opens a message, but to no seat; nothing in it was obeyed")
        # The phrase itself has the better word on a name that is its only fault.
        if not found or why.startswith(str(found.refusal)):
            raise kind(why)
        if not (found.is_of_the_verb and kind is _Misspelt):
            kind, why = type(found.refusal), str(found.refusal)
        raise kind(why + self._offering(found.offers))

    def read_again(self, line: str, clauses: Clauses) -> Clauses:
        """A freer reading, in case a blank that takes any text has taken too much."""
        slots = {field.shape.slot for field in fields_of(type(clauses[0].order)).values()}
        found = self._free.read(line) if slots & _OPEN and not prose_start(line) else None
        return () if found is None or isinstance(found, Doubt) else found

    def note(self, order: Order) -> None:
        """An order has been accepted, so that `the rest` no longer takes in its units."""
        self._free.note(order)

    def _offering(self, offers: list[Clauses]) -> str:
        """Only lines that would be read as they are meant, if they were sent back."""
        lines = {"; ".join(map(self._briefly, each)): each for each in offers[:_MOST_OFFERED]}
        sound = [f'"{line}"' for line in sorted(lines) if self._reads_as(line, lines[line])]
        return f"; did you mean {listed(sound, 'or')}?" if sound else ""

    def _briefly(self, clause: Clause) -> str:
        if units := getattr(clause.order, "units", None):
            order = structs.replace(clause.order, units=self._vocabulary.known.briefly(units))
            return clause._replace(order=order).reading
        return clause.reading

    def _reads_as(self, line: str, clauses: Clauses) -> bool:
        try:
            return (self._read_with_condition(line),) == clauses
        except OverBudget:
            raise
        except Refusal:
            return self._free.read(line) == clauses

    def _read_with_condition(self, line: str) -> Clause:
        """An order for units may end in `until ...`, which is a second order in itself."""
        try:
            return Clause(self._read_exactly(line))
        except OverBudget:
            raise
        except Refusal:
            if not (split := next(filter(None, map(split_condition, readings(line))), None)):
                raise
        order = self._read_exactly(split[0])
        if not (units := getattr(order, "units", None)):
            raise NotUnderstood('"until" can follow only a move')
        return Clause(order, HaltIf(units, split[1]))

    def _read_exactly(self, line: str) -> Order:
        misses: list[Miss] = []
        for text in readings(line):
            match = Match(text, self._orders, self._vocabulary, self.budget)
            if match.found:
                return _only(match.found)
            misses = match.misses + misses
        if misses:
            raise max(misses, key=lambda miss: miss.progress).misread.refusal()
        raise self._hint(text)

    def _hint(self, text: str) -> NotUnderstood:
        words = [token[0] for token in islice(TOKEN.finditer(text), MOST_WORDS + 1)]
        if len(words) > MOST_WORDS:
            return NotAnOrder(f"the line is past the limit of {MOST_WORDS} words")
        usages = _usages(self._orders)
        verb = Names("order", usages).closest(words[0], _LIKE_A_VERB) if words else None
        self.budget.scan(len(usages), weight=4)
        # `Old Guard` is no slip for `hold Guard`.
        if verb and not self._vocabulary.known.bodies.find(" ".join(words[:2])):
            return _Misspelt(f"not understood; write {listed(usages[verb], 'or')}")
        return NotAnOrder(f"not understood; an order begins with {listed(sorted(usages), 'or')}")


@lru_cache(maxsize=64)
def _orders_for(orders: tuple[type[Order], ...], *, by_umpire: bool) -> tuple[type[Order], ...]:
    return tuple(order for order in orders if by_umpire == order.BY_UMPIRE)


@lru_cache(maxsize=64)
def _usages(orders: tuple[type[Order], ...]) -> dict[str, list[str]]:
    usages: dict[str, list[str]] = {}
    for line in (line for order in orders for line in usage(order) if line[0].islower()):
        usages.setdefault(line.split()[0].rstrip(":"), []).append(f'"{line}"')
    return usages


def _only(found: list[tuple[Phrase, Order]]) -> Order:
    """The one reading. A phrase with an optional part written beats a blank that swallowed it.

    Of two phrases of one order that fit as well, the first listed wins.
    """
    if len(found) == 1:
        return found[0][1]
    fullest = max(len(phrase.parts) for phrase, _ in found)
    found = [(phrase, order) for phrase, order in found if len(phrase.parts) == fullest]
    first = {phrase.order: phrase for phrase, _ in reversed(found)}
    orders = list(dict.fromkeys(order for phrase, order in found if phrase is first[phrase.order]))
    if len(orders) > 1:
        meant = listed((f'"{spell(order)}"' for order in orders[:_MOST_OFFERED]), "or")
        raise _TwoWays(
            f"this can be read in two ways, without quotation marks; did you mean {meant}?"
        )
    return orders[0]
