"""Fixtures for the whole suite. No test touches the user's own cache or data folder."""

import gc
import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule
from xdist.scheduler import LoadFileScheduling

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Every core has a worker already, and a library's own threads would spin while they wait for one.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

CHECKOUT = Path(__file__).resolve().parents[1]


class _WithOnePhone(LoadFileScheduling):
    """The phone app's tests go to one worker, so that the app is built and installed once."""

    def _split_scope(self, nodeid):
        return "phone" if nodeid.startswith("tests/phone/") else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return _WithOnePhone(config, log)


def pytest_collection_finish():
    """All that the tests imported stays, so the collector need not walk it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def seeded_computer(monkeypatch):
    """A computer player throws the same dice in every run of a test."""
    monkeypatch.setattr(
        "pipsight.service.games.secrets", SimpleNamespace(randbelow=random.Random(1).randrange)
    )


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """One folder of solver tables for all the run's workers. PIPSIGHT_TEST_CACHE keeps it between runs."""
    own = tmp_path_factory.getbasetemp()
    of_the_run = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder = Path(os.environ.get("PIPSIGHT_TEST_CACHE") or of_the_run / "cache")
    folder.mkdir(parents=True, exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PIPSIGHT_CACHE", str(folder))
        patch.setenv("PIPSIGHT_DATA", str(tmp_path_factory.mktemp("data")))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def _tables_built_once(cache_folder):
    """Each fresh app, in each worker, would begin its own build of a table that another is still building."""
    from pipsight.scoring.advice import tables

    load_or_build = tables.load_or_build

    def in_turn(folder, name, build):
        if folder != cache_folder:
            return load_or_build(folder, name, build)
        # SQLite's lock holds between threads and processes on every system, and ends with its holder.
        with closing(sqlite3.connect(cache_folder / f"{name}.lock", timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            return load_or_build(folder, name, build)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "load_or_build", in_turn)
        yield


@pytest.fixture(scope="session", autouse=True)
def _compiled_once(tmp_path_factory):
    """Most of each test would go on compiling the same URL builders and templates for a fresh app."""
    templates = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    compile_builder, builders = Rule._compile_builder, {}

    def recall(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", recall)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": templates})
        yield


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory):
    from tests.languages.pseudo import write_pseudo

    return write_pseudo(tmp_path_factory.mktemp("languages"))


@pytest.fixture
def pseudo_language(pseudo_folder, monkeypatch):
    """Pipsight has the made-up language of tests/languages/pseudo.py too. This is its code."""
    from tests.languages.pseudo import CODE

    monkeypatch.setattr("pipsight.webui.languages.FOLDER", pseudo_folder)
    return CODE


@pytest.fixture(scope="session")
def shared_photos():
    """Other people's photos and videos, which lie beside the checkout and are not part of it."""
    folder = CHECKOUT.parent / "shared" / "photos"
    if not folder.is_dir():
        pytest.skip("needs the third-party photos in ../shared/photos")
    return folder


@pytest.fixture(scope="session")
def reader():
    from pipsight.vision import Reader

    return Reader()


@pytest.fixture(scope="session")
def _sure_fixtures(reader):
    from pipsight.vision.evaluate.labelled import labelled_photos

    photos = labelled_photos(CHECKOUT / "fixtures" / "photos")
    readings = {}

    def reads_cleanly(photo):
        if photo.path not in readings:
            readings[photo.path] = reader.read(photo.path)
        return readings[photo.path].sure and readings[photo.path].values == photo.values

    def matching(count=None, values=None):
        wanted = None if values is None else tuple(sorted(map(int, values)))
        for photo in photos:
            if count in (None, len(photo.values)) and wanted in (None, photo.values) and reads_cleanly(photo):
                yield photo

    return matching


@pytest.fixture(scope="session")
def fixture_photos(_sure_fixtures):
    """`fixture_photos(count=5)` or `(values="33345")`: the fixtures that read right and sure."""
    return lambda count=None, values=None: list(_sure_fixtures(count, values))


@pytest.fixture(scope="session")
def fixture_photo(_sure_fixtures):
    """The first of `fixture_photos`, with its `.path` and its `.values` in ascending order."""

    def first(count=None, values=None):
        photo = next(_sure_fixtures(count, values), None)
        assert photo, f"no fixture photo is read right and sure with count={count}, values={values}"
        return photo

    return first


@pytest.fixture(scope="session")
def pipsight():
    """`pipsight("play", "pig", stdin="...")` runs the real command in a process of its own."""

    def run(*args, stdin="", env=None, cwd=None):
        return subprocess.run(
            [sys.executable, "-m", "pipsight.cli", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            cwd=cwd,
            timeout=300,
        )

    return run
