"""The dice of one game, and where they lie."""

import math
from collections.abc import Callable

from models.training.render.dice import DiceSet
from models.training.render.rng import Rng

from .things import Thing


class Pitch:
    def __init__(self, rng: Rng, lawn: bool) -> None:
        self._rng, self._make, self._unevenness = rng, DiceSet(rng, wood=lawn, kind="shop"), 0.07 * lawn
        self.dice: dict[int, Thing] = {}

    def die(self, number: int, value: int, place: complex) -> Thing:
        solid = self._make.die(value, tilt=min(abs(self._rng.gauss(0, self._unevenness)), math.radians(12)))
        solid.centre[:2] = place.real, place.imag
        return Thing("die", (solid,), number)


def free_place(draw: Callable[[], complex], taken: list[Thing], wish: complex | None = None) -> complex:
    """The wish, or else the first place drawn, where a die would touch nothing."""
    place = draw() if wish is None else wish
    while any(abs(place - each.place) < 1.5 + 1.4 * each.solids[0].half[0] for each in taken):
        place = draw()
    return place
