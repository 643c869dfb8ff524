"""Games in which sides take turns."""

from campaign.kernel.events import PublicEvent
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.progress import PlayerTurn
from campaign.kernel.state.world import World


class EndTurn(Order, frozen=True):
    """Say that you have finished."""

    VERB = "end-turn"
    PHRASES = ("end turn", "end impulse")


class PlayerTurnBegun(PublicEvent, frozen=True):
    """A side's player turn begins.

    Rules react to it first. Then the side's reinforcements arrive, and its orders are taken.
    """

    TYPE = "player-turn.begun"
    SENTENCE = "The player turn of {side} began"

    side: str
    round: int

    def apply(self, world: World) -> None:
        seats = tuple(world.seats_of(self.side))
        world.progress.player_turn = PlayerTurn(self.side, self.round, seats)


class PlayerTurnEnded(PublicEvent, frozen=True):
    """A side's player turn ends."""

    TYPE = "player-turn.ended"
    SENTENCE = "The player turn of {side} ended"

    side: str
    round: int

    def apply(self, world: World) -> None:
        world.progress.player_turn = PlayerTurn(self.side, self.round, ())


class Rounds(Question[int]):
    """How many player turns has each side in one turn of the calendar?"""
