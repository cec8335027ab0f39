"""The server as its users meet it: a client that plays games, and a reader that sees what a test stages."""

import http.client
import io
import json
import random
import time
from functools import partial

from PIL import Image

from pipsight.vision import Die, Reading
from pipsight.vision.load import open_photo
from pipsight.webui.services import services
from tests.webui.one_thread import run_due_jobs

KEY = "secret"
BEARER = {"Authorization": f"Bearer {KEY}"}
PATIENCE = 120


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        if not run_due_jobs():
            time.sleep(0.02)
    return result


def kind(outcome):
    """Of the question that a photo led to."""
    assert outcome["entered"] is None
    return outcome["question"]["kind"]


def _colour_of(photo):
    return open_photo(photo).pixels(1)[0, 0].tobytes()


class StagedReader:
    """Knows the photos that it made itself by their colour, and sees in each what it was told to."""

    def __init__(self):
        self._readings = {}
        self.hints = []

    def photo(self, faces, *, doubts=None, doubt=None, boxes=None, size=(640, 480), exif=None):
        """Each photo has its dice in new places, unless `boxes` says where."""
        number = len(self._readings)
        cells = random.Random(number).sample(range(48), len(faces))
        boxes = boxes or [(c % 8 * 80, c // 8 * 80, c % 8 * 80 + 40, c // 8 * 80 + 40) for c in cells]
        dice = (Die(int(face), 0.99, boxes[at], (doubts or {}).get(at)) for at, face in enumerate(faces))
        file = io.BytesIO()
        colour = number % 32 * 8, 128, number // 32 * 8
        Image.new("RGB", size, colour).save(file, "JPEG", exif=exif or b"")
        self._readings[_colour_of(file.getvalue())] = Reading(*size, tuple(dice), doubt)
        return file.getvalue()

    def boxes(self, photo):
        return [die.box for die in self._readings[_colour_of(photo)].dice]

    def read(self, source, expect=None):
        self.hints.append(expect)
        return self._readings[_colour_of(source)]

    async def read_async(self, source, expect=None, memory=None):
        return self.read(source, expect)


class Api:
    """A script that holds the key. `status` is the answer that each call insists on."""

    def __init__(self, app):
        self.app = app
        self.services = services(app)
        self.client = app.test_client()

    def call(self, method, path, status=200, **request):
        response = self.client.open(path, method=method, headers=BEARER, **request)
        assert response.status_code == status, response.get_data(as_text=True)
        return response.json if response.is_json else response.data

    def get(self, path, status=200, **query):
        return self.call("GET", path, status, query_string=query)

    def post(self, path, body=None, status=200):
        return self.call("POST", path, status, data=body if isinstance(body, bytes) else json.dumps(body))

    def start(self, game="pig", players=("Ann", "Bo"), moves=(), **rules):
        rules = {"goal": 10, **rules} if game == "pig" else rules
        game_id = self.post("/api/games", {"game": game, "players": players, "rules": rules}, 201)["id"]
        self.play(game_id, *moves)
        return game_id

    def state(self, game_id):
        return self.get(f"/api/games/{game_id}")

    def play(self, game_id, *moves):
        state = self.state(game_id)
        for move in moves:
            state = self.send(game_id, move, state["version"])
        return state

    def send(self, game_id, move, version, status=200, **more):
        return self.post(f"/api/games/{game_id}/moves", {"move": move, "version": version, **more}, status)

    def photograph(self, game_id, photo, status=200, **query):
        query = {"version": self.state(game_id)["version"], **query}
        return self.call("POST", f"/api/games/{game_id}/photos", status, data=photo, query_string=query)

    def answer(self, outcome, status=200, **answer):
        path = f"/api/games/{outcome['state']['id']}/photos/{outcome['photo']}"
        return self.post(path, {"question": outcome["question"]["id"], **answer}, status)

    def choose(self, outcome, words=""):
        labels = [option["label"] for option in outcome["question"]["options"]]
        return self.answer(outcome, option=next(at for at, label in enumerate(labels) if words in label))


class Wire:
    """One real connection to a server that the test started on this computer."""

    def __init__(self, port, headers=BEARER, tls=None):
        kind = partial(http.client.HTTPSConnection, context=tls) if tls else http.client.HTTPConnection
        self.connection = kind("127.0.0.1", port, timeout=PATIENCE)
        self._headers = headers
        self._stream = None

    def call(self, method, path, body=None):
        self.connection.request(
            method, path, json.dumps(body) if isinstance(body, dict) else body, self._headers
        )
        response = self.connection.getresponse()
        data = response.read()
        return response.status, json.loads(data) if data.startswith(b"{") else data

    def listen(self, path):
        self.connection.request("GET", path, headers=self._headers)
        self._stream = self.connection.getresponse()
        assert self._stream.status == 200
        return self

    def next_event(self):
        """Its name and its data, or None once the stream has ended."""
        name = None
        while line := self._stream.readline():
            if line.startswith(b"event: "):
                name = line[7:].decode().strip()
            elif line.startswith(b"data: "):
                return name, json.loads(line[6:])
        return None

    def wait_for(self, name, wanted=lambda data: True):
        deadline = time.monotonic() + PATIENCE
        while (event := self.next_event()) and time.monotonic() < deadline:
            if event[0] == name and wanted(event[1]):
                return event[1]
        raise AssertionError(f"no such {name} event came")

    def close(self):
        if self._stream:
            self._stream.close()
        self.connection.close()
