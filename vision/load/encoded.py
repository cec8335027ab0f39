"""Opens an image file, or its bytes, with the decoder for its format."""

import os
from pathlib import Path

from pipsight.vision.load.bitmap import open_bitmap
from pipsight.vision.load.errors import BadPhoto
from pipsight.vision.load.header import MOST_BYTES, check_byte_count, format_of
from pipsight.vision.load.jpeg import open_jpeg
from pipsight.vision.load.photo import Photo
from pipsight.vision.load.webp import open_webp


def open_encoded(source: bytes | str | Path) -> Photo:
    data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else _read_file(Path(source))
    check_byte_count(len(data))
    match format_of(data):
        case "JPEG":
            return open_jpeg(data)
        case "WebP":
            return open_webp(data)
        case kind:
            return open_bitmap(data, kind)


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
