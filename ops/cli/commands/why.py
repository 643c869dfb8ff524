from pathlib import Path

import click

from campaign.kernel.state.scenario import UMPIRE
from campaign.record import archive
from campaign.service.queries.why import Question, why_archived
from campaign.views.causes import as_lines
from ops.cli.console import archive_argument, json_flag, progress_bar, say, say_json, size_of


@click.command()
@archive_argument
@click.option("--event", type=click.IntRange(min=1), metavar="N", help="Explain event N.")
@click.option("--unit", metavar="NAME", help="Explain what happened to this unit.")
@click.option("--turn", type=click.IntRange(min=0), metavar="N", help="With --unit: in turn N.")
@click.option("--as", "seat", default=UMPIRE, metavar="SEAT", help="Use what this seat witnessed.")
@json_flag
def why(
    path: Path, event: int | None, unit: str | None, turn: int | None, seat: str, as_json: bool
) -> None:
    """Trace an event, or what happened to a unit, back to the orders and dice behind it."""
    with progress_bar("Reading", size_of(path)) as advance:
        chains = why_archived(archive.read(path, advance), seat, Question(event, unit, turn))
    if as_json:
        say_json({"chains": chains})
    else:
        when = "" if turn is None else f" in turn {turn}"
        say("\n".join(as_lines(chains)) or f"Nothing is known to have happened to {unit}{when}.")
