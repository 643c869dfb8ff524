"""What every rule, event and note must declare, and what the kernel makes of it."""

from graphlib import CycleError
from string import Formatter
from typing import get_args

import pytest
from msgspec import ValidationError, field, structs

from campaign.errors import BadInput
from campaign.kernel.codec import convert, plain
from campaign.kernel.events import EVENT_TYPES, Action, Event, UnitEvent
from campaign.kernel.introspection import fields_of
from campaign.kernel.rule import THE_REST, Rule
from campaign.kernel.rulebook import in_order
from campaign.kernel.state.notes import NOTE_TYPES, Note, Notes
from campaign.rules.base.marching import Marching
from campaign.rules.registry import RULES, rulebook
from tests.support.factories import scenario
from tests.support.games import played

HAVE_SECRETS = {"house-rules"}


def rule(key, **declared):
    return type(key, (Rule,), {"KEY": key, **declared})


def test_rules_run_as_they_declare_and_otherwise_as_listed():
    listed = [rule("z", AFTER=(THE_REST,)), rule("a", AFTER=("c",)), rule("b"), rule("c")]
    assert [*in_order([*listed, rule("d", BEFORE=("b",))])] == ["c", "a", "d", "b", "z"]


def test_an_order_of_rules_that_cannot_be_is_refused():
    with pytest.raises(CycleError):
        in_order([rule("a", AFTER=("b",)), rule("b", AFTER=("a",))])
    with pytest.raises(TypeError, match="marhcing, which is no rule"):
        in_order([rule("a", AFTER=("marhcing",))])


def test_a_rule_that_changes_the_world_outside_apply_fails_its_test(monkeypatch):
    """Even if a later event covers its tracks."""
    honest = Marching.move

    def move(self, turn, order):
        turn.world.units["Line"].last_moved = 99
        return honest(self, turn, order)

    move.hooks = honest.hooks
    monkeypatch.setattr(Marching, "move", move)
    with pytest.raises(AssertionError, match="changed outside `apply`"):
        played(scenario(), "turn 1 Blue\nmove Line to B", watched=True)


@pytest.mark.parametrize("key", sorted(RULES.keys() - HAVE_SECRETS))
def test_no_option_is_hidden_by_oversight(key):
    options = {each.key for each in fields_of(RULES[key]).values()}
    assert set(RULES[key].PUBLIC.split()) == options
    assert RULES[key].STORED_WITHOUT.keys() <= options


def test_an_option_is_hidden_until_it_is_declared():
    class Raids(Rule, frozen=True):
        PUBLIC = "how-often"
        how_often: int = 1
        target: str = ""

    assert Raids(how_often=3, target="Wilna").as_seats_know_it() == Raids(how_often=3)


def test_options_outlive_renaming_and_adding():
    class Raids(Rule, frozen=True):
        STORED_WITHOUT = {"overrun": None}
        reach: int = field(default=1, name="range")
        overrun: int | None = 10
        days: int = 7

        @classmethod
        def upcast(cls, options):
            weeks = options.pop("weeks", None)
            return options if weeks is None else options | {"days": 7 * weeks}

    assert Raids.stored({"range": 4, "weeks": 2}) == Raids(reach=4, overrun=None, days=14)
    assert Raids.stored(plain(Raids())) == Raids(reach=1, overrun=10, days=7)


def test_a_stored_option_that_no_rule_knows_is_never_dropped_in_silence():
    stored = scenario()
    renamed = structs.replace(stored, rules=stored.rules | {"depots": {"radius": 2}})
    with pytest.raises(BadInput, match="radius"):
        rulebook(renamed)


def test_a_note_is_read_by_its_stored_name_and_brought_up_to_date(monkeypatch):
    monkeypatch.delitem(NOTE_TYPES, "Famine")

    class Renamed(Note, frozen=True):
        NAME = "Famine"
        VERSION = 2
        hours: int

        @classmethod
        def upcast(cls, data, version):
            return {"hours": 24 * data["days"]}

    notes = convert({"Famine": {"days": 2}}, Notes)
    assert [*notes] == [Renamed(48)]
    assert plain(notes) == {"Famine/2": {"hours": 48}}
    assert convert(plain(notes), Notes) == notes
    with pytest.raises(ValidationError, match="Famine/3"):
        convert({"Famine/3": {}}, Notes)


def test_a_note_must_have_a_stored_name():
    with pytest.raises(TypeError, match="NAME"):
        type("Nameless", (Note,), {})


def test_every_event_has_a_meaning_and_a_sentence_that_shows_nothing_withheld():
    for name, kind in EVENT_TYPES.items():
        assert kind.__doc__, name
        speaks = kind.tell not in (Event.tell, UnitEvent.tell) or kind.describe != Event.describe
        sentences = kind.SENTENCE + kind.NEWS + getattr(kind, "DEED", "")
        assert sentences or speaks or kind.deed != UnitEvent.deed, name
        named = {f.split(".")[0] for _, f, _, _ in Formatter().parse(sentences) if f}
        assert named <= set(kind.__struct_fields__) - set(kind.WITHHELD), name


def test_each_of_the_five_actions_has_its_events():
    types = ("unit.moved", "coal.burned", "siege.month-passed", "march.forced", "place.bombarded")
    assert tuple(EVENT_TYPES[name].ACTION for name in types) == get_args(Action)
    assert EVENT_TYPES["unit.placed"].ACTION is None
