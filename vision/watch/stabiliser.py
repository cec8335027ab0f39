"""Follows the camera's own movement, so that a bump or a hand-held phone moves no die."""

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.watch import geometry, masks, settings
from pipsight.vision.watch.geometry import Points
from pipsight.vision.watch.landmarks import Landmarks, relief_of
from pipsight.vision.watch.small_frame import Pose, SmallFrame, pixels_apart

_CELL = 28


class Stabiliser:
    def __init__(self, first: SmallFrame) -> None:
        self._pose = first.pose
        self._anchor, self._landmarks = first, Landmarks.of(_relief(first), _CELL)
        self._moved_at = -np.inf

    def place(self, frame: SmallFrame, changed: bool) -> None:
        """Give the frame its pose. It is the very same object for as long as the camera stands still."""
        frame.pose = self._pose
        swaying = frame.seconds - self._moved_at < settings.NEW_LANDMARKS_EVERY
        if not changed and not swaying:
            return
        relief = _relief(frame)
        pose = self._follow(relief)
        if pose is not None and pose is not self._pose:
            self._pose, self._moved_at = pose, frame.seconds
        elif pose is None and swaying:
            # Where to is unknown, but it has probably moved.
            self._pose = self._pose.copy()
        frame.pose = self._pose
        if frame.seconds - self._anchor.seconds > (
            settings.LONG_HIDDEN if pose is None else settings.NEW_LANDMARKS_EVERY
        ):
            self._anchor, self._landmarks = frame, Landmarks.of(relief, _CELL)

    def _follow(self, relief: MatLike) -> Pose | None:
        if len(self._landmarks) < settings.FEWEST_LANDMARKS:
            return None
        last = geometry.moved(self._landmarks.points, np.linalg.solve(self._pose, self._anchor.pose))
        now, found = self._landmarks.find(relief, last)
        if found.sum() < settings.FEWEST_LANDMARKS:
            return None
        now, last, anchored = now[found], last[found], self._landmarks.points[found]
        stayed = np.abs(now - last) < settings.STILL_PIXELS
        if stayed.mean() > 0.5:
            return self._pose
        moved = geometry.consensus(now, anchored, tolerance=0.7)
        # On a plain cloth an arm can hold most of the landmarks, so a few others that stay put outvote it.
        if (stayed & ~moved).sum() >= max(4, 0.3 * moved.sum()):
            return self._pose
        if not _widespread(now[moved], len(now), relief.shape):
            return None
        pose: Pose = self._anchor.pose @ geometry.fit_similarity(now[moved], anchored[moved])
        if pixels_apart(pose, self._pose, relief.shape[::-1]) < settings.LEAST_MOVE:
            return self._pose
        return pose if 0.5 < np.linalg.det(np.linalg.solve(self._pose, pose)) < 2 else None


def _relief(frame: SmallFrame) -> MatLike:
    return relief_of(cv2.cvtColor(frame.colour, cv2.COLOR_BGR2GRAY))


def _widespread(agreeing: Points, out_of: int, shape: tuple[int, ...]) -> bool:
    if len(agreeing) < max(settings.FEWEST_LANDMARKS, 0.25 * out_of):
        return False
    return masks.area(masks.hull(geometry.rows_of(agreeing))) > 0.15 * shape[0] * shape[1]
