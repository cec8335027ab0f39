"""Kinds of dice: wooden, plastic, marbled and translucent, with many layouts of pips."""

import math
from typing import Literal

import numpy as np

from .glyphs import LOGOS, SERIALS
from .records import BOX, MARBLED, PIPS, PLAIN, SOLID, SPECKLED, WOOD, Record, blank
from .rng import Floats, Rng, turned

Kind = Literal["any", "shop", "casino", "unpainted", "logo"]
"""Shop dice are the commonest: cubes of wood, or plastic with bold pips, square and white or clear."""

TOP = 4
_BRIGHTNESS = np.array([0.11, 0.59, 0.30])


def _lightness(colour: Floats) -> float:
    return math.sqrt(colour @ _BRIGHTNESS)


def contrasting(rng: Rng, body: Floats, coloured: float) -> Floats:
    """An ink that a person could read on the body."""
    for _ in range(20):
        if rng.random() < coloured:
            ink = rng.colour(saturation=(0.5, 1), value=(0.3, 0.95))
        elif rng.one_in(2):
            ink = rng.colour(saturation=(0, 0.4), value=(0.03, 0.22))
        else:
            ink = rng.colour((0.08, 0.17), (0, 0.6 if rng.one_in(4) else 0.12), (0.72, 0.97))
        difference = abs(_lightness(ink) - _lightness(body))
        if difference > 0.25 or (difference > 0.1 and np.abs(ink**0.5 - body**0.5).max() > 0.45):
            return ink
    return np.full(3, 0.01 if _lightness(body) > 0.45 else 0.85)


def wooden(rng: Rng, solid: Record) -> None:
    solid.finish = WOOD
    kind = rng.random()
    if kind < 0.14:
        solid.colour = rng.colour((0.02, 0.09), (0.35, 0.85), (0.14, 0.4))
    elif kind < 0.66:
        solid.colour = rng.colour((0.065, 0.125), (0.12, 0.52), (0.72, 0.96))
    elif kind < 0.92:
        solid.colour = rng.colour((0.03, 0.1), (0.45, 0.88), (0.28, 0.75))
    else:
        solid.colour = rng.colour(saturation=(0, 0.8), value=(0.3, 0.95))
    solid.second_colour = solid.colour * np.array([0.45, 0.62, 0.85]) * rng.uniform(0.35, 0.95)
    solid.grain_scale, solid.grain_strength = rng.spread(1.3, 9), rng.uniform(0.15, 1.2)
    solid.gloss, solid.shine = rng.uniform(0, 0.7) ** 2, rng.spread(6, 50)
    solid.dirt = rng.uniform(0, 0.45) if rng.one_in(2) else 0
    solid.edge_tone = rng.uniform(-0.6, 0.3) if rng.one_in(4) else 0


def plastic(rng: Rng, solid: Record, white: float = 0.38) -> None:
    kind = rng.random()
    if kind < white:
        solid.colour = rng.colour((0.07, 0.2), (0, 0.45 if rng.one_in(3) else 0.12), (0.75, 0.97))
    elif kind < white + 0.12:
        solid.colour = rng.colour(saturation=(0, 0.4), value=(0.05, 0.25))
    else:
        hue = (-0.03, 0.03) if rng.one_in(3) else (0, 1)
        solid.colour = rng.colour(hue, (0.2 if rng.one_in(3) else 0.7, 1), (0.35, 0.95))
        solid.translucency = rng.uniform(0.4, 1) if rng.one_in(1.9) else 0
        solid.clarity = rng.random()
    if rng.one_in(6):
        solid.finish = rng.choice((MARBLED, MARBLED, SPECKLED))
        other = rng.colour(value=(0.1, 0.75))
        solid.second_colour = other if rng.one_in(2) else solid.colour * rng.uniform(0.25, 0.7)
        solid.grain_scale, solid.grain_strength = rng.uniform(0.7, 2.5), rng.uniform(0.3, 0.9)
    solid.gloss, solid.shine = rng.uniform(0.05, 0.9), rng.spread(15, 250)
    solid.dirt = rng.uniform(0, 0.3) if rng.one_in(6) else 0
    solid.glow = rng.uniform(0, 0.7) if rng.one_in(2) else 0


def _common_plastic(rng: Rng, solid: Record) -> None:
    solid.finish, solid.gloss = PLAIN, rng.uniform(0.3, 0.9)
    if rng.one_in(2.8):
        solid.colour = rng.colour((-0.03, 0.04) if rng.one_in(2) else (0, 1), (0.85, 1), (0.35, 0.95))
        solid.translucency, solid.clarity = rng.uniform(0.7, 1), rng.uniform(0.4, 1)
    elif not rng.one_in(5):
        solid.colour, solid.translucency = rng.colour((0.07, 0.2), (0, 0.2), (0.82, 0.98)), 0


def vary_grain(rng: Rng, solid: Record) -> None:
    """Cut this piece from its own part of the tree."""
    axis = np.eye(3)[rng.randrange(3)] + 0.13 * rng.direction()
    solid.grain_axis = axis / math.sqrt(axis @ axis)
    solid.grain_origin = rng.direction() * rng.spread(0.3, 6)
    if solid.finish == WOOD and rng.one_in(6):
        # End grain, with the heart of the tree in the upward face.
        solid.grain_axis, solid.grain_origin = (0, 0, 1), rng.direction() * rng.uniform(0, 0.5)
    solid.knots = 0
    while solid.finish == WOOD and solid.knots[2, 3] == 0 and rng.one_in(2.3):
        place = [rng.uniform(-1, 1), rng.uniform(-1, 1), rng.uniform(-1, 1)]
        place[rng.choice((0, 1, 2, 2, 2))] = rng.choice((1, 1, -1))
        solid.knots[np.count_nonzero(solid.knots[:, 3])] = (*place, rng.spread(0.05, 0.3))


class DiceSet:
    """Dice of one make."""

    def __init__(self, rng: Rng, wood: bool, kind: Kind = "any") -> None:
        self._rng, self._kind, shop = rng, kind, kind == "shop" and not wood
        die = self._pattern = blank(SOLID)
        die.form, die.marks, die.ball = BOX, PIPS, 9.0
        die.make = rng.getrandbits(62) + 1
        (wooden if wood else plastic)(rng, die)
        if shop:
            _common_plastic(rng, die)
        die.rounding = rng.spread(0.04, 0.3 if wood else 0.42)
        if kind == "shop" and (wood or not (die.translucency or rng.one_in(2.2))):
            die.rounding = rng.spread(0.04, 0.22)
        elif rng.one_in(2.6 if wood else 1.5):
            die.ball, die.rounding = rng.spread(1.33, 1.58), rng.uniform(0.04, 0.25)
            die.polish = rng.uniform(0, 0.2)
        self._radius = rng.uniform(0.105, 0.22) if wood or rng.one_in(5) else rng.uniform(0.14, 0.24)
        if rng.one_in(2 if shop else 7):
            self._radius = rng.uniform(0.18 if shop else 0.21, 0.27)
        flat = min(1.0 - 0.6 * die.rounding, math.sqrt(die.ball**2 - 1) / 1.2 + 0.08)
        widest = max(min(0.64, flat - self._radius), 0.44)
        self._step = rng.uniform(min(max(0.36 if wood else 0.3, 1.7 * self._radius), widest), widest)
        self._six_long = max(self._step * rng.uniform(0.8, 1.2), 2.05 * self._radius)
        self._six_wide = max(self._step * rng.uniform(0.6, 1.05), 1.25 * self._radius)
        self._two_step = max(self._step * rng.uniform(0.5, 1), self._radius) if rng.one_in(6) else None
        self._one_scale = min(rng.uniform(1.2, 2.5), 0.56 / self._radius) if rng.one_in(3) else 1.0
        self._straight_two, self._straight_three = rng.one_in(4), rng.one_in(30)
        self._wobble = rng.uniform(0, 0.05) if wood and rng.one_in(3) else 0.0
        self._red = rng.choice(((1,), (1, 4))) if rng.one_in(6) and _lightness(die.colour) > 0.7 else ()
        self._ink_each_die = wood and rng.one_in(4)
        by_face = rng.one_in(6 if wood else 25)
        self._face_inks = [contrasting(rng, die.colour, 1.0) for _ in range(6)] if by_face else []
        self._ink = contrasting(rng, die.colour, 0.13)
        if not wood and _lightness(die.colour) < 0.5 and rng.one_in(8):
            self._ink = rng.colour((0.07, 0.14), (0.35, 0.7), (0.65, 0.9))
        if (die.translucency or (wood and _lightness(die.colour) < 0.4)) and not rng.one_in(3):
            self._ink = contrasting(rng, die.colour, 0) if _lightness(die.colour) > 0.6 else np.full(3, 0.85)
        if wood and _lightness(die.colour) > 0.62 and rng.one_in(3):
            self._ink = rng.colour((0.02, 0.08), (0.45, 0.85), (0.15, 0.58))
            die.pip_fuzz = rng.uniform(0, 0.05)
        die.pip_depth = 0 if rng.one_in(4) else rng.uniform(0.2, 1.0)
        die.pip_rim = rng.uniform(0, 0.3) if rng.one_in(2.5) else 0
        die.pip_gloss = rng.uniform(0, 0.4 if wood else 1.0)
        die.pip_square = rng.one_in(150)
        # Whoever makes a set at home may not know that opposite faces add up to 7.
        self._misnumbered = wood and rng.one_in(20)
        if kind == "casino":
            self._for_a_casino()
        elif kind == "unpainted":
            self._leave_unpainted()
        elif kind == "logo":
            die.stamped, die.stamp = rng.choice((1, 6)), rng.choice(LOGOS)
            die.glyph_size = rng.uniform(0.6, 0.9)

    def _for_a_casino(self) -> None:
        """Clear, with sharp edges and flush white pips, and a serial number among those of the 6."""
        rng, die = self._rng, self._pattern
        die.colour = rng.colour((-0.03, 0.03) if rng.one_in(1.5) else (0, 1), (0.85, 1), (0.45, 0.95))
        die.finish, die.rounding, die.ball, die.polish = PLAIN, rng.uniform(0.01, 0.05), 9, 0
        die.translucency, die.clarity, die.pip_depth = rng.uniform(0.2, 1), rng.random() ** 2, 0
        self._radius, self._step = rng.uniform(0.19, 0.27), rng.uniform(0.5, 0.66)
        self._six_long = self._six_wide = max(self._step, 2.1 * self._radius)
        self._ink, self._red, self._face_inks, self._one_scale = np.full(3, 0.9), (), [], 1.0
        die.stamped, die.stamp, die.glyph_size = 6, rng.choice(SERIALS), rng.uniform(0.6, 0.85)

    def _leave_unpainted(self) -> None:
        """Drilled pips show only by their shading."""
        rng, die = self._rng, self._pattern
        if _lightness(die.colour) < 0.55 or die.translucency:
            die.colour = rng.colour((0.06, 0.14), (0, 0.4), (0.7, 0.95))
        die.translucency, die.glow, die.grain_strength = 0, 0, min(die.grain_strength, 0.6)
        die.finish = WOOD if die.finish == WOOD else PLAIN
        die.pip_depth, die.pip_fuzz, die.pip_gloss = rng.uniform(0.6, 1.5), rng.uniform(0, 0.09), die.gloss
        self._radius = max(self._radius, min(rng.uniform(0.1, 0.27), self._step / 1.6))
        self._ink = die.colour ** rng.uniform(1, 1.8) * rng.uniform(0.28, 0.97)
        self._red, self._face_inks, self._ink_each_die = (), [], False

    def die(self, value: int, size: float = 1.0, tilt: float = 0.0, turn: float | None = None) -> Record:
        """A die resting at the origin with `value` up, leaning by `tilt` radians."""
        rng, die = self._rng, self._pattern.copy()
        first = rng.choice([face for face in range(1, 7) if face not in (value, 7 - value)])
        second = rng.choice(
            [face for face in range(1, 7) if face not in (value, 7 - value, first, 7 - first)]
        )
        die.value, die.faces = value, (first, 7 - first, second, 7 - second, value, 7 - value)
        if self._misnumbered:
            others = rng.sample([face for face in range(1, 7) if face != value], 5)
            die.faces = (*others[:TOP], value, others[TOP])
        die.inks = contrasting(rng, die.colour, 1.0) if self._ink_each_die else self._ink
        for face, count in enumerate(die.faces.tolist()):
            die.pips[face, :count] = self._layout(count)
            if count == die.stamped and self._kind == "logo":
                die.pips[face, :, 2] = 0
            elif count in self._red:
                die.inks[face] = (0.02, 0.015, 0.55)
            elif self._face_inks:
                die.inks[face] = self._face_inks[count - 1]
        vary_grain(rng, die)
        die.colour *= rng.uniform(0.88, 1.05)
        die.half, die.rounding, die.ball = size, die.rounding * size, die.ball * size
        die.reach = min(die.ball, 1.74 * size)
        heading = rng.uniform(0, math.tau)
        if tilt > 0.5:
            heading = rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.15)
        lean = turned((math.cos(heading), math.sin(heading), 0), tilt)
        die.axes = (turned((0, 0, 1), rng.uniform(0, math.tau) if turn is None else turn) @ lean).T
        die.centre = (0, 0, size * (1 + 0.45 * math.sin(tilt)))
        return die

    def _layout(self, count: int) -> list[tuple[float, float, float]]:
        rng, step = self._rng, (count == 2 and self._two_step) or self._step
        if count == 6:
            places = [(x * self._six_wide, y * self._six_long) for x in (-1, 1) for y in (-1, 0, 1)]
        elif count >= 4:
            places = [(x * step, y * step) for x in (-1, 1) for y in (-1, 1)]
        elif count == 2 and self._straight_two:
            places = [(0, side * max(0.85 * step, 1.25 * self._radius)) for side in (-1, 1)]
        elif count == 3 and self._straight_three:
            places = [(0, -self._six_long), (0, self._six_long)]
        else:
            places = [(-step, -step), (step, step)] if count > 1 else []
        places += [(0, 0)] * (count % 2)
        if rng.one_in(2) or (count == 6 and self._kind == "casino"):
            places = [(-y, x) for x, y in places]
        radius, wobble = self._radius * (self._one_scale if count == 1 else 1), self._wobble
        return [(x + wobble * rng.uniform(-1, 1), y + wobble * rng.uniform(-1, 1), radius) for x, y in places]
