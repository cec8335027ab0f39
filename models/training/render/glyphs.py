"""Numerals, letters and signs for things that are no dice, and the logos and serial numbers of dice."""

import math
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .rng import Rng

SIDE = 32
TEXTS = [*map(str, range(1, 21)), "6.", "9.", "00", "30", "50", "64", *"ABCDEFGHKMNPQRSTWXZ#+%&?@<", "Fn"]
NUMERALS = 26
LOGOS = range(2 * len(TEXTS), 2 * len(TEXTS) + 300)
SERIALS = range(LOGOS.stop, LOGOS.stop + 30)
_DRAWN = 3 * SIDE


def _word(rng: Rng, pen: ImageDraw.ImageDraw, letters: str, row: float, size: float) -> None:
    word = "".join(rng.choices(letters, k=round(1.45 * _DRAWN / size)))
    pen.text((_DRAWN / 2, row), word, 255, ImageFont.load_default(size), "mm", stroke_width=rng.randrange(2))


def _logo(rng: Rng, pen: ImageDraw.ImageDraw) -> None:
    """A star, a crest or a beast, a few words, or both; now and then in a ring."""
    middle, kind = _DRAWN / 2, rng.randrange(4)
    for shape in range(rng.randint(1, 4) * (kind > 0)):
        corners, inner = 2 * rng.randint(3, 9), rng.uniform(0.3, 0.7)
        reach = middle * rng.uniform(0.6, 0.95) / (1 + 0.5 * shape)
        radii = [inner ** (at % 2) if kind == 1 else rng.uniform(0.25, 1) for at in range(corners)]
        turns = np.linspace(0, math.tau, corners, endpoint=False)
        outline = middle + reach * np.array([np.sin(turns), np.cos(turns)]) * radii
        pen.polygon(outline.T.ravel().tolist(), 255 * (1 - shape % 2))
    for row in rng.choice(((0.5,), (0.33, 0.67), (0.2, 0.5, 0.8))) if kind == 0 else (0.88,) * (kind == 3):
        _word(rng, pen, "ABCDEGHKLMNOPRSTUWaegnors", row * _DRAWN, rng.uniform(20, 38))
    if rng.one_in(3):
        pen.ellipse((2, 2, _DRAWN - 2, _DRAWN - 2), outline=255, width=rng.randint(2, 7))


def _stamps() -> list[Any]:
    rng, sheets = Rng("stamps"), []
    for index in (*LOGOS, *SERIALS):
        pen = ImageDraw.Draw(sheet := Image.new("L", (_DRAWN, _DRAWN)))
        if index in LOGOS:
            _logo(rng, pen)
        else:
            _word(rng, pen, "0123456789", _DRAWN / 2, rng.uniform(30, 44))
        sheets.append(np.asarray(sheet.reduce(3)))
    return sheets


def _atlas() -> Any:
    sheets = []
    for stroke in (0, 2):
        for text in TEXTS:
            sheet = Image.new("L", (SIDE * 3, SIDE * 3))
            font = ImageFont.load_default(92 if len(text) == 1 else 72)
            ImageDraw.Draw(sheet).text((SIDE * 1.5, SIDE * 1.5), text, 255, font, "mm", stroke_width=stroke)
            sheets.append(np.asarray(sheet.reduce(3)))
    return np.array(sheets + _stamps())


ATLAS = _atlas()
"""Every text in a light weight, then every text in a heavy one, the logos and the serial numbers."""
