"""Prose is never obeyed, and an order or a private word is never sent off as prose."""

from textwrap import fill

import pytest

from tests.support.factories import UnitFactory
from tests.support.post import ByMail, text_of

MOVE = "move Line to B"
BOLD = "move *Line* to _B_\n**hold Guard**"
QUESTION = "umpire: There is one thing I must know of the rules before I decide to"
DISPATCH = "dispatch to Red: Let us meet by the mill on Friday, and talk of terms."
LONG = (
    "dispatch to Red: Your letter of Tuesday has reached me, and I am sorry to say that the terms "
    "in it will not do. My men are fed and rested. Yours, so far as my scouts can tell me, are "
    "neither, and the winter is coming on."
)
ROUTE = f"move Line to E via {', '.join('BC' * 22)}, D"


@pytest.fixture
def game(server):
    units = {
        "Line": UnitFactory(),
        "Guard": UnitFactory(),
        "Jagers": UnitFactory(side="Red", at="J"),
    }
    return ByMail(server, units=units, rules=["marching"], seats=["Blue"])


def case(name, letter, orders, waits=None):
    return pytest.param(letter, orders, waits, id=name)


@pytest.mark.parametrize(
    ("letter", "orders", "waits"),
    [
        case("paragraph", f"{DISPATCH}\n\nIt is a trap, of course", DISPATCH),
        case("next sentence", f"{DISPATCH}\nIt is a trap.", DISPATCH, "It is a trap."),
        case("order after a dispatch", f"{DISPATCH}\n{MOVE}", f"{DISPATCH}\n{MOVE}"),
        case("order or sentence", f"{DISPATCH}\nMove Line to B.", DISPATCH, "Move Line to B."),
        case("wrapped question", f"{QUESTION}\n{MOVE}.", QUESTION, f"{MOVE}."),
        case("wrapped talk", f"{QUESTION[8:]} really\n{MOVE}\n\nhold Guard", "hold Guard", MOVE),
        case("broken by hand", f"I wonder whether I should\n{MOVE}", "", MOVE),
        case(
            "comment",
            f"hold Guard # and next turn I will\n{MOVE}",
            "hold Guard # and next turn I will",
            MOVE,
        ),
        case("slip", f"{DISPATCH[:-1]}\nmove Lnie to B", DISPATCH[:-1], "move Lnie to B"),
        case("threat", f"{DISPATCH[:-1]}:\n{MOVE}", f"{DISPATCH[:-1]}:", MOVE),
        case("no full stop", f"{DISPATCH[:-1]}\nIt is a trap", DISPATCH[:-1], "It is a trap"),
        case(
            "short dispatch", f"dispatch to Red: hello\n{MOVE}", f"dispatch to Red: hello\n{MOVE}"
        ),
        case(
            "apology",
            f"Here are my orders for the week, and I am sorry they are late\n{MOVE}",
            MOVE,
        ),
        case("good cheer", "All will be well\n\nready", "ready"),
        case("greeting", f"Dear umpire,\n{MOVE}", MOVE),
        case("label", f"Note to self:\n{MOVE}", MOVE),
        case("one word", f"dispatch to Red: Agreed,\n{MOVE}", f"dispatch to Red: Agreed,\n{MOVE}"),
        case(
            "a first name and an end",
            f"dispatch to Red: Tom,\n{MOVE}\nend",
            f"dispatch to Red:\nTom,\n{MOVE}\nend",
        ),
        case(
            "the seat's name",
            f"dispatch to Red: Red,\n{MOVE}",
            f"dispatch to Red:\nRed,\n{MOVE}\nend",
        ),
        case("introduction", f"{QUESTION[8:]} act, so:\n{MOVE}", MOVE),
        case("proviso", f"If Red comes on:\n{MOVE}\n\nhold Guard", "hold Guard", MOVE),
        case("proviso apart", f"All is well. Should Red come on,\n\n{MOVE}", "", MOVE),
        case("prohibition", f"Please do NOT do this:\n- {MOVE}", "", f"- {MOVE}"),
        case("no proviso", f"If I am late, forgive me. My orders:\n{MOVE}", MOVE),
        case(
            "units as headings",
            "Line:\n  march to B\nGuard:\n- hold",
            "Line: march to B\nGuard: - hold",
        ),
        case("a heading over a whole order", f"Guard:\n{MOVE}", MOVE),
        case("postscript", f"Yours, Tom\n\nP.S. {MOVE}", f"P.S. {MOVE}"),
        case("wrapped at 72", fill(LONG, 72), LONG),
        case("wrapped at 64", fill(LONG, 64), LONG),
        case("wrapped order", f"{fill(ROUTE, 72)}\nhold Guard", f"{ROUTE}\nhold Guard"),
        case("wrapped condition", f"{ROUTE[:71]}\nif the bridge stands", ""),
        case("bold", BOLD, BOLD),
        case(
            "letter within a letter",
            f"dispatch to Red: My dear Marshal,\n\nBe so good as to\n{MOVE}\nend\nhold Guard",
            f"dispatch to Red:\nMy dear Marshal,\n\nBe so good as to\n{MOVE}\nend\nhold Guard",
        ),
        case(
            "passage with no end",
            f"umpire: Hi Tom\nmay I\n\n{MOVE}",
            f"umpire:\nHi Tom\nmay I\nend\n{MOVE}",
        ),
    ],
)
def test_a_line_is_obeyed_sent_or_asked_about(game, letter, orders, waits):
    answer = game.write("Blue", letter)
    assert game.orders("Blue") == orders
    assert f'above it:\n  "{waits}"' in answer if waits else "These lines wait" not in answer


@pytest.mark.parametrize(
    "beside", ["move Gaurd to B", f"{QUESTION}\n{MOVE}", "The Guard is to outflank them"]
)
def test_ready_waits_for_a_line_that_was_not_taken(game, beside):
    assert '"ready": it waits' in game.write("Blue", f"{beside}\n\nready")
    assert "ready" not in game.orders("Blue")


def test_the_template_cancels_nothing_that_is_written_above_it(game):
    game.write("Blue", "hold Line\nmove Guard to E")
    game.resolve()
    game.tick()
    template = text_of(game.inbox("Blue")[-1]).split("edit them:\n\n")[1]
    assert "hold Line" in template
    game.write("Blue", f"{MOVE}\nmove Guard to A\n\n{template}")
    game.resolve()
    units = game.get("Blue", "/state")["units"]
    assert (units["Line"]["at"], units["Guard"]["at"]) == ("B", "A")


@pytest.mark.parametrize("passed_over", [f"> {MOVE}", f"--- {MOVE} ---", f"Ney wrote:\n{MOVE}"])
def test_an_order_that_is_passed_over_is_mentioned(game, passed_over):
    assert f':\n  "{MOVE}"\n\nIf those orders are new' in game.write("Blue", passed_over)
    assert game.orders("Blue") == ""
    assert "If those orders" not in game.write("Blue", "hold Guard")


@pytest.mark.parametrize(
    ("kind", "name", "setting"),
    [
        ("ms-tnef", "winmail.dat", 'turn off "Rich Text"'),
        ("x-pkcs7-mime", "smime.p7m", "Turn off encryption and signing"),
        ("pgp-encrypted", None, "Turn off encryption"),
    ],
)
def test_a_sealed_letter_is_answered_with_the_setting_to_turn_off(game, kind, name, setting):
    letter = game.draft("Blue", "")
    letter.set_content(b"sealed", "application", kind, filename=name)
    assert setting in text_of(game.send(letter)[0])


@pytest.mark.parametrize(
    "header",
    [
        {"Precedence": "bulk"},
        {"Auto-Submitted": "no (written by hand)"},
        {"Subject": "Out of office next week, so here are my orders"},
    ],
)
def test_a_players_letter_is_not_taken_for_a_machines(game, header):
    assert "Understood" in game.write("Blue", MOVE, **header)


def test_resolve_waits_for_a_ruling_that_may_be_prose(server):
    game = ByMail(server, seats=["umpire"])
    answer = game.write("umpire", "I think that we will\nLine loses 2\n\nresolve")
    assert ('above it:\n  "Line loses 2"' in answer, game.turn) == (True, 1)
