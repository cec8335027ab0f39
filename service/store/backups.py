"""Dated copies of the database, made by SQLite's own backup, and going back to one."""

import logging
import shutil
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pipsight.service.errors import StorageError
from pipsight.service.files import make_folder, writing
from pipsight.service.host import Scheduler
from pipsight.service.settings import DATABASE_NAME
from pipsight.service.store.database import Database
from pipsight.service.store.inspection import beside

_NEWEST_KEPT, _DAYS_KEPT = 3, 7
_EVERY_SECONDS = 60 * 60
_TIME = "%Y-%m-%d-%H%M%S"
_LOGS = ("wal", "journal")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Contents:
    """Enough to tell whether anything was played, mended or deleted."""

    games: int
    moves: int
    last_played: int | None


class Backups:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "backups"
        self._live = data_dir / DATABASE_NAME

    def every_one(self) -> list[Path]:
        """Newest first, with what each restore replaced."""
        return sorted(self.folder.glob("*.sqlite3"), key=lambda path: path.stem[-17:], reverse=True)

    def make_before_opening(self) -> None:
        """This one is in the format that the last run left, so an upgrade can be taken back."""
        if self._live.is_file() and self._live.stat().st_size:
            with closing(Database(self._live, journal_mode=None)) as database:
                self.make(database)

    def make_regularly(self, database: Database, scheduler: Scheduler) -> None:
        def make() -> None:
            self.make(database)
            self.make_regularly(database, scheduler)

        scheduler.call_later(_EVERY_SECONDS, make)

    def make(self, database: Database, now: datetime | None = None) -> None:
        """Unless the newest one holds the same. A failure is only logged: the games still stand."""
        try:
            contents, dated = _contents(database), self.dated()
            if contents.games and not (dated and contents == contents_of(dated[0])):
                with writing(self.folder / f"games-{now or datetime.now():{_TIME}}.sqlite3") as draft:
                    database.copy_to(draft)
                self._thin_out()
        except (StorageError, OSError) as error:
            _log.warning("No backup was made. %s", error)

    def restore(self, source: Path) -> Path | None:
        """Put a backup in the database's place. Returns where that was kept, if there was one."""
        make_folder(self.folder)
        with writing(self._live) as draft, tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            # Opening a file may finish its log, and the backup is to stay as it is.
            copy = Path(scratch, source.name)
            _copy_with_logs(source, copy)
            try:
                with closing(Database(copy, journal_mode=None)) as database:
                    _contents(database)
                    database.copy_to(draft)
            except StorageError as error:
                raise StorageError(
                    "Nothing was restored: {source} is damaged, is not Pipsight's, or comes from a newer "
                    "release. A JSON export is imported on the History page.",
                    source=str(source),
                ) from error
            replaced = self._keep_the_live_one()
            for suffix in (*_LOGS, "shm"):
                beside(self._live, suffix).unlink(missing_ok=True)
        return replaced

    def _keep_the_live_one(self) -> Path | None:
        if not self._live.is_file():
            return None
        name, number = f"before-restore-{datetime.now():{_TIME}}.sqlite3", 1
        kept = self.folder / name
        while kept.exists():
            number += 1
            kept = self.folder / f"{number}-{name}"
        _copy_with_logs(self._live, kept)
        return kept

    def dated(self) -> list[Path]:
        return sorted(self.folder.glob("games-????-??-??-??????.sqlite3"), reverse=True)

    def _thin_out(self) -> None:
        dated = self.dated()
        last_of_each_day = {path.stem.rpartition("-")[0]: path for path in reversed(dated)}
        kept = {*dated[:_NEWEST_KEPT], *list(last_of_each_day.values())[-_DAYS_KEPT:]}
        for path in set(dated) - kept:
            path.unlink()


def contents_of(path: Path) -> Contents | None:
    """None if the file cannot be used."""
    with suppress(StorageError), closing(Database(path, journal_mode=None)) as database:
        return _contents(database)
    return None


def _contents(database: Database) -> Contents:
    return Contents(*database.rows("SELECT count(*), coalesce(sum(version), 0), max(updated) FROM games")[0])


def _copy_with_logs(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    for suffix in _LOGS:
        if beside(source, suffix).is_file():
            shutil.copyfile(beside(source, suffix), beside(target, suffix))
