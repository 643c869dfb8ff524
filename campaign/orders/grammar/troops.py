"""Every way to read some of the writer's units: by name, as a list, or as `all but the Guard`."""

from collections.abc import Callable, Iterator

from msgspec import structs

from campaign.orders.grammar import lexicon
from campaign.orders.grammar.found import Found, through
from campaign.orders.grammar.lookup import Lookup
from campaign.orders.grammar.words import Tokens
from campaign.orders.misread import because


class TheRest(tuple[str, ...]):
    """The units that earlier lines left alone. Those named earlier on this one have yet to go."""


class Troops:
    def __init__(
        self, tokens: Tokens, lookup: Lookup, place: Callable[[int], Iterator[Found]]
    ) -> None:
        self._tokens, self._lookup, self._place = tokens, lookup, place

    def read(self, at: int) -> Iterator[Found]:
        body = self._lookup.vocabulary.body
        yield from self._everybody(at)
        for found in self._lookup.lists(self._bodies, at, lexicon.SEPARATORS):
            names = [name for bodies in found.value for name in bodies]
            # `1st Brigade, I Corps` may be the brigade alone.
            members = self._lookup.members
            if names[1:] and len(members(names)) < sum(len(members([it])) for it in names):
                found = structs.replace(
                    found, doubt=found.doubt or because("this names a unit twice")
                )
            yield from self._excepting(
                through(
                    structs.replace(found, value=tuple(names)),
                    lambda names: (*dict.fromkeys(unit for name in names for unit in body(name)),),
                ),
                must_hold_them=True,
            )

    def _bodies(self, at: int) -> list[Found]:
        """A unit or a group, or several that share a noun: `1st and 2nd Brigades`."""
        tokens, found = self._tokens, []
        for start in lexicon.DETERMINERS.passed(self._tokens, at):
            start += 2 * (
                tokens[start] == "no" and tokens[start + 1] == "." and tokens[start + 2].isdigit()
            )
            for each in self._lookup.body(start):
                found.append(structs.replace(each, value=(each.value,)))
                if tokens[each.end - 1].endswith("'s") and tokens[each.end] in lexicon.FORMATIONS:
                    found.append(structs.replace(found[-1], end=each.end + 1))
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
                yield body.then(structs.replace(group, end=group.end + is_bracketed), (body.value,))

    def _narrowed(self, group: Found) -> Iterator[Found]:
        """`I Corps' 1st Brigade`, or `I Corps (1st and 2nd Brigades)` if that is all of it."""
        tokens, members = self._tokens, self._lookup.members
        if tokens[group.end] == "'" or tokens[group.end - 1].endswith("'s"):
            for unit in self._lookup.unit(group.end + (tokens[group.end] == "'")):
                if unit.value in members([group.value]):
                    yield group.then(unit, (unit.value,))
        elif tokens[group.end] == "(":
            for listed in self._lookup.lists(self._bodies, group.end + 1, lexicon.SEPARATORS):
                names = members(name for each in listed.value for name in each)
                if tokens[listed.end] == ")" and names == members([group.value]):
                    yield group.then(structs.replace(listed, end=listed.end + 1), (group.value,))

    def _groups(self, at: int) -> list[Found]:
        starts = lexicon.DETERMINERS.passed(self._tokens, at)
        return [group for start in starts for group in self._lookup.group(start)]

    def _everybody(self, at: int) -> Iterator[Found]:
        tokens, lookup = self._tokens, self._lookup
        wholes = [(end, lookup.commanded()) for end in lexicon.EVERYBODY.ends(tokens, at)]
        wholes += [(end + 1, lookup.commanded(tokens[end])) for end, _ in wholes if tokens[end]]
        armies = (end for end in lexicon.THE_ARMY.ends(tokens, at) if not lookup.body(at + 1))
        wholes += [(end, lookup.commanded()) for end in armies]
        for end in lexicon.THE_REST.ends(tokens, at):
            wholes.append((end, rest := TheRest(lookup.without_orders())))
            for group in self._groups(end + 1) if tokens[end] == "of" else ():
                members = lookup.members([group.value])
                if its := TheRest(name for name in rest if name in members):
                    yield structs.replace(group, value=its)
        wholes += [
            (end + 1, lookup.every(end, tokens[at] == "both"))
            for end in lexicon.EVERY.ends(tokens, at)
        ]
        somewhere = [(end, lookup.commanded()) for end in lexicon.THOSE.ends(tokens, at)]
        yield from self._of_a_group(at, [end for end, _ in somewhere])
        for end, units in (whole for whole in wholes + somewhere if whole[1]):
            parts = [Found(end, units)] * ((end, units) in wholes) + [
                structs.replace(place, value=type(units)(lookup.those_at(units, place.value)))
                for start in lexicon.FOUND_AT.ends(tokens, end)
                + [end + 1] * (tokens[end] == "from")
                for place in self._place(start)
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
                    yield through(group, lambda name: tuple(lookup.vocabulary.body(name)))

    def _excepting(self, whole: Found, must_hold_them: bool = False) -> Iterator[Found]:
        yield whole
        for start in lexicon.EXCEPT.ends(self._tokens, whole.end):
            for others in self._lookup.lists(self._bodies, start, lexicon.SEPARATORS):
                left_out = self._lookup.members(name for each in others.value for name in each)
                if not must_hold_them or set() < left_out < set(whole.value):
                    yield whole.then(
                        others, type(whole.value)(u for u in whole.value if u not in left_out)
                    )
