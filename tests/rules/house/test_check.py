"""What `sutler check` says of house rules."""

import pytest

from campaign.scenario.faults import BadScenario
from campaign.scenario.loader import load_data
from tests.support.factories import ScenarioDataFactory
from tests.support.house_rules import faults, loaded


def _rule(body):
    return f"house-rules:\n  Test: {{{body}}}"


def _lines(line):
    return (
        f"house-rules:\n  Test:\n    at: end\n    for: units\n    do: |\n      pass\n      {line}"
    )


def test_every_fault_is_found_in_one_pass_with_its_line():
    found = faults("""
        house-rules:
          Typo: {at: end, for: units, do: unit.strenght -= 1}
          Escape:
            at: end
            for: units
            do: |

              import os
              unit.stock.x = unit.__class__
          Gap:
            at: start
            roll: d6
            table:
              1-3: pass
              5-6: pass
        rules: [marchin]
    """)
    assert found == [
        'line 2: house rule "Typo": a unit has no "strenght"; did you mean "strength"?',
        'line 8: house rule "Escape": nothing can be imported',
        'line 9: house rule "Escape": "__class__" is not part of the language of house rules',
        'line 15: house rule "Gap": the table has a gap: no row for 4; '
        'if nothing happens then, add the row "4: pass"',
        'line 16: no rule "marchin"; did you mean "marching"?',
    ]


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("unit.strength =- 100", 'write "-=" to change it'),
        ("unit.strength -= 1,500", "write figures like 1000 and 0.9"),
        ("unit.strength -= max(0, 1,000)", "write figures like 1000 and 0.9"),
        ("unit.strength -= 2 \u00d7 3", "write sums with + - * /"),
        ("unit.strength -= 1 unit.stats.x += 1", "each line below it"),
        ("unit.stock.siege guns += 1", 'stock["siege guns"]'),
        ("units.strength -= 1", "take each in turn"),
        ("if unit.kind == 'foot' or 'horse': pass", "write unit.kind in [..., ...]"),
        ("if place.tags == 'city': pass", 'write "city" in place.tags'),
        ("if month == 'March': pass", "write 1 for January"),
        ("if month == March: pass", "write 3 for March"),
        ("if unit.side == Blue: pass", 'as in "Blue"'),
        ("if unit.moved == yes: pass", 'did you mean "true"?'),
        ("tell(unit, '{unit} is lost')", "write f before the quotation mark"),
        ("tell(unit, 'Lost ' + unit.strength)", "only text can be added to text"),
        ("tell(all, 'Rain')", 'did you mean "everyone"?'),
        ("mark('sick', unit)", "write it as mark(what, status)"),
        ("unit.strength -= dice('d6+1')", 'dice("d6") + 1'),
        ("strength -= 1", 'did you mean "unit.strength"?'),
        ("unit.morale -= 1", "write stats.morale or stock.morale"),
        ("unit.side.stock.gold += 1", "write sides[unit.side].stock"),
        ("unit.strength - 1", "this line changes nothing"),
        ("unit.strength == 1", "write one ="),
        ("unit.strength -= 10%", "write * 10 / 100"),
        ("unit.strength -= 2d6", 'dice("2d6")'),
        ("unit.strength -= roll", 'a key like "roll: d6"'),
        ("unit.strength -= 2 ** 3", "multiply instead"),
        ("unit.place = places['A']", "use move(unit, place)"),
        ("place.stats.yield = 3", 'like stats["yield"]'),
        ("unit.full = 3", "unit.full cannot be set"),
        ("turn = 3", "belongs to the game"),
        ("if unit.strength = 1: pass", "compare with =="),
        ("if unit.moved", "end this line with a colon"),
        ("if unit.moved AND turn: pass", "small letters"),
        ("tell(unit, \u201cHalt\u201d)", "straight quotation marks"),
        ("tell(unit, 'Halt'", "a bracket has no partner"),
        ("tell(unit)", "write it as tell(whom, text)"),
        ("tel(unit, 'x')", 'did you mean "tell"?'),
        ("mark(unit, shaken)", "put text in quotation marks"),
        ("  pass", "indent"),
        ("while turn: pass", 'there is no "while"'),
        ("win('Bleu')", 'no side "Bleu"; did you mean "Blue"?'),
        ("x = " + "-" * 200 + "1", "past the limit of 60 levels"),
    ],
)
def test_a_slip_is_given_its_likely_cure(line, cure):
    [fault] = faults(_lines(line))
    assert fault.startswith("line 7: ")
    assert cure in fault


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("at: atrition, do: pass", 'no moment "atrition"; did you mean "attrition"?'),
        ("after: unit.move, do: pass", 'no event "unit.move"; did you mean "unit.moved"?'),
        ("after: turn.ended, do: pass", 'write "at: start" or "at: end"'),
        ("after: unit.moved, if: event.too, do: pass", 'did you mean "to"?'),
        ("modify: sped, to: value", 'no figure "sped"; did you mean "speed"?'),
        ("modify: pace, to: dice('d6')", "dice cannot be used here"),
        ("modify: pace, to: value, roll: d6", 'a rule with "modify" cannot have "roll"'),
        ("modify: pace, to: +1", "write value +1"),
        ("modify: pace, to: pace + 1", 'did you mean "value"?'),
        ("after: battle, do: pass", "battle.opened, battle.resolved"),
        ("after: movement, do: pass", 'write "at: movement"'),
        ("at: end, roll: d6, if: roll > 4, do: pass", 'test the roll in "do"'),
        ("modify: pace", 'needs "to"'),
        ("forbid: mvoe, because: x", 'no order "mvoe" in this campaign; did you mean "move"?'),
        ("do: pass", "say when this rule applies"),
        ("at: end", "this rule does nothing"),
        ("at: end, do: unit.strength = 1", 'gets one from "for: units"'),
        ("at: end, if: win('Blue'), do: pass", "win cannot be used here"),
        ("at: end, roll: d6+1, do: pass", '"pick: roll + 1"'),
        ("at: end, roll: d6, table: {1-4: pass, 4-6: pass}", "rows 1-4 and 4-6 overlap"),
        ("at: end, roll: 2d6, table: {2-11: pass}", "no row for 12"),
        ("at: end, table: {1: pass}", 'needs "roll" or "pick"'),
        ("order: 'hold {unit}', do: pass", 'clashes with the built-in order "hold"'),
        ("order: 'rest {units}', do: pass", 'no slot "{units}"; did you mean "unit"?'),
        ("at: end, do: pass, wen: x", 'has no key "wen"'),
    ],
)
def test_a_faulty_rule(body, message):
    [fault] = faults(_rule(body))
    assert fault.startswith("line 2: ")
    assert message in fault


def test_a_moment_that_the_game_lacks_is_refused():
    table = {"map": "{kind: table}", "units": "{}", "rules": "[fog]"}
    assert 'has no moment "battles"' in faults(_rule("at: battles, do: pass"), **table)[0]


def test_a_date_needs_a_calendar_with_a_start():
    [fault] = faults(_rule("at: end, if: month > 3, do: pass"), calendar="{turn: 1 day}")
    assert "give the calendar a start" in fault


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("values: {river level: 3}", 'one word, such as "river_level"'),
        ("values: {turn: 3}", "give the value another name"),
        ("values: {odds: [1]}\n" + _rule("at: end, do: odds = 1"), "cannot be changed"),
        (_lines("\n      ".join(["pass"] * 200)), "past the limit of 200 lines"),
        (_lines(f"tell(unit, '{'x' * 10_000}')"), "past the limit of 10,000 characters"),
        ("house-rules:" + "".join(f"\n  R{n}: {{}}" for n in range(501)), "limit of 500 house"),
        ("rules: {house-rules: {values: {a: '1'}}}", 'not under "rules"'),
    ],
    ids=range(7),
)
def test_a_faulty_section(text, message):
    [fault] = faults(text)
    assert message in fault


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("unit.strength -= unit.stock.grain", "stock.grain is read, but never written or given"),
        ("unit.stock.grain = 5; unit.stock.grian -= 1", 'did you mean "grain"?'),
        ("transfer('grain', 5, place, unit)", "stock.grain is read, but never written or given"),
        ("unit.stats.morale = unit.stats.moral", 'did you mean "morale"?'),
        ("unit.stats.morale = unit.stock.morale", "did you mean stats.morale?"),
        ("wether = 'rain'", '"wether" is set and never read; did you mean "weather"?'),
        ("if 'citty' in place.tags: pass", 'nothing has the tag "citty"; did you mean "city"?'),
        ("move(unit, 'Z')", 'no place "Z"'),
    ],
)
def test_what_is_likely_a_slip_is_warned_of(line, warning):
    [found] = loaded(_lines(line), values="{weather: clear}").warnings
    assert "line 7: " in found
    assert warning in found


def test_a_figure_that_nothing_asks_for_is_warned_of():
    [found] = loaded(_rule("modify: sight, to: 2")).warnings
    assert 'without the rule "fog"' in found


def test_a_scenario_sent_as_data_is_given_the_path_and_the_line_within_it():
    data = ScenarioDataFactory() | {"house-rules": {"Test": {"at": "end", "do": "pass\nimport os"}}}
    with pytest.raises(BadScenario, match=r"scenario\.house-rules\.Test\.do: line 2: "):
        load_data(data)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("tell('You are lost', unit)", 'there is no "You are lost" to tell'),
        ("if place.terrain == 'forrest': pass", 'nothing has the terrain "forrest"'),
    ],
)
def test_a_word_that_means_nothing_in_the_scenario_draws_a_warning(line, warning):
    [found] = loaded(_lines(line)).warnings
    assert warning in found


@pytest.mark.parametrize("condition", ["!unit.moved", "! unit.moved"])
def test_an_exclamation_mark_is_not_dropped_as_a_yaml_tag(condition):
    [fault] = faults(f"{_lines('pass')}\n    if: {condition}")
    assert 'write "and", "or" and "not" as words' in fault
