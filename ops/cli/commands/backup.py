from collections.abc import Iterator
from pathlib import Path

import click

from campaign.errors import BadInput
from campaign.store.backup import write
from ops.cli.backup_file import file_argument, write_bundle
from ops.cli.console import progress_bar, say, warn
from ops.cli.database import data_option, opened


@click.command()
@file_argument
@data_option
def backup(path: Path, data: Path) -> None:
    """Save the whole database as it is at one moment, while play goes on. Keep the file secret."""
    with opened(data) as host, host.database.frozen() as source:
        names, pictures, damaged = write.campaigns(source), set[str](), list[str]()

        def lines() -> Iterator[bytes]:
            with progress_bar("Saving", len(names)) as advance:
                for name in names:
                    try:
                        yield from write.packed(source, name, pictures)
                    except BadInput as error:
                        warn(f"{name} is left out: {error}")
                        damaged.append(name)
                    advance(1)
            yield from write.strays(source)

        write_bundle(path, lines())
    say(f"Campaigns saved in {path}: {len(names) - len(damaged):,}")
    if damaged:
        raise click.exceptions.Exit(1)
