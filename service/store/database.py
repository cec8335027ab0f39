"""The connection to the SQLite file: its transactions, its format, and its failures in plain words."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from pipsight.service.errors import StorageError
from pipsight.service.files import keep_private, make_folder
from pipsight.service.game import related_ids
from pipsight.service.store.inspection import beside, damaged, file_uri, inspect
from pipsight.service.store.schema import APPLICATION_ID, MIGRATIONS, SCHEMA_VERSION


class Database:
    """One connection, shared by all threads in turn."""

    def __init__(self, path: Path, journal_mode: str | None = "WAL") -> None:
        """With no `journal_mode` the file is only read, in whatever format it has."""
        self.path = path
        self._writes = journal_mode is not None
        self._lock = threading.RLock()
        self._after_commit: list[Callable[[], object]] = []
        make_folder(path.parent)
        with self._explained():
            version = inspect(path)
            self._connection = sqlite3.connect(
                file_uri(path.resolve(), "rwc"), uri=True, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            # One bad byte must spoil only the value that holds it, not every query that meets its row.
            self._connection.text_factory = partial(str, encoding="utf-8", errors="replace")
            try:
                if journal_mode:
                    keep_private(path, beside(path, "wal"), beside(path, "shm"))
                    self._prepare(version, journal_mode)
            except BaseException:
                self._connection.close()
                raise

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._lock, self._explained():
            return self._connection.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(query, *values)), None)

    def change(self, statement: str, *values: object) -> int:
        """Returns the number of rows changed."""
        with self.transaction():
            return self._connection.execute(statement, values).rowcount

    def change_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self.transaction():
            self._connection.executemany(statement, rows)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Nothing is written by another thread during the block."""
        with self._lock:
            yield

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """The block's changes reach the disk all together or not at all. Nested blocks are one."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                # This puts the header in the write-ahead log, by which `inspect` knows a foreign log.
                self._connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise
            finally:
                callbacks, self._after_commit = self._after_commit, []
        for callback in callbacks:
            callback()

    def after_commit(self, callback: Callable[[], object]) -> None:
        """Call back once this thread's transaction is stored and the lock is free, or now if it has none."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                self._after_commit.append(callback)
                return
        callback()

    def copy_to(self, path: Path) -> None:
        """Write a whole copy that needs no other file beside it."""
        with self._lock, self._explained(), closing(sqlite3.connect(path)) as copy:
            self._connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        with self._lock:
            if self._writes:
                # The header then says that no log belongs to the file. Another reader may prevent it.
                with suppress(sqlite3.Error):
                    self._connection.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE;")
            self._connection.close()

    def _prepare(self, version: int, journal_mode: str) -> None:
        self._connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        if version < SCHEMA_VERSION:
            self._connection.create_function(
                "version_ids", 1, lambda game_id: json.dumps(related_ids(game_id.decode(errors="replace")))
            )
            # With no write-ahead log, so that the file's own header always has the format in use.
            self._connection.executescript(
                f"PRAGMA journal_mode = DELETE; BEGIN IMMEDIATE; {''.join(MIGRATIONS[version:])}"
                f" PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
            )
        self._connection.executescript(f"PRAGMA journal_mode = {journal_mode};")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def _explain(self, error: sqlite3.Error) -> StorageError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return damaged(self.path, str(error))
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            template = (
                "The disk that holds {path} is full, so nothing new can be saved. What was saved is "
                "safe. Free some space and try again."
                if code == sqlite3.SQLITE_FULL
                else "The disk that holds {path} is full or failing, so nothing new can be saved. What was "
                "saved is safe. Free some space and try again."
            )
            return StorageError(template, path=str(self.path))
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StorageError(
                "Another program has locked {path}. Close it and try again.", path=str(self.path)
            )
        return StorageError(
            "Cannot use {path} ({cause}). Check that you may write to its folder.",
            path=str(self.path),
            cause=str(error),
        )
