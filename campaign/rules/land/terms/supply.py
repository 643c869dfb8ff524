"""Being in and out of supply on land: the events, and the questions that other rules amend."""

from campaign.kernel.events import PlaceEvent, UnitEvent
from campaign.kernel.rule import Question
from campaign.kernel.state.notes import EventNumber
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import Marker
from campaign.kernel.state.world import World
from campaign.rules.base.terms.fortunes import OUT_OF_SUPPLY, Loss
from campaign.rules.base.terms.merging import Hardship
from campaign.rules.base.terms.moving import MarchOrdered

DEPOT = "depot"
TURN_BACK = "turn back"
"""The manner of a march that a unit makes of itself."""


class SupplyFailed(UnitEvent, frozen=True):
    """A unit is out of supply for this turn."""

    TYPE = "supply.failed"
    SENTENCE = "{unit} was out of supply: {why}"

    why: str
    since: int
    """The first of this run of turns out of supply."""

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(OUT_OF_SUPPLY)
        world.units[self.unit].notes.put(Hungry(self.since, world.turn, self.why, world.entry))


class SupplyRestored(UnitEvent, frozen=True):
    """A unit is in supply again."""

    TYPE = "supply.restored"
    DEED = "came back into supply"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.discard(OUT_OF_SUPPLY)


class Hungry(Hardship, frozen=True):
    """The unit's latest run of turns out of supply."""

    NAME = "Hungry"
    KNOWN_TO = "owner"

    since: int
    until: int
    why: str
    entry: EventNumber

    def severity(self) -> tuple[int, ...]:
        return self.until, -self.since


class TurnedBack(MarchOrdered, frozen=True):
    """A unit that is out of supply marches back toward a depot."""

    TYPE = "unit.turned-back"
    DEED = "turned back for want of supply"


class Deserted(Loss, frozen=True):
    """A unit that is out of supply tests for desertion, and may lose strength."""

    TYPE = "unit.deserted"

    why: str

    def deed(self) -> str:
        return f"lost {self.lost or 'nobody'} to desertion: {self.why}"


class DepotEstablished(PlaceEvent, frozen=True):
    """A side establishes a depot."""

    TYPE = "depot.established"
    NEWS = "{side} established a depot at {place}"

    side: str

    def apply(self, world: World) -> None:
        world.add_marker(Marker(DEPOT, self.side, world.places[self.place].at))


class DepotLost(PlaceEvent, frozen=True):
    """A side's depot falls to the enemy."""

    TYPE = "depot.lost"
    NEWS = "{side} lost its depot at {place}"

    side: str

    def apply(self, world: World) -> None:
        world.remove_marker(Marker(DEPOT, self.side, world.places[self.place].at))


class Fed(Question[bool]):
    """Has this unit something to eat this turn, with no depot in range?"""

    unit: Unit


class Tethered(Question[bool]):
    """Must an order keep this unit within range of a depot?"""

    unit: Unit


class TurnsBack(Question[bool]):
    """Does this unit, which begins the turn beyond range of a depot, march back of itself?"""

    unit: Unit


class InSupply(Question[set[Position] | None]):
    """Where would this side's troops be in range of a depot? With no answer, they need none."""

    side: str


class MakesDepot(Question[bool]):
    """Would these units, which stand in one place, make a new depot by resting there?"""

    units: list[Unit]
