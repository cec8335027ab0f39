"""Export and import of everything. An import only ever adds: no stored move is lost to it."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pipsight.scoring import Entry, Match, Player, ScoringError, Setup
from pipsight.scoring.match.players import read_player
from pipsight.service.errors import BadRequest, Refused
from pipsight.service.fields import Fields
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.store.games import GameRecord, GameStore
from pipsight.service.store.players import PlayerStore

FORMAT_NAME = "pipsight-export"
FORMAT_VERSION = 1

_GAME_ID = re.compile(r"[a-z0-9]{1,40}")


class Archive:
    def __init__(self, games: Games, store: GameStore, players: PlayerStore) -> None:
        self._games = games
        self._store = store
        self._players = players

    def export(self) -> Iterator[str]:
        """One JSON object, in pieces, with a line for each game."""
        head = {"format": FORMAT_NAME, "version": FORMAT_VERSION, "players": self._players.remembered()}
        yield _compact(head).removesuffix("}") + ',"games":['
        for number, outline in enumerate(self._store.outlines()):
            log = [[entry.move, entry.seat, entry.source.value] for entry in self._store.log(outline["id"])]
            yield (",\n" if number else "\n") + _compact({**outline, "log": log})
        yield "\n]}\n"

    def import_(self, archive: Fields) -> dict[str, int]:
        """Every game is replayed before any is stored, so a bad file changes nothing."""
        _check_format(archive)
        records = [_read_game(game, number) for number, game in enumerate(archive.objects("games"), 1)]
        players = [_read_remembered(player) for player in archive.objects("players")]
        with self._games.changing():
            merged = [stored for record in records if (stored := self._merge(record))]
            for player, last_played in players:
                self._players.remember(player.name, player.advice, last_played)
        self._games.push_lobby()
        for record in merged:
            if record.computer_to_move:
                self._games.announce(self._games.get(record.id))
            else:
                self._games.push(record.id)
        return {"imported": len(merged), "skipped": len(records) - len(merged)}

    def _merge(self, record: GameRecord) -> GameRecord | None:
        """What was stored, or None if the store already holds all of it."""
        setup = self._store.setup(record.id)
        if setup is None:
            self._store.add(record)
            return record
        log = self._store.log(record.id)
        if setup != record.setup.to_json() or any(a != b for a, b in zip(log, record.log, strict=False)):
            return self._merge(_as_copy(record))
        if len(record.log) <= len(log):
            return None
        self._store.extend(record, since=len(log))
        return record


def _as_copy(record: GameRecord) -> GameRecord:
    """A game that went two ways is kept both ways. The copy's id repeats, so a second import skips it."""
    copy_id = hashlib.sha256(f"copy of {record.id}".encode()).hexdigest()[:12]
    return replace(record, id=copy_id, summary={**record.summary, "id": copy_id})


def _check_format(archive: Fields) -> None:
    if archive.raw.get("format") != FORMAT_NAME:
        raise Refused("This is not an export from Pipsight. Choose a file saved by its JSON export.")
    if archive.integer("version") > FORMAT_VERSION:
        raise Refused("This export comes from a newer release of Pipsight. Upgrade, and import it again.")


def _read_game(game: Fields, number: int) -> GameRecord:
    try:
        if not _GAME_ID.fullmatch(game.text("id")):
            raise BadRequest('"id" must be 1 to 40 small letters and digits.')
        log = [_read_entry(entry) for entry in game.list_of("log", list)]
        match = Match.replay(Setup.from_json(game.required("setup", dict)), log)
        return GameRecord.of(Game(game.text("id"), match, _time(game, "started"), _time(game, "updated")))
    except (BadRequest, ScoringError) as error:
        raise Refused(f"Nothing was imported, because of game {number} in the file. {error}") from error


def _read_entry(entry: list[Any]) -> Entry:
    if len(entry) != 3:
        raise BadRequest('Each entry of "log" is a move, a seat and a source, as in ["hold", 0, "tap"].')
    return Entry.from_json(dict(zip(("move", "seat", "source"), entry, strict=True)))


def _read_remembered(player: Fields) -> tuple[Player, datetime]:
    return read_player(player.raw, ()), _time(player, "last_played")


def _time(fields: Fields, name: str) -> datetime:
    """Never in the future, which would keep a game at the top of every list."""
    try:
        time = datetime.fromisoformat(fields.text(name))
    except ValueError:
        raise BadRequest(f'"{name}" must be a time such as 2026-06-01T15:04:05Z.') from None
    time = time if time.tzinfo else time.replace(tzinfo=UTC)
    return min(max(time, datetime.fromtimestamp(0, UTC)), datetime.now(UTC))


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
