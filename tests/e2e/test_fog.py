"""Nothing that a seat cannot see reaches it, by any route."""

import re

import pytest

from api.app import create_app
from api.auth import admit, bearer, host
from api.blueprint import Blueprint
from campaign.orders.bots import write_orders
from campaign.record.verify import verify
from tests.support.factories import DepotFactory, ScenarioDataFactory, UnitFactory
from tests.support.hosting import ADMIN
from tests.support.routes import everything, share, without_hashes
from tests.support.soak import IS_SOAK

RULES = ["marching", "battles", "depots", "fog"]
GHOST = UnitFactory(side="Red", at="H", stock={"zanzibar": 4242}, group="Phantoms")


def test_an_unseen_unit_is_nowhere_to_be_found(server):
    game = server.create(
        rules=RULES,
        units__Revenants=GHOST,
        sides={"Blue": {}, "Red": {"briefing": "zanzibar", "stock": {"zanzibar": 4242}}},
    )
    game.order("Red", "move Revenants to I\ntransfer 42 zanzibar from Revenants to H")
    guesses = ["hold Revenant", "hold Phantom", "transfer 1 zanziba from Revenant to Line"]
    acknowledgement = game.order("Blue", "\n".join(guesses))
    game.rule("Revenants loses 1", reason="zanzibar")
    game.resolve(2)
    fetched = str(without_hashes(everything(game, "Blue"), game)) + str(acknowledgement["refused"])
    fetched += str(without_hashes(everything(game, share(game, "spectator")), game))
    truth = str(everything(game, "umpire", only_reads=True))
    for secret in ("Revenants", "Phantoms", "zanzibar", "4242", "Jagers"):
        assert secret not in fetched
        assert secret in truth
    assert "The umpire made a correction" in game.report("Blue", 1)
    assert "The umpire's reason: zanzibar" in game.report("Red", 1)


def test_an_unseen_enemy_on_the_road_does_not_change_the_reply(server):
    def replies(units):
        game = server.create(rules=RULES, units={"Line": UnitFactory(), **units})
        text = "move Line to E\nmove Line to F\ndetach 4 from Line as Revenants\nhold Revenants"
        return without_hashes(
            everything(game, "Blue") | {"ack": str(game.order("Blue", text))}, game
        )

    assert replies({"Revenants": GHOST | {"at": "C"}}) == replies({})


def test_a_passing_enemy_is_known_only_where_it_was_seen(server):
    roads = [["A", "B", "C", "D"], ["B", "Hill"]]
    game = server.create(
        map={"places": ["A", "B", "C", "D", "Hill"], "roads": roads},
        units={
            "Picket": UnitFactory(at="Hill"),
            "Lancers": UnitFactory(side="Red", kind="cavalry"),
        },
        markers=[],
        rules=["marching", "fog"],
    )
    game.order("Red", "move Lancers to D")
    game.resolve(2)
    state = game.get("Blue", "/state")
    assert state["sightings"] == [
        {
            "id": "sighting 1",
            "side": "Red",
            "kind": "cavalry",
            "size": "medium",
            "at": "B",
            "turn": 1,
        }
    ]
    assert [name for name, place in state["places"].items() if place["holder"] == "Red"] == ["B"]
    assert not re.search("'[ACD]'", str(game.events("Blue")))
    assert "B: medium Red cavalry, 1 turn ago" in game.report("Blue", 2)


@pytest.mark.parametrize("seed", range(3 if IS_SOAK else 1))
def test_two_worlds_that_differ_only_in_hidden_things_look_the_same(server, same_dice, seed):
    """Bots fight it out on one road. On an island out of Blue's sight, nothing is alike."""

    def replies(hidden):
        island = {f"Ghost {i}": GHOST | {"at": "XYZ"[i], "strength": 9 + i} for i in range(hidden)}
        shown = {
            f"{side} {i}": UnitFactory(side=side, at=at, kind=kind)
            for side, at in (("Blue", "B"), ("Red", "E"))
            for i, kind in enumerate(("infantry", "cavalry", "infantry"))
        }
        scenario = ScenarioDataFactory(
            map={"places": list("ABCDEFXYZ"), "roads": [list("ABCDEF"), ["B", "D"], list("XYZ")]},
            units=island | shown,
            markers=[DepotFactory(side="Red", at="X")] * hidden
            + [DepotFactory(), DepotFactory(side="Red", at="F")],
            rules={"marching": {}, "battles": {}, "depots": {"range": 3}, "mouths": {}, "fog": {}},
        )
        game, acknowledgements = server.create(scenario), {}
        for turn in range(5):
            blue = server.host.change(game.id, lambda g: write_orders(g.turn(), "Blue", str(seed)))
            red = "\n".join(f"move Red {i} to {'ABCDEF'[(seed + turn * i) % 6]}" for i in range(3))
            acknowledgements[turn] = str(game.order("Blue", blue))
            game.order("Red", f"{red}\nmove Phantoms to Z\ndetach 1 from Ghost 0 as {turn}")
            game.resolve()
        assert game.get("Blue", "/state")["sightings"]
        watched = everything(game, share(game, "spectator"))
        return without_hashes(everything(game, "Blue") | watched | acknowledgements, game)

    assert replies(hidden=0) == replies(hidden=3)


def add_route(server, rule, method, view):
    blueprint = Blueprint("new", __name__, url_prefix="/v1/campaigns/<id>")
    blueprint.before_request(admit)
    blueprint.route(rule, methods=[method])(blueprint.operation("newRoute")(view))
    server.app = create_app(server.host, ADMIN)
    server.app.extensions["flask-smorest"]["apis"][""]["ext_obj"].register_blueprint(blueprint)


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
def test_a_new_route_that_leaks_is_caught(server, method):
    add_route(server, "/new", method, lambda: list(host().log.latest(bearer()[0]).world.units))
    assert "Jagers" in str(everything(server.create(rules=RULES), "Blue"))


@pytest.mark.parametrize(
    ("rule", "view"), [("/new/<thing>", lambda thing: thing), ("/new", lambda: ("", 422))]
)
def test_a_new_route_that_is_never_made_to_answer_is_caught(server, rule, view):
    add_route(server, rule, "POST", view)
    with pytest.raises(AssertionError, match="newRoute"):
        everything(server.create(rules=RULES), "Blue")


def test_commanders_of_one_side_know_only_what_their_own_troops_saw(server):
    seats = {"Left": {"groups": ["Wing"]}, "Right": {"with": "Horse"}}
    units = {
        "Foot": UnitFactory(group="Wing"),
        "Horse": UnitFactory(at="D", kind="cavalry"),
        "Jagers": UnitFactory(side="Red", at="E"),
    }
    game = server.create(rules=RULES, sides={"Blue": {"seats": seats}, "Red": {}}, units=units)
    left, right = (game.get(seat, "/state") for seat in seats)
    assert (list(left["units"]), left["sightings"]) == (["Foot"], [])
    assert (list(right["units"]), len(right["sightings"])) == (["Horse"], 1)
    game.order("Left", "move Foot to B")
    game.order("Right", "move Horse to B")
    game.resolve()
    assert list(game.get("Left", "/state")["units"]) == ["Foot", "Horse"]
    assert game.order("Left", "hold Horse")["refused"][0]["reason"].endswith("under your command")


def test_the_umpire_can_look_through_a_seats_eyes(server):
    game = server.create(rules=RULES)
    game.resolve()
    for path in ("/state", "/map", "/events", "/turns/1/report"):
        assert game.get("umpire", f"{path}?as=Blue") == game.get("Blue", path)


def test_no_seed_is_given_out_until_the_end(server, tmp_path):
    game = server.create(rules=RULES, calendar={"turns": 2}, units__Line__at="G")
    secret = server.host.credentials.secret(game.id)
    game.resolve()
    assert secret not in str(everything(game, "umpire", only_reads=True))
    assert "nonce" not in str(everything(game, "Blue"))
    verification = verify(game.save(tmp_path / "game.jsonl"))
    assert (verification.dice.verdict, verification.rulings.verdict) == ("unchecked", "ok")
    game.resolve()
    assert verify(game.save(tmp_path / "game.jsonl")).dice.verdict == "ok"
