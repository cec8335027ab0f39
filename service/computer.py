"""Makes the computer players' moves, at a pace that people can follow."""

import threading
from collections.abc import Callable, Iterable
from functools import partial

from pipsight.scoring import Source
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import computer_move
from pipsight.service.errors import DamagedGame, NotFound, Stale, StorageError
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.host import Scheduler, Timer

_RETRY_PACES = 4


class ComputerPlayers:
    def __init__(
        self,
        games: Games,
        analyst: Analyst,
        scheduler: Scheduler,
        pace: float,
        waiting: Iterable[str],
        is_held_up: Callable[[str], bool],
    ) -> None:
        """`waiting` are the games in which it was the computer's turn when Pipsight last stopped."""
        self._games = games
        self._analyst = analyst
        self._scheduler = scheduler
        self._pace = pace
        self._is_held_up = is_held_up
        self._due: dict[str, Timer] = {}
        """Each game's latest. One that has run stays, since it might otherwise take out its successor."""
        self._lock = threading.Lock()
        self._closed = False
        games.on_change(self._notice)
        for game_id in waiting:
            self._schedule(game_id, pace)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for timer in self._due.values():
                timer.cancel()

    def _notice(self, game: Game) -> None:
        if game.computer_to_move:
            self._schedule(game.id, self._pace)

    def _schedule(self, game_id: str, seconds: float) -> None:
        with self._lock:
            if earlier := self._due.pop(game_id, None):
                earlier.cancel()
            if not self._closed:
                begin = partial(self._scheduler.submit, partial(self._move, game_id))
                self._due[game_id] = self._scheduler.call_later(seconds, begin)

    def _move(self, game_id: str) -> None:
        try:
            game = self._games.get(game_id)
            if game.computer_to_move and (self._is_held_up(game_id) or self._lacks_a_table(game)):
                self._schedule(game_id, self._pace)
            elif game.computer_to_move:
                move = computer_move(game.match, self._analyst)
                self._games.play(game_id, [move], game.version, Source.COMPUTER)
        except (NotFound, Stale, DamagedGame):
            pass  # If a person got in first, their change has scheduled whatever is now due.
        except StorageError:
            self._schedule(game_id, self._pace * _RETRY_PACES)

    def _lacks_a_table(self, game: Game) -> bool:
        """To choose now would build it in line, and stop a host that has one thread."""
        analysis = self._games.analysis(game)
        return analysis.pending and not analysis.advice.choices and bool(game.match.state.choices())
