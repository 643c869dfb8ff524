"""The rule itself: its options, its orders, and its part in each step of the turn."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated

from msgspec import field, structs

from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Word, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Objection, Reads, acts, advises, answers, reacts
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import LAND_MAPS
from campaign.rules.base.terms.by_kind import DEFAULT, ByKind, filled, for_kind
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.fighting import Engaged, Engagement, Occupies
from campaign.rules.base.terms.fortunes import HUNGRY
from campaign.rules.base.terms.ground import enemy_troops, goes_by_road, land_units, troops_at
from campaign.rules.base.terms.map_queries import InReach, Supplies
from campaign.rules.base.terms.merging import Detached
from campaign.rules.base.terms.reporting import Alerts, Notices, Remarks
from campaign.rules.base.terms.routes import Setback
from campaign.rules.base.terms.stock import Room, Transferred
from campaign.rules.land.rations import bot, convoys, errands, meals, outlook
from campaign.rules.land.rations.events import FORAGE, Captured, Convoying, errands_of
from campaign.rules.land.rations.orders import Commissary
from campaign.rules.land.rations.stores import open_stores, room, served, stores_in_reach
from campaign.rules.land.terms.rations import RATIONS, Carries, DaysOfFood, Eats
from campaign.rules.siege.terms.sieges import Provisions, holds
from campaign.text.numbers import MOST_DECIMALS, show

_EATS = {DEFAULT: 1, "cavalry": 10, "wagon": 10}
_CARRIES = {DEFAULT: 5, "cavalry": 30, "wagon": 1000}
_MOST_STORES_LISTED = 20


class Rations(Commissary, frozen=True):
    """Troops eat what they carry, and what they can draw, forage or have hauled up. It is House.

    A unit's load and a place's store are `stock.rations`. The `stats.yield` of a place that is held
    and not besieged is added to its store each day.

    **Eating.** After the battles a unit eats from the stores of friendly places within `reach` by
    an open way, nearest first, and then from its own load. When all have done so, it eats from the
    loads of its group in the same spot. A unit that is still short is `hungry`, and loses `hunger`
    percent for each day's worth that it lacked, rounded to the nearest. Units that were split from
    one, and stand together, are rounded as one.

    **Filling up.** Then units in reach of a store fill up, in scenario order. An order to `draw` or
    `leave` takes the place of that, or is carried out first if the troops are about to march off.

    **Foraging.** A unit told to `forage` stays put that turn. Before the meal it takes what it can
    carry of its place's `stock.forage`, unless it is besieged or faces the enemy in the field.

    **Convoys.** A convoy fills up as it sets out, and eats its own load on the way. On the turn
    that it arrives it eats, and unloads all but what it will eat going back. It returns, and begins
    again. It waits for as long as there is too little to be worth the journey.

    **Capture.** A store goes with its place. `baggage` does not fight, and is taken with its load
    by an enemy who finds it alone. A detachment takes its share of the load. A besieged garrison
    has its own store and no other, and holds out for as long as that and its loads last.

    **Example.** 10 wagons carry 10,000 and eat 100 a day. They haul to a town 5 days off, so each
    round trip delivers 9,000. To one 50 days off they deliver nothing.
    """

    KEY = "rations"
    MAPS = LAND_MAPS
    BRINGS = ("marching",)
    AFTER = ("orders", "marching")
    READS = Reads(kinds=tuple(_EATS), stats=("yield",), stock=(RATIONS, FORAGE), status=(HUNGRY,))
    PUBLIC = "eats carries hunger reach fill baggage"

    eats: Annotated[ByKind, means("Rations a day for each point of strength, by kind.")] = field(
        default_factory=dict
    )
    carries: Annotated[ByKind, means("Rations carried by each point of strength, by kind.")] = (
        field(default_factory=dict)
    )
    hunger: Annotated[Amount, means("Percent of strength lost for each day unfed.")] = Fraction(2)
    reach: Annotated[
        Amount, means("How far off a store can be drawn on: in miles or, with no `speed`, roads.")
    ] = Fraction(0)
    fill: Annotated[bool, means("Whether units fill up from a store with no order to.")] = True
    baggage: Annotated[tuple[Word, ...], means("The kinds of unit that do not fight.")] = ("wagon",)

    def __post_init__(self) -> None:
        structs.force_setattr(self, "eats", filled(self.eats, _EATS))
        structs.force_setattr(self, "carries", filled(self.carries, _CARRIES))

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        if rival := next((key for key in ("mouths", "depots") if key in scenario.rules), None):
            why = f'"rations" takes the place of "{rival}", so they cannot be combined'
            yield Objection(("rules", self.KEY), why)

    def warnings(self, scenario: Scenario) -> Iterator[Objection]:
        pieces = (*scenario.units, *scenario.map.places)
        if not any(
            {RATIONS, FORAGE} & each.stock.keys() or "yield" in each.stats for each in pieces
        ):
            why = "no unit or place has rations, forage or a yield, so all will go hungry"
            yield Objection(("rules", self.KEY), why)

    def stores(self, turn: Turn, unit: Unit) -> list[Place]:
        return stores_in_reach(turn, unit, self.reach)

    @answers(Eats, first=True)
    def eats_by_kind(self, turn: Turn, question: Eats) -> None:
        question.amend(for_kind(self.eats, question.unit.kind) * question.unit.strength)

    @answers(Carries, first=True)
    def carries_by_kind(self, turn: Turn, question: Carries) -> None:
        question.amend(for_kind(self.carries, question.unit.kind) * question.unit.strength)

    @answers(Room)
    def no_overloading(self, turn: Turn, question: Room) -> None:
        unit = question.piece
        if question.item == RATIONS and isinstance(unit, Unit) and goes_by_road(turn, unit):
            question.amend(min(question.answer, room(turn, unit)))

    @acts(Step.ORDERS)
    def load_up(self, turn: Turn) -> Events:
        yield from convoys.set_out(turn, turn.world.in_play(), tell=True)
        yield from errands.before_marching(turn, partial(self.stores, turn))

    @acts(Step.SUPPLY)
    def feed(self, turn: Turn) -> Events:
        stores = partial(self.stores, turn)
        yield from meals.harvest(turn)
        yield from meals.forage(turn, land_units(turn))
        yield from meals.eat(turn, land_units(turn), stores, self.hunger)
        yield from convoys.unload(turn, land_units(turn))
        yield from errands.after_the_meal(turn, stores)
        if self.fill:
            ordered = {name for errand in errands_of(turn.world).values() for name in errand.units}
            free = [u for u in land_units(turn) if not (u.name in ordered or Convoying in u.notes)]
            yield from meals.fill_up(turn, free, stores)

    @reacts(Detached)
    def share_the_load(self, turn: Turn, detached: Detached) -> Events:
        parent, child = turn.world.units[detached.unit], turn.world.units[detached.name]
        exact = parent.has(RATIONS) * child.strength / (parent.strength + child.strength)
        if share := min(round(exact, MOST_DECIMALS), parent.has(RATIONS)):
            yield Transferred(parent.account, child.account, RATIONS, share)

    @answers(Engaged)
    def baggage_does_not_fight(self, turn: Turn, question: Engaged) -> None:
        if question.unit.kind in self.baggage:
            question.amend(False, "baggage does not fight")

    @answers(Occupies)
    def baggage_takes_nothing_from_the_enemy(self, turn: Turn, question: Occupies) -> None:
        unit, place = question.unit, question.place
        is_hostile = place.holder and not holds(turn.world, unit.side, place)
        if unit.kind in self.baggage and (is_hostile or self._captor(turn, unit)):
            question.amend(False)

    @acts(Step.SURVEY)
    def capture_baggage(self, turn: Turn) -> Events:
        trains = (unit.at for unit in turn.world.units.values() if unit.kind in self.baggage)
        for at in dict.fromkeys(trains):
            yield from self._capture_at(turn, at)

    @answers(Engagement)
    def capture_in_passing(self, turn: Turn, question: Engagement) -> None:
        if question.step is Step.SURVEY:
            question.answer.append(self._capture_at(turn, question.at))

    @answers(Provisions)
    def live_on_the_store(self, turn: Turn, question: Provisions) -> None:
        question.amend(outlook.days_of_siege(turn, question.place))

    @answers(Setback)
    def warn_of_hunger(self, turn: Turn, question: Setback) -> None:
        if warning := outlook.warning(turn, question.column, question.route, self.reach):
            question.answer.append(warning)

    @answers(DaysOfFood)
    def count_the_days(self, turn: Turn, question: DaysOfFood) -> None:
        if goes_by_road(turn, question.unit):
            question.amend(outlook.mess_days(turn, question.unit))

    @answers(Remarks)
    def tell_food(self, turn: Turn, question: Remarks) -> None:
        if goes_by_road(turn, unit := question.unit):
            question.answer += outlook.remarks(turn, unit, self.reach)

    @answers(Alerts)
    def warn_of_the_last_meal(self, turn: Turn, question: Alerts) -> None:
        unit = question.unit
        if goes_by_road(turn, unit) and outlook.is_last_meal(turn, unit, self.reach):
            question.answer.append("will run out of food next turn")

    @answers(Notices)
    def tell_stores(self, turn: Turn, question: Notices) -> None:
        stores = sorted(open_stores(turn, question.side.name), key=lambda p: -p.has(RATIONS))
        told = [f"{p.name} {show(p.has(RATIONS))}" for p in stores[:_MOST_STORES_LISTED]]
        if told:
            question.answer.append(f"rations in store: {', '.join(told)}")

    @answers(Supplies)
    def chart_stores(self, turn: Turn, question: Supplies) -> None:
        reached = served(turn, question.side.name, self.reach).items()
        question.answer += (
            InReach(at) for at, near in reached if any(p.has(RATIONS) for p in near)
        )

    @advises
    def keep_fed(self, turn: Turn, rng: Random) -> Iterator[Order]:
        return bot.advice(turn, partial(self.stores, turn), self.baggage, fills=self.fill)

    def _captor(self, turn: Turn, baggage: Unit) -> Unit | None:
        """The enemy who has found it, if it has no escort."""
        foes = enemy_troops(turn, baggage.at, baggage.side)
        fighters = (
            [u for u in troops_at(turn, baggage.at) if u.kind not in self.baggage] if foes else []
        )
        is_escorted = any(not turn.world.hostile(baggage.side, unit.side) for unit in fighters)
        return None if is_escorted else next((unit for unit in fighters if unit.seat), None)

    def _capture_at(self, turn: Turn, at: Position) -> Events:
        if len(turn.world.sides_at(at)) < 2:
            return
        for unit in troops_at(turn, at):
            if unit.kind in self.baggage and (captor := self._captor(turn, unit)):
                where, load = name_of(turn.world, at), unit.has(RATIONS)
                yield Captured(unit.name, captor.side, str(captor.seat), where, load)
