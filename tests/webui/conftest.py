from contextlib import ExitStack, closing
from functools import cache

import pytest

from pipsight.scoring.advice import Analyst
from pipsight.service.services import Services
from pipsight.service.settings import Settings
from pipsight.webui import create_app
from pipsight.webui.app import build_app
from pipsight.webui.hosts.server.server import Server
from tests.webui.actions import KEY, Api, StagedReader, Wire
from tests.webui.one_thread import OneThreadHost

_analyst_of_folder = cache(Analyst)


def pytest_configure(config):
    config.addinivalue_line("markers", "server_only: needs threads, sockets or the key")


def pytest_generate_tests(metafunc):
    """A test of the API runs on both kinds of host."""
    if "host_kind" in metafunc.fixturenames:
        server_only = (
            metafunc.definition.get_closest_marker("server_only") or "connect" in metafunc.fixturenames
        )
        metafunc.parametrize("host_kind", ["server"] if server_only else ["server", "one-thread"])


def _one_thread_app(folder, *, key, reader, cache_dir, **options):
    host = OneThreadHost(reader)
    services = Services(Settings(folder, cache_dir, **options), host)
    services.on_close(host.close)
    return build_app(services)


@pytest.fixture
def staged():
    return StagedReader()


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def open_api(host_kind, data_dir, cache_folder, staged, monkeypatch):
    """Starts the app. Called again, it is a restart; with another `folder`, another computer."""
    make_app = _one_thread_app
    if host_kind == "server":
        make_app = create_app
        # Otherwise each app would start its own build of a table that is not cached yet.
        monkeypatch.setattr(
            "pipsight.service.services.Analyst", lambda folder, **_: _analyst_of_folder(folder)
        )
    running = {}

    def start(folder=data_dir, **options):
        if folder in running:
            running.pop(folder).services.close()
        defaults = {"key": KEY, "reader": staged, "cache_dir": cache_folder, "computer_pace": 0.01}
        running[folder] = Api(make_app(folder, **{**defaults, **options}))
        return running[folder]

    yield start
    for api in running.values():
        api.services.close()


@pytest.fixture
def api(open_api):
    return open_api()


@pytest.fixture
def connect(api):
    """Serves `api` on loopback, and opens connections to it."""
    with Server(api.app, "127.0.0.1", 0) as server, ExitStack() as wires:
        yield lambda **options: wires.enter_context(closing(Wire(server.port, **options)))
