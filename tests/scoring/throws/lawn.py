"""A family's game on a simulated lawn, with its habits, as each way of seeing dice observes it."""

import cmath
from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count

from pipsight.scoring import Match
from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Move
from pipsight.scoring.throws.bucket import advised_keeps
from pipsight.scoring.throws.interpret import interpret
from pipsight.scoring.throws.joining import joined, with_picture
from pipsight.scoring.throws.memory import INTERPRETATIONS_KEPT, Interpretation, Keeping
from pipsight.scoring.throws.observation import UNSEEN, Edge, MissingDie, Observation, Role, SeenDie, faces
from pipsight.scoring.throws.questions import Question, Reason

SHORT = {
    "pig": {"goal": 30},
    "farkle": {"goal": 2000},
    "bunco": {"rounds": 1},
    "super-six": {"sticks": 9},
    "score-pad": {"dice": 3, "rounds": 4},
}
WRONG, FETCHED = "wrong without asking", "a die came out of the bucket"


@dataclass(eq=False)
class Lying:
    value: int
    place: complex
    track: int
    owner: int | None = None


class Lawn:
    """The true game, the game as it is entered, and the dice that lie about."""

    def __init__(self, name, channel, chance, bucket=None, spare=0.4, **rules):
        self.channel, self.chance = channel, chance
        players = ["A", "B", "C"][: chance.choice([2, 3])]
        self.truth = self.match = Match.start(name, players, SHORT.get(name, {}) | rules)
        self.memory, self.tally = (), Counter()
        self.brought_back = self.forgotten = False
        self.shown, self.ranked = [], ()
        self.carries_off = chance.random() < 0.5 if bucket is None else bucket
        self.hand_held = chance.random() < 0.7
        self._tracks, self.lying, self.in_play, self.gone = count(1), [], [], []
        if self.truth.state.wanted.own_dice:
            self.lying = [self._land(owner=seat) for seat in self.truth.state.seats]
        elif chance.random() < spare:
            self.lying = [self._land()]

    def _land(self, owner=None):
        place = complex(self.chance.uniform(-400, 400), self.chance.uniform(-400, 400))
        if any(abs(place - die.place) < 70 for die in self.lying):
            return self._land(owner)
        return Lying(self.chance.randint(1, 6), place, next(self._tracks), owner)

    def choose(self):
        """Make choices until a throw is due. Keeps and ends of turns go unentered, and keeps change."""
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
                self.truth = after = self.truth.play(move.move)
                ends_turn = not after.finished and after.state.turns_played != state.turns_played
                self.forgotten = ends_turn and self.chance.random() < 0.3
                self.match = self.match if self.forgotten else self.match.play(move.move)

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
            moved = die in thrown if self.channel == "viewfinder" and self.memory else None
            return SeenDie(die.value, box, moved=moved, track=die.track)

        dice = tuple(seen(die) for die in chance.sample(self.lying, len(self.lying)))
        gone, self.gone = tuple(self.gone), []
        if self.channel != "webcam":
            return Observation(dice, dice, (2000, 2000))
        still = tuple(seen(die) for die in self.lying if die not in thrown)
        return Observation(tuple(map(seen, thrown)), watched=True, still=still, gone=gone)

    def is_true(self, moves):
        return reduce(Match.play, moves, self.match).state == self.truth.state

    def may_be_true(self, answer):
        if answer.chosen:
            return self.is_true(answer.ending + answer.chosen)
        before = self.truth.last_step.before
        return not answer.ending or reduce(Match.play, answer.ending, self.match).state == before

    def true_answer(self, seen, taps=6, result=None):
        """Take an option, or leave out a die that takes no part. Returns what is then entered."""
        result = result or self.ask(seen)
        if isinstance(result, Interpretation):
            return result if self.is_true(result.moves) else None
        tracks = {die.track for die in self.in_play}
        idle = [
            at for at, die in enumerate(seen.dice) if die.track not in tracks and die.role is not Role.OUT
        ]
        options = [answer for _, answer in result.options if self.may_be_true(answer)]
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

    @property
    def swap_is_unlikely(self):
        """No camera sees into the bucket. It believes a tapped keep, and no bad swap until one was seen."""
        keep, tapped = str(self.truth.last_step.previous.move), self.match.last_step.move.verb == "keep"
        warned = self.memory and self.memory[0].keeping is Keeping.POOR_FROM_THE_BUCKET
        return self.brought_back and (tapped or (keep in advised_keeps(self.ranked)[2:] and not warned))

    def ask(self, seen):
        return interpret(self.match, seen, self.memory, self.ranked)

    def play_a_throw(self, mishaps=0):
        """Returns the question that it raised, if any."""
        declared_truly, forgotten = self.match.state == self.truth.state, self.forgotten
        seen = self.observe(self.throw())
        if forgotten and self.channel == "photo" and self.memory:
            self.press_retake(seen)
        if mishaps and declared_truly and self.chance.random() < mishaps:
            self.lose_a_die(seen)
            self.hold_up(seen)
        result, self.forgotten = self.ask(seen), False
        self.tally[type(result)] += 1
        if isinstance(result, Interpretation) and not self.is_true(result.moves):
            if not (forgotten and self.can_be_handed_on(result)):
                assert not forgotten or self.match.last_step.move.verb == "keep"
                assert self.is_as_declared(seen) if self.channel != "webcam" else self.swap_is_unlikely
                assert not declared_truly or any(die not in self.in_play for die in self.lying)
            self.match, self.memory, self.shown = self.truth, (), []
            return None
        answered = self.true_answer(seen, result=result)
        assert answered, f"No answer to {result.reason} gives the true throw."
        self.match = reduce(lambda match, move: match.play(move, "photo"), answered.moves, self.match)
        self.memory = (replace(answered, version=self.match.version), *self.memory)[:INTERPRETATIONS_KEPT]
        self.shown = [*self.shown[-2:], seen]
        return result if isinstance(result, Question) else None

    def lose_a_die(self, seen):
        """One lands out of view, where a spare or a kept die may make up the count. Then it is shown."""
        thrown = {die.track for die in self.in_play[len(self.match.state.wanted.aside) :]}
        lost = self.chance.choice([die for die in seen.dice if die.track in thrown])
        rest = tuple(die for die in seen.dice if die != lost)
        where = () if self.channel == "photo" else (MissingDie(beyond=Edge.LEFT),)
        short = replace(seen, dice=rest, read=rest if seen.read else (), missing=where)
        if not isinstance(self.ask(short), Question):
            # Only a photo has no word of the lost die, and then a die that nobody has named must stand in.
            assert not where
            assert len(rest) >= self.match.state.wanted.count
            assert not (self.memory and self.memory[0].seen.left_out) or self.match.state.wanted.own_dice
            self.tally["stand-in"] += 1
            return
        if self.channel == "webcam":
            shown = Observation((lost,), watched=True, doubt=UNSEEN, still=seen.still + rest)
            assert self.ask(joined(short, shown)).__class__ is self.ask(seen).__class__
        elif self.channel == "photo" and isinstance(self.ask(seen), Interpretation):
            whole = with_picture(short, Observation((lost,), (lost,), seen.size))
            assert self.true_answer(whole) or not self.true_answer(seen)

    def hold_up(self, seen):
        """A live camera that has not seen dice roll, or has seen them on a hand, enters nothing."""
        assert self.channel == "photo" or isinstance(self.ask(replace(seen, doubt=UNSEEN)), Question)

    def can_be_handed_on(self, result):
        """Where nothing can tell, the state offers the move that gives the throw to the next player."""
        match = reduce(lambda match, move: match.play(move, "photo"), result.moves, self.match)
        offer = match.to_json(moves=1)["may_go_to"]
        return offer and offer["player"] == self.truth.names[self.truth.last_step.seat]

    def press_retake(self, seen):
        """The next player presses it for want of another button."""
        result = self.ask(replace(seen, retake=True))
        assert isinstance(result, Question) or faces(seen.dice) in self.faces_entered_last

    @property
    def faces_entered_last(self):
        last, step = self.memory[0].seen, self.match.last_step
        return faces(last.dice), step.move.dice, step.after.showing

    def show_old_dice(self):
        """A second look, dice that were pushed about, or an earlier photo. A webcam sees that none rolled."""
        if self.channel == "webcam" or not self.shown:
            return
        again = [self.observe([]), *(self.shown if self.channel == "photo" else [])]
        if self.match.last_step.move.verb != "keep" and self.chance.random() < 0.5:
            in_view = [die for die in self.in_play if die in self.lying]
            pushed = self.chance.sample(in_view, self.chance.randint(1, len(in_view)))
            for die in pushed:
                die.place = self._land().place
            again.append(self.observe(pushed))
        for seen in again:
            question = self.ask(seen)
            assert isinstance(question, Question) and question.reason.kind in ("same", "not-now")
            self.tally[question.reason] += 1


def needless_questions(lawn, rank, taps_keeps, pick=None):
    """By their reasons, in a game of Big Roller whose boxes are all entered. `rank` gives the advice."""
    asked = Counter()
    while not lawn.truth.finished:
        question = lawn.play_a_throw()
        if not lawn.memory:
            asked[WRONG] += 1
        elif question and question.reason is Reason.WHAT_KEPT and lawn.brought_back:
            asked[FETCHED] += 1
        elif question and question.reason is not Reason.NUDGED:  # The viewfinder lets that one pass.
            asked[question.reason.name] += 1
        lawn.ranked = rank(lawn.truth)
        move = pick(lawn.truth, lawn.ranked) if pick else lawn.ranked[0]
        lawn.truth = lawn.truth.play(move)
        if taps_keeps or not move.startswith("keep"):
            lawn.match, lawn.ranked = lawn.match.play(move), ()
    return asked
