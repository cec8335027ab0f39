"""The camera of a clip: it pictures whatever is on the table, with noise, shake and changing light."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from models.training.render.rng import Rng
from pipsight.vision.reading import Die, Doubt, Reading

from .sprites import Point, Sprite, Stage

_NOISE = 3.0


@dataclass(eq=False)
class Piece:
    """A die, a hand, a cup or a shadow."""

    sprite: Sprite
    at: Point
    value: int = 0
    """The upward face of a die that can be read, else 0."""


@dataclass(frozen=True, eq=False)
class Shot:
    pixels: MatLike
    seconds: float
    truth: Reading
    """What a perfect reader would make of it."""


Shots = Iterator[Shot]


class Filming:
    def __init__(self, stage: Stage, rng: Rng, rate: float, hand_held: bool) -> None:
        self.stage, self.rate = stage, rate
        self.height, self.width = stage.ground.shape[:2]
        self.dice: list[Piece] = []
        self.above: list[Piece] = []
        self.in_hand: list[Piece] = []
        self.gain = 1.0
        self.defocus = 0
        self.offset: Point = (0.0, 0.0)
        self._frames = 0
        self._last_offset = self.offset
        self._rng = rng
        self._sway = (
            [(rng.uniform(0.2, 1.6), rng.uniform(0, math.tau)) for _ in range(6)] if hand_held else []
        )
        noise = rng.arrays().normal(8, _NOISE, 2 * stage.ground.size)
        self._noise = noise.clip(0, 16).astype(np.uint8)

    @property
    def seconds(self) -> float:
        """The time of the next shot."""
        return self._frames / self.rate

    def during(self, seconds: float) -> Iterator[float]:
        """How far along an action is at each of its shots. The last is 1."""
        count = max(round(seconds * self.rate), 1)
        return ((index + 1) / count for index in range(count))

    def shoot(self) -> Shot:
        picture = self.stage.ground.copy()
        for piece in (*self.dice, *self.above, *self.in_hand):
            piece.sprite.lay(picture, piece.at)
        move = self._camera_move()
        if self._sway or any(self.offset):
            picture = cv2.warpAffine(
                picture, move, (self.width, self.height), borderMode=cv2.BORDER_REPLICATE
            )
        blur = [
            round(abs(now - last) / 2) + 1 + self.defocus
            for now, last in zip(self.offset, self._last_offset, strict=True)
        ]
        if max(blur) > 1:
            picture = cv2.blur(picture, blur)
        self._last_offset = self.offset
        start = self._rng.randrange(picture.size)
        noise = self._noise[start : start + picture.size].reshape(picture.shape)
        picture = cv2.addWeighted(picture, self.gain, noise, 1, -8)
        shot = Shot(picture, self.seconds, self._truth(move, blurred=max(blur) > 4))
        self._frames += 1
        return shot

    def _camera_move(self) -> MatLike:
        waves = [
            math.sin(math.tau * pace * self.seconds + phase) / (1 + pace**2) for pace, phase in self._sway
        ]
        across, down, roll = (sum(waves[index::3]) for index in range(3))
        move = cv2.getRotationMatrix2D((self.width / 2, self.height / 2), 0.8 * roll, 1)
        move[:, 2] += np.add(self.offset, np.multiply((across, down), 0.02 * self.height))
        return move

    def _truth(self, move: MatLike, blurred: bool) -> Reading:
        half, dice = self.stage.die_width / 2, []
        for die in (*self.dice, *self.in_hand):
            above = [] if die in self.in_hand else self.above
            points = [
                (die.at[0] + a * half, die.at[1] + b * half) for a in (-0.6, 0, 0.6) for b in (-0.6, 0, 0.6)
            ]
            hidden = sum(any(over.sprite.hides(point, over.at) for over in above) for point in points)
            x, y = move @ (*die.at, 1)
            if die.value and hidden <= 3 and not blurred and 0 < x < self.width and 0 < y < self.height:
                box = round(x - half), round(y - half), round(x + half), round(y + half)
                dice.append(Die(die.value, 0.6, box, Doubt.UNCLEAR) if hidden else Die(die.value, 1.0, box))
        return Reading(self.width, self.height, tuple(sorted(dice, key=lambda die: die.box)))
