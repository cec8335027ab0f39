"""Blades of grass, drawn over a cast picture with its depths. Each grows from a fixed cell of the lawn."""

import math
from typing import Any

from .light import exposure_to_light
from .raycast import gather_near, pixel_ray, project
from .records import Record
from .shapes import distance
from .vectors import Vec, along, flat_noise, into, kernel, length, minus, mix, scaled, times, vec

_STRAW = (0.13, 0.33, 0.42)
_SEGMENTS = 3


@kernel
def _rng(i: int, j: int, salt: int) -> float:
    h = (i * 374761393 + j * 668265263 + salt * 1274126177) & 0x7FFFFFFF
    h = ((h ^ (h >> 13)) * 1103515245) & 0x7FFFFFFF
    h = ((h ^ (h >> 15)) * 668265263) & 0x7FFFFFFF
    return (h >> 8) / 8388608.0


@kernel
def _stroke(image: Any, depth: Any, a: Vec, b: Vec, width: float, far: float, colour: Vec) -> None:
    dx, dy, reach = b[0] - a[0], b[1] - a[1], width / 2 + 0.5
    inverse = 1.0 / (dx * dx + dy * dy + 1e-6)
    for y in range(
        max(int(min(a[1], b[1]) - reach), 0), min(int(max(a[1], b[1]) + reach) + 1, depth.shape[0])
    ):
        last = min(int(max(a[0], b[0]) + reach) + 1, depth.shape[1])
        for x in range(max(int(min(a[0], b[0]) - reach), 0), last):
            px, py = x + 0.5 - a[0], y + 0.5 - a[1]
            t = min(max((px * dx + py * dy) * inverse, 0.0), 1.0)
            cover = min(reach - math.sqrt((px - t * dx) ** 2 + (py - t * dy) ** 2), width, 1.0)
            if cover > 0 and far < depth[y, x]:
                image[y, x, 0], image[y, x, 1], image[y, x, 2] = mix(vec(image[y, x]), colour, cover)
                if cover > 0.6:
                    depth[y, x] = far


@kernel
def _blade(
    solids: Any, near: Any, world: Record, camera: Record, image: Any, depth: Any, i: int, j: int, root: Vec
) -> None:
    seed = world.seed * 16
    patch = flat_noise(root[0] * 0.17, root[1] * 0.17, world.seed + 5)
    tall = world.grass_height * (0.35 + 0.65 * _rng(i, j, seed + 2)) * (0.7 + 0.5 * patch)
    turn, lean = 6.283 * _rng(i, j, seed + 3), world.grass_lean * tall * _rng(i, j, seed + 4)
    sideways = (math.cos(turn) * lean, math.sin(turn) * lean, 0.0)
    for index in near:
        solid = solids[index]
        if solid.half[2] > 0.3 and distance(solid, into(solid.axes, minus(root, vec(solid.centre)))) < 0.02:
            return
    middle = along((root[0], root[1], 0.7 * tall), sideways, 0.5)
    sunlit, open_sky = exposure_to_light(solids, near, -1, world, middle)
    dry = _rng(i, j, seed + 5) < world.grass_dry * (1.7 - 1.4 * patch)
    colour = mix(vec(world.grass_colour), _STRAW, 0.85 if dry else 0.25 * _rng(i, j, seed + 6) ** 2)
    light = along(scaled(vec(world.sky), open_sky), vec(world.sun_colour), sunlit * _rng(i, j, seed + 7))
    colour = scaled(times(colour, light), 0.7 + 0.8 * _rng(i, j, seed + 8))
    start = project(camera, root)
    for k in range(1, _SEGMENTS + 1):
        t = k / _SEGMENTS
        tip = along((root[0], root[1], tall * t * (1.3 - 0.3 * t)), sideways, t * t)
        end, far = project(camera, tip), length(minus(tip, vec(camera.position)))
        width = world.grass_width * (1.25 - 0.7 * t) * camera.focal / end[2]
        _stroke(image, depth, start, end, width, far + 0.1 * tall, scaled(colour, 0.3 + 0.85 * t))
        start = end


@kernel
def grow(solids: Any, world: Record, camera: Record, image: Any, depth: Any, scratch: Any) -> None:
    height, width = depth.shape
    origin = vec(camera.position)
    west, east, south, north = 1e9, -1e9, 1e9, -1e9
    # Towards the horizon, blades grow only to a few times the distance of what is looked at.
    flattest = min(0.25, 0.4 * origin[2] / length(origin))
    for x in (0, width):
        for y in (0, height):
            ray = pixel_ray(camera, x, y)
            for level in (0.0, min(world.grass_height, 0.5 * origin[2])):
                corner = along(origin, ray, (origin[2] - level) / max(-ray[2], flattest))
                west, east = min(west, corner[0]), max(east, corner[0])
                south, north = min(south, corner[1]), max(north, corner[1])
    margin = world.grass_height
    # Blades much closer than a pixel would only cost time.
    step = max(world.grass_spacing, 2.2 * math.sqrt((east - west) * (north - south) / (width * height)))
    for j in range(int((north + margin) / step), int((south - margin) / step), -1):
        for i in range(int((west - margin) / step), int((east + margin) / step)):
            root = ((i + _rng(i, j, world.seed)) * step, (j + _rng(j, i, world.seed + 1)) * step, 0.0)
            px, py, far = project(camera, root)
            slack = 1.2 * world.grass_height * camera.focal / far
            if far > 3 and -slack < px < width + slack and -slack < py < height + slack:
                near = scratch[: gather_near(solids, world, camera, px, py, scratch)]
                _blade(solids, near, world, camera, image, depth, i, j, root)
