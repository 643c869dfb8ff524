"""The figures of the rule, and what they make troops need."""

from fractions import Fraction
from operator import attrgetter
from typing import Annotated

from campaign.kernel.fields import Amount, Count, Positive, Word, means
from campaign.kernel.rule import Rule
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.world import World
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.tabletop.packets import stores
from campaign.rules.tabletop.packets.bodies import body_of, share_of
from campaign.rules.tabletop.packets.events import FORAGE
from campaign.rules.tabletop.packets.horses import horses_of, is_surrounded
from campaign.rules.tabletop.packets.stores import CAVALRY, INFANTRY, WAGON, Store, is_troops
from campaign.rules.tabletop.terms.bases import friends, gap, in_reach, on_table


class Figures(Rule, frozen=True):
    every: Annotated[Positive, means("The moves from one issue of packets to the next.")] = 6
    men: Annotated[Positive, means("The men to a packet of food or ammunition.")] = 30
    horses: Annotated[Positive, means("The horses to a packet of forage.")] = 6
    firing: Annotated[Positive, means("The consecutive moves of fire that use ammunition.")] = 6
    infantry_reach: Annotated[Amount, means("Inches from packets to men on foot.")] = Fraction(72)
    cavalry_reach: Annotated[Amount, means("Inches from packets to cavalry.")] = Fraction(216)
    isolated: Annotated[
        Amount, means("Inches from all friends, past which a small body needs nothing.")
    ] = Fraction(144)
    endurance: Annotated[Positive, means("The moves unfed that put troops out of action.")] = 6
    last_stand: Annotated[Count, means("The moves from the last horse to surrender.")] = 4
    wagons: Annotated[bool, means("Whether troops need wagons as well as packets.")] = False
    wagon_men: Annotated[Positive, means("The men that one wagon serves.")] = 50
    wagon_moves: Annotated[Count, means("Within how many moves' travel it must be.")] = 6
    wagon_pace: Annotated[
        Amount, means("The inches of a move, for a wagon with no `stats.move`.", house=True)
    ] = Fraction(12)
    between: Annotated[
        Amount, means("How many inches from the straight way an enemy bars it.", house=True)
    ] = Fraction(1)
    ring: Annotated[
        Amount, means("Within how many inches enemies can surround a unit.", house=True)
    ] = Fraction(72)
    deliveries: Annotated[
        dict[Word, Count], means("New packets for each side before each issue.", house=True)
    ] = {}
    by_body: Annotated[
        bool, means("Whether men are counted by the body that they stand in, or unit by unit.")
    ] = True

    def body(self, world: World, unit: Unit) -> list[Unit]:
        """The troops that are counted with this unit."""
        if not self.by_body:
            return [unit]
        alike = [u for u in on_table(world) if (u.side, u.kind) == (unit.side, unit.kind)]
        # A unit can leave the table or fall out of action without moving.
        key = ("bodies", *(other.name for other in alike))
        bodies = world.remembered(key, dict[str, list[Unit]])
        if unit.name not in bodies:
            is_cut_off = is_surrounded(world, unit, self.ring)
            comrades = [u for u in alike if is_surrounded(world, u, self.ring) == is_cut_off]
            body = body_of(unit, comrades, self.isolated)
            bodies |= {member.name: body for member in body}
        return bodies[unit.name]

    def needs_nothing(self, world: World, unit: Unit) -> bool:
        body = self.body(world, unit)
        if unit.kind != INFANTRY or strength_of(body) >= self.men:
            return False
        others = [f for f in friends(world, unit.side) if f not in body and is_troops(f)]
        return not any(in_reach(one, other, self.isolated) for one in body for other in others)

    def need(self, world: World, unit: Unit, item: str) -> Fraction:
        if self.needs_nothing(world, unit):
            return Fraction(0)
        if item == FORAGE:
            return share_of(unit, self.body(world, unit), horses_of, self.horses)
        return share_of(unit, self.body(world, unit), attrgetter("strength"), self.men)

    def reach(self, unit: Unit) -> Fraction:
        return self.cavalry_reach if unit.kind == CAVALRY else self.infantry_reach

    def reaches(self, world: World, unit: Unit, store: Store) -> bool:
        near = in_reach(unit, store, self.reach(unit))
        return near and stores.is_clear(world, unit, store, self.between)

    def sources(self, world: World, unit: Unit, item: str) -> list[Store]:
        """The stores that can serve the unit in this move, the nearest first."""
        stocked = (store for store in stores.stores_of(world, unit.side) if store.has(item))
        able = (s for s in stocked if stores.can_deliver(world, s) and self.reaches(world, unit, s))
        return sorted(able, key=lambda store: gap(unit, store))

    def surrounded_with(self, world: World, unit: Unit) -> list[Unit]:
        """The force that shares the unit's horses and its fate, unless it has a way out."""
        if not is_surrounded(world, unit, self.ring):
            return []
        near = (other for other in world.in_play(unit.side) if self.reaches(world, unit, other))
        return [other for other in near if is_surrounded(world, other, self.ring)]

    def without_wagons(self, world: World) -> set[str]:
        """Units take up the room in wagons in scenario order, each from the nearest first."""
        wagons = [unit for unit in on_table(world) if unit.kind == WAGON]
        room = dict.fromkeys((wagon.name for wagon in wagons), self.wagon_men)
        lacking = set()
        for unit in filter(is_troops, on_table(world)):
            near = [
                w.name for w in sorted(wagons, key=lambda w: gap(unit, w)) if self._serves(w, unit)
            ]
            men = 0 if self.needs_nothing(world, unit) else unit.strength
            if sum(room[wagon] for wagon in near) < men:
                lacking.add(unit.name)
                continue
            for wagon in near:
                room[wagon], men = max(room[wagon] - men, 0), max(men - room[wagon], 0)
        return lacking

    def _serves(self, wagon: Unit, unit: Unit) -> bool:
        travel = self.wagon_moves * wagon.stats.get("move", self.wagon_pace)
        return wagon.side == unit.side and in_reach(unit, wagon, travel)
