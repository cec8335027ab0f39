"""Follows a photographed throw through undo and corrections."""

from pipsight.scoring import Match
from pipsight.scoring.match.steps import Step


def standing_steps(match: Match) -> dict[int, Step]:
    """The moves that stand, each by the version at which it, or the move that it corrects, was first made."""
    corrections = {
        version: int(entry.move.split()[1])
        for version, entry in enumerate(match.log, 1)
        if entry.move.startswith("correct ")
    }
    first_made: dict[int, int] = {}
    replayed = Match.replay(match.setup)
    for version, number in corrections.items():
        for entry in match.log[replayed.version : version - 1]:
            replayed = replayed.play(entry.move, entry.source)
        corrected = replayed.steps[number - 1].entry
        first_made[version] = first_made.get(corrected, corrected)
    return {first_made.get(step.entry, step.entry): step for step in reversed(match.steps)}
