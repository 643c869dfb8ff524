"""Splitting and merging units, so that neither changes what they eat, pay or lose."""

from fractions import Fraction
from typing import ClassVar

from campaign.kernel.events import Event, UnitEvent
from campaign.kernel.fields import NewName, Positive, UnitName
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.notes import Note, Notes
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import UnitSpec
from campaign.kernel.state.world import World
from campaign.rules.base.terms.moving import drop_course
from campaign.rules.base.terms.new_units import Parentage, brigade

WHOLE = 1000
"""The parts of a unit that has been neither split nor merged."""


class Detach(Order, frozen=True):
    """Split off a new unit in the same group. It takes no march, and no stock but rations."""

    VERB = "detach"
    PHRASES = ("detach {strength} from {unit} as {name}",)

    strength: Positive
    unit: UnitName
    name: NewName


class Composition(Note, frozen=True):
    """How many of the scenario's units a unit stands for, in thousandths, by their brigade."""

    NAME = "Composition"
    KNOWN_TO = "owner"

    parts: dict[str, int]


def parts_of(unit: Unit) -> dict[str, int]:
    composition = unit.notes.get(Composition)
    return composition.parts if composition else {brigade(unit): WHOLE}


def counts_as(unit: Unit) -> int:
    """How many times a unit rolls or is paid, where a rule goes unit by unit."""
    return max(1, -(-sum(parts_of(unit).values()) // WHOLE))


class Hardship(Note, frozen=True):
    """A state that merging does not shed: of two such notes, the merged unit keeps the worse."""

    NAME = "Hardship"
    KNOWN_TO = "owner"
    STATUS: ClassVar[str] = ""
    """The status that goes with it, if any."""

    def severity(self) -> tuple[int, ...]:
        raise NotImplementedError


class MayJoin(Question[bool]):
    """May this unit merge into that one? A rule that says no gives the reason."""

    unit: Unit
    host: Unit


class Merging(Question[list[Event]]):
    """What must happen to the host, before this unit joins it?"""

    unit: Unit
    host: Unit


class Detached(UnitEvent, frozen=True):
    """Part of a unit becomes a unit of its own."""

    TYPE = "unit.detached"
    DEED = "detached {strength} as {name}"

    name: str
    strength: int
    parts: dict[str, int] | None = None
    """What it takes of its parent's `Composition`, where that is kept."""

    def apply(self, world: World) -> None:
        parent = world.units[self.unit]
        parent.strength -= self.strength
        parent.full -= self.strength
        child = world.enlist(
            UnitSpec(
                name=self.name,
                side=parent.side,
                seat=str(parent.seat),
                kind=parent.kind,
                at=parent.at,
                strength=self.strength,
                full=self.strength,
                group=parent.group,
                tags=parent.tags,
                stats=parent.stats,
                traits=parent.traits,
                status=tuple(parent.status),
            )
        )
        child.muster, child.came_from = parent.muster, parent.came_from
        child.last_moved, child.notes = parent.last_moved, Notes(parent.notes)
        drop_course(child)
        if not parent.group:
            child.notes.put(Parentage(brigade(parent)))
        if self.parts is not None:
            kept = {name: n - self.parts.get(name, 0) for name, n in parts_of(parent).items()}
            parent.notes.put(Composition(kept))
            child.notes.put(Composition(self.parts))


class Joined(UnitEvent, frozen=True):
    """A unit merges into another."""

    TYPE = "unit.joined"
    DEED = "merged into {to}"

    to: str
    parts: dict[str, int] | None = None
    """The `Composition` of the merged unit, where that is kept."""
    status: tuple[str, ...] = ()
    """What the host takes on from the unit."""
    hardships: tuple[str, ...] = ()
    """The names of the notes that it takes on."""

    def apply(self, world: World) -> None:
        unit, host = world.units[self.unit], world.units[self.to]
        host.strength += unit.strength
        host.full += unit.full
        for item, amount in unit.stock.items():
            host.gain(item, amount)
        host.status.update(self.status)
        for note in (note for note in unit.notes if note.NAME in self.hardships):
            host.notes.put(note)
        if self.parts is not None:
            host.notes.put(Composition(self.parts))
            host.last_moved = max(host.last_moved, unit.last_moved)
        world.disband(unit)


class StatMerged(UnitEvent, frozen=True):
    """One of a unit's stats changes, to allow for the troops who are joining it."""

    TYPE = "unit.stat-merged"
    SENTENCE = "The {stat} of {unit} became {to}"

    stat: str
    to: Fraction

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.stats = unit.stats | {self.stat: self.to}
