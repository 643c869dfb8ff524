"""A running campaign gains a seat, a place, a road or another option."""

import pytest

from campaign.record.verify import verify
from tests.support.factories import UnitFactory
from tests.support.post import ByMail, address, text_of
from tests.support.routes import everything

UNITS = {"units__Horse": UnitFactory(kind="cavalry", group="Wing", at="C")}
FOGGED = ["marching", "battles", "depots", "fog"]


def test_a_new_seat_is_invited_and_plays_with_its_own_knowledge(server, tmp_path):
    game = ByMail(server, rules=FOGGED, **UNITS)
    game.resolve()
    answer = game.rule(f"add seat Murat for Blue with Wing\nreplace Murat with {address('Murat')}")
    assert answer["refused"] == []
    game.tokens["Murat"] = answer["notes"][-1].split()[-1]
    game.tick()
    assert "in command of Murat" in text_of(game.inbox("Murat", "invitation")[0])
    assert "move Horse to E" in game.write("Murat", "move Horse to E")
    assert game.order("Blue", "hold Horse")["refused"]
    game.resolve()
    assert {name: it["at"] for name, it in game.get("Murat", "/state")["units"].items()} == {
        "Horse": "E"
    }
    assert game.get("Murat", "/state?turn=1")["units"] == {}
    assert "Jagers" not in str(everything(game, "Murat"))
    assert verify(game.save(tmp_path / "game.jsonl")).rulings.verdict == "ok"


@pytest.mark.parametrize("rules", [FOGGED, FOGGED[:-1]])
def test_a_rewind_takes_amendments_back_and_a_fork_keeps_them(server, tmp_path, rules):
    game = server.create(rules=rules, **UNITS)
    game.resolve()
    changes = "add seat Murat for Blue\nadd place K\nadd road A to K\nset option depots.range to 0"
    assert game.rule(changes)["refused"] == []
    game.resolve()
    assert game.get("umpire", "/state")["units"]["Horse"]["at"] == "A"  # Back to its depot.
    assert "Murat" in game.call("Blue", "POST", "/forks", {}).json["tokens"]["seats"]

    game.rule("rewind turn 1")
    game.resolve()
    state = server.another_process().change(game.id, lambda it: it.world)
    assert ("K" in state.places, "Murat" in state.seats) == (False, False)
    assert state.units["Horse"].at == "C"
    assert game.rule(changes)["refused"] == []
    assert verify(game.save(tmp_path / "game.jsonl")).rulings.verdict == "ok"


def test_a_seat_that_a_rewind_takes_back_loses_its_player(server):
    game = ByMail(server, rules=FOGGED, **UNITS)
    game.resolve()
    answer = game.rule(f"add seat Murat for Blue with Wing\nreplace Murat with {address('Murat')}")
    game.tokens["Murat"] = answer["tokens"]["Murat"]
    game.call("Murat", "PUT", "/webhook", {"url": "https://hooks.invalid/"})
    game.rule("tell Murat: the word is Austerlitz")
    assert "Austerlitz" in str(game.get("Murat", "/events"))
    game.tick()
    [note] = game.rule("rewind turn 1")["notes"]
    assert note.startswith("Murat is a seat no longer")
    game.rule("add seat Murat for Red with Jagers")
    assert game.call("Murat", "GET", "/state").status_code == 401
    assert game.write("Murat", "status") == ""
    assert game.call("umpire", "GET", "/webhook?as=Murat").status_code == 404
    events = game.get("umpire", "/events?as=Murat")["items"]
    assert "Austerlitz" not in str(events)
    assert game.get("umpire", "?as=Murat")["revision"] == len(events) > 0


def test_an_order_that_is_added_to_a_held_turn_is_unknown_until_that_is_published(server):
    game = server.create(schedule={"review": True})
    game.resolve()

    def send():
        return game.call("Blue", "PUT", "/turns/2/orders", {"orders": [{"order": "pray"}]}).json

    before = send()
    assert game.rule("add house rule Pray: order: pray, do: pass")["refused"] == []
    assert send() == before
    game.rule("publish")
    assert send()["accepted"] == ["pray"]
