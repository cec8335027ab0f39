"""Frames from a camera number, a stream address or a video file."""

from __future__ import annotations

import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

import cv2

from pipsight.vision.messages import tr
from pipsight.vision.sources import capture as captures
from pipsight.vision.sources.capture import ACCEPTED, BadSource, Frame, Outage

_STREAM = re.compile(r"(https?|rtsps?|rtmps?|rtp|udp|tcp|srt)://\S", re.IGNORECASE)
_CAMERA_NUMBER = re.compile(r"[0-9]{1,3}")
_CAMERA_DEVICE = re.compile(r"/dev/(video[0-9]+|v4l/.+)")
_USUAL_FRAME_RATE = 30.0
_RETRY_SECONDS = 1.0
_ASKS_ON_MAIN_THREAD = sys.platform == "darwin"


class Source(Protocol):
    live: bool
    """A live source gives its newest frame and drops the rest. Any other gives every frame."""

    def __iter__(self) -> Iterator[Frame | Outage]: ...

    def close(self) -> None: ...


def open_source(name: str, *, patient: bool = False) -> Source:
    """Open a source, or raise `BadSource`.

    If `patient`, a camera or stream that is not there yet is an outage, and is waited for.
    """
    typed = name.strip()
    if not typed:
        raise BadSource(f"No source was named. {ACCEPTED}")
    if _STREAM.match(typed):
        scheme, rest = typed.split("://", 1)
        address = f"{scheme.lower()}://{rest}"
        connect, title = partial(captures.open_stream, address), captures.without_secrets(address)
        lost = tr("The stream {title} has stalled or ended. Check the camera and the network.", title=title)
    elif _CAMERA_NUMBER.fullmatch(typed) or _CAMERA_DEVICE.fullmatch(typed):
        connect, title = partial(captures.open_camera, int(typed) if typed.isdigit() else typed), typed
        lost = tr(
            "Camera {title} sends no pictures. It may be unplugged, or busy in another program.", title=title
        )
    else:
        return Recording(captures.open_file(Path(name).expanduser()), name)

    if patient:
        ask_for_camera(typed)
        return LiveSource(connect, lost)
    capture = connect()
    served_file = _STREAM.match(typed) and capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1
    return Recording(capture, title) if served_file else LiveSource(connect, lost, capture)


def ask_for_camera(name: str) -> None:
    """Call this on the main thread before another opens a camera: only there does macOS ask the user."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if _ASKS_ON_MAIN_THREAD and on_main_thread and _CAMERA_NUMBER.fullmatch(name.strip()):
        with suppress(BadSource, cv2.error):
            captures.open_camera(int(name)).release()


class Recording:
    """Every frame of a video, with the time at which it is shown."""

    live = False

    def __init__(self, capture: cv2.VideoCapture, title: str) -> None:
        self._capture = capture
        self._title = title
        rate = capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / (rate if 1 <= rate <= 1000 else _USUAL_FRAME_RATE)
        self._length = capture.get(cv2.CAP_PROP_FRAME_COUNT) * self._step
        self._frames = self._decode()
        self._opening = [frame for frame in (next(self._frames, None), next(self._frames, None)) if frame]
        if len(self._opening) < 2:
            photo = "is a single picture, not a video. Use `pipsight read` for photos."
            cause = photo if self._opening else captures.why_no_frames(capture)
            self.close()
            raise BadSource(f"{title} {cause}")

    def __iter__(self) -> Iterator[Frame | Outage]:
        yield from self._opening
        last = self._opening[-1]
        for last in self._frames:
            yield last
        if last.seconds < 0.8 * self._length - 1:
            yield Outage(
                f"{self._title} breaks off after {last.seconds:.1f} of its {self._length:.1f} seconds."
            )

    def close(self) -> None:
        self._capture.release()

    def _decode(self) -> Iterator[Frame]:
        seconds = -self._step
        while True:
            decoded, pixels = self._capture.read()
            if not decoded:
                return
            # Phones vary their frame rate, so a frame's own time stamp comes before any count of frames.
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stamp if stamp > seconds else seconds + self._step
            yield Frame(pixels, seconds)


class LiveSource:
    """The newest frame of a camera or stream. It connects again, for ever, when frames stop.

    A capture that is read slowly hands out stale frames, so a thread drains it.
    """

    live = True

    def __init__(
        self, connect: Callable[[], cv2.VideoCapture], lost: str, capture: cv2.VideoCapture | None = None
    ) -> None:
        self._connect = connect
        self._lost = Outage(lost)
        self._started = time.monotonic()
        self._newest: Frame | None = None
        self._outage: Outage | None = None
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._drain, args=(capture,), name="camera", daemon=True)
        self._thread.start()

    def __iter__(self) -> Iterator[Frame | Outage]:
        """Frames, and an outage every few seconds for as long as there are none."""
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._newest or self._outage or self._closed.is_set(), captures.STALL_SECONDS + 1
                )
                event: Frame | Outage
                if self._outage:
                    event, self._outage = self._outage, None
                else:
                    event, self._newest = self._newest or self._lost, None
            if self._closed.is_set():
                return
            yield event

    def close(self) -> None:
        self._closed.set()
        with self._changed:
            self._changed.notify_all()
        self._thread.join(captures.STALL_SECONDS + 1)

    def _drain(self, capture: cv2.VideoCapture | None) -> None:
        while not self._closed.is_set():
            try:
                capture = self._connect() if capture is None else capture
                self._read_until_it_stops(capture)
                outage = self._lost
            except BadSource as error:
                outage = Outage(str(error))
            except cv2.error:
                outage = self._lost
            if capture is not None:
                capture.release()
                capture = None
            with self._changed:
                self._newest, self._outage = None, outage
                self._changed.notify_all()
            self._closed.wait(_RETRY_SECONDS)
        if capture is not None:
            capture.release()

    def _read_until_it_stops(self, capture: cv2.VideoCapture) -> None:
        while not self._closed.is_set():
            decoded, pixels = capture.read()
            if not decoded:
                return
            with self._changed:
                self._newest = Frame(pixels, time.monotonic() - self._started)
                self._changed.notify_all()
