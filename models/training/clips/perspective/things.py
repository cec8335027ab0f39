"""What stands before the camera: dice, buckets, cups, legs and hands."""

import cmath
import math
from dataclasses import dataclass, replace

import numpy as np

from models.training.render.records import BOX, SOLID, TUB, Record, blank
from models.training.render.rng import Floats, Rng, turned

METRE = 22.0
"""On a lawn, where a die's edge is 9 cm."""


@dataclass(frozen=True, eq=False)
class Thing:
    """It never changes, so its picture holds for as long as the camera is still."""

    name: str
    solids: tuple[Record, ...]
    number: int | None = None
    """Of a die: 0 to 4, or 5 for the spare."""
    resting: bool = True

    @property
    def place(self) -> complex:
        return complex(*self.solids[0].centre[:2])

    @property
    def value(self) -> int:
        return int(self.solids[0].value)

    def moved(self, by: complex, up: float = 0, turn: Floats | None = None, resting: bool = False) -> "Thing":
        """Each solid is turned about its own centre."""
        solids = tuple(solid.copy() for solid in self.solids)
        for solid in solids:
            solid.centre += point(by, up)
            if turn is not None:
                solid.axes = solid.axes @ turn
        return replace(self, solids=solids, resting=resting)


def point(place: complex, height: float) -> Floats:
    return np.array([place.real, place.imag, height])


def _matt(form: int, half: tuple[float, float, float], colour: Floats) -> Record:
    solid = blank(SOLID)
    solid.form, solid.half, solid.ball, solid.reach = form, half, 999, math.hypot(*half)
    solid.colour, solid.gloss, solid.shine, solid.dirt, solid.axes = colour, 0.1, 10, 0.25, np.eye(3)
    return solid


def _limb(start: Floats, end: Floats, radius: float, colour: Floats, width: float = 1) -> Record:
    length = math.dist(start, end)
    solid = _matt(BOX, (width * radius, radius, length / 2 + radius), colour)
    along = (end - start) / length
    across = np.array([-along[1], along[0] + 1e-6, 0])
    across /= np.linalg.norm(across)
    solid.axes, solid.centre = (across, np.cross(along, across), along), (start + end) / 2
    solid.rounding = 0.95 * radius
    return solid


def tub(name: str, place: complex, radius: float, colour: Floats, upside_down: bool = False) -> Thing:
    solid = _matt(TUB, (radius, radius, radius), colour)
    solid.rounding, solid.centre = 0.05, point(place, radius)
    solid.axes = turned((1, 0, 0), math.pi * upside_down)
    return Thing(name, (solid,))


def filled(bucket: Thing, dice: list[Thing]) -> Thing:
    """A lawn bucket with up to four dice on its floor, where a camera above can see them."""
    inside = []
    for index, die in enumerate(dice):
        solid = die.solids[0].copy()
        solid.axes, solid.centre = np.eye(3), point(bucket.place + (1.02 + 1.02j) * 1j**index, 1.7)
        inside.append(solid)
    return replace(bucket, solids=(bucket.solids[0], *inside))


class Person:
    def __init__(self, rng: Rng, metre: float) -> None:
        self._metre = metre
        self._skin = rng.colour((0.03, 0.08), (0.25, 0.55), (0.35, 0.95))
        self._trousers = self._skin if rng.one_in(4) else rng.colour(saturation=(0, 0.6), value=(0.15, 0.7))
        self._shoes = rng.colour(saturation=(0, 0.4), value=(0.1, 0.98))

    def legs(self, place: complex, heading: float, stride: float = 0, tall: float = 0.85) -> list[Thing]:
        """`stride` swings from -1 to 1 in walking. Lengths are in metres."""
        metre, ahead, legs = self._metre, cmath.rect(self._metre, heading), []
        for side in (-1, 1):
            hip = place + side * 0.1j * ahead
            heel = hip + 0.25 * side * stride * ahead
            shoe = point(heel, 0.045 * metre), point(heel + 0.18 * ahead, 0.04 * metre)
            leg = _limb(point(heel, 0.12 * metre), point(hip, tall * metre), 0.065 * metre, self._trousers)
            legs.append(Thing("person", (leg, _limb(*shoe, 0.045 * metre, self._shoes))))
        return legs

    def hand(self, place: complex, height: float, heading: float, rise: float) -> Thing:
        """With its fingertips at a place. The arm rises by so many metres behind it."""
        ahead = cmath.rect(self._metre, heading)

        def joint(back: complex, up: float) -> Floats:
            return point(place - back * ahead, height + up * self._metre)

        bones = [(joint(0.06, 0.04), joint(0.12, 0.05), 0.015, 2.7)]
        bones.append((joint(0.14, 0.055), joint(0.5, rise), 0.028, 1.1))
        bones.append((joint(0.1 + 0.035j, 0.04), joint(0.04 + 0.055j, 0.008), 0.01, 1))
        bones += [(joint(0.05 + k * 0.01j, 0.04), joint(k * 0.011j, 0.008), 0.009, 1) for k in (-3, -1, 1, 3)]
        return Thing("hand", tuple(_limb(a, b, r * self._metre, self._skin, w) for a, b, r, w in bones))

    def open_hand(self, place: complex, height: float, heading: float) -> Thing:
        """With the middle of its upturned palm at a place."""
        ahead = cmath.rect(self._metre, heading)

        def joint(back: complex, up: float) -> Floats:
            return point(place - back * ahead, height + up * self._metre)

        # Things are painted by their first solid's distance, and the back of the hand is under all it holds.
        bones = [(joint(-0.01, -0.035), joint(0.01, -0.035), 0.01, 2.5)]
        bones.append((joint(-0.035, -0.015), joint(0.035, -0.015), 0.015, 2.9))
        bones.append((joint(0.07, -0.025), joint(0.45, 0.05), 0.028, 1.1))
        bones.append((joint(0.03 + 0.04j, -0.01), joint(-0.02 + 0.07j, 0), 0.01, 1))
        bones += [
            (joint(k * 0.01j - 0.05, -0.01), joint(k * 0.012j - 0.11, 0.01), 0.009, 1) for k in (-3, -1, 1, 3)
        ]
        return Thing("hand", tuple(_limb(a, b, r * self._metre, self._skin, w) for a, b, r, w in bones))
