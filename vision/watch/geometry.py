"""Fits the camera's movement to pairs of points. A point is the complex number x + iy."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Matrix = NDArray[np.floating[Any]]
"""3 by 3, on homogeneous coordinates."""

_SAMPLES = np.frombuffer(random.Random(0).randbytes(600), "<u2").reshape(2, -1) / 2**16
"""RANSAC draws the same pairs every time, so that a video always gives the same throws."""
_FEWEST_FOR_PERSPECTIVE = 12


def points_of(rows: NDArray[np.float32]) -> Points:
    return rows[:, 0].astype(np.float64) + 1j * rows[:, 1]


def rows_of(points: Points) -> NDArray[np.float32]:
    return np.column_stack([points.real, points.imag]).astype(np.float32)


def moved(points: Points, matrix: Matrix) -> Points:
    x, y, depth = matrix @ np.array([points.real, points.imag, np.ones(len(points))])
    return (x + 1j * y) / np.maximum(depth, 1e-3)


def similarity(turn: complex, start: complex, end: complex) -> Matrix:
    """Takes `start` to `end`, and multiplies every step by `turn`, which so turns and scales it."""
    shift = end - turn * start
    return np.array([(turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag), (0, 0, 1)])


def turn_at(point: complex, matrix: Matrix) -> complex:
    """How a matrix turns and scales what is near a point."""
    here, across, down = moved(point + np.array([0, 1, 1j]), matrix)
    return complex((across - here) + (down - here) / 1j) / 2


def fit_similarity(start: Points, end: Points) -> Matrix:
    """By least squares."""
    centred = start - start.mean()
    spread = np.vdot(centred, centred)
    turn = complex(np.vdot(centred, end) / spread) if spread else 1 + 0j
    return similarity(turn, complex(start.mean()), complex(end.mean()))


def consensus(start: Points, end: Points, tolerance: float) -> NDArray[np.bool_]:
    """By RANSAC: the most pairs that one similarity fits."""
    first, second = (_SAMPLES * len(start)).astype(np.intp)
    spans = start[first] - start[second]
    turns = np.divide(end[first] - end[second], spans, out=np.ones_like(spans), where=spans != 0)
    misses = np.abs(turns[:, None] * (start - start[first, None]) + end[first, None] - end)
    return misses[np.minimum(misses, tolerance).sum(axis=1).argmin()] < tolerance


def fit_homography(start: Points, end: Points) -> Matrix:
    """By least squares. With few points it is only a similarity, which strays less away from them."""
    if len(start) < _FEWEST_FOR_PERSPECTIVE:
        return fit_similarity(start, end)
    to_unit = [similarity(1 / max(float(each.std()), 1), complex(each.mean()), 0) for each in (start, end)]
    start, end = moved(start, to_unit[0]), moved(end, to_unit[1])
    known, zeros = np.column_stack([start.real, start.imag, np.ones(len(start))]), np.zeros((len(start), 3))
    terms = np.block(
        [[known, zeros, -known[:, :2] * end.real[:, None]], [zeros, known, -known[:, :2] * end.imag[:, None]]]
    )
    entries = np.linalg.lstsq(terms, np.concatenate([end.real, end.imag]), rcond=None)[0]
    return np.linalg.solve(to_unit[1], np.append(entries, 1).reshape(3, 3)) @ to_unit[0]


def inverse(matrix: Matrix) -> Matrix:
    return np.linalg.pinv(matrix)
