"""The distribution of the points still to come on a card, with the best play for points.

A distribution is kept as its Fourier transform, in which adding a turn's points is one product.
With three boxes open or fewer every frequency is kept, and nothing is lost. With more, the
distribution is smoother and the lowest frequencies describe it, which is what lets a table hold them all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.advice.boxes.endings import Endings, Model
from pipsight.scoring.advice.boxes.expected import blocks
from pipsight.scoring.advice.boxes.hands import NO_DICE, Floats, Ints
from pipsight.scoring.advice.boxes.turn import Strategy
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.games.box_game import THROWS_A_TURN

Spectra = NDArray[np.complex64]

SPAN = 512
ALL_FREQUENCIES = SPAN // 2 + 1
_FURTHEST_BELOW_MEAN = 150
_BLUR = 40  # How far below 0 a shortened spectrum can smear a score of 0.
_FULL_SCALE = 32767
_MOST_IN_A_TURN = 165


@dataclass(frozen=True)
class Spread:
    """`chances[..., n]` is the chance of `least + n` points."""

    least: int
    chances: Floats

    def plus(self, other: "Spread") -> "Spread":
        return Spread(self.least + other.least, np.convolve(self.chances, other.chances))


def spread_of(spectra: NDArray[np.complex128], means: Floats) -> Spread:
    chances = np.fft.irfft(spectra * _taper(spectra.shape[1]), SPAN)
    least = max(-_BLUR, int(means.min()) - _FURTHEST_BELOW_MEAN)
    return Spread(least, np.roll(chances, -least, axis=1))


def stored_spread(model: Model, table: Table, expected: Floats, cards: Ints) -> Spread:
    """A row for each of some cards, which ascend and have equally many boxes open."""
    count = model.cards.count_open(cards[0])
    if count == 0:
        return Spread(0, np.ones((len(cards), 1)))
    stored = table[f"open-{count}"][_levels(model)[count].searchsorted(cards)]
    return spread_of((stored / _FULL_SCALE).view(np.complex128), expected[cards])


def solved_spread(model: Model, expected: Floats, cards: Ints) -> Spread:
    """The same without a table, from all the cards that can follow these. That is quick late in a game."""
    levels = [cards]
    while len(following := model.cards.one_turn_after(levels[0])):
        levels.insert(0, following)
    if len(levels) == 1:
        return Spread(0, np.ones((len(cards), 1)))
    *_, spectra = _spectra(model, expected, levels, [_frequencies(len(levels) - 1)] * len(levels))
    return spread_of(spectra.astype(np.complex128), expected[cards])


def build_spectra(model: Model, expected: Floats) -> Table:
    """For each count of open boxes, [card, real and imaginary part of each frequency] in 16 bits."""
    levels = _levels(model)
    return {
        f"open-{count}": np.rint(spectra.view(np.float32) * _FULL_SCALE).astype(np.int16)
        for count, spectra in enumerate(
            _spectra(model, expected, levels, [*map(_frequencies, range(len(levels)))])
        )
    }


def chances_of_endings(model: Model, endings: Endings, expected: Floats, before: Floats) -> Floats:
    """[ending, card]: how a turn ends with the best play for points."""
    strategy = Strategy(model, (endings.worth(expected) - before).astype(np.float32))
    return strategy.ending_odds(np.full(len(before), NO_DICE), THROWS_A_TURN)


def _frequencies(boxes_open: int) -> int:
    return ALL_FREQUENCIES if boxes_open <= 3 else {4: 64, 5: 40}.get(boxes_open, 28)


def _spectra(
    model: Model, expected: Floats, levels: Sequence[Ints], sizes: Sequence[int]
) -> Iterator[Spectra]:
    """Those of each level of cards, from the full cards up."""
    spectra = np.ones((len(levels[0]), sizes[0]), dtype=np.complex64)
    yield spectra
    for later_cards, cards, size in zip(levels, levels[1:], sizes[1:], strict=False):
        later, shifts = spectra[:, :size].copy(), _phases()[:, :size].copy()
        spectra = np.concatenate(
            [_add_a_turn(model, block, expected, later_cards, later, shifts) for block in blocks(cards)]
        )
        yield spectra


def _add_a_turn(
    model: Model, cards: Ints, expected: Floats, later_cards: Ints, later: Spectra, shifts: Spectra
) -> Spectra:
    endings = model.endings_of(cards)
    chances = chances_of_endings(model, endings, expected, expected[cards]).T
    column, ending = np.nonzero(chances)
    terms = later.take(later_cards.searchsorted(endings.next_cards(ending, column)), axis=0)
    terms *= shifts.take(endings.gains[ending, column].astype(np.intp), axis=0)
    terms.view(np.float32)[:] *= chances[column, ending, None]
    return np.add.reduceat(terms, np.searchsorted(column, np.arange(len(cards))))


@cache
def _phases() -> Spectra:
    """[points, frequency]"""
    turns = np.outer(np.arange(_MOST_IN_A_TURN + 1), np.arange(ALL_FREQUENCIES)) / SPAN
    return np.exp(-2j * np.pi * turns).astype(np.complex64)


@cache
def _taper(size: int) -> Floats:
    """Fades out the upper half of a shortened spectrum, since a sharp end would ripple into the tails."""
    if size == ALL_FREQUENCIES:
        return np.ones(size)
    return np.asarray(np.sin(np.minimum(np.pi * (1 - np.arange(size) / size), np.pi / 2)) ** 2)


@cache
def _levels(model: Model) -> list[Ints]:
    return model.cards.by_boxes_open()
