"""The one way in which games are started and changed: checked, committed, and only then told to anyone."""

import logging
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from pipsight.scoring import IllegalMove, Match, Source
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.adviser import Advice
from pipsight.scoring.advice.analysis import Analysis
from pipsight.scoring.games.moves import plain
from pipsight.scoring.match.lineup import MAX_SEED
from pipsight.scoring.match.steps import TABLE_VERBS
from pipsight.service.errors import NotFound, Stale
from pipsight.service.events import LOBBY, Events
from pipsight.service.game import Game, new_game_id, time_text
from pipsight.service.store.database import Database
from pipsight.service.store.games import GameRecord, GameStore

_MATCHES_IN_MEMORY = 32

_log = logging.getLogger(__name__)


class Games:
    def __init__(self, database: Database, store: GameStore, analyst: Analyst, events: Events) -> None:
        self._database = database
        self._store = store
        self._analyst = analyst
        self._events = events
        self._lock = threading.RLock()
        self._matches: OrderedDict[str, Match] = OrderedDict()
        self._listeners: list[Callable[[Game], None]] = []

    def on_change(self, listener: Callable[[Game], None]) -> None:
        self._listeners.append(listener)

    def get(self, game_id: str) -> Game:
        with self._lock:
            return self._hold(self._store.load(game_id, self._matches.get(game_id)))

    def current_id(self) -> str | None:
        """The game that was played last, finished or not."""
        return self._store.latest_id()

    def state(self, game: Game) -> dict[str, Any]:
        """The game as JSON. Advice that is not ready yet is pushed when it is."""
        return {
            "id": game.id,
            **game.match.to_json(),
            **self._analysis(game).to_json(),
            "started": time_text(game.started),
            "updated": time_text(game.updated),
            "rematch": game.rematch,
        }

    def latest_state(self, game_id: str) -> dict[str, Any] | None:
        try:
            return self.state(self.get(game_id))
        except NotFound:
            return None

    def create(self, name: str, players: Sequence[Any], rules: Any, request_id: str | None = None) -> Game:
        with self.changing():
            if earlier := self._store.created_by(request_id):
                return self.get(earlier)
            game = self._add(name, players, rules, request_id)
        self._started(game)
        return game

    def rematch(self, game_id: str) -> Game:
        """A game with the same rules and the players who stayed. Asked for again, it is the same game."""
        with self.changing():
            earlier = self.get(game_id)
            if earlier.rematch:
                return self.get(earlier.rematch)
            match, state = earlier.match, earlier.match.state
            stayed = [match.players[seat] for seat in state.seats]
            players = stayed if len(stayed) >= state.min_players else match.setup.players
            game = self._add(state.name, players, match.setup.rules)
            self._store.link_rematch(game_id, game.id)
        self.push(game_id)
        self._started(game)
        return game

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
        with self._lock:
            with self.changing():
                before = self.get(game_id)
                if answer := self._store.earlier_answer(game_id, request_id):
                    return replace(before, match=_rewound(before.match, answer[0]), updated=answer[1])
                if version is not None and _is_stale(before.match, moves, version):
                    raise Stale(before, version)
                was_current = self.current_id() == game_id
                game = replace(before, match=played(before.match, moves, source), updated=self._store.now())
                self._store.extend(GameRecord.of(game), since=before.version)
                if request_id:
                    self._store.note_answer(game, request_id)
                if also_store:
                    also_store(game)
            self._hold(game)
        if not was_current or game.match.finished != before.match.finished:
            self.push_lobby()
        self.announce(game)
        return game

    def delete(self, game_id: str) -> None:
        with self._lock:
            self._store.delete(game_id)
            self._matches.pop(game_id, None)
        self._events.end_topic(game_id, "deleted")
        self.push_lobby()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A transaction during which no game is read or changed by another thread."""
        with self._lock, self._database.transaction():
            yield

    def announce(self, game: Game) -> None:
        self.push(game.id)
        for listener in self._listeners:
            try:
                listener(game)
            except Exception:
                # The move is committed, so its sender must be told that it was made.
                _log.exception("Something that follows the game's moves has failed.")

    def push(self, game_id: str) -> None:
        self._events.refresh(game_id, "state", lambda: self.latest_state(game_id))

    def push_lobby(self) -> None:
        self._events.refresh(LOBBY, "games", self.lobby)

    def lobby(self) -> dict[str, Any]:
        return {"current": self.current_id()}

    def _analysis(self, game: Game) -> Analysis:
        try:
            return self._analyst.analyse(game.match, wait=False, on_ready=_Push(self, game.id))
        except Exception:
            # The move is committed, and the game must stay playable whatever becomes of the advice.
            _log.exception("The advice could not be worked out.")
            return Analysis(game.match.names, None, Advice(note="There is no advice for this move."), None)

    def _add(self, name: str, players: Sequence[Any], rules: Any, request_id: str | None = None) -> Game:
        now = self._store.now()
        game = Game(new_game_id(), Match.start(name, players, rules, secrets.randbelow(MAX_SEED)), now, now)
        self._store.add(GameRecord.of(game), request_id)
        return game

    def _started(self, game: Game) -> None:
        self._analyst.warm(game.match)
        self.push_lobby()
        self.announce(game)

    def _hold(self, game: Game) -> Game:
        self._matches[game.id] = game.match
        self._matches.move_to_end(game.id)
        if len(self._matches) > _MATCHES_IN_MEMORY:
            self._matches.popitem(last=False)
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
    for move in moves:
        mover, match = match.mover, match.play(move, source)
        step = match.last_step
        is_play = (
            step and step.entry == match.version and not step.corrected and step.move.verb not in TABLE_VERBS
        )
        if is_play and mover and mover.computer and source != Source.COMPUTER:
            raise IllegalMove(
                f"It is {mover.name}'s turn, and the computer makes its own moves. Wait a moment."
            )
    return match


def _is_stale(match: Match, moves: Sequence[str], version: int) -> bool:
    """An undo takes back a person's last move, so the computer's later ones do not change what it means."""
    if 0 <= version < match.version and [plain(move) for move in moves] == ["undo"]:
        return any(entry.source is not Source.COMPUTER for entry in match.log[version:])
    return version != match.version


def _rewound(match: Match, version: int) -> Match:
    return match if version == match.version else Match.replay(match.setup, match.log[:version])
