"""Where a fixed camera can read, worked out from the dice that lie before it.

A place in the picture is x + iy from its middle, in focal lengths.
"""

import math
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

import numpy as np

from pipsight.vision.reading import Die, Doubt, Reading

from .throw import Area, TableDie

_FOCAL = 0.8
"""Of the long side, as in most phones and webcams."""
_LOWEST = math.sin(math.radians(15))
_FEWEST_PIXELS = 30
"""Of a die's edge, which is about `_EDGE` of its box. Smaller dice, and lower views, are often misread."""
_EDGE = 0.76
_LEAST_SHARE = 0.25
_FROM_TOO_LOW = Doubt.TOO_LOW, Doubt.UNCLEAR, Doubt.LEANING
"""From very low the reader may take a side for the top, and so misjudge the angle. It then has doubts."""
_ACROSS, _DOWN = np.linspace(0, 1, 21), np.linspace(0, 1, 201)


class AimHint(StrEnum):
    NO_DIE = "no-die"
    OUTSIDE = "outside"
    """No die lies in the throwing area."""
    HIGHER = "higher"
    CLOSER = "closer"
    READY = "ready"


@dataclass(frozen=True)
class Aim:
    hint: AimHint
    dice: tuple[TableDie, ...] = ()
    readable: tuple[tuple[float, float], ...] = ()
    """The corners of the part in which such dice can be read, in shares of the picture."""


def aim_of(reading: Reading, area: Area) -> Aim:
    """The ground is taken to be level, and the dice to lie where they will be thrown."""
    size = reading.width, reading.height
    dice = [die for die in reading.dice if area.holds(_middle(die), size)]
    if not dice:
        return Aim(AimHint.OUTSIDE if reading.dice else AimHint.NO_DIE)
    centre, focal = complex(*size) / 2, _FOCAL * max(size)
    places = np.array([(_middle(die) - centre) / focal for die in dice])
    middle = complex(places.mean())
    upward = complex(np.mean([die.upward for die in dice]))
    dip = _dip(upward, middle)

    def nearness(at: np.ndarray) -> np.ndarray:
        """The camera's height over the ground's depth. Dice look larger in proportion."""
        return np.asarray(dip - ((upward - dip * middle) * at.conj()).real)

    def steepness(at: np.ndarray) -> np.ndarray:
        """The sine of the angle from which the ground there is seen."""
        return np.asarray(nearness(at) / np.hypot(1, abs(at)))

    doubted = [die.box for die in dice if die.doubt in _FROM_TOO_LOW]
    # Where most dice cannot be read, the view is too low there, whatever the estimate says.
    unread = [complex(x, y) for box in doubted for x in box[::2] for y in box[1::2]] * (
        2 * len(doubted) > len(dice)
    )
    lowest = steepness((np.array(unread) - centre) / focal).max(initial=_LOWEST)
    grid = (_ACROSS * size[0] + 1j * _DOWN[:, None] * size[1] - centre) / focal
    edge = _EDGE * fmean(die.box[2] - die.box[0] for die in dice)
    at_dice = float(nearness(places).mean())
    steep = steepness(grid) > lowest
    # From a grazing view the estimate says nothing of sizes.
    readable = steep & (edge * nearness(grid) >= _FEWEST_PIXELS * max(at_dice, _LOWEST))
    if unread or at_dice < _LOWEST * math.hypot(1, abs(middle)) or steep.mean() < _LEAST_SHARE:
        hint = AimHint.HIGHER
    else:
        hint = AimHint.CLOSER if edge < _FEWEST_PIXELS or readable.mean() < _LEAST_SHARE else AimHint.READY
    return Aim(hint, tuple(TableDie(die, True, at) for at, die in enumerate(dice)), _corners(readable))


def _middle(die: Die) -> complex:
    left, top, right, bottom = die.box
    return complex(left + right, top + bottom) / 2


def _dip(upward: complex, at: complex) -> float:
    """The sine of the angle by which the camera looks down. It solves |upward - dip at|² + dip² = 1."""
    spread, along = 1 + abs(at) ** 2, (upward * at.conjugate()).real
    return (along + math.sqrt(max(along**2 + spread * (1 - abs(upward) ** 2), 0))) / spread


def _corners(convex: np.ndarray) -> tuple[tuple[float, float], ...]:
    """Along its top to the right, and back along its foot."""
    columns = [(x, _DOWN[rows]) for x, rows in zip(_ACROSS, convex.T, strict=True) if rows.any()]
    corners = [(x, ys[0]) for x, ys in columns] + [(x, ys[-1]) for x, ys in reversed(columns)]
    return tuple((round(float(x), 3), round(float(y), 3)) for x, y in corners)
