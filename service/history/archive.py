"""The export of games, as JSON."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypedDict

from pipsight.scoring.match.players import name_key
from pipsight.service.errors import DamagedGame, NotFound
from pipsight.service.game import time_text
from pipsight.service.games import Games
from pipsight.service.history.import_file import FORMAT_NAME, FORMAT_VERSION
from pipsight.service.store.games import GameStore
from pipsight.service.store.merges import Merge
from pipsight.service.store.players import PlayerStore, RememberedPlayer
from pipsight.service.store.rows import GameRow, LoggedEntry

_log = logging.getLogger(__name__)


class ExportedGame(TypedDict, total=False):
    """As it is stored. Only a damaged one has an `error`, and it may have nothing else but its id."""

    id: str
    started: str
    updated: str
    setup: object
    log: Sequence[LoggedEntry]
    error: str


class Archive:
    def __init__(self, games: Games, store: GameStore, players: PlayerStore) -> None:
        self._games = games
        self._store = store
        self._players = players

    def export(self) -> Iterator[str]:
        """Everything, as one JSON object in pieces, with a line for each game."""
        return self._export(
            self._store.every_id(), self._players.remembered(), self._players.merges.people().merges
        )

    def export_game(self, game_id: str) -> Iterator[str]:
        """One game in the same format, with its parts and with no other game's players."""
        seated = {name_key(name) for name in self._games.get(game_id).match.names}
        players = [player for player in self._players.remembered() if name_key(player["name"]) in seated]
        return self._export([game_id, *reversed(self._store.parts(game_id))], players)

    def _export(
        self, game_ids: Iterable[str], players: Sequence[RememberedPlayer], merged: Sequence[Merge] = ()
    ) -> Iterator[str]:
        head = {"format": FORMAT_NAME, "version": FORMAT_VERSION, "players": players}
        yield _compact({**head, "merged": merged} if merged else head).removesuffix("}") + ',"games":['
        damaged: list[ExportedGame] = []
        separator = "\n"
        for game_id in game_ids:
            game = self._exported(game_id)
            if game and "error" in game:
                _log.warning("The game %r is damaged, and was exported as it is. %s", game_id, game["error"])
                damaged.append(game)
            elif game:
                yield separator + _compact(game)
                separator = ",\n"
        yield f'\n],"damaged":{_compact(damaged)}}}\n' if damaged else "\n]}\n"

    def _exported(self, game_id: str) -> ExportedGame | None:
        """With an "error" if it does not replay. None if it has just been deleted."""
        try:
            row, log = self._store.read(game_id)
        except NotFound:
            return (
                {"id": game_id, "error": "Its id is damaged."} if game_id in self._store.every_id() else None
            )
        try:
            self._store.replay(row, log)
        except DamagedGame as error:
            return {**_game_json(row, log), "error": str(error.detail)}
        return _game_json(row, log)


def _game_json(row: GameRow, log: Sequence[LoggedEntry]) -> ExportedGame:
    setup: object = row.setup
    with suppress(ValueError):
        setup = json.loads(row.setup)
    started, updated = time_text(row.started), time_text(row.updated)
    return {"id": row.id, "started": started, "updated": updated, "setup": setup, "log": log}


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=repr)
