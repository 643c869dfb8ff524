"""What an order is."""

from typing import ClassVar

from msgspec import Struct

from campaign.kernel.state.world import World


class Order(Struct, frozen=True):
    """One line, understood. The types of its fields come from `fields`."""

    VERB: ClassVar[str]
    """Its name in the JSON form."""
    PHRASES: ClassVar[tuple[str, ...]]
    """How it is written: `move {units} to {to} [via {via}]`. The first is the usual way."""
    BY_UMPIRE: ClassVar[bool] = False
    EXPLAINED: ClassVar[bool] = True
    """Whether, as a correction, its reason goes to the seats that it touches."""
    OUT_OF_TURN: ClassVar[bool] = False
    """Whether, where sides take turns, it need not wait for its writer's."""
    PROMPTED: ClassVar[bool] = False
    """Whether the template of a turn's orders shows how to write it."""
    SETS: ClassVar[str] = ""
    """Orders that set the same thing, such as a unit's `course`, replace each other."""

    def is_correction(self, world: World) -> bool:
        """Whether everybody must be told that the umpire has stepped in."""
        return self.BY_UMPIRE
