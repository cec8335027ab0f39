"""Whole rendered photos with their answers, for fixtures and for measuring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2

from models.training.data.augmentation import noisy
from models.training.render.camera import aimed_camera, random_view
from models.training.render.compose import compose
from models.training.render.grounds import Grounds, Pixels
from models.training.render.records import Record
from models.training.render.rng import Rng
from models.training.render.scene import Scene, box_of, width_of
from pipsight.vision.evaluate.labelled import LabelledDie, Sidecar, label_for, write_sidecar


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
    return bool(inside and scene.hidden_share(die) < 0.5)


def staged(
    rng: Rng,
    grounds: Grounds,
    size: tuple[int, int],
    values: Sequence[int],
    die_pixels: float,
    lawn: bool,
    things: int = 0,
    mixed: bool = False,
) -> Scene:
    """A scene in which every die is inside the picture and shows at least half of its upward face."""
    for attempt in range(1000):
        elevation, roll = random_view(rng, lawn)
        focal = max(size) * rng.spread(0.75, 1.8)
        camera = aimed_camera(size, die_pixels * 0.99**attempt, focal, max(elevation, 38), roll)
        scene = compose(rng, camera, grounds, values, lawn=lawn, things=things, margin=0.2, mixed=mixed)
        if all(_in_full_view(scene, die) for die in scene.dice):
            smallest = min((width_of(camera, die) for die in scene.dice), default=0)
            more = {
                "place": "lawn" if lawn else "table",
                "elevation": max(elevation, 38),
                "die_pixels": smallest,
            }
            return replace(scene, conditions=scene.conditions | more)
    raise ValueError(f"{len(values)} dice do not fit in {size[0]} by {size[1]} pixels.")


def photographed(rng: Rng, scene: Scene) -> Photograph:
    pixels = cv2.GaussianBlur(scene.render()[0], (0, 0), rng.uniform(0.3, 0.8))
    boxes = [[round(edge) for edge in box_of(scene.camera, die)] for die in scene.dice]
    dice = tuple(LabelledDie(int(die.value), tuple(box)) for die, box in zip(scene.dice, boxes, strict=True))
    return Photograph(noisy(rng, pixels, rng.spread(0.7, 4)), dice, scene.conditions)


def fresh_photograph(seed: str, grounds: Grounds, size: tuple[int, int]) -> Photograph:
    """An ordinary throw: half on lawns, up to six dice of one make, often with clutter."""
    rng = Rng(seed)
    values = [rng.randint(1, 6) for _ in range(rng.choice((0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 5, 5, 5, 6, 6)))]
    die_pixels = rng.spread(max(28, max(size) / 40), max(size) / (3 + len(values)))
    scene = staged(rng, grounds, size, values, die_pixels, rng.one_in(2), rng.choice((0, 0, 1, 2, 4)))
    return photographed(rng, scene)
