"""The service's metrics. They are read from the tables, so any process gives the same."""

from datetime import datetime
from typing import NamedTuple

from campaign.store.jobs import AT_ONCE, milliseconds
from campaign.store.sql.database import Database

_HOOKS = "sutler_webhooks JOIN sutler_agenda USING (campaign)"
_IS_STUCK = "phase = 'paused' OR trouble != ''"


class Metrics(NamedTuple):
    phases: dict[str, int]
    """How many campaigns are in each."""
    turn_lag: float
    """Seconds for which the oldest closed turn has waited."""
    deadline_lag: float
    """Seconds by which the oldest deadline or reminder is overdue."""
    outbox: dict[str, int]
    failing: dict[str, int]


def read_metrics(database: Database, now: datetime) -> Metrics:
    def figure(query: str, *values: object) -> int:
        [(found,)] = database.read(f"SELECT {query}", *values)
        return int(found or 0)

    def count(rows: str) -> int:
        return figure(f"COUNT(*) FROM {rows}")

    def age(query: str, *values: object) -> float:
        then = figure(query, *values)
        return max(0, milliseconds(now) - then) / 1000 if then else 0

    return Metrics(
        phases=dict(database.read("SELECT phase, COUNT(*) FROM sutler_agenda GROUP BY phase")),
        turn_lag=age("MIN(since) FROM sutler_agenda WHERE phase = 'closed'"),
        deadline_lag=age(
            "MIN(alarm) FROM sutler_agenda WHERE alarm > ? AND phase != 'closed'", AT_ONCE
        ),
        outbox={
            "mail": count("sutler_outbox WHERE due IS NOT NULL") + count("sutler_unposted"),
            "webhooks": count(f"{_HOOKS} WHERE due IS NOT NULL AND examined < version"),
        },
        failing={
            "campaigns": count(f"sutler_agenda WHERE {_IS_STUCK}"),
            "mail": count("sutler_outbox WHERE due IS NOT NULL AND tries > 0"),
            "webhooks": count("sutler_webhooks WHERE due IS NOT NULL AND failures > 0"),
        },
    )


def stuck_campaigns(database: Database, most: int) -> dict[str, str]:
    """Those that have been paused or set aside, each with the reason."""
    query = f"SELECT campaign, turn, trouble FROM sutler_agenda WHERE {_IS_STUCK}"
    rows = database.read(f"{query} ORDER BY since LIMIT ?", most)
    return {name: why or f"turn {turn} failed, and it is paused" for name, turn, why in rows}
