"""Files that are written whole or not at all, and are private to their owner."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX, _SUFFIX = ".pipsight-", ".part"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that goes when the block ends."""
    handle, name = tempfile.mkstemp(dir=folder, prefix=_PREFIX, suffix=_SUFFIX)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for path in folder.glob(f"{Path(name).name}*"):  # With any log that SQLite has put beside it.
            path.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty draft, which takes the path's place if the block ends well."""
    with draft_in(path.parent) as draft:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def remove_drafts(folder: Path, older_than: float | None = None) -> None:
    """Those that killed processes left. Where others may be writing, give an age in seconds."""
    for path in folder.glob(f"{_PREFIX}*{_SUFFIX}*"):
        with suppress(OSError):
            if older_than is None or abs(time.time() - path.stat().st_mtime) > older_than:
                path.unlink()
