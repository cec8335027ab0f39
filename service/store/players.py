"""Who sat in each game and how they did, and the names that set-up remembers."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import TypedDict

from pipsight.scoring import Match, Player
from pipsight.scoring.match.players import ADVICE_MODES, name_key
from pipsight.service.game import from_microseconds, time_text, to_microseconds
from pipsight.service.store.database import Database
from pipsight.service.store.merges import Merges
from pipsight.service.store.results import (
    FIRST_MEMBER,
    FinalScore,
    FinishedGame,
    Mistakes,
    PlayedGame,
    read_games,
)

_AMONG_KEYS = "name_key IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Seat:
    player: Player
    outcome: FinalScore | None
    """None unless the player saw the game to its end."""


class RememberedPlayer(TypedDict):
    name: str
    advice: str
    last_played: str


def seats_of(match: Match) -> tuple[Seat, ...]:
    state = match.state
    completed = state.finished and not state.ended_early
    return tuple(
        Seat(player, _outcome(match, seat) if completed and state.present[seat] else None)
        for seat, player in enumerate(match.players)
    )


def _outcome(match: Match, seat: int) -> FinalScore:
    state = match.state
    series = int(state.rules.get("games", 1))
    won = seat in state.winners
    return FinalScore(
        state.name, series, state.totals_unit, state.totals[seat], won, state.lowest_wins, not state.cut_short
    )


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.merges = Merges(database)

    def seat(self, game_id: str, seats: Sequence[Seat], played: datetime, place: int) -> None:
        """Replace a game's seats. A name that is now in no game, such as a mended typo, is forgotten."""
        rows: list[tuple[int, str, str, str | None, str | None]] = [
            (number, name_key(seat.player.name), seat.player.name, _outcome_text(seat.outcome), None)
            for number, seat in enumerate(seats)
        ]
        members = [(name, seat.outcome) for seat in seats for name in seat.player.members]
        rows += [
            (
                number,
                name_key(name),
                name,
                _outcome_text(outcome and replace(outcome, averaged=False)),
                None,
            )
            for number, (name, outcome) in enumerate(members, FIRST_MEMBER)
        ]
        before = self._database.rows(
            "SELECT seat, name_key, name, result, review FROM seats WHERE game_id = ? ORDER BY seat", game_id
        )
        people = [seat.player for seat in seats if not (seat.player.computer or seat.player.members)]
        advice = {name_key(each["name"]): each["advice"] for each in self.remembered()} if members else {}
        people += [Player(name, advice=advice.get(name_key(name), ADVICE_MODES[0])) for name, _ in members]
        self.remember(people, played, place)
        if [tuple(row) for row in before] == rows:
            return
        self._database.change("DELETE FROM seats WHERE game_id = ?", game_id)
        self._database.change_each(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", ((game_id, *row) for row in rows)
        )
        self._forget_unless_seated({row["name_key"] for row in before} - {row[1] for row in rows})

    def unseat(self, game_id: str) -> None:
        """Forget those who played in no other game than this one, which has gone to the bin."""
        rows = self._database.rows("SELECT name_key FROM seats WHERE game_id = ?", game_id)
        self._forget_unless_seated({row["name_key"] for row in rows})

    def _forget_unless_seated(self, keys: set[str]) -> None:
        seated = "SELECT 1 FROM seats JOIN live_games ON id = game_id WHERE name_key = ? LIMIT 1"
        for key in keys:
            if not self._database.row(seated, key):
                self._database.change("DELETE FROM players WHERE name_key = ?", key)

    def remember(self, players: Sequence[Player], played: datetime, place: int | None = None) -> None:
        """`place` is that of their game in the lists."""
        time = to_microseconds(played)
        if rows := [(name_key(each.name), each.name, each.advice, time, place or time) for each in players]:
            self._database.change(
                f"INSERT INTO players VALUES {', '.join(['(?, ?, ?, ?, ?)'] * len(rows))}"
                " ON CONFLICT (name_key) DO UPDATE SET name = excluded.name, advice = excluded.advice,"
                " last_played = excluded.last_played, place = excluded.place WHERE excluded.place >= place",
                *(value for row in rows for value in row),
            )

    def forget(self, name: str) -> bool:
        keys = self.merges.people().keys(name)
        return bool(self._database.change(f"DELETE FROM players WHERE {_AMONG_KEYS}", keys))

    def remembered(self, limit: int = -1) -> list[RememberedPlayer]:
        """Each person once, however they were spelt."""
        people, rows = (
            self.merges.people(),
            "SELECT name, advice, last_played FROM players ORDER BY place DESC",
        )
        found: dict[str, RememberedPlayer] = {}
        for spelling, advice, played in self._database.rows(rows):
            if len(found) == limit:
                break
            name = people.person(str(spelling))
            player: RememberedPlayer = {
                "name": name,
                "advice": advice if advice in ADVICE_MODES else ADVICE_MODES[0],
                "last_played": time_text(from_microseconds(played)),
            }
            found.setdefault(name_key(name), player)
        return list(found.values())

    def spelling(self, name: str) -> str | None:
        """The person's name as it was last written, or None if they are in no game."""
        people = self.merges.people()
        row = self._database.row(
            f"SELECT name FROM seats JOIN live_games ON id = game_id WHERE {_AMONG_KEYS}"
            " ORDER BY place DESC LIMIT 1",
            people.keys(name),
        )
        return people.person(str(row["name"])) if row else None

    def results(self, name: str) -> list[PlayedGame]:
        """Oldest first."""
        people = self.merges.people()
        theirs = f"id IN (SELECT game_id FROM seats WHERE {_AMONG_KEYS})"
        games = read_games(self._database, people, theirs, people.keys(name))
        key = name_key(people.person(name))
        return [played for game in games if (played := game.as_played_by(key))]

    def finished(self, game: str | None = None) -> list[FinishedGame]:
        """Of one kind or of all, oldest first."""
        return read_games(self._database, self.merges.people(), "game = coalesce(?, game)", game)

    def note_reviews(self, game_id: str, version: int, reviews: Sequence[Mistakes]) -> None:
        """By seat. They are dropped if the game has changed since `version`."""
        with self._database.transaction():
            if self._database.row("SELECT 1 FROM games WHERE id = ? AND version = ?", game_id, version):
                self._database.change_each(
                    "UPDATE seats SET review = ? WHERE game_id = ? AND seat = ?",
                    ((json.dumps(asdict(review)), game_id, seat) for seat, review in enumerate(reviews)),
                )


def _outcome_text(outcome: FinalScore | None) -> str | None:
    return json.dumps(asdict(outcome)) if outcome else None
