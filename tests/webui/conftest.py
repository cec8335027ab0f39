from contextlib import ExitStack, closing
from functools import cache

import pytest
from werkzeug.routing import Rule

from pipsight.scoring.advice import Analyst
from pipsight.webui import create_app
from pipsight.webui.hosts.server.server import Server
from tests.webui.actions import KEY, Api, StagedReader, Wire

_analyst_of_folder = cache(Analyst)


@pytest.fixture(scope="session")
def _routes_compiled_once():
    """Werkzeug would spend most of each test on compiling the same URL builders for a fresh app."""
    compile_builder, builders = Rule._compile_builder, {}

    def recall(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", recall)
        yield


@pytest.fixture
def staged():
    return StagedReader()


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def open_api(data_dir, cache_folder, staged, monkeypatch, _routes_compiled_once):
    """Starts the app. Called again, it is a restart; with another `folder`, another computer."""
    # Otherwise each app would start its own build of a table that is not cached yet.
    monkeypatch.setattr("pipsight.webui.services.Analyst", _analyst_of_folder)
    running = {}

    def start(folder=data_dir, **options):
        if folder in running:
            running.pop(folder).services.close()
        defaults = {"key": KEY, "reader": staged, "cache_dir": cache_folder, "computer_pace": 0.01}
        running[folder] = Api(create_app(folder, **{**defaults, **options}))
        return running[folder]

    yield start
    for api in running.values():
        api.services.close()


@pytest.fixture
def api(open_api):
    return open_api()


@pytest.fixture
def connect(api):
    """Serves `api` under waitress on loopback, and opens connections to it."""
    with Server(api.app, "127.0.0.1", 0) as server, ExitStack() as wires:
        yield lambda **options: wires.enter_context(closing(Wire(server.port, **options)))
