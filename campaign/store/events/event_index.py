"""A projection of the log: which events each seat has seen, so that they can be numbered for it."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from campaign.kernel.codec import decode
from campaign.kernel.events import EVENT_TYPES, Action
from campaign.kernel.lifecycle.events import SeatAdded
from campaign.kernel.state.scenario import SPECTATOR, UMPIRE
from campaign.record.aggregate import Campaign
from campaign.store.events.event_store import EventLog

_CAMPAIGNS_IN_MEMORY = 128


@dataclass
class _Index:
    through: int = 0
    seen: defaultdict[tuple[str, Action | None], "array[int]"] = field(
        default_factory=lambda: defaultdict(lambda: array("q"))
    )
    lock: Lock = field(default_factory=Lock)


class EventIndex:
    def __init__(self, log: EventLog) -> None:
        self._log = log
        self._index = lru_cache(_CAMPAIGNS_IN_MEMORY)(lambda name, is_umpire: _Index())

    def seen_by(
        self, campaign: Campaign, reader: str, action: Action | None = None
    ) -> Sequence[int]:
        """The true number of each event that the reader has seen, or each of one action."""
        if reader == UMPIRE and not action:
            return range(1, campaign.version + 1)
        # The umpire's is apart, since it reaches into held turns, which seats may never see.
        index = self._index(campaign.id, reader == UMPIRE)
        with index.lock:
            self._catch_up(index, campaign)
            seen = index.seen[reader, action]
            return seen[: bisect_right(seen, campaign.version)]

    def _catch_up(self, index: _Index, campaign: Campaign) -> None:
        for line in self._log.lines(campaign.id, index.through, campaign.version):
            kind, readers = EVENT_TYPES[line.type], [UMPIRE]
            if kind is SeatAdded:  # Its name may have been that of a seat which was rewound.
                seat = decode(line.data, SeatAdded).seat
                for key in [key for key in index.seen if key[0] == seat]:
                    del index.seen[key]
            if line.seen and not any(span.holds(line.n) for span in campaign.unpublished):
                readers += line.seen
                readers += [SPECTATOR] if kind.is_public(campaign.world.fogged) else []
            for reader in readers:
                index.seen[reader, None].append(line.n)
                if kind.ACTION:
                    index.seen[reader, kind.ACTION].append(line.n)
            index.through = line.n
