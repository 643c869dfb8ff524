"""Every kind of map can be served as GeoJSON."""

import pytest
from pyproj import Geod
from shapely.geometry import shape

from campaign.views.symbols import symbol_code
from tests.support.factories import UnitFactory
from tests.support.mapping import at_sea, features, properties
from tests.support.routes import share


def layer(game, name, seat="umpire"):
    reply = game.call(seat, "GET", "/map")
    assert reply.mimetype == "application/geo+json"
    return [each for each in reply.json["features"] if each["properties"]["layer"] == name]


def test_places_stand_where_the_scenario_puts_them(server):
    game = server.create("tutorial")
    assert layer(game, "places")[0]["geometry"] == {"type": "Point", "coordinates": [12.0, 48.4]}
    assert len(layer(game, "roads")) == 5
    assert {unit["properties"]["side"] for unit in layer(game, "units", "Blue")} == {"Blue"}


@pytest.mark.parametrize("count", [1, 10, 400])
def test_places_with_no_position_are_laid_out_apart(server, count):
    game = server.create(map__places=[f"P{n}" for n in range(count)], units={}, markers=[])
    assert (
        len({tuple(place["geometry"]["coordinates"]) for place in layer(game, "places")}) == count
    )


def test_a_place_with_no_position_lies_near_its_neighbours(server):
    places = {"A": {"at": [30, 50]}, "B": {}, "J": {"at": [31, 50]}}
    [_, middle, _] = layer(server.create(map__places=places), "places")
    assert middle["geometry"]["coordinates"] == pytest.approx([30.5, 50], abs=0.5)


def test_hexes_tile_the_ground_and_rows_count_northward(server):
    hexes = {"kind": "hex", "size": [2, 10], "pin": {"at": [6, 50], "metres": 2000}}
    game = server.create(map=hexes, units={"Line": UnitFactory(at="2.10")}, markers=[], rules=[])
    cells = {each["properties"]["name"]: shape(each["geometry"]) for each in layer(game, "hexes")}
    assert cells["2.10"].contains(shape(layer(game, "units")[0]["geometry"]))
    assert cells["2.1"].centroid.y > cells["1.1"].centroid.y == pytest.approx(50)
    assert cells["1.1"].distance(cells["2.1"]) < 1e-5 < cells["1.1"].distance(cells["2.2"])
    assert all(cell.exterior.is_ccw for cell in cells.values())


FIJI = {"Suva": {"at": [178.4, -18.1]}, "Apia": {"at": [-171.8, -13.8]}}


def test_a_lane_is_split_at_the_180th_meridian(server):
    game = server.create(map={"places": FIJI, "lanes": [list(FIJI)]}, units={}, markers=[])
    [lane] = layer(game, "roads")
    west, east = lane["geometry"]["coordinates"]
    assert (west[0], west[-1][0], east[0][0], east[-1]) == (
        [178.4, -18.1],
        180,
        -180,
        [-171.8, -13.8],
    )
    assert west[-1][1] == east[0][1]
    metres = Geod(ellps="WGS84").geometry_length(shape(lane["geometry"]))
    assert metres / 1000 == pytest.approx(1150, rel=0.01)
    assert game.get("Blue", "/map")["bbox"] == [178.4, -18.1, -171.8, -13.8]
    assert list(features(game, "Blue", "places", "&bbox=179,-20,-170,-10")) == ["Apia"]


def test_hexes_and_their_supply_are_split_at_the_180th_meridian(server):
    hexes = {"kind": "hex", "size": [3, 3], "pin": {"at": [179.99, 10], "metres": 1000}}
    rules = {"hex-supply": {"sources": {"Blue": ["1.1"]}}}
    game = server.create(map=hexes, units={}, markers=[], rules=rules)
    cells = [shape(each["geometry"]) for each in layer(game, "hexes")]
    [reach] = [shape(each["geometry"]) for each in layer(game, "supply")]
    assert {cell.geom_type for cell in cells} == {"Polygon", "MultiPolygon"}
    assert [cell.area for cell in cells] == pytest.approx([reach.area / 9] * 9, rel=0.01)


def test_layers_and_a_box_filter_the_map(server):
    game = server.create("tutorial")
    found = game.get("Blue", "/map?layer=places,roads&bbox=12.3,48.45,12.45,48.55")
    assert [each["id"] for each in found["features"]] == [
        "roads/road Altheim - Brucken",
        "roads/road Brucken - Castell",
        "roads/road Brucken - Dornau",
        "places/Brucken",
    ]
    assert found["bbox"] == [12.0, 48.4, 12.8, 48.7]
    assert "bbox" not in game.get("Blue", "/map?bbox=0,0,1,1")


@pytest.mark.parametrize("query", ["layer=rivers", "bbox=1,2,3", "bbox=0,5,1,4", "bbox=0,0,nan,1"])
def test_a_bad_filter_is_named(server, query):
    reply = server.create().call("Blue", "GET", f"/map?{query}")
    assert reply.status_code == 422
    assert query.partition("=")[0] in reply.json["detail"]


def test_a_unit_keeps_its_id_and_has_a_track_and_a_plan(server):
    game = server.create(units__Line__kind="cavalry")
    game.order("Blue", "move Line to E")
    assert properties(game, "Blue", "plans")["Line"]["way"] == list("ABCDE")
    assert properties(game, "umpire", "plans").keys() == {"Line"}
    assert properties(game, "Red", "plans") == {}
    game.resolve()
    assert properties(game, "Red", "plans") == {}
    assert properties(game, "Blue", "plans")["Line"]["way"] == list("CDE")
    game.resolve()
    assert [properties(game, "Blue", "units", f"&turn={n}")["Line"]["at"] for n in range(3)] == [
        *"ACE"
    ]
    assert properties(game, "Blue", "tracks", "&turn=1")["Line"]["way"] == list("ABC")
    assert properties(game, "Blue", "tracks")["Line"]["way"] == list("CDE")


def test_a_ships_track_turns_where_the_lanes_do(server):
    game = server.create(**at_sea())
    game.order("Blue", "sail Swift to Away")
    game.resolve(2)
    assert properties(game, "Blue", "tracks")["Swift"]["way"] == [
        {"from": "Home", "to": "Cape", "miles": 240},
        "Cape",
        {"from": "Cape", "to": "Away", "miles": 180},
    ]


def test_symbols_tell_friend_from_foe_and_sightings_age(server):
    game = server.create(
        units__Jagers__at="B", units__Jagers__kind="cavalry", rules=["marching", "fog"]
    )
    assert properties(game, "Blue", "units")["Line"]["sidc"] == "SFGPUCI--------"
    assert properties(game, "Red", "units")["Jagers"]["sidc"] == "SFGPUCRH-------"
    game.rule("place Line at F")
    game.resolve(2)
    [seen] = properties(game, "Blue", "sightings").values()
    assert (seen["sidc"], seen["at"]) == ("SHGPUCRH-------", "B")
    assert seen["age"] == game.get("Blue", "/turns/2/report")["sightings"][0]["age"] > 0


def test_a_beaten_enemy_who_falls_back_out_of_sight_is_no_longer_in_view(server):
    rules = {"marching": {}, "battles": {"mode": "table"}, "fog": {"range": 0}}
    game = server.create(units__Jagers__at="B", rules=rules)
    game.call("Blue", "PUT", "/turns/1/orders", {"text": "move Line to B"})
    game.resolve(1)
    [seen] = properties(game, "Blue", "sightings").values()
    assert (seen["at"], seen["age"], seen["in_view"]) == ("B", 0, True)
    game.rule("result at B: winner Blue")
    [seen] = properties(game, "Blue", "sightings").values()
    assert (seen["at"], seen["age"], seen["in_view"]) == ("B", 0, False)


def test_a_kind_finds_its_symbol_in_any_letter_case():
    assert symbol_code("Light Infantry", is_hostile=False) == "SFGPUCI--------"


def test_only_a_read_only_token_may_stand_in_the_url(server):
    game, client = server.create(), server.app.test_client()
    url = f"/v1/campaigns/{game.id}/map?token="
    assert client.get(url + game.tokens[share(game, "Blue")]).json == game.get("Blue", "/map")
    assert [client.get(url + each).status_code for each in (game.tokens["Blue"], "x")] == [403, 401]
