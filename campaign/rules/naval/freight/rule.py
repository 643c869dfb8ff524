"""Loading, delivering and taking freight."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Positive, means
from campaign.kernel.rule import (
    Objection,
    Reads,
    Rule,
    acts,
    answers,
    checks,
    obeys,
    reacts,
)
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fighting import BattleResolved, Beaten, Engagement, Spoils
from campaign.rules.base.terms.moving import Relocated
from campaign.rules.base.terms.reporting import Remarks
from campaign.rules.base.terms.stock import MayTransfer
from campaign.rules.naval.freight import bot
from campaign.rules.naval.freight.events import (
    CAPTURED,
    FREIGHT,
    Captured,
    Delivered,
    Laden,
    Load,
    Loaded,
    Manifested,
    Plundered,
)
from campaign.rules.naval.terms.chart import ZERO, Chart
from campaign.rules.naval.terms.missions import (
    Missions,
)
from campaign.rules.naval.terms.purse import FORT, POINTS, works
from campaign.rules.naval.terms.ships import (
    MERCHANT,
    enemies_at,
    friendly_ports,
    is_a,
    is_friendly_port,
    is_warship,
    ships,
)
from campaign.rules.naval.terms.voyages import Sailed, destination
from campaign.text.numbers import LARGEST, show

_MOST_DOUBLINGS = 64
"""Enough to take the least stake that can be written past the largest figure."""
_RUNAWAY = 10
"""Doublings at which one voyage decides a war."""


class Freight(Rule, frozen=True):
    """A `merchant` carries points as freight, whose worth doubles for each whole 100 miles.

    The stake leaves the purse when she loads. The miles are by the shortest lanes from the port of
    loading, so sailing in circles earns nothing. She delivers at the first other friendly port that
    she reaches, even in passing, and the purse is paid. Over long lanes that
    dwarfs all else, so `sutler check` warns if a run can pay 1,024 times its stake with no `cap`.

    A merchant that an enemy warship meets, with no friendly warship beside her, is `captured`. The
    captor gets her freight's worth at that point.

    House: the prize passes to the captor's command. A fort in a friendly port is as good as an
    escort. If her escort is beaten she runs with it, but if it is sunk she is taken.

    **Example.** 10 freight delivered over 250 miles pays 40, or with `growth: linear`, 30. Taken
    199 miles out, it pays the captor 20.
    """

    KEY = "freight"
    VERSION = 2
    MAPS = ("network",)
    BRINGS = ("sailing",)
    READS = Reads(kinds=(MERCHANT, FORT), stock=(POINTS, FREIGHT), status=(CAPTURED,))
    AFTER = ("battles", "retreats")
    PUBLIC = "growth every cap cargo"

    growth: Annotated[
        Literal["doubling", "linear"], means("Whether the worth doubles, or gains the stake once.")
    ] = "doubling"
    every: Annotated[Positive, means("The miles for each gain in worth.")] = 100
    cap: Annotated[Amount | None, means("The most times its stake that freight is worth.")] = None
    cargo: Annotated[
        Amount | None, means("The most freight that one merchant carries.", house=True)
    ] = None

    def warnings(self, scenario: Scenario) -> Iterator[Objection]:
        if self.growth == "linear" or self.cap is not None:
            return
        world = World.set_up(scenario, fogged=False)
        for side in (side for side in world.sides.values() if side.has(POINTS)):
            if run := _long_run(world, side.name, _RUNAWAY * self.every):
                yield Objection(
                    ("rules", self.KEY),
                    f"freight from {run[0]} to {run[1]} would pay {2**_RUNAWAY:,} times its stake "
                    'or more; set a "cap", or "growth: linear"',
                )
                return

    @checks(Load)
    def check_load(self, turn: Turn, order: Load) -> None:
        ship = turn.world.units[order.unit]
        purse = turn.world.sides[ship.side].has(POINTS)
        if not is_a(ship, MERCHANT):
            raise Refusal(f"{ship.name} is not a merchant")
        if not is_friendly_port(turn.world, ship.at, ship.side):
            raise Refusal(f"{ship.name} is not in a friendly port")
        if not order.amount:
            raise Refusal("the amount must be more than 0")
        if self.cargo is not None and ship.has(FREIGHT) + order.amount > self.cargo:
            raise Refusal(f"{ship.name} can carry only {show(self.cargo)} freight")
        if order.amount > purse:
            raise Refusal(f"the purse holds only {show(purse)} points")
        if order.amount == purse:
            turn.warn("that empties the purse")

    @obeys(Load)
    def load(self, turn: Turn, order: Load) -> Events:
        ship = turn.world.units[order.unit]
        yield from self._deliver(turn.world, ship, [ship.at])
        # Another seat of the side may have drawn on the purse first.
        if amount := min(order.amount, turn.world.sides[ship.side].has(POINTS)):
            yield Loaded(ship.name, amount, ship.at)

    @acts(Step.SET_UP)
    @acts(Step.ORDERS)
    def take_the_manifest(self, turn: Turn) -> Events:
        for ship in ships(turn.world):
            if ship.has(FREIGHT) and Laden not in ship.notes:
                yield Manifested(ship.name, ship.at)

    @reacts(Relocated)
    def deliver(self, turn: Turn, move: Relocated) -> Events:
        chart, legs = Chart.of(turn.world), move.legs if isinstance(move, Sailed) else ()
        calls = [*(leg.position(chart, leg.end) for leg in legs), move.to]
        return self._deliver(turn.world, turn.world.units[move.unit], calls)

    @acts(Step.EVASION)
    @acts(Step.BATTLES)
    def take_prizes(self, turn: Turn) -> Events:
        return self._take(turn.world, ships(turn.world))

    @answers(Engagement)
    def take_prizes_at_once(self, turn: Turn, question: Engagement) -> None:
        if question.step is not Step.RETREATS:
            question.answer.append(self._take_at(turn.world, question.at))

    @answers(Spoils)
    def take_rather_than_sink(self, turn: Turn, question: Spoils) -> None:
        question.answer |= is_a(question.unit, MERCHANT)

    def _take_at(self, world: World, at: Position) -> Events:
        yield from self._take(world, world.units_at(at))

    def _take(self, world: World, units: list[Unit]) -> Events:
        for ship in units:
            if is_a(ship, MERCHANT) and (captor := _captor(world, ship)):
                yield Captured(ship.name, captor.side, str(captor.seat), ship.at)
                if ship.has(FREIGHT):
                    yield Plundered(ship.name, *self._valued(world, ship, ship.at))

    @reacts(BattleResolved)
    def take_prizes_after_the_table(self, turn: Turn, battle: BattleResolved) -> Events:
        return self._take_at(turn.world, battle.at)

    @answers(MayTransfer)
    def keep_freight_aboard(self, turn: Turn, question: MayTransfer) -> None:
        if question.item == FREIGHT:
            question.amend(False, "freight stays aboard until it is delivered")

    @answers(Remarks)
    def tell_worth(self, turn: Turn, question: Remarks) -> None:
        ship = question.unit
        if ship.has(FREIGHT) and (laden := ship.notes.get(Laden)):
            worth = self._valued(turn.world, ship, at := destination(ship))[2]
            question.answer.append(f"laden at {laden.port}, worth {show(worth)} at {at}")

    @answers(Missions)
    def trade(self, turn: Turn, question: Missions) -> None:
        bot.trade(turn, question, self._factor, self.cargo)

    def _deliver(self, world: World, ship: Unit, calls: list[Position]) -> Events:
        if ship.has(FREIGHT) and (laden := ship.notes.get(Laden)):
            others = (at for at in calls if at != laden.port)
            if port := next((at for at in others if is_friendly_port(world, at, ship.side)), None):
                yield Delivered(ship.name, *self._valued(world, ship, port), str(port))

    def _valued(
        self, world: World, ship: Unit, at: Position
    ) -> tuple[Fraction, Fraction, Fraction]:
        """The stake, the miles that count, and the worth, which never takes a purse past 10^9."""
        laden, stake = ship.notes.get(Laden), ship.has(FREIGHT)
        miles = (laden and Chart.of(world).distance(at, laden.port)) or ZERO
        worth = stake * self._factor(miles)
        return stake, miles, min(worth, LARGEST - world.sides[ship.side].has(POINTS))

    def _factor(self, miles: Fraction) -> Fraction:
        gains = miles // self.every
        factor = 1 + gains if self.growth == "linear" else 2 ** min(gains, _MOST_DOUBLINGS)
        return Fraction(factor) if self.cap is None else min(Fraction(factor), self.cap)


def _long_run(world: World, side: str, miles: int) -> tuple[str, str] | None:
    """Two of a side's ports that are at least so far apart.

    The port farthest from any one is a good start for the longest run, and takes two searches.
    """
    ports, lanes = friendly_ports(world, side), Chart.of(world).lanes
    searched, own = set[str](), set(ports)
    for port in ports:
        if port not in searched:
            searched.update(near := lanes.distances([port]))
            far = lanes.distances([start := [at for at in near if at in own][-1]])
            if far[end := [at for at in far if at in own][-1]] >= miles:
                return end, start
    return None


def _captor(world: World, merchant: Unit) -> Unit | None:
    at, side = merchant.at, merchant.side
    foes = (foe for foe in enemies_at(world, at, side) if Beaten not in foe.notes)
    if not (captor := next(filter(is_warship, foes), None)):
        return None
    escorted = any(is_warship(u) and not world.hostile(side, u.side) for u in world.units_at(at))
    sheltered = is_friendly_port(world, at, side) and works(world, FORT, at)
    return None if escorted or sheltered else captor
