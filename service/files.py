"""Files in the data folder: written whole or not at all, and private to their owner."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipsight.scoring.drafts import replacing
from pipsight.scoring.phrases import phrase
from pipsight.service.errors import StorageError


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(folder, error) from error


def keep_private(*paths: Path) -> None:
    """As far as the file system can: a memory stick's has no owners."""
    for path in paths:
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)


def write_whole(path: Path, data: bytes) -> None:
    with writing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """`replacing`, with its folder made and its failures in plain words."""
    make_folder(path.parent)
    try:
        with replacing(path) as draft:
            yield draft
    except OSError as error:
        raise _cannot_write(path, error) from error


def _cannot_write(path: Path, error: OSError) -> StorageError:
    if error.errno == errno.ENOSPC:
        return StorageError(
            "The disk is full, so {path} cannot be written. Free some space and try again.", path=str(path)
        )
    cause = phrase("a file has that name") if isinstance(error, FileExistsError) else str(error.strerror)
    return StorageError(
        "Cannot write to {path} ({cause}). Choose another folder with --data.", path=str(path), cause=cause
    )
