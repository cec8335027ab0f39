"""The coach's work for the pages, done in the background wherever it could take long."""

import logging
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from pipsight.scoring.advice import Analyst
from pipsight.scoring.memo import Memo
from pipsight.service.errors import NotFound, StorageError
from pipsight.service.game import Game
from pipsight.service.host import Scheduler
from pipsight.service.store.games import GameStore
from pipsight.service.store.players import PlayerStore
from pipsight.service.store.results import Mistakes

if TYPE_CHECKING:
    from pipsight.scoring.coach import Review
    from pipsight.scoring.coach.shapes import ReviewJson

QUICK_MOVES = 400
"""A game of up to this many moves is reviewed while its page waits."""
_REVIEWS_IN_MEMORY = 8

Piece = TypeVar("Piece")

_log = logging.getLogger(__name__)


@dataclass
class _Work:
    share_done: float = 0.0
    begun: bool = False
    over: bool = False
    review: "ReviewJson | None" = None

    def track(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        for number, piece in enumerate(pieces):
            self.share_done = number / len(pieces)
            yield piece


class Reviews:
    def __init__(
        self, games: GameStore, players: PlayerStore, analyst: Analyst, scheduler: Scheduler
    ) -> None:
        self._games = games
        self._players = players
        self._analyst = analyst
        self._scheduler = scheduler
        self._lock = threading.Lock()
        self._recent: Memo[_Work] = Memo(_REVIEWS_IN_MEMORY)
        self._to_note: dict[str, None] = {}
        self.failed: set[str] = set()
        """The games whose mistakes could not be noted, and are not tried again."""

    def review(self, game: Game) -> "ReviewJson":
        """The whole review, as its JSON. It waits."""
        work = self._work(game)
        return work.review or self._do(work, game)

    def progress(self, game: Game) -> float | None:
        """None if `review` would answer at once. Otherwise the work is begun, and this much of it is done."""
        if game.version <= QUICK_MOVES:
            return None
        work = self._work(game)
        with self._lock:
            begun, work.begun = work.begun, True
        if not (begun or work.over):
            self._scheduler.submit(partial(self._do, work, game))
        return None if work.over else work.share_done

    def note_mistakes(self, game_id: str) -> None:
        """Store what each player's choices cost, and their luck, for their statistics."""
        try:
            game = self._games.load(game_id)
            summary = self._review(game, _Work(), graph=False).summary_json()
            unit = summary["unit"]
            judged = {
                each["name"]: Mistakes(
                    each["mistakes"] if each["choices"] else None, unit, each["luck"], each["not_recorded"]
                )
                for each in summary["players"]
            }
            reviews = [judged.get(name, Mistakes(None, unit)) for name in game.match.names]
            self._players.note_reviews(game.id, game.version, reviews)
        except Exception as error:
            # A deleted game, a full disk or a fault of the coach costs only this one figure.
            self.failed.add(game_id)
            if not isinstance(error, NotFound | StorageError):
                _log.exception("The coach could not review a game.")

    def note_mistakes_later(self, game_ids: Sequence[str]) -> None:
        with self._lock:
            idle = not self._to_note
            self._to_note.update(dict.fromkeys(game_ids))
        if idle and game_ids:
            self._scheduler.submit(self._note_next)

    def _note_next(self) -> None:
        """One game a job, so that a host with one thread answers its page in between."""
        with self._lock:
            game_id = next(iter(self._to_note))
        self.note_mistakes(game_id)
        with self._lock:
            del self._to_note[game_id]
            more = bool(self._to_note)
        if more:
            self._scheduler.submit(self._note_next)

    def _work(self, game: Game) -> _Work:
        return self._recent.make_once((game.id, game.version, game.updated), _Work)

    def _do(self, work: _Work, game: Game) -> "ReviewJson":
        try:
            work.review = self._review(game, work, graph=True).to_json()
            return work.review
        finally:
            work.over = True

    def _review(self, game: Game, work: _Work, graph: bool) -> "Review":
        # It imports NumPy, which the phone does not load at its start.
        from pipsight.scoring.coach import review_match

        return review_match(game.match, self._analyst, graph=graph, track=work.track)
