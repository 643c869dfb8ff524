"""The rules of one campaign, with their hooks sorted by what sets them off."""

from collections.abc import Callable, Iterable
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Any

from campaign.kernel.codec import plain
from campaign.kernel.order import Order
from campaign.kernel.rule import THE_REST, Hook, Rule, hooks_of
from campaign.kernel.steps import SEQUENCES

KERNEL, KERNEL_VERSION = "kernel", 2
"""Raise it with any change to the turn, the dice or the order language that alters the events,
and when a rule drops a hook or moves one to another step."""

Wrapper = Callable[[Rule, Hook], Callable[..., Any]]


def orders_of(rule: type[Rule]) -> list[type[Order]]:
    return _orders(trigger for kind, trigger, *_ in hooks_of(rule) if kind == "obeys")


def _orders(triggers: Iterable[object]) -> list[type[Order]]:
    return [it for it in dict.fromkeys(triggers) if isinstance(it, type) and issubclass(it, Order)]


def in_order(listed: Iterable[type[Rule]]) -> dict[str, type[Rule]]:
    """By key, as `AFTER` and `BEFORE` demand. Where they leave a choice, as listed."""
    rules, sorter = {rule.KEY: rule for rule in listed}, TopologicalSorter[str]()
    rest = [key for key, rule in rules.items() if THE_REST not in rule.AFTER]
    for key, rule in rules.items():
        if unknown := {*rule.AFTER, *rule.BEFORE} - {THE_REST, *rules}:
            raise TypeError(f"{key} is to come before or after {unknown.pop()}, which is no rule")
        sorter.add(key, *(k for it in rule.AFTER for k in (rest if it == THE_REST else [it])))
        for later in rule.BEFORE:
            sorter.add(later, key)
    sorter.prepare()
    ordered, ready = {}, set[str]()
    while sorter.is_active():
        ready.update(sorter.get_ready())
        key = next(key for key in rules if key in ready)
        ready.remove(key)
        sorter.done(key)
        ordered[key] = rules[key]
    return ordered


class Hooks(dict[object, list[Callable[..., Any]]]):
    """Those of one kind, by what sets them off. A class sets off the hooks of its bases too."""

    def __init__(self, hooks: Iterable[Hook], kind: str) -> None:
        self._all = [hook for hook in hooks if hook.kind == kind]

    def __missing__(self, trigger: object) -> list[Callable[..., Any]]:
        matches = trigger.__mro__ if isinstance(trigger, type) else (trigger,)
        found = self[trigger] = [hook.run for hook in self._all if hook.trigger in matches]
        return found


class Rulebook:
    def __init__(
        self,
        rules: Iterable[Rule],
        map_kind: str,
        wrap: Wrapper = lambda rule, hook: hook.run,
        secret: Iterable[Hook] = (),
    ) -> None:
        self.rules = tuple(rules)
        self._map_kind, self._wrap = map_kind, wrap
        wrapped = (it._replace(run=wrap(rule, it)) for rule in self.rules for it in rule.hooks())
        hooks = sorted([*wrapped, *secret], key=lambda hook: not hook.first)
        self._secret = [hook for hook in hooks if hook.secret]
        self.acts, self.reacts = Hooks(hooks, "acts"), Hooks(hooks, "reacts")
        self.checks, self.obeys = Hooks(hooks, "checks"), Hooks(hooks, "obeys")
        self.answers, self.advises = Hooks(hooks, "answers"), Hooks(hooks, "advises")[None]
        self.settled: dict[object, Any] = {}
        """The answers that `Turn.ask_once` has had."""
        self.fogged = any(rule.HIDES for rule in self.rules)
        self.dice = {why: sides for rule in self.rules for why, sides in rule.rolls().items()}
        self.orders = tuple(_orders(hook.trigger for hook in hooks if hook.kind == "obeys"))
        whole = next((rule.SEQUENCE for rule in self.rules if rule.SEQUENCE), SEQUENCES[map_kind])
        skipped = {step for rule in self.rules for step in rule.SKIPS}
        self.sequence = whole._replace(closing=tuple(s for s in whole.closing if s not in skipped))

    @cached_property
    def versions(self) -> dict[str, int]:
        return {KERNEL: KERNEL_VERSION} | {rule.KEY: rule.VERSION for rule in self.rules}

    @cached_property
    def public(self) -> "Rulebook":
        """The rules as seats know them."""
        known = tuple(rule.as_seats_know_it() for rule in self.rules)
        if known == self.rules:
            return self
        return Rulebook(known, self._map_kind, self._wrap, self._secret)

    @cached_property
    def options(self) -> dict[str, dict[str, Any]]:
        """Of each rule, as a scenario stores them."""
        return {rule.KEY: plain(rule) for rule in self.rules}

    def with_options(self, key: str, options: dict[str, Any]) -> "Rulebook":
        rules = (rule.stored(options) if key == rule.KEY else rule for rule in self.rules)
        return Rulebook(rules, self._map_kind, self._wrap)

    def with_hooks(self, wrap: Wrapper) -> "Rulebook":
        """The same rules, with what `wrap` gives in place of each hook."""
        return Rulebook(self.rules, self._map_kind, wrap)
