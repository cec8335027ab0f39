"""Export and import of games. An import only ever adds: no stored move is lost to it."""

import hashlib
import json
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import TypedDict

from pipsight.scoring import Match, Player, ScoringError, Setup
from pipsight.scoring.games import EVERY_GAME
from pipsight.scoring.match.players import name_key, read_player
from pipsight.service.errors import BadRequest, DamagedGame, NotFound, Refused
from pipsight.service.fields import Fields, check_values
from pipsight.service.game import PART_MARK, Game, time_text
from pipsight.service.games import Games
from pipsight.service.store.games import GameStore
from pipsight.service.store.players import PlayerStore, RememberedPlayer
from pipsight.service.store.rows import GameRecord, GameRow, LoggedEntry, read_entry

FORMAT_NAME = "pipsight-export"
FORMAT_VERSION = 1

_GAME_ID = re.compile(r"[a-z0-9]{1,40}")

_log = logging.getLogger(__name__)


class ExportedGame(TypedDict, total=False):
    """As it is stored. Only a damaged one has an `error`, and it may have nothing else but its id."""

    id: str
    started: str
    updated: str
    setup: object
    log: Sequence[LoggedEntry]
    error: str


class Damaged(TypedDict):
    """A game of a file that does not replay."""

    number: int
    id: str | None
    error: str


class Imported(TypedDict):
    imported: int
    skipped: int
    damaged: list[Damaged]
    games: list[str]
    """The id under which each game that replays is now stored, in the file's order, without parts."""
    copies: list[str]
    """Those of `games` that had gone another way here, and so are kept beside the stored game."""


class Archive:
    def __init__(self, games: Games, store: GameStore, players: PlayerStore) -> None:
        self._games = games
        self._store = store
        self._players = players

    def export(self) -> Iterator[str]:
        """Everything, as one JSON object in pieces, with a line for each game."""
        return self._export(self._store.every_id(), self._players.remembered())

    def export_game(self, game_id: str) -> Iterator[str]:
        """One game in the same format, with its parts and with no other game's players."""
        seated = {name_key(name) for name in self._games.get(game_id).match.names}
        players = [player for player in self._players.remembered() if name_key(player["name"]) in seated]
        return self._export([game_id, *reversed(self._store.parts(game_id))], players)

    def import_(self, archive: Fields) -> Imported:
        """Store every game that replays, and name the others. If none does, nothing changes."""
        _check_format(archive)
        records, damaged = _read_games(archive)
        if damaged and not records:
            raise Refused(
                "Nothing was imported, because no game in the file can be replayed.",
                f"In game {damaged[0]['number']}: {damaged[0]['error']}",
            )
        players = list(_read_players(archive))
        imported, ids = 0, []
        with self._games.changing():
            for family in _families(records):
                while not all(map(self._fits, family)):
                    family = _as_copies(family)
                imported += sum(map(self._merge, family))
                ids.append(family[0].id)
            for player, last_played in players:
                self._players.remember([player], last_played)
        own_ids = {record.id for record in records}
        return {
            "imported": imported,
            "skipped": len(records) - imported,
            "damaged": damaged,
            "games": ids,
            "copies": [game_id for game_id in ids if game_id not in own_ids],
        }

    def _export(self, game_ids: Iterable[str], players: Sequence[RememberedPlayer]) -> Iterator[str]:
        head = {"format": FORMAT_NAME, "version": FORMAT_VERSION, "players": players}
        yield _compact(head).removesuffix("}") + ',"games":['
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

    def _fits(self, record: GameRecord) -> bool:
        """Whether the stored game of this id, if there is one, has gone the same way as far as both go."""
        row = self._store.find(record.id)
        if row is None:
            return True
        log = self._store.log(record.id)
        try:
            same_setup = Setup.from_json(json.loads(row.setup)) == record.setup
            same_log = all(read_entry(a) == b for a, b in zip(log, record.entries, strict=False))
        except ValueError:
            return False
        return same_setup and same_log and len(log) == row.version

    def _merge(self, record: GameRecord) -> bool:
        """Whether the record added anything to the store."""
        row = self._store.find(record.id)
        if row is not None and record.version <= row.version:
            return False
        self._games.store_imported(record, row.version if row else None)
        return True


def _families(records: Sequence[GameRecord]) -> list[list[GameRecord]]:
    """Each game, followed by its parts. They are stored, or copied, together."""
    families = [[record] for record in records if not EVERY_GAME[record.setup.game].is_part]
    by_id = {family[0].id: family for family in families}
    for part in records:
        if EVERY_GAME[part.setup.game].is_part:
            if family := by_id.get(part.id.rpartition(PART_MARK)[0]):
                family.append(part)
            else:
                families.append([part])
    return families


def _as_copies(family: Sequence[GameRecord]) -> list[GameRecord]:
    """A game that went two ways is kept both ways. The copy's id repeats, so a second import skips it."""
    whole = family[0].id
    copy_id = hashlib.sha256(f"copy of {whole}".encode()).hexdigest()[:12]
    ids = [copy_id + record.id.removeprefix(whole) for record in family]
    return [
        replace(record, id=new_id, summary={**record.summary, "id": new_id})
        for record, new_id in zip(family, ids, strict=True)
    ]


def _game_json(row: GameRow, log: Sequence[LoggedEntry]) -> ExportedGame:
    setup: object = row.setup
    with suppress(ValueError):
        setup = json.loads(row.setup)
    started, updated = time_text(row.started), time_text(row.updated)
    return {"id": row.id, "started": started, "updated": updated, "setup": setup, "log": log}


def _check_format(archive: Fields) -> None:
    if archive.raw.get("format") != FORMAT_NAME:
        raise Refused("This is not an export from Pipsight. Choose a backup or a game that it saved.")
    if archive.integer("version") > FORMAT_VERSION:
        raise Refused("This export comes from a newer release of Pipsight. Upgrade, and import it again.")


def _read_games(archive: Fields) -> tuple[list[GameRecord], list[Damaged]]:
    """What the export found damaged is tried too, since it may only have been too new for that release."""
    records: list[GameRecord] = []
    damaged: list[Damaged] = []
    games = [*archive.required("games", list), *(archive.optional("damaged", list) or ())]
    for number, game in enumerate(games, 1):
        try:
            check_values(game)
            records.append(_read_game(Fields(game, "A game")))
        except (BadRequest, ScoringError) as error:
            game_id = game.get("id") if isinstance(game, dict) else None
            cause = (isinstance(error, BadRequest) and error.detail) or str(error)
            damaged.append(
                {"number": number, "id": game_id if isinstance(game_id, str) else None, "error": cause}
            )
    return records, damaged


def _read_game(game: Fields) -> GameRecord:
    if not _GAME_ID.fullmatch(game.text("id")):
        raise BadRequest('"id" must be 1 to 40 small letters and digits.')
    times = _time(game, "started"), _time(game, "updated")
    setup = Setup.from_json(game.required("setup", dict))
    match = Match.replay(setup, map(read_entry, game.list_of("log", list)))
    return GameRecord.of(Game(game.text("id"), match, *times))


def _read_players(archive: Fields) -> Iterator[tuple[Player, datetime]]:
    """One that is damaged is left out. Their games bring the name back."""
    for player in archive.optional("players", list) or ():
        with suppress(BadRequest, ScoringError):
            check_values(player)
            yield read_player(player, ()), _time(Fields(player), "last_played")


def _time(fields: Fields, name: str) -> datetime:
    """Never in the future, which would keep a game at the top of every list."""
    try:
        time = datetime.fromisoformat(fields.text(name))
    except ValueError:
        raise BadRequest(f'"{name}" must be a time such as 2026-06-01T15:04:05Z.') from None
    time = time if time.tzinfo else time.replace(tzinfo=UTC)
    return min(max(time, datetime.fromtimestamp(0, UTC)), datetime.now(UTC))


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=repr)
