"""Choosing among the readings of a line, or saying why none is obeyed and what might be meant."""

import re
from typing import NamedTuple

from msgspec import structs

from campaign.errors import NotUnderstood, Refusal
from campaign.kernel.order import Order
from campaign.kernel.state.positions import Position
from campaign.kernel.turn import Turn
from campaign.orders.budget import OverBudget, budget_of
from campaign.orders.conditions import Clause
from campaign.orders.grammar.forms import grammar_of, units_of
from campaign.orders.grammar.lexicon import HEDGES, NEGATION
from campaign.orders.grammar.lookup import MISSPELT, UNKNOWN
from campaign.orders.grammar.sentences import Sentence, Sentences
from campaign.orders.grammar.words import Tokens, bases
from campaign.orders.lines import prose_start, readings, without_emphasis

Clauses = tuple[Clause, ...]

_FOR_A_TURN = re.compile(r"(.*[^\s,]),? (?:on|in) turn ([0-9]{1,9})[.!]?", re.IGNORECASE)
_TURN_LABEL = re.compile(r"(?:orders )?(?:for )?turn ([0-9]{1,9})(?: orders)? ?[:-] ?(.+)", re.I)
_LONGEST_GUESSED_AT = 400
_MOST_FOR_A_LINE = 15_000
"""Steps, so that one tangled line leaves some for the others."""
_MOST_SPENT_ON_GUESSES = 15_000
"""Past this many steps nothing is suggested, so that prose cannot crowd out the orders below it."""


class Doubt(NamedTuple):
    """Why a line that looks like orders is not obeyed."""

    refusal: Refusal
    offers: list[Clauses]
    is_of_the_verb: bool = False
    """Whether it is only that the first word was not understood."""


class FreeReader:
    def __init__(self, turn: Turn, orders: tuple[type[Order], ...]) -> None:
        self._turn = turn
        self._orders = orders
        self._goals: dict[str, Position | None] = {}

    def note(self, order: Order) -> None:
        if order.SETS:
            self._goals.update(dict.fromkeys(units_of(order), getattr(order, "to", None)))

    def read(self, line: str) -> Clauses | Doubt | None:
        """None if no reading accounts for every word."""
        for text in self._texts(line):
            budget_of(self._turn).read(text, 12)
            with budget_of(self._turn).capped(_MOST_FOR_A_LINE):
                found = self._sentences(text).whole()
            if found:
                return self._chosen(found)
        return None

    def _texts(self, line: str) -> list[str]:
        texts = list(readings(line, with_stops=True))
        if len(line) > _LONGEST_GUESSED_AT:
            return texts
        if (plain := without_emphasis(line)) != line:
            texts += readings(plain, with_stops=True)
        if label := _TURN_LABEL.fullmatch(texts[-1]):
            is_now = int(label[1]) == self._turn.world.turn
            return [label[2] if is_now else f"on turn {label[1]}: {label[2]}"]
        later = _FOR_A_TURN.fullmatch(texts[-1])
        return [*texts, f"on turn {later[2]}: {later[1]}"] if later else texts

    def guess(self, line: str) -> Doubt | None:
        """For a line with no reading: the most of it that would make orders."""
        if prose_start(line):
            return None
        budget = budget_of(self._turn)
        before = budget.spent
        if budget.spent_on_guesses > _MOST_SPENT_ON_GUESSES or len(line) > _LONGEST_GUESSED_AT:
            return None
        try:
            with budget.capped(_MOST_FOR_A_LINE):
                return self._guess(list(readings(without_emphasis(line), with_stops=True))[-1])
        except OverBudget:
            return None
        finally:
            budget.spent_on_guesses += budget.spent - before

    def _guess(self, text: str) -> Doubt | None:
        sentences = self._sentences(text, guesses=True)
        tokens = sentences.tokens
        found: list[Sentence] = []
        reach = 0
        for at in range(tokens.count):
            # What begins inside a reading is only a part of it, unless a name there was a guess.
            if at >= reach:
                found += filter(_is_telling, sentences.starting(at))
                reach = max((it.end for it in found if it.cost < MISSPELT), default=0)
        if not found:
            task = None if _hedge(tokens) else sentences.clauses.unknown_task()
            if not task or tokens[task] in ("", "be"):
                return None
            why = NotUnderstood(f'not obeyed, since "{tokens.rest(task)[:60]}" was not understood')
            return Doubt(why, [])
        best = max(found, key=lambda it: (it.end - it.start, -it.cost))
        alike = [it for it in found if it[:2] == best[:2] and it.cost == best.cost]
        offers = self._allowed(list(dict.fromkeys(it.clauses for it in alike)))
        if best.doubt and (best.cost >= MISSPELT or not _hedge(tokens)):
            return Doubt(best.doubt.refusal(), offers)
        if (hedge := _hedge(tokens)) == NEGATION:
            offers = self._staying(best) or offers
        why = NotUnderstood(f"not obeyed, since {hedge or _unread(tokens, best)}")
        return Doubt(why, offers, not hedge and (best.start, best.end) == (1, tokens.count))

    def _sentences(self, text: str, guesses: bool = False) -> Sentences:
        return Sentences(self._turn, grammar_of(self._orders), text, self._goals, guesses)

    def _chosen(self, found: list[Sentence]) -> Clauses | Doubt:
        best = min(found, key=_rank)
        rivals = self._allowed(
            list(dict.fromkeys(it.clauses for it in found if _rank(it) == _rank(best)))
        )
        if best.doubt:
            return Doubt(best.doubt.refusal(), rivals)
        if rivals[1:]:
            return Doubt(NotUnderstood("this can be read in two ways"), rivals)
        return rivals[0]

    def _allowed(self, rivals: list[Clauses]) -> list[Clauses]:
        """`go` may be a march or a voyage, and the rules say which. They never choose a name."""
        if rivals[1:]:
            # An order may have two blanks for one thing, of which the first is the usual one.
            usual_last = sorted(rivals, key=_filled)
            rivals = list(
                {tuple((type(c.order), c.reading) for c in it): it for it in usual_last}.values()
            )
        sorts = {tuple([type(clause.order) for clause in clauses]) for clauses in rivals}
        if len(rivals) == 1 or len(sorts) < len(rivals):
            return rivals
        # A later order may lean on an earlier, so only those that differ are tried.
        common = set(rivals[0]).intersection(*rivals)
        passing = [it for it in rivals if all(self._passes(c.order) for c in it if c not in common)]
        return passing or rivals[:1]

    def _passes(self, order: Order) -> bool:
        turn, warnings = self._turn, list(self._turn.warnings)
        if not all(name in turn.world.units for name in units_of(order)):
            return False
        budget_of(turn).check(turn, order)
        try:
            for hook in turn.rules.checks[type(order)]:
                hook(turn, order)
        except OverBudget:
            raise
        except Refusal:
            return False
        finally:
            turn.warnings[:] = warnings
        return True

    def _staying(self, sentence: Sentence) -> list[Clauses]:
        """Whoever is told not to go somewhere is most likely meant to stay."""
        order = sentence.clauses[0].order
        stays = (o for o in self._orders if o.SETS and len(o.__struct_fields__) == 1)
        if not (getattr(order, "to", None) and units_of(order)):
            return []
        return [(Clause(stay(units_of(order))),) for stay in stays if stay.SETS == order.SETS]


def _filled(clauses: Clauses) -> list[bool]:
    return [bool(value) for clause in clauses for value in structs.astuple(clause.order)]


def _rank(sentence: Sentence) -> tuple[int, bool]:
    return sentence.cost, bool(sentence.doubt)


def _is_telling(sentence: Sentence) -> bool:
    """Whether it names something that there is, and so may well be meant for an order."""
    reading, unknown = sentence.last, sentence.cost // UNKNOWN
    if not reading or reading.form.prose or sentence.clauses[1:]:
        return bool(sentence.clauses[1:]) and not unknown
    return len(reading.values) + len(reading.form.chosen) > unknown and (
        reading.has_verb or not unknown
    )


def _hedge(tokens: Tokens) -> str:
    present = set(tokens.words)
    return next((why for why, words in HEDGES.items() if present.intersection(words.split())), "")


def _unread(tokens: Tokens, sentence: Sentence) -> str:
    if sentence.end < tokens.count:
        return f'"{tokens.rest(sentence.end)[:60]}" was not understood'
    if sentence.start:
        return f'"{tokens.span(0, sentence.start)[:60]}" was not understood'
    is_past = any(past for word in tokens.words for _, past in bases(word))
    return "this tells of the past" if is_past else "not all of it was understood"
