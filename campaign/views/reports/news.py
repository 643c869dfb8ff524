"""Telling a turn's events as a story, without saying one thing thirty times."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec import structs

from campaign.kernel.events import Entry, Event, UnitEvent
from campaign.kernel.lifecycle.events import CampaignEnded
from campaign.kernel.lifecycle.rewind import TurnRewound
from campaign.kernel.state.pieces import Account
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.state.world import World
from campaign.orders.events import CorrectionAnnounced, CorrectionExplained
from campaign.rules.base.couriers import DispatchRead
from campaign.rules.base.marching.events import Halted, Toiled
from campaign.rules.base.messages import Told
from campaign.rules.base.terms.fortunes import Arrived, Loss, PlaceTaken
from campaign.rules.base.terms.moving import Moved, Relocated
from campaign.rules.base.terms.routes import march_told
from campaign.rules.base.terms.sightings import PlaceSeen
from campaign.rules.base.terms.turns import PlayerTurnBegun
from campaign.rules.registry import rulebook
from campaign.text.prose import listed
from campaign.views.reports.dice import dice_behind
from campaign.views.viewpoint import Viewpoint

UMPIRES_WORDS = (Told, CorrectionAnnounced, CorrectionExplained, TurnRewound)


class _Telling(NamedTuple):
    words: str
    units: list[str]
    """Those whose deed the words are. With none, the words are a whole sentence."""
    event: Event | None = None


class UnitNames:
    """Lists units, with a group's name standing for them where all of the group is there."""

    def __init__(self, view: Viewpoint) -> None:
        self._groups = {name: (unit.side, unit.group) for name, unit in view.world.units.items()}
        self._on_the_map = Counter(self._groups[unit.name] for unit in view.units)
        self._all_told = Counter(self._groups.values())

    def of(self, names: list[str], *, are_arriving: bool = False) -> str:
        sizes = self._all_told if are_arriving else self._on_the_map
        present = Counter(self._groups.get(name) for name in names)

        def label(name: str) -> str:
            group = self._groups.get(name)
            return group[1] if group and group[1] and present[group] == sizes[group] > 1 else name

        return listed(dict.fromkeys(map(label, names)))


def news(view: Viewpoint) -> list[str]:
    names, dice = UnitNames(view), dice_behind(view)

    def sentence(told: _Telling) -> str:
        if isinstance(told.event, Loss) and told.event.lost and len(told.units) > 1:
            return f"{listed(told.units)} each {told.words}"
        subject = names.of(told.units, are_arriving=isinstance(told.event, Arrived))
        return f"{subject} {told.words}" if told.units else told.words

    stories = (_joined(_tellings(view.world, spell, dice)) for spell in _spells(view))
    return [stopped(sentence(told)) for story in stories for told in story]


def messages(view: Viewpoint) -> list[str]:
    events = (entry.event for entry in view.entries)
    kinds = () if view.reader == UMPIRE else (*UMPIRES_WORDS, DispatchRead)
    told = (stopped(event.tell() or "") for event in events if isinstance(event, kinds))
    return list(dict.fromkeys(told))


def _spells(view: Viewpoint) -> list[list[Entry]]:
    """The events of the turn, in one list for each player turn."""
    spells: list[list[Entry]] = [[]]
    holders: dict[str, str] = {}
    for entry in view.entries:
        event = entry.event
        if isinstance(event, PlayerTurnBegun):
            spells.append([])
        elif isinstance(event, PlaceTaken):
            holders[event.place] = event.side
        is_old_news = isinstance(event, PlaceSeen) and (
            view.reader == UMPIRE or holders.get(event.place) == event.glimpse.holder
        )
        if not (is_old_news or isinstance(event, CampaignEnded)):
            spells[-1].append(entry)
    return spells


def _joined(tellings: Iterator[_Telling]) -> list[_Telling]:
    """Units that did the same share a sentence, so long as each one's story stays in order."""
    story: list[_Telling] = []
    line_of_deed: dict[str, int] = {}
    last_line_of_unit: dict[str, int] = {}
    for told in tellings:
        if not told.units:
            story.append(told)
            continue
        [unit], line = told.units, line_of_deed.get(told.words, -1)
        if line > last_line_of_unit.get(unit, -1):
            story[line].units.append(unit)
        else:
            line = line_of_deed[told.words] = len(story)
            story.append(told)
        last_line_of_unit[unit] = line
    return story


def _tellings(world: World, entries: list[Entry], dice: dict[int, str]) -> Iterator[_Telling]:
    """A unit's march is one deed. Where players act step by step, any other deed ends it."""
    at_once = rulebook(world.scenario).sequence.at_once
    told: list[list[UnitEvent] | _Telling] = []
    marches: dict[str, list[UnitEvent]] = {}
    for entry in entries:
        event = entry.event
        if isinstance(event, Moved | Toiled) or (
            isinstance(event, Halted) and event.unit in marches
        ):
            if event.unit not in marches:
                told.append(marches.setdefault(event.unit, []))
            marches[event.unit].append(event)
        elif event.tell():
            rolled = f" (rolled {dice[entry.n]})" if entry.n in dice else ""
            told.append(_telling(_by_name(world, event), rolled))
            if isinstance(event, UnitEvent) and (at_once or isinstance(event, Relocated)):
                marches.pop(event.unit, None)
    for each in told:
        yield _Telling(_march(world, each), [each[0].unit]) if isinstance(each, list) else each


def _by_name(world: World, event: Event) -> Event:
    """On a grid, a retreat is to a cell. If that has a name, the reader knows it by that."""
    if not isinstance(event, Relocated):
        return event
    start, to = world.place_at(event.start), world.place_at(event.to)
    return structs.replace(
        event, start=start.name if start else event.start, to=to.name if to else event.to
    )


def _telling(event: Event, dice: str) -> _Telling:
    holder = getattr(event, "holder", None)
    if isinstance(event, UnitEvent) and (deed := event.deed()):
        return _Telling(deed + dice, [event.unit], event)
    if isinstance(holder, Account) and holder.kind == "unit" and hasattr(event, "deed"):
        return _Telling(event.deed() + dice, [holder.name], event)
    return _Telling(f"{event.tell()}{dice}", [])


def _march(world: World, events: list[UnitEvent]) -> str:
    """Toil on a long road is told only if the turn ends on it."""
    steps = [event for event in events if isinstance(event, Moved)]
    after = takewhile(lambda event: not isinstance(event, Moved), reversed(events))
    ending = dict.fromkeys(str(event.deed()) for event in reversed(list(after)))
    return ", then ".join([march_told(world, steps), *ending] if steps else ending)


def stopped(words: str) -> str:
    return words if words.endswith((".", "!", "?", '"')) else f"{words}."
