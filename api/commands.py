"""Carrying out a request's command: once, however often it is sent, and only with a good token."""

from collections.abc import Callable
from hashlib import sha256

from flask import request
from msgspec import json
from werkzeug.exceptions import BadRequest

from api.auth import bearer, host, token
from campaign.service.host import UnitOfWork
from campaign.store.idempotency import IdempotencyKey
from campaign.views.state import Json

_LONGEST_KEY = 255

IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any new text, such as a UUID. For a day, a retry gets the first reply again.",
    "schema": {"type": "string", "minLength": 1, "maxLength": _LONGEST_KEY},
}


def commit(command: Callable[[UnitOfWork], Json]) -> Json:
    name, key = bearer().campaign, _idempotency_key()

    def once(game: UnitOfWork) -> Json:
        now = int(host().clock().timestamp())
        if key and (first := key.reply(host().database, now)):
            return json.decode(first, type=dict)
        game.check_fork_quota()
        reply = command(game)
        if key and (game.lines or game.alongside):
            game.alongside += key.keep(name, sealed := key.sealed(json.encode(reply)), now)
            game.charge(bearer().seat, len(sealed))
        return reply

    return host().change(name, once, token())


def _idempotency_key() -> IdempotencyKey | None:
    if (key := request.headers.get("Idempotency-Key")) is None:
        return None
    if not 1 <= len(key) <= _LONGEST_KEY:
        raise BadRequest(f"an Idempotency-Key must have from 1 to {_LONGEST_KEY} characters")
    asked = f"{request.method} {request.full_path}\n".encode(errors="replace") + request.get_data()
    return IdempotencyKey(token(), key, sha256(asked).hexdigest())
