"""Health checks and Prometheus metrics."""

from flask import Response
from marshmallow import Schema
from prometheus_client import CollectorRegistry, Gauge, generate_latest

from api.auth import host, require_admin
from api.blueprint import Blueprint
from api.middleware import UNCACHED
from api.schemas.common import text
from campaign.kernel.state.progress import Phase
from campaign.release import RELEASE
from campaign.store.heartbeats import heartbeat_ages
from campaign.store.metrics import read_metrics

_PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8"

blueprint = Blueprint("server", __name__, description="The server itself")


class Health(Schema):
    status = text()
    release = text()


@blueprint.route("/healthz")
@blueprint.doc(operationId="health", security=[])
@blueprint.response(200, Health)
def health() -> dict[str, str]:
    """Whether the server is up"""
    return {"status": "ok", "release": RELEASE}


@blueprint.route("/readyz")
@blueprint.doc(operationId="readiness", security=[], responses={"503": "SERVICE_UNAVAILABLE"})
@blueprint.response(200, Health)
def readiness() -> dict[str, str]:
    """Whether it can reach its database

    The broker is not asked, since play goes on without it.
    """
    host().database.read("SELECT MAX(version) FROM sutler_schema")
    return {"status": "ok", "release": RELEASE}


@blueprint.route("/metrics")
@blueprint.operation("getMetrics")
@blueprint.response(200, {"type": "string"}, content_type="text/plain")
def metrics() -> Response:
    """The whole service's gauges, for Prometheus

    It takes the admin token, since on a small server they would tell players what others do.
    """
    require_admin()
    registry, now = CollectorRegistry(), read_metrics(host().database, host().clock())

    def gauge(name: str, meaning: str, label: str, values: dict[str, int]) -> None:
        family = Gauge(f"sutler_{name}", meaning, [label], registry=registry)
        for key, value in values.items():
            family.labels(key).set(value)

    def lag(name: str, meaning: str, seconds: float) -> None:
        Gauge(f"sutler_{name}_lag_seconds", meaning, registry=registry).set(seconds)

    lag("turn", "How long the oldest closed turn has waited", now.turn_lag)
    lag("deadline", "How far overdue the oldest deadline or reminder is", now.deadline_lag)
    gauge("campaigns", "Campaigns", "phase", {phase: now.phases.get(phase, 0) for phase in Phase})
    gauge("outbox_depth", "What has yet to be sent", "kind", now.outbox)
    gauge("failing", "What has failed and is not yet put right", "kind", now.failing)
    unserved = heartbeat_ages(host().database)
    gauge("queue_silence_seconds", "How long since a worker was seen", "queue", unserved)
    return Response(generate_latest(registry), 200, UNCACHED, content_type=_PROMETHEUS)
