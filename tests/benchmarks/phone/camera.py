"""The webcam's clips at their own pace, before a player who answers truly and taps the boxes."""

import cv2

from tests.vision.watch.clips import CLIPS, answers, taps

_GAMES = {"bunco": ("bunco", ["Ann", "Bob"]), "idle-dice": ("pig", ["Ann"])}
# The pace of static/js/camera/lent.js.
_FRAME_SECONDS, _LATE_FRAME_SECONDS, _MOST_WAITING, _OLDEST_SECONDS = 0.066, 0.1, 5, 2.0
_LAST_FRAME_SECONDS = 3
_SLOWED = 2
_GLANCE_SECONDS = 0.3
_PATIENCE_SECONDS = 2
"""How long after the dice have stopped the player waits for the call, before tapping a box all the same."""
_LISTEN = "(path) => { window.stream?.close(); window.stream = pipsightShell.listen(path); }"


def camera(phone, photos):
    clips = [clip for clip in CLIPS.glob("*.mp4") if not clip.stem.startswith("viewfinder")]
    for clip in sorted(clips, key=lambda clip: clip.stat().st_size):
        phone.close()
        print(watch(phone, clip), flush=True)


def watch(phone, clip):
    """The clip runs on by the CPU time that each frame takes, as on a phone with one core of half the speed.

    The browser has just started, so the first frame also waits for the reader to load.
    The game's events are sent but not drawn, since a phone draws with its graphics processor.
    """
    video, frames = cv2.VideoCapture(str(clip)), []
    while (pixels := video.read()[1]) is not None:
        frames.append(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes())
    rate, app = video.get(cv2.CAP_PROP_FPS), phone.app
    game = app.start(*_GAMES.get(clip.stem, ("big-roller", ["Ann"])))
    app.go("rules")
    app.evaluate(_LISTEN, f"{game}/events")
    player, seconds, glanced, seen = _Player(app, game, clip.stem), 0.0, 0.0, 0
    sender = app.ok("POST", f"{game}/camera/sender")["sender"]

    def send(taken, late):
        path = f"{game}/camera/frames?sender={sender}&ms={round(taken * 1000)}&late={late}"
        spent, answer = phone.post(path, frames[min(int(taken * rate), len(frames) - 1)], decoded=True)
        assert answer["status"] == 204, answer
        return _SLOWED * spent

    waiting = []
    while seconds < len(frames) / rate + _LAST_FRAME_SECONDS:
        began = latest = seconds
        waiting.append((seconds, "no"))
        while (began, "no") in waiting:
            seconds, seen = seconds + send(*waiting.pop(0)), seen + 1
            while latest + _LATE_FRAME_SECONDS < seconds:
                waiting.append((latest := latest + _LATE_FRAME_SECONDS, "yes"))
                _thin(waiting)
            if seconds - glanced >= _GLANCE_SECONDS:
                player.glance(glanced := seconds)
        seconds = max(seconds, began + _FRAME_SECONDS)
    app.ok("DELETE", f"{game}/camera/sender")
    return f"{clip.name}: {player}, at {seen / seconds:.1f} frames a second"


def _thin(waiting):
    times = [taken for taken, _ in waiting]
    if waiting[0][1] == "yes" and times[-1] - times[0] > _OLDEST_SECONDS:
        del waiting[0]
    elif len(waiting) > _MOST_WAITING:
        inner = (at for at in range(1, len(waiting) - 1) if waiting[at][1] == "yes")
        del waiting[min(inner, key=lambda at: round(times[at + 1] - times[at - 1], 3))]


class _Player:
    def __init__(self, app, game, name):
        self._app, self._game = app, game
        self._throws, self._taps = answers(name), taps(name)
        self._waiting = list(self._throws)
        self._rolls = self._wrong = self._started = 0
        self._delays, self._signs = [], []
        """When each question or entry came, and whether it was a question."""

    def __str__(self):
        missed = [throw["seconds"] for throw in self._waiting if throw["seconds"] > self._started]
        silent = [at for at in missed if not next((asked for then, asked in self._signs if then > at), False)]
        return (
            f'"Starting" for {self._started:.1f} s; '
            f"{len(self._delays)} of {len(self._throws)} throws entered, "
            f"the latest after {max(self._delays, default=0):.1f} s; "
            f"{self._wrong} wrong; {len(self._waiting) - len(missed)} missed while starting, "
            f"{len(missed) - len(silent)} with a question, and in silence {silent}; "
            f"{sum(asked for _, asked in self._signs)} questions"
        )

    def glance(self, now):
        app, game = self._app, self._game
        status = app.ok("GET", f"{game}/camera")
        self._started = self._started or (now if status["activity"] else 0)
        if question := status["question"]:
            self._signs.append((now, True))
            app.ok(
                "POST", f"{game}/camera/answer", {"question": question["id"], **self._answer(question, now)}
            )
        rolls = _rolls(step["move"] for step in app.ok("GET", f"{game}/moves")["moves"])
        for faces in rolls[self._rolls :]:
            self._signs.append((now, False))
            if throw := self._throw_of(faces, now):
                self._waiting.remove(throw)
                self._delays.append(now - throw["seconds"])
            else:
                self._wrong += 1
        self._rolls = len(rolls)
        if self._taps and now >= (tap := self._taps[0])["seconds"]:
            uncalled = [
                each for each in self._waiting if now - _PATIENCE_SECONDS < each["seconds"] < tap["seconds"]
            ]
            if not uncalled:
                move = {"move": self._taps.pop(0)["move"], "version": app.ok("GET", game)["version"]}
                app.request("POST", f"{game}/moves", move)

    def _answer(self, question, now):
        """One tap: the option that is true. If there is none, the throw counts as missed."""
        shown = sorted(die["value"] for die in question["dice"] if die["used"] and not die.get("aside"))
        for place, option in enumerate(question["options"]):
            if self._throw_of((_rolls(option["moves"]) or [shown])[-1], now):
                return {"option": place}
        return {"dismiss": True}

    def _throw_of(self, faces, now):
        lately = (each for each in self._waiting if -0.2 < now - each["seconds"] < 2 * _PATIENCE_SECONDS)
        return next((each for each in lately if each["thrown"] == faces), None)


def _rolls(moves):
    return [sorted(map(int, words[1])) for words in map(str.split, moves) if words[0] == "roll"]
