"""Shades the ground and the solids, pixel by pixel."""

import math
from typing import Any

from .light import exposure_to_light
from .records import BOX, PIPS, Record
from .shapes import MISS, first_hit, local_normal, span
from .surfaces import body_colour, box_face, ink, marked, nearest_pip
from .vectors import Vec, along, dot, into, kernel, minus, mix, noise, out_of, ramp, scaled, times, unit, vec

BLOCK = 16
_EDGE_SAMPLES = ((0.12, 0.37), (0.63, 0.12), (0.88, 0.63), (0.37, 0.88))


@kernel
def pixel_ray(camera: Record, x: float, y: float) -> Vec:
    return unit(out_of(camera.axes, (x - camera.cx, y - camera.cy, camera.focal)))


@kernel
def project(camera: Record, p: Vec) -> Vec:
    """A point's pixel, and its depth."""
    q = into(camera.axes, minus(p, vec(camera.position)))
    depth = max(q[2], 0.05)
    return (camera.cx + camera.focal * q[0] / depth, camera.cy + camera.focal * q[1] / depth, depth)


@kernel
def _seen_through(solid: Record, p: Vec, normal: Vec, ray: Vec, colour: Vec) -> Vec:
    """A translucent body glows unevenly, and shows the pips of its far side."""
    bent = unit(along(ray, normal, -0.55 + 0.25 * solid.clarity))
    far = along(p, bent, min(span(solid, p, bent, 0.0)[1], 4.0))
    face, u, v = box_face(solid, far)
    glow = (0.35 + 1.3 * noise(along(scaled(far, 1.6), vec(solid.grain_origin), 1.0))) * (1.25 - 0.12 * face)
    inner = scaled(colour, glow * (1.0 + 0.8 * ramp(0.7, 1.0, max(abs(u), abs(v)))))
    # In clear plastic, light that bounces inside leaves dark pools and bright streaks.
    streak = noise(along(scaled(far, 2.7), vec(solid.grain_origin), -1.0))
    inner = scaled(
        inner, 1.0 + solid.clarity * (2.2 * ramp(0.62, 0.8, streak) - 0.7 * ramp(0.5, 0.3, streak))
    )
    if solid.marks == PIPS:
        _, _, away, radius = nearest_pip(solid, face, u, v)
        pale = 0.1 + 0.2 * solid.clarity
        ghost = times(ink(solid, face), along((pale, pale, pale), colour, 1.3))
        inner = mix(inner, ghost, 0.8 * ramp(radius + 0.1 - 0.06 * solid.clarity, radius - 0.06, away))
    return mix(colour, inner, solid.translucency)


@kernel
def _shade_solid(solids: Any, near: Any, index: int, world: Record, at: Vec, ray: Vec, pixel: float) -> Vec:
    solid = solids[index]
    p, local_ray = into(solid.axes, minus(at, vec(solid.centre))), into(solid.axes, ray)
    normal = local_normal(solid, p)
    blur = pixel / (solid.half[0] * math.sqrt(max(-dot(normal, local_ray), 0.1)))
    colour = body_colour(solid, p, blur)
    if solid.form == BOX:
        flatness = max(abs(normal[0]), abs(normal[1]), abs(normal[2]))
        colour = scaled(colour, 1.0 + solid.edge_tone * ramp(1.0, 0.9, flatness))
    if solid.translucency > 0:
        colour = _seen_through(solid, p, normal, local_ray, colour)
    colour, normal, pip = marked(solid, p, normal, local_ray, colour, pixel / solid.half[0])
    n, sun, fill = out_of(solid.axes, normal), vec(world.sun), vec(world.fill)
    sunlit, open_sky = exposure_to_light(solids, near, index, world, at)
    open_sky *= 0.6 + 0.4 * ramp(-0.3, 1.4, at[2] + n[2])
    wrap = 0.3 * solid.translucency + solid.glow + 0.5 * world.softness
    light = scaled(mix(vec(world.bounce), vec(world.sky), 0.5 + 0.5 * n[2]), open_sky)
    light = along(light, vec(world.sun_colour), sunlit * max(dot(n, sun) + wrap, 0.0) / (1.0 + wrap))
    light = along(light, vec(world.fill_colour), open_sky * max(dot(n, fill), 0.0))
    gloss = solid.gloss + (solid.pip_gloss - solid.gloss) * pip
    strength = gloss * (0.1 + solid.shine / 60.0)
    sun_glint = max(dot(n, unit(minus(sun, ray))), 0.0) ** solid.shine
    fill_glint = max(dot(n, unit(minus(fill, ray))), 0.0) ** solid.shine
    result = along(times(colour, light), vec(world.sun_colour), sunlit * strength * sun_glint)
    result = along(result, vec(world.fill_colour), strength * fill_glint)
    grazing = (1.0 - min(abs(dot(n, ray)), 1.0)) ** 4
    return along(result, mix(vec(world.bounce), vec(world.sky), 0.5 + 0.5 * n[2]), gloss * (0.04 + grazing))


@kernel
def _texel(texture: Any, x: float, y: float) -> Vec:
    last = texture.shape[0] - 1
    x, y = abs(x % (2 * last) - last) * 0.9999, abs(y % (2 * last) - last) * 0.9999
    i, j = int(x), int(y)
    upper = mix(vec(texture[j, i]), vec(texture[j, i + 1]), x - i)
    lower = mix(vec(texture[j + 1, i]), vec(texture[j + 1, i + 1]), x - i)
    stored = scaled(mix(upper, lower, y - j), 1 / 255)
    return times(stored, stored)


@kernel
def _sample(
    solids: Any, near: Any, world: Record, texture: Any, camera: Record, x: float, y: float
) -> tuple[Vec, int, float]:
    origin, ray = vec(camera.position), pixel_ray(camera, x, y)
    to_ground = -origin[2] / ray[2] if ray[2] < -0.02 else MISS / 2
    index, t = first_hit(solids, near, origin, ray)
    if t < to_ground:
        return (
            _shade_solid(solids, near, index, world, along(origin, ray, t), ray, t / camera.focal),
            index,
            t,
        )
    if ray[2] >= -0.02:
        return vec(world.sky), -1, to_ground
    at = along(origin, ray, to_ground)
    scale = world.texels_per_unit * texture.shape[0]
    c, s = math.cos(world.texture_turn) * scale, math.sin(world.texture_turn) * scale
    shift = texture.shape[0] * (world.seed % 97) / 48.0
    colour = _texel(texture, at[0] * c + at[1] * s + shift, at[1] * c - at[0] * s + 1.7 * shift)
    sunlit, open_sky = exposure_to_light(solids, near, -1, world, at)
    light = along(vec(world.sky), vec(world.fill_colour), world.fill[2])
    light = along(scaled(light, open_sky), vec(world.sun_colour), sunlit * world.sun[2])
    colour = times(times(colour, vec(world.ground_tint)), light)
    if world.ground_gloss > 0:
        glare = max(unit(minus(vec(world.sun), ray))[2], 0.0) ** 48
        colour = along(colour, vec(world.sun_colour), sunlit * world.ground_gloss * glare)
    if world.mirror > 0:
        up = (ray[0], ray[1], -ray[2])
        index, t = first_hit(solids, near, at, up)
        if index >= 0:
            image = _shade_solid(solids, near, index, world, along(at, up, t), up, 0.1 + 0.1 * t)
            colour = along(colour, image, world.mirror / (1.0 + 0.5 * t))
    return colour, -1, to_ground


@kernel
def gather_near(solids: Any, world: Record, camera: Record, x: float, y: float, near: Any) -> int:
    """List the solids that show in, or shade, the block around a pixel."""
    count = 0
    for index in range(len(solids)):
        solid = solids[index]
        centre = vec(solid.centre)
        foot = along(centre, vec(world.sun), -(centre[2] + solid.half[2]) / world.sun[2])
        throw = math.sqrt(dot(minus(centre, foot), minus(centre, foot)))
        px, py, depth = project(camera, mix(centre, foot, 0.5))
        extent = solid.reach + 0.9 + throw * (0.5 + world.softness)
        radius = 1.15 * extent * camera.focal / max(depth - 0.5 * extent, 0.05) + BLOCK * 0.71
        if (px - x) ** 2 + (py - y) ** 2 < radius * radius:
            near[count] = index
            count += 1
    return count


@kernel
def _store(image: Any, x: int, y: int, colour: Vec) -> None:
    image[y, x, 0], image[y, x, 1], image[y, x, 2] = colour


@kernel
def cast_rays(
    solids: Any, world: Record, texture: Any, camera: Record, image: Any, owner: Any, depth: Any, scratch: Any
) -> None:
    """Fill in each pixel's light, solid and distance; then sample the outlines again, finely."""
    height, width = owner.shape
    for smoothing in (False, True):
        for top in range(0, height, BLOCK):
            for left in range(0, width, BLOCK):
                near = scratch[
                    : gather_near(solids, world, camera, left + BLOCK / 2, top + BLOCK / 2, scratch)
                ]
                for y in range(top, min(top + BLOCK, height)):
                    for x in range(left, min(left + BLOCK, width)):
                        if not smoothing:
                            colour, owner[y, x], depth[y, x] = _sample(
                                solids, near, world, texture, camera, x + 0.5, y + 0.5
                            )
                            _store(image, x, y, colour)
                        elif (
                            owner[y, max(x - 1, 0)] != owner[y, min(x + 1, width - 1)]
                            or owner[max(y - 1, 0), x] != owner[min(y + 1, height - 1), x]
                        ):
                            colour = vec(image[y, x])
                            for dx, dy in _EDGE_SAMPLES:
                                extra = _sample(solids, near, world, texture, camera, x + dx, y + dy)[0]
                                colour = along(colour, extra, 1.0)
                            _store(image, x, y, scaled(colour, 0.2))
