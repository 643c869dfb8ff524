"""Every way to fill a blank with the words that begin at some point in a line."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from campaign.kernel.fields import Slot
from campaign.kernel.introspection import Field, Shape
from campaign.orders.grammar import lexicon
from campaign.orders.grammar.lookup import Found, Lookup
from campaign.orders.grammar.words import Tokens, Wordings
from campaign.orders.misread import Misread, because

_SEPARATORS = Wordings(
    "[,] (and|&) | , | + | plus | / | [,] (along|together) with | , with | accompanied by"
)
_STAGES = Wordings(", | - | -> | [,] [and] (then|thence) | to")
_TELLING = frozenset(("tell", "inform", "write", "say", "reply", "send"))
_REPORTED = ("that", "i", "we", "i'll", "we'll", "i'm", "we're")
_SIZES = ("strength", "full", "tiny", "small", "medium", "large", "huge")
_LONGEST_POSITION, _LONGEST_OPEN_TEXT = 9, 30


class TheRest(tuple[str, ...]):
    """The units that earlier lines left alone. Those named earlier on this one have yet to go."""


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
        return self._list(partial(self.read, field), at, _STAGES)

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
            lists = list(self._list(item, at, _SEPARATORS))
            roads = [it._replace(end=it.end + 1) for it in lists if self._tokens[it.end] == "road"]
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

    def _after(self, passed_over: Wordings, at: int) -> list[int]:
        ends = passed_over.ends(self._tokens, at)
        return [at, *ends, *(then for end in ends for then in passed_over.ends(self._tokens, end))]

    def _named(
        self, find: Callable[[int], list[Found]], before: Wordings, shape: Shape, at: int
    ) -> Iterator[Found]:
        for start in self._after(before, at):
            for found in find(start):
                yield _through(found, lambda name: self._lookup.vocabulary.read(name, shape))

    def _seat(self, shape: Shape, at: int) -> Iterator[Found]:
        for found in self._named(self._lookup.seat, lexicon.DETERMINERS, shape, at):
            yield found
            if self._tokens[found.end] in ("commander", "player", "command"):
                yield found._replace(end=found.end + 1)

    def _list(
        self, read: Callable[[int], list[Found]], at: int, separators: Wordings
    ) -> Iterator[Found]:
        """Each item is followed by the list so far."""
        lists = [each._replace(value=(each.value,)) for each in read(at)]
        while lists:
            yield (so_far := lists.pop())
            self._lookup.budget.scan(len(so_far.value) + 16)
            for start in separators.ends(self._tokens, so_far.end):
                lists += [so_far.then(it, (*so_far.value, it.value)) for it in read(start)]

    def _troops(self, at: int) -> Iterator[Found]:
        body = self._lookup.vocabulary.body
        yield from self._everybody(at)
        for found in self._list(self._bodies, at, _SEPARATORS):
            names = [name for bodies in found.value for name in bodies]
            # `1st Brigade, I Corps` may be the brigade alone.
            members = self._lookup.members
            if names[1:] and len(members(names)) < sum(len(members([it])) for it in names):
                found = found._replace(doubt=found.doubt or because("this names a unit twice"))
            yield _through(
                found._replace(value=tuple(names)),
                lambda names: tuple(dict.fromkeys(unit for name in names for unit in body(name))),
            )

    def _bodies(self, at: int) -> list[Found]:
        """A unit or a group, or several that share a noun: `1st and 2nd Brigades`."""
        tokens, found = self._tokens, []
        for start in self._after(lexicon.DETERMINERS, at):
            start += 2 * (
                tokens[start] == "no" and tokens[start + 1] == "." and tokens[start + 2].isdigit()
            )
            for each in self._lookup.body(start):
                found.append(each._replace(value=(each.value,)))
                if tokens[each.end - 1].endswith("'s") and tokens[each.end] in lexicon.FORMATIONS:
                    found.append(found[-1]._replace(end=each.end + 1))
                found += self._within_a_group(each)
                found += self._narrowed(each)
            found += self._lookup.sharing_a_noun(start)
        return found

    def _within_a_group(self, body: Found) -> Iterator[Found]:
        """`9th Brigade of II Corps`, or `9th Brigade (II Corps)`."""
        tokens, lookup = self._tokens, self._lookup
        is_bracketed = tokens[body.end] == "("
        for group in self._groups(body.end + 1) if is_bracketed or tokens[body.end] == "of" else ():
            is_closed = not is_bracketed or tokens[group.end] == ")"
            if is_closed and body.value in lookup.members([group.value]):
                yield body.then(group._replace(end=group.end + is_bracketed), (body.value,))

    def _narrowed(self, group: Found) -> Iterator[Found]:
        """`I Corps' 1st Brigade`, or `I Corps (1st and 2nd Brigades)` if that is all of it."""
        tokens, members = self._tokens, self._lookup.members
        if tokens[group.end] == "'" or tokens[group.end - 1].endswith("'s"):
            for unit in self._lookup.unit(group.end + (tokens[group.end] == "'")):
                if unit.value in members([group.value]):
                    yield group.then(unit, (unit.value,))
        elif tokens[group.end] == "(":
            for listed in self._list(self._bodies, group.end + 1, _SEPARATORS):
                names = members(name for each in listed.value for name in each)
                if tokens[listed.end] == ")" and names == members([group.value]):
                    yield group.then(listed._replace(end=listed.end + 1), (group.value,))

    def _groups(self, at: int) -> list[Found]:
        starts = self._after(lexicon.DETERMINERS, at)
        return [group for start in starts for group in self._lookup.group(start)]

    def _everybody(self, at: int) -> Iterator[Found]:
        tokens, lookup = self._tokens, self._lookup
        wholes = [(end, lookup.commanded()) for end in lexicon.EVERYBODY.ends(tokens, at)]
        wholes += [(end + 1, lookup.commanded(tokens[end])) for end, _ in wholes if tokens[end]]
        armies = (end for end in lexicon.THE_ARMY.ends(tokens, at) if not lookup.body(at + 1))
        wholes += [(end, lookup.commanded()) for end in armies]
        wholes += [
            (end, TheRest(lookup.without_orders())) for end in lexicon.THE_REST.ends(tokens, at)
        ]
        wholes += [
            (end + 1, lookup.every(end, tokens[at] == "both"))
            for end in lexicon.EVERY.ends(tokens, at)
        ]
        somewhere = [(end, lookup.commanded()) for end in lexicon.THOSE.ends(tokens, at)]
        yield from self._of_a_group(at, [end for end, _ in somewhere])
        for end, units in (whole for whole in wholes + somewhere if whole[1]):
            parts = [Found(end, units)] * ((end, units) in wholes) + [
                place._replace(value=type(units)(lookup.those_at(units, place.value)))
                for start in lexicon.FOUND_AT.ends(tokens, end)
                + [end + 1] * (tokens[end] == "from")
                for place in self._place(lookup.POSITION, start)
            ]
            yield from (each for part in parts for each in self._excepting(part) if each.value)

    def _of_a_group(self, at: int, after_those: list[int]) -> Iterator[Found]:
        """`all units of I Corps`, or `both brigades of I Corps`, which must be all that it has."""
        tokens, lookup = self._tokens, self._lookup
        nouns = lexicon.EVERY.ends(tokens, at)
        anything = {*after_those, *lexicon.EVERYBODY.ends(tokens, at)}
        for end in sorted(anything | {noun + 1 for noun in nouns}):
            for group in self._groups(end + 1) if tokens[end] in ("of", "in") else ():
                members = lookup.members([group.value])
                is_whole = end in anything or members <= {*lookup.every(end - 1, False)}
                if is_whole and (tokens[at] != "both" or len(members) == 2):
                    yield _through(group, lambda name: tuple(lookup.vocabulary.body(name)))

    def _excepting(self, whole: Found) -> Iterator[Found]:
        yield whole
        for start in lexicon.EXCEPT.ends(self._tokens, whole.end):
            for others in self._list(self._bodies, start, _SEPARATORS):
                left_out = self._lookup.members(name for each in others.value for name in each)
                yield whole.then(
                    others, type(whole.value)(u for u in whole.value if u not in left_out)
                )

    def _unit(self, at: int) -> Iterator[Found]:
        return (it._replace(value=it.value[0]) for it in self._troops(at) if len(it.value) == 1)

    def _place(self, shape: Shape, at: int) -> Iterator[Found]:
        yield from self._named(self._lookup.place, lexicon.LOCALITIES, shape, at)
        for start in self._past_the_enemy(at):
            yield from self._named(self._lookup.place, lexicon.LOCALITIES, shape, start)
        if self._lookup.has_coordinates:
            for start in self._after(lexicon.LOCALITIES, at):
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
        for end in (each for start in ends for each in self._after(lexicon.MEASURES, start)):
            yield from self._exactly(shape, figure, end)

    def _new_name(self, field: Field, at: int) -> Iterator[Found]:
        """A name that is being given, or else one of any sort, which its rule will look up."""
        if field.name != "name":
            starts = {*self._after(lexicon.DETERMINERS, at), *self._after(lexicon.LOCALITIES, at)}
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


def _through(found: Found, read: Callable[[Any], Any]) -> Found:
    """Read a name that was found as an order would. What is wrong with it becomes a doubt."""
    try:
        return found._replace(value=read(found.value))
    except Misread as misread:
        return found._replace(doubt=found.doubt or misread.kept())
