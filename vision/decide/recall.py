"""What the memory of the user's dice says about each candidate."""

from dataclasses import replace

import numpy as np

from pipsight.vision.classify.embedding import similarities
from pipsight.vision.imaging.boxes import Boxes
from pipsight.vision.memory import DiceMemory

from .candidate import Candidate, clear_dice, ranked

_SAME_SET = (0.6, 0.8)
_SAME_THING = (0.7, 0.85)
"""The similarities at which a memory begins to count, and counts in full."""
_FOR_A_KNOWN_DIE, _AGAINST_A_DROPPED_THING = 3.5, 4.0
"""In log odds."""
_STILL_IN_DOUBT = -3.2
"""One drop may be a mistake, so it lowers no log odds below this: only the count can then end the doubt."""
_LEAST_TO_HELP = 0.2
"""The memory vouches only for what might be a die without it."""


def recalled(candidates: list[Candidate], memory: DiceMemory) -> list[Candidate]:
    """The candidates with the memory's opinion, likeliest first."""
    if not candidates or not memory:
        return candidates
    clear = clear_dice(candidates)
    return ranked([replace(each, recall=_opinion(each, memory, clear)) for each in candidates])


def _opinion(candidate: Candidate, memory: DiceMemory, clear: list[Candidate]) -> float:
    appearance = candidate.prediction.appearance
    known = np.sort(similarities(appearance, (die for each in memory.lessons for die in each.dice)))
    # The second nearest, so that one thing wrongly called a die vouches for nothing.
    familiar = float(_ramp(known[-2], _SAME_SET)) if len(known) > 1 else 0.0
    beside = similarities(appearance, (each.prediction.appearance for each in clear if each is not candidate))
    like_a_die = max([*known[-1:], *beside], default=None)
    if like_a_die is not None and not familiar:
        drops = np.array([similarities(appearance, each.dropped).max(initial=-1) for each in memory.lessons])
        # A die that was dropped by mistake still looks like the other dice.
        weights = _AGAINST_A_DROPPED_THING * _ramp(drops, _SAME_THING) * (like_a_die < _SAME_SET[0])
        second, first = np.sort([0.0, *weights])[-2:]
        return -float(min(first, max(candidate.die_odds - _STILL_IN_DOUBT, 0)) + second)
    helps = candidate.die_chance > _LEAST_TO_HELP and not candidate.context.crowding
    return _FOR_A_KNOWN_DIE * familiar * helps


def _ramp(similarity: Boxes, limits: tuple[float, float]) -> Boxes:
    return np.asarray(np.interp(similarity, limits, (0, 1)))
