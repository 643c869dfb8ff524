"""Every example in docs/umpires/house-rules.md is played, and does what the page says."""

import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from campaign.scenario.json_schema import json_schema
from campaign.views.state import state
from tests.support.games import events_of
from tests.support.house_rules import failures, game, loaded, read_by, values

PAGE = (Path(__file__).parents[3] / "docs/umpires/house-rules.md").read_text(encoding="utf-8")
EXAMPLES = {
    re.search(r"house-rules:\n  (.+):", block)[1]: block
    for block in re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
}
SETTING = {
    "map": """
      places:
        A: {stats: {value: 3}, stock: {grain: 70}}
        B: {stats: {value: 2}, holder: Blue}
        C: {tags: [city]}
        D:
      roads: [{through: [A, B, C, D], miles: 24}]""",
    "sides": "{Blue: {stock: {gold: 10}}, Red: {}}",
    "units": """
      Line: {side: Blue, at: A, strength: 1000, full: 1050}
      Guns: {side: Blue, at: A, kind: artillery, strength: 10}
      Foe: {side: Red, at: C, strength: 500}""",
    "rules": "[forced-march, battles]",
}


def _play(example, orders="", turns=1, dice=(), **sections):
    play = game(EXAMPLES[example], orders, turns, dice, **SETTING | sections)
    assert not failures(play)
    return play


def _unit(play, name="Line"):
    return state(play.view())["units"][name]


def _refusals(play):
    return [event.reason for event in events_of(play, "order.refused")]


def test_each_example_has_a_test():
    tested = set(re.findall(r'_play\(\s*"(.+?)"', Path(__file__).read_text(encoding="utf-8")))
    assert tested >= EXAMPLES.keys()


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_fits_the_schema_and_draws_no_warning(example):
    by_the_mile = {"rules": "{marching: {speed: 12}, forced-march: {}, battles: {}}"}
    assert loaded(EXAMPLES[example], **SETTING | by_the_mile).warnings == []
    section = yaml.safe_load(EXAMPLES[example])["house-rules"]
    for rule in section.values():
        rule["table"] = {str(row): lines for row, lines in rule.get("table", {}).items()}
    jsonschema.validate(section, json_schema()["properties"]["house-rules"])


def test_the_schema_refuses_an_unknown_moment():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"X": {"at": "dawn"}}, json_schema()["properties"]["house-rules"])


def test_wastage():
    assert "Line lost 10 (Wastage)" in read_by(_play("Wastage"), "Blue")


def test_frost():
    play = _play("Frost", dice=["frost=6"])
    assert (_unit(play)["strength"], _unit(play, "Foe")["strength"]) == (940, 500)
    assert "troops outside a city lose" in read_by(_play("Frost", turns=0), "Red")


def test_weather_slows_a_march_of_12_miles_to_9_and_then_to_6():
    march = {"orders": "turn 1 Blue\nmove Line to B", "rules": "{marching: {speed: 12}}"}
    assert _unit(_play("Weather", turns=1, dice=["4,6"], **march))["at"]["miles"] == 9
    play = _play("Weather", turns=2, dice=["4,6"], **march)
    assert _unit(play)["at"]["miles"] == 15
    assert state(play.view("Red"))["values"]["weather"] == "storm"
    assert all("A storm breaks." in read_by(play, reader) for reader in ("Blue", "Red", "umpire"))
    assert "Mud" in read_by(play, "Blue")


def test_seasons():
    play = _play("Seasons", "turn 2 Blue\nmove Guns to B\nmove Line to B", turns=2)
    assert values(play) == {"season": "winter"}
    assert _refusals(play) == ["guns cannot be moved in winter"]


def test_disease():
    play = _play("Camp fever", turns=2, dice=["camp-fever=5", "sick-list=1,1,5,1"])
    assert (_unit(play)["strength"], _unit(play)["status"]) == (902, [])  # 50, and then 47.5
    assert _unit(play, "Guns")["status"] == ["sick"]
    assert _unit(play, "Foe")["strength"] == 500


def test_morale():
    play = _play("Battle morale", "turn 1 Blue\nmove Line to C", turns=2, dice=["6"])
    assert (_unit(play)["stats"], _unit(play, "Foe")["stats"]) == ({"morale": 1}, {"morale": -1})


def test_fatigue():
    orders = "turn 1 Blue\nforce march Line to C\nturn 2 Blue\nforce march Line to A"
    play = _play("Tiring", orders, turns=2, rules="[forced-march]")
    assert _refusals(play) == ["the men are worn out"]
    assert _unit(play)["stats"] == {"fatigue": 0}


def test_income():
    assert _play("Taxes", turns=2).game.world.sides["Blue"].has("gold") == 10 + 5 + 5


def test_recruiting():
    orders = (
        "turn 1 Blue\nrecruit 600 at B\nrecruit 600 at A\nrecruit 1 at C\nrequisition with Line"
    )
    play = _play("Recruit", orders)
    assert _unit(play, "B Volunteers")["strength"] == 600
    assert _refusals(play) == ["you cannot pay", "you do not hold it"]
    assert _unit(play)["stock"] == {"grain": 50}


def test_random_events():
    play = _play("Fortunes of war", turns=2, dice=["1,2,20,2"])
    assert (play.game.world.sides["Blue"].has("gold"), _unit(play)["strength"]) == (5, 1050)


def test_spies():
    play = _play("Spies", "turn 1 Blue\nsend a spy to C", dice=["3"], rules="[fog]")
    assert "Your spy counted 1000 men at C." in read_by(play, "Blue")
    assert "spy" not in read_by(play, "Red")


def test_the_umpires_phrases():
    lines = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    orders = [
        "turn 1 umpire",
        *lines[:-1],
        "turn 1 Blue",
        "move Line to B",
        "turn 2 umpire",
        lines[-1],
    ]
    play = game("", "\n".join(orders), turns=2)
    assert (_refusals(play), values(play)) == ([], {"weather": "rain"})
    assert (_unit(play)["strength"], _unit(play)["status"]) == (995, ["footsore"])
