"""A seat's own world, made fit to give orders in."""

from msgspec import structs

from campaign.kernel.dice import SecretDice
from campaign.kernel.events import Entry, Event
from campaign.kernel.order import Order
from campaign.kernel.rulebook import Rulebook
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.world import World
from campaign.kernel.turn import Rehearsal, Turn
from campaign.orders.execution import Draft
from campaign.orders.lines import accepted_lines
from campaign.rules.registry import rulebook
from campaign.views.viewpoint import Viewpoint


def as_if_true(view: Viewpoint) -> World:
    """The reader's world, in which each sighting in view is the unit that it seems.

    It shares its pieces with the view, so copy it before playing in it.
    """
    world = view.world
    if view.reader not in world.seats or not (knowledge := world.knowledge.get(view.reader)):
        return world
    contacts = {unit.name: unit.name for unit in world.units.values() if not unit.seat}
    known = structs.replace(knowledge, contacts=contacts)
    return structs.replace(world, knowledge={view.reader: known})


def drafted(view: Viewpoint, seat: str) -> Turn:
    """The turn in which the seat's next line would be checked: after those that it has sent."""
    world = as_if_true(view)
    turn = Rehearsal(world, rulebook(world.scenario), seat)
    is_writing = seat in world.seats and world.progress.phase is Phase.OPEN
    if turn.rules.sequence.at_once or not is_writing:
        return turn
    draft = Draft(turn, seat)
    if sheet := world.progress.sheets.get(seat):
        for line in accepted_lines(sheet):
            draft.add(line)
    return draft.turn


def check(turn: Turn, order: Order) -> list[str]:
    """Returns the rules' warnings, or raises their `Refusal`."""
    turn.warnings.clear()
    for hook in turn.rules.checks[type(order)]:
        hook(turn, order)
    return list(dict.fromkeys(turn.warnings))


def sandbox(world: World, rules: Rulebook, entries: list[Entry]) -> Turn:
    """A turn that changes this world and adds to these entries. Its dice are not the game's."""

    def append(event: Event, cause: int | None, seen: tuple[str, ...]) -> None:
        world.entry += 1
        entries.append(Entry(world.entry, world.turn, event, cause, seen, ""))
        event.apply(world)

    return Turn(world, rules, SecretDice("00"), append)
