"""The one watcher of a server: whose frames it takes, what it shows, and what it tells the pages."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import astuple
from typing import Any

import cv2
from cv2.typing import MatLike

from pipsight.service.camera.scorer import Scorer
from pipsight.service.errors import NotFound, Refused
from pipsight.service.events import Events
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.vision.watch import Area, DiceReader, Frame, Throw, Watcher

SERVER = "server"
"""The sender of the frames of `serve --camera`. A browser's is a random token."""

_PREVIEW_PIXELS = 720
_BROWSER_STALL_SECONDS = 6.0
_BROWSER_LOST = "The browser that lent its camera has stopped sending. Open its page again."

_log = logging.getLogger(__name__)


class Station:
    def __init__(
        self, games: Games, events: Events, load_reader: Callable[[], DiceReader], has_camera: bool
    ) -> None:
        self.scorer = Scorer(games, self.publish)
        self._events = events
        self._load_reader = load_reader
        self._fallback = self._sender = SERVER if has_camera else None
        self._watcher: Watcher | None = None
        self._area = Area()
        self._paused = False
        self._problem: str | None = None
        self._frame: MatLike | None = None
        self._preview: tuple[MatLike, bytes] | None = None
        self._view: dict[str, Any] = _NOTHING_IN_VIEW
        self._published: dict[str, Any] = {}
        self._stall: threading.Timer | None = None
        self._watching = threading.RLock()

    def take(self, sender: str, frame: Frame) -> bool:
        """Watch a frame. Returns False, and ignores it, if another sender has the watcher."""
        with self._watching:
            if sender != self._sender:
                return False
            if sender != SERVER:
                self._await_browser(sender)
            if self._problem and sender == SERVER:
                _log.warning("The camera is back.")
            self._frame, self._problem = frame.pixels, None
            if not self._paused:
                self._watcher = watcher = self._watcher or Watcher(self._load_reader())
                watcher.area, watcher.expect = self._area, self.scorer.expected
                self._score(watcher.see(frame.pixels, frame.seconds))
                self._view = _view_json(watcher, frame.pixels)
        self.publish()
        return True

    def lose(self, sender: str, problem: str) -> None:
        """The sender's frames have stopped."""
        with self._watching:
            if sender != self._sender:
                return
            if problem != self._problem:
                _log.warning("%s", problem)
            if self._watcher:
                self._score(self._watcher.finish())
            self._begin_afresh()
            self._frame, self._problem = None, problem
        self.publish()

    def lend(self) -> str:
        """Take frames from a browser from now on, in place of any other's. Returns its token."""
        sender = secrets.token_urlsafe(9)
        self._hand_to(sender)
        self._await_browser(sender)
        return sender

    def release(self, sender: str | None) -> None:
        """Stop taking frames from this browser, or from any."""
        if sender in (None, self._sender) and self._sender != self._fallback:
            self._hand_to(self._fallback)

    def set_paused(self, paused: bool) -> None:
        with self._watching:
            if paused != self._paused:
                self._begin_afresh()
            self._paused = paused
        self.publish()

    def set_area(self, area: Area) -> None:
        if min(area.right - area.left, area.bottom - area.top) < 0.05:
            raise Refused("That area is too small: it must be a twentieth of the picture or more each way.")
        self._area = area
        self.publish()

    def preview(self) -> bytes:
        frame, preview = self._frame, self._preview
        if frame is None:
            raise NotFound(self._problem or "No camera is on.")
        if preview is None or preview[0] is not frame:
            scale = min(_PREVIEW_PIXELS / max(frame.shape[:2]), 1.0)
            small = cv2.resize(frame, [max(round(side * scale), 1) for side in frame.shape[1::-1]])
            jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()
            self._preview = preview = frame, jpeg
        return preview[1]

    def status(self) -> dict[str, Any]:
        return {
            "source": self._sender and (SERVER if self._sender == SERVER else "browser"),
            "problem": self._problem,
            "paused": self._paused,
            "area": None if self._area == Area() else list(astuple(self._area)),
            **self._view,
            **self.scorer.to_json(),
        }

    def notice(self, game: Game) -> None:
        if self._sender or game.id == self.scorer.game_id:
            self.scorer.notice(game)

    def publish(self) -> None:
        with self.scorer.lock:
            before, self._published = self._published, self.status()
            if self._published != before:
                # The game that the camera has just left is told too.
                for game_id in filter(None, {before.get("game"), self._published["game"]}):
                    self._events.publish(game_id, "camera", self._published)

    def close(self) -> None:
        with self._watching:
            self._sender = self._fallback = None
            if self._stall:
                self._stall.cancel()

    def _score(self, throw: Throw | None) -> None:
        if throw:
            self.scorer.see(throw)

    def _hand_to(self, sender: str | None) -> None:
        with self._watching:
            self._sender, self._frame, self._problem = sender, None, None
            self._begin_afresh()
        self.publish()

    def _begin_afresh(self) -> None:
        self._view = _NOTHING_IN_VIEW
        if self._watcher:
            self._watcher.restart()

    def _await_browser(self, sender: str) -> None:
        def stalled() -> None:
            if self._fallback:
                self.release(sender)
            else:
                self.lose(sender, _BROWSER_LOST)

        with self._watching:
            if self._stall:
                self._stall.cancel()
            self._stall = threading.Timer(_BROWSER_STALL_SECONDS, stalled)
            self._stall.daemon = True
            self._stall.start()


_NOTHING_IN_VIEW: dict[str, Any] = {"activity": None, "dice": []}


def _view_json(watcher: Watcher, frame: MatLike) -> dict[str, Any]:
    """Boxes are rounded shares of the picture, so that a still table sends nothing new."""
    view, sides = watcher.view, frame.shape[1::-1] * 2
    dice = [
        {
            "value": each.die.value,
            "box": [round(edge / side, 3) for edge, side in zip(each.die.box, sides, strict=True)],
            "thrown": each.thrown,
            "doubtful": each.die.doubt is not None,
        }
        for each in view.dice
        if each.inside
    ]
    return {"activity": view.activity.value, "dice": dice}
