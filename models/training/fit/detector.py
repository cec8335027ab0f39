"""What the detector is shown, and its loss."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training.data.augmentation import degraded, recoloured
from models.training.data.examples import TILE_SIDE, Examples
from models.training.render.rng import Rng
from pipsight.vision.classify.crops import OUTSIDE, crop_transform, cut, moved
from pipsight.vision.detect.detector import CELL, TYPICAL_DIE
from pipsight.vision.imaging.boxes import Boxes, around, centres, sides

from .precision import quick_arithmetic

SIDE = 128
_CELLS = (np.arange(SIDE // CELL, dtype=np.float32) + 0.5) * CELL
_SMALLEST, _LARGEST, _TOO_LARGE = 8.5, 58, 80


def _targets(boxes: Boxes, hidden: Boxes) -> Boxes:
    """Planes of heatmap, of weight for heatmap, of weight for the box, and of the box's four numbers."""
    planes = np.zeros((7, len(_CELLS), len(_CELLS)), np.float32)
    planes[1] = 1
    for (x, y), size, side, covered in zip(
        centres(boxes), boxes[:, 2:] - boxes[:, :2], sides(boxes), hidden, strict=True
    ):
        if not 0 < side < _TOO_LARGE:
            continue
        away = (_CELLS[None] - x) ** 2 + (_CELLS[:, None] - y) ** 2
        if not (_SMALLEST < side < _LARGEST and 0 < x < SIDE and 0 < y < SIDE and covered < 0.6):
            planes[1, away < (0.4 * side + 2) ** 2] = 0
            continue
        heatmap = np.exp((away.min() - away) / (2 * (0.13 * side + 0.8) ** 2))
        own = (heatmap > planes[0]) & (heatmap > 0.3)
        planes[0] = np.maximum(planes[0], heatmap)
        planes[2, own] = heatmap[own] / heatmap[heatmap > 0.3].sum()
        planes[3] = np.where(own, (x - _CELLS[None]) / CELL, planes[3])
        planes[4] = np.where(own, (y - _CELLS[:, None]) / CELL, planes[4])
        planes[5:, own] = np.log(size.clip(1) / TYPICAL_DIE)[:, None]
    return planes


def _blends_in(pixels: Boxes, box: Boxes) -> bool:
    """Nobody could see this die, so it is neither asked for nor held against the detector."""
    left, top, right, bottom = (box + np.array([-1, -1, 2, 2])).clip(0, SIDE).astype(int)
    return bool(
        left < right and top < bottom and cv2.meanStdDev(pixels[top:bottom, left:right])[1].max() < 13
    )


def augmented(rng: Rng, tile: Examples) -> tuple[Boxes, Boxes]:
    span = rng.uniform(0.9 * SIDE, TILE_SIDE)
    middle = np.array([rng.uniform(span / 2, TILE_SIDE - span / 2) for _ in range(2)])
    turn = 90 * rng.randrange(4) if rng.one_in(4) else 0
    transform = crop_transform(around(middle, np.full(2, span)), SIDE, 1, turn, rng.one_in(2))
    if rng.one_in(8):
        axis, stretch = rng.randrange(2), rng.uniform(1.05, 1.45)
        transform[axis] *= stretch
        transform[axis, 2] += SIDE / 2 * (1 - stretch)
    pixels = degraded(
        rng, recoloured(rng, cut(tile["pixels"], transform, SIDE)), 2.0 if rng.one_in(12) else 0.8
    )
    corners = moved(tile["boxes"].reshape(-1, 2, 2), transform)
    boxes, hidden = np.hstack([corners.min(axis=1), corners.max(axis=1)]), tile["hidden"].copy()
    hidden[[_blends_in(pixels, box) for box in boxes]] = 1
    if rng.one_in(10):
        axis, edge = rng.randrange(2), SIDE - rng.randint(1, 32)
        pixels.swapaxes(0, 1 - axis)[edge:] = OUTSIDE
        hidden[centres(boxes)[:, axis] > edge] = 1
    return pixels, _targets(boxes, hidden)


def losses(detector: nn.Module, pixels: Tensor, planes: Tensor) -> Tensor:
    """CenterNet's focal loss on the heatmap, and the error of the boxes, for each tile."""
    with quick_arithmetic():
        output = detector(pixels).float()
    logit, heatmap = output[:, 0], planes[:, 0]
    score = logit.sigmoid()
    missed = -functional.logsigmoid(logit) * (1 - score) ** 2 * (heatmap == 1)
    invented = -functional.logsigmoid(-logit) * (score**2 + 0.03) * (1 - heatmap) ** 4 * planes[:, 1]
    errors = (output[:, 1:] - planes[:, 3:]).abs()
    box = (0.4 * errors[:, :2].sum(1) + 2 * errors[:, 2:].sum(1)) * planes[:, 2]
    total: Tensor = torch.sum(missed + invented + 0.7 * box, dim=(1, 2)) / 3
    return total
