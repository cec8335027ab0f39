"""Opens a file as far as its header, before any pixel is decoded."""

import contextlib
import ctypes
import importlib
import io
import logging
import warnings
from collections.abc import Callable
from functools import cache

from PIL import ExifTags, Image
from PIL.ImageFile import ImageFile

from pipsight.vision.load.errors import BadPhoto, refusing_damage
from pipsight.vision.load.formats import check_size

_PILLOW_PLUGINS = {"JPEG": "Jpeg", "PNG": "Png", "TIFF": "Tiff", "BMP": "Bmp", "WebP": "WebP", "AVIF": "Avif"}


def open_header(data: bytes, kind: str) -> ImageFile:
    """The file's first picture, within the limits and not yet decoded."""
    opener = _opener(kind)
    with refusing_damage(kind):
        image = opener(io.BytesIO(data))
    check_size(kind, *image.size)
    return image


def orientation_of(image: Image.Image) -> int:
    """The EXIF turn from 1 to 8. Damaged metadata is no reason to refuse good pixels."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except Exception:
        return 1
    return orientation if isinstance(orientation, int) and 1 <= orientation <= 8 else 1


@cache
def _opener(kind: str) -> Callable[[io.BytesIO], ImageFile]:
    # Image.open would refuse a 200 MP photo unless its limit were lifted for the whole process.
    _silence_pillow(kind)
    if kind == "HEIC":
        return _heic_opener()
    name = _PILLOW_PLUGINS[kind]
    plugin = importlib.import_module(f"PIL.{name}ImagePlugin")
    return getattr(plugin, f"{name}ImageFile")


def _heic_opener() -> Callable[[io.BytesIO], ImageFile]:
    try:
        from pillow_heif import HeifImageFile
    except ImportError as error:
        raise BadPhoto(
            'HEIC photos need the extra pipsight[heic]: run "python run.py install heic" in a checkout, '
            'or "pip install pillow-heif" elsewhere. Or save the photo as JPEG.'
        ) from error
    return HeifImageFile


def _silence_pillow(kind: str) -> None:
    """A damaged file gets our one message, without the libraries' own remarks on standard error."""
    warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")
    if kind == "TIFF":
        logging.getLogger("PIL.TiffImagePlugin").addHandler(logging.NullHandler())
        # libtiff prints from C, and Pillow has no switch for it. Windows builds hide the symbol.
        with contextlib.suppress(OSError, AttributeError):
            ctypes.CDLL(importlib.import_module("PIL._imaging").__file__).TIFFSetErrorHandler(None)
