"""Remakes the README's picture of the viewer: `python -m ops.pictures docs/pictures`.

It needs the `dev` extra and Chromium. The dice are fresh, so no two runs are quite alike.
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from ops.browser import chromium
from ops.cli.commands.demo import SEAT, Reenactment
from ops.cli.http_client import Client
from ops.runtime.server import serving
from ops.runtime.settings import read_settings

_TURN_SHOWN = 11
"""The army is at the far end of its road, and the flanks are engaged."""


def remake(folder: Path) -> None:
    with TemporaryDirectory(prefix="sutler-pictures-") as data:
        settings = read_settings(Path(data), {})
        with serving(settings, "127.0.0.1", 0) as url:
            game = Reenactment(Client(url, settings.admin_token))
            seat = game.seats[SEAT]
            next(turn for turn in game.turns() if turn == _TURN_SHOWN)
            _photograph(f"{url}/#campaign={game.id}&token={seat.token}", folder / "viewer.png")


def _photograph(link: str, path: Path) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 760})
        page.goto(link)
        page.wait_for_selector("#map.sea .counter")
        page.get_by_role("tab", name="Forces").click()
        page.get_by_role("button", name="Morand").last.click()
        page.get_by_label("To", exact=True).select_option(label="Kaluga")
        page.wait_for_selector(".draft table")
        page.wait_for_selector("main[aria-busy=false] .why")
        photograph = Image.open(io.BytesIO(page.screenshot()))
    photograph.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


if __name__ == "__main__":
    remake(Path(sys.argv[1]))
