"""What a bot does with its transports."""

from collections.abc import Iterator
from fractions import Fraction

from campaign.kernel.order import Order
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.ground import enemy_troops, strength_of
from campaign.rules.base.terms.moving import Pace
from campaign.rules.base.terms.stock import Transfer
from campaign.rules.naval.terms.chart import Chart
from campaign.rules.naval.terms.missions import Mission, Missions, Urgency
from campaign.rules.naval.terms.ships import (
    COAL,
    PORT,
    friendly_ports,
    is_a,
    is_ship,
    names,
)
from campaign.rules.naval.terms.voyages import Sail, Voyage
from campaign.rules.naval.transports.events import (
    Embark,
    Land,
)


def make_a_descent(turn: Turn, question: Missions) -> None:
    """A transport takes troops who cannot march to an enemy port that they could carry."""
    world, ship = turn.world, question.squadron[0]
    if not is_a(ship, "transport"):
        return
    beside = [u for u in world.units_at(ship.at) if u.seat == ship.seat and not is_ship(u)]
    troops = [unit for unit in beside if not turn.ask(Pace(0, unit)).answer]
    strength, ours = strength_of(troops), friendly_ports(world, ship.side)
    theirs = (p.name for p in world.places.values() if PORT in p.tags and p.name not in ours)
    embark = Embark(names(troops), ship.name)
    for port in Chart.of(world).nearest(ship.at, theirs):
        if strength_of(enemy_troops(turn, port, ship.side)) < strength:
            landing = Land((ship.name,), at=str(port))
            question.answer.append(Mission(Urgency.RAID, (str(port),), (landing,), (embark,)))


def run_convoys(turn: Turn) -> Iterator[Order]:
    """A transport with no room for troops brings stores to the base, and goes back for more."""
    world, side = turn.world, turn.world.seats[turn.author]
    ports = [world.places[name] for name in friendly_ports(world, side)]
    base = next((port for port in ports if port.name == world.sides[side].base), None)
    for ship in world.commanded_by(turn.author):
        is_idle = is_a(ship, "transport") and Voyage not in ship.notes
        item = min(ship.stock.keys() - {COAL}, default=None)
        if not (base and item and is_idle and ship.stats.get("capacity") == 0):
            continue
        source = max(ports, key=lambda port: (port is not base, port.has(item)))
        if ship.at == base.at:
            yield Transfer(ship.has(item), item, ship.account, base.account)
            yield Sail((ship.name,), source.name)
        else:
            yield Transfer(Fraction(source.has(item) // 4), item, source.account, ship.account)
            yield Sail((ship.name,), base.name)
