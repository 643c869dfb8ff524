"""The views that maps and charts are drawn from."""

from collections.abc import Iterator, Sequence

from campaign.errors import NotFound
from campaign.kernel.state.scenario import Picture
from campaign.record.archive import each_turn
from campaign.rules.base.terms.moving import Relocated
from campaign.service.queries.reader import CampaignReader
from campaign.text.names import Names
from campaign.views.charts.history import History, history
from campaign.views.viewpoint import Viewpoint, has_seen


def map_view(reading: CampaignReader, turn: int | None) -> Viewpoint:
    """With the moves of that turn or, for now, of the last turn and the one in hand."""
    view = reading.view(turn)
    turns = dict.fromkeys([view.world.completed, view.world.turn])
    entries = (entry for each in turns for entry in reading.entries(each, Relocated))
    view.entries = [entry for entry in entries if has_seen(view.world, view.reader, entry)]
    return view


def map_picture(reading: CampaignReader) -> tuple[bytes, Picture]:
    picture = reading.campaign.world.scenario.map.image
    if not (picture and (data := reading.host.pictures.get(reading.campaign.id))):
        raise NotFound("this campaign's map has no picture")
    return data, picture


def side_history(
    reading: CampaignReader, side: str | None, groups: Sequence[str] = (), turn: int | None = None
) -> History:
    """Up to a turn, of the reader's own side unless another is named. The umpire's is the first."""
    view = reading.view()
    sides, own = view.world.sides, view.world.seats.get(reading.reader)
    side = Names("side", sides).need(side or own or next(iter(sides)), NotFound)
    known = Names("group", (unit.group for unit in view.units if unit.side == side and unit.group))
    chosen = dict.fromkeys(known.need(each, NotFound) for each in groups)
    return history(_each_turn(reading, turn), side, [*chosen])


def _each_turn(reading: CampaignReader, last: int | None) -> Iterator[Viewpoint]:
    """One pass through the record, where asking for each turn would replay much of it again."""
    latest = reading.campaign
    through = latest.endings[-1] if last is None else latest.ending(last)
    lines = reading.host.log.lines(latest.id, 0, through)
    for campaign, entries in each_turn(lines, latest):
        yield Viewpoint(campaign.world, reading.reader, entries)
