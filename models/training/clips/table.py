"""A stored game behind a camera, and the people who tap whatever the camera leaves to them."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
from cv2.typing import MatLike

from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.games.moves import Dice, Move
from pipsight.scoring.match.steps import Step
from pipsight.scoring.throws.holder import throws_since
from pipsight.scoring.throws.observation import Observation
from pipsight.scoring.throws.questions import Question
from pipsight.scoring.throws.sequences import due_throw, sequences_to_next_turn
from pipsight.service.game import Game
from pipsight.service.services import Services
from pipsight.service.settings import Settings
from pipsight.vision import Reader
from pipsight.webui.hosts.server.host import ServerHost

GAME_OF = {1: "pig", 2: "round-the-clock", 3: "bunco", 5: "big-roller", 6: "farkle"}
"""By the number of dice that begin a turn."""
_FOR_TWO = ("bunco", "blackjack")


@dataclass(frozen=True)
class Sent:
    """A frame as a browser sends it."""

    jpeg: bytes
    seconds: float

    @classmethod
    def of(cls, pixels: MatLike, seconds: float) -> "Sent":
        return cls(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes(), seconds)


class Table:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._id = ""
        self._version = 0

    @property
    def game(self) -> Game:
        return self.services.games.get(self._id)

    @property
    def entered(self) -> list[Step]:
        """The throws since the people last did anything."""
        return throws_since(self.game.match, self._version)

    def make_due(self, count: int, rethrow: bool = False, name: str | None = None) -> None:
        """The turn is ended, or another game begun, unless such a throw is due."""
        if self._id and not self.game.match.finished:
            state = self.game.match.state
            due, endings = due_throw(state), sequences_to_next_turn(state)
            if rethrow if due.may_keep else due.count == count:
                return self.tap()
            if endings and endings[0].wanted.count == count:
                return self.tap(*endings[0].moves)
        name = name or GAME_OF[count]
        return self.begin(name, ["Ann", "Bo"][: 1 + (name in _FOR_TWO)])

    def begin(self, name: str, players: Iterable[str]) -> None:
        self._id = self.services.games.create(name, list(players), None).id
        self.tap()

    def tap(self, *moves: str) -> None:
        if moves:
            self.services.games.play(self._id, moves, self.game.version)
        self._version = self.game.version

    def take_back(self) -> None:
        self.tap(*["undo"] * (self.game.version - self._version))

    def tap_in(self, faces: Dice) -> None:
        """In place of whatever the camera entered. A re-throw's faces include the kept ones."""
        self.take_back()
        self.tap(str(Move("roll", faces)))


@contextmanager
def laid_table(reader: Reader, analyst: Analyst | None = None) -> Iterator[Table]:
    """The server's own camera follows from game to game. Without an `analyst` there is no advice."""
    with TemporaryDirectory() as folder:
        host, settings = ServerHost(reader), Settings(Path(folder), Path(folder), camera="clips")
        analyst = analyst or Analyst(submit=lambda _: None)
        with closing(host.scheduler), closing(Services(settings, host, analyst)) as services:
            yield Table(services)


@cache
def ready_analyst() -> Analyst:
    """The advice for Big Roller bears on which keeps a webcam asks about. No other game's table is built."""
    analyst = Analyst(submit=lambda _: None)
    for players in ("A", "ABC"):
        analyst.analyse(Match.start("big-roller", [*players]).play("roll 12345"))
    return analyst


def faces_of(step: Step) -> Dice:
    """What a throw leaves showing where dice may be kept, and otherwise what was thrown."""
    return step.after.showing if due_throw(step.before).may_be_final else step.move.dice


def true_answer(question: Question, faces: Dice) -> Observation | None:
    """The option that enters these faces in the mover's turn, if there is one."""
    for _, answer in question.options:
        match = question.match
        for move in () if answer.ending else answer.chosen:
            match = match.play(move)
        if match is not question.match and match.last_step and faces_of(match.last_step) == faces:
            return answer
    return None
