"""Turns decoded pictures of any mode into upright 8-bit BGR arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL import Image

Pixels = NDArray[Any]
"""Rows of blue, green and red bytes. OpenCV's stubs lose the type of the elements."""

MOST_PIXELS_KEPT = 28_000_000
"""A larger picture is kept at a half or a quarter of its size, which bounds the memory."""

_STRIP_ROWS = 32
_BACKDROP = 128
_LEAST_VISIBLE_ALPHA = 32
_DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")


def least_reduction(width: int, height: int) -> int:
    reduction = 1
    while width * height > MOST_PIXELS_KEPT * reduction**2:
        reduction *= 2
    return reduction


def reduced_length(length: int, reduction: int) -> int:
    return -(-length // reduction)


def shrunk(pixels: Pixels, reduction: int) -> Pixels:
    if reduction == 1:
        return pixels
    height, width = (reduced_length(length, reduction) for length in pixels.shape[:2])
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA))


def upright(pixels: Pixels, orientation: int) -> Pixels:
    """Undo an EXIF orientation: 5 to 8 are 1 to 4 with rows and columns swapped."""
    if orientation >= 5:
        return upright(np.asarray(cv2.transpose(pixels)), orientation - 4)
    flip_code = (None, 1, -1, 0)[orientation - 1]
    return pixels if flip_code is None else np.asarray(cv2.flip(pixels, flip_code))


def without_alpha(bgra: Pixels) -> Pixels:
    """Faint colours are kept at full strength; what a viewer would not show turns plain grey."""
    bgr: Pixels = np.asarray(cv2.cvtColor(bgra, cv2.COLOR_BGRA2BGR))
    np.copyto(bgr, _BACKDROP, where=bgra[:, :, 3:] < _LEAST_VISIBLE_ALPHA)
    return bgr


def to_bgr(image: Image.Image, reduction: int = 1) -> Pixels:
    """Convert strip by strip, so that no second full-size copy is ever held."""
    width, height = image.size
    bgr = np.empty((reduced_length(height, reduction), reduced_length(width, reduction), 3), np.uint8)
    tops = range(0, height, _STRIP_ROWS)
    boxes = [(0, top, width, min(top + _STRIP_ROWS, height)) for top in tops]
    white = 255.0
    if image.mode in _DEEP_MODES:
        white = _white_level(max(float(_finite(image.crop(box)).max()) for box in boxes))
    for top, box in zip(tops, boxes, strict=True):
        strip = shrunk(_strip_to_bgr(image.crop(box), white), reduction)
        bgr[top // reduction :][: len(strip)] = strip
    return bgr


def _strip_to_bgr(strip: Image.Image, white: float) -> Pixels:
    if strip.mode in _DEEP_MODES:
        grey = (_finite(strip) * (255 / white)).clip(0, 255).round().astype(np.uint8)
        return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR))
    if strip.has_transparency_data:
        return without_alpha(_packed(strip.convert("RGBA"), "BGRA"))
    # Pillow holds four bytes a pixel, and hands them over far faster than it packs three.
    rgbx = _packed(strip if strip.mode == "RGB" else strip.convert("RGB"), "RGBX")
    return np.asarray(cv2.cvtColor(rgbx, cv2.COLOR_RGBA2BGR))


def _packed(strip: Image.Image, order: str) -> Pixels:
    return np.frombuffer(strip.tobytes("raw", order), np.uint8).reshape(strip.height, strip.width, -1)


def _finite(strip: Image.Image) -> NDArray[np.float32]:
    return np.nan_to_num(np.asarray(strip, np.float32), posinf=0, neginf=0)


def _white_level(brightest: float) -> float:
    """Deep grey files do not say how many of their bits they use."""
    return next((level for level in (1, 255, 1023, 4095, 65535) if brightest <= level), brightest)
