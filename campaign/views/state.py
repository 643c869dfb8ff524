"""The state as JSON."""

from collections.abc import Iterable
from typing import Any

from campaign.kernel.state.knowledge import Sighting
from campaign.kernel.state.pieces import Piece, Unit
from campaign.kernel.state.positions import Between, Point, Position
from campaign.kernel.state.scenario import Marker
from campaign.rules.house.terms.values import values_json
from campaign.text.numbers import as_number
from campaign.views.viewpoint import Viewpoint

Json = dict[str, Any]


def state(view: Viewpoint) -> Json:
    world = view.world
    shown = {
        "turn": world.completed,
        "ended": world.ended,
        "winner": world.winner,
        "sides": {name: holdings(side) | _stats(side) for name, side in world.sides.items()},
        "units": {unit.name: unit_json(unit) for unit in view.units},
        "places": {
            name: {"holder": p.holder, **holdings(p), **_stats(p)}
            for name, p in world.places.items()
        },
        "values": values_json(world),
        "markers": [marker_json(marker) for marker in world.markers],
        "waiting": [
            {"place": wait.place, "at": position(wait.at), "sides": list(wait.sides)}
            for wait in world.progress.waiting
        ],
    }
    if (sightings := view.sightings) is not None:
        shown["sightings"] = [sighting_json(sighting) for sighting in sightings]
    return shown


def position(at: Position) -> Any:
    if isinstance(at, Point):
        return [as_number(at.x), as_number(at.y)]
    if isinstance(at, Between):
        return {"from": at.start, "to": at.to, "miles": as_number(at.miles)}
    return at


def positions(way: Iterable[Position]) -> list[Any]:
    return [at if type(at) is str else position(at) for at in way]


def holdings(piece: Piece) -> Json:
    if not (piece.stock or piece.status):  # Most places of a large map have neither.
        return {"stock": {}, "status": []}
    stock = {item: as_number(amount) for item, amount in sorted(piece.stock.items())}
    return {"stock": stock, "status": sorted(piece.status)}


def _stats(piece: Piece) -> Json:
    figures = {name: as_number(figure) for name, figure in piece.stats.items()}
    return {"stats": dict(sorted((figures | piece.traits).items()))}


def unit_json(unit: Unit) -> Json:
    return {
        "side": unit.side,
        "kind": unit.kind,
        "at": position(unit.at),
        "strength": unit.strength,
        **holdings(unit),
        **_stats(unit),
    }


def marker_json(marker: Marker) -> Json:
    return {"kind": marker.kind, "side": marker.side, "at": position(marker.at)}


def sighting_json(sighting: Sighting) -> Json:
    return {
        "id": sighting.id,
        "side": sighting.side,
        "kind": sighting.kind,
        "size": sighting.size,
        "at": position(sighting.at),
        "turn": sighting.turn,
    }
