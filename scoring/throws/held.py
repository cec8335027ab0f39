"""The webcam's throws wait in order, so that a question never gives the next to the wrong player."""

from dataclasses import replace

from pipsight.scoring.games.moves import Move
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source, Step, steps_to

from .memory import INTERPRETATIONS_KEPT, Interpretation, Memory
from .observation import Observation, faces
from .sequences import sequences_on, sequences_to_next_turn
from .splits import shared

MOST_HELD = 20


class HeldThrows:
    """`add` each throw, interpret the first of `throws`, and `follow` the match whenever it has changed."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.throws: list[Observation] = []
        self.memory = Memory()

    def add(self, seen: Observation) -> None:
        if self.match.finished or not self.match.state.uses_dice or not seen.dice:
            return
        whole = _joined(self.throws[-1], seen) if self.throws else None
        if whole and len(whole.dice) <= _largest_throw(self.match, len(self.throws[-1].dice)):
            self.throws[-1] = whole
        elif len(self.throws) < MOST_HELD:
            self.throws.append(seen)

    def follow(self, match: Match) -> None:
        """Take in the moves made since. The oldest throw that waits is settled by being entered in any way.

        After an undo, or a throw that the camera missed, it is not known whose the waiting throws are, so
        they are kept for a person's word.
        """
        since, self.match = self.match.version, match
        if match.version == since:
            return
        undone = any(entry.move == "undo" for entry in match.since(since))
        self.throws = [replace(seen, chosen=None, overtaken=seen.overtaken or undone) for seen in self.throws]
        for step in throws_since(match, since):
            if not self.throws or self.throws[0].overtaken:
                break
            if step.source is Source.CAMERA or _may_be(self.throws[0], step):
                interpretation = Interpretation(step.entry, self.throws.pop(0))
                self.memory = Memory((interpretation, *self.memory.interpretations[:INTERPRETATIONS_KEPT]))
            else:
                self.throws[0] = replace(self.throws[0], overtaken=True)


def throws_since(match: Match, version: int) -> list[Step]:
    """The throws that people have entered since, by their dice or by their results."""
    steps = (step for step in steps_to(match.last_step, match.version - version) if step.entry > version)
    return [
        step
        for step in steps
        if step.source is not Source.COMPUTER and not step.corrected and _is_throw(step)
    ]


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
    return (after.seat, after.totals) == (step.after.seat, step.after.totals)


def _joined(first: Observation, later: Observation) -> Observation | None:
    """Two handfuls as one throw, if the first still lies there. A cocked die may have been thrown again."""
    lying = {die.track for die in later.still} | {0}
    staying = tuple(die for die in first.dice if die.track in lying)
    if not staying or any(die not in staying and not die.doubt for die in first.dice):
        return None
    mine = {die.track for die in first.dice}
    return replace(
        first,
        dice=staying + later.dice,
        still=tuple(die for die in later.still if die.track not in mine),
        gone=first.gone + tuple(die for die in later.gone if die.track not in mine),
        doubt=first.doubt or later.doubt,
    )


def _is_throw(step: Step) -> bool:
    before, move = step.before, step.move
    is_short = any(choice.kind == move.verb for choice in before.short_moves())
    return move.verb == "roll" or (is_short and all(choice.move != str(move) for choice in before.choices()))


def _largest_throw(match: Match, at_least: int) -> int:
    """The size of the throw that a handful of so many dice is a part of."""
    wanted = match.state.wanted
    if wanted and wanted.count >= at_least:
        return wanted.count
    return max(
        (sequence.wanted.count for sequence in [*sequences_on(match), *sequences_to_next_turn(match.state)]),
        default=0,
    )
