"""Flat things with spots, which a loose frame or a neighbour's edge makes into a face."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from models.training.render.camera import aimed_camera, window
from models.training.render.clutter import domino
from models.training.render.compose import compose
from models.training.render.dice import DiceSet
from models.training.render.grounds import SIDE, Grounds, Pixels, plain
from models.training.render.rng import Rng, turned
from models.training.render.scene import halves_of
from pipsight.vision.classify.crops import OUTSIDE
from pipsight.vision.imaging.boxes import centres, sides

from .examples import PATCH_MARGIN, PATCH_SIDE, TILE_SIDE


def _piece(rng: Rng, texture: Pixels) -> Pixels:
    top, left = (rng.randrange(SIDE - PATCH_SIDE) for _ in range(2))
    return texture[top : top + PATCH_SIDE, left : left + PATCH_SIDE].copy()


def _spotted_cloth(rng: Rng, grounds: Grounds, cloth: Pixels) -> Pixels:
    """Between the edges of sheets, cords and the picture."""
    pixels, pitch = _piece(rng, cloth), rng.spread(9, 27)
    ink = (
        rng.colour(saturation=(0, 0.4), value=(0.05, 0.3) if pixels.mean() > 130 else (0.65, 1)) ** 0.5 * 255
    )
    axes = turned((0, 0, 1), rng.uniform(0, math.tau))[:2, :2] * (pitch, pitch * rng.uniform(0.65, 1))
    lattice = np.indices((21, 21)).reshape(2, -1).T - 10.0
    lattice[:, 0] += lattice[:, 1] % 2 * rng.choice((0, 0.5))
    radius = round(16 * pitch * rng.spread(0.09, 0.3))
    for place in (lattice + rng.random()) @ axes + PATCH_SIDE / 2:
        cv2.circle(pixels, (16 * place).astype(int).tolist(), radius, ink.tolist(), -1, cv2.LINE_AA, 4)
    away = np.indices((PATCH_SIDE, PATCH_SIDE)).T - PATCH_SIDE / 2
    for _ in range(rng.randrange(4)):
        heading = rng.uniform(0, math.tau)
        depth = away @ (math.cos(heading), math.sin(heading)) - rng.uniform(8, 32)
        depth += rng.gauss(0, 0.006) * (away**2).sum(axis=2)
        covered = (depth > 0) & (depth < rng.choice((99, 99, 7)))
        sheet = _piece(rng, grounds.pick(rng, grass=False))
        pixels[covered] = OUTSIDE if rng.one_in(6) else sheet[covered]
    return cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.5, 1.2))


def _packed_dominoes(rng: Rng, grounds: Grounds) -> Iterator[Pixels]:
    """As they lie in their box, or in a line of play."""
    make = DiceSet(rng, wood=rng.one_in(3), kind="any" if rng.one_in(3) else "shop")
    first, heading = domino(rng, make), turned((0, 0, 1), rng.uniform(0, math.tau))
    pitch, tiles = 2 * first.half + rng.spread(0.01, 0.25), []
    for across, along in [(0, 0), *rng.sample([(x, y) for x in (-1, 1, 0) for y in (-1, 1, 0)][:-1], 6)]:
        tile = domino(rng, make)
        tile.half, tile.rounding, tile.reach, tile.axes = first.half, first.rounding, first.reach, heading.T
        tile.centre = heading @ (across * pitch[0], along * pitch[1], first.half[2])
        tiles.append(tile)
    camera = aimed_camera((TILE_SIDE, TILE_SIDE), 30, rng.spread(200, 900), rng.uniform(45, 90))
    scene = compose(rng, camera, grounds, [], lawn=rng.one_in(4))
    scene = replace(scene, solids=tiles, exposure=scene.exposure * rng.spread(1, 2.2))
    for tile in tiles[:3]:
        box = rng.choice(halves_of(camera, tile))
        middle = centres(box) + sides(box) * rng.arrays().normal(0, 0.15, 2)
        span = float(sides(box)) * PATCH_MARGIN * rng.spread(0.8, 1.4)
        yield scene.render(window(camera, tuple(middle), span, PATCH_SIDE))[0]


def lookalikes(rng: Rng, grounds: Grounds) -> Iterator[Pixels]:
    while True:
        cloth = plain(rng)
        yield from (_spotted_cloth(rng, grounds, cloth) for _ in range(3))
        yield from _packed_dominoes(rng, grounds)
