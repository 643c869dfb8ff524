"""The fire of one side in a normal attack: who aims at whom, and the dice."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import cycle

from campaign.kernel.dice import MOST_DICE
from campaign.kernel.events import Event
from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Turn
from campaign.rules.areas.terms.battles import (
    Battle,
    Hits,
    Paired,
    ToHit,
    standing,
    target_rank,
)
from campaign.rules.base.terms.fighting import commanders
from campaign.rules.base.terms.ground import strength_of
from campaign.text.prose import counted, listed

FIRE = "fire"
FACES = 10


class Fired(Event, frozen=True):
    """Units fire in an attack.

    Seen by those who fired, who are told the kind of their target but not its name.
    """

    TYPE = "area.fired"
    WITHHELD = ("target",)

    units: tuple[str, ...]
    target: str
    kind: str
    dice: int
    to_hit: int
    paired: bool
    reasons: tuple[str, ...]
    hits: int

    def tell(self) -> str:
        dice = counted(
            self.dice, *(("paired die", "paired dice") if self.paired else ("die", "dice"))
        )
        needed = f"1-{self.to_hit}" if self.to_hit > 1 else "1"
        why = f" ({', '.join(self.reasons)})" if self.reasons else ""
        result = counted(self.hits, "hit") if self.hits else "no hit"
        return f"{listed(self.units)} fired {dice} at {self.kind}, on {needed}{why}: {result}"


@dataclass
class Volley:
    """All the dice that are aimed at one target and hit on one number."""

    target: Unit
    to_hit: int
    units: list[Unit] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)

    @property
    def dice(self) -> int:
        # A scenario cannot come near the limit with one unit, but a stack or an umpire can.
        return min(strength_of(self.units), MOST_DICE)


Ratings = Callable[[Unit], int]


def fire(turn: Turn, battle: Battle, table: Ratings, *, attacking: bool) -> Hits:
    """Roll one side's dice, and count the hits on each enemy unit."""
    hits = Hits(Counter(), {})
    for volley in _aim(turn, battle, table, attacking=attacking):
        paired = attacking and turn.ask(Paired(False, volley.units[0].side, volley.to_hit)).answer
        pairs, singles = divmod(volley.dice, 2) if paired else (0, volley.dice)
        _roll(turn, volley, pairs, hits, paired=True)
        _roll(turn, volley, singles, hits, paired=False)
    return hits


def passed_on(turn: Turn, battle: Battle, hits: Hits, *, attacking: bool) -> Hits:
    """The hits, with those beyond a unit's strength moved to the next in the line of targets."""
    targets = _lined_up(turn, battle, attacking=attacking)
    overkilled = [unit for unit in targets if hits.taken[unit.name] > unit.strength]
    if not overkilled:
        return hits
    spare = sum(hits.taken[unit.name] - unit.strength for unit in overkilled)
    taken = Counter[str]()
    for unit in targets:
        own = min(hits.taken[unit.name], unit.strength)
        taken[unit.name] = min(own + spare, unit.strength)
        spare -= taken[unit.name] - own
    # Any that are still spare count against every unit, so that a retreat saves none of them.
    taken.update(dict.fromkeys(taken, spare))
    return Hits(taken, dict.fromkeys(taken, hits.by[overkilled[0].name]) | hits.by)


def expected_hits(turn: Turn, battle: Battle, table: Ratings, *, attacking: bool) -> Fraction:
    volleys = _aim(turn, battle, table, attacking=attacking)
    return Fraction(sum(volley.dice * volley.to_hit for volley in volleys), FACES)


def _lined_up(turn: Turn, battle: Battle, *, attacking: bool) -> list[Unit]:
    ours, theirs = battle.attackers, battle.defenders
    if not attacking:
        ours, theirs = theirs, ours
    return sorted(
        standing(theirs),
        key=lambda u: (target_rank(turn, ours[0].side, u.kind), -u.strength),
    )


def _aim(turn: Turn, battle: Battle, table: Ratings, *, attacking: bool) -> list[Volley]:
    ours = battle.attackers if attacking else battle.defenders
    firers = [unit for unit in standing(ours) if table(unit)]
    kinds = frozenset(unit.kind for unit in standing(ours))
    targets = _lined_up(turn, battle, attacking=attacking)
    volleys: dict[tuple[str, str, int], Volley] = {}
    for unit, target in zip(firers, cycle(targets)):
        asked = turn.ask(ToHit(table(unit), unit, target, attacking, kinds))
        to_hit = max(1, min(asked.answer, FACES))
        volley = volleys.setdefault((unit.side, target.name, to_hit), Volley(target, to_hit))
        volley.units.append(unit)
        volley.reasons += asked.reasons
    return list(volleys.values())


def _roll(turn: Turn, volley: Volley, dice: int, hits: Hits, *, paired: bool) -> None:
    if not dice:
        return
    watching, to_hit = commanders(volley.units), volley.to_hit * (2 if paired else 1)
    leader = volley.units[0]
    roll = turn.roll(FIRE, f"{leader.side} at {leader.at}", dice, seen_by=watching, low=leader.side)
    fired = Fired(
        units=tuple(unit.name for unit in volley.units),
        target=volley.target.name,
        kind=volley.target.kind,
        dice=dice,
        to_hit=to_hit,
        paired=paired,
        reasons=tuple(dict.fromkeys(volley.reasons)),
        hits=sum(face <= to_hit for face in roll.faces),
    )
    entry = turn.record(fired, roll.entry, watching)
    hits.taken[fired.target] += fired.hits
    if fired.hits:
        hits.by[fired.target] = entry
