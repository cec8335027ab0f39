"""Games from elsewhere join the stored ones. An import only ever adds, and it can be taken back."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypedDict

from pipsight.scoring import Match, Setup, Source
from pipsight.scoring.match.coordinator import never_played
from pipsight.scoring.match.merging import merged
from pipsight.service.errors import DamagedGame, NotFound, Refused
from pipsight.service.game import Game, new_game_id, related_ids, version_ids
from pipsight.service.games import Games
from pipsight.service.history.import_file import Damaged, Family, read_import
from pipsight.service.store.games import GameStore
from pipsight.service.store.imports import Change
from pipsight.service.store.players import PlayerStore
from pipsight.service.store.rows import GameRecord, read_entry


class Imported(TypedDict):
    """A Bunco night counts as one game."""

    id: str | None
    """For taking it back, if it changed a game."""
    imported: int
    skipped: int
    damaged: list[Damaged]
    games: list[str]
    """Their ids here, in the file's order."""
    copies: list[str]
    """Those that went another way, and count only once chosen."""


class TakenBack(TypedDict):
    taken_back: int
    kept: int
    """The games that someone has changed since, which stay as they are."""


@dataclass(frozen=True)
class _Write:
    record: GameRecord
    since: int | None
    """The version that is stored, if one is."""
    binned: bool = False
    replaces: bool = False
    """Whether it takes the place of a table at which nobody played."""

    @property
    def size(self) -> int:
        return self.record.version - (self.since or 0) + (self.since is None or self.binned)


class Imports:
    def __init__(self, games: Games, store: GameStore, players: PlayerStore) -> None:
        self._games = games
        self._store = store
        self._players = players

    def take(self, data: bytes, by_link: bool = False) -> Imported:
        """Store every game of an export that replays, and name the others."""
        file, import_id = read_import(data, by_link), new_game_id()
        ids: list[str] = []
        imported: set[str] = set()
        with self._games.changing():
            relatives: defaultdict[str, set[str]] = defaultdict(set)
            for stored in self._store.every_whole_id():
                _index(relatives, stored)
            for family in file.families:
                known = {stored for each in related_ids(family[0].id) for stored in relatives.get(each, ())}
                game_id, changed = self._take(family, sorted(known | {family[0].id}), import_id)
                _index(relatives, game_id)
                ids.append(game_id)
                if changed:
                    imported.add(game_id)
            for player, last_played in file.players:
                self._players.remember([player], last_played)
            for name, into in file.merged:
                with suppress(Refused):  # Here they are two people.
                    self._players.merges.add(name, into)
        return {
            "id": import_id if imported else None,
            "imported": len(imported),
            "skipped": len(ids) - len(imported),
            "damaged": file.damaged,
            "games": ids,
            "copies": [game_id for game_id in ids if not self._store.versions.counts(game_id)],
        }

    def latest(self) -> tuple[str, datetime] | None:
        """The id and the time of the last import that can be taken back."""
        return self._store.imports.latest()

    def take_back(self, import_id: str) -> TakenBack:
        """What it brought goes to the bin, and what it added to a game is cut off."""
        with self._games.changing():
            families: defaultdict[str, list[Change]] = defaultdict(list)
            for change in self._store.imports.changes(import_id):
                families[self._store.versions.whole_of(change.game_id)].append(change)
            if not families:
                raise NotFound("That import has been taken back already, or was made too long ago.")
            untouched = [changes for changes in families.values() if all(map(self._is_untouched, changes))]
            for changes in untouched:
                for change in changes:
                    self._reverse(change)
            self._store.imports.forget(import_id)
        return {"taken_back": len(untouched), "kept": len(families) - len(untouched)}

    def _take(self, family: Family, related: Sequence[str], import_id: str) -> tuple[str, bool]:
        """Into the stored version that needs least added, or else as one more. Also whether it was news."""
        versions = [each for each in related if self._stored_setup(each) == family[0].setup]
        versions.sort(key=lambda each: each != family[0].id)
        plans = [writes for each in versions if (writes := self._plan(_moved(family, each)))]
        if plans:
            writes = min(plans, key=lambda writes: sum(write.size for write in writes))
        else:
            free = next(each for each in version_ids(family[0].id) if not self._store.find(each, binned=True))
            writes = [_Write(record, None) for record in _moved(family, free)]
        news, game_id = [write for write in writes if write.size], writes[0].record.id
        # Play at any table builds on what an import brings to the others, so all are noted.
        for each in (game_id, *self._store.parts(game_id)) if news else ():
            if row := self._store.find(each):
                self._store.imports.note_before(import_id, each, row.version)
        for write in news:
            if write.since is not None:
                self._store.imports.note_before(import_id, write.record.id, write.record.version)
        for write in news:
            self._write(write, import_id)
        if versions and not plans:
            self._store.versions.set_beside(game_id, versions[0])
        return game_id, bool(news)

    def _write(self, write: _Write, import_id: str) -> None:
        if write.replaces:
            self._games.delete(write.record.id)
            self._store.bin.erase(write.record.id)
        if write.binned:
            self._games.take_out(write.record.id)
            self._store.versions.set_beside(write.record.id, write.record.id)
        self._games.store_imported(write.record, write.since)
        if write.since is None:
            self._store.imports.note_brought(import_id, write.record.id, write.record.version)

    def _stored_setup(self, game_id: str) -> Setup | None:
        row = self._store.find(game_id, binned=True)
        try:
            return Setup.from_json(json.loads(row.setup)) if row else None
        except (ValueError, TypeError):
            return None

    def _plan(self, family: Family) -> list[_Write] | None:
        """None if the stored game of this id, or one of its parts, was played another way or is damaged."""
        writes = []
        for record in family:
            if (row := self._store.find(record.id, binned=True)) is None:
                writes.append(_Write(record, None))
            elif joined := self._joined(record):
                writes.append(_Write(joined, row.version, binned=self._store.find(record.id) is None))
            elif writes and (write := self._reseated(record, family[0], writes[0].record)):
                writes.append(write)
            else:
                return None
        return writes

    def _reseated(self, record: GameRecord, their_night: GameRecord, night: GameRecord) -> _Write | None:
        """A table whose seats were taken back gives way to the other copy's, if the night went that way."""
        try:
            ours, our_night = self._store.load(record.id), self._store.load(night.id)
        except (NotFound, DamagedGame):
            return None
        state = _replayed(night).state
        if never_played(_replayed(record)) and (never_played(ours.match) or state == our_night.match.state):
            return _Write(GameRecord.of(ours), ours.version)
        if never_played(ours.match) and state == _replayed(their_night).state:
            return _Write(record, None, replaces=True)
        return None

    def _joined(self, record: GameRecord) -> GameRecord | None:
        """The stored game with whatever the record adds to it."""
        row, log = self._store.read(record.id, binned=True)
        try:
            if self._stored_setup(record.id) != record.setup or len(log) != row.version:
                return None
            if [*map(read_entry, log)] == [*record.entries[: len(log)]]:
                return record if record.version > row.version else replace(record, updated=row.updated)
            ours = self._store.replay(row, log)
        except (ValueError, DamagedGame):
            return None
        theirs = _replayed(record)
        # An export's times are in whole seconds.
        ages = (
            (record.updated, theirs.move_count),
            (ours.updated.replace(microsecond=0), ours.match.move_count),
        )
        match = merged(ours.match, theirs, theirs_is_newer=ages[0] > ages[1])
        if match is None:
            return None
        game = replace(ours, match=match)
        if game.played_since(ours.version):
            game = replace(game, updated=max(ours.updated, record.updated))
        return GameRecord.of(game)

    def _is_untouched(self, change: Change) -> bool:
        if self._store.imports.has_a_throw_waiting(change):
            return False
        log = self._store.log(change.game_id)
        return len(log) >= change.version and all(
            source == Source.COMPUTER for *_, source in log[change.version :]
        )

    def _reverse(self, change: Change) -> None:
        if not (row := self._store.find(change.game_id)):
            return
        if change.earlier is None:
            self._games.delete(row.id)
            if self._store.versions.whole_of(row.id) != row.id:
                self._store.bin.erase(row.id)  # Or its night would fetch it, with its result, in that round.
            return
        version, updated, place = change.earlier
        if version == row.version:
            return
        game = self._games.get(change.game_id)
        self._games.cut_back(
            GameRecord.of(Game(game.id, game.match.at(version), game.started, updated)), place
        )


def _replayed(record: GameRecord) -> Match:
    return Match.replay(record.setup, record.entries)


def _index(relatives: defaultdict[str, set[str]], game_id: str) -> None:
    for each in related_ids(game_id):
        relatives[each].add(game_id)


def _moved(family: Family, whole_id: str) -> Family:
    ids = [whole_id + record.id.removeprefix(family[0].id) for record in family]
    return [
        replace(record, id=new_id, summary={**record.summary, "id": new_id})
        for record, new_id in zip(family, ids, strict=True)
    ]
