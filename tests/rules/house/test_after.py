"""When an `after` rule runs."""

from tests.support.games import assert_sound, events_of
from tests.support.house_rules import failures, game

BATTLE = {
    "orders": "turn 1 Blue\nmove Line to B\nturn 1 Red\nmove Foe to B",
    "units": "{Line: {side: Blue, at: A, strength: 1000}, Foe: {side: Red, at: C, strength: 900}}",
}


def _types(play, *wanted):
    return [line.type for line in play.lines if line.type in wanted]


def test_it_runs_before_the_next_event_and_reads_the_world_of_that_moment():
    text = """
        house-rules:
          Count: {after: unit.moved, do: 'tell(everyone, len(place.units))'}
    """
    play = game(text, **BATTLE)
    assert _types(play, "unit.moved", "house.announced") == ["unit.moved", "house.announced"] * 2
    assert [event.text for event in events_of(play, "house.announced")] == ["1", "2"]


def test_one_that_changes_strength_waits_for_the_step_to_end_and_keeps_its_roll(tmp_path):
    text = """
        house-rules:
          Stragglers: {after: unit.moved, roll: d6, do: 'unit.strength -= roll + dice("d6")'}
          Count: {after: unit.moved, do: 'tell(everyone, unit.strength)'}
    """
    play = game(text, dice=["stragglers=1,2,3,4"], **BATTLE)
    kinds = _types(play, "unit.moved", "house.attrition", "battle.opened")
    assert kinds == ["unit.moved"] * 2 + ["house.attrition"] * 2 + ["battle.opened"]
    assert [event.text for event in events_of(play, "house.announced")] == ["997", "893"]
    rolls = [it.faces for it in events_of(play, "dice.rolled") if it.purpose == "stragglers"]
    assert rolls == [(1,), (2,), (3,), (4,)]
    assert not failures(play)
    assert_sound(play, tmp_path)


def test_what_a_rule_sets_off_comes_after_all_of_its_own_changes():
    text = """
        house-rules:
          Pay: {at: end, for: units, do: unit.stats.pay = 1; unit.stats.bonus = 2}
          Audit: {after: house.stat-changed, do: 'tell(everyone, f"{unit} {unit.stats.bonus}")'}
    """
    told = [event.text for event in events_of(game(text), "house.announced")]
    assert told == ["Line 2", "Line 2", "Foe 2", "Foe 2"]
