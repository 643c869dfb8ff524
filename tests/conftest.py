import gc
import os
import secrets

import pytest
from click.testing import CliRunner
from hypothesis import settings

from campaign.rules import registry
from ops.cli import sutler as command
from ops.trials.servers import postgres_server, redis_server

DATABASES = ("sqlite", "postgresql")

# No test may reach the database or the mail server of whoever runs it.
for name in [name for name in os.environ if name.startswith("SUTLER_")]:
    del os.environ[name]

pytest.register_assert_rewrite("tests.support")
gc.set_threshold(50_000)  # As in the `sutler` command.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = (
            "failed",
            f"no test may be skipped in CI: {report.longrepr}",
        )
    return report


def pytest_addoption(parser):
    parser.addoption("--database", choices=DATABASES, default="sqlite", help="for `server`")


def pytest_collection_modifyitems(items):
    from tests.support.soak import IS_SOAK  # Only once asserts are being rewritten.

    items[:] = [item for item in items if IS_SOAK or not item.get_closest_marker("soak")]


def pytest_collection_finish():
    gc.freeze()  # Modules and collected tests last to the end, so need not be searched again.


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("on_both_databases"):
        metafunc.parametrize("database_kind", DATABASES)


@pytest.fixture
def monkeypatch():
    """A rulebook keeps its rules' hooks, so none may outlive a patch or its undoing."""

    class Patch(pytest.MonkeyPatch):
        def setattr(self, *arguments, **options):
            super().setattr(*arguments, **options)
            registry._rulebook.cache_clear()

        def undo(self):
            super().undo()
            registry._rulebook.cache_clear()

    with Patch.context() as patch:
        yield patch


@pytest.fixture(scope="session")
def postgres():
    """Shared between tests, so one that would stop it starts another."""
    with postgres_server() as running:
        yield running


@pytest.fixture
def redis():
    with redis_server() as running:
        yield running


@pytest.fixture
def database_kind(request):
    return request.config.getoption("--database")


@pytest.fixture
def database_url(request, database_kind, tmp_path):
    """Of a new, empty database."""
    if database_kind == "sqlite":
        return f"sqlite:///{tmp_path / 'sutler.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def server(tmp_path, database_url):
    from tests.support.hosting import Server

    server = Server(tmp_path / "sutler.db", database_url)
    yield server
    server.close()


@pytest.fixture
def sutler():
    """Runs the command in this process. A traceback fails the test."""
    return lambda *words: CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def same_dice(monkeypatch):
    """Every campaign gets the same secret."""
    fresh = secrets.token_hex
    monkeypatch.setattr(secrets, "token_hex", lambda size: "5e" * 32 if size == 32 else fresh(size))
