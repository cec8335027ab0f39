"""A picture and its halvings, since halving is far quicker than averaging by an odd ratio."""

import math

import cv2

from pipsight.vision.classify.crops import cut
from pipsight.vision.load import Pixels

from .boxes import Boxes


class Pyramid:
    def __init__(self, pixels: Pixels, full_size: tuple[int, int]) -> None:
        """`pixels` may be smaller than `full_size`, in which all places are given."""
        self.full_size = full_size
        self.long_side = max(pixels.shape[:2])
        self._levels = [pixels]

    def shrunk(self, long_side: float) -> Pixels:
        """The whole picture, never enlarged."""
        pixels = self._level(0.95 * long_side)
        scale = min(long_side, self.long_side) / max(self.full_size)
        size = tuple(max(1, round(side * scale)) for side in self.full_size)
        return pixels if pixels.shape[1::-1] == size else cv2.resize(pixels, size)

    def cut(self, transform: Boxes, side: int) -> Pixels:
        """A square, by the matrix from the full picture to it."""
        pixels = self._level(max(math.hypot(*row[:2]) for row in transform.tolist()) * max(self.full_size))
        (width, height), (rows, columns) = self.full_size, pixels.shape[:2]
        return cut(pixels, transform * (width / columns, height / rows, 1), side)

    def _level(self, long_side: float) -> Pixels:
        """The smallest with so long a side."""
        level = 0
        while max(shape := self._levels[level].shape[:2]) >= 2 * long_side and min(shape) > 1:
            level += 1
            if level == len(self._levels):
                self._levels.append(cv2.resize(self._levels[-1], (shape[1] // 2, shape[0] // 2)))
        return self._levels[level]
