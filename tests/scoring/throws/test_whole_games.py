"""Whole games of every kind, played through observations of a simulated lawn."""

import cmath
import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count

import pytest

from pipsight.scoring import GAMES, Match
from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Move
from pipsight.scoring.throws.interpret import interpret
from pipsight.scoring.throws.memory import INTERPRETATIONS_KEPT, Interpretation
from pipsight.scoring.throws.observation import Channel, Observation, Role, SeenDie, faces
from pipsight.scoring.throws.questions import Question

GAMES_EACH = 2
SHORT = {
    "pig": {"goal": 30},
    "farkle": {"goal": 2000},
    "bunco": {"rounds": 1},
    "super-six": {"sticks": 9},
    "score-pad": {"dice": 3, "rounds": 4},
}


@dataclass(eq=False)
class Lying:
    value: int
    place: complex
    track: int
    owner: int | None = None


class Lawn:
    """The true game, the game as it is entered, and the dice that lie about."""

    def __init__(self, name, channel, chance):
        self.channel, self.chance = channel, chance
        self.truth = self.match = Match.start(name, ["A", "B", "C"][: chance.choice([2, 3])], SHORT.get(name))
        self.memory, self.tally = (), Counter()
        self.brought_back = False
        self.carries_off, self.hand_held = chance.random() < 0.5, chance.random() < 0.7
        self._tracks, self.lying, self.in_play, self.gone = count(1), [], [], []
        if self.truth.state.wanted.own_dice:
            self.lying = [self._land(owner=seat) for seat in self.truth.state.seats]
        elif chance.random() < 0.4:
            self.lying = [self._land()]

    def _land(self, owner=None):
        place = complex(self.chance.uniform(-400, 400), self.chance.uniform(-400, 400))
        if any(abs(place - die.place) < 70 for die in self.lying):
            return self._land(owner)
        return Lying(self.chance.randint(1, 6), place, next(self._tracks), owner)

    def choose(self):
        """Make choices until a throw is due. A keep is entered, or not, or another one is."""
        while not self.truth.finished:
            state = self.truth.state
            choices = state.choices()
            if state.wanted and not state.wanted.may_keep and (not choices or self.chance.random() < 0.7):
                return
            keeps = [choice.move for choice in choices if choice.kind == "keep"]
            move = self.chance.choice(keeps if keeps and self.chance.random() < 0.8 else choices)
            if move in keeps:
                self.truth = self.truth.play(move)
                if not self.truth.state.choices() or state.wanted or self.chance.random() < 0.6:
                    told = self.chance.choice([move, move, None, self.chance.choice(keeps)])
                    self.match = self.match.play(told) if told else self.match
                    return
                self.match = self.match.play(move)
            else:
                self.truth, self.match = self.truth.play(move.move), self.match.play(move.move)

    def throw(self):
        state, aside = self.truth.state, []
        for face in state.wanted.aside:
            aside.append(next(die for die in self.in_play if die.value == face and die not in aside))
        if state.wanted.own_dice:
            self._take([die for die in self.lying if die.owner == state.seat])
        else:
            self.brought_back = bool(state.showing) and any(
                die not in self.lying + aside for die in self.in_play
            )
            self._take(aside if self.carries_off else [])
            self._take([die for die in self.in_play if die not in aside])
        thrown = []
        for _ in range(state.wanted.count):
            thrown.append(self._land(state.seat if state.wanted.own_dice else None))
            self.lying.append(thrown[-1])
        self.in_play = aside + thrown
        self.truth = self.truth.play(str(Move("roll", tuple(die.value for die in thrown))))
        return thrown

    def _take(self, dice):
        seconds = len(self.gone)
        self.gone += [
            SeenDie(die.value, track=die.track, left_at=seconds) for die in dice if die in self.lying
        ]
        self.lying = [die for die in self.lying if die not in dice]

    def observe(self, thrown):
        chance = self.chance
        turn = cmath.rect(chance.uniform(0.8, 1.2), chance.uniform(0, 6.3)) if self.hand_held else 1

        def seen(die):
            centre, half = 1000 + 1000j + die.place * turn, 25 * abs(turn)
            box = tuple(round(edge + side) for side in (-half, half) for edge in (centre.real, centre.imag))
            moved = die in thrown if self.channel is Channel.VIEWFINDER and self.memory else None
            return SeenDie(die.value, box, moved=moved, track=die.track)

        dice = tuple(seen(die) for die in chance.sample(self.lying, len(self.lying)))
        gone, self.gone = tuple(self.gone), []
        if self.channel is not Channel.WEBCAM:
            return Observation(dice, dice, (2000, 2000), channel=self.channel)
        still = tuple(seen(die) for die in self.lying if die not in thrown)
        return Observation(tuple(map(seen, thrown)), channel=self.channel, still=still, gone=gone)

    def is_true(self, moves):
        return reduce(Match.play, moves, self.match).state == self.truth.state

    def true_answer(self, seen, taps=4):
        """Take an option, or leave out a die that takes no part. Returns what is then entered."""
        result = interpret(self.match, seen, self.memory)
        if isinstance(result, Interpretation):
            return result if self.is_true(result.moves) else None
        tracks = {die.track for die in self.in_play}
        idle = [
            at for at, die in enumerate(seen.dice) if die.track not in tracks and die.role is not Role.OUT
        ]
        options = [answer for _, answer in result.options if not answer.chosen or self.is_true(answer.chosen)]
        answers = [*options, *map(result.amended, idle[:1])] if taps else []
        return next(filter(None, (self.true_answer(answer, taps - 1) for answer in answers)), None)

    def is_as_declared(self, seen):
        """Whether the throw that the game waits for could have left these very dice in view."""
        wanted, spare = self.match.state.wanted, [die for die in self.lying if die not in self.in_play]
        shown = faces(seen.dice)
        return wanted and any(
            len(without(shown, (*aside, *idle)) or ()) == wanted.count
            for aside in ((), wanted.aside)
            for idle in ((), tuple(die.value for die in spare))
        )

    def play_a_throw(self):
        declared_truly = self.match.state == self.truth.state
        seen = self.observe(self.throw())
        result = interpret(self.match, seen, self.memory)
        self.tally[type(result)] += 1
        if isinstance(result, Interpretation) and not self.is_true(result.moves):
            # The webcam cannot see which of the dice that were carried off come back.
            assert self.is_as_declared(seen) if self.channel is not Channel.WEBCAM else self.brought_back
            assert not declared_truly or any(die not in self.in_play for die in self.lying)
            self.match, self.memory = self.truth, ()
            return
        answered = self.true_answer(seen)
        assert answered, f"No answer to {result.reason} gives the true throw."
        self.match = reduce(lambda match, move: match.play(move, "photo"), answered.moves, self.match)
        self.memory = (replace(answered, version=self.match.version), *self.memory)[:INTERPRETATIONS_KEPT]
        if self.channel is not Channel.WEBCAM and self.chance.random() < 0.2:
            again = self.observe([]) if len(self.lying) > 2 or self.channel is Channel.VIEWFINDER else seen
            assert isinstance(interpret(self.match, again, self.memory), Question)


@pytest.mark.parametrize("channel", [Channel.PHOTO, Channel.VIEWFINDER, Channel.WEBCAM])
@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.uses_dice])
def test_no_wrong_move_is_silent_and_every_question_has_the_true_answer(name, channel):
    tally, chance = Counter(), random.Random(f"{name} {channel.value}")
    for _ in range(GAMES_EACH):
        lawn = Lawn(name, channel, chance)
        lawn.choose()
        while not lawn.truth.finished:
            lawn.play_a_throw()
            lawn.choose()
        assert lawn.match.state == lawn.truth.state
        tally += lawn.tally
    assert tally[Interpretation]
