import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.errors import BadInput, NotAnOrder, Refusal
from campaign.orders.events import Origin
from campaign.orders.file import load_orders, read_orders
from campaign.orders.json_form import json_schema, to_json, to_line
from campaign.orders.phrases import spell
from campaign.orders.reader import Reader
from campaign.rules.base.terms.moving import Move
from tests.support.factories import UnitFactory, scenario
from tests.support.games import start

PLACES = ["A", "B", "Wilna", "Ruin", "Road to Ruin", "B via A", "Here, and There"]
UNITS = {name: UnitFactory() for name in ("Old Guard", "Old Guard to Road", "Tom and Jerry", "all")}
SCENARIO = scenario(map__places=PLACES, units=UNITS, markers=[])


def reader(seat="Blue"):
    return Reader(start(SCENARIO).game.turn().known_to(seat))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move Old Guard to Wilma", 'no place "Wilma"; did you mean "Wilna"?'),
        (
            "- move Old Gaurd to Wilna. # now",
            'no unit or group "Old Gaurd"; did you mean "Old Guard"?',
        ),
        ("move Old Guard to Wilna via Z", 'no place "Z"'),
        ("hlod Old Guard", 'not understood; write "hold UNIT"'),
        ("detach", 'not understood; write "detach N from UNIT as NAME"'),
        ("stance Old Guard dither", '"dither" is not fight, evade or screen'),
        (
            "move Old Guard to Road to Ruin",
            "this can be read in two ways, without quotation marks; did you mean "
            '"move Old Guard to "Road to Ruin"" or "move "Old Guard to Road" to Ruin"?',
        ),
        ("hold " + "a, " * 300, "the line is past the limit of 400 words"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_says_what_to_do(line, reason):
    with pytest.raises(Refusal) as refusal:
        reader().read(line)
    assert str(refusal.value) == reason


def test_talk_that_begins_with_a_name_is_not_taken_for_a_misspelt_verb():
    with pytest.raises(NotAnOrder):
        reader().read("Old Guard will never surrender")


@given(
    st.lists(st.sampled_from(list(UNITS)), min_size=1, unique=True),
    st.sampled_from(PLACES),
    st.lists(st.sampled_from(PLACES), max_size=3),
)
def test_an_order_reads_back_from_its_text_and_from_its_json(units, to, via):
    order = Move(tuple(units), to, tuple(via))
    jsonschema.validate(to_json(order), json_schema([Move]))
    assert to_line(to_json(order), [Move]) == spell(order)
    assert reader().read(spell(order)) == order


WORDS = """move to via hold all at except transfer from detach as join set loses place add unit for
    , : # . " 1 -1 2.5 d6 roll tell umpire result winner stance evade retreat toward Blue"""


@settings(max_examples=80)
@given(
    st.lists(
        st.sampled_from(WORDS.split() + PLACES + list(UNITS)) | st.text(max_size=4), max_size=9
    )
)
def test_any_line_gets_a_verdict(words):
    game, text = start(SCENARIO).game, " ".join(words).replace("\0", "")
    game.open()
    verdicts = game.submit("Blue", text, Origin("test")).verdicts + game.rule(
        text, "", Origin("test")
    )
    game.close()
    game.resolve()
    assert all(bool(verdict.order) != bool(verdict.reason) for verdict in verdicts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_an_orders_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path, warnings = tmp_path / "orders.txt", []
    path.write_text("# Été\n\nTURN 2: blücher:\n  hold all \n", encoding, newline=newline)
    [section] = load_orders(path, ["Blücher"], warnings.append)
    assert (section.turn, section.author, section.text) == (2, "Blücher", "hold all")
    assert len(warnings) == (encoding == "cp1252")


def test_every_bad_heading_is_reported():
    with pytest.raises(BadInput) as error:
        read_orders("hold all\nturn 1 Frnace\nhold all\nturn 0 France\nturn 2", ["France"])
    assert str(error.value).splitlines() == [
        'orders: line 1: orders must stand under a heading, such as "turn 1 France"',
        'orders: line 2: no seat "Frnace"; did you mean "France"?',
        "orders: line 4: turns count from 1",
        "orders: line 5: the heading names no seat",
    ]
