"""Kinds of dice: wooden, plastic, marbled and translucent, with many layouts of pips."""

import math

import numpy as np

from .records import BOX, MARBLED, PIPS, SOLID, SPECKLED, WOOD, Record, blank
from .rng import Chance, Floats, turned

TOP = 4
_BRIGHTNESS = np.array([0.11, 0.59, 0.30])


def _lightness(colour: Floats) -> float:
    return math.sqrt(colour @ _BRIGHTNESS)


def contrasting(chance: Chance, body: Floats, coloured: float) -> Floats:
    """An ink that a person could read on the body."""
    for _ in range(20):
        if chance.random() < coloured:
            ink = chance.colour(saturation=(0.5, 1), value=(0.3, 0.95))
        elif chance.one_in(2):
            ink = chance.colour(saturation=(0, 0.4), value=(0.03, 0.22))
        else:
            ink = chance.colour((0.08, 0.17), (0, 0.6 if chance.one_in(4) else 0.12), (0.72, 0.97))
        difference = abs(_lightness(ink) - _lightness(body))
        if difference > 0.25 or (difference > 0.1 and np.abs(ink**0.5 - body**0.5).max() > 0.45):
            return ink
    return np.full(3, 0.01 if _lightness(body) > 0.45 else 0.85)


def wooden(chance: Chance, solid: Record) -> None:
    solid.finish = WOOD
    kind = chance.random()
    if kind < 0.14:
        solid.colour = chance.colour((0.02, 0.09), (0.35, 0.85), (0.14, 0.4))
    elif kind < 0.66:
        solid.colour = chance.colour((0.065, 0.125), (0.12, 0.52), (0.72, 0.96))
    elif kind < 0.92:
        solid.colour = chance.colour((0.03, 0.1), (0.45, 0.88), (0.28, 0.75))
    else:
        solid.colour = chance.colour(saturation=(0, 0.8), value=(0.3, 0.95))
    solid.second_colour = solid.colour * np.array([0.45, 0.62, 0.85]) * chance.uniform(0.35, 0.95)
    solid.grain_scale, solid.grain_strength = chance.spread(1.3, 9), chance.uniform(0.15, 1.2)
    solid.gloss, solid.shine = chance.uniform(0, 0.7) ** 2, chance.spread(6, 50)
    solid.dirt = chance.uniform(0, 0.45) if chance.one_in(2) else 0
    solid.edge_tone = chance.uniform(-0.6, 0.3) if chance.one_in(4) else 0


def plastic(chance: Chance, solid: Record, white: float = 0.38) -> None:
    kind = chance.random()
    if kind < white:
        solid.colour = chance.colour((0.07, 0.2), (0, 0.45 if chance.one_in(3) else 0.12), (0.75, 0.97))
    elif kind < white + 0.12:
        solid.colour = chance.colour(saturation=(0, 0.4), value=(0.05, 0.25))
    else:
        hue = (-0.03, 0.03) if chance.one_in(3) else (0, 1)
        solid.colour = chance.colour(hue, (0.2 if chance.one_in(3) else 0.7, 1), (0.35, 0.95))
        solid.translucency = chance.uniform(0.4, 1) if chance.one_in(1.9) else 0
        solid.clarity = chance.random()
    if chance.one_in(6):
        solid.finish = chance.choice((MARBLED, MARBLED, SPECKLED))
        other = chance.colour(value=(0.1, 0.75))
        solid.second_colour = other if chance.one_in(2) else solid.colour * chance.uniform(0.25, 0.7)
        solid.grain_scale, solid.grain_strength = chance.uniform(0.7, 2.5), chance.uniform(0.3, 0.9)
    solid.gloss, solid.shine = chance.uniform(0.05, 0.9), chance.spread(15, 250)
    solid.dirt = chance.uniform(0, 0.3) if chance.one_in(6) else 0
    solid.glow = chance.uniform(0, 0.7) if chance.one_in(2) else 0


def vary_grain(chance: Chance, solid: Record) -> None:
    """Cut this piece from its own part of the tree."""
    axis = np.eye(3)[chance.randrange(3)] + 0.13 * chance.direction()
    solid.grain_axis = axis / math.sqrt(axis @ axis)
    solid.grain_origin = chance.direction() * chance.spread(0.3, 6)
    if solid.finish == WOOD and chance.one_in(6):
        # End grain, with the heart of the tree in the upward face.
        solid.grain_axis, solid.grain_origin = (0, 0, 1), chance.direction() * chance.uniform(0, 0.5)
    solid.knots = 0
    while solid.finish == WOOD and solid.knots[2, 3] == 0 and chance.one_in(2.3):
        place = [chance.uniform(-1, 1), chance.uniform(-1, 1), chance.uniform(-1, 1)]
        place[chance.choice((0, 1, 2, 2, 2))] = chance.choice((1, 1, -1))
        solid.knots[np.count_nonzero(solid.knots[:, 3])] = (*place, chance.spread(0.05, 0.3))


class DiceSet:
    """Dice of one make."""

    def __init__(self, chance: Chance, wood: bool) -> None:
        self._chance = chance
        die = self._pattern = blank(SOLID)
        die.form, die.marks, die.ball = BOX, PIPS, 9.0
        die.make = chance.getrandbits(62) + 1
        (wooden if wood else plastic)(chance, die)
        die.rounding = chance.spread(0.04, 0.3 if wood else 0.42)
        if chance.one_in(2.6 if wood else 1.5):
            die.ball, die.rounding = chance.spread(1.33, 1.58), chance.uniform(0.04, 0.25)
            die.polish = chance.uniform(0, 0.2)
        self._radius = chance.uniform(0.105, 0.22) if wood or chance.one_in(5) else chance.uniform(0.14, 0.24)
        if chance.one_in(7):
            self._radius = chance.uniform(0.21, 0.27)
        flat = min(1.0 - 0.6 * die.rounding, math.sqrt(die.ball**2 - 1) / 1.2 + 0.08)
        widest = max(min(0.64, flat - self._radius), 0.44)
        self._step = chance.uniform(min(max(0.36 if wood else 0.3, 1.7 * self._radius), widest), widest)
        self._six_long = max(self._step * chance.uniform(0.8, 1.2), 2.05 * self._radius)
        self._six_wide = max(self._step * chance.uniform(0.6, 1.05), 1.25 * self._radius)
        self._two_step = max(self._step * chance.uniform(0.5, 1), self._radius) if chance.one_in(6) else None
        self._one_scale = min(chance.uniform(1.2, 2.5), 0.56 / self._radius) if chance.one_in(3) else 1.0
        self._straight_two, self._straight_three = chance.one_in(4), chance.one_in(30)
        self._wobble = chance.uniform(0, 0.05) if wood and chance.one_in(3) else 0.0
        self._red = chance.choice(((1,), (1, 4))) if chance.one_in(6) and _lightness(die.colour) > 0.7 else ()
        self._ink_each_die = wood and chance.one_in(4)
        by_face = chance.one_in(6 if wood else 25)
        self._face_inks = [contrasting(chance, die.colour, 1.0) for _ in range(6)] if by_face else []
        self._ink = contrasting(chance, die.colour, 0.13)
        if not wood and _lightness(die.colour) < 0.5 and chance.one_in(8):
            self._ink = chance.colour((0.07, 0.14), (0.35, 0.7), (0.65, 0.9))
        if (die.translucency or (wood and _lightness(die.colour) < 0.4)) and not chance.one_in(3):
            self._ink = contrasting(chance, die.colour, 0) if _lightness(die.colour) > 0.6 else np.full(3, 0.85)
        if wood and _lightness(die.colour) > 0.62 and chance.one_in(3):
            self._ink = chance.colour((0.02, 0.08), (0.45, 0.85), (0.15, 0.58))
            die.pip_fuzz = chance.uniform(0, 0.05)
        die.pip_depth = 0 if chance.one_in(4) else chance.uniform(0.2, 1.0)
        die.pip_rim = chance.uniform(0, 0.3) if chance.one_in(2.5) else 0
        die.pip_gloss = chance.uniform(0, 0.4 if wood else 1.0)
        die.pip_square = chance.one_in(150)

    def die(self, value: int, size: float = 1.0, tilt: float = 0.0, turn: float | None = None) -> Record:
        """A die resting at the origin with `value` up, leaning by `tilt` radians."""
        chance, die = self._chance, self._pattern.copy()
        first = chance.choice([face for face in range(1, 7) if face not in (value, 7 - value)])
        second = chance.choice(
            [face for face in range(1, 7) if face not in (value, 7 - value, first, 7 - first)]
        )
        die.value, die.faces = value, (first, 7 - first, second, 7 - second, value, 7 - value)
        die.inks = contrasting(chance, die.colour, 1.0) if self._ink_each_die else self._ink
        for face, count in enumerate(die.faces.tolist()):
            die.pips[face, :count] = self._layout(count)
            if count in self._red:
                die.inks[face] = (0.02, 0.015, 0.55)
            elif self._face_inks:
                die.inks[face] = self._face_inks[count - 1]
        vary_grain(chance, die)
        die.colour *= chance.uniform(0.88, 1.05)
        die.half, die.rounding, die.ball = size, die.rounding * size, die.ball * size
        die.reach = min(die.ball, 1.74 * size)
        heading = chance.uniform(0, math.tau)
        if tilt > 0.5:
            heading = chance.randrange(4) * math.pi / 2 + chance.gauss(0, 0.15)
        lean = turned((math.cos(heading), math.sin(heading), 0), tilt)
        die.axes = (turned((0, 0, 1), chance.uniform(0, math.tau) if turn is None else turn) @ lean).T
        die.centre = (0, 0, size * (1 + 0.45 * math.sin(tilt)))
        return die

    def _layout(self, count: int) -> list[tuple[float, float, float]]:
        chance, step = self._chance, (count == 2 and self._two_step) or self._step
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
        if chance.one_in(2):
            places = [(-y, x) for x, y in places]
        radius, wobble = self._radius * (self._one_scale if count == 1 else 1), self._wobble
        return [
            (x + wobble * chance.uniform(-1, 1), y + wobble * chance.uniform(-1, 1), radius)
            for x, y in places
        ]
