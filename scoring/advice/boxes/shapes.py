"""The distribution of the points to come, estimated from a table of a few kilobytes.

A card's mean is exact. Its variance and third cumulant are each taken as a sum of two terms, one for its
lower half and one for its upper half, given how many boxes the other half has open. The distribution is the
shifted gamma with those three. Late in a game, where distributions are lumpy, they are solved instead.
"""

from itertools import product

import numpy as np

from pipsight.scoring.advice.boxes.cards import UPPER, UPPERS
from pipsight.scoring.advice.boxes.endings import Model
from pipsight.scoring.advice.boxes.expected import blocks
from pipsight.scoring.advice.boxes.hands import Floats, Ints
from pipsight.scoring.advice.boxes.spread import (
    ALL_FREQUENCIES,
    SPAN,
    Spread,
    chances_of_endings,
    solved_spread,
    spread_of,
)
from pipsight.scoring.advice.cache import Table

_MOST_BOXES_SOLVED = 5
_HALVES_SAMPLED = 8
_LEAST_VARIANCE = 25
_LEAST_SCALE = 0.01
_ANGLES = 2 * np.pi * np.arange(ALL_FREQUENCIES) / SPAN


def estimated_spread(model: Model, shapes: Table, expected: Floats, cards: Ints) -> Spread:
    if model.cards.count_open(cards[0]) <= _MOST_BOXES_SOLVED:
        return solved_spread(model, expected, cards)
    variance, third = _cumulants(model, shapes, cards).T[:, :, None].astype(float)
    variance = np.maximum(variance, _LEAST_VARIANCE)
    scale = third / (2 * variance)
    scale[np.abs(scale) < _LEAST_SCALE] = _LEAST_SCALE
    start = expected[cards, None] - variance / scale
    spectra = np.exp(-1j * _ANGLES * start - variance / scale**2 * np.log(1 + 1j * _ANGLES * scale))
    return spread_of(spectra, expected[cards])


def build_shapes(model: Model, expected: Floats) -> Table:
    """Fits each half against a sample of the other halves, from the end of the game backwards."""
    in_lower, in_upper = model.cards.open_in_lower, model.cards.open_in_upper
    shapes = {
        "lower": np.zeros((len(in_lower), UPPER + 1, 2), np.float32),
        "upper": np.zeros((UPPERS, in_lower.max() + 1, 2), np.float32),
    }
    for lower_open, upper_open in sorted(product(range(in_lower.max() + 1), range(UPPER + 1)), key=sum)[1:]:
        lowers, uppers = np.flatnonzero(in_lower == lower_open), np.flatnonzero(in_upper == upper_open)
        by_lower = _one_turn(model, shapes, expected, np.add.outer(lowers * UPPERS, _sample(uppers))).mean(
            axis=1
        )
        by_upper = _one_turn(model, shapes, expected, np.add.outer(uppers, _sample(lowers) * UPPERS)).mean(
            axis=1
        )
        shapes["lower"][lowers, upper_open] = by_lower
        shapes["upper"][uppers, lower_open] = by_upper - by_upper[uppers.searchsorted(_sample(uppers))].mean(
            axis=0
        )
    return shapes


def _sample(halves: Ints) -> Ints:
    return np.random.default_rng(len(halves)).permutation(halves)[:_HALVES_SAMPLED]


def _cumulants(model: Model, shapes: Table, cards: Ints) -> Floats:
    """[card, the variance and the third cumulant]"""
    lower, upper = np.divmod(cards, UPPERS)
    return (
        shapes["lower"][lower, model.cards.open_in_upper[upper]]
        + shapes["upper"][upper, model.cards.open_in_lower[lower]]
    )


def _one_turn(model: Model, shapes: Table, expected: Floats, cards: Ints) -> Floats:
    """The cumulants of cards, in any shape of array, from those of the cards that follow them."""
    parts: list[np.ndarray] = []
    for block in blocks(cards.ravel()):
        endings = model.endings_of(block)
        chances = chances_of_endings(model, endings, expected, expected[block])
        ending, column = np.nonzero(chances)
        after = endings.next_cards(ending, column)
        surprise = endings.gains[ending, column] + expected[after] - expected[block[column]]
        variance, third = _cumulants(model, shapes, after).T
        terms = (surprise**2 + variance, surprise**3 + 3 * surprise * variance + third)
        parts.append(
            np.stack([np.bincount(column, chances[ending, column] * term) for term in terms], axis=1)
        )
    return np.concatenate(parts).reshape(*cards.shape, 2)
