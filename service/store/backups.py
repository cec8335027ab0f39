"""Dated copies of the database, made by SQLite's own backup, and going back to one."""

import logging
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path

from pipsight.scoring.drafts import draft_in
from pipsight.service.errors import StorageError
from pipsight.service.files import make_folder, write_whole, writing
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
    selection: float
    """Changes with which games are in the bin, and which versions count."""


class Backups:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "backups"
        self._live = data_dir / DATABASE_NAME
        self._order = self.folder / "order.txt"

    def every_one(self) -> list[Path]:
        """Newest first, with what each restore replaced."""
        return self._newest_first("*.sqlite3")

    def make_before_opening(self) -> None:
        """This one is in the format that the last run left, so an upgrade can be taken back."""
        for draft in self.folder.glob(".????????.part*"):  # As earlier releases named them.
            with suppress(OSError):
                draft.unlink()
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
                with writing(self._listed(f"games-{now or datetime.now():{_TIME}}.sqlite3")) as draft:
                    database.copy_to(draft)
                self._thin_out()
        except (StorageError, OSError) as error:
            _log.warning("No backup was made. %s", error)

    def restore(self, source: Path) -> Path | None:
        """Put a backup in the database's place. Returns where that was kept, if there was one."""
        make_folder(self.folder)
        with writing(self._live) as draft, draft_in(self.folder) as copy:
            # Opening a file may finish its log, and the backup is to stay as it is.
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
        _copy_with_logs(self._live, self._listed(kept.name))
        return kept

    def dated(self) -> list[Path]:
        return self._newest_first("games-????-??-??-??????.sqlite3")

    def _newest_first(self, pattern: str) -> list[Path]:
        """By the order in which they were made, since a name's date is only what the clock said."""
        places = {name: place for place, name in enumerate(self._names_in_order())}
        now = f"{datetime.now():{_TIME}}"

        def age(path: Path) -> tuple[int, bool, str]:
            # Those of earlier releases are not listed, and one that is dated after now had the wrong clock.
            return places.get(path.name, -1), path.stem[-17:] <= now, path.stem[-17:]

        return sorted(self.folder.glob(pattern), key=age, reverse=True)

    def _names_in_order(self) -> list[str]:
        with suppress(OSError):
            return self._order.read_text(errors="replace").splitlines()
        return []

    def _listed(self, name: str) -> Path:
        """The path for a backup that is about to be made. Those that are not listed yet keep their order."""
        names = [*(path.name for path in reversed(self.every_one()) if path.name != name), name]
        write_whole(self._order, "\n".join(names).encode(errors="replace"))
        return self.folder / name

    def _thin_out(self) -> None:
        dated = self.dated()
        days = groupby(dated, key=lambda path: path.stem.rpartition("-")[0])
        kept = {*dated[:_NEWEST_KEPT], *(next(paths) for _, paths in islice(days, _DAYS_KEPT))}
        for path in set(dated) - kept:
            path.unlink()


def contents_of(path: Path) -> Contents | None:
    """None if the file cannot be used."""
    with suppress(StorageError), closing(Database(path, journal_mode=None)) as database:
        return _contents(database)
    return None


def _contents(database: Database) -> Contents:
    has_a_bin = database.row("SELECT 1 FROM sqlite_master WHERE name = 'live_games'")
    selection = "total(number * (1 + standing)) FROM live_games" if has_a_bin else "total(rowid) FROM games"
    return Contents(
        *database.rows(f"SELECT count(*), coalesce(sum(version), 0), max(updated), {selection}")[0]
    )


def _copy_with_logs(source: Path, target: Path) -> None:
    for original, copy in ((source, target), *((beside(source, log), beside(target, log)) for log in _LOGS)):
        if original.is_file():
            with writing(copy) as draft:
                shutil.copyfile(original, draft)
