"""How far troops see."""

from fractions import Fraction

from campaign.kernel.rule import Question
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.scenario import TableMap
from campaign.kernel.turn import Turn
from campaign.maps import land_map
from campaign.maps.land import Ways, is_on_land
from campaign.maps.measures import IN_MILES, IN_ROADS, Plainly, whole
from campaign.maps.table import Table
from campaign.rules.base.terms.reporting import InSight
from campaign.rules.base.terms.ways import by_the_mile, spots_on_roads

USUAL_MILES = Fraction(12)


class Sight(Question[Fraction]):
    """How far does this unit see? It is in roads, cells or inches, unless it is `in_miles`."""

    unit: Unit
    in_miles: bool = False


def sight_of(turn: Turn, units: list[Unit]) -> list[Sight]:
    """Where there is no fog to say, it is a road, or the usual miles."""
    in_miles = by_the_mile(turn)
    usual = USUAL_MILES if in_miles else Fraction(1)
    return [turn.ask(Sight(usual, unit, in_miles)) for unit in units]


class Sightlines:
    """For finding which of some positions troops can see, at a cost that goes by what they see."""

    def __init__(self, turn: Turn, candidates: list[Position]) -> None:
        self._turn, self.candidates, self._wanted = turn, candidates, set(candidates)

    def __contains__(self, at: Position) -> bool:
        return at in self._wanted

    def seen_by(self, lookouts: list[Unit]) -> set[Position]:
        """One search serves all who see equally far."""
        posts: dict[tuple[tuple[int, int], bool], set[Position]] = {}
        for sight in sight_of(self._turn, lookouts):
            key = sight.answer.as_integer_ratio(), sight.in_miles
            posts.setdefault(key, set()).add(sight.unit.at)
        seen = set[Position]()
        for (reach, in_miles), spots in posts.items():
            seen |= self._near(spots, Fraction(*reach), IN_MILES if in_miles else IN_ROADS)
        return self._turn.ask(InSight(seen, lookouts, self.candidates)).answer

    def _near(self, spots: set[Position], reach: Fraction, measure: Plainly) -> set[Position]:
        turn, world = self._turn, self._turn.world
        if isinstance(spec := world.scenario.map, TableMap):
            return Table(spec).near(spots, reach, self.candidates)

        def build() -> Ways:
            markers = (marker.at for marker in world.markers)
            return land_map(world).ways(measure, [*spots_on_roads(turn), *markers])

        roads = world.remembered(("sightlines", measure), build)
        reached = roads.distances([at for at in spots if is_on_land(at)], whole(reach))
        return self._wanted.intersection([*reached, *spots])
