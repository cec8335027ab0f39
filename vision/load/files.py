"""Finds the photos in a folder."""

import os
from pathlib import Path

from pipsight.vision.load.errors import BadPhoto
from pipsight.vision.load.formats import HEADER_BYTES, format_of

_PHOTO_SUFFIXES = frozenset(
    f".{suffix}"
    for suffixes in ("jpg jpeg jpe jfif mpo", "png webp avif tif tiff bmp", "heic heif hif")
    for suffix in suffixes.split()
)


def photo_files(folder: Path) -> list[Path]:
    """Every photo at any depth, in order of path. Hidden files and folders are passed over."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += (Path(parent, name) for name in names if not name.startswith("."))
    return sorted(path for path in found if path.is_file() and _is_photo(path))


def _is_photo(path: Path) -> bool:
    if path.suffix.lower() in _PHOTO_SUFFIXES:
        return True
    try:
        with path.open("rb") as file:
            # Camera raw files begin like a TIFF, and any text may begin like a BMP.
            return format_of(file.read(HEADER_BYTES)) not in ("TIFF", "BMP")
    except (OSError, BadPhoto):
        return False
