"""The names that begin at some point in a line, among those that its writer knows.

An exact name wins over a respelt one, and that over a short one. Where several fit, each is given
with a doubt, so that it can be suggested but is never obeyed.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from msgspec import structs

from campaign.kernel.fields import Spot
from campaign.kernel.introspection import shape_of
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import UMPIRE, NetworkMap
from campaign.kernel.turn import Turn
from campaign.orders.budget import budget_of
from campaign.orders.grammar.found import Found
from campaign.orders.grammar.lexicon import SMALL_WORDS
from campaign.orders.grammar.loose_names import LooseNames
from campaign.orders.grammar.words import Tokens, Wordings
from campaign.orders.misread import Misread, because
from campaign.orders.vocabulary import Vocabulary
from campaign.text.names import LONGEST_NAME, Names, fold
from campaign.text.prose import listed

RESPELT, SHORTENED, MISSPELT, UNKNOWN = 1, 2, 100, 10_000
"""What each costs. Of two readings of a line the cheaper wins."""

_LONGEST = 10
_MOST_OFFERED = 4
_INSIDE_A_NAME = ("-", ".", "/", "&")
_PEOPLES = {"France": "French", "Britain": "British", "England": "English", "Spain": "Spanish"}


class Lookup:
    POSITION = shape_of(Spot)

    def __init__(self, turn: Turn, tokens: Tokens, ordered: Collection[str], guesses: bool) -> None:
        """`guesses` is for finding what to suggest: a name may then be misspelt."""
        self.vocabulary = Vocabulary(turn)
        self._known = self.vocabulary.known
        self.budget = budget_of(turn)
        self.has_coordinates = not isinstance(turn.world.scenario.map, NetworkMap)
        self._turn, self._world, self._tokens = turn, turn.world, tokens
        self._ordered, self._guesses = ordered, guesses
        self._found: dict[tuple[str, int], list[Found]] = {}

    def body(self, at: int) -> list[Found]:
        return self._find("unit or group", at, self._bodies, self._own_bodies)

    def unit(self, at: int) -> list[Found]:
        units = self._world.units
        return self._find("unit", at, lambda: units, self._own_units)

    def group(self, at: int) -> list[Found]:
        return self._find("group", at, self._known.groups, self._known.groups)

    def target(self, at: int) -> list[Found]:
        units, author = self._world.units, self._turn.author
        others = (name for name, unit in units.items() if unit.seat != author)
        return self._find("unit in view", at, lambda: units, lambda: list(others))

    def place(self, at: int) -> list[Found]:
        return self._find("place", at, lambda: self._world.places)

    def side(self, at: int) -> list[Found]:
        return self._find("side", at, lambda: self._world.sides)

    def seat(self, at: int) -> list[Found]:
        return self._find("seat", at, lambda: self._world.seats)

    def anything(self, at: int) -> list[Found]:
        found = [*self.place(at), *self.target(at), *self.group(at), *self.body(at)]
        return [each for each in found if each.cost < MISSPELT]

    def lists(
        self, read: Callable[[int], list[Found]], at: int, separators: Wordings
    ) -> Iterator[Found]:
        """Each item is followed by the list so far."""
        lists = [structs.replace(each, value=(each.value,)) for each in read(at)]
        while lists:
            yield (so_far := lists.pop())
            self.budget.scan(len(so_far.value) + 16)
            for start in separators.ends(self._tokens, so_far.end):
                lists += [so_far.then(it, (*so_far.value, it.value)) for it in read(start)]

    def is_foreign(self, found: Found) -> bool:
        """Whether a player has named a side other than their own, or one of its units."""
        world, unit = self._world, self._world.units.get(found.value)
        side = world.seats.get(self._turn.author)
        return bool(side) and not found.doubt and (unit.side if unit else found.value) != side

    def sharing_a_noun(self, at: int) -> list[Found]:
        """`1st, 2nd and 3rd Brigades`, or `Brigades 1 and 2`."""
        tokens = self._tokens
        noun_leads = tokens[at].endswith("s") and tokens[at + 1].isdigit()
        firsts, end = [at + noun_leads], at + noun_leads + 1
        while tokens[end] in (",", "and", "&", "/") and tokens[end + 1]:
            end += 1 + (tokens[end + 1] in ("and", "the"))
            firsts.append(end)
            end += 1
        self.budget.spend(len(firsts) - 1)
        if not firsts[1:] or end > tokens.count:
            return []
        stops = [stop for stop in range(end + 3, end, -1) if tokens[stop - 1][:1].isalnum()]
        for stop in [end] if noun_leads else stops:
            noun = tokens[at].removesuffix("s") if noun_leads else tokens.span(end, stop)
            names = []
            for first in firsts:
                text = f"{tokens.span(first, first + 1)} {noun}"[:LONGEST_NAME]
                fitting, _ = self._fitting("unit or group", text, self._bodies, self._own_bodies)
                if len(fitting) != 1:
                    break
                names += fitting
            else:
                return [Found(stop, tuple(names), RESPELT)]
        return []

    def end_of_a_name(self, at: int) -> int | None:
        """Of one that need not be known: in quotation marks, or in capitals, or one word."""
        tokens = self._tokens
        if tokens[at] == "'":
            return next((e + 1 for e in range(at + 2, at + _LONGEST) if tokens[e] == "'"), None)
        end = at
        while end < at + _LONGEST and tokens[end][:1].isalnum() and tokens[end] not in SMALL_WORDS:
            if tokens.span(end, end + 1)[0].islower():
                return max(end, at + 1)
            end += 1
        return end if end > at else None

    def commanded(self, kind: str = "") -> tuple[str, ...]:
        self.budget.scan(len(self._world.units))
        units = self._world.commanded_by(self._turn.author)
        return tuple([unit.name for unit in units if kind in ("", unit.kind, f"{unit.kind}s")])

    def every(self, at: int, is_a_pair: bool) -> tuple[str, ...]:
        """The units of `all brigades` or `both corps`, by the noun here."""
        if not self._tokens[at].endswith("s"):
            return ()
        names, _ = self._fitting("unit or group", self._tokens[at], self._bodies, self._own_bodies)
        members = self.members(names) if len(names) == 2 or (names[2:] and not is_a_pair) else ()
        return tuple(name for name in self.commanded() if name in members)

    def without_orders(self) -> tuple[str, ...]:
        """Which no earlier line has moved. Only a sheet of written orders can tell."""
        if self._turn.rules.sequence.at_once or self._turn.author == UMPIRE:
            return ()
        return tuple(name for name in self.commanded() if name not in self._ordered)

    def those_at(self, units: Iterable[str], at: Position) -> tuple[str, ...]:
        known = self._world.units
        return tuple(name for name in units if name in known and known[name].at == at)

    def members(self, bodies: Iterable[str]) -> set[str]:
        known = (
            name for name in bodies if name in self._world.units or name in self._known.groups()
        )
        return {unit.name for name in known for unit in self.vocabulary.members(name)}

    def verb_aliases(self, verbs: Collection[str]) -> dict[str, str]:
        aliases = self._world.scenario.aliases
        return self._known.cached(
            "verbs", lambda: {fold(it): verb for it, verb in aliases.items() if verb in verbs}, True
        )

    def _bodies(self) -> list[str]:
        return [*self._world.units, *self._known.groups()]

    def _own_units(self) -> list[str]:
        return [u.name for u in self._world.units.values() if self._turn.author in (UMPIRE, u.seat)]

    def _own_bodies(self) -> list[str]:
        return [*self._own_units(), *self._known.groups()]

    def _find(
        self, noun: str, at: int, every: "_Listing", own: "_Listing | None" = None
    ) -> list[Found]:
        """Every exact name, and the longest loose one if it is longer. Only `own` can be short."""
        if (noun, at) in self._found:
            return self._found[noun, at]
        exact, found = self._known.names(noun, every), self._found.setdefault((noun, at), [])
        spans = self._spans(at)
        self.budget.read(spans[-1][1] if spans else "", 2 + len(spans))
        found += [Found(end, name) for end, text in spans if (name := exact.find(text))]
        longer = (
            [] if found and not own else [s for s in spans if not found or s[0] > found[-1].end]
        )
        best: list[Found] = []
        for end, text in longer:
            if self._tokens[end - 1][0].isalnum():
                if end > at + 1 and not self._could_be_a_name(
                    at, end, self._loose(noun, own or every)
                ):
                    break
                names, cost = self._fitting(noun, text, every, own)
                best = [Found(end, name, cost, _which(text, names)) for name in names] or best
            elif self._tokens[end - 1] not in _INSIDE_A_NAME:
                break
        found += best[:_MOST_OFFERED]
        if self._guesses and (end := self.end_of_a_name(at) or 0) > max(
            (f.end for f in found), default=0
        ):
            found += self._guessed(noun, self._tokens.span(at, end), end, own or every)
        return found

    def _could_be_a_name(self, at: int, end: int, names: LooseNames) -> bool:
        return all(
            names.could_hold(self._tokens.span(n, n + 1)[:LONGEST_NAME]) for n in (at, end - 1)
        )

    def _spans(self, at: int) -> list[tuple[int, str]]:
        tokens, spans = self._tokens, list[tuple[int, str]]()
        if tokens[at][:1].isalnum() or tokens[at] == "'":
            for end in range(at + 1, min(at + _LONGEST, tokens.count) + 1):
                if len(text := tokens.span(at, end)) > LONGEST_NAME:
                    break
                spans.append((end, text))
        return spans

    def _fitting(
        self, noun: str, text: str, every: "_Listing", own: "_Listing | None"
    ) -> tuple[list[str], int]:
        self.budget.spend(6)
        loose = self._loose(noun, own or every)
        if name := self._known.names(noun, every).find(text):
            return [name], 0
        if names := loose.respelt(text):
            return self._distinct(names), RESPELT
        if not own:
            return loose.unprefixed(text), SHORTENED
        names, looked_at = loose.shortened(text)
        self.budget.scan(looked_at, weight=8)
        if noun == "unit or group":
            names += self._kinds().get(text.lower().removesuffix("s"), ())
        if names and self._names_something_else(text):
            return [], 0
        return self._distinct(names), SHORTENED

    def _names_something_else(self, text: str) -> bool:
        """`Calais` is the town, though there be a Calais Garrison."""
        known = self._known
        return any(names.find(text) for names in (known.places, known.sides, known.seats))

    def _distinct(self, names: list[str]) -> list[str]:
        """A group of one is that one."""
        groups, fitting = self._known.groups(), dict.fromkeys(names)
        alone = {name for name in fitting if len(groups.get(name, ())) == 1}
        return [
            n for n in fitting if n not in alone or groups[n][0].name not in fitting.keys() - {n}
        ]

    def _kinds(self) -> dict[str, list[str]]:
        def gather() -> dict[str, list[str]]:
            kinds: dict[str, list[str]] = {}
            for name in self.commanded():
                kinds.setdefault(self._world.units[name].kind.removesuffix("s"), []).append(name)
            return kinds

        return self._known.cached("kinds", gather)

    def _loose(self, noun: str, names: "_Listing") -> LooseNames:
        def gather() -> LooseNames:
            every = set(listing := names())
            self.budget.scan(len(every), weight=4 if noun == "place" else 32)
            aliases = [pair for pair in self._world.scenario.aliases.items() if pair[1] in every]
            peoples = [
                (each, n) for n in listing if noun in ("side", "seat") for each in _people(n)
            ]
            numbered = (self._world.units.get(name) for name in listing if name[0].isdigit())
            kinds = [(u.name.replace(" ", f" {u.kind} ", 1), u.name) for u in numbered if u]
            make = partial(LooseNames, listing, aliases + peoples + kinds * (noun != "place"))
            return self._known.of_the_map(LooseNames, make) if noun == "place" else make()

        return self._known.cached(("loose", noun), gather, lasting=noun == "place")

    def _guessed(self, noun: str, text: str, end: int, names: "_Listing") -> list[Found]:
        loose = self._loose(noun, names)
        self.budget.scan(len(loose) + 32)
        doubt = because(Names(noun, ()).complaint(text))
        if close := loose.closest(text[:LONGEST_NAME]):
            return [Found(end, close[0], MISSPELT, doubt)]
        return [Found(end, text, UNKNOWN, doubt)] if text[0].isupper() else []


_Listing = Callable[[], Collection[str]]


def _which(text: str, names: list[str]) -> Misread | None:
    offered = [*names[:_MOST_OFFERED], *["others"] * (len(names) > _MOST_OFFERED)]
    return because(f'"{text}" could be {listed(offered, "or")}') if names[1:] else None


def _people(country: str) -> list[str]:
    """`Prussians` for Prussia, and `German` for Germany. `Ney's` comes with them."""
    adjective = _PEOPLES.get(country) or country.removesuffix("y") + "n" * country.endswith("a")
    return [adjective, f"{adjective}s", f"{country}'s"]
