"""`sutler forecast`, against odds that can be worked out by hand."""

import json
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.scenario.loader import load
from campaign.service.forecasting.processes import in_batches
from campaign.service.forecasting.unrecorded import UnrecordedGame
from campaign.service.offline.play import Play
from campaign.views.forecast.spread import Spread
from campaign.views.forecast.wording import share
from tests.support.factories import ScenarioDataFactory, UnitFactory

LONE = {
    "map": {"places": ["Outpost"], "roads": []},
    "units": {"Battalion": UnitFactory(at="Outpost")},
    "markers": [],
}
EXACT = {15: 1, 16: 3, 17: 6, 18: 7, 19: 6, 20: 3, 21: 1}
"""In 27ths. Each of three turns costs 1, 2 or 3 of 24, alike: the terms of (x + x^2 + x^3)^3."""

MEETING = {
    "rules": ["marching", "battles"],
    "units__Jagers__at": "B",
    "units__Jagers__strength": 24,
    "units__Line__stock": {"ale": 3},
}
ATTACK = "turn 1 Blue\nmove Line to B\nturn 2 Blue\ntransfer 1 ale from Line to B"


@pytest.fixture
def files(tmp_path):
    def write(orders="", **changes):
        (tmp_path / "game.json").write_text(json.dumps(ScenarioDataFactory(**changes)))
        (tmp_path / "plan.orders").write_text(orders)
        return tmp_path / "game.json", "--orders", tmp_path / "plan.orders"

    return write


@pytest.fixture
def forecast(sutler):
    def run(*words):
        result = sutler("forecast", *words, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


def test_a_lone_battalion_that_is_cut_off_matches_the_exact_distribution(files, forecast):
    found = forecast(*files(**LONE), "--turns", 3, "--runs", runs := 1350)
    battalion = found["units"]["Battalion"]
    counts = {int(strength): n for strength, n in battalion["strengths"].items()}
    assert (found["runs"], counts.keys()) == (runs, EXACT.keys())
    expected = {strength: Fraction(runs * ways, 27) for strength, ways in EXACT.items()}
    chi_square = sum((counts[each] - due) ** 2 / due for each, due in expected.items())
    assert chi_square < 12.59  # With 6 degrees of freedom, fair dice stay below it 19 times in 20.
    spread, error = battalion["strength"], (2 / runs) ** 0.5  # Each turn adds 2/3 to the variance.
    assert spread["mean"] == pytest.approx(18, abs=2 * error)
    assert spread["error"] == pytest.approx(error, rel=0.05)
    assert [spread[each] for each in ("min", "p25", "median", "p75", "max")] == [15, 17, 18, 19, 21]
    assert battalion["status"] == {"out-of-supply": runs}
    stages = found["sides"]["Blue"]["turns"]
    assert [(it["strength"]["min"], it["strength"]["max"]) for it in stages] == [
        (24 - 3 * turn, 24 - turn) for turn in range(4)
    ]
    assert stages[-1]["unsupplied"] == spread


def test_each_run_is_the_game_that_play_gives_with_its_seed(files, forecast, sutler):
    plan = *files(ATTACK, **MEETING), "--turns", 3
    states = [
        json.loads(sutler("play", *plan, "--seed", f"oak/{n}", "--json").stdout)
        for n in range(1, 13)
    ]
    found = forecast(*plan, "--runs", 12, "--seed", "oak", "--processes", 1)
    for name, unit in found["units"].items():
        played = [state["units"][name] for state in states]
        assert unit["strengths"] == Counter(str(each["strength"]) for each in played)
        assert {it["at"]: it["runs"] for it in unit["at"]} == Counter(it["at"] for it in played)
    assert found["places"]["B"] == Counter(state["places"]["B"]["holder"] for state in states)
    assert len(found["places"]["B"]) == 2
    ale = [state["units"]["Line"]["stock"]["ale"] for state in states]
    assert found["units"]["Line"]["stock"]["ale"]["mean"] == pytest.approx(sum(ale) / 12)
    refused = Counter(each["order"] for state in states for each in state["refused"])
    assert {each["order"]: each["runs"] for each in found["refused"]} == refused != {}


def test_the_number_of_processes_changes_nothing(files, sutler):
    plan = "forecast", *files(**MEETING), "--bots", "--turns", 3, "--runs", 9, "--json"
    assert sutler(*plan, "--processes", 1).stdout == sutler(*plan, "--processes", 2).stdout != ""


def test_outcomes_are_counted_and_a_run_that_ends_early_stays_as_it_was(files, forecast):
    plan = files("turn 2 umpire\nend the campaign: winner Red", calendar={"turns": 4})
    found = forecast(*plan, "--turns", 9, "--runs", 2, "--processes", 1)
    assert found["outcomes"] == {"won": {"Red": 2}, "drawn": 0, "waiting": 0, "undecided": 0}
    assert [stage["turn"] for stage in found["sides"]["Red"]["turns"]] == [0, 1, 2, 3, 4]
    assert forecast(*files(calendar={"turns": 1}), "--bots", "--runs", 1)["outcomes"]["drawn"] == 1


def test_a_table_battle_stops_a_run_and_is_warned_of(files, sutler):
    plan = files(ATTACK, **MEETING | {"rules": {"marching": {}, "battles": {"mode": "table"}}})
    result = sutler("forecast", *plan, "--runs", 1)
    assert "Waits for the table: 100%" in result.stdout
    assert "100% of the runs stopped at a table battle" in result.stderr


def test_names_stay_text_in_the_chart(files, sutler, tmp_path):
    units = {"<b>Line & Co": UnitFactory(at="Outpost")}
    plan = *files(**LONE | {"units": units}), "--turns", 2, "--runs", 9, "--processes", 1
    sutler("forecast", *plan, "--chart", chart := tmp_path / "chart.svg")
    words = [each.text for each in ElementTree.parse(chart).iterfind(".//{*}text")]
    assert {"<b>Line & Co", "Strength out of supply", "Undecided 100%"} <= set(words)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "give --turns"),
        (["--turns", 1001], "1000"),
        (["--turns", 1, "--runs", 0], "--runs"),
        (["--turns", 1, "--chart", "."], "directory"),
    ],
)
def test_bad_input_is_named(sutler, words, complaint):
    result = sutler("forecast", "tutorial", *words)
    assert (result.exit_code, complaint in result.stderr) == (2, True)


def test_a_spread():
    """Of 1, 1, 1 and 5 the sample variance is 4, so the error of the mean is 1."""
    assert Spread.of({5: 1, 1: 3}) == Spread(2, 1, 1, 1, 1, 1, 1, 5, 5)


def test_a_share_never_rounds_to_a_certainty():
    shares = [share(runs, 1000) for runs in (0, 1, 500, 999, 1000)]
    assert shares == ["0%", "under 1%", "50%", "over 99%", "100%"]


@given(st.integers(1, 2000), st.integers(1, 100))
def test_batches_hold_each_run_once(runs, most):
    batches = in_batches(runs, most)
    assert [number for batch in batches for number in batch] == list(range(1, runs + 1))
    assert all(batches)
    assert len(batches) <= most


@pytest.mark.parametrize("name", ["tutorial", "harfleur-1415", "columns", "channel-1898"])
def test_a_game_that_is_not_written_down_comes_out_the_same(name):
    class Unrecorded(Play):
        def _begin(self, name, dice):
            return UnrecordedGame.create(name, self.scenario, dice, self._keep)

    plays = [kind(load(name).scenario, bots=True) for kind in (Play, Unrecorded)]
    assert [list(play.turns(2)) for play in plays] == [[1, 2], [1, 2]]
    assert plays[0].game.world == plays[1].game.world
