"""The state of each side and unit, and what has been sighted, as the reader knows them."""

from collections import Counter, defaultdict

from campaign.kernel.events import Event, UnitEvent
from campaign.kernel.state.pieces import Piece, Side, Unit
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import UMPIRE, UnitSpec
from campaign.kernel.turn import Rehearsal
from campaign.rules.base.terms.cells import name_of
from campaign.rules.base.terms.fortunes import Arrived, ChangedHands, Gain, Loss, Surrendered
from campaign.rules.base.terms.reporting import Notices, Remarks
from campaign.rules.registry import rulebook
from campaign.text.numbers import as_number
from campaign.views.reports.model import Seen, SideReturn, UnitReturn
from campaign.views.state import holdings, position
from campaign.views.viewpoint import Viewpoint


class Forces:
    """The rules are asked for their remarks in the reader's own world, so none can leak."""

    def __init__(self, view: Viewpoint) -> None:
        self.view = view
        self.turn = Rehearsal(view.world, rulebook(view.world.scenario), view.reader)
        self._lost: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._gained = Counter[str]()
        self._newcomers = set[str]()
        self._surrendered = set[str]()
        for entry in view.entries:
            self._count(entry.event)

    def _count(self, event: Event) -> None:
        is_handed_to_reader = isinstance(event, ChangedHands) and event.seat == self.view.reader
        if isinstance(spec := getattr(event, "unit", None), UnitSpec):
            self._newcomers.add(spec.name)
        elif not isinstance(event, UnitEvent):
            return
        elif isinstance(event, Loss):
            self._lost[event.unit][event.TYPE.partition(".")[2]] += event.lost
        elif isinstance(event, Surrendered):
            self._surrendered.add(event.unit)
        elif isinstance(event, Arrived) or (is_handed_to_reader and self.view.world.fogged):
            self._newcomers.add(event.unit)
        elif isinstance(event, Gain):
            self._gained[event.unit] += event.gained

    def unit(self, unit: Unit) -> UnitReturn:
        return UnitReturn(
            name=unit.name,
            kind=unit.kind,
            group=unit.group,
            at=position(unit.at),
            where=name_of(self.view.world, unit.at),
            strength=unit.strength,
            lost=self._lost[unit.name].total(),
            remarks=self.turn.ask(Remarks([], unit)).answer if unit.in_play else [],
            tags=list(unit.tags),
            stats=stats_of(unit),
            **holdings(unit),
        )

    def side(self, side: Side) -> SideReturn:
        world, reader = self.view.world, self.view.reader
        units = [unit for unit in self.view.units if unit.side == side.name]
        due = [u for u in world.units.values() if u.side == side.name and u.arrives is not None]
        is_known = not world.fogged or reader == UMPIRE or world.seats.get(reader) == side.name
        losses = sum((self._lost[unit.name] for unit in units), Counter[str]())
        losses += Counter(surrendered=sum(u.strength for u in units if u.name in self._surrendered))
        return SideReturn(
            side=side.name,
            strength=sum(unit.strength for unit in units if unit.in_play),
            lost=losses.total(),
            joined=sum(map(self._joined, units)),
            losses=dict(losses),
            notices=self.turn.ask(Notices([], side)).answer if is_known else [],
            markers=[f"{m.kind} at {m.at}" for m in world.markers if m.side == side.name],
            units=[self.unit(unit) for unit in units if unit.strength or +self._lost[unit.name]],
            expected=_expected(due),
            **holdings(side),
        )

    def _joined(self, unit: Unit) -> int:
        if unit.name in self._newcomers:
            return unit.strength + self._lost[unit.name].total()
        return self._gained[unit.name]

    def sightings(self) -> list[Seen]:
        world = self.view.world
        is_writing = world.progress.phase is Phase.OPEN and not self.turn.rules.sequence.at_once
        now = world.completed if is_writing else world.turn
        seen = [
            Seen(
                id=each.id,
                side=each.side,
                kind=each.kind,
                size=each.size,
                at=position(each.at),
                where=name_of(world, each.at),
                turn=each.turn,
                age=max(now - each.turn, 0),
                stack=each.stack,
                name=each.name,
                in_view=self.view.is_in_view(each),
            )
            for each in self.view.sightings or ()
        ]
        return sorted(
            seen, key=lambda sighting: (sighting.age, not sighting.in_view, sighting.where)
        )


def stats_of(piece: Piece) -> dict[str, float | str]:
    return {**{name: as_number(value) for name, value in piece.stats.items()}, **piece.traits}


def _expected(due: list[Unit]) -> list[str]:
    arrivals: dict[str, list[str]] = {}
    for unit in sorted(due, key=lambda unit: unit.arrives or 0):
        arrivals.setdefault(f"turn {unit.arrives} at {unit.at}", []).append(unit.name)
    return [f"{when}: {', '.join(names)}" for when, names in arrivals.items()]
