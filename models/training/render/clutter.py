"""Solid things that lie among dice and must not be read: numeral dice, dominoes, coins, feet, daisies."""

import math

import numpy as np

from .dice import TOP, DiceSet, contrasting, plastic, vary_grain, wooden
from .glyphs import NUMERALS, TEXTS
from .records import (
    BOX,
    CYLINDER,
    DISC,
    DOMINO,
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
from .rng import Rng, turned
from .shapes import FACE_NORMALS

_INRADII = (0.55, 0.85, 0.95, 1.1, 1.15)
_CIRCUMRADII = (1.55, 1.42, 1.5, 1.38, 1.44)


def _solid(rng: Rng, form: int, half: tuple[float, float, float], white: float = 0.25) -> Record:
    solid = blank(SOLID)
    solid.form, solid.half, solid.ball, solid.reach = form, half, 99.0, math.hypot(*half)
    solid.rounding = min(half) * rng.uniform(0.05, 0.7)
    if rng.one_in(6):
        wooden(rng, solid)
    else:
        plastic(rng, solid, white)
    vary_grain(rng, solid)
    solid.axes = turned((0, 0, 1), rng.uniform(0, math.tau))
    solid.centre = (0, 0, half[2])
    solid.inks = contrasting(rng, solid.colour, 0.2)
    return solid


def _lettered(rng: Rng, solid: Record, kinds: int, size: float) -> Record:
    weight = rng.randrange(2) * len(TEXTS)
    solid.marks, solid.glyph_size = GLYPHS, size
    solid.faces = [weight + rng.randrange(kinds) for _ in range(6)]
    return solid


def _with_holes(rng: Rng, solid: Record, places: list[tuple[float, float]], radius: float) -> Record:
    solid.marks, solid.faces[TOP], solid.pip_depth = PIPS, len(places), rng.random()
    solid.pips[TOP, : len(places)] = [(x, y, radius) for x, y in places]
    return solid


def numeral_die(rng: Rng) -> Record:
    size = rng.uniform(0.9, 1.25)
    if rng.one_in(3.5):
        cube = _solid(rng, BOX, (size, size, size), 0.3)
        cube.rounding = size * rng.spread(0.04, 0.35)
        return _lettered(rng, cube, rng.choice((6, 6, NUMERALS, len(TEXTS))), rng.uniform(0.55, 0.95))
    kind = rng.randrange(len(_INRADII))
    reach = _CIRCUMRADII[kind] * size
    solid = _solid(rng, POLYHEDRON, (reach, reach, reach), 0.08)
    solid.polyhedron, solid.rounding, solid.ball, solid.reach = kind, _INRADII[kind] * size, reach, reach
    down = FACE_NORMALS[kind, 0]
    hinge = np.cross(down, (0, 0, -1))
    solid.axes = (solid.axes @ turned(hinge / np.linalg.norm(hinge), math.acos(-down[2]))).T
    solid.centre[2] = solid.rounding
    return _lettered(rng, solid, NUMERALS, size * rng.uniform(0.33, 0.55))


def domino(rng: Rng, make: DiceSet | None = None) -> Record:
    """Of the same stuff and with the same pips as dice, so that only its shape and its bar tell."""
    make = make or DiceSet(rng, wood=rng.one_in(3), kind="shop" if rng.one_in(2) else "any")
    halves = [make.die(rng.randint(1, 6)) for _ in range(2)]
    solid, size = halves[0].copy(), rng.uniform(0.9, 1.25)
    for side, half in enumerate(halves):
        solid.faces[side], solid.inks[side] = half.value * (not rng.one_in(7)), half.inks[TOP]
        solid.pips[side] = half.pips[TOP]
    solid.inks[2] = solid.inks[0] if rng.one_in(2) else contrasting(rng, solid.colour, 0)
    solid.marks, solid.value, solid.make, solid.translucency, solid.ball = DOMINO, 0, 0, 0, 99
    solid.half = np.array([1, 2, rng.uniform(0.15, 0.45)]) * size
    solid.rounding, solid.reach = solid.half[2] * rng.uniform(0.2, 0.95), 2.3 * size
    solid.bar_length, solid.bar_width = rng.uniform(0.6, 0.92), rng.uniform(0.035, 0.1)
    solid.centre[2] = solid.half[2]
    return solid


def key_cap(rng: Rng) -> Record:
    side = rng.uniform(0.7, 1.3)
    cap = _solid(rng, BOX, (side, side * rng.uniform(0.9, 1.2), rng.uniform(0.1, 0.5)), 0.4)
    return _lettered(rng, cap, len(TEXTS), rng.uniform(0.3, 0.8))


def coin(rng: Rng) -> Record:
    radius = rng.uniform(0.6, 1.8)
    solid = _solid(rng, CYLINDER, (radius, radius, rng.spread(0.06, 0.9)))
    kind = rng.random()
    if kind < 0.45:
        solid.colour = rng.colour((0.05, 0.14), (0, 0.7), (0.4, 0.85))
        solid.inks, solid.translucency, solid.dirt = solid.colour * rng.uniform(0.2, 0.7), 0, 0.5
    if kind < 0.65:
        return _lettered(rng, solid, len(TEXTS), rng.uniform(0.4, 0.8))
    if kind < 0.8:
        solid.marks, solid.glyph_size = DISC, rng.uniform(0.45, 0.85)
    elif kind < 0.87:
        gap = rng.uniform(0.15, 0.35)
        holes = [(-gap, 0), (gap, 0), (0, -gap), (0, gap)][: rng.choice((2, 4))]
        return _with_holes(rng, solid, holes, rng.uniform(0.07, 0.14))
    return solid


def block(rng: Rng) -> Record:
    """Never a cube: a cube whose pips cannot be made out must raise a doubt, not be dismissed."""
    width = rng.spread(0.5, 2.5)
    solid = _solid(rng, BOX, (width, width * rng.spread(1.3, 4), width * rng.spread(0.1, 0.9)))
    if rng.one_in(3):
        solid.colour, solid.translucency = rng.colour(saturation=(0, 0.5), value=(0.08, 0.35)), 0
    if rng.one_in(4):
        places = [(rng.uniform(-0.7, 0.7), rng.uniform(-0.8, 0.8)) for _ in range(rng.randint(1, 3))]
        return _with_holes(rng, solid, places, rng.uniform(0.06, 0.2))
    return _lettered(rng, solid, len(TEXTS), rng.uniform(0.3, 1)) if rng.one_in(2) else solid


def pebble(rng: Rng) -> Record:
    size = rng.spread(0.4, 2)
    solid = _solid(rng, ELLIPSOID, (size, size * rng.uniform(1, 1.6), size * rng.uniform(0.5, 1)))
    solid.dirt = rng.uniform(0, 0.8)
    return solid


def stick(rng: Rng) -> Record:
    """A pen, a cable, a twig or a finger."""
    radius = rng.spread(0.12, 0.7)
    solid = _solid(rng, BOX, (radius, rng.uniform(2, 7), radius))
    solid.rounding = 0.95 * radius
    if radius > 0.4:
        solid.colour, solid.translucency = rng.colour((0.02, 0.08), (0.25, 0.55), (0.35, 0.95)), 0
    return solid


def bucket(rng: Rng) -> Record:
    radius = rng.uniform(1.2, 3.2)
    solid = _solid(rng, TUB, (radius, radius, radius * rng.uniform(0.5, 1.1)))
    solid.rounding = 0.05
    return _lettered(rng, solid, len(TEXTS), rng.uniform(0.3, 0.8))


def shoe(rng: Rng) -> Record:
    solid = _solid(rng, BOX, (rng.uniform(0.9, 1.3), rng.uniform(2.2, 3.2), 0.8))
    solid.rounding, solid.translucency = 0.75, 0
    eyelets = [(x, y) for x in (-0.3, 0.3) for y in (-0.3, -0.1, 0.1)]
    return _with_holes(rng, solid, eyelets, rng.uniform(0.02, 0.05))


def flower(rng: Rng, height: float) -> Record:
    """A daisy, a dandelion or a fallen leaf, lying on top of the grass."""
    radius, kind = rng.spread(0.2, 0.8), rng.choice((0, 0, 1, 2, 2))
    half = (radius * 1.6, radius * rng.uniform(1.8, 3), 0.08) if kind == 2 else (radius, radius, 0.08)
    solid = _solid(rng, ELLIPSOID, half)
    solid.finish, solid.translucency, solid.gloss = MARBLED, 0, 0.05
    solid.colour = (
        rng.colour(saturation=(0, 0.08), value=(0.85, 1)),
        rng.colour((0.12, 0.17), (0.7, 1), (0.85, 1)),
        rng.colour((0.04, 0.2), (0.35, 0.85), (0.4, 0.9)),
    )[kind]
    solid.second_colour, solid.grain_scale = solid.colour * 0.4, 4
    solid.grain_strength = rng.random() ** 2
    if kind == 0 and not rng.one_in(3):
        solid.marks, solid.glyph_size, solid.inks = DISC, rng.uniform(0, 0.45), (0.02, 0.55, 0.85)
    solid.axes = solid.axes @ turned((1, 0, 0), rng.gauss(0, 0.4))
    solid.centre[2] = 0.1 + height * rng.uniform(0.4, 1)
    return solid


ON_TABLES = (numeral_die, numeral_die, key_cap, coin, coin, block, block, pebble, stick, bucket, domino)
ON_LAWNS = (shoe, shoe, bucket, pebble, stick, block, domino)
