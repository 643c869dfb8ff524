"""Checking and carrying out the umpire's corrections."""

from collections.abc import Iterable
from fractions import Fraction

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import (
    NewName,
    PlaceName,
    Positive,
    SideName,
    Site,
    Spot,
    Troops,
    Word,
)
from campaign.kernel.lifecycle.events import CampaignEnded
from campaign.kernel.rule import Rule, checks, obeys
from campaign.kernel.state.scenario import GridMap, Lane, Marker, NetworkMap, Road, UnitSpec
from campaign.kernel.state.world import World
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.orders.budget import budget_of
from campaign.rules.base.corrections.figures import (
    STRENGTH,
    AddFigure,
    FigureOrder,
    Gains,
    Loses,
    SetFigure,
    StrengthOrder,
    TakeFigure,
    change,
    share,
    stats_in_use,
    whole,
)
from campaign.rules.base.terms.cells import position_of
from campaign.rules.base.terms.corrected import (
    Correction,
    MarkerSet,
    Placed,
    PlaceGiven,
    Retreat,
    RoadSet,
    StrengthSet,
    UnitAdded,
)
from campaign.rules.base.terms.fighting import Retreated
from campaign.rules.base.terms.fortunes import Casualties, ChangedHands
from campaign.text.names import Names


class Put(Correction, frozen=True):
    """Put units anywhere. They lose any march that they were on."""

    VERB = "place"
    PHRASES = ("place {units} at {at}",)

    units: Troops
    at: Spot


class AddUnit(Correction, frozen=True):
    """Bring a new unit into play."""

    VERB = "add-unit"
    PHRASES = ("add unit {name} for {side} at {at}: {strength} {kind} [in {group}]",)

    name: NewName
    side: SideName
    at: Spot
    strength: Positive
    kind: Word
    group: NewName | None = None


class Give(Correction, frozen=True):
    """Hand units to the first seat of a side, or make a side the holder of a place."""

    VERB = "give"
    PHRASES = ("give {units} to {side}", "give [place] {place} to {side}")

    units: Troops = ()
    side: SideName = ""
    place: PlaceName | None = None


class AddMarker(Correction, frozen=True):
    """Put a marker, such as a `depot`, on the map."""

    VERB = "add-marker"
    PHRASES = ("add marker {kind} for {side} at {at}", "add [a] {kind} marker for {side} at {at}")

    kind: Word
    side: SideName
    at: Spot


class RemoveMarker(Correction, frozen=True):
    """Take one off."""

    VERB = "remove-marker"
    PHRASES = (
        "remove marker {kind} [of {side}] at {at}",
        "remove [the] {kind} marker [of {side}] at {at}",
    )

    kind: Word
    at: Spot
    side: SideName | None = None


class RoadOrder(Correction, frozen=True):
    start: Site
    end: Site


class CloseRoad(RoadOrder, frozen=True):
    """Close a road or lane, in both directions. Every seat is told."""

    VERB = "close-road"
    PHRASES = ("close road [from] {start} to {end}",)


class OpenRoad(RoadOrder, frozen=True):
    """Open it again."""

    VERB = "open-road"
    PHRASES = ("open road [from] {start} to {end}",)


class EndCampaign(Correction, frozen=True):
    """End the campaign now, in a draw unless a winner is named."""

    VERB = "end-campaign"
    PHRASES = ("end [the] campaign[: winner {winner}]", "end [the] game[: winner {winner}]")

    winner: SideName | None = None


class Corrections(Rule, frozen=True):
    """Part of every campaign: the umpire can set anything right, but never in secret.

    Every seat is told at once that there was a correction. Under fog, what it was and the reason
    for it go only to the seats that it touches; the archive shows the rest when the game is over.
    Losses and retreats on the field of a table battle are its result, and no correction.
    """

    KEY = "corrections"
    VERSION = 2

    @checks(StrengthOrder)
    def check_strength(self, turn: Turn, order: StrengthOrder) -> None:
        _warn_of_several(turn, order)

    @obeys(Loses)
    def take_losses(self, turn: Turn, order: Loses) -> Events:
        why = "by the umpire's word" if order.is_correction(turn.world) else "in the battle"
        for unit in (turn.world.units[name] for name in order.named):
            if lost := min(order.lost or whole(share(order.percent, unit.strength)), unit.strength):
                yield Casualties(unit.name, lost, why)

    @obeys(Gains)
    def reinforce(self, turn: Turn, order: Gains) -> Events:
        for unit in (turn.world.units[name] for name in order.named):
            gained = order.gained or share(order.percent, unit.strength)
            yield StrengthSet(unit.name, whole(unit.strength + Fraction(gained)))

    @obeys(Retreat)
    def retreat(self, turn: Turn, order: Retreat) -> Events:
        for name in order.units:
            yield Retreated(name, turn.world.units[name].at, order.to)

    @obeys(Put)
    def put(self, turn: Turn, order: Put) -> Events:
        for name in order.units:
            yield Placed(name, turn.world.units[name].at, order.at)

    @checks(FigureOrder)
    def check_figure(self, turn: Turn, order: FigureOrder) -> None:
        if order.item == STRENGTH and order.amount and order.amount.denominator != 1:
            raise Refusal("strength must be a whole number")
        _warn_of_several(turn, order)
        budget_of(turn).scan(len(turn.world.units) + len(turn.world.places), weight=2)
        held = (word for it in turn.world.pieces for word in it.stock)
        read = (word for rule in turn.rules.rules for word in rule.READS.stock)
        known = Names("figure", dict.fromkeys([STRENGTH, *stats_in_use(turn), *held, *read]))
        if not known.find(order.item):
            turn.warn(
                f"this makes a new item of stock, since there is {known.complaint(order.item)}"
            )

    @obeys(SetFigure, AddFigure, TakeFigure)
    def change_figure(self, turn: Turn, order: FigureOrder) -> Events:
        is_stat = order.item in stats_in_use(turn)
        for piece in order.pieces(turn.world):
            yield from change(piece, order, is_stat)

    @checks(AddUnit)
    def check_unit(self, turn: Turn, order: AddUnit) -> None:
        budget_of(turn).scan(len(turn.world.units), weight=8)
        if taken := Names("unit", turn.world.units).find(order.name):
            raise Refusal(f'there is already a unit called "{taken}"')
        units = turn.world.units.values()
        tagged = [unit.kind for unit in units if order.kind in unit.tags]
        if tagged and all(unit.kind != order.kind for unit in units):
            turn.warn(f'"{order.kind}" is a tag here, so this unit will not count as {tagged[0]}')

    @obeys(AddUnit)
    def add_unit(self, turn: Turn, order: AddUnit) -> Events:
        seats = {u.group: u.seat for u in turn.world.in_play(order.side) if u.group}
        group = order.group and (Names("group", seats).find(order.group) or order.group)
        yield UnitAdded(
            UnitSpec(
                name=order.name,
                side=order.side,
                seat=seats.get(group or "") or turn.world.seats_of(order.side)[0],
                kind=order.kind,
                at=order.at,
                strength=order.strength,
                full=order.strength,
                group=group,
            )
        )

    @obeys(Give)
    def give(self, turn: Turn, order: Give) -> Events:
        for name in order.units:
            yield ChangedHands(name, order.side, turn.world.seats_of(order.side)[0])
        if order.place:
            yield PlaceGiven(order.place, order.side)

    @obeys(AddMarker)
    def add_marker(self, turn: Turn, order: AddMarker) -> Events:
        yield MarkerSet(Marker(order.kind, order.side, order.at), on=True)

    @checks(RemoveMarker)
    def check_marker(self, turn: Turn, order: RemoveMarker) -> None:
        sides = {marker.side for marker in _markers(turn.world, order)}
        if not sides:
            raise Refusal(f"there is no such {order.kind} marker at {order.at}")
        if len(sides) > 1:
            raise Refusal(f'say whose: "remove marker {order.kind} of SIDE at {order.at}"')

    @obeys(RemoveMarker)
    def remove_marker(self, turn: Turn, order: RemoveMarker) -> Events:
        yield MarkerSet(_markers(turn.world, order)[0], on=False)

    @checks(RoadOrder)
    def check_road(self, turn: Turn, order: RoadOrder) -> None:
        spec, ends = turn.world.scenario.map, {order.start, order.end}
        links: Iterable[Road | Lane] = (
            (*spec.roads, *spec.lanes) if isinstance(spec, NetworkMap) else ()
        )
        is_on_a_grid = isinstance(spec, GridMap) and land_map(turn.world).has_road(
            *_ends(turn, order)
        )
        if not (is_on_a_grid or any({link.start, link.to} == ends for link in links)):
            raise Refusal(f"no road joins {order.start} and {order.end}")

    @obeys(CloseRoad)
    def close_road(self, turn: Turn, order: CloseRoad) -> Events:
        yield RoadSet(*_ends(turn, order), open=False)

    @obeys(OpenRoad)
    def open_road(self, turn: Turn, order: OpenRoad) -> Events:
        yield RoadSet(*_ends(turn, order), open=True)

    @checks(EndCampaign)
    def check_a_turn_is_in_hand(self, turn: Turn, order: EndCampaign) -> None:
        if turn.world.turn == turn.world.completed:
            raise Refusal("publish this turn first")

    @obeys(EndCampaign)
    def end_campaign(self, turn: Turn, order: EndCampaign) -> Events:
        yield CampaignEnded(order.winner, "the umpire has ended it")


def _markers(world: World, order: RemoveMarker) -> list[Marker]:
    there = (it for it in world.markers if (it.kind, it.at) == (order.kind, order.at))
    return [marker for marker in there if order.side in (None, marker.side)]


def _warn_of_several(turn: Turn, order: StrengthOrder | FigureOrder) -> None:
    if len(order.units) > 1 and order.percent is None:
        turn.warn(f"this is for each of {len(order.units)} units")


def _ends(turn: Turn, order: RoadOrder) -> tuple[str, str]:
    return position_of(turn.world, order.start), position_of(turn.world, order.end)
