"""The scenes that the networks learn from, each the size of a tile."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from models.training.render.camera import aimed_camera, tile_camera
from models.training.render.clutter import domino
from models.training.render.compose import LAYOUTS, compose, is_wooden
from models.training.render.dice import DiceSet, Kind
from models.training.render.grounds import Grounds, bold
from models.training.render.rng import Rng
from models.training.render.scene import Scene

from .examples import TILE_SIDE

_KINDS: tuple[Kind, ...] = ("any", "shop", "unpainted", "casino", "logo")
_ON_LAWNS, _ON_TABLES = (44, 48, 4, 0, 4), (74, 7, 7, 6, 6)
_UNDER_LAMPS = (14, 50, 22, 14, 0)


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


def lawn_scenes(rng: Rng, grounds: Grounds) -> Iterator[Scene]:
    """From over the dice, often in full sun. The low views would otherwise crowd out this commonest case."""
    while True:
        make = DiceSet(rng, wood=True, kind=rng.choices(_KINDS[:3], (42, 52, 6))[0])
        camera = tile_camera(rng, TILE_SIDE, rng.spread(14, 40), lawn=True)
        values = rng.choices(range(1, 7), (1.6, 1.4, 1, 1, 1, 1), k=5)
        scene = compose(rng, camera, grounds, values, lawn=True, things=rng.randrange(2), make=make)
        yield replace(scene, exposure=scene.exposure * rng.spread(0.9, 1.6))


def row_scenes(rng: Rng, grounds: Grounds) -> Iterator[Scene]:
    """Tight rows of cubes, and dominoes of the same make. Only a seam tells one from the other's bar."""
    while True:
        lawn, dominoes = rng.one_in(2), rng.one_in(2)
        make = DiceSet(rng, is_wooden(rng, lawn), "any" if dominoes and rng.one_in(2) else "shop")
        scene = compose(
            rng,
            tile_camera(rng, TILE_SIDE, rng.spread(14, 40), lawn),
            grounds,
            rng.choices(range(1, 7), k=1 if dominoes else 5),
            lawn=lawn,
            make=make,
            margin=0.3,
            layout=rng.choice(LAYOUTS) if dominoes else "row",
            others=[domino(rng, make) for _ in range(4 * dominoes)],
        )
        yield replace(scene, exposure=scene.exposure * rng.spread(1, 1.8))


def face_scenes(rng: Rng, grounds: Grounds) -> Iterator[Scene]:
    """Mostly from low, where the classifier has most of its doubts about a value."""
    lamplit = lamplit_scenes(rng, grounds)
    while True:
        if rng.one_in(12):
            yield next(lamplit)
        lawn = not rng.one_in(2.8)
        (kind,) = rng.choices(_KINDS, (25, 69, 4, 0, 2) if lawn else (35, 52, 6, 5, 2))
        make = DiceSet(rng, kind != "casino" and is_wooden(rng, lawn), kind)
        camera = tile_camera(rng, TILE_SIDE, 30, lawn, low=not rng.one_in(4))
        yield compose(rng, camera, grounds, rng.choices(range(1, 7), k=4), lawn=lawn, make=make)


def lamplit_scenes(rng: Rng, grounds: Grounds) -> Iterator[Scene]:
    """Common dice under a lamp or a flash.

    From straight above, a white die is as flat and bright as a playing card, and on paper it has no outline.
    From low, a flash lights its front as brightly as its top. Raking light makes a rim look like a top.
    """
    while True:
        (kind,) = rng.choices(_KINDS, _UNDER_LAMPS)
        make = DiceSet(rng, wood=False, kind=kind)
        values = rng.choices(range(1, 7), (1.8, 1.3, 1, 1, 1, 1), k=4)
        clear, die_pixels = make.die(1).translucency > 0, rng.spread(22, 44)
        above = not rng.one_in(4) if kind in ("unpainted", "casino") else rng.one_in(2.5)
        elevation = rng.uniform(76, 90) if above else rng.uniform(27, 52 if rng.one_in(1.7) else 76)
        roll = rng.uniform(0, 360) if elevation > 68 else rng.gauss(0, 7)
        focal = die_pixels * rng.spread(6, 30)
        camera = aimed_camera((TILE_SIDE, TILE_SIDE), die_pixels, focal, elevation, roll)
        scene = compose(rng, camera, grounds, values, lawn=False, make=make, margin=0.25)
        world = scene.world
        world.shade_depth = 0
        if above and rng.one_in(1.8 if kind == "unpainted" else 5):
            lamp = np.append(rng.direction()[:2], 0)
            lamp = lamp / np.linalg.norm(lamp) + (0, 0, rng.uniform(0.15, 0.6))
            world.sun = lamp / np.linalg.norm(lamp)
            world.sun_colour *= 1.4
        elif rng.one_in(2.5 if above else 1.7):
            flash = -camera.axes[2] + 0.15 * rng.direction()
            world.sun = flash / np.linalg.norm(flash)
        if rng.one_in(2 if kind == "casino" else 12):
            world.ground_tint *= rng.spread(1, 4)
            world.texels_per_unit = 1 / rng.spread(5, 25)
            yield replace(scene, texture=bold(rng), exposure=rng.spread(0.9, 3.5))
        elif rng.one_in(5):
            paper = np.full_like(scene.texture, rng.randint(200, 245))
            yield replace(scene, texture=paper, exposure=rng.spread(0.45, 1.1))
        else:
            world.ground_tint *= 1 if clear or rng.one_in(2) else rng.spread(0.06, 1)
            yield replace(scene, exposure=rng.spread(0.7, 1.8 if clear else 2.6))
