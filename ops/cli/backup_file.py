"""The files of `export` and `backup`. They are gzipped, whose checksum shows any damage."""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile

import click

from campaign.errors import BadInput, Conflict
from campaign.record.archive import LONGEST_LINE
from campaign.store import Database
from campaign.store.backup import write
from campaign.store.backup.restore import unpack
from campaign.text.decoding import MEGABYTE
from ops.cli.console import warn

file_argument = click.argument("path", metavar="FILE", type=click.Path(path_type=Path))

_LONGEST_LINE = LONGEST_LINE + MEGABYTE
_NO_TRAILER = (
    "is of format 1, which cannot show that no line is missing from its end; "
    "see with `sutler desk` that each campaign is there, at the turn that you expect"
)


def write_bundle(path: Path, lines: Iterable[bytes]) -> None:
    """Write atomically, to a file that only its owner can read."""
    try:
        if path.exists():
            raise BadInput(f"{path}: there is such a file already")
        with NamedTemporaryFile(dir=path.parent, prefix=".sutler-", delete=False) as file:
            try:
                with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file) as packed:
                    packed.writelines(write.framed(lines))
                file.flush()
                os.fsync(file.fileno())
            except BaseException:
                Path(file.name).unlink()
                raise
        Path(file.name).rename(path)
        _sync_folder(path.parent)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def read_bundle(path: Path, database: Database) -> list[str]:
    """Add all of its campaigns, or none."""
    try:
        with database.transaction() as target:
            names, has_trailer = unpack(target, _lines(path))
        if not has_trailer:
            warn(f"{path} {_NO_TRAILER}")
        return names
    except BadInput as error:
        why = str(error)
    except Conflict:
        why = "a row of it is incomplete, or is here already"
    raise BadInput(f"{path}: {why}. Nothing has been added")


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with gzip.open(path) as file:
            while line := file.readline(_LONGEST_LINE):
                if len(line) == _LONGEST_LINE:
                    raise BadInput(f"a line is past the limit of {LONGEST_LINE // MEGABYTE} MB")
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise BadInput("it is damaged, or no file of `sutler export` or `sutler backup`") from None
    except OSError as error:
        raise BadInput(str(error.strerror)) from None
