"""Lays dice and clutter out in front of a camera."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from . import clutter
from .camera import elevation_of, under_pixel
from .dice import DiceSet
from .grounds import Grounds
from .records import POLYHEDRON, Record
from .rng import Floats, Rng
from .scene import Scene
from .weather import random_world

COCKED_DEGREES = (36, 45)
LAYOUTS = ("scattered", "scattered", "scattered", "touching", "touching", "row")


class _Floor:
    """Keeps solids from sinking into each other."""

    def __init__(self, rng: Rng, camera: Record, margin: float) -> None:
        self._rng, self._camera, self._margin = rng, camera, margin
        self._taken: list[tuple[Any, float]] = []
        self.solids: list[Record] = []

    def anywhere(self) -> Floats:
        x, y = (self._rng.uniform(self._margin, 1 - self._margin) for _ in range(2))
        return under_pixel(self._camera, x * self._camera.width, y * self._camera.height)

    def put(self, solid: Record, near: Floats, heading: float | None = None) -> None:
        """Slide a solid away from a place until it touches nothing."""
        heading = self._rng.uniform(0, math.tau) if heading is None else heading
        size = (2.1, 2.1) if solid.form == POLYHEDRON else tuple((1.97 * solid.half[:2]).tolist())
        angle, radius = math.degrees(math.atan2(solid.axes[0, 1], solid.axes[0, 0])), math.hypot(*size) / 2
        x, y = near.tolist()
        while any(
            math.dist(other[0], (x, y)) < radius + reach
            and cv2.rotatedRectangleIntersection(other, ((x, y), size, angle))[0]
            for other, reach in self._taken
        ):
            stride = 1.0 if any(math.dist(other[0], (x, y)) < 1 for other, _ in self._taken) else 0.15
            x, y = x + stride * math.cos(heading), y + stride * math.sin(heading)
        solid.centre[:2] = x, y
        self._taken.append((((x, y), size, angle), radius))
        self.solids.append(solid)

    def scatter(self, solid: Record, crowding: float) -> None:
        beside = self.solids and self._rng.random() < crowding
        self.put(solid, self._rng.choice(self.solids).centre[:2] if beside else self.anywhere())


def is_wooden(rng: Rng, lawn: bool) -> bool:
    return rng.random() < (0.9 if lawn else 0.17)


def _throw(
    rng: Rng,
    floor: _Floor,
    values: Sequence[int],
    lawn: bool,
    cocked: float,
    mixed: bool,
    make: DiceSet | None,
    layout: str,
) -> None:
    wood = is_wooden(rng, lawn)
    make = make or DiceSet(rng, wood)
    heading, row_length = rng.uniform(0, math.tau), rng.choice((2, 3, 6))
    unevenness = rng.uniform(1, 9) if lawn else 0
    in_line, pitch = layout in ("row", "stack"), 2 + rng.spread(0.002, 0.2)
    if in_line:
        unevenness, cocked = unevenness * rng.random() / 2, 0
    for index, value in enumerate(values):
        if mixed:
            make = DiceSet(rng, wood)
        size = rng.uniform(0.75, 1.25) if mixed and not lawn and not in_line else 1.0
        tilt = min(abs(rng.gauss(0, unevenness)), 20)
        if rng.random() < cocked:
            tilt = rng.uniform(*COCKED_DEGREES)
        turn = heading + rng.gauss(0, 0.005 + (pitch - 2) / 4) if in_line else None
        die = make.die(value, size, math.radians(tilt), turn)
        if layout == "stack" and index >= min(row_length, 3):
            die.centre = floor.solids[index - min(row_length, 3)].centre + np.array([0, 0, 2])
            die.centre[:2] += rng.arrays().normal(0, 0.2, 2)
            floor.solids.append(die)
        elif in_line and index:
            new_row = index % row_length == 0
            beside = floor.solids[index - (row_length if new_row else 1)]
            onward = heading + new_row * math.pi / 2
            floor.put(die, beside.centre[:2] + pitch * np.array([math.cos(onward), math.sin(onward)]), onward)
        else:
            floor.scatter(die, 0.85 if layout == "touching" else 0.05)


def compose(
    rng: Rng,
    camera: Record,
    grounds: Grounds,
    values: Sequence[int],
    *,
    lawn: bool,
    things: int = 0,
    margin: float = 0.15,
    cocked: float = 0.0,
    mixed: bool = False,
    make: DiceSet | None = None,
    layout: str | None = None,
    others: Sequence[Record] = (),
) -> Scene:
    """Dice showing `values` among `others` and so many more `things`, mostly `margin` inside the picture.

    `cocked` is the share of dice that lean too far to call; `mixed` dice are each of another make.
    """
    grass, layout = lawn and not rng.one_in(8), layout or rng.choice(LAYOUTS)
    texture = grounds.pick(rng, grass)
    ground_colour = (texture[::32, ::32].mean(axis=(0, 1)) / 255) ** 2
    world, light = random_world(rng, grass, ground_colour)
    if elevation_of(camera) < 30:
        # Few people would aim so low at dice that the grass hides.
        world.grass_height *= rng.uniform(0.45, 1)
    floor = _Floor(rng, camera, margin)
    _throw(rng, floor, values, lawn, cocked, mixed, make, layout)
    for other in others:
        floor.scatter(other, 0.7 if layout == "touching" else 0.1)
    kinds = clutter.ON_LAWNS if lawn else (clutter.numeral_die,) if rng.one_in(3) else clutter.ON_TABLES
    for _ in range(things):
        floor.scatter(rng.choice(kinds)(rng), 0.7 if layout == "touching" else 0.1)
    if grass and rng.one_in(2):
        for _ in range(int(rng.spread(1, 6 + camera.width / 30))):
            floor.put(clutter.flower(rng, world.grass_height), floor.anywhere())
    # Cameras expose for the ground, so dice on a dark one come out bright.
    exposure = (0.2 / (world.bounce.mean() + 0.03)) ** rng.uniform(0, 0.5) * rng.spread(0.55, 1.35)
    conditions = {"ground": "grass" if grass else "flat", "light": light, "layout": layout, "things": things}
    return Scene(camera, world, texture, floor.solids, exposure, rng.uniform(2, 8), conditions)
