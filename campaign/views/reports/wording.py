"""The phrases of a report that its text and its page share."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from campaign.kernel.state.scenario import UMPIRE
from campaign.text.numbers import show
from campaign.text.prose import counted, listed
from campaign.views.reports.model import (
    Arrival,
    Briefing,
    Comment,
    Report,
    Seen,
    SideReturn,
    UnitReturn,
)

_MOST_IDS_ON_A_LINE = 6


class Camp(NamedTuple):
    """The units in one place. What is true of them all is said once, in the heading."""

    heading: str
    rows: list[tuple[UnitReturn, str]]


def heading(report: Report) -> str:
    turn = f"turn {report.turn}" if report.turn else "the opening position"
    return f"{report.title}: {turn}" + (f", {report.dates}" if report.dates else "")


def addressee(report: Report) -> str:
    return "the umpire" if report.seat == UMPIRE else report.seat


def story(report: Report) -> list[str]:
    """The news, without what the head of the report has given."""
    given = {*report.decisions, *report.messages}
    news = [line for line in report.news if line not in given]
    return news or (["All was quiet."] if report.turn and report.receipt else [])


def opening_lists(report: Report) -> dict[str, list[str]]:
    """By title. What needs a decision comes first."""
    return {
        "To decide": report.decisions,
        "Refused orders": _comments(report, report.refused),
        "Warnings": _comments(report, report.warnings),
        "Messages": report.messages,
    }


def closing_lists(report: Report) -> dict[str, list[str]]:
    return {"Sightings": _sightings(report), "Other dice": report.dice, "The map": report.roads}


def figures(stats: dict[str, float | str]) -> list[str]:
    return [
        f"{name} {it if isinstance(it, str) else show(Fraction(it))}" for name, it in stats.items()
    ]


def battle_plan(battle: Briefing) -> list[str]:
    attack = f"The attack is by {listed(battle.attackers)}." if battle.attackers else ""
    ground = [f"The ground: {', '.join(battle.ground)}."] if battle.ground else []
    facing = [f"Facing you: {'; '.join(battle.facing)}."] if battle.facing else []
    arrivals = map(_arrival, battle.arrivals)
    return [attack or "Neither side has the defence.", *ground, *arrivals, *facing]


def _arrival(arrival: Arrival) -> str:
    way = f"from {arrival.road}" if arrival.road else "on the field at the start"
    who = f": {listed(arrival.units)}" if arrival.units else ""
    return f"{', '.join(filter(None, [arrival.side, way, arrival.when]))}{who}."


def _condition(each: UnitReturn | SideReturn) -> list[str]:
    """Status, stock and the rules' remarks. A status that a remark spells out is not repeated."""
    said = each.remarks if isinstance(each, UnitReturn) else each.notices
    statuses = (status.replace("-", " ") for status in each.status)
    unsaid = [status for status in statuses if not any(words.startswith(status) for words in said)]
    return unsaid + figures({**each.stock}) + said


_LOST = {
    "attrition": "to attrition",
    "casualties": "fallen",
    "hit": "fallen",
    "steps-lost": "fallen",
}
"""Any other kind of loss, such as `deserted`, reads well as it is."""


def strength(unit: UnitReturn) -> str:
    return f"{unit.strength} (-{unit.lost})" if unit.lost else str(unit.strength)


def side_heading(side: SideReturn) -> str:
    changes = [f"lost {side.lost}"] if side.lost else []
    changes += [f"{side.joined} joined"] if side.joined else []
    change = f"; {', '.join(changes)}" if changes else ""
    return f"{side.side}: strength {side.strength}{change}" if side.units else side.side


def affairs(side: SideReturn) -> list[str]:
    losses = sum((Counter({_LOST.get(k, k): n}) for k, n in side.losses.items()), Counter[str]())
    kinds = ", ".join(f"{lost} {kind.replace('-', ' ')}" for kind, lost in losses.items())
    return [f"losses: {kinds}", *_condition(side)] if kinds else _condition(side)


def camps(units: list[UnitReturn], *, with_stats: bool = False) -> list[Camp]:
    places: dict[str, list[UnitReturn]] = {}
    for unit in units:
        places.setdefault(unit.where, []).append(unit)
    return [_camp(place, there, with_stats) for place, there in places.items()]


def _camp(place: str, units: list[UnitReturn], with_stats: bool) -> Camp:
    title, shared = f"At {place}", []
    if len(units) > 1:
        shared = [said for said in units[0].remarks if all(said in u.remarks for u in units)]
        title += f" ({sum(unit.strength for unit in units)})"
    rows = []
    for unit in units:
        stats = [*unit.tags, *figures(unit.stats)] if with_stats else []
        rows.append((unit, "; ".join(it for it in stats + _condition(unit) if it not in shared)))
    return Camp(f"{title}: {'; '.join(shared)}" if shared else title, rows)


def _sightings(report: Report) -> list[str]:
    """A line for each place and age. Of one side in one place, only the latest is told."""
    together: dict[tuple[str, str], list[Seen]] = {}
    latest: dict[tuple[str, str], str] = {}
    for seen in report.sightings:
        if (when := _when(seen)) == latest.setdefault((seen.where, seen.side), when):
            together.setdefault((seen.where, when), []).append(seen)
    return [_sighted(where, when, seen) for (where, when), seen in together.items()]


def _when(seen: Seen) -> str:
    if seen.age:
        return f"{counted(seen.age, 'turn')} ago"
    return "this turn" if seen.in_view else "earlier this turn, and not in view now"


def _sighted(where: str, when: str, seen: list[Seen]) -> str:
    numbers = [each.id.split()[-1] for each in seen if each.in_view and not each.name]
    is_named = 0 < len(numbers) <= _MOST_IDS_ON_A_LINE
    ids = f" (sighting{'s' * (len(numbers) > 1)} {', '.join(numbers)})" if is_named else ""
    return f"{where}: {'; '.join(forces_seen(seen))}, {when}{ids}"


def forces_seen(seen: list[Seen]) -> list[str]:
    """Of those in one place: friends by name, and each other side as one force."""
    stacks: dict[tuple[str, bool], list[Seen]] = {}
    for each in seen:
        stacks.setdefault((each.side, bool(each.name)), []).append(each)
    return [_force(side, stack) for (side, _), stack in stacks.items()]


def _force(side: str, stack: list[Seen]) -> str:
    first = stack[0]
    if first.name:
        return f"{listed(str(each.name) for each in stack)} of {side}"
    if len(stack) == 1:
        return f"{first.size} {side} {first.kind}"
    kinds = Counter(each.kind for each in stack)
    [(commonest, count)] = kinds.most_common(1)
    made_of = f"mostly {commonest}" if len(stack) > count > len(stack) / 2 else listed(kinds)
    return f"{first.stack} {side} force of about {len(stack)} units, {made_of}".lstrip()


def _comments(report: Report, each: list[Comment]) -> list[str]:
    named = report.seat == UMPIRE
    return [f'{f"{c.seat}: " if named else ""}"{c.order}": {c.reason}' for c in each]
