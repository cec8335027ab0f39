"""The colour of a solid at a point: grain, knots, marbling, pips and lettering."""

import math

from .glyphs import ATLAS, SIDE
from .records import DISC, DOMINO, GLYPHS, MARBLED, PIPS, POLYHEDRON, SPECKLED, WOOD, Record
from .shapes import nearest_facet
from .vectors import Vec, along, cross, dot, kernel, length, minus, mix, noise, ramp, scaled, times, unit, vec


@kernel
def _wood(solid: Record, p: Vec, blur: float) -> Vec:
    axis = vec(solid.grain_axis)
    q = minus(p, vec(solid.grain_origin))
    across = along(q, axis, -dot(q, axis))
    radius = length(across) + 0.25 * noise(along(scaled(across, 1.1), axis, 0.35 * dot(q, axis)))
    knot = 0.0
    for k in range(3):
        size = solid.knots[k, 3]
        if size > 0:
            offset = minus(p, (solid.knots[k, 0], solid.knots[k, 1], solid.knots[k, 2]))
            away = length(along(offset, axis, -0.35 * dot(offset, axis))) / size
            radius += size * 1.5 / (1.0 + 0.3 * away * away)
            knot = max(knot, ramp(1.5, 0.5, away) * (0.7 + 0.2 * math.sin(away * 11.0)))
    phase = (radius * solid.grain_scale) % 1.0
    ring = ramp(0.3, 0.85, phase) * ramp(1.0, 0.86, phase)
    ring += (0.35 - ring) * ramp(0.25, 0.8, blur * solid.grain_scale)
    fibre = noise(along(scaled(across, min(14.0, 0.7 / blur)), axis, dot(q, axis)))
    colour = mix(vec(solid.colour), vec(solid.second_colour), min(1.0, ring * solid.grain_strength))
    return mix(scaled(colour, 0.86 + 0.28 * fibre), times(vec(solid.second_colour), (0.25, 0.3, 0.42)), knot)


@kernel
def body_colour(solid: Record, p: Vec, blur: float) -> Vec:
    colour, q = vec(solid.colour), minus(p, vec(solid.grain_origin))
    if solid.finish == WOOD:
        colour = _wood(solid, p, blur)
    elif solid.finish == MARBLED:
        swirl = noise(along(scaled(q, solid.grain_scale), vec(solid.grain_axis), 3.0 * noise(q)))
        colour = mix(colour, vec(solid.second_colour), ramp(0.35, 0.75, swirl) * solid.grain_strength)
    elif solid.finish == SPECKLED:
        speck = ramp(0.55, 0.8, noise(scaled(q, 9.0 + 3.0 * solid.grain_scale)))
        colour = mix(colour, vec(solid.second_colour), speck * solid.grain_strength * ramp(0.3, 0.05, blur))
    if solid.dirt > 0:
        colour = scaled(colour, 1.0 - solid.dirt * ramp(0.45, 0.95, noise(scaled(q, 1.9))))
    return colour


@kernel
def box_face(solid: Record, p: Vec) -> tuple[int, float, float]:
    """The face that a point is on, and its place there from -1 to 1."""
    x, y, z = p[0] / solid.half[0], p[1] / solid.half[1], p[2] / solid.half[2]
    if abs(z) >= abs(x) and abs(z) >= abs(y):
        return (4 if z > 0 else 5), x, y
    if abs(x) >= abs(y):
        return (0 if x > 0 else 1), y, z
    return (2 if y > 0 else 3), z, x


@kernel
def nearest_pip(solid: Record, face: int, u: float, v: float) -> tuple[float, float, float, float]:
    """The offset from the nearest pip's centre, the distance from it and the pip's radius."""
    best, du, dv, radius = 1e9, 0.0, 0.0, 0.1
    for k in range(solid.faces[face]):
        a, b = u - solid.pips[face, k, 0], v - solid.pips[face, k, 1]
        if a * a + b * b < best:
            best, du, dv, radius = a * a + b * b, a, b, solid.pips[face, k, 2]
    away = math.sqrt(best)
    return du, dv, away + solid.pip_square * (max(abs(du), abs(dv)) * 1.1 - away), radius


@kernel
def _glyph(index: int, u: float, v: float) -> float:
    x, y = (u + 1.0) * SIDE / 2 - 0.5, (v + 1.0) * SIDE / 2 - 0.5
    if not (0 <= x < SIDE - 1 and 0 <= y < SIDE - 1):
        return 0.0
    i, j = int(x), int(y)
    upper = ATLAS[index, j, i] * (i + 1 - x) + ATLAS[index, j, i + 1] * (x - i)
    lower = ATLAS[index, j + 1, i] * (i + 1 - x) + ATLAS[index, j + 1, i + 1] * (x - i)
    return float(upper * (j + 1 - y) + lower * (y - j)) / 255.0


@kernel
def ink(solid: Record, face: int) -> Vec:
    return (solid.inks[face, 0], solid.inks[face, 1], solid.inks[face, 2])


@kernel
def marked(solid: Record, p: Vec, normal: Vec, ray: Vec, colour: Vec, pixel: float) -> tuple[Vec, Vec, float]:
    """The colour and the normal with the solid's marks put on, and how much of the point is pip."""
    if solid.form == POLYHEDRON:
        facet, n = nearest_facet(solid.polyhedron, p)
        right = scaled(unit(cross(n, (0.3, 0.5, 0.8))), 1.0 / solid.glyph_size)
        cover = _glyph(solid.faces[facet % 6], dot(p, right), -dot(p, cross(n, right)))
        return mix(colour, ink(solid, 0), cover), normal, 0.0
    face, u, v = box_face(solid, p)
    if solid.marks == GLYPHS:
        cover = _glyph(solid.faces[face], u / solid.glyph_size, -v / solid.glyph_size)
        return mix(colour, ink(solid, 0), cover), normal, 0.0
    if solid.marks == DISC:
        cover = ramp(solid.glyph_size + 0.08, solid.glyph_size - 0.08, math.sqrt(u * u + v * v))
        return mix(colour, ink(solid, 0), cover if face == 4 else 0.0), normal, 0.0
    pattern = face
    if solid.marks == DOMINO and face == 4:
        bar = ramp(solid.bar_width + 0.3 * pixel, solid.bar_width - 0.3 * pixel, abs(v))
        colour = mix(colour, ink(solid, 2), bar if abs(u) < solid.bar_length else 0.0)
        pattern, v = int(v > 0), 2.0 * abs(v) - 1.0
    elif solid.marks != PIPS:
        return colour, normal, 0.0
    elif solid.stamped and solid.faces[face] == solid.stamped:
        cover = _glyph(solid.stamp, u / solid.glyph_size, -v / solid.glyph_size)
        colour = mix(colour, ink(solid, face), cover)
    du, dv, away, radius = nearest_pip(solid, pattern, u, v)
    inward = (0.0, du, dv) if face < 2 else (dv, 0.0, du) if face < 4 else (du, dv, 0.0)
    # From a low angle a pixel covers far more of a face along the line of sight than across it.
    slant = dot(unit(inward), ray) / max(-dot(normal, ray), 0.15)
    edge = 0.6 * pixel * math.sqrt(1.0 + slant * slant) + solid.pip_fuzz
    if radius == 0 or away > radius * 1.3 + edge:
        return colour, normal, 0.0
    cover = ramp(radius + edge, radius - edge, away)
    hollow = ramp(radius * (1.0 + solid.pip_rim) + edge, radius * (1.0 + solid.pip_rim) - edge, away)
    slope = -solid.pip_depth * hollow / radius
    paint = mix(ink(solid, pattern), colour, solid.dirt * ramp(0.5, 0.9, noise(scaled(p, 7.0))))
    colour = scaled(mix(colour, paint, cover), 1.0 - 0.25 * hollow * solid.pip_depth)
    return colour, unit(along(normal, inward, slope)), cover
