"""The things that can be read as a photo."""

from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias, Union

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight.vision.load.errors import BadPhoto
from pipsight.vision.load.photo import Photo
from pipsight.vision.load.pixels import Pixels, without_alpha

if TYPE_CHECKING:
    from PIL.Image import Image

PhotoSource: TypeAlias = Union[bytes, str, Path, IO[bytes], "Image", NDArray[Any], Photo]
"""An image file as bytes, by its path or open; a Pillow image; an array of BGR bytes; or an opened photo."""


def open_photo(source: PhotoSource) -> Photo:
    """Raises `BadPhoto`. So may `Photo.pixels`, for damage that only decoding reveals."""
    if isinstance(source, Photo):
        return source
    if isinstance(source, np.ndarray):
        return Photo.of_pixels(_as_bgr(source), (source.shape[1], source.shape[0]))
    # Here, because the phone has no Pillow: its browser decodes the files.
    from pipsight.vision.load.encoded import open_encoded

    return open_encoded(source)


def _as_bgr(array: NDArray[Any]) -> Pixels:
    channels = 1 if array.ndim == 2 else array.shape[2] if array.ndim == 3 else 0
    if array.dtype != np.uint8 or channels not in (1, 3, 4) or array.size == 0:
        raise BadPhoto(
            f"An array of {array.dtype} with shape {array.shape} is no picture. "
            "Use uint8 with shape (height, width, 3), in BGR order."
        )
    array = np.ascontiguousarray(array)
    if channels == 1:
        return np.asarray(cv2.cvtColor(array, cv2.COLOR_GRAY2BGR))
    return array if channels == 3 else without_alpha(array)
