"""Enters a camera's throws in one game, or holds them for an answer."""

import secrets
import threading
from dataclasses import replace
from typing import TypedDict

from pipsight.scoring import ScoringError, Source
from pipsight.scoring.throws import Answer, Moves, Observation, Question, Reason, interpret
from pipsight.scoring.throws.held import HeldThrows
from pipsight.scoring.throws.outcomes import GO_ON
from pipsight.service.errors import NotFound, Refused, RequestError, Stale
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.throws.shapes import QuestionJson, question_json


class HeldJson(TypedDict):
    question: QuestionJson | None
    held: int
    take_back: int | None


class Scorer:
    def __init__(self, games: Games, game: Game) -> None:
        self._games = games
        self._lock = threading.RLock()
        self.game = game
        self._held = HeldThrows(game.match)
        self._entering = False
        self._question: Question | None = None
        self._asked: QuestionJson | None = None
        self._entered = range(0)
        """The versions that the last throw was entered at."""

    @property
    def playing(self) -> bool:
        return not self.game.match.finished

    @property
    def waiting(self) -> int:
        return len(self._held.throws) if self.playing else 0

    @property
    def expected(self) -> int | None:
        """How many dice the next throw should have, if that is known."""
        wanted = self.game.match.state.wanted if self.playing and not self.waiting else None
        return wanted.count if wanted and not wanted.may_keep else None

    def to_json(self) -> HeldJson:
        take_back = self._entered.stop if self._may_take_back() else None
        return {"question": self._asked, "held": self.waiting, "take_back": take_back}

    def see(self, seen: Observation) -> None:
        with self._lock:
            self._catch_up()
            self._held.add(seen)
            self.advance()

    def answer(self, question_id: str, answer: Answer | None) -> None:
        """None says that it was no throw."""
        with self._lock:
            self.advance()
            if self._question is None or self._asked is None or question_id != self._asked["id"]:
                raise Refused("That question has been answered already.")
            seen = answer and self._question.answered(answer)
            self._held.throws[:1] = [seen] if seen and seen.dice else []
            self._question = None
            self.advance()

    def take_back(self, version: int) -> None:
        """Undo the last throw, with the keep or the end of a turn that came with it."""
        with self._lock:
            self._catch_up()
            if version != self._entered.stop or not self._may_take_back():
                raise Refused("That throw has been taken back already, or another move has followed it.")
            self._games.play(self.game.id, ["undo"] * len(self._entered), self.game.version)

    def advance(self) -> None:
        """Enter the throws that wait, up to the first that needs an answer."""
        with self._lock:
            if self._entering:
                return
            version, question = self.game.version, None
            while question is None and self._catch_up() and self.waiting:
                ranked = [choice.move for choice in self._games.analysis(self.game).advice.choices]
                verdict = interpret(self.game.match, self._held.throws[0], self._held.memory, ranked)
                question = verdict if isinstance(verdict, Question) else self._enter(verdict)
            # Two like throws in a row are two questions, so that a double tap cannot answer both.
            if question != self._question or version != self.game.version or question is None:
                self._question, match = question, self.game.match
                self._asked = question_json(question, secrets.token_hex(6), match) if question else None

    def _enter(self, verdict: Moves) -> Question | None:
        version, self._entering = self.game.version, True
        try:
            game = self._games.play(self.game.id, verdict.moves, version, Source.CAMERA)
            self._entered = range(game.version - len(verdict.moves), game.version)
        except (Stale, NotFound):
            pass
        except (RequestError, ScoringError) as error:
            seen = replace(self._held.throws[0], chosen=verdict)
            return Question(Reason.NOT_ENTERED, seen, (GO_ON,), note=str(error))
        finally:
            self._entering = False
        return None

    def _may_take_back(self) -> bool:
        later = self.game.match.since(self._entered.stop) if self._entered else None
        return later is not None and all(entry.source is Source.COMPUTER for entry in later)

    def _catch_up(self) -> bool:
        if game := self._games.find(self.game.id):
            self.game = game
            self._held.follow(game.match)
        return game is not None
