"""The orders of the hex game that its bots write too."""

from typing import Literal

from campaign.errors import BadInput, Refusal
from campaign.kernel.fields import NewName, Spot, Troops, UnitName
from campaign.kernel.order import Order
from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Turn
from campaign.maps.grids import hex_distance
from campaign.rules.base.terms.map_queries import Prospects
from campaign.rules.hexes.terms.front import front_of
from campaign.rules.hexes.terms.ground import ground_of
from campaign.text.names import Names


class HexMove(Order, frozen=True):
    """Go by the cheapest way that you know of. A unit may move again while it has points left."""

    VERB = "hex-move"
    PHRASES = ("move {units} to {to} [via {via}]",)

    units: Troops
    to: Spot
    via: tuple[Spot, ...] = ()


class Reserve(Order, frozen=True):
    """Hold units back, to move and overrun after combat."""

    VERB = "reserve"
    PHRASES = ("reserve {units}", "put {units} in reserve", "place {units} in reserve")

    units: Troops


class Overrun(Order, frozen=True):
    """Attack a neighbouring hex with one unit, as part of its move."""

    VERB = "overrun"
    PHRASES = ("overrun {target} with {unit}", "{unit} overruns {target}")

    target: NewName
    unit: UnitName


class Barrage(Order, frozen=True):
    """Fire on a hex that is next to a friendly unit."""

    VERB = "barrage"
    PHRASES = ("barrage {target} with {units}", "{units} barrages {target}")

    target: NewName
    units: Troops


class Attack(Order, frozen=True):
    """Attack a hex, a place or an enemy unit. The attackers advance unless told to hold."""

    VERB = "hex-attack"
    PHRASES = (
        "attack {target} with {units} [then {then}]",
        "{units} attacks {target}",
        "{units} attack {target}",
    )

    target: NewName
    units: Troops
    then: Literal["advance", "hold"] = "advance"


def aim(turn: Turn, target: str) -> str:
    """The hex that a target stands for: itself, or that of a place, an enemy or a sighting."""
    world = turn.world
    spots = {place.name: place.at for place in world.places.values()}
    if knowledge := world.knowledge.get(turn.author):
        spots |= {sighting.id: sighting.at for sighting in knowledge.sightings.values()}
    else:
        spots |= {unit.name: unit.at for unit in world.in_play()}
    names = Names("hex, place or enemy called", spots)
    if name := names.find(target):
        return str(spots[name])
    if not target.replace(".", "").isdigit():
        raise Refusal(names.complaint(target))
    try:
        return ground_of(turn).hexes.read(target)
    except BadInput as error:
        raise Refusal(str(error)) from None


def defended_hex(turn: Turn, target: str) -> str:
    at = aim(turn, target)
    if at not in front_of(turn, turn.world.seats[turn.author]).defended:
        raise Refusal(f"no enemy is known to defend {at}")
    return at


def offer_targets(turn: Turn, question: Prospects) -> None:
    """Every hex with an enemy in it, the nearest first."""
    unit = question.units[0]
    enemies = sorted(front_of(turn, unit.side).enemies)
    question.amend(sorted(enemies, key=lambda at: hex_distance(at, str(unit.at))))


class Backing(Question[list[Order]]):
    """What orders should a bot give so that these units may attack?"""

    units: list[Unit]
