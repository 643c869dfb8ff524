"""The docs are run, so that they stay true."""

import re
import shlex
from pathlib import Path

import pytest

from campaign.kernel.events import EVENT_TYPES
from campaign.rules import registry
from campaign.scenario.loader import load_text
from campaign.views.reports.rendering import as_text
from campaign.views.reports.report import report
from ops.manual import pages
from tests.support.factories import scenario
from tests.support.games import assert_sound, played

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_generated_pages_are_up_to_date():
    """If this fails, run `make docs`."""
    written = pages()
    assert {name: (DOCS / name).read_text(encoding="utf-8") for name in written} == written
    assert all(f"rules/{page.name}" in written for page in (DOCS / "rules").iterdir())


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_first_campaign(sutler, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.orders").write_text(blocks("umpires/first-campaign.md", "text")[0])
    runs = "".join(blocks("umpires/first-campaign.md", "console")).split("$ sutler ")[1:]
    assert len(runs) == 5
    for command, *lines in (run.splitlines() for run in runs):
        result = sutler(*shlex.split(command))
        assert result.exit_code == 0
        assert [line for line in lines if line not in result.stdout] == []


def test_the_example_scenario():
    scenario, warnings = load_text(blocks("umpires/scenarios.md", "yaml")[0])
    assert (len(scenario.units), warnings) == (2, [])


def test_the_example_rule(monkeypatch, tmp_path):
    code = {}
    exec(blocks("architecture.md", "python")[0], code)
    monkeypatch.setitem(EVENT_TYPES, "unit.frozen", EVENT_TYPES.pop("unit.frozen"))
    monkeypatch.setitem(registry.RULES, "winter", code["Winter"])
    # Listed first, it must still slow the pace that `marching` gives.
    monkeypatch.setattr(registry, "RULES", {"winter": code["Winter"]} | registry.RULES)
    game = scenario(units__Line__kind="cavalry", rules=["marching", "winter"])
    play = played(game, "turn 1 Blue\nmove Line to C", dice=["6"])
    line = play.game.world.units["Line"]
    assert (line.at, line.strength) == ("B", 23)
    assert "Line had a pace of 1 road: snow" in as_text(report(play.view("Blue")))
    assert_sound(play, tmp_path)
