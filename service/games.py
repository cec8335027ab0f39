"""The one way in which games are started and changed: checked, committed, and only then told to anyone.

A move is worked out with no lock held, and stored only if the game is still as it was. So a slow replay or
correction holds up no other game.
"""

import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import TypedDict, TypeVar

from pipsight.scoring import IllegalMove, Match, Player, Source
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.adviser import Advice
from pipsight.scoring.advice.analysis import Analysis
from pipsight.scoring.games.moves import plain
from pipsight.scoring.games.turn_order import TABLE_VERBS
from pipsight.scoring.match.lineup import MAX_SEED
from pipsight.scoring.match.steps import persons_step
from pipsight.scoring.phrases import phrase
from pipsight.service.errors import DamagedGame, NotFound, Refused, Stale
from pipsight.service.events import LOBBY, Events
from pipsight.service.game import Game, GameJson, new_game_id, time_text
from pipsight.service.matches import Matches
from pipsight.service.store.database import Database
from pipsight.service.store.games import GameStore
from pipsight.service.store.rows import GameRecord
from pipsight.service.throws.pending import Pending

Players = Sequence[str | Player | Mapping[str, object]]
News = TypeVar("News")

_log = logging.getLogger(__name__)


class Lobby(TypedDict):
    current: str | None


class Games:
    def __init__(self, database: Database, store: GameStore, analyst: Analyst, events: Events) -> None:
        self._database = database
        self._store = store
        self._analyst = analyst
        self._events = events
        self._matches = Matches(database, store)
        self._throws_shown = Pending(database, "throws-shown")
        self._on_commit: list[Callable[[Game, Game], None]] = []
        self._on_change: list[Callable[[Game], None]] = []
        self._on_delete: list[Callable[[str], None]] = []
        store.bin.erase_the_expired()

    def on_commit(self, listener: Callable[[Game, Game], None]) -> None:
        """It gets a game before and after a move, in the transaction, and may add to it or refuse it."""
        self._on_commit.append(listener)

    def on_change(self, listener: Callable[[Game], None]) -> None:
        """Listeners hear of new games too. They are called after the commit, with no lock held."""
        self._on_change.append(listener)

    def on_delete(self, listener: Callable[[str], None]) -> None:
        self._on_delete.append(listener)

    def get(self, game_id: str) -> Game:
        return self._matches.get(game_id)

    def find(self, game_id: str) -> Game | None:
        with suppress(NotFound):
            return self.get(game_id)
        return None

    def parts(self, game_id: str) -> list[str]:
        """The ids of the games that are played within this one, last played first."""
        return self._store.parts(game_id)

    def current_id(self) -> str | None:
        """The game that was played last, finished or not."""
        return self._store.latest_id()

    def current(self) -> Game | None:
        """None also if that game is damaged, which only its own page needs to say."""
        with suppress(DamagedGame):
            return self.find(self.current_id() or "")
        return None

    def latest(self, name: str) -> Game | None:
        """The game of this kind that was played last, unless it is damaged."""
        for listed in self._store.summaries(None, name, None, 1, 0):
            with suppress(DamagedGame):
                return self.find(listed["id"])
        return None

    def analysis(self, game: Game, wait: bool = False) -> Analysis:
        """Advice that is not ready yet, and is not waited for, is pushed when it is."""
        try:
            return self._analyst.analyse(game.match, wait=wait, on_ready=_Push(self, game.id))
        except Exception:
            # The move is committed, and the game must stay playable whatever becomes of the advice.
            _log.exception("The advice could not be worked out.")
            return Analysis(
                game.match.names, None, Advice(caveat=phrase("There is no advice for this move.")), None
            )

    def state(self, game: Game) -> GameJson:
        return {
            "id": game.id,
            **game.match.to_json(),
            **self.analysis(game).to_json(),
            "started": time_text(game.started),
            "updated": time_text(game.updated),
            "rematch": game.rematch,
        }

    def latest_state(self, game_id: str) -> GameJson | None:
        game = self.find(game_id)
        return self.state(game) if game else None

    def last_throw_only(self, game_id: str) -> bool | None:
        """As chosen at the start, for phones that join. It is no rule, since it changes no move's meaning."""
        return self._throws_shown.get(game_id, lambda record: bool(record["last_only"]))

    def create(
        self,
        name: str,
        players: Players,
        rules: Mapping[str, object] | None,
        request_id: str | None = None,
        last_only: bool | None = None,
    ) -> Game:
        with self.changing():
            earlier = self._store.created_by(request_id)
            if earlier is None:
                return self.add(new_game_id(), _start(name, players, rules), request_id, last_only)
        return self.get(earlier)

    def add(
        self, game_id: str, match: Match, request_id: str | None = None, last_only: bool | None = None
    ) -> Game:
        """Store a match, which may have been played already, as a new game."""
        with self.changing():
            now = datetime.now(UTC)
            game = Game(game_id, match, now, now)
            self._store.add(GameRecord.of(game), request_id)
            if last_only is not None:
                self._throws_shown.put(game_id, game_id, {"last_only": last_only})
            self._matches.hold(game)
            self._database.after_commit(partial(self._analyst.warm, match))
            self._database.after_commit(self.push_lobby)
            self.announce(game)
            for listener in self._on_commit:
                listener(game, game)
        return game

    def rematch(self, game_id: str, rotate: bool = False, last_only: bool | None = None) -> Game:
        """A game with the same rules and players, away or not. Asked for again, it is the same game.

        With `rotate`, the next player starts. Without `last_only`, that is as it was chosen for this game.
        """
        earlier = self.get(game_id)
        match, state = earlier.match, earlier.match.state
        if not earlier.standalone:
            raise Refused("This table is part of a larger game, so it has no rematch of its own.")
        away = [seat for seat in state.seating if not state.present[seat]]
        no_room_for = away[state.max_players - len(state.seats) :]
        players = [match.players[seat] for seat in state.seating if seat not in no_room_for]
        if rotate:
            players = [*players[1:], *players[:1]]
        with self.changing():
            rematch_id = self._store.row(game_id).rematch
            if rematch_id is None:
                self._database.after_commit(partial(self.push, game_id))
                again = _start(state.name, players, match.setup.rules)
                last_only = self.last_throw_only(game_id) if last_only is None else last_only
                rematch_id = self.add(new_game_id(), again, last_only=last_only).id
                self._store.link_rematch(game_id, rematch_id)
        return self.get(rematch_id)

    def play(
        self,
        game_id: str,
        moves: Sequence[str],
        version: int | None = None,
        source: Source | str = Source.TAP,
        request_id: str | None = None,
        also_store: Callable[[Game], None] | None = None,
    ) -> Game:
        """Make all the moves or none. A repeated `request_id` gets the game as it was first answered."""
        while True:
            before = self.get(game_id)
            if request_id and (answer := self._store.earlier_answer(game_id, request_id)):
                latest = self.get(game_id)
                return replace(latest, match=latest.match.at(answer[0]), updated=answer[1])
            if version is not None and _is_stale(before, moves, version):
                raise Stale(before, version)
            game = replace(before, match=played(before.match, moves, source))
            with self.changing():
                if self._store.row(game_id).version == before.version:
                    return self._commit(before, game, request_id, also_store)

    def store_imported(self, record: GameRecord, since: int | None) -> None:
        """Add a game from a file, or the moves that it has after version `since`."""
        with self.changing():
            place = self._store.place_for(record.updated)
            if since is None:
                self._store.add(record, place=place)
            else:
                self._store.extend(record, since, max(place, self._store.place(record.id)))
            self._reload(record.id, announce=record.computer_to_move or since is not None)

    def cut_back(self, record: GameRecord, place: int) -> None:
        """Take back what an import has added to a game."""
        with self.changing():
            self._store.cut_back(record, place)
            self._reload(record.id, announce=True)

    def delete(self, game_id: str) -> None:
        """It goes to the bin with its parts."""
        with self.changing():
            for each in (self._store.row(game_id).id, *self._store.parts(game_id)):
                self._store.bin.put(each)
                self._reload(each, announce=False)
                self._database.after_commit(partial(self._events.end_topic, each, "deleted"))
                self._database.after_commit(partial(_tell, self._on_delete, each))

    def restore(self, game_id: str) -> Game:
        """Out of the bin, with its parts. Asked for again, it changes nothing."""
        with self.changing():
            if self._store.bin.holds(game_id):
                self.take_out(game_id)
        game = self.get(game_id)
        self._store.mend(game)  # Set-up offers its players again.
        return game

    def take_out(self, game_id: str) -> None:
        with self.changing():
            for each in (*self._store.parts(game_id, binned=True), game_id):
                self._store.bin.take_out(each)
            self._reload(game_id, announce=True)

    def choose(self, game_id: str) -> Game:
        """Of a game's versions, this one counts from now on."""
        game = self.get(game_id)
        self._store.versions.choose(game_id)
        self.push_lobby()
        return game

    def changing(self) -> AbstractContextManager[None]:
        """One transaction for several changes. It holds up every game, so load what it needs beforehand."""
        return self._database.transaction()

    def announce(self, game: Game) -> None:
        self._database.after_commit(partial(self.push, game.id))
        self._database.after_commit(partial(_tell, self._on_change, game))

    def push(self, game_id: str) -> None:
        self._events.refresh(game_id, "state", lambda: self.latest_state(game_id))

    def push_lobby(self) -> None:
        self._events.refresh(LOBBY, "games", self.lobby)

    def lobby(self) -> Lobby:
        return {"current": self.current_id()}

    def _reload(self, game_id: str, announce: bool) -> None:
        """After a change that was no move."""

        def tell() -> None:
            with suppress(NotFound, DamagedGame):
                self.announce(self.get(game_id))

        self._matches.drop(game_id)
        self._database.after_commit(self.push_lobby)
        if announce:
            self._database.after_commit(tell)

    def _commit(
        self, before: Game, game: Game, request_id: str | None, also_store: Callable[[Game], None] | None
    ) -> Game:
        takes_over, place = False, None
        if game.played_since(before.version):
            is_older = game.standalone and self.current_id() != game.id
            source = game.match.since(before.version)[0].source
            # The computer also moves in an old game after a correction, an import or a restart.
            if not (is_older and before.computer_to_move and source is Source.COMPUTER):
                game, takes_over = replace(game, updated=datetime.now(UTC)), is_older
                place = self._store.top_place()
            # To play on in a version, at any of its tables, is to choose it.
            whole = self._store.versions.whole_of(game.id)
            if source is not Source.COMPUTER and not self._store.versions.counts(whole):
                self._store.versions.choose(whole)
                self._database.after_commit(self.push_lobby)
        self._store.extend(GameRecord.of(game, before.version), before.version, place)
        if request_id:
            self._store.note_answer(game, request_id)
        if also_store:
            also_store(game)
        self._matches.hold(game)
        if takes_over or game.match.finished != before.match.finished:
            self._database.after_commit(self.push_lobby)
        self.announce(game)
        for listener in self._on_commit:
            listener(before, game)
        return game


@dataclass(frozen=True)
class _Push:
    """Equal for the same game, so that the analyst calls back once however many phones have asked."""

    games: Games
    game_id: str

    def __call__(self) -> None:
        self.games.push(self.game_id)


def played(match: Match, moves: Sequence[str], source: Source | str = Source.TAP) -> Match:
    """The match after the moves. Nobody may throw or choose for the computer."""
    if [plain(move) for move in moves] == ["undo"] and _last_throw_ended_a_turn(match):
        moves = ["undo", "undo"]
    for move in moves:
        mover, match = match.mover, match.play(move, source)
        step = match.last_step
        is_play = (
            step and step.entry == match.version and not step.corrected and step.move.verb not in TABLE_VERBS
        )
        if is_play and mover and mover.computer and source != Source.COMPUTER:
            raise IllegalMove(
                "It is {name}'s turn, and the computer makes its own moves. Wait a moment.", name=mover.name
            )
    return match


def _last_throw_ended_a_turn(match: Match) -> bool:
    """With no touch. That turn is open again once the throw is undone."""
    last = persons_step(match.last_step)
    ending = last and last.move.verb == "roll" and persons_step(last.previous)
    if not (ending and ending.automatic and ending.before.wanted):
        return False
    return persons_step(match.play("undo").last_step) == ending


def _is_stale(game: Game, moves: Sequence[str], version: int) -> bool:
    if not game.moved_on_since(version, undoing=[plain(move) for move in moves] == ["undo"]):
        return False
    return not (len(moves) == 1 and game.match.means_as_at(version, moves[0]))


def _start(name: str, players: Players, rules: Mapping[str, object] | None) -> Match:
    return Match.start(name, players, rules, secrets.randbelow(MAX_SEED))


def _tell(listeners: Sequence[Callable[[News], None]], news: News) -> None:
    for listener in listeners:
        try:
            listener(news)
        except Exception:
            # The change is committed, so its sender must be told that it was made.
            _log.exception("Something that follows the games has failed.")
