"""Checks of a campaign's events, made both as a bundle is written and as it is restored."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec

from campaign.errors import BadInput
from campaign.kernel.codec import encode
from campaign.kernel.lifecycle.events import CampaignCreated
from campaign.record import chain
from campaign.record.chain import EventLine

UNSOUND = (msgspec.MsgspecError, RecursionError, UnicodeError)


@contextmanager
def decoding_events(name: str) -> Iterator[None]:
    """Within this, an event of the campaign that cannot be decoded raises `BadInput`."""
    try:
        yield
    except UNSOUND as error:
        raise BadInput(f"campaign {name[:40]} has an unsound event: {error}") from None


def chained(name: str, lines: Iterable[EventLine]) -> Iterator[EventLine]:
    head = ""
    for n, line in enumerate(lines, 1):
        if n == 1:
            created = chain.entry_of(line).event
            if isinstance(created, CampaignCreated) and created.campaign == name:
                head = chain.link("", chain.header(created))
        fields = msgspec.json.decode(encode(line))
        if (line.n, fields.pop("hash")) != (n, chain.link(head, fields)):
            raise BadInput(f"the chain of campaign {name[:40]} is broken at event {n}")
        head = line.hash
        yield line
