"""Stuck in the Mud: the exact distribution of the points to come, by generating functions."""

import math
from functools import cache

import numpy as np

from pipsight.scoring.advice.solvers import Floats
from pipsight.scoring.games.moves import FACES
from pipsight.scoring.games.stuck_in_the_mud import DICE, MUD

# Ten standard deviations above the mean of the longest game.
_MOST_POINTS = 1024


@cache
def points_to_come(live: int, whole_turns: int = 0) -> Floats:
    """The chance of each number of points from a turn with `live` dice left, and some whole turns more."""
    turns = _turn_transforms()
    chances: Floats = np.maximum(np.fft.irfft(turns[live] * turns[DICE] ** whole_turns), 0)
    return chances


def expected_points(live: int) -> float:
    return float(points_to_come(live) @ np.arange(_MOST_POINTS))


@cache
def _turn_transforms() -> list[np.ndarray]:
    scoring_faces = [face for face in FACES if face not in MUD]
    one_die = np.fft.rfft(np.bincount(scoring_faces, minlength=_MOST_POINTS) / len(FACES))
    sticks = len(MUD) / len(FACES)
    turns = [np.ones_like(one_die)]
    for live in range(1, DICE + 1):
        some_stuck = sum(
            math.comb(live, left) * (1 - sticks) ** left * sticks ** (live - left) * turns[left]
            for left in range(live)
        )
        turns.append(some_stuck / (1 - one_die**live))
    return turns
