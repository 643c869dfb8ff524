"""A house rule, beside the same rule in Python."""

from collections.abc import Iterator
from pathlib import Path

from campaign.kernel.events import Events
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.house.terms.changes import Attrition
from campaign.scenario.loader import load_data
from campaign.service.offline.play import Play
from ops.bench.measures import Figure, seconds

_UNITS = 2_000
_FROST = {
    "at": "attrition",
    "for": "units",
    "if": 'month in [11, 12] and "city" not in place.tags',
    "roll": "d6",
    "do": "unit.strength -= unit.strength * roll / 100",
}


def frost(turn: Turn) -> Events:
    """`_FROST`, as a built-in rule would have it. It gives the same events."""
    world = turn.world
    date = world.scenario.calendar.opening(world.turn)
    for unit in world.in_play():
        place = world.place_at(unit.at)
        if date and date.month in (11, 12) and place and "city" not in place.tags:
            roll = turn.roll("frost", unit, sides=6)
            if lost := (unit.strength * roll.total + 50) // 100:
                yield Attrition(unit.name, lost, "Frost", roll.total).because(roll.entry)


def winter(size: int, exposed: int) -> Play:
    """A first turn, open. One unit in each `exposed` is out of doors, or with 0 none."""
    outside = range(0, size, exposed) if exposed else ()
    places = {f"Town {n}": {"tags": [] if n in outside else ["city"]} for n in range(size)}
    units = {f"Brigade at {at}": {"side": "West", "at": at, "strength": 10**6} for at in places}
    data = {
        "calendar": {"start": "1812-11-02"},
        "map": {"places": places},
        "sides": ["West"],
        "units": units,
        "rules": [],
        "house-rules": {"Frost": _FROST},
    }
    play = Play(load_data(data).scenario)
    play.game.open()
    return play


def house_rule(folder: Path, scale: int) -> Iterator[Figure]:
    size = _UNITS // scale
    for exposed, share in ((1, "each"), (10, "one in ten"), (0, "none")):
        work = f"A house rule over {size:,} units, of which {share} rolls and loses"
        times = _times(winter(size, exposed))
        yield Figure(work, times[0], "the same rule in Python", times[1], "s", at_most=3)


def _times(play: Play) -> list[float]:
    def in_python() -> None:
        turn = play.game.turn()
        turn.play(frost(turn))

    return seconds(lambda: play.game.turn().run(Step.ATTRITION), in_python)
