"""The ways in which a turn can end: a box and its points.

Throws that put the same points in a box share an ending. Five alike has its own for each face and
box, because of the joker and the 100s.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.advice.big_roller.cards import (
    BIG_ROLL,
    STEP_BOX,
    UPPER,
    holds_fifty,
    open_boxes,
    step_of,
    take_steps,
)
from pipsight.scoring.advice.big_roller.hands import THROWS, Floats, Ints
from pipsight.scoring.games.big_roller import DICE
from pipsight.scoring.games.big_roller_boxes import BOXES, EXTRA_BIG_ROLL, box_points, five_alike
from pipsight.scoring.games.moves import FACES, Dice


class Ending(NamedTuple):
    five_of: int  # the face of five alike, or 0
    box: int
    points: int  # without a joker


def _ending(throw: Dice, box: int) -> Ending:
    return Ending(throw[0] if five_alike(throw) else 0, box, box_points(BOXES[box], throw))


_BY_THROW = [[_ending(throw, box) for box in range(len(BOXES))] for throw in THROWS]
ENDINGS = tuple(sorted({ending for endings in _BY_THROW for ending in endings}))
_ROW = {ending: row for row, ending in enumerate(ENDINGS)}
ENDING_OF = np.array([[_ROW[ending] for ending in endings] for endings in _BY_THROW])  # [throw, box]
ENDING_STEP = np.array([step_of(ending.box, ending.points) for ending in ENDINGS])

_POINTS = np.array([[float(ending.points)] for ending in ENDINGS])
_FIVE_ALIKE = slice(-len(FACES) * len(BOXES), None)
_JOKER_ADDS = {
    box: added
    for box, name in enumerate(BOXES)
    if (added := box_points(name, (1,) * DICE, joker=True) - box_points(name, (1,) * DICE))
}


@dataclass(frozen=True)
class Endings:
    """What each ending does to each of some cards."""

    gains: Floats  # [ending, card]: the points with all bonuses, or -inf where the ending is not allowed
    after: Ints  # [step, card]: the next card

    def worth(self, card_values: Floats) -> Floats:
        """[ending, card]: the gain and the value of the next card together."""
        return self.gains + card_values.take(self.after).take(ENDING_STEP, axis=0)


def endings_of(cards: Ints, joker_rule: str) -> Endings:
    is_open = open_boxes(cards)
    after, bonus = take_steps(cards)
    gains = np.where(is_open.take(STEP_BOX, axis=0), bonus, -np.inf).take(ENDING_STEP, axis=0)
    gains += _POINTS
    if joker_rule != "none":
        fives = gains[_FIVE_ALIKE].reshape(len(FACES), len(BOXES), len(cards))
        fives += float(EXTRA_BIG_ROLL) * holds_fifty(cards)
        is_joker = ~(is_open[:UPPER] | is_open[BIG_ROLL])  # [face, card]
        for box, added in _JOKER_ADDS.items():
            fives[:, box] += added * is_joker
        if joker_rule == "forced":
            fives[_barred_by_forced_joker(is_open)] = -np.inf
    return Endings(gains, after)


def _barred_by_forced_joker(is_open: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """[face, box, card]: the face's own box comes first, then the lower boxes, then the other upper ones."""
    boxes = np.arange(len(BOXES))[:, None]
    is_another_box = boxes != np.arange(UPPER)[:, None, None]
    skips_lower_box = (boxes < UPPER) & is_open[UPPER:].any(axis=0)
    barred: NDArray[np.bool_] = np.where(is_open[:UPPER, None], is_another_box, skips_lower_box)
    return barred & ~is_open[BIG_ROLL]


# Three or four boxes score the 252 throws in only a few dozen ways, so each group's best is found once.
_GROUPS = [
    np.unique(ENDING_OF[:, boxes], axis=0, return_inverse=True)
    for boxes in ([0, 1, 2], [3, 4, 5], [6, 7, 12], [8, 9, 10, 11])
]


def best_over_boxes(ending_values: Floats) -> Floats:
    """[throw, column]: what each throw is worth in its best box."""
    best, *others = (
        ending_values.take(ways.T, axis=0).max(axis=0).take(way.ravel(), axis=0) for ways, way in _GROUPS
    )
    for other in others:
        np.maximum(best, other, out=best)
    return np.asarray(best)
