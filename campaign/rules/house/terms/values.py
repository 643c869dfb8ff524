"""The scenario's `values`: public figures, words and tables that house rules go by.

Each is stored as JSON text, since the record's own JSON has no decimals and sorts a table's rows.
"""

import json
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import structs

from campaign.kernel.state.notes import Note
from campaign.kernel.state.world import World
from campaign.text.numbers import MOST_DECIMALS, as_number, show

KEY = "house-rules"


class ChangedValues(Note, frozen=True):
    """On the world: those that no longer stand as the scenario gave them."""

    NAME = "ChangedValues"
    KNOWN_TO = "all"

    values: dict[str, str] = {}


def stored(value: Any) -> str:
    if isinstance(value, dict):
        rows = (f"{stored(key)}: {stored(each)}" for key, each in value.items())
        return f"{{{', '.join(rows)}}}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(stored, value))}]"
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    return show(value, MOST_DECIMALS)


@lru_cache(maxsize=1024)
def value_from(text: str) -> Any:
    return _with(json.loads(text, parse_float=Fraction), lambda figure: figure, tuple)


def is_single(value: Any) -> bool:
    """Whether it is one figure or word, which a rule may change."""
    return not isinstance(value, dict | tuple)


def worded(value: Any) -> str:
    """A figure, a word or a truth, for a sentence."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else show(value, 6)


def stored_values(world: World) -> dict[str, str]:
    given: dict[str, str] = world.scenario.rules.get(KEY, {}).get("values", {})
    if not (changed := world.notes.get(ChangedValues)):
        return given
    # The umpire may since have dropped a value, or made a table of it.
    return {
        name: text if text[0] in "[{" else changed.values.get(name, text)
        for name, text in given.items()
    }


def settle_values(world: World) -> None:
    """Write them into the scenario as they now stand, for a fork to begin with or to change."""
    if world.notes.get(ChangedValues):
        rules = world.scenario.rules
        options = rules[KEY] | {"values": stored_values(world)}
        world.scenario = structs.replace(world.scenario, rules=rules | {KEY: options})
        world.notes.drop(ChangedValues)


def values_json(world: World) -> dict[str, Any]:
    values = sorted(stored_values(world).items())
    return {name: _with(value_from(text), as_number, list) for name, text in values}


def _with(value: Any, figure: Any, sequence: type) -> Any:
    """The value with its fractions and its lists made over."""
    if isinstance(value, dict):
        return {key: _with(each, figure, sequence) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return sequence(_with(each, figure, sequence) for each in value)
    return figure(value) if isinstance(value, Fraction) else value
