"""What the history pages show: lists of games, each player's figures, and the coach's reviews."""

from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from statistics import fmean
from typing import Any

from pipsight.scoring import GAMES, Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.coach import review_match
from pipsight.scoring.match.players import name_key
from pipsight.service.errors import NotFound, StorageError
from pipsight.service.game import Game
from pipsight.service.store.games import GameStore
from pipsight.service.store.players import PlayerStore, Result

_MOST_REVIEWS_AT_ONCE = 20


class History:
    def __init__(self, games: GameStore, players: PlayerStore, analyst: Analyst) -> None:
        self._games = games
        self._players = players
        self._analyst = analyst
        self._recent_review = lru_cache(maxsize=8)(self._review)

    def games(
        self,
        player: str | None = None,
        game: str | None = None,
        finished: bool | None = None,
        limit: int = 20,
        offset: int = 0,
    ) -> dict[str, Any]:
        found = self._games.summaries(
            name_key(player) if player else None, game or None, finished, limit + 1, offset
        )
        return {"games": found[:limit], "more": len(found) > limit}

    def every_game(self) -> list[dict[str, Any]]:
        """Oldest first."""
        return self._games.summaries(None, None, None, limit=-1, offset=0)[::-1]

    def players(self, limit: int = -1) -> list[dict[str, Any]]:
        return self._players.remembered(limit)

    def forget(self, name: str) -> None:
        if not self._players.forget(name):
            raise NotFound("No player of that name is remembered.")

    def statistics(self, name: str) -> dict[str, Any]:
        spelling = self._players.spelling(name)
        if spelling is None:
            raise NotFound("Nobody of that name has played a game.")
        unreviewed = [result for result in self._players.results(name) if result.review is None]
        for result in unreviewed[-_MOST_REVIEWS_AT_ONCE:]:
            # A deleted game or a full disk costs only this one figure.
            with suppress(NotFound, StorageError):
                self._note_mistakes(self._games.load(result.game_id))
        comparable: defaultdict[tuple[str, int, str], list[Result]] = defaultdict(list)
        for result in self._players.results(name):
            comparable[result.outcome["game"], result.outcome["series"], result.outcome["unit"]].append(
                result
            )
        kinds = [_figures(*kind, results) for kind, results in comparable.items()]
        return {"name": spelling, "games": sorted(kinds, key=lambda kind: -kind["games"])}

    def chances(self, game: Game) -> list[dict[str, Any]]:
        return list(self._analyst.chance_history(game.match, wait=True) or [])

    def review(self, game: Game) -> dict[str, Any]:
        return self._recent_review(game.match)

    def _review(self, match: Match) -> dict[str, Any]:
        return review_match(match, self._analyst).to_json()

    def _note_mistakes(self, game: Game) -> None:
        summary = review_match(game.match, self._analyst, graph=False).summary_json()
        costs = {player["name"]: player["mistakes"] for player in summary["players"] if player["choices"]}
        reviews = [{"mistakes": costs.get(name), "unit": summary["unit"]} for name in game.match.names]
        self._players.note_reviews(game.id, game.version, reviews)


def _figures(game: str, series: int, unit: str, results: list[Result]) -> dict[str, Any]:
    kind, totals = GAMES[game], [result.outcome["total"] for result in results]
    return {
        "game": game,
        "title": kind.title if series == 1 else f"{kind.title}, series of {series}",
        "unit": unit,
        "games": len(results),
        "wins": sum(result.outcome["won"] for result in results),
        "best": min(totals) if kind.lowest_wins else max(totals),
        "average": round(fmean(totals), 2),
        "results": [_result_json(result) for result in results],
    }


def _result_json(result: Result) -> dict[str, Any]:
    review = result.review or {}
    return {
        "id": result.game_id,
        "updated": result.updated,
        "total": result.outcome["total"],
        "won": result.outcome["won"],
        "mistakes": review.get("mistakes"),
        "mistakes_unit": review.get("unit"),
    }
