"""Feeds the shared camera from the source that `serve --camera` names, on a thread of its own."""

import logging
import threading
import time
from contextlib import closing
from pathlib import Path

from pipsight.scoring.phrases import Phrase, phrase
from pipsight.service.camera.camera import SERVER
from pipsight.service.camera.cameras import Cameras
from pipsight.service.errors import RequestError
from pipsight.vision.inference import run_now
from pipsight.vision.sources import BadSource, Frame, Source, ask_for_camera, open_source

_RETRY_SECONDS = 2.0

_log = logging.getLogger(__name__)


class Feed:
    def __init__(self, name: str, cameras: Cameras) -> None:
        ask_for_camera(name)  # macOS asks for its user's leave only on the main thread.
        self._name = name
        self._cameras = cameras
        self._source: Source | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._source and self._source.live:
            self._source.close()
        self._thread.join()

    def _run(self) -> None:
        while self._source is None and not self._closed.is_set():
            try:
                self._source = open_source(self._name, patient=True)
            except BadSource as error:
                self._lose(str(error))
                self._closed.wait(_RETRY_SECONDS)
        if self._source:
            with closing(self._source):
                self._watch(self._source)

    def _watch(self, source: Source) -> None:
        played = 0.0 if source.live else self._cameras.settings.open_video(self._fingerprint())
        began = time.monotonic() - played
        for event in source if not self._closed.is_set() else ():
            if not isinstance(event, Frame):
                self._lose(event.message)
                continue
            if event.seconds < played and not self._closed.is_set():
                continue
            if not source.live:
                began += self._wait_for_a_game()
                self._closed.wait(began + event.seconds - time.monotonic())
            if self._closed.is_set():
                return
            self._take(event)
        if not source.live:
            self._lose(phrase("The video has ended."))

    def _fingerprint(self) -> str:
        """The same for a file under any name, until it is changed."""
        file = Path(self._name).expanduser().stat()
        return f"{file.st_size}/{file.st_mtime_ns}"

    def _take(self, frame: Frame) -> None:
        try:
            run_now(self._cameras.take(SERVER, frame.pixels, frame.seconds))
        except Exception as error:
            # The thread outlives any one frame, or the table would play on with nobody keeping score.
            if not isinstance(error, RequestError):
                _log.exception("The watcher failed on a frame.")
            self._lose(phrase("The camera cannot keep score. {cause}", cause=str(error)), finish=False)
            self._closed.wait(_RETRY_SECONDS)

    def _lose(self, cause: Phrase | str, finish: bool = True) -> None:
        camera = self._cameras.shared
        if camera.sender == SERVER:
            if finish:
                run_now(camera.finish())
            camera.lose(phrase("{cause} The game goes on by photo or by hand.", cause=cause))

    def _wait_for_a_game(self) -> float:
        """A file plays at its own pace, and only while a game is on. Returns how long it waited."""
        since = time.monotonic()
        while not self._cameras.playing and not self._closed.wait(0.1):
            pass
        return time.monotonic() - since
