"""Every way to read one order in the words that begin at some point in a line."""

from collections.abc import Iterator
from itertools import product

from msgspec import structs

from campaign.kernel.introspection import Field
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.turn import Turn
from campaign.orders.grammar import lexicon
from campaign.orders.grammar.blanks import Blanks
from campaign.orders.grammar.forms import FRIEND, HERE, Form, Grammar, Piece, wordings_of
from campaign.orders.grammar.lookup import Lookup
from campaign.orders.grammar.pieces import Pieces, Reading
from campaign.orders.grammar.thesaurus import HEADING_FOR
from campaign.orders.grammar.words import ARTICLES, Match, Tokens, Wordings, bases

_ANY_ORDER = ("move", "march", "halt")
"""Verbs that have a phrase of their own, and yet serve for other orders."""
_BEFORE_A_GOAL = ("to", "toward", "towards", "into", "on", "for")
_AFTER_A_NOUN = ("of", "on", "upon", "at", "against")
_INSTEAD_OF_A_VERB = frozenset((*Wordings(HEADING_FOR).first_words, ":", "-", ",", "then")) - {"on"}


class Clauses:
    def __init__(
        self, turn: Turn, grammar: Grammar, tokens: Tokens, lookup: Lookup, guesses: bool
    ) -> None:
        """`guesses` is for finding what to suggest: hedges and the past tense are then let pass."""
        self._grammar, self._tokens, self._budget = grammar, tokens, lookup.budget
        self._guesses = guesses
        self._reports = turn.author == UMPIRE or guesses
        self._pieces = Pieces(tokens, Blanks(tokens, lookup), lookup.budget, guesses, self._reports)
        self._aliases = lookup.verb_aliases(grammar.verbs)
        self._budget.spend(6 + 2 * tokens.count)
        self._bases = {base for word in tokens.words for base, _ in bases(word)}
        self._verbs = [(at, form) for at in range(tokens.count) for form in self._forms_at(at)]

    def read(self, at: int, verbless: list[Form]) -> Iterator[Reading]:
        """`verbless` are the forms whose verb may be left out."""
        starts = self._pieces.past(lexicon.OPENINGS, at)
        before_verb = self._or_past(lexicon.SPEAKERS, starts, lexicon.OPENINGS)
        before_unit = self._or_past(lexicon.COMMANDS, starts, lexicon.OPENINGS)
        self._budget.scan(len(self._verbs) + 32, weight=2)
        for verb_at, form in self._verbs:
            if verb_at >= at:
                for reading, pieces in self._openings(form, before_verb, before_unit):
                    yield from self._from_verb(reading, verb_at, pieces)
        if self._bases & _INSTEAD_OF_A_VERB or verbless != self._grammar.journeys:
            for form in filter(self._could_fit, verbless):
                for start in before_unit:
                    alone = Reading(form, start, has_verb=False)
                    for reading in (*[alone] * bool(at), *self._subject(alone)):
                        yield from self._pieces.complete(reading, form.pieces)
        if self._guesses:
            yield from self._with_an_unknown_verb(before_unit)

    def _with_an_unknown_verb(self, starts: list[int]) -> Iterator[Reading]:
        """`I Corps trudges to Wilna` is not obeyed, but a move can be offered for it."""
        journeys, tokens = filter(self._could_fit, self._grammar.journeys), self._tokens
        for form, start in product(journeys, starts):
            for led in self._subject(Reading(form, start)):
                word = tokens[at := max(self._auxiliaries(led.end))]
                is_known = word in lexicon.SMALL_WORDS or any(at == verb for verb, _ in self._verbs)
                if word.isalpha() and not is_known and tokens[at + 1] in _BEFORE_A_GOAL:
                    why = f'not obeyed, since "{word}" was not understood'
                    yield from self._pieces.complete(led.at(at + 1).doubting(why), form.pieces)

    def unknown_task(self) -> int | None:
        """Where the task begins in `the Guard will outflank them`, if the line is of that sort."""
        for form in self._grammar.journeys[:1]:
            for led in self._subject(Reading(form, 0)):
                if not led.doubt and (ends := lexicon.WILL.ends(self._tokens, led.end)):
                    return ends[-1]
        return None

    def _forms_at(self, at: int) -> list[Form]:
        """Those whose verb may begin here."""
        words = [base for base, _ in bases(self._tokens[at])]
        words += [self._aliases[each].split()[0] for each in words if each in self._aliases]
        forms = {id(it): it for word in words for it in self._grammar.by_first_word.get(word, ())}
        self._budget.spend(len(forms))
        return [it for it in forms.values() if self._could_fit(it) and self._matches(it, at)]

    def _could_fit(self, form: Form) -> bool:
        return all(not self._bases.isdisjoint(words) for words in form.needs)

    def _matches(self, form: Form, at: int) -> list[Match]:
        found = list(wordings_of(form.verb[0]).matches(self._tokens, at))
        for base, is_past in bases(self._tokens[at]) if self._aliases else ():
            if self._aliases.get(base) == form.verb[0]:
                found.append(Match(at + 1, form.verb[0], is_past))
        return [
            it for it in found if self._reports or not it.is_past or self._tokens[at - 1] == "be"
        ]

    def _openings(
        self, form: Form, before_verb: list[int], before_unit: list[int]
    ) -> Iterator[tuple[Reading, tuple[Piece, ...]]]:
        """Whatever may stand before the verb, with the pieces that it leaves to be read."""
        self._budget.spend(2)
        yield from ((Reading(form, start), form.pieces) for start in before_verb)
        for start in before_unit:
            plain = Reading(form, start), form.pieces
            for reading, pieces in (
                plain,
                *self._labelled(form, start),
                *self._fronted(form, start),
            ):
                if reading.values or pieces != form.pieces:
                    yield reading, pieces
                for led in self._subject(reading):
                    for end in self._auxiliaries(led.end):
                        yield led.at(end), pieces
                        yield from ((it, pieces) for it in self._leaving(led.at(end)))

    def _leaving(self, led: Reading) -> Iterator[Reading]:
        """`... leaves Kowno and marches to Wilna`."""
        if led.form.has_units and HERE.name not in led.values and "and" in self._bases:
            for gone in self._pieces.piece(led, ("leave", HERE, "and")):
                yield from map(gone.at, self._auxiliaries(gone.end))

    def _labelled(self, form: Form, at: int) -> Iterator[tuple[Reading, tuple[Piece, ...]]]:
        """The umpire may name the place first: `Wilna: France wins`, `at Wilna, a draw`."""
        for piece in form.pieces if form.order.BY_UMPIRE else ():
            if piece[0] == "at" and isinstance(place := piece[-1], Field) and place.name == "place":
                rest = tuple([each for each in form.pieces if each is not piece])
                for label in (
                    piece,
                    (place,),
                    ("result", *piece),
                    ("result", "of", place),
                    ("result", place),
                ):
                    self._budget.spend(2)
                    for reading in self._pieces.piece(Reading(form, at), label):
                        ends = self._pieces.past(lexicon.OPENINGS, reading.end)
                        yield from ((reading.at(end), rest) for end in ends)

    def _fronted(self, form: Form, at: int) -> Iterator[tuple[Reading, tuple[Piece, ...]]]:
        """`From Kowno, the Guard marches ...`. A condition that comes first is only guessed at."""
        word = self._tokens[at]
        marker = "at" if word == "in" else word
        if marker in ("at", "from") or (marker == "if" and self._guesses):
            own = [piece for piece in form.pieces if piece[0] == marker]
            for piece in own or [(marker, HERE)] * (form.has_units and marker != "if"):
                self._budget.spend(2)
                rest = tuple([each for each in form.pieces if each is not piece])
                for reading in self._pieces.piece(Reading(form, at), piece):
                    ends = self._pieces.past(lexicon.OPENINGS, reading.end)
                    yield from ((reading.at(end), rest) for end in ends)

    def subjects(self, form: Form, at: int) -> Iterator[Reading]:
        """Units that are to do as the last did: `II Corps likewise`, `so does II Corps`."""
        tokens = self._tokens
        for start in lexicon.SO_DOES.ends(tokens, at):
            yield from self._subject(Reading(form, start))
        for named in self._subject(Reading(form, at)):
            yield from map(named.at, lexicon.LIKEWISE.ends(tokens, named.end))

    def _subject(self, reading: Reading) -> Iterator[Reading]:
        return self._pieces.actor(structs.replace(reading, is_led=True))

    def _auxiliaries(self, at: int) -> list[int]:
        ends = self._pieces.past(lexicon.AUXILIARIES, at)
        if self._reports:
            return self._or_past(lexicon.REPORTING, ends, lexicon.AUXILIARIES)
        return ends

    def _or_past(self, once: Wordings, starts: list[int], then: Wordings) -> list[int]:
        ends = (end for start in starts for end in once.ends(self._tokens, start))
        further = (each for end in ends for each in self._pieces.past(then, end))
        return list(dict.fromkeys([*starts, *further]))

    def _from_verb(self, reading: Reading, at: int, pieces: tuple[Piece, ...]) -> Iterator[Reading]:
        form, tokens = reading.form, self._tokens
        # `The march to Wilna` is no order, though `a draw` and `a note to Ney:` are.
        is_a_noun = (form.order.BY_UMPIRE or form.prose) and tokens[reading.end] in ARTICLES
        light = lexicon.LIGHT_VERBS.ends(tokens, reading.end) if at > reading.end else ()
        is_begun = any(at == end + (tokens[end] in ARTICLES) for end in light)
        if not is_begun and at not in (reading.end, reading.end + bool(is_a_noun)):
            return
        for match in self._matches(form, at):
            begun, owners = reading.at(match.end), self._grammar.verbs.get(match.wording)
            is_plain = match.wording in _ANY_ORDER or any(FRIEND in piece for piece in pieces)
            if owners and form.order not in owners and not is_plain:
                begun = begun.doubting(f'"{match.wording}" means something else in this game')
            for verb in self._pieces.piece(begun, form.verb[1:]):
                yield from self._pieces.complete(verb, pieces)
                if is_begun and tokens[verb.end] in _AFTER_A_NOUN:
                    yield from self._pieces.complete(verb.at(verb.end + 1), pieces)
                # `dig in {units}` leaves its `in` behind: `the Guard digs in`.
                if verb.is_led and tokens[verb.end] == form.actor_marker not in ("", "with"):
                    yield from self._pieces.complete(verb.at(verb.end + 1), pieces)
