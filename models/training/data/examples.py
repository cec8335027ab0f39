"""The kinds of stored example: tiles for the detector, patches for the classifier, and face views."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.training.render.rng import Rng
from pipsight.vision.imaging.boxes import Boxes, around, centres, overlaps, sides

Examples = NDArray[Any]

TILE_SIDE, MOST_DICE = 160, 12
PATCH_SIDE, PATCH_MARGIN = 80, 1.58
FACE_PATCH_SIDE, FACE_PATCH_MARGIN = 64, 1.36

TILE = np.dtype(
    [
        ("pixels", "u1", (TILE_SIDE, TILE_SIDE, 3)),
        ("boxes", "f4", (MOST_DICE, 4)),
        ("hidden", "f4", MOST_DICE),
    ]
)
"""Unused rows of `boxes` are zero."""

PATCH = np.dtype(
    [
        ("pixels", "u1", (PATCH_SIDE, PATCH_SIDE, 3)),
        ("value", "i8"),
        ("box", "f4", 4),
        ("rendered", "?"),
        ("make", "i8"),
        ("top", "f4", (4, 2)),
        ("pips", "f4", (6, 2)),
        ("upward", "f4", 2),
        ("sides", "f4", 6),
        ("hidden", "f4"),
        ("cocked", "?"),
    ]
)
"""`value` is 0 where the middle holds no die. The fields after `rendered` are known only for renders."""

FACE = np.dtype(
    [
        ("pixels", "u1", (FACE_PATCH_SIDE, FACE_PATCH_SIDE, 3)),
        ("value", "i8"),
        ("stretch", "f4"),
        ("rendered", "?"),
        ("top", "f4", (4, 2)),
        ("pips", "f4", (6, 2)),
    ]
)


def holds_no_die(box: Boxes, dice: Boxes) -> bool:
    return not len(dice) or bool(overlaps(box, dice).max() < 0.31)


def stray_box(rng: Rng, dice: Boxes) -> Boxes:
    """A box such as a confused detector gives: a part of a die, the gap or shadow beside one, or several."""
    die = dice[rng.randrange(len(dice))]
    side = float(sides(die))
    scale, reach = rng.choice(((rng.uniform(0.3, 0.5), 0.35), (rng.uniform(2.1, 3), 0.8), (1, 1), (1, 1)))
    middle = centres(die) + side * reach * np.array([rng.uniform(-1, 1), rng.uniform(-1, 1)])
    return around(middle, np.full(2, side * scale))
