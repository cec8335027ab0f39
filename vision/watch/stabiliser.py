"""Follows the camera's own movement, so that a bump or a hand-held phone moves no die."""

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.watch import masks, similarity
from pipsight.vision.watch.similarity import Points
from pipsight.vision.watch.small_frame import Pose, SmallFrame, pixels_apart

_LANDMARK_SECONDS = 0.6
_LOST_SECONDS = 1.5
_STILL_PIXELS = 0.3
_LEAST_MOVE = 0.8
_FEWEST_LANDMARKS = 6
_CELL = 28
_WINDOW = (13, 13)
_FAINTEST_CORNER = 3e-5
_LOGARITHM = (np.log(np.arange(256) + 16) * 91.5 - 254).clip(0, 255).astype(np.int16) * 4


class Stabiliser:
    def __init__(self) -> None:
        self._pose: Pose = np.eye(3)
        self._anchor: SmallFrame | None = None
        self._anchor_relief: MatLike = np.empty(0)
        self._landmarks: Points = np.empty((0, 2), np.float32)
        self._contrasts: MatLike = np.empty(0)
        self._moved_at = -np.inf

    def place(self, frame: SmallFrame, changed: bool) -> None:
        """Give the frame its pose. It is the very same object for as long as the camera stands still."""
        frame.pose = self._pose
        swaying = frame.seconds - self._moved_at < _LANDMARK_SECONDS
        if self._anchor and not changed and not swaying:
            return
        relief = _relief(frame)
        pose = self._follow(self._anchor.pose, relief) if self._anchor else None
        if pose is not None and pose is not self._pose:
            self._pose, self._moved_at = pose, frame.seconds
        elif pose is None and swaying:
            # Where to is unknown, but it has probably moved.
            self._pose = self._pose.copy()
        frame.pose = self._pose
        patience = _LOST_SECONDS if pose is None else _LANDMARK_SECONDS
        if not self._anchor or frame.seconds - self._anchor.seconds > patience:
            self._anchor, self._anchor_relief, self._landmarks = frame, relief, _landmarks(relief)
            x, y = self._landmarks.astype(np.intp).T
            self._contrasts = cv2.blur(np.abs(relief - np.float32(128)), _WINDOW)[y, x]

    def _follow(self, anchor_pose: Pose, relief: MatLike) -> Pose | None:
        if len(self._landmarks) < _FEWEST_LANDMARKS:
            return None
        to_last = np.linalg.solve(self._pose, anchor_pose)
        last = (self._landmarks @ to_last[:2, :2].T + to_last[:2, 2]).astype(np.float32)
        now, found, misfit = cv2.calcOpticalFlowPyrLK(
            self._anchor_relief,
            relief,
            self._landmarks,
            last.copy(),
            winSize=_WINDOW,
            maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        # A landmark that fits badly is under a hand, or was only noise.
        tracked = (found.ravel() == 1) & (misfit.ravel() < 0.7 * self._contrasts)
        if tracked.sum() < _FEWEST_LANDMARKS:
            return None
        now, last, landmarks = now[tracked], last[tracked], self._landmarks[tracked]
        stayed = np.linalg.norm(now - last, axis=1) < _STILL_PIXELS
        if stayed.mean() > 0.5:
            return self._pose
        move, moved = similarity.fit(now, landmarks, tolerance=0.7)
        # On a plain cloth an arm can hold most of the landmarks, so a few others that stay put outvote it.
        if (stayed & ~moved).sum() >= max(4, 0.3 * moved.sum()):
            return self._pose
        if not _widespread(now[moved], len(now), relief.shape):
            return None
        pose: Pose = anchor_pose @ move
        if pixels_apart(pose, self._pose, relief.shape[::-1]) < _LEAST_MOVE:
            return self._pose
        return pose if 0.5 < np.linalg.det(np.linalg.solve(self._pose, pose)) < 2 else None


def _relief(frame: SmallFrame) -> MatLike:
    """The table's marks, the same in any light or shadow."""
    light = _LOGARITHM.take(cv2.cvtColor(frame.colour, cv2.COLOR_BGR2GRAY))
    # The blur keeps landmarks off a fine weave, where each crossing looks like the next.
    marks = cv2.GaussianBlur(light, (5, 5), 0) - cv2.blur(light, (17, 17))
    return (marks + 128).clip(0, 255).astype(np.uint8)


def _landmarks(relief: MatLike) -> Points:
    """The best corner of each square of a grid, so that dice and hands cannot hold them all."""
    rows, columns = (side // _CELL for side in relief.shape)
    top, left = (side % _CELL // 2 for side in relief.shape)
    corners = cv2.cornerMinEigenVal(relief, 7)[top : top + rows * _CELL, left : left + columns * _CELL]
    cells = corners.reshape(rows, _CELL, columns, _CELL).swapaxes(1, 2).reshape(rows, columns, _CELL**2)
    row, column = np.nonzero(cells.max(axis=2, initial=0) > _FAINTEST_CORNER)
    y, x = np.divmod(cells[row, column].argmax(axis=1), _CELL)
    return np.column_stack([left + column * _CELL + x, top + row * _CELL + y]).astype(np.float32)


def _widespread(agreeing: Points, out_of: int, shape: tuple[int, ...]) -> bool:
    if len(agreeing) < max(_FEWEST_LANDMARKS, 0.25 * out_of):
        return False
    return masks.area(masks.hull(agreeing)) > 0.15 * shape[0] * shape[1]
