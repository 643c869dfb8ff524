"""The limits on destroyers and torpedo boats."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated

from msgspec import structs

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Amount, Count, Positive, means
from campaign.kernel.rule import Reads, Rule, acts, answers, checks, reacts
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.reporting import Remarks
from campaign.rules.naval.light_craft.absence import (
    OVERDUE,
    Away,
    FellOverdue,
    Mustered,
    Recalled,
    absences,
    away_since,
    fleet_of,
    nearest_haven,
)
from campaign.rules.naval.light_craft.engines import (
    DAY,
    Engines,
    Overhauled,
    Spurt,
    Strain,
    Strained,
    strain_of,
)
from campaign.rules.naval.terms.chart import ZERO, Chart
from campaign.rules.naval.terms.ships import (
    DESTROYER,
    TORPEDO_BOAT,
    hours_of,
    is_a,
    is_friendly_port,
    ships,
    ships_named,
)
from campaign.rules.naval.terms.tracks import Leg, track
from campaign.rules.naval.terms.voyages import (
    FORESIGHT,
    Cruising,
    Sail,
    Sailed,
    Stretches,
    TopSpeed,
    Voyage,
    Wake,
    idle_since,
    plot,
    voyage_of,
)
from campaign.text.numbers import show
from campaign.text.prose import counted


class LightCraft(Rule, frozen=True):
    """A `destroyer` or `torpedo-boat` loses speed as she runs, and cannot spurt for long.

    **Wear.** Her top speed falls a step for every so many miles run, even in mid-turn, and she
    regains a step for each unbroken spell in a friendly port. `stats.run` is the miles that she has
    behind her at the start.

    **Spurts.** In any 24 hours she may spurt only so many miles. Past that she goes on at the
    fastest speed that is no spurt, until the same hour of the next day.

    **Absence.** A destroyer is with her fleet while a larger friendly warship is within `sighting`.
    Her bases are friendly ports and her side's `base`. An order that would keep her from both for
    more than `absence` days is refused, unless it is straight to the nearest. Give the fleet its
    order first, or in the same line. If events strand her, or she is left to lie at sea, she is
    `overdue`, and makes for the nearest base or fleet.

    House: the size of a step, the slowest speed, and what counts as a spurt.

    **Example.** A fresh destroyer of 30 knots is ordered 150 miles at 25. She runs 100 miles in
    4 hours, and the other 50 at 20 knots. After 350 miles more her top speed is 28.
    """

    KEY = "light-craft"
    VERSION = 2
    MAPS = ("network",)
    BRINGS = ("sailing",)
    READS = Reads(kinds=(DESTROYER, TORPEDO_BOAT), stats=("run",), status=(OVERDUE,))
    PUBLIC = (
        "destroyer-run torpedo-boat-run destroyer-rest torpedo-boat-rest destroyer-spurt "
        "torpedo-boat-spurt absence step slowest spurt-above"
    )

    destroyer_run: Annotated[Positive, means("Miles that cost a destroyer a step.")] = 500
    torpedo_boat_run: Annotated[Positive, means("The same, for a torpedo boat.")] = 400
    destroyer_rest: Annotated[Positive, means("Hours in port to regain a step.")] = 24
    torpedo_boat_rest: Annotated[Positive, means("The same, for a torpedo boat.")] = 48
    destroyer_spurt: Annotated[Count, means("Miles of spurt in any 24 hours.")] = 100
    torpedo_boat_spurt: Annotated[Count, means("The same, for a torpedo boat.")] = 50
    absence: Annotated[Amount, means("Days that a destroyer may be on her own.")] = Fraction(5)
    step: Annotated[Amount, means("The knots in a step.", house=True)] = Fraction(2)
    slowest: Annotated[Positive, means("Knots that wear always leaves her.", house=True)] = 10
    spurt_above: Annotated[Positive, means("Knots beyond which she spurts.", house=True)] = 20

    @answers(TopSpeed)
    def slow_with_wear(self, turn: Turn, question: TopSpeed) -> None:
        engines = None if question.fresh else self._engines(turn, question.ship)
        if engines and (top := engines.top(strain_of(question.ship).run)) < question.answer:
            question.amend(top, "worn engines")

    @answers(Stretches)
    def spare_the_engines(self, turn: Turn, question: Stretches) -> None:
        boat, now = question.ship, question.begin
        if engines := self._engines(turn, boat):
            made = engines.passage(question.answer, strain_of(boat), now, now + question.hours)
            least = min(stretch.knots for stretch in made)
            warning = f"{boat.name} cannot keep up that speed, and will drop to {show(least)} knots"
            question.amend(made, warning if least < question.answer[0].knots else "")

    @reacts(Sailed)
    def wear(self, turn: Turn, sailed: Sailed) -> Events:
        boat = turn.world.units[sailed.unit]
        if engines := self._engines(turn, boat):
            old = strain_of(boat)
            run = engines.worn(old.run + sum(leg.miles for leg in sailed.legs))
            spells = (Spurt(leg.begin, leg.end, leg.knots) for leg in sailed.legs)
            new = Strain(run, engines.recent([*old.spurts, *spells]))
            top = engines.top(run)
            yield Strained(boat.name, new, top if top < engines.top(old.run) else None)

    @acts(Step.SUPPLY)
    def overhaul(self, turn: Turn) -> Events:
        world = turn.world
        for boat in ships(world):
            if is_friendly_port(world, boat.at, boat.side) and (its := self._engines(turn, boat)):
                old = strain_of(boat)
                run, since = its.worn(old.run), max(idle_since(world, boat), old.rested)
                steps = min(run // its.step_miles, (hours_of(world)[1] - since) // its.rest_hours)
                if steps > 0:
                    run, since = run - steps * its.step_miles, since + steps * its.rest_hours
                    new = structs.replace(old, run=run, rested=since)
                    yield Overhauled(boat.name, new, its.top(run))

    @checks(Sail)
    def keep_destroyers_in_touch(self, turn: Turn, order: Sail) -> None:
        world, voyage = turn.world, voyage_of(turn, order)
        for boat in (ship for ship in ships_named(world, order.units) if is_a(ship, DESTROYER)):
            if not (legs := plot(turn, boat, voyage, hours_of(world)[0], FORESIGHT)):
                continue
            if voyage.stops == (nearest_haven(world, boat),):
                continue
            if days := self._too_long(turn, boat, order, legs):
                raise Refusal(
                    f"{boat.name} would be {counted(days, 'day')} away from her fleet or a base; "
                    f"the limit for a destroyer is {self._limit()}"
                )
            hours = world.scenario.calendar.hours
            next_orders = Fraction(ceil(legs[-1].end / hours) * hours)
            waiting = track(Chart.of(world), boat.at, legs, legs[-1].end, next_orders)
            if self._too_long(turn, boat, order, waiting):
                turn.warn(f"{boat.name} will be overdue before she can have fresh orders")

    @acts(Step.ORDERS)
    def recall_the_overdue(self, turn: Turn) -> Events:
        for boat in (ship for ship in ships(turn.world) if OVERDUE in ship.status):
            known, voyage = turn.known_to(str(boat.seat)).world, boat.notes.get(Voyage)
            haven = nearest_haven(known, boat)
            if haven and haven != boat.at and not (voyage and voyage.stops == (haven,)):
                yield Recalled(boat.name, (haven,), turn.ask(Cruising(ZERO)).answer)

    @acts(Step.SUPPLY)
    def muster(self, turn: Turn) -> Events:
        world, (_, now) = turn.world, hours_of(turn.world)
        for boat in (ship for ship in ships(world) if is_a(ship, DESTROYER)):
            sailed, away = _sailed_track(world, boat), boat.notes.get(Away)
            fleet = (_sailed_track(world, ship) for ship in fleet_of(world, boat.side))
            alone = absences(turn, boat, sailed, fleet)[-1]
            if nearest_haven(world, boat) == boat.at:
                alone = ZERO  # A retreat may have brought her there, which is on no track.
            since = sailed[-1].end - alone if alone else None
            if since != (away.since if away else None):
                yield Mustered(boat.name, since, OVERDUE in boat.status)
            if (
                since is not None
                and now - since > self.absence * DAY
                and OVERDUE not in boat.status
            ):
                yield FellOverdue(boat.name, f"more than {self._limit()} from fleet or base")

    @answers(Remarks)
    def tell_wear(self, turn: Turn, question: Remarks) -> None:
        boat = question.unit
        if boat.seat and (engines := self._engines(turn, boat)):
            if (top := engines.top(strain_of(boat).run)) < engines.fresh:
                question.answer.append(f"worn down to {show(top)} of {show(engines.fresh)} knots")
            if away := boat.notes.get(Away):
                hours = turn.world.completed * turn.world.scenario.calendar.hours - away.since
                question.answer.append(f"on her own for {counted(hours / DAY, 'day')}")

    def _engines(self, turn: Turn, boat: Unit) -> Engines | None:
        if is_a(boat, DESTROYER):
            run, rest, spurt = self.destroyer_run, self.destroyer_rest, self.destroyer_spurt
        elif is_a(boat, TORPEDO_BOAT):
            run, rest = self.torpedo_boat_run, self.torpedo_boat_rest
            spurt = self.torpedo_boat_spurt
        else:
            return None
        fresh = turn.ask(TopSpeed(ZERO, boat, fresh=True)).answer
        slowest, easy = Fraction(self.slowest), Fraction(self.spurt_above)
        return Engines(fresh, slowest, self.step, run, rest, easy, spurt)

    def _too_long(self, turn: Turn, boat: Unit, order: Sail, legs: list[Leg]) -> Fraction | None:
        """The days of her longest spell alone on this track, if they are past the limit."""
        if legs[-1].end - away_since(turn.world, boat) <= self.absence * DAY:
            return None
        fleet = _intended_tracks(turn, boat.side, order, legs[-1].end)
        days = max(absences(turn, boat, legs, fleet)) / DAY
        return days if days > self.absence else None

    def _limit(self) -> str:
        return counted(self.absence, "day")


def _sailed_track(world: World, ship: Unit) -> list[Leg]:
    wake = ship.notes.get(Wake)
    legs = wake.legs if wake and wake.turn == world.turn else ()
    return track(Chart.of(world), ship.at, legs, *hours_of(world))


def _intended_tracks(turn: Turn, side: str, order: Sail, until: Fraction) -> Iterator[list[Leg]]:
    """Where the larger ships will be, by this order and those that they have already."""
    world, (now, _) = turn.world, hours_of(turn.world)
    for ship in fleet_of(world, side):
        voyage = voyage_of(turn, order) if ship.name in order.units else ship.notes.get(Voyage)
        legs = plot(turn, ship, voyage, now, until - now) if voyage else []
        yield track(Chart.of(world), ship.at, legs, now, until)
