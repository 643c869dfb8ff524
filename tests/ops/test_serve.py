"""`sutler serve` and `sutler demo`, as real processes."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from campaign.record.verify import verify
from campaign.service.host import Host
from campaign.service.scheduling.turns import close_turn
from campaign.store import Database
from ops.cli.http_client import Client

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("SUTLER_")}


@contextmanager
def served(data):
    command = [sys.executable, "-m", "ops", "serve", "--port", "0", "--data", data]
    with subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT, stdout=subprocess.PIPE) as process:
        try:
            assert str(data / "admin-token") in process.stdout.readline().decode()
            yield process, process.stdout.readline().split()[-1].decode()
        finally:
            process.kill()


def test_what_was_acknowledged_survives_kill_9(tmp_path):
    data = tmp_path / "new folder"
    with served(data) as (process, url):
        admin = (data / "admin-token").read_text().strip()
        founded = Client(url, admin).call("POST", "/v1/campaigns", {"scenario": "tutorial"})
        path, tokens = f"/v1/campaigns/{founded['id']}", founded["tokens"]
        blue = Client(url + path, tokens["seats"]["Blue"])
        digest = blue.call("PUT", "/turns/1/orders", {"text": "move all to Castell"})["digest"]
        process.send_signal(signal.SIGKILL)
    # The turn closes with no worker alive, as if the server had died just after its 202.
    close_turn(Host(Database(f"sqlite:///{data}/sutler.db")), founded["id"], 1)
    with served(data) as (process, url):
        umpire = Client(url + path, tokens["umpire"])
        assert umpire.await_worker()["turn"] == 2
        umpire.call("POST", "/turns/2/resolve")
        assert umpire.await_worker()["turn"] == 3
        assert umpire.call("GET", "/state")["units"]["Landwehr"]["at"] == "Castell"
        (tmp_path / "game.jsonl").write_bytes(umpire.fetch("GET", "/archive"))
        assert Client(url, admin).call("POST", "/v1/campaigns", {"scenario": "tutorial"})
        process.terminate()
        assert process.wait(60) == 0
    assert verify(tmp_path / "game.jsonl", [digest]).ok
    assert (data / "admin-token").stat().st_mode & 0o077 == 0


def test_the_link_that_is_printed_opens_the_umpires_home(tmp_path):
    with served(tmp_path) as (process, url):
        link, _, token = process.stdout.readline().split()[-1].decode().partition("#admin=")
        assert link == f"{url}/"
        assert Client(url, token).call("GET", "/v1/campaigns")["items"] == []


def test_headers_past_their_limit_are_refused(tmp_path):
    def status(size):
        connection = HTTPConnection(url.removeprefix("http://"), timeout=30)
        with closing(connection):
            connection.request("GET", "/healthz", headers={"X-Padding": "x" * size})
            return connection.getresponse().status

    with served(tmp_path) as (_, url):
        assert [status(60_000), status(66_000)] == [200, 431]


def test_a_port_in_use_is_bad_input(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "ops", "serve", "--port", port, "--data", tmp_path]
        result = subprocess.run(command, cwd=ROOT, env=ENVIRONMENT, capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith(f"cannot listen on 127.0.0.1 port {port}")


def test_the_demo_plays_1812_to_its_end_and_verifies_it(tmp_path):
    command = [sys.executable, "-m", "ops", "demo", "--out", tmp_path / "1812.jsonl"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    for words in ("At Moscow", "to desertion", "The campaign is over", "replay: ok", "dice: ok"):
        assert words in result.stdout
    assert result.stdout.endswith("The archive verifies.\n")
    assert '"channel":"http"' in (tmp_path / "1812.jsonl").read_text(encoding="utf-8")
