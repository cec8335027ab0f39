"""How one die looks, to tell without the reader whether it lies as it lay."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from . import geometry, masks
from .frames import FINE, Place, SmallFrame
from .settings import SETTINGS as S

_PATCH, _MARGIN, _SHAPE, _LIGHTING = 24, 8, 12, (11,) * 2


class Appearance:
    """Only the middle of a die's box is compared: its outline looks much the same while it tumbles."""

    def __init__(self, frame: SmallFrame, place: Place) -> None:
        self._step = place.width * S.middle / _PATCH
        self._patch = _detail(frame, place.at, self._step, _MARGIN)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
        self._shape = self._rough_shape(frame, place)[1:-1, 1:-1]
        self._sharpness = frame.sharpness
        self.colour, self._top = _colour_about(frame, place, 1 / 2), _colour_of_top(frame, place)
        self._ground = _colour_about(frame, place, S.wide)

    def find(
        self, frame: SmallFrame, place: Place, reach: float = 0, turn: complex = 1
    ) -> tuple[float, Place]:
        """The best likeness, from -1 to 1, near a place or within `reach` of it, and where that is."""
        margin, step, matches = max(round(reach * _PATCH / S.middle), _MARGIN), self._step * turn, []
        for guess in frame.guesses(place):
            scores = cv2.matchTemplate(
                _detail(frame, guess.at, step, margin), self._patch, cv2.TM_CCOEFF_NORMED
            )
            row, column = divmod(int(scores.argmax()), scores.shape[1])
            at = guess.at + step * complex(column - margin, row - margin)
            matches.append((float(scores[row, column]), replace(guess, at=at)))
        return max(matches, key=lambda match: match[0])

    def has_not_turned(self, frame: SmallFrame, place: Place, turn: complex = 1) -> bool:
        return self.find(frame, place, turn=turn)[0] >= S.alike

    def is_a_blur_at(self, frame: SmallFrame, place: Place) -> bool:
        """Whether its rough shape is there, as it is while a webcam hunts for its focus.

        A bold print about its place has that shape even without it, so the blur must be real.
        """
        if self.is_ground_at(frame, place):
            return False
        if frame.sharpness >= S.alike * self._sharpness and self.find(frame, place)[0] < S.unlike:
            return False
        shape = self._rough_shape(frame, place.seen_from(frame.pose))
        return bool(cv2.matchTemplate(shape, self._shape, cv2.TM_CCOEFF_NORMED).max() > S.same_shape)

    def is_ground_at(self, frame: SmallFrame, place: Place) -> bool:
        """Whether its place has the colour of the ground, and not its own."""
        return self._is_ground(_colour_about(frame, place.seen_from(frame.pose), 1 / 2), self.colour)

    def has_lost_its_top(self, frame: SmallFrame, place: Place) -> bool:
        """Of a die close behind another, only the top is its own."""
        return self._is_ground(_colour_of_top(frame, place.seen_from(frame.pose)), self._top)

    def _is_ground(self, colour: Sequence[float], own: Sequence[float]) -> bool:
        return math.dist(colour, own) > 2 * math.dist(colour, self._ground)

    def _rough_shape(self, frame: SmallFrame, place: Place) -> MatLike:
        return cv2.blur(_cut_out(frame, place.at, self._step * _PATCH * 2 / _SHAPE, _SHAPE), masks.NEAR)


def _detail(frame: SmallFrame, at: complex, step: complex, margin: int) -> MatLike:
    """The pips and edges about a point, with the light and any soft shadow taken out."""
    light = np.log(_cut_out(frame, at, step, _PATCH + 2 * margin) + S.dark)
    return cv2.GaussianBlur(light, masks.WIDE, 1) - cv2.blur(light, _LIGHTING)


def _colour_about(frame: SmallFrame, place: Place, widths: float) -> Sequence[float]:
    part = frame.colour[place.window(widths)]
    return cv2.mean(part)[:-1] if part.size else (0, 0, 0)


def _colour_of_top(frame: SmallFrame, place: Place) -> Sequence[float]:
    return _colour_about(frame, replace(place, at=place.at + place.height), 1 / 4)


def _cut_out(frame: SmallFrame, at: complex, step: complex, side: int) -> MatLike:
    """A square whose pixels are `step` coarse ones apart. Each is the mean of the fine ones in it."""
    each = max(round(abs(step) * FINE), 1)
    middle = (1 + 1j) * (each * side - 1) / 2
    move = geometry.similarity(each / (step * FINE), at * FINE - (1 + 1j) / 2, middle)[:2]
    cut = cv2.warpAffine(frame.grey, move, (each * side,) * 2, borderMode=cv2.BORDER_REPLICATE)
    return cut.reshape(side, each, side, each).mean(axis=(1, -1), dtype=np.float32)
