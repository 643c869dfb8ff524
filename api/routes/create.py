"""Choosing, checking and editing a scenario, and starting a campaign."""

from flask import request

from api.auth import host, require_admin
from api.blueprint import Blueprint
from api.schemas.campaigns import Founded
from api.schemas.scenarios import (
    BundledScenarios,
    NewCampaign,
    ScenarioCheck,
    ScenarioData,
    ScenarioText,
    ScenarioToCheck,
    ScenarioToRead,
    ScenarioToWrite,
)
from campaign.errors import TooLarge
from campaign.scenario import limits
from campaign.service.commands.create import CreatedCampaign, create_campaign
from campaign.service.queries import scenarios
from campaign.text.decoding import MEGABYTE
from campaign.views.state import Json

_LARGEST_UPLOAD = 50 * MEGABYTE
"""Room for a scenario and its picture at their limits, in Base64."""

blueprint = Blueprint("admin", __name__, url_prefix="/v1", description="For the admin token")


def _admit() -> None:
    require_admin()
    request.max_content_length = _LARGEST_UPLOAD
    if (request.content_length or 0) > _LARGEST_UPLOAD:
        raise TooLarge("the request is past the limit of 16 MB, and 20 MB more for a picture")


blueprint.before_request(_admit)


@blueprint.route("/scenarios")
@blueprint.operation("listScenarios")
@blueprint.response(200, BundledScenarios)
def list_scenarios() -> Json:
    """The bundled scenarios"""
    return {"items": scenarios.bundled_outlines()}


@blueprint.route("/scenarios/check", methods=["POST"])
@blueprint.operation("checkScenario", 400, 413)
@blueprint.arguments(ScenarioToCheck)
@blueprint.response(200, ScenarioCheck)
def check_scenario(body: Json) -> Json:
    """Find a scenario's faults

    It is given as `POST /campaigns` takes it. Nothing is stored.
    """
    _check_size(body)
    return scenarios.check_requested(body["scenario"], body["files"], body["rules"])


@blueprint.route("/scenarios/read", methods=["POST"])
@blueprint.operation("readScenario", 400, 413)
@blueprint.arguments(ScenarioToRead)
@blueprint.response(200, ScenarioData)
def read_scenario(body: Json) -> Json:
    """A scenario as data, for an editor

    It need not be whole: `{"units": "oob.xlsx"}` gives the units in that workbook.
    """
    _check_size(body)
    return scenarios.read_for_editing(body["scenario"], body["files"])


@blueprint.route("/scenarios/write", methods=["POST"])
@blueprint.operation("writeScenario", 400, 413)
@blueprint.arguments(ScenarioToWrite)
@blueprint.response(200, ScenarioText)
def write_scenario(body: Json) -> Json:
    """An editor's data as a scenario file"""
    _check_size(body)
    return {"text": scenarios.write_edited(body["data"], body["original"], body["files"])}


@blueprint.route("/campaigns", methods=["POST"])
@blueprint.operation("createCampaign", 400, 413)
@blueprint.arguments(NewCampaign)
@blueprint.response(201, Founded)
def create(body: Json) -> tuple[Json, dict[str, str]]:
    """Start a campaign"""
    _check_size(body)
    loaded = scenarios.load_requested(body["scenario"], body["files"], body["rules"])
    created = create_campaign(
        host(), loaded.scenario, body["schedule"], body["players"], loaded.picture
    )
    return announce(created, loaded.warnings)


def announce(created: CreatedCampaign, warnings: list[str]) -> tuple[Json, dict[str, str]]:
    """The reply for a new campaign."""
    tokens = {"umpire": created.umpire_token, "seats": created.seat_tokens}
    location = {"Location": f"{request.script_root}/v1/campaigns/{created.id}"}
    return {"id": created.id, "tokens": tokens, "warnings": warnings}, location


def _check_size(body: Json) -> None:
    """What is not in its files counts toward the scenario's own limit."""
    in_files = sum(len(data) for data in body["files"].values()) * 4 // 3
    limits.check_size(len(request.get_data()) - in_files, 0, "the request")
