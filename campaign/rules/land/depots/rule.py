"""Being in supply, marching back into it, desertion, and new depots."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import inf
from typing import Annotated

from campaign.kernel.events import Events
from campaign.kernel.fields import Count, Percent, Positive, Word, means
from campaign.kernel.rule import Objection, Reads, Rule, acts, answers, checks, reacts
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.state.scenario import Marker, Scenario
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.maps import LAND_MAPS
from campaign.maps.measures import Distance
from campaign.rules.base.terms.cells import name_of, place_for
from campaign.rules.base.terms.fortunes import OUT_OF_SUPPLY, PlaceTaken, has_rested
from campaign.rules.base.terms.ground import enemy_force, enemy_holds, goes_by_road, land_units
from campaign.rules.base.terms.map_queries import InReach, Supplies, commanded_units, road_lines
from campaign.rules.base.terms.merging import counts_as, parts_of
from campaign.rules.base.terms.moving import Hold, HoldOrdered, March, MayMarch, Pace
from campaign.rules.base.terms.new_units import brigade
from campaign.rules.base.terms.reporting import Alerts, Remarks
from campaign.rules.base.terms.routes import this_turns_part
from campaign.rules.base.terms.ways import spots_on_roads, stops_on, ways
from campaign.rules.land.depots.traces import (
    barred_to,
    depot_distances,
    depots_of,
    how_far,
    nearest_depot,
)
from campaign.rules.land.terms.supply import (
    DEPOT,
    TURN_BACK,
    DepotEstablished,
    DepotLost,
    Deserted,
    Fed,
    Hungry,
    InSupply,
    MakesDepot,
    SupplyFailed,
    SupplyRestored,
    Tethered,
    TurnedBack,
    TurnsBack,
)
from campaign.text.prose import listed


class Depots(Rule, frozen=True):
    """A unit is in supply within `range` roads of a `depot` marker of its side or an ally.

    The trace cannot pass a place that has enemy troops in it and no friendly ones, or one in which
    friends are besieged. A depot is lost when enemy troops have its place alone. A picket (see
    `forces`) does neither. Supply is judged after movement and battles, and a unit without it is
    `out-of-supply`.

    **No marching out of supply.** An order is refused if, by what its writer knows, its route
    leaves supply. If unseen enemies cut the line, the order is accepted and the unit finds out.

    **Back into supply.** A unit that begins a turn out of supply marches toward the nearest place
    in supply, unless it is already on a march that ends in one. With no open way it stays.

    **Desertion.** At the end of each turn out of supply, infantry and cavalry roll a d6 and lose
    half of it, rounded up: 1 fewer for a `guard` or `grenadier`, 1 more for `militia`. A merged
    unit rolls for each unit that went into it.

    **New depots.** Where units of `brigades` different groups spend a whole turn at rest, in supply
    and with no enemy there, a depot appears at the end of the turn. A group counts if `quorum`
    percent of its strength is there. A unit with no group is a brigade by itself, together with
    whatever it has detached. Under `mouths`, units that are fed off the country count as in supply.

    **Example.** A battalion of 24 stands 5 roads from its depot with the enemy on the only way
    back. It rolls a 5 and loses 3. Were it a `guard` battalion it would lose 2.
    """

    KEY = "depots"
    VERSION = 2
    MAPS = LAND_MAPS
    BRINGS = ("forces",)
    DICE = {"desertion": 6}
    READS = Reads(
        kinds=("infantry", "cavalry", DEPOT),
        tags=("guard", "grenadier", "militia"),
        status=(OUT_OF_SUPPLY,),
    )
    AFTER = ("mouths",)  # Foraging comes before supply is judged.
    PUBLIC = "range brigades quorum deserters steady unsteady"
    STORED_WITHOUT = {"quorum": 0}

    range: Annotated[Count, means("How many roads a depot's supply reaches.")] = 4
    brigades: Annotated[Positive, means("How many groups must rest together to make a depot.")] = 4
    quorum: Annotated[
        Percent, means("The percentage of a group's strength that must be there.", house=True)
    ] = 50
    deserters: Annotated[tuple[Word, ...], means("The kinds of unit that desert.")] = (
        "infantry",
        "cavalry",
    )
    steady: Annotated[Count, means("How many fewer a `guard` or `grenadier` unit loses.")] = 1
    unsteady: Annotated[Count, means("How many more a `militia` unit loses.")] = 1

    def warnings(self, scenario: Scenario) -> Iterator[Objection]:
        path, rules = ("rules", self.KEY), scenario.rules
        if not rules.keys() & {"marching", "area-movement"}:
            yield Objection(path, 'without "marching", no unit can move, or go back into supply')
        if "mouths" not in rules and all(marker.kind != DEPOT for marker in scenario.markers):
            yield Objection(
                path,
                'there is no depot, so every unit is out of supply; add one to "markers", '
                "such as {kind: depot, side: SIDE, at: PLACE}",
            )

    @acts(Step.SET_UP)
    def make_places_of_depots(self, turn: Turn) -> Events:
        """A depot in a bare cell is then taken, and burnt, as a place is."""
        for marker in turn.world.markers:
            if marker.kind == DEPOT:
                place_for(turn, marker.at)
        return iter(())

    @answers(MayMarch)
    def no_marching_out_of_supply(self, turn: Turn, question: MayMarch) -> None:
        unit, way = question.unit, [question.unit.at, *question.route]
        if not turn.ask(Tethered(True, unit)).answer:
            return
        supplied = self._supplied_along(turn, unit.side, way, cleared=_passed(turn, way))
        names = [name_of(turn.world, at) for at in way]
        if True not in supplied:
            question.amend(False, f"{unit.name} is out of supply, and {names[-1]} is no way back")
        elif False in supplied[(first := supplied.index(True)) :]:
            beyond = supplied.index(False, first)
            question.amend(
                False,
                f"that would take {unit.name} out of supply at {names[beyond]}; "
                f"the last place in supply is {names[beyond - 1]}",
            )

    @checks(Hold)
    def warn_of_turning_back(self, turn: Turn, order: Hold) -> None:
        for unit in (turn.world.units[name] for name in order.units):
            if self._must_turn_back(turn, unit) and turn.ask(Tethered(True, unit)).answer:
                turn.warn(f"{unit.name} is out of supply, and will march back if it can")

    @acts(Step.ORDERS)
    def back_into_supply(self, turn: Turn) -> Events:
        for unit in turn.world.in_play():
            if not self._will_turn_back(turn, unit):
                continue
            # Only this turn's roads: the rest of the way could betray an unseen enemy.
            if way := this_turns_part(turn, unit, self._way_back(turn, unit)):
                yield TurnedBack(unit.name, tuple(way), TURN_BACK)
            elif March in unit.notes:
                yield HoldOrdered(unit.name)

    @reacts(PlaceTaken)
    def burn_in_passing(self, turn: Turn, taken: PlaceTaken) -> Events:
        if turn.world.turn > 0:
            yield from _lose_depots(turn, turn.world.places[taken.place].at)

    @acts(Step.SUPPLY)
    def judge_supply(self, turn: Turn) -> Events:
        world = turn.world
        yield from _lose_depots(turn)
        known = cache(lambda seat: turn.known_to(seat) if world.fogged and seat else turn)
        shortfalls: dict[tuple[str | None, Position], str] = {}
        for unit in land_units(turn):
            if self._in_range(turn, unit.side, unit.at) or turn.ask(Fed(False, unit)).answer:
                if OUT_OF_SUPPLY in unit.status:
                    yield SupplyRestored(unit.name)
            else:
                hungry = unit.notes.get(Hungry)
                since = hungry.since if hungry and hungry.until == world.turn - 1 else world.turn
                if (key := (unit.seat, unit.at)) not in shortfalls:
                    shortfalls[key] = self._shortfall(known(unit.seat), unit)
                yield SupplyFailed(unit.name, shortfalls[key], since)

    @acts(Step.ATTRITION)
    def desert(self, turn: Turn) -> Events:
        for unit in land_units(turn):
            hungry = unit.notes.get(Hungry)
            if hungry and hungry.until == turn.world.turn and unit.kind in self.deserters:
                dice = counts_as(unit)
                roll = turn.roll("desertion", unit, dice, because=hungry.entry, low=unit.side)
                modifiers = self._modifiers(unit)
                lost = sum(max(0, (face + 1) // 2 + sum(modifiers.values())) for face in roll.faces)
                told = "".join(f", {tag} {change:+}" for tag, change in modifiers.items())
                why = f"rolled {listed(map(str, roll.faces))}{told}; {hungry.why}"
                yield Deserted(unit.name, min(lost, unit.strength), why).because(roll.entry)

    @acts(Step.ATTRITION)
    def establish_depots(self, turn: Turn) -> Events:
        rested = (unit for unit in land_units(turn) if has_rested(turn.world, unit))
        for depot in self._sites(turn, rested):
            if place := place_for(turn, depot.at):
                yield DepotEstablished(place.name, depot.side)

    @answers(Remarks)
    def tell_supply(self, turn: Turn, question: Remarks) -> None:
        unit = question.unit
        if not goes_by_road(turn, unit):
            return
        hungry = unit.notes.get(Hungry)
        if hungry and OUT_OF_SUPPLY in unit.status:
            turns = hungry.until - hungry.since + 1
            spell = f" for {turns} turns" if turns > 1 else ""
            question.answer.append(f"out of supply{spell}: {hungry.why}")
        elif self._in_range(turn, unit.side, unit.at):
            question.answer.append(f"supplied: {how_far(turn, unit)}")
        else:
            question.answer.append(how_far(turn, unit) or "no known road to a depot")

    @answers(Alerts)
    def warn_of_the_march_back(self, turn: Turn, question: Alerts) -> None:
        unit = question.unit
        if way := self._way_back(turn, unit) if self._will_turn_back(turn, unit) else None:
            question.answer.append(
                f"will turn back toward {name_of(turn.world, way[-1])}, "
                "unless ordered to another place in supply"
            )

    @answers(Supplies)
    def chart_supply(self, turn: Turn, question: Supplies) -> None:
        world, side = turn.world, question.side.name
        units = commanded_units(world, question.side)
        question.answer += map(InReach, self._supplied(turn, side))
        question.answer += road_lines(
            world,
            DEPOT,
            (unit for unit in units if goes_by_road(turn, unit)),
            depots_of(world, side),
            barred_to(turn, side),
            lambda unit: self._in_range(turn, side, unit.at),
            longest=self.range,
            roads=ways(turn),
        )

    @answers(InSupply)
    def tell_reach(self, turn: Turn, question: InSupply) -> None:
        question.amend(set(self._supplied(turn, question.side)))

    @answers(MakesDepot)
    def tell_site(self, turn: Turn, question: MakesDepot) -> None:
        question.amend(bool(self._sites(turn, question.units)))

    def _sites(self, turn: Turn, units: Iterable[Unit]) -> list[Marker]:
        """The new depots that these units are enough to make."""
        camps: dict[Marker, list[Unit]] = {}
        for unit in units:
            camps.setdefault(Marker(DEPOT, unit.side, unit.at), []).append(unit)
        standing = set(turn.world.markers)
        return [
            depot
            for depot, camp in camps.items()
            if len(set(map(brigade, camp))) >= self.brigades
            and isinstance(depot.at, str)
            and depot not in standing
            and not enemy_force(turn, depot.at, depot.side)
            and self._brigades_in(turn, camp) >= self.brigades
        ]

    def _brigades_in(self, turn: Turn, camp: list[Unit]) -> int:
        side = camp[0].side
        whole = turn.world.remembered(
            ("brigades", side), lambda: _by_brigade(turn.world.in_play(side))
        )
        here = _by_brigade(camp)
        return sum(100 * here[name] >= self.quorum * whole[name] for name in {*map(brigade, camp)})

    def _supplied(self, turn: Turn, side: str) -> list[Position]:
        return [at for at, roads in depot_distances(turn, side).items() if roads <= self.range]

    def _in_range(self, turn: Turn, side: str, at: Position) -> bool:
        return depot_distances(turn, side).get(at, inf) <= self.range

    def _leads_back(self, turn: Turn, unit: Unit, march: March | None) -> bool:
        """An attack on the enemy who cut the line is a way back too."""
        if march is None or march.manner == TURN_BACK:
            return False
        cleared = _passed(turn, [unit.at, *march.route])
        return self._supplied_along(turn, unit.side, march.route[-1:], cleared)[0]

    def _supplied_along(
        self, turn: Turn, side: str, way: Sequence[Position], cleared: Collection[Position]
    ) -> list[bool]:
        """A march must get the better of any enemy on its route, so those count as `cleared`."""
        if not any(map(barred_to(turn, side), cleared)):
            return [self._in_range(turn, side, place) for place in way]
        # This search is the unit's own, so it must keep to the neighbourhood.
        world = turn.world
        roads, barred = ways(turn), barred_to(turn, side, cleared)
        depots = world.remembered(("depots", side), lambda: set(depots_of(world, side)))
        near = [at for at in roads.distances(way, self.range) if at in depots and not barred(at)]
        reached = roads.distances(near, self.range, barred)
        return [place in reached for place in way]

    def _must_turn_back(self, turn: Turn, unit: Unit) -> bool:
        return (
            turn.ask(TurnsBack(True, unit)).answer
            and not self._in_range(turn, unit.side, unit.at)
            and turn.ask(Pace(0, unit)).answer > 0
        )

    def _will_turn_back(self, turn: Turn, unit: Unit) -> bool:
        march = unit.notes.get(March)
        return self._must_turn_back(turn, unit) and not self._leads_back(turn, unit, march)

    def _way_back(self, turn: Turn, unit: Unit) -> list[str]:
        roads, side = ways(turn), unit.side

        def search() -> dict[Position, Distance]:
            supplied = stops_on(self._supplied(turn, side))
            return roads.distances(supplied, barred=barred_to(turn, side))

        return stops_on(roads.descend(unit.at, turn.world.remembered(("ways back", side), search)))

    def _shortfall(self, known: Turn, unit: Unit) -> str:
        """Why a unit is out of supply, as far as its commander can tell."""
        if self._in_range(known, unit.side, unit.at):
            return f"nothing came up from {nearest_depot(known, unit)}"
        return how_far(known, unit) or "no open road to a depot"

    def _modifiers(self, unit: Unit) -> dict[str, int]:
        steady = [tag for tag in ("guard", "grenadier") if tag in unit.tags][:1]
        unsteady = ["militia"] if "militia" in unit.tags else []
        return dict.fromkeys(steady, -self.steady) | dict.fromkeys(unsteady, self.unsteady)


def _by_brigade(units: Iterable[Unit]) -> dict[str, Fraction]:
    """Troops who have joined a unit of another brigade still count with their own."""
    strengths: dict[str, Fraction] = defaultdict(Fraction)
    for unit in units:
        parts = +Counter(parts_of(unit)) or Counter([brigade(unit)])
        for name, n in parts.items():
            strengths[name] += Fraction(unit.strength * n, parts.total())
    return strengths


def _passed(turn: Turn, way: Sequence[Position]) -> list[Position]:
    """The positions after the first of a way, with those of any troops along its roads."""
    steps = (here.road if isinstance(here, Between) else (here, to) for here, to in pairwise(way))
    roads = set(map(frozenset, steps))
    return [*way[1:], *(at for at in spots_on_roads(turn) if frozenset(at.road) in roads)]


def _lose_depots(turn: Turn, only_at: Position | None = None) -> Events:
    for marker in turn.world.markers:
        is_here = marker.kind == DEPOT and only_at in (None, marker.at)
        if (
            is_here
            and enemy_holds(turn, marker.at, marker.side)
            and (place := place_for(turn, marker.at))
        ):
            yield DepotLost(place.name, marker.side)
