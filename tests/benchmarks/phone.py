"""The phone app in Chromium, against native Python in the same run.

    python -m tests.benchmarks.phone [download start moves photos memory camera] [--photos FOLDER] [--most N]

Times are CPU time, summed over all of the browser's processes. Memory is read from /proc, so it needs Linux.
"""

import argparse
import base64
import gzip
import io
import random
import re
import statistics
import tarfile
import tempfile
import time
from functools import partial
from pathlib import Path

import cv2
from PIL import Image, ImageOps

from pipsight.cli.folders import cache_folder
from pipsight.vision import Reader
from pipsight.vision.evaluate.labelled import labelled_photos
from pipsight.webui import create_app
from pipsight.webui.hosts.phone.publish import build_app, pins
from pipsight.webui.services import services
from tests.browser.chromium import find_chromium
from tests.phone.device import Device
from tests.phone.site import StaticSite
from tests.playwright_driver import playwright
from tests.vision.watch.clips import CLIPS, answers, taps

PARTS = ("download", "start", "moves", "photos", "memory", "camera")
FIXTURES = CLIPS.parent / "photos"
PLAYERS = ["Ann", "Bob", "Cy", "Di"]
CLIP_GAMES = {"bunco": ("bunco", PLAYERS[:2]), "idle-dice": ("pig", ["Ann"])}

_BARE = b'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
_START_BARE = (
    "() => new Promise((done) => (new Worker('start.js', {type: 'module'}).onmessage = () => done()))"
)
_HOLD = """async (pictures) => {
  window.held = await Promise.all(pictures.map(async (each) => (await fetch(`data:;base64,${each}`)).blob()));
}"""
_POST_HELD = "([path, number]) => pipsight.request('POST', path, held[number])"
_POST_FRAME = """async ([path, number]) =>
  (await pipsight.request("POST", path, await createImageBitmap(held[number]))).status"""
_PLAY = """async ([path, moves]) => {
  for (const [version, move] of moves.entries()) {
    const { status } = await pipsight.request("POST", `${path}/moves`, { move, version });
    if (status !== 200) throw new Error(move);
  }
}"""


class Bench:
    def __init__(self, scratch, photos):
        self.scratch, self.labelled = scratch, photos
        build_app(scratch / "app", cache_folder())
        self.site = StaticSite(scratch / "app").start()
        self.device = Device(playwright(), find_chromium(), scratch / "profile")

    @property
    def tab(self):
        if not self.device.last_tab:
            self.device.open(f"{self.site.address}#rules").ok(
                "POST", "api/read", upload(self.labelled[0].path)
            )
            self.rest()
        return self.device.last_tab

    def cpu(self):
        return sum(process["cpuTime"] for process in self.device.processes())

    def cost(self, work):
        before = self.cpu()
        result = work()
        return self.cpu() - before, result

    def rest(self):
        """Until background compiling and storing are over."""
        while self.cost(lambda: time.sleep(2.5))[0] > 0.1:
            pass

    def hold(self, pictures):
        self.tab.evaluate(_HOLD, [base64.b64encode(each).decode() for each in pictures])

    def megabytes(self):
        """What the pages and all workers have written to, which is all in the renderers."""
        ids = [each["id"] for each in self.device.processes() if each["type"] == "renderer"]
        texts = (Path(f"/proc/{each}/status").read_text() for each in ids)
        return sum(int(re.search(r"RssAnon:\s*(\d+)", text)[1]) for text in texts) / 1000

    def download(self):
        sizes = [len(gzip.compress(path.read_bytes(), 6)) for path in self.site.folder.rglob("*.*")]
        largest = max(path.stat().st_size for path in self.site.folder.rglob("*.*"))
        print(f"First download, gzipped: {sum(sizes) / 1e6:.1f} MB. Largest file: {largest / 1e6:.1f} MB")

    def start(self):
        game = self.tab.start("big-roller", PLAYERS)
        self.tab.go("")
        self.rest()
        with tarfile.open(cache_folder() / "phone" / "downloads" / pins.PYODIDE.sha256) as package:
            package.extractall(self.scratch, filter="data")
        (self.scratch / "package" / "start.js").write_bytes(_BARE)
        (self.scratch / "package" / "index.html").write_text("<!doctype html>")
        bare_site, runs = StaticSite(self.scratch / "package").start(), {"app": [], "bare": []}

        def move():
            self.device.open(self.site.address).ok(
                "POST", f"{game}/moves", {"move": "undo" if turn % 2 else "roll 12345", "version": turn}
            )

        for turn in range(3):  # noqa: B007 (`move` reads it)
            for name, work in (
                ("app", move),
                ("bare", lambda: self.device.open(bare_site.address).evaluate(_START_BARE)),
            ):
                self.device.close()
                self.device.open("about:blank")
                began = time.perf_counter()
                runs[name].append((self.cost(work)[0], time.perf_counter() - began))
        self.device.close()
        bare_site.stop()
        (cpu, wall), (bare_cpu, bare_wall) = (
            map(statistics.median, zip(*runs[name], strict=True)) for name in runs
        )
        print(f"Start to a stored move: {cpu:.2f} s, {cpu / bare_cpu:.2f} times a bare loadPyodide()", end="")
        print(f" ({wall / bare_wall:.2f} times by the clock)")

    def moves(self):
        """A second game on each host, as the first warms them up."""
        app = create_app(self.scratch / "data", key="key", cache_dir=cache_folder())
        client, headers = app.test_client(), {"Authorization": "Bearer key"}

        def post(path, body):
            return client.post(path, json=body, headers=headers).json

        setup, rng = {"game": "big-roller", "players": PLAYERS[:2]}, random.Random(1)
        for _ in range(2):
            state, moves = post("/api/games", setup), []
            path, match = f"/api/games/{state['id']}", services(app).games.get(state["id"]).match
            services(app).analyst.analyse(match)
            began = time.process_time()
            while not state["finished"]:
                throw = "".join(rng.choices("123456", k=(state["waits_for"] or {}).get("count", 0)))
                moves.append(state["advice"][0]["move"] if state["advice"] else f"roll {throw}")
                state = post(f"{path}/moves", {"move": moves[-1], "version": state["version"]})
            native = time.process_time() - began
            game = self.tab.start(**setup)
            self.rest()
            phone, _ = self.cost(lambda game=game, moves=moves: self.tab.evaluate(_PLAY, [game, moves]))
        services(app).close()
        print(
            f"A move with its advice: {1000 * phone / len(moves):.1f} ms, {phone / native:.1f} times native"
        )

    def photos(self):
        reader, uploads = Reader(), [upload(photo.path) for photo in self.labelled]
        self.hold(uploads)
        for number in range(min(5, len(uploads))):
            self.tab.evaluate(_POST_HELD, ["api/read", number])
        self.rest()
        same = wrong = phone = native = 0
        for number, photo in enumerate(self.labelled):
            began = time.process_time()
            here = reader.read(uploads[number])
            native += time.process_time() - began
            spent, answer = self.cost(
                lambda number=number: self.tab.evaluate(_POST_HELD, ["api/read", number])
            )
            phone += spent
            values, sure = (
                tuple(sorted(die["value"] for die in answer["body"]["dice"])),
                answer["body"]["sure"],
            )
            same += (values, sure) == (here.values, here.sure)
            wrong += sure and values != photo.values
        print(f"Of {len(uploads)} photos, {same} read as on the server; {wrong} are sure and wrong")
        print(f"Reading a photo: {phone / len(uploads):.2f} s, {phone / native:.1f} times native")

    def memory(self):
        """Big Roller for four on the game's page, with each turn a photo, and then as many photos again."""
        self.device.close()
        five = [photo for photo in labelled_photos(FIXTURES) if len(photo.values) == 5]
        self.hold([upload(photo.path) for photo in five])
        game, sizes = self.tab.start("big-roller", PLAYERS), []
        self.tab.go(game.removeprefix("api/"))
        state = self.tab.ok("GET", game)
        while not state["finished"]:
            number = len(sizes) % len(five)
            self.tab.evaluate(_POST_HELD, [f"{game}/photos?version={state['version']}", number])
            if not self.tab.ok("GET", game)["dice"]:
                self.tab.move(game, "roll " + "".join(map(str, five[number].values)))
            box = next(
                each for each in self.tab.ok("GET", game)["choices"] if each["move"].startswith("score")
            )
            state = self.tab.move(game, box["move"])
            sizes.append(self.megabytes())
        print(f"Memory through a game of {len(sizes)} photos: at most {max(sizes):.0f} MB")
        for number in range(len(self.labelled)):
            self.tab.evaluate(_POST_HELD, ["api/read", number % len(five)])
            sizes.append(self.megabytes())
        print(
            "  Least in each 20 photos:",
            *(f"{min(sizes[at : at + 20]):.0f}" for at in range(0, len(sizes), 20)),
        )

    def camera(self):
        """The clip runs on while the phone works, so a frame's CPU time decides which are missed."""
        for clip in sorted(CLIPS.glob("*.mp4"), key=lambda clip: clip.stat().st_size):
            video = cv2.VideoCapture(str(clip))
            rate, frames = video.get(cv2.CAP_PROP_FPS), []
            while (pixels := video.read()[1]) is not None:
                frames.append(cv2.imencode(".jpg", pixels)[1].tobytes())
            self.hold(frames)
            called, seen = self._watch(clip.stem, rate, len(frames))
            wanted = [each["thrown"] for each in answers(clip.stem)]
            right = sum(each == its for each, its in zip(called, wanted, strict=False))
            print(f"{clip.name}: {right}/{len(wanted)} right, {len(called)} entered, {seen} frames seen")

    def _watch(self, name, rate, count):
        tab, due, seconds, seen = self.tab, taps(name), 0.0, 0
        game = tab.start(*CLIP_GAMES.get(name, ("big-roller", ["Ann"])))
        sender = tab.ok("POST", f"{game}/camera/sender")["sender"]
        while seconds * rate < count:
            path = f"{game}/camera/frames?sender={sender}&ms={round(seconds * 1000)}"
            spent, _ = self.cost(partial(tab.evaluate, _POST_FRAME, [path, int(seconds * rate)]))
            seconds, seen = seconds + max(spent, 1 / rate), seen + 1
            if question := seen % 8 == 0 and tab.ok("GET", f"{game}/camera")["question"]:
                print(f"  Asked: {question['kind']}")
                tab.request("POST", f"{game}/camera/answer", {"question": question["id"], "option": 0})
            if due and seconds >= due[0]["seconds"]:
                tap = {"move": due.pop(0)["move"], "version": tab.ok("GET", game)["version"]}
                tab.request("POST", f"{game}/moves", tap)
        tab.ok("DELETE", f"{game}/camera/sender")
        rolls = (step["move"].split() for step in tab.ok("GET", f"{game}/moves")["moves"])
        return [sorted(map(int, words[1])) for words in rolls if words[0] == "roll"], seen


def upload(path):
    """As the page sends it."""
    picture, file = ImageOps.exif_transpose(Image.open(path)).convert("RGB"), io.BytesIO()
    picture.thumbnail((1600, 1600))
    picture.save(file, "JPEG", quality=90)
    return file.getvalue()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--photos", type=Path, action="append", default=[], help="another labelled folder")
    parser.add_argument("--most", type=int, default=200, help="a seeded sample of so many photos")
    options = parser.parse_args()
    photos = [photo for folder in (FIXTURES, *options.photos) for photo in labelled_photos(folder)]
    photos = random.Random(0).sample(photos, min(options.most, len(photos)))
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), photos)
        try:
            for part in options.parts:
                getattr(bench, part)()
        finally:
            bench.device.close()


if __name__ == "__main__":
    main()
