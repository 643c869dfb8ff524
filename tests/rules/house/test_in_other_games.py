"""House rules in every family of game, and through the front ends."""

import pytest
from msgspec import structs

from campaign.scenario.library import bundled_names
from campaign.scenario.loader import load
from campaign.service.offline.play import Play
from campaign.views.planning.choices import choices
from tests.support.games import assert_sound, events_of
from tests.support.house_rules import failures, game, loaded
from tests.support.soak import IS_SOAK

UPHEAVAL = """
    house-rules:
      Lightning:
        after: dice.rolled
        if: event.purpose != "lightning" and units
        roll: d20
        do: |
          victim = units[dice("d100") % len(units)]
          other = units[dice("d100") % len(units)]
        table:
          1: victim.strength = 0
          2: victim.strength -= victim.strength / 2
          3: move(victim, other)
          4: add_unit("Levy", victim, victim.kind, victim, 1)
          5: remove_unit(victim)
          6: move(victim, other, 6)
          else: pass
      Omens: {at: start, for: sides, roll: d6, do: side.stock.omens += roll}
      Tiring: {after: unit.moved, roll: d6, do: unit.stats.fatigue += 1}
"""


@pytest.mark.parametrize("name", bundled_names() if IS_SOAK else ["tutorial", "little-wars"])
def test_rules_that_upset_the_world_in_mid_turn_break_no_built_in_rule(name, tmp_path):
    scenario, rules = load(name).scenario, loaded(UPHEAVAL).scenario.rules
    scenario = structs.replace(
        scenario, rules=scenario.rules | {"house-rules": rules["house-rules"]}
    )
    play = Play(scenario, bots=True)
    assert list(play.turns(3))
    assert events_of(play, "house.stock-changed")
    assert not [failure for failure in failures(play) if "Omens" in failure]
    assert_sound(play, tmp_path)


def test_house_orders_are_offered_like_any_other():
    text = """
        house-rules:
          Dig: {order: 'dig in with {unit}', about: Make earthworks., do: 'mark(unit, "dug-in")'}
          Loot: {order: 'loot with {unit}', require: {if: place == "C", else: there is nothing}}
    """
    play = game(text, turns=0)
    play.game.open()
    offered = {each["order"]: each for each in choices(play.view("Blue"), ["Line"])["orders"]}
    assert [option["text"] for option in offered["dig"]["options"]] == ["dig in with Line"]
    assert offered["dig"]["summary"] == "Make earthworks."
    assert offered["loot"]["refused"] == "there is nothing"
