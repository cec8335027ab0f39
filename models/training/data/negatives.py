"""What is not a die: bare ground, clutter, prints, and parts of dice too large for the detector.

A photo is mostly such things, and the scenes around dice hold too few of them.
"""

from dataclasses import replace

import cv2
import numpy as np

from models.training.render.camera import tile_camera, upward, window
from models.training.render.compose import compose
from models.training.render.grounds import SIDE, Grounds, Pixels, patterned, printed
from models.training.render.rng import Rng
from models.training.render.scene import box_of
from pipsight.vision.classify.crops import OUTSIDE, crop_transform, cut
from pipsight.vision.detect.detector import Detector
from pipsight.vision.imaging.boxes import around, centres, sides

from .examples import PATCH, PATCH_MARGIN, PATCH_SIDE, TILE, TILE_SIDE, Examples
from .mining import false_positives


def _layered(rng: Rng, grounds: Grounds) -> Pixels:
    """Sheets, mats and cords. On a spotted cloth they fence off what looks like a face."""
    ground = patterned(rng) if rng.one_in(2.5) else grounds.pick(rng, grass=False).copy()
    for _ in range(rng.randint(1, 5)):
        mask, place = np.zeros((SIDE, SIDE), np.uint8), (rng.uniform(120, 390), rng.uniform(120, 390))
        shape = (place, (rng.spread(50, 400), rng.spread(50, 400)), rng.uniform(0, 90))
        if rng.one_in(2):
            cv2.ellipse(mask, shape, 1, rng.choice((-1, rng.randint(3, 14))))
        else:
            cv2.fillConvexPoly(mask, cv2.boxPoints(shape).astype(np.int32), 1)
        cv2.copyTo(grounds.pick(rng, grass=False), mask, ground)
    return ground


def _dice_from_afar(rng: Rng, grounds: Grounds) -> Pixels:
    """Dice on a sheet look like the pips of one huge die."""
    camera = tile_camera(rng, PATCH_SIDE, rng.uniform(5, 15), lawn=False)
    values = [rng.randint(1, 6) for _ in range(rng.randint(1, 7))]
    pixels = compose(rng, camera, grounds, values, lawn=False, margin=0.25, mixed=True).render()[0]
    surround = np.full_like(pixels, OUTSIDE) if rng.one_in(2) else _bare(rng, grounds, PATCH_SIDE, 200)
    sheet = np.s_[rng.randrange(17) : -rng.randint(1, 17), rng.randrange(17) : -rng.randint(1, 17)]
    surround[sheet] = pixels[sheet]
    return surround


def _bare(rng: Rng, grounds: Grounds, side: int, span: float) -> Pixels:
    middle = np.array([rng.uniform(span / 1.5, SIDE - span / 1.5) for _ in range(2)])
    transform = crop_transform(around(middle, np.full(2, span)), side, 1, rng.uniform(0, 360))
    ground = _layered(rng, grounds) if rng.one_in(2) else grounds.pick(rng, grass=False)
    return cut(ground, transform, side)


def _cluttered(rng: Rng, grounds: Grounds) -> Pixels:
    """Traced at twice the size, since a reduced photo of grass is smoother than grass traced small."""
    lawn = rng.one_in(2)
    camera = tile_camera(rng, 2 * TILE_SIDE, rng.spread(20, 300), lawn, low=rng.one_in(3))
    scene = compose(rng, camera, grounds, [], lawn=lawn, things=rng.randrange(3 if lawn else 9))
    return cv2.resize(scene.render()[0], (TILE_SIDE, TILE_SIDE), interpolation=cv2.INTER_AREA)


def _part_of_a_die(rng: Rng, grounds: Grounds) -> Pixels:
    lawn = rng.one_in(3)
    camera = tile_camera(rng, TILE_SIDE, 40, lawn)
    scene = compose(rng, camera, grounds, [rng.randint(1, 6)], lawn=lawn, margin=0.45)
    box = box_of(camera, scene.dice[0])
    span = float(sides(box)) * TILE_SIDE / rng.spread(100, 400)
    middle = centres(box) + sides(box) * rng.arrays().uniform(-0.3, 0.3, 2)
    return replace(scene, solids=scene.dice).render(window(camera, tuple(middle), span, TILE_SIDE))[0]


def _print(rng: Rng) -> tuple[Pixels, Pixels]:
    """A tile and a patch of a printed die, seen at a slant."""
    image, box = printed(rng, rng.uniform(50, 90))
    squeeze = 1 if rng.one_in(2) else rng.uniform(0.65, 1)
    image, box = cv2.resize(image, None, fx=1, fy=squeeze), box * (1, squeeze, 1, squeeze)
    turn = rng.gauss(0, 10) if rng.one_in(2) else rng.uniform(0, 360)
    tile = crop_transform(box, TILE_SIDE, rng.uniform(3, 6), turn)
    patch = crop_transform(box, PATCH_SIDE, PATCH_MARGIN * rng.uniform(1, 1.15), turn)
    return cut(image, tile, TILE_SIDE), cut(image, patch, PATCH_SIDE)


def negative_patch(rng: Rng, pixels: Pixels) -> Examples:
    patch, camera = np.zeros((), PATCH), tile_camera(rng, PATCH_SIDE, 40, lawn=False)
    patch["pixels"], patch["rendered"] = pixels, True
    patch["upward"] = upward(camera, PATCH_SIDE / 2, PATCH_SIDE / 2)
    return patch


def negatives(
    rng: Rng, grounds: Grounds, count: int, miner: Detector | None
) -> tuple[Examples, list[Examples]]:
    """So many tiles, and patches of whatever in them fools `miner`."""
    tiles, pictures = np.zeros(count, TILE), []
    for tile in tiles:
        kind = rng.random()
        if 0.4 < kind < 0.6:
            tile["pixels"], picture = _print(rng)
            pictures.append(picture)
        elif kind < 0.6:
            tile["pixels"] = _bare(rng, grounds, TILE_SIDE, rng.spread(50, 360))
        else:
            tile["pixels"] = (_cluttered if kind < 0.82 else _part_of_a_die)(rng, grounds)
        if kind < 0.12:
            pictures.append(_dice_from_afar(rng, grounds))
        elif kind < 0.4:
            pictures.append(_bare(rng, grounds, PATCH_SIDE, rng.spread(16, 200)))
        mistakes = [
            box for box in false_positives(miner, tile["pixels"], np.zeros((0, 4))) if sides(box) < 60
        ]
        for box in mistakes[:3]:
            pictures.append(cut(tile["pixels"], crop_transform(box, PATCH_SIDE, PATCH_MARGIN), PATCH_SIDE))
    return tiles, [negative_patch(rng, pixels) for pixels in pictures]
