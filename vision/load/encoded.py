"""Opens an image file, or its bytes, with the decoder for its format; or a Pillow image."""

import io
import os
from pathlib import Path
from typing import IO

from PIL.Image import Image
from PIL.ImageFile import ImageFile

from pipsight.vision.load.bitmap import open_bitmap, open_image
from pipsight.vision.load.errors import BadPhoto
from pipsight.vision.load.formats import MOST_BYTES, check_byte_count, format_of
from pipsight.vision.load.jpeg import open_jpeg
from pipsight.vision.load.photo import Photo
from pipsight.vision.load.webp import open_webp

_CHUNK_BYTES = 1 << 20


def open_encoded(source: bytes | str | Path | IO[bytes] | Image) -> Photo:
    if isinstance(source, Image):
        return _open_pillow(source)
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        data = _read_file(Path(source)) if isinstance(source, str | os.PathLike) else _read_stream(source)
    check_byte_count(len(data))
    match format_of(data):
        case "JPEG":
            return open_jpeg(data)
        case "WebP":
            return open_webp(data)
        case kind:
            return open_bitmap(data, kind)


def _open_pillow(image: Image) -> Photo:
    closed = isinstance(image, ImageFile) and bool(image.tile) and image.fp is None
    try:
        return open_image(image, image.format or "picture")
    except BadPhoto as error:
        if closed:
            raise BadPhoto("This image was closed before it was loaded. Read it while it is open.") from error
        raise


def _read_stream(stream: IO[bytes]) -> bytes:
    """From where it stands, or from its start if it was just written or read to its end. It is left open."""
    if not hasattr(stream, "read"):
        raise TypeError(f"A photo is bytes, a path, an open file or an image, not {type(stream).__name__}.")
    if isinstance(stream, io.TextIOBase):
        raise BadPhoto('The file is open as text. Open it with the mode "rb".')
    try:
        data = _read_rest(stream)
        if not data and hasattr(stream, "seekable") and stream.seekable():
            stream.seek(0)
            data = _read_rest(stream)
    except (OSError, ValueError) as error:
        raise BadPhoto(f"The file cannot be read: {error}.") from error
    return data


def _read_rest(stream: IO[bytes]) -> bytes:
    data = bytearray()
    while len(data) <= MOST_BYTES and (chunk := stream.read(_CHUNK_BYTES)):
        data += chunk
    return bytes(data)


def _read_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise BadPhoto("This is a folder, not a photo.")
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            check_byte_count(size)
            # A pipe has no size, and may have no end.
            return file.read(size or MOST_BYTES + 1)
    except FileNotFoundError as error:
        raise BadPhoto("There is no such file.") from error
    except OSError as error:
        raise BadPhoto(f"The file cannot be read: {error.strerror}.") from error
    except BadPhoto:
        raise
    except ValueError as error:
        raise BadPhoto("No file can have this name.") from error
