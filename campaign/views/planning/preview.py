"""Orders played forward in a world that holds only what their writer knows.

The enemy is what has been sighted of him, and he stands still. The dice are not the game's, and are
always the same, so asking again tells nothing new.
"""

from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from campaign.errors import Refusal
from campaign.kernel.dice import DiceRolled
from campaign.kernel.events import Entry
from campaign.kernel.lifecycle import turn_loop
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.positions import Position
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.world import World
from campaign.kernel.turn import Rehearsal
from campaign.maps.layout import path
from campaign.orders.events import Origin
from campaign.orders.execution import Draft, Verdict, submit
from campaign.orders.lines import checked
from campaign.rules.base.terms.map_queries import WayAhead
from campaign.rules.base.terms.planning import Chances
from campaign.rules.base.terms.sightings import FogFell
from campaign.rules.land.terms.rations import DaysOfFood
from campaign.rules.land.unseen import UnseenEnemy
from campaign.rules.registry import rulebook
from campaign.text.numbers import as_number
from campaign.views.geojson.features import line
from campaign.views.planning.drafts import as_if_true, check, drafted, sandbox
from campaign.views.state import Json, holdings, position
from campaign.views.tracks import ways_taken
from campaign.views.viewpoint import Viewpoint

MOST_TURNS = 60
MOST_WORK = 50_000
"""Events, dice and pieces looked at. No further turn is begun once there have been this many."""


class Preview(NamedTuple):
    verdicts: list[Verdict]
    odds: list[Json]
    turns: int
    units: list[Json]


def preview(view: Viewpoint, text: str, most_turns: int) -> Preview:
    """Until every unit has arrived. Orders that are carried out at once are only carried out."""
    game = _Trial(view)
    _, verdicts = submit(game.turn, view.reader, checked(text), "", Origin("preview"))
    played = 0
    if game.turn.rules.sequence.at_once:
        game.take_stock()
    elif most_turns:
        game.note_goals()
        played = 1
        while game.play_a_turn() and played < most_turns:
            turn_loop.open_turn(game.turn)
            played += 1
    return Preview(verdicts, _odds(view, verdicts), played, game.outlooks())


def _odds(view: Viewpoint, verdicts: list[Verdict]) -> list[Json]:
    """Those of each order, as they stand once the lines before it have been given."""
    rules, odds = rulebook(view.world.scenario), []
    if not rules.answers[Chances]:
        return []
    draft = Draft(Rehearsal(as_if_true(view), rules, view.reader), view.reader)
    for verdict in verdicts:
        if order := verdict.order:
            # A line may have been accepted only by the luck of the preview's dice.
            with suppress(Refusal):
                check(draft.turn, order)
                told = draft.turn.ask(Chances([], order)).answer
                odds += [{"line": verdict.line.number, "text": each} for each in told]
            draft.add(verdict.line)
    return odds


class _Trial:
    def __init__(self, view: Viewpoint) -> None:
        self._seat, self._world = view.reader, _peopled(as_if_true(view).copy(), view.reader)
        scenario = self._world.scenario
        # An enemy who has not been seen must not seem beaten.
        rules = rulebook(structs.replace(scenario, rules={UnseenEnemy.KEY: {}} | scenario.rules))
        self._entries: list[Entry] = []
        self.turn = sandbox(self._world, rules, self._entries)
        self._stages: dict[str, list[Json]] = {}
        self._goals: dict[str, Position] = {}
        self._work = self._counted = 0

    def note_goals(self) -> None:
        """Where the orders send each unit. One that stops short or turns back does not arrive."""
        turn = drafted(Viewpoint(self._world, self._seat), self._seat)
        for unit in turn.world.commanded_by(self._seat):
            if ahead := turn.ask(WayAhead([], unit)).answer:
                self._goals[unit.name] = ahead[-1]

    def play_a_turn(self) -> bool:
        """Returns whether there is more to see."""
        world = self._world
        turn_loop.close_turn(self.turn)
        turn_loop.resolve_turn(self.turn)
        self.take_stock()
        events = [entry.event for entry in self._entries[self._counted :]]
        self._counted = len(self._entries)
        self._work += sum(len(e.faces) if isinstance(e, DiceRolled) else 1 for e in events)
        self._work += len(world.units) + len(world.places)
        is_under_way = any(map(self._is_under_way, world.commanded_by(self._seat)))
        return is_under_way and world.progress.phase is Phase.BETWEEN and self._work < MOST_WORK

    def take_stock(self) -> None:
        for unit in self._world.units.values():
            if unit.seat == self._seat and unit.arrives is None:
                days = self.turn.ask(DaysOfFood(None, unit)).answer if unit.in_play else None
                stage = {"at": position(unit.at), "strength": unit.strength, **holdings(unit)}
                stage["days_of_food"] = None if days is None else as_number(days)
                self._stages.setdefault(unit.name, []).append({"turn": self._world.turn} | stage)

    def outlooks(self) -> list[Json]:
        ways = ways_taken(self._entries)
        units = (unit for unit in self._world.units.values() if unit.name in self._stages)
        return [
            {
                "name": unit.name,
                "way": [position(at) for at in ways.get(unit.name, [unit.at])],
                "geometry": line(path(self._world.scenario.map, ways.get(unit.name, [unit.at]))),
                "arrives": unit.last_moved if unit.name in ways and self._is_there(unit) else None,
                "stages": self._stages[unit.name],
            }
            for unit in units
        ]

    def _is_under_way(self, unit: Unit) -> bool:
        return bool(self.turn.ask(WayAhead([], unit)).answer)

    def _is_there(self, unit: Unit) -> bool:
        goal = self._goals.get(unit.name, unit.at)
        return unit.in_play and unit.at == goal


def _peopled(world: World, reader: str) -> World:
    """The rules expect every unit to have a commander, and under fog every seat to know a map."""
    for unit in world.units.values():
        others = (seat for seat in world.seats_of(unit.side) if seat != reader)
        unit.seat = unit.seat or next(others, None)
    world.rearranged()
    for seat in world.seats:
        if world.fogged and seat not in world.knowledge:
            FogFell(seat).apply(world)
    return world
