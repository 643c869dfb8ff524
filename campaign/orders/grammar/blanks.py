"""Every way to fill a blank with the words that begin at some point in a line."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from msgspec import structs

from campaign.kernel.fields import Slot
from campaign.kernel.introspection import Field, Shape
from campaign.orders.grammar import lexicon
from campaign.orders.grammar.found import Found, through
from campaign.orders.grammar.lookup import Lookup
from campaign.orders.grammar.troops import Troops
from campaign.orders.grammar.words import Tokens, Wordings
from campaign.orders.misread import Misread

_STAGES = Wordings(", | - | -> | [,] [and] (then|thence) | to")
_TELLING = frozenset(("tell", "inform", "write", "say", "reply", "send"))
_REPORTED = ("that", "i", "we", "i'll", "we'll", "i'm", "we're")
_SIZES = ("strength", "full", "tiny", "small", "medium", "large", "huge")
_LONGEST_POSITION, _LONGEST_OPEN_TEXT = 9, 30


class Blanks:
    def __init__(self, tokens: Tokens, lookup: Lookup) -> None:
        self._tokens = tokens
        self._lookup = lookup
        self._read: dict[tuple[str, int, int], list[Found]] = {}

    def read(self, field: Field, at: int) -> list[Found]:
        if at >= self._tokens.count:
            return []
        if (key := (field.name, id(field.shape), at)) not in self._read:
            self._lookup.budget.spend(3)
            self._read[key] = list(self._values(field, at))
        return self._read[key]

    def route(self, field: Field, at: int) -> Iterator[Found]:
        """One place or several, as in `Helmstedt, then Magdeburg`."""
        return self._lookup.lists(partial(self.read, field), at, _STAGES)

    def prose(self, field: Field, at: int) -> Iterator[Found]:
        """The rest of the line, after a colon or the like. `Tell Ney I am coming` needs none."""
        tokens = self._tokens
        is_told = tokens[at] in _REPORTED and not _TELLING.isdisjoint(tokens.words[:at])
        is_marked = tokens[at] in (":", "-") or (is_told and tokens[at] == "that")
        is_marked |= tokens[at] == "," and tokens[0] == "umpire" and tokens.text.endswith("?")
        if is_marked or is_told or tokens[at] == "'" or tokens[at - 1].isdigit():
            start = at + (is_marked or tokens[at] == ",")
            start += tokens[at] == tokens[start] == "-"
            if start < tokens.count:
                yield from self._exactly(field.shape, tokens.rest(start), tokens.count)

    def _values(self, field: Field, at: int) -> Iterator[Found]:
        shape, lookup = field.shape, self._lookup
        if shape.slot is None and shape.base is tuple:
            item = partial(self.read, _item_of(field))
            lists = list(self._lookup.lists(item, at, lexicon.SEPARATORS))
            roads = [
                structs.replace(it, end=it.end + 1)
                for it in lists
                if self._tokens[it.end] == "road"
            ]
            return iter(lists + roads)
        readers: dict[Slot | None, Callable[[int], Iterator[Found]]] = {
            Slot.TROOPS: self._troops,
            Slot.UNIT: self._unit,
            Slot.TARGET: partial(self._named, lookup.target, lexicon.DETERMINERS, shape),
            Slot.GROUP: partial(self._named, lookup.group, lexicon.DETERMINERS, shape),
            Slot.SIDE: partial(self._named, lookup.side, lexicon.DETERMINERS, shape),
            Slot.SEAT: partial(self._seat, shape),
            Slot.PLACE: partial(self._place, shape),
            Slot.POSITION: partial(self._place, shape),
            Slot.HOLDER: partial(self._holder, shape),
            Slot.WORD: partial(self._word, shape),
            Slot.NEW_NAME: partial(self._new_name, field),
            Slot.TEXT: partial(self._open_text, shape),
        }
        return readers[shape.slot](at) if shape.slot in readers else self._number(shape, at)

    def _exactly(self, shape: Shape, text: str, end: int, cost: int = 0) -> Iterator[Found]:
        try:
            yield Found(end, self._lookup.vocabulary.read(text, shape), cost)
        except Misread:
            return

    def _named(
        self, find: Callable[[int], list[Found]], before: Wordings, shape: Shape, at: int
    ) -> Iterator[Found]:
        for start in before.passed(self._tokens, at):
            for found in find(start):
                yield through(found, lambda name: self._lookup.vocabulary.read(name, shape))

    def _seat(self, shape: Shape, at: int) -> Iterator[Found]:
        for found in self._named(self._lookup.seat, lexicon.DETERMINERS, shape, at):
            yield found
            if self._tokens[found.end] in ("commander", "player", "command"):
                yield structs.replace(found, end=found.end + 1)

    def _troops(self, at: int) -> Iterator[Found]:
        place = partial(self._place, self._lookup.POSITION)
        return Troops(self._tokens, self._lookup, place).read(at)

    def _unit(self, at: int) -> Iterator[Found]:
        return (
            structs.replace(it, value=it.value[0]) for it in self._troops(at) if len(it.value) == 1
        )

    def _place(self, shape: Shape, at: int) -> Iterator[Found]:
        yield from self._named(self._lookup.place, lexicon.LOCALITIES, shape, at)
        for start in self._past_the_enemy(at):
            yield from self._named(self._lookup.place, lexicon.LOCALITIES, shape, start)
        if self._lookup.has_coordinates:
            for start in lexicon.LOCALITIES.passed(self._tokens, at):
                yield from self._coordinates(shape, start)

    def _past_the_enemy(self, at: int) -> list[int]:
        """Where the place begins in `the Cossacks at Wilna`."""
        tokens, lookup = self._tokens, self._lookup
        at += tokens[at] == "the"
        if not {"at", "in"} & {*tokens.words[at + 1 : at + 5]}:
            return []
        named = [it.end for it in (*lookup.target(at), *lookup.side(at)) if lookup.is_foreign(it)]
        ends = named + lexicon.ENEMY.ends(tokens, at)
        return [end + 1 for end in ends if tokens[end] in ("at", "in")]

    def _coordinates(self, shape: Shape, at: int) -> Iterator[Found]:
        tokens = self._tokens
        if any(character.isdigit() for character in tokens[at] + tokens[at + 1]):
            for end in range(at + 1, min(at + _LONGEST_POSITION, tokens.count) + 1):
                yield from self._exactly(shape, tokens.span(at, end), end)

    def _holder(self, shape: Shape, at: int) -> Iterator[Found]:
        yield from self._named(self._lookup.unit, lexicon.DETERMINERS, shape, at)
        for find in (self._lookup.place, self._lookup.side):
            yield from self._named(find, lexicon.LOCALITIES, shape, at)

    def _word(self, shape: Shape, at: int) -> Iterator[Found]:
        """Only a word that the game knows, or dice, since any word at all would fit."""
        at += self._tokens[at] == "the"
        word, known = self._tokens[at], self._lookup.vocabulary.known.words
        found = known.find(word) or known.find(word.removesuffix("s")) or known.find(f"{word}s")
        if found or word in _SIZES or (word[-1:].isdigit() and "d" in word):
            yield from self._exactly(shape, found or word, at + 1)

    def _number(self, shape: Shape, at: int) -> Iterator[Found]:
        tokens = self._tokens
        figure = str(lexicon.NUMBERS.get(tokens[at], tokens[at]))
        if not figure[0].isdigit():
            return
        if shape.slot is Slot.SHARE:
            ends = [at + 2] if tokens[at + 1] in ("%", "percent") else []
            figure += "%"
        else:
            ends = [at + 1]
        for end in (
            each for start in ends for each in lexicon.MEASURES.passed(self._tokens, start)
        ):
            yield from self._exactly(shape, figure, end)

    def _new_name(self, field: Field, at: int) -> Iterator[Found]:
        """A name that is being given, or else one of any sort, which its rule will look up."""
        if field.name != "name":
            starts = {
                *lexicon.DETERMINERS.passed(self._tokens, at),
                *lexicon.LOCALITIES.passed(self._tokens, at),
            }
            if known := [it for start in sorted(starts) for it in self._lookup.anything(start)]:
                yield from known
                return
        start = at + (self._tokens[at] in ("the", "hex"))
        if end := self._lookup.end_of_a_name(start):
            yield from self._exactly(field.shape, self._tokens.span(start, end), end, 1)

    def _open_text(self, shape: Shape, at: int) -> Iterator[Found]:
        tokens = self._tokens
        for end in range(at + 1, min(at + _LONGEST_OPEN_TEXT, tokens.count) + 1):
            if tokens[end - 1] in lexicon.HEDGING or tokens[end - 1] == ";":
                return
            yield from self._exactly(shape, tokens.span(at, end), end, 2 * (end - at))


@lru_cache(maxsize=1024)
def _item_of(field: Field) -> Field:
    return field._replace(shape=field.shape.item)
