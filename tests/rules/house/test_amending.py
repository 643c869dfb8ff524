"""The umpire changes house rules and values in a running campaign."""

import json

import pytest

from campaign.record.verify import verify
from campaign.rules.house.terms.values import values_json
from tests.support.games import assert_sound, events_of, save
from tests.support.house_rules import game, read_by, values

TOLL = """
    values: {toll: 10}
    house-rules:
      Wastage: {at: end, for: units, do: unit.strength -= toll}
"""


def _strength(play):
    return play.game.world.units["Line"].strength


def test_a_campaign_that_began_with_none_can_be_given_rules_and_values(tmp_path):
    orders = """
        turn 2 umpire
        set value pay to {infantry: 2.5}
        add house rule Pay: {order: 'pay {unit}', about: Troops are paid.}
        change house rule Pay: do: unit.stock.gold += pay[unit.kind]
        turn 2 Blue
        pay Line
    """
    play = game("", orders, turns=2)
    assert play.game.world.units["Line"].has("gold") == 2.5
    assert 'The umpire added the house rule "Pay": Troops are paid.' in read_by(play, "Red")
    assert values(play) == {"pay": {"infantry": 2.5}}
    assert_sound(play, tmp_path)


def test_a_rule_is_changed_key_by_key_and_then_dropped(tmp_path):
    orders = """
        turn 2 umpire
        set value toll to 20
        turn 3 umpire
        change house rule wastage: do: unit.strength -= min(toll, 5)
        turn 4 umpire
        drop house rule Wastage
        drop value toll
    """
    play = game(TOLL, orders, turns=4)
    assert (_strength(play), values(play)) == (1000 - 10 - 20 - 5, {})
    assert_sound(play, tmp_path)


def test_a_value_that_is_dropped_and_added_again_forgets_its_past():
    orders = "turn 1 umpire\nset value sky to grey\ndrop value sky\nadd value sky: blue."
    assert values(game("values: {sky: clear}", orders)) == {"sky": "blue"}


def test_all_are_told_of_a_secret_rule_but_not_its_name():
    keys = "secret: true, at: end, for: units, do: unit.strength -= 1"
    play = game("", f"turn 1 umpire\nadd house rule Plague: {keys}")
    assert _strength(play) == 999
    assert "added a secret house rule" in read_by(play, "Blue")
    assert "Plague" not in read_by(play, "Blue")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("drop value toll", 'house rule "Wastage": no name "toll"'),
        ("drop house rule Wastege", 'did you mean "Wastage"?'),
        ("add house rule wastage: {at: end, do: pass}", "there is already"),
        ("change house rule Wastage: {do: unit.strenght -= 1}", 'did you mean "strength"?'),
        ("change house rule Wastage: {for: }", 'this rule has no "unit"'),
        ("change house rule Wastage: {at: end", "cannot be read"),
        ("set value turn to 3", "another name"),
    ],
)
def test_an_amendment_that_would_leave_a_fault_is_refused(line, reason):
    play = game(TOLL, f"turn 1 umpire\n{line}")
    [refusal] = events_of(play, "order.refused")
    assert reason in refusal.reason
    assert _strength(play) == 990


def test_the_umpire_can_set_a_stat_that_only_a_house_rule_reads():
    rule = "house-rules: {Panic: {at: end, for: units, do: unit.strength -= unit.stats.fear}}"
    assert _strength(game(rule, "turn 1 umpire\nset Line fear to 3")) == 997


SKY = """
    values: {sky: clear, toll: 10, slowing: {clear: 1}}
    house-rules:
      Clouds: {at: end, if: turn == 1, do: 'sky = "storm"; toll = 20'}
"""


def _forked(sutler, tmp_path, *settings):
    save(game(SKY), path := tmp_path / "game.jsonl")
    options = [part for setting in settings for part in ("--set", setting)]
    return sutler("fork", path, "--turns", "2", "--json", *options)


def test_a_fork_can_set_values_even_those_that_a_rule_has_changed(sutler, tmp_path):
    done = _forked(sutler, tmp_path, "values.Sky=clear", "values.slowing={clear: 0.5}")
    assert json.loads(done.stdout)["values"] == {
        "sky": "clear",
        "slowing": {"clear": 0.5},
        "toll": 20,
    }


@pytest.mark.parametrize(
    ("setting", "fault"),
    [
        ("values.skye=rain", 'no value "skye"; did you mean "sky"?'),
        ("values.sky=[rain]", '"sky" is a list or a table, which cannot be changed'),
        ("house-rules.values={sky: rain}", 'set "values" here'),
    ],
)
def test_a_fork_refuses_a_value_that_will_not_do(sutler, tmp_path, setting, fault):
    assert fault in _forked(sutler, tmp_path, setting).stderr


@pytest.mark.parametrize(
    "keys",
    [
        'at: end, if: month in [11, 12], do: tell(everyone, f"Snow, {turn}: deep")',
        """at: end, if: '"a" in ["a"]', do: 'tell(everyone, "Snow, 1: deep")'""",
        """at: end, pick: turn, table: {1: 'tell(everyone, "Snow, 1: deep")', else: pass}, if: 1""",
    ],
)
def test_a_rule_on_one_line_needs_no_quoting(keys):
    play = game("", f"turn 1 umpire\nadd house rule Snow: {keys}")
    assert [event.text for event in events_of(play, "house.announced")] == ["Snow, 1: deep"]


def test_a_value_is_set_as_reports_word_it_and_no_is_false():
    text = """
        values: {at_peace: yes}
        house-rules: {War: {at: end, for: units, if: not at_peace, do: unit.strength -= 1}}
    """
    assert _strength(game(text, "turn 2 umpire\nset value at peace to no", turns=2)) == 999


def test_a_stat_that_one_unit_has_is_a_stat_for_the_others_too():
    units = "{Line: {side: Blue, at: A}, Guard: {side: Blue, at: A, stats: {elan: 5}}}"
    line = game("", "turn 1 umpire\nset Line elan to 3", units=units).game.world.units["Line"]
    assert (line.stats, line.stock) == ({"elan": 3}, {})


def test_a_rewind_takes_back_a_hosted_amendment_and_a_fork_sets_a_value(server, tmp_path):
    hosted = server.create(rules=["marching", "fog"], values={"toll": 1})
    hosted.resolve()
    rule = "add house rule Toll: at: end, for: sides, do: side.stock.gold += toll; toll += 1"
    assert hosted.rule(rule)["refused"] == []
    hosted.resolve()
    fork = hosted.call("Blue", "POST", "/forks", {"rules": {"values": {"toll": 50}}}).json
    forked = server.another_process().change(fork["id"], lambda it: values_json(it.world))
    assert (forked, hosted.get("Blue", "/state")["values"]) == ({"toll": 50}, {"toll": 3})
    hosted.rule("rewind turn 1")
    hosted.resolve()
    assert hosted.get("Blue", "/state")["values"] == {"toll": 1}
    assert verify(hosted.save(tmp_path / "game.jsonl")).rulings.verdict == "ok"


@pytest.mark.parametrize(
    "line", ["add house rule W{n}: at: end, do: pass", "set option marching.pace to {n}"]
)
def test_amendments_are_charged_to_the_budget_of_their_request(line):
    lines = "\n".join(line.format(n=n) for n in range(1, 200))
    play = game("", f"turn 1 umpire\n{lines}")
    assert 10 < len(events_of(play, "options.set")) < 120
    assert "past the limit of work" in events_of(play, "order.refused")[-1].reason


def test_a_comma_and_a_colon_within_text_begin_no_key():
    play = game(
        "", 'turn 1 umpire\nadd house rule Hail: do: tell(everyone, "Ho, all: hi"), at: end'
    )
    assert [event.text for event in events_of(play, "house.announced")] == ["Ho, all: hi"]
