"""`docs/verify.py`, which knows the format only as `docs/developers/archive.md` gives it."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.scenario.library import bundled
from campaign.scenario.loader import load
from tests.support.factories import UnitFactory, scenario
from tests.support.forging import first, lines_in, rehashed, written
from tests.support.games import played, save

FILE = Path(__file__).parents[2] / "docs" / "verify.py"
VERIFIER = runpy.run_path(str(FILE))
verify, Fault = VERIFIER["verify"], VERIFIER["Fault"]

CUT_OFF = {"units__Line__at": "H", "markers": [], "units__Jagers__kind": "artillery"}
"""Line rolls one die a turn, and nobody else rolls any."""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def lines(path):
    return lines_in(save(played(scenario(**CUT_OFF), turns=2), path))


def test_it_runs_with_the_standard_library_alone(lines, path):
    def run(*arguments):
        command = [sys.executable, "-I", "-S", FILE, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    events = len(lines) - 2
    assert run(path) == (0, f"ok: {events} events, sealed; rolls: 2 true to their seeds\n")
    assert run(path, "abc") == (1, "failed: not in this archive: abc\n")
    assert run(path.with_name("none"))[0] == 2


@pytest.mark.parametrize("name", ["harfleur-1415", "dogfight-1917", "bastogne-1944"])
def test_it_follows_the_dice_of_each_sequence_of_play(name, path):
    play = played(load(name).scenario, bundled(name, ".orders").read_text(encoding="utf-8"))
    rolls = sum(
        line.type == "dice.rolled" and b'"entered"' not in bytes(line.data) for line in play.lines
    )
    assert rolls
    assert f"{rolls} true to their seeds" in verify(save(play, path))


def test_keys_are_sorted_as_utf_16_and_text_is_escaped_as_the_rfc_says(path):
    unit = UnitFactory(stock={"\N{GRINNING FACE}": 1, "\N{HALFWIDTH KATAKANA LETTER A}": 0.5})
    game = scenario(units={"Légion\N{LINE SEPARATOR}": unit}, description='"a"\\\n\t')
    assert "sealed" in verify(save(played(game, turns=1), path))


def test_salts_receipts_and_digests_of_a_game_in_play(server, path):
    game = server.create(**CUT_OFF)
    game.order("Blue", "hold Line", salt="first thoughts")
    digest = game.order("Blue", "hold Line", salt="second thoughts")["digest"]
    game.resolve(2)
    receipt = game.get("Blue", "/turns/1/report")["receipt"]
    assert verify(game.save(path), [digest, receipt.upper()]).endswith("2 true to their seeds")
    lines = lines_in(path)
    first(lines, "dice.salted")["data"]["salts"] = {"Blue": "first thoughts"}
    with pytest.raises(Fault, match="not the salts that were sent"):
        verify(written(rehashed(lines), path))
    with pytest.raises(Fault, match=receipt):
        verify(path, [receipt])


def test_it_does_not_vouch_for_secret_or_scripted_dice(server, path):
    game = server.create(rules=["marching", "depots", "fog"], **CUT_OFF)
    game.resolve()
    assert verify(game.save(path)).endswith("rolls: 1 under seeds still secret")
    save(played(scenario(**CUT_OFF), turns=1, dice=["5"]), path)
    assert verify(path).endswith("rolls: 1 scripted")


def test_any_line_that_is_changed_dropped_or_doubled_is_named(lines, path):
    for n in range(1, len(lines) - 1):
        before, line, after = lines[:n], lines[n], lines[n + 1 :]
        for middle, at_fault in (([line | {"turn": 99}], n + 1), ([], n + 1), ([line] * 2, n + 2)):
            with pytest.raises(Fault, match=f"^line {at_fault}: "):
                verify(written(before + middle + after, path))
        with pytest.raises(Fault, match=f"no seal after event {n - 1}"):
            verify(written(before, path))


@pytest.mark.parametrize(
    ("kind", "field", "forge", "complaint"),
    [
        ("dice.rolled", "faces", lambda faces: [faces[0] % 6 + 1], "this roll should show"),
        ("dice.rolled", "faces", lambda faces: [7], "no such face"),
        ("dice.rolled", "source", lambda _: "scripted", "no dice were scripted"),
        ("dice.rolled", "sides", lambda _: "six", "malformed"),
        ("dice.salted", "salts", lambda _: {"Red": "lucky"}, "not the salts"),
        ("dice.disclosed", "secret", lambda _: "ab" * 32, "secret does not fit"),
        ("dice.revealed", "key", lambda _: "ab" * 32, "not the key"),
        ("turn.opened", "commitment", lambda _: "ab" * 32, "key does not fit"),
        ("turn.ended", "nonce", lambda _: "ab" * 32, "nonce"),
    ],
)
def test_forged_dice_are_caught_though_the_hashes_fit(lines, path, kind, field, forge, complaint):
    data = first(lines, kind)["data"]
    data[field] = forge(data[field])
    with pytest.raises(Fault, match=complaint):
        verify(written(rehashed(lines), path))


@pytest.mark.parametrize(
    "text",
    [b"", b"hello", b"[]", b"[" * 100_000, b"\xff\xfe{", b'{"format": 1, "format": 1}'],
    ids=len,
)
def test_what_is_no_archive_fails_without_a_traceback(path, text):
    path.write_bytes(text)
    with pytest.raises(Fault):
        verify(path)
