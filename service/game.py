"""A match as it is kept: with an id, its times, and the game that follows it."""

import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NotRequired, TypedDict

from pipsight.scoring import Entry, Match, Source
from pipsight.scoring.advice.analysis import Assessment
from pipsight.scoring.match.corrections import CORRECTION_VERBS
from pipsight.scoring.match.shapes import MatchJson

PART_MARK = "r"
"""The id of a part is that of its party, this letter, and more."""

_MOST_VERSIONS = 32
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TIDYING_VERBS = ("rename", "advice", "join", "leave", "return", "order", "end", *CORRECTION_VERBS)


class GameJson(MatchJson, Assessment):
    """A game with its advice. Only HTTP gives `id`, `started`, `updated` and the id of any `rematch`."""

    id: str
    started: str
    updated: str
    rematch: str | None


class Summary(TypedDict):
    """A game in a list."""

    id: str
    game: str
    title: str
    players: list[str]
    totals: list[int]
    unit: str
    winners: list[str]
    turn: str | None
    finished: bool
    ended_early: bool
    started: str
    updated: str
    cut_short: NotRequired[bool]
    members: NotRequired[dict[str, list[str]]]
    damaged: NotRequired[bool]
    deleted: NotRequired[str]
    versions: NotRequired[list["Summary"]]


@dataclass(frozen=True)
class Game:
    id: str
    match: Match
    started: datetime
    updated: datetime
    """When it was last played. Mending it does not count."""
    rematch: str | None = None

    @property
    def version(self) -> int:
        return self.match.version

    @property
    def standalone(self) -> bool:
        return not self.match.state.is_part

    @property
    def computer_to_move(self) -> bool:
        mover = self.match.mover
        return mover is not None and mover.computer is not None

    def moved_on_since(self, version: int, undoing: bool = False) -> bool:
        """Whether a move that was chosen at `version` could now mean something else.

        An undo takes back a person's last entry, so a rename changes its meaning and the computer's moves do
        not. What the computer logs in a part of a game is news from the other parts, unless it takes the
        seats back.
        """
        if not 0 <= version <= self.version:
            return True
        harmless = ("advice",) if undoing else ("advice", "rename")
        computer_counts = self.standalone and not undoing
        return any(
            _verb(entry) not in harmless
            and (computer_counts or entry.source is not Source.COMPUTER or entry.move == "withdraw")
            for entry in self.match.since(version)
        )

    def played_since(self, version: int) -> bool:
        """Whether anyone has played since, rather than mended, reseated or ended it, or undone that."""
        entries = enumerate(self.match.since(version), version + 1)
        acted_on = (_undone(self.match.at(at)) if _verb(entry) == "undo" else entry for at, entry in entries)
        return any(_verb(entry) not in _TIDYING_VERBS for entry in acted_on)

    def summary(self) -> Summary:
        match = self.match
        summary: Summary = {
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
        if match.state.cut_short:
            summary["cut_short"] = True
        if teams := {player.name: list(player.members) for player in match.players if player.members}:
            summary["members"] = teams
        return summary


def _verb(entry: Entry) -> str:
    """A logged move is in canonical form, with its verb first."""
    return entry.move.partition(" ")[0]


def _undone(match: Match) -> Entry:
    """The entry that the match's last one, an undo, took back."""
    undos = 0
    for entry in _newest_first(match):
        if _verb(entry) == "undo":
            undos += 1
        elif _verb(entry) != "advice" and entry.source is not Source.COMPUTER:
            undos -= 1
            if undos == 0:
                break
    return entry


def _newest_first(match: Match) -> Iterator[Entry]:
    """A few at a time, since the whole log of a long game costs more than a move."""
    while match.version:
        earlier = max(match.version - 16, 0)
        yield from reversed(match.since(earlier))
        match = match.at(earlier)


def new_game_id() -> str:
    return secrets.token_hex(6)


def version_ids(game_id: str) -> Iterator[str]:
    """A game's id, and without end those that its further versions take, which are the same everywhere."""
    while True:
        yield game_id
        game_id = hashlib.sha256(f"copy of {game_id}".encode()).hexdigest()[:12]


def related_ids(game_id: str) -> list[str]:
    """Two versions of a game have some of these in common."""
    return list(islice(version_ids(game_id), _MOST_VERSIONS))


def time_text(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def to_microseconds(time: datetime) -> int:
    return (time - _EPOCH) // timedelta(microseconds=1)


LATEST_TIME = to_microseconds(datetime(3000, 1, 1, tzinfo=UTC))


def from_microseconds(count: object) -> datetime:
    """A stored time. One that is damaged reads as 1970, and costs the game only its place in lists."""
    sound = count if isinstance(count, int) and 0 <= count <= LATEST_TIME else 0
    return _EPOCH + timedelta(microseconds=sound)
