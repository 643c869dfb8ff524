"""What a bot does in a land campaign, in positions where the right move is plain."""

import pytest

from tests.fairness.opponents import do_nothing
from tests.support.factories import DepotFactory, UnitFactory, scenario
from tests.support.games import assert_sound, events_of, played

ROAD = [list("ABCDEFG")]


def campaign(units, places=(), rules=(), roads=ROAD, turns=12, **more):
    named = {place: {} for road in roads for place in road} | dict(places)
    return scenario(
        **{"calendar": {"turns": turns}, "markers": []} | more,
        map={"places": named, "roads": roads},
        units={name: UnitFactory(**unit) for name, unit in units.items()},
        rules={"marching": {}, "battles": {}, "victory": {}} | dict(rules),
    )


def prize(holder="Red", value=3, **more):
    return {"holder": holder, "stats": {"value": value}, **more}


def against_nobody(setting, turns=None, orders=""):
    """Blue is a bot, and Red gives only these orders."""
    return played(setting, orders, turns, bots=True, strategies={"Red": do_nothing}, dice=["6"])


def battles(play):
    return [set(battle.units) for battle in events_of(play, "battle.opened")]


def test_it_gathers_its_forces_before_it_attacks():
    units = {
        "Van": {"at": "D"},
        "Horse": {"kind": "cavalry", "at": "C"},
        "Rear": {"at": "A"},
        "Foe": {"side": "Red", "at": "E", "strength": 40},
    }
    play = against_nobody(campaign(units, {"E": prize()}), 5)
    assert battles(play)[0] == set(units)
    assert play.game.world.places["E"].holder == "Blue"


def test_it_makes_no_hopeless_attack():
    units = {"Line": {"at": "D"}, "Foe": {"side": "Red", "at": "E", "strength": 72}}
    assert battles(against_nobody(campaign(units, {"E": prize()}))) == []


def test_it_slips_away_from_a_hopeless_defence():
    units = {"Line": {"at": "D"}, "Foe": {"side": "Red", "at": "E", "strength": 72}}
    setting = campaign(units, {"D": prize("Blue")})
    play = against_nobody(setting, 1, "turn 1 Red\nmove Foe to D")
    assert (battles(play), play.game.world.units["Line"].strength) == ([], 24)


@pytest.mark.parametrize(
    ("turns", "foe", "stands"), [(4, 48, False), (3, 48, True), (3, 72, False)]
)
def test_near_the_end_it_stands_in_a_prize_if_it_has_any_chance(turns, foe, stands):
    units = {"Line": {"at": "G"}, "Foe": {"side": "Red", "at": "F", "strength": foe}}
    setting = campaign(units, {"G": prize("Blue")}, roads=[list("ABCDEFGH")], turns=turns)
    assert bool(battles(against_nobody(setting, 1, "turn 1 Red\nmove Foe to G"))) == stands


def test_it_goes_round_a_strong_enemy_to_an_empty_prize():
    units = {"Line": {}, "Foe": {"side": "Red", "at": "B", "strength": 72}}
    play = against_nobody(campaign(units, {"C": prize()}, roads=[list("ABC"), list("AXYC")]), 3)
    assert (battles(play), play.game.world.places["C"].holder) == ([], "Blue")


def test_it_turns_about_to_save_its_base():
    units = {"Line": {"at": "C", "strength": 60}, "Foe": {"side": "Red", "at": "Z"}}
    setting = campaign(
        units,
        {"A": {"holder": "Blue"}, "G": prize()},
        {"communications": {}},
        [*ROAD, list("AXYZ")],
        sides={"Blue": {"base": "A"}, "Red": {}},
    )
    world = against_nobody(setting, 4, "turn 1 Red\nmove Foe to A").game.world
    assert (world.ended, world.places["A"].holder) == (False, "Blue")


def test_it_leaves_a_guard_on_its_line_when_a_raider_is_near():
    units = {
        "Line": {"at": "B", "strength": 100},
        "Raider": {"side": "Red", "at": "X", "strength": 6},
    }
    setting = campaign(
        units, {"D": prize()}, {"depots": {}}, [*ROAD, list("BX")], markers=[DepotFactory()]
    )
    world = against_nobody(setting, 1).game.world
    assert {unit.at: unit.strength for unit in world.in_play("Blue")} == {"B": 12, "C": 88}


@pytest.mark.parametrize("supply", ["depots", "mouths"])
def test_it_builds_depots_rather_than_starve(supply):
    units = {"First": {}, "Second": {}}
    places = {place: {"stock": {"forage": 0}} for place in "ABCDEF"} | {"G": prize()}
    rules = {supply: {"range": 2, "brigades": 2}}
    play = against_nobody(campaign(units, places, rules, turns=16, markers=[DepotFactory()]))
    assert events_of(play, "unit.deserted") == []
    assert play.game.world.winner == "Blue"


def test_it_starves_a_fortress_that_it_cannot_storm():
    units = {"Line": {"at": "D", "strength": 30}, "Foe": {"side": "Red", "at": "E"}}
    play = against_nobody(campaign(units, {"E": prize(tags=["fortress"])}, {"siege": {}}))
    assert [ended.how for ended in events_of(play, "siege.ended")] == ["starved out"]


def test_a_strong_garrison_that_cannot_march_keeps_nobody_else_at_home():
    units = {"Line": {}, "Walls": {"kind": "fort", "strength": 100}}
    roads = [{"from": "A", "to": "B", "miles": 12}]
    setting = scenario(
        calendar={"turn": "1 day", "turns": 4},
        map={"places": {"A": {}, "B": prize()}, "roads": roads},
        units={name: UnitFactory(**unit) for name, unit in units.items()},
        markers=[],
        rules={"marching": {"speed": {"default": 12, "fort": 0}}, "victory": {}},
    )
    assert against_nobody(setting).game.world.winner == "Blue"


ISSUE = {"Issue": {"at": "supply", "for": "groups", "do": "group.units[0].stock.bread += 1"}}


def spots(setting, turns):
    return {unit.at for unit in against_nobody(setting, turns).game.world.in_play("Blue")}


@pytest.mark.parametrize(("carries", "bodies"), [(13, 1), (14, 2)])
def test_it_splits_no_group_whose_units_cannot_carry_two_turns_food(carries, bodies):
    units = {name: {"group": "Corps", "at": "D", "stock": {"rations": 300}} for name in "XYZ"}
    places = {place: prize(stock={"rations": 9000}) for place in "CE"}
    setting = campaign(units, places, {"rations": {"carries": {"default": carries}}})
    assert len(spots(setting, 1)) == bodies


def test_it_reunites_a_group_that_a_house_rule_supplies_as_one():
    units = {
        "Foot": {"group": "Corps", "at": "D"},
        "Horse": {"group": "Corps", "kind": "cavalry", "at": "F", "strength": 8},
    }
    setting = campaign(units, {"A": prize(), "G": prize(value=1)}, **{"house-rules": ISSUE})
    assert spots(setting, 3) == {"A"}


def test_it_leaves_a_garrison_in_a_depot_that_only_house_rules_can_use():
    units = {"Line": {"strength": 100}}
    setting = campaign(units, {"A": {"holder": "Blue"}, "G": prize()}, markers=[DepotFactory()])
    world = against_nobody(setting, 2).game.world
    assert {unit.at: unit.strength for unit in world.in_play("Blue")} == {"A": 5, "C": 95}


def test_it_detaches_no_guard_from_a_group_that_it_keeps_together():
    units = {"Line": {"strength": 100, "group": "Corps"}}
    more = {"markers": [DepotFactory()], "house-rules": ISSUE}
    setting = campaign(units, {"A": {"holder": "Blue"}, "G": prize()}, **more)
    assert list(against_nobody(setting, 3).game.world.units) == ["Line"]


def test_troops_too_few_to_take_a_place_keep_their_orders():
    units = {"Line": {"at": "D"}, "Cart": {"at": "D", "strength": 1}}
    setting = campaign(units, {"G": prize()}, {"forces": {"picket": 2}})
    world = against_nobody(setting, 3, "turn 1 Blue\nmove Cart to A").game.world
    assert (world.units["Cart"].at, world.units["Line"].at) == ("A", "F")


def test_its_orders_do_not_depend_on_what_it_cannot_see():
    def orders(strength, at):
        units = {"Line": {}, "Horse": {"kind": "cavalry"}}
        units["Foe"] = {"side": "Red", "at": at, "strength": strength}
        play = against_nobody(
            campaign(units, {"G": prize()}, {"fog": {}, "forces": {"picket": 1}}), 2
        )
        return [order.text for order in events_of(play, "order.given")]

    assert orders(1, "G") == orders(900, "G") != []


GRID = {"size": [6, 9], "miles": 6}
MAPS = {
    "hexes": {"kind": "hex", **GRID},
    "squares": {"kind": "square", **GRID},
    "roads": {"roads": [{"from": "Home", "to": "Prize", "miles": 50}]},
}


@pytest.mark.parametrize(
    ("ground", "marching"),
    [("hexes", {}), ("squares", {})] + [(ground, {"speed": {"default": 12}}) for ground in MAPS],
)
def test_it_fights_its_way_to_a_prize_on_any_map_under_fog_and_rations(ground, marching, tmp_path):
    home, far = ({}, {}) if ground == "roads" else ({"at": "2.1"}, {"at": "5.7"})
    stock = {"stock": {"rations": 5000}}
    setting = scenario(
        calendar={"turn": "1 day", "turns": 14},
        map=MAPS[ground] | {"places": {"Home": home | stock, "Prize": far | prize(**stock)}},
        units={
            "Line": UnitFactory(at="Home", strength=60),
            "Foe": UnitFactory(side="Red", at="Prize", strength=12),
        },
        markers=[],
        rules={"marching": marching, "rations": {"carries": {"default": 30}}}
        | {"battles": {}, "fog": {}, "victory": {}},
    )
    play = against_nobody(setting)
    assert play.game.world.winner == "Blue"
    assert_sound(play, tmp_path)
