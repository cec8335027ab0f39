"""What is wrong with some pixels, in terms that a photographer can act on."""

import cv2
import numpy as np

from pipsight.vision.load import Pixels
from pipsight.vision.reading import Doubt

_BLANK = 2
_STEEPEST = 30
"""So many slopes stand for the sharpest edges. Plain ground, shading and grain say nothing of the focus."""
_IN_FOCUS = 0.32
"""The share of its steepness that a sharp edge loses, at least, to more blur."""


def fault_of(pixels: Pixels, least_light: float) -> Doubt | None:
    """`least_light` is what the brightest parts should reach, from 0 to 255."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
    if np.percentile(grey, 99.9) < least_light:
        return Doubt.TOO_DARK
    # A camera's date stamp, at the top or the bottom, is sharp in any picture.
    grey = grey[len(grey) // 6 : len(grey) - len(grey) // 6]
    if min(grey.shape) < _STEEPEST or grey.std() <= _BLANK:
        return None
    fine, coarse = (_steepness(cv2.GaussianBlur(grey, (0, 0), sigma)) for sigma in (0.6, 2))
    return Doubt.BLURRED if (coarse > (1 - _IN_FOCUS) * fine).any() else None


def _steepness(grey: Pixels) -> Pixels:
    """In each of four directions, since shaking blurs only one."""
    corner, right, below, beyond = grey[:-1, :-1], grey[:-1, 1:], grey[1:, :-1], grey[1:, 1:]
    slopes = np.abs([right - corner, below - corner, beyond - corner, below - right]).reshape(4, -1)
    return np.partition(slopes, -_STEEPEST)[:, -_STEEPEST]
