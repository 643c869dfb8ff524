"""Checking house rules against the campaign that they are for."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from campaign.kernel.order import Order
from campaign.kernel.rule import Reads
from campaign.kernel.state.pieces import Piece
from campaign.kernel.state.scenario import UMPIRE, Described, GridMap, Scenario
from campaign.kernel.steps import Sequence
from campaign.maps.grids import grid_of
from campaign.rules.house import phrases
from campaign.rules.house.figures import FIGURES
from campaign.rules.house.language.data import loosely
from campaign.rules.house.language.scope import Mention, Problem, suggestion
from campaign.rules.house.program import Program
from campaign.rules.house.written import MOMENTS, HouseRule
from campaign.text.names import Names
from campaign.text.prose import listed

_NEAR_MISS = 78


class Setting(NamedTuple):
    scenario: Scenario
    pieces: Collection[Described | Piece]
    """Its units, places and sides, as they stand."""
    orders: Collection[type[Order]]
    """Those of the built-in rules in play."""
    reads: Reads
    sequence: Sequence


class Finding(NamedTuple):
    rule: str
    problem: Problem
    is_fault: bool = True

    def __str__(self) -> str:
        return f'house rule "{self.rule}": {self.problem.message}'


def review(programs: Collection[Program], setting: Setting) -> Iterator[Finding]:
    words = _Words(programs, setting)
    verbs = {order.VERB: "a built-in order" for order in setting.orders}
    outlines = {
        outline: f'the built-in order "{order.VERB}"'
        for order in setting.orders
        if not order.BY_UMPIRE
        for outline in phrases.outlines(order)
    }
    forbiddable = [order.VERB for order in setting.orders if not order.BY_UMPIRE]
    forbiddable += [program.rule.verb for program in programs if program.rule.order]
    for program in programs:
        rule = program.rule
        faults = [*program.problems, *_moment(rule, setting.sequence)]
        if rule.order and not phrases.complaint(rule.order):
            faults += _clashes(rule, verbs, outlines)
        if rule.forbid and rule.forbid not in forbiddable:
            message = f'no order "{rule.forbid[:60]}" in this campaign'
            faults.append(Problem(("forbid",), message + suggestion(rule.forbid, forbiddable)))
        yield from (Finding(rule.name, fault) for fault in dict.fromkeys(faults))
        doubts = [*program.scope.unread.values(), *_unasked(rule, setting.scenario.rules)]
        yield from (Finding(rule.name, doubt, is_fault=False) for doubt in doubts if not faults)
        for mention in {(it.sort, it.word): it for it in reversed(program.scope.mentions)}.values():
            if complaint := words.complaint(mention):
                problem = Problem(mention.path, complaint, mention.line)
                yield Finding(rule.name, problem, is_fault=mention.sort in ("side", "date"))


def _moment(rule: HouseRule, sequence: Sequence) -> Iterator[Problem]:
    had = [name for name, step in MOMENTS.items() if step in sequence.opening + sequence.closing]
    if rule.at in MOMENTS and rule.at not in had:
        message = f'a turn of this game has no moment "{rule.at}"; write {listed(had, "or")}'
        yield Problem(("at",), message)


def _clashes(
    rule: HouseRule, verbs: dict[str, str], outlines: dict[tuple[str, ...], str]
) -> Iterator[Problem]:
    own = f'the house rule "{rule.name}"'
    for outline in phrases.outlines(phrases.order_of(rule)):
        if (other := outlines.setdefault(outline, own)) != own:
            yield Problem(("order",), f"this phrase clashes with {other}; use other words")
            return
    if (other := verbs.setdefault(rule.verb, own)) != own:
        cure = "use other words" if rule.secret else "give the rule another name"
        yield Problem(("order",), f'the order\'s name "{rule.verb}" clashes with {other}; {cure}')


def _unasked(rule: HouseRule, options: Mapping[str, Mapping[str, Any]]) -> Iterator[Problem]:
    if rule.modify not in FIGURES or not options:
        return
    by_the_mile = bool(options.get("marching", {}).get("speed"))
    if (needed := FIGURES[rule.modify].asked_by) not in options:
        yield Problem(("modify",), f'nothing goes by "{rule.modify}" without the rule "{needed}"')
    elif rule.modify == ("pace" if by_the_mile else "speed"):
        other = "speed" if by_the_mile else "pace"
        yield Problem(("modify",), f'marches in this campaign go by "{other}"; modify that')


class _Words:
    """What the scenario, the built-in rules and the house rules themselves give a meaning."""

    def __init__(self, programs: Iterable[Program], setting: Setting) -> None:
        scenario, pieces, reads = setting.scenario, setting.pieces, setting.reads
        self._scenario = scenario
        units = [piece for piece in pieces if hasattr(piece, "kind")]
        known = {
            "stock": [*reads.stock, *(word for it in pieces for word in it.stock)],
            "stats": [*reads.stats, *(word for it in pieces for word in (*it.stats, *it.traits))],
            "tag": [word for it in pieces for word in it.tags],
            "status": [*reads.status, *(word for it in pieces for word in it.status)],
            "kind": [getattr(unit, "kind", "") for unit in units],
            "unit": [unit.name for unit in units],
            "place": [place.name for place in scenario.map.places],
            "side": [side.name for side in scenario.sides],
            "terrain": [it.traits.get("terrain", "") for it in pieces],
        }
        if isinstance(scenario.map, GridMap):
            known["terrain"] += ["clear", *scenario.map.legend.values()]
        known["whom"] = [UMPIRE, *(it.name for it in (*pieces, *scenario.seats))]
        for mention in (it for program in programs for it in program.scope.mentions):
            if mention.is_written:
                known[mention.sort].append(mention.word)
        self._known = {sort: {loosely(w): w for w in words} for sort, words in known.items()}
        self._names = {sort: Names(sort, words.values()) for sort, words in self._known.items()}

    def complaint(self, mention: Mention) -> str | None:
        sort, word, spec = mention.sort, mention.word, self._scenario.map
        if sort == "date":
            cure = "give the calendar a start, such as calendar: {start: 1812-06-24}"
            return None if self._scenario.calendar.start else f'there is no "{word}" yet; {cure}'
        is_cell = (
            sort in ("place", "whom") and isinstance(spec, GridMap) and grid_of(spec).could_be(word)
        )
        if not word or is_cell or loosely(word) in self._known[sort]:
            return None
        if sort in ("unit", "place", "side"):
            return self._names[sort].complaint(word)
        if sort == "whom":
            return f'there is no "{word[:60]}" to tell; write it as tell(whom, text)'
        closest = self._names[sort].closest(word, _NEAR_MISS)
        hint = f'; did you mean "{closest}"?' if closest else ""
        if sort in ("tag", "kind", "terrain", "status"):
            # Built-in rules give statuses that they do not declare.
            return f'nothing has the {sort} "{word}"{hint}' if hint or sort != "status" else None
        other = "stats" if sort == "stock" else "stock"
        if loosely(word) in self._known[other]:
            hint = f"; did you mean {other}.{word}?"
        return f"{sort}.{word} is read, but never written or given, so it is always 0{hint}"
