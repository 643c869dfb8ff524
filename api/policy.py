"""What the operator allows of the API's clients."""

from dataclasses import dataclass, field

from campaign.service.feeds.webhook_policy import Destinations


@dataclass(frozen=True)
class Policy:
    origins: tuple[str, ...] = ("*",)
    """Any page may call by default, since no cookie or other ambient credential is ever used."""
    rate_limit: str = "60000/minute"
    counters: str | None = field(default=None, repr=False)
    """The URL of a Redis in which all the API's processes count requests together."""
    streams: int = 500
    heartbeat: float = 15
    """Seconds of silence after which a stream shows proxies that it is alive."""
    destinations: Destinations = field(default_factory=Destinations)
