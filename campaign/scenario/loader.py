"""From a file, a bundled name or parsed JSON to a checked `Scenario`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import structs

from campaign.errors import BadInput
from campaign.kernel.codec import plain
from campaign.kernel.rule import Objection, Rule
from campaign.kernel.rulebook import orders_of
from campaign.kernel.state.scenario import AnyMap, Calendar, Scenario
from campaign.kernel.steps import SEQUENCES
from campaign.rules.house.review import Setting
from campaign.rules.house.rule import HouseRules
from campaign.rules.registry import ALWAYS, RULES
from campaign.scenario import library, limits
from campaign.scenario.context import Context
from campaign.scenario.faults import Faults
from campaign.scenario.nodes import Node, Pairs, Scalar, Where, from_data, is_empty
from campaign.scenario.readers.attachments import Attachments
from campaign.scenario.readers.yaml_text import read_yaml
from campaign.scenario.reading import Record
from campaign.scenario.sections.aliases import read_aliases
from campaign.scenario.sections.calendar import read_calendar
from campaign.scenario.sections.forces import assign_seats, read_marker, read_sides, read_units
from campaign.scenario.sections.geography import read_network, read_table
from campaign.scenario.sections.grids import read_hexes, read_squares
from campaign.scenario.sections.house import HouseReading
from campaign.scenario.sections.rules import Listed, check_steps, family, list_rules, read_rules
from campaign.text.decoding import file_text, read_file
from campaign.text.names import Names

FORMAT = 1
REQUIRED = ("map", "sides", "units", "rules")
KEYS = (
    "format",
    "title",
    "description",
    "calendar",
    *REQUIRED,
    "kinds",
    "aliases",
    "markers",
    "values",
    "house-rules",
    "$schema",
)

_MAPS: dict[str, Callable[[Context, Node], AnyMap]] = {
    "network": read_network,
    "hex": read_hexes,
    "square": read_squares,
    "table": read_table,
}


class Checked(NamedTuple):
    scenario: Scenario
    warnings: list[str]


class Loaded(Checked):
    picture: bytes | None = None
    """The file that `map.image` names. It is no part of the pair, since few callers want it."""

    def _replace(self, **changes: Any) -> Self:
        changed = super()._replace(**changes)
        changed.picture = self.picture
        return changed


def load(source: str | Path) -> Loaded:
    """A scenario file or, if there is none at that path, the bundled scenario of that name."""
    path, faults = library.locate(source), Faults()
    text = read_file(path, limits.MOST_BYTES, faults.warnings.append)
    files = Attachments(path.parent, len(text.encode()), faults)
    return _build(read_yaml(text, str(source)), Context(faults, files))


def load_text(text: str, name: str = "scenario") -> Loaded:
    """YAML or JSON that names no other file."""
    return _detached(read_yaml(text, name))


def load_data(data: Mapping[str, Any]) -> Loaded:
    """Parsed JSON that names no other file."""
    return _detached(from_data(data))


def load_upload(scenario: str | Mapping[str, Any], files: Mapping[str, bytes]) -> Loaded:
    """The uploaded file of this name, or parsed JSON. Either may name the other `files`."""
    faults = Faults()
    text, root = read_upload(scenario, files, faults)
    return _build(root, Context(faults, Attachments(files, len(text.encode()), faults)))


def read_upload(
    scenario: str | Mapping[str, Any], files: Mapping[str, bytes], faults: Faults
) -> tuple[str, Node]:
    """Its text, which parsed JSON does not have, and its tree."""
    if not isinstance(scenario, str):
        return "", from_data(scenario)
    named = Scalar(Where("scenario"), scenario)
    data, name = Attachments(files, 0, faults).raw(named, limits.MOST_BYTES)
    text = file_text(data, name, faults.warnings.append)
    return text, read_yaml(text, name)


def _detached(root: Node) -> Loaded:
    faults = Faults()
    return _build(root, Context(faults, Attachments(None, 0, faults)))


def _build(root: Node, context: Context) -> Loaded:
    if not isinstance(root, Pairs):
        raise BadInput(f"{root.where}: this is not a scenario, which has {', '.join(REQUIRED)}")
    _check_format(context, root)
    record = context.record(root, "the scenario", KEYS)
    for key in REQUIRED:
        if record[key] is None:
            context.fault(root, f'the scenario needs "{key}"')
    if record["map"] is None or record["sides"] is None:
        context.faults.stop_if_any()
    listed = list_rules(context, record["rules"])
    entries = context.named(record["sides"], "side")
    if not entries:
        context.fault(record["sides"] or root, "there must be at least one side")
    context.names["side"] = Names("side", (context.name(key) for key, _ in entries))
    context.map = _read_map(context, record)
    sides, commands = read_sides(context, entries)
    seats, units = assign_seats(
        context, commands, read_units(context, record["units"], record["kinds"])
    )
    house = HouseReading(context.faults)
    own = HouseRules(
        values=house.values(record["values"]), rules=house.rules(record["house-rules"])
    )
    rules = _with_house_rules(context, read_rules(context, listed, units), own)
    scenario = Scenario(
        title=record.get("title", context.name, "Untitled campaign"),
        description=record.get("description", context.text, ""),
        calendar=record.get("calendar", lambda node: read_calendar(context, node), Calendar()),
        map=context.map,
        sides=sides,
        seats=seats,
        units=units,
        markers=record.all("markers", lambda node: read_marker(context, node)),
        rules={rule.KEY: plain(rule) for rule in rules},
    )
    setting = _setting(context, scenario, listed)
    house.check(own.values, own.rules, setting)
    orders = [*setting.orders, *own.orders]
    aliases = read_aliases(context, record["aliases"], scenario, orders)
    scenario = structs.replace(scenario, aliases=aliases)
    # A rule judges only a scenario that is sound, or it would object to the stand-ins.
    context.faults.stop_if_any()
    for objection in (each for rule in rules for each in rule.objections(scenario)):
        context.fault(_locate(context, root, objection), objection.message)
    context.faults.stop_if_any()
    check_steps(context, listed)
    context.faults.stop_if_any()
    for doubt in (each for rule in rules for each in rule.warnings(scenario)):
        context.faults.warn(_locate(context, root, doubt).where, doubt.message)
    loaded = Loaded(scenario, context.faults.warnings)
    loaded.picture = context.picture
    return loaded


def _with_house_rules(context: Context, rules: list[Rule], own: HouseRules) -> list[Rule]:
    """They have sections of their own, and a scenario with none stores nothing of them."""
    if any(isinstance(rule, HouseRules) and rule != HouseRules() for rule in rules):
        node = context.nodes["rules", own.KEY]
        context.fault(node, 'write "house-rules" and "values" in the margin, not under "rules"')
    others = [rule for rule in rules if not isinstance(rule, HouseRules)]
    return [*others, own] if own.values or own.rules else others


def _setting(context: Context, scenario: Scenario, listed: Listed) -> Setting:
    in_play = [member for rule, _ in listed for member in family(rule)]
    in_play += [rule for rule in RULES.values() if rule in ALWAYS]
    sequences = (rule.SEQUENCE for rule in in_play if rule.SEQUENCE)
    return Setting(
        scenario,
        (*scenario.units, *scenario.map.places, *scenario.sides),
        [order for rule in in_play for order in orders_of(rule)],
        context.reads,
        next(sequences, SEQUENCES[scenario.map.kind]),
    )


def _check_format(context: Context, root: Pairs) -> None:
    node = root.get("format")
    if node and not is_empty(node) and context.positive(node) > FORMAT:
        raise BadInput(
            f"{node.where}: this scenario is in a later format than {FORMAT}; upgrade Sutler"
        )


def _read_map(context: Context, record: Record) -> AnyMap:
    node = record["map"]
    assert node is not None
    given = node.get("kind") if isinstance(node, Pairs) else None
    kind = context.among(Names("kind of map", _MAPS))(given) if given else "network"
    if not kind:
        context.faults.stop_if_any()
    return _MAPS[kind](context, node)


def _locate(context: Context, root: Node, objection: Objection) -> Node:
    """The deepest node on the objection's path that was written down."""
    node = root
    for depth, key in enumerate(objection.path, 1):
        path = objection.path[:depth]
        # Places and roads are noted without their "map". To search thousands each time is slow.
        noted = context.nodes.get(path) or context.nodes.get(path[1:])
        node = noted or (node.get(key) if isinstance(node, Pairs) else None) or node
    return node
