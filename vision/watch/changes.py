"""Compares two frames: where are there hands, and is anything of a die's size moving?

Nothing here knows what a hand looks like. It is whatever is solid, new and large, so that gloves,
sleeves and dice cups count too. A change of light keeps the hue and has soft edges, and is not solid.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.watch import masks, settings
from pipsight.vision.watch.small_frame import FrameSpot, SmallFrame, pixels_apart

_DARK = 36
"""Added to sums of the three channels, so that the noise of dark pixels is no large ratio."""
_NEAR = np.ones((3, 3), np.uint8)
_WIDE = np.ones((5, 5), np.uint8)


def aligned(other: SmallFrame, frame: SmallFrame) -> MatLike:
    """The other's picture as this frame's camera would have seen it, filled out with this frame."""
    if other.pose is frame.pose:
        return other.colour
    move = np.linalg.solve(frame.pose, other.pose)[:2]
    return cv2.warpAffine(
        other.colour, move, frame.size, frame.colour.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


def solid_changes(picture: MatLike, before: MatLike, *, shaky: bool) -> MatLike:
    """A mask of what has come or gone. If `shaky`, the pictures may be a pixel out of line."""
    if shaky:
        # Or a fine weave would shimmer.
        picture, before = cv2.blur(picture, (3, 3)), cv2.blur(before, (3, 3))
    before = _exposed_like(before, picture)
    if shaky:
        above, below = cv2.dilate(before, _NEAR), cv2.erode(before, _NEAR)
        beyond = masks.difference(picture, np.minimum(np.maximum(picture, below), above))
    else:
        beyond = masks.difference(picture, before)
    changed = masks.largest_channel(beyond) > settings.NOISE + 0.015 * _light(before)
    step, hue_change = _light_and_hue(picture, before)
    new_hue = hue_change > settings.NEW_HUE * (1 + 1.2 * np.abs(step))
    new_edge = masks.gradient(step, 3) > settings.NEW_EDGE * (0.7 if shaky else 1)
    return (changed & (new_hue | new_edge)).astype(np.uint8)


def _light(picture: MatLike) -> MatLike:
    return picture[..., 0] + np.ones(1, np.float32) + picture[..., 1] + picture[..., 2]


def _light_and_hue(picture: MatLike, before: MatLike) -> tuple[MatLike, MatLike]:
    """How each has changed. The light's is a logarithm."""
    light_now, light_then = _light(picture), _light(before)
    relit = before * np.dstack([light_now / light_then] * 3)
    hue_change = masks.largest_channel(np.abs(picture - relit)) / (light_now + 2 * _DARK)
    step = np.log((light_now + _DARK) / (light_then + _DARK))
    return np.asarray(step), np.asarray(hue_change)


def _covered(picture: MatLike, before: MatLike, *, shaky: bool) -> MatLike:
    """A hand on wood may have the wood's own hue, but it hides the grain, which a shadow does not."""
    solid = solid_changes(picture, before, shaky=shaky)
    now, then = (
        np.log(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) + np.float32(_DARK / 3)) for each in (picture, before)
    )
    grain_now, grain_then = (
        cv2.blur(masks.difference(each, cv2.blur(each, (3, 3))), (7, 7)) for each in (now, then)
    )
    step = cv2.blur(now - then, (7, 7))
    relit = np.abs(step - np.median(step[::10, ::10])) > settings.LIGHT_STEP
    smoothed = (relit & (solid == 0) & (grain_then > settings.GRAIN) & (grain_now < 0.5 * grain_then)).astype(
        np.uint8
    )
    # Only the smoothest parts of a hand show in this way.
    about = cv2.dilate(cv2.erode(smoothed, _WIDE), np.ones((31, 31), np.uint8))
    hidden = about * relit
    # Compressed video loses the grain in the shadow of a hand that is plain to see.
    return np.maximum(solid, hidden) if np.count_nonzero(hidden) > np.count_nonzero(solid) else solid


def _filled_in(solid: MatLike, picture: MatLike, before: MatLike) -> MatLike:
    """A hand of nearly the table's hue shows as little but edges. A tinted shadow has soft ones."""
    if np.count_nonzero(solid) < settings.LEAST_OUTLINE:
        return solid
    now, then = (cv2.blur(each, (5, 5))[::2, ::2] for each in (picture, _exposed_like(before, picture)))
    step, hue_change = _light_and_hue(now, then)
    tinted = (hue_change > settings.FAINT_HUE) & (np.abs(step) > settings.SHADE_STEP)
    near_an_edge = cv2.dilate(solid, _WIDE)
    for outline in masks.outlines(tinted.astype(np.uint8)):
        x, y = 2 * outline.T
        if 2 * len(outline) > settings.LEAST_OUTLINE and near_an_edge[y, x].mean() > 0.4:
            body = masks.filled(2 * outline, solid.shape)
            if solid[body > 0].mean() < 0.4:
                solid = np.maximum(solid, body)
    return solid


def _what_came(frame: SmallFrame, other: SmallFrame, before: MatLike) -> MatLike:
    return _filled_in(
        _covered(frame.colour, before, shaky=other.pose is not frame.pose), frame.colour, before
    )


def _exposed_like(picture: MatLike, other: MatLike) -> MatLike:
    """With the other's exposure and white balance."""
    ratios = (other[::10, ::10] + np.float32(1)) / (picture[::10, ::10] + np.float32(1))
    gains = np.median(ratios.reshape(-1, 3), axis=0)
    if np.abs(gains - 1).max() < 0.01:
        return picture
    return np.minimum(picture * np.tile(gains, (picture.shape[1], 1)) + 0.5, 255).astype(np.uint8)


class Hands:
    """The hands, arms and cups that are in one frame and in none of some others."""

    def __init__(
        self, frame: SmallFrame, without: Sequence[SmallFrame], dice: Iterable[FrameSpot], die_size: float
    ) -> None:
        before = aligned(without[0], frame)
        solid = _what_came(frame, without[0], before)
        for other in without[1:]:
            if np.count_nonzero(solid) > 2 * die_size:
                also = _what_came(frame, other, aligned(other, frame))
                solid = np.minimum(solid, cv2.dilate(also, _WIDE))
        for die in dice:
            solid[die.seen_from(frame.pose).window(1.1)] = 0
        solid = cv2.erode(cv2.dilate(masks.without_specks(solid), _WIDE), _WIDE)
        self.mask: MatLike = np.zeros_like(solid)
        self._pose, self._now, self._before = frame.pose, frame.colour, before
        self._die_size = die_size
        # The strip that the camera has moved onto cannot be compared, so the edge is further in.
        rim = 1 + max(pixels_apart(other.pose, frame.pose, frame.size) for other in without)
        for outline in masks.outlines(solid):
            least = settings.REACHING_IN_AREA if _at_edge(outline, frame.size, rim) else settings.LOOSE_AREA
            if _is_large(outline, least, die_size) and not _has_gone(outline, frame.colour, before):
                self.mask = np.maximum(self.mask, _body(outline, frame.colour, before, die_size))
        self.bewildered = bool(np.count_nonzero(self.mask) > settings.LARGEST_HAND * self.mask.size)
        """Nearly everything has changed: it is the light or the camera that has, and nothing can be told."""
        if self.bewildered:
            self.mask[:] = 0

    def __bool__(self) -> bool:
        return bool(self.mask.any())

    @cached_property
    def possible(self) -> bool:
        """A dark hand on a dark table can pass for a shadow, so either may be one."""
        now, then = (_light(each[::4, ::4]) for each in (self._now, self._before))
        step = cv2.blur(np.log((now + _DARK) / (then + _DARK)), (3, 3))
        shaded = (np.abs(step - np.median(step)) > settings.SHADE_STEP).astype(np.uint8)
        width = masks.square(max(round(settings.SHADE_WIDTHS * self._die_size / 4), 2))
        return bool(self) or bool(cv2.erode(np.pad(shaded, 1), width).any())

    def share_around(self, spot: FrameSpot, widths: float) -> float:
        near = self.mask[spot.seen_from(self._pose).window(widths)]
        return float(near.mean()) if near.size else 0.0

    def enclose(self, spot: FrameSpot) -> bool:
        """A pale hand of the table's hue is found only in part, but all about a die on it is brighter."""
        if self.share_around(spot, 2.0) > 0.5:
            return True
        if not self.touch(spot):
            return False
        about = spot.seen_from(self._pose).window(2.0)
        now, then = (each[about].mean(axis=2) for each in (self._now, _exposed_like(self._before, self._now)))
        return bool((now > 1.3 * then + settings.NOISE).mean() > 0.5)

    def touch(self, spot: FrameSpot) -> bool:
        return self.share_around(spot, 1.6) > 0.02


@dataclass(frozen=True)
class Mover:
    spot: FrameSpot
    like_the_dice: bool
    """It has the colour of a die on the table, and is not something that reaches in from the edge."""


def small_movers(
    frame: SmallFrame, before: SmallFrame, ignored: MatLike, die_size: float, colours: Sequence[MatLike]
) -> list[Mover]:
    """Where something about as large as a die is moving, outside the `ignored` mask."""
    earlier = aligned(before, frame)
    solid = masks.without_specks(solid_changes(frame.colour, earlier, shaky=before.pose is not frame.pose))
    solid[ignored > 0] = 0
    gap = max(round(die_size / 2), 3)
    joined = cv2.dilate(solid, np.ones((gap, gap), np.uint8))
    movers = []
    for outline in masks.outlines(joined):
        left, top, width, height = masks.bounds(outline)
        part = np.s_[top : top + height, left : left + width]
        now, then = (picture[part][solid[part] > 0].astype(np.float32) for picture in (frame.colour, earlier))
        if len(now) < max(0.08 * die_size**2, 6) or max(width, height) > 5 * die_size:
            continue
        to_dice = np.linalg.norm(now[:, None] - np.reshape(colours, (-1, 3)), axis=2).min(axis=1, initial=1e3)
        alike = (to_dice < np.minimum(1.5 * np.linalg.norm(now - then, axis=1), settings.DIE_COLOUR)).sum()
        like_the_dice = bool(alike > 0.04 * die_size**2)
        if like_the_dice or len(now) > 0.25 * die_size**2:
            spot = FrameSpot(left + width / 2, top + height / 2, die_size, frame.pose)
            movers.append(Mover(spot, like_the_dice and not _at_edge(outline, frame.size, 1)))
    return movers


def _at_edge(outline: MatLike, size: tuple[int, int], rim: float) -> bool:
    left, top, width, height = masks.bounds(outline)
    return min(left, top, size[0] - left - width, size[1] - top - height) <= rim


def _is_large(outline: MatLike, least_area: float, die_size: float) -> bool:
    if len(outline) < 2.5 * die_size:
        return False
    hull = masks.hull(outline)
    return masks.least_width(hull) >= 0.7 * die_size and masks.area(hull) > least_area * die_size**2


def _body(outline: MatLike, picture: MatLike, before: MatLike, die_size: float) -> MatLike:
    """A mask of the thing that has this outline."""
    hull, body = masks.hull(outline), masks.filled(outline, picture.shape)
    if masks.area(outline) >= 0.4 * masks.area(hull):
        return body
    # A hand of the table's own colour shows only as an outline with gaps. So do the sides of a tray when
    # the camera moves, but they span the picture, or nothing has changed between them.
    change = masks.difference(cv2.blur(picture, (5, 5)), cv2.blur(_exposed_like(before, picture), (5, 5)))
    whole = masks.filled(hull, picture.shape)
    changed = (masks.largest_channel(change)[whole > 0] > settings.NOISE).mean() > 0.6
    if changed and whole.mean() < settings.LARGEST_OUTLINED_HAND:
        return whole
    finger = masks.square(max(round(die_size / 2), 3))
    return cv2.dilate(cv2.erode(body, finger), finger)


def _has_gone(outline: MatLike, picture: MatLike, before: MatLike) -> bool:
    """What has gone leaves the same change as what has come, but its edges are in the other picture."""
    left, top, width, height = masks.bounds(outline)
    left, top = max(left - 6, 0), max(top - 6, 0)
    x, y = (outline.astype(np.intp) - (left, top)).T
    # The blur takes out the table's own weave or grain.
    parts = [
        cv2.blur(each[top : top + height + 12, left : left + width + 12], (5, 5))
        for each in (picture, before)
    ]
    now, then = (masks.gradient(part, 5) for part in parts)
    inside = masks.filled(np.column_stack([x, y]), now.shape) > 0
    within_now, within_then, around = (
        float(edges[mask].mean()) if mask.any() else 0.0
        for edges, mask in ((now, inside), (then, inside), (np.minimum(now, then), ~inside))
    )
    # A checked cloth has stronger edges than any hand, which shows instead as a gap in the pattern.
    smoother, rougher = sorted((within_now, within_then))
    if around > settings.BOLD_PATTERN and smoother < 0.7 * min(around, rougher):
        return within_now > within_then
    # The outline may run through a hand's shadow, where the grain is fainter only for want of light.
    light_now, light_then = (part[y, x].mean() + 1 for part in parts)
    return bool(now[y, x].mean() < 0.65 * then[y, x].mean() * min(light_now / light_then, 1))
