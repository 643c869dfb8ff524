"""Small campaigns with house rules."""

from textwrap import dedent

import pytest
from msgspec import structs

from campaign.rules.house.terms.values import values_json
from campaign.scenario.faults import BadScenario
from campaign.scenario.loader import load_text
from campaign.views.reports.rendering import as_text
from campaign.views.reports.report import report
from tests.support.games import events_of, played

SECTIONS = {
    "calendar": "{start: 1812-11-02, turn: 1 day}",
    "map": "{places: {A: {}, B: {}, C: {tags: [city]}, D: {}, E: {}}, roads: [[A, B, C, D, E]]}",
    "sides": "[Blue, Red]",
    "units": "{Line: {side: Blue, at: A, strength: 1000}, Foe: {side: Red, at: E, strength: 500}}",
    "rules": "[marching, battles]",
}


def loaded(text, **sections):
    """`text` comes first, so that its lines are the file's. It may replace a whole section."""
    text = dedent(text).lstrip("\n")
    rest = {key: it for key, it in (SECTIONS | sections).items() if f"\n{key}:" not in f"\n{text}"}
    return load_text(text + "".join(f"\n{key}: {it}" for key, it in rest.items()))


def faults(text, **sections):
    with pytest.raises(BadScenario) as raised:
        loaded(text, **sections)
    return [fault.removeprefix("scenario: ") for fault in raised.value.faults]


def game(text, orders="", turns=1, dice=(), **sections):
    return played(loaded(text, **sections).scenario, dedent(orders), turns, dice=dice)


def doing(lines, **sections):
    """A turn in which one rule runs once."""
    body = "".join(f"\n      {line}" for line in dedent(lines).strip().splitlines())
    return game(f"house-rules:\n  Test:\n    at: end\n    do: |{body}", **sections)


def failures(play):
    return [event.tell() for event in events_of(play, "house.failed")]


def read_by(play, reader):
    return " ".join(as_text(report(play.view(reader))).split())


def values(play):
    return values_json(play.game.world)


def without_lines(scenario):
    """As it would be stored if it had come from no file."""
    if not (options := scenario.rules.get("house-rules")):
        return scenario
    rules = [rule | {"lines": []} for rule in options["rules"]]
    return structs.replace(
        scenario, rules=scenario.rules | {"house-rules": options | {"rules": rules}}
    )
