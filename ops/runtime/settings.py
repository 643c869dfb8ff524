"""Every setting. Each is the environment variable of its name: `SUTLER_BROKER_URL`, and so on."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Generic, TypeVar
from urllib.parse import urlsplit

from limits import parse_many

from api.policy import Policy
from campaign.errors import BadInput
from campaign.mail.addresses import read_address
from campaign.service.feeds.webhook_policy import Destinations
from campaign.service.host import Host
from campaign.store.credentials import new_token
from workers.mail.fetching import Mailbox
from workers.mail.oauth import OAuth, read_token_url
from workers.mail.sending import Smtp
from workers.mail.servers import MailServer

T = TypeVar("T")
Default = TypeVar("Default")

_LOG_LEVELS = ("info", "warning", "error")
_MOST_STREAMS = 10_000


class Setting(Generic[T, Default]):
    """It is read when it is used, so that a slip in one stops no command that can do without it."""

    def __init__(self, read: Callable[[str], T], default: Default) -> None:
        self._read, self._default = read, default

    def __set_name__(self, owner: type, name: str) -> None:
        self._variable = f"SUTLER_{name.strip('_').upper()}"

    def __get__(self, settings: "Settings", owner: type) -> T | Default:
        text = settings.environment.get(self._variable, "").strip()
        try:
            return self._read(text) if text else self._default
        except (BadInput, ValueError) as error:
            raise BadInput(f"{self._variable}: {error}") from None


def _broker(url: str) -> str | None:
    if url == "memory://":
        return None
    with suppress(ValueError):
        parts = urlsplit(url)
        is_sound = parts.hostname and parts.port != 0 and re.fullmatch("/?[0-9]*", parts.path)
        if parts.scheme in ("redis", "rediss") and is_sound:
            return url
    # The URL is not repeated, since it may hold a password.
    form = "redis://:password@host:6379/0, with any @ : / in the password as %40 %3A %2F"
    raise BadInput(f"write {form}")


def _log_level(text: str) -> str:
    if text.lower() not in _LOG_LEVELS:
        raise BadInput(f"write one of {', '.join(_LOG_LEVELS)}")
    return text.upper()


def _urls(text: str) -> tuple[str, ...]:
    return tuple(url.rstrip("/") for url in text.replace(",", " ").split())


def _networks(text: str) -> Destinations:
    return Destinations(tuple(map(ip_network, text.replace(",", " ").split())))


def _rate(text: str) -> str:
    with suppress(ValueError):
        if all(limit.amount for limit in parse_many(text)):
            return text
    raise BadInput(f'"{text}" is no rate; write one like "600/minute"')


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise BadInput(f'"{text}" is not a number from {least} to {most:,}')
        return int(text)

    return read


@dataclass(frozen=True, repr=False)
class Settings:
    data: Path
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ)
    tick: float = 1.0
    """Seconds between sweeps for work that the queue has lost."""

    _database_url = Setting(str, None)
    _admin_token = Setting(str, None)
    broker_url = Setting(_broker, None)
    public_url = Setting(lambda url: url.rstrip("/"), None)
    log_level = Setting(_log_level, "WARNING")
    smtp_url = Setting(partial(MailServer.at, protocol="smtp"), None)
    imap_url = Setting(partial(MailServer.at, protocol="imap"), None)
    _mail_from = Setting(read_address, None)
    oauth_token_url = Setting(read_token_url, None)
    oauth_client_id = Setting(str, None)
    oauth_client_secret = Setting(str, None)
    oauth_refresh_token = Setting(str, None)
    trusted_proxy = Setting(lambda text: text if text == "*" else str(ip_address(text)), None)
    cors_origins = Setting(_urls, Policy.origins)
    rate_limit = Setting(_rate, Policy.rate_limit)
    processor_share = Setting(_number(1, 100), Host.processor_share)
    streams = Setting(_number(0, _MOST_STREAMS), Policy.streams)
    webhook_networks = Setting(_networks, Destinations())

    def check(self) -> None:
        """Raises `BadInput` for the first setting that cannot be read."""
        for name, each in vars(Settings).items():
            if isinstance(each, Setting) or name in ("mail_from", "_oauth"):
                getattr(self, name)

    @property
    def policy(self) -> Policy:
        return Policy(
            origins=self.cors_origins,
            rate_limit=self.rate_limit,
            counters=self.broker_url,
            streams=self.streams,
            destinations=self.webhook_networks,
        )

    @property
    def mail_from(self) -> str:
        if self.smtp_url and not (self._mail_from or self.smtp_url.is_local):
            raise BadInput("SUTLER_MAIL_FROM must be set to the address of the mailbox")
        return self._mail_from or "sutler@localhost"

    @cached_property
    def smtp(self) -> Smtp | None:
        """This and the mailbox remember refused logins, so a process has one of each."""
        return Smtp(url, self._oauth_for(url)) if (url := self.smtp_url) else None

    @cached_property
    def mailbox(self) -> Mailbox | None:
        return Mailbox(url, self._oauth_for(url)) if (url := self.imap_url) else None

    def _oauth_for(self, server: MailServer) -> OAuth | None:
        return None if server.password else self._oauth

    @cached_property
    def _oauth(self) -> OAuth | None:
        url, client, token = self.oauth_token_url, self.oauth_client_id, self.oauth_refresh_token
        if url and client and token:
            return OAuth(url, client, self.oauth_client_secret, token, self.data / "oauth-token")
        if url or client or token:
            needed = "SUTLER_OAUTH_TOKEN_URL, SUTLER_OAUTH_CLIENT_ID and SUTLER_OAUTH_REFRESH_TOKEN"
            raise BadInput(f"set all of {needed}, or none")
        return None

    @property
    def database_file(self) -> Path | None:
        """In the data folder, unless the environment names a database."""
        return None if self._database_url else self.data / "sutler.db"

    @property
    def database_url(self) -> str:
        return self._database_url or f"sqlite:///{self.database_file}"

    @property
    def admin_token_file(self) -> Path | None:
        """In the data folder, unless the environment gives the token."""
        return None if self._admin_token else self.data / "admin-token"

    @cached_property
    def admin_token(self) -> str:
        if not (path := self.admin_token_file):
            return str(self._admin_token)
        with self._using_the_folder():
            path.touch(mode=0o600)
            if not (token := path.read_text(encoding="utf-8").strip()):
                path.write_text(f"{(token := new_token())}\n", encoding="utf-8")
        return token

    def make_folder(self) -> None:
        with self._using_the_folder():
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)

    @contextmanager
    def _using_the_folder(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            why = f"this cannot be used as the data folder: {error}"
            raise BadInput(f"{self.data}: {why}") from None


def read_settings(data: Path, environment: Mapping[str, str] = os.environ) -> Settings:
    """For a server, which must not start with a bad setting or without its data folder."""
    settings = Settings(data, environment)
    settings.check()
    if settings.database_file or settings.admin_token_file:
        settings.make_folder()
    return settings
