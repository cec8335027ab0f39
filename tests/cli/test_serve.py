import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import closing

import cv2
import numpy as np
import pytest

from pipsight.cli.main import run
from pipsight.cli.welcome import print_welcome
from pipsight.service.settings import Settings
from pipsight.webui.hosts.server.access.origins import Origin
from pipsight.webui.hosts.server.addresses import Adapter
from tests.webui.actions import Wire

ON_LOOPBACK = ["--host", "127.0.0.1", "--no-browser"]


@pytest.fixture
def serve(tmp_path):
    """Runs the real command, and gives its process, the key that it printed and a connection to it."""
    started = []

    def start(*options):
        command = [
            sys.executable,
            "-m",
            "pipsight.cli",
            *ON_LOOPBACK,
            "--port=0",
            f"--data={tmp_path}",
            *options,
        ]
        environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        started.append(process)
        link = next(filter(None, (re.search(r":(\d+)/play\?key=(\w+)", line) for line in process.stdout)))
        tls = ssl.create_default_context(cafile=tmp_path / "https.pem") if "--https" in options else None
        return process, link[2], closing(Wire(int(link[1]), {"Authorization": f"Bearer {link[2]}"}, tls))

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_an_answered_move_survives_a_kill_and_the_key_changes_only_on_request(serve):
    process, key, connection = serve()
    with connection as wire:
        game = wire.call("POST", "/api/games", {"game": "bunco", "players": ["Ann", "Bo"]})[1]["id"]
        assert wire.call("POST", f"/api/games/{game}/moves", {"move": "roll 111", "version": 0})[0] == 200
        process.kill()
    process.wait()

    process, new_key, connection = serve("--new-key")
    with connection as wire:
        assert wire.call("GET", f"/api/games/{game}")[1]["totals"] == {"Ann": 1, "Bo": 0}
        wire.listen(f"/api/games/{game}/events").wait_for("state")
        process.terminate()
        assert process.wait(60) == 0 or os.name == "nt"
    assert new_key != key


def start_a_game(wire):
    return wire.call("POST", "/api/games", {"game": "bunco", "players": ["Ann", "Bo"]})[1]["id"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_a_closed_terminal_leaves_a_folder_that_can_be_put_back_after_a_kill(
    serve, tmp_path, tmp_path_factory
):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup the server would ignore it too.
    process, _, connection = serve()
    signal.signal(signal.SIGHUP, inherited)
    with connection as wire:
        kept = start_a_game(wire)
        process.send_signal(signal.SIGHUP)
        assert process.wait(60) == 0
    assert [path.name for path in tmp_path.glob("games.sqlite3*")] == ["games.sqlite3"]
    assert len(list(tmp_path.glob("backups/games-*.sqlite3"))) == 1
    copy = shutil.copytree(tmp_path, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)

    process, _, connection = serve()
    with connection as wire:
        start_a_game(wire)
        process.kill()
    process.wait()
    shutil.copytree(copy, tmp_path, dirs_exist_ok=True)
    with serve()[2] as wire:
        assert [game["id"] for game in wire.call("GET", "/api/games")[1]["games"]] == [kept]


def test_under_https_it_keeps_its_folder_and_prints_a_new_key(serve, tmp_path, capsys):
    process, key, connection = serve("--https")
    assert re.search(r"Another Pipsight is using .*process \d+ .*port \d+", refusal(capsys, tmp_path))
    with connection as wire:
        link = wire.call("POST", "/api/key")[1]["link"]
    assert link.startswith("http://127.0.0.1:") and key not in link
    assert any(link in line for line in process.stdout)


def test_tls_is_the_default_and_a_secure_page_outlasts_no_https(serve, tmp_path):
    for options in ([], ["--no-https"]):
        process, key, connection = serve(*options)
        trust = ssl.create_default_context(cafile=tmp_path / "https.pem")
        with connection as plain, closing(Wire(plain.connection.port, {}, trust)) as secure:
            assert plain.call("GET", "/api/invite")[1]["secure"] is (not options)
            assert secure.call("GET", f"/?key={key}")[0] == 303
        process.kill()
        process.wait()


def refusal(capsys, data, *options):
    assert run(["serve", *ON_LOOPBACK, "--port=0", f"--data={data}", *options]) == 2
    [line] = capsys.readouterr().err.splitlines()
    return line


def test_a_port_in_use_is_explained_before_anything_is_written(capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(capsys, tmp_path, f"--port={port}")
    assert not list(tmp_path.iterdir())


def test_a_damaged_database_is_explained(capsys, tmp_path):
    (tmp_path / "games.sqlite3").write_text("not a database" * 100)
    assert "games.sqlite3 is damaged" in refusal(capsys, tmp_path)


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--key="], "ASCII"), (["--key=a", "--new-key"], "not both"), (["--port=70000"], "65535")],
)
def test_bad_options_are_explained(capsys, tmp_path, options, words):
    assert words in refusal(capsys, tmp_path, *options)


def test_a_folder_without_networks_is_explained(capsys, tmp_path):
    assert ".onnx" in refusal(capsys, tmp_path, f"--model={tmp_path}")


@pytest.mark.parametrize(
    ("https", "mark", "note"), [(True, "#", "warns once"), (False, "?", "can read the key")]
)
def test_the_welcome_has_a_code_that_scans_and_help_for_phones(
    capsys, tmp_path, monkeypatch, https, mark, note
):
    found = [Adapter("wlan0", "192.168.1.5"), Adapter("eth0", "10.0.0.4")]
    monkeypatch.setattr("pipsight.webui.hosts.server.addresses.adapters", lambda: found)
    print_welcome(Origin("0.0.0.0", 8766), "a&b", Settings(tmp_path, tmp_path), https)
    printed, link = capsys.readouterr().out, f"http://192.168.1.5:8766/play{mark}key=a%26b"
    assert all(words in printed for words in (link, note, "Guest Wi-Fi", "firewall", "http://10.0.0.4:8766"))
    rows = [line[2:] for line in printed.splitlines() if "█" in line]
    light = [[cell in half for cell in row] for row in rows for half in ("█▀", "█▄")]
    picture = np.kron(np.pad(light, 4, constant_values=True), np.full((8, 8), 255)).astype(np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link
