"""Finds the ground again after a long step or a turn, where optical flow has no guess to start from.

Each blob of the ground is described by rings about it as they would look from above, so that a turn of the
camera only rolls the rings. Blobs that look alike are paired, and pairs that agree give the move.
"""

import math
from collections.abc import Iterator

import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from . import geometry, masks
from .geometry import Matrix, Points
from .settings import SETTINGS as S

_BLOBS, _APART = 300, (7, 7)
_RADII, _ANGLES = np.array([3, 6, 9, 12], np.float32), 18
_ROLLS = np.arange(-3, 4)
"""Up to 60 degrees either way."""
_NEIGHBOURHOOD, _NEAR = 50, 5


class Blobs:
    def __init__(self, relief: MatLike, bare: MatLike, plane: Matrix) -> None:
        """`plane` leads from a view from above to the picture. It may be wrong by 15 degrees."""
        strength = np.abs(relief) * bare
        rows, columns = np.nonzero((strength == masks.grown(strength, _APART)) & (strength > 0))
        strongest = np.argsort(-strength[rows, columns])[:_BLOBS]
        self._plane = plane
        self._places = geometry.moved((columns + 1j * rows)[strongest], np.linalg.inv(plane))
        about = self._places[:, None, None] + _RADII[:, None] * np.exp(
            1j * math.tau * np.arange(_ANGLES) / _ANGLES
        )
        rings = sampled(relief, geometry.moved(about.ravel(), plane) + (1 + 1j) / 2).reshape(about.shape)
        limit = 2 * np.abs(relief).mean()  # A shadow's edge would outweigh all the grain.
        rings = rings.clip(-limit, limit) * np.sqrt(_RADII)[:, None]
        self._rings = rings / np.sqrt((rings**2).sum(axis=(1, 2), keepdims=True) + 1)

    def moves_to(self, later: "Blobs") -> Iterator[Matrix]:
        """Rough ones from picture to picture, the likeliest first."""
        if min(len(self._places), len(later._places)) < S.fewest_landmarks:
            return
        theirs = later._rings.reshape(len(later._rings), -1).T
        scores = np.array([np.roll(self._rings, by, 2).reshape(-1, len(theirs)) @ theirs for by in _ROLLS])
        partners = scores.max(axis=0).argmax(axis=1)
        rolls = _ROLLS[scores[:, np.arange(len(partners)), partners].argmax(axis=0)]
        start, end = self._places, later._places[partners]

        span, turn = start[:, None] - start, np.exp(1j * math.tau * rolls / _ANGLES)
        agree = np.abs(span * turn[:, None] - (end[:, None] - end)) < _NEAR + S.slant * np.abs(span)
        agree &= (np.abs(span) < _NEIGHBOURHOOD) & (np.abs(rolls[:, None] - rolls) <= 1)
        for _ in range(S.fits_tried):
            group = agree[agree.sum(axis=1).argmax()].copy()
            if group.sum() < S.pattern:
                return
            agree[:, agree[group].any(axis=0)] = False  # It may be the walker's own legs, or shadow.
            if (move := _grown(start, end, group)) is not None:
                yield later._plane @ move @ np.linalg.inv(self._plane)


def _grown(start: Points, end: Points, group: NDArray[np.bool_]) -> Matrix | None:
    """The move of a group of neighbours, fitted again to all the pairs that follow it."""
    chosen, move = np.flatnonzero(group)[geometry.consensus(start[group], end[group], _NEAR)], None
    for _ in range(S.fits_tried):
        if len(chosen) < S.pattern:
            break
        many = move is not None and len(chosen) >= 2 * S.fewest_landmarks
        move = (geometry.fit_homography if many else geometry.fit_similarity)(start[chosen], end[chosen])
        chosen = np.flatnonzero(np.abs(geometry.moved(start, move) - end) < _NEAR)
    # Blobs that all chose one partner agree on a move that shrinks the ground to a point.
    return move if move is not None and np.linalg.det(move) > S.little else None


def sampled(picture: MatLike, points: Points) -> MatLike:
    """The nearest pixels, with the edge drawn out."""
    height, width = picture.shape[:2]
    return picture[points.imag.clip(0, height - 1).astype(int), points.real.clip(0, width - 1).astype(int)]
