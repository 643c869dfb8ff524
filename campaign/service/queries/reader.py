"""Everything that a seat or the umpire can read of a hosted campaign."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import json

from campaign.errors import NotFound
from campaign.kernel.events import EVENT_TYPES, Action, Entry, Event
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import UMPIRE
from campaign.orders.events import OrdersSubmitted
from campaign.orders.lines import lines_of
from campaign.record import archive
from campaign.record.chain import entry_of
from campaign.record.game import standing
from campaign.rules.registry import rulebook
from campaign.service.host import Host
from campaign.text.decoding import MEGABYTE
from campaign.views.events import shown_event
from campaign.views.reports.news import UMPIRES_WORDS
from campaign.views.reports.report import Report, report
from campaign.views.standing_orders import standing_orders
from campaign.views.viewpoint import Viewpoint, find_reader

REVIEW = "review"
"""What a reader is told of the phase while a turn is held."""

_BYTES_IN_A_PAGE = 4 * MEGABYTE


class Page(NamedTuple):
    items: list[dict[str, Any]]
    next: int | None


class CampaignReader:
    """One reader, and one campaign as it stood when they asked."""

    def __init__(self, host: Host, name: str, reader: str, *, unpublished: bool = False) -> None:
        """With `unpublished`, a held turn is read as if it had been published."""
        self.host = host
        latest = host.log.latest(name)
        self.reader = find_reader(latest.world, reader)
        self._timetable = latest.world.timetable
        self.held = self._timetable.held
        is_kept_back = self.held and self.reader != UMPIRE and not unpublished
        self.campaign = host.log.at(name, latest.unresolved) if is_kept_back else latest
        """The true campaign, as far as the reader may know of it. Show only views of it."""
        self._world = self.campaign.world
        self.revision = self.campaign.revision(self.reader)
        self.ended = self._world.progress.phase is Phase.ENDED

    def summary(self) -> dict[str, Any]:
        world, timetable = self._world, self._timetable
        deadline = timetable.deadline if world.progress.phase is Phase.OPEN else None
        pause = timetable.pause
        return {
            "id": self.campaign.id,
            "title": world.scenario.title,
            "seat": self.reader,
            "turn": world.turn,
            "first_turn": self.campaign.first_turn,
            "phase": REVIEW if self.held else world.progress.phase,
            "to_play": world.progress.player_turn and world.progress.player_turn.side,
            "deadline": None if pause else deadline,
            "pause": pause and {"reason": pause.reason, "until": pause.until},
            "revision": self.revision,
        }

    def view(self, turn: int | None = None) -> Viewpoint:
        """After a completed turn or, with none given, now."""
        if turn is None:
            return Viewpoint(self._world, self.reader)
        past = self.host.log.at(self.campaign.id, self.campaign.ending(turn))
        return Viewpoint(past.world, self.reader)

    def report(self, turn: int) -> Report:
        """A turn in hand has a report so far if it is at the table, or the umpire has spoken."""
        if not turn == self._world.turn > self._world.completed:
            past = self.host.log.at(self.campaign.id, self.campaign.ending(turn))
            return report(Viewpoint(past.world, self.reader, self.entries(turn)))
        view = Viewpoint(world := self._world, self.reader, self.entries(turn))
        at_table = rulebook(world.scenario).sequence.at_once or world.progress.waited
        if not (at_table or any(isinstance(it.event, UMPIRES_WORDS) for it in view.entries)):
            why = f"turn {turn} is held for review" if self.held else standing(world)
            raise NotFound(f"there is no report yet: {why}")
        return report(view)

    def orders(self, turn: int) -> dict[str, Any]:
        """What the reader last sent for a turn, and what stands from the turns before it."""
        if not self.campaign.first_turn < turn <= self._world.turn:
            raise NotFound(f"turn {turn} has no orders: {standing(self._world)}")
        sent = [entry.event for entry in self.entries(turn, OrdersSubmitted)]
        own = [e for e in sent if isinstance(e, OrdersSubmitted) and e.seat == self.reader]
        view = self.view(None if turn > self._world.completed else turn - 1)
        text = own[-1].text if own else ""
        refused = {it.line: it.reason for e in own[-1:] for it in e.refused}
        lines = lines_of(text, refused)
        sheet = self._world.progress.sheets.get(self.reader) if turn == self._world.turn else None
        is_kept = sheet and rulebook(self._world.scenario).sequence.at_once
        return {
            "text": text,
            "refused": [
                {"line": line.number, "order": line.text, "reason": refused[line.number]}
                for line in lines
                if line.number in refused
            ],
            "kept": [it.text for it in lines if it.number > sheet.done]
            if sheet and is_kept
            else [],
            "digest": own[-1].digest(self.campaign.id, turn) if own else None,
            "standing": standing_orders(view),
        }

    def events(
        self,
        after: int,
        limit: int,
        action: Action | None = None,
        most_bytes: int = _BYTES_IN_A_PAGE,
    ) -> Page:
        """An event keeps its number whether or not the list is filtered by action."""
        index = self.host.event_index
        seen = index.seen_by(self.campaign, self.reader)
        chosen = index.seen_by(self.campaign, self.reader, action) if action else seen
        start = bisect_right(chosen, seen[min(after, len(seen)) - 1]) if after and seen else 0
        if not (wanted := set(chosen[start : start + limit])):
            return Page([], None)
        lines = self.host.log.lines(self.campaign.id, min(wanted) - 1, max(wanted))
        items = []
        for line in (each for each in lines if each.n in wanted):
            items.append(self._shown(entry_of(line), seen))
            # As shown, since the size of what is withheld must not move the end of a page.
            if (most_bytes := most_bytes - len(json.encode(items[-1]))) < 0:
                break
        return Page(items, items[-1]["n"] if start + len(items) < len(chosen) else None)

    def _shown(self, entry: Entry, seen: Sequence[int]) -> dict[str, Any]:
        mark = {"superseded": True} if self.campaign.is_superseded(entry.n) else {}
        return shown_event(entry, self.reader, seen) | mark

    def archive(self) -> Iterator[bytes]:
        """The whole record, whoever the reader is. The caller decides who may have it."""
        lines = self.host.log.lines(self.campaign.id, 0, self.campaign.version)
        return archive.write(lines, self.host.pictures.get(self.campaign.id))

    def entries(self, turn: int, kind: type[Event] = Event) -> Iterator[Entry]:
        """Events of other kinds are not decoded: the first holds the whole scenario."""
        others = {name for name, each in EVENT_TYPES.items() if not issubclass(each, kind)}
        lines = self.host.log.of_turn(self.campaign, turn)
        return (entry_of(line) for line in lines if line.type not in others)
