"""A picture whose pixels are made at the size that is asked for. The phone has no Pillow, so nor has this."""

from collections.abc import Callable
from functools import cache
from math import ceil
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias, Union

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight.vision.load.errors import BadPhoto

if TYPE_CHECKING:
    from PIL.Image import Image

Pixels = NDArray[Any]
"""Rows of blue, green and red bytes. OpenCV's stubs lose the type of the elements."""
PhotoSource: TypeAlias = Union[bytes, str, Path, IO[bytes], "Image", Pixels, "Photo"]
MOST_PIXELS_KEPT = 28_000_000


class Photo:
    def __init__(self, size: tuple[int, int], decode: Callable[[int], Pixels]) -> None:
        """`size` is that of the whole upright picture, and `decode(n)` gives it at 1/n of that."""
        self.width, self.height = size
        self._decode = cache(decode)

    def pixels(self, long_side: int) -> Pixels:
        """The upright picture at 1/8, 1/4, 1/2 or full size: the smallest with so long a side.

        It is never over `MOST_PIXELS_KEPT`, so take the scale from its shape. Copy it before drawing on it.
        """
        enough = [by for by in (2, 4, 8) if ceil(max(self.width, self.height) / by) >= long_side]
        return self._decode(max([least_reduction(self.width, self.height), *enough]))


def open_photo(source: PhotoSource) -> Photo:
    """Raises `BadPhoto`. So may `Photo.pixels`, for damage that only decoding reveals."""
    if isinstance(source, np.ndarray):
        pixels = as_bgr(source)
        return Photo((pixels.shape[1], pixels.shape[0]), lambda reduction: shrunk(pixels, reduction))
    if isinstance(source, Photo):
        return source
    from pipsight.vision.load.decode import open_encoded

    return open_encoded(source)


def least_reduction(width: int, height: int) -> int:
    return next(2**power for power in range(16) if width * height <= MOST_PIXELS_KEPT * 4**power)


def shrunk(pixels: Pixels, reduction: int) -> Pixels:
    height, width = (ceil(length / reduction) for length in pixels.shape[:2])
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA) if reduction > 1 else pixels


def as_bgr(array: NDArray[Any]) -> Pixels:
    """Faint colours are kept at full strength; what is too transparent to be seen turns plain grey."""
    channels = 1 if array.ndim == 2 else array.shape[2] if array.ndim == 3 else 0
    if array.dtype != np.uint8 or channels not in (1, 3, 4) or array.size == 0:
        raise BadPhoto(
            f"An array of {array.dtype} with shape {array.shape} is no picture. "
            "Use uint8 with shape (height, width, 3), in BGR order."
        )
    array = np.ascontiguousarray(array)
    if channels < 4:
        return array if channels == 3 else cv2.cvtColor(array, cv2.COLOR_GRAY2BGR)
    bgr: Pixels = cv2.cvtColor(array, cv2.COLOR_BGRA2BGR)
    np.copyto(bgr, 128, where=array[:, :, 3:] < 32)
    return bgr
