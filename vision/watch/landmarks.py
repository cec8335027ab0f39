"""Marks on the table or the lawn, and optical flow to find them again in another picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from pipsight.vision.watch.geometry import Points, points_of, rows_of

_WINDOW = (13, 13)
_FAINTEST_CORNER = 3e-5
_WORST_FIT = 0.7
"""Of a landmark's own contrast. One that fits worse is under a hand, or was only noise."""
_LOGARITHM = (np.log(np.arange(256) + 16) * 91.5 - 254).clip(0, 255).astype(np.int16) * 4


def relief_of(grey: MatLike) -> MatLike:
    """The ground's marks about a level of 128, the same in any light or shadow."""
    light = _LOGARITHM.take(np.asarray(grey, np.uint8))
    # The blur keeps landmarks off a fine weave, where each crossing looks like the next.
    marks = cv2.GaussianBlur(light, (5, 5), 0) - cv2.blur(light, (17, 17))
    return (marks + 128).clip(0, 255).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Landmarks:
    relief: MatLike
    points: Points
    contrasts: NDArray[np.float32]

    @classmethod
    def of(cls, relief: MatLike, cell: int, ignored: MatLike | None = None) -> "Landmarks":
        """The best corner of each square of a grid, so that dice and hands cannot hold them all."""
        rows, columns = (side // cell for side in relief.shape)
        top, left = (side % cell // 2 for side in relief.shape)
        corners = cv2.cornerMinEigenVal(relief, 7)
        if ignored is not None:
            corners = corners * (ignored == 0)
        corners = corners[top : top + rows * cell, left : left + columns * cell]
        cells = corners.reshape(rows, cell, columns, cell).swapaxes(1, 2).reshape(rows, columns, cell**2)
        row, column = np.nonzero(cells.max(axis=2, initial=0) > _FAINTEST_CORNER)
        y, x = np.divmod(cells[row, column].argmax(axis=1), cell)
        y, x = top + row * cell + y, left + column * cell + x
        contrasts = cv2.blur(np.abs(relief - np.float32(128)), _WINDOW)[y, x]
        return cls(relief, x + 1j * y, contrasts)

    def __len__(self) -> int:
        return len(self.points)

    def only(self, chosen: NDArray[np.bool_]) -> "Landmarks":
        return Landmarks(self.relief, self.points[chosen], self.contrasts[chosen])

    def find(self, relief: MatLike, guesses: Points) -> tuple[Points, NDArray[np.bool_]]:
        """Where each is in another relief of the same size, and whether it was really found."""
        places, found, misfit = cv2.calcOpticalFlowPyrLK(
            self.relief,
            relief,
            rows_of(self.points),
            rows_of(guesses),
            winSize=_WINDOW,
            maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        fits = (found.ravel() == 1) & (misfit.ravel() < _WORST_FIT * self.contrasts)
        return points_of(places.reshape(-1, 2).astype(np.float32)), fits
