"""New units that players make: what they are called, and where they came from."""

from collections.abc import Iterable
from itertools import count

from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Unit, names_of
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.text.names import Names


class Parentage(Note, frozen=True):
    """The unit was detached from one that has no group."""

    NAME = "Parentage"
    KNOWN_TO = "owner"

    brigade: str


def brigade(unit: Unit) -> str:
    """A unit with no group is a brigade by itself, with whatever it has detached."""
    parentage = unit.notes.get(Parentage)
    return unit.group or (parentage.brigade if parentage else unit.name)


def signed(turn: Turn, name: str) -> str:
    """Under fog a name holds the seat's, so that a clash cannot betray an unseen unit."""
    return f"{name} ({turn.author})" if turn.world.fogged else name


def names_in_use(world: World, others: Iterable[str] = ()) -> Names:
    if not (others := [*others]):
        return world.unit_names
    return Names("unit", [*others, *names_of(world.units.values())])


def free_name(wanted: str, taken: Names) -> str:
    """The name itself, or else with the first number that makes it new."""
    choices = (wanted if n == 1 else f"{wanted} {n}" for n in count(1))
    return next(name for name in choices if not taken.find(name))
