"""Each game's set-up and log, which are the record, and the copies of its outcome that lists read."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self

from pipsight.scoring import BadRecord, Entry, Match, Setup, Source
from pipsight.service.errors import NotFound, StorageError
from pipsight.service.game import Game, from_microseconds, time_text, to_microseconds
from pipsight.service.store.database import Database
from pipsight.service.store.players import PlayerStore, Seat, seats_of


@dataclass(frozen=True)
class GameRecord:
    """All that is written of a game: far smaller than a replayed match, which holds every state."""

    id: str
    setup: Setup
    log: Sequence[Entry]
    started: datetime
    updated: datetime
    computer_to_move: bool
    summary: dict[str, Any]
    seats: tuple[Seat, ...]

    @classmethod
    def of(cls, game: Game) -> Self:
        match = game.match
        times = game.started, game.updated
        return cls(
            game.id, match.setup, match.log, *times, game.computer_to_move, game.summary(), seats_of(match)
        )


class GameStore:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database = database
        self._players = players

    def load(self, game_id: str, known: Match | None = None) -> Game:
        """`known` saves the replay, if it is still the latest."""
        row = self._database.row(
            "SELECT setup, started, updated, rematch, version FROM games WHERE id = ?", game_id
        )
        if row is None:
            raise NotFound("There is no such game. It may have been deleted.")
        if known is None or known.version != row["version"]:
            known = self._replay(game_id, row["setup"], row["version"])
        times = from_microseconds(row["started"]), from_microseconds(row["updated"])
        return Game(game_id, known, *times, row["rematch"])

    def log(self, game_id: str) -> list[Entry]:
        rows = self._database.rows(
            "SELECT move, seat, source FROM entries WHERE game_id = ? ORDER BY version", game_id
        )
        return [Entry(move, seat, Source(source)) for move, seat, source in rows]

    def setup(self, game_id: str) -> Any:
        """As JSON, or None if there is no such game."""
        row = self._database.row("SELECT setup FROM games WHERE id = ?", game_id)
        return row and json.loads(row["setup"])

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
        with self._database.transaction():
            for version, entry in enumerate(record.log[since:], since + 1):
                values = record.id, version, entry.move, entry.seat, entry.source.value
                self._database.change("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", *values)
            self._database.change(
                "UPDATE games SET updated = ?, version = ?, finished = ?, computer_to_move = ?, summary = ?"
                " WHERE id = ?",
                to_microseconds(record.updated),
                len(record.log),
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
                raise NotFound("There is no such game. It may have been deleted.")

    def link_rematch(self, game_id: str, rematch_id: str) -> None:
        self._database.change("UPDATE games SET rematch = ? WHERE id = ?", rematch_id, game_id)

    def created_by(self, request_id: str | None) -> str | None:
        row = self._database.row("SELECT id FROM games WHERE request_id = ?", request_id)
        return row["id"] if row else None

    def note_answer(self, game: Game, request_id: str) -> None:
        values = game.id, request_id, game.version, to_microseconds(game.updated)
        self._database.change("INSERT INTO requests VALUES (?, ?, ?, ?)", *values)

    def earlier_answer(self, game_id: str, request_id: str | None) -> tuple[int, datetime] | None:
        """The version and the time with which this request was answered."""
        row = self._database.row(
            "SELECT version, answered FROM requests WHERE game_id = ? AND id = ?", game_id, request_id
        )
        return (row["version"], from_microseconds(row["answered"])) if row else None

    def now(self) -> datetime:
        """Later than every stored time, so that games stay in order on a computer that has lost its clock."""
        latest = self._database.rows("SELECT max(updated) FROM games")[0][0] or 0
        return max(datetime.now(UTC), from_microseconds(latest + 1))

    def latest_id(self) -> str | None:
        row = self._database.row("SELECT id FROM games ORDER BY updated DESC, rowid DESC LIMIT 1")
        return row["id"] if row else None

    def waiting_for_computer(self) -> list[str]:
        rows = self._database.rows("SELECT id FROM games WHERE finished = 0 AND computer_to_move")
        return [row["id"] for row in rows]

    def summaries(
        self, name_key: str | None, game: str | None, finished: bool | None, limit: int, offset: int
    ) -> list[dict[str, Any]]:
        """Last played first. A filter that is None lets every game through."""
        filters = {
            "id IN (SELECT game_id FROM seats WHERE name_key = ?)": name_key,
            "game = ?": game,
            "finished = ?": finished,
        }
        given = {condition: value for condition, value in filters.items() if value is not None}
        query = (
            f"SELECT summary FROM games WHERE {' AND '.join(given) or 1} ORDER BY updated DESC, rowid DESC"
        )
        rows = self._database.rows(f"{query} LIMIT ? OFFSET ?", *given.values(), limit, offset)
        return [json.loads(row["summary"]) for row in rows]

    def outlines(self) -> list[dict[str, Any]]:
        """Every game without its log, oldest first."""
        rows = self._database.rows("SELECT id, started, updated, setup FROM games ORDER BY updated, rowid")
        return [
            {
                "id": row["id"],
                "started": time_text(from_microseconds(row["started"])),
                "updated": time_text(from_microseconds(row["updated"])),
                "setup": json.loads(row["setup"]),
            }
            for row in rows
        ]

    def _replay(self, game_id: str, setup: str, version: int) -> Match:
        try:
            log = self.log(game_id)
            if len(log) < version:
                raise BadRecord("Some of its moves are missing.")
            return Match.replay(Setup.from_json(json.loads(setup)), log[:version])
        except ValueError as error:
            raise StorageError(
                f"This game is damaged, or comes from a newer release. It was left as it is. {error}"
            ) from error
