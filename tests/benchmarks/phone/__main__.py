"""The phone app in Chromium, against native Python in the same run.

    python -m tests.benchmarks.phone [PART...] [--photos FOLDER] [--most N]

The parts are download, start, moves, photos, photo-memory, camera-memory and camera.
Times are CPU time, summed over all of the browser's processes. It needs Linux.
"""

import argparse
import gzip
import random
import statistics
import tarfile
import tempfile
import time
from pathlib import Path

from pipsight.cli.folders import cache_folder
from pipsight.vision import Reader
from pipsight.vision.evaluate.labelled import labelled_photos
from pipsight.webui import create_app
from pipsight.webui.hosts.phone.publish import pins
from pipsight.webui.services import services
from tests.benchmarks.phone import memory
from tests.benchmarks.phone.camera import camera
from tests.benchmarks.phone.phone import FIXTURES, PLAYERS, Phone, upload
from tests.phone.site import StaticSite

_STARTS = 5

_BARE = b'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
_START_BARE = (
    "() => new Promise((done) => (new Worker('start.js', {type: 'module'}).onmessage = () => done()))"
)
_PLAY = """async ([path, moves]) => {
  for (const [version, move] of moves.entries()) {
    const { status } = await pipsight.request("POST", `${path}/moves`, { move, version });
    if (status !== 200) throw new Error(move);
  }
}"""


def download(phone, photos):
    files = [path.read_bytes() for path in phone.site.folder.rglob("*.*")]
    gzipped, largest = sum(len(gzip.compress(each, 6)) for each in files), max(map(len, files))
    print(f"First download, gzipped: {gzipped / 1e6:.1f} MB. Largest file: {largest / 1e6:.1f} MB")


def start(phone, photos, starts=_STARTS):
    """From a blank tab, by way of the home page, to a throw that is stored and has its advice."""
    games = [phone.app.start("big-roller", PLAYERS) for _ in range(starts)]
    phone.app.rest()
    with tarfile.open(cache_folder() / "phone" / "downloads" / pins.PYODIDE.sha256) as package:
        package.extractall(phone.scratch, filter="data")
    (phone.scratch / "package" / "start.js").write_bytes(_BARE)
    (phone.scratch / "package" / "index.html").write_text("<!doctype html>")
    bare_site = StaticSite(phone.scratch / "package").start()

    def move(browser):
        throw = {"move": "roll 12345", "version": 0}
        assert browser.open(phone.site.address).ok("POST", f"{games.pop()}/moves", throw)["advice"]

    def bare(browser):
        browser.open(bare_site.address).evaluate(_START_BARE)

    def timed(work):
        browser, began = phone.restart(), time.perf_counter()
        return browser.cost(work, browser)[0], time.perf_counter() - began

    runs = [(*timed(move), *timed(bare)) for _ in range(starts)]
    phone.close()
    bare_site.stop()
    cpu, wall, bare_cpu, bare_wall = map(statistics.median, zip(*runs, strict=True))
    print(f"Start to a stored move: {cpu:.2f} s, {cpu / bare_cpu:.2f} times a bare loadPyodide()", end="")
    print(f" ({wall / bare_wall:.2f} times by the clock). Each:", *(f"{run[0] / run[2]:.2f}" for run in runs))


def moves(phone, photos):
    """A second game on each host, as the first warms them up."""
    app = create_app(phone.scratch / "data", key="key", cache_dir=cache_folder())
    client, headers = app.test_client(), {"Authorization": "Bearer key"}

    def post(path, body):
        return client.post(path, json=body, headers=headers).json

    setup, rng = {"game": "big-roller", "players": PLAYERS[:2]}, random.Random(1)
    phone.app.go("rules")
    for _ in range(2):
        state, made = post("/api/games", setup), []
        path, match = f"/api/games/{state['id']}", services(app).games.get(state["id"]).match
        services(app).analyst.analyse(match)
        began = time.process_time()
        while not state["finished"]:
            throw = "".join(rng.choices("123456", k=(state["waits_for"] or {}).get("count", 0)))
            made.append(state["advice"][0]["move"] if state["advice"] else f"roll {throw}")
            state = post(f"{path}/moves", {"move": made[-1], "version": state["version"]})
        native = time.process_time() - began
        game = phone.app.start(**setup)
        phone.app.rest()
        spent, _ = phone.app.cost(phone.app.evaluate, _PLAY, [game, made])
    services(app).close()
    print(f"A move with its advice: {1000 * spent / len(made):.1f} ms, {spent / native:.1f} times native")


def reading(phone, photos):
    """It gives totals only, so that photos which are held out stay unseen."""
    reader = Reader()
    phone.app.go("rules")
    for photo in photos[:5]:
        reader.read(picture := upload(photo.path))
        phone.post("api/read", picture)
    phone.app.rest()
    same = wrong = wrong_here = there = native = 0
    for photo in photos:
        picture = upload(photo.path)
        began = time.process_time()
        here = reader.read(picture)
        native += time.process_time() - began
        spent, answer = phone.post("api/read", picture)
        there += spent
        values, sure = tuple(sorted(die["value"] for die in answer["body"]["dice"])), answer["body"]["sure"]
        same += (values, sure) == (here.values, here.sure)
        wrong += sure and values != photo.values
        wrong_here += here.sure and here.values != photo.values
    print(f"Of {len(photos)} photos, {same} read as on the server.", end=" ")
    print(f"Sure and wrong: {wrong}, and on the server {wrong_here}")
    print(f"Reading a photo: {there / len(photos):.3f} s, {there / native:.2f} times native")


PARTS = {
    "download": download,
    "start": start,
    "moves": moves,
    "photos": reading,
    "photo-memory": memory.by_photos,
    "camera-memory": memory.by_camera,
    "camera": camera,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--photos", type=Path, action="append", default=[], help="another labelled folder")
    parser.add_argument("--most", type=int, default=200, help="a seeded sample of so many photos")
    options = parser.parse_args()
    photos = [photo for folder in (FIXTURES, *options.photos) for photo in labelled_photos(folder)]
    photos = random.Random(0).sample(photos, min(options.most, len(photos)))
    with tempfile.TemporaryDirectory() as scratch:
        phone = Phone(Path(scratch))
        try:
            for part in options.parts:
                PARTS[part](phone, photos)
        finally:
            phone.close()


if __name__ == "__main__":
    main()
