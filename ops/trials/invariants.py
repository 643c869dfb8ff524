"""What a trial left behind, held against what its players were told. Each check yields faults."""

import json
import mailbox
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from campaign.kernel.lifecycle.events import TurnClosed, TurnEnded, TurnFailed
from campaign.kernel.state.scenario import UMPIRE
from campaign.orders.events import OrdersSubmitted
from campaign.record import archive
from campaign.record.verify import verify
from campaign.service.host import Host
from campaign.service.queries.reader import CampaignReader
from campaign.store.events.rebuild import rebuild_projections
from campaign.views.state import state
from campaign.views.viewpoint import Viewpoint
from ops.cli.http_client import Client
from ops.trials.players import Ledger, Tally
from ops.trials.receiver import Receiver

_MOST_EVENTS = 5000


def check_record(host: Host, name: str, folder: Path, told: Ledger | None = None) -> Iterator[str]:
    told, path = told or Ledger(name, {}), folder / "archive.jsonl"
    path.write_bytes(b"".join(CampaignReader(host, name, UMPIRE).archive()))
    found = verify(path, [*told.acknowledged, *told.receipts])
    parts = {"chain": found.chain, "dice": found.dice, "rulings": found.rulings} | found.receipts
    for part, finding in parts.items():
        # The dice of a campaign that is still in play may be secret.
        if finding.verdict == "failed" or (finding.verdict != "ok" and told.receipts):
            yield f"{name}: {part}: {finding.detail}"
    _, differences = rebuild_projections(host.database, name, repair=False)
    yield from (f"{name}: {what} is not as the events would have it" for what in differences)
    ended, closed = [], set()
    for line in archive.read(path):
        if line.type == TurnEnded.TYPE:
            ended.append(line.turn)
        elif line.type == TurnFailed.TYPE or (line.type == TurnClosed.TYPE and line.turn in closed):
            yield f"{name}: event {line.n} should not be a {line.type}"
        elif line.type == TurnClosed.TYPE:
            closed.add(line.turn)
        elif line.type == OrdersSubmitted.TYPE:
            text = json.loads(bytes(line.data))["text"]
            if line.turn in closed or text in told.refused:
                yield f"{name}: event {line.n} holds orders that came too late"
    if ended != [*range(max(len(ended), len(told.receipts) + 1))]:
        yield f"{name}: its turns ended in the order {ended}"


def check_views(host: Host, told: Ledger, urls: Sequence[str]) -> Iterator[str]:
    """What each API process holds in memory, against the events alone."""
    campaign, _ = rebuild_projections(host.database, told.id, repair=False)
    for seat, token in told.tokens.items():
        due = {
            "/state": state(Viewpoint(campaign.world, seat)),
            "/events": CampaignReader(host, told.id, seat).events(0, _MOST_EVENTS).items,
        }
        for url in urls:
            client = Client(f"{url}/v1/campaigns/{told.id}", token)
            events = client.call("GET", f"/events?limit={_MOST_EVENTS}")["items"]
            served = {"/state": client.call("GET", "/state"), "/events": events}
            for path, value in json.loads(json.dumps(due)).items():
                if served[path] != value:
                    difference = _first_difference(served[path], value)
                    yield f"{told.id}: {url} shows {seat} in {path} {difference}"


def _first_difference(served: object, due: object) -> str:
    texts = (json.dumps(each, indent=0, sort_keys=True).splitlines() for each in (served, due))
    number, (one, other) = next(
        (n, pair) for n, pair in enumerate(zip_longest(*texts), 1) if pair[0] != pair[1]
    )
    return f"{one} where the events have {other}, at line {number} of its JSON"


def check_letters(folder: Path, ledgers: Sequence[Ledger], tally: Tally) -> Iterator[str]:
    """A letter may go twice, if its sender dies, but then with the same `Message-ID`."""
    reports = defaultdict[str, Counter[tuple[int, str]]](Counter)
    for letter in mailbox.Maildir(folder):
        if found := re.search(r"report\s+of\s+turn\s+([0-9]+)", letter["Subject"]):
            reports[letter["To"]][int(found[1]), letter["Message-ID"]] += 1
    for told in (each for each in ledgers if each.address):
        got = reports[str(told.address)]
        tally.add("reports by mail", len(got))
        tally.add("reports that came twice", got.total() - len(got))
        if (turns := sorted(turn for turn, _ in got)) != [*range(1, len(told.receipts) + 1)]:
            yield f"{told.id}: reports came for turns {turns}"


def check_webhook(host: Host, told: Ledger, receiver: Receiver, tally: Tally) -> Iterator[str]:
    numbers = [n for n, _ in receiver.events[told.id]]
    firsts = [*dict.fromkeys(numbers)]
    tally.add("events by webhook", len(firsts))
    tally.add("events that came twice", len(numbers) - len(firsts))
    if firsts != [*range(1, host.log.latest(told.id).version + 1)]:
        yield f"{told.id}: its webhook missed an event, or had one out of order"
