from typing import Any

import click

from campaign.kernel.state.scenario import UMPIRE
from ops.cli.console import check_room_for_an_archive
from ops.cli.inputs import load_with_warnings, scenario_argument
from ops.cli.playing import play_out, playing_options


@click.command()
@scenario_argument
@click.option("--as", "seat", default=UMPIRE, metavar="SEAT", help="Show what this seat knows.")
@playing_options
def play(source: str, **options: Any) -> None:
    """Play a campaign in memory, and print its reports or its final state."""
    check_room_for_an_archive(options["out"])
    loaded = load_with_warnings(source)
    play_out(loaded.scenario, None, loaded.picture, **options)
