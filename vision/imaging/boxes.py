"""Arithmetic on boxes: rows of left, top, right and bottom."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Boxes = NDArray[Any]


def sides(boxes: Boxes) -> NDArray[Any]:
    """The longer side of each box."""
    return np.asarray((boxes[..., 2:] - boxes[..., :2]).max(axis=-1))


def centres(boxes: Boxes) -> NDArray[Any]:
    return np.asarray((boxes[..., 2:] + boxes[..., :2]) / 2)


def areas(boxes: Boxes) -> NDArray[Any]:
    return np.asarray((boxes[..., 2:] - boxes[..., :2]).clip(0).prod(axis=-1))


def around(middles: NDArray[Any], sizes: NDArray[Any]) -> Boxes:
    return np.concatenate([middles - sizes / 2, middles + sizes / 2], axis=-1)


def shared_areas(box: Boxes, others: Boxes) -> NDArray[Any]:
    corners = [np.maximum(box[:2], others[..., :2]), np.minimum(box[2:], others[..., 2:])]
    return areas(np.concatenate(corners, axis=-1))


def overlaps(box: Boxes, others: Boxes) -> NDArray[Any]:
    """The intersection over the union of a box with each of the others."""
    shared = shared_areas(box, others)
    return np.asarray(shared / (areas(box) + areas(others) - shared + 1e-9))


def widths_apart(box: Boxes, others: Boxes) -> NDArray[Any]:
    """How far the middle of a box is from that of each of the others, in their mean size."""
    steps = (centres(others) - centres(box)) / (others[..., 2:] - others[..., :2] + box[2:] - box[:2]) * 2
    return np.asarray(np.hypot(steps[..., 0], steps[..., 1]))


def apart(ranked: list[Boxes], most_overlap: float) -> list[int]:
    """The places of the boxes that no better one overlaps."""
    boxes, free, kept = np.array(ranked), np.ones(len(ranked), bool), []
    for index, box in enumerate(ranked):
        if free[index]:
            kept.append(index)
            free &= overlaps(box, boxes) < most_overlap
    return kept
