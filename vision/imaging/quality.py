"""What is wrong with some pixels, in terms that a photographer can act on."""

import cv2
import numpy as np

from pipsight.vision.load import Pixels
from pipsight.vision.reading import Doubt

_BLANK = 2


def fault_of(pixels: Pixels, least_light: float, least_sharpness: float) -> Doubt | None:
    """`least_light` is what the brightest parts should reach, from 0 to 255."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
    if np.percentile(grey, 99.9) < least_light:
        return Doubt.TOO_DARK
    if (
        min(grey.shape) > 1
        and grey.std() > _BLANK
        and (_sharpness(grey) < least_sharpness or _is_streaked(grey))
    ):
        return Doubt.BLURRED
    return None


def _sharpness(grey: Pixels) -> float:
    """The share of its steepness that more blur takes away, in the direction where that is least."""
    fine, coarse = cv2.GaussianBlur(grey, (0, 0), 0.6), cv2.GaussianBlur(grey, (0, 0), 2)
    lost = [1 - np.diff(coarse, axis=axis).std() / (np.diff(fine, axis=axis).std() + 1e-6) for axis in (0, 1)]
    return float(min(lost))


def _is_streaked(grey: Pixels) -> bool:
    """A shaken picture is steep in one direction only, however fine its grain."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.6)
    along, across = np.linalg.eigvalsh(np.cov([slopes.ravel() for slopes in np.gradient(smooth)]))
    return bool(across > 12 * along)
