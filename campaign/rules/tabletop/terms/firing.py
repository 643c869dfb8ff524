"""A volley, and the questions by which other rules shape it."""

from typing import ClassVar, NamedTuple

from msgspec import structs

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Target, UnitName
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.turn import Rehearsal, Turn
from campaign.rules.base.terms.fortunes import Loss
from campaign.rules.tabletop.terms.bases import activity, in_reach, rouse
from campaign.rules.tabletop.terms.manual_dice import Cup, Rolling
from campaign.text.prose import counted

TO_HIT = "to-hit"
D10 = 10

_MOST_TOLD = 20


class Firing(Rolling, frozen=True):
    """Any order to fire."""

    CLOSE: ClassVar[bool] = False
    """Whether it is given in the close fire phase."""
    ONE_ROUND: ClassVar[bool] = False

    unit: UnitName
    target: Target


class Fire(Firing, frozen=True):
    """Fire a volley. Under fog, name the target by its sighting."""

    VERB = "fire"
    PHRASES = (
        "fire {unit} at {target} [rolled {rolled}]",
        "fire {unit} at {target}, rolled {rolled}",
    )


class Aim(NamedTuple):
    dice: int
    hit: int
    """The highest face that hits."""


class Marksmanship(Question[Aim]):
    """How does this unit fire at its best?"""

    unit: Unit


class Firepower(Question[Aim]):
    """How does it fire as things stand?"""

    unit: Unit


def in_range(unit: Unit, target: Unit) -> bool:
    return "range" not in unit.stats or in_reach(unit, target, unit.stats["range"])


def firepower(turn: Turn, unit: Unit) -> Firepower:
    best = turn.ask(Marksmanship(Aim(0, 0), unit))
    return turn.ask(Firepower(best.answer, unit, reasons=best.reasons))


def volley(turn: Turn, order: Firing) -> tuple[Aim, tuple[str, ...]]:
    """The dice that an order begins with and the faces that hit, with the reasons for them."""
    power = firepower(turn, turn.world.units[order.unit])
    dice = min(power.answer.dice, 1) if order.ONE_ROUND else power.answer.dice
    return Aim(dice, min(power.answer.hit, D10 - 1)), tuple(power.reasons)


class ShotsLeft(Question[int]):
    """After these faces, the last of them just rolled, how many dice has the volley to come?"""

    unit: Unit
    order: Firing
    faces: list[int]


class Damage(Question[int]):
    """How much strength do hits with these faces cost the target?"""

    target: Unit
    faces: tuple[int, ...]


class VolleyFired(UnitEvent, frozen=True):
    """A unit fires at another."""

    TYPE = "volley.fired"

    target: str
    """As the firer knows it."""
    faces: tuple[int, ...]
    needed: int
    hits: int
    one_round: bool
    reasons: tuple[str, ...]

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        done = activity(world, unit)
        dice = done.dice + len(self.faces)
        unit.notes.put(structs.replace(done, volleys=done.volleys + 1, dice=dice))

    def deed(self) -> str:
        why = "".join(f"; {reason}" for reason in self.reasons)
        if not self.faces:
            return f"had no dice to fire at {self.target}{why}"
        rolled = ", ".join(str(face % D10) for face in self.faces[:_MOST_TOLD])
        if untold := len(self.faces[_MOST_TOLD:]):
            rolled += f" and {untold} more"
        return (
            f"fired {'one round ' if self.one_round else ''}at {self.target}: "
            f"{counted(self.hits, 'hit') if self.hits else 'no hits'} "
            f"(rolled {rolled}, hitting on {self.needed}{why})"
        )


class Hit(Loss, frozen=True):
    """A unit takes hits, and may lose strength."""

    TYPE = "unit.hit"
    SENTENCE = "{unit} was hit, and lost nothing"

    faces: tuple[int, ...]

    def deed(self) -> str | None:
        return f"lost {self.lost} to enemy fire" if self.lost else None


def shoot(turn: Turn, order: Firing) -> Events:
    """Dice are rolled one at a time, since a face may change how many follow."""
    world = turn.world
    unit, target = world.units[order.unit], world.units[order.target]
    yield from rouse(world, unit)
    ((left, needed), reasons), cup = volley(turn, order), Cup(turn, order)
    faces: list[int] = []
    while left:
        faces.append(cup.roll(TO_HIT, unit, D10, low=unit.side).total)
        left = turn.ask(ShotsLeft(left - 1, unit, order, faces)).answer
    hits = tuple(face for face in faces if face <= needed)
    seen_as = f"{target.side} {target.kind} at {target.at}" if world.fogged else target.name
    last_roll = world.entry
    yield VolleyFired(
        unit.name, seen_as, tuple(faces), needed, len(hits), order.ONE_ROUND, reasons
    ).because(last_roll)
    # A bot that took a rehearsal's dice for the truth would count on hits that never came.
    if hits and not isinstance(turn, Rehearsal):
        damage = turn.ask(Damage(len(hits), target, hits)).answer
        yield Hit(target.name, min(damage, target.strength), hits).because(last_roll)
