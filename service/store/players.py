"""Who sat in each game and how they did, and the names that set-up remembers."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pipsight.scoring import Match, Player
from pipsight.scoring.match.players import name_key
from pipsight.service.game import from_microseconds, time_text, to_microseconds
from pipsight.service.store.database import Database


@dataclass(frozen=True)
class Seat:
    player: Player
    result: dict[str, Any] | None
    """None unless the player saw the game to its end."""


@dataclass(frozen=True)
class Result:
    game_id: str
    version: int
    seat: int
    updated: str
    outcome: dict[str, Any]
    review: dict[str, Any] | None


def seats_of(match: Match) -> tuple[Seat, ...]:
    state = match.state
    completed = state.finished and not state.ended_early
    return tuple(
        Seat(player, _result(match, seat) if completed and state.present[seat] else None)
        for seat, player in enumerate(match.players)
    )


def _result(match: Match, seat: int) -> dict[str, Any]:
    state = match.state
    return {
        "game": state.name,
        "series": state.rules.get("games", 1),
        "unit": state.totals_unit,
        "total": state.totals[seat],
        "won": seat in state.winners,
    }


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def seat(self, game_id: str, seats: Sequence[Seat], played: datetime) -> None:
        """Replace a game's seats. A name that is now in no game, such as a mended typo, is forgotten."""
        before = self._database.rows("SELECT name_key FROM seats WHERE game_id = ?", game_id)
        self._database.change("DELETE FROM seats WHERE game_id = ?", game_id)
        for number, seat in enumerate(seats):
            name, result = seat.player.name, seat.result and json.dumps(seat.result)
            self._database.change(
                "INSERT INTO seats VALUES (?, ?, ?, ?, ?, NULL)",
                game_id,
                number,
                name_key(name),
                name,
                result,
            )
            if seat.player.computer is None:
                self.remember(name, seat.player.advice, played)
        for key in {row["name_key"] for row in before} - {name_key(seat.player.name) for seat in seats}:
            if not self._database.row("SELECT 1 FROM seats WHERE name_key = ? LIMIT 1", key):
                self._database.change("DELETE FROM players WHERE name_key = ?", key)

    def remember(self, name: str, advice: str, played: datetime) -> None:
        self._database.change(
            "INSERT INTO players VALUES (?, ?, ?, ?) ON CONFLICT (name_key) DO UPDATE"
            " SET name = excluded.name, advice = excluded.advice, last_played = excluded.last_played"
            " WHERE excluded.last_played >= last_played",
            name_key(name),
            name,
            advice,
            to_microseconds(played),
        )

    def forget(self, name: str) -> bool:
        return bool(self._database.change("DELETE FROM players WHERE name_key = ?", name_key(name)))

    def remembered(self, limit: int = -1) -> list[dict[str, Any]]:
        rows = self._database.rows(
            "SELECT name, advice, last_played FROM players ORDER BY last_played DESC LIMIT ?", limit
        )
        return [
            {"name": name, "advice": advice, "last_played": time_text(from_microseconds(played))}
            for name, advice, played in rows
        ]

    def spelling(self, name: str) -> str | None:
        """The name as it was last written, or None if it is in no game."""
        row = self._database.row(
            "SELECT name FROM seats JOIN games ON id = game_id WHERE name_key = ?"
            " ORDER BY updated DESC LIMIT 1",
            name_key(name),
        )
        return row["name"] if row else None

    def results(self, name: str) -> list[Result]:
        """Oldest first."""
        rows = self._database.rows(
            "SELECT id, version, seat, updated, result, review FROM seats JOIN games ON id = game_id"
            " WHERE name_key = ? AND result IS NOT NULL ORDER BY updated, games.rowid",
            name_key(name),
        )
        return [
            Result(
                game_id,
                version,
                seat,
                time_text(from_microseconds(updated)),
                json.loads(result),
                json.loads(review) if review else None,
            )
            for game_id, version, seat, updated, result, review in rows
        ]

    def note_reviews(self, game_id: str, version: int, reviews: Sequence[dict[str, Any]]) -> None:
        """By seat. They are dropped if the game has changed since `version`."""
        with self._database.transaction():
            if self._database.row("SELECT 1 FROM games WHERE id = ? AND version = ?", game_id, version):
                for seat, review in enumerate(reviews):
                    self._database.change(
                        "UPDATE seats SET review = ? WHERE game_id = ? AND seat = ?",
                        json.dumps(review),
                        game_id,
                        seat,
                    )
