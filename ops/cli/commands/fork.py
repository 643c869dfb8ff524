from pathlib import Path
from typing import Any

import click

from campaign.kernel.state.scenario import UMPIRE
from campaign.record import archive
from campaign.record.forks import fork_of
from campaign.scenario.variants import read_settings, with_options
from campaign.views.viewpoint import find_reader
from ops.cli.console import archive_argument, check_room_for_an_archive, progress_bar, size_of
from ops.cli.playing import play_out, playing_options


@click.command()
@archive_argument
@click.option("--turn", type=click.IntRange(min=0), metavar="N", help="Branch off after turn N.")
@click.option("--as", "seat", default=UMPIRE, metavar="SEAT", help="Use only what this seat knew.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="RULE.OPTION=VALUE",
    help="depots.range=6, or values.weather=storm",
)
@playing_options
def fork(path: Path, turn: int | None, seat: str, settings: list[str], **options: Any) -> None:
    """Branch off from an archive, and play on with fresh dice.

    An orders file is followed from the next turn on, so the one that made the archive will do.
    """
    check_room_for_an_archive(options["out"], path)
    with progress_bar("Replaying", size_of(path)) as advance:
        parent = archive.replay(archive.read(path, advance), turn)
    if parent.world.turn > parent.world.completed:
        parent = archive.replay(archive.read(path), parent.world.completed)
    start = fork_of(parent, find_reader(parent.world, seat))
    scenario = with_options(start.scenario, read_settings(settings))
    play_out(scenario, start._replace(scenario=scenario), archive.read_image(path), seat, **options)
