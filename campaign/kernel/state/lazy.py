"""A table whose values are made as they are first asked for."""

from collections.abc import Callable, Collection, Iterator, MutableMapping
from typing import TypeVar

V = TypeVar("V")


class LazyDict(MutableMapping[str, V]):
    """Checking a few orders then costs what they touch, and not the size of the map."""

    def __init__(self, keys: Collection[str], make: Callable[[str], V]) -> None:
        self._keys = keys
        """Those of a dict. They are replaced and never edited, so tables can share them."""
        self._made: dict[str, V] = {}
        self._make = make

    def copy(self, each: Callable[[V], V]) -> "LazyDict[V]":
        """`each` copies a value that has been made. The rest stay unmade."""
        copy = LazyDict(self._keys, self._make)
        copy._made = {key: each(value) for key, value in self._made.items()}
        return copy

    def __getitem__(self, key: str) -> V:
        if (value := self._made.get(key)) is None:
            if key not in self._keys:
                raise KeyError(key)
            value = self._made[key] = self._make(key)
        return value

    def __setitem__(self, key: str, value: V) -> None:
        if key not in self._keys:
            self._keys = dict.fromkeys([*self._keys, key])
        self._made[key] = value

    def __delitem__(self, key: str) -> None:
        if key not in self._keys:
            raise KeyError(key)
        self._keys = {each: None for each in self._keys if each != key}
        self._made.pop(key, None)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
