"""Small operations on pictures and outlines. Most use NumPy, to spare the phone's bridge to OpenCV."""

import cv2
import numpy as np
from cv2.typing import MatLike

from .geometry import Matrix

NEAR, WIDE = (3, 3), (5, 5)


def square(side: float) -> tuple[int, int]:
    return (max(round(side), 2),) * 2


def grown(picture: MatLike, by: tuple[int, int]) -> MatLike:
    return cv2.dilate(picture, np.ones(by, np.uint8))


def shrunk(picture: MatLike, by: tuple[int, int]) -> MatLike:
    return cv2.erode(picture, np.ones(by, np.uint8))


def gradient(picture: MatLike, over: tuple[int, int]) -> MatLike:
    return grown(picture, over) - shrunk(picture, over)


def difference(one: MatLike, other: MatLike) -> MatLike:
    """Absolute, and safe for unsigned bytes."""
    return np.maximum(one, other) - np.minimum(one, other)


def largest_channel(picture: MatLike) -> MatLike:
    return np.maximum(np.maximum(picture[..., 0], picture[..., 1]), picture[..., 2])


def without_specks(mask: MatLike) -> MatLike:
    """Keeps the ones that have at least two neighbours."""
    return mask * (cv2.blur(mask * np.uint8(9), NEAR) > 2)


def specks(mask: MatLike) -> int:
    """About how many blobs it has, by their top left corners."""
    on = mask > 0
    return int(np.count_nonzero(on[1:, 1:-1] & ~(on[1:, :-2] | on[:-1, :-2] | on[:-1, 1:-1] | on[:-1, 2:])))


def warped(picture: MatLike, move: Matrix, onto: MatLike) -> MatLike:
    return cv2.warpPerspective(
        picture, move, onto.shape[1::-1], onto.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


def outlines(mask: MatLike) -> list[MatLike]:
    """Each blob's outer contour, as rows of x and y."""
    return [each[:, 0] for each in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]]


def hull(points: MatLike) -> MatLike:
    return cv2.convexHull(points)[:, 0]


def bounds(outline: MatLike, margin: int = 0) -> tuple[slice, slice]:
    """Its rows and columns."""
    (left, top), (right, bottom) = outline.min(axis=0).tolist(), outline.max(axis=0).tolist()
    return np.s_[max(top - margin, 0) : bottom + margin + 1, max(left - margin, 0) : right + margin + 1]


def area(polygon: MatLike) -> float:
    x, y = polygon.astype(np.float64).T
    return abs(float(x @ np.roll(y, 1) - y @ np.roll(x, 1))) / 2


def least_width(convex: MatLike) -> float:
    """Of a convex polygon, in the direction in which it is thinnest."""
    edges = (np.roll(convex, 1, axis=0) - convex).astype(np.float64)
    normals = edges[:, ::-1] * (1, -1) / np.maximum(np.hypot(*edges.T), 1)[:, None]
    return float(np.ptp(convex @ normals.T, axis=0).min())


def filled(polygon: MatLike, shape: tuple[int, ...]) -> MatLike:
    return cv2.fillPoly(np.zeros(shape[:2], np.uint8), [np.ascontiguousarray(polygon, np.int32)], (1,))
