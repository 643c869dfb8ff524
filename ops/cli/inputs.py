"""The scenario and orders that `check` and `play` are given."""

import click

from campaign.kernel.state.scenario import Scenario
from campaign.orders.file import Section, load_orders
from campaign.scenario.library import locate
from campaign.scenario.loader import Loaded, load
from ops.cli.console import warn

scenario_argument = click.argument("source", metavar="SCENARIO")
orders_option = click.option(
    "--orders", metavar="FILE", help="An orders file, or a bundled scenario's name for its own."
)


def load_with_warnings(source: str) -> Loaded:
    loaded = load(source)
    for warning in loaded.warnings:
        warn(warning)
    return loaded


def read_scenario(source: str) -> Scenario:
    return load_with_warnings(source).scenario


def read_sections(orders: str | None, scenario: Scenario) -> list[Section]:
    if orders is None:
        return []
    return load_orders(locate(orders, ".orders"), [seat.name for seat in scenario.seats], warn)
