"""Pictures of things on a ground. The ground is traced once, and each thing in a small patch of its own."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import cv2
import numpy as np

from models.training.render.camera import aimed_camera, to_pixels
from models.training.render.compose import compose
from models.training.render.grounds import Grounds, Pixels, plain, timber
from models.training.render.records import Record
from models.training.render.rng import Floats, Rng
from models.training.render.scene import Scene

from ..sprites import Sprite
from .things import Thing

_CORNERS = np.array(list(itertools.product((1.0, -1.0), repeat=3)))
_RAYS = {"die": 150**2, "moving die": 36**2, "other": 64**2, "shadow": 22**2}
"""The most that are traced for one patch, which is then enlarged."""
_NOISE = 2.0
_LAWN_TEXELS, _TEXELS_A_UNIT = 2560, 20
_COARSE, _BANDS, _GUSTS = 8, 10, 6

Patch = tuple[Sprite, tuple[int, int]]
Patches = tuple[Patch | None, Patch | None]


def bare_scene(rng: Rng, camera: Record, lawn: bool) -> Scene:
    """A mown lawn with a few flowers, or an empty table."""
    grounds = Grounds(rng, 1)
    while True:
        scene = compose(rng, camera, grounds, [], lawn=lawn)
        if (scene.world.grass_height > 0) == lawn:
            break
    scene.world.grass_height, scene.world.mirror = min(scene.world.grass_height, 1.2), 0
    return (
        scene if lawn or rng.one_in(3) else replace(scene, texture=rng.choice((plain, timber, timber))(rng))
    )


def cropped(camera: Record, box: Sequence[float], size: tuple[int, int]) -> Record:
    zoom, view = size[0] / (box[2] - box[0]), camera.copy()
    view.width, view.height, view.focal = *size, camera.focal * zoom
    view.cx, view.cy = (camera.cx - box[0]) * zoom, (camera.cy - box[1]) * zoom
    return view


def resized(camera: Record, long_side: int) -> Record:
    zoom = long_side / max(camera.width, camera.height)
    size = round(camera.width * zoom), round(camera.height * zoom)
    return cropped(camera, (0, 0, camera.width, camera.height), size)


def _matrix(camera: Record) -> Floats:
    """From a direction to a pixel."""
    return np.asarray(
        np.array([(camera.focal, 0, camera.cx), (0, camera.focal, camera.cy), (0, 0, 1)]) @ camera.axes
    )


class Ground(Protocol):
    def seen(self, camera: Record, seconds: float) -> Pixels:
        """A new array."""


class OpenLawn:
    """Traced from above, for a camera that goes anywhere. Its tufts stand up, so it is not a plane."""

    def __init__(self, rng: Rng, scene: Scene) -> None:
        self._scene, self._wind = scene, rng.uniform(0.02, 0.15) * bool(scene.world.grass_height)
        self._tufts = rng.arrays().random((256, 256), np.float32) * np.float32(scene.world.grass_height)

    @cached_property
    def _levels(self) -> list[Pixels]:
        focal = 10 * _LAWN_TEXELS
        above = aimed_camera((_LAWN_TEXELS, _LAWN_TEXELS), 1, focal, 90)
        above.position = (0, 0, focal / _TEXELS_A_UNIT)
        # OpenCV warps four channels faster than three.
        levels = [cv2.cvtColor(self._scene.render(above)[0], cv2.COLOR_BGR2BGRA)]
        for _ in range(4):
            levels.append(cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return levels

    def seen(self, camera: Record, seconds: float) -> Pixels:
        size = int(camera.width), int(camera.height)
        columns, rows = ((np.arange(n // _COARSE) + 0.5) * n / (n // _COARSE) for n in size)
        x, y, z = (
            (a * columns + (b * rows + c)[:, None]).astype(np.float32)
            for a, b, c in np.linalg.inv(_matrix(camera))
        )
        east, north, height = camera.position.tolist()
        fall = np.maximum(-z, 0.02)
        x, y = x / fall, y / fall
        cells = (east + x * height) / 2.5, (north + y * height) / 2.5
        tufts = cv2.remap(self._tufts, *cells, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
        x, y = east + x * (height - tufts), north + y * (height - tufts)
        x += self._wind * np.sin(0.5 * x + 0.3 * y + 9 * tufts - 7 * seconds)
        texels = cv2.merge([x, -y]) * _TEXELS_A_UNIT + _LAWN_TEXELS / 2
        fine, picture = cv2.resize(texels, size), np.empty((size[1], size[0], 4), np.uint8)
        for top, bottom in itertools.pairwise(np.linspace(0, size[1], _BANDS + 1).astype(int)):
            slope = fall[(top + bottom) // 2 // _COARSE].mean()
            footprint = _TEXELS_A_UNIT * height / camera.focal / slope**1.5
            level = min(int(math.log2(max(footprint, 1))), len(self._levels) - 1)
            places = fine[top:bottom] / 2**level if level else fine[top:bottom]
            band = picture[top:bottom]
            cv2.remap(self._levels[level], places, None, cv2.INTER_LINEAR, band, cv2.BORDER_REFLECT)
        return cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR)


class FixedGround:
    """Traced from where a propped camera stands. The camera may turn a little, as when it is knocked."""

    def __init__(self, rng: Rng, scene: Scene) -> None:
        self._scene, self._seed = scene, rng.getrandbits(63)
        self._wind = rng.uniform(0.02, 0.08) if scene.world.grass_height else 0
        self._views: dict[int, tuple[bytes, Pixels, dict[int, Pixels]]] = {}

    @cached_property
    def _traced(self) -> Pixels:
        return cv2.GaussianBlur(self._scene.render()[0], (3, 3), 0.5)

    def seen(self, camera: Record, seconds: float) -> Pixels:
        width, home = int(camera.width), resized(self._scene.camera, camera.width)
        size = width, int(camera.height)
        if width not in self._views or self._views[width][0] != camera.tobytes():
            still = cv2.resize(self._traced, size, interpolation=cv2.INTER_AREA)
            if not np.array_equal(camera.axes, home.axes):
                turn = _matrix(camera) @ np.linalg.inv(_matrix(home))
                still = cv2.warpPerspective(still, turn, size, borderMode=cv2.BORDER_REFLECT)
            self._views[width] = camera.tobytes(), still, {}
        _, still, gusts = self._views[width]
        gust = int(7 * seconds + 3 * math.sin(seconds)) % _GUSTS if self._wind else 0
        if gust not in gusts:
            gusts[gust] = self._blown(still, camera, math.tau * gust / _GUSTS) if gust else still
        return gusts[gust].copy()

    def _blown(self, still: Pixels, camera: Record, phase: float) -> Pixels:
        height, width = still.shape[:2]
        phases = np.random.default_rng(self._seed).random((45, 80), np.float32) * math.tau
        fall = -np.linalg.inv(_matrix(camera))[2] @ [[width / 2] * 45, np.linspace(0, height, 45), [1] * 45]
        reach = self._wind * camera.focal * fall.clip(0)[:, None] / camera.position[2]
        sway = cv2.resize((reach * (np.sin(phases + phase) - np.sin(phases))).astype("f4"), (width, height))
        columns, rows = np.meshgrid(np.arange(width, dtype="f4"), np.arange(height, dtype="f4"))
        return cv2.remap(still, columns + sway, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


@dataclass(frozen=True)
class Exposure:
    gain: float = 1.0
    sun: float = 1.0
    """The strength of shadows, which fade under a cloud."""
    streak: complex = 0j
    """The camera's blur, in shares of the picture's long side."""


class Painter:
    def __init__(self, rng: Rng, scene: Scene, ground: Ground) -> None:
        self._ground, self._seed = ground, rng.getrandbits(63)
        colour = scene.texture.mean(axis=(0, 1)).astype(np.uint8)
        self._grassy = replace(scene, solids=[], texture=np.tile(colour, (4, 4, 1)))
        self._bare = replace(self._grassy, world=scene.world.copy())
        self._bare.world.grass_height = 0
        self._patches: dict[int, tuple[bytes, dict[Thing, Patches]]] = {}
        self._noise = np.zeros(0, np.uint8)

    def paint(self, camera: Record, things: Sequence[Thing], seconds: float, exposure: Exposure) -> Pixels:
        picture = self._ground.seen(camera, seconds)
        view, known = self._patches.get(camera.width, (b"", {}))
        known = known if view == camera.tobytes() else {}
        eye = camera.position.tolist()
        patches = {
            thing: known[thing] if thing in known else self._patches_of(thing, camera)
            for thing in sorted(things, key=lambda each: -math.dist(each.solids[0].centre, eye))
        }
        self._patches[camera.width] = camera.tobytes(), patches
        for shadow, body in patches.values():
            if shadow:
                _faded(shadow[0], exposure.sun).lay(picture, shadow[1])
            if body:
                body[0].lay(picture, body[1])
        streak = exposure.streak * max(picture.shape)
        blur = max(round(abs(streak.real)), 1), max(round(abs(streak.imag)), 1)
        if blur != (1, 1):
            picture = cv2.blur(picture, blur)
        return cv2.addWeighted(picture, exposure.gain, self._grain(picture, seconds), 1, -8, picture)

    def _grain(self, picture: Pixels, seconds: float) -> Pixels:
        spare = 1_000_003
        if len(self._noise) < picture.size + spare:
            grain = np.random.default_rng(self._seed).normal(8.5, _NOISE, spare).clip(0, 16)
            self._noise = np.resize(grain.astype(np.uint8), picture.size + spare)
        start = round(seconds * 7_654_321) % spare
        return self._noise[start : start + picture.size].reshape(picture.shape)

    def _patches_of(self, thing: Thing, camera: Record) -> Patches:
        """Its shadow and then its body, as far as they are in the picture."""
        corners = np.vstack([(_CORNERS * s.half) @ s.axes + s.centre for s in thing.solids])
        sun = self._bare.world.sun
        cast = corners - sun * corners[:, 2:] / max(sun[2], 0.3)
        footprint = np.vstack([cast, corners[corners[:, 2] < 3]]) * (1, 1, 0)
        around = (footprint[:, None] + _CORNERS[::2] * (1.1, 1.1, 0)).reshape(-1, 3)
        shaded, covered = _bounds(camera, around), _bounds(camera, corners)
        return shaded and self._shadow(thing, camera, shaded), covered and self._body(thing, camera, covered)

    def _body(self, thing: Thing, camera: Record, box: tuple[int, int, int, int]) -> Patch:
        kind = "other" if not thing.solids[-1].value else "die" if thing.resting else "moving die"
        view, size = _window(camera, box, _RAYS[kind])
        scene = self._grassy if thing.number is not None and thing.resting else self._bare
        picture, owner = replace(scene, solids=list(thing.solids)).render(view)
        cover = cv2.cvtColor((owner >= 0).astype(np.uint8) * 255, cv2.COLOR_GRAY2BGR)
        layers = 255 - cover, picture & cover
        through, adds = (cv2.resize(cv2.GaussianBlur(each, (3, 3), 0.55), size) for each in layers)
        sprite = Sprite(through, adds, (0, 0))
        return sprite.smeared(size[0] / 6, 1) if kind == "moving die" else sprite, box[:2]

    def _shadow(self, thing: Thing, camera: Record, box: tuple[int, int, int, int]) -> Patch:
        """The ratio of the ground with the thing to the ground without it."""
        view, size = _window(camera, box, _RAYS["shadow"] * (1 + (thing.number is None)))
        picture, owner = replace(self._bare, solids=list(thing.solids)).render(view)
        shade = 1 - np.minimum((picture + np.float32(1)) / (self._bare.render(view)[0] + np.float32(1)), 1)
        ground = cv2.erode((owner < 0).astype(np.float32), np.ones((2, 2)))
        # The shade is carried on under the thing's edge, where it would otherwise leave a halo.
        weight = cv2.GaussianBlur(ground, (5, 5), 0.7)[..., None] + 1e-6
        shade = cv2.GaussianBlur(shade * ground[..., None], (5, 5), 0.7) / weight
        through = cv2.resize((255.5 - 255 * shade).astype(np.uint8), size)
        return Sprite(through, np.zeros_like(through), (0, 0)), box[:2]


def _faded(shadow: Sprite, strength: float) -> Sprite:
    if strength > 0.98:
        return shadow
    return replace(
        shadow, lets_through=cv2.convertScaleAbs(shadow.lets_through, None, strength, 255 * (1 - strength))
    )


def _bounds(camera: Record, points: Floats) -> tuple[int, int, int, int] | None:
    if ((points - camera.position) @ camera.axes[2]).max() < 1:
        return None
    seen, size = to_pixels(camera, points), (camera.width, camera.height)
    left, top = (seen.min(axis=0) - 2).clip(0, size).astype(int).tolist()
    right, bottom = (seen.max(axis=0) + 3).clip(0, size).astype(int).tolist()
    return (left, top, right, bottom) if right - left > 2 and bottom - top > 2 else None


def _window(camera: Record, box: tuple[int, int, int, int], rays: int) -> tuple[Record, tuple[int, int]]:
    """A view of the box with about so many pixels at most, and the size to enlarge its picture to."""
    width, height = box[2] - box[0], box[3] - box[1]
    across = max(round(width * min(math.sqrt(rays / (width * height)), 1)), 2)
    down = max(math.ceil(height * across / width), 2)
    return cropped(camera, box, (across, down)), (width, round(down * width / across))
