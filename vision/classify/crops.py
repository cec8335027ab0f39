"""Cuts the square around a box that the classifier is shown."""

import math

import cv2
import numpy as np

from pipsight.vision.imaging.boxes import Boxes
from pipsight.vision.load import Pixels

CROP_SIDE = 64
CROP_MARGIN = 1.32
"""The width of a crop, in widths of its die."""
FACE_SIDE, FACE_MARGIN = 48, 1.02
"""The same for a face view, which shows the upward face nearly as if from above."""
_MOST_STRETCH = 3.0
OUTSIDE = (114, 114, 114)
"""The colour beyond the edge of the picture."""


def crop_transform(box: Boxes, side: int, margin: float, degrees: float = 0, mirrored: bool = False) -> Boxes:
    """The 2 by 3 matrix from the picture to the crop."""
    left, top, right, bottom = box.tolist()
    zoom, angle = side / (max(right - left, bottom - top) * margin), math.radians(degrees)
    cos, sin, hand = zoom * math.cos(angle), zoom * math.sin(angle), -1 if mirrored else 1
    x, y = hand * (left + right) / 2, (top + bottom) / 2
    return np.array(
        [[hand * cos, -sin, side / 2 - cos * x + sin * y], [hand * sin, cos, side / 2 - sin * x - cos * y]]
    )


def face_stretch(upward: Boxes) -> float:
    """How many times as tall a face view is made, where an upright stick of length 1 looks like this."""
    return max(0.85 / math.sqrt(max(1 - upward @ upward, (0.85 / _MOST_STRETCH) ** 2)), 1)


def face_transform(box: Boxes, upward: Boxes, side: int, margin: float, mirrored: bool = False) -> Boxes:
    """Like `crop_transform`, turned upright and stretched. The box has the upward face in its middle."""
    right, down = upward.tolist()
    upright = math.degrees(math.atan2(right if mirrored else -right, -down))
    transform, stretch = crop_transform(box, side, margin, upright, mirrored), face_stretch(upward)
    transform[1] = stretch * transform[1] - (0, 0, (stretch - 1) * side / 2)
    return transform


def moved(points: Boxes, transform: Boxes) -> Boxes:
    return np.asarray(points @ transform[:, :2].T + transform[:, 2])


def cut(pixels: Pixels, transform: Boxes, side: int) -> Pixels:
    """Warp a square out of a picture, averaging first where it shrinks, so that small pips survive."""
    (a, b, _), (c, d, _) = rows = transform.tolist()
    zoom = math.sqrt(abs(a * d - b * c))
    if zoom < 0.7:
        across, down = cv2.invertAffineTransform(transform).tolist()
        left, right = _span(across, side, 2 / zoom, pixels.shape[1])
        top, bottom = _span(down, side, 2 / zoom, pixels.shape[0])
        width, height = (math.ceil(length * zoom * 1.2) for length in (right - left, bottom - top))
        pixels = cv2.resize(pixels[top:bottom, left:right], (width, height), interpolation=cv2.INTER_AREA)
        rows = [
            (x * (right - left) / width, y * (bottom - top) / height, shift + x * left + y * top)
            for x, y, shift in rows
        ]
    # OpenCV counts from the middle of the first pixel, and boxes from its corner.
    matrix = np.array([(x, y, shift + (x + y) / 2 - 0.5) for x, y, shift in rows])
    flags = cv2.INTER_CUBIC if zoom > 1.25 else cv2.INTER_LINEAR
    return cv2.warpAffine(pixels, matrix, (side, side), flags=flags, borderValue=OUTSIDE)


def _span(row: list[float], side: int, slack: float, length: int) -> tuple[int, int]:
    """What a crop covers of one axis of the picture. `row` is that axis's, in the matrix from the crop."""
    x, y, shift = row
    corners = (shift, shift + x * side, shift + y * side, shift + (x + y) * side)
    start = int(min(max(min(corners) - slack, 0), length - 1))
    return start, int(min(max(max(corners) + slack, start + 1), length))
