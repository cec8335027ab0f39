"""Tells a palm from a table by its look: it is small, smooth and of skin's hue, unlike what is about it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from . import masks
from .frames import Place, SmallFrame
from .ground import hues_of
from .settings import SETTINGS as S


@dataclass(frozen=True, eq=False)
class Surface:
    hue: MatLike
    roughness: float
    """The usual step from one pixel to the next, as a share of the light."""

    @classmethod
    def beside(cls, dice: Sequence[Place], frame: SmallFrame) -> "Surface":
        """With no dice in the picture, it is what lies along the picture's edges."""
        width, height = frame.size
        part, places = np.zeros((height, width), bool), [each.seen_from(frame.pose) for each in dice]
        for place in places:
            part[place.window(S.nudge)] = True
        for place in places:
            part[place.window(1 + S.slip)] = False
        if not part.any():
            part[:] = True
            part[S.cell : -S.cell, S.cell : -S.cell] = False
        colours, green = frame.colour[part] + float(S.dark), np.ascontiguousarray(frame.colour[..., 1])
        steps = (masks.gradient(green, masks.NEAR)[part] + 1.0) / colours[:, 1]
        return cls(np.median(hues_of(colours), axis=0), float(np.median(steps)))


def is_of_skin(hues: MatLike) -> NDArray[np.bool_]:
    blue, green, red = hues.T
    return np.asarray((red > np.maximum(blue, green) + S.faint_hue) & (np.abs(green - blue) < S.beside))


def lie_on_a_palm(
    dice: Sequence[Place], frame: SmallFrame, grounds: Iterable[Surface], other_hue: float = S.new_hue
) -> bool:
    """`grounds` are known to be no hand, like what lies along the picture's edges."""
    if not dice or any(one.widths_from(other) > 2 * S.about for one in dice for other in dice):
        return False
    under = Surface.beside(dice, frame)
    if not is_of_skin(under.hue) or under.roughness > S.roughest_skin:
        return False
    return all(
        math.dist(under.hue, ground.hue) > other_hue or ground.roughness > S.rougher * under.roughness
        for ground in chain(grounds, [Surface.beside((), frame)])
    )
