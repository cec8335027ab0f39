"""Whole rendered photos with their answers, for fixtures and for measuring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2

from models.training.data.augmentation import noisy
from models.training.render.camera import aimed_camera, elevation_of, random_view
from models.training.render.compose import compose
from models.training.render.dice import DiceSet
from models.training.render.grounds import Grounds, Pixels
from models.training.render.records import Record
from models.training.render.rng import Rng
from models.training.render.scene import Scene, box_of, edge_of
from pipsight.vision.evaluate.labelled import LabelledDie, Sidecar, label_for, write_sidecar

LOWEST_VIEW = 13


@dataclass(frozen=True)
class Photograph:
    pixels: Pixels
    dice: tuple[LabelledDie, ...]
    conditions: dict[str, Any]

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(sorted(die.value for die in self.dice))

    def jpeg(self, quality: int = 90) -> bytes:
        return cv2.imencode(".jpg", self.pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()

    def save(self, folder: Path, name: str, quality: int = 90) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{name}_{label_for(self.values)}.jpg"
        path.write_bytes(self.jpeg(quality))
        write_sidecar(path, Sidecar(self.dice))


def _in_full_view(scene: Scene, die: Record) -> bool:
    left, top, right, bottom = box_of(scene.camera, die)
    inside = left > 0 and top > 0 and right < scene.camera.width and bottom < scene.camera.height
    return bool(inside and (scene.conditions["layout"] == "stack" or scene.hidden_share(die) < 0.5))


def staged(
    rng: Rng,
    grounds: Grounds,
    size: tuple[int, int],
    values: Sequence[int],
    die_pixels: float,
    lawn: bool,
    things: int = 0,
    elevations: tuple[float, float] | None = None,
    **more: Any,
) -> Scene:
    """A scene in which every die is inside the picture and shows at least half of its upward face.

    The lowest view of any die lies within `elevations`. `more` is for `compose`.
    """
    for attempt in range(1000):
        elevation, roll = random_view(rng, lawn)
        focal = max(size) * rng.spread(0.75, 1.8)
        if elevations:
            # The middle of a larger picture, as a phone takes it from a few steps away.
            elevation, roll, focal = rng.uniform(*elevations) + 3, rng.gauss(0, 3), 2 * focal
        camera = aimed_camera(size, die_pixels * 0.99**attempt, focal, elevation, roll)
        scene = compose(rng, camera, grounds, values, lawn=lawn, things=things, margin=0.2, **more)
        lowest = min((elevation_of(camera, die.centre) for die in scene.dice), default=elevation)
        least, most = elevations or (LOWEST_VIEW, 90)
        if least <= lowest <= most and all(_in_full_view(scene, die) for die in scene.dice):
            smallest = min((edge_of(camera, die) for die in scene.dice), default=0)
            seen = {"place": "lawn" if lawn else "table", "elevation": lowest, "edge": smallest}
            return replace(scene, conditions=scene.conditions | seen)
    raise ValueError(f"{len(values)} dice do not fit in {size[0]} by {size[1]} pixels.")


def photographed(rng: Rng, scene: Scene) -> Photograph:
    pixels = cv2.GaussianBlur(scene.render()[0], (0, 0), rng.uniform(0.3, 0.8))
    boxes = [[round(edge) for edge in box_of(scene.camera, die)] for die in scene.dice]
    dice = tuple(LabelledDie(int(die.value), tuple(box)) for die, box in zip(scene.dice, boxes, strict=True))
    return Photograph(noisy(rng, pixels, rng.spread(0.7, 4)), dice, scene.conditions)


def scattered_throw(rng: Rng, grounds: Grounds, long_side: int) -> Photograph:
    """Five wooden dice on a lawn, from where the thrower stands or from a chair."""
    values, die_pixels = [rng.randint(1, 6) for _ in range(5)], long_side * rng.spread(0.06, 0.14)
    width = round(max(long_side, 13 * die_pixels))
    elevations = (LOWEST_VIEW, 20) if rng.one_in(2.5) else (20, 36)
    make, size = DiceSet(rng, wood=True, kind="shop"), (width, width * 9 // 16)
    things = rng.choice((0, 0, 0, 1))
    scene = staged(
        rng, grounds, size, values, die_pixels, True, things, elevations, make=make, layout="scattered"
    )
    return photographed(rng, replace(scene, conditions=scene.conditions | {"throw": "scattered"}))


def close_throw(rng: Rng, grounds: Grounds, long_side: int) -> Photograph:
    """From over the dice: half on lawns, up to six of one make, often heaped or among clutter."""
    size = (long_side, long_side * 3 // 4)
    values = [rng.randint(1, 6) for _ in range(rng.choice((0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 5, 5, 5, 6, 6)))]
    die_pixels = rng.spread(max(28, max(size) / 40), max(size) / (3 + len(values)))
    scene = staged(rng, grounds, size, values, die_pixels, rng.one_in(2), rng.choice((0, 0, 1, 2, 4)))
    return photographed(rng, replace(scene, conditions=scene.conditions | {"throw": "close"}))
