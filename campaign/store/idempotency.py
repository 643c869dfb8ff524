"""The replies to requests that had an idempotency key, kept so that a retry gets the same."""

import secrets
import zlib
from hashlib import sha256, shake_256
from typing import NamedTuple

from campaign.errors import BadInput
from campaign.store.sql.database import Database, Statement

SECONDS_KEPT = 86_400

_SALT = 16


class IdempotencyKey(NamedTuple):
    token: str
    key: str
    request: str
    """A digest of all that was asked."""

    def reply(self, database: Database, now: int) -> bytes | None:
        query = "SELECT request, reply FROM sutler_replies WHERE id = ? AND created > ?"
        for request, sealed in database.read(query, self._id, now - SECONDS_KEPT):
            if request != self.request:
                raise BadInput("this Idempotency-Key has been used for a different request")
            return zlib.decompress(self._masked(sealed[:_SALT], sealed[_SALT:]))
        return None

    def sealed(self, reply: bytes) -> bytes:
        salt = secrets.token_bytes(_SALT)
        return salt + self._masked(salt, zlib.compress(reply))

    def keep(self, campaign: str, sealed: bytes, now: int) -> list[Statement]:
        insert = "INSERT INTO sutler_replies VALUES (?, ?, ?, ?, ?)"
        return [
            ("DELETE FROM sutler_replies WHERE created <= ?", now - SECONDS_KEPT),
            (insert, self._id, campaign, self.request, sealed, now),
        ]

    @property
    def _id(self) -> str:
        return sha256(f"{self.token}\n{self.key}".encode()).hexdigest()

    def _masked(self, salt: bytes, data: bytes) -> bytes:
        """A reply may hold a new token or an address, so it cannot be read without the caller's."""
        mask = shake_256(salt + self.token.encode()).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
