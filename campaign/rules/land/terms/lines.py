"""Lines of communication: where they lead, and who is cut off from them."""

from collections.abc import Sequence

from campaign.kernel.events import Event, SideEvent, UnitEvent
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.measures import Distance
from campaign.rules.base.terms.ground import way_is_free
from campaign.rules.base.terms.merging import Hardship
from campaign.rules.base.terms.ways import ways
from campaign.rules.siege.terms.sieges import shut_in
from campaign.text.prose import listed

CUT_OFF = "cut-off"


class LineDeclared(SideEvent, frozen=True):
    """A side names its base and its exits."""

    TYPE = "line.declared"

    base: str | None
    exits: tuple[str, ...]

    def apply(self, world: World) -> None:
        world.sides[self.side].base, world.sides[self.side].exits = self.base, self.exits

    def tell(self) -> str:
        return f"{self.side} declared its line: {described(self.base, self.exits)}"


class Committed(Note, frozen=True):
    """On a side: it has moved, so its line can no longer be declared."""

    NAME = "Committed"
    KNOWN_TO = "owner"


class LineFixed(SideEvent, frozen=True):
    """A side has moved, and can no longer declare its line of communication."""

    TYPE = "line.fixed"
    SENTENCE = "{side} moved, which fixed its line of communication"

    def apply(self, world: World) -> None:
        world.sides[self.side].notes.put(Committed())


class Isolated(Hardship, frozen=True):
    NAME = "Isolated"
    STATUS = CUT_OFF
    KNOWN_TO = "owner"

    since: int
    """The first of the turns at whose end the unit has been cut off."""

    def severity(self) -> tuple[int, ...]:
        return (-self.since,)


class LineCut(UnitEvent, frozen=True):
    """A unit has no open way to its base or to an exit."""

    TYPE = "unit.cut-off"
    DEED = "lost touch with the base and every exit"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(CUT_OFF)
        world.units[self.unit].notes.put(Isolated(world.turn))


class LineRestored(UnitEvent, frozen=True):
    """A unit has a line of communication again."""

    TYPE = "unit.in-touch"
    DEED = "regained the line of communication"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.discard(CUT_OFF)
        world.units[self.unit].notes.drop(Isolated)


class PrisonersTaken(Event, frozen=True):
    """What the captors learn of a surrender."""

    TYPE = "prisoners.taken"
    NEWS = "The beaten troops of {side} laid down their arms at {place}"

    place: str
    side: str


def described(base: str | None, exits: tuple[str, ...]) -> str:
    by = f"{'exits' if exits[1:] else 'exit'} at {listed(exits)}" if exits else "no exit"
    return f"base at {base}, {by}" if base else f"no base, {by}"


def homes(world: World, side: str) -> list[Position]:
    """Where its base and its exits are."""
    names = (world.sides[side].base, *world.sides[side].exits)
    return [world.places[name].at for name in dict.fromkeys(names) if name]


def open_distances(
    turn: Turn, side: str, end: Position, force: Sequence[Unit] = ()
) -> dict[Position, Distance]:
    """How far each position is from `end`, by ways with no enemy that `force` cannot overrun."""

    def barred(at: Position) -> bool:
        return not way_is_free(turn, at, side, force)

    def search() -> dict[Position, Distance]:
        return {} if barred(end) else ways(turn).distances([end], barred=barred)

    names = (unit.name for unit in force)
    return turn.world.remembered(("open distances", side, end, *names), search)


def roads_to(turn: Turn, unit: Unit, end: Position, force: Sequence[Unit] = ()) -> Distance | None:
    """The length of a unit's shortest open way, if any. Enemies in its own place do not bar it."""
    roads, at = ways(turn), unit.at
    distances = open_distances(turn, unit.side, end, force)
    lengths = (distances[n] + roads.length(at, n) for n in roads.neighbours(at) if n in distances)
    return 0 if at == end else min(lengths, default=None)


def is_nearer_home(turn: Turn, unit: Unit, to: Position, force: Sequence[Unit] = ()) -> bool:
    """To the base or to some exit, by open ways."""
    land = land_map(turn.world)
    beyond: dict[Position, Distance] = {to: 0}
    if isinstance(to, Between):
        beyond |= {end: land.step(to, end).roads for end in land.neighbours(to)}
    for end in homes(turn.world, unit.side):
        here, distances = (
            roads_to(turn, unit, end, force),
            open_distances(turn, unit.side, end, force),
        )
        if here and any(
            distances[at] + more < here for at, more in beyond.items() if at in distances
        ):
            return True
    return False


def is_cut_off(turn: Turn, unit: Unit) -> bool:
    ends = homes(turn.world, unit.side)
    if not ends or unit.at in ends:
        return False
    return shut_in(turn.world, unit) or all(roads_to(turn, unit, end) is None for end in ends)
