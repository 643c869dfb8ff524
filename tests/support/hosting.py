"""The real API on a real database. The test is the worker, so it chooses when turns resolve."""

from datetime import UTC, datetime

from api.app import attach, create_app
from api.policy import Policy
from campaign.service.host import Host
from campaign.service.scheduling.turns import resolve_if_closed
from campaign.store import Database
from tests.support.factories import ScenarioDataFactory

ADMIN = "the admin token"


_idle_apps = []
"""To compile the routes and their OpenAPI document takes longer than most tests do."""


def _app_for(host):
    if not _idle_apps:
        return create_app(host, ADMIN)
    attach(app := _idle_apps.pop(), host, ADMIN, Policy())
    for limiter in app.extensions["limiter"]:
        limiter.reset()
    return app


class Clock:
    def __init__(self):
        self.now = datetime(2030, 1, 7, 12, tzinfo=UTC)

    def __call__(self):
        return self.now


class Server:
    def __init__(self, path, url=None):
        self.path, self.url = path, url or f"sqlite:///{path}"
        self.woken = []
        self.clock = Clock()
        self.host = Host(Database(self.url), self.woken.append, self.clock, processor_share=100)
        self.app = _app_for(self.host)
        self._borrowed = [self.app]
        """A test that changes the application must put one of its own in `app`."""
        self._hosts = [self.host]

    def another_process(self):
        """It shares nothing but the database and the clock."""
        self._hosts.append(Host(Database(self.url), clock=self.clock, processor_share=100))
        return self._hosts[-1]

    def close(self):
        _idle_apps.extend(self._borrowed)
        self._borrowed.clear()
        for host in self._hosts:
            host.database.close()

    def call(self, method, path, token, body=None, headers=None, **options):
        headers = {"Authorization": f"Bearer {token}"} | (headers or {})
        return self.app.test_client().open(
            path, method=method, json=body, headers=headers, **options
        )

    def create(self, scenario=None, schedule=None, **changes):
        body = {"scenario": scenario or ScenarioDataFactory(**changes), "schedule": schedule}
        reply = self.call("POST", "/v1/campaigns", ADMIN, body)
        assert reply.status_code == 201, reply.json
        return Hosted(self, reply.json)

    def work(self):
        while self.woken:
            resolve_if_closed(self.host, self.woken.pop())


class Hosted:
    def __init__(self, server, created):
        self.server = server
        self.id = created["id"]
        self.tokens = created["tokens"]["seats"] | {"umpire": created["tokens"]["umpire"]}

    def call(self, seat, method, path, body=None, **options):
        url = f"/v1/campaigns/{self.id}{path}"
        return self.server.call(method, url, self.tokens[seat], body, **options)

    def get(self, seat, path=""):
        reply = self.call(seat, "GET", path)
        assert reply.status_code == 200, reply.text
        return reply.json

    @property
    def turn(self):
        return self.get("umpire")["turn"]

    def order(self, seat, text, **fields):
        reply = self.call(seat, "PUT", f"/turns/{self.turn}/orders", {"text": text, **fields})
        assert reply.status_code == 200, reply.text
        return reply.json

    def rule(self, text, reason="a slip of the pen"):
        reply = self.call("umpire", "POST", "/umpire", {"text": text, "reason": reason})
        assert reply.status_code == 200, reply.text
        self.server.work()
        return reply.json

    def resolve(self, turns=1):
        for _ in range(turns):
            assert self.call("umpire", "POST", f"/turns/{self.turn}/resolve").status_code == 202
            self.server.work()

    def events(self, seat, kind=None):
        items = self.get(seat, "/events?limit=5000")["items"]
        return [event for event in items if kind in (None, event["type"])]

    def report(self, seat, turn, accept="text/plain"):
        return self.call(seat, "GET", f"/turns/{turn}/report", headers={"Accept": accept}).text

    def fork(self, seat, **body):
        reply = self.call(seat, "POST", "/forks", body)
        assert reply.status_code == 201, reply.text
        return Hosted(self.server, reply.json)

    def save(self, path):
        path.write_bytes(self.call("umpire", "GET", "/archive").data)
        return path
