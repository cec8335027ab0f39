"""One server to a data folder. Two would not tell their pages of each other's moves."""

import os
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from pipsight.scoring.drafts import remove_drafts
from pipsight.service.errors import StorageError
from pipsight.service.files import make_folder, write_whole

_LOCK, _HOLDER = "server.lock", "server.txt"


def check_not_in_use(folder: Path) -> None:
    """Writes nothing."""
    if (folder / _LOCK).is_file():
        _lock(folder).close()


@contextmanager
def holding(folder: Path, purpose: str) -> Iterator[None]:
    """The system frees the lock however the process ends. `purpose` is as in "serving on port 8766"."""
    make_folder(folder)
    with closing(_lock(folder)):
        for each in (folder, *folder.glob("*/")):
            remove_drafts(each)
        since = f"{datetime.now():%Y-%m-%d %H:%M}"
        holder = f"process {os.getpid()} on {socket.gethostname()}, {purpose} since {since}"
        with suppress(StorageError):  # On a full disk the games can still be looked at.
            write_whole(folder / _HOLDER, holder.encode(errors="replace"))
        try:
            yield
        finally:
            with suppress(OSError):
                (folder / _HOLDER).unlink()


def _lock(folder: Path) -> sqlite3.Connection:
    """An empty database, since SQLite knows how to lock a file on every system."""
    connection = None
    try:
        connection = sqlite3.connect(folder / _LOCK, timeout=0.5, isolation_level=None)
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error as error:
        if connection:
            connection.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise StorageError(
                f"Cannot lock {folder / _LOCK} ({error}). Check that you may write to its folder."
            ) from error
        raise StorageError(
            f"Another Pipsight is using {folder}{_holder(folder)}. Use that one or stop it, or choose another"
            " folder with --data."
        ) from error
    return connection


def _holder(folder: Path) -> str:
    try:
        return f": {(folder / _HOLDER).read_text('utf-8', errors='replace')}"
    except OSError:
        return ""
