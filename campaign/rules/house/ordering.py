"""Checking and obeying house orders, refusing built-in ones, and advising bots."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from msgspec import structs

from campaign.errors import Refusal
from campaign.kernel.events import Events
from campaign.kernel.fields import Slot
from campaign.kernel.introspection import fields_of
from campaign.kernel.order import Order
from campaign.kernel.state.pieces import Place
from campaign.kernel.state.positions import Point
from campaign.kernel.state.scenario import UMPIRE
from campaign.kernel.state.world import World
from campaign.kernel.turn import Rehearsal, Turn
from campaign.rules.base.terms.moving import Relocated
from campaign.rules.house import phrases
from campaign.rules.house.game.pieces import place_at
from campaign.rules.house.game.run import SEAT, Credit, Run
from campaign.rules.house.language.limits import Failure, PastLimit
from campaign.rules.house.program import Program
from campaign.rules.house.running import carry_out, with_unit
from campaign.rules.house.terms.changes import Raised, RoadChanged
from campaign.rules.house.terms.notices import RuleFailed
from campaign.rules.house.terms.orders import HouseOrdered, Slots, given_by
from campaign.rules.house.workings import Names, subject_of, workings_of

_BOTS_CHANCE = 0.2
"""That a bot tries an order for a unit, where the rule does not say when it should."""


def check(program: Program, turn: Turn, order: Order) -> None:
    """Each unit is checked against what the order will have done for those before it."""
    slots, budget = Slots(**structs.asdict(order)), workings_of(turn).asking
    if program.rule.once:
        _refuse_a_repeat(turn, order.VERB, slots)
    run = Run(turn, budget, {})
    for names in _runs(turn.world, turn.author, slots):
        run.names, run.steps = names, 0
        who = f"{names['unit'].name}: " if len(slots.units) > 1 else ""
        for holds, otherwise in program.requirements:
            try:
                if holds and not holds(run):
                    raise Refusal(who + (otherwise or "the house rules do not allow this now"))
            except Failure as failure:
                why = f"the house rule cannot be worked out at {failure.where}: {failure}"
                raise Refusal(who + why) from None
        _try_out(program, run)


def obey(program: Program, turn: Turn, order: Order) -> Events:
    slots = Slots(**structs.asdict(order))
    entry = turn.record(HouseOrdered(turn.author, order.VERB, slots))
    if isinstance(turn, Rehearsal):
        yield from _rehearse(program, turn, slots)
    elif _is_at_once(program, turn):
        with turn.caused_by(entry):
            carry_out(turn, program, _runs(turn.world, turn.author, slots))


def carry_out_orders(turn: Turn, program: Program) -> None:
    world, verb = turn.world, program.rule.verb
    due = [it for side in world.sides for it in given_by(world, side) if it.order == verb]
    for given in () if _is_at_once(program, turn) else sorted(due, key=lambda it: it.entry):
        with turn.caused_by(given.entry):
            carry_out(turn, program, _runs(world, given.seat, given.slots))


def forbid(program: Program, turn: Turn, order: Order) -> None:
    if program.rule.forbid != order.VERB or turn.author == UMPIRE:
        return
    world, units = turn.world, list[str]()
    for name, field in fields_of(type(order)).items():
        if field.shape.slot in (Slot.TROOPS, Slot.UNIT) and not units:
            given = getattr(order, name) or ()
            units = [given] if isinstance(given, str) else list(given)
    to = getattr(order, "to", None) or getattr(order, "destination", None)
    place, destination = _place(world, getattr(order, "place", None)), _place(world, to)
    for names in _runs(world, turn.author, Slots(tuple(units))):
        names |= {"place": place or names.get("place"), "destination": destination}
        if _is_forbidden(program, turn, names):
            who = f"{names['unit'].name}: " if len(units) > 1 else ""
            raise Refusal(who + program.rule.because)


def advise(program: Program, turn: Turn, rng: Random) -> Iterator[Order]:
    """A bot fills the other slots by chance. What the rule refuses is then dropped."""
    world, order = turn.world, phrases.order_of(program.rule)
    fields, side = order.__struct_fields__, world.seats[turn.author]
    held = [place.name for place in world.places.values() if place.holder == side]
    choices: dict[str, list[Any]] = {
        "place": held,
        "destination": held,
        "side": [other for other in world.sides if other != side],
        "number": [Fraction(1)],
    }
    if not all(choices.get(name, [None]) for name in fields):
        return
    for unit in world.commanded_by(turn.author) if "units" in fields else [None]:
        filled = {name: rng.choice(choices[name]) for name in fields if name in choices}
        filled |= {"units": (unit.name,)} if unit else {}
        for names in _runs(world, turn.author, Slots(**filled)):
            with suppress(Failure):
                run = Run(turn, workings_of(turn).asking, names)
                if program.bots(run) if program.bots else rng.random() < _BOTS_CHANCE:
                    yield order(**filled)


def _is_forbidden(program: Program, turn: Turn, names: Names) -> bool:
    """The writer's world keeps no events, so a failure is told as a warning on the order."""
    try:
        run = Run(turn, workings_of(turn).asking, names)
        return program.condition is None or bool(program.condition(run))
    except PastLimit:
        raise Refusal("these orders take the house rules too long to check") from None
    except Failure as failure:
        subject = getattr(subject_of(names), "name", "")
        told = RuleFailed(program.rule.name, subject, failure.where, str(failure)).tell()
        turn.warn("a secret house rule failed on this order" if program.rule.secret else told)
        return False


def _is_at_once(program: Program, turn: Turn) -> bool:
    return turn.rules.sequence.at_once and program.rule.at in ("", "start")


def _place(world: World, given: Any) -> Place | None:
    """That a field of an order names, by its name or its position."""
    if isinstance(given, str) and given in world.places:
        return world.places[given]
    return place_at(world, given) if isinstance(given, str | Point) else None


def _runs(world: World, seat: str, slots: Slots) -> Iterator[Names]:
    """The names for each run: one for each unit that is still the writer's, or else just one."""
    writer = world.sides[world.seats[seat]]
    shared: Names = {
        SEAT: seat,
        "writer": writer,
        "side": world.sides.get(slots.side or "", writer),
    }
    for slot, name in (("place", slots.place), ("destination", slots.destination)):
        shared |= {slot: _place(world, name)} if name else {}
    shared |= {} if slots.number is None else {"number": slots.number}
    if not slots.units:
        yield shared
    for unit in filter(None, map(world.units.get, slots.units)):
        if unit.in_play and unit.seat == seat:
            yield with_unit(world, unit) | shared


def _refuse_a_repeat(turn: Turn, verb: str, slots: Slots) -> None:
    for earlier in given_by(turn.world, turn.world.seats[turn.author]):
        if earlier.order == verb and not slots.units:
            raise Refusal("this order can be given only once in a turn")
        if earlier.order == verb and (again := set(earlier.slots.units) & set(slots.units)):
            raise Refusal(f"{min(again)} has had this order already in this turn")


def _try_out(program: Program, run: Run) -> None:
    """Do as much as needs no dice, if the order acts before anything else can."""
    if program.do and program.rule.at in ("", "start"):
        with suppress(Failure):
            if program.condition is None or program.condition(run):
                program.do(run)


def _rehearse(program: Program, turn: Turn, slots: Slots) -> Events:
    """What is paid is gone for the lines that follow. Nobody is moved, and new units must wait."""
    for names in _runs(turn.world, turn.author, slots):
        _try_out(program, run := Run(turn, workings_of(turn).asking, names))
        for event in (it for effect in run.effects.values() for it in effect(Credit(None, None))):
            if isinstance(event, Raised):
                yield Raised(structs.replace(event.unit, arrives=turn.world.turn + 1))
            elif not isinstance(event, Relocated | RoadChanged):
                yield event
