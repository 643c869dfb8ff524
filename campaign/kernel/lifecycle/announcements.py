"""Events of the running of a campaign. None follows from a rule, and none can touch the game."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import structs

from campaign.kernel.events import PublicEvent
from campaign.kernel.state.timetable import Pause, Schedule, Stretch
from campaign.kernel.state.world import World


def moment(time: datetime, zone: str = "UTC") -> str:
    return time.astimezone(ZoneInfo(zone)).strftime("%Y-%m-%d %H:%M:%S %Z").replace(":00 ", " ")


class Announcement(PublicEvent, frozen=True):
    def changes(self) -> dict[str, Any]:
        """To the timetable."""
        return {}

    def apply(self, world: World) -> None:
        world.timetable = structs.replace(world.timetable, **self.changes())


class ScheduleSet(Announcement, frozen=True):
    """The umpire sets when turns close, and what is done about missing orders."""

    TYPE = "schedule.set"
    SENTENCE = "The schedule was set"

    schedule: Schedule

    def changes(self) -> dict[str, Any]:
        return {"schedule": self.schedule}


class DeadlineSet(Announcement, frozen=True):
    """The open turn is given its deadline, or none."""

    TYPE = "deadline.set"
    SENTENCE = "The deadline was set"

    at: datetime | None
    remind_at: datetime | None

    def changes(self) -> dict[str, Any]:
        return {"deadline": self.at, "remind_at": self.remind_at, "stretched": ()}


class DeadlineMoved(Announcement, frozen=True):
    """The deadline is moved or lifted: by the umpire, for grace, or after an outage."""

    TYPE = "deadline.moved"

    was: datetime | None
    at: datetime | None
    remind_at: datetime | None
    by: Stretch
    why: str
    zone: str

    def apply(self, world: World) -> None:
        stretched = (*world.timetable.stretched, self.by)
        world.timetable = structs.replace(
            world.timetable, deadline=self.at, remind_at=self.remind_at, stretched=stretched
        )

    def tell(self) -> str:
        was = f" from {moment(self.was, self.zone)}" if self.was else ""
        how = f"moved{was} to {moment(self.at, self.zone)}" if self.at else "lifted"
        return f"The deadline was {how}: {self.why.rstrip('.')}"


class ClockStopped(Announcement, frozen=True):
    """The umpire pauses the deadlines until a given time."""

    TYPE = "clock.stopped"

    reason: str
    until: datetime
    zone: str

    def changes(self) -> dict[str, Any]:
        return {"pause": Pause(self.reason, self.until)}

    def tell(self) -> str:
        until = moment(self.until, self.zone)
        return f"The campaign was paused until {until}: {self.reason.rstrip('.')}"


class ClockRestarted(Announcement, frozen=True):
    """A pause ends."""

    TYPE = "clock.restarted"
    SENTENCE = "The pause ended"

    def changes(self) -> dict[str, Any]:
        return {"pause": None}


class RemindersDue(Announcement, frozen=True):
    """It is time to remind the seats that have sent no orders.

    Every seat sees that the time has come, but not who is late.
    """

    TYPE = "reminders.due"
    SENTENCE = "The time came to remind those who were late"
    WITHHELD = ("late",)

    late: tuple[str, ...]

    def changes(self) -> dict[str, Any]:
        return {"remind_at": None}


class SeatAbsent(Announcement, frozen=True):
    """A seat sent no orders by the deadline."""

    TYPE = "seat.absent"
    PRIVATE = True

    seat: str
    bot: bool

    def witnesses(self, world: World) -> Iterable[str]:
        return (self.seat,)

    def tell(self) -> str:
        instead = "a bot wrote them" if self.bot else "standing orders were followed"
        return f"No orders came from {self.seat}, so {instead}"


class PlayerReplaced(Announcement, frozen=True):
    """A seat passes to a new player, and its old tokens are revoked."""

    TYPE = "player.replaced"
    NEWS = "A new player took the seat of {seat}"

    seat: str


class TurnHeld(Announcement, frozen=True):
    """A resolved turn is kept from the seats until the umpire publishes it."""

    TYPE = "turn.held"
    SENTENCE = "The turn was held for the umpire's review"

    def changes(self) -> dict[str, Any]:
        return {"held": True}
