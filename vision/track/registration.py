"""Lays each picture on the map, so that the camera's own movement moves no die."""

import math
from collections.abc import Iterable
from itertools import chain

import numpy as np

from . import geometry, masks
from .frames import SmallFrame
from .geometry import Matrix
from .ground import Fit, Ground, best_of
from .settings import SETTINGS as S


def follow(earlier: Ground, later: Ground, guesses: Iterable[Matrix]) -> Fit | None:
    """The first firm fit of two frames of one camera, or else the best. None says that the ground is lost."""
    return best_of(earlier.fit_to(later, guess) for guess in chain(guesses, earlier.shifts_to(later)))


class Mount:
    """A fixed camera, which is taken to have stayed where it is unless the ground says otherwise."""

    def __init__(self, first: SmallFrame) -> None:
        self._pose = self._aim = first.pose
        self._anchor = Ground(first)
        self._moved_at, self._searching_since = -math.inf, math.inf
        self.lost = False
        """It no longer sees the ground that it was aimed at."""

    @property
    def knocked(self) -> bool:
        """Since it was aimed, it has come to point well away, or at nothing that it knows."""
        size = self._anchor.frame.size
        shift = geometry.largest_shift(geometry.between(self._aim, self._pose), size)
        return self.lost or shift > S.knock * max(size)

    def aimed(self) -> None:
        """It is meant to point where it does now."""
        self._aim, self.lost = self._pose, False

    def place(self, frame: SmallFrame, changed: bool) -> None:
        frame.pose = self._pose
        swaying = frame.seconds - self._moved_at < S.quickest_throw
        if not (changed or swaying or self._searching_since < math.inf):
            return
        ground = Ground(frame)
        pose = self._pose_of(ground)
        if pose is not None and pose is not self._pose:
            self._pose, self._moved_at = pose, frame.seconds
        elif pose is None and swaying:
            self._pose = self._pose.copy()  # Where to is unknown, but it has probably moved.
        frame.pose = self._pose
        if pose is None and self._anchor.marked:
            self._searching_since = min(self._searching_since, frame.seconds)
            if frame.seconds - self._searching_since <= S.long_gap:  # Someone may be standing in the way.
                return
            self.lost = True
        self._searching_since = math.inf
        if frame.seconds - self._anchor.frame.seconds > (S.long_hidden if pose is None else S.quickest_throw):
            self._anchor = ground

    def _pose_of(self, ground: Ground) -> Matrix | None:
        anchor, size = self._anchor, ground.frame.size
        flow = anchor.flow_to(ground, geometry.between(anchor.frame.pose, self._pose))
        stayed = np.abs(flow.end - flow.start) < S.still_pixels
        if len(stayed) >= S.fewest_landmarks and stayed.mean() > S.most:
            return self._pose
        fit, agree = flow.consensus(S.least_move)
        # On a plain cloth an arm can hold most of the landmarks, so a few others that stay put outvote it.
        if (stayed & ~agree).sum() >= max(S.fewest_landmarks / 2, S.some * agree.sum()):
            return self._pose
        spread = masks.area(masks.hull(geometry.rows_of(flow.start[agree]))) if fit else 0
        if not fit or agree.mean() < S.some or spread < S.least_spread * math.prod(size):
            fit = follow(anchor, ground, ()) if anchor.marked else None
            if not (fit and fit.firm):
                return None
        pose = geometry.after(anchor.frame.pose, fit.move)
        return (
            self._pose
            if geometry.largest_shift(geometry.between(self._pose, pose), size) < S.least_move
            else pose
        )
