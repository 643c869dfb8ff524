"""`kinds`: what a scenario's own kinds of unit count as, and a warning where it does not say."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from campaign.kernel.rule import Rule
from campaign.kernel.state.scenario import UnitSpec
from campaign.rules.base.marching import Marching
from campaign.rules.land.depots.rule import Depots
from campaign.scenario.context import Context
from campaign.scenario.nodes import Node
from campaign.text.prose import listed

_FOOT = ("infantry", "militia", "guard", "grenadier", "levy", "archers", "retinue", "mercenary")
_TRAIN = ("artillery", "wagon", "supply", "fort")
"""These march as foot and do not desert, as anybody would expect."""
_USUAL_PACE = ("cavalry", *_FOOT, *_TRAIN)


def counted_as(context: Context, node: Node | None, units: list[UnitSpec]) -> list[UnitSpec]:
    """A unit is stored as the kind that it counts as, with its own kind among its tags."""
    pairs = context.pairs(node, "kind")
    kinds = {context.word(kind): context.word_of("kinds")(meant) for kind, meant in pairs}
    in_use = {unit.kind for unit in units}
    for key, value in pairs:
        kind = context.word(key)
        if kinds[kind] != kind and kinds.get(kinds[kind], kinds[kind]) != kinds[kind]:
            context.fault(value, f'"{kinds[kind]}" itself counts as "{kinds[kinds[kind]]}"')
        elif kind not in in_use:
            context.faults.warn(key.where, f'no unit is of the kind "{kind}"')

    def counted(unit: UnitSpec) -> UnitSpec:
        tags = tuple(dict.fromkeys((*unit.tags, unit.kind)))
        return structs.replace(unit, kind=kinds[unit.kind], tags=tags)

    return [counted(u) if kinds.get(u.kind, u.kind) != u.kind else u for u in units]


def warn_of_strange_kinds(
    context: Context, units: Iterable[UnitSpec], rules: Sequence[Rule]
) -> None:
    """Once for each kind of troops that the rules would treat otherwise than its name suggests."""
    ships = [rule.READS.kinds for rule in rules if rule.KEY == "sailing"]
    first_of_kind: dict[str, UnitSpec] = {}
    for unit in units:
        if not any(unit.kind in kinds or "speed" in unit.stats for kinds in ships):
            first_of_kind.setdefault(unit.kind, unit)
    for kind, unit in first_of_kind.items():
        if oddities := [said for rule in rules if (said := _oddity(rule, kind))]:
            usual = "infantry" if kind.lower() in _FOOT else "cavalry"
            context.faults.warn(
                context.nodes["units", unit.name].where,
                f'units of the kind "{kind}" {listed(oddities)}; if they should not, say what '
                f"they count as, such as kinds: {{{kind}: {usual}}}",
            )


def _oddity(rule: Rule, kind: str) -> str | None:
    if isinstance(rule, Marching):
        rates = rule.pace if rule.speed is None else rule.speed
        if isinstance(rates, dict) and kind not in rates and kind.lower() not in _USUAL_PACE:
            return "march as foot"
    if isinstance(rule, Depots) and kind not in rule.deserters:
        return None if kind.lower() in ("infantry", "cavalry", *_TRAIN) else "never desert"
    return None
