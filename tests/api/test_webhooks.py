"""Webhooks. Names are looked up by a stub, and the only receiver is the test's own, on loopback."""

import json
import ssl
from base64 import b64decode, b64encode
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from hmac import digest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network
from threading import Event, Thread

import pytest
import trustme
from standardwebhooks import Webhook as Verifier

from api.app import create_app
from api.policy import Policy
from campaign.errors import Revoked
from campaign.service.feeds.webhook_policy import Destinations
from campaign.service.feeds.webhooks import WebhookSender, subscribe
from campaign.service.queries.reader import CampaignReader
from tests.support.hosting import ADMIN
from workers.webhooks import Sender, send_due, webhook_job

OPENED = Destinations((ip_network("127.0.0.1"),))
NAME = "hooks.invalid"
AUTHORITY = trustme.CA()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append((self.path, dict(self.headers), body))
        with suppress(OSError):
            while self.server.trickles and not self.server.over.wait(0.01):
                self.wfile.write(b"x")
            self.send_response(self.server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(b"private words")

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    status, trickles = 200, False

    def __init__(self, secure):
        super().__init__(("127.0.0.1", 0), Handler)
        self.received, self.lookups, self.over = [], [], Event()
        self.url = f"https://{NAME}:{self.server_port}/hook?key=1"
        if secure:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            AUTHORITY.issue_cert(NAME).configure_cert(context)
            self.socket = context.wrap_socket(self.socket, server_side=True)

    def look_up(self, name):
        self.lookups.append(name)
        return ["127.0.0.1"]

    def events(self):
        return [event for *_, body in self.received for event in json.loads(body)["data"]["events"]]


@pytest.fixture
def receiver(request):
    with Receiver(secure=getattr(request, "param", True)) as receiver:
        Thread(target=receiver.serve_forever, args=(0.01,)).start()
        yield receiver
        receiver.over.set()
        receiver.shutdown()


def trusting():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    AUTHORITY.configure_trust(context)
    return context


def outbox(server, receiver, destinations=OPENED, **options):
    options = {"look_up": receiver.look_up, "tls": trusting} | options
    return WebhookSender(server.host, Sender(destinations, **options).post)


def hooked(server, url, **body):
    """A campaign under fog, in which Blue has a webhook with something to send."""
    game = server.create(rules=["marching", "fog"])
    reply = game.call("Blue", "PUT", "/webhook", {"url": url, **body})
    assert reply.status_code == 200, reply.text
    game.hook = reply.json
    game.order("Blue", "move Line to B")
    return game


def test_a_seat_is_sent_what_it_witnesses_and_nothing_else(server, receiver):
    game = hooked(server, receiver.url)
    send_due(outbox(server, receiver))
    game.order("Red", "move Jagers to I")
    send_due(outbox(server, receiver))
    assert (len(receiver.received), outbox(server, receiver).due()) == (1, [])
    game.resolve()
    send_due(outbox(server, receiver))
    assert receiver.events() == game.events("Blue")[game.hook["delivered"] :]
    assert receiver.lookups == [NAME, NAME]
    assert game.get("Blue", "/webhook") == {
        "url": receiver.url,
        "delivered": game.get("Blue")["revision"],
        "failures": 0,
        "problem": None,
        "stopped": False,
    }
    assert game.call("Red", "GET", "/webhook").status_code == 404
    record = game.call("umpire", "GET", "/archive").text
    assert NAME not in record
    assert game.hook["secret"] not in record


def test_a_message_is_signed(server, receiver):
    server.clock.now = datetime.now(UTC)  # The verifier refuses a stale message.
    game = hooked(server, receiver.url)
    send_due(outbox(server, receiver))
    [(path, headers, body)] = receiver.received
    assert (path, headers["Host"]) == ("/hook?key=1", f"{NAME}:{receiver.server_port}")
    message = Verifier(game.hook["secret"]).verify(body, headers)
    assert (message["type"], message["data"]["campaign"]) == ("events.witnessed", game.id)
    key = b64decode(game.hook["secret"].removeprefix("whsec_"))
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    assert headers["webhook-signature"] == f"v1,{b64encode(digest(key, signed, 'sha256')).decode()}"


def test_a_long_past_arrives_in_order_a_hundred_events_at_a_time(server, receiver):
    game = hooked(server, receiver.url, after=0)
    game.order("Blue", "hold Line\n" * 150)
    game.resolve()
    send_due(outbox(server, receiver))
    assert receiver.events() == game.events("Blue")
    assert len(json.loads(receiver.received[0][2])["data"]["events"]) == 100
    assert len({headers["webhook-id"] for _, headers, _ in receiver.received}) == len(
        receiver.received
    )


def test_the_same_message_is_tried_until_it_is_taken(server, receiver):
    game, receiver.status = hooked(server, receiver.url), 500
    send_due(outbox(server, receiver))
    assert game.get("Blue", "/webhook")["problem"] == "it answered 500"
    game.resolve()
    receiver.status = 204
    server.clock.now += timedelta(seconds=5)
    send_due(outbox(server, receiver))
    (_, first, failed), (_, second, taken) = receiver.received[:2]
    assert (first["webhook-id"], failed) == (second["webhook-id"], taken)
    assert int(second["webhook-timestamp"]) - int(first["webhook-timestamp"]) == 5
    del receiver.received[0]
    assert receiver.events() == game.events("Blue")[game.hook["delivered"] :]
    assert game.get("Blue", "/webhook")["failures"] == 0


def test_it_is_given_up_after_ten_tries(server, receiver):
    game, receiver.status = hooked(server, receiver.url), 503
    waits = [0, 5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400]
    for tries, wait in enumerate(waits, 1):
        server.clock.now += timedelta(seconds=wait - 1)
        assert tries == 1 or outbox(server, receiver).due() == []
        server.clock.now += timedelta(seconds=1)
        send_due(outbox(server, receiver))
        assert len(receiver.received) == tries
    server.clock.now += timedelta(days=365)
    assert outbox(server, receiver).due() == []
    assert game.get("Blue", "/webhook")["stopped"]


@pytest.mark.parametrize(("status", "stopped"), [(302, False), (307, False), (410, True)])
def test_no_redirect_is_followed_and_no_reply_shown(server, receiver, status, stopped):
    game, receiver.status = hooked(server, receiver.url), status
    send_due(outbox(server, receiver))
    shown = game.get("Blue", "/webhook")
    assert (shown["problem"], shown["stopped"]) == (f"it answered {status}", stopped)
    assert len(receiver.received) == 1


def test_two_workers_send_a_message_once(server, receiver):
    hooked(server, receiver.url)
    one, other = outbox(server, receiver), outbox(server, receiver)
    [hook] = one.due()
    assert [one.send(hook), other.send(hook), len(receiver.received)] == [True, False, 1]


def test_a_message_outlives_the_worker_that_was_sending_it(server, receiver):
    def die(*_):
        raise SystemExit

    hooked(server, receiver.url)
    with pytest.raises(SystemExit):
        send_due(WebhookSender(server.host, die))
    assert outbox(server, receiver).due() == []
    server.clock.now += timedelta(minutes=2)
    send_due(outbox(server, receiver))
    assert len(receiver.received) == 1


def test_a_webhook_goes_with_its_seats_tokens(server, receiver):
    game, sending = hooked(server, receiver.url), outbox(server, receiver)
    [hook] = sending.due()
    game.rule("erase Blue")
    with pytest.raises(Revoked):
        subscribe(
            CampaignReader(server.host, game.id, "Blue"), receiver.url, 0, game.tokens["Blue"]
        )
    assert (sending.send(hook), sending.due(), receiver.received) == (False, [], [])


def test_a_webhook_can_be_replaced_and_removed(server, receiver):
    game = hooked(server, f"{receiver.url}0")
    again = game.call("Blue", "PUT", "/webhook", {"url": receiver.url}).json
    assert again["secret"] != game.hook["secret"]
    assert [hook.url for hook in outbox(server, receiver).due()] == [receiver.url]
    assert game.call("Blue", "DELETE", "/webhook").status_code == 204
    assert outbox(server, receiver).due() == []


def no_such_name(name):
    raise OSError


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (
            {"destinations": Destinations()},
            "its name does not lead to an address that this server may send to",
        ),
        ({"look_up": lambda name: ["127.0.0.1", "::1"]}, "its name does not lead"),
        ({"look_up": no_such_name}, "its name does not lead"),
        ({"tls": lambda: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}, "its certificate is not valid"),
    ],
)
def test_where_nothing_is_sent(server, receiver, options, problem):
    game = hooked(server, receiver.url)
    send_due(outbox(server, receiver, **options))
    assert game.get("Blue", "/webhook")["problem"].startswith(problem)
    assert receiver.received == []


def test_the_certificate_must_be_for_the_name(server, receiver):
    game = hooked(server, receiver.url.replace(NAME, "other.invalid"))
    send_due(outbox(server, receiver))
    assert game.get("Blue", "/webhook")["problem"] == "its certificate is not valid for its name"


def test_an_answer_that_never_ends_is_cut_short(server, receiver):
    game, receiver.trickles = hooked(server, receiver.url), True
    send_due(outbox(server, receiver, seconds=0.5))
    assert game.get("Blue", "/webhook")["problem"] == "it did not answer"


@pytest.mark.parametrize("receiver", [False], indirect=True)
def test_the_operator_can_open_a_network_to_plain_http(server, receiver):
    server.app = create_app(server.host, ADMIN, Policy(destinations=OPENED))
    game = hooked(server, f"http://127.0.0.1:{receiver.server_port}")
    webhook_job(server.host, OPENED, 1).run()
    assert receiver.events() == game.events("Blue")[game.hook["delivered"] :] != []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"url": f"http://{NAME}/"}, "must begin with https://"),
        ({"url": f"ftp://{NAME}/"}, "write one like"),
        ({"url": "https:///hook"}, "write one like"),
        ({"url": f"https://{NAME}:99999/"}, "host or port"),
        ({"url": f"https://me:secret@{NAME}/"}, "password"),
        ({"url": f"https://{NAME}/\r\nA: b"}, "no spaces"),
        ({"url": "https://127.0.0.1/"}, "public addresses"),
        ({"url": "https://[::1]/"}, "public addresses"),
        ({"url": f"https://{NAME}/", "after": 1000}, "has witnessed only"),
    ],
)
def test_a_bad_webhook_is_refused_at_once(server, body, words):
    reply = server.create().call("Blue", "PUT", "/webhook", body)
    assert (reply.status_code, words in reply.json["detail"]) == (422, True)


def test_which_addresses_are_public():
    """A question of arithmetic alone: nothing is sent to any of them."""
    private = "0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.2 169.254.0.1 172.16.0.1 192.168.0.1 224.0.0.1"
    private += " :: ::1 fe80::1 fd00::1 ff0e::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert [each for each in private.split() if Destinations().allow(each, secure=True)] == []
    for public in ("11.0.0.1", "2600::1"):
        assert Destinations().allow(public, secure=True)
        assert not OPENED.allow(public, secure=False)


def test_a_players_slow_receivers_hold_up_nobody_elses_messages(server):
    game, slow_calls, served = server.create(), [], Event()
    hooks = [(game.fork("Blue"), "Red", "slow") for _ in range(9)] + [(game, "Red", "quick")]
    for each, seat, name in hooks:
        each.call(seat, "PUT", "/webhook", {"url": f"https://{name}.invalid/", "after": 0})

    def post(url, headers, body):
        if "slow" in url:
            slow_calls.append(served.wait(20))
        elif b"orders.submitted" in body:
            served.set()
        else:
            game.order("Red", "hold all")
        return 200

    send_due(WebhookSender(server.host, post))
    assert slow_calls == [True] * 9


def test_a_damaged_campaign_holds_up_no_other_webhook(server, receiver):
    damaged, sound = hooked(server, receiver.url), hooked(server, receiver.url)
    damage = "UPDATE stored_events SET state = ? WHERE originator_id = ? AND topic = ?"
    server.host.database.write(damage, b"{", damaged.id, "orders.submitted")
    send_due(outbox(server, receiver))
    assert receiver.events() == sound.events("Blue")[sound.hook["delivered"] :]
    assert outbox(server, receiver).due() == []
