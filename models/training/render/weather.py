"""The light and the lawn of a scene."""

import math

import numpy as np

from .records import WORLD, Record, blank
from .rng import Floats, Rng


def _from_above(rng: Rng, lowest: float) -> tuple[float, float, float]:
    height, bearing = math.radians(rng.uniform(lowest, 85)), rng.uniform(0, math.tau)
    return math.cos(height) * math.cos(bearing), math.cos(height) * math.sin(bearing), math.sin(height)


def _warmed(amount: float) -> Floats:
    return np.exp(np.array([-amount, 0, 0.7 * amount]))


def random_world(rng: Rng, grass: bool, ground_colour: Floats) -> tuple[Record, str]:
    """A world lit so that a level white face in the open has a brightness near 1, and its kind of light."""
    world = blank(WORLD)
    world.seed = rng.randrange(1 << 20)
    light = rng.choice(("hard", "hard", "soft", "soft", "dappled", "low"))
    world.sun = _from_above(rng, 28) if light != "low" else _from_above(rng, 12)
    direct = rng.uniform(0.1, 0.65) if light == "soft" else rng.uniform(0.5, 0.9)
    warmth = rng.uniform(0.1, 0.55) if light == "low" else rng.gauss(0.05, 0.1)
    world.sun_colour = _warmed(warmth) * direct / max(world.sun[2], 0.55)
    world.softness = rng.uniform(0.12, 0.45) if light == "soft" else rng.spread(0.008, 0.12)
    world.sky = _warmed(rng.gauss(-0.15 if grass else 0, 0.13)) * (1 - direct)
    world.fill, world.fill_colour = (
        _from_above(rng, 10),
        _warmed(rng.gauss(0, 0.2)) * 0.3 * rng.random() ** 2,
    )
    world.falloff = rng.uniform(0, 0.25 if grass else 0.7)
    if light == "dappled" or rng.one_in(3):
        world.shade_scale = rng.spread(0.12, 0.9) if light == "dappled" else rng.spread(0.03, 0.15)
        world.shade_level, world.shade_edge = rng.uniform(0.42, 0.62), rng.spread(0.008, 0.12)
        world.shade_depth = rng.uniform(0.6, 1)
    world.texels_per_unit, world.texture_turn = 1 / rng.spread(9, 70), rng.uniform(0, math.tau)
    world.ground_tint = np.exp([rng.gauss(0, 0.1) for _ in range(3)]) * rng.uniform(0.7, 1.1)
    if grass:
        world.grass_colour = rng.colour((0.17, 0.33), (0.45, 0.85), (0.35, 0.68))
        world.grass_height, world.grass_width = rng.uniform(0.4, 1.9), rng.spread(0.045, 0.13)
        world.grass_spacing, world.grass_lean = rng.uniform(0.14, 0.26), rng.uniform(0.4, 1.3)
        world.grass_dry = rng.random() ** 3 * 0.7
        world.ground_tint *= 0.7
        ground_colour = world.grass_colour
    else:
        world.ground_gloss = rng.uniform(0, 0.5) if rng.one_in(3) else 0
        world.mirror = rng.uniform(0.04, 0.3) if rng.one_in(9) else 0
    world.bounce = 0.75 * ground_colour + 0.25 * world.sky
    return world, light
