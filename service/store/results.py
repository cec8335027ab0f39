"""How the games that count ended, read without a replay. Any stored value may be damaged."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from pipsight.scoring.games import EVERY_GAME
from pipsight.scoring.games.house_rules import RuleValue
from pipsight.scoring.match.players import name_key
from pipsight.service.game import from_microseconds
from pipsight.service.store.database import Database
from pipsight.service.store.merges import People
from pipsight.service.store.values import read_object

FIRST_MEMBER = 100
"""The members of teams have rows among the seats, numbered from here."""
_OUTCOME_TYPES = {"game": (str,), "series": (int,), "unit": (str,), "total": (int,), "won": (bool,)}
_MISTAKES_TYPES = {
    "mistakes": (int, float, type(None)),
    "unit": (str, type(None)),
    "luck": (int, float),
    "not_recorded": (int, float),
}


@dataclass(frozen=True)
class FinalScore:
    """How a game ended for one player."""

    game: str
    series: int
    unit: str
    total: int
    won: bool
    lowest_wins: bool
    averaged: bool
    """False if the total is no measure of the player: the game was cut short, or a team made it."""


@dataclass(frozen=True)
class Mistakes:
    """What a player's choices in one game cost, by the coach, and what else made the result."""

    mistakes: float | None
    """None if there was nothing to choose."""
    unit: str | None
    luck: float = 0.0
    not_recorded: float = 0.0


@dataclass(frozen=True)
class Side:
    """A player or a team that saw a game to its end. Merged spellings are already replaced."""

    name: str
    members: tuple[str, ...]
    computer: bool
    outcome: FinalScore | None
    """None if what is stored of it is damaged."""
    review: Mistakes | None

    @property
    def people(self) -> tuple[str, ...]:
        return self.members or (self.name,)

    @property
    def identity(self) -> frozenset[str]:
        """A team is its members, since the next Red team may be other people."""
        return frozenset(map(name_key, self.people))


@dataclass(frozen=True)
class PlayedGame:
    """A finished game, from one player's side."""

    game_id: str
    updated: datetime
    rules: dict[str, RuleValue]
    alone: bool
    outcome: FinalScore | None
    review: Mistakes | None
    opponents: Sequence[tuple[str, Side]]


@dataclass(frozen=True)
class FinishedGame:
    id: str
    updated: datetime
    rules: dict[str, RuleValue]
    alone: bool
    sides: Sequence[Side]

    def as_played_by(self, key: str) -> PlayedGame | None:
        """People meet people, and a team meets teams."""
        for side in self.sides:
            if key in side.identity or key == name_key(side.name):
                break
        else:
            return None
        outcome, review, is_team = side.outcome, side.review, key not in side.identity
        if side.members and not is_team:
            outcome = outcome and replace(outcome, averaged=False)
            review = review and replace(review, mistakes=None, unit=None)
        opponents = [
            (name, other)
            for other in self.sides
            if other is not side
            for name in ((other.name,) if is_team else other.people)
            if name_key(name) != key
        ]
        return PlayedGame(self.id, self.updated, self.rules, self.alone, outcome, review, opponents)


def read_games(database: Database, people: People, condition: str, value: object) -> list[FinishedGame]:
    """Oldest first."""
    rows = database.rows(
        "SELECT id, updated, setup, summary, seat, name_key, name, result, review FROM seats"
        f" JOIN counted_games ON id = game_id WHERE seat < {FIRST_MEMBER} AND {condition}"
        " ORDER BY place, number, seat",
        value,
    )
    games = (_game(list(seats), people) for _, seats in groupby(rows, itemgetter("id")))
    return [game for game in games if game.sides]


def _game(rows: Sequence[sqlite3.Row], people: People) -> FinishedGame:
    first = rows[0]
    setup = read_object(first["setup"], {"rules": (dict,), "players": (list,)})
    summary = read_object(first["summary"], {"members": (dict,)})
    players, teams = setup["players"] if setup else [], summary["members"] if summary else {}
    computers = {seat for seat, each in enumerate(players) if isinstance(each, dict) and each.get("computer")}

    def side(row: sqlite3.Row) -> Side:
        outcome = read_object(row["result"], _OUTCOME_TYPES)
        review = read_object(row["review"], _MISTAKES_TYPES)
        name, key = str(row["name"]), str(row["name_key"])
        return Side(
            people.person(name if name_key(name) == key else key),
            tuple(people.person(str(member)) for member in teams.get(row["name"], ())),
            row["seat"] in computers,
            _final_score(outcome) if setup and outcome and outcome["game"] in EVERY_GAME else None,
            Mistakes(**{key: review[key] for key in _MISTAKES_TYPES}) if review else None,
        )

    sides = [side(row) for row in rows if row["result"] is not None]
    rules = setup["rules"] if setup else {}
    return FinishedGame(first["id"], from_microseconds(first["updated"]), rules, len(rows) == 1, sides)


def _final_score(stored: dict[str, Any]) -> FinalScore:
    """Earlier releases stored only the keys of `_OUTCOME_TYPES`."""
    lowest_wins = bool(stored.get("lowest_wins", EVERY_GAME[stored["game"]].lowest_wins))
    return FinalScore(
        **{key: stored[key] for key in _OUTCOME_TYPES},
        lowest_wins=lowest_wins,
        averaged=bool(stored.get("averaged", True)),
    )
