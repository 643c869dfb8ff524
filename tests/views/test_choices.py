"""In every bundled scenario, every order can be built from what `/choices` offers."""

import pytest
from msgspec import structs

from campaign.kernel.introspection import fields_of
from campaign.kernel.state.progress import Sheet
from campaign.orders.events import OrderGiven, OrdersSubmitted
from campaign.record import archive
from campaign.record.chain import entry_of
from campaign.rules.registry import rulebook
from campaign.scenario.library import bundled, bundled_names
from campaign.scenario.loader import load
from campaign.views.planning.choices import choices
from campaign.views.viewpoint import Viewpoint
from tests.support.factories import PLACES, UnitFactory, scenario
from tests.support.games import played, start
from tests.support.soak import IS_SOAK

TYPED = {"count", "amount", "text"}


def is_clickable(field):
    """Only figures, free text and the name of a new thing have to be typed."""
    is_on_the_map = field["kind"] in ("position", "place")
    is_typed = field["kind"] in TYPED or field["name"] == "name"
    return field["closed"] or bool(field["values"]) or is_on_the_map or is_typed


def offered(world, seat, units):
    return {each["order"]: each for each in choices(Viewpoint(world, seat), units)["orders"]}


@pytest.mark.parametrize("name", bundled_names())
def test_every_order_is_offered_to_somebody_and_its_fields_can_be_clicked(name):
    game = start(load(name).scenario).game
    game.open()
    world = game.world
    left = {order.VERB for order in rulebook(world.scenario).orders if not order.BY_UMPIRE}
    for seat in world.seats:
        if turn := world.progress.player_turn:
            world.progress.player_turn = structs.replace(
                turn, side=world.seats[seat], seats=(seat,)
            )
        one_of_each_kind = {unit.kind: [unit.name] for unit in world.commanded_by(seat)}
        for units in ([], *one_of_each_kind.values()):
            for verb, choice in offered(world, seat, units).items() if left else ():
                assert [f["name"] for f in choice["fields"] if not is_clickable(f)] == [], verb
                left.discard(verb)
    assert left == ({"move"} if name == "dogfight-1917" else set())


@pytest.mark.parametrize("name", bundled_names() if IS_SOAK else ["channel-1898"])
def test_the_sample_orders_could_have_been_clicked(name):
    orders = bundled(name, ".orders").read_text(encoding="utf-8")
    lines = played(load(name).scenario, orders).lines
    entries = {line.n: entry_of(line) for line in lines}
    given = [
        e for e in entries.values() if isinstance(e.event, OrderGiven) and e.event.seat != "umpire"
    ]
    first_of_each_form = {(e.event.order["order"], *filled(e.event.order)): e for e in given[::-1]}
    assert first_of_each_form
    for entry in first_of_each_form.values():
        if world := as_it_was_written(lines, entries, entry):
            assert_offered(world, entry.event)


def filled(order):
    return [
        name for name, value in order.items() if name != "order" and value not in (None, [], "")
    ]


def as_it_was_written(lines, entries, entry):
    """There is no such moment for an order that was put off from an earlier turn."""
    world = archive.replay(lines[: entry.n - 1]).world
    if rulebook(world.scenario).sequence.at_once:
        return world if world.progress.may_act(entry.event.seat) else None
    sent = entries[entry.cause]
    if not isinstance(sent.event, OrdersSubmitted):
        return None
    world = archive.replay(lines[: sent.n - 1]).world
    earlier = "\n".join(sent.event.text.split("\n")[: entry.event.line - 1])
    world.progress.sheets[entry.event.seat] = Sheet(earlier, sent.n)
    return world


def assert_offered(world, event):
    order = event.order
    [kind] = (each for each in rulebook(world.scenario).orders if order["order"] == each.VERB)
    of_units = (f.name for f in fields_of(kind).values() if f.shape.slot in ("unit", "troops"))
    subject = order.get(next(of_units, None)) or []
    units = subject if isinstance(subject, list) else [subject]
    choice = offered(world, event.seat, units).get(order["order"])
    assert choice, event.text
    for field in choice["fields"]:
        listed = [each["value"] for each in field["values"]]
        values = order[field["name"]] if field["multiple"] else [order[field["name"]]]
        # A rule may list a target by its hex, where a player named the place or the unit in it.
        if field["name"] in filled(order) and field["closed"]:
            assert listed if field["kind"] == "name" else all(v in listed for v in values), (
                event.text
            )


def test_a_convoy_is_offered_from_each_store_to_the_army_and_the_other_store():
    stocked = {"holder": "Blue", "stock": {"rations": 500}}
    game = scenario(
        map__places={name: stocked if name in "AC" else {} for name in PLACES},
        units__Line__at="E",
        units__Train=UnitFactory(kind="wagon", at="C"),
        markers=[],
        rules=["marching", "rations"],
    )
    play = start(game)
    play.game.open()
    options = offered(play.game.world, "Blue", ["Train"])["convoy"]["options"]
    pairs = [option["json"]["source"] + option["json"]["to"] for option in options]
    assert pairs == ["CE", "CA", "AE", "AC"]
