"""Square textures to throw dice on: drawn ones, and photographs if a folder of them is given."""

from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from .prints import print_logo
from .rng import Floats, Rng

Pixels = NDArray[Any]
SIDE = 512


def _shown(colour: Floats) -> Floats:
    return np.sqrt(colour) * 255


def _ink(rng: Rng, paper: Floats) -> list[float]:
    shade = _shown(rng.colour()) if rng.one_in(3) else np.full(3, 30 if paper.mean() > 110 else 225)
    return [float(channel) for channel in shade]


def _clouds(rng: Rng, across: int, down: int | None = None) -> Floats:
    coarse = rng.arrays().standard_normal((down or across, across), dtype=np.float32)
    return cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def _paper(rng: Rng) -> Floats:
    kind = rng.random()
    if kind < 0.35:
        return _shown(rng.colour(saturation=(0, 0.15), value=(0.6, 0.97)))
    return _shown(rng.colour(saturation=(0, 0.9), value=(0.04, 0.3) if kind < 0.55 else (0.2, 0.9)))


def _tinted(colour: Floats, pattern: Floats) -> Pixels:
    return np.clip((1 + pattern[..., None]) * colour.astype(np.float32), 0, 255).astype(np.uint8)


def plain(rng: Rng) -> Pixels:
    return _tinted(_paper(rng), 0.02 * _clouds(rng, 6) + rng.spread(0.002, 0.05) * _clouds(rng, 256))


def carpet(rng: Rng) -> Pixels:
    pile = _clouds(rng, int(rng.spread(60, 400))) * rng.uniform(0.05, 0.35)
    if rng.one_in(2):
        wave = np.sin(np.arange(SIDE, dtype=np.float32) * rng.spread(0.4, 1.6))
        pile = pile + rng.uniform(0.1, 0.5) * wave[:, None] * (wave if rng.one_in(2) else 1)
    return _tinted(_paper(rng), pile + 0.05 * _clouds(rng, 9))


def timber(rng: Rng) -> Pixels:
    rows = np.arange(SIDE, dtype=np.float32)[:, None] + rng.uniform(3, 25) * _clouds(rng, 3, 7)
    knots = np.zeros((SIDE, SIDE), np.float32)
    for _ in range(rng.randrange(7)):
        size = rng.randint(2, 9)
        cv2.ellipse(knots, (rng.randrange(SIDE), rng.randrange(SIDE)), (size + 3, size), 0, 0, 360, 1, -1)
    rings = ((rows + 90 * cv2.blur(knots, (45, 25))) / rng.spread(4, 30) % 1) ** 2 - 0.33
    grain = rng.uniform(0.02, 0.3) * -rings + rng.uniform(0.02, 0.1) * _clouds(rng, 12, 300)
    colour = _shown(rng.colour((0.01, 0.12), (0.05, 0.85), (0.3, 0.9)))
    return _tinted(colour, grain + 0.05 * _clouds(rng, 2, 20) - 0.55 * cv2.blur(knots, (5, 5)))


def patterned(rng: Rng) -> Pixels:
    """Polka dots, squared paper or a checked cloth."""
    image, pitch, kind = plain(rng), int(rng.spread(7, 48)), rng.randrange(4)
    ink, radius = _ink(rng, image[0, 0]), max(1, int(pitch * rng.spread(0.08, 0.42)))
    drawn, stagger = image.copy(), rng.randrange(2) * pitch // 2
    for row, y in enumerate(range(0, SIDE, pitch)):
        if kind == 0:
            cv2.line(drawn, (0, y), (SIDE, y), ink)
            cv2.line(drawn, (y, 0), (y, SIDE), ink)
        for column, x in enumerate(range(0, SIDE, pitch)):
            if kind == 1 and (row + column) % 2:
                cv2.rectangle(drawn, (x, y), (x + pitch - 1, y + pitch - 1), ink, -1)
            elif kind > 1:
                cv2.circle(drawn, (x + stagger * (row % 2), y), radius, ink, -1, cv2.LINE_AA)
    strength = rng.uniform(0.25, 1)
    return cv2.addWeighted(drawn, strength, image, 1 - strength, 0)


def bold(rng: Rng) -> Pixels:
    """A grille, rings, stripes or an animal print, in strong contrast."""
    rows, columns = np.indices((SIDE, SIDE), np.float32) + rng.spread(0.1, 20) * _clouds(rng, 4)
    pitch, share = rng.spread(8, 60), rng.uniform(0.2, 0.6)
    inked = rng.choice(
        (
            lambda: np.minimum(rows / pitch % 1, columns / pitch % 1) < 0.7 * share,
            lambda: np.hypot(rows - SIDE / 2, columns - SIDE / 2) / pitch % 1 < share,
            lambda: rows / pitch % 1 < share,
            lambda: _clouds(rng, int(2 * SIDE / pitch)) > 2 * share - 0.3,
        )
    )()
    image = rng.choice((plain, carpet))(rng)
    image[inked] = _ink(rng, image[0, 0])
    return cv2.GaussianBlur(image, (0, 0), 0.7)


def littered(rng: Rng) -> Pixels:
    """Sheets, print, scribbles and crumbs on another ground."""
    image = rng.choice((plain, plain, timber, carpet))(rng)
    for _ in range(rng.randint(3, 40)):
        x, y, kind = rng.randrange(SIDE), rng.randrange(SIDE), rng.randrange(6)
        ink = _ink(rng, image[y, x])
        if kind == 0:
            sheet = cv2.boxPoints(((x, y), (rng.spread(15, 300), rng.spread(15, 300)), rng.uniform(0, 90)))
            cv2.fillConvexPoly(image, sheet.astype(np.int32), _paper(rng).tolist(), cv2.LINE_AA)
        elif kind == 1:
            path = np.cumsum(rng.arrays().normal(0, rng.spread(3, 30), (12, 2)), axis=0) + np.array([x, y])
            cv2.polylines(image, [path.astype(np.int32)], False, ink, rng.randint(1, 3), cv2.LINE_AA)
        elif kind == 2:
            cv2.circle(image, (x, y), int(rng.spread(1, 16)), ink, rng.choice((-1, -1, 2)), cv2.LINE_AA)
        else:
            text = "".join(rng.choices("abcdegopqsBDGOPQRS0123456789 .:%", k=rng.randint(1, 14)))
            font, size = rng.choice((0, 2, 3, 6)), rng.spread(0.3, 2)
            cv2.putText(image, text, (x - 60, y), font, size, ink, rng.randint(1, 3), cv2.LINE_AA)
    return image


def printed(rng: Rng, side: float) -> tuple[Pixels, Floats]:
    """A bag or a score card with a die printed in the middle, `side` pixels wide, and that die's box."""
    image = rng.choice((plain, plain, carpet))(rng)
    box = print_logo(rng, image, np.full(2, SIDE / 2), side, _ink(rng, image[0, 0]))
    folds = 1 + rng.uniform(0, 0.15) * _clouds(rng, rng.randint(3, 14), rng.randint(3, 14))
    return cv2.multiply(image, cv2.merge([folds] * 3), dtype=cv2.CV_8U), box


def soil(rng: Rng) -> Pixels:
    colour = _shown(rng.colour((0.1, 0.28), (0.4, 0.8), (0.2, 0.45)))
    return _tinted(colour, 0.3 * _clouds(rng, 300) + 0.12 * _clouds(rng, 14))


_FOR_TABLES: tuple[Callable[[Rng], Pixels], ...] = (
    *(plain, plain, carpet, carpet, timber, timber, timber, patterned, patterned, littered, littered),
    *(bold, bold),
)


class Grounds:
    """A stock of textures. Drawing one costs more than a small render, so scenes share them."""

    def __init__(self, rng: Rng, count: int, photographs: Sequence[Pixels] = ()) -> None:
        self._drawn = [rng.choice(_FOR_TABLES)(rng) for _ in range(count)]
        self._soils = [soil(rng) for _ in range(1 + count // 20)]
        self._photographs = [
            cv2.resize(photo, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for photo in photographs
        ]

    def pick(self, rng: Rng, grass: bool) -> Pixels:
        if self._photographs and rng.one_in(3):
            return rng.choice(self._photographs)
        return rng.choice(self._soils if grass else self._drawn)
