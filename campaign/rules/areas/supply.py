"""Supply in the area game."""

from typing import Annotated

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Count, Positive, means
from campaign.kernel.rule import Reads, Rule, acts, answers, reacts
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.areas.terms.battles import ToHit
from campaign.rules.areas.terms.supply import SOURCES, draws_supply, sources_of, supplied_areas
from campaign.rules.base.terms.fortunes import OUT_OF_SUPPLY
from campaign.rules.base.terms.map_queries import InReach, Supplies, commanded_units, road_lines
from campaign.rules.base.terms.moving import Pace
from campaign.rules.base.terms.turns import PlayerTurnBegun


class CutOff(UnitEvent, frozen=True):
    """A unit has no path to a source of supply."""

    TYPE = "area.cut-off"
    DEED = "lost the last path to a source of supply"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.add(OUT_OF_SUPPLY)


class Resupplied(UnitEvent, frozen=True):
    """A unit has a path to a source of supply again."""

    TYPE = "area.resupplied"
    DEED = "regained a path to a source of supply"

    def apply(self, world: World) -> None:
        world.units[self.unit].status.discard(OUT_OF_SUPPLY)


class AreaSupply(Rule, frozen=True):
    """An area is supplied if a path free of enemies leads from it to a friendly source.

    A side's sources are its `base`, its markers of kind `source` or `depot`, and those of its
    allies. A side with no source at all is supplied everywhere. Any enemy unit blocks a path or a
    source, even where friends stand too, but a unit always draws supply into its own area.

    Every unit is judged as each impulse begins and as the day ends, and is `out-of-supply` if it
    has no path. By default that is only a warning: supply matters to a `retreat`, and the options
    give it more bite. All of this rule is House.

    **Example.** A road runs A, B, C, and Blue's base is A. A Red patrol in B cuts off Blue's
    regiment in C. A Blue company that joins the patrol in B is supplied, but C is still cut off.
    """

    KEY = "area-supply"
    VERSION = 2
    MAPS = ("network",)
    BRINGS = ("area-days",)
    READS = Reads(kinds=SOURCES, status=(OUT_OF_SUPPLY,))
    PUBLIC = "unsupplied-fire unsupplied-pace"

    unsupplied_fire: Annotated[
        Count, means("Added to the dice of an attacker that is out of supply.", house=True)
    ] = 0
    unsupplied_pace: Annotated[
        Positive | None, means("The most roads that a unit out of supply moves.", house=True)
    ] = None

    @reacts(PlayerTurnBegun)
    def before_the_impulse(self, turn: Turn, begun: PlayerTurnBegun) -> Events:
        return self.trace(turn)

    @acts(Step.SUPPLY)
    def trace(self, turn: Turn) -> Events:
        for unit in turn.world.in_play():
            is_cut_off = not draws_supply(turn.world, unit.side, str(unit.at))
            if is_cut_off != (OUT_OF_SUPPLY in unit.status):
                yield CutOff(unit.name) if is_cut_off else Resupplied(unit.name)

    @answers(Supplies)
    def chart_supply(self, turn: Turn, question: Supplies) -> None:
        world, side = turn.world, question.side.name
        question.answer += map(InReach, supplied_areas(world, side))
        question.answer += road_lines(
            world,
            "source",
            commanded_units(world, question.side),
            sources_of(world, side),
            lambda area: world.enemy_at(area, side),
            lambda unit: draws_supply(world, side, str(unit.at)),
        )

    @answers(ToHit)
    def short_of_shells(self, turn: Turn, question: ToHit) -> None:
        if self.unsupplied_fire and question.is_attacking and OUT_OF_SUPPLY in question.unit.status:
            question.amend(question.answer - self.unsupplied_fire, "out of supply")

    @answers(Pace)
    def short_of_fuel(self, turn: Turn, question: Pace) -> None:
        limit = self.unsupplied_pace
        if limit and limit < question.answer and OUT_OF_SUPPLY in question.unit.status:
            question.amend(limit, "out of supply")
