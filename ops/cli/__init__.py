"""The `sutler` command. It exits 0 when done, 1 if a verification failed, and 2 for bad input."""

import gc
import sys
import threading
from importlib import import_module
from io import TextIOWrapper
from keyword import iskeyword

import click

from campaign.errors import BadInput, NotFound, StoreError, WrongPhase
from campaign.release import RELEASE
from campaign.text.decoding import printable

COMMANDS = {
    "demo": "Play 1812 through the real API, worker and store.",
    "scenarios": "List the bundled scenarios.",
    "rules": "List the rules, or show one.",
    "check": "Check a scenario, and an orders file for it.",
    "play": "Play a campaign in memory.",
    "replay": "Print a campaign's state from its events alone.",
    "verify": "Check an archive's chain, dice and rulings.",
    "why": "Trace an event, or what happened to a unit, to its causes.",
    "audit": "Report on an archive's corrections, luck and stocks.",
    "forecast": "Play a plan many times, and print the spread of outcomes.",
    "fork": "Branch off from an archive, and play on with fresh dice.",
    "compare": "Set two lines of play side by side.",
    "open": "Show an archive in the viewer.",
    "bench": "Measure Sutler's speed.",
    "serve": "Run the API, the viewer and the workers in one process.",
    "worker": "Run a Celery worker and its scheduler.",
    "start": "Start a campaign on the server whose data is here.",
    "desk": "List the campaigns, or give one the umpire's phrases.",
    "mail": "Take in mail.",
    "doctor": "Test the settings, database, broker, workers and mail.",
    "backup": "Save the whole database, while play goes on.",
    "restore": "Fill an empty database from a backup.",
    "export": "Save a live campaign for `sutler import`.",
    "import": "Add the campaigns of an export or a backup.",
    "rebuild": "Make the snapshots and jobs again from the events.",
}
"""With the line that `sutler --help` gives each, so that it need import none of them."""


class _Commands(click.Group):
    """Imports a command only when it is used, so that `check` does not wait for Celery to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        command: click.Command = getattr(import_module(f"ops.cli.commands.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (BadInput, NotFound, WrongPhase) as error:
            click.echo(printable(str(error)), err=True)
            ctx.exit(2)
        except StoreError as error:
            click.echo(printable(f"the database is busy or out of reach: {error}"), err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(RELEASE, prog_name="sutler")
def sutler() -> None:
    """An umpire for wargame campaigns in which supply decides the war."""


def main() -> None:
    # A large turn makes millions of objects and no cycles, so there is little to search them for.
    gc.set_threshold(50_000)
    # Each read of a socket or of SQLite gives up the interpreter. Beside a costly request, a cheap
    # one would wait 5 ms for it each time.
    sys.setswitchinterval(0.0001)
    threading.stack_size(2**20)  # Each stream has a thread, and the usual 8 MB would add up.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sutler(prog_name="sutler")
