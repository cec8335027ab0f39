"""What the classifier's looks at one thing add up to."""

import cv2
import numpy as np

from pipsight.vision.imaging.boxes import Boxes
from pipsight.vision.inference.logits import sigmoid
from pipsight.vision.load import Pixels

# From the fit that `python -m models.training calibrate` prints.
_VALUE_SHARPNESS = 1.1


class Prediction:
    def __init__(self, looks: Boxes, crop: Pixels, upward: Boxes) -> None:
        """`looks` has a row for each look: the logits of no die, the six values, cocked and hidden."""
        self.crop = crop
        self.colour = cv2.mean(crop[18:-18, 18:-18])[:3]
        self.upward = upward
        """How an upright stick of length 1 would look here, to judge by this alone."""
        mean = looks.mean(axis=0)
        self.value_logits = mean[1:7]
        self.value = int(self.value_logits.argmax()) + 1
        self.value_chance = float(1 / np.exp(_VALUE_SHARPNESS * (mean[1:7] - mean[self.value])).sum())
        """That `value` is right, if this is a die."""
        self.unanimous = bool((looks[:, 1:7].argmax(axis=1) == self.value - 1).all())
        self.die_odds = float(np.logaddexp.reduce(looks[:, 1:7], axis=1).mean() - mean[0])
        self.cocked_chance, self.hidden_chance = sigmoid(mean[7:9]).tolist()
