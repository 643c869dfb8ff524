"""Export and import, backup and restore."""

import gzip
from contextlib import closing
from hashlib import sha256

import pytest
from msgspec import structs

from campaign.kernel.state.scenario import Picture
from campaign.record.verify import verify
from campaign.scenario.loader import load
from campaign.service.commands.create import create_campaign
from campaign.service.mail.inbound import deliver
from campaign.service.scheduling.turns import ClosedTurns
from campaign.store.backup import write
from campaign.store.backup.rows import CARRIED, table
from campaign.store.deletion import NOT_BACKED_UP
from campaign.store.scrubbing import scrub_if_requested
from tests.support.hosting import Hosted, Server

TABLES = [*map(table, CARRIED), "sutler_pictures"]
PICTURE = b"\x89PNG\0 a map"


@pytest.fixture
def on(sutler, monkeypatch):
    def run(server, *words):
        monkeypatch.setenv("SUTLER_DATABASE_URL", server.url)
        return sutler(*words)

    return run


@pytest.fixture
def other(tmp_path, database_kind, request):
    """An empty server on the other kind of database."""
    is_wanted = database_kind == "sqlite" and request.node.get_closest_marker("on_both_databases")
    url = request.getfixturevalue("postgres").new_database() if is_wanted else None
    with closing(Server(tmp_path / "other.db", url)) as server:
        yield server


def in_play(server):
    """A campaign with a row in each table, and a turn that waits for a worker."""
    plain, image = (
        load("tutorial").scenario,
        Picture("image/png", 4, 3, sha256(PICTURE).hexdigest()),
    )
    scenario = structs.replace(plain, map=structs.replace(plain.map, image=image))
    name, umpire, seats = create_campaign(server.host, scenario, picture=PICTURE)
    game = Hosted(server, {"id": name, "tokens": {"seats": seats, "umpire": umpire}})
    game.resolve()
    assert not game.rule("rewind turn 1")["refused"]
    game.rule("replace Blue with blue@players.test")
    key = server.host.players.of(game.id)["Blue"].mail_key
    letter = f"From: blue@players.test\nTo: s+{key}@host.test\n"
    letter += "Content-Type: text/plain; charset=latin1\n\nmove all to Brucken\n"
    deliver(server.host, letter.encode() + b"\xff\0")
    deliver(server.host, b"From: stranger@players.test\n\nHello")
    game.call("Red", "PUT", "/webhook", {"url": "https://hooks.invalid/"})
    game.call("umpire", "POST", "/turns/1/resolve")
    return game


def rows(server):
    return {name: set(server.host.database.read(f"SELECT * FROM {name}")) for name in TABLES}


def at(server, game):
    return Hosted(
        server, {"id": game.id, "tokens": {"seats": game.tokens, "umpire": game.tokens["umpire"]}}
    )


@pytest.mark.on_both_databases
def test_a_backup_restores_to_the_other_database_and_plays_on(server, other, on, tmp_path):
    game, path = in_play(server), tmp_path / "backup"
    fork = game.fork("Red")
    assert on(server, "backup", path).stdout == f"Campaigns saved in {path}: 2\n"
    assert on(other, "restore", path).stdout == f"Campaigns restored from {path}: 2\n"
    assert path.stat().st_mode & 0o077 == 0
    assert all(rows(server).values())
    assert rows(other) == rows(server)
    assert other.host.pictures.get(fork.id) == other.host.pictures.get(game.id) == PICTURE
    assert gzip.decompress(path.read_bytes()).count(b'"table":"pictures"') == 1
    twin = at(other, game)
    for each in (server, other):
        ClosedTurns(each.host).sweep()
    assert twin.get("umpire", "/state")["units"]["Landwehr"]["at"] == "Brucken"
    assert twin.report("Red", 1) == game.report("Red", 1)
    assert verify(twin.save(tmp_path / "game.jsonl")).ok
    assert "has campaigns already" in on(other, "restore", path).stderr


@pytest.mark.on_both_databases
def test_a_campaign_moves_away_and_comes_back(server, other, on, tmp_path):
    staying, there, back = server.create(), tmp_path / "there", tmp_path / "back"
    deliver(server.host, b"From: stranger@players.test\n\nHello")
    before = rows(server)
    game = in_play(server)
    assert on(server, "export", game.id, there, "--move").exit_code == 0
    assert rows(server) == before
    assert game.call("Red", "GET", "").status_code == 401
    assert not ClosedTurns(server.host).resolve_next()
    assert on(other, "import", there).stdout == f"Campaign {game.id} is now played here.\n"
    assert f"campaign {game.id} is here already" in on(other, "import", there).stderr
    ClosedTurns(other.host).sweep()
    assert on(other, "export", game.id, back).exit_code == 0
    assert on(server, "import", back).exit_code == 0
    game.resolve()
    assert (game.turn, at(other, game).turn, staying.turn) == (3, 2, 1)


@pytest.mark.on_both_databases
def test_a_backup_is_of_one_moment(server):
    game = server.create()
    with server.another_process().database.frozen() as source:
        before = [*write.packed(source, game.id, set())]
        game.resolve()
        server.create()
        assert [*write.packed(source, game.id, set())] == before
        assert write.campaigns(source) == [game.id]


def test_a_bundle_holds_every_table_that_cannot_be_made_again(server):
    read = server.host.database.read
    names = {name for (name,) in read("SELECT name FROM sqlite_master WHERE type = 'table'")}
    remade = {*NOT_BACKED_UP, "sutler_queues", "sutler_schema", "sutler_scrubs", "stored_snapshots"}
    assert names - remade - {"stored_events", "sqlite_sequence"} == set(TABLES)
    for kind in CARRIED:
        columns = read("SELECT name FROM pragma_table_info(?)", table(kind))
        assert {name for (name,) in columns} == set(kind.__struct_fields__)


def test_a_damaged_bundle_adds_nothing(server, other, on, tmp_path):
    in_play(server)
    on(server, "backup", path := tmp_path / "backup")
    packed = path.read_bytes()
    text = gzip.decompress(packed)
    secret = server.host.database.read("SELECT secret FROM sutler_secrets")[0][0].encode()
    token = next(line for line in text.splitlines(True) if b"sutler_tokens" in line)
    edits = {
        (b'"bundle":2', b'"bundle":3'): "upgrade Sutler",
        (b'"bundle":2', b'"format":1'): "no file of",
        (b'"read_only":0', b'"read_only":99999999999'): "line 3 is damaged",
        (b'"strength":20', b'"strength":99'): "broken at event 1",
        (b'"cause":null', b'"cause":"x"'): "unsound event",
        (secret, b"0" * 64): "lacks the secret",
        (token, b""): "changed, added or removed",
        (token, token * 2): "is here already",
    }
    damaged = {gzip.compress(text.replace(*edit)): words for edit, words in edits.items()}
    for content, words in (
        damaged | {packed[:-5]: "damaged", text: "damaged", b"": "no file"}
    ).items():
        path.write_bytes(content)
        result = on(other, "import", path)
        assert (result.exit_code, words in result.stderr) == (2, True), result.stderr
        assert not any(rows(other).values())


def test_a_move_that_cannot_be_saved_leaves_the_campaign_here(server, on, tmp_path):
    game, taken = server.create(), tmp_path / "taken"
    taken.write_text("an earlier export")
    for path in (taken, tmp_path / "no folder/file"):
        assert on(server, "export", game.id, path, "--move").stderr.startswith(f"{path}: ")
    assert on(server, "export", "nobody", tmp_path / "new").stderr == "there is no such campaign\n"
    assert (game.turn, taken.read_text()) == (1, "an earlier export")
    assert not [*tmp_path.glob(".sutler-*"), *tmp_path.glob("new")]


@pytest.mark.parametrize("lines_cut", [1, 2, 10])
def test_a_bundle_that_was_cut_short_and_gzipped_again_adds_nothing(
    server, other, on, tmp_path, lines_cut
):
    in_play(server)
    on(server, "backup", path := tmp_path / "backup")
    lines = gzip.decompress(path.read_bytes()).splitlines(True)
    path.write_bytes(gzip.compress(b"".join(lines[:-lines_cut])))
    result = on(other, "restore", path)
    assert (result.exit_code, "it has been cut short" in result.stderr) == (2, True)
    assert not any(rows(other).values())


@pytest.mark.parametrize(
    ("last_kept", "exit_code", "words"),
    [
        (b"turn.opened", 0, "cannot show that no line is missing"),
        (b"turn.ended", 2, "cut short"),
        (b"unit.moved", 2, "cut short"),
    ],
)
def test_a_bundle_with_no_trailer_is_checked_as_far_as_it_can_be(
    server, other, on, tmp_path, last_kept, exit_code, words
):
    game = server.create("tutorial")
    game.order("Blue", "move all to Brucken")
    game.resolve()
    on(server, "export", game.id, path := tmp_path / "export")
    text = gzip.decompress(path.read_bytes()).replace(b'"bundle":2', b'"bundle":1')
    path.write_bytes(gzip.compress(text[: text.index(b"\n", text.rindex(last_kept)) + 1]))
    result = on(other, "import", path)
    assert (result.exit_code, words in result.stderr) == (exit_code, True)


@pytest.mark.on_both_databases
def test_an_erasure_during_a_backup_says_so_and_is_finished_afterwards(server):
    game = server.create("tutorial")
    game.rule("replace Blue with blue@players.test")
    with server.another_process().database.frozen() as source:
        write.campaigns(source)
        assert "a backup is reading them" in game.rule("erase Blue")["notes"][0]
        assert not scrub_if_requested(server.host.database)
    assert scrub_if_requested(server.host.database)
    files = server.path.parent.glob("sutler.db*")
    assert not [file for file in files if b"blue@players.test" in file.read_bytes()]
    assert game.rule("erase Red")["notes"] == []


@pytest.mark.parametrize(
    "edit", [(b'"seen"', b"{"), (b"Blue", b"Grey")], ids=["unsound", "altered"]
)
def test_a_damaged_campaign_is_named_and_does_not_spoil_the_backup(
    server, other, on, tmp_path, edit
):
    damaged, sound, database = server.create(), server.create(), server.host.database
    where = "WHERE originator_id = ? AND originator_version = 2"
    [(state,)] = database.read(f"SELECT state FROM stored_events {where}", damaged.id)
    database.write(f"UPDATE stored_events SET state = ? {where}", state.replace(*edit), damaged.id)
    saved = on(server, "backup", str(tmp_path / "all.gz"))
    assert saved.exit_code == 1
    assert f"{damaged.id} is left out" in saved.output
    assert on(other, "restore", str(tmp_path / "all.gz")).exit_code == 0
    assert list(other.host.credentials.every_campaign()) == [sound.id]
    assert on(server, "export", damaged.id, str(tmp_path / "one.gz"), "--move").exit_code == 2
    assert damaged.id in server.host.credentials.every_campaign()
