"""The attacks and skirmishes that a side has ordered for the impulse in hand."""

from typing import Literal

from campaign.errors import Refusal
from campaign.kernel.events import SideEvent
from campaign.kernel.state.notes import EventNumber, Note
from campaign.kernel.state.world import World
from campaign.rules.areas.terms.day import in_hand

Manner = Literal["attack", "skirmish"]


class Declared(Note, frozen=True):
    """On a side: the battles that it has ordered, and for which day and impulse."""

    NAME = "Declared"
    KNOWN_TO = "owner"

    when: tuple[int, int]
    battles: dict[str, Manner]
    orders: dict[str, EventNumber]
    """The event that declared each."""


class BattleDeclared(SideEvent, frozen=True):
    """A side orders an attack or a skirmish in an area."""

    TYPE = "area.battle-declared"
    SENTENCE = "{side} declared its intent to {manner} at {place}"

    place: str
    manner: Manner

    def apply(self, world: World) -> None:
        battles = declared(world) | {self.place: self.manner}
        before = declarations(world)
        orders = before.orders | {self.place: world.entry}
        world.sides[self.side].notes.put(Declared(before.when, battles, orders))


def declared(world: World) -> dict[str, Manner]:
    """The battles that have been ordered for the impulse in hand."""
    return declarations(world).battles


def declarations(world: World) -> Declared:
    impulse = in_hand(world)
    note, now = world.sides[impulse.side].notes.get(Declared), (world.turn, impulse.round)
    return note if note and note.when == now else Declared(now, {}, {})


def require_battle(world: World, place: str, manner: Manner) -> None:
    """Refuse unless the side in play has an enemy to fight there, and no other plan for him."""
    side = in_hand(world).side
    if side not in world.sides_at(place):
        raise Refusal(f"you have no unit in {place}; move there first")
    if not world.enemy_at(place, side):
        raise Refusal(f"there is no enemy in {place}")
    if (ordered := declared(world).get(place, manner)) != manner:
        raise Refusal(f"your side has already chosen to {ordered} in {place} this impulse")
