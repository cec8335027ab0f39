"""A phone in a swaying hand, over a lawn or a table."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from models.training.render import clutter
from models.training.render.camera import aimed_camera, to_pixels
from models.training.render.records import Record
from models.training.render.rng import Rng, turned

from .painting import Exposure, OpenLawn, Painter, bare_scene
from .takes import Shot
from .things import METRE, Person, Thing, point

_UPRIGHT, _FOCAL = (1440, 2560), 0.8 * 2560
_TABLE_METRE = 115.0


class Pose(NamedTuple):
    place: complex
    height: float
    heading: float
    pitch: float
    """Below the horizon, in radians."""

    def towards(self, other: "Pose", share: float) -> "Pose":
        return Pose(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))  # type: ignore[arg-type]


class Phone:
    def __init__(self, rng: Rng, rate: float, lawn: bool = True) -> None:
        self.rate, self.seconds, self.metre = rate, 0.0, METRE if lawn else _TABLE_METRE
        self._lens = aimed_camera(_UPRIGHT[::-1] if rng.one_in(4) else _UPRIGHT, 100, _FOCAL, 90)
        scene = bare_scene(rng, self._lens, lawn)
        count = rng.choice((0, 15, 60)) * lawn
        flowers = [clutter.flower(rng, scene.world.grass_height) for _ in range(count)]
        for flower in flowers:
            flower.centre[:2] = rng.uniform(-60, 60), rng.uniform(-60, 60)
        self._painter = Painter(rng, scene, OpenLawn(rng, replace(scene, solids=flowers)))
        self._person, self._shutter = Person(rng, METRE) if lawn else None, rng.spread(1 / 1000, 1 / 100)
        self._sway = [(rng.uniform(0.3, 2.5), rng.uniform(0, math.tau)) for _ in range(12)]

    def trial(self, things: Sequence[Thing], pose: Pose) -> Shot:
        """It takes no time."""
        return Shot(0, self._camera(pose, 0), tuple(things), Exposure(), self._painter)

    def shot(self, things: Sequence[Thing], start: Pose, end: Pose, moving: float, frame: int) -> Shot:
        """One frame of a move that takes so many seconds, or of the stay after it."""
        shares = (eased((frame / self.rate + later) / moving) for later in (0, self._shutter))
        pose, soon = (start.towards(end, share) for share in shares)
        seconds, self.seconds = self.seconds, self.seconds + 1 / self.rate
        camera, later = self._camera(pose, seconds), self._camera(soon, seconds + self._shutter)
        middle = camera.position - camera.axes[2] * camera.position[2] / camera.axes[2, 2]
        streak = complex(*(to_pixels(later, middle) - to_pixels(camera, middle))) / max(_UPRIGHT)
        stride = math.sin(5 * seconds) * min(abs(soon.place - pose.place) / self._shutter / METRE, 1)
        stands = pose.place - cmath.rect(0.32 * METRE, pose.heading)
        feet = self._person.legs(stands, pose.heading, stride, 0.4) if self._person else []
        exposure = Exposure(1 + 0.08 * math.sin(0.7 * seconds), streak=streak)
        return Shot(seconds, camera, (*things, *feet), exposure, self._painter)

    def _camera(self, pose: Pose, seconds: float) -> Record:
        waves = [math.sin(math.tau * pace * seconds + phase) / (1 + pace**2) for pace, phase in self._sway]
        across, down, roll, bob = (sum(waves[index::4]) for index in range(4))
        heading, pitch, camera = pose.heading + 0.015 * across, pose.pitch + 0.015 * down, self._lens.copy()
        forward = point(cmath.rect(math.cos(pitch), heading), -math.sin(pitch))
        right = point(cmath.rect(1, heading - math.pi / 2), 0)
        camera.axes = turned((0, 0, 1), 0.03 * roll) @ np.array([right, np.cross(forward, right), forward])
        camera.position = point(pose.place, pose.height + 0.015 * self.metre * bob)
        return camera


def eased(share: float) -> float:
    return min(share, 1) ** 2 * (3 - 2 * min(share, 1))
