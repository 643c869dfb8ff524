"""Starting a campaign, and following it."""

from typing import get_args

from marshmallow import Schema, fields, validate

from api.schemas.common import AsQuery, about, by_name, many, next_cursor, text, texts, whole
from campaign.kernel.events import Action
from campaign.kernel.state.progress import Phase
from campaign.service.queries.reader import REVIEW
from campaign.text.numbers import LARGEST


class NewSchedule(Schema):
    every = fields.String(metadata=about("The length of a turn: `3 days`, down to `2 seconds`."))
    cron = fields.String(metadata=about("In place of `every`: `30 2 * * *`."))
    zone = fields.String(metadata=about("For `cron`, and for times in letters: `Europe/Berlin`."))
    early = fields.Boolean(metadata=about("Close a turn once all are ready. The default is true."))
    remind = fields.String(metadata=about("How long before the deadline: `12 hours`."))
    grace = fields.String(metadata=about("How much longer to wait, once, for late orders."))
    missed = fields.String(validate=validate.OneOf(["standing", "wait", "bot"]))
    review = fields.Boolean(metadata=about("Hold each turn until the umpire publishes it."))


class NewFork(Schema):
    turn = fields.Integer(
        load_default=None,
        strict=True,
        validate=validate.Range(0, LARGEST),
        metadata=about("Branch off after this turn. The default is the last that was completed."),
    )
    rules = fields.Dict(
        load_default=dict,
        metadata=about(
            'Options to change, as in `{"depots": {"range": 6}}`, or the values of house rules, '
            'as in `{"values": {"weather": "storm"}}`.'
        ),
    )


class OwnFork(Schema):
    id = text()
    bytes = whole()


class ForkList(Schema):
    items = many(OwnFork)
    next = next_cursor()


class Tokens(Schema):
    umpire = text()
    seats = by_name(fields.String())


class Founded(Schema):
    id = text()
    tokens = fields.Nested(Tokens, required=True, metadata=about("They are shown only this once."))
    warnings = texts("Things in the scenario that may be mistakes.")


class Pause(Schema):
    reason = text()
    until = fields.DateTime(required=True)


class Summary(Schema):
    id = text()
    title = text()
    seat = text("Whose view this is.")
    turn = whole("The turn in hand.")
    first_turn = whole("The earliest that has a state: 0, unless this is a fork.")
    phase = text(validate=validate.OneOf([*(phase.value for phase in Phase), REVIEW]))
    to_play = text("Where sides take turns, the side whose player turn it is.", allow_none=True)
    deadline = fields.DateTime(required=True, allow_none=True)
    pause = fields.Nested(Pause, required=True, allow_none=True)
    revision = whole("Grows whenever this seat learns anything.")


class EventsQuery(AsQuery):
    after = fields.Integer(load_default=0, validate=validate.Range(0, LARGEST**2))
    limit = fields.Integer(load_default=500, validate=validate.Range(1, 5000))
    action = fields.String(
        load_default=None,
        validate=validate.OneOf(get_args(Action)),
        metadata=about("Only the events of this action. Each keeps its number."),
    )


class Event(Schema):
    n = whole("Counted for this reader alone.")
    turn = whole()
    type = text()
    action = text(
        "Which of the five actions it is a case of, if any.",
        allow_none=True,
        validate=validate.OneOf([*get_args(Action), None]),
    )
    data = fields.Dict(required=True, metadata=about('As in the archive: a fraction is "n/d".'))
    cause = whole("The event that led to this one, if the reader saw it.", allow_none=True)
    seen = fields.List(fields.String(), metadata=about("For the umpire: its witnesses."))
    superseded = fields.Boolean(metadata=about("Present, and true, if a rewind has undone it."))
    text = text("What a report says of it.", allow_none=True)


class EventPage(Schema):
    items = many(Event)
    next = whole("Pass it as `after` for more. It is null on the last page.", allow_none=True)
