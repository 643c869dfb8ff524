"""Dice that nobody can foresee or choose, and that anybody can check afterwards.

secret -> a key for each turn -> with the players' salts, a seed -> each face.
`docs/developers/archive.md` gives the same derivation for those who write a verifier.
"""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Literal, NamedTuple, Protocol

from campaign.errors import BadInput
from campaign.kernel.codec import canonical
from campaign.kernel.events import Event
from campaign.kernel.state.progress import Progress
from campaign.kernel.state.world import World
from campaign.text.prose import listed

MOST_DICE = 100_000
EVERY_PURPOSE = "*"
_MOST_FACES_TOLD = 12
_MOST_KEYS_KEPT = 8
_RANGE = 2**256

Script = Mapping[str, tuple[int, ...]]
"""Faces to show in place of drawn ones, by purpose."""


def _mac(key: str, *message: object) -> str:
    return hmac.digest(bytes.fromhex(key), canonical(message), "sha256").hex()


def commitment(key: str) -> str:
    """What is published of a secret or a key while it must stay unknown."""
    return sha256(key.encode()).hexdigest()


@lru_cache(_MOST_KEYS_KEPT)
def turn_key(secret: str, turn: int, rewinds: int = 0) -> str:
    """A turn that is opened after a rewind has a key that nobody has seen."""
    return _mac(secret, "key", turn, rewinds) if rewinds else _mac(secret, "key", turn)


def turn_nonce(secret: str, turn: int) -> str:
    return _mac(secret, "nonce", turn)


def turn_seed(key: str, salts: Mapping[str, str]) -> str:
    return _seed(key, *salts.items())


@lru_cache(_MOST_KEYS_KEPT)
def _seed(key: str, *salts: tuple[str, str]) -> str:
    return _mac(key, "seed", dict(salts))


def draw(seed: str, purpose: str, subject: str, index: int, sides: int) -> int:
    """The face of one die. Numbers past the last whole run of faces are thrown back."""
    fair, attempt = _RANGE - _RANGE % sides, 0
    while (number := int(_mac(seed, purpose, subject, index, attempt), 16)) >= fair:
        attempt += 1
    return number % sides + 1


def read_face(face: int, sides: int) -> int:
    """Check a face that a person gave. On a d10, 0 is 10."""
    if sides == 10 and face == 0:
        return 10
    if not 1 <= face <= sides:
        raise BadInput(f"a d{sides} has no face {face}")
    return face


def counter(purpose: str, subject: str) -> str:
    return f"{purpose}/{subject}"


class DiceRolled(Event, frozen=True):
    """Dice are rolled for a purpose and a subject."""

    TYPE = "dice.rolled"
    WITHHELD = ("high", "low")

    purpose: str
    subject: str
    sides: int
    faces: tuple[int, ...]
    source: Literal["drawn", "scripted", "entered"] = "drawn"
    script: str | None = None
    """Which list of the script the faces came from."""
    high: str | None = None
    """The side that gains by high faces, if any does. The audit reckons luck from this."""
    low: str | None = None

    def apply(self, world: World) -> None:
        self.count(world.progress)

    def describe(self) -> str:
        faces = [str(face) for face in self.faces[:_MOST_FACES_TOLD]]
        if more := len(self.faces) - len(faces):
            faces.append(f"{more:,} more")
        dice = f"A d{self.sides}" if len(self.faces) == 1 else f"{len(self.faces)}d{self.sides}"
        how = {"drawn": "", "scripted": ", as scripted", "entered": ", rolled by hand"}[self.source]
        purpose = self.purpose.replace("-", " ")
        return f"{dice} for {purpose} ({self.subject}) showed {listed(faces)}{how}"

    def count(self, progress: Progress) -> None:
        """Use up these dice, so that the next roll gets fresh ones."""
        if self.source == "drawn":
            key = counter(self.purpose, self.subject)
            progress.drawn[key] = progress.drawn.get(key, 0) + len(self.faces)
        elif self.script:
            used = progress.script_used.get(self.script, 0)
            progress.script_used[self.script] = used + len(self.faces)


class Roll(NamedTuple):
    faces: tuple[int, ...]
    entry: int
    """Pass it to `Event.because`."""

    @property
    def total(self) -> int:
        return sum(self.faces)


class Throw(NamedTuple):
    """The dice that a rule asks for."""

    purpose: str
    subject: str
    sides: int
    dice: int

    def drawn(self, progress: Progress, key: str) -> DiceRolled:
        seed = turn_seed(key, progress.seed_salts)
        first = progress.drawn.get(counter(self.purpose, self.subject), 0)
        indices = range(first, first + self.dice)
        faces = tuple([draw(seed, self.purpose, self.subject, i, self.sides) for i in indices])
        return DiceRolled(self.purpose, self.subject, self.sides, faces)

    def scripted(self, progress: Progress, script: Script) -> DiceRolled | None:
        name = self.purpose if self.purpose in script else EVERY_PURPOSE
        if not (faces := script.get(name)):
            return None
        first = progress.script_used.get(name, 0)
        try:
            shown = tuple(
                read_face(faces[i % len(faces)], self.sides)
                for i in range(first, first + self.dice)
            )
        except BadInput as error:
            raise BadInput(f"the scripted roll for {self.purpose}: {error}") from None
        return DiceRolled(self.purpose, self.subject, self.sides, shown, "scripted", name)


class DiceSource(Protocol):
    """Everything that comes from the secret. A verifier supplies it from the record instead."""

    def roll(self, world: World, throw: Throw) -> DiceRolled: ...
    def commitment(self, turn: int | None, rewinds: int = 0) -> str: ...
    def key(self, world: World) -> str: ...
    def nonce(self, turn: int) -> str: ...
    def secret(self) -> str: ...


@dataclass(frozen=True)
class SecretDice:
    _secret: str
    script: Script | None = None

    def __repr__(self) -> str:
        return "SecretDice(...)"

    def roll(self, world: World, throw: Throw) -> DiceRolled:
        scripted = self.script and throw.scripted(world.progress, self.script)
        return scripted or throw.drawn(world.progress, self.key(world))

    def commitment(self, turn: int | None, rewinds: int = 0) -> str:
        """To one turn's key or, with no turn, to the secret itself."""
        return commitment(self._secret if turn is None else turn_key(self._secret, turn, rewinds))

    def key(self, world: World) -> str:
        """Of the turn in hand."""
        return turn_key(self._secret, world.turn, world.progress.rewinds)

    def nonce(self, turn: int) -> str:
        return turn_nonce(self._secret, turn)

    def secret(self) -> str:
        return self._secret
