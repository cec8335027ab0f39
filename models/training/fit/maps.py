"""Maps of the upward face and its pips. Learning to draw them teaches a network where to look."""

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from pipsight.vision.imaging.boxes import Boxes

CELL = 4
"""Pixels of a crop."""


def face_maps(top: Boxes, pips: Boxes, side: int) -> Boxes:
    face, cells = np.zeros((side, side), np.float32), np.arange(CELL / 2, side, CELL, dtype=np.float32)
    cv2.fillConvexPoly(face, top.astype(np.int32), 1)
    across, down = (np.exp(-((cells - pips[:, axis, None]) ** 2) / (2 * 2.2**2)) for axis in range(2))
    coarse = cv2.resize(face, (len(cells), len(cells)), interpolation=cv2.INTER_AREA)
    return np.stack([coarse, (down.T @ across).clip(0, 1)]).astype(np.float32)


def divergence(logits: Tensor, chances: Tensor) -> Tensor:
    surprise = functional.binary_cross_entropy_with_logits(logits, chances, reduction="none")
    return surprise - functional.binary_cross_entropy(chances, chances, reduction="none")


def map_losses(drawn: Tensor, maps: Tensor) -> Tensor:
    errors = divergence(drawn, maps).mean((2, 3))
    return 3 * errors[:, 0] + 14 * errors[:, 1]
