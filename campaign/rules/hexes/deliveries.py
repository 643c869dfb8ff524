"""Getting attack supply points."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from campaign.errors import Refusal
from campaign.kernel.events import Event, Events
from campaign.kernel.fields import Amount, Positive, Spot, UnitName, means
from campaign.kernel.order import Order
from campaign.kernel.rule import Objection, Reads, Rule, advises, answers, checks, obeys, reacts
from campaign.kernel.state.notes import Note
from campaign.kernel.state.pieces import Place, Unit
from campaign.kernel.state.scenario import Scenario, UnitSpec
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps.grids import hex_distance, row_and_column
from campaign.rules.base.terms.map_queries import Prospects
from campaign.rules.base.terms.moving import Relocated
from campaign.rules.base.terms.stock import StockEvent
from campaign.rules.base.terms.turns import PlayerTurnBegun
from campaign.rules.hexes.terms.counters import ASP, Allowance, fighters
from campaign.rules.hexes.terms.front import Sources, front_of
from campaign.rules.hexes.terms.ground import ground_of
from campaign.rules.hexes.terms.phases import note_activity
from campaign.rules.hexes.terms.supply import DUMP, ENTRY, grouping_of, is_entry, is_fresh
from campaign.text.names import Names

_LIEGE = "Liège"
Few = Annotated[int, Meta(ge=0, le=100)]
SupplyTable = tuple[Few, Few, Few, Few, Few, Few]


class Army(Struct, frozen=True):
    name: str
    rows: tuple[Positive, Positive]
    """The southernmost and northernmost rows of its part of the Eastern Zone."""


class PlaceAsp(Order, frozen=True):
    """Choose where an ASP that has just been received comes on, before it moves."""

    VERB = "place-asp"
    PHRASES = ("place {asp} at {at}",)

    asp: UnitName
    at: Spot


class Issued(Note, frozen=True):
    """The number of a side's latest ASP."""

    NAME = "Issued"
    KNOWN_TO = "owner"

    number: int


class Consigned(Note, frozen=True):
    """Whom an ASP was sent to, which says where it may be placed."""

    NAME = "Consigned"
    KNOWN_TO = "owner"

    to: str


class AspReceived(Event, frozen=True):
    """A side receives an attack supply point."""

    TYPE = "asp.received"

    unit: str
    side: str
    seat: str
    at: str
    to: str
    number: int

    def apply(self, world: World) -> None:
        spec = UnitSpec(
            name=self.unit, side=self.side, seat=self.seat, kind=ASP, at=self.at, strength=1, full=1
        )
        world.enlist(spec).notes.put(Consigned(self.to))
        note_activity(world, self.unit, entered=True)
        world.sides[self.side].notes.put(Issued(self.number))

    def witnesses(self, world: World) -> Iterable[str]:
        return (self.seat,)

    def tell(self) -> str:
        account = "" if self.to == self.side else f" ({self.to})"
        return f"{self.unit} came up at {self.at}{account}"


class AspPlaced(Relocated, frozen=True):
    """A side chooses where a new attack supply point comes on."""

    TYPE = "asp.placed"
    ACTION = None
    DEED = "came on at {to} instead"


class DumpDrawn(StockEvent, frozen=True):
    """A captured dump gives up some of its stock."""

    TYPE = "dump.drawn"
    SENTENCE = "The {item} at {holder} was drawn on"


class SupplyPoints(Rule, frozen=True):
    """Each side rolls for attack supply points, units of kind `asp`, as its player turn begins.

    The Germans roll for each of their `armies`, whose ASPs come on in its rows of the Eastern Zone;
    then for each place tagged `dump` that they hold, until its stock of `asp` is gone; and they get
    `bonus` for holding the `bonus-town`. The US rolls once. Its ASPs come on at an entry hex that
    the enemy does not hold, or at a dump of its own. An entry hex is a place tagged `entry`, or
    called `G` or `Entry G`.

    House: the tables, each the ASPs for a roll of 1 to 6, and the placing.
    Each ASP is put in the open hex with room that is nearest to the fighting, and its owner may
    `place` it in another before it moves. With no such hex it is lost. If the scenario names no
    hexes, the Germans use the east edge of the map, and the US its `sources` or the west edge. An
    army with no rows in the zone uses all of it. ASPs go to the side's first seat.

    **Example.** The Germans roll 4 and 1, and get 2 ASPs for Fifth Panzer Army and none for Sixth.
    They roll 6 for a dump with 1 `asp` left: the table gives 2, but they get 1.
    """

    KEY = "supply-points"
    MAPS = ("hex",)
    BRINGS = ("hex-supply", "supply-groups")
    DICE = {"asp": 6}
    READS = Reads(kinds=(ASP,), tags=(DUMP, ENTRY), stock=(ASP,))
    PUBLIC = (
        "armies german-table us-table dump-table german-rolls-from us-rolls-from bonus-town bonus "
        "german-asp-move us-asp-move"
    )

    armies: Annotated[tuple[Army, ...], means("Each German army's `name` and `rows`.")] = (
        Army("Fifth Panzer Army", (1, 31)),
        Army("Sixth Panzer Army", (32, 9999)),
    )
    german_table: Annotated[SupplyTable, means("An army's ASPs.", house=True)] = (0, 1, 1, 2, 2, 3)
    us_table: Annotated[SupplyTable, means("The US side's ASPs.", house=True)] = (1, 2, 2, 3, 3, 4)
    dump_table: Annotated[SupplyTable, means("A dump's ASPs.", house=True)] = (0, 0, 1, 1, 1, 2)
    german_rolls_from: Annotated[Positive, means("The first turn that the Germans roll.")] = 1
    us_rolls_from: Annotated[Positive, means("The first turn that the US rolls.")] = 3
    bonus_town: Annotated[str, means("The place that yields ASPs to the Germans.")] = _LIEGE
    bonus: Annotated[Few, means("How many it yields each turn.")] = 1
    german_asp_move: Annotated[Amount, means("A German ASP's movement points.")] = Fraction(8)
    us_asp_move: Annotated[Amount, means("A US ASP's movement points.")] = Fraction(10)

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        places = Names("place", (place.name for place in scenario.map.places))
        if self.bonus_town != _LIEGE and not places.find(self.bonus_town):
            yield Objection(("rules", self.KEY, "bonus-town"), places.complaint(self.bonus_town))
        for unit in scenario.units:
            if unit.kind == ASP and unit.strength > 1:
                message = f"{unit.name} is one supply point, so its strength must be 1"
                yield Objection(("units", unit.name, "strength"), message)

    @answers(Allowance)
    def rate_asp(self, turn: Turn, question: Allowance) -> None:
        if question.unit.kind == ASP:
            is_german = question.unit.side == grouping_of(turn).german
            question.amend(self.german_asp_move if is_german else self.us_asp_move)

    @reacts(PlayerTurnBegun)
    def roll_for_supply(self, turn: Turn, begun: PlayerTurnBegun) -> Events:
        side, number = begun.side, turn.world.turn
        if side != grouping_of(turn).german:
            if number >= self.us_rolls_from:
                yield from self._roll(turn, side, side, self.us_table)
        elif number >= self.german_rolls_from:
            for army in self.armies:
                yield from self._roll(turn, side, army.name, self.german_table)
            yield from self._loot(turn, side)

    @answers(Prospects)
    def offer_hexes(self, turn: Turn, question: Prospects) -> None:
        if question.order is PlaceAsp and question.field == "at":
            asp = question.units[0]
            consigned = asp.notes.get(Consigned)
            question.amend(self._hexes(turn, asp.side, consigned.to) if consigned else [])

    @checks(PlaceAsp)
    def check_placing(self, turn: Turn, order: PlaceAsp) -> None:
        asp = turn.world.units[order.asp]
        if not (consigned := asp.notes.get(Consigned)) or not is_fresh(turn.world, asp):
            raise Refusal(f"{asp.name} is not an ASP that has just been received and has not moved")
        if order.at not in self._hexes(turn, asp.side, consigned.to):
            raise Refusal(f"ASPs for {consigned.to} do not come on at {order.at}")
        if not _can_take(turn, asp, str(order.at)):
            raise Refusal(f"{order.at} is full, or the enemy controls it")

    @obeys(PlaceAsp)
    def place(self, turn: Turn, order: PlaceAsp) -> Events:
        if _can_take(turn, asp := turn.world.units[order.asp], str(order.at)):
            yield AspPlaced(asp.name, asp.at, order.at)

    @advises
    def spread_them_out(self, turn: Turn, rng: Random) -> Iterator[Order]:
        """Now and then an ASP comes on elsewhere, so that all do not queue on one road."""
        for asp in turn.world.commanded_by(turn.author):
            consigned = asp.notes.get(Consigned)
            if consigned and is_fresh(turn.world, asp) and rng.randrange(4) == 0:
                hexes = self._hexes(turn, asp.side, consigned.to)
                places = [at for at in hexes if at != asp.at and turn.world.place_at(at)]
                if places:
                    yield PlaceAsp(asp.name, rng.choice(places))

    def _roll(self, turn: Turn, side: str, to: str, table: SupplyTable) -> Events:
        roll = turn.roll("asp", to, seen_by=turn.world.seats_of(side), high=side)
        with turn.caused_by(roll.entry):
            yield from _deliver(turn, side, to, self._hexes(turn, side, to), table[roll.total - 1])

    def _loot(self, turn: Turn, side: str) -> Events:
        held = {place.name: place for place in turn.world.places.values() if place.holder == side}
        for dump in held.values():
            if DUMP in dump.tags and dump.has(ASP) >= 1:
                yield from self._draw(turn, side, dump)
        if town := Names("place", held).find(self.bonus_town):
            yield from _deliver(turn, side, town, [str(held[town].at)], self.bonus)

    def _draw(self, turn: Turn, side: str, dump: Place) -> Events:
        roll = turn.roll("asp", dump.name, seen_by=turn.world.seats_of(side), high=side)
        number = min(self.dump_table[roll.total - 1], int(dump.has(ASP)))
        for received in _deliver(turn, side, dump.name, [str(dump.at)], number):
            yield received.because(roll.entry)
            yield DumpDrawn(dump.account, ASP, Fraction(-1)).because(roll.entry)

    def _hexes(self, turn: Turn, side: str, to: str) -> list[str]:
        """Where the ASPs that are sent to an army, a side or a place come on."""
        world, spec = turn.world, ground_of(turn).hexes.spec
        sources, rows = list(turn.ask(Sources((), side)).answer), range(1, spec.rows + 1)
        if side != grouping_of(turn).german:
            gates = [p for p in world.places.values() if is_entry(p) or DUMP in p.tags]
            ours = [str(place.at) for place in gates if _controls(world, side, place)]
            return ours if gates else sources or [f"{row}.1" for row in rows]
        if not (army := next((army for army in self.armies if army.name == to), None)):
            return [str(world.places[to].at)]
        zone, (south, north) = (
            sources or [f"{row}.{spec.columns}" for row in rows],
            sorted(army.rows),
        )
        return [at for at in zone if south <= row_and_column(at)[0] <= north] or zone


def _controls(world: World, side: str, place: Place) -> bool:
    """An entry that nobody has taken is open to the side. A dump must be held."""
    return not world.hostile(side, place.holder) if place.holder else is_entry(place)


def _can_take(turn: Turn, asp: Unit, at: str) -> bool:
    front = front_of(turn, asp.side)
    return front.is_open(at) and front.has_room(at, [asp])


def _deliver(turn: Turn, side: str, to: str, hexes: list[str], asps: int) -> Iterator[AspReceived]:
    world, front = turn.world, front_of(turn, side)
    own = [str(unit.at) for unit in fighters(world.in_play(side))]
    fighting = {at for at in own if at in front.zones} or set(own)
    nearest = sorted(hexes, key=lambda at: sum(hex_distance(at, each) for each in fighting))
    for _ in range(asps):
        front, names = front_of(turn, side), Names("unit", world.units)
        if not (at := next((h for h in nearest if front.is_open(h) and front.room(h) >= 1), None)):
            return
        issued = world.sides[side].notes.get(Issued) or Issued(0)
        number = next(n for n in count(issued.number + 1) if not names.find(f"{side} ASP {n}"))
        yield AspReceived(f"{side} ASP {number}", side, world.seats_of(side)[0], at, to, number)
