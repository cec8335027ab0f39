"""The one holder of throws that wait, and of the question about the first."""

from collections.abc import Sequence
from dataclasses import replace

from pipsight.scoring.games.moves import Move
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source, Step, persons_step, steps_to

from .interpret import interpret
from .joining import joined
from .memory import INTERPRETATIONS_KEPT, Interpretation, Memory
from .observation import Observation, faces
from .questions import Question, Reason
from .sequences import due_throw, sequences_on, sequences_to_next_turn
from .splits import shared


class Holder:
    """Throws wait in order, so that a question never gives the next one to the wrong player.

    Whoever has the match makes the moves that `interpret_first` gives, and has this `follow` every change.
    """

    def __init__(self, match: Match, memory: Memory = ()) -> None:
        self.match, self.memory = match, memory
        self.throws: list[Observation] = []
        self.question: Question | None = None
        self.ranked: Sequence[str] = ()
        """The advice by which the question's options were ordered."""

    def add(self, seen: Observation) -> None:
        is_empty = not (seen.dice or seen.missing)
        if seen.watched and (not self.match.state.uses_dice or is_empty):
            return
        whole = joined(self.throws[-1], seen, self._asked_for) if self.throws else None
        if whole and len(whole.dice) <= _largest_throw(self.match, len(self.throws[-1].dice)):
            self.throws[-1], self.question = whole, self.question if len(self.throws) > 1 else None
        elif not (seen.watched and self._is_over_despite(seen)):
            self.throws.append(seen)

    @property
    def awaits_the_computer(self) -> bool:
        """The first throw has ended a turn with no touch, and goes in by itself after the computer's."""
        step, question = persons_step(self.match.last_step), self.question
        return bool(question and question.reason is Reason.COMPUTERS_TURN and step and step.automatic)

    @property
    def _asked_for(self) -> int:
        """How many more dice the last throw is said to need."""
        asked = self.question
        if not (asked and asked.reason is Reason.TOO_FEW and len(self.throws) == 1):
            return 0
        return due_throw(asked.match.state).count - len(asked.seen.counted)

    def _is_over_despite(self, seen: Observation) -> bool:
        """People play with the dice after a game. That never counts, even if an answer reopens the game."""
        result = self.match.finished and interpret(self.match, seen, self.memory)
        return isinstance(result, Question) and result.reason is Reason.OVER

    def may_be_entered(self, seen: Observation, since: int) -> bool:
        """Whether someone has entered it after this version, by other means, before it was seen."""
        steps = throws_since(self.match, max([since, *(each.version for each in self.memory[:1])]))[-1:]
        size = len(seen.dice) + len(seen.missing)
        return any(size >= len(step.move.dice) and _may_be(seen, step) for step in steps)

    def answer(self, seen: Observation | None) -> None:
        """None says that the first was no throw, as does leaving out every die that the webcam saw."""
        self.throws[:1] = [seen] if seen and (seen.dice or not seen.watched) else []
        self.question = None

    def interpret_first(self, ranked: Sequence[str] = ()) -> Interpretation | None:
        """None if the throw has become the `question`."""
        result = interpret(self.match, self.throws[0], self.memory, ranked)
        self.question, self.ranked = result if isinstance(result, Question) else None, ranked
        return None if isinstance(result, Question) else result

    def follow(self, match: Match, made: Interpretation | None = None) -> None:
        """Take in the moves since, which may be those `made` for the first throw.

        A photo is overtaken by any other move. The webcam's first throw is settled by being entered in any
        way. After an undo, or a throw that it missed, it is not known whose its throws are, so they are kept
        for a person's word.
        """
        since, self.match = self.match.version, match
        if match.version == since:
            return
        by_a_person = not made and any(entry.source is not Source.COMPUTER for entry in match.since(since))
        if by_a_person and self.question and self.question.reason.kind == "whose":
            # Whoever ends the turn with that question before them has answered it.
            self.throws = [replace(seen, landed_at=None) for seen in self.throws]
        undone, self.question = any(entry.move == "undo" for entry in match.since(since)), None
        for at, seen in enumerate(self.throws):
            self.throws[at] = seen.unplaced(seen.overtaken or (not made and (undone or not seen.watched)))
        if made and made.roll:
            entries = enumerate(match.since(since), since + 1)
            version = max(at for at, entry in entries if entry.source is not Source.COMPUTER)
            self._settle_first(replace(made, version=version))
        for step in [] if made else throws_since(match, since):
            if not self.throws or self.throws[0].overtaken:
                break
            if _may_be(self.throws[0], step):
                self._settle_first(Interpretation(self.throws[0], version=step.entry))
            else:
                self.throws[0] = replace(self.throws[0], overtaken=True)

    def _settle_first(self, entered: Interpretation) -> None:
        del self.throws[0]
        self.memory = (entered, *self.memory[: INTERPRETATIONS_KEPT - 1])


def throws_since(match: Match, version: int) -> list[Step]:
    """The throws that people have entered since, by their dice or by their results."""
    steps = (step for step in steps_to(match.last_step, match.version - version) if step.entry > version)
    return [each for each in steps if each.source is not Source.COMPUTER and _is_throw(each)]


def was_given_by_result(match: Match, seen: Observation) -> bool:
    """Whether the last throw was entered without its dice, and these would have given its result."""
    last = throws_since(match, 0)[-1:]
    return any(step.move.verb != "roll" and _may_be(seen, step) for step in last)


def _may_be(seen: Observation, step: Step) -> bool:
    """Whether a move may give this very throw, allowing for doubtful or missing dice, or one extra."""
    dice, wanted = faces(seen.dice), step.before.wanted
    if step.move.verb == "roll":
        sure = faces(die for die in seen.dice if not die.doubt)
        fitting = len(shared(sure, step.move.dice)) + len(dice) - len(sure)
        return fitting >= max(min(len(dice), len(step.move.dice)), len(dice) - 1)
    if wanted is None or wanted.count != len(dice):
        return False
    after = step.before.play(Move("roll", dice))
    return (after.seat, after.tally) == (step.after.seat, step.after.tally)


def _is_throw(step: Step) -> bool:
    before, move = step.before, step.move
    is_short = any(choice.kind == move.verb for choice in before.short_moves())
    by_result = is_short and all(choice.move != str(move) for choice in before.choices())
    return not step.corrected and (move.verb == "roll" or by_result)


def _largest_throw(match: Match, at_least: int) -> int:
    """The size of the throw that a handful of so many dice is a part of."""
    wanted = match.state.wanted
    if wanted and wanted.count >= at_least:
        return wanted.count
    sequences = [*sequences_on(match), *sequences_to_next_turn(match.state)]
    return max((sequence.wanted.count for sequence in sequences), default=0)
