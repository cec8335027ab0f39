"""Examples of what is not a die: bare ground, clutter, prints, and parts of dice too large for the finder.

A photo is mostly such things, and the scenes around dice hold too few of them.
"""

from dataclasses import replace

import cv2
import numpy as np

from models.training.render.camera import tile_camera, upward, window
from models.training.render.compose import compose
from models.training.render.grounds import SIDE, Grounds, Pixels, patterned, printed
from models.training.render.rng import Chance
from models.training.render.scene import box_of
from pipsight.vision.classify.crops import OUTSIDE, crop_transform, cut
from pipsight.vision.detect.detector import Finder
from pipsight.vision.imaging.boxes import around, centres, sides

from .examples import PATCH, PATCH_MARGIN, PATCH_SIDE, TILE, TILE_SIDE, Examples
from .mining import false_leads


def _layered(chance: Chance, grounds: Grounds) -> Pixels:
    """Sheets, mats and cords. On a spotted cloth they fence off what looks like a face."""
    ground = patterned(chance) if chance.one_in(2.5) else grounds.pick(chance, grass=False).copy()
    for _ in range(chance.randint(1, 5)):
        mask, place = np.zeros((SIDE, SIDE), np.uint8), (chance.uniform(120, 390), chance.uniform(120, 390))
        shape = (place, (chance.spread(50, 400), chance.spread(50, 400)), chance.uniform(0, 90))
        if chance.one_in(2):
            cv2.ellipse(mask, shape, 1, chance.choice((-1, chance.randint(3, 14))))
        else:
            cv2.fillConvexPoly(mask, cv2.boxPoints(shape).astype(np.int32), 1)
        cv2.copyTo(grounds.pick(chance, grass=False), mask, ground)
    return ground


def _dice_from_afar(chance: Chance, grounds: Grounds) -> Pixels:
    """Dice on a sheet look like the pips of one huge die."""
    camera = tile_camera(chance, PATCH_SIDE, chance.uniform(5, 15), lawn=False)
    values = [chance.randint(1, 6) for _ in range(chance.randint(1, 7))]
    pixels = compose(chance, camera, grounds, values, lawn=False, margin=0.25, mixed=True).render()[0]
    surround = np.full_like(pixels, OUTSIDE) if chance.one_in(2) else _bare(chance, grounds, PATCH_SIDE, 200)
    sheet = np.s_[
        chance.randrange(17) : -chance.randint(1, 17), chance.randrange(17) : -chance.randint(1, 17)
    ]
    surround[sheet] = pixels[sheet]
    return surround


def _bare(chance: Chance, grounds: Grounds, side: int, span: float) -> Pixels:
    middle = np.array([chance.uniform(span / 1.5, SIDE - span / 1.5) for _ in range(2)])
    transform = crop_transform(around(middle, np.full(2, span)), side, 1, chance.uniform(0, 360))
    ground = _layered(chance, grounds) if chance.one_in(2) else grounds.pick(chance, grass=False)
    return cut(ground, transform, side)


def _cluttered(chance: Chance, grounds: Grounds) -> Pixels:
    """Traced at twice the size, since a reduced photo of grass is smoother than grass traced small."""
    lawn = chance.one_in(2)
    camera = tile_camera(chance, 2 * TILE_SIDE, chance.spread(20, 300), lawn)
    scene = compose(chance, camera, grounds, [], lawn=lawn, things=chance.randrange(3 if lawn else 9))
    return cv2.resize(scene.render()[0], (TILE_SIDE, TILE_SIDE), interpolation=cv2.INTER_AREA)


def _part_of_a_die(chance: Chance, grounds: Grounds) -> Pixels:
    lawn = chance.one_in(3)
    camera = tile_camera(chance, TILE_SIDE, 40, lawn)
    scene = compose(chance, camera, grounds, [chance.randint(1, 6)], lawn=lawn, margin=0.45)
    box = box_of(camera, scene.dice[0])
    span = float(sides(box)) * TILE_SIDE / chance.spread(100, 400)
    middle = centres(box) + sides(box) * chance.arrays().uniform(-0.3, 0.3, 2)
    return replace(scene, solids=scene.dice).render(window(camera, tuple(middle), span, TILE_SIDE))[0]


def _print(chance: Chance) -> tuple[Pixels, Pixels]:
    """A tile and a patch of a printed die, seen at a slant."""
    image, box = printed(chance, chance.uniform(50, 90))
    squeeze = 1 if chance.one_in(2) else chance.uniform(0.65, 1)
    image, box = cv2.resize(image, None, fx=1, fy=squeeze), box * (1, squeeze, 1, squeeze)
    turn = chance.gauss(0, 10) if chance.one_in(2) else chance.uniform(0, 360)
    tile = crop_transform(box, TILE_SIDE, chance.uniform(3, 6), turn)
    patch = crop_transform(box, PATCH_SIDE, PATCH_MARGIN * chance.uniform(1, 1.15), turn)
    return cut(image, tile, TILE_SIDE), cut(image, patch, PATCH_SIDE)


def _patch(chance: Chance, pixels: Pixels) -> Examples:
    patch, camera = np.zeros((), PATCH), tile_camera(chance, PATCH_SIDE, 40, lawn=False)
    patch["pixels"], patch["rendered"] = pixels, True
    patch["upward"] = upward(camera, PATCH_SIDE / 2, PATCH_SIDE / 2)
    return patch


def decoys(
    chance: Chance, grounds: Grounds, count: int, scout: Finder | None
) -> tuple[Examples, list[Examples]]:
    """So many tiles, and patches of whatever in them fools `scout`."""
    tiles, pictures = np.zeros(count, TILE), []
    for tile in tiles:
        kind = chance.random()
        if 0.4 < kind < 0.6:
            tile["pixels"], picture = _print(chance)
            pictures.append(picture)
        elif kind < 0.6:
            tile["pixels"] = _bare(chance, grounds, TILE_SIDE, chance.spread(50, 360))
        else:
            tile["pixels"] = (_cluttered if kind < 0.82 else _part_of_a_die)(chance, grounds)
        if kind < 0.12:
            pictures.append(_dice_from_afar(chance, grounds))
        elif kind < 0.4:
            pictures.append(_bare(chance, grounds, PATCH_SIDE, chance.spread(16, 200)))
        mistakes = [box for box in false_leads(scout, tile["pixels"], np.zeros((0, 4))) if sides(box) < 60]
        for box in mistakes[:3]:
            pictures.append(cut(tile["pixels"], crop_transform(box, PATCH_SIDE, PATCH_MARGIN), PATCH_SIDE))
    return tiles, [_patch(chance, pixels) for pixels in pictures]
