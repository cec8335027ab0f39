"""Arithmetic on boxes: rows of left, top, right and bottom. Arrays of them broadcast."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Boxes = NDArray[Any]


def sides(boxes: Boxes) -> NDArray[Any]:
    """The longer side of each box."""
    sizes = boxes[..., 2:] - boxes[..., :2]
    return np.asarray(np.maximum(sizes[..., 0], sizes[..., 1]))


def centres(boxes: Boxes) -> NDArray[Any]:
    return np.asarray((boxes[..., 2:] + boxes[..., :2]) / 2)


def areas(boxes: Boxes) -> NDArray[Any]:
    return _area(boxes[..., 2:] - boxes[..., :2])


def around(middles: NDArray[Any], sizes: NDArray[Any]) -> Boxes:
    return np.concatenate([middles - sizes / 2, middles + sizes / 2], axis=-1)


def shared_areas(box: Boxes, others: Boxes) -> NDArray[Any]:
    return _area(np.minimum(box[..., 2:], others[..., 2:]) - np.maximum(box[..., :2], others[..., :2]))


def overlaps(box: Boxes, others: Boxes) -> NDArray[Any]:
    """The intersection over the union of a box with each of the others."""
    shared = shared_areas(box, others)
    return np.asarray(shared / (areas(box) + areas(others) - shared + 1e-9))


def widths_apart(box: Boxes, others: Boxes) -> NDArray[Any]:
    """How far the middle of a box is from that of each of the others, in their mean size."""
    moves, spans = others - box, others + box
    steps = (moves[..., :2] + moves[..., 2:]) / (spans[..., 2:] - spans[..., :2])
    return np.asarray(np.hypot(steps[..., 0], steps[..., 1]))


def apart(ranked: list[Boxes], most_overlap: float) -> list[int]:
    """The places of the boxes that no better one overlaps."""
    boxes, free, kept = np.reshape(ranked, (-1, 4)), np.ones(len(ranked), bool), []
    for index, clear in enumerate(overlaps(boxes[:, None], boxes) < most_overlap):
        if free[index]:
            kept.append(index)
            free &= clear
    return kept


def _area(sizes: NDArray[Any]) -> NDArray[Any]:
    sizes = np.maximum(sizes, 0)
    return np.asarray(sizes[..., 0] * sizes[..., 1])
