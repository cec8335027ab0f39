"""Enters the throws of a photo, a viewfinder or a webcam in a stored game, or holds them for an answer."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pipsight.scoring import ScoringError, Source
from pipsight.scoring.throws.holder import Holder
from pipsight.scoring.throws.interpret import ask_to_go_on
from pipsight.scoring.throws.memory import Interpretation, Memory
from pipsight.scoring.throws.questions import Reason
from pipsight.scoring.throws.sequences import awaits_closing, best_ending
from pipsight.service.errors import Refused, RequestError, Stale
from pipsight.service.game import Game
from pipsight.service.games import Games


class Scorer(Holder):
    """It has no lock: a photo's lasts for one request, and `Cameras` guards those of the webcams."""

    def __init__(self, games: Games, game: Game, memory: Memory = ()) -> None:
        super().__init__(game.match, memory)
        self._games, self.game = games, game
        self._entering = False
        """Those who hear of a move may call `advance` before the call that made it has returned."""

    @property
    def waiting(self) -> int:
        return 0 if self.question and self.question.reason is Reason.OVER else len(self.throws)

    @property
    def expected(self) -> int | None:
        """How many dice the next throw should have, if that is known."""
        wanted = None if self.match.finished or self.throws else self.match.state.wanted
        return wanted.count if wanted and not wanted.may_keep else None

    @property
    def to_take_back(self) -> int | None:
        """What names the last throw: the version that it made, while only the computer has moved since.

        One that is still held has made none, and is named by a negative number.
        """
        if self.waiting:
            return -int(self.throws[-1].id, 16)
        last = self.memory[0] if self.memory and self.memory[0].moves else None
        later = self.match.since(last.version) if last else ()
        return last.version if last and all(entry.source is Source.COMPUTER for entry in later) else None

    def take_back(self, version: int) -> None:
        """Drop the last throw if it is held, or undo it, with any keep or end of a turn before it."""
        if version != self.to_take_back:
            raise Refused("That throw has been taken back already, or another move has followed it.")
        if not self.waiting:
            self._games.play(self.game.id, ["undo"] * len(self.memory[0].moves), self.game.version)
        elif len(self.throws) == 1:
            self.answer(None)
        else:
            self.throws.pop()

    def advance(self, store: Callable[[Interpretation, Game], None] | None = None) -> None:
        """Enter the throws that wait, up to the first that needs an answer. `store` shares each commit."""
        while not self._entering:
            self.game = self._games.get(self.game.id)
            self.follow(self.game.match)
            if self.question or not self.throws:
                return
            if throw := self.interpret_first(self._ranked(self.game)):
                self._enter(throw, store and partial(store, throw))

    def _ranked(self, game: Game) -> list[str]:
        """A box is filled by the advice where nobody touches, so there it is waited for."""
        analysis = self._games.analysis(game, wait=game.match.state.rules.no_touch)
        return [choice.move for choice in analysis.advice.choices]

    def _enter(self, throw: Interpretation, store: Callable[[Game], None] | None) -> None:
        game, source = self.game, Source.CAMERA if throw.seen.watched else Source.PHOTO
        self._entering = True
        try:
            with suppress(Stale):
                game = self._games.play(game.id, throw.moves, game.version, source, also_store=store)
                self.follow(game.match, throw)
                if awaits_closing(game.match):
                    best = best_ending(game.match.state, self._ranked(game))
                    self._games.play(game.id, best.moves, game.version, source)
        except (RequestError, ScoringError) as error:
            # A photo's sender is told of the error. The webcam has nobody to tell, so it asks.
            if not throw.seen.watched:
                raise
            self.question = ask_to_go_on(self.match, Reason.NOT_ENTERED, throw.seen, error.said)
        finally:
            self._entering = False
