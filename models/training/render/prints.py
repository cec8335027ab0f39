"""Dice that are only printed: the logo on a carrying bag, and the icons on a score card.

They are always line art. A filled square with pips is just what a real die looks like from above.
"""

import math

import cv2
import numpy as np

from .rng import Floats, Rng, turned

_PIPS = {
    2: [(-1, -1), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
_TURN = np.linspace(0, math.tau, 24, endpoint=False) + math.tau / 48
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_SUBPIXEL_BITS = 3
_WORDS = ("YARD DICE", "GAMES", "Roll", "SCORE", "Ones", "Twos", "TOTAL", "Lawn", "= 3", "Bonus 35")


def _face(rng: Rng, rounding: float, radius: float) -> tuple[Floats, list[Floats]]:
    """The outline and the pips of a face, from -1 to 1."""
    value = rng.randint(1, 6)
    places = _PIPS.get(value - value % 2, []) + [(0, 0)] * (value % 2)
    outline = np.sign(_CIRCLE) * (1 - rounding) + rounding * _CIRCLE
    return outline, [0.52 * np.array(place) + radius * _CIRCLE for place in places]


def _planes(rng: Rng) -> list[tuple[Floats, Floats]]:
    """The axes and the middle of each face that is drawn: one, or three of a cube."""
    spin = turned((0, 0, 1), rng.uniform(0, math.tau) if rng.one_in(2) else 0)
    if not rng.one_in(3):
        return [(spin[:2, :2], np.zeros(2))]
    view = spin @ turned((1, 0, 0), rng.uniform(0.4, 1)) @ turned((0, 1, 0), rng.uniform(0.4, 1))
    return [
        (np.delete(view[:2], axis, axis=1).T, view[:2, axis] * np.sign(view[2, axis])) for axis in range(3)
    ]


def print_die(rng: Rng, image: Floats, middle: Floats, side: float, ink: list[float]) -> Floats:
    """Draw a die about `side` pixels wide. Returns its box."""
    rounding, radius, planes = rng.uniform(0.02, 0.4), rng.uniform(0.12, 0.23), _planes(rng)
    half = side / (2.3 if len(planes) == 1 else 3.1)
    stroke, outlines = max(1, round(half * rng.spread(0.05, 0.2))), []
    for axes, offset in planes:
        outline, pips = _face(rng, rounding, radius)
        shapes = [(shape @ axes + offset) * half + middle for shape in (outline, *pips)]
        fixed = [(shape * 2**_SUBPIXEL_BITS).astype(np.int32) for shape in shapes]
        cv2.polylines(image, fixed[:1], True, ink, stroke, cv2.LINE_AA, _SUBPIXEL_BITS)
        cv2.fillPoly(image, fixed[1:], ink, cv2.LINE_AA, _SUBPIXEL_BITS)
        outlines.append(shapes[0])
    return np.concatenate([np.vstack(outlines).min(axis=0), np.vstack(outlines).max(axis=0)])


def print_logo(rng: Rng, image: Floats, middle: Floats, side: float, ink: list[float]) -> Floats:
    """A die among words, rules and perhaps other dice. Returns the box of the middle one."""
    for direction in (-1, 1):
        if not rng.one_in(3):
            start = middle + side * np.array([rng.uniform(-1.3, -0.4), 0.17 + direction * 0.8])
            font, weight = rng.choice((0, 2, 3)), max(1, round(side * rng.uniform(0.01, 0.07)))
            origin = start.astype(int).tolist()
            cv2.putText(image, rng.choice(_WORDS), origin, font, side / 70, ink, weight, cv2.LINE_AA)
        elif rng.one_in(2):
            row = int(middle[1] + direction * 0.65 * side)
            cv2.line(image, (0, row), (image.shape[1], row), ink, 1, cv2.LINE_AA)
        if rng.one_in(3):
            step = side * np.array([direction * rng.uniform(0.7, 1.2), rng.gauss(0, 0.2)])
            print_die(rng, image, middle + step, side, ink)
    return print_die(rng, image, middle, side, ink)
