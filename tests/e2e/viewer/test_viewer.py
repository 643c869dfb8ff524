"""The viewer, in Chromium, against the real web server."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

import api
from campaign.record import archive
from campaign.service.commands.import_archive import import_archive
from tests.support.browsing import PHONE, Viewer, in_soak, link, site
from tests.support.factories import UnitFactory
from tests.support.hosting import Hosted, Server
from tests.support.mapping import at_sea, on_a_table, on_hexes
from tests.support.routes import share
from tests.test_docs import blocks

FOGGED = ["marching", "battles", "depots", "fog"]


def two_turns_in(server, **changes):
    """Line has marched from A to C."""
    game = server.create(**changes)
    game.order("Blue", "move Line to C")
    game.resolve(2)
    return game


def scrub_order_and_await_the_turn(viewer, game):
    for turn, caption, place in [
        (0, "At the start", "A"),
        (1, "After turn 1", "B"),
        (3, "Now", "C"),
    ]:
        viewer.scrub(turn)
        viewer.shows("#when", caption)
        assert viewer.place_of("Line") == place
    viewer.order("Line", "move Line to D")
    assert game.get("Blue", "/turns/3/orders")["text"] == "move Line to D"
    game.resolve()
    viewer.shows("#standing", "turn 4 is open")
    assert viewer.place_of("Line") == "D"
    viewer.press("Report", "tab")
    viewer.shows("#report", "Line marched from C to D.")


def test_a_turn_is_played_by_clicking(server, view):
    game = two_turns_in(server)
    scrub_order_and_await_the_turn(view(game, "Blue"), game)


def test_a_copy_of_the_viewer_plays_from_another_origin(server, live, page):
    game = two_turns_in(server)
    with site(Path(api.__file__).parent / "static") as elsewhere:
        scrub_order_and_await_the_turn(
            Viewer(page, link(elsewhere, game, "Blue", server=live.url)), game
        )


@pytest.mark.parametrize("screen", [PHONE])
def test_a_hex_game_is_played_on_a_phone(server, view):
    game = server.create(**on_hexes())
    viewer = view(game, "Blue")
    viewer.order("Line", "move Line to 1.4")
    assert game.get("Blue", "/state")["units"]["Line"]["at"] == "1.4"
    viewer.shows("#latest", "Line moved from 1.2")
    assert viewer.page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_click_on_the_table_is_measured_in_inches(server, view):
    game = server.create(**on_a_table(Foe=UnitFactory(side="Red", at=[60, 44])))
    viewer = view(game, "Blue")
    viewer.counter("Line").click()
    viewer.shows("#forces", "Click on the table.")
    here, there = (viewer.pin(name).bounding_box() for name in ("Line", "Foe"))
    # A fifth of the way from 20, 24 to 60, 44.
    viewer.page.mouse.click(*(here[axis] + (there[axis] - here[axis]) / 5 for axis in "xy"))
    viewer.press("Give this order")
    viewer.shows("#verdicts", "accepted")
    assert game.get("Blue", "/state")["units"]["Line"]["at"] == [28, 28]


def test_counters_that_are_clicked_with_shift_take_one_order(server, view):
    game = server.create(units={"Line": UnitFactory(), "Horse": UnitFactory(at="B")})
    viewer = view(game, "Blue")
    viewer.counter("Line").click()
    viewer.shows("#forces h2", "Line")
    viewer.order("Horse", "move Line, Horse to D", modifiers=["Shift"])
    assert game.get("Blue", "/turns/1/orders")["text"] == "move Line, Horse to D"


def test_names_stay_text(server, live, page):
    """The page comes from a site with no Content-Security-Policy to hide a fault."""
    unit, place = "<script>", "<img src=x onerror=alert()>"
    game = server.create(
        title="<s>Title</s>",
        map={"places": ["A", place, "J"], "roads": [["A", place], [place, "J"]]},
        units={unit: UnitFactory(group="<s>Corps</s>")},
    )
    with site(Path(api.__file__).parent / "static") as elsewhere:
        viewer = Viewer(page, link(elsewhere, game, "Blue", server=live.url))
    viewer.order(unit, f"move {unit} to {place}")
    game.resolve()
    viewer.shows("#forces .why >> nth=0", f"{unit} marched from A to {place}")
    assert viewer.place_of(unit) == place
    viewer.shows("h1#title", "<s>Title</s>")
    viewer.press("‹ All forces")
    viewer.shows("#forces", "<s>Corps</s>")
    viewer.press("Report", "tab")
    viewer.shows("#report", f"{unit} marched from A to {place}")
    expect(page.locator("body :is(script, img, s)")).to_have_count(0)


def test_a_click_on_a_unit_tells_why_it_starves(server, view):
    game = server.create(units__Line__at="G")
    game.resolve()
    viewer = view(game, "Blue")
    viewer.counter("Line").click()
    viewer.shows("#forces", "its line to the depot at A is too long")
    viewer.shows(".why >> nth=0", "because Line was out of supply: 5 roads from A")
    expect(viewer.page.locator("path.supply.broken")).to_have_count(1)
    viewer.page.get_by_label("Supply").uncheck()
    expect(viewer.page.locator("#map .supply")).to_have_count(0)


def test_an_imported_archive_can_be_looked_through(server, view, tmp_path):
    elsewhere = Server(tmp_path / "elsewhere.db")
    with closing(elsewhere.host.database):
        saved = two_turns_in(elsewhere, calendar={"turns": 2}).save(tmp_path / "game.jsonl")
    name, token = import_archive(server.host, archive.read(saved))
    viewer = view(Hosted(server, {"id": name, "tokens": {"seats": {}, "umpire": token}}), "umpire")
    viewer.shows("#standing", "turn 2 was the last")
    assert viewer.place_of("Line") == "C"
    viewer.press("Earlier")
    viewer.shows("#when", "After turn 1")
    assert viewer.place_of("Line") == "B"
    viewer.press("Play the turns")
    viewer.shows("#when", "Now")
    expect(viewer.page.get_by_label("Play the turns")).to_have_attribute("aria-pressed", "false")
    viewer.press("Charts", "tab")
    expect(viewer.page.get_by_alt_text("The march of Blue")).not_to_have_js_property(
        "naturalWidth", 0
    )


def test_an_order_is_edited_while_it_is_previewed_and_outlasts_news(server, view):
    game = server.create(**at_sea(coal=13))
    viewer = view(game, "Blue")
    viewer.counter("Swift").click()
    viewer.pin("sail Swift to Cape").locator(".offer").click()
    viewer.shows(".draft", "Swift should arrive in turn 2")
    viewer.page.get_by_label("The order").fill("sail Swift to Away at 15 knots")
    viewer.shows(".draft", "Swift is not seen to arrive")
    game.order("Blue", "umpire: how is the weather?")
    viewer.press("Orders", "tab")
    expect(viewer.field("Orders")).to_have_value(re.compile("weather"))
    viewer.press("Forces", "tab")
    viewer.press("Give this order")
    viewer.shows("#verdicts", "2 orders accepted")
    assert game.get("Blue", "/turns/1/orders")["text"].endswith("?\nsail Swift to Away at 15 knots")


def test_a_rewind_takes_the_page_back(server, view):
    game = two_turns_in(server)
    viewer = view(game, "Blue")
    viewer.scrub(2)
    viewer.shows("#when", "After turn 2")
    game.rule("rewind turn 2")
    viewer.shows("#standing", "turn 2 is open")
    viewer.shows("#when", "Now")
    assert viewer.place_of("Line") == "B"


def test_the_slider_of_a_fork_stops_at_its_first_turn(server, view):
    fork = Hosted(server, two_turns_in(server).call("umpire", "POST", "/forks", {"turn": 1}).json)
    viewer = view(fork, "Blue")
    viewer.press("Earlier")
    viewer.press("Earlier")
    viewer.shows("#when", "After turn 1")
    assert viewer.place_of("Line") == "B"


def test_of_a_large_map_only_what_is_in_view_is_drawn(server, view):
    places = {f"P{n}": {"at": [n % 40, n // 40]} for n in range(1600)}
    ground = {"places": places, "roads": [["P0", "P1"]]}
    game = server.create(map=ground, units={"Line": UnitFactory(at="P0")}, markers=[])
    viewer = view(game, "Blue")
    assert viewer.pin("P0").count() == 1
    assert viewer.pin("P1599").count() == 0
    viewer.page.locator("#map").press("Shift+Minus")
    expect(viewer.page.locator("#partial")).to_be_visible()


def test_a_wrong_token_is_named_and_another_can_be_entered(server, live, page):
    game = server.create()
    page.goto(f"{live.url}/#campaign={game.id}&token=wrong")
    expect(page.get_by_role("alert")).to_have_text("this token is not known here")
    page.get_by_label("Token", exact=True).fill(game.tokens["Red"])
    page.get_by_role("button", name="Open").click()
    expect(page.locator("#standing")).to_have_text("Red · turn 1 is open")


def test_the_leaflet_example_in_the_docs_is_live(server, live, page, tmp_path):
    game = server.create(units={"<s>Line</s>": UnitFactory()})
    example = blocks("developers/front-ends.md", "html")[0].replace(
        "http://127.0.0.1:8000", live.url
    )
    token = game.tokens[share(game, "Blue")]
    (tmp_path / "map.html").write_text(example.replace("ID", game.id).replace("TOKEN", token))
    page.goto((tmp_path / "map.html").as_uri())
    page.locator("path[d*='a9,9']").hover()
    expect(page.get_by_role("tooltip")).to_have_text("<s>Line</s>")
    game.order("Blue", "move <s>Line</s> to B")
    game.resolve()
    expect(page.locator("path[stroke='#1f5fa8'][stroke-width='3']")).to_have_count(1)


@in_soak
def test_a_stack_of_sightings_shows_the_least_that_all_of_them_can_be(server, view):
    """A picket of 2, which is counted exactly, is seen before a corps, `huge` from 60."""
    enemy = {"Picket": UnitFactory(side="Red", at="B", strength=2, kind="cavalry")}
    enemy["Corps"] = UnitFactory(side="Red", at="B", strength=90)
    viewer = view(server.create(rules=FOGGED, units={"Line": UnitFactory(), **enemy}), "Blue")
    expect(viewer.page.locator(".counter.sighted")).to_have_text("62+")


@in_soak
@pytest.mark.parametrize("screen", [PHONE])
def test_a_lost_unit_tells_why_and_its_card_opens_at_its_name(server, view):
    game = server.create(units={f"Foot {n}": UnitFactory() for n in range(12)})
    game.rule("Foot 3 loses 24", "the bridge fell")
    viewer = view(game, "Blue")
    viewer.press("Forces", "tab")
    viewer.page.locator("#forces").get_by_role("button", name="Foot 11").click()
    expect(viewer.page.get_by_role("heading", name="Foot 11")).to_be_in_viewport()
    viewer.press("‹ All forces")
    viewer.page.locator("#forces").get_by_role("button", name="Foot 3").click()
    viewer.shows("#forces", "Foot 3 lost 24")


@in_soak
def test_the_enemys_last_player_turn_is_shown_when_it_is_to_be_answered(server, view):
    game = server.create(**on_hexes(Foe=UnitFactory(side="Red", at="1.8", stats={"move": 2})))
    game.order("Blue", "end turn")
    game.order("Red", "move Foe to 1.6\nend turn")
    server.work()
    game.order("Blue", "move Line to 1.3")
    viewer = view(game, "Blue")
    viewer.shows("#report", "Turn 2, so far")
    viewer.shows("#report", "Foe moved from 1.8")


@in_soak
def test_orders_and_charts_follow_the_slider(server, view):
    viewer = view(two_turns_in(server), "Blue")
    viewer.press("Orders", "tab")
    viewer.scrub(1)
    viewer.shows("#orders pre", "move Line to C")
    with viewer.page.expect_request(re.compile(r"/charts/strength\?.*turn=1")):
        viewer.press("Charts", "tab")


@in_soak
def test_a_revoked_link_says_so(server, view):
    game = server.create()
    viewer = view(game, "Blue")
    game.rule("replace Blue")
    expect(viewer.page.locator("#offline")).to_contain_text("This link no longer works")


@in_soak
def test_a_forecast_is_run_and_says_when_it_is_out_of_date(server, view):
    game = server.create()
    game.order("Blue", "move Line to C")
    viewer = view(game, "Blue")
    viewer.press("Forecast", "tab")
    viewer.field("Runs").fill("2")
    viewer.press("Run the forecast")
    viewer.shows("#outcome", "After turn 5, in 2 runs")
    expect(viewer.page.get_by_role("row", name="Line")).to_have_text("LineC24")
    game.resolve()
    viewer.shows("#outcome", "This forecast was made in turn 1")


@in_soak
def test_a_unit_on_the_road_is_shown_part_way_along_it(server, view):
    ground = {"places": ["A", "J"], "roads": [{"from": "A", "to": "J", "miles": 40}]}
    game = server.create(
        map=ground,
        units__Line__at={"from": "A", "to": "J", "miles": 10},
        rules={"marching": {"speed": 12}},
    )
    viewer = view(game, "Blue")
    start, here, end = (viewer.pin(name).bounding_box() for name in ("A", "Line", "J"))
    for axis in "xy":
        assert here[axis] == pytest.approx(start[axis] + (end[axis] - start[axis]) / 4, abs=2)
    viewer.counter("Line").click()
    viewer.shows("#forces", "Blue infantry 10 miles from A toward J")
