"""Where a die may lie that the detector cannot tell from its neighbours."""

from itertools import combinations

import numpy as np

from pipsight.vision.decide.candidate import Candidate
from pipsight.vision.imaging.boxes import widths_apart

from .detector import Proposal

_LOW_VIEW = 0.62
"""An upright stick of length 1 looks so long from 52 degrees above."""
_NEXT_IN_LINE = 0.36


def guesses(dice: list[Candidate]) -> list[Proposal]:
    """Between two dice; and, from a low angle, straight before and behind each."""
    low = [die for die in dice if np.hypot(*die.prediction.upward) > _LOW_VIEW]
    boxes = [
        (one.box + other.box) / 2
        for one, other in combinations(dice, 2)
        if (0.8 if one in low or other in low else 1.15) < widths_apart(one.box, other.box) < 1.7
    ]
    for die in low:
        step = np.tile(die.prediction.upward / np.hypot(*die.prediction.upward), 2) * _NEXT_IN_LINE * die.side
        boxes += [die.box - step, die.box + step]
    return [Proposal(box, 0.0) for box in boxes]
