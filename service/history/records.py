"""The records of the house, by game and goal. The first to reach one keeps it, and computers set none."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from pipsight.scoring.games.house_rules import RuleValue
from pipsight.scoring.phrases import Listed, Phrase, phrase, tr
from pipsight.service.game import time_text
from pipsight.service.history.pairs import standing
from pipsight.service.history.statistics import Goal, goal_of, title_of
from pipsight.service.store.results import FinishedGame, Side


class _Wording(NamedTuple):
    label: str
    news: str


_KINDS = {
    "best": _Wording(tr("Best score"), tr("A new record: {who} scored {value}.")),
    "streak": _Wording(tr("Most wins in a row"), tr("A new record: {who} won {value} in a row.")),
    "margin": _Wording(tr("Widest win"), tr("A new record: {who} won by {value}.")),
}
"""The most notable first."""


class RecordJson(TypedDict):
    kind: str
    """`best`, `streak` or `margin`."""
    label: str
    name: str
    value: int
    id: str
    """The game's."""
    updated: str


class BookJson(TypedDict):
    """A computer that is seated at set-up sets none."""

    game: str
    title: str
    rules: dict[str, RuleValue]
    records: list[RecordJson]


class _Feat(NamedTuple):
    kind: str
    value: int
    merit: int
    """The greater is better, which a value is not where the lowest total wins."""
    side: Side
    game: FinishedGame

    @property
    def who(self) -> str:
        return phrase("{people}", people=Listed(self.side.people)).worded()


@dataclass
class Book:
    game: str
    series: int
    goal: Goal
    games: int = 0
    held: dict[str, _Feat] = field(default_factory=dict)
    runs: Counter[frozenset[str]] = field(default_factory=Counter)

    def enter(self, game: FinishedGame) -> list[Phrase]:
        """Returns the records that it broke, the most notable first."""
        self.games += 1
        earlier = dict(self.held)
        for feat in self._feats(game):
            if feat.kind not in self.held or feat.merit > self.held[feat.kind].merit:
                self.held[feat.kind] = feat
        broken = (
            self.held[kind] for kind in _KINDS if kind in earlier and self.held[kind] is not earlier[kind]
        )
        return [phrase(_KINDS[feat.kind].news, who=feat.who, value=feat.value) for feat in broken]

    def _feats(self, game: FinishedGame) -> Iterator[_Feat]:
        outcomes = [(side, side.outcome) for side in game.sides if side.outcome]
        for side, outcome in outcomes:
            if side.computer:
                continue
            merit = standing(outcome)[1]
            others = [standing(theirs)[1] for other, theirs in outcomes if other is not side]
            if outcome.averaged and not side.members:
                yield _Feat("best", outcome.total, merit, side, game)
            if others:
                run = self.runs[side.identity] = self.runs[side.identity] + 1 if outcome.won else 0
                if run > 1:
                    yield _Feat("streak", run, run, side, game)
                if outcome.averaged and (margin := merit - max(others)) > 0:
                    yield _Feat("margin", margin, margin, side, game)

    def to_json(self) -> BookJson:
        return {
            "game": self.game,
            "title": title_of(self.game, self.series).worded(),
            "rules": dict(self.goal),
            "records": [_record_json(self.held[kind]) for kind in _KINDS if kind in self.held],
        }


class Records:
    def __init__(self, games: Iterable[FinishedGame]) -> None:
        """From the oldest game on."""
        self._books: dict[tuple[object, ...], Book] = {}
        for game in games:
            self.enter(game)

    def enter(self, game: FinishedGame) -> list[Phrase]:
        outcome = next((side.outcome for side in game.sides if side.outcome), None)
        if outcome is None:
            return []
        book = Book(outcome.game, outcome.series, goal_of(game.rules))
        key = book.game, book.series, book.goal, outcome.unit, outcome.lowest_wins
        return self._books.setdefault(key, book).enter(game)

    def to_json(self) -> list[BookJson]:
        """The most played first."""
        books = sorted(self._books.values(), key=lambda book: -book.games)
        return [book.to_json() for book in books if book.held]


def _record_json(feat: _Feat) -> RecordJson:
    return {
        "kind": feat.kind,
        "label": _KINDS[feat.kind].label,
        "name": feat.who,
        "value": feat.value,
        "id": feat.game.id,
        "updated": time_text(feat.game.updated),
    }
