"""A stored scenario with other options for its rules, for a fork to be played under."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import structs

from campaign.errors import BadInput
from campaign.kernel.codec import plain
from campaign.kernel.state.scenario import Scenario
from campaign.rules.house.terms.values import KEY
from campaign.rules.registry import RULES
from campaign.scenario.amending import context_of
from campaign.scenario.nodes import Node, Pairs, Scalar, Where, from_data
from campaign.scenario.readers.yaml_text import read_yaml
from campaign.scenario.sections.house import HouseReading
from campaign.scenario.sections.rules import options_given
from campaign.text.names import Names, fold

_VALUES = "values"


def read_settings(settings: Iterable[str]) -> Pairs:
    """`depots.range=6`, where the value is YAML, as it would be in a scenario's `rules`."""
    rules: dict[str, Pairs] = {}
    for setting in settings:
        where = Where(f'"{setting[:60]}"')
        if not (match := re.fullmatch(r"([^.=]+)\.([^=]+)=(.+)", setting, re.DOTALL)):
            raise BadInput(
                f"{where}: write RULE.OPTION=VALUE, such as depots.range=6 or values.weather=rain"
            )
        rule, option, value = match.groups()
        options = rules.setdefault(fold(rule), Pairs(where, []))
        options.pairs.append((Scalar(where, option), read_yaml(value, where.source)))
    return Pairs(Where("options"), [(Scalar(it.where, rule), it) for rule, it in rules.items()])


def with_options(scenario: Scenario, changes: Node | Mapping[str, Any]) -> Scenario:
    """`changes` is written like a scenario's `rules`, with any `values` among them.

    What it leaves out stays as it was. No rule can be added or dropped, since each has a part in
    setting a campaign up.
    """
    node = from_data(changes, "rules") if isinstance(changes, Mapping) else changes
    context, rules = context_of(scenario), dict(scenario.rules)
    in_play = context.among(Names("rule in this campaign", [*rules, _VALUES]))
    for name, given in context.named(node, "rule"):
        if (key := in_play(name)) == _VALUES:
            own = rules.get(KEY, {})
            if changed_values := HouseReading(context.faults).changes(own.get(_VALUES, {}), given):
                rules[KEY] = own | {_VALUES: own[_VALUES] | changed_values}
        elif key == KEY:
            context.fault(name, 'set "values" here, or give the umpire\'s "change house rule"')
        elif key:
            for member, values in options_given(context, RULES[key], given):
                if values and not context.faults.found:
                    changed = structs.replace(member.stored(rules[member.KEY]), **values)
                    rules[member.KEY] = plain(changed)
    context.faults.stop_if_any()
    variant = structs.replace(scenario, rules=rules)
    for key in (key for key in rules if rules[key] != scenario.rules[key]):
        for objection in RULES[key].stored(rules[key]).objections(variant):
            context.fault(node, f"{key}: {objection.message}")
    context.faults.stop_if_any()
    return variant
