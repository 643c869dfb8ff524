"""`rules`: which are in play, and with what options."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaign.kernel.rule import Reads, Rule, hooks_of
from campaign.kernel.state.scenario import UnitSpec
from campaign.kernel.steps import SETTING_UP, Step
from campaign.rules.base.forces import Forces
from campaign.rules.registry import ALWAYS, RULES
from campaign.scenario.context import Context
from campaign.scenario.nodes import Node
from campaign.scenario.sections.kinds import warn_of_strange_kinds
from campaign.scenario.sections.options import keys_of, read_fields
from campaign.text.names import Names
from campaign.text.prose import listed

Listed = list[tuple[type[Rule], Node]]


def family(rule: type[Rule]) -> list[type[Rule]]:
    """A rule and all that it brings."""
    brought = (member for key in rule.BRINGS for member in family(RULES[key]))
    return list(dict.fromkeys([rule, *brought]))


def list_rules(context: Context, node: Node | None) -> Listed:
    """The rules are found first, since they say which words the other sections may use."""
    rule_key = context.among(Names("rule", RULES))
    found = [(rule_key(key), options) for key, options in context.named(node, "rule")]
    in_play = (member for key, _ in found if key for member in family(RULES[key]))
    meant = RULES | {key: member for member in in_play for key in member.STANDS_FOR}
    rules = [(meant[key], options) for key, options in found if key]
    reads = [member.READS for rule, _ in rules for member in family(rule)]
    context.learn_words(Reads(*(sum(words, ()) for words in zip(*reads, strict=True))))
    return rules


def read_rules(context: Context, rules: Listed, units: Sequence[UnitSpec] = ()) -> list[Rule]:
    """Each rule in play, in the order of the registry. There are none if any has a fault."""
    before = len(context.faults.found)
    options: dict[type[Rule], dict[str, Any]] = {rule: {} for rule in ALWAYS if keys_of(rule)}
    for rule, node in rules:
        context.nodes["rules", rule.KEY] = node
        if context.map.kind not in rule.MAPS:
            context.fault(node, f'"{rule.KEY}" needs a {listed(rule.MAPS, "or")} map')
            continue
        for member, values in options_given(context, rule, node):
            known = options.setdefault(member, {})
            for name in sorted(known.keys() & values.keys()):
                if known[name] != values[name]:
                    context.fault(node, f'"{name}" of "{member.KEY}" is set twice, differently')
            known |= values
    if len(context.faults.found) > before:
        return []
    _check_sequences(context, rules)
    if options[Forces].get("picket") is None:
        options[Forces]["picket"] = Forces.usual_picket(units)
    in_play = [rule(**options[rule]) for rule in RULES.values() if rule in options]
    warn_of_strange_kinds(context, units, in_play)
    return in_play


def options_given(
    context: Context, rule: type[Rule], node: Node
) -> Iterator[tuple[type[Rule], dict[str, Any]]]:
    owners = {key: member for member in reversed(family(rule)) for key in keys_of(member)}
    record = context.record(node, f'the rule "{rule.KEY}"', owners)
    for member in family(rule):
        keys = [key for key, owner in owners.items() if owner is member]
        # A rule's objections go by its own key, under whichever key its options were written.
        context.nodes.setdefault(("rules", member.KEY), node)
        context.nodes |= {("rules", member.KEY, key): at for key in keys if (at := record[key])}
        yield member, read_fields(context, record.only(keys), member)


def _check_sequences(context: Context, rules: Listed) -> None:
    leaders = {m.KEY: node for rule, node in rules for m in family(rule) if m.SEQUENCE}
    if len(leaders) > 1:
        context.fault(
            list(leaders.values())[-1],
            f"{listed(leaders)} cannot be combined: each has its own sequence of play",
        )


def check_steps(context: Context, rules: Listed) -> None:
    """Refuse a rule that acts in a step which the sequence of play lacks: it would do nothing."""
    leaders = (member for rule, _ in rules for member in family(rule) if member.SEQUENCE)
    if not (leader := next(leaders, None)) or not (sequence := leader.SEQUENCE):
        return
    played = {*sequence.opening, *sequence.closing, *SETTING_UP, Step.ARRIVALS, Step.ORDERS}
    for rule, node in rules:
        hooks = (hook for member in family(rule) for hook in hooks_of(member))
        needed = {step for kind, step, *_ in hooks if kind == "acts"} - played
        if steps := [step for step in Step if step in needed]:
            context.fault(
                node,
                f'"{rule.KEY}" cannot be combined with "{leader.KEY}", '
                f"whose turn has no step for {listed(steps, 'or')}",
            )
    context.faults.stop_if_any()
