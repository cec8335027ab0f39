"""A picture that takes the place of the last throw. It is a correction, so that Undo brings that one back."""

from functools import reduce

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source, Step


def to_retake(match: Match) -> Step | None:
    """A person's last move, other than a choice such as a keep or a box, which stays if it still fits."""
    step = match.last_step
    while step and (step.source is Source.COMPUTER or _is_a_choice(step)):
        step = step.previous
    return step


def before_retake(match: Match) -> Match:
    return reduce(Match.play, _removals(match), match)


def retaking(match: Match, moves: tuple[str, ...]) -> tuple[str, ...]:
    """The moves that put these in the place of that throw."""
    if len(moves) > 1:
        return (*_removals(match), *moves)
    correction = f"correct {_numbers(match)[-1]} {moves[0]}"
    return (f"{correction}; drop-rest" if match.correction(correction).question else correction,)


def _removals(match: Match) -> list[str]:
    return [f"remove {number}" for number in _numbers(match)]


def _numbers(match: Match) -> range:
    """Of that throw and all that followed, newest first."""
    if (step := to_retake(match)) is None:
        raise IllegalMove("There is no throw to retake.")
    return range(match.move_count, step.number - 1, -1)


def _is_a_choice(step: Step) -> bool:
    return step.move.verb == "keep" or any(each.move == str(step.move) for each in step.before.choices())
