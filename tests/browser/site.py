"""The server of a browser test, and what can be done to it behind the page's back."""

import io
from collections import deque
from contextlib import ExitStack

from PIL import Image

from pipsight.vision import Die, Doubt, Reading
from pipsight.webui import create_app
from pipsight.webui.hosts.server.server import Server

HOST = "lawn.test"
KEY = "browser-test-key"


class ScriptedReader:
    """Gives the readings that a test has lined up, and otherwise the real reader's."""

    def __init__(self, real):
        self._script = deque()
        self._lined_up = 0
        self._real = real

    def will_see(self, values, doubts=None, doubt=None, moved=True):
        """`doubts` maps a die's place to its `Doubt`. Dice that are not `moved` lie where the last did."""
        self._lined_up += moved
        top = 150 + 170 * (self._lined_up % 5)
        dice = tuple(
            Die(
                int(value),
                0.99,
                (90 + 220 * place, top, 230 + 220 * place, top + 140),
                (doubts or {}).get(place),
            )
            for place, value in enumerate(values)
        )
        self._script.append(Reading(1600, 1200, dice, doubt and Doubt(doubt)))

    def read(self, source, expect=None, memory=None):
        if self._script:
            return self._script.popleft()
        return self._real.read(source, expect, memory=memory)

    async def read_async(self, source, expect=None, memory=None):
        return self.read(source, expect, memory)


def blank_photo(size=(640, 480), **save_options):
    """A file for Playwright to upload."""
    content = io.BytesIO()
    Image.new("RGB", size, "darkgreen").save(content, "JPEG", **save_options)
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content.getvalue()}


def photo_that_chromium_cannot_show():
    content = io.BytesIO()
    Image.new("RGB", (640, 480), "darkgreen").save(content, "TIFF", compression="packbits")
    return {"name": "photo.tiff", "mimeType": "image/tiff", "buffer": content.getvalue()}


class Site:
    def __init__(self, data_dir, options, port=0):
        self.reader = options.get("reader")
        self.port = port
        self._data_dir = data_dir
        self._options = {"key": KEY, **options}
        self._running = ExitStack()

    def __enter__(self, tls=None):
        self.app = create_app(self._data_dir, **self._options)
        self.port = self._running.enter_context(Server(self.app, "127.0.0.1", self.port, tls=tls)).port
        self.url = f"http://{HOST}:{self.port}"
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._running.close()

    def start_again(self, tls=None):
        """On the same port, with the same data."""
        self.__enter__(tls)

    def api(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {KEY}"}
        response = self.app.test_client().open(f"/api{path}", method=method, json=body, headers=headers)
        assert response.status_code < 300, response.text
        return response.get_json(silent=True)

    def start(self, game, players, rules=None, moves=()):
        game_id = self.api("POST", "/games", {"game": game, "players": players, "rules": rules or {}})["id"]
        self.move(game_id, *moves)
        return game_id

    def move(self, game_id, *moves):
        state = self.state(game_id)
        for move in moves:
            state = self.api("POST", f"/games/{game_id}/moves", {"move": move, "version": state["version"]})
        return state

    def state(self, game_id):
        return self.api("GET", f"/games/{game_id}")

    def moves(self, game_id):
        return [step["move"] for step in self.api("GET", f"/games/{game_id}/moves")["moves"]]
