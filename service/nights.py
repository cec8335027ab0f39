"""Bunco nights in play. The night and its tables are ordinary games, which this keeps in step."""

import secrets
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import cast

from pipsight.scoring import Match
from pipsight.scoring.games.bunco_night import BuncoNight, BuncoTable
from pipsight.scoring.games.bunco_night.night import MAX_DRAW, TablePlace, result_move
from pipsight.scoring.games.bunco_night.result import Result
from pipsight.scoring.games.bunco_night.table import BuncoTableCard
from pipsight.scoring.games.moves import split_verb
from pipsight.scoring.match.steward import Steward
from pipsight.service.errors import DamagedGame, NotFound, Refused, Stale
from pipsight.service.events import Events
from pipsight.service.game import PART_MARK, Game, GameJson
from pipsight.service.games import Games, Players


class RoomTable(BuncoTableCard):
    id: str
    version: int
    can_undo: bool


class RoomJson(GameJson):
    """A night's state, with how each table of this round stands."""

    round_begun: bool
    tables: list[RoomTable | None]
    """None for a table whose game is lost or damaged."""


def table_id(night_id: str, place: TablePlace) -> str:
    return f"{night_id}{PART_MARK}{place.round}t{place.table}"


def room_topic(night_id: str) -> str:
    """Apart from the night's own topic, so that a table's phone is not told of every other table's throws."""
    return f"{night_id}/room"


class Nights:
    def __init__(self, games: Games, events: Events) -> None:
        self._games = games
        self._events = events
        self._lock = threading.Lock()
        self._news: dict[str, list[list[TablePlace]]] = {}
        """For each night that is being tended, the changes that have yet to be looked at."""
        self._checked: set[str] = set()
        games.on_change(self._notice)
        games.on_delete(self._close_room)

    def create(self, players: Players, rules: Mapping[str, object] | None, request_id: str | None) -> Game:
        rules = {"draw": secrets.randbelow(MAX_DRAW), **(rules or {})}
        return self._games.create(BuncoNight.name, players, rules, request_id)

    def get(self, night_id: str) -> Game:
        """The first call also makes up for whatever a crash or an import has left undone."""
        night = self._games.find(night_id)
        if night is None or not isinstance(night.match.state, BuncoNight):
            raise NotFound("There is no such Bunco night. It may have been deleted.")
        steward = self._steward(night)
        if night_id not in self._checked:
            self._checked.add(night_id)
            self._tend(night_id, [place for place in _state(night).all_places if steward.errand_at(place)])
        elif steward.unopened():
            self._tend(night_id, [])
        return self._games.get(night_id)

    def play(self, night_id: str, move: str, request_id: str | None) -> None:
        """A move of the host's. Each names its player, so nothing that the tables do can make it stale."""
        night = self.get(night_id)
        if split_verb(move)[0] in ("back", "spread") and self._steward(night).round_begun:
            raise Refused("A table has begun this round, so everyone keeps their seat.")
        self._games.play(night_id, [move], request_id=request_id)

    def enter_result(self, night_id: str, place: TablePlace, result: Result, request_id: str | None) -> None:
        """It goes straight to the night if the table's own game is lost or damaged."""
        self.get(night_id)
        if table := self._readable(table_id(night_id, place)):
            self._games.play(table.id, [f"result {result}"], request_id=request_id)
        else:
            self._games.play(night_id, [result_move(place, result)], request_id=request_id)

    def table_now(self, night_id: str, table: int) -> str | None:
        """The id of the game at this table, if the table is open."""
        state = _state(self.get(night_id))
        place = TablePlace(len(state.rounds), table)
        return table_id(night_id, place) if state.has(place) else None

    def room(self, night: Game) -> RoomJson:
        tables = [self._readable(table_id(night.id, place)) for place in _state(night).places]
        return {
            **self._games.state(night),
            "round_begun": self._steward(night).round_begun,
            "tables": [_table_json(table) if table else None for table in tables],
        }

    def latest_room(self, night_id: str) -> RoomJson | None:
        night = self._games.find(night_id)
        return self.room(night) if night else None

    def _notice(self, game: Game) -> None:
        if isinstance(game.match.state, BuncoNight):
            night_id = game.id
            self._tend(night_id, [])
        elif isinstance(game.match.state, BuncoTable):
            place = _place_of(game)
            night = self._games.find(night_id := game.id.removesuffix(table_id("", place)))
            if night is None or not isinstance(night.match.state, BuncoNight):
                return
            # Most throws concern no other table.
            if self._steward(night).errand_at(place) or not game.match.can_undo:
                self._tend(night_id, [place])
        else:
            return
        self._events.refresh(room_topic(night_id), "night", partial(self.latest_room, night_id))

    def _tend(self, night_id: str, changed: list[TablePlace]) -> None:
        """Whoever is at it already takes this on too. To wait for them could deadlock two tables' cameras."""
        with self._lock:
            busy = night_id in self._news
            self._news.setdefault(night_id, []).append(changed)
        if busy:
            return
        try:
            while (places := self._take_news(night_id)) is not None:
                while self._run_an_errand(night_id, places):
                    pass
        except BaseException:
            self._checked.discard(night_id)
            with self._lock:
                del self._news[night_id]
            raise

    def _take_news(self, night_id: str) -> list[TablePlace] | None:
        with self._lock:
            if news := self._news.pop(night_id):
                self._news[night_id] = []
                return sorted({place for places in news for place in places})
            return None

    def _run_an_errand(self, night_id: str, changed: Iterable[TablePlace]) -> bool:
        night, seen = self._games.get(night_id), dict[TablePlace, Match | None]()

        def table_at(place: TablePlace) -> Match | None:
            if place not in seen:
                seen[place] = self._table_at(night_id, place)
            return seen[place]

        steward = Steward(night.match, table_at)
        stored = self._games.parts(night_id) if steward.unopened() else []
        if unopened := [place for place in steward.unopened() if table_id(night_id, place) not in stored]:
            with self._games.changing():
                for place in unopened:
                    self._games.add(table_id(night_id, place), steward.new_table(place))
            return True
        if errand := steward.next_errand(changed):
            target = table_id(night_id, errand.place) if errand.place else night_id
            version = cast(Match, seen[errand.place]).version if errand.place else night.version
            with suppress(Stale):
                self._games.play(target, errand.moves, version, errand.source)
        return errand is not None

    def _steward(self, night: Game) -> Steward:
        return Steward(night.match, partial(self._table_at, night.id))

    def _table_at(self, night_id: str, place: TablePlace) -> Match | None:
        table = self._readable(table_id(night_id, place))
        return table.match if table else None

    def _readable(self, game_id: str) -> Game | None:
        """A damaged table says so on its own page, and does not stop the others."""
        with suppress(DamagedGame):
            table = self._games.find(game_id)
            return table if table and isinstance(table.match.state, BuncoTable) else None
        return None

    def _close_room(self, game_id: str) -> None:
        self._events.end_topic(room_topic(game_id), "deleted")
        self._checked.discard(game_id)


def _state(night: Game) -> BuncoNight:
    return cast(BuncoNight, night.match.state)


def _place_of(table: Game) -> TablePlace:
    rules = table.match.setup.rules
    return TablePlace(rules.number("round"), rules.number("table"))


def _table_json(table: Game) -> RoomTable:
    match, card = table.match, cast(BuncoTable, table.match.state).card()
    return {"id": table.id, "version": match.version, "can_undo": match.can_undo, **card}
