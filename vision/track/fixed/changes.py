"""What has come or gone between two frames. A mere change of light keeps the hue and has soft edges."""

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.track import geometry, masks
from pipsight.vision.track.frames import SmallFrame
from pipsight.vision.track.masks import NEAR, WIDE
from pipsight.vision.track.settings import SETTINGS as S

_PATCH, _HAND, _SPARSE = (7,) * 2, (31,) * 2, np.s_[::10, ::10]


class Change:
    def __init__(self, frame: SmallFrame, other: SmallFrame) -> None:
        self.now, self._shaky = frame.colour, other.pose is not frame.pose
        move = geometry.between(other.pose, frame.pose)
        self.before = masks.warped(other.colour, move, self.now) if self._shaky else other.colour
        """As this frame's camera would have seen it, filled out with this frame."""

    def solid(self) -> MatLike:
        """A mask of what has a new hue or a new edge."""
        if not self._shaky and masks.specks(exactly := self._solid(loosely=False)) <= S.restless:
            return exactly
        return self._solid(loosely=True)

    def _solid(self, loosely: bool) -> MatLike:
        """After a move, or in a wind, things are a pixel out of line, and a fine weave or grass shimmers."""
        now, before = (cv2.blur(each, NEAR) if loosely else each for each in (self.now, self.before))
        nearest = before = _exposed_like(before, now)
        if loosely:
            nearest = np.minimum(np.maximum(now, masks.shrunk(before, NEAR)), masks.grown(before, NEAR))
        changed = masks.largest_channel(masks.difference(now, nearest)) > S.noise + S.faint_hue * _light(
            before
        )
        step, hue_change = _light_and_hue(now, before)
        new_hue = hue_change > S.new_hue * (1 + np.abs(step))
        new_edge = masks.gradient(step, NEAR) > S.new_edge * (S.mostly if loosely else 1)
        return (changed & (new_hue | new_edge)).astype(np.uint8)

    def covered(self) -> MatLike:
        """The same, with things that have nearly the table's hue."""
        return self._with_tints(self._with_hidden_grain(self.solid()))

    def step(self) -> MatLike:
        """The logarithm of the change of light, less that of the whole picture."""
        step = cv2.blur(_log_grey(self.now) - _log_grey(self.before), _PATCH)
        return np.asarray(step - np.median(step[_SPARSE]))

    def blurred(self) -> tuple[MatLike, MatLike]:
        """Now and before, in one exposure and without the table's own weave or grain."""
        return cv2.blur(self.now, WIDE), cv2.blur(_exposed_like(self.before, self.now), WIDE)

    def _with_hidden_grain(self, solid: MatLike) -> MatLike:
        """A hand on wood may have the wood's own hue, but it hides the grain, which a shadow does not."""
        greys = map(_log_grey, (self.now, self.before))
        now, then = (cv2.blur(masks.difference(each, cv2.blur(each, NEAR)), _PATCH) for each in greys)
        relit = np.abs(self.step()) > S.light_step
        smoothed = (relit & (solid == 0) & (then > S.grain) & (now < then / 2)).astype(np.uint8)
        # Only the smoothest parts of a hand show in this way.
        hidden = masks.grown(masks.shrunk(smoothed, WIDE), _HAND) * relit
        # Compressed video loses the grain in the shadow of a hand that is plain to see.
        return np.maximum(solid, hidden) if np.count_nonzero(hidden) > np.count_nonzero(solid) else solid

    def _with_tints(self, solid: MatLike) -> MatLike:
        """A hand of nearly the table's hue shows as little but edges. A tinted shadow has soft ones."""
        if np.count_nonzero(solid) < S.least_outline:
            return solid
        step, hue_change = _light_and_hue(*(each[::2, ::2] for each in self.blurred()))
        tinted = (hue_change > S.faint_hue) & (np.abs(step) > S.shade_step)
        near_an_edge = masks.grown(solid, WIDE)
        for outline in masks.outlines(tinted.astype(np.uint8)):
            x, y = 2 * outline.T
            if 2 * len(outline) > S.least_outline and near_an_edge[y, x].mean() > S.much:
                body = masks.filled(2 * outline, solid.shape)
                if solid[body > 0].mean() < S.much:
                    solid = np.maximum(solid, body)
        return solid


def _light(picture: MatLike) -> MatLike:
    return picture[..., 0] + np.ones(1, np.float32) + picture[..., 1] + picture[..., 2]


def _log_grey(picture: MatLike) -> MatLike:
    return np.log(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) + np.float32(S.dark))


def _light_and_hue(picture: MatLike, before: MatLike) -> tuple[MatLike, MatLike]:
    """How each has changed. The light's is a logarithm."""
    now, then, dark = _light(picture), _light(before), 2 * S.dark
    relit = before * np.dstack([now / then] * picture.shape[-1])
    hue_change = masks.largest_channel(np.abs(picture - relit)) / (now + 2 * dark)
    return np.asarray(np.log((now + dark) / (then + dark))), np.asarray(hue_change)


def _exposed_like(picture: MatLike, other: MatLike) -> MatLike:
    """With the other's exposure and white balance."""
    gains = np.median((other[_SPARSE] + np.float32(1)) / (picture[_SPARSE] + np.float32(1)), axis=(0, 1))
    return np.minimum(np.rint(picture * np.tile(gains, (picture.shape[1], 1))), 255).astype(np.uint8)
