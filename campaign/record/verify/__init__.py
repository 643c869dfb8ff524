"""Checking an archive: that it is whole, that its dice were fair, and that its rulings follow."""

from collections.abc import Iterable
from pathlib import Path

from campaign.record import archive
from campaign.record.verify.dice import check_dice
from campaign.record.verify.findings import Finding, RulingsFinding, Verification
from campaign.record.verify.links import check_chain
from campaign.record.verify.rulings import check_rulings

PASSES = 3
"""How many times the file is read."""


def verify(
    path: Path, receipts: Iterable[str] = (), progress: archive.Progress | None = None
) -> Verification:
    walk = check_chain(path, [receipt.strip().lower() for receipt in receipts], progress)
    if walk.finding.verdict == "failed":
        unchecked = RulingsFinding("unchecked", "the chain is broken")
        return Verification(walk.finding, Finding(unchecked.verdict, unchecked.detail), unchecked)
    return Verification(
        walk.finding,
        check_dice(archive.read(path, progress), walk),
        check_rulings(archive.read(path, progress), walk.marks),
        walk.receipts,
    )
