"""A stage whose table and dice are ray-traced. Only this module of the package needs Numba."""

import math
from dataclasses import replace

import cv2
import numpy as np

from models.training.render.camera import aimed_camera, under_pixel, window
from models.training.render.compose import compose
from models.training.render.dice import DiceSet
from models.training.render.grounds import Grounds
from models.training.render.records import Record
from models.training.render.rng import Rng, turned

from .sprites import Point, Sprite

_TUMBLING_POSES = 10


class TracedStage:
    def __init__(
        self, rng: Rng, size: tuple[int, int], *, die_width: float | None = None, lawn: bool = False
    ) -> None:
        """Given a `die_width`, the camera looks nearly straight down."""
        self._rng = rng
        self.die_width = die_width or size[1] * rng.uniform(0.095, 0.125)
        elevation = 80 if die_width else rng.uniform(58, 90)
        camera = aimed_camera(size, self.die_width, focal=1.1 * size[0], elevation=elevation)
        self._scene = compose(rng, camera, Grounds(rng, 1), [], lawn=lawn)
        self._dice = DiceSet(rng, wood=lawn or rng.one_in(6))
        self.ground = self._scene.render()[0]
        self._poses = [self._in_the_air() for _ in range(_TUMBLING_POSES)]

    def resting(self, value: int, at: Point) -> Sprite:
        return self._cut_out(self._dice.die(value), at)

    def tumbling(self) -> Sprite:
        return self._rng.choice(self._poses)

    def _in_the_air(self) -> Sprite:
        die = self._dice.die(self._rng.randint(1, 6))
        die.axes = die.axes @ turned(self._rng.direction(), self._rng.uniform(0.4, math.pi))
        die.centre[2] = 1.5
        return self._cut_out(die, (self.ground.shape[1] / 2, self.ground.shape[0] / 2))

    def _cut_out(self, die: Record, at: Point) -> Sprite:
        """Trace the square about a die with it and without it. The ratio of the two is its shadow."""
        side = 2 * round(1.3 * self.die_width)
        die.centre[:2] = under_pixel(self._scene.camera, *at)
        view = window(self._scene.camera, at, side, side)
        picture, owner = replace(self._scene, solids=[die]).render(view)
        bare = self._scene.render(view)[0]
        cover = cv2.blur((owner >= 0).astype(np.float32), (2, 2))[..., None]
        fade = np.clip(np.minimum(np.arange(side), np.arange(side)[::-1]) / (0.15 * side), 0, 1)
        shade = (1 - np.minimum((picture + 1.0) / (bare + 1.0), 1)) * np.outer(fade, fade)[..., None]
        through = 255 * (1 - cover) * (1 - shade)
        return Sprite(
            through.round().astype(np.uint8), (picture * cover).astype(np.uint8), (side / 2, side / 2)
        )
