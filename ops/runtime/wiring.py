"""The composition root: the store, the queues and their workers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

from campaign.errors import StoreError
from campaign.service.forecasting.processes import all_cores
from campaign.service.host import Host
from campaign.service.scheduling.turns import ClosedTurns
from campaign.store import Database, scrubbing
from campaign.store.heartbeats import HEARTBEAT_SECONDS, record_heartbeat
from ops.runtime.mail import deadline_work, mail_work
from ops.runtime.settings import Settings
from workers.app import PeriodicJob, Queue, Work
from workers.embedded import Worker, running
from workers.forecasts import Forecaster
from workers.webhooks import webhook_job

RESOLVE = "resolve"


def _turn_work(host: Host, settings: Settings, *, of_forks: bool = False) -> Work:
    turns = ClosedTurns(host, of_forks=of_forks)
    return Work([PeriodicJob("sweep", turns.sweep, settings.tick)], {RESOLVE: turns.resolve_next})


def _webhook_work(host: Host, settings: Settings) -> Work:
    return Work([webhook_job(host, settings.webhook_networks, settings.tick)])


def _background_work(host: Host, settings: Settings) -> Work:
    """With a broker, there is a worker to each core already."""
    forecaster = Forecaster(host, 1 if settings.broker_url else all_cores())
    scrub = partial(scrubbing.scrub_if_requested, host.database)
    return Work(
        [
            PeriodicJob("forecasts", partial(forecaster.work, settings.tick), settings.tick),
            PeriodicJob("scrub", scrub, scrubbing.SECONDS_BETWEEN_TRIES),
        ]
    )


QUEUES: dict[str, Callable[[Host, Settings], Work]] = {
    "turns": _turn_work,
    "forks": partial(_turn_work, of_forks=True),
    "deadlines": deadline_work,
    "mail": mail_work,
    "webhooks": _webhook_work,
    "forecasts": _background_work,
}


@contextmanager
def working(settings: Settings, url: str, served: Iterable[str]) -> Iterator[Host]:
    """A host, with a worker for each of the queues `served`. `url` is where the API listens."""
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(settings.database_url)))
        queues = {n: stack.enter_context(closing(Queue(n, settings.broker_url))) for n in QUEUES}

        def wake(name: str) -> None:
            with suppress(StoreError):  # A sweep will find the turn.
                queues["forks" if host.quotas.owner_of(name) else "turns"].send(RESOLVE, name)

        host = Host(database, wake, processor_share=settings.processor_share)
        host.public_url = settings.public_url or url
        workers = []
        for name in served:
            jobs, tasks = QUEUES[name](host, settings)
            beat = PeriodicJob(
                "heartbeat", partial(record_heartbeat, database, name), HEARTBEAT_SECONDS
            )
            workers.append(Worker(queues[name], Work([beat, *jobs], tasks)))
        stack.enter_context(running(*workers))
        yield host
