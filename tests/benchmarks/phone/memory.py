"""The app's memory through a whole game of Big Roller for four, on the game's page."""

import statistics
import time
from itertools import cycle

import cv2

from pipsight.vision.evaluate.labelled import labelled_photos
from tests.benchmarks.phone.phone import FIXTURES, PLAYERS, upload
from tests.vision.watch.clips import CLIPS

_SIZE, _FILMED_SECONDS = (2560, 1440), 9
"""What the page asks a camera for, and the clip's first turn."""
_TURN_SECONDS = 2
_FAKE_CAMERA = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
_LEND_THE_CAMERA = "() => sessionStorage.setItem('pipsight.camera-on', 'true')"


def by_photos(phone, photos):
    """A photo for each turn."""
    phone.close()
    five = cycle(photo.path for photo in labelled_photos(FIXTURES) if len(photo.values) == 5)

    def throw(game, version):
        phone.post(f"{game}/photos?version={version}", upload(next(five)))

    _play("by photos", phone.app, throw)


def by_camera(phone, photos):
    """The page has the camera, which shows three throws over and over. Its questions are dismissed.

    With no GPU, Chromium caches the frames that any page draws from a video, in 500 MB of shared memory.
    """
    assert phone.app
    video = _filmed(phone.scratch / "camera.y4m")
    app = phone.restart(*_FAKE_CAMERA, f"--use-file-for-fake-video-capture={video}").open(phone.site.address)
    app.evaluate(_LEND_THE_CAMERA)
    activities = set()

    def throw(game, version):
        time.sleep(_TURN_SECONDS)
        while question := (status := app.ok("GET", f"{game}/camera"))["question"]:
            app.request("POST", f"{game}/camera/answer", {"question": question["id"], "dismiss": True})
        activities.add(status["activity"])

    _play("by camera", app, throw)
    phone.close()
    assert "moving" in activities, activities


def _filmed(path):
    clip = cv2.VideoCapture(str(CLIPS / "big-roller.mp4"))
    rate = round(clip.get(cv2.CAP_PROP_FPS))
    with path.open("wb") as file:
        file.write(b"YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\n" % (*_SIZE, rate))
        for _ in range(_FILMED_SECONDS * rate):
            pixels = cv2.resize(clip.read()[1], _SIZE)
            file.write(b"FRAME\n" + cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


def _play(title, app, throw):
    """Where `throw` has entered nothing, dice are tapped in."""
    game, quarters = app.start("big-roller", PLAYERS), []
    app.go(game.removeprefix("api/"))
    app.find_processes()
    for _ in range(4):
        with app.sampling_memory() as samples:
            for _ in range(13):
                throw(game, app.ok("GET", game)["version"])
                _end_the_turn(app, game)
        private, shared = zip(*samples, strict=True)
        quarters.append(f"{statistics.median(private):.0f}, {max(private):.0f}, {max(shared):.0f}")
    assert app.ok("GET", game)["finished"]
    print(f"MB {title} in each quarter (private median, private peak, shared peak):", "; ".join(quarters))


def _end_the_turn(app, game):
    """The camera may make a move first."""
    while True:
        state = app.ok("GET", game)
        box = next((each["move"] for each in state["choices"] if each["move"].startswith("score")), None)
        status, _ = app.request(
            "POST", f"{game}/moves", {"move": box or "roll 12356", "version": state["version"]}
        )
        if box and status == 200:
            return
