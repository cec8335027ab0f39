"""Fits the camera's movement to pairs of points. A point is the complex number x + iy."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Matrix = NDArray[np.floating[Any]]
"""A homography, 3 by 3. Its determinant is positive, so a point behind the camera has a negative depth."""

STILL: Matrix = np.eye(3)

_SAMPLES = np.frombuffer(random.Random(0).randbytes(600), "<u2").reshape(2, -1) / 2**16
"""RANSAC draws the same pairs every time, so that a video always gives the same throws."""
_TINY = 1e-6


def rows_of(points: Points) -> NDArray[np.float32]:
    return np.column_stack([points.real, points.imag]).astype(np.float32)


def moved(points: Points, matrix: Matrix) -> Points:
    """What is behind the camera goes far outside the picture."""
    x, y, depth = matrix @ np.array([points.real, points.imag, np.ones(len(points))])
    return (x + 1j * y) / np.maximum(depth, _TINY)


def moved_with_turn(point: complex, matrix: Matrix) -> tuple[complex, complex]:
    """Where a point goes, and how what is near it is turned and scaled."""
    here, across, down = moved(point + np.array([0, 1, 1j]), matrix).tolist()
    return here, ((across - here) + (down - here) / 1j) / 2


def between(start: Matrix, end: Matrix) -> Matrix:
    """From the picture that has one pose to the picture that has another."""
    return STILL if start is end else np.linalg.solve(end, start)


def after(pose: Matrix, move: Matrix) -> Matrix:
    """The pose of a picture, from that of an earlier one and the move between them."""
    later = pose @ np.linalg.inv(move)
    return np.asarray(later / np.cbrt(np.linalg.det(later)))


def largest_shift(move: Matrix, size: tuple[int, int]) -> float:
    """How far the corners of a picture go."""
    corners = np.array([0, size[0], 1j * size[1], complex(*size)])
    return 0.0 if move is STILL else float(np.abs(moved(corners, move) - corners).max())


def similarity(turn: complex, start: complex, end: complex) -> Matrix:
    """Takes `start` to `end`, and multiplies every step by `turn`, which so turns and scales it."""
    shift = end - turn * start
    return np.array([(turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag), (0, 0, 1)])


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
    """By least squares."""
    to_unit = [similarity(1 / max(float(each.std()), 1), complex(each.mean()), 0) for each in (start, end)]
    start, end = moved(start, to_unit[0]), moved(end, to_unit[1])
    known = np.column_stack([start.real, start.imag, np.ones(len(start))])
    across, down = (-known[:, :2] * each[:, None] for each in (end.real, end.imag))
    terms = np.block([[known, 0 * known, across], [0 * known, known, down]])
    entries = np.linalg.lstsq(terms, np.concatenate([end.real, end.imag]), rcond=None)[0]
    return np.linalg.solve(to_unit[1], np.append(entries, 1).reshape(STILL.shape)) @ to_unit[0]
