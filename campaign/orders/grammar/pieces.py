"""Reading the pieces of an order that follow its verb."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from campaign.kernel.introspection import Field
from campaign.orders.budget import Budget
from campaign.orders.grammar import lexicon
from campaign.orders.grammar.blanks import Blanks
from campaign.orders.grammar.forms import GUEST, HERE, PLACES, Form, Piece, wordings_of
from campaign.orders.grammar.found import Found
from campaign.orders.grammar.thesaurus import BOUND_FOR, HEADING_FOR
from campaign.orders.grammar.words import ARTICLES, Tokens, Wordings
from campaign.orders.misread import Misread, because

STOPS = "stops on the way"
THERE = "\0there"
"""Stands for the place that the order before this one named."""

_HEADING_FOR, _BOUND_FOR = Wordings(HEADING_FOR), Wordings(BOUND_FOR)
_FROM, _AT = wordings_of("from"), Wordings("at | in | around")
_ALONG_WITH = Wordings("[along|together] with | alongside | (accompanied|followed) by")
_PAIRED = "these places could be a route, or one for each unit"
_PRONOUNS = ("it", "there")
_BRACKETS = ("(", ")", "[", "]", "|")
_PARTICLES = ("up", "back", "down", "out", "forward", "please", ",", ":", "-", "|")
"""The only asides before a name with no preposition. `North Wing` is not `north`, and a Wing."""


class Reading(Struct, frozen=True):
    """An order, as far as it has been read."""

    form: Form
    end: int
    values: dict[str, Any] = {}
    cost: int = 0
    doubt: Misread | None = None
    has_verb: bool = True
    is_led: bool = False
    """Whether the unit came before the verb."""

    def at(self, end: int) -> "Reading":
        return structs.replace(self, end=end)

    def filled(self, name: str, found: Found) -> "Reading":
        values, cost = self.values | {name: found.value}, self.cost + found.cost
        doubt = self.doubt or found.doubt
        return Reading(self.form, found.end, values, cost, doubt, self.has_verb, self.is_led)

    def doubting(self, reason: str) -> "Reading":
        return structs.replace(self, cost=self.cost + 1, doubt=self.doubt or because(reason))


class Pieces:
    def __init__(
        self, tokens: Tokens, blanks: Blanks, budget: Budget, guesses: bool, reports: bool
    ) -> None:
        """`guesses` lets hedges pass, and `reports` the past tense."""
        self._tokens, self._blanks, self._budget = tokens, blanks, budget
        self._guesses, self._reports = guesses, reports
        self._passed: dict[tuple[Wordings, int], list[int]] = {}

    def past(self, wordings: Wordings, at: int) -> list[int]:
        """`at`, and the end of each run of these wordings that begins there."""
        if (wordings, at) not in self._passed:
            ends, tokens = [at], self._tokens
            for start in ends:
                self._budget.spend(1)
                after = wordings.ends(tokens, start)
                after += self._other_skips(wordings, start)
                ends += [end for end in dict.fromkeys(after) if end not in ends]
            self._passed[wordings, at] = ends
        return self._passed[wordings, at]

    def _other_skips(self, wordings: Wordings, at: int) -> Iterator[int]:
        word = self._tokens[at]
        if self._guesses and word in lexicon.PASSED_IN_A_GUESS:
            yield at + 1
        if wordings is lexicon.OPENINGS:
            if not at and len(word) == 1 and word.isalpha() and self._tokens[1] == ")":
                yield 2
        elif word in _BRACKETS:
            yield at + 1
        if wordings is lexicon.ASIDES:
            for start in lexicon.PURPOSES.ends(self._tokens, at):
                yield from (it.end for it in self._blanks.read(GUEST, start) if not it.doubt)

    def complete(self, reading: Reading, pieces: tuple[Piece, ...]) -> Iterator[Reading]:
        """Read the pieces that are left, in any order, with any asides between them."""
        prose, tokens = reading.form.prose, self._tokens
        if prose and not pieces:
            yield from (
                reading.filled(prose.name, it) for it in self._blanks.prose(prose, reading.end)
            )
            return
        for end in self.past(lexicon.ASIDES, reading.end):
            self._budget.spend(2 + 2 * len(pieces))
            here, is_close = reading.at(end), end == reading.end or tokens[end - 1] in _PARTICLES
            if not pieces:
                yield here
            if end == tokens.count:
                continue
            for piece in pieces:
                rest = tuple([each for each in pieces if each is not piece])
                for further in self._any_way(here, piece, is_close):
                    yield from self.complete(further, rest)
            for further in self._optional(here, is_close):
                yield from self.complete(further, pieces)

    def piece(self, reading: Reading, piece: Piece) -> Iterator[Reading]:
        if not piece:
            yield reading
            return
        part = piece[0]
        for it in self.words(reading, part) if isinstance(part, str) else self.blank(reading, part):
            yield from self.piece(it, piece[1:])
            if piece[1:] and self._tokens[it.end] in (":", ","):
                yield from self.piece(it.at(it.end + 1), piece[1:])

    def words(self, reading: Reading, words: str) -> Iterator[Reading]:
        tokens, at = self._tokens, reading.end
        for start in (at, at + 1) if tokens[at] in ARTICLES else (at,):
            for match in wordings_of(words).matches(tokens, start):
                if self._reports or not match.is_past:
                    yield reading.at(match.end)

    def blank(self, reading: Reading, field: Field) -> Iterator[Reading]:
        if field.shape.slot in PLACES and self._tokens[reading.end] in _PRONOUNS:
            yield reading.filled(field.name, Found(reading.end + 1, THERE))
        for found in self._blanks.read(field, reading.end):
            self._budget.spend(1)
            yield reading.filled(field.name, found)

    def actor(self, reading: Reading) -> Iterator[Reading]:
        """With where it is said to be, if that follows. Several units may stand for one."""
        form, tokens = reading.form, self._tokens
        if not form.actor:
            return
        for found in self._blanks.read(GUEST if form.has_units else form.actor, reading.end):
            self._budget.spend(2)
            yield (named := reading.filled(form.actor.name, found))
            if form.has_units and HERE.name not in named.values:
                for start in self.past(lexicon.ASIDES, named.end):
                    yield from self._whereabouts(named.at(start), lexicon.FOUND_AT)
                if tokens[named.end] == "(":
                    within = self.blank(named.at(named.end + 1), HERE)
                    yield from (it.at(it.end + 1) for it in within if tokens[it.end] == ")")

    def _any_way(self, reading: Reading, piece: Piece, is_close: bool) -> Iterator[Reading]:
        last = piece[-1]
        if (
            isinstance(last, Field)
            and (piece[0], last.name) == ("to", "to")
            and last.shape.slot in PLACES
        ):
            yield from self._route(reading, last, is_close)
        elif is_close or isinstance(piece[0], str):
            yield from self.piece(reading, piece)
        # `12 knots` needs no `at`.
        if piece[2:] and isinstance(piece[0], str) and isinstance(last, str):
            yield from self.piece(reading, piece[1:])

    def _optional(self, reading: Reading, is_close: bool) -> Iterator[Reading]:
        """The actor, which an earlier order may supply, and where it is said to be."""
        form = reading.form
        if (
            form.actor
            and reading.has_verb
            and not (form.actor_leads or form.actor.name in reading.values)
        ):
            for marker in dict.fromkeys((form.actor_marker, "with")):
                for marked in self.words(reading, marker) if marker else [reading] * is_close:
                    yield from self.actor(marked)
        elif form.order.SETS and form.has_units and not form.actor_marker:
            yield from self._companions(reading)
        if form.has_units and HERE.name not in reading.values:
            yield from self._whereabouts(reading, _FROM if form.names_a_place else _AT)
            if not form.names_a_place and self._tokens[reading.end] == "there":
                yield from self.blank(reading, HERE)

    def _companions(self, reading: Reading) -> Iterator[Reading]:
        """`the Guard marches with II Corps to Wilna` sends both."""
        name = reading.form.actor.name if reading.form.actor else ""
        if named := reading.values.get(name):
            for start in _ALONG_WITH.ends(self._tokens, reading.end):
                for found in self._blanks.read(GUEST, start):
                    if not found.doubt and set(named).isdisjoint(found.value):
                        both = (*named, *found.value)
                        yield reading.filled(name, structs.replace(found, value=both))

    def _whereabouts(self, reading: Reading, marker: Wordings) -> Iterator[Reading]:
        for start in marker.ends(self._tokens, reading.end):
            yield from self.blank(structs.replace(reading, end=start, cost=reading.cost + 1), HERE)

    def _route(self, reading: Reading, goal: Field, is_close: bool) -> Iterator[Reading]:
        """A destination, or a list of places that ends in it."""
        tokens, at = self._tokens, reading.end
        for start in (_BOUND_FOR if reading.has_verb else _HEADING_FOR).ends(tokens, at):
            if tokens[start] in _PRONOUNS:
                yield from self.blank(reading.at(start), goal)
            for route in self._blanks.route(goal, start):
                # `A and B to Mons, Ath` may send one to each.
                is_paired = (
                    route.value[1:]
                    and "," in tokens.words[start : route.end]
                    and {",", "and", "&"} & {*tokens.words[:at]}
                )
                yield _bound(reading.doubting(_PAIRED) if is_paired else reading, goal, route)
        for route in (
            self._blanks.route(goal, at)
            if is_close and (reading.has_verb or reading.is_led)
            else ()
        ):
            first, *others = route.value
            if route.doubt and (others or not reading.has_verb):
                continue
            if others and not {",", "then"} & {*tokens.words[at : route.end]}:
                # In `Mons - Ath` and `Mons to Ath`, the first is where they are.
                if HERE.name not in reading.values:
                    placed = reading.filled(HERE.name, Found(at, first))
                    yield _bound(placed, goal, structs.replace(route, value=tuple(others)))
            elif others or (reading.has_verb and reading.form.verb != ("leave",)):
                yield _bound(reading, goal, route)
            elif reading.is_led and tokens[at - 1] in (":", "-"):
                yield _bound(reading.doubting("this has no verb"), goal, route)


def _bound(reading: Reading, goal: Field, route: Found) -> Reading:
    if stops := route.value[:-1]:
        reading = reading.filled(STOPS, Found(route.end, stops))
    return reading.filled(goal.name, structs.replace(route, value=route.value[-1]))
