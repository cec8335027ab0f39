"""Rendered games under a camera that looks down on a table, and the people who play them."""

from collections.abc import Iterable, Iterator, Sequence

from models.training.render.rng import Rng
from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.throws.observation import faces
from pipsight.scoring.throws.sequences import due_throw
from pipsight.service.camera.camera import SERVER
from pipsight.vision import Reader
from pipsight.vision.inference import run_now

from .metrics import Metrics
from .player import Answer
from .plays import PLAYS, Clip
from .table import Sent, Table, faces_of, laid_table, ready_analyst, true_answer

SIZE = (960, 540)
THROWS_A_CLIP = 10
_EARLIEST, _NOTICED, _LATEST = -0.25, 0.7, 1.6
"""Seconds after the dice rest: a call comes between the outer two, and a question is seen at the second."""
_HANDFULS = 2.5


def numbered_clip(number: int, seed: str) -> tuple[list[Sent], list[Answer]]:
    """Every kind of play meets a hand-held camera, a hand that stays in view, and both frame rates."""
    from .traced import TracedStage

    rng, variant = Rng(f"clips {seed} {number}"), number // len(PLAYS)
    clip = Clip(
        TracedStage(rng, SIZE),
        rng,
        rate=30 if variant % 5 == 4 else 15,
        hand_held=variant % 4 == 1,
        hand_stays=variant % 3 == 2,
    )
    shots = clip.film(PLAYS[number % len(PLAYS)], THROWS_A_CLIP)
    return [Sent.of(shot.pixels, shot.seconds) for shot in shots], clip.answers


def play(
    frames: Iterable[Sent], answers: Sequence[Answer], reader: Reader, metrics: Metrics, title: str
) -> None:
    """Nobody taps a keep. People end each turn, answer each question, and mend whatever is wrong."""
    with laid_table(reader, ready_analyst()) as table:
        people = _People(table, iter(frames), metrics, title)
        for answer, following in zip(answers, [*answers[1:], None], strict=True):
            one_is_added = following and len(following.thrown) == 1 and not following.taken
            people.throw(answer, "blackjack" if len(answer.thrown) == 3 and one_is_added else None)
        people.wait_for(None)


class _People:
    def __init__(self, table: Table, frames: Iterator[Sent], metrics: Metrics, title: str) -> None:
        self._table, self._frames, self._metrics, self._title = table, frames, metrics, title
        self._cameras = table.services.cameras
        self._now = 0.0

    def throw(self, answer: Answer, game: str | None) -> None:
        table = self._table
        table.make_due(len(answer.thrown), answer.rethrow, game)
        kept = without(due_throw(table.game.match.state).may_keep, answer.taken) or ()
        due = tuple(sorted(kept + answer.thrown))
        self.wait_for(answer)
        while self._now < answer.seconds + _LATEST and not table.entered and self._watch():
            if self._cameras.status(None).question and self._now > answer.seconds + _NOTICED:
                break
        self._mark(answer, due)

    def wait_for(self, answer: Answer | None) -> None:
        """Whatever is entered or asked before the throw is a fault, but for its first handful."""
        while (answer is None or self._now < answer.seconds + _EARLIEST) and self._watch():
            question = self._cameras.status(None).question
            if entered := self._table.entered:
                self._metrics.add("invented", self._note(entered[0].move))
                self._table.take_back()
            elif question:
                soon = answer and answer.seconds - self._now < _HANDFULS
                if not (answer and soon and without(answer.thrown, faces(question.seen.dice))):
                    self._metrics.add(
                        "no throw, asked", self._note(faces(question.seen.dice), question.reason.name)
                    )
                    with self._cameras.scorer(None) as scorer:
                        scorer.answer(None)

    def _mark(self, answer: Answer, due: Dice) -> None:
        table, question = self._table, self._cameras.status(None).question
        if table.entered:
            got = faces_of(table.entered[0])
            self._metrics.add(*("entered",) if got == due else ("wrong without asking", self._note(due, got)))
            self._metrics.delays.append(self._now - answer.seconds)
        elif question:
            got = faces(question.seen.dice)
            note = self._note(answer.thrown, got, question.reason.name, question.seen.doubt)
            self._metrics.add("asked, read rightly" if got == answer.thrown else "asked, misread", note)
            with self._cameras.scorer(None) as scorer:
                scorer.answer(true_answer(question, due))
        else:
            self._metrics.add("missed", self._note(answer.thrown))
        if [faces_of(step) for step in table.entered] != [due]:
            table.tap_in(due)
        table.tap()

    def _watch(self) -> bool:
        if frame := next(self._frames, None):
            self._now = frame.seconds
            run_now(self._cameras.take(SERVER, frame.jpeg, frame.seconds))
        else:
            run_now(self._cameras.shared.finish())
        return frame is not None

    def _note(self, *facts: object) -> str:
        return f"{self._title} at {self._now:.1f} s, {' '.join(map(str, facts))}"
