"""Listing, loading, checking and editing the scenarios that a campaign can be started from."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from campaign.errors import BadInput, TooLarge
from campaign.kernel.state.scenario import Scenario
from campaign.scenario.editing.document import Document, read_document, with_lists
from campaign.scenario.editing.rewriting import rewritten, written
from campaign.scenario.faults import Faults
from campaign.scenario.library import bundled, bundled_names
from campaign.scenario.loader import Loaded, load, load_data, load_upload, read_upload
from campaign.scenario.nodes import Node
from campaign.scenario.readers.attachments import Attachments
from campaign.scenario.variants import with_options
from campaign.views.state import Json

Files = Mapping[str, bytes]

_PLACE = re.compile(r"(.+?): (?:line|row) (\d{1,9}): ")


@cache
def bundled_outlines() -> list[Json]:
    return [{"name": name} | outline(load(bundled(name)).scenario) for name in bundled_names()]


def outline(scenario: Scenario) -> Json:
    return {
        "title": scenario.title,
        "description": scenario.description.strip(),
        "map": scenario.map.kind,
        "turns": scenario.calendar.turns,
        "places": len(scenario.map.places),
        "units": len(scenario.units),
        "seats": [seat.name for seat in scenario.seats],
        "rules": list(scenario.rules),
        "battles": scenario.rules.get("battles", {}).get("mode"),
    }


def load_requested(scenario: str | Json, files: Files, rules: Json) -> Loaded:
    """A name is an uploaded file's or, with none, a bundled scenario's. It is never a path."""
    if files:
        loaded = load_upload(scenario, files)
    else:
        loaded = load(bundled(scenario)) if isinstance(scenario, str) else load_data(scenario)
    return loaded._replace(scenario=with_options(loaded.scenario, rules)) if rules else loaded


def check_requested(scenario: str | Json, files: Files, rules: Json) -> Json:
    try:
        loaded = load_requested(scenario, files, rules)
    except TooLarge:
        raise
    except BadInput as error:
        return {"scenario": None} | _findings(str(error), [])
    return {"scenario": outline(loaded.scenario)} | _findings("", loaded.warnings)


def read_for_editing(scenario: str | Json, files: Files) -> Json:
    faults = Faults()
    try:
        _, _, document = _open(scenario, files, faults)
    except TooLarge:
        raise
    except BadInput as error:
        return {"data": None} | _findings(str(error), [])
    return {"data": with_lists(document)} | _findings("", faults.warnings)


def write_edited(data: Json, original: str | None, files: Files) -> str:
    """As YAML, which is as like the uploaded `original` as it can be."""
    _, _, new = _open(data, files, Faults())
    if original and (text := rewritten(*_open(original, files, Faults()), new)):
        with suppress(BadInput):
            if _open(original, {**files, original: text.encode()}, Faults())[2] == new:
                return text
    return written(new)


def _open(scenario: str | Json, files: Files, faults: Faults) -> tuple[str, Node, Document]:
    text, root = read_upload(scenario, files, faults)
    return text, root, read_document(root, Attachments(files, len(text.encode()), faults), faults)


def _findings(faults: str, warnings: list[str]) -> Json:
    def placed(text: str) -> Json:
        place = _PLACE.match(text)
        return {"text": text, "file": place and place[1], "line": place and int(place[2])}

    return {"faults": [*map(placed, faults.splitlines())], "warnings": [*map(placed, warnings)]}
