"""A match as the server keeps it: with an id, its times, and the game that follows it."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from pipsight.scoring import Match

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Game:
    id: str
    match: Match
    started: datetime
    updated: datetime
    rematch: str | None = None

    @property
    def version(self) -> int:
        return self.match.version

    @property
    def computer_to_move(self) -> bool:
        mover = self.match.mover
        return mover is not None and mover.computer is not None

    def summary(self) -> dict[str, Any]:
        match = self.match
        return {
            "id": self.id,
            "game": match.setup.game,
            "title": match.state.title,
            "players": list(match.names),
            "totals": list(match.state.totals),
            "unit": match.state.totals_unit,
            "winners": match.winners,
            "turn": match.mover.name if match.mover else None,
            "finished": match.finished,
            "ended_early": match.state.ended_early,
            "started": time_text(self.started),
            "updated": time_text(self.updated),
        }


def new_game_id() -> str:
    return secrets.token_hex(6)


def time_text(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def to_microseconds(time: datetime) -> int:
    return (time - _EPOCH) // timedelta(microseconds=1)


def from_microseconds(count: int) -> datetime:
    return _EPOCH + timedelta(microseconds=count)
