"""What the reader has learnt of the user's dice. It lasts from game to game, and holds no picture."""

import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import reduce

from pipsight.scoring.throws.observation import Observation, Role, faces
from pipsight.service.errors import StorageError
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.photos.record import took_a_move_back
from pipsight.service.store.database import Database
from pipsight.vision.memory import DiceMemory
from pipsight.vision.reading import Reading

_log = logging.getLogger(__name__)


class LearnedDice:
    def __init__(self, games: Games, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self.memory = DiceMemory()
        if row := database.row("SELECT memory FROM learned_dice"):
            with suppress(ValueError, TypeError):
                self.memory = DiceMemory.from_json(json.loads(row["memory"]))
        games.on_change(self._follow)

    def learn(self, game: Game, reading: Reading, seen: Observation) -> None:
        """From the picture whose throw was the game's last move."""
        # Among other players' dice, a doubtful one that was left out is more likely a die than not.
        wanted = game.match.last_step and game.match.last_step.before.wanted
        suspects = len(faces(seen.dice, Role.OUT)) - len(seen.left_out)
        if suspects and wanted and wanted.own_dice:
            return
        no_dice = {die.box for die in reading.dice} - {die.box for die in seen.in_view}
        key, values = f"{game.id}/{game.version}", faces(seen.in_view)
        self._change(lambda old: old.learn(key, reading, values, no_dice=no_dice))

    def forget(self) -> None:
        with self._lock:
            self._database.change("DELETE FROM learned_dice")
            self.memory = DiceMemory()

    def _follow(self, game: Game) -> None:
        if self.memory and took_a_move_back(game):
            standing = {f"{game.id}/{step.entry}" for step in game.match.steps}
            gone = {each.key for each in self.memory.lessons if each.key.startswith(f"{game.id}/")} - standing
            self._change(lambda old: reduce(DiceMemory.without, gone, old))

    def _change(self, change: Callable[[DiceMemory], DiceMemory]) -> None:
        with self._lock:
            old, self.memory = self.memory, change(self.memory)
            if self.memory == old:
                return
            try:
                text = json.dumps(self.memory.to_json())
                self._database.change("INSERT OR REPLACE INTO learned_dice VALUES (1, ?)", text)
            except StorageError as error:
                _log.error("What was learnt of the dice was not stored: %s", error)
