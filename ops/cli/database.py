"""For commands that work on a server's database. The server finds what they leave for it to do."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from campaign.errors import BadInput
from campaign.service.host import Host
from campaign.store import Database
from ops.runtime.settings import Settings

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default="sutler-data",
    show_default=True,
    metavar="DIR",
    help="Where to keep the database and the admin token.",
)


def require_database(settings: Settings) -> None:
    if (file := settings.database_file) and not file.is_file():
        why = "no server keeps its data here; give its folder with --data"
        raise BadInput(f"{settings.data}: {why}")


@contextmanager
def opened(data: Path, *, make: bool = False) -> Iterator[Host]:
    settings = Settings(data)
    if not make:
        require_database(settings)
    elif settings.database_file:
        settings.make_folder()
    with closing(Database(settings.database_url)) as database:
        url = settings.public_url or Host.public_url
        yield Host(database, public_url=url, processor_share=settings.processor_share)
