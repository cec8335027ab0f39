"""The scenes that the networks learn from, each the size of a tile."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from models.training.render.camera import aimed_camera, tile_camera
from models.training.render.clutter import domino
from models.training.render.compose import LAYOUTS, compose, is_wooden
from models.training.render.dice import DiceSet, Kind
from models.training.render.grounds import Grounds
from models.training.render.rng import Rng
from models.training.render.scene import Scene

from .examples import TILE_SIDE

_KINDS: tuple[Kind, ...] = ("any", "shop", "unpainted", "casino", "logo")
_ON_LAWNS, _ON_TABLES = (44, 48, 4, 0, 4), (74, 7, 7, 6, 6)


def varied_scenes(rng: Rng, grounds: Grounds) -> Iterator[Scene]:
    """Each set of dice is thrown in two places, so that the embedding can learn what stays the same."""
    while True:
        lawn = rng.one_in(2.3)
        (kind,) = rng.choices(_KINDS, _ON_LAWNS if lawn else _ON_TABLES)
        make = DiceSet(rng, kind != "casino" and is_wooden(rng, lawn), kind)
        mixed = kind == "any" and rng.one_in(1.7)
        for _ in range(2):
            yield _scene(rng, grounds, lawn, None if mixed else make, kind)


def _scene(rng: Rng, grounds: Grounds, lawn: bool, make: DiceSet | None, kind: Kind) -> Scene:
    die_pixels = rng.spread(70, 170) if rng.one_in(25) else rng.spread(9, 54)
    room, low = max(1, min(8, int(200 / die_pixels))), rng.one_in(1.35 if lawn else 3.8)
    # A 1 has the least to tell it from a coin or a button, so it is shown most.
    shares = (1.1, 1, 1, 1, 1, 1) if low else (2.1, 1.6, 1.1, 1, 1, 1.1)
    values = rng.choices(
        range(1, 7), (3, 1, 1, 1, 1, 3) if kind == "logo" else shares, k=rng.randint(max(1, room // 2), room)
    )
    layout = "stack" if low and rng.one_in(16) else rng.choice(LAYOUTS if low else (*LAYOUTS, "row"))
    tiles = DiceSet(rng, is_wooden(rng, lawn), "any" if lawn or rng.one_in(2) else "shop")
    return compose(
        rng,
        tile_camera(rng, TILE_SIDE, die_pixels, lawn, low),
        grounds,
        values,
        lawn=lawn,
        things=rng.randrange(3) if lawn else rng.randint(0, room),
        cocked=0.02,
        mixed=not make,
        make=make,
        layout=layout,
        others=[domino(rng, tiles) for _ in range(rng.randint(1, 3) * rng.one_in(16 if low else 7))],
    )


def lamplit_scenes(rng: Rng, grounds: Grounds) -> Iterator[Scene]:
    """Common dice under a lamp or a flash.

    From straight above, a white die is as flat and bright as a playing card. On paper it has no outline.
    """
    while True:
        make = DiceSet(rng, wood=False, kind="shop")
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
