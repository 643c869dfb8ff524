"""Orders as players write them, and prose that must not be taken for orders."""

import re
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest
import yaml

from campaign.errors import BadInput, Refusal
from campaign.orders.bots import write_orders
from campaign.orders.checking import read_and_check
from campaign.orders.events import Origin
from campaign.orders.execution import Draft
from campaign.orders.lines import Line, lines_of
from campaign.orders.reader import Reader
from campaign.scenario.library import bundled_names
from campaign.scenario.loader import load, load_data
from tests.support.games import events_of, start
from tests.support.soak import IS_SOAK

FOLDER = Path(__file__).parent / "lines"
FLANDERS = yaml.safe_load((FOLDER / "flanders.yaml").read_text("utf-8"))
SENT = Origin("test")


def opened(scenario):
    play = start(scenario)
    play.game.open()
    return play


@cache
def game_of(name):
    return opened(load(FOLDER / name if name.endswith(".yaml") else name).scenario).game


def read(game, seat, line):
    """The orders that the line is taken for, as when a rule has refused its most literal sense."""
    reader = Reader(game.turn().known_to(seat))
    try:
        clauses = reader.read_all(line)
    except Refusal as refusal:
        return str(refusal)
    return reader.read_again(line, clauses) or clauses


def written():
    for row in (FOLDER / "written.txt").read_text("utf-8").splitlines():
        if row.startswith("== "):
            _, name, seat = row.split(" ", 2)
        elif not row.startswith("#"):
            line, meaning = row.rsplit("  => ", 1)
            yield name, seat, line, meaning


ORDERS = [row for row in written() if row[3] != "-"]
NOT_ORDERS = [row[:3] for row in written() if row[3] == "-"]


def offers(reason):
    return re.findall(r'"([^"]+)"', reason.partition("did you mean")[2])


@pytest.mark.parametrize(("name", "seat", "line", "meaning"), ORDERS, ids=[r[2] for r in ORDERS])
def test_a_line_is_understood(name, seat, line, meaning):
    reader = Reader(game_of(name).turn().known_to(seat))
    meant = tuple(clause for each in meaning.split(" | ") for clause in reader.read_all(each))
    assert read(game_of(name), seat, line) == meant


@pytest.mark.parametrize(("name", "seat", "line"), NOT_ORDERS, ids=[r[2] for r in NOT_ORDERS])
def test_a_doubtful_line_is_not_obeyed_and_what_is_offered_can_be_sent_back(name, seat, line):
    reason = read(game_of(name), seat, line)
    assert isinstance(reason, str)
    for offer in offers(reason) if not reason.startswith("no ") else ():
        assert not isinstance(read(game_of(name), seat, offer), str)


@pytest.mark.parametrize(
    ("line", "why", "offered"),
    [
        ("Do not move I Corps to Ath", "says what not to do", ["hold I Corps"]),
        ("Should I Corps march to Ath?", "is a question", ["move I Corps to Ath"]),
        ("Grouchy marched to Wavre", "tells of the past", ["move Grouchy to Wavre"]),
        ("If they attack, Grouchy falls back to Mons", "depends", ["move Grouchy to Mons"]),
        ("I may send the Guard to Ath", "not definite", ["move Young Guard to Ath"]),
        (
            "Corps to Ath",
            "could be I Corps or IV Corps",
            ["move I Corps to Ath", "move IV Corps to Ath"],
        ),
        (
            "Move Grouchy from Mons to Ath",
            "is at Quatre-Bras, not at Mons",
            ["move Grouchy to Ath"],
        ),
        ("the Guard marches on Brusels", 'no place "Brusels"', ["move Young Guard to Brussels"]),
        ("the Guard marches on Paris", 'no place "Paris"', []),
        ("if enemy sighted, halt", "depends", ["halt all if enemy sighted"]),
        ("Grouchy trudges to Wavre", '"trudges" was not', ["move Grouchy to Wavre"]),
        ("Grouchy to Wavre like the wind", '"like the wind" was not', ["move Grouchy to Wavre"]),
    ],
)
def test_a_refusal_says_why_and_offers_a_line(line, why, offered):
    reason = read(game_of("flanders.yaml"), "France", line)
    assert why in reason
    assert offers(reason) == offered


def test_a_long_question_gets_its_offer_and_leaves_the_next_line_its_turn():
    game = game_of("russia-1812")
    units = ", ".join(unit.name for unit in game.world.commanded_by("France")[:20])
    draft = Draft(game.turn(), "France")
    assert "did you mean" in draft.add(Line(1, f"Should {units} march to Wilna?")).reason
    assert draft.add(Line(2, "the Old Guard holds")).order


BEFORE = [
    "Do not",
    "Never",
    "Maybe",
    "If it rains,",
    "Should we",
    "Yesterday I said",
    "I refuse to",
]
AFTER = ["?", " if you can", " next week", " (or not)", ", he said", " was my plan", " - joke"]


@pytest.mark.parametrize(
    "hedge", [*(f"{it} {{}}" for it in BEFORE), *(f"{{}}{it}" for it in AFTER)]
)
def test_no_order_is_obeyed_once_it_is_hedged(hedge):
    rows = [row for row in ORDERS if ":" not in row[3] or row[3].startswith("result")]
    for name, seat, line, _ in rows if IS_SOAK else Random(hedge).sample(rows, 15):
        text = hedge.format(line.partition("#")[0].rstrip(".! "))
        turn = game_of(name).turn().known_to(seat)
        try:
            verb = read_and_check(turn, Reader(turn), text)[0].order.VERB
        except Refusal:
            continue
        # The phrases for a new name and for a roll of the dice end in whatever is written.
        assert verb in ("detach", "roll"), text


def test_prose_full_of_names_and_verbs_is_not_obeyed():
    who = ["Grouchy", "the Guard", "I Corps", "the cavalry", "everyone"]
    verbs = ["move to", "march on", "attack", "hold", "fall back to", "leave", "go to"]
    sentences = """I doubt that {who} can {verb} {where}
        They expect {who} to {verb} {where}
        It would be folly for {who} to {verb} {where}
        Napoleon once made {who} {verb} {where}
        {who} cannot {verb} {where}
        {who} used to {verb} {where}
        {who} failed to {verb} {where}
        {who} is too weak to {verb} {where}
        {who} will pretend to {verb} {where}
        {who} will {verb} {where} over my dead body
        To {verb} {where} with {who} is tempting
        Did {who} {verb} {where}
        Can {who} {verb} {where}
        Is {who} to {verb} {where}
        Let us see {who} {verb} {where}
        You told {who} to {verb} {where}
        Suppose {who} were to {verb} {where}
        Either {who} will {verb} {where}""".splitlines()
    every = list(product(sentences, who, verbs, ["Mons", "Wavre", "Quatre-Bras"]))
    for sentence, unit, verb, where in every if IS_SOAK else Random(0).sample(every, 100):
        line = sentence.strip().format(who=unit, verb=verb, where=where)
        assert isinstance(read(game_of("flanders.yaml"), "France", line), str), line


@pytest.mark.parametrize("name", bundled_names() if IS_SOAK else ["channel-1898", "imjin-1951"])
def test_courtesy_changes_no_order_of_any_rule(name):
    game = game_of(name)
    seat = next(seat for seat in game.world.seats if game.world.progress.may_act(seat))
    plain, polite = Draft(game.turn(), seat), Draft(game.turn(), seat)
    lines = lines_of(write_orders(game.turn(), seat, "seed"))
    assert lines
    for line in lines:
        assert (
            polite.add(Line(1, f"Please {line.text}, thanks")).orders == plain.add(line).orders
        ), line


def sent(text, seat="France", **changes):
    play = opened(load_data(FLANDERS | changes).scenario)
    return play, play.game.submit(seat, text, SENT).verdicts


def test_an_exact_name_wins_over_a_short_one():
    units = FLANDERS["units"] | {"Guard": {"side": "France", "at": "Ath"}}
    _, [verdict] = sent("the Guard goes to Mons", units=units)
    assert verdict.reading == "move Guard to Mons"


def test_a_kind_that_several_units_are_of_names_none_of_them():
    units = FLANDERS["units"] | {"Hussars": {"side": "France", "at": "Ath", "kind": "cavalry"}}
    _, [verdict] = sent("the cavalry goes to Mons", units=units)
    assert "could be 4th Light Cavalry Brigade or Hussars" in verdict.reason


def test_the_orders_on_a_line_are_each_carried_out():
    play, _ = sent("Grouchy to St Amand and the Guard to Ath")
    play.game.close()
    play.game.resolve()
    units = play.game.world.units
    assert (units["Grouchy"].at, units["Young Guard"].at) == ("St Amand", "Ath")
    assert [event.order["to"] for event in events_of(play, "order.given")] == ["St Amand", "Ath"]


def test_a_line_with_one_bad_order_changes_nothing():
    play, [verdict] = sent("Grouchy to St Amand; the Guard detaches 99 as Host")
    assert 'in "detach 99 from Young Guard as Host"' in verdict.reason
    play.game.close()
    play.game.resolve()
    assert play.game.world.units["Grouchy"].at == "Quatre-Bras"


def test_the_rest_leaves_out_the_units_of_earlier_lines():
    _, verdicts = sent("I Corps to Ath\nIV Corps to Brussels\nGrouchy to Wavre; the rest hold")
    held = ("4th Light Cavalry Brigade", "Young Guard", "Reserve Artillery")
    assert verdicts[2].orders[1].units == held


def test_a_line_carried_out_at_once_stops_at_the_end_of_the_player_turn():
    play = opened(load("bastogne-1944").scenario)
    line = "end impulse; move 3rd Panzer Regiment to Wincrange"
    [verdict] = play.game.submit("Germany", line, SENT).verdicts
    assert (verdict.reading, play.game.world.units["3rd Panzer Regiment"].at) == (
        "end turn",
        "Clervaux",
    )
    assert "your player turn is over" in verdict.warnings[0]


def test_a_house_order_takes_the_general_forms():
    rules = {"Requisition": {"order": "requisition with {unit}", "do": "unit.strength += 1"}}
    lines = (
        "The Guard requisitions\nPlease requisition with 1st and 2nd Divs\nGrouchy will requisition"
    )
    _, verdicts = sent(lines, **{"house-rules": rules})
    assert [verdict.reading.removeprefix("requisition with ") for verdict in verdicts] == [
        "Young Guard",
        "1st Division, 2nd Division",
        "Grouchy",
    ]


def test_aliases_stand_for_names_and_verbs():
    aliases = {"Liège": ["Lüttich", "Luik"], "the Marshal": "Grouchy", "move": "trek"}
    _, verdicts = sent("The Marshal treks to Luettich\nmove Young Guard to Luik", aliases=aliases)
    assert [it.reading for it in verdicts] == ["move Grouchy to Liège", "move Young Guard to Liège"]


@pytest.mark.parametrize(
    ("aliases", "fault"),
    [
        ({"Leige": ["Luik"]}, 'no name or verb "Leige"; did you mean "Liège"?'),
        ({"Liège": "Mons"}, '"Mons" cannot be an alias'),
        ({"Liège": "Luik", "Ath": "LUIK"}, '"LUIK" already stands for "Liège"'),
        ({"move": "leg it"}, "must be one word"),
    ],
)
def test_a_bad_alias_is_a_fault(aliases, fault):
    with pytest.raises(BadInput, match=re.escape(fault)):
        load_data(FLANDERS | {"aliases": aliases})


def test_under_fog_a_hint_betrays_no_enemy_unit():
    fog = {"rules": ["marching", "fog"], "aliases": {"Silesian Landwehr": "Militia"}}
    lines = "the Landwehr to Wavre\nMilitia to Wavre\nSilesian Landwer marches to Wavre"
    _, verdicts = sent(lines, **fog)
    assert all(verdict.reason and "Silesian Landwehr" not in verdict.reason for verdict in verdicts)
