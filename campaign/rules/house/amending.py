"""The umpire's phrases that add, change and drop house rules and values in a running campaign."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from campaign.errors import BadInput, Refusal
from campaign.kernel.codec import plain
from campaign.kernel.events import Event
from campaign.kernel.fields import Text
from campaign.kernel.lifecycle.events import OptionsSet
from campaign.kernel.rule import Reads
from campaign.kernel.rulebook import orders_of
from campaign.kernel.turn import Turn
from campaign.rules.base.terms.corrected import Correction
from campaign.rules.house.language.limits import MOST_RULES
from campaign.rules.house.program import compiled, kinds_of
from campaign.rules.house.review import Setting, review
from campaign.rules.house.terms.changes import ValueChanged
from campaign.rules.house.terms.values import KEY, is_single, value_from
from campaign.rules.house.written import HouseRule
from campaign.scenario.amending import charge_for_new_rules
from campaign.scenario.sections.house import read_rule_text, read_value_text
from campaign.text.names import LONGEST_NAME, Names, unquoted

Values = dict[str, str]
Rules = tuple[HouseRule, ...]


class Amendment(Correction, frozen=True):
    """It has one blank, since the colons and words of a rule would let two be cut anywhere."""

    text: Text

    def parts(self, separator: str, form: str) -> tuple[str, str]:
        """The name, and what follows it."""
        if not (found := re.fullmatch(rf'(".+?"|.+?)(?:{separator})(.+)', self.text, re.I)):
            raise Refusal(f"write it as {form}")
        return " ".join(unquoted(found[1].strip()).split())[:LONGEST_NAME], found[2].strip()


class AddRule(Amendment, frozen=True):
    """Add a house rule after the others: its name, a colon, and its keys on the same line."""

    VERB = "add-house-rule"
    PHRASES = ("add [the] house rule {text}",)


class ChangeRule(Amendment, frozen=True):
    """Replace some keys of a house rule: `Frost: {roll: 2d6}`. An empty key is removed."""

    VERB = "change-house-rule"
    PHRASES = ("change [the] house rule {text}", "amend [the] house rule {text}")


class DropRule(Amendment, frozen=True):
    """Take a house rule out of the campaign."""

    VERB = "drop-house-rule"
    PHRASES = ("drop [the] house rule {text}", "remove [the] house rule {text}")


class SetValue(Amendment, frozen=True):
    """Add or change one of the `values`: `weather to rain`. It may be a list or a table."""

    VERB = "set-value"
    PHRASES = ("set [the] value {text}", "add [the] value {text}")


class DropValue(Amendment, frozen=True):
    """Take away one of the `values` that no house rule uses."""

    VERB = "drop-value"
    PHRASES = ("drop [the] value {text}", "remove [the] value {text}")


KINDS = (AddRule, ChangeRule, DropRule, SetValue, DropValue)


class Amended(NamedTuple):
    events: list[Event]
    warnings: list[str]


def charge(turn: Turn, values: Values, order: Amendment) -> None:
    new = values
    if isinstance(order, SetValue | DropValue):
        with suppress(BadInput):
            new = _with_value(values, order)[1]
    charge_for_new_rules(turn, order.text, compiles_all=kinds_of(new) != kinds_of(values))


def amend(turn: Turn, values: Values, rules: Rules, order: Amendment) -> Amended:
    """It is refused unless all of the house rules would be sound afterwards."""
    try:
        if isinstance(order, SetValue | DropValue):
            name, new_values = _with_value(values, order)
            events = list(_value_events(name, values, new_values, rules))
            warnings = _reviewed(turn, new_values, rules, "")
            if name not in values and (like := Names("value", values).closest(name)):
                warnings.append(f'this makes a new value, "{name}"; did you mean "{like}"?')
            return Amended(events, warnings)
        name, new_rules = _with_rule(rules, order)
    except BadInput as error:
        raise Refusal("; ".join(str(error).splitlines())) from None
    touched = [rule for rule in (*rules, *new_rules) if rule.name == name]
    what = "a secret house rule" if any(it.secret for it in touched) else f'the house rule "{name}"'
    verb = {AddRule: "added", ChangeRule: "changed", DropRule: "dropped"}[type(order)]
    about = "" if verb == "dropped" or "secret" in what else touched[-1].about.removesuffix(".")
    told = _options_set(values, new_rules, f"{verb} {what}{about and ': '}{about}")
    return Amended([told], _reviewed(turn, values, new_rules, name))


def _with_rule(rules: Rules, order: Amendment) -> tuple[str, Rules]:
    names = Names("house rule", (rule.name for rule in rules))
    if isinstance(order, DropRule):
        name = _named(names, order.text)
        return name, tuple(rule for rule in rules if rule.name != name)
    name, keys = order.parts(":", "NAME: {KEY: ..., KEY: ...}")
    if isinstance(order, ChangeRule):
        name = _named(names, name)
        return name, tuple(read_rule_text(it, keys) if it.name == name else it for it in rules)
    if taken := names.find(name):
        raise Refusal(f'there is already a house rule "{taken}"; change it, or drop it first')
    if len(rules) >= MOST_RULES:
        raise Refusal(f"the campaign is at the limit of {MOST_RULES} house rules")
    return name, (*rules, read_rule_text(HouseRule(name), keys))


def _with_value(values: Values, order: SetValue | DropValue) -> tuple[str, Values]:
    names = Names("value", values)
    if isinstance(order, DropValue):
        name = _named(names, order.text.replace(" ", "_"))
        return name, {other: text for other, text in values.items() if other != name}
    name, text = order.parts(" to |:|=", "NAME to VALUE")
    name = names.find(name) or names.find(name.replace(" ", "_")) or name
    return name, values | {name: read_value_text(name, text)}


def _named(names: Names, text: str) -> str:
    return names.find(text) or names.need(text.removesuffix("."), Refusal)


def _value_events(name: str, old: Values, new: Values, rules: Rules) -> Iterator[Event]:
    if name not in new:
        yield _options_set(new, rules, f'dropped the value "{name}"')
        return
    value = value_from(new[name])
    if not (name in old and is_single(value) and is_single(value_from(old[name]))):
        yield _options_set(new, rules, f'set the value "{name}" to {new[name][:500]}')
    if is_single(value):
        is_word = isinstance(value, str | bool)
        yield ValueChanged(name, None if is_word else Fraction(value), value if is_word else None)


def _options_set(values: Values, rules: Rules, change: str) -> OptionsSet:
    return OptionsSet(KEY, {"values": values, "rules": plain(rules)}, change)


def _reviewed(turn: Turn, values: Values, rules: Rules, amended: str) -> list[str]:
    built_in = [rule for rule in turn.rules.rules if rule.KEY != KEY]
    setting = Setting(
        turn.world.scenario,
        turn.world.pieces,
        [order for rule in built_in for order in orders_of(type(rule))],
        Reads(*(sum(words, ()) for words in zip(*(it.READS for it in built_in), strict=True))),
        turn.rules.sequence,
    )
    findings = list(review(compiled(rules, values), setting))
    if faults := [str(finding) for finding in findings if finding.is_fault]:
        raise Refusal(f"that would leave a fault in {'; '.join(faults)}")
    return [finding.problem.message for finding in findings if finding.rule == amended]
