"""Test-time augmentation: what the classifier's outputs for several views of one thing add up to."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from pipsight.vision.decide.calibration import Calibration
from pipsight.vision.imaging.boxes import Boxes
from pipsight.vision.inference.logits import sigmoid
from pipsight.vision.load import Pixels

from .embedding import packed

OUTPUTS = 17
"""After so many columns come the network's fingerprint and its embedding."""
_PLAIN_ODDS = 5.8
_SLACK_BESIDE_FACE_VIEWS = 2.5


class Prediction:
    def __init__(
        self,
        outputs: Boxes,
        crop: Pixels,
        upward: Boxes,
        calibration: Calibration,
        faces: Sequence[Boxes] = (),
    ) -> None:
        """`outputs` has a row for each view, which begins: no die, the six values, cocked and hidden.

        `faces` has the six values for each face view.
        """
        self.outputs, self.crop, self.faces = outputs, crop, faces
        self.upward = upward
        """How an upright stick of length 1 would look here, to judge by this alone."""
        self._mean = mean = outputs.sum(axis=0) / len(outputs)
        self.calibration = calibration
        self.value_logits = mean[1:7]
        if faces:
            self.value_logits = mean[1:7] + calibration.face_share * (sum(faces) / len(faces) - mean[1:7])
        self.value = int(self.value_logits.argmax()) + 1
        self._gaps = (self.value_logits - self.value_logits[self.value - 1]).tolist()
        self.value_chance = 1 / sum(math.exp(calibration.value_sharpness * gap) for gap in self._gaps)
        """That `value` is right, if this is a die."""
        self.value_margin = -sorted(self._gaps)[-2]
        """Over the next value. A real face is plainly one value, and a look-alike seldom is."""
        # Where there are face views, the others see the pips too thin to be held to more than this.
        slack = _SLACK_BESIDE_FACE_VIEWS * bool(faces)
        self.unanimous = all(view.argmax() == self.value - 1 for view in faces) and bool(
            (outputs[:, 1:7].max(axis=1) <= outputs[:, self.value] + slack).all()
        )
        self.die_odds = float(np.logaddexp.reduce(outputs[:, 1:7], axis=1).sum() / len(outputs) - mean[0])
        self.cocked_chance, self.hidden_chance = sigmoid(mean[7:9]).tolist()

    @property
    def plainly_a_die(self) -> bool:
        return self.calibration.weights.get("classifier", 0) * self.die_odds > _PLAIN_ODDS

    @property
    def value_settled(self) -> bool:
        return self.value_chance > 0.9995 and self.unanimous

    def may_show(self, value: int) -> bool:
        """Whether this is its value, or about as likely."""
        return bool(self._gaps[value - 1] > -1)

    @cached_property
    def colour(self) -> tuple[float, ...]:
        return tuple(cv2.mean(self.crop[18:-18, 18:-18])[:3])

    @cached_property
    def embedding(self) -> Boxes:
        """Of length 1, and alike for dice of one set whichever face is up."""
        vector = self._mean[OUTPUTS + 1 :]
        return np.asarray(vector / (np.sqrt(vector @ vector) + 1e-9))

    @cached_property
    def appearance(self) -> bytes:
        return packed(round(self._mean[OUTPUTS]), self.embedding)
