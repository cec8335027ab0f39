"""Cut-outs that are laid on a picture together with their shadows."""

import math
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np
from cv2.typing import MatLike

from models.training.render.rng import Rng

Point = tuple[float, float]


@dataclass(frozen=True)
class Sprite:
    """What lies beneath is multiplied by `lets_through` / 255, and then `adds` is added."""

    lets_through: MatLike
    adds: MatLike
    anchor: Point

    def lay(self, picture: MatLike, at: Point) -> None:
        left, top = round(at[0] - self.anchor[0]), round(at[1] - self.anchor[1])
        height, width = self.adds.shape[:2]
        beneath = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        if beneath.size:
            row, column = max(-top, 0), max(-left, 0)
            part = np.s_[row : row + beneath.shape[0], column : column + beneath.shape[1]]
            beneath[:] = cv2.add(
                cv2.multiply(beneath, self.lets_through[part], scale=1 / 255), self.adds[part]
            )

    def hides(self, point: Point, at: Point) -> bool:
        column, row = round(point[0] - at[0] + self.anchor[0]), round(point[1] - at[1] + self.anchor[1])
        height, width = self.adds.shape[:2]
        return 0 <= row < height and 0 <= column < width and int(self.lets_through[row, column, 1]) < 20

    def turned(self, degrees: float) -> "Sprite":
        turn, size = cv2.getRotationMatrix2D(self.anchor, degrees, 1), self.adds.shape[1::-1]
        clear = cv2.warpAffine(self.lets_through, turn, size, borderValue=(255, 255, 255))
        return Sprite(clear, cv2.warpAffine(self.adds, turn, size), self.anchor)

    def smeared(self, across: float, down: float) -> "Sprite":
        size = max(round(abs(across)), 1), max(round(abs(down)), 1)
        return Sprite(cv2.blur(self.lets_through, size), cv2.blur(self.adds, size), self.anchor)


class Stage(Protocol):
    """A table and its dice."""

    ground: MatLike
    die_width: float

    def resting(self, value: int, at: Point) -> Sprite: ...

    def tumbling(self) -> Sprite: ...


_SKINS = ((150, 175, 225), (120, 150, 205), (95, 130, 180), (60, 90, 135), (45, 60, 90))


def hand(rng: Rng, die_width: float, reach: float, heading: float, fingers: float, skin: int) -> Sprite:
    """A hand on an arm `reach` pixels long that points along `heading`. Its anchor is under the fingers."""
    unit = die_width * 0.8
    side = round(2 * 6 * unit + reach)
    along, across = (
        np.array([math.cos(heading), math.sin(heading)]),
        np.array([-math.sin(heading), math.cos(heading)]),
    )
    anchor = side / 2 + along * reach / 2
    shape, creases = np.zeros((side, side), np.uint8), np.zeros((side, side), np.uint8)

    def limb(start: Point, end: Point, width: float) -> None:
        ends = [
            tuple(np.round(anchor + (along * a + across * b) * unit).astype(int).tolist())
            for a, b in (start, end)
        ]
        cv2.line(creases, *ends, (255,), round(width * unit) + 2)  # type: ignore[call-overload]
        cv2.line(creases, *ends, (0,), round(width * unit) - 2)  # type: ignore[call-overload]
        cv2.line(shape, *ends, (255,), round(width * unit), cv2.LINE_AA)  # type: ignore[call-overload]

    for finger in (-1.5, -0.5, 0.5, 1.5):
        limb((-1.5, finger * 0.9), (fingers - 0.35 * abs(finger), finger * (0.85 + 0.1 * fingers)), 1.0)
    limb((-3.0, 1.2), (-1.4 + 0.3 * fingers, 2.2 + 0.25 * fingers), 1.1)
    limb((-reach / unit - 3, 0), (-3.5, 0), 3.0)
    limb((-3.2, 0), (-2.0, 0), 3.9)
    shading = 0.45 + 0.55 * _softened(shape, 0.5 * unit) - 0.25 * _softened(creases, 1.5)
    mottle = cv2.resize(rng.arrays().uniform(0.93, 1.07, (side // 12, side // 12)), (side, side))
    return _solid(shape, (shading * mottle)[..., None] * _SKINS[skin], (anchor[0], anchor[1]), unit)


def cup(rng: Rng, die_width: float) -> Sprite:
    """A dice cup, upside down."""
    radius = round(2.5 * die_width)
    shape = np.zeros((4 * radius, 4 * radius), np.uint8)
    cv2.circle(shape, (2 * radius, 2 * radius), radius, (255,), -1, cv2.LINE_AA)
    shading = 0.3 + 0.7 * _softened(shape, radius / 4)
    colour = 255 * rng.colour(value=(0.15, 0.7)) ** 0.5
    return _solid(shape, shading[..., None] * colour, (2 * radius, 2 * radius), 0.5 * die_width)


def shadow(die_width: float, length: float, depth: float, softness: float) -> Sprite:
    """Of a person who walks past."""
    shape = np.zeros((round(length), round(12 * die_width)), np.uint8)
    middle = shape.shape[1] // 2, shape.shape[0] // 2
    cv2.ellipse(shape, middle, (round(3 * die_width), round(0.45 * length)), 8, 0, 360, (255,), -1)
    through = cv2.cvtColor(
        (255 - 255 * depth * _softened(shape, softness)).astype(np.uint8), cv2.COLOR_GRAY2BGR
    )
    return Sprite(through, np.zeros_like(through), middle)


def _solid(shape: MatLike, colour: MatLike, anchor: Point, height: float) -> Sprite:
    cover = shape.astype(np.float32) / 255
    shift = np.array([(1, 0, 0.9 * height), (0, 1, -1.3 * height)])
    shade = cv2.warpAffine(_softened(shape, 0.35 * height), shift, shape.shape[::-1])
    through = cv2.cvtColor((255 * (1 - cover) * (1 - 0.4 * shade)).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    return Sprite(through, (colour * cover[..., None]).clip(0, 255).astype(np.uint8), anchor)


def _softened(mask: MatLike, radius: float) -> MatLike:
    size = (2 * round(radius) + 1,) * 2
    return cv2.blur(cv2.blur(mask.astype(np.float32) / 255, size), size)
