"""The world's indexes of its units: by seat and by position."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position

_RANK = attrgetter("rank")


class Roster:
    """It holds until a unit enters or leaves play, or changes hands."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self.by_seat: dict[str | None, list[Unit]] = {}
        self.in_play: list[Unit] = []
        self.in_play_by_seat: dict[str | None, list[Unit]] = {}
        for unit in units:
            self.by_seat.setdefault(unit.seat, []).append(unit)
            if unit.in_play:
                self.in_play.append(unit)
                self.in_play_by_seat.setdefault(unit.seat, []).append(unit)


class Stack(Struct, frozen=True):
    """The units in play at one position."""

    units: list[Unit]
    sides: frozenset[str]


class Stacks(dict[Position, Stack]):
    """A stack is gathered when it is asked for, and kept until a unit comes or goes."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self._there: dict[Position, dict[str, Unit]] = {}
        for unit in units:
            self._there.setdefault(unit.at, {})[unit.name] = unit

    def __missing__(self, at: Position) -> Stack:
        if not (there := self._there.get(at)):
            return _NOBODY
        units = [unit for unit in there.values() if unit.in_play]
        units.sort(key=_RANK)
        stack = self[at] = Stack(units, frozenset([unit.side for unit in units]))
        return stack

    def move(self, unit: Unit, to: Position) -> None:
        self.remove(unit)
        self._there.setdefault(to, {})[unit.name] = unit
        self.pop(to, None)

    def remove(self, unit: Unit) -> None:
        self._there.get(unit.at, {}).pop(unit.name, None)
        self.pop(unit.at, None)


_NOBODY = Stack([], frozenset())
