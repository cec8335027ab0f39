"""JPEG, which can be decoded at a fraction of its size for a fraction of the time."""

from functools import partial
from typing import cast

from PIL.JpegImagePlugin import JpegImageFile

from pipsight.vision.load.errors import PhotoTooLarge, cut_off_or_damaged, refusing_damage
from pipsight.vision.load.header import open_header, orientation_of
from pipsight.vision.load.photo import Photo
from pipsight.vision.load.pixels import Pixels, to_bgr

MOST_PROGRESSIVE_BYTES = 740_000_000
"""For the file and its coefficients, all of which a progressive decode holds whatever size it makes."""

_END_OF_IMAGE = b"\xff\xd9"
_FILLER_GREY = 128
_DECODER_LOOKAHEAD = bytes(16)


def open_jpeg(data: bytes) -> Photo:
    image = _header(data)
    if data.rfind(_END_OF_IMAGE, _start_of_scan(image)) < 0:
        # Some phones' panoramas are whole but for the marker. Only a baseline file can be shown to be.
        if _is_progressive(image):
            raise cut_off_or_damaged("JPEG")
        with refusing_damage("JPEG"):
            _load(_header(data.rstrip(b"\0") + _DECODER_LOOKAHEAD), 8)
        data += _END_OF_IMAGE
    if _is_progressive(image) and len(data) + _coefficient_bytes(image) > MOST_PROGRESSIVE_BYTES:
        raise PhotoTooLarge(
            f"This progressive JPEG is too large at {image.width} by {image.height} pixels: it would "
            "take 1 GB of memory. Save it as a baseline JPEG, or at half the size."
        )
    return Photo(image.size, partial(_decode, data), orientation_of(image))


def _decode(data: bytes, reduction: int) -> Pixels:
    with refusing_damage("JPEG"):
        image = _header(data)
        remaining = reduction // _load(image, reduction)
        pixels = to_bgr(image, remaining)
        if (pixels[-1, -1] == _FILLER_GREY).all():
            _check_last_row_is_real(data)
        return pixels


def _load(image: JpegImageFile, reduction: int) -> int:
    """Decode in place, and return the reduction made: a tiny picture gets less than was asked."""
    full_width = image.width
    drafted = image.draft(None, (max(1, image.width // reduction), max(1, image.height // reduction)))
    image.load()
    return round(full_width / drafted[1][2]) if drafted else 1


def _check_last_row_is_real(data: bytes) -> None:
    """libjpeg paints grey from an early end marker on, which would hide dice. Without one, it fails."""
    image = _header(data)
    if not _is_progressive(image):
        end = data.find(_END_OF_IMAGE, _start_of_scan(image))
        _load(_header(data[:end] + _DECODER_LOOKAHEAD), 8)


def _header(data: bytes) -> JpegImageFile:
    return cast(JpegImageFile, open_header(data, "JPEG"))


def _start_of_scan(image: JpegImageFile) -> int:
    """Where the header ends. A thumbnail in it has an end marker of its own."""
    assert image.fp is not None
    return image.fp.tell()


def _is_progressive(image: JpegImageFile) -> bool:
    return bool(image.info.get("progressive"))


def _coefficient_bytes(image: JpegImageFile) -> float:
    samples = [across * down for _, across, down, _ in image.layer]
    return 2 * image.width * image.height * sum(samples) / max([1, *samples])
