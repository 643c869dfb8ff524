"""Scenarios: the bundled ones, and those that are uploaded with their files."""

import binascii
from base64 import b64decode
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from api.schemas.campaigns import NewSchedule
from api.schemas.common import about, many, text, texts, whole

MOST_FILES = 50


class Base64(fields.String):
    def _deserialize(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return b64decode(super()._deserialize(*args, **kwargs), validate=True)
        except (binascii.Error, ValueError):
            raise ValidationError("Must be the file's bytes in Base64.") from None


class Uploads(Schema):
    files = fields.Dict(
        fields.String(validate=validate.Length(1, 255)),
        Base64(metadata={"contentEncoding": "base64"}),
        load_default=dict,
        validate=validate.Length(max=MOST_FILES),
        metadata=about("By name, in Base64. `scenario` may name one, and the scenario the others."),
    )


def _is_scenario(value: Any) -> None:
    if not isinstance(value, str | dict):
        raise ValidationError("Must be a scenario, or the name of a bundled one.")


class ScenarioToRead(Uploads):
    scenario = fields.Raw(
        required=True,
        validate=_is_scenario,
        metadata=about(
            "The name of one of `files` or, to check or start it, of a bundled scenario. Or the "
            "scenario itself, as in `docs/scenario.schema.json`.",
            oneOf=[{"type": "object", "additionalProperties": True}, {"type": "string"}],
        ),
    )


class ScenarioToCheck(ScenarioToRead):
    rules = fields.Dict(
        load_default=dict, metadata=about('Options to change: `{"battles": {"mode": "table"}}`.')
    )


class NewCampaign(ScenarioToCheck):
    schedule = fields.Nested(NewSchedule, load_default=None)
    players = fields.Dict(
        fields.String(),
        fields.String(),
        load_default=None,
        metadata=about("The mail address of each seat that plays by mail, and of the `umpire`."),
    )


class ScenarioToWrite(Uploads):
    data = fields.Dict(required=True, metadata=about("As `/scenarios/read` gave it, but edited."))
    original = fields.String(
        load_default=None,
        metadata=about("The one of `files` that was read. What has not changed keeps its lines."),
    )


class ScenarioOutline(Schema):
    title = text()
    description = text()
    map = text("Its kind.")
    turns = whole("How many it lasts, if it has an end.", allow_none=True)
    places = whole()
    units = whole()
    seats = texts()
    rules = texts()
    battles = text("`auto` or `table`, if it has the `battles` rule.", allow_none=True)


class BundledScenario(ScenarioOutline):
    name = text("What `POST /campaigns` knows it by.")


class BundledScenarios(Schema):
    items = many(BundledScenario)


class Fault(Schema):
    file = text(allow_none=True)
    line = whole(allow_none=True)
    text = text("All of it, with its place.")


class Findings(Schema):
    faults = many(Fault)
    warnings = many(Fault, metadata=about("Things that may be mistakes."))


class ScenarioCheck(Findings):
    scenario = fields.Nested(
        ScenarioOutline, required=True, allow_none=True, metadata=about("Null if it has faults.")
    )


class ScenarioData(Findings):
    data = fields.Dict(
        required=True,
        allow_none=True,
        metadata=about(
            "Null if it cannot be read. Every value is text, and the sheets that it names are read "
            "in. Places, sides and units are lists, each with its `name`."
        ),
    )


class ScenarioText(Schema):
    text = text("YAML.")
