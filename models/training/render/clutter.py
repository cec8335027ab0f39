"""Solid things that lie among dice and must not be read: numeral dice, keys, coins, feet, daisies."""

import math

import numpy as np

from .dice import TOP, contrasting, plastic, vary_grain, wooden
from .glyphs import NUMERALS, TEXTS
from .records import (
    BOX,
    CYLINDER,
    DISC,
    ELLIPSOID,
    GLYPHS,
    MARBLED,
    PIPS,
    POLYHEDRON,
    SOLID,
    TUB,
    Record,
    blank,
)
from .rng import Chance, turned
from .shapes import FACE_NORMALS

_INRADII = (0.55, 0.85, 0.95, 1.1, 1.15)
_CIRCUMRADII = (1.55, 1.42, 1.5, 1.38, 1.44)


def _solid(chance: Chance, form: int, half: tuple[float, float, float], white: float = 0.25) -> Record:
    solid = blank(SOLID)
    solid.form, solid.half, solid.ball, solid.reach = form, half, 99.0, math.hypot(*half)
    solid.rounding = min(half) * chance.uniform(0.05, 0.7)
    if chance.one_in(6):
        wooden(chance, solid)
    else:
        plastic(chance, solid, white)
    vary_grain(chance, solid)
    solid.axes = turned((0, 0, 1), chance.uniform(0, math.tau))
    solid.centre = (0, 0, half[2])
    solid.inks = contrasting(chance, solid.colour, 0.2)
    return solid


def _lettered(chance: Chance, solid: Record, kinds: int, size: float) -> Record:
    weight = chance.randrange(2) * len(TEXTS)
    solid.marks, solid.glyph_size = GLYPHS, size
    solid.faces = [weight + chance.randrange(kinds) for _ in range(6)]
    return solid


def _with_holes(chance: Chance, solid: Record, places: list[tuple[float, float]], radius: float) -> Record:
    solid.marks, solid.faces[TOP], solid.pip_depth = PIPS, len(places), chance.random()
    solid.pips[TOP, : len(places)] = [(x, y, radius) for x, y in places]
    return solid


def numeral_die(chance: Chance) -> Record:
    size = chance.uniform(0.9, 1.25)
    if chance.one_in(3.5):
        cube = _solid(chance, BOX, (size, size, size), 0.3)
        cube.rounding = size * chance.spread(0.04, 0.35)
        return _lettered(
            chance, cube, chance.choice((6, 6, NUMERALS, len(TEXTS))), chance.uniform(0.55, 0.95)
        )
    kind = chance.randrange(len(_INRADII))
    reach = _CIRCUMRADII[kind] * size
    solid = _solid(chance, POLYHEDRON, (reach, reach, reach), 0.08)
    solid.polyhedron, solid.rounding, solid.ball, solid.reach = kind, _INRADII[kind] * size, reach, reach
    down = FACE_NORMALS[kind, 0]
    hinge = np.cross(down, (0, 0, -1))
    solid.axes = (solid.axes @ turned(hinge / np.linalg.norm(hinge), math.acos(-down[2]))).T
    solid.centre[2] = solid.rounding
    return _lettered(chance, solid, NUMERALS, size * chance.uniform(0.33, 0.55))


def key_cap(chance: Chance) -> Record:
    side = chance.uniform(0.7, 1.3)
    cap = _solid(chance, BOX, (side, side * chance.uniform(0.9, 1.2), chance.uniform(0.1, 0.5)), 0.4)
    return _lettered(chance, cap, len(TEXTS), chance.uniform(0.3, 0.8))


def coin(chance: Chance) -> Record:
    radius = chance.uniform(0.6, 1.8)
    solid = _solid(chance, CYLINDER, (radius, radius, chance.spread(0.06, 0.9)))
    kind = chance.random()
    if kind < 0.45:
        solid.colour = chance.colour((0.05, 0.14), (0, 0.7), (0.4, 0.85))
        solid.inks, solid.translucency, solid.dirt = solid.colour * chance.uniform(0.2, 0.7), 0, 0.5
    if kind < 0.65:
        return _lettered(chance, solid, len(TEXTS), chance.uniform(0.4, 0.8))
    if kind < 0.8:
        solid.marks, solid.glyph_size = DISC, chance.uniform(0.45, 0.85)
    elif kind < 0.87:
        gap = chance.uniform(0.15, 0.35)
        holes = [(-gap, 0), (gap, 0), (0, -gap), (0, gap)][: chance.choice((2, 4))]
        return _with_holes(chance, solid, holes, chance.uniform(0.07, 0.14))
    return solid


def block(chance: Chance) -> Record:
    """Never a cube: a cube whose pips cannot be made out must raise a doubt, not be dismissed."""
    width = chance.spread(0.5, 2.5)
    solid = _solid(chance, BOX, (width, width * chance.spread(1.3, 4), width * chance.spread(0.1, 0.9)))
    if chance.one_in(3):
        solid.colour, solid.translucency = chance.colour(saturation=(0, 0.5), value=(0.08, 0.35)), 0
    if chance.one_in(4):
        places = [(chance.uniform(-0.7, 0.7), chance.uniform(-0.8, 0.8)) for _ in range(chance.randint(1, 3))]
        return _with_holes(chance, solid, places, chance.uniform(0.06, 0.2))
    return _lettered(chance, solid, len(TEXTS), chance.uniform(0.3, 1)) if chance.one_in(2) else solid


def pebble(chance: Chance) -> Record:
    size = chance.spread(0.4, 2)
    solid = _solid(chance, ELLIPSOID, (size, size * chance.uniform(1, 1.6), size * chance.uniform(0.5, 1)))
    solid.dirt = chance.uniform(0, 0.8)
    return solid


def stick(chance: Chance) -> Record:
    """A pen, a cable, a twig or a finger."""
    radius = chance.spread(0.12, 0.7)
    solid = _solid(chance, BOX, (radius, chance.uniform(2, 7), radius))
    solid.rounding = 0.95 * radius
    if radius > 0.4:
        solid.colour, solid.translucency = chance.colour((0.02, 0.08), (0.25, 0.55), (0.35, 0.95)), 0
    return solid


def bucket(chance: Chance) -> Record:
    radius = chance.uniform(1.2, 3.2)
    solid = _solid(chance, TUB, (radius, radius, radius * chance.uniform(0.5, 1.1)))
    solid.rounding = 0.05
    return _lettered(chance, solid, len(TEXTS), chance.uniform(0.3, 0.8))


def shoe(chance: Chance) -> Record:
    solid = _solid(chance, BOX, (chance.uniform(0.9, 1.3), chance.uniform(2.2, 3.2), 0.8))
    solid.rounding, solid.translucency = 0.75, 0
    eyelets = [(x, y) for x in (-0.3, 0.3) for y in (-0.3, -0.1, 0.1)]
    return _with_holes(chance, solid, eyelets, chance.uniform(0.02, 0.05))


def flower(chance: Chance, height: float) -> Record:
    """A daisy, a dandelion or a fallen leaf, lying on top of the grass."""
    radius, kind = chance.spread(0.2, 0.8), chance.choice((0, 0, 1, 2, 2))
    half = (radius * 1.6, radius * chance.uniform(1.8, 3), 0.08) if kind == 2 else (radius, radius, 0.08)
    solid = _solid(chance, ELLIPSOID, half)
    solid.finish, solid.translucency, solid.gloss = MARBLED, 0, 0.05
    solid.colour = (
        chance.colour(saturation=(0, 0.08), value=(0.85, 1)),
        chance.colour((0.12, 0.17), (0.7, 1), (0.85, 1)),
        chance.colour((0.04, 0.2), (0.35, 0.85), (0.4, 0.9)),
    )[kind]
    solid.second_colour, solid.grain_scale = solid.colour * 0.4, 4
    solid.grain_strength = chance.random() ** 2
    if kind == 0 and not chance.one_in(3):
        solid.marks, solid.glyph_size, solid.inks = DISC, chance.uniform(0, 0.45), (0.02, 0.55, 0.85)
    solid.axes = solid.axes @ turned((1, 0, 0), chance.gauss(0, 0.4))
    solid.centre[2] = 0.1 + height * chance.uniform(0.4, 1)
    return solid


ON_TABLES = (numeral_die, numeral_die, key_cap, coin, coin, block, block, pebble, stick, bucket)
ON_LAWNS = (shoe, shoe, bucket, pebble, stick, block)
