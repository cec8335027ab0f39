"""Each game's set-up and log, which are the record, and the copies of its outcome that lists read."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from pipsight.scoring import Match
from pipsight.scoring.games import EVERY_GAME
from pipsight.service.errors import DamagedGame, NotFound, StorageError
from pipsight.service.game import (
    LATEST_TIME,
    PART_MARK,
    Game,
    Summary,
    from_microseconds,
    to_microseconds,
)
from pipsight.service.store.database import Database
from pipsight.service.store.players import PlayerStore
from pipsight.service.store.rows import GameRecord, GameRow, LoggedEntry, read_summary

_ROW = "SELECT id, game, setup, started, updated, rematch, version FROM games"
_STANDALONE = f"game NOT IN ({', '.join(repr(name) for name, game in EVERY_GAME.items() if game.is_part)})"
_LAST_PLAYED_FIRST = "ORDER BY updated DESC, rowid DESC"


class GameStore:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database = database
        self._players = players
        self._damaged: set[str] = set()

    def row(self, game_id: str) -> GameRow:
        if row := self.find(game_id):
            return row
        raise _no_such_game()

    def find(self, game_id: str) -> GameRow | None:
        row = self._database.row(f"{_ROW} WHERE id = ?", game_id)
        return _game_row(row) if row else None

    def every_id(self) -> list[str]:
        """Oldest first, with the parts of games."""
        return [row["id"] for row in self._database.rows("SELECT id FROM games ORDER BY updated, rowid")]

    def log(self, game_id: str) -> list[LoggedEntry]:
        rows = self._database.rows(
            "SELECT move, seat, source FROM entries WHERE game_id = ? ORDER BY version", game_id
        )
        return [(move, seat, source) for move, seat, source in rows]

    def read(self, game_id: str) -> tuple[GameRow, list[LoggedEntry]]:
        with self._database.reading():
            return self.row(game_id), self.log(game_id)

    def load(self, game_id: str) -> Game:
        return self.replay(*self.read(game_id))

    def replay(self, row: GameRow, log: Sequence[LoggedEntry]) -> Game:
        """Needs no lock. A game that is found damaged is marked so in lists from then on."""
        try:
            return row.replay(log)
        except DamagedGame:
            self._damaged.add(row.id)
            raise

    def add(self, record: GameRecord, request_id: str | None = None) -> None:
        with self._database.transaction():
            self._database.change(
                "INSERT INTO games VALUES (?, ?, ?, ?, 0, NULL, 0, ?, 0, 0, '')",
                record.id,
                request_id,
                json.dumps(record.setup.to_json()),
                to_microseconds(record.started),
                record.setup.game,
            )
            self.extend(record, since=0)

    def extend(self, record: GameRecord, since: int) -> None:
        """Write the entries after version `since`."""
        unlisted = record.version - len(record.entries)
        with self._database.transaction():
            self._database.change_each(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
                (
                    (record.id, version, entry.move, entry.seat, entry.source.value)
                    for version, entry in enumerate(record.entries[since - unlisted :], since + 1)
                ),
            )
            self._database.change(
                "UPDATE games SET updated = ?, version = ?, finished = ?, computer_to_move = ?, summary = ?"
                " WHERE id = ?",
                to_microseconds(record.updated),
                record.version,
                record.summary["finished"],
                record.computer_to_move,
                json.dumps(record.summary),
                record.id,
            )
            self._players.seat(record.id, record.seats, record.updated)

    def delete(self, game_id: str) -> None:
        with self._database.transaction():
            self._players.seat(game_id, (), self.now())
            if not self._database.change("DELETE FROM games WHERE id = ?", game_id):
                raise _no_such_game()
        self._damaged.discard(game_id)

    def link_rematch(self, game_id: str, rematch_id: str) -> None:
        self._database.change("UPDATE games SET rematch = ? WHERE id = ?", rematch_id, game_id)

    def created_by(self, request_id: str | None) -> str | None:
        row = self._database.row("SELECT id FROM games WHERE request_id = ?", request_id)
        return row["id"] if row else None

    def note_answer(self, game: Game, request_id: str) -> None:
        values = game.id, request_id, game.version, to_microseconds(game.updated)
        self._database.change("INSERT INTO requests VALUES (?, ?, ?, ?)", *values)

    def earlier_answer(self, game_id: str, request_id: str) -> tuple[int, datetime] | None:
        """The version and the time with which this request was answered."""
        row = self._database.row(
            "SELECT version, answered FROM requests WHERE game_id = ? AND id = ?", game_id, request_id
        )
        return (row["version"], from_microseconds(row["answered"])) if row else None

    def now(self) -> datetime:
        """Later than every stored time, so that games stay in order on a computer that has lost its clock."""
        latest = self._database.rows("SELECT max(updated) FROM games WHERE updated < ?", LATEST_TIME)[0][0]
        return max(datetime.now(UTC), from_microseconds((latest or 0) + 1))

    def latest_id(self) -> str | None:
        row = self._database.row(
            f"SELECT id FROM games WHERE updated < ? AND {_STANDALONE} {_LAST_PLAYED_FIRST} LIMIT 1",
            LATEST_TIME,
        )
        return row["id"] if row else None

    def parts(self, game_id: str) -> list[str]:
        """Last played first."""
        rows = self._database.rows(
            f"SELECT id FROM games WHERE id > ? AND id < ? AND NOT {_STANDALONE} {_LAST_PLAYED_FIRST}",
            game_id + PART_MARK,
            game_id + chr(ord(PART_MARK) + 1),
        )
        return [row["id"] for row in rows]

    def waiting_for_computer(self) -> list[str]:
        return [row["id"] for row in self._database.rows("SELECT id FROM games WHERE computer_to_move")]

    def summaries(
        self, name_key: str | None, game: str | None, finished: bool | None, limit: int, offset: int
    ) -> list[Summary]:
        """Last played first. A filter that is None lets every game through."""
        filters = {
            "id IN (SELECT game_id FROM seats WHERE name_key = ?)": name_key,
            "game = ?": game,
            "finished = ?": finished,
        }
        given = {condition: value for condition, value in filters.items() if value is not None}
        query = (
            f"SELECT id, summary FROM games WHERE {' AND '.join([_STANDALONE, *given])} {_LAST_PLAYED_FIRST}"
        )
        summaries = []
        for game_id, text in self._database.rows(f"{query} LIMIT ? OFFSET ?", *given.values(), limit, offset):
            with suppress(NotFound):
                summary = read_summary(text, game_id) or self._summarise_again(game_id)
                if game_id in self._damaged:
                    summary["damaged"] = True
                summaries.append(summary)
        return summaries

    def mend(self, game: Game) -> None:
        """Write again all that follows from a game's log, unless it has changed since it was loaded."""
        with suppress(StorageError), self._database.transaction():
            if (row := self.find(game.id)) and row.version == game.version:
                self.extend(GameRecord.of(game, game.version), since=game.version)

    def _summarise_again(self, game_id: str) -> Summary:
        try:
            game = self.load(game_id)
        except DamagedGame:
            return self.row(game_id).bare_summary()
        self.mend(game)
        return game.summary()


def stored_match(path: Path, game_id: str | None = None) -> Match:
    """One game from a database file, by default the one that was played last. The file is only read."""
    with closing(Database(path, journal_mode=None)) as database:
        store = GameStore(database, PlayerStore(database))
        return store.load(game_id or store.latest_id() or "").match


def _game_row(row: sqlite3.Row) -> GameRow:
    times = from_microseconds(row["started"]), from_microseconds(row["updated"])
    return GameRow(row["id"], str(row["game"]), str(row["setup"]), *times, row["rematch"], row["version"])


def _no_such_game() -> NotFound:
    return NotFound("There is no such game. It may have been deleted.")
