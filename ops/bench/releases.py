"""Today's Sutler beside another release, through the command line and the API that both have."""

import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from typing import Any

from ops.bench.measures import ROUNDS, Figure
from ops.cli.http_client import Client
from ops.trials.servers import Process, free_port, until

Command = Sequence[str]
Timing = Callable[[Command, Path, int], dict[str, float]]
"""The seconds that some pieces of work take a `sutler` command, each by its name."""

TODAY = (sys.executable, "-m", "ops")
_TOKEN = "the admin token of a benchmark"
_ENVIRONMENT = {
    key: value for key, value in os.environ.items() if not key.startswith("SUTLER_")
} | {
    "SUTLER_ADMIN_TOKEN": _TOKEN,
    "SUTLER_RATE_LIMIT": "1000000/second",
}


def against(other: str, folder: Path, scale: int) -> Iterator[Figure]:
    targets: dict[Timing, float] = {
        _help: 4,
        _forecast: 4,
        _move_all: 3,
        _first_reads: 4,
        _reports: 2,
    }
    for timing, faster in targets.items():
        rounds = [
            [timing(command, folder, scale) for command in (TODAY, [other])]
            for _ in range(ROUNDS if scale == 1 else 1)
        ]
        for work in rounds[0][0]:
            now, then = (median(each[side][work] for each in rounds) for side in (0, 1))
            yield Figure(work, now, "the other release", then, "s", faster=faster)


def _help(command: Command, folder: Path, scale: int) -> dict[str, float]:
    return {"`sutler --help`": _processor_time(lambda: _run(command, "--help"))}


def _forecast(command: Command, folder: Path, scale: int) -> dict[str, float]:
    """Less the time of one run, which takes the start-up out."""

    def runs(count: int) -> float:
        plan = "forecast", "russia-1812", "--orders", "russia-1812", "--processes", "1"
        turns = [] if scale == 1 else ["--turns", "1"]
        return _processor_time(lambda: _run(command, *plan, *turns, "--runs", str(count)))

    return {"A run of a forecast of 1812": (runs(6) - runs(1)) / 5}


def _move_all(command: Command, folder: Path, scale: int) -> dict[str, float]:
    count = max(1000 // scale, 2)
    with _serving(command, folder) as (url, _):
        seat, umpire = _create(url, _along_a_road(count, 2 * count))
        orders = {"text": f"move all to Town {count - 1}"}

        def put() -> None:
            assert seat.call("PUT", "/turns/1/orders", orders)["accepted"]

        steps: dict[str, Callable[[], object]] = {
            "`PUT`": put,
            "resolving": lambda: _resolve(umpire, 1),
            **_reads(seat),
        }
        return {
            f"`move all` for {2 * count:,} units: {name}": _wall_time(it)
            for name, it in steps.items()
        }


def _first_reads(command: Command, folder: Path, scale: int) -> dict[str, float]:
    count = max(20_000 // scale, 2)
    with _serving(command, folder) as (url, _):
        seat, _ = _create(url, _along_a_road(count, count // 10 + 1))
        return {
            f"The first {name} of {count:,} places": _wall_time(it)
            for name, it in _reads(seat).items()
        }


def _reads(seat: Client) -> dict[str, Callable[[], object]]:
    """A unit's choices are the costly ones, since a route is found to each place."""
    paths = {"`/map`": "/map", "`/choices`": "/choices"}
    paths["`/choices?unit=`"] = "/choices?unit=Brigade+0"
    return {name: partial(seat.fetch, "GET", path) for name, path in paths.items()}


def _reports(command: Command, folder: Path, scale: int) -> dict[str, float]:
    """What a server's turns of 1812 cost it with two players, beyond what they do with none."""
    turns = 8 if scale == 1 else 1

    def play(*seats: str) -> None:
        with _serving(command, folder) as (url, data):
            _, umpire = _create(url, "russia-1812", {it: f"{it}@players.test" for it in seats})
            for turn in range(1, turns + 1):
                _resolve(umpire, turn)
            due = len(seats) * (turns + 1)
            until(lambda: len([*data.glob("mail/new/*")]) >= due, "the reports to be written")

    extra = _processor_time(lambda: play("France", "Russia")) - _processor_time(play)
    return {"Two reports of 1812 by mail": extra / (turns + 1)}


def _along_a_road(places: int, units: int) -> dict[str, Any]:
    """The towns are on the earth, so that no time goes on laying them out."""
    towns = {f"Town {n}": {"at": [n % 200 / 10, 40 + n // 200 / 10]} for n in range(places)}
    brigade = {"side": "West", "kind": "infantry", "strength": 20}
    army = {f"Brigade {n}": brigade | {"at": f"Town {n * places // units}"} for n in range(units)}
    return {
        "map": {"places": towns | {"Island": {"at": [0, 39]}}, "roads": [[*towns]]},
        "sides": ["West", "East"],
        "units": army | {"Foe": brigade | {"side": "East", "at": "Island"}},
        "rules": ["marching", "battles"],
    }


@contextmanager
def _serving(command: Command, folder: Path) -> Iterator[tuple[str, Path]]:
    data, port = Path(mkdtemp(dir=folder)), free_port()
    serve = [*command, "serve", "--port", str(port), "--data", str(data)]
    server = Process(serve, data / "log", env=_ENVIRONMENT)
    url = f"http://127.0.0.1:{port}"

    def is_up() -> bool:
        with suppress(OSError):
            return bool(Client(url, "").fetch("GET", "/healthz"))
        return False

    try:
        until(is_up, "the server to start")
        yield url, data
    finally:
        server.kill(signal.SIGTERM)


def _create(url: str, scenario: object, players: object = None) -> tuple[Client, Client]:
    """The first seat, and the umpire."""
    body = {"scenario": scenario, "players": players or {}}
    created = Client(url, _TOKEN).call("POST", "/v1/campaigns", body)
    address, tokens = f"{url}/v1/campaigns/{created['id']}", created["tokens"]
    return Client(address, next(iter(tokens["seats"].values()))), Client(address, tokens["umpire"])


def _resolve(umpire: Client, turn: int) -> None:
    umpire.fetch("POST", f"/turns/{turn}/resolve")
    umpire.await_worker()


def _run(command: Command, *arguments: str) -> None:
    subprocess.run([*command, *arguments], env=_ENVIRONMENT, check=True, capture_output=True)


def _processor_time(work: Callable[[], object]) -> float:
    """Of the processes that the work starts, and waits for."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _wall_time(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
