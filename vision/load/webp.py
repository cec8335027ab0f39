"""WebP, for which Pillow would hold four copies of the picture where OpenCV holds one."""

import cv2
import numpy as np

from pipsight.vision.load.errors import cut_off_or_damaged, refusing_damage
from pipsight.vision.load.formats import check_size
from pipsight.vision.load.header import open_header, orientation_of
from pipsight.vision.load.photo import Photo
from pipsight.vision.load.pixels import least_reduction, shrunk, without_alpha

_FOURTEEN_BITS = 0x3FFF
_LOG_ONLY_FATAL = 1


def open_webp(data: bytes) -> Photo:
    check_size("WebP", *_stated_size(data))
    orientation = orientation_of(open_header(data, "WebP"))
    # OpenCV would print its own account of any damage. Version 5 moved the switch.
    getattr(cv2.utils, "logging", cv2).setLogLevel(_LOG_ONLY_FATAL)
    with refusing_damage("WebP"):
        decoded = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
        if decoded is None:
            raise cut_off_or_damaged("WebP")
        height, width = decoded.shape[:2]
        reduction = least_reduction(width, height)
        pixels = shrunk(np.asarray(decoded), reduction)
        if pixels.shape[2] == 4:
            pixels = without_alpha(pixels)
        return Photo.of_pixels(pixels, (width, height), reduction, orientation)


def _stated_size(data: bytes) -> tuple[int, int]:
    """Pillow cannot tell the size without first reserving memory for it."""

    def number(start: int, length: int) -> int:
        return int.from_bytes(data[start : start + length], "little")

    match data[12:16]:
        case b"VP8X":
            return number(24, 3) + 1, number(27, 3) + 1
        case b"VP8L":
            return (number(21, 4) & _FOURTEEN_BITS) + 1, (number(21, 4) >> 14 & _FOURTEEN_BITS) + 1
        case b"VP8 ":
            return number(26, 2) & _FOURTEEN_BITS, number(28, 2) & _FOURTEEN_BITS
    raise cut_off_or_damaged("WebP")
