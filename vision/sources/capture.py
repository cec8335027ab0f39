"""Opens OpenCV's captures, quietly and with errors that name their cause."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
from cv2.typing import MatLike

from pipsight.vision.messages import tr

STALL_SECONDS = 5.0
ACCEPTED = (
    "Give a camera number such as 0, a video file, or a stream address such as rtsp://... or http://..."
)

_CAMERA_SIZES = ((2560, 1440), (1920, 1080), (1280, 720))
"""At the first, lawn dice three metres off have the pixels that the classifier takes."""
_LEAST_FRAME_RATE = 20
_TEXT_AS_VIDEO = ("ansi", "bint", "xbin")


class BadSource(ValueError):
    """The camera, stream or file cannot be watched."""


@dataclass(frozen=True, eq=False)
class Frame:
    pixels: MatLike
    """BGR and upright."""
    seconds: float


@dataclass(frozen=True)
class Outage:
    """Frames have stopped coming."""

    message: str


def open_camera(device: int | str) -> cv2.VideoCapture:
    _silence()
    capture = cv2.VideoCapture(device, _camera_backend())
    if not capture.isOpened():
        raise BadSource(_why_no_camera(device))
    # Most webcams start at 640 by 480, and give more at full rate only in MJPEG.
    mjpeg = cv2.VideoWriter.fourcc(*"MJPG")
    for width, height in _CAMERA_SIZES:
        capture.set(cv2.CAP_PROP_FOURCC, mjpeg)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        # Video4Linux needs the format before the size, and DirectShow forgets it when the size is set.
        if codec_of(capture) != "MJPG":
            capture.set(cv2.CAP_PROP_FOURCC, mjpeg)
        # A driver may give its nearest size, or keep the one it had. One that names no rate is trusted.
        too_slow = 0 < capture.get(cv2.CAP_PROP_FPS) < _LEAST_FRAME_RATE
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) >= _CAMERA_SIZES[-1][0] and not too_slow:
            break
    return capture


def open_stream(address: str) -> cv2.VideoCapture:
    limit = round(STALL_SECONDS * 1000)
    capture = _open_with_ffmpeg(
        address, cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, limit, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit
    )
    if capture is None:
        raise BadSource(
            tr(
                "No video comes from {address}. Check the address, and that the camera is on.",
                address=without_secrets(address),
            )
        )
    return capture


def open_file(path: Path) -> cv2.VideoCapture:
    try:
        with path.open("rb") as file:
            empty = not file.read(1)
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else error.strerror
        raise BadSource(f"Cannot read {path}: {cause}. {ACCEPTED}") from error
    if empty:
        raise BadSource(f"{path} is empty. {ACCEPTED}")
    # An absolute path keeps FFmpeg from taking the start of a name such as "take:2.mp4" for a protocol.
    capture = _open_with_ffmpeg(str(path.absolute()))
    if capture is None:
        raise BadSource(f"{path} is not a video, or is damaged. MP4, MOV, WebM, MKV and AVI files work.")
    return capture


def codec_of(capture: cv2.VideoCapture) -> str:
    """The four letters of its FOURCC."""
    return (int(capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little").decode("latin-1")


def why_no_frames(capture: cv2.VideoCapture) -> str:
    """The rest of a sentence about a file that opened and gave no frame."""
    if codec_of(capture).upper() != "AV01":
        return "is not a video, or is damaged."
    return (
        f"is an AV1 video, which OpenCV {cv2.__version__} could not decode. "
        "Save it as H.264, or install a newer OpenCV."
    )


def without_secrets(address: str) -> str:
    """A stream's address with no password or query, fit to show on every phone."""
    return re.sub(r"://(?:[^/]*@)?([^?]*).*", r"://\1", address)


def _open_with_ffmpeg(name: str, *settings: int) -> cv2.VideoCapture | None:
    _silence()
    try:
        name.encode()
    except UnicodeEncodeError as error:
        raise BadSource(f"The name {name!r} is not valid Unicode. Rename it.") from error
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, list(settings))
    if not capture.isOpened() or codec_of(capture) in _TEXT_AS_VIDEO:
        capture.release()
        return None
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def _camera_backend() -> int:
    return {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}.get(sys.platform, cv2.CAP_ANY)


def _why_no_camera(device: int | str) -> str:
    node = Path(device if isinstance(device, str) else f"/dev/video{device}")
    if sys.platform != "linux":
        return tr(
            "Camera {device} cannot be opened. Check that it is plugged in, that no other program is "
            "using it, and that the system's privacy settings let this program use it.",
            device=device,
        )
    if not node.exists():
        return tr(
            "There is no camera {device}. Plug it in, or try another number: the first camera is 0.",
            device=device,
        )
    if not os.access(node, os.R_OK | os.W_OK):
        return tr(
            "You are not allowed to use camera {device}. Add your user to the group 'video'.", device=device
        )
    return tr(
        "Camera {device} is busy, or is not a video camera. Close any other program that is using it.",
        device=device,
    )


def _silence() -> None:
    """OpenCV and FFmpeg would write their own complaints to standard error, beside ours."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)
