"""Moving in the area game."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from msgspec import structs

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Count, Word, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Reads, Rule, advises, answers, checks, obeys, reacts
from campaign.kernel.state.pieces import Unit
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps.network import Network
from campaign.rules.areas.movement.bot import Commander
from campaign.rules.areas.movement.ways import Move, lawful_route
from campaign.rules.areas.terms.day import UnitSpent
from campaign.rules.areas.terms.outlook import odds_in_words
from campaign.rules.base.terms.moving import Hold, Moved, Pace
from campaign.rules.base.terms.planning import Chances
from campaign.rules.base.terms.reporting import Remarks
from campaign.text.prose import counted


class Stopped(UnitEvent, frozen=True):
    """A moving unit runs into the enemy, and stops short."""

    TYPE = "area.stopped"
    DEED = "ran into the enemy at {place}, short of {short_of}"

    place: str
    short_of: str


class AreaMovement(Rule, frozen=True):
    """In its side's impulse a fresh unit may move, once a day and at once. It is House.

    A move follows the way of fewest roads, and where two tie, the road listed first. A move beyond
    the unit's `pace` is refused, but a unit that can move at all can always take one road, whatever
    its `cost`. A unit stops on entering an area with an enemy in it, and must fight there.

    Nobody slips past a defender. A unit that shares an area with the enemy who holds it can leave
    only by the way it came, or for an area that its own side or an ally holds. `hold` is accepted,
    and changes nothing. If the scenario lists `marching`, that means this rule.

    **Example.** A road runs A, B, C, D, with an enemy in C. Armour in A that is told to move to D
    takes B in passing, stops in C and is `moved`. It attacks there when the impulse ends.
    """

    KEY = "area-movement"
    MAPS = ("network",)
    BRINGS = ("area-days",)
    STANDS_FOR = ("marching",)
    READS = Reads(kinds=("armour", "default"))
    PUBLIC = "pace"

    pace: Annotated[
        dict[Word, Count],
        means("Roads in a move, by kind of unit; `default` is for the rest.", house=True),
    ] = {}

    def __post_init__(self) -> None:
        structs.force_setattr(self, "pace", {"default": 2, "armour": 4} | self.pace)

    @answers(Pace, first=True)
    def by_kind(self, turn: Turn, question: Pace) -> None:
        question.amend(self.pace.get(question.unit.kind, self.pace["default"]))

    @checks(Move)
    def check_move(self, turn: Turn, order: Move) -> None:
        world = turn.world
        for unit in (world.units[name] for name in order.units):
            route = lawful_route(turn, unit, [*order.via, order.to])
            if barrier := next((at for at in route[:-1] if world.enemy_at(at, unit.side)), None):
                turn.warn(f"the enemy in {barrier} will stop this move there")

    @obeys(Move)
    def move(self, turn: Turn, order: Move) -> Events:
        world = turn.world
        for unit in (world.units[name] for name in order.units):
            route = Network.roads(world).route(str(unit.at), [*order.via, order.to])
            if not route:
                continue
            yield UnitSpent(unit.name, "moved")
            for area in route:
                yield Moved(unit.name, unit.at, area, "moved")
                if world.enemy_at(area, unit.side):
                    break
            if unit.at != order.to:
                yield Stopped(unit.name, str(unit.at), order.to)

    @answers(Chances)
    def tell_odds(self, turn: Turn, question: Chances) -> None:
        if isinstance(order := question.order, Move):
            columns: dict[str, list[Unit]] = {}
            for unit in (turn.world.units[name] for name in order.units):
                route = lawful_route(turn, unit, [*order.via, order.to])
                if area := next((at for at in route if turn.world.enemy_at(at, unit.side)), None):
                    columns.setdefault(area, []).append(unit)
            question.answer += (odds_in_words(turn, *column) for column in columns.items())

    @answers(Remarks)
    def tell_pace(self, turn: Turn, question: Remarks) -> None:
        if (pace := turn.ask(Pace(0, question.unit))).reasons:
            roads = counted(pace.answer, "road")
            question.answer.append(f"moves {roads}: {', '.join(pace.reasons)}")

    @reacts(Moved)
    def look_about_in_passing(self, turn: Turn, moved: Moved) -> Events:
        turn.run(Step.SURVEY)
        return iter(())

    @obeys(Hold)
    def hold(self, turn: Turn, order: Hold) -> Events:
        return iter(())

    @advises
    def advance(self, turn: Turn, rng: Random) -> Iterator[Order]:
        return Commander(turn, rng).moves()
