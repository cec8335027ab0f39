"""Finding out what a database file is before anything is written to it."""

import logging
import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from pipsight.service.errors import StorageError
from pipsight.service.store.schema import APPLICATION_ID, SCHEMA_VERSION

# https://www.sqlite.org/fileformat.html
_SQLITE_MARK = b"SQLite format 3\0"
_HEADER_BYTES = 100
_WRITE_VERSION, _WITH_WAL = 18, 2
_USER_VERSION = slice(60, 64)

_log = logging.getLogger(__name__)


def inspect(path: Path) -> int:
    """The file's format, or 0 if there is none yet. Raises `StorageError` if it must not be used."""
    header = _header(path)
    if header and not (header.startswith(_SQLITE_MARK) and len(header) == _HEADER_BYTES):
        raise damaged(path, "it is not a database")
    if _size(beside(path, "wal")) and _log_is_foreign(path, header):
        _set_log_aside(path)
    if not header:
        return 0
    with closing(_connect(path)) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise StorageError(
                "{path} comes from a newer release of Pipsight (format {version}; this one reads up to "
                "{newest}). It was left as it is: upgrade, or give --data another folder.",
                path=str(path),
                version=version,
                newest=SCHEMA_VERSION,
            )
        ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID and version > 0
        if not ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise damaged(path, "it is not a database of Pipsight's")
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise damaged(path, "it fails SQLite's own check")
        return version


def damaged(path: Path, cause: str) -> StorageError:
    return StorageError(
        "{path} is damaged: {cause}. It was left as it is: go back to a backup with 'pipsight "
        "restore', move it away to start afresh, or use another folder with --data.",
        path=str(path),
        cause=cause,
    )


def file_uri(path: PurePath, mode: str) -> str:
    """SQLite takes no host in a URI, so that of a Windows share stays in the path: file:////nas/games."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text if text.startswith('/') else '/' + text}?mode={mode}"


def beside(path: Path, suffix: str) -> Path:
    """One of the files that SQLite keeps beside a database: "wal", "shm" or "journal"."""
    return path.with_name(f"{path.name}-{suffix}")


def _connect(path: Path) -> sqlite3.Connection:
    # Only a connection that may write can take back a write that was cut off.
    mode = "rw" if _size(beside(path, "journal")) else "ro"
    return sqlite3.connect(file_uri(path.resolve(), mode), uri=True)


def _log_is_foreign(path: Path, header: bytes) -> bool:
    """Whether the file was replaced, as by a backup, after a kill had left its write-ahead log behind.

    SQLite would write that log into the new file. A file that was closed cleanly says that it has no log,
    and one from an earlier release has another format than the header in the log.
    """
    if not header or header[_WRITE_VERSION] != _WITH_WAL:
        return True
    own_version = int.from_bytes(header[_USER_VERSION])
    if not 0 < own_version < SCHEMA_VERSION:
        return False
    return _version_in_log(beside(path, "wal")) not in (None, own_version)


def _version_in_log(wal: Path) -> int | None:
    """The format in the first copy of the database's header that a write-ahead log holds."""
    with wal.open("rb") as file:
        page_bytes = int.from_bytes(file.read(32)[8:12])
        while page_bytes and (frame := file.read(24 + page_bytes)):
            if int.from_bytes(frame[:4]) == 1:
                return int.from_bytes(frame[24:][_USER_VERSION])
    return None


def _set_log_aside(path: Path) -> None:
    aside = beside(path, f"wal.stale-{datetime.now():%Y-%m-%d-%H%M%S}")
    try:
        beside(path, "wal").replace(aside)
        beside(path, "shm").unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(
            "Cannot move the stale log beside {path} away ({cause}).",
            path=str(path),
            cause=str(error.strerror),
        ) from error
    _log.warning("%s was replaced. The log of the earlier file is now %s.", path, aside.name)


def _header(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_HEADER_BYTES)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise StorageError(
            "Cannot read {path} ({cause}).", path=str(path), cause=str(error.strerror)
        ) from error


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
