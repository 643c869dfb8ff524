"""Guns, rounds and armour in a sea fight."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from campaign.kernel.events import Events, UnitEvent
from campaign.kernel.fields import Amount, Percent, Positive, Word, means
from campaign.kernel.rule import Objection, Reads, Rule, acts, answers, reacts
from campaign.kernel.state.pieces import Unit
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.state.world import World
from campaign.kernel.steps import Step
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.fighting import BattleResolved, InAction, Weight
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.base.terms.reporting import Remarks
from campaign.rules.naval.terms.magazines import (
    ROUNDS,
    Guns,
    fire,
    magazine,
    rounds_for,
    rounds_held,
)
from campaign.rules.naval.terms.ships import COAL, FULL, is_ship, is_warship, ships
from campaign.text.names import fold
from campaign.text.prose import listed

RIDING_HIGH = "riding-high"
_GUNS = ("A", "B", "C", "D")


class Trimmed(UnitEvent, frozen=True):
    """A ship begins or ceases to ride high as her coal runs low."""

    TYPE = "ship.trimmed"

    high: bool

    def apply(self, world: World) -> None:
        status = world.units[self.unit].status
        (status.add if self.high else status.discard)(RIDING_HIGH)

    def deed(self) -> str:
        if self.high:
            return "began to ride high with so little coal, baring the waterline"
        return "settled to the proper waterline"


class Gunnery(Rule, frozen=True):
    """Sea fights spend rounds and respect armour, and a ship that is short of coal rides high.

    A ship's `stats.gun` is the heaviest of the `guns` that she carries, and by default the first.
    Her rounds are stock such as `A-rounds`, or plain `rounds` for that gun. Her `stats.armour` is
    one of the `grades`, and by default the last. With three quarters or more of her coal gone she
    is `riding-high`, and her armour is one grade lower until she has coaled above that.

    House: the first gun pierces every grade, the second all but the first, and so on. In an
    automatic battle a warship counts in full against ships that her heaviest rounds pierce, and
    `glancing` against the rest. With less than a `salvo` she counts that share, but never less than
    `dry`. Every battle costs her a salvo, at the table too, where the umpire may `set` the true
    figure afterwards.

    **Example.** A cruiser of strength 12 with B guns meets a battleship with A armour, and counts
    for 6. If the battleship has 25% of her coal, her armour is B, and the cruiser counts for 12.
    """

    KEY = "gunnery"
    VERSION = 2
    MAPS = ("network",)
    BRINGS = ("sailing",)
    READS = Reads(
        traits=("gun", "armour"),
        stock=(ROUNDS, *map(rounds_for, _GUNS), COAL),
        status=(RIDING_HIGH,),
    )
    AFTER = ("sea-fights",)
    PUBLIC = "guns grades riding-high salvo glancing dry"

    guns: Annotated[tuple[Word, ...], means("The sizes of gun, heaviest first.")] = _GUNS
    grades: Annotated[tuple[Word, ...], means("The grades of armour, best first.")] = tuple(
        "ABCDEF"
    )
    riding_high: Annotated[Percent, means("The coal at or below which she rides high.")] = 25
    salvo: Annotated[Positive, means("Rounds that a ship fires in a battle.", house=True)] = 10
    glancing: Annotated[
        Amount, means("What she counts for against armour too thick for her.", house=True)
    ] = Fraction(1, 2)
    dry: Annotated[Amount, means("What she counts for with no rounds.", house=True)] = Fraction(
        1, 4
    )

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        for option, trait, words in (("guns", "gun", self.guns), ("grades", "armour", self.grades)):
            if not words or len(set(words)) < len(words):
                message = f'"{option}" must list at least one word, and none twice'
                yield Objection(("rules", self.KEY, option), message)
                continue
            known = set(map(fold, words))
            for unit in scenario.units:
                if trait in unit.traits and fold(unit.traits[trait]) not in known:
                    message = f"the {trait} of {unit.name} must be {listed(words, 'or')}"
                    yield Objection(("units", unit.name, "stats", trait), message)

    @acts(Step.SURVEY)
    def trim(self, turn: Turn) -> Events:
        for ship in ships(turn.world):
            high = ship.stock.get(COAL, FULL) <= self.riding_high
            if COAL in ship.stock and high != (RIDING_HIGH in ship.status):
                yield Trimmed(ship.name, high)

    @answers(Guns)
    def guns_carried(self, turn: Turn, question: Guns) -> None:
        if (ship := question.ship) is None:
            question.amend([*self.guns])
        elif is_warship(ship):
            question.amend([*self.guns[_rank(ship.traits.get("gun", ""), self.guns) :]])

    @answers(Weight)
    def weigh_her_fire(self, turn: Turn, question: Weight) -> None:
        ship, targets = question.unit, [foe for foe in question.enemies if is_ship(foe)]
        if not (is_warship(ship) and targets):
            return
        share = min(rounds_held(turn, ship) / self.salvo, Fraction(1))
        is_short = share < 1
        if share:
            gun = self.guns.index(magazine(turn, ship)[0][1])
            hit = sum(
                t.strength * (1 if self._armour(t) >= gun else self.glancing) for t in targets
            )
            share *= Fraction(hit, strength_of(targets))
        if share < 1:
            why = "short of rounds" if is_short else "guns too light for the armour"
            question.amend(question.answer * max(share, self.dry), why)

    @reacts(BattleResolved)
    def spend_rounds(self, turn: Turn, battle: BattleResolved) -> Events:
        # At the table the losses come first, so a ship that fought may have sunk or left by now.
        for ship in turn.world.in_play():
            if ship.notes.get(InAction) == InAction(turn.world.turn, battle.at):
                yield from fire(turn, ship, Fraction(self.salvo))

    @answers(Remarks)
    def tell_armour(self, turn: Turn, question: Remarks) -> None:
        ship = question.unit
        if "armour" in ship.traits:
            question.answer.append(f"armour {self.grades[self._armour(ship)]}")
        if is_warship(ship) and not magazine(turn, ship):
            question.answer.append("no rounds")

    def _armour(self, ship: Unit) -> int:
        worst = len(self.grades) - 1
        built = _rank(ship.traits.get("armour", ""), self.grades)
        return worst if built is None else min(built + (RIDING_HIGH in ship.status), worst)


def _rank(word: str, words: tuple[str, ...]) -> int | None:
    return next((rank for rank, each in enumerate(words) if fold(each) == fold(word)), None)
