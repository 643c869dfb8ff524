"""The names that the writer of an order knows, gathered only when a line needs them."""

from collections.abc import Callable, Collection, Hashable
from copy import copy
from typing import TypeVar

from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.turn import Turn
from campaign.orders.budget import budget_of
from campaign.text.names import Names

T = TypeVar("T")

_UNCHANGING = ("place", "side", "seat", "word")


class KnownNames:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._world = turn.world
        self._budget = budget_of(turn)
        self._cache = turn.scratch.setdefault((KnownNames, turn.author), {})

    @property
    def bodies(self) -> Names:
        return self.names("unit or group", lambda: [*self._world.units, *self.groups()])

    @property
    def units(self) -> Names:
        return self.names("unit", lambda: self._world.units)

    def groups(self) -> dict[str, list[Unit]]:
        def gather() -> dict[str, list[Unit]]:
            groups: dict[str, list[Unit]] = {}
            self._budget.scan(len(self._world.units))
            for unit in self._world.units.values():
                if unit.group and self._turn.author in (UMPIRE, unit.seat):
                    groups.setdefault(unit.group, []).append(unit)
            return groups

        return self.cached("groups", gather)

    @property
    def places(self) -> Names:
        return self.names("place", lambda: self._world.places)

    @property
    def sides(self) -> Names:
        return self.names("side", lambda: self._world.sides)

    @property
    def seats(self) -> Names:
        return self.names("seat", lambda: self._world.seats)

    @property
    def words(self) -> Names:
        """The kinds, stats and items of stock that there are."""
        world, rules = self._world, self._turn.rules.rules
        return self.names(
            "word",
            lambda: [
                *(word for piece in world.pieces for word in (*piece.stock, *piece.stats)),
                *(unit.kind for unit in world.units.values()),
                *(word for rule in rules for kind in rule.READS for word in kind),
            ],
        )

    def cached(self, key: Hashable, work: Callable[[], T], lasting: bool = False) -> T:
        """Work something out once, until a line splits, merges or moves a unit.

        What is `lasting` stands until the umpire amends the scenario.
        """
        standing = self._world.scenario if lasting else self._world.remembered("standing", object)
        cache = self._cache
        if key not in cache or cache[key][0] is not standing:
            cache[key] = standing, work()
        value: T = cache[key][1]
        return value

    def of_the_map(self, key: Hashable, work: Callable[[], T]) -> T:
        derived = self._world.scenario.map.derived
        if key not in derived:
            derived[key] = work()
        value: T = derived[key]
        return value

    def names(self, noun: str, names: Callable[[], Collection[str]]) -> Names:
        def gather() -> Names:
            self._budget.scan(len(every := names()), weight=4)
            if noun == "place":
                # Each reader has a copy, since it counts the suggestions that it has made.
                return copy(self.of_the_map(Names, lambda: Names(noun, every)))
            return Names(noun, every)

        return self.cached(noun, gather, noun in _UNCHANGING)

    def briefly(self, units: tuple[str, ...]) -> tuple[str, ...]:
        """The same list with the name of a group, or `all`, in place of its units."""
        world, names, at = self._world, [], 0
        self._budget.scan(len(world.units), weight=2)
        if units[2:] and units == tuple(
            unit.name for unit in world.commanded_by(self._turn.author)
        ):
            return ("all",)
        groups = {
            tuple(unit.name for unit in members if unit.in_play): name
            for name, members in self.groups().items()
        }
        whole = {members[0]: members for members in groups if members[1:]}
        while at < len(units):
            members = whole.get(units[at], ())
            is_group = bool(members) and units[at : at + len(members)] == members
            names.append(groups[members] if is_group else units[at])
            at += len(members) if is_group else 1
        return tuple(names)
