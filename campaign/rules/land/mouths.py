"""An army lives off the place it stands in."""

from fractions import Fraction
from math import ceil
from typing import Annotated

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Amount, Count, Percent, means
from campaign.kernel.rule import Reads, Rule, acts, answers
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import LAND_MAPS
from campaign.maps.measures import whole
from campaign.rules.base.terms.cells import place_for
from campaign.rules.base.terms.ground import goes_by_road, land_units, troops_at
from campaign.rules.base.terms.merging import Composition, Merging, StatMerged
from campaign.rules.base.terms.moving import Holding, March
from campaign.rules.base.terms.reporting import Remarks
from campaign.rules.base.terms.stock import StockEvent, keepers
from campaign.rules.land.terms.supply import TURN_BACK, Fed, Hungry, Tethered, TurnsBack
from campaign.rules.siege.terms.sieges import shut_in
from campaign.text.numbers import show

FORAGE = "forage"
_FINEST = 10**6
"""Keeps fractions of a horse from growing without end, as units split and merge."""


class Foraging(Note, frozen=True):
    """The last turn in which the unit lived off the country."""

    NAME = "Foraging"
    KNOWN_TO = "owner"

    turn: int


class Foraged(UnitEvent, frozen=True):
    """A unit lives off the place that it stands in."""

    TYPE = "unit.foraged"
    ACTION = "consume-supply"
    SENTENCE = "{unit} lived off the country, with {mouths} mouths to feed"

    mouths: int

    def apply(self, world: World) -> None:
        world.units[self.unit].notes.put(Foraging(world.turn))


class ForageFound(StockEvent, frozen=True):
    """It is settled how many mouths a place can feed."""

    TYPE = "place.surveyed"
    NEWS = "The country round {holder} proved able to feed {amount} mouths"


class Depleted(StockEvent, frozen=True):
    """Foraging leaves a place able to feed fewer mouths."""

    TYPE = "place.depleted"
    ACTION = "consume-supply"
    SENTENCE = "Forage at {holder} did not fall"

    percent: int
    left: Fraction

    def tell(self) -> str | None:
        if not self.amount:
            return None
        return f"Forage at {self.holder} fell by {self.percent}%, to {show(self.left)} mouths"


class Mouths(Rule, frozen=True):
    """An army lives off the place it stands in, whose `stock.forage` is the mouths it can feed.

    A unit's mouths are (1 a figure + 10 a horse) x 2. Its horses are `stats.horses`, or one a
    figure for cavalry, and fall with its strength. They are rounded down, except in a unit that has
    split or merged, so that neither sheds a horse. Each side's units are fed in scenario order; one
    that is too big for what is left is passed over. A unit that is fed is in supply, and the rest
    depend on depots. A garrison that is besieged cannot forage, nor can troops between places.
    Every cell of a grid counts as a place.

    House: a place that the scenario gives no forage rolls a d6 x 200 when it is first occupied,
    doubled for a `city` and halved if `barren`. After each turn of occupation its forage falls by
    10% (House: on a d6 of 1-3) or 20%, rounded down.

    A unit that is fed does not turn back. House: with `roam`, a march beyond the range of depots is
    allowed, and nor does a unit turn back that has an order to move or hold.

    **Example.** 24 infantry and 12 cavalry are (36 + 120) x 2 = 312 mouths, which a forage of 350
    feeds. A 6 takes it down to 280, so next turn the infantry eats and the cavalry does not.
    """

    KEY = "mouths"
    VERSION = 2
    MAPS = LAND_MAPS
    BRINGS = ("depots",)
    DICE = {FORAGE: 6, "depletion": 6}
    READS = Reads(kinds=("cavalry",), tags=("city", "barren"), stats=("horses",), stock=(FORAGE,))
    PUBLIC = "figure horse multiplier forage city barren light heavy heavy-on roam"

    figure: Annotated[Count, means("Mouths for each figure, before the multiplier.")] = 1
    horse: Annotated[Count, means("Mouths for each horse, before the multiplier.")] = 10
    multiplier: Annotated[Count, means("What the sum is multiplied by.")] = 2
    forage: Annotated[Count, means("Forage for each pip of the d6.", house=True)] = 200
    city: Annotated[Amount, means("The factor for a `city`.", house=True)] = Fraction(2)
    barren: Annotated[Amount, means("The factor if `barren`.", house=True)] = Fraction(1, 2)
    light: Annotated[Percent, means("The smaller fall in forage, in percent.")] = 10
    heavy: Annotated[Percent, means("The greater fall in forage, in percent.")] = 20
    heavy_on: Annotated[Count, means("The least d6 for the greater fall.", house=True)] = 4
    roam: Annotated[
        bool, means("Whether a unit may march out of supply, as the source forbids.", house=True)
    ] = True

    def mouths(self, unit: Unit) -> Fraction | int:
        horses = _horses(unit) if Composition in unit.notes else int(_horses(unit))
        return (self.figure * unit.strength + self.horse * horses) * self.multiplier

    @acts(Step.SUPPLY)
    def live_off_the_country(self, turn: Turn) -> Events:
        for place, units in _camps(turn):
            watching, side = keepers(turn.world, place), units[0].side
            if FORAGE not in place.stock:
                roll = turn.roll(FORAGE, place, seen_by=watching, high=side)
                value = Fraction(int(roll.total * self.forage * self._richness(place)))
                yield ForageFound(place.account, FORAGE, value).because(roll.entry)
            for name, mouths in self._fed(place, units).items():
                yield Foraged(name, ceil(mouths))
            roll = turn.roll("depletion", place, seen_by=watching, low=side)
            percent = self.heavy if roll.total >= self.heavy_on else self.light
            forage = whole(place.has(FORAGE))
            left = forage * (100 - percent) // 100
            yield Depleted(
                place.account, FORAGE, Fraction(left - forage), percent, Fraction(left)
            ).because(roll.entry)

    @answers(Fed)
    def fed_by_the_country(self, turn: Turn, question: Fed) -> None:
        if _foraged(question.unit, turn.world.turn):
            question.amend(True)

    @answers(Tethered)
    def free_to_roam(self, turn: Turn, question: Tethered) -> None:
        if self.roam:
            question.amend(False)

    @answers(Merging)
    def keep_the_horses(self, turn: Turn, question: Merging) -> None:
        unit, host = question.unit, question.host
        if "horses" in unit.stats | host.stats:
            share = Fraction(_horses(unit) + _horses(host), unit.strength + host.strength)
            horses = (share * host.muster).limit_denominator(_FINEST)
            question.answer.append(StatMerged(host.name, "horses", horses))

    @answers(TurnsBack)
    def stay_if_fed_or_ordered(self, turn: Turn, question: TurnsBack) -> None:
        world, unit = turn.world, question.unit
        march = unit.notes.get(March)
        has_orders = self.roam and (Holding in unit.notes or (march and march.manner != TURN_BACK))
        if has_orders or _foraged(unit, world.turn - 1) or self._expects_to_eat(turn, unit):
            question.amend(False)

    @answers(Remarks)
    def tell_mouths(self, turn: Turn, question: Remarks) -> None:
        unit = question.unit
        if goes_by_road(turn, unit):
            fed = ", fed off the country" if _foraged(unit, turn.world.completed) else ""
            question.answer.append(f"{ceil(self.mouths(unit))} mouths{fed}")

    def _richness(self, place: Place) -> Fraction:
        city = self.city if "city" in place.tags else Fraction(1)
        return city * (self.barren if "barren" in place.tags else 1)

    def _fed(self, place: Place, units: list[Unit]) -> dict[str, Fraction | int]:
        """The mouths of each unit that finds enough."""
        left, fed = dict.fromkeys([unit.side for unit in units], whole(place.has(FORAGE))), {}
        for unit in units:
            if (mouths := self.mouths(unit)) <= left[unit.side]:
                left[unit.side] -= mouths
                fed[unit.name] = mouths
        return fed

    def _expects_to_eat(self, turn: Turn, unit: Unit) -> bool:
        """A unit that has just come on the map has no last meal to go by."""
        if unit.notes.get(Foraging) or unit.notes.get(Hungry):
            return False
        if (place := turn.world.place_at(unit.at)) is None:
            return isinstance(unit.at, str)
        return FORAGE not in place.stock or unit.name in self._fed(place, troops_at(turn, unit.at))


def _horses(unit: Unit) -> Fraction | int:
    mounted = unit.muster if unit.kind == "cavalry" else 0
    horses = whole(unit.stats.get("horses", mounted))
    return horses and Fraction(horses * unit.strength, max(unit.muster, 1))


def _foraged(unit: Unit, turn: int) -> bool:
    return unit.notes.get(Foraging) == Foraging(turn)


def _camps(turn: Turn) -> list[tuple[Place, list[Unit]]]:
    camps: dict[Position, list[Unit]] = {}
    for unit in land_units(turn):
        if not shut_in(turn.world, unit):
            camps.setdefault(unit.at, []).append(unit)
    return [(place, units) for at, units in camps.items() if (place := place_for(turn, at))]
