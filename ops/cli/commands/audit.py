from collections.abc import Iterator
from pathlib import Path

import click

from campaign.errors import BadInput
from campaign.kernel.events import Entry
from campaign.record import archive
from campaign.record.chain import entry_of
from campaign.service.offline.audit import PASSES, Books, audit_archive
from campaign.text.prose import counted
from campaign.views.audit.sheets import events_csv, ledger_csv
from ops.cli.commands.verify import say_verdicts
from ops.cli.console import archive_argument, progress_bar, save, say, size_of, warn

_FILE = click.Path(path_type=Path)


@click.command()
@archive_argument
@click.option("--out", type=_FILE, metavar="FILE.html", help="Write the report as one page.")
@click.option("--events", type=_FILE, metavar="FILE.csv", help="Export every event.")
@click.option("--ledger", type=_FILE, metavar="FILE.csv", help="Export every flow of stock.")
@click.option("--receipt", "receipts", multiple=True, metavar="HASH", help="A hash that you kept.")
def audit(
    path: Path,
    out: Path | None,
    events: Path | None,
    ledger: Path | None,
    receipts: tuple[str, ...],
) -> None:
    """Verify an archive, and report its corrections, each side's luck and its ledger of stock."""
    files = [file.resolve() for file in (path, out, events, ledger) if file]
    if len(set(files)) < len(files):
        raise BadInput("the archive and each file to be written need names of their own")
    with progress_bar("Auditing", PASSES * size_of(path)) as advance:
        result = audit_archive(path, receipts, advance)
    if out:
        save(out, [result.as_html().encode()])
    say_verdicts(result.verification)
    if books := result.books:
        if events:
            save(events, events_csv(_entries(path), books.campaign.is_superseded))
        if ledger:
            save(ledger, ledger_csv(books.ledger, books.campaign.first_turn, _entries(path)))
        _say_books(books)
    elif events or ledger:
        warn("nothing was exported, since these events cannot be trusted")
    if not result.ok:
        raise click.exceptions.Exit(1)


def _entries(path: Path) -> Iterator[Entry]:
    return map(entry_of, archive.read(path))


def _say_books(books: Books) -> None:
    say(f"corrections: {len(books.rulings.corrections)}")
    for side, tally in books.luck.sides.items():
        dice = counted(tally.dice, "die", "dice")
        say(f"luck: {side} was luckier than {tally.luckier_than:.0%} of games ({dice})")
    faults, items = books.ledger.faults, counted(len(books.ledger.accounts), "item")
    say(f"ledger: failed ({'; '.join(faults)})" if faults else f"ledger: ok ({items})")
