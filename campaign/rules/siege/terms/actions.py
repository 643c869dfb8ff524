"""What each side means to do at a fortress. It is done once everybody has moved."""

from campaign.errors import Refusal
from campaign.kernel.events import Events, SideEvent
from campaign.kernel.fields import PlaceName
from campaign.kernel.order import Order
from campaign.kernel.state.notes import EventNumber, Note, oldest_first
from campaign.kernel.state.pieces import Place
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fighting import saw_battle
from campaign.rules.base.terms.ground import enemy_troops, land_units, troops_at
from campaign.rules.base.terms.moving import bound_for
from campaign.rules.siege.terms.sieges import FORTRESS, Siege, holds


class Besiege(Order, frozen=True):
    """Lay siege to a fortress, as soon as your troops are there."""

    VERB = "besiege"
    PHRASES = ("besiege {place}", "lay siege to {place}")

    place: PlaceName


class Action(Order, frozen=True):
    """A side takes at most one of these at each fortress in a turn."""

    place: PlaceName


class Assault(Action, frozen=True):
    """Storm a fortress this turn, whether or not you besiege it."""

    VERB = "assault"
    PHRASES = ("assault {place}", "storm {place}")


class Sally(Action, frozen=True):
    """Bring the whole garrison out this turn, to give battle to the enemy before the walls."""

    VERB = "sally"
    PHRASES = ("sally [out] from {place}",)


class GiveUp(Action, frozen=True):
    """Surrender a besieged fortress at the end of this turn, unless it is relieved first."""

    VERB = "surrender"
    PHRASES = ("surrender {place}", "give up {place}")


class Plans(Note, frozen=True):
    """On a side: the verb of its action at each place, for one turn."""

    NAME = "Plans"
    KNOWN_TO = "owner"

    turn: int
    actions: dict[str, str]
    orders: dict[str, EventNumber]
    """The event that chose each."""


def plans(world: World, side: str) -> dict[str, str]:
    made = world.sides[side].notes.get(Plans)
    return made.actions if made and made.turn == world.turn else {}


def chosen_by(world: World, side: str, place: str) -> int:
    """The event by which the side chose this turn's action there, or 0."""
    note = world.sides[side].notes.get(Plans)
    return note.orders.get(place, 0) if note and note.turn == world.turn else 0


def is_ordered(world: World, place: Place, action: type[Action]) -> bool:
    """Whether a side that has units at the place takes this action there this turn."""
    present = world.sides_at(place.at)
    return any(plans(world, side).get(place.name) == action.VERB for side in present)


class ActionChosen(SideEvent, frozen=True):
    """A side chooses what it will do at a fortress this turn."""

    TYPE = "siege.action-chosen"
    SENTENCE = "{side} chose its action at {place}: {action}"
    PRIVATE = True

    place: str
    action: str

    def apply(self, world: World) -> None:
        actions = plans(world, self.side) | {self.place: self.action}
        orders = {place: chosen_by(world, self.side, place) for place in actions}
        orders[self.place] = world.entry
        world.sides[self.side].notes.put(Plans(world.turn, actions, orders))


class ActionLapsed(SideEvent, frozen=True):
    """An action that was ordered at a fortress can no longer be carried out."""

    TYPE = "siege.action-lapsed"
    NEWS = "An action ordered at {place} came to nothing: {why}"
    PRIVATE = True

    place: str
    why: str


class Designs(Note, frozen=True):
    """On a side: the places that it will besiege as soon as it can."""

    NAME = "Designs"
    KNOWN_TO = "owner"

    places: dict[str, EventNumber]
    """Each with the event that first named it."""


def designs(world: World, side: str) -> dict[str, int]:
    return oldest_first((world.sides[side].notes.get(Designs) or Designs({})).places)


class DesignsChanged(SideEvent, frozen=True):
    """The places that a side will besiege as soon as it can."""

    TYPE = "siege.intended"
    SENTENCE = "{side} settled which places it meant to besiege"
    PRIVATE = True

    places: tuple[str, ...]

    def apply(self, world: World) -> None:
        before = designs(world, self.side)
        places = {place: before.get(place, world.entry) for place in self.places}
        world.sides[self.side].notes.put(Designs(places))


def still_ahead(turn: Turn, side: str, places: tuple[str, ...]) -> tuple[str, ...]:
    """Those of a side's intended sieges that its troops have yet to reach."""
    ahead = {bound_for(u) for u in land_units(turn) if u.side == side and bound_for(u) != u.at}
    return tuple(place for place in places if turn.world.places[place].at in ahead)


def choose(turn: Turn, order: Action) -> Events:
    """Where two seats of a side both give one, the first stands."""
    side = turn.world.seats[turn.author]
    if order.place in plans(turn.world, side):
        yield ActionLapsed(side, order.place, "another was ordered there first")
    else:
        yield ActionChosen(side, order.place, order.VERB)


def lapse(world: World) -> Events:
    """Tell each side of its actions at places that have had neither a siege nor a battle."""
    for side in world.sides:
        for name in sorted(plans(world, side)):
            if Siege not in world.places[name].notes and not saw_battle(world, name):
                lapsed = ActionLapsed(side, name, "there was no siege or battle there")
                yield lapsed.because(chosen_by(world, side, name))


def check_attacker(turn: Turn, name: str) -> Place:
    """The enemy's fortress, if the writer has troops there or on the way."""
    place = _fortress(turn.world, name)
    if holds(turn.world, turn.world.seats[turn.author], place):
        raise Refusal(f"{name} is held by {place.holder}, who is no enemy")
    if not any(u.seat == turn.author and bound_for(u) == place.at for u in land_units(turn)):
        raise Refusal(f"you have no troops that will be at {name}; order a move there first")
    return place


def check_defender(turn: Turn, name: str) -> Place:
    """A fortress in which the writer has troops, with the enemy before it."""
    place, side = _fortress(turn.world, name), turn.world.seats[turn.author]
    is_manned = any(unit.seat == turn.author for unit in troops_at(turn, place.at))
    if not (holds(turn.world, side, place) and is_manned):
        raise Refusal(f"you have no garrison in {name}")
    if not enemy_troops(turn, place.at, side):
        raise Refusal(f"there is no enemy before {name}")
    return place


def _fortress(world: World, name: str) -> Place:
    if FORTRESS not in world.places[name].tags:
        raise Refusal(f"{name} is not a fortress")
    return world.places[name]
