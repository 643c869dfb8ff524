from pathlib import Path
from typing import Any

import click

from campaign.errors import BadInput
from campaign.service.commands.create import create_campaign
from ops.cli.console import json_flag, say, say_json
from ops.cli.database import data_option, opened
from ops.cli.inputs import load_with_warnings, scenario_argument


@click.command()
@scenario_argument
@click.option("--player", "players", multiple=True, metavar="SEAT=ADDRESS", help="Or umpire=...")
@click.option("--every", metavar="LENGTH", help='The length of a turn, such as "3 days".')
@click.option("--cron", metavar="LINE", help='In place of --every, such as "0 20 * * sun".')
@click.option("--zone", metavar="ZONE", help="A time zone, such as Europe/Berlin.")
@click.option("--remind", metavar="LENGTH", help="How long before a deadline to remind the late.")
@click.option("--grace", metavar="LENGTH", help="How much longer to wait for them, once.")
@click.option("--missed", type=click.Choice(["standing", "wait", "bot"]), help="And after that.")
@click.option("--early/--no-early", default=None, help="Whether a turn closes when all are ready.")
@click.option("--review", is_flag=True, default=None, help="Hold each turn until you publish it.")
@data_option
@json_flag
def start(
    source: str, players: tuple[str, ...], data: Path, as_json: bool, **schedule: Any
) -> None:
    """Start a campaign on the server whose data is here, and invite its players."""
    loaded = load_with_warnings(source)
    addresses = {seat: address for seat, _, address in (p.rpartition("=") for p in players)}
    if "" in addresses or len(addresses) < len(players):
        raise BadInput("give --player once for each seat, as SEAT=ADDRESS")
    with opened(data) as host:
        given = {key: value for key, value in schedule.items() if value is not None}
        name, umpire, seats = create_campaign(
            host, loaded.scenario, given, addresses, loaded.picture
        )
    tokens = {"umpire": umpire, **seats}
    links = {seat: host.link(name, token) for seat, token in tokens.items()}
    if as_json:
        say_json({"id": name, "tokens": {"umpire": umpire, "seats": seats}, "links": links})
        return
    say(f"Campaign {name} has begun. Its tokens are shown only this once:")
    for seat, token in tokens.items():
        say(f"  {seat}: {token}")
    say("Send each player their own link, which holds their token:")
    for seat, link in links.items():
        say(f"  {link}  ({seat})")
