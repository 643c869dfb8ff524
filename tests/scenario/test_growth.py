"""Reading a scenario is linear in its size, whichever parts are large. Steps are counted."""

import copy
import sys
from collections import Counter
from pathlib import Path

import pytest

import campaign
from campaign.errors import BadInput
from campaign.scenario import library
from campaign.scenario.loader import load_upload
from campaign.scenario.nodes import Items, Scalar
from campaign.scenario.readers.yaml_text import read_yaml
from tests.support.soak import IS_SOAK

STRIDE = 20
SOURCE = str(Path(campaign.__file__).parent)


def as_data(node):
    if isinstance(node, Scalar):
        return None if node.null else node.text
    if isinstance(node, Items):
        return [as_data(item) for item in node.items]
    return {key.text: as_data(value) for key, value in node.pairs}


def collections_in(data, path):
    """The paths of all mappings and lists, outermost first."""
    if isinstance(data, dict | list) and data:
        yield path
        for key in data if isinstance(data, dict) else [0]:
            yield from collections_in(data[key], (*path, key))


def enlarged(data, more, paths=()):
    """With more of each sort of unit and place, kinds, aliases, and whatever is at `paths`."""
    data, names = copy.deepcopy(data), [f"x{n}" for n in range(more)]
    the_map = data["map"]
    if on_roads := the_map.get("kind", "network") == "network":
        places = the_map["places"]
        if isinstance(places, dict):
            sorts = [*places.values()][:5]
            places |= {name: sorts[n % len(sorts)] for n, name in enumerate(names)}
            the_map["roads"] = [*the_map.get("roads", []), names[::2]]
    if isinstance(units := data["units"], dict):
        sorts = [*units.values()][:5]
        for n, name in enumerate(names):
            own = {"kind": f"k{name}", "group": f"g{name}"} if n % 2 else {}
            own |= {"at": name} if on_roads and isinstance(places, dict) and n % 4 == 1 else {}
            units[f"u{name}"] = sorts[n % len(sorts)] | own
        data["aliases"] = {f"a{name}": f"u{name}" for name in names}
    data["kinds"] = data.get("kinds", {}) | {f"idle{name}": "infantry" for name in names}
    for *way, last in paths:
        holder = data
        for key in way:
            holder = holder[key]
        if isinstance(grown := holder[last], list):
            grown += grown[:1] * more
        else:
            grown |= dict.fromkeys(names, next(iter(grown.values())))
    return data


def is_sound(data, files):
    try:
        load_upload(data, files)
    except BadInput:
        return False
    return True


def steps_to_load(data, files):
    """Lines of Sutler's own that are run, by function."""
    steps = Counter()

    def count(frame, event, argument):
        if not frame.f_code.co_filename.startswith(SOURCE):
            return None
        steps[frame.f_code] += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        load_upload(data, files)
    finally:
        sys.settrace(before)
    return steps


def quadratic_in(scenario_of, files):
    """The functions whose steps grow faster than the scenario does."""
    load_upload(scenario_of(3 * STRIDE), files)  # It also fills the caches.
    one, two, three = (steps_to_load(scenario_of(n * STRIDE), files) for n in (1, 2, 3))
    # For work that is k * n * n, this difference is 2 * k * STRIDE * STRIDE.
    return [
        f"{Path(code.co_filename).name}: {code.co_qualname}"
        for code in three
        if three[code] - 2 * two[code] + one[code] > STRIDE * STRIDE / 10
    ]


@pytest.mark.parametrize("name", library.bundled_names() if IS_SOAK else ["tutorial"])
def test_each_further_part_costs_no_more_than_the_last(name):
    path = library.bundled(name)
    files = {each.name: each.read_bytes() for each in path.parent.iterdir() if each.is_file()}
    data, paths = as_data(read_yaml(path.read_text(encoding="utf-8"), name)), []
    for section in data.keys() & {"rules", "markers", "values"}:
        for each in collections_in(data[section], (section,)):
            is_within_one = any(each[: len(grown)] == grown for grown in paths)
            if not is_within_one and is_sound(enlarged(data, 4, [each]), files):
                paths.append(each)
    assert quadratic_in(lambda more: enlarged(data, more, paths), files) == []


def besieged(names):
    fortress = {"tags": ["fortress"], "holder": "A", "status": ["besieged"]}
    units = {side + at: {"side": side, "at": at} for at in names for side in "AB"}
    return {"map": {"places": dict.fromkeys(names, fortress)}, "units": units, "rules": ["siege"]}


def lone_ports(names):
    places = {name: {"tags": ["port"], "holder": "A"} for name in names}
    return {"map": {"places": places}, "units": {}, "rules": ["sailing", "freight"]}


def sorts_of_gun(names):
    units = {name: {"side": "A", "at": "Sea", "stats": {"gun": name}} for name in names}
    return {"map": {"places": ["Sea"]}, "units": units, "rules": {"gunnery": {"guns": names}}}


@pytest.mark.parametrize("parts", [besieged, lone_ports, sorts_of_gun])
def test_rules_judge_a_scenario_in_linear_time(parts):
    sides = {"sides": {"A": {"stock": {"points": 5}}, "B": {}}}
    assert quadratic_in(lambda more: sides | parts([f"x{n}" for n in range(more)]), {}) == []
