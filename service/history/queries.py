"""What the history pages show: lists of games, each player's figures, and the coach's reviews."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypedDict

from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.analysis import ChancePoint
from pipsight.scoring.match.players import name_key
from pipsight.service.errors import NotFound, StorageError
from pipsight.service.game import Game, Summary
from pipsight.service.history.reviews import Reviews
from pipsight.service.history.statistics import GameFigures, figures_by_game
from pipsight.service.host import Scheduler
from pipsight.service.store.games import GameStore
from pipsight.service.store.players import PlayerStore, RememberedPlayer

if TYPE_CHECKING:
    from pipsight.scoring.coach.shapes import ReviewJson

_MOST_REVIEWS_AT_ONCE = 20


class GameList(TypedDict):
    games: list[Summary]
    more: bool


class Statistics(TypedDict):
    name: str
    games: list[GameFigures]
    reviews_pending: int
    """One request reviews at most 20 games."""


class History:
    def __init__(
        self, games: GameStore, players: PlayerStore, analyst: Analyst, scheduler: Scheduler
    ) -> None:
        self._games = games
        self._players = players
        self._analyst = analyst
        self._reviews = Reviews(games, players, analyst, scheduler)

    def games(
        self,
        player: str | None = None,
        game: str | None = None,
        finished: bool | None = None,
        limit: int = 20,
        offset: int = 0,
        deleted: bool = False,
    ) -> GameList:
        found = self._games.summaries(
            name_key(player) if player else None, game or None, finished, limit + 1, offset, deleted
        )
        return {"games": found[:limit], "more": len(found) > limit}

    def versions(self, game_id: str) -> list[Summary]:
        """The one that counts is first."""
        found = self._games.versions.of(game_id)
        if not found:
            raise NotFound("There is no such game. It may have been deleted.")
        return list(map(self._games.summary, found))

    def every_game(self) -> Iterator[Summary]:
        """Oldest first."""
        return self._games.every_summary()

    def players(self, limit: int = -1) -> list[RememberedPlayer]:
        return self._players.remembered(limit)

    def forget(self, name: str) -> None:
        if not self._players.forget(name):
            raise NotFound("No player of that name is remembered.")

    def statistics(self, name: str, wait: bool = False) -> Statistics:
        """Without `wait`, the coach reviews the latest games in the background, and they count as pending."""
        spelling = self._players.spelling(name)
        if spelling is None:
            raise NotFound("Nobody of that name has played a game.")
        results = self._players.results(name)
        spoilt = [result.game_id for result in results if result.outcome is None]
        for game_id in spoilt:
            with suppress(NotFound, StorageError):
                self._games.mend(self._games.load(game_id))
        unreviewed = [
            result.game_id
            for result in reversed(results)
            if result.review is None and result.game_id not in self._reviews.failed
        ]
        latest = unreviewed[:_MOST_REVIEWS_AT_ONCE]
        if wait:
            for game_id in latest:
                self._reviews.note_mistakes(game_id)
        else:
            self._reviews.note_mistakes_later(latest)
        if spoilt or (wait and latest):
            results = self._players.results(name)
        pending = len(unreviewed) - (len(latest) if wait else 0)
        return {"name": spelling, "games": figures_by_game(results), "reviews_pending": pending}

    def chances(self, game: Game) -> list[ChancePoint]:
        return list(self._analyst.chance_history(game.match, wait=True) or [])

    def review(self, game: Game) -> "ReviewJson":
        """The coach's review, as its JSON."""
        return self._reviews.review(game)

    def review_progress(self, game: Game) -> float | None:
        """None if `review` would answer at once. Otherwise the share of it that the background has done."""
        return self._reviews.progress(game)
