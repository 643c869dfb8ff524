"""The umpire's desk, by its forms and buttons."""

import re

from playwright.sync_api import expect

from campaign.record.verify import verify
from tests.support.browsing import Viewer, in_soak
from tests.support.factories import UnitFactory
from tests.support.mapping import on_hexes

FOGGED = ["marching", "battles", "depots", "fog"]


def test_a_table_battle_is_entered_whole_or_not_at_all(server, page, view):
    def with_a_slip(route):
        route.continue_(post_data=route.request.post_data.replace("Jagers", "Yagers", 1))

    game = server.create(
        rules={"marching": {}, "battles": {"mode": "table"}}, units__Jagers__at="B"
    )
    game.order("Blue", "move Line to B")
    game.resolve()
    viewer = view(game, "umpire")
    viewer.field("Line lost").fill("2")
    viewer.field("Jagers lost").fill("5")
    viewer.field("Winner").select_option("Blue")
    viewer.field("Jagers retreats to").select_option("A")
    page.reload()
    expect(viewer.field("Jagers retreats to")).to_have_value("A")
    page.route("**/umpire?*", with_a_slip, times=1)
    viewer.press("Enter the result")
    viewer.shows(".battle", "Nothing was entered")
    assert game.get("umpire", "/state")["units"]["Line"]["strength"] == 24
    viewer.press("Enter the result")
    viewer.shows("#standing", "turn 2 is open")
    units = game.get("umpire", "/state")["units"].values()
    assert [(unit["at"], unit["strength"]) for unit in units] == [("B", 22), ("A", 7)]


@in_soak
def test_the_briefing_on_the_page_has_each_units_stats_and_stock(server, view):
    game = server.create(
        rules={"marching": {}, "battles": {"mode": "table"}},
        units__Jagers__at="B",
        units__Jagers__stats={"morale": 4},
        units__Jagers__stock={"powder": 7},
    )
    game.order("Blue", "move Line to B")
    game.resolve()
    viewer = view(game, "Red")
    viewer.shows("#report", "The attack is by Blue.")
    viewer.shows("#report", "Jagers: 12 infantry; morale 4; powder 7")


@in_soak
def test_a_correction_says_who_will_read_its_reason_and_then_clears(server, view):
    game = server.create(rules=FOGGED)
    viewer = view(game, "umpire")
    viewer.field("Phrases").fill("Jagers loses 1\nYagers loses 1")
    viewer.field("Reason").fill("fever")
    viewer.shows("#readers", "Red will read the reason at once")
    viewer.press("Enter")
    viewer.shows("#desk", "Nothing was entered")
    expect(viewer.field("Phrases")).to_have_value(re.compile("Yagers"))
    viewer.field("Phrases").fill("Jagers loses 1")
    viewer.page.get_by_role("button", name="Enter", exact=True).dblclick()
    expect(viewer.field("Reason")).to_have_value("")
    assert game.get("umpire", "/state")["units"]["Jagers"]["strength"] == 11


@in_soak
def test_a_held_turn_shows_what_each_seat_will_read(server, view):
    game = server.create(rules=FOGGED, schedule={"review": True})
    game.order("Red", "move Jagers to I")
    viewer = view(game, "umpire")
    viewer.shows("#desk", "Blue has sent nothing")
    viewer.press("Resolve turn 1")
    viewer.shows("#desk details:has-text('What Red')", "Jagers marched from J to I")
    expect(viewer.page.locator("#desk details:has-text('What Blue')")).not_to_contain_text("Jagers")
    viewer.field("Phrases").fill("Jagers loses 1")
    viewer.shows("#readers", "Red will read the reason when you publish the turn")
    viewer.press("Publish turn 1")
    viewer.shows("#standing", "umpire · turn 2 is open")
    expect(viewer.page.locator(".counter")).to_have_count(2)
    viewer.field("Seat").select_option("Red")
    viewer.shows("#standing", "Red · turn 2 is open")
    expect(viewer.page.locator(".counter")).to_have_count(1)
    assert viewer.place_of("Jagers") == "I"


@in_soak
def test_the_clock_a_rewind_the_archive_and_a_new_player_are_buttons(server, page, view):
    def confirm(verb, reason="the holidays"):
        viewer.field("Reason, which every player will read").fill(reason)
        viewer.press(verb)
        expect(page.get_by_role("dialog")).to_have_count(0)

    game = server.create()
    game.resolve()
    viewer = view(game, "umpire")
    viewer.press("Schedule…")
    viewer.field("Turns close").select_option("every")
    confirm("Change")
    viewer.press("Pause…")
    viewer.field("For how long").fill("2 days")
    confirm("Pause")
    viewer.shows("#desk", "the holidays")
    viewer.press("Rewind…")
    assert game.turn == 2
    confirm("Rewind")
    viewer.shows("#standing", "turn 1 is open")
    with page.expect_download() as saved:
        viewer.press("Save the archive")
    assert verify(saved.value.path()).ok
    page.get_by_role("group", name="Red").get_by_role("button", name="Replace…").click()
    viewer.press("Replace")
    link = viewer.field("Link for Red").input_value()
    Viewer(page.context.new_page(), link).shows("#standing", "Red · turn 1 is open")
    assert game.call("Red", "GET", "").status_code == 401


@in_soak
def test_where_sides_take_turns_the_desk_says_who_is_to_play(server, view):
    game = server.create(**on_hexes(Foe=UnitFactory(side="Red", at="1.8")))
    viewer = view(game, "umpire")
    viewer.shows("#desk", "Blue is to play now")
    viewer.shows("#desk", "Red has sent nothing")
    game.order("Blue", "end turn")
    viewer.shows("#desk", "Red is to play now")
    viewer.shows("#desk", "Blue has sent orders")
