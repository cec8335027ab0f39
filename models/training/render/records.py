"""The records that describe a scene to the compiled code. Colours are linear blue, green, red."""

from typing import Any

import numpy as np

Record = Any
"""One element of a structured array, with its fields as attributes."""

BOX, CYLINDER, ELLIPSOID, TUB, POLYHEDRON = range(5)
PLAIN, WOOD, MARBLED, SPECKLED = range(4)
BLANK, PIPS, GLYPHS, DISC, DOMINO = range(5)


def _fields(integers: str = "", numbers: str = "", vectors: str = "", **arrays: Any) -> np.dtype[Any]:
    return np.dtype(
        [(name, "i8") for name in integers.split()]
        + [(name, "f8") for name in numbers.split()]
        + [(name, "f8", 3) for name in vectors.split()]
        + [(name, *kind) for name, kind in arrays.items()]
    )


SOLID = _fields(
    integers="form polyhedron finish marks value make stamped stamp",
    numbers="rounding ball polish reach gloss shine translucency clarity glow grain_scale grain_strength "
    "dirt edge_tone pip_depth pip_rim pip_gloss pip_fuzz pip_square glyph_size bar_length bar_width",
    vectors="centre half colour second_colour grain_axis grain_origin",
    axes=("f8", (3, 3)),
    knots=("f8", (3, 4)),
    faces=("i8", 6),
    pips=("f8", (6, 6, 3)),
    inks=("f8", (6, 3)),
)
"""Faces are numbered +x, -x, +y, -y, +z, -z. `value` is a die's upward face, and 0 for clutter.
Dice of one set share a `make`. The face with so many pips as `stamped` bears the glyph `stamp`."""

CAMERA = _fields(integers="width height", numbers="focal cx cy", vectors="position", axes=("f8", (3, 3)))
"""The axes are right, down and forward."""

WORLD = _fields(
    integers="seed",
    numbers="softness shade_scale shade_level shade_edge shade_depth falloff "
    "texels_per_unit texture_turn ground_gloss mirror "
    "grass_height grass_width grass_spacing grass_dry grass_lean",
    vectors="sun sun_colour fill fill_colour sky bounce ground_tint grass_colour",
)


def blank(kind: np.dtype[Any]) -> Record:
    return np.zeros(1, np.dtype((np.record, kind)))[0]
