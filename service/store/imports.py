"""What each import changed, so that it can be taken back for as long as the bin keeps a game."""

from dataclasses import dataclass
from datetime import UTC, datetime

from pipsight.service.game import from_microseconds, to_microseconds
from pipsight.service.store.bin import expiry
from pipsight.service.store.database import Database


@dataclass(frozen=True)
class Change:
    game_id: str
    version: int
    earlier: tuple[int, datetime, int] | None
    """The version, the time and the place in lists that it had. None if the import brought it."""


class ImportLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note_before(self, import_id: str, game_id: str, version: int) -> None:
        """Call this before the game is changed. A game in the bin counts as brought."""
        self._database.change(
            "INSERT INTO imported SELECT ?, games.id, ?, ?, live.version, live.updated, live.place"
            " FROM games LEFT JOIN live_games AS live USING (id) WHERE games.id = ?"
            " ON CONFLICT (game_id, import_id) DO UPDATE SET version = excluded.version",
            *(import_id, to_microseconds(datetime.now(UTC)), version, game_id),
        )

    def note_brought(self, import_id: str, game_id: str, version: int) -> None:
        values = import_id, game_id, to_microseconds(datetime.now(UTC)), version
        self._database.change("INSERT INTO imported VALUES (?, ?, ?, ?, NULL, NULL, NULL)", *values)

    def latest(self) -> tuple[str, datetime] | None:
        query = "SELECT import_id, made FROM imported WHERE made > ? ORDER BY rowid DESC LIMIT 1"
        row = self._database.row(query, expiry())
        return (row["import_id"], from_microseconds(row["made"])) if row else None

    def changes(self, import_id: str) -> list[Change]:
        """In the order in which they were made."""
        rows = self._database.rows(
            "SELECT game_id, version, earlier_version, earlier_updated, earlier_place FROM imported"
            " WHERE import_id = ? AND made > ? ORDER BY rowid",
            import_id,
            expiry(),
        )
        return [
            Change(game_id, version, None if earlier is None else (earlier, from_microseconds(time), place))
            for game_id, version, earlier, time, place in rows
        ]

    def has_a_throw_waiting(self, change: Change) -> bool:
        """One that is held or asked about, and was thrown in the game as the import left it."""
        query = (
            "SELECT 1 FROM pending WHERE game_id = ? AND json_valid(record)"
            " AND json_extract(record, '$.version') >= ?"
        )
        is_changed = change.earlier is None or change.earlier[0] != change.version
        return is_changed and bool(self._database.row(query, change.game_id, change.version))

    def forget(self, import_id: str) -> None:
        self._database.change("DELETE FROM imported WHERE import_id = ?", import_id)
