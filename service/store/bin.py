"""Deleted games, which stay whole for some days and can be brought back."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from pipsight.service import limits
from pipsight.service.errors import StorageError
from pipsight.service.game import from_microseconds, to_microseconds
from pipsight.service.store.database import Database
from pipsight.service.store.players import PlayerStore

_UNDATED = "deleted < updated + 0"
"""The clock was behind at the deletion, so the game's days in the bin have not begun."""
STILL_IN_THE_BIN = f"(deleted > ? OR {_UNDATED})"


class Bin:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database = database
        self._players = players

    def put(self, game_id: str) -> None:
        statement = "UPDATE games SET deleted = ?, request_id = NULL WHERE id = ?"
        with self._database.transaction():
            self._database.change(statement, to_microseconds(datetime.now(UTC)), game_id)
            self._players.unseat(game_id)

    def take_out(self, game_id: str) -> None:
        self._database.change("UPDATE games SET deleted = NULL WHERE id = ?", game_id)

    def erase(self, game_id: str) -> None:
        self._database.change("DELETE FROM games WHERE id = ? AND deleted IS NOT NULL", game_id)

    def holds(self, game_id: str) -> bool:
        query = f"SELECT 1 FROM games WHERE id = ? AND {STILL_IN_THE_BIN}"
        return bool(self._database.row(query, game_id, expiry()))

    def erase_the_expired(self) -> None:
        """Only once a game was played after their time, so a start with the clock ahead erases nothing."""
        now, datable = to_microseconds(datetime.now(UTC)), f"{_UNDATED} AND updated + 0 <= ?"
        with suppress(StorageError):
            if self._database.row(f"SELECT 1 FROM games WHERE {datable}", now):
                self._database.change(f"UPDATE games SET deleted = ? WHERE {datable}", now, now)
        last = self._database.row("SELECT updated FROM games ORDER BY place DESC LIMIT 1")
        limit = min(expiry(), expiry(from_microseconds(last["updated"] if last else 0)))
        for expired in (f"games WHERE deleted < ? AND NOT {_UNDATED}", "imported WHERE made < ?"):
            with suppress(StorageError):
                if self._database.row(f"SELECT 1 FROM {expired}", limit):
                    self._database.change(f"DELETE FROM {expired}", limit)


def expiry(now: datetime | None = None) -> int:
    """What was deleted or imported before this time can no longer be taken back."""
    return to_microseconds((now or datetime.now(UTC)) - timedelta(days=limits.DAYS_IN_THE_BIN))
