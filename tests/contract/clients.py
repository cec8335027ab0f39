"""The HTTP contract needs only `client.request(method, path, body=None) -> (status, body)`.

The path is relative. A body is JSON or an image's bytes, and an answer is JSON, or else text or bytes.
"""

import http.client
import json
import os
import re
import secrets
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

from tests.contract.released import PATIENCE, eventually

KEY = "secret"
BEARER = {"Authorization": f"Bearer {KEY}"}


class ServerClient:
    def __init__(self, port, headers=BEARER):
        self.port, self.headers = port, headers

    @contextmanager
    def open(self, method, path, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            data = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, f"/{path}", data, self.headers)
            with closing(connection.getresponse()) as response:
                yield response

    def request(self, method, path, body=None):
        with self.open(method, path, body) as response:
            data, kind = response.read(), response.headers.get_content_type()
            return response.status, json.loads(data) if data and kind == "application/json" else data


@contextmanager
def serving(data_dir, *options):
    """The real command, on a free port of this computer. Yields the port and the key that it printed."""
    command = [sys.executable, "-m", "pipsight.cli", "serve", "--host", "127.0.0.1", "--port", "0"]
    command += ["--no-browser", "--data", str(data_dir), *options]
    environment = {**os.environ, "PYTHONUTF8": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as server:
        deadline = threading.Timer(PATIENCE, server.kill)
        deadline.start()
        try:
            links = (re.search(r":(\d+)/\S*\?key=(\S+)", line) for line in server.stdout)
            link = next(filter(None, links))
            deadline.cancel()
            yield int(link[1]), link[2]
        finally:
            deadline.cancel()
            server.terminate()
            server.communicate(timeout=PATIENCE)


def call(client, method, path, body=None, status=200):
    got, answer = client.request(method, path, body)
    assert got == status, f"{method} {path}: {got} {answer!r:.300}"
    if status >= 400:
        assert isinstance(answer["error"], str)
    return answer


def start(client, game="pig", players=("Ann", "Bo"), moves=(), **rules):
    """Starts a game, makes the moves, and returns its path."""
    rules = {"goal": 10, **rules} if game == "pig" else rules
    state = call(client, "POST", "api/games", {"game": game, "players": list(players), "rules": rules}, 201)
    path = f"api/games/{state['id']}"
    for version, move in enumerate(moves):
        call(client, "POST", f"{path}/moves", {"move": move, "version": version})
    return path


def settled(client, path):
    """The state, once its advice is worked out."""
    return eventually(lambda: "advice_pending" not in (state := call(client, "GET", path)) and state)


def new_name():
    """A player whom no other test on the same host has met."""
    return f"Zoe{secrets.token_hex(4)}"


def next_event(stream, name):
    """The data of the next server-sent event of this name."""
    for line in stream:
        if line.decode().strip() == f"event: {name}":
            return json.loads(next(stream).removeprefix(b"data:"))
    raise AssertionError(f"the stream ended with no {name} event")
