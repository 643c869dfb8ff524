"""A turn's report."""

from marshmallow import Schema, fields

from api.schemas.common import AsQuery, about, by_name, flag, many, position, text, texts, whole
from api.schemas.state import Holdings, Sighting


class ReportQuery(AsQuery):
    unpublished = fields.Boolean(
        load_default=False,
        metadata=about("For the umpire, with `as`: what that seat will get of a held turn."),
    )


class UnitReturn(Holdings):
    name = text()
    kind = text()
    group = text(allow_none=True)
    at = position()
    where = text("Its position in words.")
    strength = whole()
    lost = whole("In this turn.")
    remarks = texts()
    tags = texts()
    stats = by_name(fields.Raw(metadata=about("A number or a word.")))


class SideReturn(Holdings):
    side = text()
    strength = whole()
    lost = whole()
    joined = whole("Reinforcements, and men who came back, in this turn.")
    losses = by_name(fields.Integer())
    notices = texts()
    markers = texts()
    units = many(UnitReturn)
    expected = texts("Units that have yet to arrive.")


class Seen(Sighting):
    where = text()
    age = whole("In turns.")
    in_view = flag("Whether it can still be seen, and so be named in an order.")
    stack = text("The size of all that its side has there, or empty if it is alone.")
    name = text("Of a friend.", allow_none=True)


class Arrival(Schema):
    side = text()
    road = text("The place that they come from, unless there at the start.", allow_none=True)
    when = text(allow_none=True)
    units = texts("Those that the reader knows by name.")


class Briefing(Schema):
    place = text()
    ground = texts("The tags and stats of the place, and who holds it.")
    attackers = texts("There are none where the sides meet on the march.")
    arrivals = many(Arrival)
    forces = by_name(many(UnitReturn))
    facing = texts()


class Remark(Schema):
    seat = text()
    order = text()
    reason = text()


class Report(Schema):
    title = text()
    seat = text()
    turn = whole()
    dates = text(allow_none=True)
    outcome = text("How the campaign ended, if it did in this turn.", allow_none=True)
    roads = texts("The map in words, in the report of turn 0.")
    briefing = text("Only in the report of turn 0.")
    decisions = texts("What needs the reader's decision.")
    messages = texts("Those of the news that are dispatches, or words of the umpire.")
    news = texts("What happened, and why.")
    dice = texts("Rolls of which nothing came that the reader saw.")
    battles = many(Briefing)
    sides = many(SideReturn)
    sightings = many(Seen)
    refused = many(Remark)
    warnings = many(Remark)
    receipt = fields.String(required=True, allow_none=True)
