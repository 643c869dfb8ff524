"""Starting a campaign."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

from campaign.errors import BadInput
from campaign.kernel.dice import SecretDice
from campaign.kernel.lifecycle.announcements import ScheduleSet
from campaign.kernel.state.scenario import UMPIRE, Scenario
from campaign.mail.addresses import read_address
from campaign.record.chain import EventLine
from campaign.record.forks import Start
from campaign.record.game import Game
from campaign.service.commands.players import invitation
from campaign.service.host import Host
from campaign.service.scheduling.deadlines import open_turn
from campaign.service.scheduling.idle_seats import pass_for_idle_seats
from campaign.service.scheduling.schedules import read_schedule
from campaign.service.unit_of_work import size_of
from campaign.store.credentials import Bearer, add_secret, add_token, new_secret, new_token
from campaign.store.pictures import add_picture, inherit_picture
from campaign.store.quotas import Account, charge_fork
from campaign.text.names import Names


class CreatedCampaign(NamedTuple):
    id: str
    umpire_token: str
    seat_tokens: dict[str, str]


def create_campaign(
    host: Host,
    start: Scenario | Start,
    schedule: Mapping[str, Any] | None = None,
    players: Mapping[str, str] | None = None,
    picture: bytes | None = None,
    *,
    fork_owner: Account | None = None,
) -> CreatedCampaign:
    scenario = start.scenario if isinstance(start, Start) else start
    seats = [UMPIRE, *(seat.name for seat in scenario.seats)]
    timing = read_schedule(schedule, host.clock()) if schedule else None
    addresses = _addresses(players or {}, Names("seat", seats))
    name, secret = secrets.token_hex(8), new_secret()
    lines: list[EventLine] = []
    game = Game.create(name, start, SecretDice(secret), lambda line, _: lines.append(line))
    if timing:
        game.announce(ScheduleSet(timing))
    open_turn(game, host.clock())
    pass_for_idle_seats(game, host.origin("bot"))
    tokens = {seat: new_token() for seat in seats}
    rows = [
        add_secret(name, secret),
        *(add_token(token, Bearer(name, seat)) for seat, token in tokens.items()),
        *(row for each in addresses.items() for row in invitation(host, game, *each)),
        *(add_picture(name, picture) if picture else ()),
    ]
    if fork_owner:
        rows.append(charge_fork(name, fork_owner, size_of(lines)))
        rows.append(inherit_picture(name, fork_owner.campaign))
    host.log.append(game.campaign, lines, rows)
    return CreatedCampaign(name, tokens.pop(UMPIRE), tokens)


def _addresses(players: Mapping[str, str], seats: Names) -> dict[str, str]:
    addresses: dict[str, str] = {}
    for name, address in players.items():
        if not (seat := seats.find(name)):
            raise BadInput(f"players: {seats.complaint(name)}")
        if seat in addresses:
            raise BadInput(f"players: {seat} is given twice")
        addresses[seat] = read_address(address)
    return addresses
