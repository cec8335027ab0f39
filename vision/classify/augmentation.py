"""Test-time augmentation: what the classifier's outputs for several views of one thing add up to."""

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


class Prediction:
    def __init__(self, outputs: Boxes, crop: Pixels, upward: Boxes, calibration: Calibration) -> None:
        """`outputs` has a row for each view, which begins: no die, the six values, cocked and hidden."""
        self.outputs, self.crop = outputs, crop
        self.upward = upward
        """How an upright stick of length 1 would look here, to judge by this alone."""
        self._mean = mean = outputs.sum(axis=0) / len(outputs)
        self.calibration = calibration
        self.value_logits = mean[1:7]
        self.value = int(self.value_logits.argmax()) + 1
        sharpened = self.calibration.value_sharpness * (self.value_logits - mean[self.value])
        self.value_chance = float(1 / np.exp(sharpened).sum())
        """That `value` is right, if this is a die."""
        self.value_margin = float(mean[self.value] - sorted(self.value_logits)[-2])
        """Over the next value. A real face is plainly one value, and a look-alike seldom is."""
        self.unanimous = bool((outputs[:, 1:7].argmax(axis=1) == self.value - 1).all())
        self.die_odds = float(np.logaddexp.reduce(outputs[:, 1:7], axis=1).sum() / len(outputs) - mean[0])
        self.cocked_chance, self.hidden_chance = sigmoid(mean[7:9]).tolist()

    def may_show(self, value: int) -> bool:
        """Whether this is its value, or about as likely."""
        return bool(self._mean[value] > self._mean[self.value] - 1)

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
