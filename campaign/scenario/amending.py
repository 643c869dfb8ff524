"""Reading one value for a scenario that is already stored, as its file would have given it."""

from msgspec import structs

from campaign.errors import BadInput
from campaign.kernel.codec import encode
from campaign.kernel.introspection import fields_of
from campaign.kernel.rule import Rule
from campaign.kernel.state.positions import Point
from campaign.kernel.state.scenario import GridMap, Scenario, TableMap
from campaign.kernel.turn import Turn
from campaign.orders.budget import budget_of
from campaign.scenario.context import Context
from campaign.scenario.faults import Faults
from campaign.scenario.readers.attachments import Attachments
from campaign.scenario.readers.yaml_text import read_yaml
from campaign.scenario.sections.options import read_option
from campaign.text.names import Names


def context_of(scenario: Scenario) -> Context:
    context = Context(faults := Faults(), Attachments(None, 0, faults))
    context.map, places = scenario.map, scenario.map.places
    context.spots = {place.name: place.at for place in places if place.at}
    named = {
        "place": [place.name for place in places],
        "side": [side.name for side in scenario.sides],
        "seat": [seat.name for seat in scenario.seats],
        "unit": [unit.name for unit in scenario.units],
        "group": list({unit.group: None for unit in scenario.units if unit.group}),
    }
    context.names = {noun: Names(noun, names) for noun, names in named.items()}
    return context


def with_option(scenario: Scenario, rule: Rule, option: str, text: str) -> tuple[str, Rule]:
    """A public option's proper name, and the rule with its new value. A table is replaced whole."""
    fields = {
        field.key: field
        for field in fields_of(type(rule)).values()
        if field.key in rule.PUBLIC.split()
    }
    field = fields[Names(f"option of {rule.KEY} called", fields).need(option, BadInput)]
    context = context_of(scenario)
    value = read_option(context, read_yaml(text, "the value"), field.shape)
    _stop_at_a_fault(context)
    return field.key, structs.replace(rule, **{field.name: value})


def read_spot(scenario: Scenario, text: str) -> Point | str:
    """The `at` of a place."""
    context, pair = context_of(scenario), f"[{text.strip('()[]')}]"
    at: Point | str
    if isinstance(scenario.map, GridMap):
        at = context.cell(read_yaml(text, "the position"))
    elif isinstance(scenario.map, TableMap):
        at = context.on_table(read_yaml(pair, "the position"))
    else:
        at = context.on_network(read_yaml(pair, "the position"))
    _stop_at_a_fault(context)
    return at


def charge_for_new_rules(turn: Turn, text: str, *, compiles_all: bool = False) -> None:
    """Before checking a change of options. However large they are, a request can make one."""
    budget, world = budget_of(turn), turn.world
    size = len(encode(world.scenario.rules))
    steps = (
        400
        + (2 * size if compiles_all else size // 12)
        + 4 * len(text)
        + len(world.units)
        + len(world.places)
    )
    budget.spend(max(1, min(steps, budget.limit - budget.spent)))


def _stop_at_a_fault(context: Context) -> None:
    if context.faults.found:
        raise BadInput(context.faults.found[0].message)
