"""The verdicts of a verification."""

from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    verdict: Literal["ok", "failed", "unchecked"]
    detail: str
    event: int | None = None
    """The number of the first event at fault."""


class RulingsFinding(Finding, frozen=True):
    checked: int = 0
    """How many commands gave just what is on the record."""
    unchecked: int = 0
    """How many did not, where a rule that has since changed took part."""


class Flaw(Exception):
    def __init__(self, event: int, detail: str) -> None:
        self.finding = Finding("failed", f"event {event}: {detail}", event)


class Verification(Struct, frozen=True):
    chain: Finding
    dice: Finding
    rulings: RulingsFinding
    receipts: dict[str, Finding] = {}

    @property
    def ok(self) -> bool:
        """Whether nothing failed. What could not be checked is no failure."""
        return "failed" not in self._verdicts

    @property
    def is_complete(self) -> bool:
        """Whether everything was checked, and held."""
        return self._verdicts == {"ok"}

    @property
    def _verdicts(self) -> set[str]:
        return {it.verdict for it in (self.chain, self.dice, self.rulings, *self.receipts.values())}
