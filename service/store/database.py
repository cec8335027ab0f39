"""Opening the SQLite file without harming it, and turning its failures into plain words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pipsight.service.errors import StorageError
from pipsight.service.files import make_folder
from pipsight.service.store.schema import APPLICATION_ID, MIGRATIONS

SCHEMA_VERSION = len(MIGRATIONS)

_SQLITE_MARK = b"SQLite format 3\0"


class Database:
    """One connection, shared by all threads in turn."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        make_folder(path.parent)
        with self._explained():
            version = self._inspect()
            self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._connection.row_factory = sqlite3.Row
            self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            )
            for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
                stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
                self._connection.executescript(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;")

    def rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock, self._explained():
            return self._connection.execute(query, values).fetchall()

    def row(self, query: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.rows(query, *values)), None)

    def change(self, statement: str, *values: Any) -> int:
        """Returns the number of rows changed."""
        with self._lock, self._explained():
            return self._connection.execute(statement, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """The block's changes reach the disk all together or not at all. Nested blocks are one."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _inspect(self) -> int:
        """The schema version of the file as it stands, found without writing to it."""
        try:
            with self.path.open("rb") as file:
                start = file.read(len(_SQLITE_MARK))
        except FileNotFoundError:
            return 0
        except OSError as error:
            raise StorageError(f"Cannot read {self.path} ({error.strerror}).") from error
        if start not in (b"", _SQLITE_MARK):
            raise self._damaged("it is not a database")
        with closing(sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA_VERSION:
                raise StorageError(
                    f"{self.path} comes from a newer release of Pipsight (format {version}; this one reads up"
                    f" to {SCHEMA_VERSION}). It was left as it is: upgrade, or give --data another folder."
                )
            ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID and version > 0
            if not ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
                raise self._damaged("it is not a database of Pipsight's")
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._damaged("it fails SQLite's own check")
            return version

    def _damaged(self, cause: str) -> StorageError:
        return StorageError(
            f"{self.path} is damaged: {cause}. It was left as it is: restore a copy, move it away to start"
            " afresh, or use another folder with --data."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def _explain(self, error: sqlite3.Error) -> StorageError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return self._damaged(str(error))
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            state = "full" if code == sqlite3.SQLITE_FULL else "full or failing"
            return StorageError(
                f"The disk that holds {self.path} is {state}, so nothing new can be saved. What was saved is"
                " safe. Free some space and try again."
            )
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StorageError(f"Another program has locked {self.path}. Close it and try again.")
        return StorageError(f"Cannot use {self.path} ({error}). Check that you may write to its folder.")
