"""What has come or gone between two frames. A mere change of light keeps the hue and has soft edges."""

from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.track import geometry, masks
from pipsight.vision.track.frames import SmallFrame
from pipsight.vision.track.masks import NEAR, WIDE
from pipsight.vision.track.settings import SETTINGS as S

_PATCH, _HAND, _SPARSE = (7,) * 2, (31,) * 2, np.s_[::10, ::10]
_LOG = np.log(np.arange(256, dtype=np.float32) + S.dark)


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
        now = cv2.blur(self.now, NEAR) if loosely else self.now
        nearest = before = _exposed_like(cv2.blur(self.before, NEAR), now) if loosely else self._exposed
        if loosely:
            nearest = np.minimum(np.maximum(now, masks.shrunk(before, NEAR)), masks.grown(before, NEAR))
        light = _light(before)
        changed = masks.largest_channel(masks.difference(now, nearest)) > S.noise + S.faint_hue * light
        step = _step(_light(now), light)
        solid = changed & (masks.gradient(step, NEAR) > S.new_edge * (S.mostly if loosely else 1))
        # The hue is slow to work out, and few pixels need it.
        rest = np.flatnonzero(changed & ~solid)
        hue_change = _hue_change(*(each.reshape(-1, 3).take(rest, axis=0) for each in (now, before)))
        solid.put(rest, hue_change > S.new_hue * (1 + np.abs(step.take(rest))))
        return solid.view(np.uint8)

    def covered(self) -> MatLike:
        """The same, with things that have nearly the table's hue."""
        return self._with_tints(self._with_hidden_grain(self.solid()))

    @cached_property
    def step(self) -> MatLike:
        """The logarithm of the change of light, less that of the whole picture."""
        step = cv2.blur(self._greys[0] - self._greys[1], _PATCH)
        return np.asarray(step - np.median(step[_SPARSE]))

    @cached_property
    def blurred(self) -> tuple[MatLike, MatLike]:
        """Now and before, in one exposure and without the table's own weave or grain."""
        return cv2.blur(self.now, WIDE), cv2.blur(self._exposed, WIDE)

    @cached_property
    def _exposed(self) -> MatLike:
        return _exposed_like(self.before, self.now)

    @cached_property
    def _greys(self) -> list[MatLike]:
        greys = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (self.now, self.before))
        return [_LOG.take(each.astype(np.intp)) for each in greys]

    def _with_hidden_grain(self, solid: MatLike) -> MatLike:
        """A hand on wood may have the wood's own hue, but it hides the grain, which a shadow does not."""
        relit = np.abs(self.step) > S.light_step
        if np.count_nonzero(relit) <= np.count_nonzero(solid):
            return solid
        now, then = (cv2.blur(np.abs(each - cv2.blur(each, NEAR)), _PATCH) for each in self._greys)
        smoothed = (relit & (solid == 0) & (then > S.grain) & (now < then / 2)).astype(np.uint8)
        # Only the smoothest parts of a hand show in this way.
        hidden = masks.grown(masks.shrunk(smoothed, WIDE), _HAND) * relit
        # Compressed video loses the grain in the shadow of a hand that is plain to see.
        return np.maximum(solid, hidden) if np.count_nonzero(hidden) > np.count_nonzero(solid) else solid

    def _with_tints(self, solid: MatLike) -> MatLike:
        """A hand of nearly the table's hue shows as little but edges. A tinted shadow has soft ones."""
        if np.count_nonzero(solid) < S.least_outline:
            return solid
        now, before = (each[::2, ::2] for each in self.blurred)
        step = _step(_light(now), _light(before))
        tinted = (_hue_change(now, before) > S.faint_hue) & (np.abs(step) > S.shade_step)
        near_an_edge = masks.grown(solid, WIDE)
        for outline in masks.outlines(tinted.astype(np.uint8)):
            x, y = 2 * outline.T
            if 2 * len(outline) > S.least_outline and near_an_edge[y, x].mean() > S.much:
                body = masks.filled(2 * outline, solid.shape)
                if solid[body > 0].mean() < S.much:
                    solid = np.maximum(solid, body)
        return solid


def _light(picture: MatLike) -> MatLike:
    return (picture[..., 0] + np.ones(1, np.uint16) + picture[..., 1] + picture[..., 2]).astype(np.float32)


def _step(light: MatLike, before: MatLike) -> MatLike:
    return np.asarray(np.log((light + 2 * S.dark) / (before + 2 * S.dark)))


def _hue_change(picture: MatLike, before: MatLike) -> MatLike:
    light = _light(picture)
    gain = light / _light(before)
    off = [np.abs(picture[..., each] - before[..., each] * gain) for each in range(3)]
    return np.asarray(np.maximum(np.maximum(off[0], off[1]), off[2]) / (light + 4 * S.dark))


def _exposed_like(picture: MatLike, other: MatLike) -> MatLike:
    """With the other's exposure and white balance."""
    ratios = ((other[_SPARSE] + np.float32(1)) / (picture[_SPARSE] + np.float32(1))).reshape(-1, 3)
    gains = np.sort(ratios, axis=0)[len(ratios) // 2]
    if np.abs(gains - 1).max() < 1 / 512:
        return picture
    exposed = picture * np.tile(gains, (picture.shape[1], 1))
    exposed += 0.5
    return np.minimum(exposed, 255, out=exposed).astype(np.uint8)
