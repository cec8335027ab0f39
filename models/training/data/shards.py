"""Renders the training examples, a file at a time, so that a stopped run goes on where it was."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from models.training.render.camera import aimed_camera, tile_camera, upward, window
from models.training.render.compose import COCKED_DEGREES, compose, is_wooden
from models.training.render.dice import DiceSet
from models.training.render.grounds import Grounds, Pixels
from models.training.render.records import Record
from models.training.render.rng import Rng
from models.training.render.scene import Scene, box_of, tilt_of, top_face_of, top_pips_of
from pipsight.vision.detect.detector import Detector
from pipsight.vision.imaging.boxes import Boxes, around, centres, sides

from .examples import PATCH, PATCH_MARGIN, PATCH_SIDE, TILE, TILE_SIDE, Examples, holds_no_die, stray_box
from .mining import false_positives
from .negatives import negatives

SCENES_A_SHARD = 500


def _scenes(rng: Rng, grounds: Grounds) -> Iterator[Scene]:
    """Each set of dice is thrown in two places, so that the embedding can learn what stays the same."""
    while True:
        lawn, mixed = rng.one_in(3.2), rng.one_in(1.7)
        make = DiceSet(rng, is_wooden(rng, lawn))
        for _ in range(2):
            yield _scene(rng, grounds, lawn, None if mixed else make)


def _scene(rng: Rng, grounds: Grounds, lawn: bool, make: DiceSet | None) -> Scene:
    die_pixels = rng.spread(70, 170) if rng.one_in(25) else rng.spread(9, 54)
    room = max(1, min(8, int(200 / die_pixels)))
    # A 1 has the least to tell it from a coin or a button, so it is shown most.
    values = rng.choices(range(1, 7), (2.1, 1.6, 1.1, 1, 1, 1.1), k=rng.randint(max(1, room // 2), room))
    things = rng.randrange(3) if lawn else rng.randint(0, room)
    camera = tile_camera(rng, TILE_SIDE, die_pixels, lawn)
    return compose(
        rng, camera, grounds, values, lawn=lawn, things=things, cocked=0.02, mixed=not make, make=make
    )


def _lamplit_scenes(rng: Rng, grounds: Grounds) -> Iterator[Scene]:
    """Common dice under a lamp or a flash.

    From straight above, a white die is as flat and bright as a playing card. On paper it has no outline.
    """
    while True:
        make = DiceSet(rng, wood=False, shop=True)
        values = rng.choices(range(1, 7), (2.2, 1.5, 1, 1, 1, 1), k=4)
        clear, die_pixels = make.die(1).translucency > 0, rng.spread(22, 44)
        elevation = rng.uniform(45, 90) if clear or rng.one_in(1.8) else rng.uniform(80, 90)
        focal = die_pixels * rng.spread(6, 30)
        camera = aimed_camera((TILE_SIDE, TILE_SIDE), die_pixels, focal, elevation, rng.uniform(0, 360))
        scene = compose(rng, camera, grounds, values, lawn=False, make=make)
        world = scene.world
        world.shade_depth = 0
        if rng.one_in(2.5):
            flash = -camera.axes[2] + 0.15 * rng.direction()
            world.sun = flash / np.linalg.norm(flash)
        if rng.one_in(4):
            paper = np.full_like(scene.texture, rng.randint(200, 245))
            yield replace(scene, texture=paper, exposure=rng.spread(0.45, 1.1))
        else:
            world.ground_tint *= 1 if clear or rng.one_in(2) else rng.spread(0.06, 1)
            yield replace(scene, exposure=rng.spread(0.7, 1.8 if clear else 2.6))


def _patch(scene: Scene, box: Boxes, die: Record | None = None) -> Examples:
    camera = window(scene.camera, tuple(centres(box)), float(sides(box)) * PATCH_MARGIN, PATCH_SIDE)
    patch = np.zeros((), PATCH)
    patch["pixels"], patch["rendered"] = scene.render(camera)[0], True
    patch["upward"] = upward(scene.camera, *centres(box))
    if die is not None:
        patch["value"], patch["box"], patch["top"] = die.value, box_of(camera, die), top_face_of(camera, die)
        patch["make"] = die.make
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
    scenes: int = SCENES_A_SHARD,
    lamplit: bool = False,
) -> None:
    """The mistakes that `miner` makes on each tile become patches."""
    if (folder / f"patches-{number:03}.npy").exists():
        return
    rng = Rng(f"training {number}")
    grounds = Grounds(rng, max(4, scenes // 8), photographs)
    tiles, patches = np.zeros(scenes, TILE), []
    for tile, scene in zip(tiles, (_lamplit_scenes if lamplit else _scenes)(rng, grounds), strict=False):
        boxes = np.array([box_of(scene.camera, die) for die in scene.dice])
        hidden = [scene.hidden_share(die) for die in scene.dice]
        tile["pixels"] = scene.render()[0]
        tile["boxes"][: len(boxes)], tile["hidden"][: len(boxes)] = boxes, hidden
        patches += _patches(rng, scene, boxes, hidden, false_positives(miner, tile["pixels"], boxes))
    negative_tiles, negative_patches = negatives(rng, grounds, 0 if lamplit else scenes // 3, miner)
    tiles, patches = np.concatenate([tiles, negative_tiles]), patches + negative_patches
    folder.mkdir(parents=True, exist_ok=True)
    for name, examples in (("tiles", tiles), ("patches", np.array(patches))):
        unfinished = folder / f"unfinished-{number}.npy"
        np.save(unfinished, examples)
        unfinished.replace(folder / f"{name}-{number:03}.npy")


def load_shards(folder: Path, kind: str, count: int) -> Examples:
    return np.concatenate(
        [np.load(folder / f"{kind}-{number:03}.npy", mmap_mode="r") for number in range(count)]
    )
