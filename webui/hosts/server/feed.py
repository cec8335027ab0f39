"""Feeds the station from the source that `serve --camera` names, on a thread of its own."""

import logging
import threading
import time

from pipsight.service.camera.station import SERVER, Station
from pipsight.service.errors import RequestError
from pipsight.vision.watch import BadSource, Frame, Source, open_source

_GOES_ON = "The game goes on by photo or by hand."
_RETRY_SECONDS = 2.0

_log = logging.getLogger(__name__)


class Feed:
    def __init__(self, name: str, station: Station) -> None:
        self._name = name
        self._station = station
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
                self._station.lose(SERVER, f"{error} {_GOES_ON}")
                self._closed.wait(_RETRY_SECONDS)
        if self._source:
            try:
                self._watch(self._source)
            finally:
                self._source.close()

    def _watch(self, source: Source) -> None:
        began = time.monotonic()
        for event in source if not self._closed.is_set() else ():
            if not isinstance(event, Frame):
                self._station.lose(SERVER, f"{event.message} {_GOES_ON}")
                continue
            if not source.live:
                began += self._wait_for_a_game()
                self._closed.wait(began + event.seconds - time.monotonic())
            if self._closed.is_set():
                return
            self._take(event)
        if not source.live:
            self._station.lose(SERVER, f"The video has ended. {_GOES_ON}")

    def _take(self, frame: Frame) -> None:
        try:
            self._station.take(SERVER, frame)
        except Exception as error:
            # The thread outlives any one frame, or the table would play on with nobody keeping score.
            if not isinstance(error, RequestError):
                _log.exception("The watcher failed on a frame.")
            self._station.lose(SERVER, f"The camera cannot keep score. {error}")
            self._closed.wait(_RETRY_SECONDS)

    def _wait_for_a_game(self) -> float:
        """A file plays at its own pace, and only while a game is on. Returns how long it waited."""
        since = time.monotonic()
        while not self._station.scorer.playing and not self._closed.wait(0.1):
            pass
        return time.monotonic() - since
