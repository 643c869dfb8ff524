"""Each mechanism that docs/campaigns/house.md lists, played under the bundled scenario's rules."""

import re

import pytest

from campaign.scenario.library import bundled
from campaign.scenario.loader import load, load_text
from campaign.service.offline.play import Play
from tests.support.games import events_of, played
from tests.support.house_rules import failures, read_by, values

NAMES = ("elbe-1813", "columns", "bavaria-1809")


def _section(text, key):
    return re.search(rf"^{key}:.*\n(?: .*\n|\n)*", text, re.MULTILINE)[0]


def _game(name, orders="", turns=1, dice=(), edits=(), **sections):
    """The scenario with other sides and units."""
    text = bundled(name).read_text(encoding="utf-8")
    for key, section in sections.items():
        text = text.replace(_section(text, key), f"{key}: {section}\n")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    play = played(load_text(text).scenario, orders.replace("; ", "\n"), turns, dice=dice)
    assert not failures(play)
    return play


def _units(side, units):
    return "{" + ", ".join(f"{name}: {{side: {side}, {it}}}" for name, it in units.items()).replace(
        f"side: {side}, side:", "side:"
    ) + "}"  # fmt: skip


def _at(play, name):
    return play.game.world.units[name].at


def _refusals(play):
    return [event.reason for event in events_of(play, "order.refused")]


def _days_of_a_dispatch(name, side, foe, start, end, edits=()):
    sides = f"{{{side}: {{seats: {{One: {{groups: [A]}}, Two: {{groups: [B]}}}}}}, {foe}: {{}}}}"
    units = _units(side, {"A": f"at: {start}", "B": f"at: {end}"})
    orders = "turn 1 One; dispatch to Two: Hullo"
    play = _game(name, orders, 2, edits=edits, sides=sides, units=units)
    return next((line.turn for line in play.lines if line.type == "dispatch.delivered"), None)


@pytest.mark.parametrize("name", NAMES)
def test_its_house_rules_take_at_most_150_lines(name):
    text = bundled(name).read_text(encoding="utf-8")
    assert len((_section(text, "values") + _section(text, "house-rules")).splitlines()) <= 150


@pytest.mark.parametrize("name", NAMES)
def test_bots_play_it_and_no_house_rule_fails(name):
    play = Play(load(name).scenario, bots=True)
    assert list(play.turns(4)) == [1, 2, 3, 4]
    assert events_of(play, "unit.moved")
    assert not failures(play)


# Corps on squares

FOOT = "strength: 4000, group: Corps"


def _elbe(orders="", turns=1, sides="[France, Allies]", edits=(), **units):
    orders = f"turn 1 France; {orders}" if orders[:4] != "turn" else orders
    units = _units("France", units)
    return _game("elbe-1813", orders, turns, edits=edits, sides=sides, units=units)


def _supplies(play, *names):
    world = play.game.world
    return [(world.units.get(name) or world.places[name]).has("supplies") for name in names]


@pytest.mark.parametrize(
    ("kind", "start", "goal", "end"),
    [
        ("infantry", "7.3", "7.12", "7.6"),
        ("cavalry", "7.3", "7.12", "7.9"),
        ("infantry", "9.15", "9.18", "9.17"),
        ("cavalry", "8.13", "8.18 via 8.14, 8.15, 8.16, 8.17", "8.16"),
        ("infantry", "1.1", "1.3", "1.2"),
        ("cavalry", "1.1", "1.3", "1.2"),
    ],
)
def test_squares_a_day(kind, start, goal, end):
    assert _at(_elbe(f"move U to {goal}", U=f"kind: {kind}, at: {start}"), "U") == end


@pytest.mark.parametrize(("at", "arrives"), [("7.15", 1), ("7.16", 2), ("8.4", None)])
def test_a_messenger_rides_12_squares_a_day_by_road_only(at, arrives):
    edits = [("couriers: {speed: 60}", "couriers: {speed: 60, roadless: 9}")]
    assert _days_of_a_dispatch("elbe-1813", "France", "Allies", "7.3", at, edits) == arrives


def test_the_main_depots_start_with_6():
    places = load("elbe-1813").scenario.map.places
    assert [it.stock["supplies"] for it in places if it.name in ("Dresden", "Görlitz")] == [6, 6]


def test_a_corps_eats_one_a_day_and_then_loses_400_and_cannot_attack():
    units = {"A": f"{FOOT}, at: 9.3, stock: {{supplies: 1}}", "B": f"{FOOT}, at: 9.3"}
    enemy = "side: Allies, at: 9.4, strength: 4000"
    play = _elbe("turn 3 France; move Corps to 9.4", 3, Foe=enemy, **units)
    assert [play.game.world.units[name].strength for name in "AB"] == [3600, 3600]
    assert "cannot attack" in _refusals(play)[0]
    assert not events_of(play, "house.reinforced")


def test_a_corps_cannot_shed_its_hunger_by_joining_a_garrison():
    play = _elbe("join A to Garrison", A=f"{FOOT}, at: 9.3", Garrison="strength: 4000, at: 9.3")
    assert "cannot merge" in _refusals(play)[0]


def test_a_detachment_is_no_full_brigade_and_builds_no_depot():
    play = _elbe("detach 1 from A as Z; build a depot with Z (France)", A=f"{FOOT}, at: Pirna")
    assert "at full strength" in _refusals(play)[0]


def test_a_hungry_corps_that_blunders_into_the_enemy_turns_back():
    enemy = "side: Allies, at: 7.9, strength: 4000"
    play = _elbe("move Corps to 7.12", 2, A=f"{FOOT}, at: 7.4", Foe=enemy)
    assert (_at(play, "A"), events_of(play, "battle.opened")) == ("7.8", [])


def test_depots_collect_one_and_the_main_depot_tops_the_total_up_to_20():
    play = _elbe(G="at: Bautzen", A=f"{FOOT}, at: 9.3, stock: {{supplies: 4}}")
    assert _supplies(play, "Bautzen", "Dresden", "A") == [3, 13, 3]


def test_a_convoy_takes_up_to_4_at_3_squares_a_day():
    orders = "; ".join(f"send {n} supplies from Dresden to Bautzen" for n in (5, 4, 1))
    play = _elbe(orders, 1, G="at: Bautzen")
    assert _at(play, "Convoy from Dresden of day 1") == "7.10"
    assert [reason[:18] for reason in _refusals(play)] == [
        "it takes at most 4",
        "a convoy has left ",
    ]
    assert _supplies(_elbe(orders, 2, G="at: Bautzen"), "Bautzen") == [2 + 1 + 4 + 1]


@pytest.mark.parametrize(
    ("at", "other", "march", "left"),
    [("7.4", "7.4", "", 3), ("7.3", "7.3", "", 0), ("7.4", "7.5", "", 0), ("7.4", "7.4", "7.5", 0)],
)
def test_drawing_needs_a_halt_together_within_3_squares(at, other, march, left):
    orders = "draw supplies for Corps" + (march and f"; move Corps to {march}")
    play = _elbe(orders, A=f"{FOOT}, at: {at}", B=f"{FOOT}, at: {other}")
    assert sum(_supplies(play, "A", "B")) == left


def test_a_corps_draws_no_more_than_4_and_nothing_on_a_day_of_battle():
    corps = f"{FOOT}, at: 7.6, stock: {{supplies: 3}}"
    assert _supplies(_elbe("draw supplies for Corps", A=corps), "A") == [4 - 1]
    attack = "draw supplies for Corps; turn 1 Allies; move Foe to 7.6"
    play = _elbe(attack, A=corps, Foe="side: Allies, at: 7.5, strength: 1500")
    assert (_at(play, "A"), _supplies(play, "A")) == ("7.6", [3 - 1])


@pytest.mark.parametrize(("at", "end"), [("7.3", "7.6"), ("7.4", "7.4")])
def test_a_corps_goes_back_for_supplies_until_a_depot_is_in_reach(at, end):
    assert _at(_elbe("move A to 6.3; take A back for supplies", A=f"{FOOT}, at: {at}"), "A") == end


def _depots(play):
    return [marker.at for marker in play.game.world.markers if marker.side == "France"]


def test_a_new_depot_needs_a_full_brigade_that_stays_and_an_open_road():
    build, brigade = "build a depot with A", "at: Pirna, strength: 4000"
    assert "4.7" in _depots(_elbe(build, A=brigade))
    assert "in a town" in _refusals(_elbe(build, A="at: 5.7, strength: 4000"))[0]
    assert "full strength" in _refusals(_elbe(build, A=f"{brigade}, full: 4400"))[0]
    assert "4.7" not in _depots(_elbe(f"{build}; turn 2 France; move A to 5.7", 2, A=brigade))
    foes = {f"Foe {at}": f"side: Allies, at: {at}" for at in ("6.7", "4.6", "3.7")}
    assert "4.7" not in _depots(_elbe(build, A=brigade, **foes))
    del foes["Foe 4.6"]
    assert "4.7" in _depots(_elbe(build, A=brigade, **foes))


@pytest.mark.parametrize(("enemy", "strength", "morale"), [("9.6", 3300, -1), ("9.4", 2900, -2)])
def test_replacements_come_to_one_brigade_out_of_contact(enemy, strength, morale):
    worn = "group: Corps, at: 9.3, full: 4000, stock: {supplies: 1}, strength: "
    play = _elbe(A=f"{worn}3500", B=f"{worn}2900", Foe=f"side: Allies, at: {enemy}")
    units = play.game.world.units
    assert (units["A"].strength, units["B"].strength) == (3500, strength)
    assert units["B"].stats["morale"] == morale


def test_no_replacements_come_on_the_march():
    worn = "group: Corps, at: 9.3, full: 4000, strength: 3000, stock: {supplies: 1}"
    assert not events_of(_elbe("move A to 9.4", A=worn), "house.reinforced")


# Columns on hexes

ARMY = "group: Army, stats: {morale: 9}, stock: {rations: 999999}"


def _columns(orders="", turns=1, weather="clear", dice=("weather=1", "1,2"), **units):
    edits = [("  weather: clear", f"  weather: {weather}")]
    units, sides = _units("Westmark", units), "[Westmark, Eastmark]"
    orders = f"turn 1 Westmark; {orders}"
    return _game("columns", orders, turns, dice, edits, sides=sides, units=units)


def _miles(play, name="A"):
    """Marched along row 7 or row 8, from its third hex."""
    unit = play.game.world.units[name]
    progress = sum(getattr(note, "progress", 0) for note in unit.notes)
    return 6 * (int(unit.at.split(".")[1]) - 3 + progress)


OFF_ROAD = "to 8.7 via 8.4, 8.5, 8.6"


@pytest.mark.parametrize(
    ("order", "unit", "weather", "miles"),
    [
        ("move A to 7.11", "at: 7.3", "clear", 12),
        ("force march A to 7.11", "at: 7.3", "clear", 18),
        ("force march A to 7.11", "at: 7.3, kind: cavalry", "clear", 36),
        (f"move A {OFF_ROAD}", "at: 8.3", "clear", 6),
        (f"force march A {OFF_ROAD}", "at: 8.3", "clear", 9),
        ("march A by night; move A to 7.11", "at: 7.3", "clear", 6),
        (f"move A {OFF_ROAD}; march A by night", "at: 8.3", "clear", 0),
        ("move A to 7.11", "at: 7.3, strength: 30000", "clear", 12),
        ("move A to 7.11", "at: 7.3, strength: 30001", "clear", 6),
        ("move A to 7.11", "at: 7.3, strength: 12000, kind: cavalry", "clear", 12),
        ("move A to 7.11", "at: 7.3, strength: 300, kind: wagon", "clear", 12),
        ("move A to 7.11", "at: 7.3, strength: 12001, kind: cavalry", "clear", 6),
        ("move A to 7.11", "at: 7.3, strength: 301, kind: wagon", "clear", 6),
        *(
            ("move A to 7.11", "at: 7.3", sky, miles)
            for sky, miles in [("heavy rain", 9), ("storm", 6), ("snow", 9), ("blizzard", 3)]
        ),
        *(
            (f"move A {OFF_ROAD}", "at: 8.3", sky, miles)
            for sky, miles in [("heavy rain", 3), ("storm", 1.5), ("snow", 3), ("blizzard", 0)]
        ),
    ],
)
def test_miles_a_day(order, unit, weather, miles):
    assert _miles(_columns(order, weather=weather, A=f"{ARMY}, {unit}")) == miles


@pytest.mark.parametrize(
    ("start", "end", "days"),
    [("7.2", "7.10", 1), ("7.2", "7.11", 2), ("1.1", "1.5", 1), ("1.1", "1.6", 2)],
)
def test_a_messenger_rides_48_miles_a_day_and_half_that_off_the_road(start, end, days):
    assert _days_of_a_dispatch("columns", "Westmark", "Eastmark", start, end) == days


def test_a_ford_takes_half_a_day_for_each_mile_of_column_and_closes_in_a_storm():
    # 10,000 foot are 2 miles, so a day at the ford is added to the day that the hex takes.
    units = {
        "A": f"{ARMY}, at: 5.8, strength: 10000",
        "B": f"{ARMY}, at: 5.8, kind: cavalry, strength: 2000",
    }
    assert [_at(_columns("move Army to 5.9", n, **units), "A") for n in (1, 2)] == ["5.8", "5.9"]
    for weather, is_open in (("rain", True), ("heavy rain", False), ("storm", False)):
        play = _columns("move A to 5.9", 1, weather, A=f"{ARMY}, at: 5.8, strength: 1")
        assert ("5.9" in [it.toward for it in events_of(play, "unit.advanced")]) == is_open


def test_what_is_eaten_carried_and_foraged():
    units = {
        "A": "at: 6.5, strength: 1000",
        "B": "at: 8.5, strength: 100, kind: cavalry",
        "C": "at: 4.3, strength: 10000",
        "D": "at: 9.9, kind: wagon, strength: 3, stock: {rations: 100}",
    }
    loads = _columns("forage with A, B, C", **units).game.world.units
    assert [loads[name].has("rations") for name in "ABCD"] == [14_000, 6_500, 0, 70]
    assert loads["C"].status == set()  # A forest's 20 make 10,000, which is just one meal.


@pytest.mark.parametrize(("kind", "seen"), [("infantry", ["7.4"]), ("cavalry", ["7.4", "7.5"])])
def test_scouting(kind, seen):
    foes = {f"Foe{n}": f"side: Eastmark, at: 7.{n}" for n in (4, 5, 6)}
    play = _columns(A=f"{ARMY}, at: 7.3, kind: {kind}", **foes)
    assert sorted(sighting.at for sighting in play.view("Westmark").sightings) == seen


@pytest.mark.parametrize(
    ("morale", "faces", "left"),
    [
        (3, "1,2", 1000),
        (2, "1,2", 700),
        (2, "2,3", 800),
        (2, "4,4", 900),
        (2, "3,3", 1000),
        (8, "4,4", 1000),
    ],
)
def test_a_morale_check(morale, faces, left):
    hungry = f"group: Army, at: 7.3, strength: 1000, stats: {{morale: {morale}}}"
    assert _columns(dice=[f"morale-check={faces}"], A=hungry).game.world.units["A"].strength == left


def _morale(play):
    return play.game.world.units["A"].stats["morale"]


def test_morale_falls_on_doubles_rests_at_9_and_stops_at_12():
    march, army = "force march A to 7.11", f"{ARMY}, at: 7.3, strength: 1000"
    assert [_morale(_columns(march, dice=[it], A=army)) for it in ("3,3", "3,4")] == [8, 9]
    for start, end in ((7, 8), (9, 9), (11, 10)):
        assert _morale(_columns(turns=3, A=army.replace("morale: 9", f"morale: {start}"))) == end
    foe = "side: Eastmark, at: 7.4, strength: 500"
    won = _columns("move A to 7.4", dice=["6"], A=army.replace("morale: 9", "morale: 11"), Foe=foe)
    assert _morale(won) == 12


@pytest.mark.parametrize(
    ("roll", "weather"),
    [(40, "clear"), (41, "overcast"), (65, "overcast"), (66, "rain"), (85, "rain"), (86, "fog")],
)
def test_the_weather_after_a_clear_day(roll, weather):
    play = _columns(dice=[f"weather={roll}"], A=f"{ARMY}, at: 7.3")
    assert values(play)["weather"] == weather
    assert all(sum(row.values()) == 100 for row in values(play)["tomorrow"].values())


# Movement points on hexes


def _bavaria(orders, turns=1, dice=("1",), edits=(), **units):
    units = _units("France", units)
    return _game("bavaria-1809", f"turn 1 France; {orders}", turns, dice, edits, units=units)


@pytest.mark.parametrize(
    ("kind", "points"),
    {
        "line": 6,
        "guard": 8,
        "light-horse": 12,
        "heavy-horse": 10,
        "foot-guns": 6,
        "horse-guns": 10,
        "train": 5,
    }.items(),
)
def test_points_a_day(kind, points):
    play = _bavaria("move U to 15.19", U=f"kind: {kind}, at: 15.1")
    assert len(events_of(play, "unit.moved")) == points


@pytest.mark.parametrize(("end", "days"), [("15.16", 1), ("15.17", 2)])
def test_a_courier_has_15_points_a_day(end, days):
    assert _days_of_a_dispatch("bavaria-1809", "France", "Austria", "15.1", end) == days


def test_each_face_of_the_weather_die():
    plays = [_bavaria("", dice=[face], U="at: 15.1") for face in "123456"]
    assert [values(play)["weather"] for play in plays] == ["clear"] * 2 + ["rain"] * 2 + [
        "storm"
    ] * 2


def test_the_weather_is_rolled_once_a_week():
    play = _bavaria("", 8, ["weather=3,5"], U="at: 15.1, kind: line")
    changes = [(line.turn, line.type) for line in play.lines if line.type == "house.value-changed"]
    assert [turn for turn, _ in changes] == [1, 8]
    assert [event.word for event in events_of(play, "house.value-changed")] == ["rain", "storm"]


def test_troops_march_to_the_guns_and_the_briefing_says_when_and_from_where():
    line = "kind: line, strength: 5000, at: "
    units = {"A": f"{line}15.5", "Near": f"{line}15.4", "Far": f"{line}15.2", "Deaf": f"{line}15.3"}
    orders, edits = "move A to 15.6; march Near, Far to the guns", [("mode: auto", "mode: table")]
    play = _bavaria(orders, edits=edits, Foe=f"side: Austria, {line}15.6", **units)
    assert [unit.name for unit in play.game.world.units_at("15.6")] == ["Foe", "A", "Near"]
    assert play.game.world.progress.waiting
    assert "Near joins the battle at 15.6 from 15.4, at 16:00" in read_by(play, "France")
    assert "France, from 15.4, 16 hours into the turn: Near." in read_by(play, "France")
    assert "Austria, on the field at the start: Foe." in read_by(play, "umpire")
    assert events_of(play, "battle.opened")[0].attackers == ("France",)
