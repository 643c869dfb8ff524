"""Rebuilding, setting aside, metrics, logs and the doctor."""

import json
import logging
import shutil
from datetime import timedelta

import pytest
from prometheus_client.parser import text_string_to_metric_families

from campaign.errors import BadInput
from campaign.service.host import wall_clock
from campaign.service.scheduling.deadlines import DeadlineRunner
from campaign.service.scheduling.turns import ClosedTurns
from campaign.store import EventLog
from campaign.store.credentials import new_token
from campaign.store.events import rebuild
from campaign.store.heartbeats import record_heartbeat
from campaign.store.sql import database
from ops.runtime.logs import formatter
from ops.runtime.wiring import QUEUES
from ops.trials.servers import free_port
from tests.support.hosting import ADMIN, Hosted
from tests.support.mail_servers import PASSWORD, Imap, Smtp


@pytest.fixture(autouse=True)
def settings(server, monkeypatch):
    monkeypatch.setenv("SUTLER_DATABASE_URL", server.url)


def gauges(server):
    families = text_string_to_metric_families(server.call("GET", "/metrics", ADMIN).text)
    samples = (sample for family in families for sample in family.samples)
    return {" ".join([each.name[7:], *each.labels.values()]): each.value for each in samples}


def damage_the_record(server, game):
    statement = "UPDATE stored_events SET state = ? WHERE originator_id = ?"
    server.host.database.write(statement, b"{}", game.id)


@pytest.mark.on_both_databases
def test_rebuild_finds_and_mends_each_projection(server, sutler):
    server.host.log = EventLog(server.host.database, snapshot_every=5)
    game, sound, write = server.create(), server.create(), server.host.database.write
    game.resolve(2)
    game.call("umpire", "POST", "/turns/3/resolve")
    assert sutler("rebuild", "--check").exit_code == 0
    own = "FROM stored_snapshots WHERE originator_id = ? ORDER BY originator_version"
    (first, state), *_ = server.host.database.read(
        f"SELECT originator_version, state {own}", game.id
    )
    wrong = state.replace(b'"strength":24', b'"strength":99')
    where = "WHERE originator_id = ? AND originator_version = ?"
    write(f"UPDATE stored_snapshots SET state = ? {where}", wrong, game.id, first)
    write("DELETE FROM sutler_agenda WHERE campaign = ?", game.id)
    for _ in range(2):
        assert (result := sutler("rebuild", "--check")).exit_code == 1
        assert result.stdout.splitlines() == [
            f"{game.id}: the snapshot at event {first} is wrong",
            f"{game.id}: its row in the table of jobs is wrong",
            "Campaigns replayed: 2. Found to differ: 1.",
        ]
    assert not ClosedTurns(server.host).resolve_next()
    assert [sutler("rebuild", *words).exit_code for words in ([game.id], ["--check"])] == [0, 0]
    assert ClosedTurns(server.host).resolve_next()
    damage_the_record(server, sound)
    assert f"{sound.id}: its events cannot be replayed" in sutler("rebuild").stdout


@pytest.mark.on_both_databases
def test_a_rebuild_does_not_undo_the_play_that_overtakes_it(server, monkeypatch):
    game, database, replayed = server.create(), server.host.database, rebuild.replaying
    database.write("UPDATE sutler_agenda SET turn = 9")

    def overtaken(*arguments):
        yield from replayed(*arguments)
        game.call("umpire", "POST", "/turns/1/resolve")

    monkeypatch.setattr(rebuild, "replaying", overtaken)
    assert rebuild.rebuild_projections(database, game.id, repair=True).differences
    assert database.read("SELECT turn, phase FROM sutler_agenda") == [(1, "closed")]


def test_rebuild_makes_the_snapshots_that_are_missing(server, monkeypatch):
    game, database = server.create(), server.host.database
    game.resolve(2)
    monkeypatch.setattr(rebuild, "SNAPSHOT_EVERY", 5)
    campaign, differences = rebuild.rebuild_projections(database, game.id, repair=True)
    versions = sorted(database.read("SELECT originator_version FROM stored_snapshots"))
    assert (versions, differences) == ([(n,) for n in range(5, campaign.version + 1, 5)], [])
    assert server.another_process().log.latest(game.id) == server.host.log.latest(game.id)


@pytest.mark.on_both_databases
def test_a_campaign_that_cannot_be_read_is_set_aside_and_holds_up_no_other(server, sutler):
    body = {"scenario": "tutorial", "schedule": {"every": "1 day", "remind": "0 seconds"}}
    games = [Hosted(server, server.call("POST", "/v1/campaigns", ADMIN, body).json) for _ in "abc"]
    closed, due, sound = games
    closed.call("umpire", "POST", "/turns/1/resolve")
    for game in (closed, due):
        damage_the_record(server, game)
    server.clock.now += timedelta(days=1)
    worker = server.another_process()
    DeadlineRunner(worker).run()
    ClosedTurns(worker).sweep()
    assert (sound.turn, gauges(server)["failing campaigns"]) == (2, 2)
    result = sutler("doctor", "campaigns")
    assert result.exit_code == 1
    assert f"{closed.id}: its turn was not resolved" in result.stdout
    assert f"{due.id}: its deadline was not kept" in result.stdout
    listed = sutler("desk").stdout
    assert f"{closed.id}  Its events cannot be read" in listed
    assert f"{sound.id}  The road to Elsdorf. Turn 2 is open" in listed


@pytest.mark.on_both_databases
def test_a_dead_workers_turn_is_taken_up_unless_it_has_killed_four(server):
    def after_deaths(waits):
        game = server.create()
        game.call("umpire", "POST", "/turns/1/resolve")
        for seconds in waits:
            assert server.host.jobs.claim_turn(server.clock())
            server.clock.now += timedelta(seconds=seconds - 1)
            assert not ClosedTurns(server.host).resolve_next()
            server.clock.now += timedelta(seconds=1)
        assert ClosedTurns(server.host).resolve_next()
        return game.get("Blue")["phase"], game.turn

    assert after_deaths([5, 20, 80]) == ("open", 2)
    assert after_deaths([5, 20, 80, 320]) == ("paused", 1)


@pytest.mark.on_both_databases
def test_the_migrations_that_are_wanting_are_run_all_or_none(server, monkeypatch, tmp_path):
    folder = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(database, "MIGRATIONS", folder)
    game = server.create()
    (folder / "998-good.sql").write_text("CREATE TABLE later (n INTEGER)")
    (folder / "999-bad.sql").write_text("INSERT INTO nowhere VALUES (1)")
    with pytest.raises(BadInput, match="nowhere"):
        server.another_process()
    (folder / "999-bad.sql").write_text("INSERT INTO later VALUES (1)")
    for _ in range(2):
        assert server.another_process().database.read("SELECT n FROM later") == [(1,)]
    assert game.turn == 1


@pytest.mark.on_both_databases
def test_the_metrics_show_what_waits(server):
    server.clock.now = wall_clock()
    timed = {"schedule": {"every": "1 minute", "remind": "0 seconds"}}
    players = {"players": {"Blue": "blue@players.test", "Red": "red@players.test"}}
    server.call("POST", "/v1/campaigns", ADMIN, {"scenario": "tutorial"} | timed | players)
    game = server.create()
    game.call("Blue", "PUT", "/webhook", {"url": "https://hooks.invalid/"})
    game.call("umpire", "POST", "/turns/1/resolve")
    server.clock.now += timedelta(hours=1)
    now = gauges(server)
    assert 3000 < now.pop("turn_lag_seconds") <= 3600
    assert {name: value for name, value in now.items() if value} == {
        "deadline_lag_seconds": 3540,
        "campaigns open": 1,
        "campaigns closed": 1,
        "outbox_depth mail": 2,
        "outbox_depth webhooks": 1,
    }
    server.work()
    assert gauges(server)["turn_lag_seconds"] == 0
    assert server.call("GET", "/metrics", game.tokens["umpire"]).status_code == 403


def test_a_log_line_is_json_with_no_secret_in_it(server):
    secrets = [new_token(), "c0ffee00" * 8, "abcdefgh234567abcdefgh23", "blue@players.test"]
    secrets += ["p@ss:word", "the admin token", "hunter2"]
    environment = {
        "SUTLER_SMTP_URL": "smtps://me:p%40ss%3Aword@mail.test",
        "SUTLER_ADMIN_TOKEN": "the admin token",
    }
    error = ValueError(" / ".join([*secrets[:-1], "redis://:hunter2@host/0"]))
    fault = (ValueError, error, None)
    record = logging.LogRecord("sutler.turns", logging.ERROR, "", 0, "Oh: %s", (error,), fault)
    line = formatter(environment, as_json=True).format(record)
    assert [secret for secret in secrets if secret in line] == []
    assert json.loads(line)["event"] == "Oh: " + "[hidden] / " * 6 + "redis://[hidden]@host/0"
    assert "ValueError" in json.loads(line)["exception"]


def test_the_doctor_tries_each_part(server, sutler, redis, monkeypatch):
    def verdicts(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"SUTLER_{name}", value)
        result = sutler("doctor", "--json")
        found = json.loads(result.stdout)
        assert (result.exit_code, PASSWORD in result.stdout) == (0 if found.pop("ok") else 1, False)
        return [part for part, finding in found.items() if finding["verdict"] != "ok"]

    smtp, imap = Smtp(), Imap()
    smtp.start()
    imap.start()
    try:
        assert verdicts(BROKER_URL=redis.url, SMTP_URL=smtp.url, IMAP_URL=imap.url) == ["workers"]
        for queue in QUEUES:
            record_heartbeat(server.host.database, queue)
        assert verdicts() == []
        assert verdicts(BROKER_URL=redis.url.replace("://:", "://:wrong")) == ["broker"]
    finally:
        smtp.stop()
        imap.stop()
    redis.kill()
    nowhere = f"postgresql://sutler:secret@127.0.0.1:{free_port()}/sutler"
    failed = verdicts(BROKER_URL=redis.url, DATABASE_URL=nowhere, STREAMS="many")
    assert failed == ["settings", "database", "broker", "workers", "campaigns", "smtp", "imap"]


def test_a_damaged_campaign_does_not_hide_the_others_from_the_umpires_home(server):
    first, second = sorted((server.create(), server.create()), key=lambda game: game.id)
    damage_the_record(server, first)
    server.host.log = EventLog(server.host.database)
    page = server.call("GET", "/v1/campaigns?limit=1", ADMIN).json
    assert page == {"items": [], "next": first.id}
    page = server.call("GET", f"/v1/campaigns?after={first.id}", ADMIN).json
    assert [item["id"] for item in page["items"]] == [second.id]
