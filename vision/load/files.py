"""Finds the photos in a folder, and reads a file's bytes."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import IO

from pipsight.vision.load.errors import MOST_BYTES, BadPhoto

_SUFFIXES = "jpg jpeg jpe jfif mpo png webp avif tif tiff bmp heic heif hif".split()  # noqa: SIM905


def photo_files(folder: Path) -> list[Path]:
    """Every photo at any depth, in order of path. Hidden files and folders are passed over."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += (Path(parent, name) for name in names if not name.startswith("."))
    return sorted(path for path in found if path.is_file() and _is_photo(path))


def _is_photo(path: Path) -> bool:
    if path.suffix[1:].lower() in _SUFFIXES:
        return True
    from pipsight.vision.load.decode import open_header

    with suppress(OSError, BadPhoto), path.open("rb") as file:
        return open_header(file).format != "TIFF"  # Camera raw files begin like a TIFF.
    return False


def read_bytes(source: str | Path | IO[bytes]) -> bytes:
    """An open file is read from where it stands, or from its start if that is its end. It is left open."""
    if isinstance(source, io.TextIOBase):
        raise BadPhoto('The file is open as text. Open it with the mode "rb".')
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return file.read(MOST_BYTES + 1)
        data = bytearray()
        while len(data) <= MOST_BYTES and (chunk := source.read(1 << 20)):
            data += chunk
        if not data and source.seekable() and source.tell():
            source.seek(0)
            return read_bytes(source)
        return bytes(data)
    except FileNotFoundError as error:
        raise BadPhoto("There is no such file.") from error
    except (OSError, ValueError) as error:
        raise BadPhoto(f"The file cannot be read: {getattr(error, 'strerror', None) or error}.") from error
