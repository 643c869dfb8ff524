"""Prose of several lines, and letters that amend a sheet."""

import pytest

from campaign.kernel.state.progress import Sheet
from campaign.orders.events import OrdersSubmitted
from campaign.orders.file import read_orders
from campaign.orders.json_form import to_json, to_line
from campaign.orders.lines import Line, accepted_lines, lines_of
from campaign.service.commands.amend import amend
from tests.orders.test_grammar import SENT, sent
from tests.support.factories import scenario
from tests.support.games import events_of, played

TO_PRUSSIA = "dispatch to Prussia:"


@pytest.mark.parametrize(
    ("text", "said", "then"),
    [
        ("Sir,\n\nhold Grouchy\nYours\nend\nhold all", "Sir,\n\nhold Grouchy\nYours", ["hold"]),
        ("Peace?\nmove Grouchy to Wavre\n\nhold all", "Peace?\nmove Grouchy to Wavre", ["hold"]),
        ("Peace?\n# not really\nSoon.", "Peace?\nSoon.", []),
        ("Peace?\numpire: it is a trick", "Peace?", ["umpire"]),
        ("Peace?\n\nhold all\numpire:\nIt is a trick.\nEnd.", "Peace?", ["hold", "umpire"]),
    ],
)
def test_a_passage_runs_to_end_or_else_to_a_blank_line(text, said, then):
    _, (first, *others) = sent(f"{TO_PRUSSIA}\n{text}")
    assert (first.order.text, [verdict.order.VERB for verdict in others]) == (said, then)


def test_a_passage_reads_back_from_its_line_and_from_its_json():
    _, [verdict] = sent(f"{TO_PRUSSIA}\nOne.\n\nTwo.\nend")
    assert lines_of(verdict.line.text) == [verdict.line]
    assert to_line(to_json(verdict.order), [type(verdict.order)]) == verdict.line.text


def test_a_passage_can_be_kept_for_a_later_turn():
    play, _ = sent("on turn 2: umpire:\nOne.\n\nTwo.\nend")
    for command in ("close", "resolve", "open", "close", "resolve"):
        getattr(play.game, command)()
    assert [event.text for event in events_of(play, "seat.wrote")] == ["One.\n\nTwo."]


def test_no_line_of_a_refused_passage_is_obeyed():
    play, [verdict] = sent("dispatch to Prusia:\nmove Grouchy to St Amand\nend")
    assert 'no seat "Prusia"' in verdict.reason
    play.game.close()
    play.game.resolve()
    assert play.game.world.units["Grouchy"].at == "Quatre-Bras"


@pytest.mark.parametrize("label", ["Note to self:", "To I Corps:", "Tell me if this works:"])
def test_a_label_that_addresses_no_seat_leaves_the_lines_below_it_alone(label):
    text = f"{label}\nmove Grouchy to St Amand"
    play, _ = sent(text)
    assert accepted_lines(play.game.world.progress.sheets["France"])[0].number == 2
    play.game.close()
    play.game.resolve()
    assert play.game.world.units["Grouchy"].at == "St Amand"
    [section] = read_orders(f"turn 1 France\n{text}", ["France", "Prussia"])
    assert section.lines_by_number()[2] == Line(3, "move Grouchy to St Amand")


@pytest.mark.parametrize(
    "label", ["To Prussia:", "Note for the Prussians:", "Question for the GM:"]
)
def test_a_label_that_addresses_a_seat_opens_a_passage(label):
    assert len(lines_of(f"{label}\nhold all", seats=["France", "Prussia"])) == 1


def test_a_passage_for_nobody_is_refused_and_not_passed_over_as_prose():
    _, [verdict] = sent("Message to whoever:\nmove Grouchy to St Amand")
    assert ("nothing in it was obeyed" in verdict.reason, verdict.is_prose) == (True, False)


def test_a_passage_in_an_orders_file_stops_at_a_heading():
    text = "turn 1 France\numpire:\nOne.\nTwo.\nturn 2 France\nhold all\nend"
    first, second = read_orders(text, ["France"])
    assert (first.text, second.lines[0]) == ("umpire:\nOne.\nTwo.\nend", Line(6, "hold all"))


@pytest.mark.parametrize(("side", "reason"), [("Blue", ""), ("Mauve", "there is no seat Ney yet")])
def test_a_heading_can_name_a_seat_that_the_file_has_added(side, reason):
    play = played(scenario(), f"turn 1 umpire\nadd seat Ney for {side}\nturn 2 ney\nready", 2)
    assert [*play.judged, *play.stranded][-1].verdict.reason == reason


def test_a_sheet_of_an_earlier_release_keeps_its_verdicts():
    """It refused a bare opening and a free form, and took the order between them."""
    text = f"{TO_PRUSSIA}\nmove Grouchy to St Amand\nGuard to Ath"
    refused = {1: "not understood", 3: "not understood"}
    assert accepted_lines(Sheet(text, 0, refused)) == [Line(2, "move Grouchy to St Amand")]
    play, _ = sent("")
    old = [{"line": line, "reason": reason} for line, reason in refused.items()]
    play.game.turn().record(OrdersSubmitted("France", text, "", "test", None, tuple(old)))
    play.game.close()
    play.game.resolve()
    units = play.game.world.units
    assert (units["Grouchy"].at, units["Young Guard"].at) == ("St Amand", "Mons")


def amended(old, new, **options):
    play, _ = sent(old)
    verdicts, _ = amend(play.game, "France", lines_of(new), SENT, **options)
    progress = play.game.world.progress
    return progress.sheets["France"].text.splitlines(), "France" in progress.ready, verdicts


def test_orders_that_set_a_units_course_replace_each_other():
    old = "force march Grouchy to Wavre\nstance Grouchy evade\nhold I Corps"
    sheet, _, _ = amended(old, "Grouchy holds\n1st Div to Ath")
    assert sheet == ["stance Grouchy evade", "hold I Corps", "Grouchy holds", "1st Div to Ath"]


@pytest.mark.parametrize(
    ("letter", "sheet", "is_ready"),
    [
        ("Dear umpire,\nhold Grouchy\nready", ["hold Grouchy", "ready"], True),
        ("hold Grouchy\nready\nmove Young Guard to Paris", ["hold Grouchy"], False),
        ("Should the Guard go to Ath?\nGrouchy holds; ready", ["hold Grouchy"], False),
    ],
)
def test_ready_waits_if_a_line_beside_it_was_refused(letter, sheet, is_ready):
    assert amended("", letter)[:2] == (sheet, is_ready)


def test_not_ready_withdraws_it_from_a_line_of_several_orders():
    assert amended("Grouchy holds; ready", "not ready")[:2] == (["hold Grouchy"], False)
