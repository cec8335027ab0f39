"""A picture that takes the place of the last move. It is a correction, so that Undo brings that move back."""

from functools import reduce

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source


def before_retake(match: Match) -> Match:
    return reduce(Match.play, _removals(match), match)


def retaking(match: Match, moves: tuple[str, ...]) -> tuple[str, ...]:
    """The moves that put these in the place of the last one."""
    if len(moves) > 1:
        return (*_removals(match), *moves)
    correction = f"correct {_numbers(match)[-1]} {moves[0]}"
    return (f"{correction}; drop-rest" if match.correction(correction).question else correction,)


def _removals(match: Match) -> list[str]:
    return [f"remove {number}" for number in _numbers(match)]


def _numbers(match: Match) -> range:
    """Of the computer's latest moves and the person's before them, newest first."""
    step = last = match.last_step
    while step and step.source is Source.COMPUTER:
        step = step.previous
    if step is None or last is None:
        raise IllegalMove("There is no throw to retake.")
    return range(last.number, step.number - 1, -1)
