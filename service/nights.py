"""Bunco nights in play. The night and its tables are ordinary games, which this keeps in step.

A move and all that follows from it at the other tables are one commit, so none is ever stored alone.
"""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from typing import cast

from pipsight.scoring import Match
from pipsight.scoring.games.bunco_night import BuncoNight, BuncoTable
from pipsight.scoring.games.bunco_night.night import MAX_DRAW, TablePlace, result_move
from pipsight.scoring.games.bunco_night.result import Result
from pipsight.scoring.games.bunco_night.table import BuncoTableCard
from pipsight.scoring.match.coordinator import Coordinator
from pipsight.scoring.match.leavers import hosts_move, recent_leaves
from pipsight.service.errors import DamagedGame, NotFound, Refused, Stale, StorageError
from pipsight.service.events import Events
from pipsight.service.game import PART_MARK, Game, GameJson
from pipsight.service.games import Games, Players

TIME_TO_MOVE = timedelta(minutes=2)
"""After this, tables that score on paper may have begun the next round without a sign."""
LONGEST_BREAK = timedelta(hours=2)


class RoomTable(BuncoTableCard):
    id: str
    version: int
    can_undo: bool


class RoomJson(GameJson):
    """A Bunco night's state."""

    round_begun: bool
    may_stay: list[int]
    """The leavers who can still take it back."""
    tables: list[RoomTable | None]
    """A damaged one is null."""


def table_id(night_id: str, place: TablePlace) -> str:
    return f"{night_id}{PART_MARK}{place.round}t{place.table}"


def room_topic(night_id: str) -> str:
    """Apart from the night's own topic, so that a table's phone is not told of every other table's throws."""
    return f"{night_id}/room"


class Nights:
    def __init__(self, games: Games, events: Events) -> None:
        self._games = games
        self._events = events
        self._tending = False
        """Only touched within a transaction, of which there is one at a time."""
        self._checked: set[str] = set()
        games.on_commit(self._follow)
        games.on_change(self._refresh_room)
        games.on_delete(self._close_room)

    def create(self, players: Players, rules: Mapping[str, object] | None, request_id: str | None) -> Game:
        rules = {"draw": secrets.randbelow(MAX_DRAW), **(rules or {})}
        return self._games.create(BuncoNight.name, players, rules, request_id)

    def get(self, night_id: str) -> Game:
        """It also makes up for whatever an import, a deletion or an earlier release has left undone."""
        night = self._games.find(night_id)
        if night is None or not isinstance(night.match.state, BuncoNight):
            raise NotFound("There is no such Bunco night. It may have been deleted.")
        coordinator = self._coordinator(night)
        unchecked = [] if night_id in self._checked else _state(night).all_places
        behind = [place for place in unchecked if coordinator.due_at(place)]
        # A full disk must not keep anyone from reading the night.
        with suppress(StorageError):
            if coordinator.unopened() or coordinator.next_due(behind):
                self._tend(night_id, behind)
            self._checked.add(night_id)
        return self._games.get(night_id)

    def under_way(self) -> Game | None:
        """The night that keeps the TV, whatever else is played meanwhile."""
        night = self._games.latest(BuncoNight.name)
        return night if night and not night.match.finished and _age(night) < LONGEST_BREAK else None

    def play(self, night_id: str, move: str, request_id: str | None) -> None:
        """A move of the host's. Each names its player, so nothing that the tables do can make it stale."""
        self.get(night_id)
        with self._games.changing():
            night = self._games.get(night_id)
            move = hosts_move(night.match, move, self._coordinator(night).round_begun)
            self._games.play(night_id, [move], request_id=request_id)

    def enter_result(
        self,
        night_id: str,
        place: TablePlace,
        result: Result,
        request_id: str | None,
        version: int | None = None,
        night_version: int | None = None,
    ) -> None:
        """The versions are those of the table and the night that the sender saw, if it says."""
        self.get(night_id)

        def refuse_if_stale(_: Game) -> None:
            seen = night.match.at(night.version if night_version is None else night_version)
            if cast(BuncoNight, seen.state).sitting(place) != _state(night).sitting(place):
                raise Stale(night, seen.version)

        with self._games.changing():
            night = self._games.get(night_id)
            if table := self._fetch(table_id(night_id, place)):
                target, moves = table.id, [f"result {result}"]
            else:
                # The table's own game is lost or damaged, so the night takes the result and rings the bell.
                rings = place == _state(night).places[0] and not _state(night).round.rung
                target, moves, version = night_id, ["bell"] * rings + [result_move(place, result)], None
            self._games.play(target, moves, version, request_id=request_id, also_store=refuse_if_stale)

    def table_now(self, night_id: str, table: int) -> str | None:
        """The id of the game at this table, if the table is open."""
        state = _state(self.get(night_id))
        place = TablePlace(len(state.rounds), table)
        game_id = table_id(night_id, place)
        return game_id if state.has(place) and game_id in self._games.parts(night_id) else None

    def room(self, night: Game) -> RoomJson:
        tables = [self._readable(table_id(night.id, place)) for place in _state(night).places]
        begun = self._coordinator(night).round_begun
        return {
            **self._games.state(night),
            "round_begun": begun,
            "may_stay": list(recent_leaves(night.match, begun)),
            "tables": [_table_json(table) if table else None for table in tables],
        }

    def latest_room(self, night_id: str) -> RoomJson | None:
        night = self._games.find(night_id)
        return self.room(night) if night else None

    def _follow(self, before: Game, game: Game) -> None:
        """Within the commit of any game. To refuse a move here is to store none of it."""
        if self._tending or not (night := self._night_of(game)):
            return
        if night.id == game.id:
            verbs = {entry.move for entry in game.match.since(before.version)}
            if verbs & {"back", "spread"} and self._coordinator(before).round_begun:
                raise Refused("A table has begun this round, so everyone keeps their seat.")
            state = _state(night)
            self._tend(
                night.id, [at for at in state.all_places if _state(before).sitting(at) != state.sitting(at)]
            )
            return
        place, coordinator = _place_of(game), self._coordinator(night)
        coordinator.check(place, before.match, game.match, late=_age(night) > TIME_TO_MOVE)
        # Most throws concern no other table.
        if coordinator.due_at(place) or not game.match.can_undo:
            self._tend(night.id, [place])

    def _refresh_room(self, game: Game) -> None:
        if night_id := _night_id(game):
            self._events.refresh(room_topic(night_id), "night", partial(self.latest_room, night_id))

    def _night_of(self, game: Game) -> Game | None:
        with suppress(DamagedGame):
            night = self._games.find(night_id) if (night_id := _night_id(game)) else None
            return night if night and isinstance(night.match.state, BuncoNight) else None
        return None

    def _tend(self, night_id: str, changed: Iterable[TablePlace]) -> None:
        with self._games.changing():
            self._tending = True
            try:
                while self._play_next_due(night_id, changed):
                    pass
            finally:
                self._tending = False

    def _play_next_due(self, night_id: str, changed: Iterable[TablePlace]) -> bool:
        coordinator = self._coordinator(self._games.get(night_id))
        for place in coordinator.unopened():
            game_id = table_id(night_id, place)
            if not self._fetch(game_id) and game_id not in self._games.parts(night_id):
                self._games.add(game_id, coordinator.new_table(place))
        coordinator = self._coordinator(self._games.get(night_id))
        if due := coordinator.next_due(changed):
            target = table_id(night_id, due.place) if due.place else night_id
            self._games.play(target, due.moves, source=due.source)
        return due is not None

    def _coordinator(self, night: Game) -> Coordinator:
        return Coordinator(night.match, cache(partial(self._table_at, night.id)))

    def _table_at(self, night_id: str, place: TablePlace) -> Match | None:
        table = self._readable(table_id(night_id, place))
        return table.match if table else None

    def _readable(self, game_id: str) -> Game | None:
        """A damaged table says so on its own page, and does not stop the others."""
        with suppress(DamagedGame):
            table = self._games.find(game_id)
            return table if table and isinstance(table.match.state, BuncoTable) else None
        return None

    def _fetch(self, game_id: str) -> Game | None:
        """A deleted table that is needed again has its throws, and cannot return later with an old result."""
        if not self._readable(game_id):
            with suppress(NotFound, DamagedGame):
                self._games.restore(game_id)
        return self._readable(game_id)

    def _close_room(self, game_id: str) -> None:
        self._events.end_topic(room_topic(game_id), "deleted")
        self._checked.discard(game_id)


def _state(night: Game) -> BuncoNight:
    return cast(BuncoNight, night.match.state)


def _age(night: Game) -> timedelta:
    return datetime.now(UTC) - night.updated


def _night_id(game: Game) -> str | None:
    if isinstance(game.match.state, BuncoTable):
        return game.id.removesuffix(table_id("", _place_of(game)))
    return game.id if isinstance(game.match.state, BuncoNight) else None


def _place_of(table: Game) -> TablePlace:
    rules = table.match.setup.rules
    return TablePlace(rules.number("round"), rules.number("table"))


def _table_json(table: Game) -> RoomTable:
    match, card = table.match, cast(BuncoTable, table.match.state).card()
    return {"id": table.id, "version": match.version, "can_undo": match.can_undo, **card}
