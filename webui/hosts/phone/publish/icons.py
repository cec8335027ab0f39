"""The home screen's icons, which must be PNG."""

import io

from PIL import Image, ImageDraw

SIDES = (180, 192, 512)

_LAWN, _PAPER, _GOLD = "#14432c", "#fffdf7", "#ffd54a"
# Launchers cut their own shape out of the square, and keep only the middle four fifths for certain.
_PIPS = ((0.31, 0.69, _PAPER), (0.5, 0.5, _GOLD), (0.69, 0.31, _PAPER))
_PIP_RADIUS = 0.093
_SUPERSAMPLING = 4


def icon(side: int) -> bytes:
    large = side * _SUPERSAMPLING
    picture = Image.new("RGB", (large, large), _LAWN)
    for x, y, colour in _PIPS:
        ImageDraw.Draw(picture).circle((x * large, y * large), _PIP_RADIUS * large, colour)
    file = io.BytesIO()
    picture.reduce(_SUPERSAMPLING).save(file, "PNG")
    return file.getvalue()
