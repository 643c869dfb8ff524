"""Where a fork begins: a campaign after some turn, as it was or as one seat believed it to be."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from msgspec import structs

from campaign.errors import BadInput
from campaign.kernel.codec import plain
from campaign.kernel.lifecycle.events import Fork
from campaign.kernel.state.knowledge import Knowledge
from campaign.kernel.state.notes import Notes, renumbered
from campaign.kernel.state.progress import Progress
from campaign.kernel.state.saved_world import SavedWorld
from campaign.kernel.state.scenario import UMPIRE, Scenario
from campaign.kernel.state.world import World
from campaign.kernel.visibility import known_world
from campaign.record.aggregate import Campaign
from campaign.rules.base.forces import Forces
from campaign.rules.house.terms.values import settle_values
from campaign.rules.land.unseen import UnseenEnemy
from campaign.rules.registry import rulebook
from campaign.text.names import fold


class Start(NamedTuple):
    scenario: Scenario
    fork: Fork
    situation: SavedWorld


def fork_of(campaign: Campaign, seat: str = UMPIRE) -> Start:
    """`campaign` is as a turn left it. A seat's fork holds nothing that the seat does not know."""
    if campaign.world.ended:
        turn = campaign.world.completed
        raise BadInput(f"the campaign ended in turn {turn}, so fork it after an earlier turn")
    world = campaign.world.copy() if seat == UMPIRE else _believed(campaign.world, seat)
    world.progress = Progress()
    settle_values(world)
    _renumber(world)
    fork = Fork(campaign.id, world.completed, campaign.receipt, seat)
    return Start(world.scenario, fork, SavedWorld.of(world))


def open_turn_of(campaign: Campaign, reader: str) -> World:
    """The reader's fork, with the open turn as far as it has got."""
    scenario, _, situation = fork_of(campaign, reader)
    world = World.set_up(scenario, fogged=campaign.world.fogged)
    situation.restore(world)
    known = known_world(campaign.world, reader, rulebook(campaign.world.scenario))
    # The true numbers of events would tell how many there have been.
    sheets = {seat: structs.replace(it, entry=1) for seat, it in known.progress.sheets.items()}
    world.entry, world.progress = 1, structs.replace(known.progress, sheets=sheets)
    if knowledge := known.knowledge.get(reader):  # So that orders can name the sightings.
        pairs = zip(known.units.values(), world.units, strict=True)
        contacts = {seen.name: name for seen, name in pairs if not seen.seat}
        world.knowledge[reader] = structs.replace(knowledge, contacts=contacts)
    return world


def _believed(truth: World, seat: str) -> World:
    """What the seat knows, filled out until it can be played: each sighting in view is a unit."""
    if truth.fogged and seat not in truth.seats:
        when = f"after turn {truth.completed}"
        raise BadInput(f"under fog, {seat} had no troops {when}, and knew too little for a fork")
    world = known_world(truth, seat, rulebook(truth.scenario))
    own = {unit.name for unit in world.units.values() if unit.seat == seat}
    specs = tuple(spec for spec in truth.scenario.units if spec.seat == seat and spec.name in own)
    world.scenario = structs.replace(world.scenario, units=specs)
    if known := world.knowledge.get(seat):
        old = {name: each for name, each in known.sightings.items() if name not in world.units}
        world.knowledge = {other: Knowledge(known.places, known.markers) for other in world.seats}
        world.knowledge[seat] = structs.replace(known, sightings=old)
        _muster_sightings(world)
        rules = world.scenario.rules | {UnseenEnemy.KEY: plain(UnseenEnemy(world.seats[seat]))}
        # A picket that was worked out from every unit would tell of those that are hidden.
        picket = Forces.stored(rules.get(Forces.KEY, {})).picket
        if picket == Forces.usual_picket(truth.scenario.units):
            rules[Forces.KEY] = plain(Forces(picket=Forces.usual_picket(specs)))
        world.scenario = structs.replace(world.scenario, rules=rules)
    return world


def _muster_sightings(world: World) -> None:
    taken, counts = {fold(name) for name in (*world.units, *world.places)}, Counter[str]()
    for unit in world.units.values():
        if unit.seat is None:
            unit.seat, sort = world.seats_of(unit.side)[0], f"{unit.side} {unit.kind}"
            while fold(unit.name) in taken:
                counts[sort] += 1
                unit.name = f"{sort} {counts[sort]}"
    world.rearranged()


def _renumber(world: World) -> None:
    """The parent's events are not the fork's, and their numbers would betray hidden ones.

    Only their order is kept, as numbers below zero.
    """
    numbers = set[int]()

    def gather(number: int) -> int:
        numbers.add(number)
        return number

    def change_all(change: Callable[[int], int]) -> None:
        world.notes = Notes(renumbered(note, change) for note in world.notes)
        for piece in world.pieces:
            piece.notes = Notes(renumbered(note, change) for note in piece.notes)

    change_all(gather)
    earlier = sorted(numbers - {0})
    change_all(({0: 0} | {n: rank - len(earlier) for rank, n in enumerate(earlier)}).__getitem__)
