"""What befalls bases and the markers that supply them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from campaign.kernel.events import Event, SideEvent, UnitEvent
from campaign.kernel.state.scenario import Marker
from campaign.kernel.state.world import World
from campaign.rules.base.terms.moving import Relocated
from campaign.rules.tabletop.terms.supply_status import Want, go_short, relieve
from campaign.text.prose import counted

MARKER_KINDS = ("truck", "depot", "supply")
SUPPRESSED = "suppressed"


def supply_markers(world: World, side: str, *, hostile: bool = False) -> list[Marker]:
    markers = (marker for marker in world.markers if marker.kind in MARKER_KINDS)
    return [marker for marker in markers if world.hostile(side, marker.side) == hostile]


class OutOfReach(Want, frozen=True):
    NAME = "OutOfReach"


class CutOff(UnitEvent, frozen=True):
    """A base is out of reach of every supply marker."""

    TYPE = "base.cut-off"
    DEED = "went out of supply, with no marker in reach and no chain of bases to one"

    def apply(self, world: World) -> None:
        go_short(world.units[self.unit], OutOfReach())


class Rejoined(UnitEvent, frozen=True):
    """A base is in reach of supply again."""

    TYPE = "base.supplied"
    DEED = "came back into supply"

    def apply(self, world: World) -> None:
        relieve(world.units[self.unit], OutOfReach)


class Scattered(Relocated, frozen=True):
    """A base that is out of supply strays."""

    TYPE = "base.scattered"

    hour: int
    inches: int

    def deed(self) -> str:
        way = f"{counted(self.inches, 'inch', 'inches')} toward {self.hour} o'clock"
        return f"strayed {way}, out of supply, from {self.start} to {self.to}"


class Looted(UnitEvent, frozen=True):
    """A base stops to loot an enemy marker."""

    TYPE = "base.looting"

    marker: Marker

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(SUPPRESSED)

    def deed(self) -> str:
        return f"fell to looting the {self.marker.kind} marker at {self.marker.at}"


class Rallied(UnitEvent, frozen=True):
    """A base that strayed or looted is in hand again."""

    TYPE = "base.rallied"
    DEED = "rallied"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.discard(SUPPRESSED)


class OperationMounted(SideEvent, frozen=True):
    """A side mounts a supply operation."""

    TYPE = "operation.mounted"

    grant: str
    """The item of the side's stock that paid for it."""
    story: str

    def apply(self, world: World) -> None:
        world.sides[self.side].gain(self.grant, -1)

    def flows(self) -> Mapping[str, Fraction]:
        return {self.grant: Fraction(-1)}

    def tell(self) -> str:
        return self.story


class MarkerEvent(Event, frozen=True):
    marker: Marker

    def witnesses(self, world: World) -> Iterable[str]:
        return world.seats_of(self.marker.side)


class MarkerPlaced(MarkerEvent, frozen=True):
    """A supply marker is put on the table."""

    TYPE = "marker.placed"
    SENTENCE = "{marker.side} placed a {marker.kind} marker at {marker.at}"

    def apply(self, world: World) -> None:
        world.add_marker(self.marker)


class MarkerAmbushed(MarkerEvent, frozen=True):
    """An ambush removes a supply marker."""

    TYPE = "marker.ambushed"

    def apply(self, world: World) -> None:
        world.remove_marker(self.marker)

    def tell(self) -> str:
        marker = self.marker
        return f"{marker.side} lost its {marker.kind} marker at {marker.at} to an ambush"
