"""How one die looks, to find it again in another frame without the reader."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.watch import settings
from pipsight.vision.watch.small_frame import FINE, FrameSpot, SmallFrame

_PATCH = 24
_INNER = 0.75
"""Only the middle of a die's box is compared: its outline looks much the same while it tumbles."""


class Appearance:
    def __init__(self, frame: SmallFrame, spot: FrameSpot) -> None:
        self._step = spot.size * FINE * _INNER / _PATCH
        self._patch = self._detail(frame, spot, 8)[8:-8, 8:-8]
        self._shape = self._rough_shape(frame, spot)[1:-1, 1:-1]
        self._colour, self._ground = (_colour_about(frame, spot, widths) for widths in (0.5, 2.5))

    def find(self, frame: SmallFrame, spot: FrameSpot, reach: float = 0.25) -> tuple[float, FrameSpot]:
        """The best likeness, from -1 to 1, within `reach` die widths of a spot, and where it is."""
        margin = max(round(reach * _PATCH / _INNER), 8)
        matches = []
        for guess in spot.guesses(frame.pose):
            scores = cv2.matchTemplate(self._detail(frame, guess, margin), self._patch, cv2.TM_CCOEFF_NORMED)
            row, column = divmod(int(scores.argmax()), scores.shape[1])
            x, y = ((index - margin) * self._step / FINE for index in (column, row))
            matches.append((float(scores[row, column]), replace(guess, x=guess.x + x, y=guess.y + y)))
        return max(matches, key=lambda match: match[0])

    def is_a_blur_at(self, frame: SmallFrame, spot: FrameSpot) -> bool:
        """Whether its rough shape is there, as it is while a webcam hunts for its focus."""
        # A bold grain all about it would pass for its shape.
        if self.is_ground_at(frame, spot):
            return False
        shape = self._rough_shape(frame, spot.seen_from(frame.pose))
        return bool(cv2.matchTemplate(shape, self._shape, cv2.TM_CCOEFF_NORMED).max() > settings.SAME_SHAPE)

    def is_ground_at(self, frame: SmallFrame, spot: FrameSpot) -> bool:
        """Whether its place has the colour of the table, and not its own."""
        colour = _colour_about(frame, spot.seen_from(frame.pose), 0.5)
        return math.dist(colour, self._colour) > 2 * math.dist(colour, self._ground)

    def _rough_shape(self, frame: SmallFrame, spot: FrameSpot) -> MatLike:
        return cv2.blur(_cut_out(frame, spot, self._step * _PATCH * 2, 12), (3, 3))

    def _detail(self, frame: SmallFrame, spot: FrameSpot, margin: int) -> MatLike:
        """The pips and edges about a spot, with the light and any soft shadow taken out."""
        side = _PATCH + 2 * margin
        light = np.log(_cut_out(frame, spot, side * self._step, side) + 20)
        return cv2.GaussianBlur(light, (5, 5), 1.0) - cv2.blur(light, (11, 11))


def _colour_about(frame: SmallFrame, spot: FrameSpot, widths: float) -> Sequence[float]:
    part = frame.colour[spot.window(widths)]
    return cv2.mean(part)[:3] if part.size else (0, 0, 0)


def _cut_out(frame: SmallFrame, spot: FrameSpot, fine_pixels: float, side: int) -> MatLike:
    source, (height, width) = max(round(fine_pixels), 4), frame.grey.shape
    centre = min(max(spot.x * FINE - 0.5, 0), width - 1), min(max(spot.y * FINE - 0.5, 0), height - 1)
    (left, across), (top, down) = (divmod(middle - (source - 1) / 2, 1) for middle in centre)
    steps = np.arange(source + 1)
    cut = frame.grey.take(int(top) + steps, 0, mode="clip").take(int(left) + steps, 1, mode="clip")
    cut = cut[:-1] * np.float32(1 - down) + cut[1:] * np.float32(down)
    cut = cut[:, :-1] * np.float32(1 - across) + cut[:, 1:] * np.float32(across)
    return cv2.resize(cut, (side, side), interpolation=cv2.INTER_AREA if source > side else cv2.INTER_LINEAR)
