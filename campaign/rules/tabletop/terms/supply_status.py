"""Being out of supply on a table. Two rules may say so, and it lasts until both relent."""

from campaign.kernel.rule import Question
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Side, Unit
from campaign.kernel.state.positions import Point
from campaign.rules.base.terms.fortunes import OUT_OF_SUPPLY


class Want(Note, frozen=True):
    """Each rule has a subclass of its own."""

    NAME = "Want"
    KNOWN_TO = "all"


def go_short(unit: Unit, want: Want) -> None:
    unit.notes.put(want)
    unit.status.add(OUT_OF_SUPPLY)


def relieve(unit: Unit, want: type[Want]) -> None:
    unit.notes.drop(want)
    if not any(isinstance(note, Want) for note in unit.notes):
        unit.status.discard(OUT_OF_SUPPLY)


class LineOpen(Question[bool]):
    """Can new stores reach this side's army?"""

    side: Side
    head: Point | None = None
    """Where they are set down, if a rule says."""
