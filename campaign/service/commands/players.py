"""Putting a player in a seat, and taking one out."""

import secrets

from campaign.kernel.lifecycle.announcements import PlayerReplaced
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import UMPIRE
from campaign.orders.lines import Line
from campaign.record.game import Game
from campaign.service.commands.amend import amend
from campaign.service.host import Host, UnitOfWork
from campaign.store.credentials import Bearer, add_token, new_token, revoke
from campaign.store.mail.letters import delete_letters
from campaign.store.mail.outbox import Kind, OutgoingMail, drop_answers, enqueue
from campaign.store.mail.players import assign_seat, vacate_seat
from campaign.store.quotas import Account, close_account
from campaign.store.sql.database import Statement


def invitation(host: Host, game: Game, seat: str, address: str) -> list[Statement]:
    name = game.campaign.id
    mail = OutgoingMail(name, seat, Kind.INVITATION, secrets.token_hex(8), game.world.turn)
    return [assign_seat(name, seat, address), enqueue(mail, host.clock().timestamp())]


def replace(host: Host, game: UnitOfWork, seat: str, address: str | None) -> str:
    """Revoke the seat's tokens and mail key, and return its new token.

    Its history and its orders stay, but it is for the newcomer to say that they are ready.
    """
    name, token, world = game.campaign.id, new_token(), game.world
    if (
        game.phase is Phase.OPEN
        and seat in world.progress.ready
        and not game.rules.sequence.at_once
    ):
        amend(game, seat, [Line(1, "not ready")], host.origin(UMPIRE))
    game.announce(PlayerReplaced(seat))
    dismiss(game, seat)
    game.alongside.append(add_token(token, Bearer(name, seat)))
    game.alongside += invitation(host, game, seat, address) if address else ()
    return token


def dismiss(game: UnitOfWork, seat: str) -> None:
    """Take the seat's player out, with their tokens, webhook, mail key and debts."""
    player = Account(game.campaign.id, seat)
    game.alongside += [*revoke(*player), *close_account(player)]
    game.alongside += [vacate_seat(*player), drop_answers(*player)]


def erase(game: UnitOfWork, seat: str | None, address: str) -> None:
    """Forget an address and its letters. Events hold neither, so the record is untouched."""
    name = game.campaign.id
    game.alongside.append(delete_letters(name, seat, address))
    if seat:
        game.alongside += [vacate_seat(name, seat), drop_answers(name, seat)]
    if seat and seat != UMPIRE:
        game.alongside += revoke(name, seat)
