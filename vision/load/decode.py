"""Decodes image files with Pillow."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from pipsight.vision.load.errors import JPEG_START, UNKNOWN_FORM, BadPhoto, PhotoTooLarge, check_file
from pipsight.vision.load.files import read_bytes
from pipsight.vision.load.photo import Photo, Pixels, as_bgr, least_reduction, shrunk
from pipsight.vision.messages import tr

warnings.filterwarnings("ignore", module=r"PIL\.")  # A bad file gets our one message.

# EXIF's orientations, by what sets the stored pixels upright.
_LAST_ROW_FIRST, _LAST_COLUMN_FIRST, _TRANSPOSED = (3, 4, 6, 7), (2, 3, 7, 8), (5, 6, 7, 8)


def open_encoded(source: bytes | str | Path | IO[bytes] | Image.Image) -> Photo:
    if isinstance(source, Image.Image):
        with _refusing("This image is damaged, or was closed before it was loaded."):
            return _whole(source.copy())
    data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else read_bytes(source)
    check_file(data)
    image = open_header(file := io.BytesIO(data))
    check_file(data, *image.size)
    with _refusing():
        return _drafted(image, data, file.tell()) if isinstance(image, JpegImageFile) else _whole(image, data)


def open_header(file: IO[bytes]) -> Image.Image:
    start = file.read(12)
    file.seek(0)
    with _refusing():
        if start.startswith(JPEG_START):
            return JpegImageFile(file)  # `Image.open` refuses a 200 MP photo.
        with suppress(UnidentifiedImageError):
            return Image.open(file, formats=("PNG", "WEBP", "AVIF", "TIFF", "BMP"))
        if not start[4:].startswith((b"ftyphe", b"ftypmif1")):
            raise BadPhoto(UNKNOWN_FORM)
        try:
            from pillow_heif import HeifImageFile
        except ImportError as error:
            raise BadPhoto(tr('HEIC needs "pip install pipsight[heic]". Or save it as JPEG.')) from error
        file.seek(0)
        return HeifImageFile(file)


@contextmanager
def _refusing(message: str = tr("This picture is cut off or damaged. Copy it again.")) -> Iterator[None]:
    """Decoders meet damaged data with exceptions of every type."""
    try:
        yield
    except BadPhoto:
        raise
    except (MemoryError, Image.DecompressionBombError) as error:
        raise PhotoTooLarge(tr("This picture is too large. Use a copy of at most 64 megapixels.")) from error
    except Exception as error:
        raise BadPhoto(message) from error


def _drafted(image: JpegImageFile, data: bytes, scan: int) -> Photo:
    """A JPEG is decoded when it is needed, at a fraction of its size for a fraction of the time."""
    samples = [across * down for _, across, down, _ in image.layer]
    if not image.info.get("progressive") and data.endswith(b"\xff\xda", 0, scan - 6 - 2 * len(samples)):
        # After an early end marker libjpeg would paint grey over dice. With none, one scan is whole or fails.
        end = re.compile(b"\xff\xd9").search(data, scan)
        data = b"".join([memoryview(data)[: end.start()] if end else data.rstrip(b"\0"), bytes(16)])
    elif len(data) + 2 * image.width * image.height * sum(samples) / max(samples) > 740e6:
        raise PhotoTooLarge(tr("This progressive JPEG would take 1 GB of memory. Save it as baseline."))

    @_refusing()
    def decode(reduction: int) -> Pixels:
        small = JpegImageFile(io.BytesIO(data))
        draft = small.draft(None, (max(1, image.width // reduction), max(1, image.height // reduction)))
        return _upright_bgr(small, reduction // round(image.width / draft[1][2]) if draft else reduction)

    return Photo(_upright_size(image), decode)


def _whole(image: Image.Image, data: bytes = b"") -> Photo:
    least = least_reduction(*image.size)
    if image.format == "WEBP":
        # OpenCV holds one copy of it where Pillow would hold four, which is 1 GB at the limit.
        getattr(cv2.utils, "logging", cv2).setLogLevel(1)  # It would print its own account of damage.
        decoded = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
        pixels = _turned(as_bgr(shrunk(np.asarray(decoded), least)), _orientation(image))
    else:
        pixels = _upright_bgr(image, least)
    return Photo(_upright_size(image), lambda reduction: shrunk(pixels, reduction // least))


def _orientation(image: Image.Image) -> object:
    with suppress(Exception):  # Damaged metadata is no reason to refuse good pixels.
        return image.getexif().get(ExifTags.Base.Orientation)
    return None


def _upright_size(image: Image.Image) -> tuple[int, int]:
    return (image.height, image.width) if _orientation(image) in _TRANSPOSED else image.size


def _turned(pixels: Pixels, orientation: object) -> Pixels:
    pixels = cv2.flip(pixels, 0, dst=pixels) if orientation in _LAST_ROW_FIRST else pixels
    pixels = cv2.flip(pixels, 1, dst=pixels) if orientation in _LAST_COLUMN_FIRST else pixels
    return cv2.transpose(pixels) if orientation in _TRANSPOSED else pixels


def _upright_bgr(image: Image.Image, reduction: int) -> Pixels:
    image.load()  # A PNG's turn may follow its pixels, and a TIFF is turned as it loads.
    orientation = _orientation(image)
    if image.mode[0] in "IF":
        # Deep grey does not say how many of its bits it uses, and `convert` would clip it.
        image = image.convert("F")
        brightest = cast(float, image.getextrema()[1])
        white = next((level for level in (1, 255, 1023, 4095, 65535) if brightest <= level), brightest)
        image = image.point(lambda grey: grey * (255 / white) + 0.5).convert("L")
    mode, packing = ("RGBA", "BGRA") if image.has_transparency_data else ("RGB", "RGBX")
    image = image if image.mode == mode else image.convert(mode)
    image = image.reduce(reduction) if reduction > 1 else image
    bgr = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, 32):  # Strips stay in the processor's cache.
        strip = image.crop((0, top, image.width, min(top + 32, image.height)))
        rows = np.frombuffer(strip.tobytes("raw", packing), np.uint8).reshape(strip.height, strip.width, 4)
        bgr[top : top + 32] = cv2.cvtColor(rows, cv2.COLOR_RGBA2BGR) if mode == "RGB" else as_bgr(rows)
    return _turned(bgr, orientation)
