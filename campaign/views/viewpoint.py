"""What one reader knows of a campaign at one moment."""

from collections.abc import Iterable

from campaign.errors import NotFound
from campaign.kernel.events import Entry
from campaign.kernel.state.knowledge import Sighting
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import SPECTATOR, UMPIRE
from campaign.kernel.state.world import World
from campaign.kernel.visibility import known_world
from campaign.rules.registry import rulebook
from campaign.text.names import Names


def find_reader(world: World, name: str) -> str:
    return Names("seat", [*world.seats, UMPIRE, SPECTATOR]).need(name, NotFound)


def has_seen(world: World, reader: str, entry: Entry) -> bool:
    if reader == SPECTATOR:
        return bool(entry.seen) and entry.event.is_public(world.fogged)
    return reader == UMPIRE or reader in entry.seen


class Viewpoint:
    """It keeps no hold on the true world, so no view can reach it by mistake."""

    def __init__(self, world: World, reader: str, entries: Iterable[Entry] = ()) -> None:
        # Of the turns before it was added, a seat knows what was public.
        self.reader = reader = reader if reader in (UMPIRE, *world.seats) else SPECTATOR
        self.world = known_world(world, reader, rulebook(world.scenario))
        self.entries = [entry for entry in entries if has_seen(world, reader, entry)]

    @property
    def units(self) -> list[Unit]:
        """Those known by name, and on the map or lost."""
        return [unit for unit in self.world.units.values() if unit.seat and unit.arrives is None]

    @property
    def sightings(self) -> list[Sighting] | None:
        """The oldest id first. A reader who has no troops has none to keep."""
        if self.reader in (UMPIRE, SPECTATOR) or not self.world.fogged:
            return None
        sightings = self.world.knowledge[self.reader].sightings.values()
        return sorted(sightings, key=lambda sighting: (len(sighting.id), sighting.id))

    def is_in_view(self, sighting: Sighting) -> bool:
        """One of this turn may have gone out of sight already, as the beaten do."""
        return sighting.id in self.world.units
