"""The record of orders: who sent what, and what became of each line."""

from hashlib import sha256
from typing import Any

from msgspec import Struct, structs

from campaign.kernel.codec import canonical
from campaign.kernel.events import Event, PublicEvent, SeatEvent
from campaign.kernel.state.progress import Sheet
from campaign.kernel.state.world import World


class Origin(Struct, frozen=True):
    """How a submission came, and when. A game played from files has no clock."""

    channel: str
    time: str | None = None


class Refused(Struct, frozen=True):
    line: int
    reason: str


class OrdersSubmitted(SeatEvent, frozen=True):
    """A seat sends its orders, in place of any that it had sent for this turn."""

    TYPE = "orders.submitted"
    INERT = True

    text: str
    salt: str
    channel: str
    time: str | None
    refused: tuple[Refused, ...] = ()

    def apply(self, world: World) -> None:
        refused = {each.line: each.reason for each in self.refused}
        world.progress.sheets[self.seat] = Sheet(self.text, world.entry, refused)
        if self.salt:
            world.progress.salts[self.seat] = self.salt

    def describe(self) -> str:
        when = f" at {self.time}" if self.time else ""
        return f"{self.seat} sent orders by {self.channel}{when}"

    def digest(self, campaign: str, turn: int) -> str:
        """The writer's proof of these orders. It covers nothing that they did not already know."""
        fields = [campaign, turn, self.seat, self.text, self.salt, self.channel, self.time]
        return sha256(canonical(fields)).hexdigest()


class LineEvent(SeatEvent, frozen=True):
    line: int
    text: str

    def apply(self, world: World) -> None:
        if sheet := world.progress.sheets.get(self.seat):
            world.progress.sheets[self.seat] = structs.replace(sheet, done=self.line)


class OrderGiven(LineEvent, frozen=True):
    """One line of orders is accepted, and carried out."""

    TYPE = "order.given"
    SENTENCE = '{seat} ordered "{text}"'

    order: dict[str, Any]
    warnings: tuple[str, ...] = ()


class OrderRefused(LineEvent, frozen=True):
    """One line of orders is refused, and changes nothing."""

    TYPE = "order.refused"
    SENTENCE = '{seat} wrote "{text}", which was refused: {reason}'

    reason: str


class UmpireRuled(Event, frozen=True):
    """The umpire sends phrases, with a reason."""

    TYPE = "umpire.ruled"
    SENTENCE = "The umpire made a ruling: {reason}"
    PRIVATE = True

    text: str
    reason: str
    channel: str
    time: str | None


class CorrectionAnnounced(PublicEvent, frozen=True):
    """Every seat learns that the umpire has corrected something."""

    TYPE = "correction.announced"
    NEWS = "The umpire made a correction"


class CorrectionExplained(Event, frozen=True):
    """The umpire's reason for a correction.

    Under fog, only the seats that witnessed the correction itself see this.
    """

    TYPE = "correction.explained"

    reason: str

    def tell(self) -> str:
        return f"The umpire's reason: {self.reason.rstrip('.')}"
