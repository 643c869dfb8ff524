"""The layers of what moves: units and sightings, where they have been and where they are bound."""

from collections.abc import Iterator

from campaign.kernel.state.knowledge import Sighting
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import UMPIRE
from campaign.rules.base.terms.map_queries import WayAhead
from campaign.rules.base.terms.reporting import Remarks
from campaign.rules.land.terms.rations import DaysOfFood
from campaign.text.numbers import as_number
from campaign.views.geojson.features import Sheet, feature, stroke
from campaign.views.planning.drafts import drafted
from campaign.views.state import Json, positions, sighting_json, unit_json
from campaign.views.symbols import symbol_code
from campaign.views.tracks import ways_taken


def units(sheet: Sheet) -> Iterator[Json]:
    for unit in (unit for unit in sheet.view.units if unit.in_play):
        days = sheet.turn.ask(DaysOfFood(None, unit)).answer
        properties = {
            "name": unit.name,
            "group": unit.group,
            "seat": unit.seat,
            "full": unit.full,
            **unit_json(unit),
            "days_of_food": None if days is None else as_number(days),
            "remarks": sheet.turn.ask(Remarks([], unit)).answer,
            **_symbol(sheet, unit, unit.name),
        }
        yield feature(unit.name, sheet.point(unit.at), properties)


def sightings(sheet: Sheet) -> Iterator[Json]:
    for seen in sheet.view.sightings or ():
        facts = {"age": max(sheet.world.completed - seen.turn, 0), "least": seen.least}
        facts["in_view"] = sheet.view.is_in_view(seen)
        symbol = _symbol(sheet, seen, f"{seen.size} {seen.side} {seen.kind}")
        yield feature(seen.id, sheet.point(seen.at), sighting_json(seen) | facts | symbol)


def tracks(sheet: Sheet) -> Iterator[Json]:
    known = sheet.world.units
    for name, way in ways_taken(sheet.view.entries).items():
        if name in known:
            yield _way(sheet, known[name], way, 0.5)


def plans(sheet: Sheet) -> Iterator[Json]:
    """By the orders that stand, and those that have been sent for the open turn."""
    reader = sheet.view.reader
    for seat in sheet.world.seats if reader == UMPIRE else [reader]:
        turn = drafted(sheet.view, seat)
        for unit in turn.world.commanded_by(seat):
            if ahead := turn.ask(WayAhead([], unit)).answer:
                yield _way(sheet, unit, [unit.at, *ahead], 1)


def _way(sheet: Sheet, unit: Unit, way: list[Position], opacity: float) -> Json:
    properties = {"unit": unit.name, "side": unit.side, "way": positions(way)}
    style = stroke(sheet.colours[unit.side], 3, opacity)
    return feature(unit.name, sheet.line(way), properties | style)


def _symbol(sheet: Sheet, force: Unit | Sighting, title: str) -> Json:
    """To the umpire, the first side are friends."""
    world = sheet.world
    own = world.seats.get(sheet.view.reader) or next(iter(world.sides))
    code = symbol_code(force.kind, is_hostile=world.hostile(own, force.side))
    return {"sidc": code, "title": title, "marker-color": sheet.colours[force.side]}
