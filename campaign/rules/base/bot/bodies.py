"""The pieces that a bot plans with: single units, and groups that must not be split."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from campaign.kernel.state.pieces import Unit
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.ground import strength_of
from campaign.rules.land.terms.rations import Carries, Eats


class Body:
    """Units that are given one task. It stands where its strongest unit, the leader, stands."""

    def __init__(self, members: list[Unit], *, is_bound: bool) -> None:
        self.is_bound = is_bound
        """Whether it is a group that must not be split, which would take back any detachment."""
        self.leader = max(members, key=lambda unit: unit.strength)
        self.name, self.at = self.leader.name, self.leader.at
        self.units = [unit for unit in members if unit.at == self.at]
        self.strays = [unit for unit in members if unit.at != self.at]
        self.strength = strength_of(self.units)


def bodies_of(units: list[Unit], bound: set[str]) -> list[Body]:
    """One for each of the groups that are bound, and one for each other unit."""
    members = defaultdict(list)
    for unit in units:
        members[(unit.group,) if unit.group in bound else unit.name].append(unit)
    return [Body(each, is_bound=each[0].group in bound) for each in members.values()]


def units_of(bodies: Iterable[Body]) -> list[Unit]:
    return [unit for body in bodies for unit in body.units]


def bound_groups(turn: Turn, units: list[Unit]) -> set[str]:
    """Those that share supplies: all if a house rule says so, or else those with a train."""
    options = turn.rules.options
    house_rules = options.get("house-rules", {}).get("rules", ())
    if any(rule.get("for") == "groups" and "stock" in rule.get("do", "") for rule in house_rules):
        return {unit.group for unit in units if unit.group}
    if "rations" in options:
        return {unit.group for unit in units if unit.group and _needs_a_train(turn, unit)}
    return set()


def _needs_a_train(turn: Turn, unit: Unit) -> bool:
    """Whether it cannot carry its own food for two turns."""
    need = 2 * turn.world.scenario.calendar.days * turn.ask(Eats(Fraction(0), unit)).answer
    return turn.ask(Carries(Fraction(0), unit)).answer < need
