"""The light and the lawn of a scene."""

import math

import numpy as np

from .records import WORLD, Record, blank
from .rng import Chance, Floats


def _from_above(chance: Chance, lowest: float) -> tuple[float, float, float]:
    height, bearing = math.radians(chance.uniform(lowest, 85)), chance.uniform(0, math.tau)
    return math.cos(height) * math.cos(bearing), math.cos(height) * math.sin(bearing), math.sin(height)


def _warmed(amount: float) -> Floats:
    return np.exp(np.array([-amount, 0, 0.7 * amount]))


def random_world(chance: Chance, grass: bool, ground_colour: Floats) -> tuple[Record, str]:
    """A world lit so that a level white face in the open has a brightness near 1, and its kind of light."""
    world = blank(WORLD)
    world.seed = chance.randrange(1 << 20)
    light = chance.choice(("hard", "hard", "soft", "soft", "dappled", "low"))
    world.sun = _from_above(chance, 28) if light != "low" else _from_above(chance, 12)
    direct = chance.uniform(0.1, 0.65) if light == "soft" else chance.uniform(0.5, 0.9)
    warmth = chance.uniform(0.1, 0.55) if light == "low" else chance.gauss(0.05, 0.1)
    world.sun_colour = _warmed(warmth) * direct / max(world.sun[2], 0.55)
    world.softness = chance.uniform(0.12, 0.45) if light == "soft" else chance.spread(0.008, 0.12)
    world.sky = _warmed(chance.gauss(-0.15 if grass else 0, 0.13)) * (1 - direct)
    world.fill, world.fill_colour = (
        _from_above(chance, 10),
        _warmed(chance.gauss(0, 0.2)) * 0.3 * chance.random() ** 2,
    )
    world.falloff = chance.uniform(0, 0.25 if grass else 0.7)
    if light == "dappled" or chance.one_in(3):
        world.shade_scale = chance.spread(0.12, 0.9) if light == "dappled" else chance.spread(0.03, 0.15)
        world.shade_level, world.shade_edge = chance.uniform(0.42, 0.62), chance.spread(0.008, 0.12)
        world.shade_depth = chance.uniform(0.6, 1)
    world.texels_per_unit, world.texture_turn = 1 / chance.spread(9, 70), chance.uniform(0, math.tau)
    world.ground_tint = np.exp([chance.gauss(0, 0.1) for _ in range(3)]) * chance.uniform(0.7, 1.1)
    if grass:
        world.grass_colour = chance.colour((0.17, 0.33), (0.45, 0.85), (0.35, 0.68))
        world.grass_height, world.grass_width = chance.uniform(0.4, 1.9), chance.spread(0.045, 0.13)
        world.grass_spacing, world.grass_lean = chance.uniform(0.14, 0.26), chance.uniform(0.4, 1.3)
        world.grass_dry = chance.random() ** 3 * 0.7
        world.ground_tint *= 0.7
        ground_colour = world.grass_colour
    else:
        world.ground_gloss = chance.uniform(0, 0.5) if chance.one_in(3) else 0
        world.mirror = chance.uniform(0.04, 0.3) if chance.one_in(9) else 0
    world.bounce = 0.75 * ground_colour + 0.25 * world.sky
    return world, light
