"""What the store holds of a game, before and after it is replayed. Any stored value may be damaged."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self, cast

from pipsight.scoring import BadRecord, Entry, Match, Setup
from pipsight.scoring.games import EVERY_GAME
from pipsight.scoring.phrases import tr
from pipsight.service.errors import DamagedGame
from pipsight.service.game import Game, Summary, time_text
from pipsight.service.store.players import Seat, seats_of
from pipsight.service.store.values import read_object

LoggedEntry = tuple[object, object, object]
"""A move, its seat and its source, as they were stored."""

_SUMMARY_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("id", "game", "title", "unit", "started", "updated"), (str,)),
    **dict.fromkeys(("players", "totals", "winners"), (list,)),
    **dict.fromkeys(("finished", "ended_early"), (bool,)),
    "turn": (str, type(None)),
}


@dataclass(frozen=True)
class GameRecord:
    """All that is written of a game: far smaller than a replayed match, which holds every state."""

    id: str
    setup: Setup
    version: int
    entries: Sequence[Entry]
    """The end of the log: all of it, unless the store has the rest."""
    started: datetime
    updated: datetime
    computer_to_move: bool
    summary: Summary
    seats: tuple[Seat, ...]

    @classmethod
    def of(cls, game: Game, since: int = 0) -> Self:
        match, seats = game.match, seats_of(game.match) if game.standalone else ()
        times = game.started, game.updated
        return cls(
            game.id,
            match.setup,
            match.version,
            match.since(since),
            *times,
            game.computer_to_move,
            game.summary(),
            seats,
        )


@dataclass(frozen=True)
class GameRow:
    """A stored game without its log."""

    id: str
    game: str
    setup: str
    started: datetime
    updated: datetime
    rematch: str | None
    version: int

    def with_match(self, match: Match) -> Game:
        return Game(self.id, match, self.started, self.updated, self.rematch)

    def replay(self, log: Sequence[LoggedEntry]) -> Game:
        try:
            if len(log) != self.version:
                raise BadRecord("Some of its moves are missing.")
            return self.with_match(
                Match.replay(Setup.from_json(json.loads(self.setup)), map(read_entry, log))
            )
        except (ValueError, TypeError) as error:
            raise DamagedGame(error) from error

    def bare_summary(self) -> Summary:
        """What can be listed of a game that has neither a summary nor a log that replays."""
        kind = EVERY_GAME.get(self.game)
        return {
            "id": self.id,
            "game": self.game,
            "title": kind.title if kind else tr("A game"),
            "players": [],
            "totals": [],
            "unit": "points",
            "winners": [],
            "turn": None,
            "finished": True,
            "ended_early": True,
            "started": time_text(self.started),
            "updated": time_text(self.updated),
        }


def read_entry(logged: Sequence[object]) -> Entry:
    if len(logged) != 3:
        raise BadRecord('Each entry of a log is a move, a seat and a source, as in ["hold", 0, "tap"].')
    return Entry.from_json(dict(zip(("move", "seat", "source"), logged, strict=True)))


def read_summary(text: str, game_id: str) -> Summary | None:
    """None if it is damaged."""
    found = read_object(text, _SUMMARY_TYPES)
    # A summary is written in ASCII, so anything else in it is a damaged byte.
    if found is None or not text.isascii():
        return None
    summary = cast(Summary, found)
    try:
        datetime.fromisoformat(summary["started"]), datetime.fromisoformat(summary["updated"])
    except ValueError:
        return None
    sound = (
        summary["id"] == game_id
        and summary["game"] in EVERY_GAME
        and len(summary["players"]) == len(summary["totals"])
        and all(type(name) is str for name in summary["players"])
        and all(type(total) is int for total in summary["totals"])
        and all(name in summary["players"] for name in summary["winners"])
        and summary["turn"] in (None, *summary["players"])
    )
    return summary if sound else None
