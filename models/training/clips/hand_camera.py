"""A phone in a moving hand: it sees a flat picture of the ground from ever-changing places."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from models.training.render.rng import Rng
from pipsight.vision.reading import Die, Doubt, Reading
from pipsight.vision.track import geometry

from .filming import Shot

_NOISE = 2.5
_EXPOSURES = (1 / 250, 1 / 50)


@dataclass(frozen=True)
class Aim:
    centre: complex
    span: float
    """How many pixels of the ground fill the frame's height."""
    turn: float = 0.0
    tilt: complex = 0j
    """Its length is the angle from upright in radians."""

    def towards(self, other: "Aim", share: float) -> "Aim":
        return Aim(*(a + (b - a) * share for a, b in zip(astuple(self), astuple(other), strict=True)))


class HandCamera:
    def __init__(self, rng: Rng, size: tuple[int, int], rate: float, exposure: float | None = None) -> None:
        self.size, self.rate = size, rate
        self.aim = Aim(0j, size[1])
        self.seconds = 0.0
        self._rng = rng
        self._exposure = exposure or rng.spread(*_EXPOSURES)
        self._sway = [(rng.uniform(0.3, 2.5), rng.uniform(0, math.tau)) for _ in range(9)]
        self._noise = rng.arrays().normal(8, _NOISE, 6 * size[0] * size[1]).clip(0, 16).astype(np.uint8)
        self._speed = 0j

    def swing(self, to: Aim, seconds: float) -> Iterator[float]:
        """Moves the aim a frame at a time, slowing as it arrives, and gives how far along it is."""
        start, count = self.aim, max(round(seconds * self.rate), 1)
        for step in range(1, count + 1):
            left = 1 - step / count
            self.aim = start.towards(to, 1 - left**2)
            self._speed = 2 * left * (to.centre - start.centre) / seconds
            yield step / count

    def shoot(self, ground: MatLike, dice: Sequence[Die]) -> Shot:
        """`dice` are those that can be read, with their boxes in the picture of the ground."""
        move = self.homography(self.aim, self.seconds)
        picture = cv2.warpPerspective(ground, move, self.size, borderMode=cv2.BORDER_REPLICATE)
        centre = np.array([self.aim.centre])
        later = geometry.moved(
            centre - self._speed * self._exposure, self.homography(self.aim, self.seconds + self._exposure)
        )
        streak = complex((later - geometry.moved(centre, move))[0])
        if abs(streak) > 1:
            picture = cv2.filter2D(picture, -1, _streak_kernel(streak))
        start = self._rng.randrange(picture.size)
        noise = self._noise[start : start + picture.size].reshape(picture.shape)
        picture = cv2.addWeighted(picture, 1 + 0.1 * math.sin(0.7 * self.seconds), noise, 1, -8)
        seen = (self.in_frame(die, move) for die in dice)
        shot = Shot(picture, self.seconds, Reading(*self.size, tuple(die for die in seen if die)))
        self.seconds += 1 / self.rate
        return shot

    def homography(self, aim: Aim, seconds: float) -> geometry.Matrix:
        waves = [math.sin(math.tau * pace * seconds + phase) / (1 + pace**2) for pace, phase in self._sway]
        across, down, roll = (sum(waves[index::3]) for index in range(3))
        width, height = self.size
        level = geometry.similarity(cmath.rect(height / aim.span, aim.turn + 0.02 * roll), aim.centre, 0)
        axis = cmath.exp(1j * cmath.phase(aim.tilt))
        angle, focal = abs(aim.tilt), 0.8 * max(self.size)
        slant = np.array([(math.cos(angle), 0, 0), (0, 1, 0), (math.sin(angle) / focal, 0, 1)])
        middle = complex(width / 2 + 0.025 * height * across, height / 2 + 0.025 * height * down)
        return geometry.similarity(axis, 0, middle) @ slant @ geometry.similarity(1 / axis, 0, 0) @ level

    def in_frame(self, die: Die, move: geometry.Matrix) -> Die | None:
        """As a perfect reader would see it."""
        left, top, right, bottom = die.box
        middle = complex(left + right, top + bottom) / 2
        at = geometry.moved(np.array([middle]), move)[0]
        half = abs(geometry.moved_with_turn(middle, move)[1]) * max(right - left, bottom - top) / 2
        room = min(at.real, at.imag, self.size[0] - at.real, self.size[1] - at.imag)
        box = round(at.real - half), round(at.imag - half), round(at.real + half), round(at.imag + half)
        return None if room < 0 else Die(die.value, 1.0, box, Doubt.CUT_OFF if room < 0.9 * half else None)


def _streak_kernel(streak: complex) -> MatLike:
    reach = math.ceil(abs(streak) / 2)
    points = complex(reach, reach) + streak * np.linspace(-0.5, 0.5, 8 * reach)
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    np.add.at(kernel, (points.imag.round().astype(int), points.real.round().astype(int)), 1)
    return kernel / kernel.sum()
