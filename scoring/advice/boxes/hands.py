"""Every hand of up to five dice, and the two steps of a turn between them: throwing and keeping.

Arrays here have a row for each hand (or for each throw: the hands of five, which come first) and
a column for each of the many positions that are solved at once. Both steps go one die at a time,
which takes a fortieth of the arithmetic of a product with the matrix of chances.
"""

from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.games.boxes import DICE
from pipsight.scoring.games.moves import FACES, Dice

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]

# Within a size, hands with more different faces come first, so that those with an nth face are a slice.
HANDS: tuple[Dice, ...] = tuple(
    hand
    for size in range(DICE, -1, -1)
    for hand in sorted(combinations_with_replacement(FACES, size), key=lambda hand: -len(set(hand)))
)
THROWS = tuple(hand for hand in HANDS if len(hand) == DICE)
ROW = {hand: row for row, hand in enumerate(HANDS)}
NO_DICE = ROW[()]


@dataclass(frozen=True)
class _Size:
    """The hands of one size, with the rows of those that have one die more and one die fewer."""

    rows: slice
    one_more: Ints
    one_fewer: tuple[tuple[slice, Ints], ...]


def _size(size: int) -> _Size:
    hands = [hand for hand in HANDS if len(hand) == size]
    start = ROW[hands[0]]
    larger = [[ROW[tuple(sorted((*hand, face)))] for hand in hands] for face in FACES if size < DICE]
    smaller = [sorted({ROW[part] for part in combinations(hand, size - 1)}) for hand in hands if hand]
    nth_smaller = [[rows[nth] for rows in smaller if nth < len(rows)] for nth in range(size)]
    return _Size(
        rows=slice(start, start + len(hands)),
        one_more=np.array(larger, dtype=np.intp),
        one_fewer=tuple((slice(start, start + len(rows)), np.array(rows)) for rows in nth_smaller),
    )


_SIZES = tuple(_size(size) for size in range(DICE + 1))


def average_over_throws(throw_values: Floats) -> Floats:
    """What each hand is worth when it is kept and the other dice are thrown."""
    values = np.empty((len(HANDS), throw_values.shape[1]), throw_values.dtype)
    values[: len(THROWS)] = throw_values
    for size in reversed(_SIZES[:DICE]):
        # A face at a time: one array of all six is large enough for the allocator to return and fetch anew.
        first, second, *others = size.one_more
        total = np.add(values.take(first, axis=0), values.take(second, axis=0), out=values[size.rows])
        for larger in others:
            total += values.take(larger, axis=0)
        total *= 1 / len(FACES)
    return values


def best_over_keeps(keep_values: Floats) -> Floats:
    """What each throw is worth when its best dice are kept, perhaps all five. Overwrites its argument."""
    for size in _SIZES[1:]:
        for rows, smaller in size.one_fewer:
            np.maximum(keep_values[rows], keep_values.take(smaller, axis=0), out=keep_values[rows])
    return keep_values[: len(THROWS)]


def throw_the_rest(keep_chances: Floats) -> Floats:
    """The chance of each throw, from the chance that each hand is kept. Overwrites its argument."""
    for before, size in pairwise(_SIZES):
        keep_chances[before.rows] *= 1 / len(FACES)
        for rows, smaller in size.one_fewer:
            keep_chances[rows] += keep_chances.take(smaller, axis=0)
    return keep_chances[: len(THROWS)]
