"""Opening a battle, and settling it by dice or by the umpire's word."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, structs

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Count, means
from campaign.kernel.rule import Objection, Rule, acts, answers, checks, obeys
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.state.progress import Wait
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import LAND_MAPS
from campaign.rules.base.battles.odds import ODDS, Odds, row_for, shares, total, weights_of
from campaign.rules.base.terms.camps import Camps, camps_at, on_the_field, sides_of
from campaign.rules.base.terms.cells import name_of, place_for, position_of
from campaign.rules.base.terms.fighting import (
    Approach,
    Attacks,
    BattleOdds,
    BattleOpened,
    BattleResolved,
    Engagement,
    InAction,
    Result,
    Settle,
    Venue,
    VenueChosen,
    Weight,
    commanders,
)
from campaign.rules.base.terms.fortunes import Casualties
from campaign.rules.base.terms.ground import Overwhelms, could_overrun, strength_of
from campaign.rules.base.terms.overruns import one_sided, overruns_at
from campaign.rules.base.terms.reporting import Modified
from campaign.text.numbers import show
from campaign.text.prose import listed


class Battles(Rule, frozen=True):
    """Where enemies share a place after movement, they fight. All of this rule is House.

    In an automatic battle, allies fight as one camp. The stronger camp finds the last row of
    `odds` that its ratio reaches, and wins on a d6 of that row's `wins-on` or more. Of equal camps,
    the one listed first rolls. Each camp loses its percentage, rounded to the nearest, and the
    loser at least 1; its units share the loss by strength. No camp loses more than the strength of
    the enemy that fought it. Then the losers retreat.

    At `overrun` to 1 there is no battle, even in table mode. The weaker camp is destroyed, but for
    those who evade, and the stronger loses nothing. It takes that ratio both in plain strength and
    in what the camps count for, so colliers overrun nobody. A fortress still shelters.

    For a table battle the turn waits, and each seat's report holds its briefing. The umpire enters
    losses, any retreats, and the result, in one request or with the result last. Beaten units that
    the umpire has not moved retreat by themselves. A fight on a road or a lane goes by the name of
    the place at either end.

    **Example.** 30 attack 20, which is 1.5 to 1, and win on a 3 or more. If they do, they lose 3,
    and the beaten lose 4 and retreat. If not, they lose 6 and the winners 2. 100 who attack 10
    destroy them, and lose nothing.
    """

    KEY = "battles"
    VERSION = 2
    MAPS = LAND_MAPS
    BRINGS = ("retreats", "forces")
    DICE = {"battle": 6}
    PUBLIC = "mode auto-below odds overrun capped-losses"
    STORED_WITHOUT = {"overrun": None, "capped-losses": False}

    mode: Annotated[Literal["auto", "table"], means("How battles are settled.")] = "auto"
    auto_below: Annotated[
        Count, means("In table mode, roll for a battle if the weaker camp's strength is less.")
    ] = 0
    odds: Annotated[tuple[Odds, ...], means("The odds table, from even odds upward.")] = ODDS
    overrun: Annotated[
        Annotated[int, Meta(ge=2)] | None, means("The ratio at which there is no battle, if any.")
    ] = 10
    capped_losses: Annotated[
        bool, means("Whether a camp's loss is limited to the enemy's strength.")
    ] = True

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        ratios = [row.ratio for row in self.odds]
        if not ratios or ratios[0] > 1 or ratios != sorted(set(ratios)):
            yield Objection(("rules", self.KEY, "odds"), "the ratios must start at 1, and rise")

    @acts(Step.BATTLES)
    def give_battle(self, turn: Turn) -> Events:
        for at in turn.world.occupied():
            if len(turn.world.sides_at(at)) > 1:
                yield from self._give_battle(turn, at, may_wait=True)

    @answers(Engagement)
    def fight_in_mid_turn(self, turn: Turn, question: Engagement) -> None:
        if question.step is Step.BATTLES:
            question.answer.append(self._give_battle(turn, question.at, may_wait=False))

    @answers(Overwhelms, first=True)
    def compare(self, turn: Turn, question: Overwhelms) -> None:
        ours, theirs = list(question.ours), list(question.theirs)
        if self.overrun and strength_of(ours) >= self.overrun * strength_of(theirs) > 0:
            weight = _full_weight(turn, ours, theirs)
            question.amend(0 < weight >= self.overrun * _full_weight(turn, theirs, ours))

    @answers(BattleOdds)
    def tell_odds(self, turn: Turn, question: BattleOdds) -> None:
        ours, theirs = question.ours, question.theirs
        if could_overrun(turn, ours, theirs):
            outlook = "you would overrun it"
        elif could_overrun(turn, theirs, ours):
            outlook = "you would be overrun"
        elif self._is_for_the_table(Camps(ours, theirs)):
            outlook = "it would be fought at the table"
        else:
            we, they = (
                total(weights_of(turn, *camps, is_assault=question.is_assault))
                for camps in ((ours, theirs), (theirs, ours))
            )
            row = row_for(self.odds, *sorted((we, they)))
            faces = 7 - row.wins_on if we >= they else row.wins_on - 1
            odds = f"{show(row.ratio)} to 1{'' if we >= they else ' against you'}"
            outlook = f"at {odds} you would win {faces} times in 6"
        enemy = f"the {strength_of(theirs)} at {name_of(turn.world, theirs[0].at)}"
        if not all(unit.seat for unit in theirs):
            enemy += " (at least that many, and perhaps far more)"
        question.amend(f"With {strength_of(ours)} against {enemy}, {outlook}")

    @checks(Result)
    def check_result(self, turn: Turn, order: Result) -> None:
        if not (wait := _waiting(turn.world, order.place)):
            raise Refusal(
                f"no battle at {order.place} is waiting for a result; "
                f'to keep one for the table, write "settle {order.place} at table" beforehand'
            )
        if order.winner and order.winner not in wait.sides:
            raise Refusal(f"the battle at {order.place} is between {listed(wait.sides)}")

    @obeys(Result)
    def enter_result(self, turn: Turn, order: Result) -> Events:
        world, winner = turn.world, order.winner
        wait = _waiting(world, order.place)
        assert wait is not None
        beaten = [
            u.name for u in on_the_field(turn, wait.at) if winner and world.hostile(winner, u.side)
        ]
        resolved = BattleResolved(wait.place, wait.at, tuple(beaten), winner, "fought at the table")
        # The umpire may have entered a camp's retreat, or its destruction, before the result.
        fought = InAction(world.turn, wait.at)
        took_part = (unit for unit in world.units.values() if unit.notes.get(InAction) == fought)
        turn.record(resolved, seen_by=commanders(took_part) | world.seats_at(wait.at))
        return iter(())

    @obeys(Settle)
    def choose_venue(self, turn: Turn, order: Settle) -> Events:
        at_table = order.how == "at table"
        wait = _waiting(turn.world, order.place)
        place_for(turn, position_of(turn.world, order.place))
        yield VenueChosen(order.place, at_table)
        if wait and not at_table:
            yield from self._roll_for(turn, wait.place, wait.at)
            if wait in turn.world.progress.waiting:
                yield BattleResolved(wait.place, wait.at, (), None, "one side had left the field")

    def _give_battle(self, turn: Turn, at: Position, *, may_wait: bool) -> Events:
        world = turn.world
        if not camps_at(turn, at):
            return
        venue = _venue(world, at)
        if not (venue and venue.at_table):
            yield from overruns_at(turn, at)
        camps = camps_at(turn, at)
        if not camps or (one_sided(turn, camps) and not (venue and venue.at_table)):
            return
        at_table = venue.at_table if venue else self._is_for_the_table(camps)
        place, units = _names_for(world, at)[0], on_the_field(turn, at)
        names = tuple(unit.name for unit in units)
        opened = BattleOpened(place, at, names, sides_of(world, units), at_table)
        if not at_table:
            with turn.caused_by(turn.record(opened)):
                yield from self._roll_for(turn, place, at)
        elif may_wait:
            with turn.caused_by(turn.record(_arrayed(turn, opened, units))):
                yield from _modified(_weighed(turn, camps))

    def _is_for_the_table(self, camps: Camps) -> bool:
        return self.mode == "table" and min(map(strength_of, camps)) >= self.auto_below

    def _roll_for(self, turn: Turn, place: str, at: Position) -> Events:
        """With three hostile camps on the field, the winner of one fight takes on the next."""
        while camps := camps_at(turn, at):
            weighed = _weighed(turn, camps)
            yield from _modified(weighed)
            first, second = map(total, weighed)
            stronger, weaker = weighed[::-1] if first < second else weighed
            row = row_for(self.odds, *sorted((first, second)))
            high, low = stronger[0].unit.side, weaker[0].unit.side
            roll = turn.roll("battle", place, seen_by=turn.world.seats_at(at), high=high, low=low)
            won = roll.total >= row.wins_on
            winners, losers = (stronger, weaker) if won else (weaker, stronger)
            why = f"at {show(row.ratio)} to 1 {high} needed {row.wins_on} and rolled {roll.total}"
            beaten = tuple(weight.unit.name for weight in losers)
            resolved = turn.record(
                BattleResolved(place, at, beaten, high if won else low, why), roll.entry
            )
            for unit, lost in self._losses(row, _fighting(winners), _fighting(losers)):
                yield Casualties(
                    unit.name, lost, f"in the battle at {name_of(turn.world, at)}"
                ).because(resolved)

    def _losses(self, row: Odds, winners: list[Unit], losers: list[Unit]) -> list[tuple[Unit, int]]:
        def cap(enemy: list[Unit]) -> int | None:
            return strength_of(enemy) if self.capped_losses else None

        return [
            *shares(winners, row.winner_loses, least=0, most=cap(losers)),
            *shares(losers, row.loser_loses, least=1, most=cap(winners)),
        ]


def _weighed(turn: Turn, camps: Camps) -> list[list[Weight]]:
    return [weights_of(turn, *camps), weights_of(turn, *reversed(camps))]


def _modified(weighed: list[list[Weight]]) -> Events:
    for weight in (each for camp in weighed for each in camp if each.reasons):
        figure = f"a fighting strength of {show(weight.answer)}"
        yield Modified(weight.unit.name, figure, tuple(weight.reasons))


def _fighting(camp: list[Weight]) -> list[Unit]:
    return [weight.unit for weight in camp if weight.answer]


def _full_weight(turn: Turn, camp: list[Unit], enemies: list[Unit]) -> Fraction:
    """A screen is no easier to overrun."""
    return total([turn.ask(Weight(Fraction(unit.strength), unit, enemies)) for unit in camp])


def _arrayed(turn: Turn, opened: BattleOpened, units: list[Unit]) -> BattleOpened:
    """With what the players need to lay out the table."""
    moved = (u.came_from if u.last_moved == turn.world.turn else None for u in units)
    approaches = tuple(dict.fromkeys(map(Approach, (unit.side for unit in units), moved)))
    attackers = tuple(
        side
        for side in opened.sides
        if turn.ask(Attacks(Approach(side, None) not in approaches, side, opened.at)).answer
    )
    return structs.replace(opened, attackers=attackers, approaches=approaches)


def _venue(world: World, at: Position) -> Venue | None:
    """The umpire's choice for this turn, if there is one."""
    places = (world.places[name] for name in _names_for(world, at) if name in world.places)
    venues = (place.notes.get(Venue) for place in places)
    return next((venue for venue in venues if venue and venue.turn == world.turn), None)


def _names_for(world: World, at: Position) -> tuple[str, ...]:
    return (at.start, at.to) if isinstance(at, Between) else (name_of(world, at),)


def _waiting(world: World, place: str) -> Wait | None:
    """A fight on the way answers to the place at either end, unless that has one of its own."""
    waiting = sorted(world.progress.waiting, key=lambda wait: isinstance(wait.at, Between))
    return next((wait for wait in waiting if place in _names_for(world, wait.at)), None)
