"""Random choices for scenes."""

import colorsys
import math
import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]


class Rng(random.Random):
    """Python's generator, which draws single numbers far quicker than NumPy's."""

    def one_in(self, count: float) -> bool:
        return self.random() * count < 1

    def spread(self, low: float, high: float) -> float:
        """Uniform in the logarithm."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def direction(self) -> Floats:
        vector = np.array([self.gauss(), self.gauss(), self.gauss()])
        return vector / math.sqrt(vector @ vector)

    def colour(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 1),
        value: tuple[float, float] = (0.1, 1),
    ) -> Floats:
        """A linear colour, from ranges of its hue, saturation and value as a screen shows them."""
        shown = colorsys.hsv_to_rgb(self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value))
        return np.array(shown[::-1]) ** 2

    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(63))


def turned(axis: Any, angle: float) -> Floats:
    """The rotation by an angle about a unit axis."""
    x, y, z = axis
    skew = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + math.sin(angle) * skew + (1 - math.cos(angle)) * (skew @ skew))
