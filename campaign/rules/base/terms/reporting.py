"""What a seat can see, and what its report says."""

from campaign.kernel.events import UnitEvent
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Side, Unit
from campaign.kernel.state.positions import Position


class InSight(Question[set[Position]]):
    """Which of these positions can these units see?"""

    lookouts: list[Unit]
    candidates: list[Position]


class Remarks(Question[list[str]]):
    """What should a report say of this unit? It is asked in the world that the reader knows."""

    unit: Unit


class Alerts(Question[list[str]]):
    """What of this unit needs a decision? Each follows its name. It is asked as `Remarks` is."""

    unit: Unit


class StandingOrders(Question[list[Order]]):
    """Which orders is this unit still under? It is asked as `Remarks` is."""

    unit: Unit


class Notices(Question[list[str]]):
    """What should a report say of this side's affairs? It is asked as `Remarks` is."""

    side: Side


class Modified(UnitEvent, frozen=True):
    """Other rules have changed one of a unit's figures for this turn, for the reasons given."""

    TYPE = "unit.modified"
    PRIVATE = True

    figure: str
    """With its value, as it reads after "had": `a pace of 1 road`."""
    reasons: tuple[str, ...]

    def deed(self) -> str:
        return f"had {self.figure}: {', '.join(self.reasons)}"
