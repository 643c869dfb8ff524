"""The map shows what supply reaches, each line back to its source, and where that is cut."""

from math import pi

import pytest
from shapely.geometry import Polygon, shape

from tests.support.factories import UnitFactory
from tests.support.mapping import at_sea, features, on_a_table, on_hexes, properties


def line(game, name):
    found = properties(game, "Blue", "supply")
    cut = found.get(f"Blue/cut/{name}", {}).get("at")
    return found[f"Blue/line/{name}"]["way"], found[f"Blue/line/{name}"]["open"], cut


def reach(game):
    return set(properties(game, "Blue", "supply")["Blue/reach"]["positions"])


@pytest.mark.parametrize(
    ("own", "enemy", "reached", "expected"),
    [
        ("E", "J", "ABCDE", ([*"EDCBA"], True, None)),
        ("F", "J", "ABCDE", ([*"FEDCBA"], False, None)),
        ("E", "C", "AB", ([*"EDCBA"], False, "C")),
    ],
)
def test_a_depot_reaches_four_roads(server, own, enemy, reached, expected):
    game = server.create(units__Line__at=own, units__Jagers__at=enemy)
    assert (reach(game), line(game, "depot/Line")) == (set(reached), expected)


def test_a_line_goes_round_the_enemy_if_it_can(server):
    roads = [list("ABC"), list("ADEC"), ["E", "J"]]
    game = server.create(map__roads=roads, units__Line__at="C", units__Jagers__at="B")
    assert line(game, "depot/Line") == ([*"CEDA"], True, None)


def test_an_unseen_enemy_does_not_cut_the_line_that_a_seat_is_shown(server):
    game = server.create(units__Line__at="E", units__Jagers__at="B", rules=["depots", "fog"])
    assert line(game, "depot/Line") == ([*"EDCBA"], True, None)
    assert {each["side"] for each in properties(game, "Blue", "supply").values()} == {"Blue"}
    assert properties(game, "umpire", "supply")["Blue/cut/depot/Line"]["at"] == "B"


@pytest.mark.parametrize(
    ("rule", "source"), [("communications", "base"), ("area-supply", "source")]
)
def test_a_line_to_the_base(server, rule, source):
    sides = {"Blue": {"base": "A"}, "Red": {}}
    game = server.create(
        sides=sides, units__Line__at="D", units__Jagers__at="B", markers=[], rules=[rule]
    )
    assert line(game, f"{source}/Line") == ([*"DCBA"], False, "B")


@pytest.mark.parametrize(("coal", "is_open"), [(5, True), (4.9, False)])
def test_a_ships_line_is_open_while_her_coal_would_bring_her_to_port(server, coal, is_open):
    """At 5 knots she runs 120 miles on 2%, so 300 miles take 5%."""
    game = server.create(**at_sea(coal))
    game.rule("place Swift at Cape")
    assert line(game, "port/Swift") == (["Cape", "Home"], is_open, None)
    assert "Home" in reach(game)


def test_supply_over_hexes(server):
    game = server.create(**on_hexes(Far=UnitFactory(at="1.6")))
    assert reach(game) == {"1.1", "1.2", "1.3", "1.4", "1.5"}
    assert line(game, "source/Line") == (["1.2", "1.1"], True, None)
    assert line(game, "source/Far")[1:] == (False, None)
    drawn = shape(features(game, "Blue", "supply")["Blue/reach"]["geometry"])
    hexagon = shape(features(game, "Blue", "hexes")["1.1"]["geometry"])
    assert drawn.area / hexagon.area == pytest.approx(5, rel=0.01)


def test_a_line_over_hexes_is_cut_by_an_enemys_zone(server):
    game = server.create(
        **on_hexes(Far=UnitFactory(at="1.5"), Foe=UnitFactory(side="Red", at="1.3"))
    )
    assert line(game, "source/Far")[1:] == (False, "1.4")


def test_supply_on_a_table_is_a_circle(server):
    game = server.create(**on_a_table(Far=UnitFactory(at=[40, 24])))
    assert line(game, "marker/Line") == ([[20, 24], [24, 24]], True, None)
    assert line(game, "marker/Far") == ([[40, 24], [24, 24]], False, None)
    table = Polygon(game.get("Blue", "/map")["legend"]["table"]["corners"])
    drawn = shape(features(game, "Blue", "supply")["Blue/reach"]["geometry"])
    assert drawn.area / table.area == pytest.approx(pi * 12**2 / (72 * 48), rel=0.01)


def test_a_line_that_is_too_long_is_not_called_cut_though_an_enemy_is_on_it(server):
    """A depot reaches 4 roads, and G is 6 from A. Over hexes the range is 3, and 1.7 is 6 off."""
    game = server.create(units__Line__at="G", units__Jagers__at="B")
    assert line(game, "depot/Line") == ([*"GFEDCBA"], False, None)
    game = server.create(
        **on_hexes(Far=UnitFactory(at="1.7"), Foe=UnitFactory(side="Red", at="1.4"))
    )
    assert line(game, "source/Far")[1:] == (False, None)
