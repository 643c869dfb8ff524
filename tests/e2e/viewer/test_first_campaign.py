"""From an empty server, a picture and a workbook to a published turn, by the screens alone."""

import re
from urllib.parse import quote

import pytest
from openpyxl import Workbook
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.support.browsing import DESKTOP, PHONE, Screen, Viewer, in_soak
from tests.support.hosting import ADMIN

SIZE = (900, 600)
TOWNS = {"Ashby": (150, 420), "Brook Ford": (450, 300), "Carlton": (760, 160)}
UNITS = [
    ["Unit", "Side", "Type", "Location", "Men"],
    ["Foot Guards", "King", "infantry", "Ashby", 20],
    ["Trained Bands", "Parliament", "infantry", "Carlton", 16],
    ["Dragoons", "Parliament", "cavalry", None, 6],
]


@pytest.fixture
def files(tmp_path):
    picture = Image.new("RGB", SIZE, "#e8dcb8")
    pen = ImageDraw.Draw(picture)
    pen.line([(380, 0), (450, 300), (560, 600)], "#7fa9c9", 14, joint="curve")
    for spot in TOWNS.values():
        pen.circle(spot, 22, "#b5533c")
    picture.save(tmp_path / "shire.png")
    book = Workbook()
    for row in UNITS:
        book.active.append(row)
    book.save(tmp_path / "armies.xlsx")
    return [tmp_path / "shire.png", tmp_path / "armies.xlsx"]


def on_screen(picture, pixel):
    box = picture.bounding_box()
    return box["x"] + box["width"] * pixel[0] / SIZE[0], box["y"] + box["height"] * pixel[1] / SIZE[
        1
    ]


def upload(page, url, files):
    home = Screen(page)
    page.goto(f"{url}/#admin={quote(ADMIN)}")
    home.press("New campaign")
    home.field("My own files").check()
    page.get_by_label("Files", exact=True).set_input_files(files)
    return home


def draw_the_towns(home):
    page = home.page
    home.press("Towns", "tab")
    # The editor asks first for the towns that the workbook names.
    for name in ("Ashby", "Carlton", "Brook Ford"):
        page.mouse.click(*on_screen(page.get_by_alt_text("Your map"), TOWNS[name]))
    home.field("Name").fill("Brook Ford")
    home.press("Roads", "tab")
    for name in TOWNS:
        page.locator(".paper").get_by_label(name).locator(".town").click()


def assert_pinned_to_the_picture(viewer, name, pixel, within):
    pin = viewer.pin(name).bounding_box()
    picture = viewer.page.get_by_alt_text("The umpire's map")
    scale = picture.bounding_box()["width"] / SIZE[0]
    assert (pin["x"], pin["y"]) == pytest.approx(on_screen(picture, pixel), abs=within * scale + 2)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_first_campaign_needs_no_terminal(page, live, files):
    home = upload(page, live.url, files)
    home.press("Draw the scenario on this picture")
    home.field("Title").fill("The war in the shire")
    draw_the_towns(home)
    home.press("Units", "tab")
    page.locator(".paper").get_by_label("Carlton").locator(".town").click()
    home.press("Use this scenario")
    expect(page.locator(".sound")).to_contain_text("3 places, 3 units")
    home.field("Battles are fought at the table, and I enter the results").check()
    home.field("I review each turn before the players see it").check()
    home.press("Start the campaign")
    links = {seat: home.field(f"Link for {seat}").input_value() for seat in ("King", "Parliament")}

    king = Viewer(page.context.new_page(), links["King"])
    assert_pinned_to_the_picture(king, "Ashby", TOWNS["Ashby"], within=5)
    king.order("Foot Guards", "move Foot Guards to Brook Ford")
    with page.context.new_page() as other:
        parliament = Viewer(other, links["Parliament"])
        parliament.order("Trained Bands, Dragoons", "move Trained Bands, Dragoons to Brook Ford")

    home.press("Open the desk", "link")
    desk = Viewer(page)
    desk.shows("#desk", "Parliament has sent orders")
    desk.press("Resolve turn 1")
    desk.field("Foot Guards lost").fill("3")
    desk.field("Trained Bands lost").fill("5")
    desk.field("Winner").select_option("King")
    desk.press("Enter the result")
    desk.shows("#desk details:has-text('What King')", "King won at Brook Ford")
    king.shows("#standing", "turn 1 is held for review")
    desk.press("Publish turn 1")

    king.shows("#standing", "turn 2 is open")
    king.shows("#report", "Foot Guards lost 3")
    assert king.place_of("Foot Guards") == "Brook Ford"
    page.go_back()
    page.get_by_role("link", name="The war in the shire").click()
    desk.shows("#standing", "umpire · turn 2 is open")
    assert page.evaluate("document.documentElement.scrollWidth == innerWidth")


@in_soak
@pytest.mark.parametrize("kind", ["hex", "square"])
def test_a_grid_is_painted_and_lies_on_the_picture_as_it_was_drawn(page, live, files, kind):
    home = upload(page, live.url, files)
    home.press("Draw the scenario on this picture")
    home.field("Troops move over").select_option(kind)
    home.field("Cells across").fill("9")
    draw_the_towns(home)
    home.press("Terrain", "tab")
    home.press("Forest")
    page.mouse.click(*on_screen(page.get_by_alt_text("Your map"), (50, 560)))
    home.press("Units", "tab")
    page.mouse.click(*on_screen(page.get_by_alt_text("Your map"), (850, 560)))
    home.field("Unit").fill("Clubmen")
    home.press("Add the unit")
    page.mouse.click(*on_screen(page.get_by_alt_text("Your map"), (50, 560)))
    drawn = page.locator(".paper").get_by_label("Carlton").bounding_box()
    box = page.get_by_alt_text("Your map").bounding_box()
    pixel = [(drawn[axis] - box[axis]) * SIZE[0] / box["width"] for axis in "xy"]
    home.press("Use this scenario")
    expect(page.locator(".sound")).to_contain_text(f"a {kind} map")
    file = page.get_by_label("The scenario file").input_value()
    assert "    f........\n  roads:" in file
    assert "strength: 6, at: 1.9}" in file
    assert "strength: 6, at: 1.1}" in file
    home.press("Start the campaign")
    home.press("Open the desk", "link")
    assert_pinned_to_the_picture(Viewer(page), "Carlton", pixel, within=2)


@in_soak
def test_a_double_click_draws_once_and_fog_is_scaled_to_units_of_men(page, live, files):
    sheet = files[1].with_suffix(".csv")
    sheet.write_text("Unit,Side,Location,Men\nGuards,King,Ashby,2000\n")
    home = upload(page, live.url, [files[0], sheet])
    home.press("Draw the scenario on this picture")
    for tool in ("Towns", "Roads"):
        home.press(tool, "tab")
        for name in ("Ashby", "Carlton"):
            page.mouse.dblclick(*on_screen(page.get_by_alt_text("Your map"), TOWNS[name]))
        page.keyboard.type("Carlton\n" * (tool == "Towns"))
    home.press("Use this scenario")
    file = page.get_by_label("The scenario file")
    expect(file).to_have_value(re.compile(r"\[Ashby, Carlton]"))
    expect(file).to_have_value(re.compile("medium: 1000, large: 2500, huge: 6000"))


@in_soak
def test_a_fault_leads_to_its_line_and_is_mended_on_the_page(page, live, tmp_path):
    text = (
        "map:\n  places: [Huy]\nsides: [Blue]\nunits:\n  Line: {side: Blue, at: Hoy}\nrules: []\n"
    )
    (tmp_path / "mine.yaml").write_text(text)
    home = upload(page, live.url, [tmp_path / "mine.yaml"])
    page.get_by_role("button", name='mine.yaml: line 5: no place "Hoy"').click()
    expect(page.get_by_role("button", name="Start the campaign")).to_have_count(0)
    page.keyboard.insert_text("  Line: {side: Blue, at: Huy}")
    home.press("Start the campaign")
    expect(home.field("Link for Blue")).to_be_visible()


WRITTEN_ELSEWHERE = """\
# Not for the players.
map:
  image: shire.png
  places:
    Ashby: {at: [150, 420], tags: [city]}
    1642: {at: [450, 300]}  # an inn
    Carlton: {stock: {flour: 8}}
  roads:
    - {through: [Ashby, 1642, Carlton], cost: 2}
sides:
  King: {base: Ashby, briefing: Hold on.}
units:
  Foot Guards: {side: King, at: Ashby, stats: {drill: 0.50}}
rules: {marching: {pace: 3}}
"""


@in_soak
def test_a_scenario_that_was_written_elsewhere_is_edited_and_keeps_the_rest(page, live, files):
    def click(name):
        page.locator(".paper").get_by_label(name).locator(".town").click()

    (mine := files[0].with_name("mine.yaml")).write_text(WRITTEN_ELSEWHERE)
    home = upload(page, live.url, [files[0], mine])
    home.press("Edit it on the picture")
    home.press("Towns", "tab")
    page.mouse.click(*on_screen(page.get_by_alt_text("Your map"), TOWNS["Carlton"]))
    click("Ashby")
    home.field("Name").fill("Oxford")
    home.press("Roads", "tab")
    for name in ("1642", "Carlton", "Oxford"):
        click(name)
    home.press("Use this scenario")
    expect(page.get_by_label("The scenario file")).to_have_value(re.compile("Oxford"))
    text = page.get_by_label("The scenario file").input_value()
    at = re.search(r"flour: 8}, at: \[(\d+), (\d+)]", text)
    assert (int(at[1]), int(at[2])) == pytest.approx(TOWNS["Carlton"], abs=3)
    roads = "{cost: 2, through: [Oxford, 1642]}\n    - [Carlton, Oxford]"
    expected = WRITTEN_ELSEWHERE.replace("{through: [Ashby, 1642, Carlton], cost: 2}", roads)
    assert text == expected.replace("Ashby", "Oxford").replace("flour: 8}", at[0])
    expect(page.locator(".sound")).to_contain_text("3 places")
