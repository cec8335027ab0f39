"""`Felt` stands for the webcam: it tells what was thrown, what lay still and what left."""

from itertools import count

from pipsight.scoring import Match
from pipsight.scoring.throws.holder import Holder
from pipsight.scoring.throws.observation import Observation, SeenDie


class Felt:
    def __init__(self, game, players=("Ann", "Bo"), lying="", **rules):
        self.match = Match.start(game, list(players), rules)
        self.held = Holder(self.match)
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
            self._gone.append(SeenDie(die.value, track=die.track, left_at=seconds))
        return self

    def throw(self, faces, seen=True, **known):
        """A ? follows a doubtful die."""
        thrown, still = tuple(self._dice(faces)), tuple(self.lying)
        self.lying = [*still, *thrown]
        if seen:
            self.held.add(Observation(thrown, watched=True, still=still, gone=tuple(self._gone), **known))
            self._gone = []
        return self.tap()

    def tap(self, *moves, source="tap", made=None):
        for move in moves:
            self.match = self.match.play(move, source)
        self.held.follow(self.match, made)
        throw = self.held.throws and self.held.interpret_first(self.ranked)
        return self.tap(*throw.moves, source="camera", made=throw) if throw else self

    def answer(self, words):
        return self.choose(next(at for at, label in enumerate(self.labels) if words in label))

    def choose(self, option):
        return self.give(self.question.options[option][1])

    def amend(self, index, value):
        return self.give(self.question.amended(index, value))

    def give(self, answer):
        self.held.answer(answer)
        return self.tap()

    @property
    def question(self):
        return self.held.question

    @property
    def labels(self):
        return [label.worded(self.match.names) for label, _ in self.question.options]

    @property
    def moves(self):
        return [f"{self.match.names[step.seat]}: {step.move}" for step in self.match.steps]
