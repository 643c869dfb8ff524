"""The API on a web server. With no broker, its workers are in the same process."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from waitress.server import create_server

from api.app import create_app
from api.auth import Services
from campaign.errors import BadInput
from campaign.service.host import Host
from campaign.text.decoding import MEGABYTE
from ops.runtime.settings import Settings
from ops.runtime.wiring import QUEUES, working

_THREADS = 8
_CONNECTIONS = 200
"""These two are for ordinary requests. Each stream has a thread and a connection besides."""
_LARGEST_UPLOAD = 256 * MEGABYTE
"""Well past the API's own limits, so that it is the API that names the limit."""


@contextmanager
def serving(settings: Settings, address: str, port: int) -> Iterator[str]:
    """Serve until the block ends. Yields the URL."""
    policy = settings.policy
    with _listening(address, port) as listener:
        url = f"http://{f'[{address}]' if ':' in address else address}:{listener.getsockname()[1]}"
        with working(settings, url, () if settings.broker_url else QUEUES) as host:
            app = create_app(host, settings.admin_token, policy)
            with _web_server(app, listener, **_behind_a_proxy(settings)):
                yield url


@contextmanager
def showing(host: Host, port: int) -> Iterator[str]:
    """Serve a store on the loopback address, with no worker and no admin. Yields the URL."""
    app = create_app(host, admin_token=secrets.token_hex())
    with _listening("127.0.0.1", port) as listener, _web_server(app, listener):
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


def _behind_a_proxy(settings: Settings) -> dict[str, Any]:
    """The proxy may strip the path of the public URL from requests, or leave it on."""
    options: dict[str, Any] = {"url_prefix": urlsplit(settings.public_url or "").path}
    if proxy := settings.trusted_proxy:
        headers = {"x-forwarded-for", "x-forwarded-proto"}
        options |= {"trusted_proxy": proxy, "trusted_proxy_headers": headers}
    return options


def _listening(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return socket.create_server((address, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        raise BadInput(f"cannot listen on {address} port {port}: {error}") from None


@contextmanager
def _web_server(app: Flask, listener: socket.socket, **options: Any) -> Iterator[None]:
    services: Services = app.extensions["sutler"]
    connections: dict[int, Any] = {}
    server: Any = create_server(
        app,
        connections,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_CONNECTIONS + services.policy.streams,
        asyncore_use_poll=True,  # `select` cannot watch more than 1,024 files.
        channel_request_lookahead=1,  # Only so does Waitress notice that a client has left.
        max_request_body_size=_LARGEST_UPLOAD,
        max_request_header_size=MEGABYTE // 16,  # Long lists in headers are slow to parse.
        outbuf_high_watermark=MEGABYTE,  # Or each stalled stream would spool 16 MB to disk.
        recv_bytes=MEGABYTE // 4,  # Each read costs a look at every connection, streams included.
        ident="Sutler",
        **options,
    )
    services.threads.on_change(lambda n: server.task_dispatcher.set_thread_count(_THREADS + n))
    thread = Thread(target=server.run, name="sutler-web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        services.threads.on_change(lambda n: None)
        services.streams.close()
        # Requests in hand are finished first. Sockets may be closed only by the server's thread.
        server.task_dispatcher.shutdown()
        # The lock keeps that thread from closing the trigger itself before it has been pulled.
        with server.trigger.lock:
            server.trigger.thunks.append(lambda: server.asyncore.close_all(connections))
            server.trigger.pull_trigger()
        thread.join()
