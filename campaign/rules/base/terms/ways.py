"""The map as land rules see it: the same on a network, on hexes and on squares."""

from collections.abc import Callable, Iterable

from campaign.kernel.rule import Question
from campaign.kernel.state.positions import Between, Position
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.land import Ways
from campaign.maps.measures import IN_ROADS, Distance, Plainly
from campaign.text.numbers import show

Barred = Callable[[Position], bool]


class Passage(Question[Plainly]):
    """Which steps can supplies take at all, and does this campaign count in miles?"""


def by_the_mile(turn: Turn) -> bool:
    return turn.ask_once(Passage, IN_ROADS).in_miles


def ways(turn: Turn, *, in_miles: bool = False) -> Ways:
    """The ways that are not barred by the terrain. Wherever troops stand is a node of them."""

    def build() -> Ways:
        passage = turn.ask_once(Passage, IN_ROADS)
        measure = Plainly(in_miles, passage.barred, passage.fords)
        return land_map(turn.world).ways(measure, spots_on_roads(turn))

    return turn.world.remembered(("ways", in_miles), build)


def spots_on_roads(turn: Turn) -> list[Between]:
    """Where troops stand between places."""
    world = turn.world
    if land_map(world).has_cells or not by_the_mile(turn):
        return []
    return world.remembered(
        "spots on roads",
        lambda: [at for at in world.occupied() if isinstance(at, Between) and at.by_road],
    )


def stops_on(way: Iterable[Position]) -> list[str]:
    """The places or cells of a way, which are what a route is made of."""
    return [at for at in way if isinstance(at, str)]


def so_far(turn: Turn, distance: Distance, *, in_miles: bool = False) -> str:
    """`3 roads`, `1 hex`, `12.5 miles`."""
    one, several = ("mile", "miles") if in_miles else land_map(turn.world).noun
    figure = show(distance, 1)
    return f"{figure} {one if figure == '1' else several}"
