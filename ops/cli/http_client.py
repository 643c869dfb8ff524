"""A small client of the HTTP API, for the demo, the benchmarks and the trials."""

import json
import time
from dataclasses import dataclass
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

_SECONDS_TO_WAIT = 60
_DIRECT = build_opener(ProxyHandler({}))


@dataclass(frozen=True)
class Client:
    url: str
    token: str

    def fetch(self, method: str, path: str, body: Any = None, accept: str = "*/*") -> bytes:
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Accept": accept,
            "Content-Type": "application/json",
        }
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.url + path, data, headers, method=method)
        with _DIRECT.open(request, timeout=_SECONDS_TO_WAIT) as reply:
            content: bytes = reply.read()
            return content

    def call(self, method: str, path: str, body: Any = None) -> Any:
        return json.loads(self.fetch(method, path, body))

    def await_worker(self) -> Any:
        """The campaign's summary, once no turn is being resolved."""
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while (summary := self.call("GET", ""))["phase"] == "closed":
            if time.monotonic() > deadline:
                raise TimeoutError(f"no worker resolved turn {summary['turn']}")
            time.sleep(0.02)
        return summary
