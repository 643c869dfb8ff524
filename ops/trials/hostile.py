"""A hostile seat, which sends the costliest things that are within the limits."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from email.message import EmailMessage
from functools import partial
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple, Self
from urllib.error import HTTPError
from urllib.parse import urlsplit

from campaign.errors import StoreError
from campaign.service.host import Host
from campaign.service.mail.inbound import deliver
from ops.cli.http_client import Client

_MILLION = 990_000
"""With room for the rest of the line, within the megabyte that a submission may have."""

Send = Callable[[], str]
"""Sends one request or letter, and returns what came of it: a status, or a few words."""


class Attack(NamedTuple):
    name: str
    sends: list[Send]
    at_once: int = 1


class Target(NamedTuple):
    """A campaign, as the hostile seat knows it."""

    url: str
    campaign: str
    seat: str
    token: str
    read_only_token: str
    fork: str
    fork_tokens: dict[str, str]
    unit: str
    places: list[str]
    opponent: Client

    @classmethod
    def set_up(cls, url: str, admin_token: str, scenario: str) -> Self:
        created = Client(url, admin_token).call("POST", "/v1/campaigns", {"scenario": scenario})
        path, tokens = f"{url}/v1/campaigns/{created['id']}", created["tokens"]
        seat, *_, other = tokens["seats"]
        ruling = {"text": f"replace {seat} with hostile@players.test", "reason": "a new player"}
        token = Client(path, tokens["umpire"]).call("POST", "/umpire", ruling)["tokens"][seat]
        own = Client(path, token)
        state, fork = own.call("GET", "/state"), own.call("POST", "/forks", {})
        return cls(
            *(url, created["id"], seat, token),
            read_only_token=own.call("POST", "/tokens", {"seat": seat})["token"],
            fork=fork["id"],
            fork_tokens=fork["tokens"]["seats"] | {"umpire": fork["tokens"]["umpire"]},
            unit=next(name for name, unit in state["units"].items() if unit["side"] == seat),
            places=[*state["places"]],
            opponent=Client(path, tokens["seats"][other]),
        )


@dataclass
class HostileSeat:
    target: Target
    host: Host
    """For letters, which are delivered as `sutler mail deliver` does it."""

    def attacks(self, repeats: int) -> Iterator[Attack]:
        """What is meant to be sent over and over is sent `repeats` times."""
        unit, (near, *_, far) = self.target.unit, self.target.places
        spaces = f"move {unit}{' ' * _MILLION}x to {far}"
        yield Attack("a million spaces", [self._preview(spaces), self._orders(spaces)])
        tangle = f"move all except {f'{unit}, ' * 100}{'to # ' * 40}to {far}"
        yield Attack("a tangled line", [self._preview("\n".join([tangle] * 100))] * 8, at_once=8)
        yield Attack("long marches in a fork", self._long_marches(near, far))
        yield Attack("`hold all` in a loop", [self._orders("hold all")] * repeats)
        yield Attack("letters", [partial(self._post, letter) for letter in self._letters()])
        yield Attack("1 MB comments", [self._orders("#" + "x" * _MILLION)] * repeats)
        names = (partial(self._preview_a_name, number) for number in range(repeats))
        yield Attack("1 MB names", [*names])
        values = self._preview_of({"orders": [1] * _MILLION})
        yield Attack("a body of many values", [values])
        yield Attack("amendments in a fork", [*self._amendments(near)])
        yield Attack(
            "streams from a fork, all together", [partial(self._open_streams, 3 * repeats)]
        )

    def _long_marches(self, near: str, far: str) -> list[Send]:
        target, text = self.target, f"move all to {far} via {', '.join([far, near] * 25)}\n" * 200
        seat, umpire = (target.fork_tokens[each] for each in (target.seat, "umpire"))
        return [
            partial(self._ask, target.fork, seat, "PUT", "/turns/1/orders", {"text": text}),
            partial(self._ask, target.fork, umpire, "POST", "/turns/1/resolve", None),
        ]

    def _amendments(self, place: str) -> Iterator[Send]:
        target = self.target
        for line in (
            "add house rule Rule #: {at: attrition, for: units, do: unit.strength -= 0}",
            "add place Place #",
            f"add unit Unit # for {target.seat} at {place}: 1 infantry",
        ):
            text = "\n".join(line.replace("#", str(number)) for number in range(5000))
            ruling, umpire = {"text": text, "reason": "none"}, target.fork_tokens["umpire"]
            yield partial(self._ask, target.fork, umpire, "POST", "/umpire", ruling)

    def _letters(self) -> Iterator[bytes]:
        key = self.host.players.of(self.target.campaign)[self.target.seat].mail_key
        part = b"--b\nContent-Disposition: attachment; filename=a.txt\n\nx\n"
        yield b'Content-Type: multipart/mixed; boundary="b"\n\n' + part * 20_000 + b"--b--\n"
        for text in ("-" * 20_000, f"hold {self.target.unit}\n" * 1000):
            letter = EmailMessage()
            letter["From"], letter["To"] = "hostile@players.test", f"sutler+{key}@host.test"
            letter.set_content(text)
            yield bytes(letter)

    def _post(self, letter: bytes) -> str:
        try:
            deliver(self.host, letter)
        except StoreError:
            return "cut off"
        return "delivered"

    def _orders(self, text: str) -> Send:
        campaign, token = self.target.campaign, self.target.token
        return partial(self._ask, campaign, token, "PUT", "/turns/1/orders", {"text": text})

    def _preview(self, text: str) -> Send:
        return self._preview_of({"text": text})

    def _preview_of(self, body: Any) -> Send:
        campaign, token = self.target.campaign, self.target.read_only_token
        return partial(self._ask, campaign, token, "POST", "/preview", body)

    def _preview_a_name(self, number: int) -> str:
        return self._preview(f"hold {number}{'é' * (_MILLION // 2)}")()

    def _ask(self, campaign: str, token: str, method: str, path: str, body: Any) -> str:
        try:
            Client(f"{self.target.url}/v1/campaigns/{campaign}", token).fetch(method, path, body)
        except HTTPError as error:
            error.close()
            return str(error.code)
        except (OSError, HTTPException):
            return "cut off"
        return "2xx"

    def _open_streams(self, most: int) -> str:
        """With each token of the fork in turn, until one is refused."""
        tokens, statuses = [*self.target.fork_tokens.values()], Counter[int]()
        with ExitStack() as stack:
            try:
                while statuses[200] == statuses.total() < most:
                    connection = HTTPConnection(urlsplit(self.target.url).netloc, timeout=60)
                    stack.enter_context(closing(connection))
                    query = f"after=999999&token={tokens[statuses[200] % len(tokens)]}"
                    connection.request("GET", f"/v1/campaigns/{self.target.fork}/stream?{query}")
                    statuses[stack.enter_context(connection.getresponse()).status] += 1
            except (OSError, HTTPException):
                return "cut off"
        return "2xx" if max(statuses) == 200 else str(max(statuses))
