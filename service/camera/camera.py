"""One webcam: whose frames it takes, and what it makes of them. It knows no game."""

import logging
import secrets
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypedDict

from pipsight.service.errors import NotFound
from pipsight.service.host import Host, Timer
from pipsight.service.throws.learned import LearnedDice, TaughtReader
from pipsight.service.throws.shapes import Json, outline_json

if TYPE_CHECKING:
    from cv2.typing import MatLike

    from pipsight.vision.watch import Throw, Watcher

SERVER = "server"
"""The sender of the frames of `serve --camera`. A browser's is a random token."""

_PREVIEW_PIXELS = 720
_BROWSER_STALL_SECONDS = 6.0
_BROWSER_LOST = "The browser that lent its camera has stopped sending. Open its page again."


class _ViewJson(TypedDict):
    activity: str | None
    dice: list[Json]
    warning: str | None


class CameraJson(_ViewJson):
    source: str | None
    problem: str | None
    paused: bool
    area: tuple[float, ...] | None
    game: str | None


_NOTHING_IN_VIEW: _ViewJson = {"activity": None, "dice": [], "warning": None}

_log = logging.getLogger(__name__)


class Camera:
    def __init__(
        self, host: Host, learned: LearnedDice, changed: Callable[[], None], fallback: str | None = None
    ) -> None:
        self._learned = learned
        self.game_id: str | None = None
        self.sender = self._fallback = fallback
        self.problem: str | None = None
        self.area: tuple[float, ...] | None = None
        """Left, top, right and bottom, as shares of the picture."""
        self._host = host
        self._changed = changed
        self._paused = False
        self._watcher: Watcher | None = None
        self._watching = threading.Lock()
        """Only ever tried, never waited for: a frame that comes while another is watched is dropped."""
        self._afresh = False
        self._frame: MatLike | None = None
        self._preview: tuple[MatLike, bytes] | None = None
        self._view = _NOTHING_IN_VIEW
        self._stall: Timer | None = None

    async def see(self, pixels: "MatLike", seconds: float, expected: int | None) -> "Throw | None":
        from pipsight.vision.watch import Area, Watcher

        if self.problem and self.sender == SERVER:
            _log.warning("The camera is back.")
        self._frame, self.problem = pixels, None
        self._await_browser()
        if self._paused or not self._watching.acquire(blocking=False):
            return None
        try:
            reader = TaughtReader(await self._host.load_reader(), self._learned)
            self._watcher = watcher = self._watcher or Watcher(reader)
            if self._afresh:
                self._afresh = False
                watcher.restart()
            watcher.area, watcher.expect = Area(*self.area or ()), expected
            throw = await watcher.see_async(pixels, seconds)
            if not self._afresh:
                self._view = _view_json(watcher, pixels)
            return throw
        finally:
            self._watching.release()

    async def finish(self) -> "Throw | None":
        """The frames have ended: a throw that had come to rest is called."""
        return await self._watcher.finish_async() if self._watcher and not self._afresh else None

    def lose(self, problem: str) -> None:
        if problem != self.problem:
            _log.warning("%s", problem)
        self._begin_afresh(self.sender, problem)

    def lend(self) -> str:
        """Take frames from a browser from now on, in place of any other's. Returns its token."""
        self._begin_afresh(sender := secrets.token_urlsafe(9))
        return sender

    def release(self, sender: str | None) -> None:
        """Stop taking frames from this browser, or from any."""
        if sender in (None, self.sender) and self.sender != self._fallback:
            self._begin_afresh(self._fallback)

    def pause(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused, self._afresh, self._view = paused, True, _NOTHING_IN_VIEW

    def close(self) -> None:
        self.sender = self._fallback = None
        self._await_browser()

    def preview(self) -> bytes:
        import cv2

        frame, preview = self._frame, self._preview
        if frame is None:
            raise NotFound(self.problem or "No camera is on.")
        if preview is None or preview[0] is not frame:
            scale = min(_PREVIEW_PIXELS / max(frame.shape[:2]), 1.0)
            small = cv2.resize(frame, [max(round(side * scale), 1) for side in frame.shape[1::-1]])
            jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()
            self._preview = preview = frame, jpeg
        return preview[1]

    def to_json(self) -> CameraJson:
        source = self.sender and (SERVER if self.sender == SERVER else "browser")
        return {
            "source": source,
            "problem": self.problem,
            "paused": self._paused,
            "area": self.area,
            "game": self.game_id,
            **self._view,
        }

    def _begin_afresh(self, sender: str | None, problem: str | None = None) -> None:
        self.sender, self.problem = sender, problem
        self._frame, self._afresh, self._view = None, True, _NOTHING_IN_VIEW
        self._await_browser()
        self._changed()

    def _await_browser(self) -> None:
        if self._stall:
            self._stall.cancel()
        if self.sender not in (None, SERVER) and not self.problem:
            self._stall = self._host.scheduler.call_later(
                _BROWSER_STALL_SECONDS, partial(self._stalled, self.sender)
            )

    def _stalled(self, sender: str | None) -> None:
        if self._fallback:
            self.release(sender)
        elif sender == self.sender:
            self.lose(_BROWSER_LOST)


def _view_json(watcher: "Watcher", frame: "MatLike") -> _ViewJson:
    from pipsight.vision.watch import TOO_SLOW

    view, (height, width) = watcher.view, frame.shape[:2]
    dice = [outline_json(each, width, height) for each in view.dice if each.inside]
    return {"activity": view.activity.value, "dice": dice, "warning": TOO_SLOW if view.too_slow else None}
