"""Which way is up. All dice in a picture share a camera and a ground, so clear ones can tell the rest."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from pipsight.vision.decide.candidate import Candidate
from pipsight.vision.imaging.boxes import Boxes, centres
from pipsight.vision.reading import Die


class Upward:
    def __init__(self, candidates: list[Candidate], earlier: Sequence[Die], width: int, height: int) -> None:
        """`earlier` are dice that the same camera saw from the same place."""
        self._middle = np.array([width, height]) / 2
        # About right for phones and webcams, whose focal length is near the picture's long side.
        self._focal = max(width, height)
        clear = [each for each in candidates if each.die_chance > 0.9 and each.prediction.value_chance > 0.9]
        boxes = [each.box for each in clear] + [np.array(die.box) for die in earlier]
        ups = [each.prediction.upward for each in clear]
        ups += [np.array([die.upward.real, die.upward.imag]) for die in earlier]
        places = centres(np.reshape(boxes, (-1, 4)))
        votes = np.reshape(ups, (-1, 2)) - self._slant(places)
        self._votes = np.hstack([places, votes]).tolist()

    def _slant(self, places: Boxes) -> Boxes:
        """Upright things lean away from the middle of a picture."""
        return 0.9 * (places - self._middle) / self._focal

    def at(self, box: Boxes) -> Boxes | None:
        """What the dice outside this box say, if there are any."""
        left, top, right, bottom = box.tolist()
        votes = [vote for x, y, *vote in self._votes if not (left <= x <= right and top <= y <= bottom)]
        if not votes:
            return None
        return np.array([median(axis) for axis in zip(*votes, strict=True)]) + self._slant(centres(box))
