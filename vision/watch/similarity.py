"""Fits a shift, a turn and a scale to pairs of points. Points are complex numbers here."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]

_SAMPLES = np.random.default_rng(0).random((2, 150))
"""The same pairs are drawn every time, so that a video always gives the same throws."""


def fit(start: Points, end: Points, tolerance: float) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """By RANSAC: the 3 by 3 matrix that takes most of `start` to `end`, and which points those are."""
    before, after = (each.astype(np.float64) @ (1, 1j) for each in (start, end))
    first, second = (_SAMPLES * len(before)).astype(np.intp)
    spans = before[first] - before[second]
    turns = np.divide(after[first] - after[second], spans, out=np.ones_like(spans), where=spans != 0)
    misses = np.abs(turns[:, None] * (before - before[first, None]) + after[first, None] - after)
    inliers = misses[np.minimum(misses, tolerance).sum(axis=1).argmin()] < tolerance
    before, after = before[inliers], after[inliers]
    centred = before - before.mean()
    turn = np.vdot(centred, after) / spread if (spread := np.vdot(centred, centred)) else 1 + 0j
    shift = after.mean() - turn * before.mean()
    return np.array(
        [(turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag), (0, 0, 1)]
    ), inliers
