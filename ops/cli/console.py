"""The commands' output: text, JSON, warnings, progress bars and files."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

from campaign.errors import BadInput
from campaign.text.decoding import printable

_LONGEST_HEADER = 1000

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
archive_argument = click.argument("path", metavar="ARCHIVE", type=click.Path(path_type=Path))


def say(text: str = "") -> None:
    # Not click.echo, which would write past a progress bar and through the middle of it.
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(f"warning: {printable(text)}", file=sys.stderr, flush=True)


def say_json(document: Any) -> None:
    print(json.dumps(msgspec.to_builtins(document), indent=2))


def save(path: Path, lines: Iterable[bytes]) -> None:
    try:
        with path.open("wb") as file:
            file.writelines(lines)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def check_room_for_an_archive(path: Path | None, *inputs: Path) -> None:
    """Refuse, before any work is done, an `--out` that would overwrite other than an archive."""
    if path is None:
        return
    try:
        if not path.parent.is_dir():
            raise BadInput(f"{path}: there is no such folder")
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                is_archive = b'"scripted"' in file.readline(_LONGEST_HEADER)
            if not is_archive or any(path.samefile(each) for each in inputs if each.exists()):
                raise BadInput(f"{path}: this file would be lost; give --out a name of its own")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def size_of(path: Path) -> int:
    """For a progress bar. An unreadable file counts as 0, and its reader reports the error."""
    try:
        return path.stat().st_size
    except (OSError, ValueError):
        return 0


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. It leaves no trace when done."""
    console = Console(stderr=True, soft_wrap=True)
    if not console.is_terminal:
        yield lambda done: None
        return
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)
