"""One turn, solved exactly for any worth of its endings: points to come, or the chance to win."""

import numpy as np

from pipsight.scoring.advice.boxes.endings import Model
from pipsight.scoring.advice.boxes.hands import (
    HANDS,
    NO_DICE,
    Floats,
    Ints,
    average_over_throws,
    best_over_keeps,
    throw_the_rest,
)
from pipsight.scoring.games.box_game import THROWS_A_TURN

_FIRST_THROW = throw_the_rest(np.eye(len(HANDS), 1, -NO_DICE))[:, 0]
_LABEL = (1 << 9) - 1
_NOT_ALLOWED = -1e9  # Finite, since a label would turn -inf into NaN.


def turn_values(model: Model, ending_values: Floats) -> Floats:
    """What a whole turn is worth with best play, for each column of [ending, column] values."""
    throws = model.best_over_boxes(ending_values)
    for _ in range(THROWS_A_TURN - 1):
        throws = best_over_keeps(average_over_throws(throws))
    return np.einsum("t,tc->c", _FIRST_THROW, throws)


class Strategy:
    """The best play of a turn, for each column of [ending, column] values (-inf where not allowed).

    Each value carries its row's number in its last nine bits, so that a maximum also says whose it is.
    That changes a value by less than a part in 10^12 (in float32, 10^4).
    """

    def __init__(self, model: Model, ending_values: Floats) -> None:
        throws = model.best_over_boxes(_labelled(np.maximum(ending_values, _NOT_ALLOWED)))
        self.ending = _label_of(throws)  # [throw, column]
        self._dtype, self._endings = ending_values.dtype, len(ending_values)
        self.keep: dict[int, Ints] = {}  # The hand's row, by the throws left: [throw, column]
        for throws_left in range(1, THROWS_A_TURN):
            throws = best_over_keeps(_labelled(average_over_throws(throws)))
            self.keep[throws_left] = _label_of(throws)

    def ending_odds(self, kept: Ints, throws_left: int) -> Floats:
        """[ending, column]: how the turn ends when each column's hand is kept, and best play follows.

        A strategy of one column serves any number of hands.
        """
        keeps = np.zeros((len(HANDS), len(kept)), self._dtype)
        keeps[kept, np.arange(len(kept))] = 1
        for left in range(throws_left - 1, 0, -1):
            keeps = _pour(throw_the_rest(keeps), self.keep[left], len(HANDS))
        return _pour(throw_the_rest(keeps), self.ending, self._endings)


def _labelled(values: Floats) -> Floats:
    bits = values.view(f"i{values.itemsize}") & ~_LABEL
    bits |= np.arange(len(values), dtype=bits.dtype)[:, None]
    return bits.view(values.dtype)


def _label_of(values: Floats) -> Ints:
    return values.view(f"i{values.itemsize}") & _LABEL


def _pour(chances: Floats, rows: Ints, height: int) -> Floats:
    """Sums the chances into the given row of their own column."""
    columns = chances.shape[1]
    sums = np.zeros((height, columns), chances.dtype)
    np.add.at(sums.ravel(), (rows * columns + np.arange(columns)).ravel(), chances.ravel())
    return sums
