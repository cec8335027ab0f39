"""What is wrong with some pixels, in terms that a photographer can act on."""

import cv2
import numpy as np

from pipsight.vision.load import Pixels
from pipsight.vision.reading import Doubt

_BLANK = 2
_PARTS = 6
_CLEAR_SLOPE, _IN_FOCUS = 4, 0.5
"""A part with less slope may show only noise, which is always sharp."""


def fault_of(
    pixels: Pixels, least_light: float, least_sharpness: float, by_parts: bool = False
) -> Doubt | None:
    """`least_light` is what the brightest parts should reach, from 0 to 255.

    `by_parts`, a picture is not soft while any part of it is in focus, as a flower is against a far hedge.
    """
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
    if np.percentile(grey, 99.9) < least_light:
        return Doubt.TOO_DARK
    if min(grey.shape) <= 1 or grey.std() <= _BLANK:
        return None
    fine, coarse = cv2.GaussianBlur(grey, (0, 0), 0.6), cv2.GaussianBlur(grey, (0, 0), 2)
    soft = _sharpness(fine, coarse) < least_sharpness and not (by_parts and _partly_in_focus(fine, coarse))
    return Doubt.BLURRED if soft or _is_streaked(fine) else None


def _sharpness(fine: Pixels, coarse: Pixels) -> float:
    """The share of its steepness that more blur takes away, in the direction where that is least."""
    lost = [1 - np.diff(coarse, axis=axis).std() / (np.diff(fine, axis=axis).std() + 1e-6) for axis in (0, 1)]
    return float(min(lost))


def _partly_in_focus(fine: Pixels, coarse: Pixels) -> bool:
    def slopes(grey: Pixels) -> Pixels:
        squares = (np.diff(grey, axis=axis) ** 2 for axis in (0, 1))
        return np.sqrt([cv2.resize(each, (_PARTS, _PARTS), interpolation=cv2.INTER_AREA) for each in squares])

    before, after = slopes(fine), slopes(coarse)
    sharp = (before > _CLEAR_SLOPE) & (after < (1 - _IN_FOCUS) * before)
    # A camera's date stamp, at the top or the bottom, is sharp in any picture.
    return bool(sharp[:, 1:-1].all(axis=0).any())


def _is_streaked(smooth: Pixels) -> bool:
    """A shaken picture is steep in one direction only, however fine its grain."""
    along, across = np.linalg.eigvalsh(np.cov([slopes.ravel() for slopes in np.gradient(smooth)]))
    return bool(across > 12 * along)
