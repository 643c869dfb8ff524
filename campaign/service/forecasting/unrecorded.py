"""A game that is played only for its outcome. No event of it is stored, so none is hashed."""

import time
from functools import cache
from math import inf

from msgspec import inspect

from campaign.kernel.codec import canonical, decode
from campaign.kernel.events import Entry, Event
from campaign.orders.events import OrderRefused
from campaign.record.game import Game


class OutOfTime(Exception):
    pass


class UnrecordedGame(Game):
    """Only refusals are written down, and reach the sink."""

    until = inf
    """By `time.monotonic`. The first event after it raises `OutOfTime`."""

    def _written(
        self, n: int, turn: int, event: Event, cause: int | None, seen: tuple[str, ...]
    ) -> Entry:
        if time.monotonic() > self.until:
            raise OutOfTime
        if (kind := type(event)) is OrderRefused:
            return super()._written(n, turn, event, cause, seen)
        if _holds_a_table(kind):
            event = decode(canonical(event), kind)
        return Entry(n, turn, event, cause, (), "")


@cache
def _holds_a_table(kind: type[Event]) -> bool:
    """Writing such an event down copies its tables and sorts their keys, as `apply` expects."""
    return _is_mutable(inspect.type_info(kind))


def _is_mutable(kind: inspect.Type) -> bool:
    match kind:
        case inspect.DictType() | inspect.ListType() | inspect.SetType() | inspect.AnyType():
            return True
        case inspect.StructType(fields=fields) | inspect.NamedTupleType(fields=fields):
            return any(_is_mutable(field.type) for field in fields)
        case inspect.UnionType(types=types) | inspect.TupleType(item_types=types):
            return any(map(_is_mutable, types))
        case inspect.Metadata(type=inner) | inspect.CollectionType(item_type=inner):
            return _is_mutable(inner)
    return False
