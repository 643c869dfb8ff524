"""A scenario is read for an editor and written back, and loses nothing."""

import pytest

from campaign.scenario.library import bundled, bundled_names
from campaign.scenario.loader import load, load_text
from campaign.service.queries.scenarios import read_for_editing, write_edited
from tests.support.house_rules import without_lines
from tests.support.soak import IS_SOAK

SAMPLES = bundled_names() if IS_SOAK else ["tutorial", "columns", "little-wars"]
MINE = """\
# Top.
Title: Mine
map:
  places:
    # The river.
    Huy: {at: [1, 2]}  # A bridge.
    1812:
      at: [3, 4]  # An inn.
      tags: [inn]
  roads:
  # The old road.
  - [Huy, 1812]

sides: [Blue]
units: oob.csv  # From the club.
# The end.
"""


def edited(text, change):
    files = {"mine.yaml": text.encode(), "oob.csv": b"unit;men\nNo;12\n"}
    data = read_for_editing("mine.yaml", files)["data"]
    change(data)
    return write_edited(data, "mine.yaml", files)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_bundled_scenario_comes_back_the_same(name):
    path = bundled(name)
    files = {each.name: each.read_bytes() for each in path.parent.glob(f"{name}*")}
    data = read_for_editing(path.name, files)["data"]
    assert write_edited(data, path.name, files) == path.read_text(encoding="utf-8")
    afresh = load_text(write_edited(data, None, {})).scenario
    assert without_lines(afresh) == without_lines(load(path).scenario)


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda it: it.update(title="12.30"), "Title: Mine", "title: 12.30"),
        (lambda it: it["map"]["places"][1].update(tags=["mill"]), "[inn]", "[mill]"),
        (
            lambda it: it["map"]["places"][0].update(name="Hoy: null"),
            "Huy: {at: [1, 2]}  # A bridge.",
            '"Hoy: null": {at: [1, 2]}',
        ),
        (lambda it: it["map"]["roads"].append(["A", "~"]), "1812]\n", '1812]\n  - [A, "~"]\n'),
        (
            lambda it: it["units"][0].update(at="Huy"),
            " oob.csv  # From the club.",
            "\n  No: {strength: 12, at: Huy}",
        ),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_lines_that_change_are_rewritten(change, old, new, newline):
    assert edited(MINE.replace("\n", newline), change) == MINE.replace(old, new)


@pytest.mark.parametrize(
    "text",
    [
        "units:\n  A: &foot {side: Blue, at: Huy}\n  B: {<<: *foot}\n",
        '{"units": {"A": {"side": "Blue", "at": "Huy"},\n"B": {"side": "Blue", "at": "Huy"}}}',
        "units: {\n  A: {side: Blue, at: Huy},\n  B: {side: Blue, at: Huy}\n}\n",
    ],
)
def test_a_file_that_cannot_be_patched_is_written_afresh(text):
    expected = (
        "units:\n  A: {side: Blue, at: Spa}\n  B: {side: Blue, at: Huy}\nmap: {}\nsides: {}\n"
    )
    assert edited(text, lambda it: it["units"][0].update(at="Spa")) == expected


def test_a_repeated_key_is_a_fault_since_one_of_the_two_would_be_lost():
    found = read_for_editing("mine.yaml", {"mine.yaml": b"values:\n  cold: 1\n  cold: 2\n"})
    assert (found["data"], found["faults"][0]["line"]) == (None, 3)
