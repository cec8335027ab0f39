"""One webcam: whose frames it takes, and what it makes of them. It knows no game."""

import logging
import math
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypedDict

from pipsight.scoring.phrases import Phrase, phrase, tr
from pipsight.scoring.throws.questions import Question
from pipsight.service.errors import NotFound, Refused
from pipsight.service.host import Host, Timer
from pipsight.service.throws.learned import LearnedDice
from pipsight.service.throws.shapes import Outline, QuestionJson, outline, question_json

if TYPE_CHECKING:
    from pipsight.vision.track.frames import Picture
    from pipsight.vision.watch import Throw, Watcher
    from pipsight.vision.watch.aim import AimHint
    from pipsight.vision.watch.throw import Activity

SERVER = "server"
"""The sender of the frames of `serve --camera`. A browser's is a random token."""

_PREVIEW_PIXELS = 720
_AIM_SECONDS = 0.4
_BROWSER_STALL_SECONDS = 6.0
_BROWSER_LOST = phrase("The browser that lent its camera has stopped sending. Open its page again.")

_log = logging.getLogger(__name__)


class CameraStatusJson(TypedDict):
    """A webcam, whose `source` is `server` or `browser`."""

    source: str | None
    game: str | None
    problem: str | None
    paused: bool
    area: tuple[float, ...] | None
    aiming: bool
    """No throw counts meanwhile."""
    aim: "AimHint | None"
    readable: Sequence[tuple[float, ...]]
    """The corners of the part that can be read."""
    knocked: bool
    activity: "Activity | None"
    dice: Sequence[Outline]
    warning: str | None
    question: QuestionJson | None
    held: int
    """How many throws wait."""
    held_in: str | None
    """Any other game that they wait in."""
    take_back: int | None


@dataclass
class CameraStatus:
    """A camera keeps its own up to date. `Cameras` gives out copies, with the last four set for a game."""

    source: str | None
    game: str | None = None
    problem: Phrase | None = None
    paused: bool = False
    area: tuple[float, ...] | None = None
    """Left, top, right and bottom, as shares of the picture."""
    aiming: bool = False
    """The dice in view only show where the camera can read, and are no throw."""
    aim: "AimHint | None" = None
    readable: Sequence[tuple[float, ...]] = ()
    knocked: bool = False
    activity: "Activity | None" = None
    dice: Sequence[Outline] = ()
    warning: str | None = None
    question: Question | None = None
    held: int = 0
    held_in: str | None = None
    take_back: int | None = None

    def to_json(self) -> CameraStatusJson:
        return {
            "source": self.source,
            "game": self.game,
            "problem": str(self.problem) if self.problem else None,
            "paused": self.paused,
            "area": self.area,
            "aiming": self.aiming,
            "aim": self.aim if self.aiming else None,
            "readable": self.readable if self.aiming else (),
            "knocked": self.knocked,
            "activity": self.activity,
            "dice": self.dice,
            "warning": self.warning,
            "question": question_json(self.question) if self.question else None,
            "held": self.held,
            "held_in": self.held_in,
            "take_back": self.take_back,
        }


class Camera:
    """It calls `report` whenever its status may have changed, with any throw, and its `breaks` till then."""

    def __init__(
        self,
        host: Host,
        learned: LearnedDice,
        report: "Callable[[Camera, Throw | None, int], None]",
        sender: str | None = None,
    ) -> None:
        self._host, self._learned, self._report = host, learned, report
        self.sender = sender
        self.status = CameraStatus(sender)
        self.seconds = 0.0
        """The time of the newest frame."""
        self.arriving: Sequence[Outline] = ()
        """The dice that the next frames will be read for."""
        self.resumed = self.may_have_missed = True
        """Whether it has had a break since its last throw, and one that was no Pause."""
        self.breaks = 0
        self.broke_off: str | None = None
        """The game whose first throw it may have missed: it was on that one before it lost its picture."""
        self._watcher: Watcher | None = None
        self._watching = threading.Lock()
        """Only ever tried, never waited for: a frame that comes while another is watched is dropped."""
        self._afresh = False
        self._aimed_at = -math.inf
        self._frame: Picture | None = None
        self._preview: tuple[Picture, bytes] | None = None
        self._stall: Timer | None = None

    async def see(
        self, frame: "bytes | Picture", seconds: float, expected: int | None, late: bool = False
    ) -> "Throw | None":
        """A file is decoded only in its turn, since a small one may hold a huge picture."""
        from pipsight.vision.sources.frame_rate import TOO_SLOW
        from pipsight.vision.watch import Area, Watcher

        if not self._watching.acquire(blocking=False):
            return None
        try:
            picture = await self._host.open_photo(frame) if isinstance(frame, bytes) else frame
            status = self.status
            if status.problem and self.sender == SERVER:
                _log.warning("The camera is back.")
            self._frame, self.seconds, status.problem = picture, seconds, None
            self._await_browser()
            if status.aiming and not late and abs(seconds - self._aimed_at) >= _AIM_SECONDS:
                await self._check_aim(picture)
            if status.paused or status.aiming:
                return None
            reader = await self._host.load_reader()
            self._watcher = watcher = self._watcher or Watcher(reader, empty_throws=True)
            if self._afresh:
                self._afresh = False
                watcher.restart()
            watcher.area, watcher.expect, watcher.memory = (
                Area(*status.area or ()),
                expected,
                self._learned.memory,
            )
            throw, view = await watcher.see_async(picture, seconds, late=late), watcher.view
            if not self._afresh:
                status.activity, status.warning = view.activity, TOO_SLOW if view.too_slow else None
                status.knocked = view.knocked
                status.dice, self.arriving = (
                    [outline(each, view.width, view.height) for each in dice if each.inside]
                    for dice in (view.dice, view.arriving)
                )
            return throw
        finally:
            self._watching.release()

    async def finish(self) -> None:
        """The frames have ended: a throw that had come to rest is reported."""
        if self._watcher and not self._afresh and self._watching.acquire(blocking=False):
            try:
                breaks = self.breaks
                self._report(self, await self._watcher.finish_async(), breaks)
            finally:
                self._watching.release()

    def lose(self, problem: Phrase) -> None:
        if problem != self.status.problem:
            _log.warning("%s", problem)
        self._hand_to(self.sender, problem)

    def lend(self, resumes: str | None) -> str:
        """Take frames from a browser from now on, in place of any other's. Returns its token.

        One that `resumes` an old token woke by itself, perhaps in a hand, so it ousts none that is sending.
        """
        if resumes not in (None, self.sender) and self._frame is not None:
            raise Refused("Another device's camera has taken over.")
        self._hand_to(sender := secrets.token_urlsafe(9))
        return sender

    def release(self, sender: str | None) -> None:
        """Stop taking frames from this browser, or from any."""
        if sender in (None, self.sender) and self.sender not in (None, SERVER):
            self.status.aiming = False
            self._hand_to(None)

    def pause(self, paused: bool) -> None:
        if paused != self.status.paused:
            self.status.paused = paused
            self._begin_afresh(on_purpose=True)

    def aim(self, aiming: bool) -> None:
        """To end an aiming that never began is to say that a knocked camera may stay as it is."""
        if aiming != self.status.aiming:
            self.status.aiming, self.broke_off = aiming, None
            self._begin_afresh()
        elif self._watcher:
            self._watcher.aimed()
            self.status.knocked = False

    def close(self) -> None:
        self.sender = None
        self._await_browser()

    def preview(self) -> bytes:
        import cv2

        from pipsight.vision.load import Photo

        frame, preview = self._frame, self._preview
        if frame is None:
            raise NotFound(self.status.problem or tr("No camera is on."))
        if preview is None or preview[0] is not frame:
            pixels = frame.pixels(_PREVIEW_PIXELS) if isinstance(frame, Photo) else frame
            scale = min(_PREVIEW_PIXELS / max(pixels.shape[:2]), 1.0)
            small = cv2.resize(pixels, [max(round(side * scale), 1) for side in pixels.shape[1::-1]])
            jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()
            self._preview = preview = frame, jpeg
        return preview[1]

    async def _check_aim(self, picture: "Picture") -> None:
        from pipsight.vision.watch import Area
        from pipsight.vision.watch.aim import aim_of

        self._aimed_at, status, reader = self.seconds, self.status, await self._host.load_reader()
        reading = await reader.read_async(picture)
        aim = aim_of(reading, Area(*status.area or ()))
        if status.aiming:
            status.aim, status.readable = aim.hint, aim.readable
            status.dice = [outline(each, reading.width, reading.height) for each in aim.dice]

    def _hand_to(self, sender: str | None, problem: Phrase | None = None) -> None:
        if self._watcher:
            self.broke_off = self.status.game
        self.sender, self._frame, self.status.problem = sender, None, problem
        self.status.source = sender if sender in (None, SERVER) else "browser"
        self._await_browser()
        self._begin_afresh()

    def _begin_afresh(self, on_purpose: bool = False) -> None:
        self.resumed, self.may_have_missed = True, self.may_have_missed or not on_purpose
        self._afresh, self.arriving, self.breaks = True, (), self.breaks + 1
        self.status.activity, self.status.dice, self.status.warning = None, (), None
        self.status.aim, self.status.readable, self.status.knocked = None, (), False
        self._report(self, None, self.breaks)

    def _await_browser(self) -> None:
        if self._stall:
            self._stall.cancel()
        if self.sender not in (None, SERVER) and not self.status.problem:
            scheduler, stalled = self._host.scheduler, partial(self._stalled, self.sender, self._frame)
            self._stall = scheduler.call_later(_BROWSER_STALL_SECONDS, lambda: scheduler.start(stalled()))

    async def _stalled(self, sender: str | None, last_frame: "Picture | None") -> None:
        if self._watching.locked():  # It is the browser that waits, for a slow reading.
            self._await_browser()
            return
        await self.finish()
        # The browser may have come back, or another taken over, while its last frame was read.
        if sender == self.sender and last_frame is self._frame:
            self.lose(_BROWSER_LOST)
