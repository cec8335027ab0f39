"""A throw that takes the place of the last, or goes before a hold. It is a correction, so Undo reverts it."""

from functools import reduce

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source, Step, persons_step


def to_retake(match: Match) -> Step | None:
    """A person's last move, other than a choice such as a keep or a box, which stays if it still fits."""
    step = match.last_step
    while step and (step.source is Source.COMPUTER or _is_a_choice(step)):
        step = step.previous
    return step


def before_retake(match: Match) -> Match:
    return reduce(Match.play, _removals(_numbers(match, to_retake(match))), match)


def retaking(match: Match, moves: tuple[str, ...]) -> tuple[str, ...]:
    """The moves that put these in the place of that throw."""
    return _correcting(match, "correct", _numbers(match, to_retake(match)), moves)


def last_ending(match: Match) -> Step | None:
    """A person's last move, if it is a choice that ended a turn, such as a hold or a box."""
    step = persons_step(match.last_step)
    return (
        step if step and _is_a_choice(step) and step.before.turns_played != step.after.turns_played else None
    )


def before_ending(match: Match) -> Match:
    return reduce(Match.play, _removals(_numbers(match, last_ending(match))), match)


def inserting(match: Match, moves: tuple[str, ...]) -> tuple[str, ...]:
    """The moves that put these before that choice, which stays if it still fits."""
    return _correcting(match, "insert", _numbers(match, last_ending(match)), moves)


def _correcting(match: Match, verb: str, numbers: range, moves: tuple[str, ...]) -> tuple[str, ...]:
    if len(moves) > 1:
        return (*_removals(numbers), *moves)
    correction = f"{verb} {numbers[-1]} {moves[0]}"
    return (f"{correction}; drop-rest" if match.correction(correction).question else correction,)


def _removals(numbers: range) -> list[str]:
    return [f"remove {number}" for number in numbers]


def _numbers(match: Match, step: Step | None) -> range:
    """Of that step and all that followed, newest first."""
    if step is None:
        raise IllegalMove("There is no throw to retake.")
    return range(match.move_count, step.number - 1, -1)


def _is_a_choice(step: Step) -> bool:
    return step.move.verb == "keep" or any(each.move == str(step.move) for each in step.before.choices())
