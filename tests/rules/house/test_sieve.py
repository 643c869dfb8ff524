"""Trying an `if` on all units at once gives what trying it on each would."""

from random import Random

import pytest

from campaign.rules.house.game.run import Budget, Run
from campaign.rules.house.language.limits import Failure
from campaign.rules.house.program import Program
from campaign.rules.house.running import with_unit
from campaign.rules.house.written import HouseRule
from tests.support.games import events_of
from tests.support.house_rules import game
from tests.support.soak import IS_SOAK

UNITS = """{
  One: {side: Blue, at: A, strength: 3, full: 6, tags: [Old], stats: {grit: 0.5, mood: glum}},
  Two: {side: Blue, at: C, strength: 6, kind: Horse, group: Corps, status: [Sick, wet]},
  Three: {side: Red, at: E, strength: 2, full: 9, stock: {siege guns: 2}, stats: {grit: -1}},
  Four: {side: Red, at: D, strength: 1, group: Wing, stock: {grain: 1, Siege-Guns: 3}}}"""
FIGURES = """unit.strength unit.full unit.stats.grit unit.stats.Grit unit.stats.mood
    unit.stock.grain unit.stock.siege_guns side.stock.gold place.stats.none
    0 2 3 0.5 -1 turn least sky"""
WORDS = """unit.kind unit.name unit.side unit.group place.name place.holder place.terrain side.name
    'horse' 'ONE' 'blue' 'c' nobody sky unit.moved unit.fought"""
LISTS = "unit.tags unit.status place.tags ['red','corps',3] table"


def _condition(rng, depth):
    def pick(words):
        return rng.choice(words.split())

    def figure(depth):
        if not depth or rng.random() < 0.5:
            return pick(FIGURES)
        return f"({figure(depth - 1)} {pick('+ - * / / //')} {figure(depth - 1)})"

    if depth and rng.random() < 0.5:
        one, other = _condition(rng, depth - 1), _condition(rng, depth - 1)
        return rng.choice([f"{one} and {other}", f"({one} or {other})", f"not ({one})"])
    sought = pick(WORDS + " 'sick' 'old' 'city' unit.strength")
    return rng.choice(
        [
            f"{figure(2)} {pick('< <= > >= == !=')} {figure(1)}",
            f"{pick(WORDS)} {pick('== !=')} {pick(WORDS)}",
            f"{sought} {rng.choice(['in', 'not in'])} {pick(LISTS)}",
            pick(f"{FIGURES} {WORDS} {LISTS}"),
        ]
    )


def test_it_agrees_with_the_interpreter_and_rules_out_nobody_for_whom_the_rule_would_fail():
    values = "values: {least: 3, sky: horse, table: {one: 1}}"
    turn = game(values, "turn 1 Blue\nmove One to B", units=UNITS).game.turn()
    units, sure = turn.world.in_play(), 0

    def verdict(program, unit):
        try:
            return bool(program.condition(Run(turn, Budget(999), with_unit(turn.world, unit))))
        except Failure:
            return None

    for seed in range(rounds := 20_000 if IS_SOAK else 600):
        text = _condition(Random(seed), 2)
        rule = HouseRule("Test", at="end", each="units", condition=text, do="pass")
        program = Program(rule, {"least": 3, "sky": "horse", "table": {}})
        if program.problems:
            continue
        likely, is_sure = program.sieve.sift(Run(turn, Budget(999), {}), units)
        for unit in units:
            allowed = [False] if unit not in likely else [True] if is_sure else [True, False, None]
            assert verdict(program, unit) in allowed, (text, unit.name)
        sure += is_sure
    assert sure > rounds / 3


@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("unit.strength < 4", "units['Two'].strength = 1"),
        ("unit.strength < least", "least = 7"),
        ("unit.strength - side.stock.gold < 4", "side.stock.gold = 3"),
        ("unit.strength < 4", "unit.stats.cue = 1"),
    ],
)
def test_a_unit_is_judged_by_what_the_rule_did_for_those_before_it(condition, change):
    text = f"""
        values: {{least: 4}}
        house-rules:
          Test:
            at: end
            for: units
            if: {condition}
            do: {change}; tell(everyone, unit)
          Cue: {{after: house.stat-changed, do: 'units["Two"].strength = 1'}}
    """
    told = events_of(game(text, units=UNITS), "house.announced")
    assert [event.text for event in told] == ["One", "Two", "Three", "Four"]
