"""Small operations on pictures and outlines. Most use NumPy, to spare the phone's bridge to OpenCV."""

import cv2
import numpy as np
from cv2.typing import MatLike


def square(side: int) -> MatLike:
    return np.ones((side, side), np.uint8)


def difference(one: MatLike, other: MatLike) -> MatLike:
    """Absolute, and safe for unsigned bytes."""
    return np.maximum(one, other) - np.minimum(one, other)


def largest_channel(picture: MatLike) -> MatLike:
    return np.maximum(np.maximum(picture[..., 0], picture[..., 1]), picture[..., 2])


def gradient(picture: MatLike, side: int) -> MatLike:
    """The morphological gradient."""
    return cv2.dilate(picture, square(side)) - cv2.erode(picture, square(side))


def without_specks(mask: MatLike) -> MatLike:
    """Keeps the ones that have at least two neighbours."""
    return mask * (cv2.blur(mask * np.uint8(9), (3, 3)) >= 3)


def outlines(mask: MatLike) -> list[MatLike]:
    """Each blob's outer contour, as rows of x and y."""
    return [each[:, 0] for each in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]]


def hull(points: MatLike) -> MatLike:
    return cv2.convexHull(points)[:, 0]


def bounds(outline: MatLike) -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    (left, top), (right, bottom) = outline.min(axis=0).tolist(), outline.max(axis=0).tolist()
    return left, top, right - left + 1, bottom - top + 1


def area(polygon: MatLike) -> float:
    x, y = polygon.astype(np.float64).T
    return abs(float(x @ np.roll(y, 1) - y @ np.roll(x, 1))) / 2


def least_width(convex: MatLike) -> float:
    """Of a convex polygon, in the direction in which it is thinnest."""
    edges = (np.roll(convex, 1, axis=0) - convex).astype(np.float64)
    normals = edges[:, ::-1] * (1, -1) / np.maximum(np.hypot(*edges.T), 1e-9)[:, None]
    return float(np.ptp(convex @ normals.T, axis=0).min())


def filled(polygon: MatLike, shape: tuple[int, ...]) -> MatLike:
    return cv2.fillPoly(np.zeros(shape[:2], np.uint8), [np.ascontiguousarray(polygon, np.int32)], (1,))
