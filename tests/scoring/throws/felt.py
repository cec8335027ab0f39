"""`Felt` stands for the webcam: it tells what was thrown, what lay still and what left."""

from itertools import count

from pipsight.scoring import Match
from pipsight.scoring.throws import Answer, GoneDie, Moves, Observation, Origin, SeenDie, interpret
from pipsight.scoring.throws.held import HeldThrows
from pipsight.scoring.throws.wording import option_label


class Felt:
    def __init__(self, game, players=("Ann", "Bo"), lying="", **rules):
        self.match = Match.start(game, list(players), rules)
        self.held = HeldThrows(self.match)
        self.ranked = []
        self._numbers, self._clock = count(1), count(step=2)
        self.lying = self._dice(lying)
        self._gone = []

    def _dice(self, faces):
        return [
            SeenDie(int(face), None, "blurred" if after == "?" else None, track=next(self._numbers))
            for face, after in zip(faces, f"{faces} "[1:], strict=True)
            if face != "?"
        ]

    def take(self, faces=None):
        """One trip of the hand, for the newest dice with these faces, or for all."""
        seconds = next(self._clock)
        for face in [die.value for die in self.lying] if faces is None else map(int, faces):
            die = next(die for die in reversed(self.lying) if die.value == face)
            self.lying.remove(die)
            self._gone.append(GoneDie(die.track, die.value, seconds))
        return self

    def throw(self, faces):
        """A ? follows a doubtful die."""
        thrown, still = tuple(self._dice(faces)), tuple(self.lying)
        self.held.add(Observation(thrown, origin=Origin.WEBCAM, still=still, gone=tuple(self._gone)))
        self.lying, self._gone = [*still, *thrown], []
        return self.tap()

    def tap(self, *moves, source="tap"):
        for move in moves:
            self.match = self.match.play(move, source)
        self.held.follow(self.match)
        verdict = self.question
        return self.tap(*verdict.moves, source="camera") if isinstance(verdict, Moves) else self

    def answer(self, words):
        return self._give(Answer(next(at for at, label in enumerate(self.labels) if words in label)))

    def amend(self, index, value):
        return self._give(Answer(die=index, value=value))

    def _give(self, answer):
        self.held.throws[0] = self.question.answered(answer)
        return self.tap()

    @property
    def question(self):
        held = self.held
        return interpret(self.match, held.throws[0], held.memory, self.ranked) if held.throws else None

    @property
    def labels(self):
        question = self.question
        return [
            option_label(each, question, self.match).worded(self.match.names) for each in question.options
        ]

    @property
    def moves(self):
        return [f"{self.match.names[step.seat]}: {step.move}" for step in self.match.steps]
