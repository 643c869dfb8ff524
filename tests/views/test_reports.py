"""A report, as a player reads it."""

import pytest

from campaign.scenario.loader import load
from campaign.views.reports.rendering import as_html, as_text
from campaign.views.reports.report import report
from tests.support.factories import PLACES, UnitFactory, scenario
from tests.support.games import played
from tests.support.post import ByMail, text_of

JAGERS = UnitFactory(side="Red", at="J")


def read(orders, seat="Blue", turns=1, dice=("1",), **changes):
    written = report(played(scenario(**changes), orders, turns, dice=dice).view(seat))
    assert all(line.split('"')[0].split("'")[0] in as_html(written) for line in written.decisions)
    return as_text(written)


def test_what_needs_a_decision_comes_first():
    units = {"Line": UnitFactory(at="H"), "Guard": UnitFactory(), "Jagers": JAGERS}
    text = read("turn 1 Blue\nmove Guard to B\nmove Gaurd to Z", units=units)
    assert text.split("\n\n")[1].splitlines() == [
        "To decide",
        "  - Line will turn back toward E, unless ordered to another place in supply.",
        "  - Awaiting orders: Guard at B.",
    ]
    assert text.index("Refused orders") < text.index("What happened")


def test_no_unit_of_a_column_on_the_march_awaits_orders():
    units = {"Line": UnitFactory(), "Guard": UnitFactory(), "Jagers": JAGERS}
    text = read("turn 1 Blue\nmove Line, Guard to D together", units=units)
    assert "marched from A to B" in text
    assert "Awaiting orders" not in text


def test_the_umpire_is_given_the_questions_first_and_once():
    text = read("turn 1 Blue\numpire: May I?", "umpire")
    assert 'To decide\n  - Blue wrote to the umpire: "May I?"' in text
    assert text.count("May I?") == 1


def test_a_march_is_one_line_whatever_its_roads():
    roads = [["A", "B"], {"from": "B", "to": "C", "cost": 2}, {"from": "C", "to": "D", "cost": 3}]
    text = read(
        "turn 1 Blue\nmove Line to D",
        map={"places": PLACES, "roads": roads},
        rules={"marching": {"pace": {"default": 5}}},
    )
    told = [line for line in text.splitlines() if line.startswith("  - Line")]
    assert told == ["  - Line marched from A by B to C, then toiled along the hard road to D."]


def test_an_enemy_stack_is_told_once_by_its_whole_size_and_a_friend_by_name():
    kinds = ["infantry"] * 6 + ["cavalry"] * 2
    reds = {
        f"R{n}": UnitFactory(side="Red", at="C", kind=k, strength=9) for n, k in enumerate(kinds)
    }
    text = read(
        "",
        sides={"Blue": {"allies": ["Green"]}, "Green": {"allies": ["Blue"]}, "Red": {}},
        units={"Line": UnitFactory(at="B"), "Rifles": UnitFactory(side="Green"), **reds},
        rules=["marching", "fog"],
    )
    assert text.split("Sightings\n")[1].split("\n\n")[0].splitlines() == [
        "  - A: Rifles of Green, this turn",
        "  - C: huge Red force of about 8 units, mostly infantry, this turn",
    ]


def test_a_beaten_enemy_who_leaves_sight_is_not_told_as_standing_on_the_field():
    units = {"Line": UnitFactory(at="B", strength=80), "Jagers": UnitFactory(side="Red", at="C")}
    rules = {"marching": {}, "battles": {}, "fog": {"range": 0}}
    text = read("turn 1 Blue\nmove Line to C", units=units, rules=rules)
    assert "C: medium Red infantry, earlier this turn, and not in view now\n" in text


def test_a_place_taken_in_passing_is_told_once():
    rules = {"marching": {"pace": {"default": 2}}, "fog": {}}
    text = read("turn 1 Blue\nmove Line to C", rules=rules)
    assert ("Blue took B." in text, "Scouts found" in text) == (True, False)


def test_a_retreat_on_a_grid_names_the_place():
    play = played(load("bavaria-1809").scenario, "turn 1 umpire\nretreat Wrede to Neustadt", 1)
    assert "Wrede fell back from Abensberg to Neustadt." in as_text(report(play.view("France")))


def test_losses_and_reinforcements_are_told_apart():
    units = {"Line": UnitFactory(), "Guard": UnitFactory(arrives=2, strength=66), "Jagers": JAGERS}
    text = read("turn 2 umpire\nLine loses 4", turns=2, units=units)
    assert "Blue: strength 86; lost 4, 66 joined\n  losses: 4 fallen" in text


def test_a_die_is_shown_even_if_nothing_comes_of_it():
    orders = "turn 1 Blue\nforce march Line to C"
    text = read(orders, dice=["6"], rules=["marching", "forced-march"])
    assert "lost" not in text
    assert "Other dice\n  - Straggling: rolled 6, 6" in text


@pytest.fixture
def battle(server):
    """The Hussars ride two roads to C and the Line marches one. The Jagers are there."""
    units = {
        "Hussars": UnitFactory(kind="cavalry", strength=12, stats={"morale": 4}, tags=["guard"]),
        "Line": UnitFactory(at="D", stock={"powder": 3}),
        "Jagers": UnitFactory(side="Red", at="C"),
    }
    rules = {"marching": {}, "depots": {}, "battles": {"mode": "table"}, "fog": {}}
    game = ByMail(server, units=units, rules=rules)
    game.order("Blue", "move Hussars to C\nmove Line to C")
    game.resolve()
    return game


def briefing(game, seat):
    return game.report(seat, 1).split("To be fought at the table: C\n")[1].split("\n\n")[0]


def test_a_briefing_is_enough_to_lay_out_the_table(battle):
    assert briefing(battle, "umpire").splitlines()[:5] == [
        "  - The attack is by Blue.",
        "  - The ground: held by Red.",
        "  - Red, on the field at the start: Jagers.",
        "  - Blue, from D, on step 1 of the turn's marches: Line.",
        "  - Blue, from B, on step 2 of the turn's marches: Hussars.",
    ]
    for words in ("cavalry   12  guard; morale 4", "infantry  24  powder 3", "supplied: 2 roads"):
        assert words in briefing(battle, "Blue")
    red = briefing(battle, "Red")
    assert ("Blue, from B." in red, "Blue, from D." in red, "Hussars" in red) == (True, True, False)


def test_the_loser_is_told_the_result_though_the_umpire_has_moved_it_away(battle):
    battle.rule("retreat Hussars to B\nretreat Line to B\nresult at C: winner Red")
    assert "Red won at C" in battle.report("Blue", 1)


@pytest.mark.parametrize(
    ("phrase", "words"),
    [
        ("tell Blue: You may.", ["You may."]),
        ("Line loses 3", ["made a correction", "Line lost 3", "a slip of the pen"]),
        ("rewind turn 1", ["rewound the campaign to turn 1"]),
    ],
)
def test_the_umpires_word_reaches_a_player_at_once(server, phrase, words):
    game = ByMail(server, rules=["marching", "fog"])
    game.resolve()
    assert game.call("Blue", "GET", "/turns/2/report").status_code == 404
    game.rule(phrase)
    game.tick()
    for text in (game.report("Blue", game.turn), text_of(game.inbox("Blue", "notice")[0])):
        assert [each for each in words if each not in text] == []
    told_red = [game.report("Red", game.turn), *map(text_of, game.inbox("Red"))]
    assert not any(secret in str(told_red) for secret in ("You may", "Line lost"))


def test_corrections_in_several_requests_are_announced_once(server):
    game = server.create(rules=["marching", "fog"])
    game.rule("Line loses 1")
    game.rule("Line loses 2")
    assert game.report("Red", 1).count("The umpire made a correction") == 1


def test_the_opening_report_gives_miles_where_troops_march_by_them():
    roads = [{"from": "A", "to": "J", "miles": 36, "kind": "track"}]
    for marching, road in [({}, "J (track)"), ({"speed": {"default": 12}}, "J (36 miles, track)")]:
        changes = {"map": {"places": ["A", "J"], "roads": roads}, "rules": {"marching": marching}}
        assert f"  - A [Blue]: {road}\n" in read("", turns=0, dice=(), **changes)
