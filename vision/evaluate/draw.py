"""Draws readings on pictures."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from pipsight.vision.load import Pixels
from pipsight.vision.reading import Die, Reading

_SURE = (90, 230, 60)
_DOUBTFUL = (0, 180, 255)
_INK = (20, 20, 20)
_PAPER = (245, 245, 245)
_FONT = cv2.FONT_HERSHEY_SIMPLEX

_TILE_SIDE = 480
_CAPTION_LINE = 22
_MOST_COLUMNS = 5


def annotated(pixels: Pixels, reading: Reading) -> Pixels:
    """A copy of the picture, at any scale, with each die outlined. A doubtful one also gets a "?"."""
    canvas = pixels.copy()
    for die in reading.dice:
        _outline(canvas, die, scale=canvas.shape[1] / reading.width)
    return canvas


def fitted(pixels: Pixels, long_side: int) -> Pixels:
    """The picture scaled up or down to this long side."""
    scale = long_side / max(pixels.shape[:2])
    height, width = (max(1, round(length * scale)) for length in pixels.shape[:2])
    interpolation = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=interpolation))


def as_jpeg(pixels: Pixels, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def captioned_tile(pixels: Pixels, reading: Reading, caption: tuple[str, str]) -> Pixels:
    """One cell of a contact sheet: the outlined picture above two lines of text."""
    tile = np.full((_TILE_SIDE + (len(caption) + 1) * _CAPTION_LINE, _TILE_SIDE, 3), _PAPER, np.uint8)
    picture = annotated(fitted(pixels, _TILE_SIDE - 8), reading)
    height, width = picture.shape[:2]
    tile[_TILE_SIDE - height : _TILE_SIDE, 4 : 4 + width] = picture
    for number, line in enumerate(caption, start=1):
        # OpenCV 4's fonts hold only ASCII.
        text = line.encode("ascii", "replace").decode()
        size = 0.55 * min(1, (_TILE_SIDE - 12) / max(1, cv2.getTextSize(text, _FONT, 0.55, 1)[0][0]))
        cv2.putText(tile, text, (4, _TILE_SIDE + number * _CAPTION_LINE), _FONT, size, _INK, 1, cv2.LINE_AA)
    return tile


def contact_sheet(tiles: Sequence[Pixels]) -> Pixels:
    columns = min(_MOST_COLUMNS, math.ceil(math.sqrt(len(tiles))))
    cells = [*tiles, *[np.full_like(tiles[0], _PAPER)] * (-len(tiles) % columns)]
    return np.vstack([np.hstack(cells[start : start + columns]) for start in range(0, len(cells), columns)])


def _outline(canvas: Pixels, die: Die, scale: float) -> None:
    left, top, right, bottom = (round(edge * scale) for edge in die.box)
    colour = _DOUBTFUL if die.doubt else _SURE
    stroke = max(1, round(max(canvas.shape[:2]) / 400))
    # The dark edge keeps the outline visible on grass and on a pale table alike.
    cv2.rectangle(canvas, (left, top), (right, bottom), _INK, 2 * stroke)
    cv2.rectangle(canvas, (left, top), (right, bottom), colour, stroke)

    text = f"{die.value}?" if die.doubt else str(die.value)
    size, margin = 0.15 + 0.3 * stroke, 2 * stroke
    (width, height), _ = cv2.getTextSize(text, _FONT, size, stroke)
    width, height = width + 2 * margin, height + 2 * margin
    x = max(0, min(left, canvas.shape[1] - width))
    y = top - height if top >= height else max(0, min(bottom, canvas.shape[0] - height))
    cv2.rectangle(canvas, (x, y), (x + width, y + height), colour, cv2.FILLED)
    cv2.putText(canvas, text, (x + margin, y + height - margin), _FONT, size, _INK, stroke, cv2.LINE_AA)
