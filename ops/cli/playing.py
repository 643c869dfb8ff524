"""What `play` and `fork` share: their options, and playing a game out on the terminal."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from campaign.errors import BadInput
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import UMPIRE, Scenario
from campaign.orders.events import OrderGiven, OrderRefused
from campaign.record import archive
from campaign.record.aggregate import MOST_TURNS
from campaign.record.forks import Start
from campaign.record.game import standing
from campaign.rules.house.terms.notices import RuleFailed
from campaign.service.offline.dice_script import read_script
from campaign.service.offline.play import DEFAULT_SEED, Play
from campaign.views.reports.rendering import as_text
from campaign.views.reports.report import report
from campaign.views.state import state
from campaign.views.viewpoint import find_reader
from ops.cli.console import json_flag, progress_bar, save, say, say_json, warn
from ops.cli.inputs import orders_option, read_sections

_OPTIONS = (
    orders_option,
    click.option("--bots", is_flag=True, help="Let bots play each seat that has no orders."),
    click.option(
        "--turns", type=click.IntRange(0, MOST_TURNS), metavar="N", help="Stop after turn N."
    ),
    click.option("--seed", default=DEFAULT_SEED, help="The same seed gives the same dice."),
    click.option("--dice", multiple=True, metavar="SPEC", help="Fix dice: 5, or desertion=2,6."),
    click.option(
        "--out", type=click.Path(path_type=Path), metavar="ARCHIVE", help="Save the record."
    ),
    json_flag,
)


def playing_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def play_out(
    scenario: Scenario,
    start: Start | None,
    image: bytes | None,
    seat: str,
    orders: str | None,
    bots: bool,
    turns: int | None,
    seed: str,
    dice: tuple[str, ...],
    out: Path | None,
    as_json: bool,
) -> None:
    sections, script = read_sections(orders, scenario), read_script(dice, scenario)
    game = Play(scenario, sections, bots, seed, script, start)
    reader = find_reader(game.game.world, seat)
    last = game.last_turn if turns is None else turns
    if min(last, game.scenario.calendar.turns or last) > MOST_TURNS:
        raise BadInput(f"{last:,} turns are past the limit of {MOST_TURNS:,}; give --turns")
    comments: dict[str, list[dict[str, Any]]] = {"refused": [], "warnings": []}
    if not as_json:
        say(as_text(report(game.view(reader))))
    with progress_bar("Playing", last - game.game.world.completed) as advance:
        for _ in game.turns(last):
            _gather_comments(game, reader, comments)
            if not as_json:
                say(as_text(report(game.view(reader))))
            advance(1)
    _mention_loose_ends(game, last)
    if out:
        save(out, archive.write(game.finish(), image))
    if as_json:
        extras = {key: each for key, each in comments.items() if each or key == "refused"}
        say_json(state(game.view(reader)) | extras)


def _gather_comments(game: Play, reader: str, comments: dict[str, list[dict[str, Any]]]) -> None:
    world = game.game.world

    def add(key: str, seat: str, order: str, reason: str) -> None:
        if reader in (UMPIRE, seat):
            side = world.seats.get(seat, seat)
            comments[key].append(
                {"turn": world.turn, "side": side, "order": order, "reason": reason}
            )

    for event in (entry.event for entry in game.entries):
        if isinstance(event, OrderRefused):
            add("refused", event.seat, event.text, event.reason)
        elif isinstance(event, OrderGiven):
            for warning in event.warnings:
                add("warnings", event.seat, event.text, warning)
        elif isinstance(event, RuleFailed) and reader == UMPIRE:
            add("warnings", UMPIRE, event.rule, event.tell())
            comments["warnings"][-1] |= {"rule": event.rule, "subject": event.subject}
    for turn, author, verdict in game.stranded:
        if turn == world.turn:
            add("refused", author, verdict.line.text, verdict.reason)


def _mention_loose_ends(game: Play, last: int) -> None:
    world = game.game.world
    for turn, _, verdict in game.stranded:
        warn(f'turn {turn}: "{verdict.line.text}" was not entered: {verdict.reason}')
    unplayed = any(world.turn < section.turn <= last for section in game.sections)
    if unplayed or game.game.phase is Phase.WAITING:
        warn(f"play stopped early: {standing(world)}")
