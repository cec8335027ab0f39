"""Renders the training examples, a file at a time, so that a stopped run goes on where it was."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from models.training.render.camera import upward, window
from models.training.render.compose import COCKED_DEGREES
from models.training.render.grounds import Grounds, Pixels
from models.training.render.records import DOMINO, Record
from models.training.render.rng import Rng
from models.training.render.scene import (
    Scene,
    box_of,
    halves_of,
    side_values_of,
    tilt_of,
    top_face_of,
    top_pips_of,
)
from pipsight.vision.detect.detector import Detector
from pipsight.vision.imaging.boxes import Boxes, around, centres, sides

from .examples import PATCH, PATCH_MARGIN, PATCH_SIDE, TILE, TILE_SIDE, Examples, holds_no_die, stray_box
from .faces import rendered_faces
from .lookalikes import lookalikes
from .mining import false_positives
from .negatives import negative_patch, negatives
from .scenes import face_scenes, varied_scenes

SCENES_A_SHARD = 500


def _patch(scene: Scene, box: Boxes, die: Record | None = None) -> Examples:
    camera = window(scene.camera, tuple(centres(box)), float(sides(box)) * PATCH_MARGIN, PATCH_SIDE)
    patch = np.zeros((), PATCH)
    patch["pixels"], patch["rendered"] = scene.render(camera)[0], True
    patch["upward"] = upward(scene.camera, *centres(box))
    if die is not None:
        patch["value"], patch["box"], patch["top"] = die.value, box_of(camera, die), top_face_of(camera, die)
        patch["make"], patch["sides"] = die.make, side_values_of(camera, die)
        patch["pips"][: die.value] = top_pips_of(camera, die)
        patch["hidden"], patch["cocked"] = scene.hidden_share(die), tilt_of(die) >= COCKED_DEGREES[0] - 1
    return patch


def _patches(
    rng: Rng, scene: Scene, boxes: Boxes, hidden: list[float], mistakes: list[Boxes]
) -> list[Examples]:
    in_view = (np.abs(centres(boxes) - TILE_SIDE / 2) < TILE_SIDE * 0.7).all(axis=1) & (
        np.array(hidden) < 0.7
    )
    patches = [_patch(scene, boxes[index], scene.dice[index]) for index in np.flatnonzero(in_view)[:6]]
    others = [box_of(scene.camera, solid) for solid in scene.solids if not solid.value]
    rng.shuffle(others)
    no_dice = [box for box in others if sides(box) < 2 * TILE_SIDE][: 1 if mistakes else 2] + mistakes[:2]
    for solid in scene.solids:
        if solid.marks == DOMINO:
            no_dice.append(rng.choice(halves_of(scene.camera, solid)))
    if rng.one_in(2.5):
        no_dice.append(stray_box(rng, boxes))
    if rng.one_in(5):
        anywhere = np.array([rng.uniform(0, TILE_SIDE), rng.uniform(0, TILE_SIDE)])
        no_dice.append(around(anywhere, np.full(2, sides(boxes[0]) * rng.spread(0.25, 2))))
    return patches + [_patch(scene, box) for box in no_dice if holds_no_die(box, boxes)]


def render_shard(
    folder: Path,
    number: int,
    photographs: list[Pixels],
    miner: Detector | None,
    kind: Callable[[Rng, Grounds], Iterator[Scene]] = varied_scenes,
    scenes: int = SCENES_A_SHARD,
) -> None:
    """The mistakes that `miner` makes on each tile become patches."""
    if (folder / f"patches-{number:03}.npy").exists():
        return
    rng = Rng(f"training {number}")
    grounds = Grounds(rng, max(4, scenes // 8), photographs)
    tiles, patches = np.zeros(scenes, TILE), []
    for tile, scene in zip(tiles, kind(rng, grounds), strict=False):
        boxes = np.array([box_of(scene.camera, die) for die in scene.dice])
        # A die with another on top must be found all the same, or the stack would be read surely.
        hidden = [scene.hidden_share(die) * (scene.conditions["layout"] != "stack") for die in scene.dice]
        tile["pixels"] = scene.render()[0]
        tile["boxes"][: len(boxes)], tile["hidden"][: len(boxes)] = boxes, hidden
        patches += _patches(rng, scene, boxes, hidden, false_positives(miner, tile["pixels"], boxes))
    negative_tiles, negative_patches = negatives(rng, grounds, scenes // 3 * (kind is varied_scenes), miner)
    tiles, patches = np.concatenate([tiles, negative_tiles]), patches + negative_patches
    _save(folder, number, tiles=tiles, patches=np.array(patches))


def render_faces(folder: Path, number: int, photographs: list[Pixels], scenes: int = SCENES_A_SHARD) -> None:
    if (folder / f"patches-{number:03}.npy").exists():
        return
    rng = Rng(f"faces {number}")
    staged = islice(face_scenes(rng, Grounds(rng, max(4, scenes // 50), photographs)), scenes)
    _save(folder, number, patches=rendered_faces(rng, staged))


def render_lookalikes(folder: Path, photographs: list[Pixels], count: int) -> None:
    if (folder / "patches-000.npy").exists():
        return
    rng = Rng("lookalikes")
    pictures = islice(lookalikes(rng, Grounds(rng, max(4, count // 60), photographs)), count)
    _save(folder, 0, patches=np.array([negative_patch(rng, pixels) for pixels in pictures]))


def _save(folder: Path, number: int, **kinds: Examples) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, examples in kinds.items():
        unfinished = folder / f"unfinished-{number}.npy"
        np.save(unfinished, examples)
        unfinished.replace(folder / f"{name}-{number:03}.npy")


def load_shards(folder: Path, kind: str, count: int) -> Examples:
    return np.concatenate(
        [np.load(folder / f"{kind}-{number:03}.npy", mmap_mode="r") for number in range(count)]
    )
