import json
import secrets
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from campaign.orders.file import load_orders
from campaign.record import archive
from campaign.record.verify import verify
from campaign.scenario.library import bundled
from campaign.views.state import state
from campaign.views.viewpoint import Viewpoint
from ops.cli.commands.verify import say_verdicts
from ops.cli.console import check_room_for_an_archive, progress_bar, save, say, warn
from ops.cli.http_client import Client
from ops.minard.history import MAIN_ARMY, MEN_TO_A_FIGURE
from ops.runtime.server import serving
from ops.runtime.settings import read_settings

SCENARIO, SEAT = "russia-1812", "France"
_BAR = 40


@click.command()
@click.option("--out", type=click.Path(path_type=Path), metavar="ARCHIVE", help="Save the record.")
def demo(out: Path | None) -> None:
    """Play 1812 through the real API, worker and store, and verify its record."""
    check_room_for_an_archive(out)
    with TemporaryDirectory(prefix="sutler-demo-") as folder:
        settings = read_settings(Path(folder), {})
        with serving(settings, "127.0.0.1", 0) as url:
            say(f"Playing {SCENARIO} over HTTP at {url}. These are the reports of {SEAT}.\n")
            umpire, receipts = _play(Client(url, settings.admin_token))
            served = umpire.call("GET", "/state")
            path = out or Path(folder) / "archive.jsonl"
            save(path, [umpire.fetch("GET", "/archive")])
        replayed = state(Viewpoint(archive.replay(archive.read(path)).world, "umpire"))
        agrees = json.loads(json.dumps(replayed)) == served
        say(
            f"replay: {'ok (the same' if agrees else 'failed (not the same'} state as the server's)"
        )
        verification = verify(path, receipts)
    say_verdicts(verification)
    if not (agrees and verification.ok):
        raise click.exceptions.Exit(1)


class Reenactment:
    """The bundled orders, sent to a server as their seats would send them."""

    def __init__(self, admin: Client) -> None:
        created = admin.call("POST", "/v1/campaigns", {"scenario": SCENARIO})
        self.id: str = created["id"]
        url, tokens = f"{admin.url}/v1/campaigns/{self.id}", created["tokens"]
        self.umpire = Client(url, tokens["umpire"])
        self.seats = {seat: Client(url, token) for seat, token in tokens["seats"].items()}
        self._sections = load_orders(bundled(SCENARIO, ".orders"), self.seats, warn)
        self.last_turn = self._sections[-1].turn

    def turns(self) -> Iterator[int]:
        """Each, once it has been resolved."""
        while (summary := self.umpire.call("GET", ""))["phase"] == "open":
            turn = summary["turn"]
            for section in (section for section in self._sections if section.turn == turn):
                orders = {"text": section.text, "salt": secrets.token_hex(8)}
                self.seats[section.author].call("PUT", f"/turns/{turn}/orders", orders)
            self.umpire.call("POST", f"/turns/{turn}/resolve")
            self.umpire.await_worker()
            yield turn


def _play(admin: Client) -> tuple[Client, list[str]]:
    game = Reenactment(admin)
    reports = [_read_out(game.seats[SEAT], 0)]
    with progress_bar("Marching", game.last_turn) as advance:
        for turn in game.turns():
            reports.append(_read_out(game.seats[SEAT], turn))
            advance(1)
    _chart(reports)
    return game.umpire, [reports[-1]["receipt"]]


def _read_out(seat: Client, turn: int) -> Any:
    say(seat.fetch("GET", f"/turns/{turn}/report", accept="text/plain").decode())
    return seat.call("GET", f"/turns/{turn}/report")


def _chart(reports: list[Any]) -> None:
    """The main army turn by turn, with the place where most of it stood."""
    armies = [Counter[str]() for _ in reports]
    for army, report in zip(armies, reports, strict=True):
        for unit in (unit for unit in report["sides"][0]["units"] if unit["group"] in MAIN_ARMY):
            army[unit["where"]] += MEN_TO_A_FIGURE * unit["strength"]
    most = max(army.total() for army in armies)
    say("The main army, in men, and where the greatest part of it stood")
    for turn, army in enumerate(armies):
        where = max(army, key=army.__getitem__, default="")
        bar = "#" * round(_BAR * army.total() / most)
        say(f"  turn {turn:2}  {army.total():7,} {bar:{_BAR}}  {where}")
    say()
