"""What seats can learn of house rules, and what they cannot."""

import pytest

from campaign.kernel.codec import encode
from campaign.record.forks import fork_of
from campaign.views.events import shown_event
from campaign.views.state import state
from tests.support.games import assert_sound, events_of
from tests.support.house_rules import game, read_by

SECRETS = """
    house-rules:
      Plague of Zanzibar:
        secret: true
        about: Zanzibar strikes.
        at: attrition
        for: units
        roll: d6
        do: unit.strength -= roll  # zanzibar
      Zanzibar mud: {secret: true, modify: pace, to: value + 1}
      Zanzibar mutiny:
        secret: true
        forbid: move
        if: destination == "D" or unit == "zanzibar"
        because: the men will not go
      Zanzibar agents:
        secret: true
        order: spy on {place}
        require: {if: 'place not in ["A", "zanzibar"]', else: that is your own}
        do: tell(side, len(place.units) + len("zanzibar"))
"""


def _everything(play, reader):
    view = play.view(reader)
    events = [shown_event(entry, reader, []) for entry in view.entries]
    fetched = [read_by(play, reader), state(view), events, view.world.scenario]
    if reader != "spectator":
        fetched.append(fork_of(play.game.campaign, reader))
    return encode([each if isinstance(each, str) else repr(each) for each in fetched]).decode()


@pytest.mark.parametrize("rules", ["[marching, fog]", "[marching]"])
def test_a_secret_rule_acts_and_its_name_and_text_reach_no_seat(rules, tmp_path):
    play = game(
        SECRETS,
        "turn 1 Blue\nmove Line to D\nmove Line to E\nspy on A\nspy on E",
        dice=["4"],
        rules=rules,
    )
    reasons = [event.reason for event in events_of(play, "order.refused")]
    assert reasons == ["the men will not go", "that is your own"]
    assert play.game.world.units["Line"].at == "C"
    assert " lost 4." in read_by(play, "Blue")
    assert [event.text for event in events_of(play, "house.told")] == ["9"]
    assert "Plague of Zanzibar" in read_by(play, "umpire")
    for reader in ("Blue", "Red", "spectator"):
        assert "zanzibar" not in _everything(play, reader).lower()
    assert_sound(play, tmp_path)


def test_a_requirement_goes_by_what_the_writer_knows_and_the_rule_by_the_truth():
    text = """
        house-rules:
          Raid:
            order: raid {place}
            require: {if: not place.units, else: it is guarded}
            do: tell(side, f"{len(place.units)} there")
    """
    play = game(text, "turn 1 Blue\nraid E\nraid A", rules="[fog]")
    assert [event.text for event in events_of(play, "order.refused")] == ["raid A"]
    assert "1 there" in read_by(play, "Blue")


def test_a_roll_that_comes_to_nothing_does_not_betray_the_enemy():
    text = """
        house-rules:
          Alarm:
            at: end
            for: units
            if: any(hostile(unit, other) for other in near(unit, 3))
            roll: d6
            table: {1-5: pass, 6: 'tell(unit, "Alarm!")'}
    """
    units = "{{Line: {{side: Blue, at: A}}, Foe: {{side: Red, at: {}}}}}"
    plays = [game(text, dice=["1"], rules="[fog]", units=units.format(at)) for at in "DE"]
    near, far = ([entry.event.TYPE for entry in play.view("Blue").entries] for play in plays)
    assert [len(events_of(play, "dice.rolled")) for play in plays] == [2, 0]
    assert near == far


def test_stock_taken_from_the_enemy_names_neither_to_the_other():
    text = """
        house-rules:
          Theft: {at: end, do: 'transfer("gold", 3, units["Foe"], units["Line"])'}
        units: {Line: {side: Blue, at: A}, Foe: {side: Red, at: E, stock: {gold: 5}}}
    """
    play = game(text, rules="[fog]")
    assert "Line gained 3 gold" in read_by(play, "Blue")
    assert "Foe" not in _everything(play, "Blue").replace('units[\\"Foe\\"]', "")
    assert "Line" not in read_by(play, "Red")


def test_where_a_rule_stands_in_the_file_tells_a_seat_nothing():
    rule = "house-rules: {Wastage: {at: end, for: units, do: unit.strength -= 1}}"
    plays = [game("# A hidden army\n" * lines + rule, rules="[fog]") for lines in (0, 3)]
    one, other = (play.view("Blue").world.scenario for play in plays)
    assert one == other


def test_a_rule_can_tell_the_umpire_alone():
    play = game("""house-rules: {Note: {at: end, do: 'tell(umpire, "Ice " + "forms")'}}""")
    assert ["Ice forms" in read_by(play, it) for it in ("umpire", "Blue")] == [True, False]


def test_those_in_a_place_know_what_a_rule_did_to_it_as_the_turn_ended():
    lines = "place.stats.unrest += 1; place.stock.grain += 2"
    play = game(f"house-rules: {{Riots: {{at: end, for: places, do: {lines}}}}}", rules="[fog]")
    known = [state(play.view("Blue"))["places"][name] for name in "AE"]
    assert [(it["stats"], it["stock"]) for it in known] == [({"unrest": 1}, {"grain": 2}), ({}, {})]
