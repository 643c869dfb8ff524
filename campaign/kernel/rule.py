"""What a rule is: a frozen value of its options, with hooks that say what it does."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct

from campaign.kernel.codec import convert
from campaign.kernel.events import Event, Events
from campaign.kernel.introspection import fields_of
from campaign.kernel.order import Order
from campaign.kernel.state.scenario import Scenario
from campaign.kernel.steps import Sequence, Step

if TYPE_CHECKING:
    from campaign.kernel.turn import Turn

T = TypeVar("T")

THE_REST = "*"
"""In `AFTER`: every rule that does not say the same."""


class Reads(NamedTuple):
    """The words of a scenario that a rule goes by. The loader warns of near misses."""

    kinds: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    stock: tuple[str, ...] = ()
    status: tuple[str, ...] = ()


class Objection(NamedTuple):
    """Why a rule cannot be played in a scenario."""

    path: tuple[str, ...]
    """The keys that lead to the trouble in the file: `("units", "Mikasa", "stock")`."""
    message: str


class Hook(NamedTuple):
    kind: str
    """The name of its decorator: `acts`, `reacts`, ..."""
    trigger: object
    run: Callable[..., Any]
    first: bool = False
    secret: bool = False
    """Whether it still binds the seats, from whom its rule is kept."""


class Rule(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """The fields are its options. Its docstring is its entry in `sutler rules` and in the docs.

    An option is written and stored under one name. A field that is renamed keeps the old one, by
    `field(name=...)`.
    """

    KEY: ClassVar[str]
    VERSION: ClassVar[int] = 1
    """Raise it with any change that would make the rule yield different events."""
    MAPS: ClassVar[tuple[str, ...]] = ("network", "hex", "square", "table")
    BRINGS: ClassVar[tuple[str, ...]] = ()
    """Rules that come with this one. Their options may be written among its own."""
    AFTER: ClassVar[tuple[str, ...]] = ()
    """Rules whose hooks must run before its own, where they are in play."""
    BEFORE: ClassVar[tuple[str, ...]] = ()
    """Rules whose hooks must run after its own."""
    PUBLIC: ClassVar[str] = ""
    """The options that every seat may know, parted by spaces. To a seat, others are defaults."""
    STORED_WITHOUT: ClassVar[Mapping[str, Any]] = {}
    """For a new option: the value that it has in campaigns that were stored before it was added."""
    STANDS_FOR: ClassVar[tuple[str, ...]] = ()
    """Rules whose place this one takes, with their options, if they are listed beside it."""
    DICE: ClassVar[Mapping[str, int]] = {}
    """The purpose of each roll that it makes, with the sides of the die."""
    READS: ClassVar[Reads] = Reads()
    SKIPS: ClassVar[tuple[Step, ...]] = ()
    """Steps that are left out of a closed turn."""
    HIDES: ClassVar[bool] = False
    """Whether a seat knows only what it has witnessed."""
    SEQUENCE: ClassVar[Sequence | None] = None
    """A sequence of play to use in place of the map's."""

    def objections(self, scenario: Scenario) -> Iterator[Objection]:
        """What a scenario must mend before this rule can be played in it."""
        return iter(())

    def warnings(self, scenario: Scenario) -> Iterator[Objection]:
        """What can be played, but is likely not what the scenario's author meant."""
        return iter(())

    def hooks(self) -> Iterator[Hook]:
        """A rule whose hooks depend on its options adds them here."""
        for kind, trigger, name, first in hooks_of(type(self)):
            yield Hook(kind, trigger, getattr(self, name), first)

    def rolls(self) -> Mapping[str, int]:
        """`DICE`, and any rolls that depend on its options."""
        return self.DICE

    def as_seats_know_it(self) -> Self:
        public, options = self.PUBLIC.split(), fields_of(type(self)).values()
        return type(self)(**{it.name: getattr(self, it.name) for it in options if it.key in public})

    @classmethod
    def stored(cls, options: Mapping[str, Any]) -> Self:
        """The rule with the options that a campaign has stored, in this release or an earlier."""
        return convert({**cls.STORED_WITHOUT, **cls.upcast(dict(options))}, cls)

    @classmethod
    def upcast(cls, options: dict[str, Any]) -> dict[str, Any]:
        """Bring stored options up to date, where one has been dropped or has changed its form."""
        return options


@cache
def hooks_of(rule: type[Rule]) -> tuple[tuple[str, object, str, bool], ...]:
    """The kind, trigger, method name and `first` of each hook, in the order of the rule's file."""
    return tuple(
        (kind, trigger, name, first)
        for owner in reversed(rule.__mro__)
        for name, member in vars(owner).items()
        for kind, trigger, first in getattr(member, "hooks", ())
    )


class _Reasoned(Struct, kw_only=True):
    reasons: list[str] = []


class Question(_Reasoned, Generic[T]):
    """One rule asks, with the answer that holds unless another rule knows better."""

    answer: T

    def amend(self, answer: T, reason: str = "") -> None:
        self.answer = answer
        if reason:
            self.reasons.append(reason)


R = TypeVar("R", bound=Rule)
E = TypeVar("E", bound=Event)
D = TypeVar("D", bound=Order)
Q = TypeVar("Q", bound=Question[Any])
F = TypeVar("F")

Acting = Callable[[R, "Turn"], Events]
Handling = Callable[[R, "Turn", T], Events]
Weighing = Callable[[R, "Turn", T], None]
Advising = Callable[[R, "Turn", Random], Iterator[Order]]


def _hook(kind: str, *triggers: object, first: bool = False) -> Callable[[F], F]:
    def mark(method: F) -> F:
        vars(method).setdefault("hooks", []).extend((kind, each, first) for each in triggers)
        return method

    return mark


def acts(step: Step) -> Callable[[Acting[R]], Acting[R]]:
    """Run in a step of the turn. Within a step, rules act in the order of `RULES`."""
    return _hook("acts", step)


def reacts(event: type[E]) -> Callable[[Handling[R, E]], Handling[R, E]]:
    """Run just after an event of this class, or of a subclass, has been applied."""
    return _hook("reacts", event)


def answers(
    question: type[Q], *, first: bool = False
) -> Callable[[Weighing[R, Q]], Weighing[R, Q]]:
    """Amend the answer to a question. This must not roll.

    A hook that gives the figure itself goes `first`, or it would wipe out the others' changes.
    """
    return _hook("answers", question, first=first)


def checks(order: type[D]) -> Callable[[Weighing[R, D]], Weighing[R, D]]:
    """Raise `Refusal`, or call `turn.warn`. The world here holds only what the writer knows."""
    return _hook("checks", order)


def obeys(*orders: type[D]) -> Callable[[Handling[R, D]], Handling[R, D]]:
    """Carry out an order that passed its checks, as far as the true world allows.

    Written orders are also rehearsed in the writer's own world, so that a later line is checked
    against the earlier ones. Leave their dice to a step: a rehearsal's dice mean nothing.
    """
    return _hook("obeys", *orders)


def advises(method: Advising[R]) -> Advising[R]:
    """Suggest orders to a bot at the seat `turn.author`, from what that seat knows."""
    mark: Callable[[Advising[R]], Advising[R]] = _hook("advises", None)
    return mark(method)
