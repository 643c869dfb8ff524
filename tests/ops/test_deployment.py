"""The compose file and the systemd units. Their commands are run or read, but in no container."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import click
import pytest
import yaml

from ops.cli import sutler
from ops.cli.http_client import Client
from ops.runtime.settings import Setting, Settings
from ops.trials.servers import free_port, program, until
from ops.trials.site import running_site

ROOT = Path(__file__).parents[2]


def compose_file(postgres, redis, port):
    """With this machine's addresses in place of those of the containers."""
    database, broker = urlsplit(postgres.new_database()), urlsplit(redis.url)
    changes = {
        r"\$\{POSTGRES_PASSWORD[^}]*}": database.password,
        r"\$\{REDIS_PASSWORD[^}]*}": broker.password,
        r"\$\{SUTLER_ADMIN_TOKEN[^}]*}": "the-admin-token",
        "@postgres:5432/sutler": f"@127.0.0.1:5432{database.path}",
        r"(?<=@)redis|0\.0\.0\.0": "127.0.0.1",
    }
    text = (ROOT / "docker/compose.yaml").read_text()
    ports = {"5432": database.port, "6379": broker.port, "8000": port}
    for pattern, value in changes.items():
        text = re.sub(pattern, value, text)
    return yaml.safe_load(re.sub(r"\b(5432|6379|8000)\b", lambda m: str(ports[m[0]]), text))


def is_healthy(service):
    kind, name, *words = service["healthcheck"]["test"]
    assert kind == "CMD"
    own = {"python": [sys.executable], "sutler": [sys.executable, "-m", "ops"]}
    command = [*(own.get(name) or [program(name)]), *words]
    environment = os.environ | service["environment"]
    return not subprocess.run(command, cwd=ROOT, env=environment, capture_output=True).returncode


@pytest.mark.soak
def test_the_commands_of_the_compose_file_play_a_turn(tmp_path, postgres, redis):
    services = compose_file(postgres, redis, port := free_port())["services"]
    api, worker, url = services["api"], services["worker"], f"http://127.0.0.1:{port}"
    assert api["environment"] == worker["environment"]
    assert [name for name, each in services.items() if is_healthy(each)] == ["postgres", "redis"]
    with running_site(tmp_path, **api["environment"]) as site:
        assert api["command"][0] == worker["command"][0] == "sutler"
        site.apis[url] = site.run(*api["command"][1:])
        site.workers.append(site.run(*worker["command"][1:]))
        site.await_all()
        admin = Client(url, "the-admin-token")
        created = admin.call("POST", "/v1/campaigns", {"scenario": "tutorial"})
        umpire = Client(f"{url}/v1/campaigns/{created['id']}", created["tokens"]["umpire"])
        umpire.call("POST", "/turns/1/resolve")
        assert umpire.await_worker()["turn"] == 2
        until(lambda: is_healthy(api) and is_healthy(worker), "the health checks")
        assert [process.kill(signal.SIGTERM) for process in site.processes] == [0, 0]


def test_the_units_and_the_image_give_commands_that_exist():
    units = "".join(path.read_text() for path in (ROOT / "ops/systemd").glob("*.service"))
    commands = [shlex.split(line) for line in re.findall(r"bin/sutler ([^'\n]+)", units)]
    image = (ROOT / "docker/Dockerfile").read_text()
    commands.append(yaml.safe_load(image.rpartition("CMD")[2])[1:])
    assert sorted(name for name, *_ in commands) == ["backup", "serve", "serve", "worker"]
    for name, *words in commands:
        sutler.get_command(click.Context(sutler), name).make_context(name, words)


def test_every_setting_is_in_the_manual():
    names = (name for name, each in vars(Settings).items() if isinstance(each, Setting))
    read = {f"SUTLER_{name.strip('_').upper()}" for name in names}
    manual = (ROOT / "docs/hosting/server.md").read_text("utf-8")
    assert set(re.findall(r"`(SUTLER_\w+)`", manual)) == read
