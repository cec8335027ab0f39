"""Finds what may be dice, at every size. It errs towards too many: the face reader dismisses the rest."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from pipsight.vision.classify.crops import OUTSIDE, crop_transform, moved
from pipsight.vision.imaging.boxes import Boxes, apart, around, centres
from pipsight.vision.imaging.pyramid import Pyramid
from pipsight.vision.inference import NATIVE, Runtime
from pipsight.vision.inference.logits import sigmoid
from pipsight.vision.load import Pixels

CELL = 4
TYPICAL_DIE = 20
"""The network gives sizes against this many pixels. It knows dice from about 8 to 58 pixels wide."""
BEST_DIE = 22

_CLOSE_UP, _DICE_A_CLOSE_UP = 96, 3.2
_LEAST_HEAT = 0.05
_MOST_A_LEVEL = 150
_LEVEL_STEP = 3


@dataclass(frozen=True)
class Lead:
    box: Boxes
    """In pixels of the full picture."""
    heat: float

    def moved(self, transform: Boxes) -> "Lead":
        return Lead(np.sort(moved(self.box.reshape(2, 2), transform), axis=0).ravel(), self.heat)


class Finder:
    def __init__(self, path: Path, runtime: Runtime = NATIVE) -> None:
        self._network = runtime.network(path, outputs=5)

    async def at_every_size(self, picture: Pyramid, long_side: float) -> list[Lead]:
        """Like `at_one_size`, and at smaller sizes too. Hottest first."""
        leads = await self.at_one_size(pixels := picture.shrunk(long_side), picture.full_size)
        while min(pixels.shape[:2]) > 56:
            pixels = picture.shrunk(max(pixels.shape[:2]) // _LEVEL_STEP)
            leads += await self.at_one_size(pixels, picture.full_size)
        leads.sort(key=lambda lead: -lead.heat)
        return [leads[index] for index in apart([lead.box for lead in leads], 0.45)]

    async def in_a_mirror(self, picture: Pyramid, long_side: float) -> list[Lead]:
        """Like `at_one_size`, with other mistakes."""
        mirror = np.array([[-1, 0, picture.full_size[0]], [0, 1, 0]])
        leads = await self.at_one_size(cv2.flip(picture.shrunk(long_side), 1), picture.full_size)
        return [lead.moved(mirror) for lead in leads]

    async def around(self, picture: Pyramid, boxes: list[Boxes]) -> list[list[Lead]]:
        """The leads in a close-up of each box and what touches it."""
        transforms = [
            crop_transform(box, _CLOSE_UP, _DICE_A_CLOSE_UP, mirrored=bool(place % 2))
            for place, box in enumerate(boxes)
        ]
        strip = np.hstack([picture.cut(transform, _CLOSE_UP) for transform in transforms])
        views: list[list[Lead]] = [[] for _ in boxes]
        for lead in await self.at_one_size(strip, (strip.shape[1], _CLOSE_UP)):
            places, within = np.divmod(centres(lead.box), _CLOSE_UP)
            if (np.abs(within / _CLOSE_UP - 0.5) < 0.39).all():
                place = int(places[0])
                in_strip = transforms[place] + np.array([[0, 0, place * _CLOSE_UP], [0, 0, 0]])
                views[place].append(lead.moved(cv2.invertAffineTransform(in_strip)))
        return views

    async def at_one_size(self, pixels: Pixels, full_size: tuple[int, int]) -> list[Lead]:
        height, width = pixels.shape[:2]
        padded = cv2.copyMakeBorder(
            pixels, 0, -height % 16, 0, -width % 16, cv2.BORDER_CONSTANT, value=OUTSIDE
        )
        planes = (await self._network(_brightened(pixels, padded)[None]))[0]
        heat = sigmoid(planes[0])
        rows, columns = np.nonzero(
            (heat > _LEAST_HEAT) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
        )
        hottest = np.argsort(-heat[rows, columns])[:_MOST_A_LEVEL]
        rows, columns = rows[hottest], columns[hottest]
        found = planes[1:, rows, columns].T.astype(float)
        middles = (np.column_stack([columns, rows]) + 0.5 + found[:, :2]) * CELL
        scale = np.array(full_size) / (width, height)
        boxes = around(middles * scale, np.exp(found[:, 2:].clip(-1.5, 1.5)) * TYPICAL_DIE * scale)
        return [Lead(box, float(hot)) for box, hot in zip(boxes, heat[rows, columns], strict=True)]


def _brightened(pixels: Pixels, padded: Pixels) -> Pixels:
    brightest = int(pixels[::2].max())
    if brightest < 160:
        padded[: pixels.shape[0], : pixels.shape[1]] = cv2.convertScaleAbs(
            pixels, alpha=160 / max(brightest, 20)
        )
    return padded
