"""Turns labelled photographs into tiles and patches."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from models.training.render.rng import Rng
from pipsight.vision.classify.crops import crop_transform, cut, moved
from pipsight.vision.detect.detector import Detector
from pipsight.vision.imaging.boxes import Boxes, around, centres, shared_areas, sides
from pipsight.vision.load import Pixels, open_photo, photo_files

from .examples import (
    MOST_DICE,
    PATCH,
    PATCH_MARGIN,
    PATCH_SIDE,
    TILE,
    TILE_SIDE,
    Examples,
    holds_no_die,
    stray_box,
)
from .mining import false_positives

_LEGIBLE_PIXELS = 22
"""A smaller die is a smudge, and would teach that smudges are dice."""


@dataclass(frozen=True)
class BoxedPhoto:
    pixels: Pixels
    boxes: Boxes
    values: list[int]


def public_photos(folder: Path) -> Iterator[BoxedPhoto]:
    """The photos that a `labels.jsonl` lists, a line each."""
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        photo = open_photo(folder / label["file"])
        boxes = np.array([die["box"] for die in label["dice"]], float).reshape(-1, 4)
        yield BoxedPhoto(
            photo.pixels(max(photo.width, photo.height)), boxes, [die["value"] for die in label["dice"]]
        )


def empty_photos(folder: Path) -> Iterator[BoxedPhoto]:
    """The photos of a folder in which there is no die."""
    for path in photo_files(folder):
        yield BoxedPhoto(open_photo(path).pixels(640), np.zeros((0, 4)), [])


def _patch(photo: BoxedPhoto, box: Boxes, value: int) -> Examples:
    patch, transform = np.zeros((), PATCH), crop_transform(box, PATCH_SIDE, PATCH_MARGIN)
    patch["pixels"], patch["value"] = cut(photo.pixels, transform, PATCH_SIDE), value
    patch["box"] = moved(box.reshape(2, 2), transform).ravel()
    return patch


def _busy_boxes(rng: Rng, photo: BoxedPhoto, count: int) -> Iterator[Boxes]:
    """Boxes on whatever stands out, away from the dice."""
    grey = cv2.cvtColor(photo.pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
    for _ in range(count):
        side = rng.spread(0.03, 0.2) * max(grey.shape)
        small = cv2.resize(grey, None, fx=4 / side, fy=4 / side, interpolation=cv2.INTER_AREA)
        weights = (cv2.blur(small, (3, 3)) - cv2.blur(small, (7, 7))).ravel().astype(float) ** 2 + 1e-6
        y, x = divmod(int(rng.arrays().choice(weights.size, p=weights / weights.sum())), small.shape[1])
        box = around((np.array([x, y]) + 0.5) * side / 4, np.full(2, side))
        if not shared_areas(box, photo.boxes).any():
            yield box


def _tile(rng: Rng, photo: BoxedPhoto, subjects: Boxes) -> Examples | None:
    """Mostly around one of `subjects`."""
    height, width = photo.pixels.shape[:2]
    middle, span = (
        np.array([rng.uniform(0, width), rng.uniform(0, height)]),
        rng.spread(0.2, 0.8) * width,
    )
    if len(subjects):
        die = subjects[rng.randrange(len(subjects))]
        span = max(float(sides(die)) / rng.spread(11, 50), 0.9) * TILE_SIDE
        if not rng.one_in(3):
            middle = centres(die) + span * rng.arrays().uniform(-0.35, 0.35, 2)
    transform = crop_transform(around(middle, np.full(2, span)), TILE_SIDE, 1)
    boxes = moved(photo.boxes.reshape(-1, 2), transform).reshape(-1, 4)
    boxes = boxes[shared_areas(np.array([0, 0, TILE_SIDE, TILE_SIDE]), boxes) > 0]
    if len(boxes) > MOST_DICE or span > 2.5 * width:
        return None
    tile = np.zeros((), TILE)
    tile["pixels"], tile["boxes"][: len(boxes)] = cut(photo.pixels, transform, TILE_SIDE), boxes
    return tile


def examples_from(
    photos: Iterable[BoxedPhoto], miner: Detector | None, effort: int = 8
) -> tuple[Examples, Examples]:
    """Up to `effort` tiles and negative patches of each photo, and a patch of each die."""
    rng, tiles, patches = Rng("real photos"), [], []
    for photo in photos:
        mistakes = false_positives(miner, photo.pixels, photo.boxes)
        if not len(photo.boxes):
            # The detector makes other mistakes at half the size.
            halved = false_positives(miner, cv2.resize(photo.pixels, None, fx=0.5, fy=0.5), photo.boxes)
            mistakes = [*mistakes[:effort], *(2 * box for box in halved[:effort])]
        subjects = photo.boxes if len(photo.boxes) else np.array(mistakes)
        tiles += [tile for _ in range(effort) if (tile := _tile(rng, photo, subjects)) is not None]
        dice = zip(photo.boxes, photo.values, strict=True)
        patches += [_patch(photo, box, value) for box, value in dice if sides(box) >= _LEGIBLE_PIXELS]
        negatives = list(_busy_boxes(rng, photo, effort // 4))
        negatives += mistakes[: effort // 2] if len(photo.boxes) else mistakes
        negatives += [stray_box(rng, photo.boxes) for _ in range(min(len(photo.boxes), 2))]
        patches += [_patch(photo, box, 0) for box in negatives if holds_no_die(box, photo.boxes)]
    return np.array(tiles, TILE), np.array(patches, PATCH)
