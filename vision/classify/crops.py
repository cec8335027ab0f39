"""Cuts the square around a box that the classifier is shown."""

import math

import cv2
import numpy as np

from pipsight.vision.imaging.boxes import Boxes, centres, sides
from pipsight.vision.load import Pixels

CROP_SIDE = 64
CROP_MARGIN = 1.32
"""The width of a crop, in widths of its die."""
OUTSIDE = (114, 114, 114)
"""The colour beyond the edge of the picture."""


def crop_transform(box: Boxes, side: int, margin: float, degrees: float = 0, mirrored: bool = False) -> Boxes:
    """The 2 by 3 matrix from the picture to the crop."""
    zoom, angle = side / (float(sides(box)) * margin), math.radians(degrees)
    cos, sin, hand = zoom * math.cos(angle), zoom * math.sin(angle), -1 if mirrored else 1
    linear = np.array([[hand * cos, -sin], [hand * sin, cos]])
    return np.column_stack([linear, side / 2 - linear @ centres(box)])


def moved(points: Boxes, transform: Boxes) -> Boxes:
    return np.asarray(points @ transform[:, :2].T + transform[:, 2])


def cut(pixels: Pixels, transform: Boxes, side: int) -> Pixels:
    """Warp a square out of a picture, averaging first where it shrinks, so that small pips survive."""
    linear, shift = transform[:, :2], transform[:, 2]
    zoom = math.sqrt(abs(linear[0, 0] * linear[1, 1] - linear[0, 1] * linear[1, 0]))
    if zoom < 0.7:
        corners = moved(
            np.array([(0, 0), (side, 0), (0, side), (side, side)]), cv2.invertAffineTransform(transform)
        )
        size = np.array(pixels.shape[1::-1])
        start = (corners.min(axis=0) - 2 / zoom).clip(0, size - 1).astype(int)
        end = (corners.max(axis=0) + 2 / zoom).clip(start + 1, size).astype(int)
        reduced = np.ceil((end - start) * zoom * 1.2).astype(int)
        region = pixels[start[1] : end[1], start[0] : end[0]]
        pixels = cv2.resize(region, reduced.tolist(), interpolation=cv2.INTER_AREA)
        linear, shift = linear * ((end - start) / reduced), shift + linear @ start
    # OpenCV counts from the middle of the first pixel, and boxes from its corner.
    matrix = np.column_stack([linear, shift + linear.sum(axis=1) / 2 - 0.5])
    flags = cv2.INTER_CUBIC if zoom > 1.25 else cv2.INTER_LINEAR
    return cv2.warpAffine(pixels, matrix, (side, side), flags=flags, borderValue=OUTSIDE)
