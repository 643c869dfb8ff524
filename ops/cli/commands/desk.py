from pathlib import Path

import click

from campaign.errors import BadInput
from campaign.record.archive import DAMAGE
from campaign.service.host import Host
from campaign.service.umpire.desk import attend_desk
from campaign.service.umpire.overview import stray, stray_in_words, time_of_day
from campaign.text.decoding import printable, storable
from ops.cli.console import say, warn
from ops.cli.database import data_option, opened

_MOST_STRAYS = 10


@click.command()
@click.argument("campaign", required=False)
@click.argument("phrases", nargs=-1)
@click.option("--reason", default="by the umpire's word", help="For a correction or a delay.")
@data_option
def desk(campaign: str | None, phrases: tuple[str, ...], reason: str, data: Path) -> None:
    """List the campaigns, or show the status of one, or give it the umpire's phrases.

    Put each phrase in quotation marks: sutler desk ID "extend by 2 days" --reason "a holiday"
    """
    with opened(data) as host:
        if campaign is None:
            _list(host)
            return
        name, why = storable(campaign), printable(storable(reason))
        answer = attend_desk(host, name, "\n".join(phrases) or "status", why, "command line")
    if answer.game.lines:
        say(time_of_day(answer.game.world))
    for verdict in answer.verdicts:
        for warning in verdict.warnings:
            warn(f'"{verdict.line.text}": {warning}')
    for note in answer.notes + answer.admin.late_notes:
        say(note)
    if refusals := [f'"{v.line.text}": {v.reason}' for v in answer.verdicts if v.reason]:
        done = len(answer.verdicts) - len(refusals)
        raise BadInput("\n".join([*refusals, *[f"The other {done} took effect."] * bool(done)]))


def _list(host: Host) -> None:
    for name in host.credentials.every_campaign():
        try:
            world = host.log.latest(name).world
            say(f"{name}  {world.scenario.title}. {time_of_day(world)}")
        except (BadInput, *DAMAGE) as error:
            say(f"{name}  Its events cannot be read: {error}")
    if strays := host.letters.for_the_umpire(None, _MOST_STRAYS):
        say("\nThe latest letters that belong to no campaign:")
        say("\n".join(stray_in_words(stray(kept)) for kept in strays))
