"""What house rules do to the world.

Each event names its `rule`, and that rule's `roll`. Those of a secret rule name neither, and have
a `house.secret-rule-ran` for their cause. An event's witnesses are those of any such change.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Protocol

from campaign.kernel.events import Event, PlaceEvent, PublicEvent
from campaign.kernel.state.pieces import Account, Piece
from campaign.kernel.state.world import World
from campaign.rules.base.terms.corrected import MarkerSet, Placed, RoadSet, UnitAdded
from campaign.rules.base.terms.fortunes import Destroyed, Gain, Loss, PlaceTaken
from campaign.rules.base.terms.moving import Moved, drop_course
from campaign.rules.base.terms.stock import StockEvent, Transferred
from campaign.rules.house.terms.values import ChangedValues, stored, worded
from campaign.text.numbers import show


class _Credited(Protocol):
    @property
    def rule(self) -> str | None: ...
    @property
    def roll(self) -> int | None: ...


def _credited(event: _Credited, words: str) -> str:
    if event.rule is None:
        return words
    rolled = "" if event.roll is None else f", rolled {event.roll}"
    return f"{words} ({event.rule}{rolled})"


def _shown(figure: Fraction | None, word: str | bool | None) -> str:
    return worded(word if figure is None else figure)


def restate(piece: Piece, stat: str, figure: Fraction | None, word: str | None) -> None:
    piece.stats = {name: each for name, each in piece.stats.items() if name != stat}
    piece.traits = {name: each for name, each in piece.traits.items() if name != stat}
    if figure is None:
        piece.traits[stat] = word or ""
    else:
        piece.stats[stat] = figure


class Attrition(Loss, frozen=True):
    """A house rule takes strength from a unit."""

    TYPE = "house.attrition"

    rule: str | None = None
    roll: int | None = None

    def deed(self) -> str:
        return _credited(self, f"lost {self.lost}")


class Reinforced(Gain, frozen=True):
    """A house rule adds to a unit's strength."""

    TYPE = "house.reinforced"

    rule: str | None = None
    roll: int | None = None

    def deed(self) -> str:
        return _credited(self, f"gained {self.gained}")


class StockChanged(StockEvent, frozen=True):
    """A house rule makes or uses up stock."""

    TYPE = "house.stock-changed"

    rule: str | None = None
    roll: int | None = None

    def deed(self) -> str:
        verb = "gained" if self.amount > 0 else "gave up"
        return _credited(self, f"{verb} {show(abs(self.amount))} {self.item}")

    def tell(self) -> str:
        return f"{self.holder} {self.deed()}"


class StatChanged(Event, frozen=True):
    """A house rule sets one of the stats, to a `figure` or else to a `word`."""

    TYPE = "house.stat-changed"

    holder: Account
    stat: str
    figure: Fraction | None
    word: str | None
    rule: str | None = None
    roll: int | None = None

    def apply(self, world: World) -> None:
        restate(world.piece(self.holder), self.stat, self.figure, self.word)

    def witnesses(self, world: World) -> Iterable[str]:
        return world.seats_with(world.piece(self.holder))

    def deed(self) -> str:
        return _credited(self, f"now had {self.stat} {_shown(self.figure, self.word)}")

    def tell(self) -> str:
        return f"{self.holder} {self.deed()}"


class Marked(Event, frozen=True):
    """A house rule gives a status, or takes it away."""

    TYPE = "house.marked"

    holder: Account
    status: str
    on: bool
    rule: str | None = None
    roll: int | None = None

    def apply(self, world: World) -> None:
        status = world.piece(self.holder).status
        (status.add if self.on else status.discard)(self.status)

    def witnesses(self, world: World) -> Iterable[str]:
        return world.seats_with(world.piece(self.holder))

    def deed(self) -> str:
        return _credited(self, f"{'became' if self.on else 'ceased to be'} {self.status}")

    def tell(self) -> str:
        return f"{self.holder} {self.deed()}"


class ValueChanged(PublicEvent, frozen=True):
    """One of the `values` becomes a `figure` or else a `word`."""

    TYPE = "house.value-changed"

    name: str
    figure: Fraction | None
    word: str | bool | None
    rule: str | None = None
    roll: int | None = None

    def apply(self, world: World) -> None:
        changed = (world.notes.get(ChangedValues) or ChangedValues()).values
        value = self.word if self.figure is None else self.figure
        world.notes.put(ChangedValues(changed | {self.name: stored(value)}))

    def tell(self) -> str:
        name = self.name.replace("_", " ")
        return _credited(self, f"The {name} is now {_shown(self.figure, self.word)}")


class Handed(Transferred, frozen=True):
    """A house rule moves stock from one holder to another."""

    TYPE = "house.transferred"

    rule: str | None = None
    roll: int | None = None

    def tell(self) -> str:
        return _credited(self, super().tell())


class HolderChanged(PlaceTaken, frozen=True):
    """A house rule gives a place to a side."""

    TYPE = "house.place-taken"

    rule: str | None = None
    roll: int | None = None

    def tell(self) -> str:
        return _credited(self, f"{self.place} passed to {self.side}")


class HolderLost(PlaceEvent, frozen=True):
    """A house rule leaves a place with no holder."""

    TYPE = "house.place-lost"

    rule: str | None = None
    roll: int | None = None

    def apply(self, world: World) -> None:
        world.places[self.place].holder = None

    def tell(self) -> str:
        return _credited(self, f"{self.place} is now held by nobody")


class Shifted(Placed, frozen=True):
    """A house rule puts a unit somewhere else."""

    TYPE = "house.moved"

    rule: str | None = None
    roll: int | None = None

    def deed(self) -> str:
        return _credited(self, f"went from {self.start} to {self.to}")


class Hurried(Moved, frozen=True):
    """A house rule brings a unit somewhere at an `hour` of the turn, as if it had marched."""

    TYPE = "house.marched"

    rule: str | None = None
    roll: int | None = None

    def apply(self, world: World) -> None:
        drop_course(world.units[self.unit])
        super().apply(world)

    def deed(self) -> str:
        return _credited(self, f"went from {self.start} to {self.to}")


class Raised(UnitAdded, frozen=True):
    """A house rule brings a new unit into play."""

    TYPE = "house.unit-added"

    rule: str | None = None
    roll: int | None = None

    def tell(self) -> str:
        return _credited(self, super().tell())


class Removed(Destroyed, frozen=True):
    """A house rule takes a unit out of play, with no loss counted."""

    TYPE = "house.unit-removed"

    rule: str | None = None
    roll: int | None = None

    def deed(self) -> str:
        return _credited(self, "left the campaign")


class MarkerChanged(MarkerSet, frozen=True):
    """A house rule puts a marker on the map, or takes one off."""

    TYPE = "house.marker-changed"

    rule: str | None = None
    roll: int | None = None

    def tell(self) -> str:
        return _credited(self, super().tell())


class RoadChanged(RoadSet, frozen=True):
    """A house rule opens or closes a road."""

    TYPE = "house.road-set"

    rule: str | None = None
    roll: int | None = None

    def tell(self) -> str:
        return _credited(self, super().tell())
