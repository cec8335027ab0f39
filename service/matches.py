"""The matches that were replayed lately, so that a move costs no replay."""

import threading
from weakref import WeakValueDictionary

from pipsight.scoring import Match
from pipsight.scoring.memo import Memo
from pipsight.service.game import Game
from pipsight.service.store.database import Database
from pipsight.service.store.games import GameStore

_MATCHES_IN_MEMORY = 64


class _Replay:
    """Those who ask for one version of a game at the same time share the work, and hold up nobody else."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.match: Match | None = None


class Matches:
    """Everything here but a replay happens under the database's lock, so it agrees with what is stored."""

    def __init__(self, database: Database, store: GameStore) -> None:
        self._database = database
        self._store = store
        self._held: Memo[Match] = Memo(_MATCHES_IN_MEMORY)
        self._replays: WeakValueDictionary[tuple[str, int], _Replay] = WeakValueDictionary()

    def get(self, game_id: str) -> Game:
        with self._database.reading():
            row, held = self._store.row(game_id), self._held.get(game_id)
            if held is not None and held.version == row.version:
                return row.with_match(held)
            log = self._store.log(game_id)
            replay = self._replays.setdefault((game_id, row.version), _Replay())
        with replay.lock:
            if replay.match is None:
                replay.match = self._store.replay(row, log).match
        game = row.with_match(replay.match)
        with self._database.reading():
            if self._store.find(game_id) == row:
                self.hold(game)
        return game

    def hold(self, game: Game) -> None:
        with self._database.reading():
            self._held.keep(game.id, game.match)

    def drop(self, game_id: str) -> None:
        with self._database.reading():
            self._held.drop(game_id)
