"""Square textures to throw dice on: drawn ones, and photographs if a folder of them is given."""

from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from .prints import print_logo
from .rng import Chance, Floats

Pixels = NDArray[Any]
SIDE = 512


def _shown(colour: Floats) -> Floats:
    return np.sqrt(colour) * 255


def _ink(chance: Chance, paper: Floats) -> list[float]:
    shade = _shown(chance.colour()) if chance.one_in(3) else np.full(3, 30 if paper.mean() > 110 else 225)
    return [float(channel) for channel in shade]


def _clouds(chance: Chance, across: int, down: int | None = None) -> Floats:
    coarse = chance.arrays().standard_normal((down or across, across), dtype=np.float32)
    return cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def _paper(chance: Chance) -> Floats:
    kind = chance.random()
    if kind < 0.35:
        return _shown(chance.colour(saturation=(0, 0.15), value=(0.6, 0.97)))
    return _shown(chance.colour(saturation=(0, 0.9), value=(0.04, 0.3) if kind < 0.55 else (0.2, 0.9)))


def _tinted(colour: Floats, pattern: Floats) -> Pixels:
    return np.clip((1 + pattern[..., None]) * colour.astype(np.float32), 0, 255).astype(np.uint8)


def plain(chance: Chance) -> Pixels:
    return _tinted(
        _paper(chance), 0.02 * _clouds(chance, 6) + chance.spread(0.002, 0.05) * _clouds(chance, 256)
    )


def carpet(chance: Chance) -> Pixels:
    pile = _clouds(chance, int(chance.spread(60, 400))) * chance.uniform(0.05, 0.35)
    if chance.one_in(2):
        wave = np.sin(np.arange(SIDE, dtype=np.float32) * chance.spread(0.4, 1.6))
        pile = pile + chance.uniform(0.1, 0.5) * wave[:, None] * (wave if chance.one_in(2) else 1)
    return _tinted(_paper(chance), pile + 0.05 * _clouds(chance, 9))


def timber(chance: Chance) -> Pixels:
    rows = np.arange(SIDE, dtype=np.float32)[:, None] + chance.uniform(3, 25) * _clouds(chance, 3, 7)
    knots = np.zeros((SIDE, SIDE), np.float32)
    for _ in range(chance.randrange(7)):
        size = chance.randint(2, 9)
        cv2.ellipse(
            knots, (chance.randrange(SIDE), chance.randrange(SIDE)), (size + 3, size), 0, 0, 360, 1, -1
        )
    rings = ((rows + 90 * cv2.blur(knots, (45, 25))) / chance.spread(4, 30) % 1) ** 2 - 0.33
    grain = chance.uniform(0.02, 0.3) * -rings + chance.uniform(0.02, 0.1) * _clouds(chance, 12, 300)
    colour = _shown(chance.colour((0.01, 0.12), (0.05, 0.85), (0.3, 0.9)))
    return _tinted(colour, grain + 0.05 * _clouds(chance, 2, 20) - 0.55 * cv2.blur(knots, (5, 5)))


def patterned(chance: Chance) -> Pixels:
    """Polka dots, squared paper or a checked cloth."""
    image, pitch, kind = plain(chance), int(chance.spread(7, 48)), chance.randrange(4)
    ink, radius = _ink(chance, image[0, 0]), max(1, int(pitch * chance.spread(0.08, 0.42)))
    drawn, stagger = image.copy(), chance.randrange(2) * pitch // 2
    for row, y in enumerate(range(0, SIDE, pitch)):
        if kind == 0:
            cv2.line(drawn, (0, y), (SIDE, y), ink)
            cv2.line(drawn, (y, 0), (y, SIDE), ink)
        for column, x in enumerate(range(0, SIDE, pitch)):
            if kind == 1 and (row + column) % 2:
                cv2.rectangle(drawn, (x, y), (x + pitch - 1, y + pitch - 1), ink, -1)
            elif kind > 1:
                cv2.circle(drawn, (x + stagger * (row % 2), y), radius, ink, -1, cv2.LINE_AA)
    strength = chance.uniform(0.25, 1)
    return cv2.addWeighted(drawn, strength, image, 1 - strength, 0)


def littered(chance: Chance) -> Pixels:
    """Sheets, print, scribbles and crumbs on another ground."""
    image = chance.choice((plain, plain, timber, carpet))(chance)
    for _ in range(chance.randint(3, 40)):
        x, y, kind = chance.randrange(SIDE), chance.randrange(SIDE), chance.randrange(6)
        ink = _ink(chance, image[y, x])
        if kind == 0:
            sheet = cv2.boxPoints(
                ((x, y), (chance.spread(15, 300), chance.spread(15, 300)), chance.uniform(0, 90))
            )
            cv2.fillConvexPoly(image, sheet.astype(np.int32), _paper(chance).tolist(), cv2.LINE_AA)
        elif kind == 1:
            path = np.cumsum(chance.arrays().normal(0, chance.spread(3, 30), (12, 2)), axis=0) + np.array(
                [x, y]
            )
            cv2.polylines(image, [path.astype(np.int32)], False, ink, chance.randint(1, 3), cv2.LINE_AA)
        elif kind == 2:
            cv2.circle(image, (x, y), int(chance.spread(1, 16)), ink, chance.choice((-1, -1, 2)), cv2.LINE_AA)
        else:
            text = "".join(chance.choices("abcdegopqsBDGOPQRS0123456789 .:%", k=chance.randint(1, 14)))
            font, size = chance.choice((0, 2, 3, 6)), chance.spread(0.3, 2)
            cv2.putText(image, text, (x - 60, y), font, size, ink, chance.randint(1, 3), cv2.LINE_AA)
    return image


def printed(chance: Chance, side: float) -> tuple[Pixels, Floats]:
    """A bag or a score card with a die printed in the middle, `side` pixels wide, and that die's box."""
    image = chance.choice((plain, plain, carpet))(chance)
    box = print_logo(chance, image, np.full(2, SIDE / 2), side, _ink(chance, image[0, 0]))
    folds = 1 + chance.uniform(0, 0.15) * _clouds(chance, chance.randint(3, 14), chance.randint(3, 14))
    return cv2.multiply(image, cv2.merge([folds] * 3), dtype=cv2.CV_8U), box


def soil(chance: Chance) -> Pixels:
    colour = _shown(chance.colour((0.1, 0.28), (0.4, 0.8), (0.2, 0.45)))
    return _tinted(colour, 0.3 * _clouds(chance, 300) + 0.12 * _clouds(chance, 14))


_FOR_TABLES: tuple[Callable[[Chance], Pixels], ...] = (
    *(plain, plain, carpet, carpet, timber, timber, timber, patterned, patterned, littered, littered),
)


class Grounds:
    """A stock of textures. Drawing one costs more than a small render, so scenes share them."""

    def __init__(self, chance: Chance, count: int, photographs: Sequence[Pixels] = ()) -> None:
        self._drawn = [chance.choice(_FOR_TABLES)(chance) for _ in range(count)]
        self._soils = [soil(chance) for _ in range(1 + count // 20)]
        self._photographs = [
            cv2.resize(photo, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for photo in photographs
        ]

    def pick(self, chance: Chance, grass: bool) -> Pixels:
        if self._photographs and chance.one_in(3):
            return chance.choice(self._photographs)
        return chance.choice(self._soils if grass else self._drawn)
