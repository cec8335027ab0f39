"""Enters the camera's throws in the game that it follows, or holds them for an answer."""

import secrets
import threading
from collections.abc import Callable, Sequence
from typing import Any

from pipsight.scoring import ScoringError, Source
from pipsight.scoring.throws import Option, Question, Table
from pipsight.service.camera.cast import cast_of
from pipsight.service.errors import BadRequest, NotFound, Refused, RequestError, Stale
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.vision.watch import Throw

MOST_DICE = 12


class Scorer:
    def __init__(self, games: Games, changed: Callable[[], None]) -> None:
        self._games = games
        self._changed = changed
        self.lock = threading.RLock()
        self._busy = False
        self._game: Game | None = None
        self._table: Table | None = None
        self._question: Question | None = None
        self._question_id = ""
        self._entered = range(0)
        """The versions that the camera's last throw was entered at."""

    @property
    def game_id(self) -> str | None:
        return self._game.id if self._game else None

    @property
    def playing(self) -> bool:
        game = self._game
        return game is not None and not game.match.finished and game.match.state.uses_dice

    @property
    def expected(self) -> int | None:
        table = self._table
        return None if table is None else table.expected

    def to_json(self) -> dict[str, Any]:
        with self.lock:
            question = self._question and {"id": self._question_id, **self._question.to_json()}
            return {
                "game": self.game_id,
                "question": question,
                "held": len(self._table or ()),
                "take_back": self._entered.stop if self._may_take_back() else None,
            }

    def follow(self, game: Game) -> None:
        with self.lock:
            if game.id != self.game_id:
                self._game, self._table, self._entered = game, Table(game.match), range(0)
            self._advance()
        self._changed()

    def notice(self, game: Game) -> None:
        """Any game has changed. A new game takes the camera, and so does one played while it is idle."""
        if game.id == self.game_id or (
            game.match.state.uses_dice and (game.version == 0 or not self.playing)
        ):
            self.follow(game)

    def see(self, throw: Throw) -> None:
        with self.lock:
            if self._catch_up() and self._table is not None:
                self._table.add(cast_of(throw))
                self._advance()
        self._changed()

    def choose(self, question_id: str, option: int) -> None:
        def enter(question: Question, _: Table) -> None:
            if not 0 <= option < len(question.options):
                raise BadRequest(f'"option" must count from 0 among the {len(question.options)} options.')
            self._enter(question.options[option].moves)

        self._answer(question_id, enter)

    def amend(self, question_id: str, index: int | None, value: int | None) -> None:
        def change(question: Question, table: Table) -> None:
            if index is not None and not 0 <= index < len(question.dice):
                raise BadRequest(f'"die" must count from 0 among the {len(question.dice)} dice held.')
            if value is not None and not 1 <= value <= 6:
                raise BadRequest(f"A die shows 1 to 6, not {value}.")
            if index is None and len(question.dice) >= MOST_DICE:
                raise Refused(f"A throw has at most {MOST_DICE} dice.")
            table.amend(index, value)

        self._answer(question_id, change)

    def dismiss(self, question_id: str) -> None:
        self._answer(question_id, lambda _, table: table.discard())

    def take_back(self, version: int) -> None:
        """Undo the camera's last throw, with the keep or the end of a turn that came with it."""
        with self.lock:
            self._catch_up()
            if self._game is None or version != self._entered.stop or not self._may_take_back():
                raise Refused("That throw has been taken back already, or another move has followed it.")
            self._games.play(self._game.id, ["undo"] * len(self._entered), self._game.version)
        self._changed()

    def _may_take_back(self) -> bool:
        if self._game is None or not self._entered:
            return False
        return all(entry.source is Source.COMPUTER for entry in self._game.match.log[self._entered.stop :])

    def _answer(self, question_id: str, act: Callable[[Question, Table], None]) -> None:
        with self.lock:
            if self._question is None or self._table is None or question_id != self._question_id:
                raise Refused("That question has been answered already.")
            act(self._question, self._table)
            self._advance()
        self._changed()

    def _advance(self) -> None:
        """Enter the throws that wait, up to the first that needs an answer."""
        if self._busy:
            return
        question = None
        while question is None and self._catch_up() and self._game and self._table:
            advice = self._games.state(self._game)["advice"]
            ruling = self._table.ruling([choice["move"] for choice in advice])
            if isinstance(ruling, Question):
                question = ruling
            elif ruling:
                question = self._try(ruling)
        if question != self._question or (question and not self._question_id.startswith(self._moment)):
            self._question, self._question_id = question, f"{self._moment}{secrets.token_hex(4)}"

    @property
    def _moment(self) -> str:
        """Two like throws in a row are two questions, so that a double tap cannot answer both."""
        return f"{self._game and self._game.version}.{len(self._table or ())}."

    def _try(self, moves: Sequence[str]) -> Question | None:
        try:
            self._enter(moves)
        except (Stale, NotFound):
            return None
        except (RequestError, ScoringError) as error:
            again = Option("Try again", tuple(moves))
            return Question("not-now", f"The throw was not entered. {error}", (), (again,))
        return None

    def _enter(self, moves: Sequence[str]) -> None:
        assert self._game is not None
        version = self._game.version
        self._busy = True
        try:
            game = self._games.play(self._game.id, moves, version, Source.CAMERA)
        finally:
            self._busy = False
        self._entered = range(version, game.version)

    def _catch_up(self) -> bool:
        if self._game is None or self._table is None:
            return False
        try:
            self._game = self._games.get(self._game.id)
        except NotFound:
            self._game = self._table = self._question = None
            return False
        self._table.follow(self._game.match)
        return True
