"""A scene, its picture and its right answers."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from .camera import to_pixels
from .dice import TOP
from .grass import grow
from .grounds import Pixels
from .raycast import cast_rays
from .records import BOX, POLYHEDRON, SOLID, Record
from .rng import Floats
from .shapes import first_hit

_CORNERS = np.array(list(itertools.product((1.0, -1.0), repeat=3)))
_EDGES = np.array([p for p in itertools.product((1.0, 0.0, -1.0), repeat=3) if np.abs(p).sum() == 2])
_PIP_SITES = np.array([(x, y, 1.01) for x in (-0.5, 0, 0.5) for y in (-0.5, 0, 0.5)])
_TOP_CORNERS = np.array([(1, 1, 1), (-1, 1, 1), (-1, -1, 1), (1, -1, 1)]) * (0.9, 0.9, 1)
_BRIGHTEST = 8.0


@dataclass(frozen=True)
class Scene:
    camera: Record
    world: Record
    texture: Pixels
    solids: list[Record]
    exposure: float
    shoulder: float
    """How abruptly highlights clip: 2 is gentle, 8 is a cheap webcam."""
    conditions: dict[str, Any]

    @property
    def dice(self) -> list[Record]:
        return [solid for solid in self.solids if solid.value]

    @cached_property
    def _packed(self) -> Any:
        return np.frombuffer(bytearray().join(solid.tobytes() for solid in self.solids), SOLID)

    @cached_property
    def _tones(self) -> Pixels:
        light = np.linspace(0, 1, 1024) ** 2 * _BRIGHTEST * self.exposure
        return (255.4 * (light / (1 + light**self.shoulder) ** (1 / self.shoulder)) ** (1 / 2.1)).astype(
            np.uint8
        )

    def render(self, camera: Record | None = None) -> tuple[Pixels, Pixels]:
        """The picture, and the index of the solid at each pixel (-1 for the ground)."""
        camera = self.camera if camera is None else camera
        size = (camera.height, camera.width)
        light, depth = np.empty((*size, 3), np.float32), np.empty(size, np.float32)
        owner, scratch = np.empty(size, np.int16), np.empty(len(self.solids) + 1, np.int64)
        cast_rays(self._packed, self.world, self._texture_for(camera), camera, light, owner, depth, scratch)
        if self.world.grass_height > 0:
            grow(self._packed, self.world, camera, light, depth, scratch)
        return self._tones[(np.sqrt(light.clip(0, _BRIGHTEST) / _BRIGHTEST) * 1023).astype(np.int16)], owner

    def _texture_for(self, camera: Record) -> Pixels:
        """The texture at about one texel a pixel, so that it does not shimmer."""
        pixels_per_unit = camera.focal / np.linalg.norm(camera.position)
        texture = self.texture
        while len(texture) > 32 and len(texture) * self.world.texels_per_unit > 1.5 * pixels_per_unit:
            texture = cv2.resize(texture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return texture

    def hidden_share(self, die: Record) -> float:
        """How much of a die's upward face lies behind other solids."""
        eye, everything = self.camera.position, np.arange(len(self.solids))
        rays = _in_world(die, _PIP_SITES * die.half) - eye
        lengths = np.linalg.norm(rays, axis=1)
        hits = [
            first_hit(self._packed, everything, tuple(eye), tuple(ray))[1] for ray in rays / lengths[:, None]
        ]
        return float(np.mean(np.array(hits) < lengths - 0.2))


def _in_world(solid: Record, points: Floats) -> Floats:
    return np.asarray(points @ solid.axes + solid.centre)


def box_of(camera: Record, solid: Record) -> Floats:
    """Left, top, right and bottom of the whole solid, hidden parts included."""
    if solid.form == BOX:
        corner = np.minimum(solid.half - 0.35 * solid.rounding, solid.ball / math.sqrt(3))
        edge = np.minimum(solid.half - 0.25 * solid.rounding, solid.ball / math.sqrt(2))
        outline = np.vstack([_CORNERS * corner, _EDGES * edge])
    else:
        outline = _EDGES * solid.half * (0.62 if solid.form == POLYHEDRON else 0.8)
    seen = to_pixels(camera, _in_world(solid, outline))
    return np.concatenate([seen.min(axis=0), seen.max(axis=0)])


def top_face_of(camera: Record, die: Record) -> Floats:
    return to_pixels(camera, _in_world(die, _TOP_CORNERS * die.half))


def top_pips_of(camera: Record, die: Record) -> Floats:
    """Those that a logo replaces are far outside the picture."""
    places = die.pips[TOP, : die.value].copy()
    drawn, places[:, 2] = places[:, 2:] > 0, 1
    return np.where(drawn, to_pixels(camera, _in_world(die, places * die.half)), -1e3)


def side_values_of(camera: Record, die: Record) -> Floats:
    """How plainly each value shows on a side face, from 0 to 1."""
    sight = die.axes @ (camera.position - die.centre)
    facing = np.array([sight[0], -sight[0], sight[1], -sight[1]]) / np.linalg.norm(sight)
    shown = np.zeros(6)
    shown[die.faces[:TOP] - 1] = np.interp(facing, (0.12, 0.35), (0, 1))
    return shown


def halves_of(camera: Record, domino: Record) -> list[Floats]:
    """The box of each half, which looks much like a die from above."""
    halves = [domino.copy(), domino.copy()]
    for half, side in zip(halves, (-1, 1), strict=True):
        half.half[1] /= 2
        half.centre += side * half.half[1] * half.axes[1]
    return [box_of(camera, half) for half in halves]


def edge_of(camera: Record, die: Record) -> float:
    """How many pixels long an edge of the die looks, square on."""
    return float(camera.focal * 2 * die.half[0] / np.linalg.norm(die.centre - camera.position))


def tilt_of(die: Record) -> float:
    return math.degrees(math.acos(min(die.axes[2, 2], 1.0)))
