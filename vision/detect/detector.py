"""Finds what may be dice, at every size. It errs towards too many: the classifier dismisses the rest."""

from dataclasses import dataclass

import cv2
import numpy as np

from pipsight.vision.classify.crops import OUTSIDE, crop_transform, moved
from pipsight.vision.imaging.boxes import Boxes, apart, around, centres
from pipsight.vision.imaging.pyramid import Pyramid
from pipsight.vision.inference import Network
from pipsight.vision.inference.logits import sigmoid
from pipsight.vision.load import Pixels

CELL = 4
TYPICAL_DIE = 20
"""The network gives sizes against this many pixels. It knows dice from about 8 to 58 pixels wide."""
BEST_DIE = 22

_CLOSE_UP, _DICE_A_CLOSE_UP = 80, 3.2
_LEAST_SCORE = 0.1
_MOST_A_LEVEL = 150
_LEVEL_STEP = 3

Part = tuple[float, ...]
"""Left, top, right and bottom, as shares of a picture."""
WHOLE: Part = (0, 0, 1, 1)


@dataclass(frozen=True)
class Proposal:
    box: Boxes
    """In pixels of the full picture."""
    score: float

    def moved(self, transform: Boxes) -> "Proposal":
        return Proposal(np.sort(moved(self.box.reshape(2, 2), transform), axis=0).ravel(), self.score)


class Detector:
    def __init__(self, network: Network) -> None:
        self._network = network

    async def at_every_size(self, picture: Pyramid, long_side: float, within: Part = WHOLE) -> list[Proposal]:
        """Like `at_one_size`, and at smaller sizes too. Best first."""
        proposals = await self.at_one_size(pixels := picture.shrunk(long_side), picture.full_size, within)
        while min(pixels.shape[:2]) > 56:
            pixels = picture.shrunk(max(pixels.shape[:2]) // _LEVEL_STEP)
            proposals += await self.at_one_size(pixels, picture.full_size, within)
        proposals.sort(key=lambda proposal: -proposal.score)
        return [proposals[index] for index in apart([proposal.box for proposal in proposals], 0.45)]

    async def in_a_mirror(self, picture: Pyramid, long_side: float, within: Part = WHOLE) -> list[Proposal]:
        """Like `at_one_size`, with other mistakes."""
        mirror = np.array([[-1, 0, picture.full_size[0]], [0, 1, 0]])
        within = 1 - within[2], within[1], 1 - within[0], within[3]
        proposals = await self.at_one_size(cv2.flip(picture.shrunk(long_side), 1), picture.full_size, within)
        return [proposal.moved(mirror) for proposal in proposals]

    async def around(
        self, picture: Pyramid, boxes: list[Boxes], side: int = _CLOSE_UP
    ) -> list[list[Proposal]]:
        """The proposals in a close-up of each box and what touches it, at so many pixels."""
        transforms = [
            crop_transform(box, side, _DICE_A_CLOSE_UP, mirrored=bool(place % 2))
            for place, box in enumerate(boxes)
        ]
        strip = np.hstack([picture.cut(transform, side) for transform in transforms])
        views: list[list[Proposal]] = [[] for _ in boxes]
        for proposal in await self.at_one_size(strip, (strip.shape[1], side)):
            places, within = np.divmod(centres(proposal.box), side)
            if (np.abs(within / side - 0.5) < 0.39).all():
                place = int(places[0])
                in_strip = transforms[place] + np.array([[0, 0, place * side], [0, 0, 0]])
                views[place].append(proposal.moved(cv2.invertAffineTransform(in_strip)))
        return views

    async def at_one_size(
        self, pixels: Pixels, full_size: tuple[int, int], within: Part = WHOLE
    ) -> list[Proposal]:
        scale = np.array(full_size) / pixels.shape[1::-1]
        left, top, right, bottom = np.multiply(within, pixels.shape[1::-1] * 2).astype(int).tolist()
        pixels = pixels[top : bottom + 1, left : right + 1]
        height, width = pixels.shape[:2]
        padded = cv2.copyMakeBorder(
            pixels, 0, -height % 16, 0, -width % 16, cv2.BORDER_CONSTANT, value=OUTSIDE
        )
        planes = (await self._network(_brightened(pixels, padded)[None]))[0]
        score = sigmoid(planes[0])
        rows, columns = np.nonzero(
            (score > _LEAST_SCORE) & (score == cv2.dilate(score, np.ones((3, 3), np.uint8)))
        )
        best = np.argsort(-score[rows, columns])[:_MOST_A_LEVEL]
        rows, columns = rows[best], columns[best]
        found = planes[1:, rows, columns].T.astype(float)
        middles = (np.column_stack([columns, rows]) + 0.5 + found[:, :2]) * CELL + (left, top)
        boxes = around(middles * scale, np.exp(found[:, 2:].clip(-1.5, 1.5)) * TYPICAL_DIE * scale)
        return [Proposal(box, float(each)) for box, each in zip(boxes, score[rows, columns], strict=True)]


def _brightened(pixels: Pixels, padded: Pixels) -> Pixels:
    brightest = int(pixels[::2].max())
    if brightest < 160:
        padded[: pixels.shape[0], : pixels.shape[1]] = cv2.convertScaleAbs(
            pixels, alpha=160 / max(brightest, 20)
        )
    return padded
