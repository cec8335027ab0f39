"""This checkout's CPU time as a ratio to another checkout's, and a 4K frame's to a 720p one's.

    python -m tests.benchmarks.against CHECKOUT [--only frame|phone|start|4k]
        [--photos FOLDER] [--scene PHOTO]

Whatever is compared takes turns, so that a busy machine slows both alike. It needs Linux.
"""

import argparse
import io
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from pipsight.vision import Reader
from pipsight.vision.evaluate.labelled import labelled_photos
from pipsight.vision.watch import Watcher
from tests.benchmarks.phone.phone import FIXTURES, PLAYERS, Phone, upload
from tests.benchmarks.reader import cpu_seconds

SCENES = [FIXTURES / f"{name}.jpg" for name in ("lawn/far_36", "lawn/low-view_12256", "table/far_12")]
_PACKAGES = ("cli", "models", "scoring", "service", "vision", "webui")
_HD, _UHD = (1280, 720), (3840, 2160)
_ROUNDS, _TO_WARM_UP, _STARTS = 7, 6, 5

_READ_FRAMES = """
import json, sys, time, cv2, numpy
from pipsight.vision import Reader
cv2.setNumThreads(1)
reader = Reader()
for line in sys.stdin:
    path, count = json.loads(line)
    frame, start = numpy.load(path), time.process_time()
    reading = reader.read(frame, count)
    print(json.dumps([time.process_time() - start, reading.to_json()]), flush=True)
"""
_REQUEST = "async (count) => (await pipsight.request('POST', `api/read?expect=${count}`, held)).body"
_UNTIL_THE_PAGE_SHOWS = """async () => {
  while (!document.getElementById("cover").hidden || frames[0].document.readyState !== "complete")
    await new Promise((go) => setTimeout(go, 50));
}"""
# The page's own modules, in this window, which they take for the app's frame.
_FROM_THE_FILE = """async (count) => {
  document.documentElement.dataset.host = "phone";
  const { readFile } = await import(new URL("static/js/ask/reading.js", frames[0].document.baseURI));
  const { dice, sure } = await readFile(held, count);
  return { dice, sure };
}"""


def python_of(checkout, scratch, *arguments):
    """The arguments of a process in which `pipsight` is that checkout."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (folder / "pipsight").mkdir()
    for name in _PACKAGES:
        (folder / "pipsight" / name).symlink_to(checkout.resolve() / name)
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return {"args": [sys.executable, "-c", *arguments], "cwd": folder, "env": environment}


def as_frame(path, size):
    """The whole photo, with its edges continued where its shape is not the frame's."""
    pixels = cv2.imread(str(path))
    scale = min(size[0] / pixels.shape[1], size[1] / pixels.shape[0])
    pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    below, beside = size[1] - pixels.shape[0], size[0] - pixels.shape[1]
    return cv2.copyMakeBorder(pixels, 0, below, 0, beside, cv2.BORDER_REPLICATE)


def as_a_cameras_file(path):
    """12 MP, with grain, since a smooth enlargement would decode faster than any real photo."""
    picture, file = ImageOps.exif_transpose(Image.open(path)).convert("RGB"), io.BytesIO()
    pixels = np.asarray(ImageOps.contain(picture, (4032, 4032)))
    grain = np.random.default_rng(0).integers(0, 6, pixels.shape, dtype=np.uint8)
    Image.fromarray(cv2.add(pixels, grain)).save(file, "JPEG", quality=92)
    return file.getvalue()


def compare(readers, photos, load):
    """Each reader takes a loaded picture and the count, and gives its CPU time and the reading."""
    totals, times = {read: Counter() for read in readers}, {read: [] for read in readers}
    for place, photo in enumerate(photos):
        picture = load(photo.path)
        for read in readers[:: 1 if place % 2 else -1]:
            seconds, reading = read(picture, len(photo.values))
            exact = tuple(sorted(die["value"] for die in reading["dice"])) == photo.values
            totals[read].update(seconds=seconds, exact=exact, sure=reading["sure"])
            times[read].append(seconds)
    ratios = np.divide(*times.values())
    ours, theirs = totals.values()
    return (
        f"{ours['seconds'] / theirs['seconds']:.2f} of the other's CPU time "
        f"({ours['seconds'] / len(photos):.3f} s against {theirs['seconds'] / len(photos):.3f} s). "
        f"The median is {np.median(ratios):.2f}, and the worst {ratios.max():.2f}, "
        f"for {photos[ratios.argmax()].path.name}. "
        f"Of {len(photos)}, exact {ours['exact']:d} against {theirs['exact']:d}, "
        f"and sure {ours['sure']:d} against {theirs['sure']:d}"
    )


def frames(checkouts, photos, scratch):
    def load(path):
        np.save(scratch / "frame.npy", as_frame(path, _HD))
        return str(scratch / "frame.npy")

    def read(process, *order):
        print(json.dumps(order), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    with ExitStack() as stack:
        start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        processes = [stack.enter_context(start(**python_of(it, scratch, _READ_FRAMES))) for it in checkouts]
        readers = [partial(read, process) for process in processes]
        compare(readers, photos[:_TO_WARM_UP], load)
        print(f"A 720p frame, natively: {compare(readers, photos, load)}", flush=True)


def phone_of(checkout, scratch):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    build = "from pipsight.cli.main import main; main()", "build-app", folder / "app"
    subprocess.run(**python_of(checkout, scratch, *build), check=True, stdout=subprocess.DEVNULL)
    return closing(Phone(folder, folder / "app"))


def phone_starts(checkouts, scratch):
    """From a blank tab, until a throw is stored and the home page shows. The other app is in English."""

    def start(phone, code):
        browser = phone.restart(f"--accept-lang={code}")
        throw = "POST", f"{games[phone].pop()}/moves", {"move": "roll 12345", "version": 0}
        before = browser.cpu()
        browser.open(phone.site.address).ok(*throw)
        browser.evaluate(_UNTIL_THE_PAGE_SHOWS)
        seconds = browser.cpu() - before
        assert browser.evaluate("() => document.documentElement.lang") == code
        phone.close()
        return seconds

    with phone_of(checkouts[0], scratch) as ours, phone_of(checkouts[1], scratch) as theirs:
        games = {}
        for phone in (ours, theirs):
            games[phone] = [phone.app.start("big-roller", PLAYERS) for _ in range(2 * _STARTS)]
            phone.app.rest()
            phone.close()
        times = {(theirs, "en"): [], (ours, "en"): [], (ours, "de"): []}
        for place in range(_STARTS):
            for each in list(times)[:: 1 if place % 2 else -1]:
                times[each].append(start(*each))
    base, *costs = map(np.array, times.values())
    for name, cost in zip(("English", "German"), costs, strict=True):
        print(f"A start in {name}: a median of {np.median(cost / base):.2f} of the other's", end=" ")
        print(f"{np.median(base):.2f} s. Each:", *(f"{each:.2f}" for each in cost / base))


def phone_photos(checkouts, photos, scratch):
    with ExitStack() as stack:
        phones = []
        for checkout in checkouts:
            phones.append(phone := stack.enter_context(phone_of(checkout, scratch)))
            phone.app.go("rules")
            for photo in labelled_photos(FIXTURES)[:_TO_WARM_UP]:
                phone.post("api/read", upload(photo.path))
            phone.app.rest()
        for name, function, load in (
            ("A photo of at most 1600 px in the phone app", _REQUEST, upload),
            ("A 12 MP file there, with the page's part", _FROM_THE_FILE, as_a_cameras_file),
        ):
            readers = [partial(phone.run, function) for phone in phones]
            print(f"{name}: {compare(readers, photos, load)}", flush=True)


def four_k(scenes):
    """A frame that the watcher reads, from its pixels on. The 720p one is made from the 4K one."""
    cv2.setNumThreads(1)
    reader = Reader()
    for path in scenes:
        large = as_frame(path, _UHD)
        both = large, cv2.resize(large, _HD, interpolation=cv2.INTER_AREA)
        rounds = [[cpu_seconds(partial(Watcher(reader).see, it, 0)) for it in both] for _ in range(_ROUNDS)]
        cost, base = map(statistics.median, zip(*rounds, strict=True))
        print(f"{path.name}: a 4K frame costs {cost / base:.2f} times the {1000 * base:.0f} ms of a 720p one")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--only", choices=("frame", "phone", "start", "4k"))
    parser.add_argument("--photos", type=Path, default=FIXTURES, help="a labelled folder")
    parser.add_argument("--most", type=int, default=24, help="a seeded sample of so many photos")
    parser.add_argument("--scene", type=Path, nargs="+", default=SCENES, help="photos for the 4K frames")
    options = parser.parse_args()
    photos = labelled_photos(options.photos)
    photos = random.Random(0).sample(photos, min(options.most, len(photos)))
    checkouts = Path(__file__).parents[2], options.checkout
    with tempfile.TemporaryDirectory() as scratch:
        if options.only in (None, "frame"):
            frames(checkouts, photos, Path(scratch))
        if options.only in (None, "4k"):
            four_k(options.scene)
        if options.only in (None, "phone"):
            phone_photos(checkouts, photos, Path(scratch))
        if options.only in (None, "start"):
            phone_starts(checkouts, Path(scratch))


if __name__ == "__main__":
    main()
