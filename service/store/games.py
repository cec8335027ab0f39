"""Each game's set-up and log, which are the record, and the copies of its outcome that lists read."""

import json
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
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
    time_text,
    to_microseconds,
)
from pipsight.service.store.bin import STILL_IN_THE_BIN, Bin, expiry
from pipsight.service.store.database import Database
from pipsight.service.store.imports import ImportLog
from pipsight.service.store.players import PlayerStore
from pipsight.service.store.rows import GameRecord, GameRow, LoggedEntry, read_summary
from pipsight.service.store.versions import Versions

_ROW = (
    "SELECT id, game, setup, started, updated, version,"
    " (SELECT id FROM live_games WHERE id = games.rematch) AS rematch FROM games"
)
_STANDALONE = f"game NOT IN ({', '.join(repr(name) for name, game in EVERY_GAME.items() if game.is_part)})"
_LAST_PLAYED_FIRST = "ORDER BY place DESC, number DESC"


class GameStore:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database = database
        self._players = players
        self._damaged: set[str] = set()
        self.bin = Bin(database, players)
        self.imports = ImportLog(database)
        self.versions = Versions(database)

    def row(self, game_id: str, binned: bool = False) -> GameRow:
        if row := self.find(game_id, binned):
            return row
        raise NotFound("There is no such game. It may have been deleted.")

    def find(self, game_id: str, binned: bool = False) -> GameRow | None:
        """With `binned`, a game in the bin is found too."""
        row = self._database.row(f"{_ROW} WHERE id = ? AND (deleted IS NULL OR ?)", game_id, binned)
        return _game_row(row) if row else None

    def every_id(self) -> list[str]:
        """Oldest first, with the parts of games. Versions that do not count come after all that do."""
        rows = self._database.rows(
            "SELECT id FROM live_games ORDER BY id NOT IN (SELECT id FROM counted_games), place, number"
        )
        return [row["id"] for row in rows]

    def every_whole_id(self) -> list[str]:
        """Without parts, and with the bin."""
        return [row["id"] for row in self._database.rows(f"SELECT id FROM games WHERE {_STANDALONE}")]

    def log(self, game_id: str) -> list[LoggedEntry]:
        rows = self._database.rows(
            "SELECT move, seat, source FROM entries WHERE game_id = ? ORDER BY version", game_id
        )
        return [(move, seat, source) for move, seat, source in rows]

    def read(self, game_id: str, binned: bool = False) -> tuple[GameRow, list[LoggedEntry]]:
        with self._database.reading():
            return self.row(game_id, binned), self.log(game_id)

    def load(self, game_id: str, binned: bool = False) -> Game:
        return self.replay(*self.read(game_id, binned))

    def replay(self, row: GameRow, log: Sequence[LoggedEntry]) -> Game:
        """Needs no lock. A game that is found damaged is marked so in lists from then on."""
        try:
            return row.replay(log)
        except DamagedGame:
            self._damaged.add(row.id)
            raise

    def add(self, record: GameRecord, request_id: str | None = None, place: int | None = None) -> None:
        """Without a `place` in the lists, it goes to their top."""
        with self._database.transaction():
            self._database.change("DELETE FROM games WHERE id = ? AND deleted IS NOT NULL", record.id)
            self._database.change(
                "INSERT INTO games (id, lineage, request_id, setup, started, game,"
                " updated, version, finished, computer_to_move, summary)"
                " VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0, 0, '')",
                record.id,
                record.id,
                request_id,
                json.dumps(record.setup.to_json()),
                to_microseconds(record.started),
                record.setup.game,
            )
            self.extend(record, 0, self.top_place() if place is None else place)

    def extend(self, record: GameRecord, since: int, place: int | None = None) -> None:
        """Write the entries after version `since`. Without a `place` in the lists, it keeps its own."""
        unlisted = record.version - len(record.entries)
        with self._database.transaction():
            self._database.change_each(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
                (
                    (record.id, version, entry.move, entry.seat, entry.source.value)
                    for version, entry in enumerate(record.entries[since - unlisted :], since + 1)
                ),
            )
            place = self.place(record.id) if place is None else place
            self._database.change(
                "UPDATE games SET updated = ?, place = ?, version = ?, finished = ?, computer_to_move = ?,"
                " summary = ? WHERE id = ?",
                to_microseconds(record.updated),
                place,
                record.version,
                record.summary["finished"],
                record.computer_to_move,
                json.dumps(record.summary),
                record.id,
            )
            self._players.seat(record.id, record.seats, record.updated, place)

    def cut_back(self, record: GameRecord, place: int) -> None:
        """Make a stored game what it was at an earlier version."""
        with self._database.transaction():
            for table in ("entries", "requests", "photos"):
                later = f"DELETE FROM {table} WHERE game_id = ? AND version > ?"
                self._database.change(later, record.id, record.version)
            self.extend(record, record.version, place)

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

    def place(self, game_id: str) -> int:
        return int(self._database.rows("SELECT place + 0 FROM games WHERE id = ?", game_id)[0][0])

    def top_place(self) -> int:
        """It is the time, unless a wrong clock has put another game later than that."""
        top = self._database.rows("SELECT max(place) FROM games WHERE place < ?", LATEST_TIME)[0][0]
        return max(to_microseconds(datetime.now(UTC)), int(top or 0) + 1)

    def place_for(self, played: datetime) -> int:
        """Of a game that was played elsewhere."""
        top = self._database.row(
            "SELECT place, updated FROM games WHERE place < ? ORDER BY place DESC LIMIT 1", LATEST_TIME
        )
        later = top is not None and played > from_microseconds(top["updated"])
        return max(to_microseconds(played), int(top["place"]) + 1 if top and later else 0)

    def latest_id(self) -> str | None:
        row = self._database.row(
            f"SELECT id FROM counted_games WHERE place < ? AND {_STANDALONE} {_LAST_PLAYED_FIRST} LIMIT 1",
            LATEST_TIME,
        )
        return row["id"] if row else None

    def parts(self, game_id: str, binned: bool = False) -> list[str]:
        """Last played first. With `binned`, those in the bin too."""
        rows = self._database.rows(
            f"SELECT id, rowid AS number FROM games WHERE id > ? AND id < ? AND NOT {_STANDALONE}"
            f" AND (deleted IS NULL OR ?) {_LAST_PLAYED_FIRST}",
            game_id + PART_MARK,
            game_id + chr(ord(PART_MARK) + 1),
            binned,
        )
        return [row["id"] for row in rows]

    def waiting_for_computer(self) -> list[str]:
        return [row["id"] for row in self._database.rows("SELECT id FROM live_games WHERE computer_to_move")]

    def summaries(
        self,
        name_key: str | None,
        game: str | None,
        finished: bool | None,
        limit: int,
        offset: int,
        deleted: bool = False,
    ) -> list[Summary]:
        """Last played first, or the bin, last deleted first. A filter that is None lets all through."""
        filters = {
            "id IN (SELECT game_id FROM seats WHERE name_key IN (SELECT value FROM json_each(?)))": (
                name_key and self._players.merges.people().keys(name_key)
            ),
            "game = ?": game,
            "finished = ?": finished,
            STILL_IN_THE_BIN: expiry() if deleted else None,
        }
        given = {condition: value for condition, value in filters.items() if value is not None}
        table, order = (
            ("games", "ORDER BY deleted DESC") if deleted else ("counted_games", _LAST_PLAYED_FIRST)
        )
        query = (
            f"SELECT id, summary, deleted FROM {table} WHERE {' AND '.join([_STANDALONE, *given])}"
            f" {order} LIMIT ? OFFSET ?"
        )
        summaries = []
        for row in self._database.rows(query, *given.values(), limit, offset):
            with suppress(NotFound):
                summary = self._summary(row["id"], row["summary"])
                if deleted:
                    summary["deleted"] = time_text(from_microseconds(row["deleted"]))
                elif others := self.versions.of(row["id"])[1:]:
                    summary["versions"] = list(map(self.summary, others))
                summaries.append(summary)
        return summaries

    def every_summary(self) -> Iterator[Summary]:
        """Oldest first, of the games that count now. Each is worked out only in its turn."""
        query = f"SELECT id, summary FROM counted_games WHERE {_STANDALONE} {_LAST_PLAYED_FIRST}"
        for row in reversed(self._database.rows(query)):
            with suppress(NotFound):
                yield self._summary(row["id"], row["summary"])

    def summary(self, game_id: str) -> Summary:
        row = self._database.row("SELECT summary FROM games WHERE id = ?", game_id)
        return self._summary(game_id, row["summary"] if row else "")

    def mend(self, game: Game) -> None:
        """Write again all that follows from a game's log, unless it has changed since it was loaded."""
        with suppress(StorageError), self._database.transaction():
            if (row := self.find(game.id)) and row.version == game.version:
                self.extend(GameRecord.of(game, game.version), since=game.version)

    def _summary(self, game_id: str, text: str) -> Summary:
        summary = read_summary(text, game_id) or self._summarise_again(game_id)
        if game_id in self._damaged:
            summary["damaged"] = True
        if kind := EVERY_GAME.get(summary["game"]):
            # The stored title is only English.
            summary["title"] = kind.title
        return summary

    def _summarise_again(self, game_id: str) -> Summary:
        try:
            game = self.load(game_id, binned=True)
        except DamagedGame:
            return self.row(game_id, binned=True).bare_summary()
        self.mend(game)
        return game.summary()


def stored_match(path: Path, game_id: str | None = None) -> Match:
    """One game from a database file, by default the one that was played last. The file is only read."""
    with tempfile.TemporaryDirectory() as scratch:
        # It may be in an older format, and only a copy is brought up to date.
        with closing(Database(path, journal_mode=None)) as database:
            database.copy_to(Path(scratch, path.name))
        with closing(Database(Path(scratch, path.name), "MEMORY")) as database:
            store = GameStore(database, PlayerStore(database))
            return store.load(game_id or store.latest_id() or "").match


def _game_row(row: sqlite3.Row) -> GameRow:
    times = from_microseconds(row["started"]), from_microseconds(row["updated"])
    return GameRow(row["id"], str(row["game"]), str(row["setup"]), *times, row["rematch"], row["version"])
