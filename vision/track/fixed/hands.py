"""A hand is whatever is solid, new and large, so that gloves, sleeves and cups count too."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from cv2.typing import MatLike

from pipsight.vision.track import geometry, masks
from pipsight.vision.track.frames import Place, SmallFrame
from pipsight.vision.track.masks import WIDE
from pipsight.vision.track.settings import SETTINGS as S

from .changes import Change


class Hands:
    """Those that are in one frame and in none of some others."""

    def __init__(
        self, frame: SmallFrame, without: Sequence[SmallFrame], dice: Iterable[Place], die_width: float
    ) -> None:
        self._pose, self._change, self._die_width = frame.pose, Change(frame, without[0]), die_width
        self._frame, self._later = frame, without[1:]
        solid = self._change.covered()
        for other in self._later:
            if np.count_nonzero(solid) > 2 * die_width:
                solid = np.minimum(solid, masks.grown(Change(frame, other).covered(), WIDE))
        for die in dice:
            solid[die.seen_from(frame.pose).window(1 + S.slip)] = 0
        solid = masks.shrunk(masks.grown(masks.without_specks(solid), WIDE), WIDE)
        self.mask: MatLike = np.zeros_like(solid)
        # The strip that the camera has moved onto cannot be compared, so the edge is further in.
        rim = max(
            geometry.largest_shift(geometry.between(each.pose, frame.pose), frame.size) for each in without
        )
        self.reach_in = False
        """Whether any comes in over the edge, as an arm does and a cup that was put down does not."""
        for outline in masks.outlines(solid):
            reaches_in = at_edge(outline, frame.size, rim)
            if self._is_large(outline, S.touching if reaches_in else S.cup) and not self._has_gone(outline):
                self.reach_in |= reaches_in
                self.mask = np.maximum(self.mask, self._body(outline))
        self.unknown = bool(np.count_nonzero(self.mask) > S.mostly * self.mask.size)
        """Nearly everything has changed: it is the light or the camera that has, and nothing can be told."""
        if self.unknown:
            self.mask[:] = 0

    def __bool__(self) -> bool:
        return bool(self.mask.any())

    @cached_property
    def possible(self) -> bool:
        """A dark hand on a dark table can pass for a shadow, so either may be one."""

        def has_shade(change: Change) -> bool:
            shaded = np.pad(np.abs(change.step[::2, ::2]) > S.shade_step, 1).astype(np.uint8)
            return bool(masks.shrunk(shaded, masks.square(S.wide * self._die_width / 2)).any())

        later = (Change(self._frame, other) for other in self._later)
        return bool(self) or (has_shade(self._change) and all(map(has_shade, later)))

    def share_around(self, place: Place, widths: float) -> float:
        near = self.mask[place.seen_from(self._pose).window(widths)]
        return float(near.mean()) if near.size else 0.0

    def touch(self, place: Place) -> bool:
        return self.share_around(place, S.touching) > S.trace

    def enclose(self, place: Place) -> bool:
        """A pale hand of the table's hue is found only in part, but all about a die on it is brighter."""
        if self.share_around(place, S.about) > S.most:
            return True
        about = place.seen_from(self._pose).window(S.about)
        return self.touch(place) and bool((self._change.step[about] > S.new_edge).mean() > S.most)

    def _is_large(self, outline: MatLike, least_area: float) -> bool:
        if len(outline) < S.wide * self._die_width:
            return False
        hull = masks.hull(outline)
        return (
            masks.least_width(hull) >= S.mostly * self._die_width
            and masks.area(hull) > least_area * self._die_width**2
        )

    def _body(self, outline: MatLike) -> MatLike:
        """A mask of the thing that has this outline."""
        hull, body = masks.hull(outline), masks.filled(outline, self.mask.shape)
        if masks.area(outline) >= S.much * masks.area(hull):
            return body
        # A hand of the table's own colour shows only as an outline with gaps. So do the sides of a tray when
        # the camera moves, but they span the picture, or nothing has changed between them.
        whole = masks.filled(hull, body.shape)
        changed = masks.largest_channel(masks.difference(*self._change.blurred))[whole > 0] > S.noise
        if changed.mean() > S.beyond_chance and whole.mean() < S.much:
            return whole
        finger = masks.square(self._die_width / 2)
        return masks.grown(masks.shrunk(body, finger), finger)

    def _has_gone(self, outline: MatLike) -> bool:
        """What has gone leaves the same change as what has come, but its edges are in the other picture."""
        part = masks.bounds(outline, margin=WIDE[0] + 1)
        x, y = (outline.astype(np.intp) - (part[1].start, part[0].start)).T
        now, then = (masks.gradient(each[part], WIDE) for each in self._change.blurred)
        inside = masks.filled(np.column_stack([x, y]), now.shape) > 0
        within_now, within_then, around = (
            float(edges[mask].mean()) if mask.any() else 0.0
            for edges, mask in ((now, inside), (then, inside), (np.minimum(now, then), ~inside))
        )
        # A checked cloth has stronger edges than any hand, which shows instead as a gap in the pattern.
        smoother, rougher = sorted((within_now, within_then))
        if around > S.bold_pattern and smoother < S.mostly * min(around, rougher):
            return within_now > within_then
        # The outline may run through a hand's shadow, where the grain is fainter only for want of light.
        light_now, light_then = (each[part][y, x].mean() + 1 for each in self._change.blurred)
        return bool(now[y, x].mean() < S.mostly * then[y, x].mean() * min(light_now / light_then, 1))


def at_edge(outline: MatLike, size: tuple[int, int], rim: float = 0) -> bool:
    return bool(min(outline.min(), *(size - outline.max(axis=0) - 1)) <= rim + 1)
