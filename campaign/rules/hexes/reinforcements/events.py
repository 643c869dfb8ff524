"""The orders that change a reinforcement's arrival, and what comes of them."""

from campaign.kernel.events import UnitEvent
from campaign.kernel.fields import NewName, Positive, Spot
from campaign.kernel.order import Order
from campaign.kernel.state.notes import Note
from campaign.kernel.state.world import World


class Redirect(Order, frozen=True):
    """Switch a reinforcement group to a neighbouring entry. Name its formation or one unit."""

    VERB = "redirect"
    PHRASES = ("redirect {group} to [entry] {entry}",)

    group: NewName
    entry: NewName


class Attach(Order, frozen=True):
    """Say with which formation an independent unit that is yet to arrive comes on, if with any."""

    VERB = "attach"
    PHRASES = ("attach {unit} to {formation}", "{unit} will come on alone")
    OUT_OF_TURN = True

    unit: NewName
    formation: NewName | None = None


class BringOn(Order, frozen=True):
    """Set where an extra formation enters, and when: by default, as soon as it can."""

    VERB = "bring-on"
    PHRASES = ("bring on {group} at {at} [on turn {turn}]",)
    BY_UMPIRE = True

    group: NewName
    at: Spot
    turn: Positive | None = None


class Rescheduled(UnitEvent, frozen=True):
    """A reinforcement is to come at another time or place."""

    TYPE = "reinforcement.rescheduled"
    DEED = "will come on at {at} on turn {turn}: {why}"

    at: str
    turn: int
    why: str

    def apply(self, world: World) -> None:
        unit = world.units[self.unit]
        unit.arrives = self.turn
        unit.notes.put(Amended())
        world.put(unit, self.at)


class Amended(Note, frozen=True):
    """The unit's arrival is no longer as the scenario had it."""

    NAME = "Amended"
    KNOWN_TO = "owner"


class Haste(Note, frozen=True):
    NAME = "Haste"
    KNOWN_TO = "owner"

    turn: int


class Hurried(UnitEvent, frozen=True):
    """A reinforcement may move further in the turn that it enters."""

    TYPE = "reinforcement.hurried"
    DEED = "made good time on the road, and may move further this turn"

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Haste(world.turn))


class LeftOut(UnitEvent, frozen=True):
    """An optional formation takes no part in this game."""

    TYPE = "reinforcement.left-out"
    SENTENCE = "{unit} was left out of this game"

    def apply(self, world: World) -> None:
        world.disband(world.units[self.unit])


class Attachment(Note, frozen=True):
    """With which formation an independent unit is to come on. With none, it is its own group."""

    NAME = "Attachment"
    KNOWN_TO = "owner"

    formation: str | None


class Attached(UnitEvent, frozen=True):
    """An independent unit is to come on with a formation, or as a group of its own."""

    TYPE = "reinforcement.attached"
    PRIVATE = True

    formation: str | None

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Attachment(self.formation))

    def deed(self) -> str:
        return f"will come on with {self.formation}" if self.formation else "will come on alone"
