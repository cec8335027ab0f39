"""Makes the computer players' moves, at a pace that people can follow."""

import logging
import threading
import time
from collections.abc import Iterable

from pipsight.scoring import Source
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import computer_move
from pipsight.service.errors import NotFound, Stale, StorageError
from pipsight.service.game import Game
from pipsight.service.games import Games

_RETRY_PACES = 4

_log = logging.getLogger(__name__)


class ComputerPlayers:
    def __init__(self, games: Games, analyst: Analyst, pace: float, waiting: Iterable[str]) -> None:
        """`waiting` are the games in which it was the computer's turn when the server last stopped."""
        self._games = games
        self._analyst = analyst
        self._pace = pace
        self._due = dict.fromkeys(waiting, time.monotonic() + pace)
        self._changed = threading.Condition()
        self._closed = False
        games.on_change(self._notice)
        threading.Thread(target=self._run, name="computer players", daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _notice(self, game: Game) -> None:
        if game.computer_to_move:
            self._schedule(game.id, self._pace)

    def _schedule(self, game_id: str, seconds: float) -> None:
        with self._changed:
            self._due[game_id] = time.monotonic() + seconds
            self._changed.notify()

    def _run(self) -> None:
        while game_id := self._next_due():
            try:
                self._move(game_id)
            except (NotFound, Stale):
                pass  # A person got in first, and their change has scheduled whatever is now due.
            except StorageError:
                self._schedule(game_id, self._pace * _RETRY_PACES)
            except Exception:
                _log.exception("The computer could not make its move.")

    def _next_due(self) -> str | None:
        with self._changed:
            while not self._closed:
                game_id = min(self._due, key=self._due.__getitem__, default=None)
                wait = None if game_id is None else self._due[game_id] - time.monotonic()
                if game_id is not None and wait is not None and wait <= 0:
                    del self._due[game_id]
                    return game_id
                self._changed.wait(wait)
            return None

    def _move(self, game_id: str) -> None:
        match = self._games.get(game_id).match
        if match.mover and match.mover.computer:
            move = computer_move(match, self._analyst)
            self._games.play(game_id, [move], match.version, Source.COMPUTER)
