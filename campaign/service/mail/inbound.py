"""Dealing with one letter. Its effects, the letter itself and its answer are stored as one."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from math import ceil

from campaign.errors import Conflict, StoreError
from campaign.mail.incoming import Letter, read_letter
from campaign.mail.mime import MOST_BYTES
from campaign.service.host import Host, UnitOfWork
from campaign.service.mail.answers import Answer, answer
from campaign.service.processor_shares import LetterTimer
from campaign.store.mail.letters import Outcome, StoredLetter, store_letter
from campaign.store.mail.outbox import (
    Kind,
    OutgoingMail,
    clear_undeliverable,
    enqueue,
    mark_undeliverable,
)
from campaign.store.mail.players import Player
from campaign.store.quotas import Account
from campaign.text.decoding import printable

ANSWERS_AN_HOUR = {Outcome.UNREAD: 5, Outcome.LATE: 5, Outcome.QUESTION: 30}
"""For letters that change nothing, so that two machines cannot write to each other for ever."""

_LONGEST_TEXT = 10_000
_LONGEST_SUBJECT = 300
_PAST_THE_SHARE = (
    "your last letters took more than your share of the server's time; "
    "write again in {} s, in a new letter"
)
_log = logging.getLogger("sutler.mail")


def deliver(host: Host, raw: bytes, *, is_junk: bool = False) -> None:
    """If this raises, nothing was stored, and the letter must be brought again."""
    timer = LetterTimer(host.quotas, host.processor_share)
    letter = read_letter(raw)
    raw = raw if len(raw) <= MOST_BYTES else raw[:_LONGEST_TEXT]
    player = next(filter(None, map(host.players.with_key, letter.keys)), None)
    if player is None:
        if not is_junk or host.players.at(letter.sender):
            _keep_stray(host, letter, raw)
        return
    account = Account(player.campaign, player.seat)
    if delay := timer.delay(account):
        letter = letter._replace(trouble=_PAST_THE_SHARE.format(ceil(delay)))

    def take(letter: Letter, game: UnitOfWork) -> None:
        if not host.letters.has(letter.digest) and host.players.with_key(player.mail_key):
            _take(host, game, player, letter, raw)
            # A refusal is free, so that the wait which it names is true.
            game.alongside[:0] = [] if delay else [timer.charge(account)]

    try:
        host.change(player.campaign, partial(take, letter))
    except StoreError:
        raise
    except Exception:
        unread = letter._replace(trouble="the server met a fault of its own")
        host.change(player.campaign, partial(take, unread))
        _log.exception("A letter to campaign %s could not be dealt with", player.campaign)


def _take(host: Host, game: UnitOfWork, player: Player, letter: Letter, raw: bytes) -> None:
    now, (name, seat, _, _) = host.clock(), player
    reply = Answer(Outcome.AUTOMATIC) if letter.automatic else answer(host, game, seat, letter)
    an_hour_ago = int((now - timedelta(hours=1)).timestamp())
    recent = host.letters.count(name, seat, reply.outcome, an_hour_ago)
    # The letter goes in first: if it is the one that asks for an erasure, it is erased too.
    game.alongside[:0] = store_letter(_stored(host, letter, name, seat, reply.outcome), raw)
    if letter.bounce and letter.bounce.is_final:
        trouble = f"a letter came back undelivered {letter.bounce.status}".strip()
        game.alongside += mark_undeliverable(name, seat, trouble, now.timestamp())
    elif not letter.automatic:
        game.alongside.append(clear_undeliverable(name, seat))
    if recent < ANSWERS_AN_HOUR.get(reply.outcome, recent + 1):
        mails = _outgoing(player, letter, reply, game.world.turn)
        game.alongside += [enqueue(mail, now.timestamp()) for mail in mails]


def _outgoing(player: Player, letter: Letter, reply: Answer, turn: int) -> Iterable[OutgoingMail]:
    if reply.paragraphs:
        text = "\n\n".join(reply.paragraphs)
        yield OutgoingMail(*player[:2], Kind.ANSWER, letter.digest, turn, text, letter.message_id)
    for wanted in reply.reports:
        reference = f"{letter.digest}/{wanted}"
        yield OutgoingMail(*player[:2], Kind.REPORT, reference, wanted, "", letter.message_id)


def _keep_stray(host: Host, letter: Letter, raw: bytes) -> None:
    """A `From:` line proves nothing, so it gets no answer. It only says which umpire might care."""
    campaigns = {player.campaign for player in host.players.at(letter.sender)}
    for name in sorted(campaigns) or [""]:
        its_own = letter._replace(digest=f"{name}{letter.digest}")
        if not host.letters.has(its_own.digest):
            kept = _stored(host, its_own, name or None, None, Outcome.NO_KEY)
            with suppress(Conflict):  # Another worker has just read the same letter.
                host.database.write_all(store_letter(kept, raw))


def _stored(
    host: Host, letter: Letter, name: str | None, seat: str | None, outcome: Outcome
) -> StoredLetter:
    now = host.clock()
    # A letter dated in the future must not shut out those that follow it.
    written = min(letter.written or now, now)
    text = printable("\n".join(letter.lines)[:_LONGEST_TEXT])
    times = int(written.timestamp()), int(now.timestamp())
    return StoredLetter(
        letter.digest,
        name,
        seat,
        letter.sender,
        letter.subject[:_LONGEST_SUBJECT],
        *times,
        outcome,
        text,
    )
