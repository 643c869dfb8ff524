"""The runs of a plan. Each has dice of its own, which depend only on the seed and its number."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from campaign.kernel.dice import DiceSource
from campaign.kernel.events import Entry
from campaign.kernel.state.scenario import UMPIRE, Scenario
from campaign.kernel.state.world import World
from campaign.orders.events import OrderRefused
from campaign.orders.file import Section
from campaign.record.aggregate import Campaign
from campaign.record.chain import EventLine
from campaign.record.game import Game
from campaign.service.forecasting.unrecorded import OutOfTime, UnrecordedGame
from campaign.service.offline.play import DEFAULT_SEED, Play
from campaign.views.forecast.tally import Fact, Tally, ending, muster, refusal


class Plan(NamedTuple):
    scenario: Scenario
    sections: Sequence[Section]
    last_turn: int
    seed: str = DEFAULT_SEED
    bots: bool = False
    world: World | None = None
    """A turn that is open, to go on from in place of the scenario's beginning."""
    reader: str = UMPIRE
    """Whose knowledge that world holds. No bot plays for them."""

    @property
    def is_under_fog(self) -> bool:
        return bool(self.world and self.world.fogged) and self.reader != UMPIRE


def play_runs(plan: Plan, numbers: range, seconds: float = math.inf) -> Tally:
    """As many of these runs as can be finished in the time."""
    tally, until = Tally(), time.monotonic() + seconds
    with suppress(OutOfTime):
        for number in numbers:
            tally.count(list(_Run(plan, number, until).facts()))
    return tally


class _Run(Play):
    def __init__(self, plan: Plan, number: int, until: float) -> None:
        self._plan, self._until = plan, until
        super().__init__(plan.scenario, plan.sections, plan.bots, f"{plan.seed}/{number}")

    def facts(self) -> Iterator[Fact]:
        world, last = self.game.world, self._plan.last_turn
        yield from muster(world, played := world.completed)
        for played in self.turns(last):
            yield from muster(world, played)
            for event in (entry.event for entry in self.entries):
                if isinstance(event, OrderRefused):
                    yield refusal(played, event)
        for turn in range(played + 1, last + 1):  # A run that has stopped stays as it was.
            yield from muster(world, turn)
        yield from ending(world, is_judged=not self._plan.is_under_fog)

    def _begin(self, name: str, dice: DiceSource) -> Game:
        if world := self._plan.world:
            campaign = Campaign(name, world.copy(), "", {}, {}, [], Counter())
            game = UnrecordedGame(campaign, dice, self._keep)
            campaign.versions = game.rules.versions
        else:
            game = UnrecordedGame.create(name, self.scenario, dice, self._keep)
        game.until = self._until
        return game

    def _keep(self, line: EventLine, entry: Entry) -> None:
        self.entries.append(entry)

    def _let_bot_write(self, seat: str, go: int) -> None:
        if seat != self._plan.reader:
            super()._let_bot_write(seat, go)
