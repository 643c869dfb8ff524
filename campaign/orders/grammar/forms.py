"""Taking a phrase apart into a verb and pieces, which may then come in any order.

`move {units} to {to} via {via}` has the verb `move`, and three pieces. The first names who acts,
and so may stand before the verb.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from campaign.kernel.fields import SideName, Slot, Spot, Troops
from campaign.kernel.introspection import Field, fields_of, shape_of
from campaign.kernel.order import Order
from campaign.orders.grammar.thesaurus import MARKERS, PARAPHRASES, STAND_INS, SYNONYMS
from campaign.orders.grammar.words import ARTICLES, Tokens, Wordings
from campaign.orders.phrases import BLANK, OPTIONAL, TOKEN, phrases_of, variants

HERE = Field("here", "here", shape_of(Spot), False)
"""Where the writer says that the units are. It is checked, and is no part of the order."""
GUEST = Field("guest", "guest", shape_of(Troops), False)
"""Who is said to act, in an order that names only a place: `York storms Harfleur`."""
FRIEND = Field("friend", "friend", shape_of(Troops), False)
"""In `II Corps follows I Corps to Wilna`, the I Corps, which is given no order."""
LOSER = Field("loser", "loser", shape_of(SideName), False)
"""In `France beat Prussia`. It goes without saying."""

PLACES = (Slot.PLACE, Slot.POSITION)

_DISPENSABLE = ("to", "at")
"""A destination may stand without its `to`, and the umpire's place without its `at`."""

Piece = tuple[str | Field, ...]
"""Words and blanks that stay together."""


class Form(NamedTuple):
    order: type[Order]
    verb: tuple[str, ...]
    pieces: tuple[Piece, ...]
    """All but that of the actor."""
    actor: Field | None
    actor_marker: str
    """The word before the actor when it follows the verb, as in `attack Wilna with ...`."""
    actor_leads: bool
    """Whether the actor can stand only before the verb."""
    chosen: tuple[tuple[str, str], ...]
    """The fields that the words themselves settle."""
    prose: Field | None
    """The blank that takes the rest of the line."""
    names_a_place: bool = False
    """Whether the order has a blank for a place, in this form or another."""
    needs: tuple[frozenset[str], ...] = ()
    """A line can fit only if it has a word from each of these."""

    @property
    def has_units(self) -> bool:
        """Whether it is units that act, and not a side or a store."""
        return bool(self.actor and self.actor.shape.slot in (Slot.UNIT, Slot.TROOPS))


class Grammar(NamedTuple):
    by_first_word: dict[str, list[Form]]
    verbs: dict[str, set[type[Order]]]
    """Those of the phrases themselves. None of them is taken for a synonym in another order."""
    journeys: list[Form]
    """The forms that need no verb: `I Corps to Wilna`."""

    def like(self, form: Form) -> list[Form]:
        """The forms of the same order that have the same verb."""
        rivals = self.by_first_word[form.verb[0].split()[0]]
        return [
            it for it in rivals if it[:2] == form[:2] and it.chosen == form.chosen and it.pieces
        ]


@lru_cache(maxsize=64)
def grammar_of(orders: tuple[type[Order], ...]) -> Grammar:
    own = [
        form for order in orders for each in phrases_of(order) for form in _forms(order, each.parts)
    ]
    spoken = {part for order in orders for each in phrases_of(order) for part in each.parts}
    others = [
        form
        for order, verb in dict.fromkeys((form.order, form.verb[0]) for form in own)
        for template in _templates(verb, spoken)
        for form in _paraphrased(order, template)
    ]
    by_first_word: dict[str, list[Form]] = {}
    for form in dict.fromkeys(own + others):
        for word in wordings_of(form.verb[0]).first_words:
            by_first_word.setdefault(word, []).append(form)
    journeys = [form for form in own + others if form.verb in (("move",), ("sail",))]
    verbs: dict[str, set[type[Order]]] = {form.verb[0]: set() for form in own}
    for form in own:
        # `take 6 rations` and `dispatch to Ney:` cannot be mistaken for `take Wilna`.
        if not (form.prose or any(_is_a_figure(it) for piece in form.pieces for it in piece)):
            verbs[form.verb[0]].add(form.order)
    return Grammar(by_first_word, verbs, journeys)


@lru_cache(maxsize=4096)
def wordings_of(words: str) -> Wordings:
    """Some words of a phrase, and their synonyms."""
    wordings = Wordings(MARKERS.get(words) or SYNONYMS.get(words, ""))
    wordings.add(words)
    return wordings


@lru_cache(maxsize=1024)
def actor_of(order: type[Order]) -> Field | None:
    """The field that names who is to act."""
    return next(iter(_unit_fields(order)), fields_of(order).get("source"))


def units_of(order: Order) -> tuple[str, ...]:
    for field in _unit_fields(type(order)):
        if value := getattr(order, field.name):
            return value if isinstance(value, tuple) else (value,)
    return ()


@lru_cache(maxsize=1024)
def _unit_fields(order: type[Order]) -> list[Field]:
    return [it for it in fields_of(order).values() if it.shape.slot in (Slot.TROOPS, Slot.UNIT)]


def _templates(verb: str, spoken: set[str | Field]) -> Iterator[str]:
    yield from PARAPHRASES.get(verb, ())
    yield from (it for it, words in STAND_INS.get(verb, {}).items() if spoken.isdisjoint(words))


def _paraphrased(order: type[Order], template: str) -> Iterator[Form]:
    fields, actor = fields_of(order), actor_of(order)
    known = (
        fields | {it.name: it for it in (HERE, FRIEND, LOSER)} | ({"who": actor} if actor else {})
    )
    required = {name for name, field in fields.items() if field.required and field != actor}
    for option in OPTIONAL.finditer(order.PHRASES[0]):
        names = BLANK.findall(option[0])
        if names and not any(f"{{{it}}}" in template or fields[it] == actor for it in names):
            template += f" {option[0]}"
    for variant in variants(template):
        blanks = {word[1:-1] for word in TOKEN.findall(variant) if word[0] == "{"}
        if required - ({"source"} if "here" in blanks else set()) <= blanks <= known.keys():
            parts = [known[w[1:-1]] if w[0] == "{" else w for w in TOKEN.findall(variant)]
            unnamed = [actor] if actor and actor.required and "who" not in blanks else []
            yield from _forms(order, (*unnamed, *parts))


def _forms(order: type[Order], parts: Piece) -> Iterator[Form]:
    choices = [part for part in parts if isinstance(part, Field) and part.shape.choices]
    last, prose = parts[-1], None
    if (
        isinstance(last, Field)
        and last.shape.slot is Slot.TEXT
        and parts[-2:-1] in ((":",), (",",))
    ):
        parts, prose = parts[:-1], last
    for chosen in product(*(field.shape.choices for field in choices)):
        settled = {field.name: choice for field, choice in zip(choices, chosen, strict=True)}
        runs = list(_runs(parts, settled))
        leader = runs.pop(0) if runs and isinstance(runs[0], Field) else None
        verb = _verb(runs)
        if verb:
            form = Form(order, verb, (), None, "", bool(leader), tuple(settled.items()), prose)
            yield _with_pieces(form, runs, leader if isinstance(leader, Field) else None)


def _runs(parts: Piece, settled: dict[str, str]) -> Iterator[str | Field]:
    """The blanks, and the words between them. A word that marks a blank stands by itself."""
    for is_words, run in groupby(parts, lambda part: isinstance(part, str)):
        if not is_words:
            yield from (settled.get(each.name, each) for each in run if isinstance(each, Field))
            continue
        spoken = Tokens(" ".join(map(str, run))).words
        words = [word for word in spoken if word not in ARTICLES and word not in (",", ":", "will")]
        whole = " ".join(words)
        if words[1:] and words[-1] in MARKERS and whole not in SYNONYMS:
            yield from (" ".join(words[:-1]), words[-1])
        elif words:
            yield whole


def _verb(runs: list[str | Field]) -> tuple[str, ...]:
    """Take the verb off the front."""
    verb: list[str] = []
    while runs and isinstance(runs[0], str) and not (verb and runs[0] in MARKERS):
        verb.append(str(runs.pop(0)))
    return tuple(verb)


def _with_pieces(form: Form, runs: list[str | Field], leader: Field | None) -> Form:
    acting = actor_of(form.order)
    actor, marker = leader, ""
    pieces: list[list[str | Field]] = [[]]
    for run in runs:
        before = pieces[-1][-1] if pieces[-1] else None
        if isinstance(run, Field) and run == acting and not leader:
            actor, marker = run, str(pieces[-1].pop()) if isinstance(before, str) else ""
            pieces.append([])
        elif isinstance(run, Field) or (run not in MARKERS and _takes_a_word_after(before)):
            pieces[-1].append(run)
        else:
            pieces.append([run])
    blanks = [part for piece in pieces for part in piece if isinstance(part, Field)]
    is_at_a_place = any(blank.shape.slot is Slot.PLACE for blank in blanks)
    if not (actor or acting or form.order.BY_UMPIRE) and is_at_a_place:
        actor, marker = GUEST, "with"
    kept = tuple(tuple(piece) for piece in pieces if piece)
    marks = (it[-1] if isinstance(it[-1], str) else it[0] for it in kept)
    return form._replace(
        pieces=kept,
        actor=actor,
        actor_marker=marker,
        names_a_place=any(it.shape.slot in PLACES for it in fields_of(form.order).values()),
        needs=tuple(
            frozenset(wordings_of(it).first_words)
            for it in marks
            if isinstance(it, str) and it not in _DISPENSABLE
        ),
    )


def _takes_a_word_after(part: str | Field | None) -> bool:
    """As `12` takes `knots`, and `if` takes `enemy sighted`."""
    return _is_a_figure(part) or part in ("if", "to")


def _is_a_figure(part: str | Field | None) -> bool:
    return isinstance(part, Field) and part.shape.base in (int, Fraction)
